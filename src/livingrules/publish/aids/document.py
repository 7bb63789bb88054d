"""aids.pdf: each player aid on a page of its own."""

import math
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from livingrules.model.book import Table
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, error
from livingrules.model.edition import Edition
from livingrules.publish.aids.cards import Card, card
from livingrules.publish.compose.composer import Measure
from livingrules.publish.compose.pdf_builder import PdfBuilder
from livingrules.publish.typeset.layers import Layer
from livingrules.publish.typeset.page_options import PrintOptions

_WIDTHS = {"portrait": 46, "landscape": 64}  # in ems of table type, on the narrower paper
_SIZES = (100, 93, 86, 80, 75)
_MM_PER_PIXEL = 25.4 / 96


def aids(edition: Edition, print_options: PrintOptions) -> bytes | None:
    tables = [t for t in edition.tables.values() if t.kind == "aid" and not t.deleted_by]
    if not tables:
        return None
    width = _WIDTHS["portrait"]
    builder = PdfBuilder(edition, print_options, "Player Aids", "aids.css", Measure(width, width))
    pages, heads, problems = [], [], []
    for table in tables:
        orientation = table.setting("orientation", "portrait")
        composed = card(builder.composer, table, _WIDTHS[orientation])
        pages_typed = table.setting("pages", "1")
        allowed = None if pages_typed == "fewest" else int(pages_typed)
        layers = _fitted(builder, composed, f"{print_options.paper} {orientation}", allowed)
        if allowed and len(layers) > allowed:
            problems.append(
                _overflow(table, composed, layers[allowed:], allowed, print_options.paper)
            )
        for index, layer in enumerate(layers):
            pages.append([layer])
            heads.append(f"{table.title.text}, continued" if index else "")
    if problems:
        raise LivingRulesError(*problems)
    return builder.finish(pages, heads)


def _fitted(builder: PdfBuilder, composed: Card, paper: str, allowed: int | None) -> list[Layer]:
    """In the largest type that fits, or else in the smallest. None allows what that needs."""
    marks = builder.composer.edition.marks
    baseline = marks.baseline if marks and 'data-bar="change"' in composed.html else ""
    html = builder.render(
        "aid.html", card=composed.html, credits=builder.credits(), baseline=baseline
    )

    def at_size(percent: int) -> list[Layer]:
        return builder.lay_out(html, f"@page {{ size: {paper} }} body {{ font-size: {percent}% }}")

    allowed = allowed or len(at_size(_SIZES[-1]))
    for percent in _SIZES[:-1]:
        with suppress(LivingRulesError):  # what juts out may fit in smaller type
            if len(layers := at_size(percent)) <= allowed:
                return layers
    return at_size(_SIZES[-1])


def _overflow(
    aid: Table, composed: Card, surplus: Sequence[Layer], allowed: int, paper: str
) -> Diagnostic:
    excess = math.ceil(sum(layer.bottom - layer.top for layer in surplus) * _MM_PER_PIXEL)
    room = "its page" if allowed == 1 else f"its {allowed} pages"
    message = (
        f"aid {aid.id} overflows {room} by {excess} mm on {paper} paper, "
        f"even with its type at {_SIZES[-1]}%"
    )
    hint = (
        "shorten it, set blocks side by side with {{column: left}} and {{column: right}}, "
        f'or give it "pages: {allowed + len(surplus)}"'
    )
    spilt = set(surplus[0].anchors)
    block = next((block for block in composed.blocks if block.anchor in spilt), None)
    if block is None:
        return error(aid.place, message, hint, "its own rows, corrections or notes do not fit")
    typed = textwrap.shorten(block.typed, 70, placeholder=" …")
    return error(block.place, message, hint, f"the first block that does not fit: {typed}")
