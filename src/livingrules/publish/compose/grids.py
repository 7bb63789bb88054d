"""Rows and columns, from a table file or from Markdown, and how much room they need."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from livingrules.publish.compose.marks import Mark

# In ems of the table's type, a little generous so that the estimate errs towards fitting.
_CELL_PADDING = 1.0
_LETTER_WIDTHS = (("iljtfrI.,:;'()/-", 0.36), ("mwMW%—@", 0.88), ("0123456789+−", 0.54))
_CAPITAL, _SMALL_LETTER, _IDEOGRAPH = 0.67, 0.56, 1.0
_LONGEST_WORD = 12.0  # longer ones are broken
_PROSE_COLUMN = 8.0  # sentences squeezed narrower than this are hard to read
_FIGURE = re.compile(r"[^a-z]{0,9}|\S{0,3}")


@dataclass(frozen=True)
class GridCell:
    """`look` is its CSS classes, such as a result's colour."""

    html: Markup
    align: str = ""
    look: str = ""

    @property
    def text(self) -> str:
        return self.html.striptags()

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
            _CELL_PADDING + max(_least_width(cell.text) for cell in column)
            for column in self._columns()
        )

    @property
    def alignments(self) -> list[str]:
        """As stated; or else centred for a column of figures, and left for one of words."""
        return [
            head.align or ("center" if _are_figures([cell.text for cell in cells]) else "left")
            for head, *cells in self._columns()
        ]

    def _columns(self) -> list[tuple[GridCell, ...]]:
        rows = (self.head, *(line.cells for line in self.lines))
        return list(zip(*filter(None, rows), strict=True))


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
