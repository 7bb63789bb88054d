"""Markdown as HTML. Marks are placed by the tokens' source spans, so they never upset the parse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup, escape

from livingrules.model.diagnostics import Place
from livingrules.model.tracked import Tracked
from livingrules.prose.markdown import line_starts, offsets_of, parse, span_of
from livingrules.prose.pictures import read_settings, unescaped
from livingrules.prose.placeholders import Placeholder, find_placeholders
from livingrules.prose.structure import is_figure
from livingrules.publish.compose.grids import GridCell, GridRow, PrintedGrid
from livingrules.publish.compose.inline import InlineText
from livingrules.publish.compose.marks import Mark
from livingrules.publish.compose.pictures import PrintedPicture

_SAFE_LINK = re.compile(r"(?:https?://|mailto:)", re.I)
_BOLD_PHRASE = re.compile(r"\*\*[^*\n]{0,60}[^*.!\s]\*\*")  # alone, it is meant as a subhead
# Hyphenated, it would leave a scrap of itself alone on the last line. Its space goes with it, since
# WeasyPrint breaks a line at its first word where only a space before a tag does not fit.
_LAST_WORD = re.compile(r"[^\W\d_]{6,14}[.:;?!]?")
_GAP = Markup('<span class="gap">[{}: see the printed rules]</span>')
_MARKER = Markup('<span class="marker">{} </span>')


class Inserts(Protocol):
    """What a text may hold that each kind of document prints in its own way."""

    def embedded_table(self, name: str, mark: Mark, part: str) -> Markup: ...
    def typed_table(self, grid: PrintedGrid, place: Place | None) -> Markup: ...
    def image_url(self, source: str, text: Tracked, offset: int) -> str: ...
    def figure(self, picture: PrintedPicture, caption: Markup, mark: Mark) -> Markup: ...


@dataclass(frozen=True)
class Prose:
    """The words of the opening paragraph, which a head may run into, and the blocks after it."""

    opening: Markup
    rest: Markup

    @property
    def html(self) -> Markup:
        return Markup(f"<p>{self.opening}</p>{self.rest}") if self.opening else self.rest


def markdown_html(text: Tracked, words: InlineText, inserts: Inserts) -> Prose:
    """`text` has its cell and rule placeholders filled in."""
    return _Writer(text, words, inserts).prose()


class _Writer:
    def __init__(self, text: Tracked, words: InlineText, inserts: Inserts) -> None:
        self._text, self._words, self._inserts = text, words, inserts
        self._tokens = parse(text.text)
        self._last_inline = next((t for t in reversed(self._tokens) if t.type == "inline"), None)
        self._opening = Markup()
        self._blocks: list[str] = []
        self._marker = Markup()  # a list item's, waiting for the item's first paragraph
        self._beside = Markup()  # pictures, waiting for the paragraph that they go with

    def prose(self) -> Prose:
        tokens = enumerate(self._tokens)
        for index, token in tokens:
            self._block(token, index, (token for _, token in tokens))
        if cut := self._words.cut(len(self._text.text)):
            self._paragraph(cut)
        return Prose(self._opening, Markup("".join(self._blocks)))

    def _block(self, token: Token, index: int, following: Iterator[Token]) -> None:
        if token.type == "paragraph_open" and is_figure(self._tokens[index + 1]):
            self._figure(next(following), self._is_paragraph(index + 3))
        elif token.type == "paragraph_open":
            inline = next(following)
            is_subhead = not self._marker and _BOLD_PHRASE.fullmatch(inline.content)
            self._paragraphs(inline, tag="h5" if is_subhead else "p")
        elif token.type == "heading_open":
            self._paragraphs(next(following), tag="h5")
        elif token.type == "blockquote_open" and token.info:
            self._add(f'<blockquote class="inset role-{token.info}">')
        elif token.type == "table_open":
            self._table(following)
        elif token.type == "list_item_open":
            self._add("<li>")
            # Markers are text: CSS would renumber them, and draw them out of reading order.
            self._marker = _MARKER.format(token.info + token.markup if token.info else "•")
        elif token.type == "fence" and token.map:
            start = line_starts(self._text.text)[token.map[0] + 1]
            code = self._words.run(token.content, range(start, start + len(token.content)))
            self._add(f"<pre>{code}</pre>")
        elif token.type not in ("paragraph_close", "heading_close"):
            self._add(f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>")

    def _is_paragraph(self, index: int) -> bool:
        """Whether words follow there, perhaps after more pictures that go beside them."""
        while [token.type for token in self._tokens[index : index + 1]] == ["paragraph_open"]:
            inline = self._tokens[index + 1]
            if not is_figure(inline):
                return inline.content[:2] != "{{"
            if not _goes_beside(inline):
                break
            index += 3
        return False

    def _figure(self, inline: Token, has_paragraph: bool) -> None:
        image, *rest = inline.children or []
        picture, start = self._picture(image), span_of(image)[0]
        if has_paragraph and _goes_beside(inline):
            self._beside += self._words.cut(start) + picture.html(
                "beside", self._words.mark_at(start)
            )
            return
        cut = self._words.cut(start)
        stretches = list(self._stretches(inline, rest[1:]))
        caption = Markup().join([cut, *(html for html, _ in stretches)])
        self._add(self._inserts.figure(picture, caption, self._words.mark_at(start)))
        self._blocks += [table for _, tables in stretches for table in tables]

    def _picture(self, image: Token) -> PrintedPicture:
        source = str(image.attrs["src"])
        url = self._inserts.image_url(source, self._text, span_of(image)[0])
        settings = read_settings(image.markup) if image.markup else None
        return PrintedPicture(url, unquote(source), unescaped(image.content), settings)

    def _add(self, block: str) -> None:
        if self._marker:
            self._paragraph(Markup())
        self._blocks.append(block)

    def _paragraph(self, html: Markup, tag: str = "p") -> None:
        html, self._beside = self._beside + html, Markup()
        start, space, last = str(html).rpartition(" ")
        if space and _LAST_WORD.fullmatch(last):
            html = Markup(f'{start}<span class="last"> {last}</span>')
        if self._marker:
            self._blocks.append(f'<{tag} class="item">{self._marker}{html}</{tag}>')
            self._marker = Markup()
        elif tag == "p" and not self._opening and not self._blocks:
            self._opening = html
        else:
            self._blocks.append(f"<{tag}>{html}</{tag}>")

    def _paragraphs(self, inline: Token, tag: str = "p") -> None:
        """One paragraph, or more where tables stand in the middle of it."""
        for index, (html, tables) in enumerate(self._stretches(inline)):
            # A full stop after a table placeholder only ends the sentence that holds it.
            if str(html).strip(" ." if index else " "):
                self._paragraph(html, tag)
            for table in tables:
                self._add(table)

    def _table(self, tokens: Iterator[Token]) -> None:
        rows: list[list[GridCell]] = []
        embedded: list[Markup] = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
            elif token.type in ("th_open", "td_open"):
                stretches = list(self._stretches(next(tokens)))
                align = str(token.attrs.get("style", "")).removeprefix("text-align:")
                rows[-1].append(GridCell(Markup().join(html for html, _ in stretches), align))
                embedded += [table for _, tables in stretches for table in tables]
        grid = PrintedGrid(tuple(rows[0]), tuple(GridRow(tuple(row)) for row in rows[1:]))
        self._add(Markup().join([self._inserts.typed_table(grid, self._text.place), *embedded]))

    def _stretches(
        self, inline: Token, children: Sequence[Token] | None = None
    ) -> Iterator[tuple[Markup, Sequence[Markup]]]:
        """Words, and the tables that follow them. A table waits for emphasis or a link to end."""
        html: list[str] = []
        tables: list[Markup] = []
        open_tags: list[str] = []
        for token in (inline.children or ()) if children is None else children:
            found = _placeholder_of(token)
            if found and found.kind == "table":
                mark = self._words.mark_at(span_of(token)[0])
                tables.append(self._inserts.embedded_table(found.name, mark, found.part))
            else:
                html.append(self._inline(token, open_tags))
            if tables and not open_tags:
                yield Markup("".join(html)), tables
                html, tables = [], []
        end = len(self._text.text) if inline is self._last_inline else span_of(inline)[1]
        yield Markup("".join([*html, self._words.cut(end)])), tables

    def _inline(self, token: Token, open_tags: list[str]) -> str:
        if token.nesting < 0:
            return f"</{open_tags.pop()}>"
        if token.nesting > 0:
            address = str(token.attrs.get("href", ""))
            if _SAFE_LINK.match(address):
                open_tags.append("a")
                return f'<a class="external" href="{escape(address)}">'
            open_tags.append("span" if token.tag == "a" else token.tag)
            return f"<{open_tags[-1]}>"
        if token.type == "text":
            return self._words.run(token.content, offsets_of(token), link="a" not in open_tags)
        if token.type == "hardbreak":
            return "<br>"
        start, end = span_of(token)
        if token.type == "image" and read_settings(token.markup).place == "beside":
            mark = self._words.mark_at(start)
            return self._words.cut(start) + self._picture(token).html("beside", mark)
        if token.type == "code_inline":
            start = max(self._text.text.find(token.content, start, end), start)
            return f"<code>{self._words.run(token.content, range(start, end), link=False)}</code>"
        return self._words.whole(self._atom(token), start)

    def _atom(self, token: Token) -> Markup:
        if token.type == "softbreak":
            return Markup(" ")
        if token.type == "image":
            return self._picture(token).html("icon")
        found = _placeholder_of(token)
        if found and found.kind == "gap":
            return _GAP.format(found.name)
        if found and found.kind == "column":
            return Markup()  # off its card, an aid has one column
        return escape(token.content)


def _goes_beside(figure: Token) -> bool:
    """One with a caption does not: words are never floated."""
    image, *caption = figure.children or []
    return not caption and read_settings(image.markup).place == "beside"


def _placeholder_of(token: Token) -> Placeholder | None:
    return next(find_placeholders(token.content), None) if token.type == "placeholder" else None
