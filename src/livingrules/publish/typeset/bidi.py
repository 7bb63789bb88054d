"""Right-to-left text in its right order, by Unicode's bidirectional algorithm.

WeasyPrint orders the letters within one box of text, but not the boxes of a line, and each mark, link
or emphasis starts a new box. So a paragraph is cut into boxes that each run one way, and when a line
has been filled they are moved to their places. They stay in reading order in the tree.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from livingrules.publish.direction import RIGHT_TO_LEFT
from livingrules.publish.typeset.layers import Box

_ISOLATES, _END_OF_ISOLATE = {"ltr": "\u2066", "rtl": "\u2067"}, "\u2069"
_NO_WORDS = "\u200b"  # stands for a wedge, an image or an anchor, and runs as what is before it
_JOINER = "\u200d"
_ARABIC = "\u0620-\u063f\u0641-\u064a\u066e-\u06d3"
_NEVER_JOINS_NEXT = "ءآأؤإاةدذرزوٱڈڑژۀۆۇۈۋے"
_ENDS_JOINING = re.compile(f"(?![{_NEVER_JOINS_NEXT}])[{_ARABIC}][\u064b-\u065f\u0670]*$")
_STARTS_JOINING = re.compile(f"(?!ء)[{_ARABIC}]")


def order_lines_both_ways() -> None:
    from weasyprint import document
    from weasyprint.formatting_structure.boxes import LineBox
    from weasyprint.layout import inline
    from weasyprint.text.ffi import ffi

    ffi.cdef(
        "unsigned char *pango_log2vis_get_embedding_levels(const char *, int, PangoDirection *);"
        "void g_free(void *);"
    )
    build, next_line = document.build_formatting_structure, inline.get_next_linebox

    def build_formatting_structure(html: Any, *others: Any) -> Box:
        root = build(html, *others)
        if RIGHT_TO_LEFT.search("".join(html.itertext())):
            for paragraph in [box for box in root.descendants() if isinstance(box, LineBox)]:
                _cut_by_level(paragraph)
        return root

    def get_next_linebox(context: Any, paragraph: Box, *others: Any) -> Any:
        line, rest = next_line(context, paragraph, *others)
        if line is not None and hasattr(paragraph, "bidi_level"):
            _reorder(line)
        return line, rest

    document.build_formatting_structure = build_formatting_structure
    inline.get_next_linebox = get_next_linebox


def _cut_by_level(paragraph: Box) -> None:
    """Gives each box its `bidi_level`: even ones run from the left, odd ones from the right."""
    pieces = list(_pieces(paragraph))
    text, direction = "".join(text for text, _ in pieces), paragraph.style["direction"]
    if not (direction == "rtl" or RIGHT_TO_LEFT.search(text) or paragraph.element.get("dir")):
        return
    paragraph.bidi_level = int(direction == "rtl")
    levels, start = _levels(text, direction), 0
    cuts: dict[Box, list[Box]] = {}
    for words, box in pieces:
        end = start + len(words)
        if hasattr(box, "text"):
            cuts[box] = list(_runs(box, levels[start:end]))
            # Arabic letters change their shape to join, even across the edge of a mark.
            if _is_joined(text, start):
                cuts[box][0].text = _JOINER + cuts[box][0].text
            if _is_joined(text, end):
                cuts[box][-1].text += _JOINER
        elif box is not None:
            box.bidi_level = levels[start]
        start = end
    _replace(paragraph, cuts)


def _pieces(parent: Box) -> Iterator[tuple[str, Box | None]]:
    for box in parent.children:
        if _is_span(box):
            isolate = _ISOLATES.get(box.element.get("dir")) if box.element_tag == "bdi" else None
            yield isolate or "", None
            yield from _pieces(box)
            yield _END_OF_ISOLATE if isolate else "", None
        elif box.is_in_normal_flow():
            yield getattr(box, "text", "") or _NO_WORDS, box


def _is_span(box: Box) -> bool:
    return type(box).__name__ == "InlineBox" and bool(box.children)


def _is_joined(text: str, at: int) -> bool:
    return bool(_STARTS_JOINING.match(text, at) and _ENDS_JOINING.search(text[:at][-4:]))


def _levels(text: str, direction: str) -> list[int]:
    from weasyprint.text.constants import PANGO_DIRECTION
    from weasyprint.text.ffi import ffi, gobject, pango

    base = ffi.new("PangoDirection *", PANGO_DIRECTION[direction])
    levels = pango.pango_log2vis_get_embedding_levels(text.replace("\n", "\t").encode(), -1, base)
    try:
        return list(levels[0 : len(text)])
    finally:
        gobject.g_free(levels)


def _runs(box: Box, levels: Sequence[int]) -> Iterator[Box]:
    for level, letters in groupby(zip(levels, box.text, strict=True), lambda pair: pair[0]):
        words, style = "".join(letter for _, letter in letters), box.style.copy()
        style["direction"] = "rtl" if level % 2 else "ltr"
        # Justified, a space among these words would be measured in their font and drawn in ours.
        for part in filter(None, re.split("( )", words) if level % 2 else [words]):
            run = box.copy_with_text(part)
            run.bidi_level, run.style = level, style
            yield run


def _replace(parent: Box, cuts: dict[Box, list[Box]]) -> None:
    parent.children = [run for box in parent.children for run in cuts.get(box, [box])]
    for span in filter(_is_span, parent.children):
        _replace(span, cuts)


def _reorder(line: Box) -> None:
    leaves = _leaves(line)
    levels = {box: getattr(box, "bidi_level", line.bidi_level) for box in leaves}
    for level in range(max(levels.values(), default=0), 0, -1):
        stretches = groupby(leaves, {box: own >= level for box, own in levels.items()}.get)
        leaves = [box for turns, boxes in stretches for box in list(boxes)[:: -1 if turns else 1]]
    spans = {
        span: sorted(_leaves(span), key=leaves.index) for span in _spans(line) if _leaves(span)
    }
    x = line.position_x + (0 if line.bidi_level else line.text_indent)
    for box in leaves:
        for span in (span for span, own in spans.items() if own[0] is box):
            span.position_x = x
            x = span.content_box_x()
        box.translate(dx=x - box.position_x)
        x += box.margin_width()
        for span in (span for span, own in reversed(spans.items()) if own[-1] is box):
            span.width = x - span.content_box_x()
            x = span.position_x + span.margin_width()


def _spans(parent: Box) -> Iterator[Box]:
    for span in filter(_is_span, parent.children):
        yield span
        yield from _spans(span)


def _leaves(parent: Box) -> list[Box]:
    boxes = (box for box in parent.children if box.is_in_normal_flow())
    return [leaf for box in boxes for leaf in (_leaves(box) if _is_span(box) else [box])]
