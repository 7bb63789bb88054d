"""counters.pdf: whole counters with their backs, then the legend, then stickers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from livingrules.model.edition import Edition
from livingrules.publish.compose import news
from livingrules.publish.compose.composer import Measure
from livingrules.publish.compose.pdf_builder import PdfBuilder
from livingrules.publish.cutouts.counter_list import Counter, counter_items, replacements
from livingrules.publish.cutouts.items import PAPER_SIZES, POINT
from livingrules.publish.cutouts.lettering import Artwork, counter_artwork, sticker_artwork
from livingrules.publish.typeset.page_options import PrintOptions

__all__ = ["counter_items", "counters"]

_MEASURE = Measure(column=54, page=54)
# In millimetres. The first three follow base.css and counters.css.
_MARGINS_ACROSS, _MARGINS_DOWN, _HEAD = 100 * POINT, 116 * POINT, 50.0
_SURROUND = 3.75  # room on each side of a counter, for its bleed and crop marks
_ASSUMED_SIZE = 12.7


@dataclass(frozen=True)
class PlacedCounter:
    """A counter with its position on the page.

    `inset` is from the left edge for the front, and so from the right edge for the back.
    """

    number: int
    inset: float
    top: float
    front: Artwork
    back: Artwork | None


@dataclass
class Leaf:
    """A sheet of paper."""

    placed: list[PlacedCounter] = field(default_factory=list)
    height: float = 0


def counters(edition: Edition, print_options: PrintOptions) -> bytes | None:
    found = replacements(edition)
    if not (found.counters or found.stickers or found.withdrawn):
        return None
    builder = PdfBuilder(edition, print_options, "Replacement Counters", "counters.css", _MEASURE)
    whole = sorted(found.counters, key=lambda counter: counter.size)
    notes = [n for table in found.tables for n in table.notes if news.is_new(edition, n.change)]
    body = builder.render(
        "counters.html",
        baseline=news.baseline_of(edition),
        leaves=_leaves(whole, print_options.paper),
        has_backs=any(counter.back for counter in whole),
        counters=whole,
        sizes=[_size_in_words(size) for size in dict.fromkeys(c.size for c in whole)],
        stickers=[
            (s, sticker_artwork(s.anchor, s.value, s.size or _ASSUMED_SIZE, s.colour))
            for s in found.stickers
        ],
        lacks_size=any(not sticker.size for sticker in found.stickers),
        lacks_colour=any(not sticker.colour for sticker in found.stickers),
        withdrawn=found.withdrawn,
        notes=builder.composer.notes(notes),
        credits=builder.credits(),
    )
    layers = builder.lay_out(body, styles=["cutouts.css"])
    # A page that opens with a title needs no running head.
    heads = [
        "" if any(name.startswith("head-") for name in layer.anchors) else "Counters, continued"
        for layer in layers
    ]
    return builder.finish([[layer] for layer in layers], heads)


def _leaves(whole: list[Counter], paper: str) -> list[Leaf]:
    width, height = PAPER_SIZES[paper]
    leaves: list[Leaf] = []
    for row in _rows(whole, width - _MARGINS_ACROSS):
        pitch = row[0][1].size + 2 * _SURROUND
        if not leaves or leaves[-1].height + pitch > height - _MARGINS_DOWN - _HEAD:
            leaves.append(Leaf())
        leaf = leaves[-1]
        for index, (number, counter) in enumerate(row):
            size, colour, back = counter.size, counter.colour, counter.back
            placed = PlacedCounter(
                number=number,
                inset=index * pitch + _SURROUND,
                top=leaf.height + _SURROUND,
                front=counter_artwork(counter.front.anchor, counter.front.values, size, colour),
                back=counter_artwork(back.anchor, back.values, size, colour) if back else None,
            )
            leaf.placed.append(placed)
        leaf.height += pitch
    return leaves


def _rows(whole: list[Counter], width: float) -> Iterator[list[tuple[int, Counter]]]:
    """Numbered counters, one size to a row, so that a straight cut serves them all."""
    for size, group in groupby(enumerate(whole, 1), lambda numbered: numbered[1].size):
        alike, count = list(group), int(width // (size + 2 * _SURROUND))
        yield from (alike[start : start + count] for start in range(0, len(alike), count))


def _size_in_words(size: float) -> str:
    inches = {12.7: "½ in", 15.875: "⅝ in", 19.05: "¾ in", 25.4: "1 in"}.get(round(size, 3))
    return f"{inches} ({size:.1f} mm)" if inches else f"{round(size, 1):g} mm"
