"""Running heads, footers and page numbers: what stands at the same height on page after page."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from livingrules.pdf.geometry import Box
from livingrules.pdf.pages import Face
from livingrules.readers.pdf.segments import LineSegment, rows_of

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
            found[row.page] += row.segments
    return found


def printed_numbers(furniture: Mapping[int, str]) -> dict[int, str]:
    """Each page's number, from the numbers in its furniture that keep step with the pages."""
    offsets = {
        page: [int(number) - page for number in _WHOLE_NUMBER.findall(text)]
        for page, text in furniture.items()
    }
    votes = Counter(offset for found in offsets.values() for offset in set(found))
    known = {
        page: max(steady, key=votes.__getitem__)
        for page, found in offsets.items()
        if (steady := [offset for offset in found if votes[offset] >= min(2, len(furniture))])
    }
    names, offset = {}, next(iter(known.values()), None)
    for page in furniture:
        offset = known.get(page, offset)
        if offset is not None:
            names[page] = str(page + offset) if page + offset > 0 else ""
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
                max(segment.size for segment in row),
                " ".join(segment.text for segment in row),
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
    if is_outermost and is_apart and _PAGE_NUMBER.fullmatch(row.text):
        return True
    is_small = row.size < 1.2 * body_size
    same = sum(
        other.text == row.text or (is_small and other.pattern == row.pattern) for other in level
    )
    # Where the body begins, nearly every page has a row, and few of them are alike.
    if same >= max(2, pages / 5) or (
        is_outermost and is_apart and same >= 2 and 2 * same > len(level)
    ):
        return is_apart or 2 * same > len(level)
    # A head that names its chapter or its rules changes, but always stands apart.
    level = [other for other in level if other.faces & row.faces]
    apart = sum(other.gap > 1.7 * body_size for other in level)
    if not (
        is_small and is_outermost and len(level) >= max(2, pages / 3) and apart >= 0.9 * len(level)
    ):
        return False
    numbered = Counter(
        int(number) - other.page for other in level for number in _WHOLE_NUMBER.findall(other.text)
    )
    return (
        row.size < 0.95 * body_size
        or len({other.pattern for other in level}) <= 0.7 * len(level)
        or max(numbered.values(), default=0) >= max(2, 0.7 * len(level))
    )
