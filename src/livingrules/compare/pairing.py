"""Which rule of one book is which rule of another, when no record says so."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import Indel

from livingrules.model.ids import NUMBER
from livingrules.prose.words import bare_words

_CITATION = re.compile(rf"\b(?=[0-9]+\.[0-9]){NUMBER}")
_LEAST_LIKENESS = 0.6
_LEAST_LIKENESS_IN_PLACE = 0.3
_CANDIDATES = 6
_FEW_WORDS = 3


@dataclass(frozen=True)
class RuleWording:
    """A rule, by its number and its words as they read."""

    id: str
    title: str
    text: str


def pair_rules(old: Sequence[RuleWording], new: Sequence[RuleWording]) -> dict[int, int]:
    """Positions in `old` to positions in `new`. Sure pairs come first, and guide the doubtful."""
    return _Pairing(old, new).pairs()


class _Pairing:
    def __init__(self, old: Sequence[RuleWording], new: Sequence[RuleWording]) -> None:
        self._rules = (old, new)
        letters: dict[str, str] = {}

        @cache
        def coded(text: str) -> str:
            """One character a word, which compares fast. All citations are the same word."""
            words = bare_words(_CITATION.sub("§", text.lower()), keep="§")
            return "".join(
                [letters.setdefault(word, chr(0x10000 + len(letters) % 0xF0000)) for word in words]
            )

        self._codes = [[coded(f"{r.title} {r.text}") for r in rules] for rules in self._rules]
        self._pairs: dict[int, int] = {}

    def pairs(self) -> dict[int, int]:
        self._pair_unique(lambda side, n: self._codes[side][n] or None)
        self._pair_unique(self._by_text)
        self._pair_twins()
        self._pair_alike()
        self._pair_unique(lambda side, n: self._rules[side][n].title.lower() or None)
        self._pair_in_place()
        return dict(sorted(self._pairs.items()))

    def _by_text(self, side: int, n: int) -> Hashable:
        """Tells apart rules that differ only in what they cite."""
        rule = self._rules[side][n]
        return (rule.title, rule.text) if self._codes[side][n] else None

    def _left(self) -> tuple[list[int], list[int]]:
        taken = set(self._pairs.values())
        olds, news = (range(len(rules)) for rules in self._rules)
        return [n for n in olds if n not in self._pairs], [n for n in news if n not in taken]

    def _groups(self, key: Callable[[int, int], Hashable]) -> list[tuple[list[int], list[int]]]:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, positions in enumerate(self._left()):
            for position in positions:
                groups[key(side, position)][side].append(position)
        return [group for name, group in groups.items() if name is not None and all(group)]

    def _pair_unique(self, key: Callable[[int, int], Hashable]) -> None:
        self._pairs |= {
            olds[0]: news[0] for olds, news in self._groups(key) if len(olds) == len(news) == 1
        }

    def _expected(self) -> Callable[[int, int], int]:
        """How far a pair lies from where the paired rules before or after it would put it."""
        anchors = sorted(self._pairs.items())
        olds = [old for old, _ in anchors]

        def distance(old: int, new: int) -> int:
            at = bisect(olds, old)
            around = [anchors[at - 1] if at else (-1, -1), *anchors[at : at + 1]]
            return min(abs(new - (b + old - a)) for a, b in around)

        return distance

    def _take(self, ranked: Sequence[tuple[float, int, int]]) -> None:
        taken = set(self._pairs.values())
        for _, old, new in sorted(ranked):
            if old not in self._pairs and new not in taken:
                self._pairs[old] = new
                taken.add(new)

    def _pair_twins(self) -> None:
        """Rules whose words occur more than once go by their neighbours."""
        distance = self._expected()
        for olds, news in self._groups(lambda side, n: self._codes[side][n] or None):
            if len(olds) == len(news) > _CANDIDATES:
                self._pairs |= dict(zip(olds, news, strict=True))
            else:
                self._take([(distance(old, new), old, new) for old in olds for new in news])

    def _pair_alike(self) -> None:
        olds, news = self._left()
        choices = {new: self._codes[1][new] for new in news if self._codes[1][new]}
        distance, ranked = self._expected(), []
        for old in olds:
            found = process.extract(
                self._codes[0][old],
                choices,
                scorer=Indel.normalized_similarity,
                limit=_CANDIDATES,
                score_cutoff=_LEAST_LIKENESS_IN_PLACE,
            )
            for _, likeness, new in found:
                away = distance(old, new)
                same_number = self._rules[0][old].id == self._rules[1][new].id
                if (
                    likeness >= _LEAST_LIKENESS
                    or away == 0
                    or (away <= 2 and likeness >= 0.45)
                    or same_number
                ):
                    ranked.append((-(likeness + 0.2 / (1 + away) + 0.05 * same_number), old, new))
        self._take(ranked)

    def _pair_in_place(self) -> None:
        """A rule that keeps its number and place was rewritten, unless its title says otherwise."""
        distance = self._expected()
        for [old], [new] in self._groups(lambda side, n: self._rules[side][n].id):
            before, after = self._rules[0][old], self._rules[1][new]
            is_short = max(len(self._codes[0][old]), len(self._codes[1][new])) <= _FEW_WORDS
            if (before.title == after.title or is_short) and (
                distance(old, new) == 0 or not before.text
            ):
                self._pairs[old] = new
