"""Which pictures make one figure together, and where a figure stands in its column."""

from itertools import combinations

from livingrules.pdf.geometry import Box, around, covered, gaps
from livingrules.readers.blocks import Placement
from livingrules.readers.pdf.figures.labels import Figure
from livingrules.readers.pdf.pictures import placement_of
from livingrules.readers.pdf.regions import PageLayout

_WIDEST_BESIDE = 0.4  # of the page


class Placer:
    """Judges by the page's `running` lines of text, of which some are `prose`."""

    def __init__(self, layout: PageLayout, running: list[Box], prose: list[Box]) -> None:
        self._layout, self._em, self._running, self._prose = layout, layout.em, running, prose

    def grouped(self, figures: list[Figure]) -> list[Figure]:
        """Pictures in a row or a stack are one figure."""
        while True:
            gone: set[Figure] = set()
            for one, other in combinations(figures, 2):
                if one not in gone and other not in gone and self._go_together(one, other):
                    gone.add(other)
                    one.art = around((one.art, other.art))
                    one.shapes += other.shapes
                    one.labels += other.labels
                    one.notes += other.notes
                    one.caption += other.caption
            if not gone:
                return figures
            figures = [figure for figure in figures if figure not in gone]

    def placement(self, box: Box) -> Placement:
        is_narrow = box.width < _WIDEST_BESIDE * self._layout.page.box.width
        return "beside" if is_narrow and self._is_beside(box) else placement_of(self._layout, box)

    def _go_together(self, one: Figure, other: Figure) -> bool:
        first, second, em = one.box, other.box, self._em
        across, down = gaps(first, second)
        if across > 4 * em or down > 1.2 * em or (one.caption and other.caption):
            return False
        if covered(around((first, second)).grown(-em / 3), self._running):
            return False
        if across < 0:
            is_captioned = any(part.caption or len(part.notes) == 1 for part in (one, other))
            is_list = self._is_beside(first) and self._is_beside(second)
            return down < -em / 2 or not (is_captioned or is_list)
        gap = min(first.right, second.right) + across / 2
        is_gutter = self._prose and not any(line.left < gap < line.right for line in self._prose)
        return -down > min(first.height, second.height) / 2 and not is_gutter

    def _is_beside(self, box: Box) -> bool:
        """Whether a line runs beside it, within its own column."""
        em, middle = self._em, box.middle[0]
        for line in self._running:
            is_level = box.top < line.middle[1] < box.bottom and not box.holds(*line.middle)
            if is_level and gaps(line, box)[0] < 2.5 * em:
                start, end = sorted((middle, line.middle[0]))
                is_small = box.width < 6 * em and line.left > middle
                if is_small or any(one.left < start and end < one.right for one in self._prose):
                    return True
        return False
