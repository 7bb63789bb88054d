"""Which variants `check` switches on together, to find every two that get in each other's way.

Trying each two would take too long. So many are tried at once, and only a group that shows a new
problem is halved, down to the two that cause it.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from livingrules.checks.concordance.passages import BookText, changed_passages
from livingrules.checks.concordance.words import words_in
from livingrules.model.book import Table
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, has_errors
from livingrules.model.edition import Edition
from livingrules.model.errata import Edit, Withdraw
from livingrules.model.game import Game
from livingrules.patch.position_drift import counts, quote_of
from livingrules.patch.timeline import with_requirements

Group = tuple[str, ...]
_ENDS = ".?!\n"  # of sentences, items and paragraphs


@dataclass(frozen=True)
class VariantTrial:
    """What came of one view. A fault may leave it without an edition."""

    edition: Edition | None
    problems: tuple[Diagnostic, ...]


def problems_of_variants(
    game: Game,
    official: Iterable[Diagnostic],
    sharing: Iterable[Group],
    attempt: Callable[[Group], VariantTrial],
) -> Iterator[Diagnostic]:
    """Those of each variant alone, and of each two in a group that is `sharing` a rule or table.

    `official` are the problems that are there without any variant.
    """
    counting = _counting_edits(game)
    alone: dict[str, frozenset[Diagnostic]] = {}
    hiding = set()
    for name in game.variants:
        trial = attempt((name,))
        yield from trial.problems
        alone[name] = frozenset(trial.problems)
        if has_errors(alone[name].difference(official)) or (
            trial.edition and _may_hide(trial.edition, counting)
        ):
            hiding.add(name)
    search = _Search(game, alone, cache(lambda group: attempt(group).problems))
    for group in dict.fromkeys(sharing):
        apart = [(name,) for name in group if name in hiding]
        teams = _teams(game, [name for name in group if name not in hiding])
        for team in teams:
            yield from search.within(team)
        for one, other in combinations([*apart, *teams], 2):
            yield from search.across(one, other)


@dataclass(frozen=True)
class _Search:
    game: Game
    alone: Mapping[str, frozenset[Diagnostic]]
    problems: Callable[[Group], tuple[Diagnostic, ...]]

    def within(self, group: Group) -> Iterator[Diagnostic]:
        if len(group) > 1 and not self._is_sound(group):
            first, second = _halves(group)
            yield from self.within(first)
            yield from self.within(second)
            yield from self.across(first, second)

    def across(self, one: Group, other: Group) -> Iterator[Diagnostic]:
        if len(one) == len(other) == 1:
            if _go_together(self.game, one + other):
                yield from self.problems(tuple(sorted(one + other)))
        elif not self._is_sound(one + other):
            smaller, larger = sorted((one, other), key=len)
            for half in _halves(larger):
                yield from self.across(smaller, half)

    def _is_sound(self, group: Group) -> bool:
        if not _go_together(self.game, group):
            return False
        found = set(self.problems(tuple(sorted(group))))
        return not found.difference(*(self.alone[name] for name in group))


def _halves(group: Group) -> tuple[Group, Group]:
    return group[: len(group) // 2], group[len(group) // 2 :]


def _go_together(game: Game, group: Group) -> bool:
    try:
        with_requirements(game, group)
    except LivingRulesError:
        return False
    return True


def _teams(game: Game, names: Sequence[str]) -> list[Group]:
    """A few groups, none with two variants that exclude each other."""
    teams: list[tuple[list[str], set[str], set[str]]] = []
    for name in names:
        needed = with_requirements(game, [name])
        excluded = {other for one in needed for other in game.variants[one].excludes}
        fitting = (t for t in teams if t[1].isdisjoint(excluded) and t[2].isdisjoint(needed))
        if (team := next(fitting, None)) is None:
            teams.append(team := ([], set(), set()))
        members, on, off = team
        members.append(name)
        on.update(needed)
        off.update(excluded)
    return [tuple(members) for members, _, _ in teams]


def _counting_edits(game: Game) -> list[Edit]:
    variants = (change for change in game.changes.values() if change.variant)
    return [edit for change in variants for edit in change.edits if counts(edit)]


def _may_hide(edition: Edition, counting: Sequence[Edit]) -> bool:
    """Whether the edition's variants might undo, without a sign, what one variant does to another.

    They stay out of the groups in which other pairs are tried.
    """
    own = {one.change.ref: one for one in edition.log if one.change.variant}
    for applied in own.values():
        if any(isinstance(edit.operation, Withdraw) for edit in applied.change.edits) or any(
            effect.action == "remove" for effect in applied.effects
        ):
            return True
    is_excused = any(applied.change.checked for applied in own.values())
    for passage in changed_passages(edition):
        taken = [piece for piece in passage.text.pieces if piece.removed in own]
        if taken and (
            is_excused
            or (isinstance(passage.holder, Table) and passage.holder.kind == "dice")
            or any(p.added and edition.game.changes[p.added].variant for p in taken)
            or _lowers_a_count(passage, own, counting)
        ):
            return True
    return False


def _lowers_a_count(passage: BookText, own: Container[str], counting: Sequence[Edit]) -> bool:
    """One variant may take out a sentence or a word where another has put one in."""
    taken = " ".join(piece.text for piece in passage.text.pieces if piece.removed in own)
    added = " ".join(piece.text for piece in passage.text.pieces if piece.added in own)
    is_shorter = any(taken.count(end) > added.count(end) for end in _ENDS)
    for edit in counting:
        if is_shorter and edit.target and edit.target.at:
            return True
        if set(words_in(quote_of(edit))).intersection(words_in(taken)):
            return True
    return False
