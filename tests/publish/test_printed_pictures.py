"""Pictures and asides on paper and on the web page."""

import base64
import random

import pypdfium2
import pytest

from browser import PHONE, chromium
from errata_sheets import printed
from illustrated import COIN, FILES, FORD, GUN, HILL, illustrated
from printed import Pdf
from tiny import run

WORDS = "Boats drift with the tide unless a pilot steers them round the shoal. "
TALL = "![Tower](pictures/tall.jpg){width=200pt}"
WIDE = "![Chart](pictures/ford.jpg){width=450pt place=page}"
SWAP = "rule: 1.1, picture: 2, with: new.jpg"


def pictures(data):
    """The page, left, width and filter of each, in points."""
    return [
        (
            number,
            round(one.get_bounds()[0]),
            round(one.get_bounds()[2] - one.get_bounds()[0]),
            one.get_filters(),
        )
        for number, page in enumerate(pypdfium2.PdfDocument(data), 1)
        for one in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    ]


def white_feet(data):
    """The height that is left under each column, but on the last page."""
    for page in list(pypdfium2.PdfDocument(data))[:-1]:
        boxes = [one.get_bounds() for one in page.get_objects() if one.get_bounds()[1] > 50]
        yield min(box[1] for box in boxes if box[0] < 290) - 56
        yield min(box[1] for box in boxes if box[2] > 320) - 56


@pytest.mark.slow
def test_pictures_print_at_their_size_and_only_their_labels_are_text(tmp_path):
    text = f"{GUN}\n\nPay {COIN} now.\n\n{FORD}\nThe ford.\n\n> [!NOTE]\n> Fords freeze.\n\n{WIDE}"
    illustrated(tmp_path, {"1.0": {"title": f"Tolls {COIN}"}, "1.1": text})
    pdf = Pdf.of(tmp_path)
    found = pictures(pdf.data)
    assert sorted(width for _, _, width, _ in found) == [9, 9, 40, 120, 450]
    assert all(filters == ["DCTDecode"] for _, _, width, filters in found if width > 9)
    assert [left for _, left, width, _ in found if width == 40] == [50]  # before the rule's number
    assert len(pdf.pages) == 1 and "Ford. See 9.9 four The ford. Fords freeze." in pdf.text
    assert not any(word in pdf.text for word in ("width=", "NOTE", "pictures/"))


@pytest.mark.slow
def test_text_fills_the_columns_round_large_pictures(tmp_path):
    rules = {f"1.{n}": WORDS * 9 for n in range(1, 28)}
    rules["1.3"] += f"\n\n{TALL}\nThe tower."
    rules["1.9"] += f"\n\n{WIDE}\nThe chart."
    changes = [
        "rule: 1.3, replace: The tower, with: The mast",
        "rule: 1.9, replace: chart, with: map",
    ]
    project = illustrated(tmp_path, rules, changes)
    project.build(only=["rulebook"])
    pdf = Pdf((tmp_path / "output/g/official/rulebook.pdf").read_bytes())
    assert max(white_feet(pdf.data)) < 60
    assert "Picture for 1.3" in pdf.text and "Picture for 1.9" in pdf.text
    assert project.verify()["errors"] == []


@pytest.mark.slow
def test_a_book_in_parts_has_each_picture_once(tmp_path, monkeypatch):
    monkeypatch.setattr("livingrules.model.edition.LONG_BOOK", 0)
    monkeypatch.setattr("livingrules.publish.rulebook.long_book._PART", 5000)
    chance, rules = random.Random(1), {}
    for chapter in range(1, 6):
        rules[f"{chapter}.0"] = {"title": "Tides"}
        for n in range(1, 6):
            picture = chance.choice([TALL, WIDE, HILL]).replace("![", f"![P{chapter}{n} ")
            rules[f"{chapter}.{n}"] = f"{WORDS * chance.randint(4, 14)}\n\n{picture}"
    illustrated(tmp_path, rules)
    result = run(tmp_path, "build", "--only", "rulebook")
    assert result.exit_code == 0 and "whole book" not in result.output
    text = Pdf((tmp_path / "output/g/official/rulebook.pdf").read_bytes()).text
    assert {text.count(f"P{c}{n} ") for c in range(1, 6) for n in range(1, 6)} == {1}


@pytest.mark.slow
def test_a_replaced_picture_is_marked_logged_and_verified(tmp_path):
    rules = {
        "1.1": f"Cross.\n\n{FORD}\n\n{HILL}",
        "1.2": f"Wade.\n\n{FORD}\nThe ford.\n\nPay {COIN} now.",
    }
    removal = "rule: 1.2, at: {paragraph: 2}, was: The ford, remove: true, checked: [1.2]"
    rewrite = "rule: 1.2, at: {paragraph: 3}, was: Pay, set: Go free., checked: [1.2]"
    project = illustrated(tmp_path, rules, [SWAP, removal, rewrite])
    project.build()
    assert project.verify()["errors"] == []
    folder = tmp_path / "output/g/official"
    assert "1.1 replaced the second picture" in Pdf((folder / "rulebook.pdf").read_bytes()).text
    sheet = printed(tmp_path)
    assert "Replace the second picture with:" in sheet and "Delete the picture." in sheet
    assert "The paragraph “Pay […] now.” should read, without its picture: Go free." in sheet
    slips = Pdf((folder / "slips.pdf").read_bytes()).text
    assert "rule 1.1, the second picture" in slips and "rule 1.2, paragraph 2" in slips
    assert len(pictures((folder / "errata.pdf").read_bytes())) == 1
    assert '<figure data-bar="change">' in (folder / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_web_page_holds_each_picture_once_and_finds_its_labels(tmp_path):
    rules = {"1.1": f"Pay {COIN}.\n\n{FORD}\n\n{HILL}", "1.2": f"Pay {COIN}.\n\n{WIDE}"}
    illustrated(tmp_path, rules, [SWAP]).build(only=["index"])
    file = tmp_path / "output/g/official/index.html"
    html = file.read_text(encoding="utf-8")
    for name in ("rules/g/pictures/coin.png", "rules/g/pictures/ford.jpg", "errata/g/new.jpg"):
        assert html.count(base64.b64encode(FILES[name]).decode()) == 1
    with chromium() as browser:
        page = browser.new_context(**PHONE, color_scheme="dark").new_page()
        page.goto(file.as_uri())
        box = page.locator('[id="1.2"] img.figure').bounding_box()
        assert box["x"] + box["width"] <= 390 and round(box["width"] / box["height"], 1) == 1.5
        page.keyboard.press("/")
        page.locator('[id="ui:query"]').fill("chart")
        assert page.locator('[id="ui:results"] a').get_attribute("href") == "#1.2"
