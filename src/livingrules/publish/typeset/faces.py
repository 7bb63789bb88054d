"""Tells apart two font files that go by one name.

Where an italic font lacks a script, Pango takes the upright file and calls it italic too. WeasyPrint
files fonts by name, and so would draw the glyph numbers of one file from the other, as nonsense.
"""

from typing import Any


def keep_faces_apart() -> None:
    from weasyprint.pdf.fonts import Font
    from weasyprint.pdf.stream import Stream
    from weasyprint.text.ffi import harfbuzz, pango
    from weasyprint.text.fonts import get_pango_font_key

    def add_font(stream: Any, pango_font: Any) -> tuple[Any, float]:
        name, description, size = get_pango_font_key(pango_font)
        face = harfbuzz.hb_font_get_face(pango.pango_font_get_hb_font(pango_font))
        glyphs = harfbuzz.hb_face_get_glyph_count(face)
        if (name, glyphs) not in stream._fonts:
            font = stream._fonts[name, glyphs] = Font(pango_font, description, size)
            font.hash += str(glyphs)
        return stream._fonts[name, glyphs], size

    Stream.add_font = add_font
