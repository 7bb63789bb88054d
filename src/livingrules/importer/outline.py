"""Giving each rule an id of its own, a parent and a chapter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice

from livingrules.importer.sequence import is_section_of
from livingrules.model.ids import FRONT_MATTER, Key, Numbering, keys_above, sort_key
from livingrules.readers.blocks import Block, Runs, text_of

_LONGEST_NAME = 40
_LABELLED = re.compile(
    r"(?:(?i:chapter|section|part|rule|article) )?"
    r"(?:([0-9]{1,3}(?:\.[0-9]{1,3})*|[A-Z]{1,3}\.[0-9]{1,3})[.):]?|([IVX]{1,5}|[A-Za-z])[.):])"
    r"\s+(?:[-–—] )?(?=[^a-z0-9])"
)


@dataclass
class ImportedRule:
    """`number` is as printed, and empty under a named id. `parent` is given where numbers do not."""

    id: str
    number: str
    title: str
    where: int
    parent: str | None = None
    starts_chapter: bool = False
    text: str = ""
    blocks: list[tuple[Block, Runs]] = field(default_factory=list)  # of which `text` is made
    head: str = ""  # its number and title, as they are printed

    @property
    def opening(self) -> str:
        """Its first words, as they are printed."""
        texts = (text_of(runs) for block, runs in self.blocks if not block.picture)
        return " ".join([self.head, *islice(texts, 4)])


class Outline:
    """In a book with no rule numbers, `by_labels` makes ids of its headings' own: II, II.3."""

    def __init__(self, numbering: Numbering, by_labels: bool, in_order: Collection[str]) -> None:
        """A number that is `in_order` somewhere is that rule's id, though a stray may have it first."""
        self._in_order = in_order
        self.rules: list[ImportedRule] = []
        self._numbering = numbering
        self._by_labels = by_labels
        self._used = {FRONT_MATTER, "none"}
        self._repeats: Counter[str] = Counter()
        self._held: dict[Key, ImportedRule] = {}
        self._named: list[tuple[int, ImportedRule]] = []
        self._chapter = ImportedRule(FRONT_MATTER, "", "Front Matter", 0, starts_chapter=True)
        self._chapter_key: Key = ()
        self._last_labels: dict[int, str] = {}

    def start_front_matter(self, where: int) -> None:
        self._chapter.where = where
        self.rules.append(self._chapter)

    def start_numbered(self, number: str, title: str, where: int, is_stray: bool) -> None:
        """A stray, such as a bound-in addendum, stays in the chapter where it is printed."""
        rule = ImportedRule(self._unique(number, is_stray), number, title, where)
        key = sort_key(number, self._numbering)
        above = next((self._held[k] for k in keys_above(key) if k in self._held), None)
        is_elsewhere = key[:1] != self._chapter_key
        if is_section_of(self._chapter.number, number):
            rule.parent = None if above else self._chapter.id
        elif is_elsewhere and is_stray and self.rules:
            rule.parent = self._chapter.id
        elif is_elsewhere or (len(key) == 1 and not is_stray):
            rule.starts_chapter, self._chapter, self._chapter_key = True, rule, key[:1]
        if not rule.parent and above and (rule.id != number or above.id != above.number):
            rule.parent = above.id
        if not is_stray:
            self._held[key] = rule
        self._named.clear()
        self.rules.append(rule)

    def start_named(self, title: str, rank: int, where: int) -> None:
        while self._named and self._named[-1][0] >= rank:
            self._named.pop()
        parent = self._named[-1][1] if self._named else None
        number = ""
        if label := self._by_labels and _LABELLED.match(title):
            number, title = label[1] or label[2], title[label.end() :]
            counts_on = number.isdigit() and self._last_labels.get(rank) == str(int(number) - 1)
            self._last_labels[rank] = number
            if (
                parent
                and parent.number
                and "." not in number
                and not (counts_on and str(int(number) - 1) in self._used)
            ):
                number = f"{parent.id}.{number}"
        rule = ImportedRule(self._unique(number or slug(title)), number, title, where)
        if parent:
            rule.parent = parent.id
        else:
            rule.starts_chapter, self._chapter, self._chapter_key = True, rule, ()
        self._named.append((rank, rule))
        self.rules.append(rule)

    def _unique(self, name: str, gives_way: bool = False) -> str:
        found = name
        while found in self._used or (gives_way and found in self._in_order):
            self._repeats[name] += 1
            found = f"{name}-{self._repeats[name] + 1}"
        self._used.add(found)
        return found


def slug(title: str) -> str:
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", title.lower()) if not unicodedata.combining(c)
    )
    words = re.findall(r"[^\W_]+", re.sub(r"['’]", "", unicodedata.normalize("NFC", bare)))
    slug = "-".join(words)
    if len(slug) > _LONGEST_NAME:
        slug = slug[:_LONGEST_NAME].rsplit("-", 1)[0]
    # It must not read as a rule number.
    return slug if slug and not sort_key(slug, "dotted") else f"section-{slug}".rstrip("-")
