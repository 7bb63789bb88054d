"""rulebook.pdf: the book's text made up into pages, under its title block and contents."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition
from livingrules.publish.compose.composer import Measure
from livingrules.publish.compose.labels import variant_name
from livingrules.publish.compose.marks import mark_of
from livingrules.publish.compose.notices import as_book
from livingrules.publish.compose.pdf_builder import Press
from livingrules.publish.rulebook.long_book import long_book
from livingrules.publish.rulebook.parts import Shop, with_plates
from livingrules.publish.rulebook.text import Book
from livingrules.publish.typeset.columns import flow
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.layers import Layer
from livingrules.publish.typeset.page_options import Setting

_MEASURE = Measure(column=27.5, page=57)  # on A4, the narrower paper
_LEAST_ROOM_UNDER_FRONT = 240
_GAP = 20


def rulebook(edition: Edition, setting: Setting) -> bytes | None:
    edition = as_book(edition)
    if not (edition.rules or edition.tables or edition.components or edition.notes):
        return None
    press = _press(edition, setting)
    book = Book(press.composer)
    blocks = [block for chapter, _ in book.chapters() for block in chapter]
    # Page numbers have a fixed width in the contents, so a draft without them is as long.
    draft = press.lay_out(_front(press, book, {}))
    body, shares_page = _body(press, blocks, draft[-1])
    first = len(draft) - shares_page
    pages: list[Page] = [
        *([] for _ in range(first)),
        *with_plates(press.machine, body, press.plates()),
    ]
    anchors = [[name for layer in page for name in layer.anchors] for page in pages]
    front = press.lay_out(_front(press, book, book.page_numbers(anchors)))
    for page, layer in zip(pages, front, strict=False):
        page.insert(0, layer)
    return press.finish(pages, book.heads_of(anchors))


def rulebook_in_parts(edition: Edition, setting: Setting, shop: Shop) -> bytes:
    press = _press(as_book(edition), setting)
    book = Book(press.composer)
    return long_book(press, book, partial(_front, press, book), shop)


def _press(edition: Edition, setting: Setting) -> Press:
    return Press(edition, setting, "Living Rules", "rulebook.css", _MEASURE, links=True)


def _front(press: Press, book: Book, page_numbers: Mapping[str, int]) -> Markup:
    edition = press.composer.edition
    marked = edition.marks.changes if edition.marks else ()
    has_blue_marks = any(mark_of(edition, change) == "change" for change in marked)
    return press.render(
        "front.html",
        credits=press.credits(),
        variants=[(variant.title, variant.status, variant.summary) for variant in edition.variants],
        available=[
            variant_name(v) for v in edition.game.variants.values() if v not in edition.variants
        ],
        baseline=edition.marks.baseline if edition.marks and has_blue_marks else "",
        contents=[(heading, page_numbers.get(heading.anchor, "")) for heading in book.headings],
    )


def _body(press: Press, blocks: Sequence[Markup], front: Layer) -> tuple[list[Page], bool]:
    """The two-column pages, and whether the first of them starts under the front matter."""
    set_columns = partial(press.lay_out, styles=["columns.css"])
    if front.limit - front.bottom >= _LEAST_ROOM_UNDER_FRONT:
        with suppress(LivingRulesError):  # a tall image may need a whole column
            return flow(set_columns, blocks, front.bottom + _GAP, level=True), True
    return flow(set_columns, blocks, level=True), False
