"""Word's styles, each with what it inherits."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from livingrules.readers.docx.package import is_on, value
from livingrules.readers.flow import Look
from livingrules.readers.labels import whole_number

_LONGEST_CHAIN = 32
_BODY_TEXT = 9


def first_value(holders: Iterable[Element], path: str) -> str | None:
    return next((found for one in holders if (found := value(one, path)) is not None), None)


class WordStyles:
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

    def look(self, holders: Iterable[Element], paragraph_style: str | None) -> Look | None:
        """That of a run, or of a number with its level and paragraph mark. None if hidden."""
        direct = {
            setting.tag: setting.get("val", "")
            for holder in reversed(list(holders))
            for settings in holder.findall("rPr")
            for setting in settings
        }
        styles = (direct.get("rStyle"), paragraph_style)

        def setting(name: str) -> str | None:
            if name in direct:
                return direct[name]
            found = (self.inherited(style, f"rPr/{name}") for style in styles)
            return next((one for one in found if one is not None), None)

        def toggle(name: str) -> bool:
            """Emphasis within an italic style is upright."""
            if name in direct:
                return is_on(direct[name])
            return sum(is_on(self.inherited(style, f"rPr/{name}")) for style in styles) == 1

        if is_on(setting("vanish")):
            return None
        half_points = whole_number(setting("sz") or first_value(self._defaults, "rPr/sz"), 20)
        return Look(
            toggle("b"),
            toggle("i"),
            max(half_points, 1) / 2,
            setting("vertAlign") == "superscript",
            toggle("strike") or toggle("dstrike"),
        )
