"""A page turned on its side, for the charts that are printed so."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from livingrules.pdf.drawing import NOTHING, Without
from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.segments import segments_of

_FEWEST_WORDS = 9


def turned_layouts(layout: PageLayout) -> Iterator[PageLayout]:
    """One for each way in which much of its text runs, other than upright."""
    page = layout.page
    for turns, count in Counter(word.face.turns for word in layout.sideways).items():
        if turns is None or count < _FEWEST_WORDS:
            continue
        turn = partial(Box.turned, turns=page.turns, to=turns)
        turned = replace(
            page,
            turns=turns,
            box=turn(page.box),
            words=[replace(word) for word in layout.sideways if word.face.turns == turns],
            sideways=[word for segment in layout.body for word in segment.words],
            shapes=[
                replace(shape, box=turn(shape.box), rulings=tuple(map(turn, shape.rulings)))
                for shape in page.shapes
            ],
        )
        draw = partial(_draw, layout, turns)
        yield replace(
            layout,
            page=turned,
            draw=draw,
            body=segments_of(turned),
            sideways=turned.sideways,
            regions=[],
        )


def _draw(
    layout: PageLayout, turns: int, box: Box, scale: float, without: Without = NOTHING
) -> Any:
    turn = partial(Box.turned, turns=turns, to=layout.page.turns)
    without = replace(without, text=[*map(turn, without.text)], labels=[*map(turn, without.labels)])
    return layout.draw(turn(box), scale, without).rotate(
        90 * (layout.page.turns - turns), expand=True
    )


def turned_back(region: Region, turned: PageLayout, layout: PageLayout) -> Region:
    """The region as it stands on the upright page, with the same blocks."""
    whole = around((region.box, *(segment.box for segment in region.segments)))
    box = whole.turned(turned.page.turns, layout.page.turns)
    words = [word for word in layout.sideways if box.holds(*layout.page.box_of(word).middle)]
    return replace(region, box=box, segments=layout.within(box), sideways=words)
