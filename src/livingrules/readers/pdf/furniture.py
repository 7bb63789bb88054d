"""Running heads, footers and page numbers: what stands at the same height on page after page."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from livingrules.pdf.geometry import Box
from livingrules.pdf.words import Face
from livingrules.readers.pdf.segments import LineSegment, rows_of, usual_size

_MARGIN = 0.14  # of the page's height
_DEEPEST = 3  # rows from the edge
_PAGE_NUMBER = re.compile(
    r"(?:page|p\.|seite|página)?[\s–—-]*(?:[A-Z]{1,2}-?)?(?:[0-9]{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?[0-9]+)?[\s–—-]*",
    re.I,
)
_WHOLE_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,4}(?![\w]|[.,][0-9])")


@dataclass(frozen=True)
class _Row:
    page: int
    segments: list[LineSegment]
    from_edge: float  # negative at the foot
    gap: float  # to the next baseline inward
    size: float
    text: str
    is_spread: bool  # its page is wider than high, and so may be two

    @property
    def steps(self) -> set[tuple[int, int]]:
        """What would make its numbers page numbers: the pages to a sheet, and the offset."""
        numbers = map(int, _WHOLE_NUMBER.findall(self.text))
        rates = (1, 2) if self.is_spread else (1,)
        return {(rate, number - rate * self.page) for number in numbers for rate in rates}

    @property
    def has_page_number(self) -> bool:
        return any(_PAGE_NUMBER.fullmatch(segment.text) for segment in self.segments)

    @property
    def faces(self) -> set[Face]:
        return {segment.words[0].face for segment in self.segments}

    @property
    def pattern(self) -> str:
        return " ".join(sorted(re.sub(r"[0-9]+", "#", self.text).split()))


def find_furniture(
    pages: Mapping[int, tuple[Box, list[LineSegment]]], body_size: float
) -> dict[int, list[LineSegment]]:
    edges = [
        edge for number, (box, segments) in pages.items() for edge in _edges(number, box, segments)
    ]
    every = [row for edge in edges for row in edge]
    found: dict[int, list[LineSegment]] = {number: [] for number in pages}
    for edge in edges:
        depth = 0
        for position, row in enumerate(edge, 1):
            level = [other for other in every if abs(other.from_edge - row.from_edge) < 2.5]
            if _is_furniture(row, level, len(pages), body_size, is_outermost=position == depth + 1):
                depth = position
        for row in edge[:depth]:
            if not _opens_chapter(row, every, pages[row.page][1], len(pages), body_size):
                found[row.page] += row.segments
    _add_strays(found, edges)
    return found


def _add_strays(found: dict[int, list[LineSegment]], edges: list[list[_Row]]) -> None:
    """A head is known by its words and place, though it shares its line with something else."""
    known: dict[str, list[LineSegment]] = {}
    for segment in (one for segments in found.values() for one in segments):
        known.setdefault(segment.text.lower(), []).append(segment)
    for row in (edge[0] for edge in edges if edge):
        for one in row.segments:
            twins = [t for t in known.get(one.text.lower(), ()) if t.box.overlap(one.box)]
            if len(twins) >= max(3, len(found) / 3) and one not in found[row.page]:
                found[row.page].append(one)


def printed_numbers(furniture: Mapping[int, str]) -> dict[int, str]:
    """Each page's number, from the numbers in its furniture that keep step with the pages."""
    names: dict[int, str] = {}
    numbers = {
        page: list(map(int, _WHOLE_NUMBER.findall(text))) for page, text in furniture.items()
    }
    spreads = sum(
        any(
            {n + 1, n + 2} <= {*found, *numbers.get(page + 1, ())} and n + 1 in found for n in found
        )
        for page, found in numbers.items()
    )
    rate = 2 if spreads > len(numbers) / 3 else 1
    offsets = {page: [n - rate * page for n in sorted(found)] for page, found in numbers.items()}
    votes = Counter(offset for found in offsets.values() for offset in set(found))
    known = {
        page: max(steady, key=votes.__getitem__) if rate == 1 else steady[0]
        for page, found in offsets.items()
        if (steady := [offset for offset in found if votes[offset] >= min(2, len(furniture))])
    }
    offset = next(iter(known.values()), None)
    for page in furniture:
        offset = known.get(page, offset)
        if offset is not None:
            own = (str(n) for n in range(rate * page + offset, rate * (page + 1) + offset) if n > 0)
            names[page] = "–".join(own)
    return names


