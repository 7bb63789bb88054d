"""Plain text, with a line for each paragraph or wrapped by hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from livingrules.model.diagnostics import failure
from livingrules.readers.blocks import Block, Document, Line, sliced
from livingrules.readers.labels import BULLET, ITEM_NUMBER, RULE_NUMBER
from livingrules.readers.refusals import too_many
from livingrules.readers.text.columns import in_reading_order
from livingrules.readers.text.emphasis import with_italics
from livingrules.readers.text.pages import TextPages, TypedLine, read_pages
from livingrules.readers.text.tables import find_tables
from livingrules.readers.text.wrapping import Wrapping, is_in_capitals
from livingrules.store.files import without_invisibles

_MAX_LINES = 200_000
_RULED = re.compile(r"([-=~_─═])\1{2,}")
_CAPITALS = "capitals"


def read_plain_text(text: str, name: str, pages: range | None = None) -> Document:
    text = re.sub("[\x0b\x85\u2028\u2029]", "\n", without_invisibles(text))
    if text.count("\n") + text.count("\f") > _MAX_LINES:
        raise too_many(name, _MAX_LINES, "lines")
    texts = text.rstrip("\f\n ").split("\f")
    if len(texts) == 1:
        read = TextPages(
            [TypedLine(raw, number) for number, raw in enumerate(texts[0].split("\n"), 1)]
        )
    elif pages and pages[0] > len(texts):
        raise failure(None, f"{name} has only {len(texts)} pages", "choose from those")
    else:
        read = read_pages(texts, pages)
    lines = read.lines
    if "\f" in text:
        each_page = groupby(lines, lambda line: line.where if len(texts) > 1 else 1)
        lines = [line for _, page in each_page for line in in_reading_order(list(page))]
    is_paged = len(texts) > 1
    chosen = (one if not pages or n in pages else "" for n, one in enumerate(texts, 1))
    return Document(
        tuple(blocks_of(lines)),
        "page" if is_paged else "line",
        left_out=tuple(read.left_out),
        page_names=read.names,
        file_text="\f".join(chosen),
    )


def blocks_of(lines: list[TypedLine]) -> Iterator[Block]:
    return _Reader(lines).blocks()


class _Reader:
    def __init__(self, lines: list[TypedLine]) -> None:
        self._lines = lines
        self._wrapping = Wrapping(lines)
        self._heading_styles: list[str] = []
        self._item_indents: list[int] = []
        self._tables = {start: (end, table) for start, end, table in find_tables(lines)}

    def blocks(self) -> Iterator[Block]:
        index = 0
        while index < len(self._lines):
            line = self._lines[index]
            end = index + 1
            if index in self._tables:
                end, table = self._tables[index]
                yield table
            elif self._is_words(index):
                while self._goes_on(end, line):
                    end += 1
                yield self._block(index, end)
            index = end

    def _text(self, index: int) -> str:
        return self._lines[index].text if index < len(self._lines) else ""

    def _is_words(self, index: int) -> bool:
        return bool(self._text(index)) and not _RULED.fullmatch(self._text(index))

    def _goes_on(self, index: int, first: TypedLine) -> bool:
        return (
            self._is_words(index)
            and index not in self._tables
            and not self._underline(index)
            and self._wrapping.continues(index, first)
        )

    def _underline(self, index: int) -> str:
        """The sign that the line is underlined with. A rule across the page is no underline."""
        text, below = self._text(index), self._text(index + 1)
        is_underline = _RULED.fullmatch(below) and len(text) <= 80 and not text.endswith(".")
        return below[0] if is_underline else ""

    def _block(self, start: int, end: int) -> Block:
        first, *rest = self._lines[start:end]
        bullet = BULLET.match(first.text)
        texts = [first.text[bullet.end() if bullet else 0 :], *(line.text for line in rest)]
        lines = tuple(map(Line, with_italics(texts), (line.where for line in (first, *rest))))
        if first.styled:
            runs = sliced(first.styled.runs, bullet.end() if bullet else 0)
            lines = (replace(first.styled, runs=runs), *(one.styled for one in rest if one.styled))
        elif not bullet and not rest and (style := self._heading_style(start)):
            if style not in self._heading_styles:
                self._heading_styles.append(style)
            self._item_indents.clear()
            return Block("heading", lines, self._heading_styles.index(style) + 1)
        if RULE_NUMBER.match(first.text):
            self._item_indents.clear()
        # A first line may be indented for its looks alone.
        is_item = bool(bullet or ITEM_NUMBER.match(first.text))
        indent = first.indent if is_item else min(line.indent for line in (first, *rest))
        self._item_indents = [outer for outer in self._item_indents if outer < indent]
        level = len(self._item_indents)
        if is_item:
            self._item_indents.append(indent)
        return Block("bullet" if bullet else "paragraph", lines, level)

    def _heading_style(self, index: int) -> str:
        text = self._text(index)
        is_title = is_in_capitals(text) and not re.search(r"[.,;!]$|^[-+−–*>]", text)
        return self._underline(index) or (_CAPITALS if is_title else "")
