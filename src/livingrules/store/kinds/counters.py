"""`kind: counters`: a row for each counter, and where each column prints on it."""

import re

from livingrules.model.lengths import parse_length
from livingrules.store.kinds.kind import Kind
from livingrules.store.shapes import Choice, Constrained, ListOf

# As they stand on the counter: three lines of three.
SPOTS = (
    ("top left", "top", "top right"),
    ("left", "centre", "right"),
    ("bottom left", "bottom", "bottom right"),
)
_LARGEST_SIZE = 100
_COLOURS = {
    "black": "#222222", "blue": "#2f5d9e", "brown": "#7a5230", "gray": "#b4b6b3",
    "green": "#4f7f45", "grey": "#b4b6b3", "olive": "#8a8f4a", "orange": "#eb9a3c",
    "purple": "#6b4a8f", "red": "#b5322a", "sky": "#a9cbe8", "tan": "#d9c398",
    "white": "#ffffff", "yellow": "#f2d651",
}  # fmt: skip
_SIDE_COLOUR = re.compile(
    rf"([^=]+?) *= *(#[0-9a-fA-F]{{6}}|#[0-9a-fA-F]{{3}}|{'|'.join(_COLOURS)})(?:, |$)"
)


def side_colours(setting: str) -> dict[str, str]:
    """Each side's colour as #rrggbb, from the `colours` setting."""
    typed = {side: _COLOURS.get(colour, colour) for side, colour in _SIDE_COLOUR.findall(setting)}
    return {
        side: colour if len(colour) == 7 else re.sub(r"\w", r"\g<0>\g<0>", colour)
        for side, colour in typed.items()
    }


def _is_size(typed: str) -> bool:
    return 0 < (parse_length(typed) or 0) <= _LARGEST_SIZE


COUNTERS = Kind(
    settings={
        "size": Constrained(
            f"a size from 5 to {_LARGEST_SIZE} mm",
            _is_size,
            "write it like 1/2 in, 5/8 in or 13 mm",
        ),
        "whole": Choice("answer", ("yes", "no")),
        "colours": ListOf(
            Constrained(
                "a side and its colour",
                _SIDE_COLOUR.fullmatch,
                f"write it like Allies=tan or Allies=#d9c398; the names are: {', '.join(_COLOURS)}",
            )
        ),
    },
    column_settings={
        "print": Choice("spot", (*(spot for line in SPOTS for spot in line), "center")),
        "face": Choice("face", ("front", "back", "both")),
        "names": Choice("thing to name", ("side", "face")),
    },
)
