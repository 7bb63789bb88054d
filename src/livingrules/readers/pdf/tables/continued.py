"""Charts that run on from the foot of one column or page to the head of the next."""

import re
from dataclasses import dataclass
from itertools import pairwise

from livingrules.pdf.geometry import Box
from livingrules.readers.blocks import Omission, Run, merged, text_of
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.tables.charts import PrintedChart

_CONTINUED = re.compile(r"\bcont(?:inued|\.|[’']d)", re.I)


@dataclass(frozen=True)
class Found:
    """The charts of one region, whose blocks are still to be made."""

    layout: PageLayout
    region: Region
    charts: list[PrintedChart]


def join_continued(found: list[Found]) -> None:
    """From the last back, so that a chart may run over many pages."""
    lasts = [one for one in found if not _has_beyond(one, below=True)]
    firsts = [one for one in found if not _has_beyond(one, below=False)]
    in_order = sorted(
        found,
        key=lambda one: (one.layout.page.number, one.region.box.left // 100, one.region.box.top),
    )
    for before, after in reversed(list(pairwise(in_order))):
        is_next = any(one is before for one in lasts) and any(one is after for one in firsts)
        if (
            is_next
            and _is_next_column(before, after)
            and _goes_on(before.charts[-1], after.charts[0])
        ):
            rest = after.charts.pop(0)
            heads = (
                text_of(cell)
                for row in rest.rows[: _repeated(before.charts[-1], rest)]
                for cell in row
            )
            if text := " ".join(filter(None, (rest.title, *heads))):
                after.layout.left_out.append(
                    Omission("repeated head of a chart", rest.pages[0], text)
                )
            _append(before.charts[-1], rest)


def _others(one: Found) -> list[Box]:
    layout = one.layout
    regions = (region.box for region in layout.regions if region is not one.region)
    return [*(segment.box for segment in layout.body), *regions]


def _has_beyond(one: Found, below: bool) -> bool:
    """Whether anything stands below it, or above it, but in the page's margin."""
    box = one.region.box
    inner = one.layout.page.box.grown(-0.05 * one.layout.page.box.height)
    room = (
        box._replace(top=box.bottom, bottom=inner.bottom)
        if below
        else box._replace(top=inner.top, bottom=box.top)
    )
    return any(
        other.left < box.right
        and box.left < other.right
        and room.top < other.middle[1] < room.bottom
        and (below or other.width < 1.5 * box.width or other.left > box.left - one.layout.em)
        for other in _others(one)
    )


def _is_next_column(before: Found, after: Found) -> bool:
    a, b, page = before.region.box, after.region.box, before.layout.page.box
    if abs(a.width - b.width) > 0.2 * a.width:
        return False
    if before.layout is after.layout:
        between = any(a.right < one.left and one.right < b.left for one in _others(before))
        return a.right < b.left and not between and a.bottom > page.bottom - 0.3 * page.height
    return (
        after.layout.page.number == before.layout.page.number + 1
        and a.bottom > page.bottom - 0.3 * page.height
        and not any(
            one.left > a.right and one.bottom > a.top and one.width > a.width / 2
            for one in _others(before)
        )
        and not any(one.right < b.left and one.width > b.width / 2 for one in _others(after))
    )


def _repeated(chart: PrintedChart, rest: PrintedChart) -> int:
    """How many of its first rows only say the head again."""
    first, again = (
        [list(map(text_of, row)) for row in one.rows[: chart.head_rows]] for one in (chart, rest)
    )
    return chart.head_rows if first == again else 0


def _goes_on(chart: PrintedChart, rest: PrintedChart) -> bool:
    if len(chart.rows[0]) != len(rest.rows[0]) or chart.notes:
        return False
    if rest.title and rest.title != chart.title and not _CONTINUED.search(rest.title):
        return False
    if not (repeated := _repeated(chart, rest)):
        return not rest.has_bold_head
    # Another chart with the same head starts its rows afresh.
    keys = [text_of(one.rows[repeated][0]) for one in (chart, rest) if len(one.rows) > repeated]
    return len(keys) < 2 or keys[0] != keys[1] or not keys[0]


def _append(chart: PrintedChart, rest: PrintedChart) -> None:
    skipped = _repeated(chart, rest)
    first = rest.rows[skipped] if skipped < len(rest.rows) else []
    if any(text_of(cell)[:1].islower() for cell in first) and not first[0]:  # a row cut in two
        halves = zip(chart.rows[-1], first, strict=True)
        chart.rows[-1] = [merged((*a, Run(" " if a and b else ""), *b)) for a, b in halves]
        skipped += 1
    shift = len(chart.rows) - skipped
    chart.spans += [(span[0] + shift, *span[1:]) for span in rest.spans if span[0] >= skipped]
    chart.rows += rest.rows[skipped:]
    chart.pages += rest.pages[skipped:]
    chart.notes = rest.notes
