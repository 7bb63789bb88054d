"""Pieces: the stretches of text, and the icons, that each stand in one cell."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.pages import Page
from livingrules.pdf.shapes import Shape
from livingrules.pdf.words import Word, wording
from livingrules.readers.pdf.rows import BULLET, ENUMERATOR
from livingrules.readers.pdf.segments import LineSegment, rows_of, usual_size

RULE_NUMBER = re.compile(r"[\[(]?[A-Z]{0,2}[0-9]*(?:(?<=\w)\.[0-9]+)+[a-z]?\.?[\])]?")
_LOWER_CASE_WORD = re.compile(r"[(“\"]?[a-zß-ÿ][^\W\d_]")
_NARROWEST_GAP, _WIDEST_SPACE, _WIDEST_STRETCH = 0.45, 0.7, 2.0  # in ems


@dataclass(eq=False)
class CellPiece:
    """Words with no gap among them, or else the `shapes` of an icon."""

    words: list[Word]
    box: Box
    baseline: float
    size: float
    is_sideways: bool = False
    shapes: list[Shape] = field(default_factory=list)

    @property
    def text(self) -> str:
        return wording(self.words)

    @property
    def y(self) -> float:
        """The height at which it is counted to a row."""
        return self.baseline - 0.3 * self.size

    @property
    def is_bold(self) -> bool:
        lettered = [word for word in self.words if word.text[0].isalnum()] or self.words
        return bool(lettered) and all(word.face.bold for word in lettered)

    @property
    def style(self) -> tuple[bool, bool, float]:
        return self.is_bold, all(word.face.italic for word in self.words), self.size

    @property
    def is_value(self) -> bool:
        """A number, a sign or a code, such as 3-4, a dash or D2."""
        return 0 < len(self.text) <= 8 and not re.search(r"[^\W\d_]{3}", self.text)

    @property
    def starts_small(self) -> bool:
        return bool(_LOWER_CASE_WORD.match(self.text))


TextLine = list[CellPiece]


def lines_of(segments: Iterable[LineSegment], uprights: Sequence[Box] = ()) -> list[TextLine]:
    """From the top down, each cut at its gaps and at the upright lines that pass through it."""
    return [_pieces(row, uprights) for row in rows_of(segments)]


def _pieces(row: list[LineSegment], uprights: Sequence[Box]) -> TextLine:
    words = [word for segment in row for word in segment.words]
    size, y = usual_size(words), row[0].box.middle[1]
    walls = [line.left for line in uprights if line.top < y < line.bottom]
    gaps = [(word.left - last.right) / size for last, word in pairwise(words)]
    cuts = [0]
    for n, (last, word) in enumerate(pairwise(words)):
        is_walled = any(last.right - 1.5 < x < word.left + 1.5 for x in walls)
        hangs = n == cuts[-1] and gaps[n] < 3 and _is_list_sign(last, words[n + 1 : n + 3])
        if is_walled or (not hangs and _is_gap(last, word, gaps[n], gaps[max(n - 1, 0) : n + 2])):
            cuts.append(n + 1)
    return [piece_of(words[start:end]) for start, end in pairwise([*cuts, None])]


def piece_of(words: list[Word]) -> CellPiece:
    whole = LineSegment(words, 0)
    return CellPiece(words, whole.box, whole.baseline, whole.size)


def _is_list_sign(sign: Word, following: list[Word]) -> bool:
    is_sign = BULLET.fullmatch(sign.text) or ENUMERATOR.fullmatch(sign.text)
    return bool(is_sign) and any(re.search(r"[^\W\d_]{3}", word.text) for word in following)


def _is_gap(last: Word, word: Word, gap: float, nearby: list[float]) -> bool:
    """Not a space, however far a justified line has stretched it. `nearby` has the gap too."""
    ends_clause, is_small = last.text[-1] in ".,:;", _LOWER_CASE_WORD.match(word.text)
    is_worded = is_small or _LOWER_CASE_WORD.match(last.text)
    if not is_worded and not ends_clause:
        return gap > _NARROWEST_GAP
    if (
        is_worded
        and last.text != word.text
        and sum(abs(other - gap) < 0.05 * gap for other in nearby) > 1
    ):
        return gap > _WIDEST_STRETCH * (1.5 if is_small else 1)
    is_unlike = gap > 0.5 and gap > 1.7 * min(nearby) > 0.1
    return gap > _WIDEST_SPACE or is_unlike


def sideways_pieces(page: Page, words: Iterable[Word], uprights: Sequence[Box]) -> list[CellPiece]:
    """The lines of one turned head make one piece."""
    pieces: list[CellPiece] = []
    for word in words:
        box, size = page.box_of(word), word.face.size
        if pieces and (last := pieces[-1]).box.overlap(box.grown(0.45 * size)):
            (a, _), (b, y) = last.box.middle, box.middle
            if not any(min(a, b) < u.left < max(a, b) and u.top < y < u.bottom for u in uprights):
                last.words.append(word)
                last.box = around((last.box, box))
                last.baseline = last.box.bottom
                continue
        pieces.append(CellPiece([word], box, box.bottom, size, is_sideways=True))
    return pieces


def is_bold(line: TextLine) -> bool:
    return all(piece.is_bold for piece in line)


def box_around(lines: Iterable[TextLine]) -> Box:
    return around(piece.box for line in lines for piece in line)
