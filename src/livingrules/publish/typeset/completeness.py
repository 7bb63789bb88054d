"""The check that every word and image of a document stands on its pages.

Layout engines drop or clip text without saying so, and a rulebook that lacks a "not" is worse
than none.
"""

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from livingrules.model.diagnostics import Diagnostic, Place, error

_MOST_REPORTED = 10
_NOT_PRINTED = ("head", "style", "script", "{http://www.w3.org/2000/svg}svg")
_LOST_HINT = "look for a style in templates/ that hides or floats them, or simplify the text"
_SPILT_HINT = "shorten or split what is too large, or check the sizes set in templates/"


@dataclass(frozen=True)
class LaidOutText:
    """Part of an element's own text, or an image (`text` is None), as it was laid out."""

    element: Element
    text: str | None
    fits: bool


def proofread(root: Element, printed: Iterable[LaidOutText]) -> list[Diagnostic]:
    """What is missing or out of bounds, placed by the nearest `data-place` attribute."""
    by_element: dict[Element, list[LaidOutText]] = defaultdict(list)
    for part in printed:
        by_element[part.element].append(part)
    faults = (_fault(element, by_element[element], place) for element, place in _placed(root, None))
    return [fault for fault in faults if fault][:_MOST_REPORTED]


def place_of_character(root: Element, character: str) -> Place | None:
    return next(
        (at for element, at in _placed(root, None) if character in _own_text(element)), None
    )


def _fault(element: Element, parts: list[LaidOutText], place: Place | None) -> Diagnostic | None:
    words = _own_text(element)
    if element.tag == "img":
        words = element.get("data-name") or element.get("src", "")
        if not any(part.text is None for part in parts):
            hint = "save it as PNG, JPEG or SVG"
            return error(place, f"the image {_quoted(words)} cannot be printed", hint)
    # Layout may add to a text (hyphens, a repeated table head), but must keep all of it, in order.
    elif not _is_subsequence(_letters(words), _letters("".join(p.text or "" for p in parts))):
        return error(place, f"words did not reach the page: {_quoted(words)}", _LOST_HINT)
    if not all(part.fits for part in parts):
        return error(place, f"{_quoted(words)} does not fit on the page", _SPILT_HINT)
    return None


def _placed(element: Element, place: Place | None) -> Iterator[tuple[Element, Place | None]]:
    if not isinstance(element.tag, str) or element.tag in _NOT_PRINTED:  # comments have no name
        return
    file, *position = element.get("data-place", "").rsplit(":", 2)
    if position and all(number.isdecimal() for number in position):
        place = Place(file, *map(int, position))
    yield element, place
    for child in element:
        yield from _placed(child, place)


def _own_text(element: Element) -> str:
    return " ".join([element.text or "", *(child.tail or "" for child in element)])


def _letters(text: str) -> str:
    """Without what layout is free to change: case, white space and invisible characters."""
    return "".join(c for c in text.upper() if unicodedata.category(c)[0] not in "ZC")


def _is_subsequence(wanted: str, found: str) -> bool:
    rest = iter(found)
    return wanted == found or all(character in rest for character in wanted)


def _quoted(words: str) -> str:
    return f'"{textwrap.shorten(words, 60, placeholder="…").removeprefix("…") or words[:60]}"'
