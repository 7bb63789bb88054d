"""A web page, also as Word and Google Docs export it."""

import re
from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2

from livingrules.readers.blocks import BlockKind, Document
from livingrules.readers.flow import MOST_COLUMNS, Flow, Look, Row
from livingrules.readers.html.parsing import decode_html, parse_html
from livingrules.readers.html.styles import Counters, CssStyles, Style, restyled
from livingrules.readers.labels import spelled, whole_number
from livingrules.readers.text.document import read_plain_text
from livingrules.store.files import AUTOMATIC, Decoding

# Attributes in which the Markdown reader hands over what was typed.
LINE, LABEL = "data-source-line", "data-typed-number"

_UNSEEN = re.compile("head|script|style|template|noscript|button|select|textarea|annotation")
_PICTURES = re.compile("img|svg|canvas|video|object|embed")
_LISTS = ("ul", "ol", "menu", "dir")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption"
    "|figure|footer|form|h[1-6r]|header|legend|li|main|p|pre|section|summary|t[dhr]|table"
    "|ul|ol|menu|dir"
)
_LIST_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_CONTENTS = re.compile(r"(?:^| )(?:mso)?toc[0-9]?(?: |$)", re.I)
_EXPORTED_LEVEL = re.compile(r"lst-kix_\w+-([0-8])\b|\bl[0-9]+ level([1-9])")
_SYMBOL_BULLETS = ("o", "§", "Ø", "ü", "v", "q", "n", "-")
_ITEM = "list-item"


@dataclass(frozen=True)
class _Context:
    """What an element hands down. `level` is that of a plain paragraph here."""

    look: Look
    depth: int = 0
    level: int = 0
    heading: int = 0
    list_style: str = "disc"
    step: int = 1


def read_html(data: bytes, name: str, decoding: Decoding = AUTOMATIC) -> Document:
    return read_markup(decode_html(data, name, decoding), name)


def read_markup(markup: str, name: str, has_lines: bool = False) -> Document:
    root = parse_html(markup, name)
    flow = Flow(counts_paragraphs=not has_lines)
    _Walker(flow, CssStyles(root)).visit(
        cssselect2.ElementWrapper.from_html_root(root), _Context(Look())
    )
    document = flow.document(root.findtext("head/title", ""))
    typed = sum(len(block.text) for block in document.blocks if block.kind == "verbatim")
    if typed <= 0.9 * sum(len(block.text) for block in document.blocks) or has_lines:
        return document
    # A text file that was put on the web inside <pre>.
    text = "\n\n".join("\n".join(line.text for line in block.lines) for block in document.blocks)
    plain = read_plain_text(text, name)
    return replace(plain, title=document.title, left_out=document.left_out)


