"""What an editor should check after an import."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from livingrules.importer.book import ImportedBook
from livingrules.importer.sequence import keys_in_sequence, missing_between, strays_among
from livingrules.importer.symbols import FLAG

_MOST_LISTED = 12
_LONGEST_SAMPLE = 60


@dataclass(frozen=True)
class ImportFinding:
    """`kind` is "gap", "duplicate", "out of order", "unreadable" or "left out"."""

    kind: str
    what: str
    where: int
    text: str = ""


@dataclass(frozen=True)
class ImportReport:
    """`unit` is what a finding's `where` counts: the file's pages, lines or paragraphs."""

    numbered: int
    named: int
    numbering: str
    unit: str
    findings: tuple[ImportFinding, ...]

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
        yield from self._left_out()

    def _left_out(self) -> Iterator[str]:
        omitted = sorted((f for f in self.findings if f.kind == "left out"), key=lambda f: f.what)
        yield "left out:" if omitted else "left out: nothing"
        for what, group in groupby(omitted, lambda finding: finding.what):
            same = list(group)
            places = sorted({finding.where for finding in same})
            sample = same[len(same) // 2].text
            sample = sample[:_LONGEST_SAMPLE] + "…" * (len(sample) > _LONGEST_SAMPLE)
            yield (
                f"  {what}{f' × {len(same)}' * (len(same) > 1)}: "
                f"{self.unit}{'s' * (len(places) > 1)} {_listed(list(_ranges(places)), 40)}"
                + f" (“{sample}”)"
                * bool(sample)
            )


def report_on(book: ImportedBook) -> ImportReport:
    numbered = sum(bool(rule.number) for rule in book.rules)
    omitted = (ImportFinding("left out", one.what, one.where, one.text) for one in book.left_out)
    findings = (*_in_numbers(book), *_unreadable(book), *omitted)
    named = len(book.rules) - numbered
    return ImportReport(numbered, named, book.numbering, book.document.unit, findings)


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
