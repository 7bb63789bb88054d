"""The exceptions that say why an edit does not apply."""

from livingrules.model.diagnostics import Diagnostic, Place, error

_LONGEST_QUOTE = 70


class Miss(Exception):
    """The failure of one edit to find its place.

    `keys` are the edit's YAML keys that the error could point at, best first.
    """

    def __init__(self, keys: tuple[str, ...], problem: Diagnostic) -> None:
        super().__init__(keys, problem)
        self.keys = keys
        self.problem = problem


def miss(keys: str, message: str, hint: str, *details: str, place: Place | None = None) -> Miss:
    return Miss(tuple(keys.split()), error(place, message, hint, *details))


class Rejected(Exception):
    """Changes that each found their place, but cannot land as they are. By SHEET/ID."""

    def __init__(self, problems: dict[str, Diagnostic]) -> None:
        super().__init__(problems)
        self.problems = problems


def quoted(words: str) -> str:
    words = " ".join(words.split())
    return f'"{words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"}"'
