"""A table in a rule's text, as its changed rows in a diff and as its changed cells in JSON."""

from livingrules.compare.grids import GridPair, Match
from livingrules.compare.redline import Redline, Segment, cell_redlines, fate_of, is_changed
from livingrules.publish.diff.entries import MarkedTable
from livingrules.publish.show.data import Json


def grid_chart(pair: GridPair) -> MarkedTable:
    head, *body = pair.rows
    rows = ((row, cell_redlines(pair, row)) for row in body)
    changed = tuple(_named(pair, row, cells) for row, cells in rows if any(map(is_changed, cells)))
    news = [
        f"{noun} “{name}” {fate}"
        for noun, matches, name_of in (("column", pair.columns, _title), ("row", body, _key))
        for match in matches
        if (fate := fate_of(match)) != "same" and (name := name_of(pair, match))
    ]
    titles = tuple(
        f"{_title(pair, column)} (was {pair.old.rows[0][column[0]] or 'untitled'})".strip()
        if column[0] is not None and column[1] is not None and is_changed(line)
        else _title(pair, column)
        for column, line in zip(pair.columns, cell_redlines(pair, head), strict=True)
    )
    return MarkedTable("In the table" + f" ({', '.join(news)})" * bool(news), titles, changed)


def grid_data(pair: GridPair) -> Json:
    def listed(matches: tuple[Match, ...], fate: str, is_row: bool) -> list[str]:
        return [(_key if is_row else _title)(pair, one) for one in matches if fate_of(one) == fate]

    cells = [
        {
            "row": _key(pair, row) if row != pair.rows[0] else None,
            "column": _title(pair, column),
            "old": None
            if row[0] is None or column[0] is None
            else pair.old.rows[row[0]][column[0]],
            "new": None
            if row[1] is None or column[1] is None
            else pair.new.rows[row[1]][column[1]],
        }
        for row in pair.rows
        for column, line in zip(pair.columns, cell_redlines(pair, row), strict=True)
        if is_changed(line)
    ]
    fates = ("added", "removed")
    return {
        "columns": {fate: listed(pair.columns, fate, False) for fate in fates},
        "rows": {fate: listed(pair.rows, fate, True) for fate in fates},
        "cells": cells,
    }


def _named(pair: GridPair, row: Match, cells: list[Redline]) -> tuple[Redline, ...]:
    """A row whose first cell does not tell it from the others is given its number."""
    key = _key(pair, row)
    if key and sum(_key(pair, other) == key for other in pair.rows[1:]) == 1:
        return tuple(cells)
    return (Segment(f"(row {row[1] or row[0]}) "), *cells[0]), *cells[1:]


def _title(pair: GridPair, column: Match) -> str:
    old, new = column
    return pair.old.rows[0][old or 0] if new is None else pair.new.rows[0][new]


def _key(pair: GridPair, row: Match) -> str:
    old, new = row
    return pair.old.rows[old or 0][0] if new is None else pair.new.rows[new][0]
