"""Two wordings as one, with what went and what came."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from livingrules.compare.grids import GridPair, Match, paired_grids
from livingrules.compare.words import differences
from livingrules.model.tracked import Tracked
from livingrules.prose.grids import stretches_around
from livingrules.prose.pictures import find_pictures
from livingrules.prose.readable import readable, readable_characters

Fate = Literal["same", "removed", "added"]
_OPPOSITE: dict[Fate, Fate] = {"same": "same", "removed": "added", "added": "removed"}


@dataclass(frozen=True)
class Segment:
    """Words without markup. `change` made the difference, where that is on record."""

    text: str
    fate: Fate = "same"
    change: str | None = None


Redline = tuple[Segment, ...]


def redline(
    old: Tracked, new: Tracked, markdown: bool, had: Container[str] | None = None
) -> Redline:
    """If `had`, the changes behind `old`, leads from the record of `new` to it, that is followed."""
    if had is not None and old.text != new.text and new.as_of(had) == old.text:
        return _joined(_recorded(old.text, new, markdown, had))
    if markdown and (grids := paired_grids(old.text, new.text)):
        return _joined(_compared_by_cells(old.text, new.text, grids))
    return plain_redline(
        readable(old.text, markdown, pictures=True), readable(new.text, markdown, pictures=True)
    )


def plain_redline(old: str, new: str) -> Redline:
    return _joined(_compared(old, new))


def cell_redlines(pair: GridPair, row: Match) -> list[Redline]:
    """One for each of the pair's columns."""
    old, new = (
        [
            ""
            if row[side] is None or at[side] is None
            else grid.rows[row[side] or 0][at[side] or 0]
            for at in pair.columns
        ]
        for side, grid in enumerate((pair.old, pair.new))
    )
    return list(map(plain_redline, old, new))


def is_changed(line: Redline) -> bool:
    return any(segment.fate != "same" and segment.text.strip() for segment in line)


def reversed_redline(line: Redline) -> Redline:
    """From the new wording to the old, still with what goes ahead of what comes."""
    flipped = [Segment(one.text, _OPPOSITE[one.fate], one.change) for one in line]
    stretches = groupby(flipped, key=lambda one: one.fate == "same")
    return tuple(
        one
        for _, stretch in stretches
        for one in sorted(stretch, key=lambda one: one.fate == "added")
    )


def _recorded(old: str, new: Tracked, markdown: bool, had: Container[str]) -> Iterator[Segment]:
    before, after = (
        iter(readable_characters(old, markdown, pictures=True)),
        iter(readable_characters(new.text, markdown, pictures=True)),
    )
    for piece in new.pieces:
        in_old = (piece.added is None or piece.added in had) and (
            piece.removed is None or piece.removed not in had
        )
        was = "".join(next(before) for _ in piece.text) if in_old else ""
        now = "" if piece.removed else "".join(next(after) for _ in piece.text)
        if not piece.removed:
            yield Segment(now) if in_old else Segment(now, "added", piece.added)
        elif in_old:
            yield Segment(was, "removed", piece.removed)


def _compared_by_cells(old: str, new: str, grids: list[GridPair]) -> Iterator[Segment]:
    olds = stretches_around(old, (pair.old for pair in grids))
    news = stretches_around(new, (pair.new for pair in grids))
    lines: list[Iterable[Segment]] = []
    for before, after, pair in zip(olds, news, [*grids, None], strict=True):
        lines.append(
            plain_redline(
                readable(before, True, pictures=True), readable(after, True, pictures=True)
            )
        )
        lines += [list(_row(pair, row)) for row in pair.rows] if pair else []
    for index, line in enumerate(filter(None, lines)):
        yield from (Segment("\n" * bool(index)), *line)


def _row(pair: GridPair, row: Match) -> Iterator[Segment]:
    fate = fate_of(row)
    yield Segment("|", fate)
    for column, cell in zip(pair.columns, cell_redlines(pair, row), strict=True):
        own = fate if fate_of(column) == "same" else fate_of(column)
        if fate in ("same", own):  # a row that went has no cell in a column that came
            yield from (Segment(" ", own), *cell, Segment(" |", own))


def fate_of(match: Match) -> Fate:
    return "added" if match[0] is None else "removed" if match[1] is None else "same"


def _compared(old: str, new: str) -> Iterator[Segment]:
    position = 0
    for (first, last), (start, end) in differences(old, new):
        yield Segment(new[position:start])
        # Words that only went take along the space that set them off.
        space = re.search(r"\s*$", old[max(first - 2, 0) : first]) if start == end else None
        trail = " " if start == end == 0 and new else ""
        yield Segment((space[0] if space else "") + old[first:last] + trail, "removed")
        yield Segment(new[start:end], "added")
        position = end
    yield Segment(new[position:])


def _joined(segments: Iterable[Segment]) -> Redline:
    runs = groupby((one for one in segments if one.text), key=lambda one: (one.fate, one.change))
    texts = (("".join(one.text for one in run), key) for key, run in runs)
    return tuple(Segment(_with_pictures_named(text, key[0]), *key) for text, key in texts)


def _with_pictures_named(text: str, fate: Fate) -> str:
    """Only one that came or went needs its file's name."""
    for picture in reversed(find_pictures(text)):
        name = "" if fate == "same" else f" {picture.name}".rstrip()
        text = f"{text[: picture.span[0]]}[picture{name}]{text[picture.span[1] :]}"
    return text
