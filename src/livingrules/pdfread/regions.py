"""The text that follows each named destination of a PDF, in the order in which it is drawn."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_LONGEST_NAME = 2048
_SLACK = 2.5  # points by which a letter may overhang its box


class UnreadablePdf(Exception):
    pass


@dataclass(frozen=True)
class Printed:
    """A document's characters, the page (from 1) of each, and where each destination starts."""

    text: str
    pages: list[int]
    starts: dict[str, int]

    def region(self, name: str, ends_at: Callable[[str], bool]) -> tuple[int, int] | None:
        """From that destination to the next one that `ends_at` accepts."""
        if name not in self.starts:
            return None
        start = self.starts[name]
        later = (at for other, at in self.starts.items() if at > start and ends_at(other))
        return start, min(later, default=len(self.text))


@dataclass(frozen=True)
class _Char:
    text: str
    left: float
    top: float


def read_printed(path: Path, margin: float) -> Printed:
    """Leaves out what is within `margin` points of a page's top or foot: its head and footer."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as pdf:
            pages = [list(_characters(page, margin)) for page in pdf]
            destinations = list(_destinations(pdf))
    except (pypdfium2.PdfiumError, OSError) as fault:
        raise UnreadablePdf(str(fault)) from fault
    offsets = [0]
    for page in pages:
        offsets.append(offsets[-1] + len(page))
    return Printed(
        text="".join(char.text for page in pages for char in page),
        pages=[number for number, page in enumerate(pages, 1) for _ in page],
        starts={
            name: offsets[page] + _first_at(pages[page], x, y) for name, page, x, y in destinations
        },
    )


def _first_at(page: list[_Char], x: float, y: float) -> int:
    """The first character drawn below and to the right of a corner, and near it."""
    below = [
        (n, c)
        for n, c in enumerate(page)
        if not c.text.isspace() and c.left >= x - _SLACK and c.top <= y + _SLACK
    ]
    nearest = min(
        below, key=lambda found: (found[1].left - x) / 4 + (y - found[1].top), default=None
    )
    if nearest is None:
        return len(page)
    # A tall letter may be nearer than the small one that starts its line.
    first, candidates = nearest[0], {n for n, _ in below}
    while first - 1 in candidates and page[first - 1].left <= page[first].left:
        first -= 1
    return first


def _characters(page: Any, margin: float) -> Iterator[_Char]:
    import pypdfium2.raw as pdfium

    text, height = page.get_textpage(), page.get_height()
    for index in range(text.count_chars()):
        char = chr(pdfium.FPDFText_GetUnicode(text, index))
        left, bottom, _, top = text.get_charbox(index)
        if char.isspace() or (top > margin and bottom < height - margin):
            yield _Char(char, left, top)
    yield _Char("\n", 0, 0)


def _destinations(pdf: Any) -> Iterator[tuple[str, int, float, float]]:
    import pypdfium2.raw as pdfium

    for index in range(pdfium.FPDF_CountNamedDests(pdf)):
        name, size = ctypes.create_string_buffer(_LONGEST_NAME), ctypes.c_long(_LONGEST_NAME)
        destination = pdfium.FPDF_GetNamedDest(pdf, index, name, size)
        page = pdfium.FPDFDest_GetDestPageIndex(pdf, destination) if destination else -1
        if page >= 0 and size.value > 0:
            has, x, y, zoom = ctypes.c_int(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
            pdfium.FPDFDest_GetLocationInPage(destination, has, has, has, x, y, zoom)
            yield name.raw[: size.value - 2].decode("utf-16-le", "replace"), page, x.value, y.value
