"""How one rule number follows another."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from livingrules.model.ids import Key, Numbering, sort_key

Step = Literal["next", "gap", "leap", "back"]

_WIDEST_GAP = 4
_OFTEN_SKIPPED = "ilo"  # they look like digits


@lru_cache(maxsize=32768)
def step_between(before: Key, key: Key) -> Step:
    if key <= before:
        return "back"
    missing = missing_between(before, key)
    if not before:
        return "next" if missing == 0 else "gap"
    return "next" if missing == 0 else "gap" if missing <= _WIDEST_GAP else "leap"


def missing_between(before: Key, key: Key) -> int:
    """How many numbers were skipped; unprinted headings, as 3 before 3.1, do not count."""
    shared = next(
        (n for n, (a, b) in enumerate(zip(before, key, strict=False)) if a != b), len(before)
    )
    missing = 0
    for depth in range(shared, len(key)):
        is_letter, number, letters = key[depth]
        was = before[depth] if depth == shared < len(before) else None
        if is_letter:
            first = ord(was[2][-1].lower()) + 1 if was and was[0] else ord("a")
            passed = map(chr, range(first, ord(letters[-1].lower())))
            missing += sum(letter not in _OFTEN_SKIPPED for letter in passed)
        elif not (depth == 0 and number % 100 < 2 < number):  # chapters that count in hundreds
            missing += max(number - (was[1] if was else 0) - 1, 0)
    return missing


def is_section_of(section: str, chapter: str) -> bool:
    """As 7 stands over 700 to 799."""
    first = chapter.split(".")[0]
    return section.isdigit() and first.isdigit() and len(first) > 2 and first[:-2] == section


def keys_in_sequence(ids: Mapping[int, str], numbering: Numbering) -> dict[int, Key]:
    """Without names, and without sections, which count on their own."""
    return {
        position: key
        for (position, rule_id), (_, following) in pairwise([*ids.items(), (0, "")])
        if (key := sort_key(rule_id, numbering)) and not is_section_of(rule_id, following)
    }


def strays_among(keys: Mapping[int, Key]) -> set[int]:
    """The positions of numbers that are out of order. Counting afresh from 1 is a second book."""
    strays: set[int] = set()
    highest: Key = ()
    for (position, key), following in zip(
        keys.items(), [*list(keys.values())[1:], ()], strict=False
    ):
        is_early = highest < following < key and step_between(highest, key) != "next"
        restarts = step_between((), key) == "next" and key < following <= highest
        if is_early or (key <= highest and not restarts):
            strays.add(position)
        else:
            highest = key
    return strays
