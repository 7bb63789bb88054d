"""Making several edits to one text at once, and mending the spacing and emphasis around them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from livingrules.model.tracked import Piece, Tracked
from livingrules.prose.markdown import Span
from livingrules.prose.spacing import Glyph, Role, Seam, mend
from livingrules.prose.structure import Structure, inside, structure_of
from livingrules.prose.words import printed

Overwrite = tuple[int, int, str, str]  # a start and an end, what is put there, and by which change


@dataclass(frozen=True)
class Splice:
    """Puts `new` in the place of `span`.

    `spacing` is "prose" for added words that need spaces around them, "kept" where the spaces
    that are there will do, and "block" for a paragraph or item that brings its own line breaks.
    Of two additions at one spot, the one of lower `rank` comes first.
    """

    span: Span
    new: str
    change: str
    spacing: Literal["prose", "kept", "block"] = "kept"
    rank: int = 0
    fills_block: bool = False  # so `new` may be a list, a quotation or a table


@dataclass(frozen=True)
class Spliced:
    """`paragraphs` maps each old paragraph that is left to the new ones it is in, from 0.

    `misprint` quotes a spot, if there is one, that Markdown now reads otherwise than before.
    """

    text: Tracked
    paragraphs: dict[int, list[int]]
    misprint: str


def splice(old: Tracked, splices: Sequence[Splice], markdown: bool = True) -> Spliced:
    """The spans must not overlap. Like additions at one spot keep the order that they are given in."""
    structure = structure_of(old.text, markdown)
    glyphs = _glyphs(old)
    live = [glyph for glyph in glyphs if not glyph.removed]
    _label(live, structure)
    if markdown:
        for glyph, role in zip(live, _roles(old.text), strict=True):
            glyph.role = role
    additions: dict[int, list[Glyph]] = {}
    for one in sorted(splices, key=lambda one: (one.span, one.rank)):
        at, added = _cut(live, one, structure)
        additions.setdefault(at, []).extend(added)
    _drop_emptied_blocks(live, additions, structure)
    glyphs = mend(list(_woven(glyphs, live, additions)))
    text = _tracked(glyphs, old)
    live = [glyph for glyph in glyphs if not glyph.removed]
    paragraphs = _carried_paragraphs(live, structure_of(text.text, markdown))
    return Spliced(text, paragraphs, _misprint(live, text.text) if markdown else "")


def overwritten(old: Tracked, overwrites: Sequence[Overwrite]) -> Tracked:
    """With several spans replaced at once, and nothing mended."""
    glyphs = _glyphs(old)
    live = [glyph for glyph in glyphs if not glyph.removed]
    additions: dict[int, list[Glyph]] = {}
    for start, end, new, change in overwrites:
        for glyph in live[start:end]:
            glyph.removed = change
        additions.setdefault(end, []).append(Glyph(new, change))
    return _tracked(_woven(glyphs, live, additions), old)


def _glyphs(text: Tracked) -> list[Glyph]:
    return [Glyph(char, piece.added, piece.removed) for piece in text.pieces for char in piece.text]


def _tracked(glyphs: Iterable[Glyph], old: Tracked) -> Tracked:
    runs = groupby(glyphs, key=lambda glyph: (glyph.added, glyph.removed))
    return Tracked.joined((Piece("".join(g.char for g in run), *by) for by, run in runs), old.place)


def _roles(source: str) -> list[Role]:
    """For each character: whether it prints, and in which column of a table."""
    structure = structure_of(source)
    shown = {at for at, char in printed(source, True) if not char.isspace()}
    for item in structure.items:
        if item.marker[0].isdigit():
            shown.update(range(item.span[0], item.span[0] + len(item.marker)))
    columns = {at: column for span, column in structure.columns.items() for at in range(*span)}
    return [(at in shown, columns.get(at)) for at in range(len(source))]


def _misprint(live: list[Glyph], source: str) -> str:
    for at, (glyph, (prints, column)) in enumerate(zip(live, _roles(source), strict=True)):
        if (
            glyph.role
            and not glyph.char.isspace()
            and (glyph.role[0] != prints or glyph.role[1] not in (None, column))
        ):
            return source[max(at - 12, 0) : at + 12]
    return ""


def _label(live: list[Glyph], structure: Structure) -> None:
    for start, end in structure.runs:
        for glyph in live[start:end]:
            glyph.in_run = True
    for index, (start, end) in enumerate(structure.paragraphs):
        for glyph in live[start:end]:
            glyph.paragraph = index
    for pair, emphasis in enumerate(structure.emphases):
        for glyph in live[slice(*emphasis.opener)]:
            glyph.mark, glyph.pair = "opener", pair
        for glyph in live[slice(*emphasis.closer)]:
            glyph.mark, glyph.pair = "closer", pair


def _cut(live: list[Glyph], one: Splice, structure: Structure) -> tuple[int, list[Glyph]]:
    """Strikes the span out. Returns where the new glyphs go, and those between their seams."""
    start, end = one.span
    pairs = {glyph.pair for glyph in live[start:end] if glyph.pair is not None}
    halved = {
        pair
        for pair in pairs
        if not inside(
            (structure.emphases[pair].opener[0], structure.emphases[pair].closer[1]), one.span
        )
    }
    # A mark whose partner is outside stays; at the span's edge it goes on to cover the new words.
    while start < end and live[start].pair in halved and live[start].mark == "opener":
        start += 1
    while start < end and live[end - 1].pair in halved and live[end - 1].mark == "closer":
        end -= 1
    for glyph in live[start:end]:
        if glyph.pair not in halved:
            glyph.removed = one.change
    kept_openers = (
        n for n in range(start, end) if live[n].pair in halved and live[n].mark == "opener"
    )
    at = next(kept_openers, end)
    if not one.new:
        return at, [Glyph("", one.change, seam="cut")]
    paragraphs = {glyph.paragraph for glyph in live[start:end]}
    paragraph = paragraphs.pop() if len(paragraphs) == 1 else None
    added = [Glyph(char, one.change, in_run=True, paragraph=paragraph) for char in one.new]
    as_blocks = one.fills_block or one.spacing == "block" or "\n" in one.new
    for glyph, role in zip(
        added, _roles(one.new) if as_blocks else _roles(f"x {one.new}")[2:], strict=True
    ):
        glyph.role = role
    if one.spacing == "block":
        for edge in re.finditer(r"^\s+|\s+$", one.new):
            for glyph in added[slice(*edge.span())]:
                glyph.in_run = False
    seams: tuple[Seam, Seam] = ("join", "join") if one.spacing == "prose" else ("enter", "leave")
    return at, [Glyph("", one.change, seam=seams[0]), *added, Glyph("", one.change, seam=seams[1])]


def _drop_emptied_blocks(
    live: list[Glyph], additions: dict[int, list[Glyph]], structure: Structure
) -> None:
    """An item or a quotation that has lost all its words loses its bullet or marks too."""
    worded = sorted(at for at, new in additions.items() if _has_inline_words(new))
    for start, end in [item.span for item in structure.items] + structure.paragraphs:
        words = [g for g in live[start:end] if g.in_run and not g.mark and not g.char.isspace()]
        if not words or not all(glyph.removed for glyph in words):
            continue
        if bisect_right(worded, start) == bisect_right(worded, end):
            for glyph in live[start:end]:
                glyph.removed = glyph.removed or words[-1].removed


def _has_inline_words(added: list[Glyph]) -> bool:
    printed = [glyph for glyph in added if glyph.char]
    return bool(printed) and printed[0].in_run


def _woven(
    glyphs: list[Glyph], live: list[Glyph], additions: dict[int, list[Glyph]]
) -> Iterator[Glyph]:
    position = 0
    for glyph in glyphs:
        if position < len(live) and glyph is live[position]:
            yield from additions.get(position, ())
            position += 1
        yield glyph
    yield from additions.get(position, ())


def _carried_paragraphs(live: list[Glyph], structure: Structure) -> dict[int, list[int]]:
    carried: dict[int, list[int]] = {}
    for new, (start, end) in enumerate(structure.paragraphs):
        for old in {glyph.paragraph for glyph in live[start:end] if not glyph.char.isspace()}:
            if old is not None:
                carried.setdefault(old, []).append(new)
    return carried
