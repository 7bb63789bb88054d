"""Lines to paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from livingrules.readers.blocks import Aside, Block, Line, sliced, trimmed
from livingrules.readers.labels import LABEL
from livingrules.readers.pdf.roles import is_note, is_title
from livingrules.readers.pdf.rows import BULLET, ENUMERATOR, LEADER, ColumnLine
from livingrules.readers.pdf.segments import runs_of

_ENDED = re.compile(r"[.:!?…][\"'’”)\]*]*$")
_UNFINISHED = re.compile(r"(?:^|(?<!;) )(?:the|an?|and|or|of|to|in|by|for|with)$")
_DASHED = re.compile(r"[-–o] (?=[^\W\d])")
_RUN_IN = re.compile(r"(?:[^\s.:]+ ){0,5}[^\s.:]+ ?: ")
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


@dataclass(frozen=True)
class Inset:
    """A region's blocks. They follow the paragraph that they stand in, unless the inset `leads`."""

    blocks: list[Block]
    rows: list[ColumnLine]
    leads: bool = False


@dataclass
class _Paragraph:
    rows: list[ColumnLine]
    sign: int = 0  # the length of its bullet
    aside: Aside | None = None
    is_title: bool = False
    before: list[Inset] = field(default_factory=list)
    after: list["_Paragraph | Inset"] = field(default_factory=list)


class Paragrapher:
    """Takes lines in reading order, a batch at a time. Sizes in its blocks are in points.

    `on_rows` gets the lines in the order of the blocks.
    """

    def __init__(self, on_rows: Callable[[list[ColumnLine]], None] = lambda rows: None) -> None:
        self._on_rows = on_rows
        self._open: list[_Paragraph] = []
        self._leading: list[Inset] = []
        self._indents: list[float] = []
        self._is_interrupted = False
        self._notes = 0
        self._em = 0.0

    def add(
        self, items: Iterable[ColumnLine | Inset], leading: float, em: float
    ) -> Iterator[Block]:
        self._em = em
        for item in items:
            if isinstance(item, ColumnLine):
                self._add_row(item, leading)
            elif item.leads:
                self._leading.append(item)
            elif self._open:
                self._open[-1].after.append(item)
                self._is_interrupted = True
            else:
                yield from self._blocks(item)
            while len(self._open) > _MOST_SKIPPED + 1:
                yield from self._blocks(self._open.pop(0))

    def finish(self) -> Iterator[Block]:
        self._close()
        while self._open:
            yield from self._blocks(self._open.pop(0))

    def _add_row(self, row: ColumnLine, leading: float) -> None:
        if self._open and _continues(self._open[-1], row, leading, self._em, self._is_interrupted):
            self._open[-1].rows.append(row)
        elif not self._resume(row):
            self._close()
            is_dash = _DASHED.match(row.text) and (row.text[0] != "o" or _hangs(row))
            self._open.append(_Paragraph([row], int(bool(BULLET.match(row.text) or is_dash))))
        self._open[-1].before += self._leading
        self._leading, self._is_interrupted = [], False

    def _close(self) -> None:
        """The last paragraph is whole, which shows what it and the one before it are."""
        if len(self._open) > 1:
            above, last = self._open[-2:]
            above.is_title = is_title(above.rows, last.rows)
            if not (last.sign or above.sign) and is_note(last.rows, above.rows[-1], self._em):
                self._notes -= 1  # boxes count upwards
                is_example = last.rows[0].text.lower().startswith(("for example", "e.g."))
                last.aside = Aside("example" if is_example else "note", self._notes)

    def _resume(self, row: ColumnLine) -> bool:
        """A sentence goes on after a caption or footnote, which then follows its paragraph."""
        if row.is_entry or row.is_bold or LABEL.match(row.text) or not row.text[0].isalnum():
            return False
        for index in reversed(range(len(self._open) - 1)):
            earlier, skipped = self._open[index], self._open[index + 1 :]
            last = earlier.rows[-1]
            is_set_off = [_is_set_off(one.rows[-1], row) for one in skipped]
            # A caption in the text's own type is told only by standing at the column's end.
            is_at_end = (last.page, last.column) != (row.page, row.column)
            is_caption = (
                is_at_end and len(skipped) < 3 and all(len(one.rows) < 4 for one in skipped)
            )
            if not (all(is_set_off) or is_caption):
                return False
            if _is_set_off(last, row) or _ENDED.search(last.text):
                continue
            is_plain = row.starts_midway or (_UNFINISHED.search(last.text) and all(is_set_off))
            if not is_plain or len(last.words) < 4 or last.is_bold or not _is_prose(last):
                continue
            earlier.rows.append(row)
            earlier.after += skipped
            del self._open[index + 1 :]
            return True
        return False

    def _blocks(self, item: _Paragraph | Inset) -> Iterator[Block]:
        if isinstance(item, Inset):
            self._on_rows(item.rows)
            yield from item.blocks
            return
        for inset in item.before:
            yield from self._blocks(inset)
        self._on_rows(item.rows)
        lines = [Line(runs_of(row.words), row.page, row.size) for row in item.rows]
        if item.is_title:
            lines[0] = replace(lines[0], runs=tuple(replace(r, bold=True) for r in lines[0].runs))
        if item.sign:
            lines[0] = Line(
                trimmed(sliced(lines[0].runs, item.sign)), lines[0].where, lines[0].size
            )
        first = item.rows[0]
        is_bullet = item.sign or (
            first.is_entry and len(first.text) > 2 and first.size < 1.1 * self._em
        )
        if is_bullet or ENUMERATOR.fullmatch(first.words[0].text):
            while self._indents and self._indents[-1] > first.indent - first.size / 2:
                self._indents.pop()
            self._indents.append(first.indent)
        else:
            self._indents.clear()
        if kept := tuple(line for line in lines if line.runs):
            level = max(len(self._indents) - 1, 0)
            yield Block("bullet" if is_bullet else "paragraph", kept, level, aside=item.aside)
        for later in item.after:
            yield from self._blocks(later)


