"""What a Word drawing holds, in DrawingML or the older VML: pictures, text boxes and shapes."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from livingrules.readers.docx.package import is_on
from livingrules.readers.images import Edges, PlacedImage
from livingrules.readers.labels import whole_number
from livingrules.readers.lengths import points

_EMU = 12700  # to a point
_GROUPS = ("wgp", "grpSp", "wpc", "lockedCanvas")
_SHAPES = ("wsp", "sp", "cxnSp", "shape", "rect", "roundrect", "oval", "line", "polyline", "arc")


class _Frame(NamedTuple):
    """Where a group's own coordinates start, and how many points their units are."""

    left: float = 0
    top: float = 0
    across: float = 1
    down: float = 1

    def place(self, box: Edges) -> Edges:
        x, y, width, height = box
        across, down = self.across, self.down
        return self.left + x * across, self.top + y * down, width * across, height * down

    def inner(self, box: Edges, own: Edges) -> "_Frame":
        left, top, width, height = self.place(box)
        if not (own[2] and own[3]):
            return self
        across, down = width / own[2], height / own[3]
        return _Frame(left - own[0] * across, top - own[1] * down, across, down)


@dataclass
class WordDrawing:
    """The parts of a drawing. `boxes` hold paragraphs; `diagrams` are the links to SmartArt."""

    description: str = ""
    floats: bool = False
    layers: list[PlacedImage] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)
    diagrams: list[str] = field(default_factory=list)
    word_art: list[str] = field(default_factory=list)
    undrawn: list[str] = field(default_factory=list)


def read_drawing(element: Element) -> WordDrawing:
    drawing = WordDrawing()
    _gather(element, _Frame(), drawing)
    extent = element.find("*/extent")
    if len(drawing.layers) == 1 and element.find("*/graphic/*/pic") is not None:
        # The picture's own size may be out of date.
        width, height = _pair(extent, "cx", "cy")
        drawing.layers[0] = replace(drawing.layers[0], width=width, height=height)
    return drawing


def _gather(element: Element, frame: _Frame, drawing: WordDrawing) -> None:
    tag, style = element.tag, _style(element)
    drawing.floats |= tag == "anchor" or style.get("position") == "absolute"
    drawing.description = drawing.description or element.get("descr") or element.get("alt", "")
    if tag == "txbxContent":
        drawing.boxes.append(element)
        return
    if tag in _GROUPS and (xfrm := element.find("grpSpPr/xfrm")) is not None:
        frame = frame.inner(_box(xfrm, "off", "ext"), _box(xfrm, "chOff", "chExt"))
    elif tag == "group":
        own = (*_numbers(element.get("coordorigin")), *_numbers(element.get("coordsize")))
        frame = frame.inner(_vml_box(style), own)
    elif tag == "relIds":
        drawing.diagrams.append(element.get("dm", ""))
    elif tag == "chart":
        drawing.undrawn.append("drawn graph")
    elif tag == "textpath" and element.get("string"):
        drawing.word_art.append(element.get("string", ""))
    elif (fill := _either(element, "blipFill", "spPr/blipFill")) is not None:
        drawing.layers.append(_layer(fill, element.find("spPr/xfrm"), frame))
    elif (image := element.find("imagedata")) is not None:
        drawing.layers.append(_vml_layer(image, style, frame))
    elif tag in _SHAPES and _either(element, ".//txbxContent", "textpath") is None:
        drawing.undrawn.append("drawn shape")
    for child in element:
        if child.tag not in ("Fallback", "shapetype") and "hr" not in child.attrib:  # a mere rule
            _gather(child, frame, drawing)


def _either(element: Element, *paths: str) -> Element | None:
    return next((found for path in paths for found in element.iterfind(path)), None)


def _layer(fill: Element, xfrm: Element | None, frame: _Frame) -> PlacedImage:
    left, top, width, height = frame.place(_box(xfrm, "off", "ext"))
    link, cut, turn = (
        {} if one is None else one.attrib for one in (fill.find("blip"), fill.find("srcRect"), xfrm)
    )
    a, b, c, d = (whole_number(cut.get(side), 0) / 100_000 for side in "ltrb")
    mirrored = is_on(turn.get("flipH")), is_on(turn.get("flipV"))
    degrees = whole_number(turn.get("rot"), 0) / 60_000
    source = link.get("embed") or link.get("link", "")
    return PlacedImage(source, width, height, left, top, (a, b, c, d), mirrored, degrees)


def _vml_layer(image: Element, style: dict[str, str], frame: _Frame) -> PlacedImage:
    left, top, width, height = frame.place(_vml_box(style))
    cuts = (image.get(f"crop{side}", "") for side in ("left", "top", "right", "bottom"))
    a, b, c, d = (_number(cut.rstrip("f")) / (65536 if "f" in cut else 1) for cut in cuts)
    mirrored = "x" in style.get("flip", ""), "y" in style.get("flip", "")
    source, degrees = image.get("id", ""), _number(style.get("rotation", ""))
    return PlacedImage(source, width, height, left, top, (a, b, c, d), mirrored, degrees)


def _box(xfrm: Element | None, corner: str, size: str) -> Edges:
    if xfrm is None:
        return 0, 0, 0, 0
    return (*_pair(xfrm.find(corner), "x", "y"), *_pair(xfrm.find(size), "cx", "cy"))


def _pair(element: Element | None, first: str, second: str) -> tuple[float, float]:
    typed = {} if element is None else element.attrib
    return whole_number(typed.get(first), 0) / _EMU, whole_number(typed.get(second), 0) / _EMU


def _style(element: Element) -> dict[str, str]:
    return dict(re.findall(r"([\w-]{1,40}):\s*([^;]*)", element.get("style", "")))


def _vml_box(style: dict[str, str]) -> Edges:
    """Within a group, its lengths have no unit."""
    typed = (style.get(name, "") for name in ("left", "top", "width", "height"))
    x, y, width, height = (_number(one) or points(one) for one in typed)
    return x, y, width, height


def _number(typed: str) -> float:
    return float(typed) if re.fullmatch(r"-?[0-9]{0,9}\.?[0-9]{1,9}", typed) else 0


def _numbers(typed: str | None) -> tuple[float, float]:
    first, _, second = (typed or "").partition(",")
    return _number(first), _number(second.strip())
