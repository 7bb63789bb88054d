"""A web page, also as Word and Google Docs export it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2

from livingrules.prose.raised import shifted
from livingrules.prose.symbol_fonts import in_font
from livingrules.readers.blocks import ICON, BlockKind, Document
from livingrules.readers.equations import equation_text
from livingrules.readers.flow import Flow, Look, Role, role_named
from livingrules.readers.grid import FlowTable
from livingrules.readers.html.parsing import decode_html, parse_html
from livingrules.readers.html.pictures import HtmlPictures, address_of
from livingrules.readers.html.positioned import LinePosition, Piece, joined_lines
from livingrules.readers.html.styles import (
    Counters,
    CssStyles,
    Style,
    is_framed,
    is_tinted,
    restyled,
)
from livingrules.readers.html.unseen import NO_WORDS, is_mostly_links, why_unseen, words_in
from livingrules.readers.images import Unprintable
from livingrules.readers.labels import spelled, whole_number
from livingrules.readers.lengths import points
from livingrules.readers.text.document import read_plain_text
from livingrules.store.files import AUTOMATIC, Decoding

# Attributes in which the Markdown reader hands over what was typed.
LINE, LABEL, ROLE, PLACE = (
    "data-source-line",
    "data-typed-number",
    "data-typed-role",
    "data-typed-place",
)

_ROLES: dict[str, Role] = {"blockquote": "box", "aside": "sidebar", "fieldset": "box"}
_MAY_BE_BOXES = ("p", "div", "section", "table", "dl", "details", "figure", *_ROLES)
_FEWEST_POSITIONED = 8
_LONGEST_POSITIONED = 120  # words
_PAGE_SIDE = 700  # points; what a percentage is of
_NARROWEST_BACKGROUND = 350  # points
_LISTS = ("ul", "ol", "menu", "dir")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption"
    "|figure|footer|form|h[1-6r]|header|legend|li|main|p|pre|section|summary|t[dhr]|table"
    "|ul|ol|menu|dir"
)
_LIST_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_EXPORTED_LEVEL = re.compile(r"lst-kix_\w+-([0-8])\b|\bl[0-9]+ level([1-9])")
_SYMBOL_BULLETS = ("o", "§", "Ø", "ü", "v", "q", "n", "-")
_ITEM = "list-item"


@dataclass(frozen=True)
class _Context:
    """What an element hands down. `level` is that of a plain paragraph here."""

    look: Look
    depth: int = 0
    level: int = 0
    heading: int = 0
    list_style: str = "disc"
    step: int = 1
    font: str = ""
    position: LinePosition | None = None
    page: Element | None = None


def read_html(
    data: bytes, name: str, decoding: Decoding = AUTOMATIC, folder: Path | None = None
) -> Document:
    """Pictures may be files in `folder`."""
    root = parse_html(decode_html(data, name, decoding), name)
    styles, pictures = CssStyles(root), HtmlPictures(root, folder, {})
    title, words = root.findtext("head/title", ""), words_in(root)
    generator = root.find("head/meta[@name='generator']")
    if generator is None or not re.match("pdf(?:to|2)html", generator.get("content", "")):
        walker = _Walker(Flow(), styles, pictures)
        walker.read(root)
        if not walker.is_positioned(len(words.split())):
            return _unless_plain_text(walker.flow.document(title, words), name)
    paged = _PagedWalker(Flow("page"), styles, pictures)
    paged.read(root)
    paged.flow.blocks, pages = joined_lines(paged.pieces)
    document = paged.flow.document(title, words)
    return replace(document, left_out=(*document.left_out, *pages.left_out), page_names=pages.names)


def read_markup(markup: str, name: str, folder: Path | None, aliases: Mapping[str, str]) -> Flow:
    """HTML whose elements say which lines they come from."""
    root = parse_html(markup, name)
    walker = _Walker(Flow("line"), CssStyles(root), HtmlPictures(root, folder, aliases))
    walker.read(root)
    return walker.flow


def _unless_plain_text(document: Document, name: str) -> Document:
    """A text file that was put on the web inside <pre> is read as one."""
    typed = sum(len(block.text) for block in document.blocks if block.kind == "verbatim")
    if typed <= 0.9 * sum(len(block.text) for block in document.blocks):
        return document
    if any(block.kind in ("figure", "table") or ICON in block.text for block in document.blocks):
        return document
    text = "\n\n".join("\n".join(line.text for line in block.lines) for block in document.blocks)
    plain = read_plain_text(text, name)
    left_out = (*document.left_out, *plain.left_out)
    return replace(document, blocks=plain.blocks, unit=plain.unit, left_out=left_out)


class _Walker:
    def __init__(self, flow: Flow, styles: CssStyles, pictures: HtmlPictures) -> None:
        self.flow = flow
        self._styles, self._pictures = styles, pictures
        self._counters = Counters()
        self._tables: list[FlowTable] = []
        self._positioned: dict[LinePosition, int] = {}  # the words in each
        # An item's first paragraph may be in an inner element.
        self._item: tuple[BlockKind, int] | None = None

    def read(self, root: Element) -> None:
        self._visit(cssselect2.ElementWrapper.from_html_root(root), _Context(Look()))

    def is_positioned(self, words: int) -> bool:
        """Whether most of so many words stand in short elements with places of their own."""
        counts = [count for count in self._positioned.values() if count <= _LONGEST_POSITIONED]
        return len(counts) >= _FEWEST_POSITIONED and sum(counts) > 0.6 * words

    def _visit(self, node: Any, outer: _Context) -> None:
        element, tag, flow = node.etree_element, node.local_name, self.flow
        style, before = self._styles.of(node)
        if tag == "script" and element.get("type", "").startswith("math/"):
            flow.add(element.text or "", outer.look)
            flow.remark("equation kept as it was typed", element.text or "")
        if self._is_left_out(element, tag, style, outer) or self._is_whole(
            element, tag, style, outer
        ):
            return
        is_block = self._is_block(tag, style)
        if is_block:
            self._end_paragraph(outer)
        elif tag == "br" or (tag == "wbr" and LINE in element.attrib):
            flow.end_line(is_break=tag == "br")
        flow.where = whole_number(element.get(LINE), flow.where)
        context = self._context(node, style, outer)
        if tag == "pre":
            flow.where = whole_number(element[0].get(LINE) if len(element) else "", flow.where)
            flow.add_verbatim("".join(self._typed(node, context)), outer.level)
            self._end_paragraph(context)
            return
        self._number(element, tag, style, before, context)
        if tag == "table":
            self._tables.append(FlowTable())
        elif tag == "tr" and self._tables:
            self._tables[-1].add_row(
                node.parent.local_name == "thead" or element.find("td") is None
            )
        start = len(flow.blocks)
        for child in _contents(node):
            if isinstance(child, str):
                self._add(child, style, context)
            else:
                self._visit(child, context)
        self._counters.leave(context.depth)
        if is_block:
            self._end_paragraph(context)
            self._close(element, tag, start)
            self._set_aside(element, tag, style, start)

    def _is_block(self, tag: str, style: Style) -> bool:
        return bool(_BLOCKS.fullmatch(tag)) or style.get("display") == "block"

    def _close(self, element: Element, tag: str, start: int) -> None:
        flow, grid = self.flow, self._tables[-1] if self._tables else None
        if tag == "li":
            self._item = None
            flow.lead_with("", Look())
        elif tag in ("td", "th") and grid:
            width, height = (whole_number(element.get(f"{way}span"), 1) for way in ("col", "row"))
            grid.add_cell(flow.take_from(start), width, height)
        elif tag == "caption" and grid:
            grid.caption += flow.take_from(start)
        elif tag == "table":
            flow.blocks += self._tables.pop().blocks(element.get("role") == "presentation")
        elif tag == "figcaption" or "caption" in element.get("class", "").lower():
            flow.mark_caption(start)
        elif tag == "figure":
            flow.attach_captions(start)

    def _set_aside(self, element: Element, tag: str, style: Style, start: int) -> None:
        if tag not in _MAY_BE_BOXES:
            return
        if role := role_named(element.get(ROLE, "")):
            self.flow.set_aside(start, role, is_certain=True)
            return
        is_drawn = is_tinted(style) or is_framed(style)
        if tag == "table":  # only one of a single cell
            cells = list(element.iter("td"))
            is_drawn |= element.get("border", "0") != "0" or any(
                "bgcolor" in c.attrib for c in cells
            )
            is_drawn &= len(cells) == 1
        role = role_named(f"{element.get('class', '')} {element.get('role', '')}") or _ROLES.get(
            tag
        )
        if role or is_drawn:
            self.flow.set_aside(start, role or "box")

    def _is_left_out(self, element: Element, tag: str, style: Style, outer: _Context) -> bool:
        what = "" if tag == "button" and outer.heading else why_unseen(element, tag, style)
        if what and tag not in NO_WORDS:
            text = f"{words_in(element)} {_description(element)}"
            if text.strip() or next(element.iter("img"), None) is not None:
                self.flow.omit(what, text)
            elif what.startswith("embedded"):
                self.flow.omit(what, address_of(element)[:200])
        is_anchor = tag == "a" and words_in(element).strip() in ("¶", "#", "↩", "↩︎")
        return bool(what) or tag in NO_WORDS or is_anchor

    def _is_whole(self, element: Element, tag: str, style: Style, outer: _Context) -> bool:
        """Reads a picture, an icon or an equation."""
        classes = element.get("class", "")
        if tag == "math":
            self.flow.add(equation_text(element), outer.look)
            self.flow.remark("equation set on one line", equation_text(element))
        elif tag in ("img", "svg"):
            self._picture(element, style, outer)
        elif tag in ("i", "span") and "icon" in classes and not (len(element) or element.text):
            self.flow.omit("icon from a font", element.get("title") or classes)
        else:
            return False
        return True

    def _picture(self, element: Element, style: Style, outer: _Context) -> None:
        look = outer.look
        labels = " ".join(f"{_description(element)} {words_in(element)}".split())
        if look.left_out:
            self.flow.omit("struck-out picture", labels)
            return
        try:
            image = self._pictures.image(element, style, look.size)
        except Unprintable as fault:
            address = "" if address_of(element).startswith("data:") else address_of(element)
            self.flow.omit(str(fault), f"{labels} {address}")
            return
        if min(image.width, image.height) > 2 or labels:  # else it only makes space
            floats = style.get("float") in ("left", "right")
            self.flow.add_picture(image, labels, look, floats, element.get(PLACE, ""))

    def _typed(self, node: Any, context: _Context) -> Iterator[str]:
        """The text of a <pre>, with its spaces."""
        for child in _contents(node):
            if isinstance(child, str) and context.look.left_out:
                self.flow.omit(context.look.left_out, child)
            elif isinstance(child, str):
                yield shifted(child, context.look.shift)
            elif child.local_name == "br":
                yield "\n"
            else:
                element, (style, _) = child.etree_element, self._styles.of(child)
                facts = element, child.local_name, style, context
                if not (self._is_left_out(*facts) or self._is_whole(*facts)):
                    yield from self._typed(child, self._context(child, style, context))

    def _context(self, node: Any, style: Style, outer: _Context) -> _Context:
        element, tag = node.etree_element, node.local_name
        level, heading, list_style, step = outer.level, outer.heading, outer.list_style, outer.step
        if re.fullmatch("h[1-6]", tag):
            heading = int(tag[1])
        if tag in _LISTS:
            list_style = "decimal" if tag == "ol" else "disc"
            step = -1 if "reversed" in element.attrib else 1
            level += 1
        if tag in ("ol", "li"):
            list_style = _LIST_TYPES.get(element.get("type", ""), list_style)
        if tag in (*_LISTS, "li") and (
            typed := style.get("list-style-type") or style.get("list-style")
        ):
            list_style = next(iter(re.findall(r"\S*(?:er-|decimal|none)\S*", typed)), "disc")
        marks = f"{element.get('class', '')} {style.get('mso-list', '')}"
        if exported := _EXPORTED_LEVEL.search(marks):
            level = int(exported[1]) + 1 if exported[1] else int(exported[2]) - 1
        look = restyled(outer.look, style)
        if not _BLOCKS.fullmatch(tag) and is_tinted(style) and tag not in ("code", "kbd"):
            look = replace(look, remark="highlighted text")
        if tag == "ins" or "href" in element.attrib:  # a link's colour means nothing
            look = replace(look, remark="tracked insertion" if tag == "ins" else outer.look.remark)
        font = style.get("font-family", outer.font).partition(",")[0].strip("\"' ")
        position, page = outer.position, outer.page
        if style.get("position") == "absolute" and style.keys() & {"top", "bottom"}:
            left, top, bottom = (
                points(style.get(side, ""), whole=_PAGE_SIDE) for side in ("left", "top", "bottom")
            )
            page = page if position or node.parent is None else node.parent.etree_element
            position = LinePosition(left, top or -bottom - look.size)
        elif style.get("position") == "relative" and tag == "div":
            position = None
        return _Context(
            look, outer.depth + 1, level, heading, list_style, step, font, position, page
        )

    def _number(
        self, element: Element, tag: str, style: Style, before: Style, context: _Context
    ) -> None:
        counters, depth = self._counters, context.depth
        if tag in _LISTS:
            first = 1 if context.step > 0 else len(element.findall("li"))
            # One deeper, so that a list that stands right inside another does not outlast itself.
            start = whole_number(element.get("start"), first)
            counters.reset(_ITEM, start - context.step, depth + 1)
        elif tag == "li":
            item = counters.innermost(_ITEM, depth)
            item.value = whole_number(element.get("value"), item.value + context.step)
        counters.apply(style, depth)
        counters.apply(before, depth + 1)
        label = counters.label(before)
        if tag == "li":
            is_numbered = context.list_style not in ("disc", "none")
            if is_numbered and not label:
                label = element.get(LABEL) or f"{spelled(item.value, context.list_style)}."
            is_plain = context.list_style == "none" and "content" not in before
            self._item = "paragraph" if label or is_plain else "bullet", max(context.level - 1, 0)
        if label:
            self.flow.lead_with(label, restyled(context.look, before))

    def _add(self, text: str, style: Style, context: _Context) -> None:
        if text.strip() in _SYMBOL_BULLETS and style.get("mso-list") == "ignore":
            text = "• "
        if context.position and text.strip():
            words = self._positioned.get(context.position, 0)
            self._positioned[context.position] = words + len(text.split())
        self.flow.add(in_font(text, context.font), context.look)

    def _end_paragraph(self, context: _Context) -> None:
        kind, level = self._item or ("paragraph", context.level)
        if context.heading:
            kind, level = "heading", context.heading
        if self.flow.end_paragraph(kind, level):
            self._item = None


class _PagedWalker(_Walker):
    """Gathers the lines of a page that was converted from a PDF, each with its place."""

    def __init__(self, flow: Flow, styles: CssStyles, pictures: HtmlPictures) -> None:
        super().__init__(flow, styles, pictures)
        self.pieces: list[Piece] = []
        self._pages: dict[tuple[Element | None, int], int] = {}
        self._dividers = 0

    def _is_block(self, tag: str, style: Style) -> bool:
        self._dividers += tag == "hr"
        return style.get("position") == "absolute" or super()._is_block(tag, style)

    def _is_left_out(self, element: Element, tag: str, style: Style, outer: _Context) -> bool:
        width = points(style.get("width") or element.get("width", ""), whole=_PAGE_SIDE)
        if tag == "img" and width > _NARROWEST_BACKGROUND:
            self.flow.omit("picture of a whole page, with its drawings")
        elif tag == "ul" and is_mostly_links(element):
            self.flow.omit("contents", words_in(element))
        else:
            return super()._is_left_out(element, tag, style, outer)
        return True

    def _add(self, text: str, style: Style, context: _Context) -> None:
        if text.strip():
            page = (context.page, self._dividers)
            self.flow.where = self._pages.setdefault(page, len(self._pages) + 1)
        super()._add(text, style, context)

    def _end_paragraph(self, context: _Context) -> None:
        super()._end_paragraph(context)
        self.pieces += ((block, context.position) for block in self.flow.take_from(0))


def _contents(node: Any) -> Iterator[Any]:
    """An element's texts and child nodes, in order."""
    element, children = node.etree_element, node.iter_children()
    yield from filter(None, [element.text])
    for child in element:
        if isinstance(child.tag, str):  # not a comment
            yield next(children)
        yield from filter(None, [child.tail])


def _description(element: Element) -> str:
    if element.tag.endswith("svg"):
        return element.get("aria-label") or element.findtext("{*}title", "")
    return element.get("alt", "")
