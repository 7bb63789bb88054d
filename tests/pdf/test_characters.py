"""Characters are read as they look: raised, in capitals, bold, coloured, or as pictures."""

import io

import pytest
from PIL import Image

from livingrules.readers.pdf.document import read_pdf
from typed_page import (
    FLAG,
    SQUARE,
    TRIANGLE,
    icon_font,
    line,
    page_of,
    pdf_of,
    seen,
    text,
    text_font,
)

UP, DOWN, SMALL, RED = "/R 6 Tf 4 Ts", "/R 6 Tf -2 Ts", "/R 6 Tf", "1 0 0 rg"
X = "/X 10 Tf"
SENTENCE = "Each barge moves along the canal, and pays one coin to the keeper."


def capitals(words, size=10):
    return f"/R {size} Tf /Span<</ActualText({words})>>BDC ({words.upper()}) Tj EMC", ""


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (line("costs 1", (UP, "1"), "/", (DOWN, "2"), " MP"), "costs 1½ MP"),
        (line("costs 1", (UP, "1"), "\\244", (SMALL, "2"), " MP"), "costs 1½ MP"),
        (line("costs 1", (SMALL, "1/2"), " MP"), "costs 1½ MP"),
        (line("costs 2", (UP, "5"), "/", (SMALL, "16")), "costs 2⁵⁄₁₆"),
        (line("odds of 11/2 or 3/4"), "odds of 11/2 or 3/4"),
        (line("10", (UP, "-3"), " and 2", ("4 Ts", "8")), "10⁻³ and 2⁸"),
        (line("x", (UP, "N"), " H", (DOWN, "2"), "O"), "x^N H₂O"),
        (line("the 2", (UP, "nd"), " turn"), "the 2nd turn"),
        (line("woods", (UP, "1, 2"), " cost 3", (UP, "a"), " or 4", (UP, "*")), "woods¹, ² cost 3ᵃ or 4*"),
        (line((UP, "1"), "2 units may"), "¹2 units may"),
        (
            text("pay 1") + text("1", 75, 704, size=6) + "75 702.5 3.4 0.4 re f "
            + text("2", 75, 697, size=6) + text("coins", 82),
            "pay 1½ coins",
        ),
        (line(capitals("r", 7), "204"), "r204"),
        (line(capitals("barge DATA")), "BARGE DATA"),
        (line(capitals("s"), capitals("toCK", 7), " ", capitals("m"), capitals("arket", 7)), "Stock Market"),
        (line(("/Span<</ActualText(stock)>>BDC (stock) Tj EMC", "")), "stock"),
        (line(("4 Tc", "2.0 THE CANAL")), "2.0 THE CANAL"),
        ("BT /R 10 Tf 50 700 Td [(L)-400(O)-400(C)-400(K)-1100(F)-400(E)-400(E)]TJ ET", "LOCK FEE"),
        ("BT /R 10 Tf 50 700 Td [(m)-110(\\303)443(el)-110(\\302)443(ee)]TJ ET", "mêlée"),
        (line("M O V E M E N T"), "MOVEMENT"),
        (line("go N S E or W to A B C D E"), "go N S E or W to A B C D E"),
        (text("he barge", 69, 712) + text("moves on", 69) + text("T", size=30), "The barge moves on"),
        (text("A", size=30) + text(" barge", 69, 712) + text("moves on", 71), "A barge moves on"),
        (text("Terrain") + text("Foot", 83), "Terrain Foot"),
        (text(SENTENCE, state="0.5 g") + text(SENTENCE, 52, 702), SENTENCE),
        ("".join(text(c, 50 + 7 * n + by, 700 + by) for n, c in enumerate("BOOK") for by in (0, 1)), "BOOK"),
        (line("2 ", ("/Sy 10 Tf", "\\264"), " 3 ", ("/Z 10 Tf", "H")), "2 × 3 ★"),
    ],
)  # fmt: skip
def test_words_read_as_they_look(content, expected):
    assert seen(content)[0] == expected


def test_a_fonts_own_raised_figures_and_capitals_are_seen():
    font = text_font("Canal", q="¹", z="₂", j="⁄", k="A", x="R")
    means = {"q": "1", "z": "2", "j": "⁄", "k": "a", "x": "r"}
    content = text("pay 1qjz or 5q", font="X") + text("BkxGE", y=600, font="X")
    assert seen(content, font=font, means=means)[0] == "pay 1½ or 5¹ BARGE"


@pytest.mark.parametrize(
    ("font", "state", "is_bold"),
    [
        (lambda: text_font("F1"), "", False),
        (lambda: text_font("F2", "SourceSans3-Bold"), "", True),
        (lambda: text_font("F3", "SourceSerif4-Bold"), "", True),
        (lambda: text_font("F1"), "2 Tr 0.3 w", True),
        (lambda: {"name": "CanalSerif", "widths": [500] * 95}, "", False),
    ],
)
def test_bold_is_told_by_the_strokes(font, state, is_bold):
    page = page_of(text(SENTENCE, font="X", state=state), font=font())
    assert {word.face.bold for word in page.words} == {is_bold}


