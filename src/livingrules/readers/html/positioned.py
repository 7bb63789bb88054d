"""A page that was converted from a PDF, with an element for each line, read as lines of type."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from livingrules.readers.blocks import Block, Line, Run, merged
from livingrules.readers.labels import LABEL, stops_midway
from livingrules.readers.text.document import blocks_of
from livingrules.readers.text.pages import TextPages, TypedLine, read_pages

_LETTER_WIDTH = 0.5  # ems, roughly
_SHORTEST_PROSE = 30  # characters
_FEWEST_JUMPS = 5
_LEADING = 1.25  # ems, within an element of several lines


@dataclass(frozen=True, eq=False)
class LinePosition:
    """Where an element stands on its page, in points from any one corner."""

    left: float
    top: float


Piece = tuple[Block, LinePosition | None]


@dataclass
class _Row:
    line: Line
    raw: str  # with a tab at each wide gap
    top: float | None
    right: float = 0


def joined_lines(pieces: Sequence[Piece]) -> tuple[list[Block], TextPages]:
    """Paragraphs from blocks of one line each, whose `where` is their page. Running heads go."""
    texts = groupby((one for one in pieces if not one[0].picture), lambda one: one[0].where)
    rows = [row for _, page in texts for row in _rows(_by_column(list(page)))]
    pages: list[list[_Row]] = [[] for _ in range(max((row.line.where for row in rows), default=0))]
    for row in rows:
        pages[row.line.where - 1].append(row)
    downward = [sorted(page, key=lambda row: row.top or 0) for page in pages]
    read = read_pages(["\n".join(row.raw for row in page) for page in downward], None)
    gone = set()
    for head in read.left_out:
        page = downward[head.where - 1]
        row = next(row for row in (page[0], *page[::-1]) if row.line.text == head.text)
        page.remove(row)
        gone.add(id(row))
    blocks = blocks_of(list(_typed([row for row in rows if id(row) not in gone])))
    figures = [block for block, _ in pieces if block.picture]
    return sorted([*blocks, *figures], key=lambda block: block.where), read


def _by_column(page: list[Piece]) -> list[Piece]:
    """Some converters write straight across two columns of prose, a line of each in turn."""
    jumps = Counter(
        round(to.left)
        for (before, start), (after, to) in pairwise(page)
        if start and to and to.left > start.left and abs(to.top - start.top) < 12
        if min(len(before.text), len(after.text)) >= _SHORTEST_PROSE
    )
    for edge, count in jumps.most_common(1):
        if count >= max(_FEWEST_JUMPS, len(page) / 8):
            return sorted(page, key=lambda piece: bool(piece[1] and piece[1].left > edge - 2))
    return page


def _rows(pieces: Sequence[Piece]) -> Iterator[_Row]:
    """Neighbours at one height are one row, as a change of type starts a new element."""
    row: _Row | None = None
    for position, group in groupby(pieces, lambda piece: piece[1]):
        for index, line in enumerate(line for block, _ in group for line in _lines(block)):
            left = position.left if position else 0
            top = position.top + index * _LEADING * line.size if position else None
            if row and _is_beside(row, line, top):
                gap = "" if line.text[0] in ".,;:)" else " "
                last, first = row.line.runs[-1], line.runs[0]
                space = Run(gap, last.bold and first.bold, last.italic and first.italic)
                is_cell = left - row.right > 2 * line.size
                size = line.size if len(line.text) > len(row.raw) else row.line.size
                row.line = Line(merged((*row.line.runs, space, *line.runs)), line.where, size)
                row.raw += ("\t" if gap and is_cell else gap) + line.text
            else:
                yield from [row] if row else []
                row = _Row(line, line.text, top)
            row.right = left + _LETTER_WIDTH * line.size * len(line.text)
    yield from [row] if row else []


def _lines(block: Block) -> list[Line]:
    """With a bullet's sign put back."""
    first, *rest = block.lines
    lines = [
        replace(first, runs=(Run("• "), *first.runs)) if block.kind == "bullet" else first,
        *rest,
    ]
    return [replace(line, size=line.size or 12) for line in lines if line.text.strip()]


def _is_beside(row: _Row, line: Line, top: float | None) -> bool:
    if top is None or row.top is None:
        return False
    return abs(top - row.top) < 0.5 * max(line.size, row.line.size)


def _typed(rows: list[_Row]) -> Iterator[TypedLine]:
    """With an empty line wherever space or a change of type divides two rows."""
    steps = [step for pair in pairwise(rows) if (step := _step(*pair)) > 0]
    leading = min(median(steps or [_LEADING]), 2)
    for above, row in zip([None, *rows], rows, strict=False):
        if above and _is_apart(above, row, leading):
            yield TypedLine("", row.line.where)
        yield TypedLine(row.raw, row.line.where, row.line)


def _step(above: _Row, row: _Row) -> float:
    """In ems."""
    if above.top is None or row.top is None or above.line.where != row.line.where:
        return 0
    return (row.top - above.top) / row.line.size


def _is_apart(above: _Row, row: _Row, leading: float) -> bool:
    if ("\t" in above.raw and "\t" in row.raw) or stops_midway(above.raw, row.raw):
        return False
    is_bold, is_next_bold = (
        all(run.bold or run.text.isspace() for run in one.line.runs) for one in (above, row)
    )
    return (
        _step(above, row) > 1.3 * leading
        or not 0.9 < above.line.size / row.line.size < 1.1
        or is_bold != is_next_bold
        or bool(row.line.runs[0].bold and LABEL.match(row.raw))
    )
