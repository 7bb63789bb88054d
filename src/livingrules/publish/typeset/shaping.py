"""Keeps text readable by programs where its glyphs do not spell it.

A PDF says once, for each glyph of a font, what it stands for, and has them from left to right. That
fails for right-to-left text, and for letters that are built of several glyphs or change places. So
such a box of text is labelled with its wording, which `verify` reads.
"""

import re
import unicodedata
from typing import Any

from livingrules.pdf.regions import WORDING
from livingrules.publish.typeset.layers import Box

# Latin, Greek and Cyrillic letters that are typed whole, punctuation and signs: a glyph for each.
_NOT_PLAIN = re.compile(
    "[^\0-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u20a0-\u20cf\u2190-\u22ff]"
)
_MIRRORED = "()[]{}<>«»‹›≤≥"


def label_shaped_text() -> None:
    import pydyf
    from weasyprint import draw
    from weasyprint.text.ffi import ffi

    ffi.cdef("int hb_font_get_nominal_glyph(hb_font_t *, hb_codepoint_t, hb_codepoint_t *);")
    general = draw.draw_text

    def draw_text(stream: Any, box: Box, *others: Any) -> None:
        if not (hasattr(box, "bidi_level") or _NOT_PLAIN.search(box.text)):
            general(stream, box, *others)
            return
        # The number tells one box from the next where both have the same words.
        label = f"{len(stream.stream)} {box.text}".encode().hex()
        stream.begin_marked_content(WORDING, pydyf.Dictionary({WORDING: f"<{label}>"}))
        general(stream, box, *others)
        stream.end_marked_content()
        for font in stream._fonts.values():
            _restore_letters(font, box.text)

    draw.draw_text = draw_text


def _restore_letters(font: Any, text: str) -> None:
    """A glyph keeps the meaning that it first had: none under an accent, or its mirror image's."""
    from weasyprint.text.ffi import ffi, harfbuzz

    glyph = ffi.new("hb_codepoint_t *")
    mirrored = _MIRRORED if any(map(unicodedata.mirrored, text)) else ""
    for letter in dict.fromkeys(text + unicodedata.normalize("NFD", text) + mirrored):
        has_glyph = harfbuzz.hb_font_get_nominal_glyph(font.hb_font, ord(letter), glyph)
        if has_glyph and glyph[0] in font.to_unicode and letter.isprintable():
            font.to_unicode[glyph[0]] = letter
