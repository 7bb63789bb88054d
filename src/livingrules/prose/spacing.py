"""The white space and emphasis marks at the seams of an edit."""

import re
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

from livingrules.prose.words import UNSPACED, WIDE_SIGN

# cut: words went. join: added words meet old ones. enter, leave: a replacement starts or ends.
Seam = Literal["cut", "join", "enter", "leave"]
Role = tuple[bool, int | None]  # whether a character prints, and its column if it is in a table

# Languages differ in which way a quotation mark faces, so most are told by what stands beside them.
_TAKES_NO_SPACE_BEFORE = re.compile(
    r"""[,;:!?)\]%”’،؛؟।]|\.(?![0-9])|'s\b|»(?!\w)|["'“‘](?:[\s.,;:!?)]|$)|«(?:[.,;:!?)]|$)"""
)
_TAKES_NO_SPACE_AFTER = re.compile(r"""(?:[(\[„‚¿¡]|(?<![\w.,!?])[“‘«]|(?:^|[\s(\[—])["'])$""")
_OPENS_INWARD = re.compile(r"(?:^|[\s(\[—])»$")  # as in German: »so«
_SPACED_SIGN = re.compile(r"[;:!?»%](?!\w)")  # French sets these off from the word before
_SIGNS_SPACE = re.compile(rf"(?<=«)(?P<after>\s+)|(?<=\S)\s+(?={_SPACED_SIGN.pattern})")
_NO_BREAK_STYLE = re.compile("[\xa0\u202f](?=[;:!?»])")
_QUOTED_WRAP = re.compile(r"\n[ \t]*>[ \t>]*")
_WIDE = re.compile(f"{UNSPACED}|{WIDE_SIGN}")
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
    run: int | None = None  # which run of the old text it must stay in
    paragraph: int | None = None
    mark: Literal["", "opener", "closer"] = ""
    pair: int | None = None
    seam: Seam | None = None
    role: Role | None = None
    in_wrap: bool = False  # a quotation's ">" on a line that goes on with its paragraph
    sign: Literal["", "previous", "next"] = ""  # the one that this space belongs to, as in French

    @property
    def is_space(self) -> bool:
        return self.in_wrap or self.char.isspace()


@dataclass(frozen=True)
class _Style:
    """How a text sets its signs: the space before ";", and whether "»" opens a quotation."""

    sign_space: str
    quotes_inward: bool


def label_spaces(live: list[Glyph], source: str) -> None:
    """Marks the spaces that are more than a gap between two words."""
    for wrap in _QUOTED_WRAP.finditer(source):
        for glyph in live[slice(*wrap.span())]:
            glyph.in_wrap = live[wrap.start()].in_run
    for space in _SIGNS_SPACE.finditer(source):
        if not (space["after"] and source[space.start() - 2 : space.start() - 1].isalnum()):
            for glyph in live[slice(*space.span())]:
                glyph.sign = "previous" if space["after"] else "next"


def mend(glyphs: list[Glyph], source: str) -> list[Glyph]:
    """With the gap around each seam mended: all that stands between two printed characters."""
    no_break = _NO_BREAK_STYLE.search(source)
    style = _Style(no_break[0] if no_break else "", re.search(r"»\w", source) is not None)
    mended: list[Glyph] = []
    end = 0
    for is_gap, group in groupby(glyphs, key=_is_in_gap):
        stretch = list(group)
        end += len(stretch)
        if is_gap and any(glyph.seam for glyph in stretch):
            before = _printed(mended, range(len(mended) - 1, -1, -1))[::-1]
            stretch = _mended(stretch, before, _printed(glyphs, range(end, len(glyphs))), style)
        mended += stretch
    return mended


def _is_in_gap(glyph: Glyph) -> bool:
    return bool(glyph.removed or glyph.seam or glyph.mark or glyph.is_space)


