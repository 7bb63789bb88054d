"""A text's changed paragraphs, paired with those of the reader's copy."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.prose.markdown import Span, parse
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.running_text import paragraphs
from livingrules.prose.structure import structure_of
from livingrules.publish.compose import news


@dataclass(frozen=True)
class Revision:
    """A run of changed paragraphs.

    `new` takes the place of `count` paragraphs of the copy, after its first `skipped`.

    `old` is their Markdown, and `copy` the whole text's.
    """

    skipped: int
    count: int
    old: str
    copy: str
    new: Tracked
    changes: frozenset[str]

    @property
    def spans(self) -> list[Span]:
        """In `copy`: those that it replaces, or else the one that it follows."""
        first = self.skipped if self.count else max(self.skipped - 1, 0)
        return structure_of(self.copy).paragraphs[first : self.skipped + self.count]

    @property
    def numbers(self) -> list[int]:
        """Theirs as a reader counts, who passes over pictures, tables and boxes."""
        spans = set(self.spans)
        return [n for n, span in enumerate(paragraphs(self.copy), 1) if span in spans]


@dataclass
class _Stretch:
    """Paragraphs of both wordings, by their spans. `start` and `end` count the characters of both."""

    start: int
    end: int
    old: list[Span] = field(default_factory=list)
    new: list[Span] = field(default_factory=list)

    @property
    def is_one_sided(self) -> bool:
        return not (self.old and self.new)

    def absorb(self, other: "_Stretch") -> None:
        self.end = max(self.end, other.end)
        self.old += other.old
        self.new += other.new


def revisions(edition: Edition, text: Tracked) -> Iterator[Revision]:
    old_text = news.old_wording(edition, text)
    if old_text == text.text:
        return
    old_places, new_places = list[int](), list[int]()
    edits: list[tuple[int, int, frozenset[str]]] = []
    position = 0
    for piece in text.pieces:
        places = range(position, position + len(piece.text))
        old_places += places if news.is_in_copy(edition, piece) else ()
        new_places += () if piece.removed else places
        edits.append(
            (places.start, places.stop, news.new_among(edition, (piece.added, piece.removed)))
        )
        position = places.stop
    old_spans, new_spans = (structure_of(source).paragraphs for source in (old_text, text.text))
    stretches = [_Stretch(old_places[a], old_places[b - 1] + 1, old=[(a, b)]) for a, b in old_spans]
    stretches += [
        _Stretch(new_places[a], new_places[b - 1] + 1, new=[(a, b)]) for a, b in new_spans
    ]
    skipped = 0
    for stretch in _paired(stretches):
        old = old_text[stretch.old[0][0] : stretch.old[-1][1]] if stretch.old else ""
        new = text.between(stretch.new[0][0], stretch.new[-1][1]) if stretch.new else Tracked()
        if old.split() != new.text.split() or len(stretch.old) != len(stretch.new):
            inside = (by for start, end, by in edits if start < stretch.end and end > stretch.start)
            changes = frozenset[str]().union(*inside)
            yield Revision(skipped, len(stretch.old), old, old_text, new, changes)
        skipped += len(stretch.old)


def wordings(markdown: str) -> Iterator[str]:
    """The plain words of each paragraph, item and cell, cut at gaps, tables and images."""
    for token in parse(markdown):
        words = token.content if token.type == "fence" else ""
        for child in token.children or ():
            if child.type in ("placeholder", "image"):
                words += "\0"
            else:
                words += " " if child.type.endswith("break") else child.content
        parts = (" ".join(part.split()).lstrip(".,;: ") for part in words.split("\0"))
        yield from (part for part in parts if any(map(str.isalnum, part)))


def placeholder_names(markdown: str, kind: str) -> list[str]:
    return [found.name for found in find_placeholders(markdown) if found.kind == kind]


def _paired(stretches: list[_Stretch]) -> list[_Stretch]:
    """Paragraphs that share words go together; so does a run of those that only came or went."""
    overlapping: list[_Stretch] = []
    for stretch in sorted(stretches, key=lambda stretch: stretch.start):
        if overlapping and stretch.start < overlapping[-1].end:
            overlapping[-1].absorb(stretch)
        else:
            overlapping.append(stretch)
    paired: list[_Stretch] = []
    is_in_run = False
    for stretch in overlapping:
        if is_in_run and stretch.is_one_sided:
            paired[-1].absorb(stretch)
        else:
            paired.append(stretch)
            is_in_run = stretch.is_one_sided
    return paired
