"""Text that cannot be seen, or is struck out, stays out and is reported. All other text stays in."""

import pytest

from livingrules.readers.pdf.document import read_pdf
from typed_page import line, pdf_of, seen, text

LIVE, OLD = "A barge has a crew of three.", "Sailors may swim."
BODY, SECOND = text(LIVE, y=720), text(OLD)
BOX = "45 695 100 14 re"
IMAGE = "q 100 0 0 14 45 695 cm /Im Do Q\n"
SCAN = "q 612 0 0 792 0 0 cm /Im Do Q\n"
STRIKE = "50 703 m 130 703 l S\n"


def note(kind, keys=""):
    quad = "/QuadPoints[50 709 130 709 50 698 130 698]"
    return f"<</Type/Annot/Subtype/{kind}/Rect[50 698 130 709]{quad}{keys}>>"


@pytest.mark.parametrize(
    ("content", "options", "why"),
    [
        (f"{SECOND} 1 g {BOX} f", {}, "painted-over text"),
        (f"{SECOND} {BOX} f", {}, "painted-over text"),
        (f"{SECOND} 1 G 14 w 45 702 m 145 702 l S", {}, "painted-over text"),
        (SECOND + IMAGE, {}, "painted-over text"),
        (f"{SECOND} /Fm Do", {"form": f"1 g {BOX} f"}, "painted-over text"),
        (f"0 0 612 600 re W n {SECOND}", {}, "cropped-off text"),
        ("0 0 612 600 re W n /Fm Do", {"form": SECOND}, "cropped-off text"),
        (f"0 0 m 612 0 l 612 792 l h W n {SECOND}", {}, "cropped-off text"),
        (text(OLD, state="1 g"), {}, "invisible text"),
        (f"0 0 1 rg {BOX} f {SECOND}", {}, "invisible text"),
        (text(OLD, state="3 Tr"), {}, "invisible text"),
        (f"/Clear gs {SECOND}", {}, "invisible text"),
        (text(OLD, x=700), {}, "text outside the page"),
        (f"/OC /Off BDC {SECOND} EMC", {}, "text on a hidden layer"),
        ("/OC /Off BDC /Fm Do EMC", {"form": SECOND}, "text on a hidden layer"),
        ("/Fm Do", {"form": SECOND, "form_keys": "/OC {off}"}, "text on a hidden layer"),
        (SECOND + STRIKE, {}, "struck-out text"),
        (f"{SECOND} 1 0 0 rg 50 702.5 80 0.6 re f", {}, "struck-out text"),
        (f"{SECOND} 50 702 m 130 702 l 50 704 m 130 704 l S", {}, "struck-out text"),
        ("/Fm Do", {"form": STRIKE + SECOND}, "struck-out text"),
        (SECOND, {"notes": note("StrikeOut")}, "struck-out text"),
    ],
)
def test_what_a_reader_does_not_see_is_left_out(content, options, why):

    assert seen(BODY + content, **options) == (LIVE, {why: OLD})


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{SECOND} /Half gs 1 g {BOX} f", {}),
        (f"{SECOND} /Marker gs 1 1 0 rg {BOX} f", {}),
        (f"{SECOND} {BOX} S", {}),
        (f"{SECOND} 1 g 0 690 612 25 re 40 693 200 20 re f*", {}),
        (f"{SECOND} /OC /Off BDC 1 g {BOX} f EMC", {}),
        (f"{BOX} f 1 g {SECOND}", {}),
        (f"{IMAGE} 1 g {SECOND}", {}),
        (text(OLD, state="1 g 2 Tr"), {}),
        (IMAGE + text(OLD, state="3 Tr"), {}),
        (f"/OC /On BDC {SECOND} EMC", {}),
        (f"{SECOND} q 1 g {BOX} f Q {SECOND}", {}),
        (f"{SECOND} 50 698.5 m 130 698.5 l S", {}),
        (f"{SECOND} 20 703 m 500 703 l S", {}),
        (f"1 1 0 rg 50 698 80 10 re f 0 g {SECOND}", {}),
        (f"{STRIKE} q 1 g {BOX} f Q {SECOND}", {}),
        (SECOND, {"notes": note("Underline") + note("Highlight") + note("StrikeOut", "/F 2")}),
    ],
)
def test_what_a_reader_sees_is_kept(content, options):
    assert seen(BODY + content, **options) == (f"{LIVE} {OLD}", {})


@pytest.mark.parametrize("content", [SCAN + text(LIVE, state="3 Tr"), text(LIVE) + SCAN])
def test_the_text_layer_of_a_scan_is_its_text(content):
    assert seen(content) == (LIVE, {})


@pytest.mark.parametrize(
    "content",
    [
        f"{SECOND} q 1 g {BOX} f Q {text('Nobody ever rows.')}",
        f"/OC /Off BDC {SECOND} EMC /OC /On BDC {text('Nobody ever rows.')} EMC",
    ],
)
def test_new_words_do_not_answer_for_the_old_ones_under_them(content):
    words, left_out = seen(content)
    assert (words, list(left_out.values())) == ("Nobody ever rows.", [OLD])


def test_a_line_through_a_phrase_may_run_on_to_the_margin():
    assert seen(f"{BODY}{SECOND} 50 723 m 400 723 l S") == (OLD, {"struck-out text": LIVE})


def test_part_of_a_word_can_be_struck_out():
    content = line("Roll 45 dice.") + "69.5 703 m 75 703 l S"
    assert seen(content) == ("Roll 5 dice.", {"struck-out text": "4"})


def test_a_correction_painted_over_one_word_takes_its_place():
    content = f"{line('Roll four dice.')} q 1 g 69 697 19 12 re f Q {text('five', 70)}"
    document = read_pdf(pdf_of(content), "book.pdf")
    assert [block.text for block in document.blocks] == ["Roll five dice."]
    assert [(one.what, one.where, one.text) for one in document.left_out] == [
        ("painted-over text", 1, "four")
    ]


def test_a_comment_is_reported():
    notes = note("FreeText", "/Contents(Make it four.)")
    assert seen(BODY, notes=notes) == (LIVE, {"comment added to the PDF": "Make it four."})


def test_a_shadow_is_read_once():
    top = text("Sailors", 52, 698) + text("may swim.", 84.8, 698)
    words, left_out = seen(SECOND + top)
    assert (words, list(left_out)) == (OLD, ["second copy of text"])


def test_minute_text_is_a_miniature_or_is_reported():
    card = "".join(text(f"{n}. Draw.", y=700 - 12 * n) for n in range(1, 5))
    content = f"{BODY}{SECOND}{text(LIVE, y=500)}{text('9.9 Row.', y=300, size=0.5)}"
    document = read_pdf(pdf_of(f"{content} .2 0 0 .2 50 450 cm /Fm Do", form=card), "book.pdf")
    assert [block.picture.labels for block in document.blocks if block.picture] == [
        "1. Draw. 2. Draw. 3. Draw. 4. Draw."
    ]
    assert [(one.what, one.text) for one in document.left_out] == [
        ("text too small to read", "9.9 Row.")
    ]


def test_a_thin_dash_is_seen_wherever_it_falls_among_the_pixels():
    form = "".join(text("\\261", y=700 - 12.13 * n, size=5) for n in range(30))
    assert seen("/Fm Do", form=form) == (" ".join("–" * 30), {})
