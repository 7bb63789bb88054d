"""An SVG drawing with nothing in it that could run, or fetch another file."""

import re
from collections.abc import Callable, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from livingrules.readers.images import DAMAGED, ImageFile, Unprintable, printed_size
from livingrules.readers.lengths import points

_SVG = "http://www.w3.org/2000/svg"
_DRAWN = re.compile(
    "svg|g|a|switch|defs|symbol|use|image|style|path|rect|circle|ellipse|line|polyline|polygon|text"
    "|tspan|textPath|marker|pattern|clipPath|mask|linearGradient|radialGradient|stop"
)
_FETCHES = re.compile(r"""url\(\s*+["']?+(?!#)|@import|image-set|\\""", re.I)
_UNSAFE = "drawing that needs another file"
_USUAL_SIZE = (225.0, 112.5)  # points, as in a browser


def parse_svg(data: bytes) -> Element:
    if b"<!ENTITY" in data.replace(b"\0", b""):  # they could swell without end
        raise Unprintable(DAMAGED)
    try:
        return ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as fault:
        raise Unprintable(DAMAGED) from fault


def safe_svg(
    root: Element,
    wanted: tuple[float, float],
    embed: Callable[[str], str],
    elsewhere: Mapping[str, Element],
) -> ImageFile:
    """`embed` gives an image's `data:` address. `elsewhere` has the page's elements by id."""
    try:
        safe = _copy(root, embed) if _name(root) == "svg" else None
    except RecursionError:
        safe = None
    if safe is None:
        raise Unprintable(DAMAGED)
    own = {element.get("id"): element for element in safe.iter()}
    for name in {use.get("href", "")[1:] for use in safe.iter("use")}:
        if name not in own and name in elsewhere:
            own[name] = _copy(elsewhere[name], embed)
            ElementTree.SubElement(safe, "defs").append(own[name])
        # Copies of copies could swell without end.
        if name not in own or next(own[name].iter("use"), None) is not None:
            raise Unprintable(_UNSAFE)
    box = [abs(points(number)) for number in safe.get("viewBox", "").replace(",", " ").split()]
    natural = (box[2], box[3]) if len(box) == 4 and all(box[2:]) else _USUAL_SIZE
    typed = abs(points(safe.get("width", ""))), abs(points(safe.get("height", "")))
    width, height = printed_size(wanted, printed_size(typed, natural))
    safe.set("xmlns", _SVG)
    return ImageFile(ElementTree.tostring(safe), ".svg", width, height)


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}") if isinstance(element.tag, str) else ""


def _copy(element: Element, embed: Callable[[str], str]) -> Element:
    name = _name(element)
    copy = Element(name if _DRAWN.fullmatch(name) and name != "a" else "g")
    copy.text = element.text
    if name == "style" and _FETCHES.search("".join(element.itertext())):
        raise Unprintable(_UNSAFE)
    for key, typed in element.items():
        if key.rpartition("}")[2] == "href":
            if name == "image" or typed.startswith("#"):
                copy.set("href", embed(typed) if name == "image" else typed)
        elif re.fullmatch(r"(?!on|xmlns)[a-zA-Z][\w-]*", key, re.I | re.A) and not _FETCHES.search(
            typed
        ):
            copy.set(key, typed)
    for child in element:
        if _DRAWN.fullmatch(_name(child)) and name != "style":
            copy.append(_copy(child, embed))
            copy[-1].tail = child.tail
    return copy
