"""What `speed.py` times us against: the same text, set in two columns with no more ado.

python benchmarks/plain.py weasyprint|typst BOOK.md OUT.pdf
"""

import re
import sys
from pathlib import Path

FONTS = Path(__file__).resolve().parents[1] / "templates" / "fonts"
FACES = {"Regular": "", "It": "font-style: italic", "Bold": "font-weight: bold"}
TYPST = """#set page(paper: "us-letter", columns: 2, margin: (x: 50pt, top: 60pt, bottom: 56pt))
#set text(font: "Source Serif 4", size: 9.5pt, hyphenate: true)
#set par(justify: true)
"""


def with_weasyprint(text, out):
    import weasyprint
    from markdown_it import MarkdownIt
    from weasyprint.text.fonts import FontConfiguration

    faces = "".join(
        f"@font-face {{font-family: Book; src: url({(FONTS / f'SourceSerif4-{name}.ttf').as_uri()}); {style}}}"
        for name, style in FACES.items()
    )
    css = f"""{faces} @page {{size: letter; margin: 60pt 50pt 56pt}}
        body {{margin: 0; columns: 2; column-gap: 22pt; font: 9.5pt/1.3 Book; text-align: justify; hyphens: auto}}
        p {{margin: 0 0 4pt}} h1, h2 {{margin: 9pt 0 3pt; font-size: 11pt}}"""
    body = MarkdownIt().enable("table").render(text)
    page = weasyprint.HTML(string=f"<html lang=en><meta charset=utf-8><style>{css}</style>{body}")
    page.write_pdf(out, font_config=FontConfiguration())


def with_typst(text, out):
    import typst

    text = re.sub(r"(?m)^#+", lambda marks: "=" * len(marks[0]), text)
    text = re.sub(r"(?<!\*)\*(?!\*)", "_", text).replace("**", "*")
    source = (TYPST + re.sub(r"[#@$<]", r"\\\g<0>", text)).encode()
    typst.compile(source, output=out, font_paths=[str(FONTS)], ignore_system_fonts=True)


if __name__ == "__main__":
    setter = {"weasyprint": with_weasyprint, "typst": with_typst}[sys.argv[1]]
    setter(Path(sys.argv[2]).read_text("utf-8"), sys.argv[3])
