"""Word's styles, each with what it inherits."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from livingrules.prose.raised import Shift
from livingrules.readers.docx.package import is_on, value
from livingrules.readers.flow import COLOURED, HIDDEN, STRUCK, Look, Role, is_colourful, role_named
from livingrules.readers.labels import whole_number

_LONGEST_CHAIN = 32
_BODY_TEXT = 9
_LEAST_LIFT = 0.25  # of the type's size
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}


class RunStyle(NamedTuple):
    """How a run is set."""

    look: Look
    font: str
    is_in_capitals: bool


def first_value(holders: Iterable[Element], path: str) -> str | None:
    return next((found for one in holders if (found := value(one, path)) is not None), None)


class WordStyles:
    """A Word file's styles, by their ids."""

    def __init__(self, root: Element) -> None:
        self._by_id = {style.get("styleId"): style for style in root.findall("style")}
        self._defaults = root.findall("docDefaults/rPrDefault")
        self._usual = next(
            (
                name
                for name, style in self._by_id.items()
                if style.get("type") == "paragraph" and is_on(style.get("default"))
            ),
            None,
        )
        self._known: dict[tuple[str | None, str], str | None] = {}

    def of(self, paragraph: Element) -> str | None:
        return value(paragraph, "pPr/pStyle") or self._usual

    def chain(self, style_id: str | None) -> list[Element]:
        """The style, and then those that it is based on."""
        chain: list[Element] = []
        while style_id and style_id in self._by_id and len(chain) < _LONGEST_CHAIN:
            chain.append(self._by_id[style_id])
            style_id = value(chain[-1], "basedOn")
        return chain

    def inherited(self, style_id: str | None, path: str) -> str | None:
        if (style_id, path) not in self._known:
            self._known[style_id, path] = first_value(self.chain(style_id), path)
        return self._known[style_id, path]

    def name(self, paragraph: Element) -> str:
        style_id = self.of(paragraph)
        return (self.inherited(style_id, "name") or style_id or "").lower()

    def heading_rank(self, paragraph: Element) -> int:
        """From 1; 0 for body text."""
        for holder in (paragraph, *self.chain(self.of(paragraph))):
            if (level := whole_number(value(holder, "pPr/outlineLvl"), -1)) >= 0:
                return level + 1 if level < _BODY_TEXT else 0
            if named := re.fullmatch(r"heading ?([1-9])", value(holder, "name") or "", re.I):
                return int(named[1])
        return 0

    def frame(self, paragraph: Element) -> tuple[Role, str] | None:
        """If it is set apart from the text: as what, and what its neighbours in the box share."""
        style = self.of(paragraph)
        name = self.inherited(style, "name") or style or ""
        if self.heading_rank(paragraph) or name.lower() in ("title", "subtitle"):
            return None
        if role := role_named(name):
            return role, ""
        holders = (paragraph, *self.chain(style))
        shading = next((found for one in holders for found in one.iterfind("pPr/shd")), None)
        fill = "auto" if shading is None else shading.get("fill", "auto").lower()
        sides = (first_value(holders, f"pPr/pBdr/{side}") for side in ("left", "right"))
        floats = first_value(holders, "pPr/framePr") is not None
        if (
            floats
            or fill not in ("auto", "ffffff")
            or any(one not in (None, "nil", "none") for one in sides)
        ):
            return "box", fill
        return None

    def run(self, holders: Iterable[Element], paragraph_style: str | None) -> RunStyle:
        """That of a run, or of a number with its level and paragraph mark."""
        direct = {
            setting.tag: value(setting, ".") or ""
            for holder in reversed(list(holders))
            for settings in holder.findall("rPr")
            for setting in settings
        }
        styles = (direct.get("rStyle"), paragraph_style)

        def setting(name: str, depth: int = 2) -> str | None:
            """A depth of 1 leaves out the paragraph's style."""
            if name in direct:
                return direct[name]
            found = (self.inherited(style, f"rPr/{name}") for style in styles[:depth])
            return next((one for one in found if one is not None), None)

        def toggle(name: str) -> bool:
            """Emphasis within an italic style is upright."""
            if name in direct:
                return is_on(direct[name])
            return sum(is_on(self.inherited(style, f"rPr/{name}")) for style in styles) == 1

        size = max(whole_number(setting("sz") or first_value(self._defaults, "rPr/sz"), 20), 1)
        lift = whole_number(setting("position", 1), 0) / size
        shift = _SHIFTS.get(setting("vertAlign") or "", "")
        if not shift and abs(lift) >= _LEAST_LIFT:
            shift = "raised" if lift > 0 else "lowered"
        is_struck = toggle("strike") or toggle("dstrike")
        colour = re.fullmatch("[0-9A-Fa-f]{6}", setting("color", 1) or "")
        is_link = "link" in (styles[0] or "").lower()
        remark = (
            COLOURED if colour and not is_link and is_colourful(*bytes.fromhex(colour[0])) else ""
        )
        look = Look(
            toggle("b"),
            toggle("i"),
            size / 2,
            shift,
            HIDDEN if is_on(setting("vanish")) else STRUCK if is_struck else "",
            remark if setting("highlight") in (None, "none") else "highlighted text",
        )
        return RunStyle(look, setting("rFonts") or "", is_on(setting("caps", 1)))
