"""A column's lines, with what their geometry says about paragraphs and tables."""

import re
from dataclasses import dataclass
from itertools import pairwise

from livingrules.pdf.pages import Word
from livingrules.readers.pdf.segments import LineSegment, rows_of

# Symbol and Wingdings put their bullets in the private use area.
BULLET = re.compile(r"[•◦▪▫●○■□◆◇♦❖‣⁃·∙➢➤►▶▸✓✔\uf020-\uf0ff]")
ENUMERATOR = re.compile(r"\(?(?:[0-9]{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)]")
_HANGING = re.compile(
    rf"{BULLET.pattern}|{ENUMERATOR.pattern}|[\[(]?[A-Z]?[0-9]+\.[0-9][\w.]*[\])]?"
)
LEADER = re.compile(r"(?:\. ?){5}")
_CELL_GAP = 0.85  # in ems


@dataclass(frozen=True, slots=True)
class ColumnLine:
    """`indent` and `slack` are the room that it leaves at its column's left and right."""

    words: list[Word]
    page: int
    column: int
    size: float
    baseline: float
    indent: float
    slack: float
    text: str

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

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


def column_rows(segments: list[LineSegment], page: int, column: int) -> list[ColumnLine]:
    left = min(segment.left for segment in segments)
    ends = sorted(segment.right for segment in segments)
    right = ends[-1 - len(ends) // 20]  # a line or two may stick out
    rows = []
    for row in rows_of(segments):
        for last, segment in pairwise(row):
            segment.words[0].glued = abs(segment.left - last.right) < 0.1 * segment.size
        whole = LineSegment([word for segment in row for word in segment.words], 0)
        # Small capitals are smaller than the line's type.
        size = max(w.face.size for w in whole.words if w.face.size < 1.5 * whole.size)
        size = size if any(word.glued for word in whole.words) else whole.size
        rows.append(
            ColumnLine(
                whole.words,
                page,
                column,
                size,
                whole.baseline,
                whole.left - left,
                right - whole.right,
                whole.text,
            )
        )
    return rows
