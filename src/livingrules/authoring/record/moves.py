"""The rules that a file renumbers, and the citations of them in its texts."""

import re
from collections.abc import Iterator

from livingrules.authoring.record.wanted import Wanted, WantedRule, WantedTable
from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.model.ids import NUMBER
from livingrules.prose.citations import find_citations
from livingrules.prose.placeholders import find_placeholders

_NUMBER = re.compile(rf"(?<![\w.]){NUMBER}")


class Moves:
    """The renumberings that a file makes.

    `warnings` gathers the citations that could mean the rule that had a number, or its heir.
    """

    def __init__(self, wanted: Wanted, edition: Edition) -> None:
        self.old_numbers = {new: rule.id for new, rule in wanted.pairs.items() if rule.id != new}
        self.warnings: list[Diagnostic] = []
        # "Chapter 8" cites 8.0.
        chapters = {
            new[:-2]: old[:-2]
            for new, old in self.old_numbers.items()
            if new[-2:] == old[-2:] == ".0"
        }
        self._old_citations = chapters | self.old_numbers
        self._new_numbers = {old: new for new, old in self._old_citations.items()}
        self._in_use = {n for rule in wanted.rules for n in (rule.id, rule.id.removesuffix(".0"))}
        self._is_printing = not wanted.has_tables
        self._not_rules = edition.game.not_rules
        self._rules = {rule.id: rule for rule in edition.rules} | dict(wanted.pairs)

    def with_old_numbers(self, wanted: WantedRule | WantedTable, before: str) -> str:
        """A sheet's own text is written with the old numbers, and follows.

        Citations that an editor left as they were `before` have those already.
        """
        text = wanted.text
        if not self.old_numbers:
            return text
        cited = sorted(self._cited(text))
        olds = [number for _, number in sorted(self._cited(before)) if number in self._new_numbers]
        rest = iter(number for _, number in cited)
        left = set(olds) if all(number in rest for number in olds) else set()
        for number in sorted(left & self._in_use):
            new = self._new_numbers[number]
            outcome = "stays as printed" if self._is_printing else "follows it"
            message = (
                f"{wanted.id} still cites {number}, which becomes {new}; the citation {outcome}"
            )
            self.warnings.append(warning(wanted.place, message, "check which rule is meant"))
        for at, number in reversed(cited):
            if number in self._old_citations and (self._is_printing or number not in left):
                text = text[:at] + self._old_citations[number] + text[at + len(number) :]
        return text

    def masked(self, text: str) -> str:
        """With one sign for every number that moves, to compare a text before and after it follows."""
        moved = (self._old_citations, self._new_numbers)
        return _NUMBER.sub(lambda m: "§" if any(m[0] in one for one in moved) else m[0], text)

    def _cited(self, text: str) -> Iterator[tuple[int, str]]:
        for one in find_citations(text, self._not_rules, self._rules.get):
            if one.sure and text.startswith(one.number, one.start):
                yield one.start, one.number
        for held in find_placeholders(text):
            if held.kind == "rule":
                yield text.index(held.name, text.index(":", held.start)), held.name
