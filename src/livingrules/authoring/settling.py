"""What an editor can make of an open erratum, as the keys of its change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from livingrules.authoring.anchoring import Keys
from livingrules.model.diagnostics import failure
from livingrules.model.errata import Annotate, Change
from livingrules.store import schema
from livingrules.store.yaml.writing import Data

NOT_APPLIED = "Not applied: "
_PLACE_KEYS = (*schema.TARGET_KEYS, *schema.NARROWING_KEYS)
_EDIT_KEYS = (*schema.EDIT.keys, "edits", "suggestions")


@dataclass(frozen=True)
class KeyChange:
    """The keys that a change loses, and those that it gains."""

    old: tuple[str, ...]
    new: Keys


@dataclass(frozen=True)
class Unsettled:
    """An open erratum, or a note of an addition that could become rule text. `keys` are as typed."""

    change: Change
    keys: Keys

    @property
    def is_open(self) -> bool:
        return "review" in self.edit

    @property
    def edit(self) -> Keys:
        """The one that is to be settled, with its target."""
        own = next((one for one in self._edits if "review" in one), self._edits[0])
        has_target = own.keys() & schema.TARGET_KEYS.keys()
        return own if has_target else _only(self.keys, _PLACE_KEYS) | own

    @property
    def words(self) -> str:
        """The item as Markdown, without the reason why it was left open."""
        text = str(self.edit.get("review") or self.edit["note"]).strip()
        return text.rpartition(NOT_APPLIED)[0].strip() or text

    @property
    def reason(self) -> str:
        return str(self.edit.get("review", "")).strip().removeprefix(self.words).strip()

    @property
    def suggestions(self) -> list[Keys]:
        if "suggestions" in self.keys or self.is_open:
            return _mappings(self.keys.get("suggestions", []))
        place = _only(self.edit, _PLACE_KEYS)
        return [place | {"append": self.words, "as": unit} for unit in ("paragraph", "sentence")]

    def accepted(self, number: int) -> KeyChange:
        """With that suggestion, counted from 1."""
        count = len(self.suggestions)
        if not 1 <= number <= count:
            hint = f"give a number from 1 to {count}" if count else "make it a note, or drop it"
            raise failure(None, f"{self.change.ref} has no suggestion {number}", hint)
        return self.edited(self.suggestions[number - 1])

    def as_note(self, rule: str | None = None, kind: str | None = None) -> KeyChange:
        place: Keys = {"rule": rule} if rule else _only(self.edit, _PLACE_KEYS)
        if not place:
            hint = "say which rule it belongs to, with --rule"
            raise failure(
                None, f"{self.change.ref} names no rule that its note could stand at", hint
            )
        # A note stands under its rule, so it need not start with the rule's number.
        number = re.escape(str(place.get("rule", "")))
        words = re.sub(
            rf"^(?:Rule |Case )?\\?[\[(]?{number}\\?[\])]?[.:]? +(?=[^a-z])", "", self.words
        )
        return self.edited(({"kind": kind} if kind else {}) | place | {"note": words})

    def dropped(self) -> KeyChange:
        """It keeps its place and its published words, so that a reissue does not bring it back."""
        if len(self._edits) > 1:
            return self._with_edits([], {})
        return KeyChange(_EDIT_KEYS, {"dropped": "true"})

    def edited(self, keys: Keys) -> KeyChange:
        """With these keys of a change in place of the open edit."""
        own = {key: value for key, value in keys.items() if key not in _EDIT_KEYS}
        if len(self._edits) == 1:
            return KeyChange((*_EDIT_KEYS, *own), keys)
        place = _only(keys, _PLACE_KEYS)
        edits = _mappings(keys.get("edits") or _only(keys, _EDIT_KEYS))
        return self._with_edits(
            [one if one.keys() & schema.TARGET_KEYS.keys() else place | one for one in edits], own
        )

    @property
    def _edits(self) -> list[Keys]:
        return _mappings(self.keys.get("edits") or _only(self.keys, tuple(schema.EDIT.keys)))

    def _with_edits(self, edits: list[Keys], own: Keys) -> KeyChange:
        at = next(n for n, one in enumerate(self._edits) if "review" in one)
        listed = [*self._edits[:at], *edits, *self._edits[at + 1 :]]
        return KeyChange(("edits", "suggestions", *own), own | {"edits": listed})


def is_unsettled(change: Change) -> bool:
    notes = [edit for edit in change.edits if isinstance(edit.operation, Annotate)]
    is_addition = change.kind == "addition" and len(change.edits) == 1
    return any(
        cast(Annotate, edit.operation).is_open
        or (is_addition and edit.target and edit.target.kind == "rule")
        for edit in notes
    )


def _only(keys: Keys, names: tuple[str, ...]) -> Keys:
    return {key: value for key, value in keys.items() if key in names}


def _mappings(data: Data) -> list[Keys]:
    """A lone mapping stands for a list of one."""
    listed = [data] if isinstance(data, Mapping | str | int) else data
    return [dict(one) for one in listed if isinstance(one, Mapping)]
