"""Making a drafted sheet build, by leaving open the items that stand in the way."""

import re
from collections.abc import Sequence
from dataclasses import replace

from livingrules.authoring.anchoring import Keys
from livingrules.authoring.draft.readings import DraftedItem, left_open
from livingrules.authoring.draft.reissue import Reissue
from livingrules.authoring.trial import Trial
from livingrules.model.diagnostics import Diagnostic, LivingRulesError


class SheetChecker:
    """Leaves items open until the drafted sheet builds."""

    def __init__(self, trial: Trial, head: Keys, reissue: Reissue) -> None:
        self._trial, self._head, self._reissue = trial, head, reissue

    def keys(self, readings: Sequence[DraftedItem]) -> Keys:
        changes = [
            *(one for reading in readings for one in reading.changes),
            *self._reissue.own_work,
        ]
        described = self._reissue.variants | {k: v for r in readings for k, v in r.variants.items()}
        used = {str(change.get("variant")) for change in changes}
        variants = {name: details for name, details in described.items() if name in used}
        return self._head | ({"variants": variants} if variants else {}) | {"changes": changes}

    def checked(self, readings: list[DraftedItem]) -> list[DraftedItem]:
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
            fresh = {n: error for n, error in blamed.items() if readings[n].outcome != "kept"}
            blamed = fresh or blamed or dict([self._culprit(readings, errors)])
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

    def _errors(self, readings: Sequence[DraftedItem]) -> tuple[Diagnostic, ...]:
        try:
            return self._trial.judge(self.keys(readings)).errors
        except LivingRulesError as refusal:
            return tuple(one for one in refusal.diagnostics if one.severity == "error")

    def _first_lines(self, readings: Sequence[DraftedItem]) -> dict[int, int]:
        text = self._trial.to_yaml(self.keys(readings))
        starts = (text.count("\n", 0, m.start()) + 1 for m in re.finditer(r"^  - ", text, re.M))
        owners = [n for n, reading in enumerate(readings) for _ in reading.changes]
        owners += [-1] * bool(self._reissue.own_work)
        return dict(reversed(list(zip(owners, starts, strict=False))))

    def _culprit(
        self, readings: list[DraftedItem], errors: Sequence[Diagnostic]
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


def _reopened(reading: DraftedItem, error: Diagnostic) -> DraftedItem:
    place = {} if reading.outcome == "review" else reading.place
    reason = reading.reason if reading.outcome == "review" else error.message
    reopened = left_open(
        reading.item,
        place,
        re.sub(r"^conflict: .* both change", "another item also changes", reason),
    )
    return replace(reopened, changes=({"id": reading.changes[0]["id"]} | reopened.changes[0],))
