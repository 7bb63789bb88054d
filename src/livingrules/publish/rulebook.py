"""rulebook.pdf: the book's text made up into pages, under its title block and contents."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition
from livingrules.publish.anchors import anchor
from livingrules.publish.book import Book
from livingrules.publish.composer import Measure
from livingrules.publish.labels import variant_name
from livingrules.publish.marks import mark_of
from livingrules.publish.press import Press, Setting
from livingrules.publish.typeset.columns import flow
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.layers import Layer

_MEASURE = Measure(column=27.5, page=57)  # on A4, the narrower paper
_LEAST_ROOM_UNDER_FRONT = 240
_GAP = 20


def rulebook(edition: Edition, setting: Setting) -> bytes | None:
    if not (edition.rules or edition.tables or edition.components or edition.notes):
        return None
    press = Press(edition, setting, "Living Rules", "rulebook.css", _MEASURE, links=True)
    book = Book(press.composer)
    # Page numbers have a fixed width in the contents, so a draft without them is as long.
    draft = _front(press, book, {})
    body, shares_page = _body(press, book, draft[-1])
    first = len(draft) - shares_page
    pages: list[Page] = [*([] for _ in range(first)), *_with_plates(press, body)]
    anchors = [[name for layer in page for name in layer.anchors] for page in pages]
    numbers = {name: n for n, names in reversed(list(enumerate(anchors, 1))) for name in names}
    for page, layer in zip(pages, _front(press, book, numbers), strict=False):
        page.insert(0, layer)
    return press.finish(pages, list(_running_heads(book, anchors)))


def _front(press: Press, book: Book, page_numbers: Mapping[str, int]) -> list[Layer]:
    edition = press.composer.edition
    marked = edition.marks.changes if edition.marks else ()
    has_blue_marks = any(mark_of(edition, change) == "change" for change in marked)
    html = press.render(
        "front.html",
        credits=press.credits(),
        variants=[(variant.title, variant.status, variant.summary) for variant in edition.variants],
        available=[
            variant_name(v) for v in edition.game.variants.values() if v not in edition.variants
        ],
        baseline=edition.marks.baseline if edition.marks and has_blue_marks else "",
        contents=[(heading, page_numbers.get(heading.anchor, "")) for heading in book.headings],
    )
    return press.lay_out(html)


def _body(press: Press, book: Book, front: Layer) -> tuple[list[Page], bool]:
    """The two-column pages, and whether the first of them starts under the front matter."""
    set_columns = partial(press.lay_out, styles=["columns.css"])
    runs = book.chapters
    if press.composer.edition.game.chapters == "flow":
        runs = [[block for chapter in runs for block in chapter]]
        if front.limit - front.bottom >= _LEAST_ROOM_UNDER_FRONT:
            with suppress(LivingRulesError):  # a tall image may need a whole column
                return flow(set_columns, runs[0], front.bottom + _GAP, level=True), True
    return [page for run in runs for page in flow(set_columns, run, level=run is runs[-1])], False


def _with_plates(press: Press, pages: Sequence[Page]) -> Iterator[Page]:
    """Each page, then the wide tables that it points to: under its columns, if they fit there."""
    plates = {plate.call: plate.html for plate in press.composer.plates}
    for page in pages:
        called = [plates.pop(name) for layer in page for name in layer.anchors if name in plates]
        html = press.render("plates.html", tables=Markup().join(called)) if called else None
        layers = press.lay_out(html) if html else []
        top = max(layer.bottom for layer in page) + _GAP
        if (
            html
            and len(layers) == 1
            and layers[0].bottom - layers[0].top + _GAP < layers[0].limit - top
        ):
            yield page + press.lay_out(html, f"@page {{ margin-top: {top}px }}")
        else:
            yield page
            yield from ([layer] for layer in layers)


def _running_heads(book: Book, anchors: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each page's range of rules; or else the section at the back that it belongs to."""
    latest = ""
    for names in anchors:
        heads = [name for name in names if name in book.running_heads]
        rules = [name for name in heads if name.startswith(anchor("rule", ""))]
        sections = [name for name in heads if name.startswith(anchor("section", ""))]
        shown = [book.running_heads[name] for name in (rules + sections if rules else heads)] or [
            latest
        ]
        latest = book.running_heads[heads[-1]] if heads else latest
        yield " – ".join(dict.fromkeys((shown[0], shown[-1])))
