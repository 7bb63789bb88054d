"""What an editor should check after an import."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from livingrules.importer.accounting import count_words
from livingrules.importer.book import ImportedBook
from livingrules.importer.sequence import keys_in_sequence, missing_between, strays_among
from livingrules.importer.symbols import FLAG

_MOST_LISTED = 12
_LONGEST_SAMPLE = 60
_WENT = {
    "rules": "in rules",
    "tables": "in tables",
    "figures": "in pictures",
    "left_out": "left out",
    "unaccounted": "unaccounted for",
}
_FIGURE = re.compile(r"!\[((?:\\.|[^\]\\])*)\]\([^)]*\)\{[^}]*\}")
_NOT_WORDS = re.compile(r"\[![A-Z]+\]|\{\{table: [^}]*\}\}")


@dataclass(frozen=True)
class ImportFinding:
    """One thing to check.

    `kind` is "gap", "duplicate", "out of order", "unreadable", "left out", "kept" or "unaccounted".
    """

    kind: str
    what: str
    where: int
    text: str = ""


@dataclass(frozen=True)
class ImportReport:
    """What an import found, and how many of the file's `words` went where.

    `unit` is what a finding's `where` counts: the file's pages, lines or paragraphs.
    """

    numbered: int
    named: int
    numbering: str
    unit: str
    findings: tuple[ImportFinding, ...]
    words: dict[str, int]

    def lines(self) -> Iterator[str]:
        named = f", and {self.named} under named ids" if self.named else ""
        if self.numbered:
            yield f"{self.numbered} numbered rules ({self.numbering} numbering){named}"
        else:
            yield f"no rule numbers; {self.named} rules under named ids"
        for kind, heading in (
            ("gap", "gaps"),
            ("duplicate", "duplicates"),
            ("out of order", "out of order"),
            ("unreadable", f"symbols to retype, marked {FLAG}"),
        ):
            found = [f"{f.what} ({self.unit} {f.where})" for f in self.findings if f.kind == kind]
            if found or kind != "unreadable":
                yield f"{heading}: {_listed(found) or 'none'}"
        yield from self.word_lines()

    def word_lines(self) -> Iterator[str]:
        yield from self._grouped("kept", "kept, but to check:")
        yield from list(self._grouped("left out", "left out:")) or ["left out: nothing"]
        yield from self._grouped("unaccounted", "unaccounted for, so look for these in the book:")
        counts = (f"{self.words[name]:,} {words}" for name, words in _WENT.items())
        yield f"{sum(self.words.values()):,} words: {', '.join(counts)}"

    def _grouped(self, kind: str, heading: str) -> Iterator[str]:
        found = sorted((f for f in self.findings if f.kind == kind), key=lambda f: f.what)
        yield from [heading] if found else []
        for what, group in groupby(found, lambda finding: finding.what):
            same = list(group)
            places = sorted({finding.where for finding in same} - {0})
            where = f"{self.unit}{'s' * (len(places) > 1)} {_listed(list(_ranges(places)), 40)}"
            sample = same[len(same) // 2].text
            sample = sample[:_LONGEST_SAMPLE] + "…" * (len(sample) > _LONGEST_SAMPLE)
            yield (
                f"  {what}{f' × {len(same)}' * (len(same) > 1)}"
                + f": {where}" * bool(places)
                + f" (“{sample}”)" * bool(sample)
            )


def report_on(book: ImportedBook, tables: str = "") -> ImportReport:
    """`tables` is the text that went into table files."""
    numbered = sum(bool(rule.number) for rule in book.rules)
    words = count_words(book.document, _destinations(book, tables))
    notices = {"left out": book.left_out, "kept": book.document.remarks, "unaccounted": words.lost}
    noticed = (
        ImportFinding(kind, one.what, one.where, one.text)
        for kind, some in notices.items()
        for one in some
    )
    findings = (*_in_numbers(book), *_unreadable(book), *noticed)
    named = len(book.rules) - numbered
    return ImportReport(numbered, named, book.numbering, book.document.unit, findings, words.counts)


def _destinations(book: ImportedBook, tables: str) -> dict[str, str]:
    """The text that was written, by where it went."""
    text = "\n".join(f"{rule.number} {rule.title}\n{rule.text}" for rule in book.rules)
    return {
        "rules": _NOT_WORDS.sub(" ", _FIGURE.sub(" ", text)),
        "tables": _FIGURE.sub(" ", tables),
        "figures": " ".join(_FIGURE.findall(text + tables)),
        "left_out": " ".join(one.text for one in book.left_out),
    }


def _in_numbers(book: ImportedBook) -> Iterator[ImportFinding]:
    rules = book.rules
    for rule in rules:
        if rule.number and rule.id != rule.number:
            yield ImportFinding("duplicate", f"{rule.number}, kept as {rule.id}", rule.where)
    keys = keys_in_sequence({n: rule.id for n, rule in enumerate(rules)}, book.numbering)
    for position in sorted(strays_among(keys)):
        yield ImportFinding("out of order", rules[position].id, rules[position].where)
    for before, after in pairwise(sorted(keys, key=keys.__getitem__)):
        if missing_between(keys[before], keys[after]):
            what = f"between {rules[before].id} and {rules[after].id}"
            yield ImportFinding("gap", what, rules[after].where)


def _unreadable(book: ImportedBook) -> Iterator[ImportFinding]:
    for rule in book.rules:
        if FLAG in rule.title + rule.text:
            yield ImportFinding("unreadable", f"in {rule.id}", rule.where)


def _ranges(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _listed(items: list[str], most: int = _MOST_LISTED) -> str:
    more = f", and {len(items) - most} more (--json lists them)" * (len(items) > most)
    return ", ".join(items[:most]) + more
