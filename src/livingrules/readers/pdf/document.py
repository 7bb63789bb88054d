"""A PDF as a document. Pages are read in batches, so that only the text grows with the book."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from livingrules.model.diagnostics import failure
from livingrules.pdf.geometry import Box
from livingrules.pdf.opening import Pdf, open_pdf
from livingrules.pdf.pages import UNREADABLE, Page
from livingrules.readers.blocks import Block, Document, Omission
from livingrules.readers.headings import with_headings
from livingrules.readers.pdf.columns import Cutter
from livingrules.readers.pdf.figures import take_figures
from livingrules.readers.pdf.furniture import find_furniture, printed_numbers
from livingrules.readers.pdf.paragraphs import Paragrapher, usual_leading
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.rows import ColumnLine, column_rows
from livingrules.readers.pdf.segments import segments_of, usual_size
from livingrules.readers.pdf.tables import with_tables

_BATCH = 32
_OCR = "give it a text layer with OCRmyPDF (ocrmypdf --force-ocr scan.pdf book.pdf), and use that"


def read_pdf(
    data: bytes | Path,
    name: str,
    pages: range | None = None,
    on_page: Callable[[int, int], None] = lambda done, total: None,
    on_rows: Callable[[list[ColumnLine]], None] = lambda rows: None,
) -> Document:
    """`on_rows` gets each column's lines, with their words' places, in reading order."""
    with open_pdf(data, name) as pdf:
        reader = _Reader(pdf, on_rows)
        every = range(1, pdf.page_count + 1)
        numbers = every if pages is None else range(pages.start, min(pages.stop, every.stop))
        if not numbers:
            hint = f"choose among pages 1-{pdf.page_count}, counted from the file's first"
            raise failure(None, f"{name} has only {pdf.page_count} pages", hint)
        for batch in _batches(numbers):
            read = []
            for number in batch:
                read.append(pdf.page(number))
                on_page(number - numbers.start + 1, len(numbers))
            reader.add(read)
    document = reader.finish()
    characters = Counter(char for block in document.blocks for char in block.text)
    scanned = sum(omission.what == "page with no text" for omission in document.left_out)
    if not characters or (scanned > len(numbers) / 2 and characters.total() < 100 * len(numbers)):
        raise failure(None, f"{name} has no text: it is a scan, or only pictures", _OCR)
    if characters[UNREADABLE] > characters.total() / 5:
        raise failure(None, f"the fonts of {name} do not say which letters they show", _OCR)
    return document


def _batches(numbers: range) -> Iterator[range]:
    count = -(-len(numbers) // _BATCH)
    for index in range(count):
        yield numbers[index * len(numbers) // count : (index + 1) * len(numbers) // count]


class _Reader:
    def __init__(self, pdf: Pdf, on_rows: Callable[[list[ColumnLine]], None]) -> None:
        self._pdf, self._on_rows = pdf, on_rows
        self._remarks: list[Omission] = []
        self._paragrapher = Paragrapher()
        self._blocks: list[Block] = []
        self._left_out: list[Omission] = []
        self._furniture: dict[int, str] = {}
        self._labels: dict[int, str] = {}
        self._columns = 0
        self._raw_texts: dict[int, str] = {}

    def add(self, pages: Sequence[Page]) -> None:
        self._raw_texts |= {page.number: page.raw_text.replace("\f", " ") for page in pages}
        em = usual_size(word for page in pages for word in page.words)
        layouts = [
            PageLayout(page, em, partial(self._pdf.draw, page), segments_of(page), page.sideways)
            for page in pages
        ]
        texts = {one.page.number: (one.page.box, one.body) for one in layouts}
        furniture, cutter = find_furniture(texts, em), Cutter(em)
        for layout in layouts:
            layout.take(furniture[layout.page.number])
        take_figures(layouts)
        for layout in layouts:
            number = layout.page.number
            cutter.learn(layout.body, _level_rulings(layout))
            self._furniture[number] = " ".join(one.text for one in furniture[number])
            self._labels[number] = layout.page.label or str(number)
            self._left_out += layout.left_out
            self._remarks += layout.remarks
            for what, text in (
                ("running head or footer", self._furniture[number]),
                ("sideways text", " ".join(word.text for word in layout.sideways)),
            ):
                self._left_out += [Omission(what, number, text)] if text else []
        items = [item for layout in layouts for item in self._in_order(layout, cutter)]
        leading = usual_leading((item for item in items if isinstance(item, ColumnLine)), em)
        self._blocks += self._paragrapher.add(items, leading)

    def _in_order(self, layout: PageLayout, cutter: Cutter) -> Iterator[ColumnLine | Block]:
        """A region comes before the first line that stands below its top, in its own column."""
        number, waiting = layout.page.number, sorted(layout.regions, key=lambda one: one.box.top)
        for column in cutter.columns(layout.body, _level_rulings(layout)):
            self._columns += 1
            rows = column_rows(column, number, self._columns)
            self._on_rows(rows)
            left, right = min(one.left for one in column), max(one.right for one in column)
            for item in with_tables(rows):
                for region in [one for one in waiting if isinstance(item, ColumnLine)]:
                    box = region.box
                    if (
                        isinstance(item, ColumnLine)
                        and box.top < item.baseline
                        and box.left < right
                        and left < box.right
                    ):
                        waiting.remove(region)
                        yield from self._region(region, number)
                yield item
        for region in waiting:
            yield from self._region(region, number)

    def _region(self, region: Region, number: int) -> list[Block]:
        if region.segments and region.kind != "figure":
            self._columns += 1
            self._on_rows(column_rows(region.segments, number, self._columns))
        return region.blocks

    def finish(self) -> Document:
        blocks = [*self._blocks, *self._paragrapher.finish()]
        sizes: Counter[float] = Counter()
        for block in blocks:
            for line in block.lines if block.kind != "table" else ():
                sizes[line.size] += len(line.text)
        em = max(sizes, key=sizes.__getitem__, default=1)
        for index, block in enumerate(blocks):
            if block.kind != "table":
                lines = (replace(line, size=round(line.size / em, 2)) for line in block.lines)
                blocks[index] = replace(block, lines=tuple(lines))
        return Document(
            tuple(with_headings(blocks)),
            "page",
            left_out=tuple(self._left_out),
            remarks=tuple(self._remarks),
            page_names=printed_numbers(self._furniture) or self._labels,
            file_text="\f".join(
                self._raw_texts.get(n + 1, "") for n in range(max(self._raw_texts))
            ),
        )


def _level_rulings(layout: PageLayout) -> list[Box]:
    return [box for box in layout.page.rulings if box.width > box.height]
