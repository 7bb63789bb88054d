"""Tables of contents. Only a proven one is left out, and of it only what points at a heading."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, groupby, pairwise

from livingrules.importer.rows import table_as_paragraphs
from livingrules.readers.blocks import Block, Line, Omission

LEADER = re.compile(r"(?:[.·_] ?){4,}|(?:… ?){2,}")
PAGE_MARK = re.compile(r"\W*page [0-9]+\W*", re.I)  # as OCR programs write it
_HEADING = re.compile(
    r"(?:.*tableof|rules?)?contents?|index|inhalt(?:sverzeichnis)?|sommaire|tabledesmatières"
    r"|[ií]ndice|sommario|sumário|contenidos?|inhoud(?:sopgave)?|spistreści"
)
_PAGE = re.compile(
    r"(?:(?<![0-9,])[\s.·…_]|[0-9] )(?:p\. ?|page )?([0-9]{1,3})(?:[-–][0-9]{1,3})?$"
)
_NUMBER = re.compile(
    r"\W*(?:(?i:chapter|section|part|article|phase|step|appendix|rule) )?"
    r"([A-Za-z]?[0-9][\w.:]*?|(?:[A-Za-z]|[IVX]+)(?=[.:)]))[.:\])]*(?:\s|$)"
)
_NEXT_ENTRY = re.compile(rf"{LEADER.pattern}|\s(?=[0-9]+\.[0-9]+ )")
_MOST_WORDS = 14
_KEY_LENGTH = 18
_SURE_LENGTH = 10  # letters in common that make two titles the same
_MOST_ALIKE = 50
_FEWEST = 3
_MOST_STRAYS = 4  # lines in a row that may wrap, or name something that is only a picture
_LONGEST_COVER = 1500  # characters


@dataclass(frozen=True)
class Body:
    """`titles` are what the contents listed, as `key_of` gives them.

    `unproven` are the lines of the contents that stay, since they point at nothing.
    """

    blocks: list[Block]
    titles: frozenset[str]
    left_out: list[Omission]
    unproven: list[Line]


@dataclass(frozen=True, slots=True)
class _Row:
    """A line of the book, read as an entry or a heading would be."""

    block: Block
    line: Line
    text: str
    number: str
    key: str
    page: int | None
    is_short: bool


def key_of(text: str) -> str:
    """A title's first letters, which survive leaders, wrapping and changes of case."""
    number = _NUMBER.match(text)
    return _letters(text[number.end() if number else 0 :][:120])[:_KEY_LENGTH]


def is_contents_heading(text: str) -> bool:
    """ "1.3 Contents" lists what is in the box."""
    return len(text) < 60 and not _NUMBER.match(text) and bool(_HEADING.fullmatch(_letters(text)))


def without_contents(blocks: Sequence[Block], has_pages: bool) -> Body:
    book = _Book([_row(block, line) for block in blocks for line in block.lines], has_pages)
    gone: list[_Row] = []
    unproven: list[Line] = []
    left_out = []
    for run in book.runs():
        if not book.is_contents(run):
            continue
        proven = {*book.proven(run), *book.heading_of(run)}
        dropped = [book.rows[at] for at in sorted(proven)]
        gone += dropped
        rest = [
            r for at in run if at not in proven and not PAGE_MARK.match((r := book.rows[at]).text)
        ]
        unproven += [r.line for r in rest if r.page or r.number or r.block.kind == "heading"]
        for where, same in groupby(dropped, lambda row: row.line.where if has_pages else 0):
            text = " ".join(LEADER.sub(" … ", " ".join(row.text for row in same)).split())
            left_out.append(Omission("table of contents", where or dropped[0].line.where, text))
    lines = {id(row.line) for row in gone}
    kept = [rest for block in blocks for rest in _without(block, lines)]
    return Body(kept, frozenset(row.key for row in gone), left_out, unproven)


