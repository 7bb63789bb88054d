"""A PDF page written in its own operators, with fonts that do not say what they show."""

import io
from functools import cache

import pydyf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from livingrules.pdf.opening import open_pdf
from livingrules.pdf.words import wording
from paths import ROOT

TRIANGLE = [(50, 0), (450, 750), (850, 0)]
FLAG = [(50, 0), (50, 750), (850, 600), (150, 400), (150, 0)]
SQUARE = [(200, 100), (200, 500), (600, 500), (600, 100)]


def text(words, x=50, y=700, font="R", size=10, state=""):
    return f"q BT {state} /{font} {size} Tf {x} {y} Td ({words}) Tj ET Q\n"


def line(*parts, y=700):
    """Each part is words, or operators and words. These set the type for that part only."""
    pairs = (("", part) if isinstance(part, str) else part for part in parts)
    shown = (f"/R 10 Tf 0 Ts 0 g {state} ({words}) Tj" for state, words in pairs)
    return f"q BT 50 {y} Td {' '.join(shown)} ET Q\n"


def icon_font(name, glyphs):
    """`glyphs` has an outline for each character."""
    names = {ord(char): f"g{ord(char)}" for char in glyphs}
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    for char, (first, *points) in glyphs.items():
        pen = TTGlyphPen(None)
        pen.moveTo(first)
        for point in points:
            pen.lineTo(point)
        pen.closePath()
        outlines[names[ord(char)]] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(outlines))
    font.setupCharacterMap(names)
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics(dict.fromkeys(outlines, (900, 50)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupPost()
    return {"name": name, "data": _saved(font), "widths": [900] * 95}


@cache
def text_font(name, file="SourceSans3-Regular", **drawn_as):
    """One of the bundled fonts under another name. `drawn_as` gives a character another's glyph."""
    font = TTFont(ROOT / "templates" / "fonts" / f"{file}.ttf")
    names = font.getBestCmap()
    changed = {ord(char): names[ord(other)] for char, other in drawn_as.items()}
    for table in font["cmap"].tables:
        table.cmap = table.cmap | changed
    widths = [font["hmtx"][(names | changed)[code]][0] for code in range(32, 127)]
    return {"name": name, "data": _saved(font), "widths": widths}


def pdf_of(*pages, font=None, means=None, form="", form_keys="", notes=""):
    """The pages have the fonts R, B, Sy, Z and X, the image Im, the form Fm and the layers On and Off.

    X is `font`, whose characters the file says are those that `means` maps them to.
    """
    pdf = pydyf.PDF()

    def added(keys, stream=None):
        one = pydyf.Dictionary(keys) if stream is None else pydyf.Stream([stream], keys)
        pdf.add_object(one)
        return one.reference.decode()

    standard = {"R": "Helvetica", "B": "Helvetica-Bold", "Sy": "Symbol", "Z": "ZapfDingbats"}
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in standard.items())
    if font:
        file = f"/FontFile2 {added({}, font['data'])}" if font.get("data") else ""
        pairs = [f"<{ord(a):02x}><{ord(b):04x}>" for a, b in (means or {}).items()]
        table = f"begincmap {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap"
        fonts += (
            f"/X<</Type/Font/Subtype/TrueType/BaseFont/{font['name']}/Encoding/WinAnsiEncoding"
            f"/FirstChar 32/LastChar 126/Widths[{' '.join(map(str, font['widths']))}]"
            f"/FontDescriptor<</Flags 32/StemV 150{file}>>/ToUnicode {added({}, table)}>>"
        )
    on, off = (added({"Type": "/OCG", "Name": "(Layer)"}) for _ in range(2))
    pdf.catalog["OCProperties"] = f"<</OCGs[{on} {off}]/D<</OFF[{off}]>>>>"
    pixels = {"Width": 16, "Height": 1, "ColorSpace": "/DeviceGray", "BitsPerComponent": 8}
    image = added({"Subtype": "/Image", **pixels}, bytes([0, 255] * 8))
    shared = f"/Font<<{fonts}>>/Properties<</On {on}/Off {off}>>"
    keys = {"Subtype": "/Form", "BBox": f"[0 0 612 792]{form_keys.format(off=off)}"}
    placed = added({**keys, "Resources": f"<<{shared}>>"}, form)
    states = "/Half<</ca 0.5>>/Clear<</ca 0>>/Marker<</BM/Multiply>>"
    resources = f"<<{shared}/XObject<</Im {image}/Fm {placed}>>/ExtGState<<{states}>>>>"
    for content in pages:
        keys = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": "[0 0 612 792]"}
        keys |= {"Contents": added({}, content), "Resources": resources, "Annots": f"[{notes}]"}
        pdf.add_page(pydyf.Dictionary(keys))
    file = io.BytesIO()
    pdf.write(file)
    return file.getvalue()


def page_of(content, **options):
    with open_pdf(pdf_of(content, **options), "book.pdf") as pdf:
        return pdf.page(1)


def seen(content, **options):
    """The page's words, and what was left out of them."""
    page = page_of(content, **options)
    return wording(page.words), dict(page.left_out)


def _saved(font):
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()
