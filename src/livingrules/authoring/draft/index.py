"""Finding rules and tables as errata name them: by number, heading or printed page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from livingrules.authoring.draft.parse.values import stems
from livingrules.model.book import Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.ids import Key, sort_key
from livingrules.patch.outline import family
from livingrules.prose.markdown import escape
from livingrules.prose.words import find_words, fold

Holder = Rule | Table
_WORD = re.compile(r"[^\W_]+(?:['’.][^\W_]+)*")
_WITHIN_TITLE = re.compile(r"[ \-–/&,'’():]{1,4}")
_MOST_TITLE_WORDS = 12
_UNSAID = ("the", "and")  # "The Map" is "Map", and "&" is "and"


def title_key(title: str) -> tuple[str, ...]:
    words = (fold(word).casefold() for word in _WORD.findall(title))
    return tuple(word for word in words if word not in _UNSAID)


class Index:
    """The rules and tables of a book, for looking up."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.is_digest = edition.game.is_digest
        self.rules = [rule for rule in edition.rules if rule.held and not rule.deleted_by]
        self.tables = [table for table in edition.tables.values() if not table.deleted_by]
        self._by_key: dict[Key, list[Rule]] = {}
        self._by_title: dict[tuple[str, ...], list[Holder]] = {}
        for rule in self.rules:
            for key in filter(None, {self.key(number) for number in (rule.id, *rule.former_ids)}):
                self._by_key.setdefault(key, []).append(rule)
        holders: list[Holder] = [*self.rules, *self.tables]
        for holder in holders:
            self._by_title.setdefault(title_key(holder.title.text), []).append(holder)
        self._by_title.pop((), None)

    @property
    def is_empty(self) -> bool:
        return not self.rules and not self.tables

    def key(self, number: str) -> Key:
        return sort_key(number.upper(), self.edition.game.numbering)

    def numbered(self, number: str) -> list[Rule]:
        """Two rules answer to a number that has passed from one to the other."""
        found = self._by_key.get(self.key(number), [])
        return [rule for rule in found if number in (rule.id, *rule.former_ids)] or found

    def titles_at(self, text: str, at: int) -> Iterator[tuple[int, list[Holder]]]:
        """Each title that starts there, with its end; the longest first."""
        ends: list[int] = []
        position = at
        while len(ends) < _MOST_TITLE_WORDS and (word := _WORD.match(text, position)):
            ends.append(word.end())
            gap = _WITHIN_TITLE.match(text, word.end())
            position = gap.end() if gap else len(text)
        for end in reversed(ends):
            is_whole = text[at:end].rsplit(" ", 1)[-1].casefold() not in _UNSAID
            if is_whole and (holders := self._by_title.get(title_key(text[at:end]))):
                closes = text[at:end].count("(") > text[at:end].count(")")
                yield end + (closes and text[end : end + 1] == ")"), holders

    def titled(self, title: str) -> list[Holder]:
        return self._by_title.get(title_key(title), [])

    def on_page(self, page: str) -> list[Rule]:
        """The rules that start on that printed page, and the one that runs on to it."""
        paged = [rule for rule in self.rules if rule.page.isdecimal()]
        earlier = [rule for rule in paged if int(rule.page) < int(page)]
        return earlier[-1:] + [rule for rule in paged if int(rule.page) == int(page)]

    def under(self, rule: Rule) -> list[Rule]:
        return [r for r in family(rule, self.rules, self.edition.game.numbering) if r is not rule]

    def above(self, rule: Rule) -> Iterator[Rule]:
        seen = {rule.uid}
        while rule.parent and (parent := self.edition.rule(rule.parent)) and parent.uid not in seen:
            seen.add(parent.uid)
            yield (rule := parent)

    def has_neighbour(self, number: str) -> bool:
        """Whether a rule of that number would come right after, or first under, one of the book."""
        *stem, (kind, count, letters) = self.key(number) or [(0, 0, "")]
        before = (kind, 0, chr(ord(letters[0]) - 1)) if letters else (kind, count - 1, "")
        is_first = count == 1 or letters == "A"
        return (tuple(stem) if is_first else (*stem, before)) in self._by_key

    def holding(self, words: str) -> list[Rule]:
        """The rules that have those words."""
        wanted = stems(words)
        may_have = (rule for rule in self.rules if wanted <= self._stems[rule.uid])
        return [
            r for r in may_have if find_words(escape(words), r.text.text, (0, len(r.text.text)))
        ]

    def likeliest(self, words: str, among: Sequence[Rule] = ()) -> Rule | None:
        """The rule that shares the most, and the rarest, of those words."""
        wanted = stems(words)
        scores = [
            (sum(1 / self._spread[stem] for stem in wanted & self._stems[rule.uid]), rule)
            for rule in among or self.rules
        ]
        score, best = max(scores, key=lambda pair: pair[0], default=(0, None))
        return best if score or among else None

    @cached_property
    def _stems(self) -> dict[str, frozenset[str]]:
        return {rule.uid: stems(f"{rule.title.text} {rule.text.text}") for rule in self.rules}

    @cached_property
    def _spread(self) -> Counter[str]:
        return Counter(stem for found in self._stems.values() for stem in found)
