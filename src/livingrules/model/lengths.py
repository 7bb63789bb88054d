"""Lengths on paper."""

import re

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_FRACTIONS = str.maketrans(
    {"½": " 1/2", "⅝": " 5/8", "¾": " 3/4", "¼": " 1/4", "⅜": " 3/8", "⁄": "/"}
)
_LENGTH = re.compile(
    r"([0-9]{0,3}\.?[0-9]{1,4}(?![0-9/]))? *(?:([0-9]{1,2})/([1-9][0-9]?))? *(\D+)"
)


def parse_length(typed: str) -> float | None:
    """Millimetres, from `5/8 in`, `3½ in` or `13 mm`; None unless it is from 5 to 200."""
    match = _LENGTH.fullmatch(typed.translate(_FRACTIONS).strip())
    if not match or match[4] not in _MILLIMETRES:
        return None
    length = (float(match[1] or 0) + int(match[2] or 0) / int(match[3] or 1)) * _MILLIMETRES[
        match[4]
    ]
    return length if 5 <= length <= 200 else None
