"""What the rules are to become."""

from dataclasses import dataclass, field

from livingrules.intake.anchoring import Keys
from livingrules.model.diagnostics import Diagnostic, Place


@dataclass
class WantedRule:
    """`notes` are new ones, each with its kind."""

    id: str
    title: str
    text: str
    place: Place
    parent: str | None = None
    notes: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class WantedTable:
    """Each grid is by its part's name, and starts with its header."""

    id: str
    title: str
    text: str
    place: Place
    grids: dict[str, list[list[str]]] = field(default_factory=dict)
    notes: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Wanted:
    """Only a whole book removes the rules that it lacks, and the tables if it is of a kind that has them.

    `edits` are those that its reader has found.
    """

    rules: list[WantedRule] = field(default_factory=list)
    tables: list[WantedTable] = field(default_factory=list)
    is_whole: bool = False
    has_tables: bool = False
    edits: list[Keys] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
