"""What an edit will do, once it has been found to land: the steps of a sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from livingrules.model.book import Note, Row, Rule, Table
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.edition import Effect
from livingrules.model.errata import Change, Edit, Target, TargetKind
from livingrules.patch.state import Owner, Slot
from livingrules.prose.markdown import Span
from livingrules.prose.splicing import Splice


@dataclass(frozen=True)
class Rewrite:
    """A splice of one text. No other edit may touch `quoted`, the span of the words that it quoted.

    An addition has an `anchor`, the words that it leans on.
    """

    slot: Slot
    splice: Splice
    quoted: Span
    anchor: Span | None = None
    adds_item: bool = False


@dataclass(frozen=True)
class Attach:
    """A step that attaches a note.

    `name` is a rule's uid, a table's id or a component's name.
    """

    kind: TargetKind | None
    name: str
    note: Note


@dataclass(frozen=True)
class NewRule:
    """A step that adds a rule."""

    rule: Rule
    after: str | None  # a uid


@dataclass(frozen=True)
class NewRow:
    """A step that adds a row to a table."""

    table: str
    part: str
    row: Row
    after: str | None  # a uid


@dataclass(frozen=True)
class NewTable:
    """A step that adds a table."""

    table: Table


@dataclass(frozen=True)
class Drop:
    """A step that deletes a rule or a table."""

    owner: Owner


@dataclass(frozen=True)
class DropRow:
    """A step that deletes a row of a table."""

    table: str
    part: str
    row: str


@dataclass(frozen=True)
class MoveRule:
    """A step that gives a rule another number.

    `head` is the uid of the rule that was named; the others move because they are under it.
    """

    uid: str
    number: str
    head: str


@dataclass(frozen=True)
class Suspend:
    """A step that puts a rule out of force in favour of another."""

    uid: str
    in_favour_of: str


Step = Rewrite | Attach | NewRule | NewRow | NewTable | Drop | DropRow | MoveRule | Suspend


@dataclass
class Plan:
    """The steps of one edit, with its entries for the log."""

    change: Change
    edit: Edit
    steps: list[Step] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    @property
    def target(self) -> Target:
        """For the operations that the loader refuses without one."""
        assert self.edit.target is not None
        return self.edit.target


_Kind = TypeVar("_Kind", bound=Step)


def steps_of(plans: Iterable[Plan], kind: type[_Kind]) -> list[tuple[Plan, _Kind]]:
    """The steps of one kind, in file order."""
    return [(plan, step) for plan in plans for step in plan.steps if isinstance(step, kind)]
