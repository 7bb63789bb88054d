"""A column's lines, with what their geometry says about paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from livingrules.pdf.geometry import Box
from livingrules.pdf.words import Word
from livingrules.readers.pdf.segments import LineSegment, rows_of

# Symbol and Wingdings put their bullets in the private use area.
BULLET = re.compile(r"[•◦▪▫●○■□◆◇♦❖‣⁃·∙➢➤►▶▸✓✔✦✧★\uf020-\uf0ff]")
ENUMERATOR = re.compile(r"\(?(?:[0-9]{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)]")
_HANGING = re.compile(
    rf"{BULLET.pattern}|{ENUMERATOR.pattern}|[\[(]?[A-Z]?[0-9]+\.[0-9][\w.]*[\])]?"
)
LEADER = re.compile(r"(?:\. ?){5}")
_REFERENCE = re.compile(r"[,;:] [A-Z]?[0-9][0-9.–-]*[a-z]?(?<!\.),?$")
_CELL_GAP = 0.85  # in ems


@dataclass(frozen=True, slots=True)
class ColumnLine:
    """`indent` and `slack` are the room that it leaves at its column's left and right.

    It `is_narrowed` if a picture or the like takes some of that room.
    """

    words: list[Word]
    page: int
    column: int
    size: float
    baseline: float
    indent: float
    slack: float
    text: str
    is_narrowed: bool = False
    is_entry: bool = False  # of an index

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.7 * self.size, self.right, self.baseline)

    @property
    def is_bold(self) -> bool:
        return all(word.face.bold for word in self.words if word.text[0].isalnum())

    @property
    def is_italic(self) -> bool:
        return sum(word.face.italic for word in self.words) > 0.8 * len(self.words)

    @property
    def starts_midway(self) -> bool:
        """Whether it opens with a word in small letters, which "r21" is not."""
        return self.text[0].islower() and not re.match(r"[a-z]{1,2}[0-9]", self.text)

    def cells(self) -> list[list[Word]]:
        """Its words, split at gaps that are neither justified spaces nor after a hanging number."""
        gaps = [b.left - a.right for a, b in pairwise(self.words) if not b.glued]
        is_even = len(gaps) > 1 and max(gaps) < 1.5 * min(gaps) + 1
        if LEADER.search(self.text):
            return [self.words]
        if is_even and 2 * sum(word.text[0].islower() for word in self.words) > len(self.words):
            return [self.words]
        cells = [[self.words[0]]]
        for last, word in pairwise(self.words):
            if word.left - last.right > _CELL_GAP * self.size:
                cells.append([])
            cells[-1].append(word)
        if len(cells) > 1 and _HANGING.fullmatch("".join(word.text for word in cells[0])):
            hangs = len(cells) == 2 and any(char.isalpha() for char in cells[1][0].text)
            cells[:2] = [cells[0] + cells[1]] if hangs else cells[:2]
        return cells


def column_rows(
    segments: list[LineSegment], page: int, column: int, obstacles: Sequence[Box] = ()
) -> list[ColumnLine]:
    left = min(segment.left for segment in segments)
    ends = sorted(segment.right for segment in segments)
    right = ends[-1 - len(ends) // 20]  # a line or two may stick out
    rows: list[ColumnLine] = []
    lines = rows_of(segments)
    top, bottom = _index_among(lines)
    for row in _one_bullet_each(lines):
        for last, segment in pairwise(row):
            segment.words[0].glued = abs(segment.left - last.right) < 0.1 * segment.size
        whole = LineSegment([word for segment in row for word in segment.words], 0)
        # Small capitals are smaller than the line's type.
        size = max(w.face.size for w in whole.words if w.face.size < 1.5 * whole.size)
        larger = sum(len(word.text) for word in whole.words if word.face.size == size)
        leads = whole.words[0].face.size == size and 3 * larger > len(whole.text)
        size = size if leads or any(word.glued for word in whole.words) else whole.size
        level = [
            box for box in obstacles if box.top - size < whole.baseline < box.bottom + 1.5 * size
        ]
        start = max(
            [left, *(box.right + size / 2 for box in level if box.right < whole.left + size)]
        )
        end = min([right, *(box.left - size / 2 for box in level if box.left > whole.right - size)])
        is_abreast = bool(rows) and abs(rows[-1].baseline - whole.baseline) < size / 4
        rows.append(
            ColumnLine(
                whole.words,
                page,
                column,
                size,
                whole.baseline,
                rows[-1].indent if is_abreast else max(whole.left - start, 0),
                end - whole.right,
                whole.text,
                start > left + size or end < right - size,
                top <= whole.baseline <= bottom or (top < bottom and len(whole.words) < 6),
            )
        )
    return rows


def _one_bullet_each(lines: list[list[LineSegment]]) -> Iterator[list[LineSegment]]:
    """A list of short items may be set two or three abreast."""
    for row in lines:
        starts = [n for n, segment in enumerate(row) if BULLET.match(segment.text)]
        items = [row[start:end] for start, end in pairwise([*starts, len(row)])]
        is_list = starts[:1] == [0] and all(item[-1].text[-1].isalnum() for item in items)
        yield from items if is_list else [row]


def _index_among(lines: list[list[LineSegment]]) -> tuple[float, float]:
    """The baselines of an index's first and last entries; the wrong way round if there is none."""
    texts = [" , ".join(one.text for one in row) for row in lines]
    entries = [
        row[0].baseline
        for row, text in zip(lines, texts, strict=True)
        if _REFERENCE.search(text) and not LEADER.search(text)
    ]
    sentences = sum(text.endswith(".") for text in texts)
    if len(entries) < max(6, len(lines) / 2) or sentences > len(lines) / 10:
        return 1, 0
    return entries[0] - 1, entries[-1] + 1
