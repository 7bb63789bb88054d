"""The little of CSS that bears on a text: emphasis, size, colour, boxes, what is hidden, and counters."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color3 import RGBA, parse_color

from livingrules.prose.raised import Shift
from livingrules.readers.flow import COLOURED, STRUCK, Look, is_colourful
from livingrules.readers.labels import spelled, whole_number
from livingrules.readers.lengths import points

Style = dict[str, str]

_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_DEFAULTS: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "dt"), _BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), _ITALIC),
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "mark": {"background": "yellow"},
    "big": {"font-size": "120%"},
    "small": {"font-size": "83%"},
}
_ATTRIBUTES = {"color": "color", "bgcolor": "background", "face": "font-family", "align": "float"}
_BEARING_ON_TEXT = (
    "content", "counter-", "display", "font", "list-style", "mso-list", "text-decoration",
    "vertical-align", "visibility", "color", "background", "border", "float", "width", "height",
    "position", "top", "bottom", "left", "transform",
)  # fmt: skip
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_SHIFTS: dict[str, Shift] = {"super": "raised", "sub": "lowered"}
_SCALED = re.compile(r"matrix\((?:[^,]*,){3}\s*([0-9]?\.[0-9]+),")
_LINE = re.compile("solid|double|dashed|dotted|groove|ridge")


class CssStyles:
    """Only the page's own style elements count: nothing is fetched."""

    def __init__(self, root: Element) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in root.iter("style"):
            with suppress(RecursionError):
                self._add(tinycss2.parse_stylesheet(sheet.text or "", True, True))

    def _add(self, rules: Iterable[Any]) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                style = dict(_declarations(rule.content))
                if not any(name.startswith(_BEARING_ON_TEXT) for name in style):
                    continue  # selectors such as :nth-of-type are slow to match
                with suppress(cssselect2.SelectorError):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        self._matcher.add_selector(selector, style)

    def of(self, node: Any) -> tuple[Style, Style]:
        """The style of a cssselect2 element, and that of its ::before or ::marker."""
        element = node.etree_element
        own, before = dict(_DEFAULTS.get(element.tag, {})), {}
        if element.tag == "font" and (size := element.get("size")):
            step = whole_number(size.lstrip("+"), 3) + 3 * (size[0] in "+-")
            own["font-size"] = f"{_FONT_SIZES[min(max(step, 1), 7) - 1]}pt"
        own |= {
            name: typed.lower() for key, name in _ATTRIBUTES.items() if (typed := element.get(key))
        }
        for *_, pseudo, style in self._matcher.match(node):
            if pseudo is None:
                own.update(style)
            elif pseudo in ("before", "marker"):
                before.update(style)
        if inline := element.get("style"):
            own.update(_declarations(inline))
        return own, before


def _declarations(source: Any) -> Iterator[tuple[str, str]]:
    with suppress(RecursionError):
        for found in tinycss2.parse_blocks_contents(source, True, True):
            if found.type == "declaration":
                value = tinycss2.serialize(found.value).strip()
                yield found.lower_name, value if found.lower_name == "content" else value.lower()


def restyled(look: Look, style: Style) -> Look:
    if not style:
        return look
    font = style.get("font", "").split()
    weight = style.get("font-weight", "bold" if "bold" in font else "inherit")
    slant = style.get("font-style", "italic" if "italic" in font else "inherit")
    size = points(style.get("font-size", ""), look.size, look.size) or look.size
    if scaled := _SCALED.match(style.get("transform", "")):
        size *= float(scaled[1])
    is_bold = weight.startswith("bold") or whole_number(weight, 0) >= 600
    is_struck = any(
        "line-through" in style.get(f"text-decoration{end}", "") for end in ("", "-line")
    )
    remark = look.remark
    if colour := _colour(style.get("color", "")):
        remark = COLOURED if is_colourful(*colour) else ""
    return Look(
        look.bold if weight == "inherit" else is_bold,
        look.italic if slant == "inherit" else slant != "normal",
        min(max(size, 1), 1000),
        _SHIFTS.get(style.get("vertical-align", ""), look.shift),
        STRUCK if is_struck else look.left_out,
        remark,
    )


def is_tinted(style: Style) -> bool:
    colour = _colour(style.get("background-color") or style.get("background", ""))
    return colour is not None and min(colour) < 252


def is_framed(style: Style) -> bool:
    return any(_LINE.search(style.get(f"border{end}", "")) for end in ("", "-style", "-left"))


def _colour(typed: str) -> tuple[float, float, float] | None:
    """The first in a value, out of 255. None also if it is transparent."""
    tokens = tinycss2.parse_component_value_list(typed) if typed else ()
    found = next((one for one in map(parse_color, tokens) if isinstance(one, RGBA)), None)
    return (found.red * 255, found.green * 255, found.blue * 255) if found and found.alpha else None


@dataclass
class _Counter:
    depth: int
    value: int


class Counters:
    """CSS counters, with which Google Docs and many sites number their rules."""

    def __init__(self) -> None:
        self._nested: dict[str, list[_Counter]] = {}

    def apply(self, style: Style, depth: int) -> None:
        for name, value in _counts(style.get("counter-reset"), 0):
            self.reset(name, value, depth)
        for name, step in _counts(style.get("counter-increment"), 1):
            self.innermost(name, depth).value += step
        for name, value in _counts(style.get("counter-set"), 0):
            self.innermost(name, depth).value = value

    def reset(self, name: str, value: int, depth: int) -> None:
        outer = [counter for counter in self._nested.get(name, ()) if counter.depth < depth]
        self._nested[name] = [*outer, _Counter(depth, value)]

    def innermost(self, name: str, depth: int) -> _Counter:
        if not self._nested.get(name):
            self.reset(name, 0, depth)
        return self._nested[name][-1]

    def leave(self, depth: int) -> None:
        """A counter lasts to the end of its element's parent."""
        for counters in self._nested.values():
            while counters and counters[-1].depth > depth:
                counters.pop()

    def label(self, before: Style) -> str:
        """The generated text, if it has a number; all else is ornament."""
        content = before.get("content", "")
        if "counter" not in content:
            return ""
        return "".join(map(self._text, tinycss2.parse_component_value_list(content)))

    def _text(self, token: Any) -> str:
        if token.type == "string":
            return str(token.value)
        if token.type != "function" or token.lower_name not in ("counter", "counters"):
            return ""
        name, style, *_ = [a.lower_value for a in token.arguments if a.type == "ident"] + ["", ""]
        between = "".join(a.value for a in token.arguments if a.type == "string")
        values = [counter.value for counter in self._nested.get(name, ())] or [0]
        shown = values if token.lower_name == "counters" else values[-1:]
        return between.join(spelled(value, style) for value in shown)


def _counts(value: str | None, default: int) -> Iterator[tuple[str, int]]:
    if value and value != "none":
        for name, number in re.findall(r"([a-z_][\w-]*)(?:\s+(-?[0-9]+))?", value):
            yield name, whole_number(number, default)
