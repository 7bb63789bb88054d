"""Columns of prose that stand side by side, as `pdftotext -layout` leaves them."""

import re
from collections import Counter
from itertools import groupby, pairwise

from livingrules.readers.labels import stops_midway
from livingrules.readers.text.pages import TypedLine

_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_NARROWEST_COLUMN = 24
_WIDEST_PAGE = 400
_FEWEST_WRAPS = 3


def in_reading_order(page: list[TypedLine]) -> list[TypedLine]:
    gutter = _gutter(page)
    if gutter is None:
        return page
    ordered: list[TypedLine] = []
    for spans, group in groupby(page, lambda line: _crosses(line, gutter)):
        band = list(group)
        if spans:
            ordered += band
        else:
            for column in _halves(band, gutter):
                ordered += in_reading_order(_flush_left(column))
    return ordered


def _gutter(page: list[TypedLine]) -> int | None:
    """Where most lines have a gap, if sentences run on down both sides of it."""
    gaps = Counter(
        at
        for line in page
        if len(line.raw) <= _WIDEST_PAGE
        for gap in _GAP.finditer(line.raw)
        for at in range(max(gap.start() + 1, _NARROWEST_COLUMN), gap.end() + 1)
    )
    if not gaps:
        return None
    gutter = max(gaps, key=lambda at: (gaps[at], at))
    sides = _halves([line for line in page if not _crosses(line, gutter)], gutter)
    is_prose = all(_wraps(side) >= _FEWEST_WRAPS for side in sides)
    return gutter if is_prose and gaps[gutter] >= 2 * _FEWEST_WRAPS else None


def _cut(line: TypedLine, gutter: int) -> int | None:
    """A line of the right column may start a little early."""
    if not line.raw[gutter - 2 : gutter].strip() or len(line.raw) <= gutter:
        return gutter
    found = line.raw.rfind("  ", gutter - 6, gutter + 6)
    return found + 2 if found >= 0 else None


def _crosses(line: TypedLine, gutter: int) -> bool:
    return _cut(line, gutter) is None


def _halves(lines: list[TypedLine], gutter: int) -> tuple[list[TypedLine], list[TypedLine]]:
    cuts = [(line, _cut(line, gutter)) for line in lines]
    return (
        [TypedLine(line.raw[:cut].rstrip(), line.where) for line, cut in cuts],
        [TypedLine(line.raw[cut:], line.where) for line, cut in cuts],
    )


def _wraps(lines: list[TypedLine]) -> int:
    return sum(
        len(line.text) >= _NARROWEST_COLUMN and stops_midway(line.text, following.text)
        for line, following in pairwise(lines)
    )


def _flush_left(column: list[TypedLine]) -> list[TypedLine]:
    """Also without blank lines at its ends, since a paragraph may run on."""
    filled = [index for index, line in enumerate(column) if line.text]
    if not filled:
        return []
    margin = min(column[index].indent for index in filled)
    kept = column[filled[0] : filled[-1] + 1]
    return [TypedLine(line.raw.expandtabs()[margin:], line.where) for line in kept]
