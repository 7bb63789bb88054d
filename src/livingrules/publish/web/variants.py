"""Which variants bear on which part, so that only their combinations need compiling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, islice

from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition
from livingrules.model.game import View
from livingrules.patch.compiler import Compiler
from livingrules.patch.timeline import sheets_until, with_requirements
from livingrules.publish.web.parts import Part, content_of, numbers_in, parts_of, sources_of

Choice = frozenset[str]  # the variants that are on
Group = frozenset[str]  # the variants that bear on a part, with all that they require

MOST_CHOICES = 128  # for one group; those with the fewest variants come first
_MOST_TRIED = 20_000


class Variants:
    """The variants of one version. `built` is the choice that the page opens with."""

    def __init__(self, compiler: Compiler, view: View) -> None:
        self._compiler, self._at = compiler, view.at
        self.game = compiler.game
        built = compiler.view(view)
        self.built: Choice = frozenset(variant.name for variant in built.edition.variants)
        plain = compiler.view(View(view.at)) if self.built else built
        self.official = plain.edition
        self._accepted = {*built.problems, *plain.problems}  # only --keep-going lets errors by
        self._editions = {frozenset[str](): self.official, self.built: built.edition}
        sheets = sheets_until(self.game, view.at)
        existing = {change.variant for sheet in sheets for change in sheet.changes}
        existing |= {variant.name for sheet in sheets for variant in sheet.variants}
        self.names = [name for name in self.game.variants if name in existing]
        # For each variant that compiles: the edition of what it requires, without it and with it.
        self.trials: dict[str, tuple[Edition, Edition]] = {}
        self.refusals: dict[Choice, str] = {}
        for name in self.names:
            choice = self.with_requirements([name])
            try:
                self.trials[name] = self.edition(choice - {name}), self.edition(choice)
            except LivingRulesError as fault:
                self.refusals[choice] = fault.diagnostics[0].message

    @property
    def samples(self) -> list[Edition]:
        """Editions that have, between them, every part."""
        alone = [edition for _, edition in self.trials.values()]
        return [self.official, *alone, self._editions[self.built]]

    def edition(self, choice: Choice) -> Edition:
        """Raises if those variants do not fit together."""
        if choice not in self._editions:
            compiled = self._compiler.view(View(self._at, tuple(sorted(choice))))
            errors = [found for found in compiled.problems if found.severity == "error"]
            new = [found for found in errors if found not in self._accepted]
            if new or not compiled.can_publish:
                raise LivingRulesError(*(new or errors))
            self._editions[choice] = compiled.edition
        return self._editions[choice]

    def with_requirements(self, names: Iterable[str]) -> Choice:
        found = list(names)
        for name in found:
            required = self.game.variants[name].requires
            found += [one for one in required if one in self.names and one not in found]
        return frozenset(found)

    def choices(self, group: Group) -> list[Choice]:
        """The ways to set a group's switches that respect `requires` and `excludes`."""
        subsets = (combinations(sorted(group), size) for size in range(len(group) + 1))
        tried = map(frozenset, islice(chain.from_iterable(subsets), _MOST_TRIED))
        allowed = islice(filter(self._is_allowed, tried), MOST_CHOICES)
        return list(dict.fromkeys([self.built & group, *allowed]))

    def groups(self, marked: Iterable[Edition]) -> dict[Part, Group]:
        """A variant bears on a part if it alters it, what it embeds, or where its links lead.

        `marked` are editions with parts that only their marks give them.
        """
        altering: dict[Part | str, set[str]] = defaultdict(set)  # a str is a rule number
        for name, (without, with_it) in self.trials.items():
            for altered in _differences(without, with_it):
                altering[altered].add(name)
        needs: dict[Part, set[Part | str]] = defaultdict(set)
        for edition in (*self.samples, *marked):
            for (kind, name), off in edition.off_variants.items():
                part = Part("rule" if kind == "rule" else "table", name)
                altering[part] |= {variant.name for variant in off}
            for part in parts_of(edition):
                for source in sources_of(edition, part):
                    needs[part] |= {source, *numbers_in(content_of(edition, source))}
            for rule in edition.rules:  # a variant may take a deleted rule's number
                if rule.deleted_by:
                    needs[Part("rule", rule.uid)].add(rule.id)
        # One that fails on its own cannot be traced, so it is taken to bear on everything.
        untraced = self.built - self.trials.keys()
        return {
            part: self.with_requirements(untraced.union(*(altering[one] for one in needed)))
            for part, needed in needs.items()
        }

    def _is_allowed(self, choice: Choice) -> bool:
        try:
            return set(with_requirements(self.game, choice)).intersection(self.names) == choice
        except LivingRulesError:
            return False


def _differences(old: Edition, new: Edition) -> Iterator[Part | str]:
    for part in {*parts_of(old), *parts_of(new)}:
        before, after = content_of(old, part), content_of(new, part)
        if before is not after and before != after:
            yield part
    yield from _numbering(old) ^ _numbering(new)


def _numbering(edition: Edition) -> set[str]:
    return {rule.id for rule in edition.rules}
