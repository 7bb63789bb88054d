"""What an item has become, and the change that stands for it in the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from livingrules.authoring.anchoring import Keys
from livingrules.authoring.draft.split.items import SheetItem
from livingrules.authoring.settling import NOT_APPLIED
from livingrules.prose.markdown import escape

# applied: an earlier sheet has made it. kept: as the editor left it in the sheet that this replaces.
Outcome = Literal["edit", "note", "variant", "review", "applied", "kept"]


@dataclass(frozen=True)
class DraftedItem:
    """An item, with the changes that it has become.

    `place` is where it would stand as an open erratum. `variants` describes those that it brings.
    """

    item: SheetItem
    outcome: Outcome
    changes: tuple[Keys, ...] = ()
    place: Keys = field(default_factory=dict)
    reason: str = ""
    variants: Keys = field(default_factory=dict)


def change_of(item: SheetItem, kind: str, edits: list[Keys], why: str = "") -> Keys:
    keys: Keys = {} if kind == "correction" else {"kind": kind}
    keys |= edits[0] if len(edits) == 1 else {"edits": edits}
    why = " ".join(f"{item.section.lead} {why}".split())
    return keys | ({"why": why} if why else {}) | {"source_text": item.words.as_published()}


def left_open(
    item: SheetItem, place: Keys, reason: str, suggestions: Sequence[Keys] = ()
) -> DraftedItem:
    """`suggestions` are complete patches, the best first."""
    verdict = escape(f"{NOT_APPLIED}{reason}.").replace("{{", r"\{{")
    words = item.words.markdown()
    review = (
        words + ("\n\n" if "\n" in words else " " if words[-1] in '.!?"”’)' else ". ") + verdict
    )
    change = change_of(item, "correction", [place | {"review": review}])
    change |= {"suggestions": list(suggestions)} if suggestions else {}
    return DraftedItem(item, "review", (change,), place, reason)
