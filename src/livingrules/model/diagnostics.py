"""The one kind of message that livingrules gives about a project."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from typing import Any, Literal

Severity = Literal["error", "warning", "remark"]

_MOST_NAMES_LISTED = 12


@dataclass(frozen=True, order=True)
class Place:
    """A spot in a file. The path is relative to the project; line and column count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """A problem. It has no place when it is about the call rather than a file.

    `is_about_absence` marks one that an unreadable file elsewhere could have caused.
    """

    severity: Severity
    place: Place | None
    message: str
    hint: str = ""
    details: tuple[str, ...] = ()
    is_about_absence: bool = field(default=False, repr=False)

    def __str__(self) -> str:
        lines = [f"{self.place or 'livingrules'}: {self.severity}: {self.message}"]
        lines += [f"  {detail}" for detail in self.details]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


class LivingRulesError(Exception):
    """The work could not be done; `diagnostics` holds every reason."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(place: Place | None, message: str, hint: str, *details: str) -> Diagnostic:
    return Diagnostic("error", place, message, hint, details)


def warning(place: Place | None, message: str, hint: str, *details: str) -> Diagnostic:
    return Diagnostic("warning", place, message, hint, details)


def failure(place: Place | None, message: str, hint: str, *details: str) -> LivingRulesError:
    """An error, ready to raise."""
    return LivingRulesError(error(place, message, hint, *details))


def unknown(place: Place | None, what: str, name: str, known: Iterable[str]) -> Diagnostic:
    """The error for a name that does not exist, where `what` is "rule", "table" and so on."""
    hint = choices_hint(name, known, f"{what}s")
    return Diagnostic("error", place, f'unknown {what} "{name}"', hint, is_about_absence=True)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(found.severity == "error" for found in diagnostics)


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """By file and line, each problem once however many versions ran into it."""
    unique: dict[tuple[Place | None, str], Diagnostic] = {}
    for found in diagnostics:
        unique.setdefault((found.place, found.message), found)
    return tuple(sorted(unique.values(), key=lambda found: found.place or Place("")))


def choices_hint(name: str, known: Iterable[str], plural: str) -> str:
    """A hint for a name that does not exist: the likeliest one, and what there is."""
    names = list(dict.fromkeys(known))
    if not names:
        return f"there are no {plural}"
    by_case = {candidate.lower(): candidate for candidate in names}
    nearest = [by_case[match] for match in get_close_matches(name.lower(), by_case, n=5)]
    guess = f'did you mean "{nearest[0]}"? ' if nearest else ""
    if len(names) <= 2 * _MOST_NAMES_LISTED:
        return f"{guess}the {plural} are: {', '.join(names)}"
    listed = list(dict.fromkeys(nearest + names))[:_MOST_NAMES_LISTED]
    return f"{guess}the {len(names)} {plural} include: {', '.join(listed)}"


def problem_data(problem: Diagnostic) -> dict[str, Any]:
    place = asdict(problem.place) if problem.place else dict.fromkeys(("file", "line", "column"))
    return {
        "severity": problem.severity,
        **place,
        "message": problem.message,
        "details": list(problem.details),
        "hint": problem.hint,
    }
