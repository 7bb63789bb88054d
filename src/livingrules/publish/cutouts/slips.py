"""slips.pdf: each changed passage at the printed book's column width, to cut out and stick in."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from itertools import pairwise

from markupsafe import Markup

from livingrules.model.edition import Edition
from livingrules.publish.compose import news
from livingrules.publish.compose.anchors import anchor
from livingrules.publish.compose.composer import Measure
from livingrules.publish.compose.notices import with_notices
from livingrules.publish.compose.pdf_builder import PdfBuilder
from livingrules.publish.cutouts.items import PAPER_SIZES, POINT, Cutout
from livingrules.publish.cutouts.slip_list import BESIDE, Slip, item_of, slip_list
from livingrules.publish.typeset.layers import Layer
from livingrules.publish.typeset.page_options import PrintOptions

# In millimetres. The last three follow slips.css.
DEFAULT_WIDTH = 82.55
_GUTTER, _NARROWEST_GUTTER = 25.0, 5.0
_MARGIN, _PADDING, _TABLE_TYPE = 13.0, 1.5, 8.5 * POINT
_UNDER_THE_HEAD = 16  # CSS pixels


def slip_items(edition: Edition) -> list[Cutout]:
    return [item for _, item in _numbered(edition)]


def slips(edition: Edition, print_options: PrintOptions) -> bytes | None:
    numbered = list(_numbered(edition))
    if not numbered:
        return None
    width = edition.game.column_width or DEFAULT_WIDTH
    ems = max(width - 2 * _PADDING, 1) / _TABLE_TYPE
    builder = PdfBuilder(edition, print_options, "Correction Slips", "slips.css", Measure(ems, ems))
    intro = builder.render(
        "slips.html",
        baseline=news.baseline_of(edition),
        width=f"{round(width, 1):g} mm ({round(width / 25.4, 2):g} in)",
        is_width_assumed=edition.game.column_width is None,
        actions=[slip.action for slip, _ in numbered],
        credits=builder.credits(),
    )
    *cover, head = builder.lay_out(intro, styles=["cutouts.css"])
    html = {item.anchor: _slip_html(builder, slip, item) for slip, item in numbered}
    count, css = _columns(width, PAPER_SIZES[print_options.paper][0])
    top = head.bottom + _UNDER_THE_HEAD
    room = f"@page :nth(-n+{count}) {{ margin-top: {top}px }}"

    def set_slips(names: Sequence[str], is_under_title: bool) -> list[Layer]:
        body = Markup().join(html[name] for name in names)
        return builder.lay_out(body, css + room * is_under_title, ["cutouts.css"]) if names else []

    pages = _arranged(set_slips, list(html), count)
    pages[0].insert(0, head)
    pages = [*([layer] for layer in cover), *pages]
    return builder.finish(pages, ["", *["Correction Slips"] * (len(pages) - 1)])


def _arranged(
    set_slips: Callable[[Sequence[str], bool], list[Layer]], names: list[str], count: int
) -> list[list[Layer]]:
    """A slip too tall to stand under the title waits for the next page, and others go first."""
    in_order = columns = set_slips(names, True)
    waiting: set[str] = set()
    while split := _split_slips(columns[: count + 1]):
        waiting |= split
        columns = set_slips([name for name in names if name not in waiting], True)
    if waiting:
        placed = {name for column in columns[:count] for name in _slips_in(column)}
        rest = set_slips([name for name in names if name not in placed], False)
        if waiting - _split_slips(rest):
            return [columns[:count], *_pages(rest, count)]
    return _pages(in_order, count)


def _numbered(edition: Edition) -> Iterator[tuple[Slip, Cutout]]:
    for number, slip in enumerate(slip_list(with_notices(edition)), 1):
        yield slip, item_of(edition, slip, anchor("slip", str(number)))


def _slip_html(builder: PdfBuilder, slip: Slip, item: Cutout) -> Markup:
    composer, edition, owner = builder.composer, builder.composer.edition, slip.owner
    author = owner.added_by if owner else None
    sheets = dict.fromkeys(edition.game.changes[change].sheet for change in item.changes)
    dates = [sheet.date.in_words for sheet in edition.sheets if sheet.name in sheets and sheet.date]
    # A table labels itself, and so does a note.
    optional = news.options_of(edition, slip.own_changes)
    with composer.inside(owner) if owner and optional else nullcontext():
        return builder.render(
            "slip.html",
            anchor=item.anchor,
            place=str(owner.place if owner else edition.game.place),
            action=slip.action,
            where=slip.where,
            date=dates[-1] if dates else "",
            optional=optional,
            is_optional=bool(news.options_of(edition, item.changes, slip.table)),
            is_restated=edition.game.is_digest and bool(slip.text.text or slip.table),
            is_beside=slip.action == BESIDE,
            number=slip.number,
            title=composer.plain(slip.title, author),
            status=slip.status,
            text=composer.prose(slip.text, author),
            table=composer.table(slip.table) if slip.table else "",
            instructions=slip.instructions,
            notes=composer.notes(slip.notes),
        )


def _columns(width: float, paper: float) -> tuple[int, str]:
    """How many slips fit side by side, and the CSS that sets each column as a page of its own."""
    room = paper - 2 * _MARGIN
    count = max(1, int((room + _NARROWEST_GUTTER) // (width + _NARROWEST_GUTTER)))
    gutter = min(_GUTTER, (room - count * width) / (count - 1)) if count > 1 else 0
    first = (paper - count * width - (count - 1) * gutter) / 2
    lefts = [first + index * (width + gutter) for index in range(count)]
    return count, "".join(
        f"@page :nth({count}n+{number}) "
        f"{{ margin-left: {left:.4f}mm; margin-right: {paper - left - width:.4f}mm }}"
        for number, left in enumerate(lefts, 1)
    )


def _split_slips(columns: list[Layer]) -> set[str]:
    return {name for one, other in pairwise(columns) for name in _slips_in(one) & _slips_in(other)}


def _slips_in(column: Layer) -> set[str]:
    return {name for name in column.anchors if name.startswith("slip-")}


def _pages(columns: list[Layer], count: int) -> list[list[Layer]]:
    return [columns[start : start + count] for start in range(0, len(columns), count)]
