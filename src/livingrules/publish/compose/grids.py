"""Rows and columns, from a table file or from Markdown, and how much room they need."""

import re
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from livingrules.publish.compose.marks import Mark

# In ems of the table's type, a little generous so that the estimate errs towards fitting.
_CELL_PADDING = 1.0
_LETTER_WIDTHS = (("iljtfrI.,:;'()/-", 0.36), ("mwMW%—@", 0.88), ("0123456789+−", 0.54))
_CAPITAL, _SMALL_LETTER, _IDEOGRAPH = 0.67, 0.56, 1.0
_LONGEST_WORD = 12.0  # longer ones are broken
_PROSE_COLUMN = 8.0  # sentences squeezed narrower than this are hard to read
_PICTURE = 3.0
_FIGURE = re.compile(r"[^a-z]{0,9}|\S{0,3}(?: \(\w\))?")  # perhaps with a note’s letter


@dataclass(frozen=True)
class GridCell:
    """`look` is its CSS classes, such as a result's colour.

    A cell that runs over several columns has their number as its `span`, and the cells that it
    covers have 0. A column's head stands `under` others, the topmost first.
    """

    html: Markup
    align: str = ""
    look: str = ""
    span: int = 1
    under: tuple[Markup, ...] = ()

    @property
    def text(self) -> str:
        return self.html.striptags()

    @property
    def picture_width(self) -> float:
        return _PICTURE * ("<img" in self.html)

    @property
    def has_overlong_word(self) -> bool:
        return _widest_word(self.text) > _LONGEST_WORD


@dataclass(frozen=True)
class GridRow:
    """A row; one that was deleted has no cells."""

    cells: tuple[GridCell, ...]
    mark: Mark = ""


@dataclass(frozen=True)
class PrintedGrid:
    """A list, such as of modifiers, has no `head`."""

    head: tuple[GridCell, ...]
    lines: tuple[GridRow, ...]

    @property
    def least_width(self) -> float:
        """The narrowest that it reads well, in ems."""
        return sum(
            _CELL_PADDING + max(_least_width(cell.text) + cell.picture_width for cell in column)
            for column in self._columns()
        )

    @property
    def alignments(self) -> list[str]:
        """As stated; or else centred for a column of figures, and left for one of words."""
        return [
            head.align or ("center" if _are_figures([cell.text for cell in cells]) else "left")
            for head, *cells in self._columns()
        ]

    @property
    def over(self) -> list[list[GridCell]]:
        """The rows of heads above the columns' own. Neighbours that read alike are one."""
        return [
            [
                GridCell(Markup().join(path[depth - 1 :]), span=len(list(group)))
                for path, group in groupby(cell.under[:depth] for cell in self.head)
            ]
            for depth in range(1, 1 + max((len(cell.under) for cell in self.head), default=0))
        ]

    def _columns(self) -> list[tuple[GridCell, ...]]:
        """A cell that runs over several has no say in any of them."""
        rows = filter(None, (self.head, *(line.cells for line in self.lines)))
        own = ([cell if cell.span == 1 else GridCell(Markup()) for cell in row] for row in rows)
        return list(zip(*own, strict=True))


def _are_figures(texts: list[str]) -> bool:
    """A results column may mix figures with single words."""
    words = [text for text in texts if not _FIGURE.fullmatch(text)]
    return not words or (len(texts) - len(words) > 1 and not any(" " in word for word in words))


def _least_width(text: str) -> float:
    return max(min(_widest_word(text), _LONGEST_WORD), min(_width(text) / 4, _PROSE_COLUMN))


def _widest_word(text: str) -> float:
    return max(map(_width, text.split(" ")))


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    for letters, width in _LETTER_WIDTHS:
        if letter in letters:
            return width
    if letter >= "\u2e80":
        return _IDEOGRAPH
    return _CAPITAL if letter.isupper() else _SMALL_LETTER
