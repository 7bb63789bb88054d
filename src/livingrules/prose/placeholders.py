"""The placeholders, as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

PLACEHOLDER = re.compile(r"(?<!\\)\{\{([^{}]*)\}\}")
FORMS = (
    "{{table: ID}}, {{cell: TABLE; ROW; COLUMN}}, {{rule: ID}}, {{rule: ID; paragraph 2}} "
    "and {{gap: WHAT}}"
)
DICE_PARTS = ("chart", "odds", "modifiers", "results")
SIDES = ("left", "right", "both")
_ARGUMENT_COUNTS = {"table": (1, 2), "cell": (3,), "rule": (1, 2), "gap": (1,), "column": (1,)}
_PARAGRAPH = re.compile(r"paragraph ([1-9][0-9]{0,5}|last)")


@dataclass(frozen=True)
class Placeholder:
    """A placeholder in a text.

    `kind` is table, cell, rule, gap or column; or empty, where it has no documented form.
    """

    kind: str
    arguments: tuple[str, ...]
    start: int
    end: int

    @property
    def name(self) -> str:
        """The table, the rule, what the gap stands for, or the side of an aid."""
        return self.arguments[0]

    @property
    def part(self) -> str:
        """Which part of a dice table it takes; empty for the whole."""
        return "".join(self.arguments[1:])

    def paragraph(self, count: int) -> int | None:
        """Which of a rule's `count` paragraphs it takes, from 1; None for the whole text."""
        if len(self.arguments) < 2:
            return None
        position = self.arguments[1].split()[1]
        return count if position == "last" else int(position)

    def __str__(self) -> str:
        return f"{{{{{self.kind}: {'; '.join(self.arguments)}}}}}"


def find_placeholders(text: str) -> Iterator[Placeholder]:
    for match in PLACEHOLDER.finditer(text) if "{{" in text else ():
        kind, _, rest = match[1].partition(":")
        kind = kind.strip()
        typed = [rest] if kind == "gap" else rest.split(";")
        arguments = tuple(" ".join(argument.split()) for argument in typed)
        well_formed = len(arguments) in _ARGUMENT_COUNTS.get(kind, ()) and all(arguments)
        if well_formed and kind == "rule" and len(arguments) == 2:
            well_formed = _PARAGRAPH.fullmatch(arguments[1]) is not None
        yield Placeholder(kind if well_formed else "", arguments, *match.span())
