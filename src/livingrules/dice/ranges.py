"""Ranges of whole numbers, as tables print them: 3, 2-5, "1, 2", 7+, ≤0, 12 or more."""

import re
from dataclasses import dataclass

_N = r"([-+]?[0-9]{1,6})"
_SIGNS = str.maketrans("⩽≦⩾≧", "≤≤≥≥")
_FORMS = (
    (re.compile(rf"{_N}"), lambda a: (a, a)),
    (re.compile(rf"{_N} ?(?:-|to|\.\.) ?{_N}"), lambda a, b: (a, b)),
    (
        re.compile(
            rf"{_N}(?: ?\+| (?:or|and|&) (?:more|higher|above|greater|over|up))|(?:>=|≥) ?{_N}"
        ),
        lambda a: (a, None),
    ),
    (
        re.compile(rf"{_N}(?:-| (?:or|and|&) (?:less|lower|below|fewer|under))|(?:<=|≤) ?{_N}"),
        lambda a: (None, a),
    ),
    (re.compile(rf"> ?{_N}"), lambda a: (a + 1, None)),
    (re.compile(rf"< ?{_N}"), lambda a: (None, a - 1)),
)


@dataclass(frozen=True)
class Range:
    """A range of whole numbers. None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, number: float) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    @property
    def ends(self) -> list[int]:
        return [end for end in (self.low, self.high) if end is not None]

    def __str__(self) -> str:
        low, high = (str(end).replace("-", "−") for end in (self.low, self.high))
        if self.low is None:
            return "any" if self.high is None else f"≤{high}"
        if self.high is None:
            return f"≥{low}"
        return low if low == high else f"{low} to {high}" if self.low < 0 else f"{low}–{high}"


def read_range(text: str) -> Range | None:
    typed = re.sub("[−–—‐‑]", "-", text.lower()).translate(_SIGNS)
    listed = re.split(r", ?(?:or )?| or ", typed)
    if len(listed) > 1 and all(re.fullmatch("[-+]?[0-9]{1,2}", one) for one in listed):
        numbers = sorted(map(int, listed))
        return runs(numbers)[0] if len(runs(numbers)) == 1 else None
    for form, ends in _FORMS:
        if match := form.fullmatch(typed):
            found = Range(*ends(*(int(group) for group in match.groups() if group)))
            return found if found.ends == sorted(found.ends) else None
    return None


def runs(numbers: list[int]) -> list[Range]:
    """Sorted numbers as ranges."""
    found: list[Range] = []
    for number in numbers:
        if found and found[-1].high == number - 1:
            found[-1] = Range(found[-1].low, number)
        else:
            found.append(Range(number, number))
    return found
