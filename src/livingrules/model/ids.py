"""Rule numbers: their order, and which stands under which."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

Numbering = Literal["dotted", "decimal"]

# A part is (0, number, "") or (1, 0, letters), so that numbers and letters can be compared.
Key = tuple[tuple[int, int, str], ...]

_PREFIX = r"[IVX]{1,6}\.[A-Z]\.|[IVX]{4,6}\.|[A-Z]{1,3}\.?|[a-z](?=[0-9]{3})"  # II.B.3, A7, r209
FRONT_MATTER = "front-matter"  # what an imported book has before its first heading
NUMBER = rf"(?:{_PREFIX})?[0-9]{{1,9}}(?:\.[0-9]{{1,9}}|\.?[A-Za-z]{{1,2}}(?![A-Za-z])[0-9]{{0,9}}){{0,9}}"
LETTERED = r"(?:[IVX]{2,6}|[A-Z])(?:\.[A-Za-z])?"  # the heads of an outline, which have no digit
_NUMBERED = re.compile(rf"{NUMBER}|{LETTERED}")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ID = re.compile(r"\w[\w.()-]{0,79}")
_ZERO = (0, 0, "")


def is_valid_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def roman_value(letters: str) -> int:
    """0 for what is no numeral up to XXXIX. It reads the spelling of a key too."""
    found = _ROMAN.fullmatch(letters.replace("VIIII", "IX"))
    return 10 * len(found[1]) + _UNITS.index(found[2]) if found else 0


@lru_cache(maxsize=65536)
def sort_key(rule_id: str, numbering: Numbering) -> Key:
    """The parts of a rule number, outermost first. A word, such as `sample-unit`, has none."""
    if not _NUMBERED.fullmatch(rule_id):
        return ()
    parts: list[tuple[int, int, str]] = []
    past_chapter = False
    for run in re.findall(r"[0-9]+|[A-Za-z]+", rule_id):
        if not run.isdigit():
            # Spelt so, numerals sort as letters do.
            parts.append((1, 0, run.replace("IX", "VIIII") if roman_value(run) else run))
        elif numbering == "decimal" and past_chapter:
            parts += [(0, int(digit), "") for digit in run]
        else:
            parts.append((0, int(run), ""))
            past_chapter = True
    while len(parts) > 1 and parts[-1] == _ZERO:  # 8.0 heads chapter 8
        parts.pop()
    return tuple(parts)


def keys_above(key: Key) -> Iterator[Key]:
    """The keys that a rule could stand under, nearest first."""
    return (key[:length] for length in range(len(key) - 1, 0, -1))


def is_under(rule_id: str, above: str, numbering: Numbering) -> bool:
    return sort_key(above, numbering) in keys_above(sort_key(rule_id, numbering))


def moved_along(rule_id: str, old: str, new: str, numbering: Numbering) -> str | None:
    """The number of a rule under `old` once that is `new`; None where none can be written."""
    wanted = (
        sort_key(new, numbering) + sort_key(rule_id, numbering)[len(sort_key(old, numbering)) :]
    )
    tail = rule_id.removeprefix(_stem(old, numbering))
    if numbering == "decimal" and "." in _stem(new, numbering):
        tail = tail.lstrip(".")
    for joined in (tail, tail.lstrip("."), f".{tail}"):
        candidate = _stem(new, numbering) + joined
        if sort_key(candidate, numbering) == wanted:
            return candidate
    return None


def _stem(rule_id: str, numbering: Numbering) -> str:
    """A heading's number without the zeros that only mark it as a heading."""
    stem = re.sub(r"(\.0+)+$", "", rule_id)
    return stem.rstrip("0") if numbering == "decimal" and "." in stem else stem
