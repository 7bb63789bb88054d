"""Which dice a chart is rolled with, as far as the chart and its book show that."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from livingrules.dice.ranges import Range
from livingrules.dice.reading import MAX_ROWS, read_die, read_totals
from livingrules.dice.table import Die

_COUNTS = {"one": 1, "single": 1, "two": 2, "three": 3}
_FACES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_NOTATION = re.compile(r"(?<![\w.])([1-9])?[dw](100|66|20|12|10|8|6|4|%)(?![\w.][\w])(?!\w)", re.I)
_SIDED = re.compile(rf"\b({'|'.join(_FACES)}|4|6|8|10|12|20)[- ]sided", re.I)
_SO_MANY = re.compile(rf"\b({'|'.join(_COUNTS)}|[123]) (?:\w+[- ]sided )?di[c]?e\b", re.I)
# "Die" is also a German article, and "DRM" or "number of dice" is no roll.
_ROLL = re.compile(
    r"\b(?:rolls?|dieroll|dice|dr|würfel|wurf|dés?|dados?|dadi)\b|\bdie\b(?! [^\W\d])|\bdie (?:result|total|score)",
    re.I,
)
_NO_ROLL = re.compile(
    r"modifiers?\b|\bmods?\b|(?:number|no\.|#) (?:of )?(?:dice|rolls)|dice (?:rolled|pool)", re.I
)
_MODIFIED = re.compile(r"modified|adjusted|final|net\b", re.I)
_PLURAL = re.compile(r"\b(?:dice|dés|dados|dadi)\b", re.I)


class _Dice(NamedTuple):
    """A way to roll, by its name in a table's file."""

    name: str
    number: int
    sides: int
    low: int
    high: int


_USUAL = (
    *(_Dice(f"{n}d{s}", n, s, n, n * s) for n in (1, 2, 3) for s in (4, 6, 8, 10, 12, 20)),
    _Dice("0-9", 1, 10, 0, 9),
    _Dice("1d100", 1, 100, 1, 100),
    _Dice("0-99", 1, 100, 0, 99),
)
_EVIDENT = ("1d10", "0-9", "1d12", "1d20")  # by a chart's ends; a modified d6 may well reach 8
_SPARE, _SPARE_IF_STATED = 1, 5  # and one for each die: how far off its ends a chart's may be


def faces_named(text: str) -> frozenset[int]:
    """The kinds of dice that a book speaks of. "D4" may well be a result or a hex."""
    noted = (found[2] for found in _NOTATION.finditer(text) if found[1] or found[0][0] == "d")
    sided = (name.lower() for name in _SIDED.findall(text))
    by_name = _FACES | {"%": 10, "100": 10, "66": 6}
    return frozenset(by_name.get(name) or int(name) for name in (*noted, *sided))


def names_a_roll(head: str) -> bool:
    return bool((_ROLL.search(head) or _NOTATION.search(head)) and not _NO_ROLL.search(head))


def die_for(head: str, totals: Sequence[str], around: str, faces: frozenset[int]) -> str | None:
    """`around` is the chart's title, notes and lead-in, and `faces` the kinds of dice in its book."""
    if not 1 < len(totals) <= MAX_ROWS:
        return None
    for name in _candidates(head, totals, around, faces):
        if (die := read_die(name)) and _answers_once(die, _ranges(totals, die)):
            return name
    return None


def _candidates(head: str, totals: Sequence[str], around: str, faces: frozenset[int]) -> list[str]:
    last = re.search(r"(?<![0-9])(0|00)$", totals[-1])
    if last and re.match(r"0?1(?![0-9])", totals[0]):
        return ["1-0" if last[1] == "0" else "01-00"]
    ranges = _ranges(totals, Die("", {}))
    if not (ends := [end for one in ranges for end in one.ends]):
        return []
    low, high = min(ends), max(ends)
    stated = _stated(head) or _stated(around, in_prose=True)
    number, sides = stated.pop() if len(stated) == 1 else (0, 0)
    if 11 <= low <= 26 and high <= 66 and all(1 <= end % 10 <= 6 for end in ends):
        return ["d6d6"] if sides in (0, 6, 66) else []
    if percent := [one.name for one in _USUAL[-2:] if (one.low, one.high) == (low, high)]:
        return percent if sides in (0, 10, 100) else []
    kinds = {sides} if sides else faces
    possible = [
        one
        for one in _USUAL
        if (one.number == number if number else one.number > 1 or not _PLURAL.search(head))
        and (one.sides in kinds if kinds else one.sides == 6 or one.name in _EVIDENT)
    ]
    if exact := [one for one in possible if (one.low, one.high) == (low, high)]:
        return [one.name for one in exact if kinds or one.sides == 6 or not _MODIFIED.search(head)]
    is_open = any(None in (one.low, one.high) for one in ranges)
    if not (
        len(kinds) == 1 or (not kinds and (is_open or low < 1 or number or _MODIFIED.search(head)))
    ):
        return []
    is_single = not number and re.search(r"\bdie\b", head, re.I)
    is_below_two_dice = kinds and high < 2 * min(kinds) - 1
    spare = _SPARE_IF_STATED if kinds and (number or (is_single and is_below_two_dice)) else _SPARE
    near = [
        one.name
        for one in possible
        if (kinds or one.sides == 6)
        and not (is_single and one.number > 1)
        and max(abs(low - one.low), abs(high - one.high)) <= spare + one.number
        # A ten-sided die is read from 0 or from 1, and one end of the chart must show which.
        and (one.sides % 10 or one.sides == 20 or (low == one.low if one.low else high == one.high))
    ]
    return near if len(near) == 1 else []


def states_dice(prose: str) -> bool:
    return len(_stated(prose, in_prose=True)) == 1


def _stated(text: str, in_prose: bool = False) -> set[tuple[int, int]]:
    """Each count of dice with their faces; either is 0 if it goes unsaid."""
    noted = {
        (int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
        for found in _NOTATION.finditer(text)
        if found[1] or found[0][0] == "d" or not in_prose
    }
    counts = {_COUNTS.get(word.lower()) or int(word) for word in _SO_MANY.findall(text)}
    return noted or {(n, sides) for n in counts for sides in faces_named(text) or [0]}


def _ranges(totals: Sequence[str], die: Die) -> list[Range]:
    """Empty unless all of them are totals."""
    found = [read_totals(text, die) for text in totals]
    return [one for one in found if one] if all(found) else []


def _answers_once(die: Die, ranges: Sequence[Range]) -> bool:
    """Whether just one row has each roll, and each total from its first row to its last."""
    ends = sorted({end for one in ranges for end in one.ends})
    edges = [total for pair in pairwise(ends) for total in (*pair, pair[0] + 1)]
    beyond = [ends[0] - 1, ends[-1] + 1] if ends else []
    needed = {*die.chances, *(() if die.has_gaps else edges)}
    return all(sum(total in one for one in ranges) == 1 for total in needed) and all(
        sum(total in one for one in ranges) < 2 for total in beyond
    )