def _is_set_off(row: ColumnLine, text: ColumnLine) -> bool:
    is_small = row.size < 0.95 * text.size
    return (
        is_small
        or (row.is_italic and not text.is_italic)
        or (row.size > 1.3 * text.size and not row.is_bold)
    )


def _hangs(row: ColumnLine) -> bool:
    return row.words[1].left - row.words[0].right > 0.6 * row.size


def _continues(
    paragraph: _Paragraph, row: ColumnLine, leading: float, body_size: float, is_interrupted: bool
) -> bool:
    last, em = paragraph.rows[-1], row.size
    if BULLET.match(row.text) or LEADER.search(last.text) or abs(row.size - last.size) > 0.13 * em:
        return False
    if row.is_entry and last.is_entry:
        return last.text.endswith((",", "-", "–")) or (
            row.text[0].isdigit() and row.indent > last.indent
        )
    is_below = (row.page, row.column) == (last.page, last.column)
    is_lower = row.page == last.page and row.baseline > last.baseline and row.left < last.right
    step = (row.baseline - last.baseline) / em if is_below or is_lower else leading
    if is_interrupted and step > 2 * leading:
        if _ENDED.search(last.text) or last.is_bold or not (_is_prose(last) or row.starts_midway):
            return False
        is_below, step = False, leading
    has_ended = bool(_ENDED.search(last.text))
    is_listed = bool(ENUMERATOR.fullmatch(row.words[0].text) or _DASHED.match(row.text))
    is_short = _is_short(paragraph, row)
    if _is_name(last) and _is_name(row) and len(paragraph.rows) == 1 and em < 1.1 * body_size:
        return False
    if _has_label(row) and _has_label(paragraph.rows[0]) and not last.text.endswith(("-", ",")):
        return False
    is_in_figures = re.match(r"\([0-9]+\) ", row.text) and last.text[-1].islower()  # "one (1)"
    if is_in_figures and step < 1.08 * leading and not LABEL.match(paragraph.rows[0].text):
        return True
    if is_listed and (has_ended or is_short or last.text.endswith(";") or step > leading * 1.1):
        return False
    if not has_ended and (row.starts_midway or re.search(r"[^\W\d]-$", last.text)):
        # Beside a picture, a line may be short or far below.
        return step < 2 * leading or len(last.words) >= 4
    if _UNFINISHED.search(last.text) and row.text[0].isalpha():
        if not is_below:
            return (row.is_bold, row.is_italic) == (last.is_bold, last.is_italic)
        if step < (1.08 if is_short and not last.text.endswith(" the") else 1.6) * leading:
            return True
    is_heading = last.is_bold and row.is_bold and not has_ended
    if step > leading * (1.25 if is_heading or not has_ended else 1.08) + 0.02:
        return False
    if is_heading or (not is_below and em > 1.15 * body_size):
        return is_below and not row.text.lstrip("[(")[0].isdigit() and last.slack < 14 * em
    shift = row.indent - last.indent
    if len(paragraph.rows) == 1 and _has_label(last) and 0.6 * em < shift < 3 * em > last.slack:
        return True  # a hanging indent
    if paragraph.sign and is_below and not has_ended and _is_under_item(paragraph.rows[0], row):
        return True
    if is_short or (
        len(paragraph.rows) < 3 and last.is_bold and not row.words[0].face.bold and last.slack > em
    ):
        return False
    if not has_ended:
        hangs = paragraph.sign and (last is paragraph.rows[0] or last.indent > em / 2)
        is_outdented = hangs and row.indent < em / 2 and row.text[0].isupper()
        return is_below or (row.size == last.size and not is_outdented)
    if len(paragraph.rows) > 1 and abs(shift) > 0.6 * em and abs(shift) < 5 * em:
        return False
    ending, opening = last.words[-1].face, row.words[0].face
    is_restyled = (opening.bold and not ending.bold) or opening.italic != ending.italic
    return not (is_restyled and (not is_below or row.text.lstrip("[(")[:1].isdigit()))


def _is_under_item(item: ColumnLine, row: ColumnLine) -> bool:
    """Whether it starts just where the item's words do, after their bullet."""
    return len(item.words) > 1 and abs(item.words[1].left - row.left) < 0.5


def _is_prose(row: ColumnLine) -> bool:
    return 3 * sum(word.text[0].islower() for word in row.words) >= len(row.words)


def _has_label(row: ColumnLine) -> bool:
    """Whether it opens with a few words in bold or in capitals, and a colon."""
    found = _RUN_IN.match(row.text)
    is_bold = row.words[0].face.bold and not row.is_bold
    return found is not None and found[0][0].isupper() and (is_bold or found[0].isupper())


def _is_name(row: ColumnLine) -> bool:
    """Credits and lists of places have one to a line."""
    words = row.text.split()
    is_capitalised = all(word[0].isupper() for word in words) and row.text[-1].isalpha()
    return len(words) <= 3 and is_capitalised and not row.is_bold and not row.is_narrowed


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
    is_prose = wraps or _is_prose(last)
    if is_prose and row.column == last.column and abs(row.right - last.right) < 0.5:
        room = 0
    elif wraps and paragraph.rows[-2].column == last.column:
        # A paragraph in a box, or beside a picture, has a margin of its own.
        near = [one.right for one in (*paragraph.rows[-3:], row) if one.column == last.column]
        room = min(room, max(near) - last.right)
    return room > first[-1].right - first[0].left + 0.8 * row.size
