"""The parts of a long book, each set by itself: in another process, or in an earlier build.

A task is a generator of plain data, so that what it yields can be sent on early, and stored.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Protocol

from markupsafe import Markup

from livingrules.publish.typeset.columns import Resume, flow, hand_over, resumed
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.page_options import (
    SLOT,
    Layouter,
    PageOptions,
    WideTables,
    layouter_for,
)

_GAP = 20


class PendingPart(Protocol):
    """A part of a book that is being set."""

    def result(self, position: int = -1) -> Any:
        """What its task yields, by default the last; this waits for it."""


class Scheduler(Protocol):
    """Whatever runs the tasks that set a book's parts."""

    def submit(
        self, task: Callable[[Any], Iterator[Any]], order: Any, label: str
    ) -> PendingPart: ...


@dataclass(frozen=True)
class ColumnPart:
    """Blocks for the columns. One that `hands_over` leaves its last, unfilled page to the next."""

    page_options: PageOptions
    blocks: tuple[str, ...]
    wide_tables: WideTables
    level: bool = False
    hands_over: bool = False
    resume: Resume | None = None


@dataclass(frozen=True)
class PlainPart:
    """Pages without columns."""

    page_options: PageOptions
    body: str
    styles: tuple[str, ...] = ()
    is_tagged: bool = True


def set_column_part(run: ColumnPart) -> Iterator[Any]:
    """Yields the hand-over, if it has one, then as `_finished` does; or only None, if it cannot resume."""
    layouter = layouter_for(run.page_options)
    set_columns = partial(layouter.lay_out, styles=["columns.css"])
    blocks = [Markup(block) for block in run.blocks]
    passed, pages = (
        resumed(set_columns, blocks, run.resume, run.level)
        if run.resume
        else ([], flow(set_columns, blocks, level=run.level))
    )
    if not pages:
        yield None
        return
    if run.hands_over:
        yield asdict(hand_over([*passed, *(column for page in pages[:-1] for column in page)]))
        pages = pages[:-1]
    done = {name for column in passed for name in column.anchors}
    wide_tables = WideTables(
        {k: v for k, v in run.wide_tables.tables.items() if k not in done}, run.wide_tables.wrapper
    )
    yield from _finished(layouter, list(with_wide_tables(layouter, pages, wide_tables)), True)


def set_plain_part(loose: PlainPart) -> Iterator[Any]:
    layouter = layouter_for(loose.page_options)
    layers = layouter.lay_out(Markup(loose.body), styles=loose.styles)
    yield from _finished(layouter, [[layer] for layer in layers], loose.is_tagged)


def with_wide_tables(
    layouter: Layouter, pages: Sequence[Page], wide_tables: WideTables
) -> Iterator[Page]:
    """Each page, then the wide tables that it points to: under its columns, if they fit there."""
    waiting = dict(wide_tables.tables)
    for page in pages:
        called = [waiting.pop(name) for layer in page for name in layer.anchors if name in waiting]
        html = Markup(wide_tables.wrapper.replace(SLOT, "".join(called)))
        layers = layouter.lay_out(html) if called else []
        top = max(layer.bottom for layer in page) + _GAP
        if len(layers) == 1 and layers[0].bottom - layers[0].top + _GAP < layers[0].limit - top:
            yield page + layouter.lay_out(html, f"@page {{ margin-top: {top}px }}")
        else:
            yield page
            yield from ([layer] for layer in layers)


def _finished(layouter: Layouter, pages: Sequence[Page], is_tagged: bool) -> Iterator[Any]:
    """What stands on each page, which others are waiting for; then the drawn pages."""
    # A right-to-left book starts in the right column, whose corner is not the page's.
    corners = ([one.left, one.top] for page in pages[:1] for one in page if not one.is_right_column)
    yield {
        "anchors": [[name for layer in page for name in layer.anchors] for page in pages],
        "bars": [[asdict(bar) for layer in page for bar in layer.bars()] for page in pages],
        "corner": next(corners, None),
    }
    yield layouter.typesetter.book_part(pages, is_tagged) if pages else None
