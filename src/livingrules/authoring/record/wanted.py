"""The wanted book: the rules and tables as an edited file has them."""

from dataclasses import dataclass, field
from typing import Literal

from livingrules.authoring.anchoring import Keys
from livingrules.model.book import Rule
from livingrules.model.diagnostics import Diagnostic, Place


@dataclass
class WantedRule:
    """A rule as the edited file has it.

    `notes` are new ones, each with its kind.
    """

    id: str
    title: str
    text: str
    place: Place
    parent: str | None = None
    notes: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class WantedTable:
    """A table as the edited file has it.

    Each grid is by its part's name, and starts with its header.
    """

    id: str
    title: str
    text: str
    place: Place
    grids: dict[str, list[list[str]]] = field(default_factory=dict)
    notes: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Absent:
    """A rule or table that the file lacks, or a part of one."""

    kind: Literal["rule", "table"]
    id: str
    part: Literal["all", "text", "end", "table", "picture"] = "all"

    def __str__(self) -> str:
        parts = {
            "text": "the text of ",
            "end": "the end of ",
            "table": "a table in ",
            "picture": "a picture in ",
        }
        return f"{parts.get(self.part, '')}{self.kind} {self.id}"


@dataclass
class Wanted:
    """The book as the edited file has it."""

    place: Place
    is_whole: bool = False
    has_tables: bool = False
    rules: list[WantedRule] = field(default_factory=list)
    tables: list[WantedTable] = field(default_factory=list)
    pairs: dict[str, Rule] = field(default_factory=dict)
    deleted: list[Absent] = field(default_factory=list)
    cut: list[Absent] = field(default_factory=list)
    scope: list[tuple[str, str]] | None = None
    edits: list[Keys] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
