"""The cells of a CSV file, in whichever dialect a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from livingrules.model.diagnostics import LivingRulesError, Place, failure
from livingrules.store.files import without_invisibles

_SEPARATORS = "\t;,|"
_STATED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*(?=\n)', re.I)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_CODE_FENCE = re.compile(r"^```\w*$", re.M)
_SAMPLE_ROWS = 200
MOST_CELLS = 200_000


@dataclass(frozen=True)
class SheetRow:
    """A row of a CSV file. `cells` has those that are filled, by their column from 1."""

    line: int
    width: int
    cells: dict[int, str]


def read_rows(text: str, file: str) -> list[SheetRow]:
    """The rows that are not empty."""
    text = _CODE_FENCE.sub("", without_invisibles(text))
    if stated := _STATED_SEPARATOR.match(text):
        return list(_rows(text[stated.end() :], stated[1], file))
    used = (candidate for candidate in _SEPARATORS if candidate in text)
    separator = max(used, key=lambda candidate: _fit(text, candidate, file), default="\t")
    return list(_rows(text, separator, file))


def too_many_cells(file: str) -> LivingRulesError:
    message = f"this table has more than {MOST_CELLS:,} cells"
    return failure(Place(file), message, "split it into several")


def _fit(text: str, separator: str, file: str) -> int:
    """How many rows it splits into the same number of cells."""
    widths: Counter[int] = Counter()
    try:
        for row in islice(_rows(text, separator, file), _SAMPLE_ROWS):
            widths[row.width] += row.width > 1
    except LivingRulesError:
        pass  # it is reported if this separator still fits best
    return max(widths.values(), default=0)


def _rows(text: str, separator: str, file: str) -> Iterator[SheetRow]:
    unpadded = re.sub(rf'" +(?={re.escape(separator)} *"|$)', '"', text, flags=re.M)
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    line, count = 1, 0
    try:
        for typed in reader:
            if any(typed):  # a sheet may be saved with a million empty rows
                cells = {column: _cell(cell) for column, cell in enumerate(typed, 1) if cell}
                count += len(cells)
                if count > MOST_CELLS:
                    raise too_many_cells(file)
                if filled := {column: cell for column, cell in cells.items() if cell}:
                    yield SheetRow(line, len(typed), filled)
            line = reader.line_num + 1
    except csv.Error as fault:
        message = "a cell here has a quote that is not closed at its end, or is too long"
        hint = 'put the whole cell in quotes, and write a quote within it as ""'
        raise failure(Place(file, line), message, hint) from fault


def _cell(typed: str) -> str:
    text = " ".join(typed.split())
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text
