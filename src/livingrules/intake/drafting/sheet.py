"""All the items of a sheet as one file that is known to build."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from livingrules.intake.anchoring import Keys, unused_id
from livingrules.intake.drafting.cutting.items import cut_sheet
from livingrules.intake.drafting.index import Index
from livingrules.intake.drafting.reader import Reader
from livingrules.intake.drafting.readings import Reading, left_open
from livingrules.intake.drafting.reissue import Reissue, fingerprint
from livingrules.intake.reading.blocks import Document
from livingrules.intake.trial import Trial
from livingrules.model.diagnostics import Diagnostic, LivingRulesError
from livingrules.model.edition import Edition


@dataclass(frozen=True)
class Draft:
    """`news` says for each reading of a reissue: new, reworded or unchanged.

    `edition` has the sheet applied. `other` are the lines that are no item.
    """

    readings: list[Reading]
    news: list[str]
    own_work: list[Keys]
    dropped: list[Keys]
    other: list[str]
    edition: Edition
    name: str
    yaml: str


def draft_sheet(document: Document, source: str, trial: Trial, reissue: Reissue) -> Draft:
    index = Index(trial.edition)
    cut = cut_sheet(document, index)
    made = {
        fingerprint(change.source_text): change.ref
        for sheet in trial.earlier_sheets
        for change in sheet.changes
        if change.source_text
    }
    reader, readings = Reader(index), []
    for item in cut.items:
        if kept := reissue.claim(item):
            reader.read(item)  # so that a new 14.8.3 still finds the variant of 14.8
            readings.append(Reading(item, "kept", tuple(kept)))
        elif earlier := made.get(fingerprint(item.words.text)):
            readings.append(Reading(item, "applied", reason=f"by {earlier}"))
        else:
            readings.append(reader.read(item))
    fresh = [n for n, reading in enumerate(readings) if reading.outcome != "kept"]
    reworded = {fresh[n] for n in reissue.claim_reworded([readings[n].item for n in fresh])}
    news = [
        "reworded" if n in reworded else "new" if n in fresh else "unchanged"
        for n in range(len(readings))
    ]
    readings = _with_ids(_without_repeats(readings), reissue.own_work)
    sheet = _Sheet(trial, {"title": cut.title or "Errata", "source": source}, reissue)
    readings = sheet.settle(readings)
    keys = sheet.keys(readings)
    text = trial.to_yaml(keys, _comment(readings, cut.other))
    edition = trial.judge(keys).edition
    return Draft(
        readings, news, reissue.own_work, [*reissue.dropped()], cut.other, edition, trial.name, text
    )


class _Sheet:
    def __init__(self, trial: Trial, head: Keys, reissue: Reissue) -> None:
        self._trial, self._head, self._reissue = trial, head, reissue

    def keys(self, readings: Sequence[Reading]) -> Keys:
        changes = [
            *(one for reading in readings for one in reading.changes),
            *self._reissue.own_work,
        ]
        described = self._reissue.variants | {k: v for r in readings for k, v in r.variants.items()}
        used = {str(change.get("variant")) for change in changes}
        variants = {name: details for name, details in described.items() if name in used}
        return self._head | ({"variants": variants} if variants else {}) | {"changes": changes}

    def settle(self, readings: list[Reading]) -> list[Reading]:
        """Whatever the build would refuse is left open, with the build's own reason."""
        while errors := self._errors(readings):
            lines = self._first_lines(readings)
            blamed = {
                max((n for n, line in lines.items() if line <= place.line), default=-1): error
                for error in errors
                if (place := error.place) and place.file == self._trial.file
            }
            blamed.pop(-1, None)
            for n, error in list(blamed.items()):  # a conflict names its other side in words
                for other, reading in enumerate(readings):
                    refs = (f"{self._trial.name}/{change['id']}" for change in reading.changes)
                    if other != n and any(ref in error.message.split() for ref in refs):
                        blamed.setdefault(other, error)
            blamed = blamed or dict([self._culprit(readings, errors)])
            if all(
                readings[n].outcome == "review"
                and not readings[n].changes[0].keys() & {"rule", "table"}
                for n in blamed
            ):
                raise LivingRulesError(*errors)
            readings = [
                _reopened(r, blamed[n]) if n in blamed else r for n, r in enumerate(readings)
            ]
        return readings

    def _errors(self, readings: Sequence[Reading]) -> tuple[Diagnostic, ...]:
        try:
            return self._trial.judge(self.keys(readings)).errors
        except LivingRulesError as refusal:
            return tuple(one for one in refusal.diagnostics if one.severity == "error")

    def _first_lines(self, readings: Sequence[Reading]) -> dict[int, int]:
        text = self._trial.to_yaml(self.keys(readings))
        starts = (text.count("\n", 0, m.start()) + 1 for m in re.finditer(r"^  - ", text, re.M))
        owners = [n for n, reading in enumerate(readings) for _ in reading.changes]
        owners += [-1] * bool(self._reissue.own_work)
        return dict(reversed(list(zip(owners, starts, strict=False))))

    def _culprit(
        self, readings: list[Reading], errors: Sequence[Diagnostic]
    ) -> tuple[int, Diagnostic]:
        """The first item with which a later sheet or a variant no longer lands."""
        kept = [reading for reading in readings if reading.outcome == "kept"]
        if self._errors(kept):
            raise LivingRulesError(*errors)
        low, high = 0, len(readings)
        while high - low > 1:
            middle = (low + high) // 2
            later = [reading for reading in readings[middle:] if reading.outcome == "kept"]
            low, high = (
                (low, middle) if self._errors([*readings[:middle], *later]) else (middle, high)
            )
        first = errors[0]
        where = first.place.file if first.place else "another sheet"
        return low, replace(first, message=f"with it, {where} would fail: {first.message}")


