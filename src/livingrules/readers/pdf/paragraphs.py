"""Lines to paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from livingrules.readers.blocks import Block, Line, sliced, trimmed
from livingrules.readers.pdf.rows import BULLET, ENUMERATOR, LEADER, ColumnLine
from livingrules.readers.pdf.segments import runs_of

_ENDED = re.compile(r"[.:!?…][\"'’”)\]*]*$")
_UNFINISHED = re.compile(r"(?<!;) (?:the|an?|and|or|of|to|in|by|for|with)$")
_DASHED = re.compile(r"[-–o] (?=[^\W\d])")
_MOST_SKIPPED = 8  # captions and tables that may stand within a sentence


def usual_leading(rows: Iterable[ColumnLine], em: float) -> float:
    """The distance between the lines of a paragraph, in ems."""
    steps = Counter(
        round((below.baseline - above.baseline) / em, 2)
        for above, below in pairwise(rows)
        if above.size == below.size == em
        and above.column == below.column
        and not _ENDED.search(above.text)
        and below.text[0].islower()
    )
    return max(steps, key=steps.__getitem__, default=1.25)


@dataclass
class _Paragraph:
    rows: list[ColumnLine]
    sign: int = 0  # the length of its bullet
    asides: list["_Paragraph | Block"] = field(default_factory=list)


class Paragrapher:
    """Takes lines in reading order, a batch at a time. Sizes in its blocks are in points."""

    def __init__(self) -> None:
        self._open: list[_Paragraph | Block] = []
        self._indents: list[float] = []

    def add(self, items: Iterable[ColumnLine | Block], leading: float) -> Iterator[Block]:
        for item in items:
            last = self._open[-1] if self._open else None
            if isinstance(item, Block):
                self._open.append(item)
            elif isinstance(last, _Paragraph) and _continues(last, item, leading):
                last.rows.append(item)
            elif not self._resume(item):
                is_dash = _DASHED.match(item.text) and (item.text[0] != "o" or _hangs(item))
                self._open.append(_Paragraph([item], int(bool(BULLET.match(item.text) or is_dash))))
            while len(self._open) > _MOST_SKIPPED + 1:
                yield from self._blocks(self._open.pop(0))

    def finish(self) -> Iterator[Block]:
        while self._open:
            yield from self._blocks(self._open.pop(0))

    def _resume(self, row: ColumnLine) -> bool:
        """A sentence goes on after a caption or table, which then follows its paragraph."""
        if not row.text[0].islower() or ENUMERATOR.fullmatch(row.words[0].text):
            return False
        for index in reversed(range(len(self._open))):
            earlier = self._open[index]
            if isinstance(earlier, _Paragraph) and earlier.rows[-1].size == row.size:
                last = earlier.rows[-1]
                if _ENDED.search(last.text) or len(last.words) < 4 or index == len(self._open) - 1:
                    return False
                earlier.rows.append(row)
                earlier.asides += self._open[index + 1 :]
                del self._open[index + 1 :]
                return True
        return False

    def _blocks(self, item: _Paragraph | Block) -> Iterator[Block]:
        if isinstance(item, Block):
            yield item
            return
        lines = [Line(runs_of(row.words), row.page, row.size) for row in item.rows]
        if item.sign:
            lines[0] = Line(
                trimmed(sliced(lines[0].runs, item.sign)), lines[0].where, lines[0].size
            )
        first = item.rows[0]
        if item.sign or ENUMERATOR.fullmatch(first.words[0].text):
            while self._indents and self._indents[-1] > first.indent - first.size / 2:
                self._indents.pop()
            self._indents.append(first.indent)
        else:
            self._indents.clear()
        if kept := tuple(line for line in lines if line.runs):
            level = max(len(self._indents) - 1, 0)
            yield Block("bullet" if item.sign else "paragraph", kept, level)
        for aside in item.asides:
            yield from self._blocks(aside)


def _hangs(row: ColumnLine) -> bool:
    return row.words[1].left - row.words[0].right > 0.6 * row.size


def _is_bold(row: ColumnLine) -> bool:
    return all(word.face.bold for word in row.words if word.text[0].isalnum())


def _continues(paragraph: _Paragraph, row: ColumnLine, leading: float) -> bool:
    last, em = paragraph.rows[-1], row.size
    if BULLET.match(row.text) or LEADER.search(last.text) or abs(row.size - last.size) > 0.13 * em:
        return False
    is_below = row.column == last.column
    step = (row.baseline - last.baseline) / em if is_below else leading
    has_ended = bool(_ENDED.search(last.text))
    is_listed = bool(ENUMERATOR.fullmatch(row.words[0].text) or _DASHED.match(row.text))
    is_short = _is_short(paragraph, row)
    if is_listed and (has_ended or is_short or last.text.endswith(";") or step > leading * 1.1):
        return False
    if not has_ended and (row.text[0].islower() or re.search(r"[^\W\d]-$", last.text)):
        # Beside a picture, a line may be short or far below.
        return step < 2 * leading or len(last.words) >= 4
    if not is_below and _UNFINISHED.search(last.text) and row.text[0].isalpha():
        return row.words[0].face == last.words[-1].face
    is_heading = _is_bold(last) and _is_bold(row) and not has_ended
    if step > leading * (1.25 if is_heading or not has_ended else 1.08) + 0.02:
        return False
    if is_heading and is_below:
        return not row.text.lstrip("[(")[0].isdigit() and last.slack < 14 * em
    if is_short or (
        len(paragraph.rows) < 3
        and _is_bold(last)
        and not row.words[0].face.bold
        and last.slack > em
    ):
        return False
    if not has_ended:
        return is_below or row.size == last.size
    shift = row.indent - last.indent
    if len(paragraph.rows) > 1 and abs(shift) > 0.6 * em and abs(shift) < 5 * em:
        return False
    ending, opening = last.words[-1].face, row.words[0].face
    is_restyled = (opening.bold and not ending.bold) or opening.italic != ending.italic
    return not (is_restyled and (not is_below or row.text.lstrip("[(")[:1].isdigit()))


def _is_short(paragraph: _Paragraph, row: ColumnLine) -> bool:
    """Whether the next line's first word had room on the paragraph's last line."""
    last = paragraph.rows[-1]
    first = [row.words[0]]
    for word in row.words[1:]:
        if not word.glued:
            break
        first.append(word)
    room = last.slack
    wraps = any(one.text[0].islower() for one in paragraph.rows[1:])
    is_prose = wraps or 3 * sum(word.text[0].islower() for word in last.words) >= len(last.words)
    if is_prose and row.column == last.column and abs(row.right - last.right) < 0.5:
        room = 0
    elif wraps and paragraph.rows[-2].column == last.column:
        # A paragraph in a box, or beside a picture, has a margin of its own.
        near = [one.right for one in (*paragraph.rows[-3:], row) if one.column == last.column]
        room = min(room, max(near) - last.right)
    return room > first[-1].right - first[0].left + 0.8 * row.size
