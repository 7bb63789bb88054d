"""Which dice a chart is rolled with, as far as the chart and its book show that."""

import re
from collections.abc import Sequence
from itertools import pairwise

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
# What a chart that runs exactly so far is rolled with. A modified six-sided die may reach 8.
_BY_ENDS = {
    (1, 6): "1d6", (2, 12): "2d6", (3, 18): "3d6", (0, 9): "0-9", (1, 10): "1d10", (1, 12): "1d12",
    (1, 20): "1d20", (2, 20): "2d10", (1, 100): "1d100", (0, 99): "0-99",
}  # fmt: skip
_SPARE = 2  # so far past its dice a chart may run, and still show which they are


def faces_named(text: str) -> frozenset[int]:
    """The kinds of dice that a book speaks of. "D4" may well be a result or a hex."""
    noted = (found[2] for found in _NOTATION.finditer(text) if found[1] or found[0][0] == "d")
    sided = (name.lower() for name in _SIDED.findall(text))
    by_name = _FACES | {"%": 10, "100": 10, "66": 6}
    return frozenset(by_name.get(name) or int(name) for name in (*noted, *sided))


def names_a_roll(head: str) -> bool:
    return bool((_ROLL.search(head) or _NOTATION.search(head)) and not _NO_ROLL.search(head))


def die_for(head: str, totals: Sequence[str], around: str, faces: frozenset[int]) -> str | None:
    """`around` is the chart's title and notes, and `faces` the kinds of dice in its book."""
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
    is_in_sixes = 11 <= low <= 26 and high <= 66 and all(1 <= end % 10 <= 6 for end in ends)
    stated = _stated(head) or _stated(around, in_prose=True)
    count, sides = stated.pop() if len(stated) == 1 else (0, 0)
    if is_in_sixes and sides in (0, 6, 66):
        return ["d6d6"]
    if not sides and len(faces) == 1:
        sides = min(faces) if (low, high) not in ((1, 100), (0, 99)) else 100
    is_plural = bool(re.search(r"\b(?:dice|dés|dados|dadi)\b", head, re.I))
    if not count and re.search(r"\bdie\b", head, re.I) and low < 2:
        count = 1
    exact = _BY_ENDS.get((low, high))
    if exact and _fits(exact, count, sides) and not (is_plural and not count and high < 12):
        is_sure = sides or exact.endswith("d6") or not _MODIFIED.search(head)
        return [exact] if is_sure else []
    if sides in (10, 100):  # they are read from 0 or from 1, and the chart must show which
        return (
            ["1d10"]
            if (count, sides, low) == (1, 10, 1)
            else ["0-9"]
            if (count, sides, high) == (1, 10, 9)
            else []
        )
    if count and sides:
        return [f"{count}d{sides}"] if sides != 66 else []
    if faces - {6} and not sides:
        return []
    is_open = any(None in (one.low, one.high) for one in ranges)
    sides = sides or 6 * (
        is_open or low < 1 or bool(_MODIFIED.search(head)) or count > 1 or is_plural
    )
    near = [
        f"{n}d{sides}"
        for n in ([count] if count else (2, 3) if is_plural else (1, 2))
        if sides and abs(low - n) <= _SPARE + n - 1 and abs(high - n * sides) <= _SPARE + n - 1
    ]
    # From 0 or 1 to 9 or more may as well be a ten-sided die.
    is_clear = faces or count > 1 or is_plural or high <= 8
    return near if len(near) == 1 and is_clear else []


def _stated(text: str, in_prose: bool = False) -> set[tuple[int, int]]:
    """Each count of dice with their faces; either is 0 if it goes unsaid."""
    noted = {
        (int(found[1] or 1), 100 if found[2] == "%" else int(found[2]))
        for found in _NOTATION.finditer(text)
        if found[1] or found[0][0] == "d" or not in_prose
    }
    counts = {_COUNTS.get(word.lower()) or int(word) for word in _SO_MANY.findall(text)}
    return noted or {(n, sides) for n in counts for sides in faces_named(text) or [0]}


def _fits(name: str, count: int, sides: int) -> bool:
    own_count, own_sides = name.split("d") if "d" in name else ("1", int(name[2:]) + 1)
    is_percent = int(own_sides) == 100 and sides in (0, 10, 100)
    return is_percent or (count in (0, int(own_count)) and sides in (0, int(own_sides)))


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
