"""All the words in a Word file's XML, whether they show or not."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from livingrules.prose.symbol_fonts import in_font

# Within a word, only runs and their wrappers occur.
_BETWEEN_WORDS = {
    "tab", "ptab", "br", "cr", "tc", "txbxContent", "footnoteReference", "endnoteReference", "del",
    "moveFrom", "rt", "oMath", "num", "den", "e", "deg", "sym", "drawing", "pict", "noBreakHyphen",
}  # fmt: skip


def words_in(element: Element) -> str:
    return "".join(_pieces(element, ""))


def joins_next(paragraph: Element) -> bool:
    """Whether its mark was deleted, or it is only the large first letter of the next."""
    if paragraph.find("pPr/framePr[@dropCap]") is not None:
        return paragraph.find("pPr/framePr[@dropCap='none']") is None
    return any(paragraph.find(f"pPr/rPr/{gone}") is not None for gone in ("del", "moveFrom"))


def _pieces(element: Element, font: str) -> Iterator[str]:
    tag = element.tag
    if tag in ("t", "delText"):
        yield in_font(element.text or "", font)
    elif tag == "textpath":
        yield f" {element.get('string', '')} "
    elif tag != "Fallback" and not tag.endswith("Pr"):  # a fallback repeats what is before it
        if tag == "r":
            fonts = element.find("rPr/rFonts")
            font = "" if fonts is None else fonts.get("ascii", "")
        gap = " " * (tag in _BETWEEN_WORDS)
        yield gap
        for child in element:
            yield from _pieces(child, font)
        yield "\n" if tag == "p" and not joins_next(element) else gap
