"""Fitting a counter's words to it. Lengths are millimetres."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from livingrules.publish.cutouts.counter_list import CounterValue
from livingrules.store.kinds.counters import SPOTS

# As shares of the counter's size.
_MARGIN, _GAP, _RIM = 0.06, 0.1, 0.05
_LINE = (1 - 2 * _MARGIN) / len(SPOTS)
_FIGURES, _WORDS = 0.27, 0.19
_ALIGNMENTS = ("left", "center", "right")
# In ems of the bold sans face, erring towards wide.
_LETTER_WIDTHS = (
    (" ", 0.21), ("iljI.,:;'’", 0.31), ("tfr()/-", 0.39), ("mwMW%—@&", 0.86), ("0123456789+−", 0.53),
)  # fmt: skip


@dataclass(frozen=True)
class Lettering:
    """Lines of type in a box that starts `left` and `top` inside the cut, as wide on either side."""

    lines: tuple[str, ...]
    align: str
    font_size: float
    left: float
    top: float
    line_height: float


@dataclass(frozen=True)
class Artwork:
    """All that stands within one cut. Colours are #rrggbb."""

    anchor: str
    width: float
    height: float
    colour: str
    ink: str
    letterings: tuple[Lettering, ...]


def counter_artwork(
    anchor: str, values: Sequence[CounterValue], size: float, colour: str
) -> Artwork:
    letterings = []
    for number, spots in enumerate(SPOTS):
        texts = [" ".join(v.text for v in values if v.spot == spot and v.text) for spot in spots]
        letterings += _line(texts, size, (_MARGIN + number * _LINE) * size)
    return _artwork(anchor, size, size, colour, letterings)


def sticker_artwork(anchor: str, value: CounterValue, size: float, colour: str) -> Artwork:
    """No larger than it takes to hide the old value, since its neighbours must stay in view."""
    room = (1 - 2 * _MARGIN) * size
    lines, font_size = _fitted(value.text, size)
    old_width = _ems(value.old) * _full_size(value.old) * size
    width = min(room, max(old_width, *(_ems(line) * font_size for line in lines))) + _RIM * size
    height = _LINE * size
    lettering = Lettering(lines, "center", font_size, 0, 0, height / len(lines))
    return _artwork(anchor, max(width, height), height, colour, [lettering])


def _artwork(
    anchor: str, width: float, height: float, colour: str, letterings: list[Lettering]
) -> Artwork:
    colour = colour or "#ffffff"
    red, green, blue = bytes.fromhex(colour[1:])
    ink = "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else "#ffffff"
    return Artwork(anchor, width, height, colour, ink, tuple(letterings))


def _line(texts: list[str], size: float, top: float) -> list[Lettering]:
    """The left, middle and right of one line, which shrink together."""
    present = [(text, align) for text, align in zip(texts, _ALIGNMENTS, strict=True) if text]
    fits: list[tuple[tuple[str, ...], float]]
    if len(present) == 1:
        fits = [_fitted(present[0][0], size)]
    else:
        left, middle, right = (_ems(text) * _full_size(text) for text in texts)
        needed = middle + 2 * (max(left, right) + _GAP) if middle else left + right + _GAP
        scale = min(1, (1 - 2 * _MARGIN) / needed)
        fits = [((text,), _full_size(text) * scale * size) for text, _ in present]
    return [
        Lettering(lines, align, font_size, _MARGIN * size, top, _LINE * size / len(lines))
        for (lines, font_size), (_, align) in zip(fits, present, strict=True)
    ]


def _fitted(text: str, size: float) -> tuple[tuple[str, ...], float]:
    """On one line or two, whichever allows the larger type."""

    def font_size(lines: tuple[str, ...]) -> float:
        widest = max(map(_ems, lines)) or 1
        return min(_full_size(text), _LINE / len(lines), (1 - 2 * _MARGIN) / widest) * size

    splits = [(text[: gap.start()], text[gap.end() :]) for gap in re.finditer(" ", text)]
    ways: list[tuple[str, ...]] = [(text,), *sorted(splits, key=lambda two: max(map(_ems, two)))]
    best = max(ways, key=font_size)
    return best, font_size(best)


def _full_size(text: str) -> float:
    return _WORDS if sum(map(str.isalpha, text)) > 2 else _FIGURES


def _ems(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    for letters, width in _LETTER_WIDTHS:
        if letter in letters:
            return width
    if letter >= "\u2000":
        return 1.0
    return 0.66 if letter.isupper() else 0.56 if letter.isascii() else 0.64