def _printed(glyphs: list[Glyph], indexes: range) -> str:
    chars = (glyphs[n].char for n in indexes if not (glyphs[n].removed or glyphs[n].mark))
    return "".join(islice(chars, _CONTEXT))


def _mended(gap: list[Glyph], before: str, after: str, style: _Style) -> list[Glyph]:
    seams = {glyph.seam for glyph in gap if glyph.seam}
    change = next(glyph.added for glyph in gap if glyph.seam)
    marks = [glyph for glyph in gap if glyph.mark and not glyph.removed]
    for glyph in marks:  # emphasis that has no words left
        if len({other.mark for other in marks if other.pair == glyph.pair}) == 2:
            glyph.removed = change
    stretches = [
        list(stretch) for is_space, stretch in groupby(gap, key=_is_live_space) if is_space
    ]
    wanted = _wanted_space(stretches, seams, before, after, style)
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
    return glyph.is_space and not glyph.removed and not glyph.mark


def _text(stretch: list[Glyph]) -> str:
    return "".join(glyph.char for glyph in stretch)


def _wanted_space(
    stretches: list[list[Glyph]], seams: set[Seam], before: str, after: str, style: _Style
) -> str:
    if not before or not after:
        return ""
    structural = [text for s in stretches if (text := _text([g for g in s if not g.in_run]))]
    if structural:
        breaks = max(space.count("\n") for space in structural)
        lines = [space for space in structural if "\n" in space] or structural
        return "\n" * breaks + lines[-1].rpartition("\n")[2]
    at_sign = _space_at_sign(stretches, seams, before, after, style)
    return _space_between_words(stretches, seams, before, after) if at_sign is None else at_sign


def _space_at_sign(
    stretches: list[list[Glyph]], seams: set[Seam], before: str, after: str, style: _Style
) -> str | None:
    """None where no punctuation settles it."""
    own = {stretch[0].sign: _text(stretch) for stretch in stretches}
    if before[-1] == "«" and "previous" in own:
        return own["previous"]
    if _SPACED_SIGN.match(after):
        if "next" in own:
            return own["next"]
        if style.sign_space and seams != {"leave"} and after[0] != "%":
            return style.sign_space
    closes = _TAKES_NO_SPACE_BEFORE.match(after) or (style.quotes_inward and after[0] == "«")
    opens = _TAKES_NO_SPACE_AFTER.search(before) or (
        style.quotes_inward and _OPENS_INWARD.search(before)
    )
    return "" if (closes and seams != {"leave"}) or (opens and seams != {"enter"}) else None


def _space_between_words(
    stretches: list[list[Glyph]], seams: set[Seam], before: str, after: str
) -> str:
    if _is_unspaced(before, after, len(stretches), seams):
        return ""
    may_touch = _MAY_TOUCH_NEXT.search(before) or _MAY_TOUCH_PREVIOUS.match(after)
    if stretches:
        if "cut" in seams and len(stretches) == 1 and (before[-1] == "—" or after[0] == "—"):
            return ""
        space = next((_text(stretch) for stretch in stretches if not stretch[0].sign), " ")
        # At the start of a line, "1." or "-" would begin a list.
        starts_block = "\n" in space and _STARTS_BLOCK.match(after) and after[0] != ">"
        return " " if starts_block else space
    if "join" in seams:
        return "" if may_touch else " "
    ends_word = before[-1].isalnum() or ("cut" in seams and before[-1] in ".,;:!?)")
    return " " if ends_word and after[0].isalnum() else ""


def _is_unspaced(before: str, after: str, spaces: int, seams: set[Seam]) -> bool:
    """Whether Chinese or Japanese meets here, rather than one such word and text that has spaces."""
    left, right = _WIDE.match(before[-1]), _WIDE.match(after[0])
    if left and right:
        return spaces != 1 or "cut" in seams
    if spaces or not (left or right):
        return False
    is_sign = re.search(WIDE_SIGN, before[-1] + after[0]) is not None
    return is_sign or "join" not in seams or " " not in (after if left else before)
