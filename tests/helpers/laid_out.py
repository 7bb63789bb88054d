"""Small PDFs with every line at a place of the test's choosing, and what is read from them."""

import textwrap

from livingrules.readers.asides import with_asides
from livingrules.readers.files import read_bytes

FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "S": "Helvetica"}
FILLER = (
    "Each barge moves along the canal one lock at a time, and pays one coin to the keeper of every "
    "lock that it passes on the way to the harbour."
)


class Sheet:
    """A page, measured in points from its top left corner."""

    def __init__(self, width=612, height=792):
        self.width, self.height, self.drawn = width, height, []

    def line(self, x, y, text, font="R", size=10, turn="1 0 0 1"):
        text = text.replace("(", r"\(").replace(")", r"\)")
        self.drawn.append(f"BT /{font} {size} Tf {turn} {x} {self.height - y} Tm ({text}) Tj ET")
        return y + 1.2 * size

    def paragraph(self, x, y, text, letters=56, font="R", size=10):
        for line in textwrap.wrap(text, letters):
            y = self.line(x, y, line, font, size)
        return y + 6

    def rule(self, x, y, title, text=FILLER, letters=56):
        return self.paragraph(x, self.line(x, y + 6, title, "B", 12), text, letters)

    def rectangle(self, x, y, width, height, paint="0.9 g {} f"):
        outline = f"{x} {self.height - y - height} {width} {height} re"
        self.drawn.append(f"q {paint.format(outline)} Q")

    def picture(self, x, y, width, height):
        self.drawn.append(f"q {width} 0 0 {height} {x} {self.height - y - height} cm /Im Do Q")

    def filled_with_picture(self, x, y, width, height):
        self.rectangle(x, y, width, height, "/Pattern cs /Tiles scn {} f")


def pdf_of(*sheets):
    image = "/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8"
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in FONTS.items()
    )
    kids = " ".join(f"{6 + 2 * n} 0 R" for n in range(len(sheets)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(sheets)}/Kids[{kids}]>>",
        f"<<{image}/Filter/ASCIIHexDecode/Length 9>>stream\n20D0D020>\nendstream",
        "<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 90 90]/XStep 90/YStep 90"
        "/Resources<</XObject<</Im 3 0 R>>>>/Length 23>>stream\n90 0 0 90 0 0 cm /Im Do\nendstream",
    ]
    for sheet in sheets:
        content = "\n".join(sheet.drawn)
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {sheet.width} {sheet.height}]"
            f"/Contents {len(objects)} 0 R/Resources<</Font<<{fonts}>>/XObject<</Im 3 0 R>>"
            "/Pattern<</Tiles 4 0 R>>>>>>"
        )
    file, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 {size}\n0000000000 65535 f \n{places}{trailer}".encode("cp1252")


def read(*sheets):
    return read_bytes(pdf_of(*sheets), "book.pdf")


def summary(document):
    """Each block's words after its role, with "…" for the filler and "picture" for a figure."""
    return [
        (f"{block.aside.role}: " if block.aside else "")
        + ("picture" if block.picture else block.text.replace(FILLER, "…"))
        for block in with_asides(document.blocks)
    ]
