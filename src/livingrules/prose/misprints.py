"""Whether Markdown reads the characters round an edit as it did before."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import groupby

from livingrules.prose.spacing import Glyph, Role
from livingrules.prose.structure import Structure, holding, structure_of
from livingrules.prose.words import printed

_NUMBER_OF_ITEM = -1  # in place of a column
_QUOTE_MARGIN = re.compile(r"\n(?:[ \t]*>)*")
_QUOTED = 12  # characters to either side


@dataclass(frozen=True)
class Misprint:
    """A way in which an edit makes Markdown misread the text round it.

    `moves_words` says that words land in another block, rather than turn into markup or out of it.
    """

    near: str
    moves_words: bool


def roles(source: str) -> list[Role]:
    """For each character: whether it prints, and in which column of a table."""
    structure = structure_of(source)
    shown = {at for at, char in printed(source, True) if not char.isspace()}
    columns = {at: column for span, column in structure.columns.items() for at in range(*span)}
    for item in structure.items:
        if item.marker[0].isdigit():
            number = range(item.span[0], item.span[0] + len(item.marker))
            shown.update(number)
            columns |= dict.fromkeys(number, _NUMBER_OF_ITEM)
    return [(at in shown, columns.get(at)) for at in range(len(source))]


def misprints(glyphs: list[Glyph], old: Structure, changes: Container[str]) -> dict[str, Misprint]:
    """By the change that is nearest to where each starts."""
    live = [index for index, glyph in enumerate(glyphs) if not glyph.removed]
    source = "".join(glyphs[index].char for index in live)
    edited = [
        (index, change)
        for index, glyph in enumerate(glyphs)
        if (change := glyph.removed or glyph.added) and change in changes
    ]
    found: dict[str, Misprint] = {}
    paragraphs, reported = structure_of(source).paragraphs, set()
    for at, moves_words in _faults([glyphs[index] for index in live], source, old):
        paragraph = holding(paragraphs, (at, at))
        if paragraph in reported:  # one fault upsets all the list after it
            continue
        reported.add(paragraph)
        after = bisect_left(edited, (live[at], ""))
        beside = edited[max(after - 1, 0) : after + 1]
        _, change = min((abs(index - live[at]), change) for index, change in beside)
        found.setdefault(change, Misprint(source[max(at - _QUOTED, 0) : at + _QUOTED], moves_words))
    return found


def with_blocks_parted(glyphs: list[Glyph], old: Structure, changes: Container[str]) -> list[Glyph]:
    """With a blank line wherever a cut lets a block run on from the one before.

    That befalls a list which has lost its item 1, and the text under a removed heading.
    """
    live = [glyph for glyph in glyphs if not glyph.removed]
    source = "".join(glyph.char for glyph in live)
    lines = {source.rfind("\n", 0, at) for at, _ in _faults(live, source, old)}
    margins = {
        id(live[found.start()]): found[0]
        for found in _QUOTE_MARGIN.finditer(source)
        if found.start() in lines
    }
    parted: list[Glyph] = []
    for _, group in groupby(glyphs, key=lambda glyph: bool(glyph.removed) or glyph.is_space):
        stretch = list(group)
        cutter = next((g.removed for g in stretch if g.removed and g.removed in changes), None)
        for glyph in stretch:
            if cutter and id(glyph) in margins:
                parted += [Glyph(char, cutter) for char in margins[id(glyph)]]
            parted.append(glyph)
    return parted


def _faults(live: list[Glyph], source: str, old: Structure) -> Iterator[tuple[int, bool]]:
    """Where each stretch of misread characters starts, and whether it is only in another block."""
    new = structure_of(source)
    runs = {at: index for index, span in enumerate(new.runs) for at in range(*span)}
    previous: tuple[int, int] | None = None  # the last word's run, before and after
    may_part = was_faulty = False
    for at, (glyph, (prints, column)) in enumerate(zip(live, roles(source), strict=True)):
        may_part = may_part or (glyph.char == "\n" and glyph.run is None)
        if not glyph.role or glyph.is_space:
            continue
        is_misread = glyph.role[0] != prints or glyph.role[1] not in (None, column)
        is_moved = False
        if glyph.run is not None and (run := runs.get(at)) is not None:
            is_moved = new.nestings[run] != old.nestings[glyph.run]
            if previous and previous[0] == glyph.run:
                is_moved = is_moved or (previous[1] != run and not may_part)
            elif previous:
                is_moved = is_moved or previous[1] == run
            previous, may_part = (glyph.run, run), False
        if (is_misread or is_moved) and not was_faulty:
            is_bullet = not (glyph.in_run or old.columns)
            yield at, is_bullet or not is_misread
        was_faulty = is_misread or is_moved