@pytest.mark.parametrize(
    ("name", "char", "means"),
    [("CanalIcons", "a", {}), ("Canal", "k", {}), ("Canal", "a", {"a": "\ue001"}), ("Canal", "a", {"a": "≥"})],
)  # fmt: skip
def test_an_icon_is_the_same_picture_wherever_it_stands(name, char, means):
    pages = line("Pay 2 ", (X, char), " now."), line("Gain one", ("/X 14 Tf", char), ".", y=333.3)
    data = pdf_of(*pages, font=icon_font(name, {char: FLAG}), means=means)
    lines = [one for block in read_pdf(data, "book.pdf").blocks for one in block.lines]
    assert [one.text for one in lines] == ["Pay 2 \ufffc now.", "Gain one\ufffc."]
    first, second = (run.icon for one in lines for run in one.runs if run.icon)
    assert first.data == second.data
    assert (first.placement, round(first.width), round(second.width)) == ("inline", 8, 11)
    picture = Image.open(io.BytesIO(first.data))
    corners = [picture.getpixel((x, 66))[3] for x in (4, picture.width - 4)]
    assert corners == [255, 0]


def test_icons_that_share_a_code_stay_apart():
    font = icon_font("Canal", {"a": FLAG, "b": TRIANGLE})
    content = line("Swap ", (X, "a"), " for ", (X, "b"), " now.")
    words = page_of(content, font=font, means=dict.fromkeys("ab", "\ufffd")).words
    assert len({word.icon.data for word in words if word.icon}) == 2


@pytest.mark.parametrize(
    ("glyphs", "expected"),
    [("aa", "• Row. • Row."), ("s", "• Row."), ("ab", "\ufffc Row. \ufffc Row.")],
)
def test_a_glyph_that_only_leads_lines_is_a_bullet(glyphs, expected):
    font = icon_font("CanalIcons", {"a": FLAG, "b": TRIANGLE, "s": SQUARE})
    content = "".join(line((X, char), " Row.", y=700 - 12 * n) for n, char in enumerate(glyphs))
    assert seen(content, font=font)[0] == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("CanalIcons", "Go \ufffd \ufffd"), ("Wingdings-Regular", "Go ● \ufffd")]
)
def test_a_symbol_that_the_file_does_not_hold_is_known_or_flagged(name, expected):
    font = {"name": name, "widths": [700] * 95}
    assert seen(line("Go ", (X, "l"), " ", (X, "b")), font=font)[0] == expected


def test_a_text_fonts_signs_are_not_icons():
    words = "Pay {T} and $5 for #2 @ the lock ~ or barge|tug ^ more"
    font = text_font("Canal", "SourceSerif4-BoldIt")
    assert seen(text(words, font="X"), font=font)[0] == words


def test_a_lone_letter_in_another_font_is_a_letter():
    content = line("Put it at ", (X, "A"), " or ", (X, "W"), ".")
    assert seen(content, font=text_font("Canal", "SourceSerif4-BoldIt"))[0] == "Put it at A or W."


def test_a_font_whose_letters_have_no_codes_is_flagged_and_not_drawn():
    means = {char: chr(0xE000 + ord(char)) for char in SENTENCE if char != " "}
    words, _ = seen(text(SENTENCE, font="X"), font=text_font("Canal"), means=means)
    assert set(words) == {"\ufffd", " "}


def coloured(*parts):
    lines = [line(SENTENCE, y=750 - 12 * n) for n in range(8)]
    lines += [line(*part, y=600 - 12 * n) for n, part in enumerate(parts)]
    document = read_pdf(pdf_of("".join(lines)), "book.pdf")
    return [one.text for one in document.remarks if one.what == "coloured text"]


def test_coloured_changes_are_reported():
    parts = ["Pay ", (RED, "5"), " coins, ", (RED, "but only")], [(RED, "once."), " Then stop."]
    assert coloured(*parts) == ["5", "but only once."]


@pytest.mark.parametrize(
    "parts",
    [
        [[(f"{RED} /B 10 Tf", "Locks and tolls")]],
        [["See ", ("0 0 1 rg", "www.example.org")]],
        [[(RED, "Other Pieces:"), " two dice."]],
        [["Pay the ", (RED, "keeper"), " now."]] * 6,
        [["See ", (RED, f"4.{n}"), " too."] for n in range(6)],
        [[(RED, "Design note: barges were slow.")]],
        [[("0.4 g", "Barges were slow.")]],
    ],
)
def test_headings_links_keywords_and_notes_are_not_changes(parts):
    assert coloured(*parts) == []


@pytest.mark.parametrize(("name", "expected"), [("CanalDingbats", 1), ("Canal", 0)])
def test_a_dingbat_that_the_file_calls_a_mac_sign_is_an_icon(name, expected):
    content = line("See ", (X, "a"), " on the map.")
    words = page_of(content, font=icon_font(name, {"a": SQUARE}), means={"a": "∂"}).words
    assert sum(bool(word.icon) for word in words) == expected
