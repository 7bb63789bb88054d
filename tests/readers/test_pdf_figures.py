"""A PDF's pictures: what is one, which words go with it, and how it is drawn."""

import io
import random

import pypdfium2
import pytest
from helpers.laid_out import FILLER, Sheet, pdf_of, read, summary
from PIL import Image

from livingrules.importer.pictures import pictures_in
from livingrules.readers.blocks import ICON
from livingrules.readers.files import read_bytes, read_document

RULES = ["1.1 Locks", "…", "1.2 Tolls", "…"]
ILLUSTRATED = ["1.1 Locks", "…", "picture", "1.2 Tolls", "…"]


def between_rules():
    """A page with room from 130 to 330 points down."""
    sheet = Sheet()
    sheet.rule(54, 64, "1.1 Locks")
    sheet.rule(54, 340, "1.2 Tolls")
    return sheet


def path(sheet, points, paint="S"):
    steps = (f"{x} {sheet.height - y} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
    sheet.drawn.append(f"q {paint.rpartition(' ')[0]} {' '.join(steps)} {paint.split()[-1]} Q")


def triangle(sheet, x, y, side, paint="1 0 0 rg f"):
    path(sheet, [(x, y + side), (x + side / 2, y), (x + side, y + side), (x, y + side)], paint)


def image(sheet, x, y, width, height, pixels):
    place = f"{width} 0 0 {height} {x} {sheet.height - y - height} cm"
    head = f"/W {pixels.width} /H {pixels.height} /CS /G /BPC 8 /F /AHx"
    sheet.drawn.append(f"q {place} BI {head} ID {pixels.tobytes().hex()}> EI Q")


def noise(width, height):
    return Image.frombytes("L", (width, height), random.Random(1).randbytes(width * height))


def pictures(document):
    return list(pictures_in(document.blocks))


def opened(picture):
    return Image.open(io.BytesIO(picture.data)).convert("RGB")


def changed(data, change):
    with pypdfium2.PdfDocument(data) as document:
        (change(document) or document).save(file := io.BytesIO())
    return read_bytes(file.getvalue(), "book.pdf")


def in_a_form(document):
    wrapper = pypdfium2.PdfDocument.new()
    page = wrapper.new_page(612, 792)
    page.insert_obj(document.page_as_xobject(0, wrapper).as_pageobject())
    page.gen_content()
    return wrapper


def test_a_picture_keeps_its_place_and_printed_size_also_within_a_form():
    sheet = between_rules()
    sheet.picture(54, 140, 200, 120)
    for document in read(sheet), changed(pdf_of(sheet), in_a_form):
        (picture,) = pictures(document)
        assert summary(document) == ILLUSTRATED
        assert (picture.width, picture.box, picture.placement) == (
            200,
            (54, 140, 254, 260),
            "column",
        )


@pytest.mark.parametrize(
    ("rotation", "box"),
    [(0, (34, 128, 234, 248)), (90, (502, 34, 622, 234)), (180, (346, 502, 546, 622)), (270, (128, 346, 248, 546))],
)  # fmt: skip
def test_its_box_is_on_the_page_as_shown_and_it_is_drawn_upright(rotation, box):
    def turn(document):
        document[0].set_rotation(rotation)
        document[0].set_cropbox(20, 30, 600, 780)

    sheet = between_rules()
    sheet.picture(54, 140, 200, 120)
    (picture,) = pictures(changed(pdf_of(sheet), turn))
    assert picture.box == box
    assert picture.data == pictures(read(sheet))[0].data


def test_strips_and_overlapping_images_are_one_picture():
    sheet = between_rules()
    for strip in range(30):
        sheet.picture(54, 140 + 4 * strip, 100, 4)
    sheet.picture(140, 200, 80, 90)
    assert [one.box for one in pictures(read(sheet))] == [(54, 140, 220, 290)]


def test_the_same_picture_has_the_same_bytes_wherever_it_stands():
    sheets = between_rules(), between_rules()
    image(sheets[0], 54, 140, 90, 90, noise(150, 150))
    image(sheets[1], 101.37, 163.61, 90, 90, noise(150, 150))
    first, second = pictures(read(*sheets))
    assert first.data == second.data
    assert (first.suffix, opened(first).size) == (".jpg", (150, 150))


def test_a_counter_takes_its_labels_and_call_outs():
    sheet = between_rules()
    sheet.rectangle(140, 190, 40, 40, "0.8 0.8 1 rg {} B")
    sheet.line(150, 222, "4-3", "B", 12)
    path(sheet, [(176, 220), (215, 220)])
    sheet.line(218, 223, "Speed in locks")
    path(sheet, [(144, 198), (110, 175)])
    sheet.line(80, 173, "Owner", "I", 8)
    sheet.line(177, 212, "Tug", "S", 6, "0 1 -1 0")
    document = read(sheet)
    assert summary(document) == ILLUSTRATED
    (picture,) = pictures(document)
    assert (picture.labels, picture.suffix) == ("Owner 4-3 Speed in locks Tug", ".png")


def test_sentences_on_a_picture_stay_out_of_the_rule_that_runs_past_it():
    sheet = Sheet()
    sheet.picture(54, 60, 504, 220)
    sheet.paragraph(380, 150, "1. The red barge leaves the quay.", 22)
    sheet.rule(
        54, 300, "1.1 Towing", f"{FILLER} A horse that has towed two barges is slower than the"
    )
    sheet.rule(
        316, sheet.paragraph(316, 300, "other horses until the next morning has come."), "1.2 Tolls"
    )
    document = read(sheet)
    assert any("slower than the other horses" in block.text for block in document.blocks)
    assert [(one.labels, one.placement) for one in pictures(document)] == [
        ("1. The red barge leaves the quay.", "page")
    ]


def test_the_tiny_text_of_a_thumbnail_is_its_labels():
    sheet = between_rules()
    sheet.picture(54, 140, 90, 70)
    sheet.paragraph(57, 148, FILLER, 60, "B", 2)
    document = read(sheet)
    assert summary(document) == ILLUSTRATED and pictures(document)[0].labels == FILLER


@pytest.mark.parametrize(
    ("lines", "is_caption"),
    [
        ([("The quay at dawn", "I", 10)], True),
        ([("Figure 3: The quay at dawn", "R", 10)], True),
        ([("Example No. 1", "B", 10.5), ("No rope joins it to the quay.", "I", 10)], True),
        ([("No barge may moor here.", "R", 10)], False),
        ([("Mooring", "B", 12), ("A barge may moor at any quay that has room for it.", "R", 10)], False),
    ],
)  # fmt: skip
def test_a_caption_is_told_from_the_text_that_follows(lines, is_caption):
    sheet = between_rules()
    sheet.picture(54, 140, 200, 100)
    for index, line in enumerate(lines):
        sheet.line(54, 254 + 12 * index, *line)
    (figure,) = (block for block in read(sheet).blocks if block.picture)
    assert figure.text == (" ".join(line[0] for line in lines) if is_caption else "")
    assert not figure.picture.labels


def test_a_small_picture_stands_beside_its_paragraph_and_a_smaller_one_within_its_line():
    sheet = between_rules()
    sheet.picture(54, 142, 40, 40)
    sheet.paragraph(100, 150, FILLER, 44)
    sheet.line(54, 230, "A barge that shows")
    triangle(sheet, 136, 221, 10)
    sheet.line(149, 230, "pays no toll at any of the locks.")
    document = read(sheet)
    assert summary(document)[2:5] == [
        "picture",
        "…",
        f"A barge that shows {ICON} pays no toll at any of the locks.",
    ]
    assert [one.placement for one in pictures(document)] == ["beside", "inline"]


def test_backgrounds_borders_tints_and_banners_are_no_pictures():
    sheets = [Sheet() for _ in range(3)]
    for index, sheet in enumerate(sheets):
        sheet.picture(0, 0, 612, 792)
        triangle(sheet, 290, 10, 30)
        image(sheet, 50, 50 + 20 * index, 260, 30, noise(60, 8))
        sheet.line(60, 70 + 20 * index, ("Locks", "Tolls", "Ports")[index], "B", 16)
        sheet.paragraph(54, 96 + 20 * index, FILLER)
        image(sheet, 50, 200 + 20 * index, 250, 50, Image.new("L", (9, 9), 230))
        sheet.paragraph(54, 214 + 20 * index, FILLER)
    document = read(*sheets)
    assert not pictures(document)
    assert " ".join(block.text for block in document.blocks).count(FILLER) == 6
    assert [one.where for one in document.left_out if one.what == "background or ornament"] == [
        1,
        2,
        3,
    ]


def test_a_frame_of_dots_around_prose_is_no_picture():
    sheet = between_rules()
    sheet.paragraph(60, 160, FILLER)
    for step in range(65):
        triangle(sheet, 50 + 4 * step, 140, 3)
        triangle(sheet, 50 + 4 * step, 195, 3)
    assert not pictures(read(sheet))


def test_a_scan_is_no_picture_but_the_drawing_in_it_is():
    sheet, scan = Sheet(), Image.new("L", (153, 198), 255)
    scan.paste(noise(40, 30), (20, 40))
    image(sheet, 0, 0, 612, 792, scan)
    sheet.drawn.append("3 Tr")
    sheet.rule(54, 64, "1.1 Locks")
    sheet.rule(54, 340, "1.2 Tolls", " ".join([FILLER] * 6))
    (picture,) = pictures(read(sheet))
    assert picture.box == pytest.approx((80, 160, 240, 280), abs=6)


def test_a_cover_keeps_its_art_and_its_title_and_a_map_its_names():
    cover, chart = Sheet(), Sheet()
    cover.picture(0, 0, 612, 792)
    cover.line(150, 200, "Canal Kings", "B", 40)
    image(chart, 0, 0, 612, 792, noise(60, 80))
    chart.line(200, 300, "Harbour", "S", 9)
    document = read(cover, between_rules(), chart)
    assert [text for text in summary(document) if text != "picture"] == ["Canal Kings", *RULES]
    assert [(one.where, one.labels) for one in pictures(document)] == [(1, ""), (3, "Harbour")]


def test_prose_on_a_picture_stays_text_and_is_not_drawn_nor_is_the_background():
    sheet = between_rules()
    sheet.drawn.insert(0, "q 0 1 0 rg 0 0 612 792 re f Q")
    triangle(sheet, 54, 130, 190)
    sheet.paragraph(200, 140, FILLER)
    document = read(sheet)
    assert summary(document).count("…") == 3
    drawn = opened(pictures(document)[0])
    assert (
        drawn.crop((drawn.width * 3 // 4, 0, drawn.width, drawn.height // 4)).getextrema()
        == ((255, 255),) * 3
    )


def test_white_labels_keep_the_dark_page_behind_them():
    sheet = between_rules()
    sheet.drawn.insert(0, "0 0 0.3 rg 0 0 612 792 re f 1 g")
    for x, name in (70, "Tug"), (130, "Ferry"):
        triangle(sheet, x, 150, 40)
        sheet.line(x + 10, 202, name, "S", 8)
    (picture,) = pictures(read(sheet))
    assert picture.labels == "Tug Ferry" and opened(picture).getpixel((1, 1))[0] < 20


def test_a_flow_chart_is_one_picture():
    sheet = between_rules()
    for index, step in enumerate(("Draw a card", "Is the lock open?", "Pay the keeper")):
        top = 140 + 60 * index
        sheet.rectangle(100, top, 110, 30, "{} S")
        sheet.line(110, top + 18, step, "S", 9)
        if index < 2:
            path(sheet, [(155, top + 30), (155, top + 60)])
            triangle(sheet, 152, top + 54, 6)
    document = read(sheet)
    assert summary(document) == ILLUSTRATED
    assert pictures(document)[0].labels == "Draw a card Is the lock open? Pay the keeper"


def test_a_board_of_squares_is_a_picture_with_its_coordinates():
    sheet = between_rules()
    for row in range(4):
        sheet.line(58, 165 + 25 * row, str(4 - row), "S", 8)
        for column in range(4):
            paint = f"{0.6 + 0.3 * ((row + column) % 2)} g {{}} f"
            sheet.rectangle(70 + 25 * column, 150 + 25 * row, 25, 25, paint)
    document = read(sheet)
    assert summary(document) == ILLUSTRATED and pictures(document)[0].labels == "4 3 2 1"


def test_a_long_call_out_and_a_label_that_cites_a_rule_are_labels():
    note = (
        "Strength: the number of dice that this barge rolls when it rams another barge in a lock."
    )
    sheet = between_rules()
    sheet.picture(60, 180, 100, 80)
    sheet.line(64, 240, "3.2 Wake", "S", 9)
    path(sheet, [(150, 190), (190, 170)])
    sheet.paragraph(194, 165, note, 34, "I", 8)
    document = read(sheet)
    assert summary(document) == ILLUSTRATED and pictures(document)[0].labels == f"{note} 3.2 Wake"


@pytest.mark.parametrize(("width", "height", "letters"), [(240, 40, 60), (64, 56, 12)])
def test_a_sentence_on_a_panel_that_fits_it_stays_text(width, height, letters):
    sheet = between_rules()
    sheet.picture(54, 150, width, height)
    sheet.paragraph(58, 168, "Never tow two barges at once.", letters)
    document = read(sheet)
    assert not pictures(document)
    assert "Never tow two barges at once." in " ".join(summary(document))


def test_a_heading_on_a_picture_and_a_list_below_one_stay_text():
    sheet = between_rules()
    sheet.picture(54, 130, 240, 90)
    sheet.line(64, 212, "Harbours", "B", 16)
    sheet.paragraph(54, 236, FILLER)
    sheet.picture(54, 270, 200, 30)
    sheet.line(74, 312, "a) Draw")
    sheet.line(74, 324, "b) Move")
    assert summary(read(sheet))[2:-2] == [
        "picture",
        "Harbours",
        "…",
        "picture",
        "a) Draw",
        "b) Move",
    ]


def test_letters_in_outline_are_kept_as_a_picture():
    sheet = between_rules()
    for letter in range(12):
        triangle(sheet, 54 + 10 * letter, 200, 7)
    assert [round(one.width) for one in pictures(read(sheet))] == [117]


def test_an_image_too_large_to_decode_is_reported():
    sheet = between_rules()
    sheet.picture(54, 140, 200, 120)
    document = read_bytes(
        pdf_of(sheet).replace(b"/Width 2/Height 2", b"/Width 60000/Height 60000"), "book.pdf"
    )
    assert summary(document) == RULES
    assert [one.what for one in document.left_out] == ["picture that is too large"]


def test_a_reader_of_text_gets_the_same_words_with_nothing_drawn(tmp_path):
    sheet = between_rules()
    sheet.picture(54, 140, 200, 120)
    sheet.line(100, 200, "Harbour", "S", 7)
    (tmp_path / "book.pdf").write_bytes(pdf_of(sheet))
    document = read_document(tmp_path / "book.pdf", draws_figures=False)
    assert summary(document) == ILLUSTRATED
    assert [(one.data, one.labels) for one in pictures(document)] == [(b"", "Harbour")]


def test_a_picture_that_fills_a_shape_is_kept_and_a_tint_of_its_grey_is_not():
    filled, tinted = between_rules(), between_rules()
    filled.filled_with_picture(54, 140, 200, 120)
    tinted.rectangle(54, 140, 200, 120, "0.749 g {} f")
    assert summary(read(filled)) == ILLUSTRATED
    assert summary(read(tinted)) == RULES


def test_a_display_of_named_parts_is_one_picture():
    sheet = between_rules()
    names = ["Barge", "Tug", "Lock", "Coin", "Lantern", "Crate", "Keeper", "Flag"]
    for n, name in enumerate(names):
        x, y = 54 + 60 * (n % 4), 145 + 80 * (n // 4)
        image(sheet, x, y, 36, 36, noise(8 + n, 8))
        sheet.line(x, y + 46, name, "S", 8)
    document = read(sheet)
    assert summary(document) == ILLUSTRATED
    assert sorted(pictures(document)[0].labels.split()) == sorted(names)


def test_icons_that_touch_in_a_line_stay_in_their_sentence():
    sheet = between_rules()
    y = sheet.paragraph(54, 140, FILLER) - 6
    sheet.line(54, y, "Then he pays")
    for n in range(7):
        image(sheet, 112 + 10 * n, y - 8.5, 10, 10, noise(8 + n, 8))
    sheet.line(185, y, "to the bank and to")
    sheet.paragraph(54, y + 12, FILLER.lower())
    assert f"pays {ICON * 7} to the bank" in " ".join(summary(read(sheet)))
