"""What the game has and the file lacks. It is left alone, unless the user says to remove it."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby, pairwise
from typing import TypeVar

from livingrules.authoring.record.hunks import Hunk
from livingrules.authoring.record.wanted import Absent, Wanted
from livingrules.model.book import Rule
from livingrules.model.diagnostics import Diagnostic, failure, warning
from livingrules.model.edition import Edition

REMOVAL_HINT = "if the file is the whole book, add --remove-absent to remove what it lacks"
LEAST_SHARE = 0.3  # of our rules that a whole book has, and of any file's that are ours
_Name = TypeVar("_Name")
_CHANCE = 3  # so many words and signs may match by chance


def live_rules(edition: Edition) -> list[Rule]:
    return [rule for rule in edition.rules if rule.held and not rule.deleted_by]


def absent_from(wanted: Wanted, edition: Edition) -> Iterator[Absent]:
    """Whole rules and tables, in book order."""
    gone = set(wanted.deleted)
    paired = {rule.id for rule in wanted.pairs.values()}
    for rule in live_rules(edition):
        if rule.id in paired or Absent("rule", rule.id) in gone:
            continue
        if Absent("rule", rule.parent or "") in gone:
            gone.add(Absent("rule", rule.id))
        else:
            yield Absent("rule", rule.id)
    shown = {table.id for table in wanted.tables}
    for table in edition.tables.values() if wanted.has_tables else ():
        if not (table.id in shown or table.deleted_by or Absent("table", table.id) in gone):
            yield Absent("table", table.id)


def refuse_small_part(wanted: Wanted, found: int, edition: Edition) -> None:
    """A file with so few of our rules is not the whole book, whatever the user says."""
    if wanted.is_whole and found < LEAST_SHARE * (count := len(live_rules(edition))):
        message = f"it has only {found} of the game's {count} rules"
        raise failure(wanted.place, message, "leave out --remove-absent, which is for a whole book")


def before_gaps(names: Sequence[_Name], absent: Set[_Name]) -> list[_Name]:
    """Those after which the file leaves the book, so that it may have cut them short."""
    return [one for one, following in pairwise(names) if following in absent and one not in absent]


def before_the_cut(found: Sequence[Hunk], length: int) -> Sequence[Hunk]:
    """The hunks but for those that come of the file's stopping early. `length` is of our text."""
    kept, cut = list(found), length
    while kept:
        gone, added = kept[-1]
        is_at_the_end = gone.stop == length and len(gone) > len(added)
        is_chance = cut - gone.stop <= _CHANCE < len(gone) - len(added)
        if not (is_at_the_end or is_chance):
            break
        cut = kept.pop()[0].start
    return kept


def absence_warning(
    absent: Sequence[Absent], wanted: Wanted, edition: Edition
) -> Iterator[Diagnostic]:
    """None for what `show GAME RULE` never printed."""
    told = [one for one in absent if wanted.scope is None or (one.kind, one.id) in wanted.scope]
    whole = {one.id for one in told if one.kind == "rule" and one.part == "all"}
    runs = groupby((rule.id for rule in live_rules(edition)), key=whole.__contains__)
    names = [_range(list(run)) for is_absent, run in runs if is_absent]
    names += [str(one) for one in told if one.kind != "rule" or one.part != "all"]
    if names:
        message = f"not in this file, and left as it is: {'; '.join(names)}"
        yield warning(wanted.place, message, REMOVAL_HINT)


def _range(ids: Sequence[str]) -> str:
    return f"rule {ids[0]}" if len(ids) == 1 else f"rules {ids[0]} to {ids[-1]}"
