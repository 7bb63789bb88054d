"""Dates that may name just a year or a month."""

import calendar
import datetime
import re
from dataclasses import dataclass

# Not calendar.month_name: the output must not depend on the machine's locale.
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_NUMERIC = re.compile(r"(?P<year>\d{4})(?:[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?)?")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[A-Za-z]{3,9})\.?"
_WORDED = (
    re.compile(rf"(?:{_DAY}[ -])?{_MONTH},?[ -](?P<year>\d{{4}})"),
    re.compile(rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})"),
)


@dataclass(frozen=True)
class Date:
    """A year, a month or a day."""

    year: int
    month: int | None = None
    day: int | None = None

    @property
    def end(self) -> datetime.date:
        """The last day of the period, by which dates are ordered."""
        month = 12 if self.month is None else self.month
        day = calendar.monthrange(self.year, month)[1] if self.day is None else self.day
        return datetime.date(self.year, month, day)

    @property
    def in_words(self) -> str:
        month = _MONTHS[self.month - 1] if self.month else None
        return " ".join(str(part) for part in (self.day, month, self.year) if part)

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)


def parse_date(typed: str) -> Date | None:
    """The date, or None where there is no such day or it could be read in two ways."""
    typed = " ".join(typed.split())
    match = next(filter(None, (form.fullmatch(typed) for form in (_NUMERIC, *_WORDED))), None)
    if not match:
        return None
    try:
        month = _month_number(match["month"]) if match["month"] else None
        date = Date(int(match["year"]), month, int(match["day"]) if match["day"] else None)
        return date if date.end else None
    except ValueError:
        return None


def _month_number(typed: str) -> int:
    for number, name in enumerate(_MONTHS, 1):
        if name.lower().startswith(typed.lower()):
            return number
    return int(typed)
