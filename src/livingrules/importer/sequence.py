"""How one rule number follows another."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from livingrules.model.ids import Key, Numbering, roman_value, sort_key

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
        if is_letter and was and len(letters + was[2]) > 2 and roman_value(letters):
            missing += max(roman_value(letters) - roman_value(was[2]) - 1, 0)
        elif is_letter and not (
            was is None and depth == 0 and (letters == "I" or letters.islower())
        ):
            first = ord(was[2][-1].lower()) + 1 if was and was[0] else ord("a")
            passed = map(chr, range(first, ord(letters[-1].lower())))
            missing += sum(letter not in _OFTEN_SKIPPED for letter in passed)
        elif not (depth <= key[0][0] and number % 100 < 2 < number):  # a count in hundreds
            missing += max(number - (was[1] if was else 0) - 1, 0)
    return missing


def is_section_of(section: str, chapter: str) -> bool:
    """As 7 stands over 700 to 799."""
    first = chapter.split(".")[0]
    return section.isdigit() and first.isdigit() and len(first) > 2 and first[:-2] == section


def keys_in_sequence(ids: Mapping[int, str], numbering: Numbering) -> dict[int, Key]:
    """Without names, and without sections and lone letters, which count on their own."""
    has_digits = any(rule_id[0].isdigit() for rule_id in ids.values())
    return {
        position: key
        for (position, rule_id), (_, following) in pairwise([*ids.items(), (0, "")])
        if (key := sort_key(rule_id, numbering))
        and not is_section_of(rule_id, following)
        and not (has_digits and rule_id.isalpha() and not following.startswith(rule_id))
    }


def strays_among(keys: Mapping[int, Key]) -> set[int]:
    """The positions of numbers that are out of order. Counting afresh from 1 is a second book."""
    books: list[list[int]] = [[]]
    positions = list(keys)
    for at, position in enumerate(positions):
        key, following = keys[position], keys[positions[min(at + 1, len(positions) - 1)]]
        if at and step_between((), key) == "next" and key < following <= keys[positions[at - 1]]:
            books.append([])
        books[-1].append(position)
    return set(keys).difference(*(_longest_rise(book, keys) for book in books))


def _longest_rise(positions: Sequence[int], keys: Mapping[int, Key]) -> set[int]:
    ends: list[int] = []  # of the lowest rise of each length
    before: dict[int, int | None] = {}
    for position in positions:
        length = bisect_left(ends, keys[position], key=keys.__getitem__)
        if length == len(ends) or keys[ends[length]] != keys[position]:
            before[position] = ends[length - 1] if length else None
            ends[length : length + 1] = [position]
    found, last = set(), next(reversed(ends), None)
    while last is not None:
        found.add(last)
        last = before[last]
    return found
