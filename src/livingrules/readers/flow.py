"""Gathers the styled text of a file without pages into blocks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from livingrules.readers.blocks import (
    Block,
    BlockKind,
    Document,
    Line,
    Omission,
    Run,
    Runs,
    merged,
    sliced,
    table_block,
    trimmed,
)
from livingrules.readers.labels import BULLET_SIGNS, LABEL, RULE_NUMBER, ends_sentence, stops_midway
from livingrules.store.files import without_invisibles

Cell = list[Block]
Row = list[Cell]

MOST_COLUMNS = 100
_MOST_BLOCKS_IN_DATA = 4
_MOST_CHARACTERS_IN_DATA = 700
_TYPED_BULLET = re.compile(rf"[{BULLET_SIGNS}] ?(?=\S)")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, slots=True)
class Look:
    """`size` is in points."""

    bold: bool = False
    italic: bool = False
    size: float = 12.0
    is_raised: bool = False
    is_struck: bool = False


class Flow:
    """`where` counts paragraphs, unless the reader knows the lines and sets it."""

    def __init__(self, counts_paragraphs: bool = True) -> None:
        self.blocks: list[Block] = []
        self.where = 1
        self._counts_paragraphs = counts_paragraphs
        self._left_out: list[Omission] = []
        self._lines: list[tuple[Line, bool]] = []
        self._runs: list[Run] = []
        self._struck: list[str] = []
        self._label: tuple[str, Look] | None = None
        self._is_after_break = False
        self._sizes: Counter[float] = Counter()
        self._all_sizes: Counter[float] = Counter()

    def add(self, text: str, look: Look) -> None:
        text = re.sub(r"\s+", " ", without_invisibles(text).replace("\N{SOFT HYPHEN}", ""))
        if look.is_struck:
            self._struck.append(text)
            return
        if self._label and text.strip():
            label, self._label = self._label, None
            self.add(*label)
        if not self._runs or self._runs[-1].text.endswith(" "):
            text = text.lstrip()
        if look.is_raised:  # or else 5² would read 52
            text = text.translate(_RAISED)
        if text:
            self._runs.append(Run(text, look.bold, look.italic))
            self._sizes[look.size] += len(text)

    def lead_with(self, label: str, look: Look) -> None:
        """Puts a number before the next text, if any comes. An empty label calls that off."""
        self._label = (f"{label} ", look) if label else None

    def omit(self, what: str, text: str = "") -> None:
        self._left_out.append(Omission(what, self.where, " ".join(text.split())))

    def end_line(self, is_break: bool = True) -> None:
        """A break is one that readers see; else the source merely wraps here."""
        if runs := trimmed(merged(self._runs)):
            [(size, _)] = self._sizes.most_common(1)
            self._lines.append((Line(runs, self.where, size), self._is_after_break))
        self._all_sizes.update(self._sizes)
        self._runs, self._sizes, self._is_after_break = [], Counter(), is_break

    def end_paragraph(self, kind: BlockKind = "paragraph", level: int = 0) -> bool:
        """Whether there was any text."""
        self.end_line()
        if struck := "".join(self._struck).strip():
            self.omit("struck-out passage", struck)
        self._struck = []
        if not self._lines:
            return False
        if kind == "heading":
            self.blocks.append(Block(kind, tuple(line for line, _ in self._lines), level))
        else:
            for index, lines in enumerate(self._paragraphs()):
                if index and kind == "bullet":
                    kind, level = "paragraph", level + 1
                self.blocks.append(_block(kind, lines, level))
        self._lines = []
        self.where += self._counts_paragraphs
        return True

    def add_verbatim(self, text: str, level: int) -> None:
        if text.strip():
            typed = without_invisibles(text).rstrip().lstrip("\n").expandtabs().splitlines()
            lines = (Line(merged([Run(line.rstrip())]), self.where, 0) for line in typed)
            self.blocks.append(Block("verbatim", tuple(lines), level))
            self.where += self._counts_paragraphs

    def take_from(self, start: int) -> Cell:
        taken = self.blocks[start:]
        del self.blocks[start:]
        return taken

    def add_table(self, rows: Sequence[Row], is_layout: bool = False) -> None:
        rows = [row for row in rows if any(row)]
        used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
        if is_layout or len(rows) < 2 or not 2 <= len(used) <= MOST_COLUMNS or _holds_prose(rows):
            self.blocks += (block for row in rows for block in _unwrapped(row))
            return
        grid = ([row[index] if index < len(row) else [] for index in used] for row in rows)
        self.blocks.append(
            table_block((next(filter(None, row))[0].where, map(_cell_runs, row)) for row in grid)
        )

    def document(self, title: str) -> Document:
        body = max(self._all_sizes, key=self._all_sizes.__getitem__, default=1.0)

        def relative(block: Block) -> Block:
            if block.kind == "table":
                return block
            lines = (Line(one.runs, one.where, one.size / body or 1.0) for one in block.lines)
            return replace(block, lines=tuple(lines))

        return Document(
            tuple(map(relative, self.blocks)),
            "paragraph" if self._counts_paragraphs else "line",
            " ".join(title.split()),
            tuple(self._left_out),
        )

    def _paragraphs(self) -> Iterator[list[Line]]:
        lines: list[Line] = []
        for line, is_after_break in self._lines:
            if lines and _starts_paragraph(lines[-1].text, line.text, is_after_break):
                yield lines
                lines = []
            lines.append(line)
        yield lines


def _starts_paragraph(before: str, text: str, is_after_break: bool) -> bool:
    if is_after_break:
        return not stops_midway(before, text)
    return bool(_TYPED_BULLET.match(text) or (ends_sentence(before) and LABEL.match(text)))


def _block(kind: BlockKind, lines: list[Line], level: int) -> Block:
    if sign := _TYPED_BULLET.match(lines[0].text):
        first = replace(lines[0], runs=sliced(lines[0].runs, sign.end()))
        return Block("bullet", (first, *lines[1:]), level)
    return Block(kind, tuple(lines), level)


def _holds_prose(rows: Sequence[Row]) -> bool:
    """Whether the table only lays text out, such as rules beside their numbers."""
    filled = [[cell for cell in row if cell] for row in rows]
    numbered = sum(
        len(row) == 2 and bool(RULE_NUMBER.fullmatch(row[0][0].text)) and " " in row[1][0].text
        for row in filled
    )
    return 2 * numbered > len(rows) or any(
        len(cell) > _MOST_BLOCKS_IN_DATA
        or any(block.kind in ("table", "heading", "verbatim") for block in cell)
        or sum(len(block.text) for block in cell) > _MOST_CHARACTERS_IN_DATA
        for row in filled
        for cell in row
    )


def _unwrapped(row: Row) -> list[Block]:
    blocks = [block for cell in row for block in cell]
    label, *rest = blocks
    if not rest or rest[0].kind == "table" or not LABEL.fullmatch(f"{label.text} "):
        return blocks
    first, *lines = rest[0].lines
    joined = replace(first, runs=merged((*label.lines[0].runs, Run(" "), *first.runs)))
    return [_block(rest[0].kind, [joined, *lines], rest[0].level), *rest[1:]]


def _cell_runs(cell: Cell) -> Runs:
    lines = (line for block in cell for line in block.lines)
    return trimmed(merged(run for line in lines for run in (*line.runs, Run(" "))))
