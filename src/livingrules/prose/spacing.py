"""The white space and emphasis marks at the seams of an edit."""

import re
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

# cut: words went. join: added words meet old ones. enter, leave: a replacement starts or ends.
Seam = Literal["cut", "join", "enter", "leave"]
Role = tuple[bool, int | None]  # whether a character prints, and its column if it is in a table

_TAKES_NO_SPACE_BEFORE = re.compile(r"""[,;:!?)\]%”’»]|\.(?![0-9])|'s\b|["'](?:[\s.,;:!?)]|$)""")
_TAKES_NO_SPACE_AFTER = re.compile(r"""(?:[(\[“‘«]|(?:^|[\s(\[—])["'])$""")
_MAY_TOUCH_NEXT = re.compile(r"(?:\S[-–—/]|—)$")
_MAY_TOUCH_PREVIOUS = re.compile(r"—|[-–/][^\s0-9]|/")
_STARTS_BLOCK = re.compile(r"(?:[-+*]+|#+|[0-9]+[.)])(?:\s|$)|>|```|~~~")
_CONTEXT = 12


@dataclass(slots=True)
class Glyph:
    """One character of a text under edit or, with no `char`, a seam that `added` has made."""

    char: str
    added: str | None
    removed: str | None = None
    in_run: bool = False  # part of the words, rather than of the block structure around them
    paragraph: int | None = None
    mark: Literal["", "opener", "closer"] = ""
    pair: int | None = None
    seam: Seam | None = None
    role: Role | None = None


def mend(glyphs: list[Glyph]) -> list[Glyph]:
    """With the gap around each seam mended: all that stands between two printed characters."""
    mended: list[Glyph] = []
    end = 0
    for is_gap, group in groupby(glyphs, key=_is_in_gap):
        stretch = list(group)
        end += len(stretch)
        if is_gap and any(glyph.seam for glyph in stretch):
            before = _printed(mended, range(len(mended) - 1, -1, -1))[::-1]
            stretch = _mended(stretch, before, _printed(glyphs, range(end, len(glyphs))))
        mended += stretch
    return mended


def _is_in_gap(glyph: Glyph) -> bool:
    return bool(glyph.removed or glyph.seam or glyph.mark or glyph.char.isspace())


def _printed(glyphs: list[Glyph], indexes: range) -> str:
    chars = (glyphs[n].char for n in indexes if not (glyphs[n].removed or glyphs[n].mark))
    return "".join(islice(chars, _CONTEXT))


def _mended(gap: list[Glyph], before: str, after: str) -> list[Glyph]:
    seams = {glyph.seam for glyph in gap if glyph.seam}
    change = next(glyph.added for glyph in gap if glyph.seam)
    marks = [glyph for glyph in gap if glyph.mark and not glyph.removed]
    for glyph in marks:  # emphasis that has no words left
        if len({other.mark for other in marks if other.pair == glyph.pair}) == 2:
            glyph.removed = change
    stretches = [
        list(stretch) for is_space, stretch in groupby(gap, key=_is_live_space) if is_space
    ]
    wanted = _wanted_space(stretches, seams, before, after)
    closers = [n for n, glyph in enumerate(gap) if glyph.mark == "closer" and not glyph.removed]
    openers = [n for n, glyph in enumerate(gap) if glyph.mark == "opener" and not glyph.removed]
    first, last = max(closers, default=-1) + 1, min(openers, default=len(gap))
    between = {id(glyph) for glyph in gap[first:last]}
    kept = next((s for s in stretches if _text(s) == wanted and id(s[0]) in between), None)
    for stretch in stretches:
        if stretch is not kept:
            for glyph in stretch:
                glyph.removed = change
    if kept is None:
        gap[first:first] = [Glyph(char, change, in_run=True) for char in wanted]
    # What a change both wrote and removed was never there.
    return [g for g in gap if g.char and not (g.removed and g.removed == g.added)]


def _is_live_space(glyph: Glyph) -> bool:
    return glyph.char.isspace() and not glyph.removed and not glyph.mark


def _text(stretch: list[Glyph]) -> str:
    return "".join(glyph.char for glyph in stretch)


def _wanted_space(stretches: list[list[Glyph]], seams: set[Seam], before: str, after: str) -> str:
    if not before or not after:
        return ""
    structural = [text for s in stretches if (text := _text([g for g in s if not g.in_run]))]
    if structural:
        breaks = max(space.count("\n") for space in structural)
        lines = [space for space in structural if "\n" in space] or structural
        return "\n" * breaks + lines[-1].rpartition("\n")[2]
    if seams != {"leave"} and _TAKES_NO_SPACE_BEFORE.match(after):
        return ""
    if seams != {"enter"} and _TAKES_NO_SPACE_AFTER.search(before):
        return ""
    may_touch = _MAY_TOUCH_NEXT.search(before) or _MAY_TOUCH_PREVIOUS.match(after)
    if stretches:
        if "cut" in seams and len(stretches) == 1 and (before[-1] == "—" or after[0] == "—"):
            return ""
        space = max(
            (_text(stretch) for stretch in stretches),
            key=lambda text: "\n" in text and after[0] == ">",
        )
        # At the start of a line, "1." or "-" would begin a list.
        starts_block = "\n" in space and _STARTS_BLOCK.match(after) and after[0] != ">"
        return " " if starts_block else space
    if "join" in seams:
        return "" if may_touch else " "
    ends_word = before[-1].isalnum() or ("cut" in seams and before[-1] in ".,;:!?)")
    return " " if ends_word and after[0].isalnum() else ""