def _without(block: Block, gone: set[int]) -> Iterator[Block]:
    stay = [line for line in block.lines if id(line) not in gone]
    if len(stay) == len(block.lines):
        yield block
    elif block.kind == "table":
        yield from table_as_paragraphs(replace(block, lines=tuple(stay)), block.where)
    elif stay:
        yield replace(block, lines=tuple(stay))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _row(block: Block, line: Line) -> _Row:
    text = " ".join(line.text.split())
    bare = LEADER.sub(" ", text[:2000]).strip()
    number, page = _NUMBER.match(bare), _PAGE.search(bare, max(len(bare) - 16, 0))
    title = bare[: page.start() + 1] if page else bare
    is_short = len(bare.split()) <= _MOST_WORDS and block.kind != "figure"
    printed = number[1].replace(":", ".").removesuffix(".0") if number else ""
    return _Row(block, line, text, printed, key_of(title), int(page[1]) if page else None, is_short)


class _Book:
    """A book's lines, and which of them name which."""

    def __init__(self, rows: list[_Row], has_pages: bool) -> None:
        self.rows, self._has_pages = rows, has_pages
        self._offsets = [0, *accumulate(len(row.text) for row in rows)]
        self._heads: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._numbered: dict[str, list[int]] = defaultdict(list)
        for at, row in enumerate(rows):
            if (
                LEADER.search(row.text)
                or row.block.kind == "figure"
                or PAGE_MARK.fullmatch(row.text)
            ):
                continue
            for key in self._titles(row):
                self._heads[key[:_SURE_LENGTH]].append((at, key))
            if "." in row.number or (row.number and row.block.kind == "heading"):
                self._numbered[row.number].append(at)
        self._headings = [
            (n, _letters(r.text)) for n, r in enumerate(rows) if r.block.kind == "heading"
        ]
        self._titled = cache(self._lines_titled)

    def runs(self) -> Iterator[range]:
        """The stretches of lines that could be entries."""
        start = 0
        while start < len(self.rows):
            end = self._end_of_run(start) if self._is_entry(start) else start
            paged = [at for at in range(start, end) if self.rows[at].page is not None]
            # Where most entries have a page number, lines around them that have none are no entries.
            is_paged = 2 * len(paged) > end - start
            run = range(paged[0], paged[-1] + 1) if is_paged else range(start, end)
            if len(run) >= _FEWEST:
                yield run
            start = max(run.stop, start + 1)

    def is_contents(self, run: range) -> bool:
        """A price list or a sequence of play may name headings too, but not those of a whole book."""
        entries = [at for at in run if self.rows[at].key]
        found = {at: places for at in entries if (places := self._targets(at, run.stop))}
        if len(found) < max(_FEWEST, 0.6 * len(entries)):
            return False
        is_headed = bool(self.heading_of(run))
        pages = {at: page for at in found if (page := self.rows[at].page) is not None}
        is_paged = 2 * len(pages) > len(found)
        if is_paged and self._has_pages and self._pages_agree(pages, found):
            return True
        if is_paged and sum(a > b for a, b in pairwise(pages.values())) > 0.2 * len(pages):
            return False
        furthest = max(places[-1] for places in found.values())
        ahead = self._offsets[-1] - self._offsets[run.stop]
        if self._offsets[furthest] - self._offsets[run.stop] < 0.25 * ahead:
            return False
        numbers = [self.rows[at].number for at in found if "." in self.rows[at].number]
        is_of_chapters = len(numbers) >= 8 and len({n.split(".")[0] for n in numbers}) >= 3
        is_early = self._offsets[run.start] < 0.1 * self._offsets[-1]
        is_first = len(found) >= (4 if is_paged else 6) and self._follows_cover(run.start)
        return is_headed or is_first or (is_of_chapters and is_early)

    def proven(self, run: range) -> Iterator[int]:
        """The entries that point at something, with their wrapped lines and their page numbers."""
        heading, is_open = "", False
        for at in run:
            row = self.rows[at]
            if places := self._targets(at, run.stop):
                heading = "".join(
                    _letters(one.text) for n in places[:8] for one in self.rows[n : n + 4]
                )
            elif row.page and self._names_part_of_heading(row.key, run.stop):
                heading = ""
            elif row.key and not (is_open and not row.number and row.key in heading):
                is_open = False
                continue
            if row.text and row.block.kind != "figure":
                is_open = row.page is None
                yield at

    def heading_of(self, run: range) -> list[int]:
        """It may come after the entries in the file, or before the heads of their columns."""
        near = (run.start - 1, run.start - 2, run.stop)
        found = (n for n in near if 0 <= n < len(self.rows) and self.rows[n].block.kind != "figure")
        return [n for n in found if is_contents_heading(self.rows[n].text)][:1]

    def _names_part_of_heading(self, key: str, start: int) -> bool:
        return bool(key) and any(key in title for at, title in self._headings if at >= start)

    @staticmethod
    def _titles(row: _Row) -> set[str]:
        """A heading may wrap, or run on into its text."""
        is_title = row.is_short and not row.text.endswith((".", ",", ";"))
        keys = {row.key} if is_title or row.number else set()
        if row.line is row.block.lines[0] and row.text:
            keys.add(key_of(row.block.text) if row.block.kind == "heading" else "")
            keys.add(key_of(row.line.runs[0].text) if row.line.runs[0].bold else "")
            keys.add(key_of(re.split(r"(?<=[^\W\d]{2})[.:(]", row.text)[0]) if row.number else "")
        return keys - {""}

    def _lines_titled(self, key: str) -> list[int]:
        """Of two long titles, one may be cut short."""
        alike = self._heads.get(key[:_SURE_LENGTH], [])[-_MOST_ALIKE:]
        return [at for at, title in alike if key[: len(title)] == title[: len(key)]]

    def _targets(self, at: int, start: int) -> list[int]:
        """The lines from `start` on that an entry may point at. A line may hold several entries."""
        row = self.rows[at]
        if row.block.kind == "figure":
            return []
        keys = [key for part in _NEXT_ENTRY.split(row.text) if (key := key_of(part))]
        each = [self._titled(key) for key in (keys if len(keys) > 1 else [row.key])]
        if not all(places and places[-1] >= start for places in each):
            each = [[]]
        places = each[0][bisect_left(each[0], start) :]
        if row.number.isdigit() and row.page is None:  # "12 Cards" is a count
            places = [
                n
                for n in places
                if self.rows[n].number == row.number or not row.text.startswith(f"{row.number} ")
            ]
        is_rule = (
            "." in row.number
            or f"{row.number}.0 " in row.text[:8]
            or (row.number and row.page is not None)
        )
        same = (
            [n for n in self._numbered.get(row.number, [])[-_MOST_ALIKE:] if n >= start]
            if is_rule
            else []
        )
        return [n for n in places if n in same] or places or same

    def _is_entry(self, at: int) -> bool:
        row = self.rows[at]
        if not row.key or is_contents_heading(row.text):
            return False
        if LEADER.search(row.text):
            return True
        stops = (".", ";") if row.number else (".", ",", ";")
        is_title = row.is_short and not row.text.endswith(stops) and not row.text[0].islower()
        return is_title and bool(self._targets(at, at + 1))

    def _end_of_run(self, start: int) -> int:
        end = at = start + 1
        seen = {(self.rows[start].number, self.rows[start].key)}
        while at < len(self.rows) and at - end < _MOST_STRAYS:
            row = self.rows[at]
            if row.page is None and row.key and not LEADER.search(row.text):
                is_named = (row.number, row.key) in seen or row.key == self.rows[start].key
                if is_named or not row.is_short or (at > end + 1 and not self._is_by_number(at)):
                    break  # the book has begun
            if self._is_entry(at):
                seen.add((row.number, row.key))
                end = at + 1
            at += 1
        return end

    def _is_by_number(self, at: int) -> bool:
        return any(row.number for row in self.rows[at : at + 2])

    def _pages_agree(self, pages: dict[int, int], found: dict[int, list[int]]) -> bool:
        """Whether the headings stand on the pages that are given, whatever page the count starts on."""
        shifts = Counter(
            shift
            for at, page in pages.items()
            for shift in {self.rows[n].line.where - page for n in found[at]}
        )
        agreeing = max(shifts.values())
        return len(set(pages.values())) >= _FEWEST and agreeing >= max(4, 0.6 * len(pages))

    def _follows_cover(self, start: int) -> bool:
        if self._offsets[start] > _LONGEST_COVER:
            return False
        before = self.rows[:start]
        sections = sum(
            a.block.kind == "heading" and b.block.text.endswith((".", ":"))
            for a, b in pairwise(before[1:])
        )
        is_led_in = any(row.text.endswith((":", ".")) for row in before[-1:])
        return not (sections or is_led_in or any("." in row.number for row in before))
