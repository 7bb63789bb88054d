"""Items that an earlier sheet had: known by their `source_text`, whatever the editor made of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from livingrules.authoring.anchoring import Keys
from livingrules.authoring.draft.split.items import SheetItem

_LIST_NUMBER = re.compile(r"^\W*[0-9]{1,3}[.)] ")
_REWORDED = 0.6


def fingerprint(source_text: str) -> tuple[str, ...]:
    """The same however it is wrapped, emphasised, quoted, or numbered in a list."""
    words = _LIST_NUMBER.sub("", source_text).casefold().replace("−", "-").replace("–", "-")
    return tuple(re.findall(r"(?<![\w-])[-+][0-9]+|[^\W_]+", words))


@dataclass
class Reissue:
    """Matches the items of a reissued sheet with the changes of the sheets that it replaces.

    `earlier` are the changes of the sheets that are replaced, as their editor left them.
    """

    earlier: list[Keys]
    variants: Keys = field(default_factory=dict)
    _unclaimed: dict[tuple[str, ...], list[Keys]] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        for change in self.earlier:
            if change.get("source_text"):
                self._unclaimed.setdefault(fingerprint(str(change["source_text"])), []).append(
                    change
                )

    @property
    def own_work(self) -> list[Keys]:
        """Changes that quote no erratum. Nothing says that the reissue has dropped them."""
        return [change for change in self.earlier if not change.get("source_text")]

    def claim(self, item: SheetItem) -> list[Keys]:
        return self._unclaimed.pop(fingerprint(item.words.text), [])

    def claim_reworded(self, items: Sequence[SheetItem]) -> dict[int, list[Keys]]:
        """By position in `items`. Call it once the unchanged items have claimed theirs."""
        scored = sorted(
            (
                (-matcher.ratio(), position, old)
                for position, item in enumerate(items)
                for old in self._unclaimed
                if (
                    matcher := SequenceMatcher(None, old, fingerprint(item.words.text), False)
                ).quick_ratio()
                >= _REWORDED
            ),
        )
        found: dict[int, list[Keys]] = {}
        for score, position, old in scored:
            if -score >= _REWORDED and position not in found and old in self._unclaimed:
                found[position] = self._unclaimed.pop(old)
        return found

    def dropped(self) -> Iterable[Keys]:
        return (change for changes in self._unclaimed.values() for change in changes)
