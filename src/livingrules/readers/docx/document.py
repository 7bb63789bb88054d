"""A Word file as it shows with all tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from livingrules.readers.blocks import BlockKind, Document
from livingrules.readers.docx.numbering import Numbering, in_word_style
from livingrules.readers.docx.package import Package, value
from livingrules.readers.docx.styles import WordStyles
from livingrules.readers.flow import MOST_COLUMNS, Flow, Look, Row
from livingrules.readers.labels import whole_number
from livingrules.readers.refusals import too_deep

_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_CONTENTS_STYLE = re.compile(r"toc ?(?:[1-9]|heading)")
_CONTENTS_FIELD = re.compile(r"\s*TOC\b", re.I)
# What rulebooks use of the Symbol and Wingdings fonts.
_SYMBOLS = {
    "symbol": {
        0x2B: "+", 0x2D: "−", 0x3C: "<", 0x3D: "=", 0x3E: ">", 0x44: "Δ", 0xA3: "≤", 0xA5: "∞",
        0xA7: "♣", 0xA8: "♦", 0xA9: "♥", 0xAA: "♠", 0xAC: "←", 0xAD: "↑", 0xAE: "→", 0xAF: "↓",
        0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB7: "•", 0xB8: "÷", 0xB9: "≠",
    },
    "wingdings": {
        0x6C: "●", 0x6E: "■", 0x75: "◆", 0x9F: "•", 0xA7: "▪", 0xAB: "★", 0xD8: "➢", 0xDF: "←",
        0xE0: "→", 0xE7: "←", 0xE8: "→", 0xFB: "✗", 0xFC: "✓",
    },
}  # fmt: skip


@dataclass
class _Field:
    code: str = ""
    has_result: bool = False


def read_docx(data: bytes, name: str) -> Document:
    package = Package(data, name)
    reader = _Reader(package)
    try:
        reader.read(package.body())
    except RecursionError as fault:  # notes that each have a note
        raise too_deep(name) from fault
    return reader.flow.document(
        reader.title or package.part("docProps/core.xml").findtext("title", "")
    )


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost such elements, through hyperlinks, content controls and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN and value(child, "sdtPr/showingPlcHdr") is None:
            yield from _within(child, *tags)


class _Reader:
    def __init__(self, package: Package) -> None:
        self.flow = Flow()
        self.title = ""
        self._styles = WordStyles(package.related("styles"))
        self._numbering = Numbering(package.related("numbering"), self._styles)
        self._notes = {
            (f"{kind}Reference", note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in package.related(f"{kind}s")
        }
        self._note_counts = {"footnoteReference": 0, "endnoteReference": 0}
        self._fields: list[_Field] = []
        self._asides: list[tuple[str, Look, Element]] = []
        self._is_in_contents = False

    def read(self, parent: Element) -> None:
        for element in _within(parent, "p", "tbl", "altChunk"):
            if element.tag == "p":
                self._paragraph(element)
            elif element.tag == "tbl":
                self._table(element)
            else:
                self.flow.omit("embedded file")
        self.flow.end_paragraph()

    def _table(self, table: Element) -> None:
        self.flow.end_paragraph()
        rows: list[Row] = []
        for row in _within(table, "tr"):
            if row.find("trPr/del") is None:
                rows.append(_empty_cells(value(row, "trPr/gridBefore"), 0))
                for cell in _within(row, "tc"):
                    start = len(self.flow.blocks)
                    self.read(cell)
                    rows[-1].append(self.flow.take_from(start))
                    rows[-1] += _empty_cells(value(cell, "tcPr/gridSpan"), 1)[1:]
        self.flow.add_table(rows)

    def _paragraph(self, paragraph: Element) -> None:
        styles, flow = self._styles, self.flow
        style, style_name = styles.of(paragraph), styles.name(paragraph)
        if _CONTENTS_STYLE.fullmatch(style_name):
            self._omit_contents()
            for run in _within(paragraph, "r"):
                for child in run:
                    self._follow_field(child)
            return
        runs = list(_within(paragraph, "r"))
        if any(paragraph.find(f"pPr/rPr/{gone}") is not None for gone in ("del", "moveFrom")):
            for run in runs:  # what is left of it joins the next paragraph
                self._run(run, style)
            return
        kind, level = self._start(paragraph, style)
        for run in runs:
            self._run(run, style)
        flow.lead_with("", Look())
        if rank := styles.heading_rank(paragraph):
            kind, level = "heading", rank
        if flow.end_paragraph(kind, level):
            self._is_in_contents = False
            if style_name == "title" and not self.title:
                self.title = flow.blocks[-1].text
        asides, self._asides = self._asides, []
        for mark, look, aside in asides:
            flow.add(mark, look)
            self.read(aside)

    def _start(self, paragraph: Element, style: str | None) -> tuple[BlockKind, int]:
        number = self._numbering.count(paragraph)
        if number is None:
            return "paragraph", 0
        if number.label is None:
            return "bullet", number.level
        look = self._styles.look([number.definition, *paragraph.findall("pPr")], style)
        if look:
            self.flow.lead_with(number.label, look)
        return "paragraph", number.level

    def _run(self, run: Element, style: str | None) -> None:
        look = self._styles.look([run], style)
        for child in run:
            self._follow_field(child)
            if any(_CONTENTS_FIELD.match(field.code) for field in self._fields):
                self._omit_contents()
            elif look and all(field.has_result for field in self._fields):
                self._content(child, look)

    def _follow_field(self, child: Element) -> None:
        step = child.get("fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and child.tag == "instrText":
            self._fields[-1].code += child.text or ""
        elif self._fields and step == "separate":
            self._fields[-1].has_result = True
        elif self._fields and step == "end":
            self._fields.pop()

    def _omit_contents(self) -> None:
        if not self._is_in_contents:
            self.flow.omit("contents")
        self._is_in_contents = True

    def _content(self, child: Element, look: Look) -> None:
        flow, tag = self.flow, child.tag
        if tag == "t" or tag in _CHARACTERS:
            flow.add(_CHARACTERS.get(tag) or child.text or "", look)
        elif tag in ("br", "cr"):
            flow.end_line()
        elif tag == "sym":
            font, code = child.get("font", ""), child.get("char", "")
            known = _SYMBOLS.get(font.lower(), {}) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else {}
            if sign := known and known.get(int(code[-2:], 16)):
                flow.add(sign, look)
            else:
                flow.omit("symbol", f"{font} {code}")
        elif (note := self._notes.pop((tag, child.get("id")), None)) is not None:
            self._note_counts[tag] += 1
            style = "decimal" if tag == "footnoteReference" else "lowerRoman"
            mark = f"[{in_word_style(self._note_counts[tag], style)}]"
            flow.add(mark, replace(look, is_raised=False))
            self._asides.append((f"{mark} ", Look(size=look.size), note))
        elif tag in ("drawing", "pict", "object", "AlternateContent"):
            boxes = list(_within(child, "txbxContent"))
            self._asides += [("", look, box) for box in boxes]
            if not boxes or any(True for _ in _within(child, "blip", "imagedata")):
                described = next(child.iter("docPr"), child)
                flow.omit("picture", described.get("descr", ""))
        elif tag == "ruby":
            for run in _within(child, "r"):
                self._run(run, None)


def _empty_cells(count: str | None, default: int) -> Row:
    return [[] for _ in range(min(whole_number(count, default), MOST_COLUMNS))]
