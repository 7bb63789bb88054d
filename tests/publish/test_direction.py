"""Right-to-left text, judged by where its letters stand on the page."""

import re

import pypdfium2
import pytest

from livingrules.pdf.opening import open_pdf
from livingrules.publish.direction import with_directions
from tiny import game

pytestmark = pytest.mark.slow

# Each Hebrew letter is a word here. A rule, and what its line reads from the left.
LINES = {
    "1.1": ("א ב ג ד.", ".דהבא1.1"),  # ג is changed to ה
    "1.2": ("א (ב 1.1) ג", "ג(1.1ב)א1.2"),
    "1.3": ("א **ב ZOC ג** ד ה", "הדגZOCבא1.3"),
    "1.4": ("א Old *Mill* ב 12 ג", "ג12בOldMillא1.4"),
    "1.5": ("ZOC א [ב](https://example.org) ג", "גבאZOC1.5"),
    "1.6": ("א is a port (see 1.1).", "1.6אisaport(see1.1)."),
    "1.7": ("Units in א *ב* ג may move.", "1.7Unitsinגבאmaymove."),
    "1.8": ("د *ر* و 25 ز", "ز25ورد1.8"),
}


def lines_of(path):
    """Each half line's characters from the left. Brackets are all alike: pdfium mirrors some."""
    lines = {}
    with pypdfium2.PdfDocument(path) as pdf:
        page = pdf[0]
        text = page.get_textpage()
        for index in range(text.count_chars()):
            if char := chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)).strip():
                left, bottom, _, top = text.get_charbox(index, loose=True)
                middle, side = (top + bottom) / 2, left > page.get_width() / 2
                key = next((k for k in lines if k[0] == side and abs(k[1] - middle) < 4), None)
                lines.setdefault(key or (side, middle), []).append((left, char))
    return {
        "".join(char for _, char in sorted(chars)).replace(")", "("): "right" if side else "left"
        for (side, _), chars in lines.items()
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("direction")
    rules = {number: text for number, (text, _) in LINES.items()}
    rules["1.9"] = "| א | ב |\n|-|-|\n| ג | +1 |\n\n1. ד ה"
    changes = ["rule: 1.1, replace: ג, with: ה", "rule: 1.9, replace: ד ה, with: 3 ו ז"]
    project = game(folder, rules, changes, header="language: he")
    project.build(only=["rulebook", "errata"])
    return project, folder / "output/g/official"


@pytest.mark.parametrize(
    "line", [*(line for _, line in LINES.values()), "בא", "+1ג", "זו3.1"], ids=ascii
)
def test_a_line_prints_in_its_order(built, line):
    assert line.replace(")", "(") in lines_of(built[1] / "rulebook.pdf")


def test_a_hebrew_book_starts_in_the_right_column(built):
    assert lines_of(built[1] / "rulebook.pdf")[LINES["1.1"][1]] == "right"


def test_words_quoted_by_an_english_instruction_keep_their_order(built):
    assert any(re.search("ead.?זו3", line) for line in lines_of(built[1] / "errata.pdf"))


def test_verify_finds_the_changes(built):
    found = built[0].verify()
    assert [change["landed"] for change in found["changes"]] == [True, True]


@pytest.mark.parametrize(
    ("html", "directed"),
    [
        ("<p>Move.</p>", "<p>Move.</p>"),
        ("<p>HQ אב גד</p>", "<p dir=rtl>HQ אב גד</p>"),
        ("<p>אב is near</p>", "<p dir=ltr>אב is near</p>"),
        ('<p dir="ltr">אב</p>', '<p dir="ltr">אב</p>'),
        ("<ul><li><p>אב</p></li></ul>", "<ul dir=rtl><li><p dir=rtl>אב</p></li></ul>"),
        (
            "<table><tr><td>אב</td><td>+1</td></tr></table>",
            "<table dir=rtl><tr><td dir=rtl>אב</td><td dir=ltr>+1</td></tr></table>",
        ),
        (
            '<p class="log-entry">added “2 אב גד”</p>',
            '<p class="log-entry" dir=ltr>added “<bdi dir=rtl>2 אב גד</bdi>”</p>',
        ),
    ],
    ids=ascii,
)
def test_html_is_given_its_directions_once(html, directed):
    assert with_directions(html) == directed == with_directions(directed)


def test_emphasis_in_two_scripts_draws_each_from_its_own_font(tmp_path):
    """The machine's italic font may have Hebrew letters and no Arabic ones."""

    def arabic_letter(name, before):
        game(tmp_path / name, {"1.1": before, "1.2": "*ض*"}).build(only=["rulebook"])
        with pypdfium2.PdfDocument(tmp_path / name / "output/g/official/rulebook.pdf") as pdf:
            text = pdf[0].get_textpage()
            left, bottom, right, top = text.get_charbox(text.get_text_range().index("ض"))
        return right - left, top - bottom

    assert arabic_letter("both", "*א*") == pytest.approx(arabic_letter("alone", "א"), abs=0.01)


def test_a_hebrew_book_in_parts_has_its_change_bar_beside_the_change(tmp_path):
    rules = {"1": {"title": "א"}, "1.1": "א ב ג", "2": {"title": "ב"}, "2.1": "ד"}
    header = "language: he\nchapters: new-page"
    project = game(tmp_path, rules, ["rule: 1.1, replace: ג, with: ה"], header=header)
    project.build(only=["rulebook"])
    with open_pdf(tmp_path / "output/g/official/rulebook.pdf", "rulebook.pdf") as pdf:
        page = pdf.page(2)
    [word] = [word for word in page.words if "ה" in word.text]
    bars = [
        shape.box
        for shape in page.shapes
        if shape.box.width < 5 and shape.box.top < word.baseline < shape.box.bottom
    ]
    assert bars
    assert all(abs(bar.left - page.box.width / 2) < 10 for bar in bars)
