"""Simple tables in plain text: cells between tabs, bars or aligned spaces."""

import re
from collections.abc import Iterator, Sequence

from livingrules.readers.blocks import Block, table_block
from livingrules.readers.labels import LABEL
from livingrules.readers.text.emphasis import with_italics
from livingrules.readers.text.pages import TypedLine

_BORDER = re.compile(r"[-=_+|:─═┼┌┐└┘├┤┬┴ \t]*[-=_─═]{3}[-=_+|:─═┼┌┐└┘├┤┬┴ \t]*")
_GAP = re.compile(r"\S(?:\t| {2})\s*\S|[|│]")
_WIDEST_ROW = 400
_LONGEST_USUAL_CELL = 30


def find_tables(lines: Sequence[TypedLine]) -> Iterator[tuple[int, int, Block]]:
    """Each table, after the indexes at which its lines start and end."""
    start = 0
    for end, line in enumerate([*lines, TypedLine("", 0)]):
        if _may_be_row(line) or (start < end and _ends_in_empty_cells(line, lines[end - 1])):
            continue
        if table := _read_table(lines[start:end]):
            yield start, end, table
        start = end + 1


def _ends_in_empty_cells(line: TypedLine, above: TypedLine) -> bool:
    is_alike = line.raw.count("\t") == above.raw.count("\t")
    return is_alike and line.raw.rstrip(" ").endswith("\t") and bool(line.text)


def _may_be_row(line: TypedLine) -> bool:
    """A rule's number before a tab, or two spaces after a sentence, make no row."""
    if len(line.raw) > _WIDEST_ROW:
        return False
    rest = line.raw.strip()
    if label := LABEL.match(rest):
        rest = rest[label.end() :]
    return bool(_GAP.search(re.sub(r"  (?<=[.?!:)\"”]  )(?=\S)", " ", rest)) or _is_border(line))


def _read_table(lines: Sequence[TypedLine]) -> Block | None:
    filled = [line for line in lines if not _is_border(line)]
    if len(filled) < 2:
        return None
    raws = [line.raw for line in filled]
    rows = _split(raws, r"[|│]") or _split(raws, r"\t") or _split(raws, r"\t+") or _aligned(raws)
    if not rows:
        return None
    return table_block(
        (line.where, (with_italics([" ".join(cell.split())])[0] for cell in row))
        for line, row in zip(filled, rows, strict=True)
    )


def _is_border(line: TypedLine) -> bool:
    return bool(_BORDER.fullmatch(line.raw))


def _split(raws: list[str], between: str) -> list[list[str]] | None:
    rows = [re.split(between, raw) for raw in raws]
    return _without_empty_columns(rows) if len({len(row) for row in rows}) == 1 else None


def _aligned(raws: list[str]) -> list[list[str]] | None:
    raws = [raw.expandtabs() for raw in raws]
    width = max(map(len, raws))
    ink = "".join(
        "x" if "".join(column).strip() else " "
        for column in zip(*(raw.ljust(width) for raw in raws), strict=True)
    )
    spans = [column.span() for column in re.finditer(r"x+(?: x+)*", ink)]
    narrowest = min(end - start for start, end in spans)
    if narrowest > _LONGEST_USUAL_CELL or (len(spans) == 2 and len(raws) == 2):
        return None
    return _without_empty_columns([[raw[start:end] for start, end in spans] for raw in raws])


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]] | None:
    columns = [column for column in zip(*rows, strict=True) if "".join(column).strip()]
    return [list(row) for row in zip(*columns, strict=True)] if len(columns) > 1 else None