def _reopened(reading: Reading, error: Diagnostic) -> Reading:
    place = {} if reading.outcome == "review" else reading.place
    reason = reading.reason if reading.outcome == "review" else error.message
    reopened = left_open(
        reading.item,
        place,
        re.sub(r"^conflict: .* both change", "another item also changes", reason),
    )
    return replace(reopened, changes=({"id": reading.changes[0]["id"]} | reopened.changes[0],))


def _without_repeats(readings: Sequence[Reading]) -> list[Reading]:
    """A sheet may print one correction twice, as under the rule and again under the chart."""
    seen: dict[str, int] = {}
    kept = []
    for position, reading in enumerate(readings, 1):
        unsaid = ("source_text", "why", "kind")
        edit = str([{k: v for k, v in one.items() if k not in unsaid} for one in reading.changes])
        first = seen.setdefault(edit, position) if reading.outcome in ("edit", "note") else position
        repeat = Reading(reading.item, "applied", reason=f"by item {first} of this sheet")
        kept.append(reading if first == position else repeat)
    return kept


def _with_ids(readings: Sequence[Reading], own_work: Sequence[Keys]) -> list[Reading]:
    taken = {str(one["id"]) for r in readings if r.outcome == "kept" for one in r.changes}
    taken |= {str(one["id"]) for one in own_work}
    named = []
    for reading in readings:
        if reading.outcome != "kept" and reading.changes:
            address = reading.item.address
            place = reading.place.get("rule") or reading.place.get("table") or address.component
            name = unused_id(str(address.numbers[0] if address.numbers else place), taken)
            reading = replace(reading, changes=({"id": name} | reading.changes[0],))
        named.append(reading)
    return named


def _comment(readings: Sequence[Reading], other: Sequence[str]) -> str:
    lines = ["Drafted from a published sheet. Settle each “review:” by writing its edit or note."]
    if other:
        lines += ["", "Lines of it that are no item:", *(f"  {line}" for line in other)]
    for reading in readings:
        if reading.outcome == "applied":
            words = reading.item.words.as_published().splitlines()
            lines += ["", f"Already applied {reading.reason}:", *(f"  {line}" for line in words)]
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
