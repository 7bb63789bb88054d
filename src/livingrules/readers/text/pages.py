"""A text's lines, without the running heads and page numbers around its form feeds."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from livingrules.readers.blocks import Line, Omission

_EDGE_LINES = 3
_NEARBY_PAGES = 4
_WHOLE_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,4}(?!\w|\.\w)")

# A line's wording, and how far a number that was taken out of it is from its page's.
_Pattern = tuple[str, int | None]


@dataclass(frozen=True)
class TypedLine:
    """A line as it was typed, with its indentation. `styled` is the same, if its type is known."""

    raw: str
    where: int
    styled: Line | None = None

    @cached_property
    def text(self) -> str:
        return " ".join(self.raw.split())

    @property
    def indent(self) -> int:
        spaced = self.raw.expandtabs()
        return len(spaced) - len(spaced.lstrip())


@dataclass
class TextPages:
    """A text's lines, the number printed on each page, and the furniture that was left out."""

    lines: list[TypedLine] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    left_out: list[Omission] = field(default_factory=list)


def read_pages(texts: list[str], wanted: range | None) -> TextPages:
    pages = {
        number: deque(TypedLine(raw, number) for raw in text.split("\n"))
        for number, text in enumerate(texts, 1)
    }
    seen: dict[_Pattern, set[int]] = defaultdict(set)
    for lines in pages.values():
        filled = [line for line in lines if line.text]
        for line in filled[:_EDGE_LINES] + filled[-_EDGE_LINES:]:
            for pattern in _patterns(line):
                seen[pattern].add(line.where)
    needed = 2 if len(pages) <= 4 else 3
    read = TextPages()
    for number, lines in pages.items():
        if wanted is None or number in wanted:
            for edge in (0, -1):
                _strip_edge(lines, edge, seen, needed, read)
            read.lines += lines
    return read


def _strip_edge(
    lines: deque[TypedLine], edge: int, seen: dict[_Pattern, set[int]], needed: int, read: TextPages
) -> None:
    while lines:
        line = lines[edge]
        if line.text:
            nearby = range(line.where - _NEARBY_PAGES, line.where + _NEARBY_PAGES + 1)
            repeated = [
                offset
                for wording, offset in _patterns(line)
                if sum(page in seen.get((wording, offset), ()) for page in nearby) >= needed
            ]
            if not repeated:
                return
            if (offset := repeated[-1]) is not None:
                read.names[line.where] = str(line.where + offset)
            what = "running head" if re.search(r"[^\W\d]", line.text) else "page number"
            read.left_out.append(Omission(what, line.where, line.text))
        del lines[edge]


def _patterns(line: TypedLine) -> Iterator[_Pattern]:
    text = line.text
    yield text, None
    numbers = list(_WHOLE_NUMBER.finditer(text))
    for number in numbers[:2] + numbers[-2:]:
        rest = (text[: number.start()] + text[number.end() :]).strip()
        yield rest, int(number[0]) - line.where