class _Walker:
    def __init__(self, flow: Flow, styles: CssStyles) -> None:
        self._flow = flow
        self._styles = styles
        self._counters = Counters()
        self._tables: list[list[Row]] = []
        self._spanned: list[dict[int, int]] = []
        # An item's first paragraph may be in an inner element.
        self._item: tuple[BlockKind, int] | None = None

    def visit(self, node: Any, outer: _Context) -> None:
        element, tag, flow = node.etree_element, node.local_name, self._flow
        style, before = self._styles.of(node)
        if self._is_left_out(element, tag, style):
            return
        is_block = _BLOCKS.fullmatch(tag) or style.get("display") == "block"
        if is_block:
            self._end_paragraph(outer)
        elif tag == "br" or (tag == "wbr" and LINE in element.attrib):
            flow.end_line(is_break=tag == "br")
        flow.where = whole_number(element.get(LINE), flow.where)
        if tag == "pre":
            flow.where = whole_number(element[0].get(LINE) if len(element) else "", flow.where)
            flow.add_verbatim(_typed_text(element), outer.level)
            return
        context = self._context(element, tag, style, outer)
        self._number(element, tag, style, before, context)
        if tag == "table":
            self._tables.append([])
            self._spanned.append({})
        elif tag == "tr" and self._tables:
            self._tables[-1].append([])
        start = len(flow.blocks)
        self._add(element.text, style, context)
        children = node.iter_children()
        for child in element:
            if isinstance(child.tag, str):  # not a comment
                self.visit(next(children), context)
            self._add(child.tail, {}, context)
        self._counters.leave(context.depth)
        if is_block:
            self._end_paragraph(context)
        if tag == "li":
            self._item = None
            flow.lead_with("", context.look)
        elif tag in ("td", "th") and self._tables and self._tables[-1]:
            self._add_cell(element, start)
        elif tag == "table":
            self._spanned.pop()
            flow.add_table(self._tables.pop(), element.get("role") == "presentation")

    def _is_left_out(self, element: Element, tag: str, style: Style) -> bool:
        if _UNSEEN.fullmatch(tag) or "hidden" in element.attrib or style.get("display") == "none":
            return True
        if _PICTURES.fullmatch(tag):
            self._flow.omit("picture", element.get("alt", ""))
        elif tag in ("iframe", "frame"):
            self._flow.omit("embedded page", element.get("src", ""))
        elif _CONTENTS.search(f"{element.get('id', '')} {element.get('class', '')}") and (
            tag not in ("html", "body", "main", "a")
        ):
            self._flow.omit("contents", "".join(element.itertext())[:80])
        elif tag == "nav" or element.get("role") == "navigation":
            self._flow.omit("menu")
        else:
            return tag == "a" and "".join(element.itertext()).strip() in ("¶", "#", "↩", "↩︎")
        return True

    def _context(self, element: Element, tag: str, style: Style, outer: _Context) -> _Context:
        level, heading, list_style, step = outer.level, outer.heading, outer.list_style, outer.step
        if re.fullmatch("h[1-6]", tag):
            heading = int(tag[1])
        if tag in _LISTS:
            list_style = "decimal" if tag == "ol" else "disc"
            step = -1 if "reversed" in element.attrib else 1
            level += 1
        if tag in ("ol", "li"):
            list_style = _LIST_TYPES.get(element.get("type", ""), list_style)
        if tag in (*_LISTS, "li") and (
            typed := style.get("list-style-type") or style.get("list-style")
        ):
            list_style = next(iter(re.findall(r"\S*(?:er-|decimal|none)\S*", typed)), "disc")
        marks = f"{element.get('class', '')} {style.get('mso-list', '')}"
        if exported := _EXPORTED_LEVEL.search(marks):
            level = int(exported[1]) + 1 if exported[1] else int(exported[2]) - 1
        look = restyled(outer.look, style)
        return _Context(look, outer.depth + 1, level, heading, list_style, step)

    def _number(
        self, element: Element, tag: str, style: Style, before: Style, context: _Context
    ) -> None:
        counters, depth = self._counters, context.depth
        if tag in _LISTS:
            first = 1 if context.step > 0 else len(element.findall("li"))
            # One deeper, so that a list that stands right inside another does not outlast itself.
            start = whole_number(element.get("start"), first)
            counters.reset(_ITEM, start - context.step, depth + 1)
        elif tag == "li":
            item = counters.innermost(_ITEM, depth)
            item.value = whole_number(element.get("value"), item.value + context.step)
        counters.apply(style, depth)
        counters.apply(before, depth + 1)
        label = counters.label(before)
        if tag == "li":
            is_numbered = context.list_style not in ("disc", "none")
            if is_numbered and not label:
                label = element.get(LABEL) or f"{spelled(item.value, context.list_style)}."
            is_plain = context.list_style == "none" and "content" not in before
            self._item = "paragraph" if label or is_plain else "bullet", max(context.level - 1, 0)
        if label:
            self._flow.lead_with(label, restyled(context.look, before))

    def _add(self, text: str | None, style: Style, context: _Context) -> None:
        if not text:
            return
        if text.strip() in _SYMBOL_BULLETS and (
            style.get("mso-list") == "ignore" or "wingdings" in style.get("font-family", "")
        ):
            text = "• "
        self._flow.add(text, context.look)

    def _end_paragraph(self, context: _Context) -> None:
        kind, level = self._item or ("paragraph", context.level)
        if context.heading:
            kind, level = "heading", context.heading
        if self._flow.end_paragraph(kind, level):
            self._item = None

    def _add_cell(self, element: Element, start: int) -> None:
        rows, last_rows = self._tables[-1], self._spanned[-1]
        row = rows[-1]
        while len(row) < MOST_COLUMNS and last_rows.get(len(row), 0) >= len(rows):
            row.append([])
        width = max(min(whole_number(element.get("colspan"), 1), MOST_COLUMNS - len(row)), 1)
        last_row = len(rows) + whole_number(element.get("rowspan"), 1) - 1
        last_rows.update(dict.fromkeys(range(len(row), len(row) + width), last_row))
        row += [self._flow.take_from(start), *([] for _ in range(width - 1))]


def _typed_text(element: Element) -> str:
    if not isinstance(element.tag, str):
        return ""
    inner = (_typed_text(child) + (child.tail or "") for child in element)
    return "\n" if element.tag == "br" else (element.text or "") + "".join(inner)
