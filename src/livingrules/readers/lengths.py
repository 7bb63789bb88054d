"""Lengths as CSS writes them."""

import re

_LENGTH = re.compile(r"(-?[0-9]{0,6}\.?[0-9]{1,20})([a-z%]*)")
_POINTS = {
    "": 0.75,
    "px": 0.75,
    "pt": 1,
    "pc": 12,
    "in": 72,
    "cm": 72 / 2.54,
    "mm": 7.2 / 2.54,
    "rem": 12,
}


def points(length: str, em: float = 12, whole: float = 0) -> float:
    """0 if it is none. A bare number counts pixels, and a percentage is of `whole`."""
    found = _LENGTH.fullmatch(length.strip())
    units = _POINTS | {"em": em, "%": whole / 100}
    return float(found[1]) * units.get(found[2], 0) if found else 0
