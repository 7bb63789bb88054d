"""Words to segments: stretches of a line with no wide gap in them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from livingrules.pdf.geometry import Box
from livingrules.pdf.pages import Page
from livingrules.pdf.words import Icon, Word, wording
from livingrules.readers.blocks import Picture, Run, Runs, merged

_WIDEST_SPACE = 0.75  # in ems; any gutter is wider
_SAME_LINE = 0.45


@dataclass(slots=True)
class IconWord(Word):
    """A picture that stands in a line as a word does."""

    picture: Picture | None = None


@dataclass(slots=True)
class LineSegment:
    """`order` says when it is drawn, which is often, but not always, when it is read."""

    words: list[Word]
    order: int
    left: float = field(init=False)
    right: float = field(init=False)
    size: float = field(init=False)
    baseline: float = field(init=False)

    def __post_init__(self) -> None:
        self.left, self.right = self.words[0].left, max(word.right for word in self.words)
        self.size = usual_size(self.words)
        self.baseline = next(word.baseline for word in self.words if word.face.size == self.size)

    @property
    def text(self) -> str:
        return wording(self.words)

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.baseline + 0.2 * self.size)

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size


def usual_size(words: Iterable[Word]) -> float:
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.face.size] += len(word.text)
    return max(sizes, key=sizes.__getitem__, default=10)


def runs_of(words: Iterable[Word]) -> Runs:
    runs: list[Run] = []
    for word in words:
        _, bold, italic, _ = word.face
        if runs and not word.glued:
            runs.append(Run(" ", bold and runs[-1].bold, italic and runs[-1].italic))
        icon = word.picture if isinstance(word, IconWord) else word.icon and _picture(word.icon)
        runs.append(Run(word.text, bold, italic, icon))
    return merged(runs)


def _picture(icon: Icon) -> Picture:
    return Picture(icon.data, ".png", icon.width, icon.page, "inline")


def segments_of(page: Page) -> list[LineSegment]:
    groups: list[list[Word]] = []
    for word in page.words:
        if groups and (_follows(groups[-1][-1], word) or _ends_leader(groups[-1], word)):
            groups[-1].append(word)
        else:
            word.glued = False
            groups.append([word])
    segments = [LineSegment(words, order) for order, words in enumerate(groups)]
    _add_drawn_bullets(segments, [one.box for one in page.shapes if one.kind == "path"])
    return segments


def rows_of(segments: Iterable[LineSegment]) -> list[list[LineSegment]]:
    """Those that share a line, from the top down and from left to right."""
    rows: list[list[LineSegment]] = []
    for segment in sorted(segments, key=lambda one: one.baseline):
        main = max(rows[-1], key=lambda one: one.size) if rows else None
        if main and segment.baseline - main.baseline < _SAME_LINE * max(main.size, segment.size):
            rows[-1].append(segment)
        else:
            rows.append([segment])
    return [sorted(row, key=lambda one: one.left) for row in rows]


def _follows(last: Word, word: Word) -> bool:
    size = max(last.face.size, word.face.size)
    return word.glued or (
        abs(word.baseline - last.baseline) < _SAME_LINE * size
        and -size / 2 < word.left - last.right < _WIDEST_SPACE * size
    )


def _ends_leader(words: list[Word], word: Word) -> bool:
    """A page number may stand well clear of the dots that lead to it."""
    return (
        word.text.isdigit()
        and abs(word.baseline - words[-1].baseline) < 1
        and 0 < word.left - words[-1].right < 4 * word.face.size
        and "".join(one.text for one in words[-3:]).endswith("...")
    )


def _add_drawn_bullets(segments: list[LineSegment], drawings: list[Box]) -> None:
    """Browsers draw a list's bullets as shapes."""
    dots = [box for box in drawings if 1.5 < box.right - box.left < 7 > box.bottom - box.top > 1.5]
    for index, segment in enumerate(segments if len(dots) < 10 * len(segments) else ()):
        beside = [
            dot
            for dot in dots
            if 0 < segment.left - dot.right < 1.5 * segment.size
            and segment.top - 1 < dot.top < dot.bottom < segment.baseline + 1
        ]
        if len(beside) == 1 and re.search(r"\w\w", segment.text):
            sign = Word(
                "•", beside[0].left, beside[0].right, segment.baseline, segment.words[0].face
            )
            segments[index] = LineSegment([sign, *segment.words], segment.order)
