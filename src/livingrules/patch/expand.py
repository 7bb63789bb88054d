"""Filling in placeholders with the cells, tables and rules that they stand for."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

from livingrules.model.book import Rule, Table
from livingrules.model.diagnostics import choices_hint, unknown
from livingrules.model.edition import Edition
from livingrules.model.tracked import Piece, Tracked
from livingrules.patch.miss import Miss, miss
from livingrules.patch.targets import find_row
from livingrules.prose.markdown import LINE_PREFIX, escape
from livingrules.prose.pictures import IMAGE_WORDS, find_pictures
from livingrules.prose.placeholders import DICE_PARTS, FORMS, SIDES, Placeholder, find_placeholders
from livingrules.prose.rewording import fitted_at
from livingrules.prose.structure import structure_of
from livingrules.prose.words import plain_text

_BLOCK_MARKER = re.compile(r"(?:[0-9]+(?=[.)](?:\s|$))|(?=>|[-+#]+(?:\s|$)))(.)")
_RELATIVE_IMAGE = re.compile(rf"{IMAGE_WORDS}\(\s*<?(?![<\s/)]|[A-Za-z][\w+.-]*:)")


class Embeddable(Protocol):
    """A book whose tables and rules placeholders can name."""

    @property
    def tables(self) -> Mapping[str, Table]: ...

    def rule(self, number: str) -> Rule | None: ...


def resolve(found: Placeholder, book: Embeddable) -> Tracked | Table | None:
    """A rule's words, a cell or a table; None for a gap or column. Raises a Miss if it is absent."""
    if not found.kind:
        raise miss("", "this is no placeholder", rf"they are {FORMS}; to print braces, write \{{{{")
    if found.kind == "column" and found.name not in SIDES:
        raise miss("", f'unknown side "{found.name}"', choices_hint(found.name, SIDES, "sides"))
    if found.kind in ("gap", "column"):
        return None
    holder = book.rule(found.name) if found.kind == "rule" else book.tables.get(found.name)
    if holder is None or (isinstance(holder, Rule) and not holder.held):
        if found.kind == "rule":
            problem = unknown(None, "rule", found.name, ())
            raise Miss((), replace(problem, hint="name a rule that the project holds"))
        raise Miss((), unknown(None, "table", found.name, book.tables))
    if holder.deleted_by:
        message = f"{holder.deleted_by} deletes {found.name}"
        raise miss("", message, "change the placeholder in the same sheet")
    if isinstance(holder, Rule):
        return _rule_words(found, holder)
    if found.kind == "table":
        _check_part(found, holder)
        return holder
    _, key, column = found.arguments
    cells = find_row(holder, "rows", key).cells
    if column not in cells:
        message = f'unknown column "{column}" in table {holder.id}'
        raise miss("", message, choices_hint(column, cells, "columns"))
    return cells[column]


def expand(text: Tracked, edition: Edition, markdown: bool = True) -> Tracked:
    """The text for the page: `fill`, and with image paths that start from the project's folder."""
    return fill(text, edition, markdown, for_page=True)


def fill(text: Tracked, edition: Edition, markdown: bool = True, for_page: bool = False) -> Tracked:
    """The text with its cell and rule placeholders filled in, each piece still with its writer."""
    if for_page and "![" in text.text:
        text = _with_image_folders(text, edition, markdown)
    if "{{" not in text.text:
        return text
    pieces: list[Piece] = []
    position = 0
    for found in find_placeholders(text.text):
        words = resolve(found, edition) if found.kind in ("rule", "cell") else None
        if isinstance(words, Tracked):
            inner = fill(words, edition, found.kind == "rule", for_page)
            pieces += text.between(position, found.start).pieces
            pieces += _embedded(inner, found, text, edition, markdown)
            position = found.end
    return Tracked.joined([*pieces, *text.between(position, len(text.text)).pieces], text.place)


def _check_part(found: Placeholder, table: Table) -> None:
    if found.part and table.kind != "dice":
        hint = f"only a dice table has them; write {{{{table: {table.id}}}}}"
        raise miss("", f"table {table.id} has no parts to print", hint)
    if found.part and found.part not in DICE_PARTS:
        hint = choices_hint(found.part, DICE_PARTS, "parts that print")
        raise miss("", f'unknown part "{found.part}"', hint)


def _rule_words(found: Placeholder, rule: Rule) -> Tracked:
    paragraphs = structure_of(rule.text.text).paragraphs if len(found.arguments) > 1 else []
    position = found.paragraph(len(paragraphs))
    if position is None:
        return rule.text
    if not 1 <= position <= len(paragraphs):
        hint = f"it has {len(paragraphs)}, counting from 1"
        raise miss("", f"rule {rule.id} has no {found.arguments[1]}", hint)
    return rule.text.between(*paragraphs[position - 1])


def _embedded(
    inner: Tracked, found: Placeholder, outer: Tracked, edition: Edition, markdown: bool
) -> Iterator[Piece]:
    if found.kind == "rule" and not markdown:
        writers = (piece.added for piece in inner.pieces if edition.is_marked(piece.added))
        inner = Tracked.of(plain_text(inner.text), added=next(writers, None))
    writer = outer.writer_at(found.start)
    starts_line = LINE_PREFIX.fullmatch(outer.text[: found.start].rpartition("\n")[2])
    for start, _, piece in inner.located():
        words = _escaped(piece.text) if markdown and found.kind == "cell" else piece.text
        if (
            markdown
            and found.kind == "cell"
            and starts_line
            and start == 0
            and (marker := _BLOCK_MARKER.match(inner.text))
        ):
            words = words.replace(marker[1], "\\" + marker[1], 1)
        if markdown and ("\n" in words or "|" in words):
            words = fitted_at(words, outer.text, found.start)
        is_writers = edition.is_marked(writer) and not edition.is_marked(piece.added)
        added = writer if is_writers else piece.added or writer
        yield Piece(words, added, piece.removed)


def _escaped(cell: str) -> str:
    """As Markdown, in which its pictures stay pictures."""
    edges = [0, *(at for one in find_pictures(cell, False) for at in one.span), len(cell)]
    parts = (cell[start:end] for start, end in pairwise(edges))
    return "".join(part if index % 2 else escape(part) for index, part in enumerate(parts))


def _with_image_folders(text: Tracked, edition: Edition, markdown: bool) -> Tracked:
    starts = {picture.span[0] for picture in find_pictures(text.text, markdown)}
    for image in reversed(list(_RELATIVE_IMAGE.finditer(text.text))):
        if not markdown and image.start() not in starts:
            continue
        at = image.end()
        place = edition.game.place_in(text, at)
        folder = posixpath.dirname(place.file).replace(" ", "%20") if place else "."
        prefix = Piece(f"{folder}/", text.writer_at(at))
        rest = text.between(at, len(text.text)).pieces
        text = Tracked.joined([*text.between(0, at).pieces, prefix, *rest], text.place)
    return text
