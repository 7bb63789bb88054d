"""aids.pdf: each player aid on a page of its own."""

from markupsafe import Markup

from livingrules.model.edition import Edition
from livingrules.publish.composer import Measure
from livingrules.publish.press import Press, Setting
from livingrules.publish.typeset.layers import Layer

_MEASURE = Measure(column=44, page=44)
_REDUCTIONS = (90, 82, 75)


def aids(edition: Edition, setting: Setting) -> bytes | None:
    tables = [t for t in edition.tables.values() if t.kind == "aid" and not t.deleted_by]
    if not tables:
        return None
    press = Press(edition, setting, "Player Aids", "aids.css", _MEASURE)
    cards = [press.composer.table(table) for table in tables]
    baseline = edition.marks.baseline if edition.marks else ""
    credits = press.credits()
    pages, heads = [], []
    for table, card in zip(tables, cards, strict=True):
        is_marked = 'data-bar="change"' in card
        html = press.render(
            "aid.html", card=card, credits=credits, baseline=baseline if is_marked else ""
        )
        for index, layer in enumerate(_fitted(press, html)):
            pages.append([layer])
            heads.append(f"{table.title.text}, continued" if index else "")
    return press.finish(pages, heads)


def _fitted(press: Press, html: Markup) -> list[Layer]:
    """In the largest type that fits one page; an aid too long for that runs on, at full size."""
    full_size = press.lay_out(html)
    if len(full_size) == 2:
        for percent in _REDUCTIONS:
            layers = press.lay_out(html, f"body {{ font-size: {percent}% }}")
            if len(layers) == 1:
                return layers
    return full_size