def _edges(number: int, box: Box, segments: list[LineSegment]) -> Iterator[list[_Row]]:
    rows, margin = rows_of(segments), _MARGIN * (box.bottom - box.top)
    for inward, edge in ((rows, box.top), (rows[::-1], box.bottom)):
        baselines = [row[0].baseline for row in inward[: _DEEPEST + 1]]
        yield [
            _Row(
                number,
                row,
                baseline - edge,
                abs(inner - baseline),
                usual_size(word for segment in row for word in segment.words),
                " ".join(segment.text for segment in row),
                box.width > box.height,
            )
            for row, baseline, inner in zip(
                inward[:_DEEPEST], baselines, [*baselines[1:], float("inf")], strict=False
            )
            if abs(baseline - edge) < margin
        ]


def _is_furniture(
    row: _Row, level: list[_Row], pages: int, body_size: float, is_outermost: bool
) -> bool:
    """`level` holds the rows of all pages that stand at this one's height."""
    is_apart = row.gap > 1.5 * body_size
    is_pair = row.is_spread and len(row.segments) == 2
    parts = [segment.text for segment in row.segments] if is_pair else [row.text]
    is_number = all(map(_PAGE_NUMBER.fullmatch, parts))
    is_display = row.from_edge > 0 and row.size > 1.5 * body_size  # it may be a chapter's number
    if is_outermost and is_apart and is_number and not is_display:
        return True
    is_small = row.size < 1.2 * body_size
    level = [other for other in level if other is row or other.page != row.page]
    is_bold = all(face.bold for face in row.faces) and row.size >= body_size
    is_unique = sum(other.pattern == row.pattern for other in level) < 2
    if row.from_edge > 0 and is_unique and (is_bold or not is_small) and row.text[0].isdigit():
        return False  # chapters of a page each are numbered in step with the pages
    in_step = sum(bool(other.steps & row.steps) for other in level if other.has_page_number)
    if is_outermost and is_apart and row.has_page_number and in_step >= max(2, 0.7 * len(level)):
        return True
    same = sum(
        other.text == row.text or (is_small and other.pattern == row.pattern)
        for other in level
        if abs(other.size - row.size) < 0.15 * row.size
    )
    # Where the body begins, nearly every page has a row, and few of them are alike.
    if same >= max(2, pages / 5) or (
        is_outermost and is_apart and same >= 2 and 2 * same > len(level)
    ):
        return is_apart or 2 * same > len(level)
    # A head that names its chapter or its rules changes, but always stands apart.
    level = [other for other in level if other.faces & row.faces]
    apart = sum(other.gap > 1.7 * body_size for other in level)
    if not (is_outermost and len(level) >= max(2, pages / 3) and apart >= 0.9 * len(level)):
        return False
    if not is_small:
        texts = Counter(other.text for other in level)
        return texts[row.text] > 1 and len(texts) <= 0.6 * len(level)
    if row.text.endswith(".") and len(row.text.split()) > 4 and same < 2:
        return False  # a footnote
    numbered = Counter(step for other in level for step in other.steps)
    return (
        row.size < 0.95 * body_size
        or len({other.pattern for other in level}) <= 0.7 * len(level)
        or max(numbered.values(), default=0) >= max(2, 0.7 * len(level))
    )


def _opens_chapter(
    row: _Row, every: list[_Row], segments: list[LineSegment], pages: int, body_size: float
) -> bool:
    """A large head that changes with the chapter may be the only heading that the chapter has."""
    if row.size < 1.2 * body_size or row.from_edge < 0 or row.has_page_number:
        return False
    twins = [other.page for other in every if other.text == row.text]
    is_repeated = sum(one.text.lower() == row.text.lower() for one in segments) > 1
    is_throughout = max(twins) - min(twins) >= 0.7 * (pages - 1) or len(twins) < 2
    return row.page == min(twins) and not is_throughout and not is_repeated
