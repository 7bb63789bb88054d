"""Two-column pages, made by setting each column as a page of its own and overlaying the pairs.

That is about twice as fast as CSS columns, which can also lose words.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.layers import Layer

# Lays out a body with some extra CSS, in alternating left and right columns.
SetColumns = Callable[[Markup, str], list[Layer]]

# How far past the middle to let the left column run, in turn, until it is the longer one.
_SLACKS = (8, 28, 64, 140)
_NEARLY_LEVEL = 6
_TOO_SHORT_TO_SPLIT = 80


def flow(
    set_columns: SetColumns, blocks: Sequence[Markup], top: float | None = None, level: bool = False
) -> list[Page]:
    """The blocks as pages. The first starts at `top`; `level` evens the columns of the last."""
    start = f"@page :nth(1), :nth(2) {{ margin-top: {top}px }}" if top else ""
    columns = set_columns(_numbered(blocks), start)
    pages = [columns[index : index + 2] for index in range(0, len(columns), 2)]
    if level:
        begun = max(pages[-2][-1].block_tops, default=-1) if len(pages) > 1 else -1
        pages[-1] = _levelled(set_columns, blocks, pages[-1], begun + 1)
    return pages


def _levelled(set_columns: SetColumns, blocks: Sequence[Markup], page: Page, first: int) -> Page:
    """Set the blocks that start on this page again, with a shorter left column."""
    left = page[0]
    length = sum(column.bottom - column.top for column in page)
    if first not in left.block_tops or length < _TOO_SHORT_TO_SPLIT:
        return page
    resume = left.block_tops[first]
    for slack in _SLACKS:
        end = max(left.top + length / 2, resume) + slack
        if end >= left.bottom:
            break
        css = (
            f"@page :nth(1) {{ margin-top: {resume}px; height: {end - resume}px;"
            " margin-bottom: auto }"
            f"@page :nth(2) {{ margin-top: {left.top}px }}"
            "[data-block]:first-child > :first-child,"
            "[data-block]:first-child > :first-child > :first-child { margin-top: 0 !important }"
        )
        with suppress(LivingRulesError):  # something does not fit the shorter column
            again = set_columns(_numbered(blocks[first:]), css)
            if len(again) == 2 and again[1].bottom <= again[0].bottom + _NEARLY_LEVEL:
                left.drop_blocks_from(first)
                return [left, *again]
    return page


def _numbered(blocks: Sequence[Markup]) -> Markup:
    wrapper = Markup('<div data-block="{}">{}</div>')
    return Markup().join(wrapper.format(number, block) for number, block in enumerate(blocks))
