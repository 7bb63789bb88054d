"""Rulebooks as a publisher might print them, made up from a seed."""

import random
import re

from paths import ROOT

FONTS = ROOT / "templates" / "fonts"
WORDS = re.findall(
    r"\w+",
    "the a each every unit units may must cannot move attack retreat withdraw across river bridge "
    "supply headquarters reinforcement fortification immediately simultaneously eliminated enemy "
    "friendly cavalry artillery during following movement allowance bombardment and or unless",
)


def made_up_rules(number_of, chapters=3, cases=7, seed=1):
    """Maps each number to its text. `number_of(chapter, case)` gives a chapter's for case 0."""
    chance = random.Random(seed)

    def sentence(cited):
        words = " ".join(chance.choices(WORDS, k=chance.randint(6, 16))).capitalize()
        return words + (f" (see {cited})." if chance.random() < 0.4 else ".")

    def text():
        cited = number_of(chance.randint(1, chapters), chance.randint(1, cases))
        return " ".join(sentence(cited) for _ in range(chance.randint(2, 5)))

    return {number_of(c, n): text() for c in range(1, chapters + 1) for n in range(cases + 1)}


def print_pdf(path, body, columns=1, css=""):
    """Small pages, justified and hyphenated, with a running head and page numbers."""
    import weasyprint

    faces = "".join(
        f"@font-face {{font-family: Book; src: url({font.as_uri()});"
        f"font-weight: {'bold' if 'old' in font.name else 'normal'};"
        f"font-style: {'italic' if 'It' in font.name else 'normal'}}}"
        for font in sorted(FONTS.glob("SourceSerif*.ttf"))
    )
    style = f"""{faces}
        @page {{ size: {60 + 55 * columns}mm 130mm; margin: 18mm 12mm;
          @top-left {{ content: "Ferry Wars: Rules of Play"; font: 7pt Book }}
          @bottom-right {{ content: counter(page); font: 7pt Book }} }}
        body {{ margin: 0; font: 9pt/1.25 Book; text-align: justify; hyphens: auto; columns: {columns}; column-gap: 6mm }}
        p, ul {{ margin: 0 0 4pt }} h2 {{ font-size: 12pt; margin: 6pt 0 3pt; text-align: left }}
        td, th {{ padding: 0 8pt; text-align: left }} {css}"""
    html = f"<html lang=en><meta charset=utf-8><style>{style}</style>{body}"
    weasyprint.HTML(string=html).write_pdf(path)
    return path


def rules_html(rules, label="<b>{}</b> "):
    return "".join(
        f"<h2>{number} Chapter</h2><p>{text}</p>"
        if number.endswith(".0") or "." not in number
        else f"<p>{label.format(number)}{text}</p>"
        for number, text in rules.items()
    )
