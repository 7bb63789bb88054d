"""Which of a web page's elements are no part of its text, and all the words that it has."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from livingrules.readers.flow import HIDDEN
from livingrules.readers.html.styles import Style

NO_WORDS = ("head", "title", "script", "style", "annotation")
_WITHIN_WORDS = re.compile(
    "a|abbr|b|bd[io]|big|cite|code|dfn|em|font|i|kbd|mark|nobr|q|samp|small|span|strong|su[bp]|tt|u|var"
)
_CONTENTS = re.compile(r"(?:^| )(mso)?toc[0-9]?(?: |$)", re.I)
_NAMES = {
    **dict.fromkeys(("template", "noscript"), HIDDEN),
    **dict.fromkeys(("button", "select", "textarea"), "form control"),
    **dict.fromkeys(("iframe", "frame"), "embedded page"),
    **dict.fromkeys(("canvas", "video", "audio", "object", "embed"), "embedded file"),
    "nav": "menu",
}


def words_in(element: Element) -> str:
    """All its text, whether that shows or not."""
    return "".join(_texts(element))


def why_unseen(element: Element, tag: str, style: Style) -> str:
    """What to call it in the list of what was left out. Empty if it is read."""
    if (
        element.get("hidden") not in (None, "until-found")
        or style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
    ):
        return "hidden picture" if tag == "img" else HIDDEN
    named = _CONTENTS.search(f"{element.get('id', '')} {element.get('class', '')}")
    if (
        named
        and tag not in ("html", "body", "main", "a")
        and (named[1] or is_mostly_links(element))
    ):
        return "contents"
    return "menu" if element.get("role") == "navigation" else _NAMES.get(tag, "")


def is_mostly_links(element: Element) -> bool:
    linked = sum(len(words_in(link).split()) for link in element.iterfind(".//a[@href]"))
    return 2 * linked >= len(words_in(element).split())


def _texts(element: Element) -> Iterator[str]:
    tag = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else None
    if tag and tag not in NO_WORDS:
        gap = "" if _WITHIN_WORDS.fullmatch(tag) else " "
        yield gap + (element.text or "")
        for child in element:
            yield from _texts(child)
            yield child.tail or ""
        yield gap
