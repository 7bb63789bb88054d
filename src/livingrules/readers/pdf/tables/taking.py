"""Taking a page's charts out of its text: the ruled ones, then the banded, then the unruled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.words import Word
from livingrules.readers.blocks import ICON, Omission, Run, Runs, text_of
from livingrules.readers.pdf.pictures import picture_of, picture_region
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.segments import LineSegment, runs_of
from livingrules.readers.pdf.tables.areas import banded_areas, stacked_areas, text_areas
from livingrules.readers.pdf.tables.captions import (
    is_numbered,
    notes_below,
    notes_within,
    title_above,
)
from livingrules.readers.pdf.tables.charts import PrintedChart, chart_of, sections
from livingrules.readers.pdf.tables.continued import Found, join_continued
from livingrules.readers.pdf.tables.grid import Cell, ChartGrid
from livingrules.readers.pdf.tables.icons import icons_among, pictures_on
from livingrules.readers.pdf.tables.judging import is_chart
from livingrules.readers.pdf.tables.landscape import turned_back, turned_layouts
from livingrules.readers.pdf.tables.margins import grown, widened, with_turned_heads
from livingrules.readers.pdf.tables.pieces import CellPiece, TextLine, lines_of, sideways_pieces
from livingrules.readers.pdf.tables.rulings import Rulings, lattices, rulings_of, stacks
from livingrules.readers.pdf.tables.wording import CellJoiner

_MOST_SHAPES = 1500  # on one chart; more make a drawing


def take_tables(layouts: Sequence[PageLayout]) -> None:
    wording = CellJoiner(layouts)
    found = []
    for layout in layouts:
        found += _PageCharts(layout, wording).take_all()
        for turned in turned_layouts(layout):
            for one in _PageCharts(turned, wording).take_all():
                one.region.blocks.extend(chart.block() for chart in one.charts)
            for region in turned.regions:
                layout.add(turned_back(region, turned, layout))
    join_continued(found)
    for one in found:
        one.region.blocks.extend(chart.block() for chart in one.charts)


class _PageCharts:
    def __init__(self, layout: PageLayout, wording: CellJoiner) -> None:
        self._layout, self._wording = layout, wording
        self._rulings = rulings_of(layout.page.shapes)
        self._found: list[Found] = []

    def take_all(self) -> list[Found]:
        layout, unwalled = self._layout, replace(self._rulings, uprights=[])
        for lattice in lattices(self._rulings):
            self._take(self._with_margins(lattice), lattice, True)
        for stack in stacks(self._rulings):
            for box in banded_areas(layout, stack):
                once = grown(layout, widened(layout, box), True)
                self._take(
                    once if once == box else grown(layout, widened(layout, once), True),
                    unwalled,
                    True,
                )
        for areas in (text_areas, stacked_areas):
            for box in areas(layout):
                self._take(grown(layout, box, False), unwalled, False)
        return self._found

    def _with_margins(self, lattice: Rulings) -> Box:
        """Heads and die rolls may be printed outside the lines."""
        return grown(self._layout, widened(self._layout, lattice.box), True, is_framed=True)

    def _take(self, box: Box, rulings: Rulings, is_drawn: bool) -> None:
        layout, page = self._layout, self._layout.page
        box = with_turned_heads(layout, box)
        segments = layout.within(box)
        if len(segments) < 3 or any(one.box.grown(-3).overlap(box) for one in layout.regions):
            return
        inner = box.grown(-1)
        boxed = [
            u
            for u in self._rulings.uprights
            if u.height > 1.2 * layout.em and inner.holds(*u.middle)
        ]
        if len(boxed) > 3 and not rulings.uprights:
            return  # the labels of counters, or of a diagram's boxes
        sideways = [word for word in layout.sideways if box.holds(*page.box_of(word).middle)]
        if len(sideways) > 2 * sum(len(one.words) for one in segments):
            return  # it is read from its side
        lines = _with(
            lines_of(segments, rulings.uprights), sideways_pieces(page, sideways, rulings.uprights)
        )
        drawn = [
            *rulings.uprights,
            *(line for line in (*rulings.levels, *rulings.shades) if line.width > 3 * layout.em),
        ]
        shapes = pictures_on(page.shapes, box, drawn, layout.em)
        if len(shapes) > _MOST_SHAPES:
            return
        grid = ChartGrid(box, lines, icons_among(shapes, lines, layout.em), rulings)
        if not is_chart(grid, is_drawn, page.shapes):
            return
        if grid.is_doubtful or any(word.face.turns is None for word in sideways):
            layout.add(picture_region(layout, box.grown(2)))
            text = " ".join(piece.text for piece in lines[0])
            layout.remarks.append(Omission("chart kept as a picture", page.number, text))
        else:
            self._add(grid, segments, sideways)

    def _add(self, grid: ChartGrid, segments: list[LineSegment], sideways: list[Word]) -> None:
        layout, box = self._layout, grid.box
        charts: list[PrintedChart] = []
        for titles, cells, notes in sections(grid):
            chart = chart_of(grid, cells, layout.page.number, self._read)
            named = [piece for cell in titles for piece in cell.pieces]
            if not charts and named and is_numbered((first := _in_lines(named)[0])[0].text):
                box = box._replace(top=first[0].box.bottom + 1)
                segments = [one for one in segments if one.baseline > box.top]
                named = [piece for piece in named if piece not in first]
            chart.title = text_of(self._read(named))
            chart.notes = [note for cell in notes for note in self._notes(cell)]
            charts.append(chart)
        title = [] if charts[0].title else title_above(layout, box)
        charts[0].title += "".join(one.text for one in title)
        segments = [*title, *segments]
        for note in notes_below(layout, box, " ".join(cell.text for cell in grid.cells)):
            lines = [runs_of(word for one in line for word in one.words) for line in note]
            charts[-1].notes.append(self._wording.joined(lines))
            segments += [one for line in note for one in line]
        box = around((box, *(one.box for one in title)))
        region = Region("table", box, segments, [], sideways)
        layout.add(region)
        self._found.append(Found(layout, region, charts))

    def _read(self, pieces: list[CellPiece]) -> Runs:
        return self._wording.joined(self._runs(one) for line in _in_lines(pieces) for one in line)

    def _runs(self, piece: CellPiece) -> Runs:
        if piece.shapes:
            return (Run(ICON, icon=picture_of(self._layout, piece.box)),)
        if not piece.is_sideways:
            return runs_of(piece.words)
        ends = [n for n, (a, b) in enumerate(pairwise(piece.words), 1) if b.left < a.left]
        return self._wording.joined(
            runs_of(piece.words[a:b]) for a, b in pairwise([0, *ends, None])
        )

    def _notes(self, cell: Cell) -> Iterator[Runs]:
        lines = _in_lines(cell.pieces)
        starts = notes_within([" ".join(piece.text for piece in line) or ICON for line in lines])
        for start, end in pairwise([*starts, None]):
            yield self._read([piece for line in lines[start:end] for piece in line])


def _in_lines(pieces: list[CellPiece]) -> list[TextLine]:
    """In reading order. An icon comes before the text that stands beside it at its right."""
    texts = [piece for piece in pieces if piece.words]
    for icon in (piece for piece in pieces if piece.shapes):
        beside = [one for one in texts if icon.box.top < one.y < icon.box.bottom]
        icon.baseline = min((one.baseline for one in beside), default=icon.baseline)
    return _with([], pieces)


def _with(lines: list[TextLine], pieces: list[CellPiece]) -> list[TextLine]:
    """The lines, with each piece put into the one that it stands on."""
    for piece in pieces:
        line = next((one for one in lines if abs(one[0].y - piece.y) < 0.5 * piece.size), None)
        if line is None:
            lines.append(line := [])
        line.append(piece)
    in_order = (sorted(line, key=lambda piece: piece.box.left) for line in lines)
    return sorted(in_order, key=lambda line: line[0].y)
