"""A PDF as a document. Pages are read in batches, so that only the text grows with the book."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from livingrules.model.diagnostics import failure
from livingrules.pdf.opening import open_pdf
from livingrules.pdf.pages import UNREADABLE, Page, is_ruling
from livingrules.readers.blocks import Block, Document, Omission
from livingrules.readers.headings import with_headings
from livingrules.readers.pdf.columns import Cutter
from livingrules.readers.pdf.furniture import find_furniture, printed_numbers
from livingrules.readers.pdf.paragraphs import Paragrapher, usual_leading
from livingrules.readers.pdf.pictures import labels_in, pictures_of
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
    reader = _Reader(on_rows)
    with open_pdf(data, name) as pdf:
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
    def __init__(self, on_rows: Callable[[list[ColumnLine]], None]) -> None:
        self._on_rows = on_rows
        self._paragrapher = Paragrapher()
        self._blocks: list[Block] = []
        self._left_out: list[Omission] = []
        self._furniture: dict[int, str] = {}
        self._labels: dict[int, str] = {}
        self._columns = 0

    def add(self, pages: Sequence[Page]) -> None:
        em = usual_size(word for page in pages for word in page.words)
        texts = {page.number: (page.box, segments_of(page)) for page in pages}
        furniture = find_furniture(texts, em)
        cutter, bodies = Cutter(em), []
        for page in pages:
            number, segments = page.number, texts[page.number][1]
            pictures = pictures_of(page)
            labels = labels_in(pictures, segments, em)
            gone = {segment.order for segment in (*furniture[number], *labels)}
            body = [segment for segment in segments if segment.order not in gone]
            rulings = [box for box in page.drawings if is_ruling(box)]
            cutter.learn(body, rulings)
            bodies.append((number, body, rulings))
            self._furniture[number] = " ".join(one.text for one in furniture[number])
            self._labels[number] = page.label or str(number)
            if not body and page.pictures:
                self._left_out.append(Omission("page with no text", number))
            else:
                self._left_out += [Omission("picture", number)] * len(pictures)
            for what, text in (
                ("running head or footer", self._furniture[number]),
                ("label in a picture", " ".join(one.text for one in labels)),
                ("sideways text", " ".join(word.text for word in page.sideways)),
            ):
                self._left_out += [Omission(what, number, text)] if text else []
        items: list[ColumnLine | Block] = []
        for number, body, rulings in bodies:
            for column in cutter.columns(body, rulings):
                self._columns += 1
                rows = column_rows(column, number, self._columns)
                self._on_rows(rows)
                items += with_tables(rows)
        leading = usual_leading((item for item in items if isinstance(item, ColumnLine)), em)
        self._blocks += self._paragrapher.add(items, leading)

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
            page_names=printed_numbers(self._furniture) or self._labels,
        )
