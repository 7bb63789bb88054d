"""The order in which a page is read, and where its paragraphs end."""

import pytest

from laid_out import FILLER, Sheet, read, summary

OPENING = (
    "A horse that has towed two barges in the same turn is tired, and so it is slower than the"
)


@pytest.mark.parametrize("ending", ["other horses.", "Shire horses."])
@pytest.mark.parametrize("goes_on", ["below", "in the next column", "overleaf"])
def test_a_picture_splits_no_sentence(ending, goes_on):
    page, following = Sheet(), Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks"), "1.2 Horses", OPENING)
    page.picture(54, y, 230, 120)
    own, x, y = {
        "below": (page, 54, y + 145),
        "in the next column": (page, 316, 106),
        "overleaf": (following, 54, 106),
    }[goes_on]
    own.rule(x, own.paragraph(x, y, ending), "1.3 Tolls")
    assert summary(read(page, following))[3:6] == [f"{OPENING} {ending}", "picture", "1.3 Tolls"]


@pytest.mark.parametrize(("picture", "text"), [(54, 124), (234, 54)])
def test_text_that_wraps_round_a_picture_follows_it_as_one_paragraph(picture, text):
    page = Sheet()
    y = page.line(54, page.rule(54, 100, "1.1 Locks") + 6, "1.2 Horses", "B", 12)
    page.picture(picture, y - 8, 60, 44)
    lines = [
        "A horse tows one barge for each of the",
        "Guilds that has paid for its winter hay.",
        "Horses that have towed are then tired.",
        "Tired horses rest until the next day, or",
        "Sunday if that is sooner. They are then fed and watered",
        "at the cost of their owner.",
    ]
    for n, line in enumerate(lines):
        y = page.line(text if n < 4 else 54, y, line)
    assert summary(read(page))[2:] == ["1.2 Horses", "picture", " ".join(lines)]


@pytest.mark.parametrize(("lefts", "letters"), [((54, 316), 56), ((40, 225, 410), 38)])
@pytest.mark.parametrize("divider", ["picture", "Part Two: The Long Way Down To The Sea And Home"])
def test_what_spans_the_page_cuts_its_columns_into_bands(lefts, letters, divider):
    page, wanted = Sheet(), []
    for band, top in enumerate((100, 400), 1):
        for column, x in enumerate(lefts, 1):
            page.rule(x, top, f"{band}.{column} Locks", f"{FILLER} {FILLER}", letters)
            wanted += [f"{band}.{column} Locks", "… …"]
    if divider == "picture":
        page.picture(40, 250, 530, 120)
    else:
        page.line(60, 370, divider, "B", 18)
    wanted.insert(2 * len(lefts), divider)
    assert summary(read(page)) == wanted


def test_a_column_runs_on_past_the_frame_of_a_picture_that_narrows_it():
    page = Sheet()
    y = page.rule(54, 100, "1.1 Locks", f"{FILLER} {FILLER}")
    page.picture(180, y + 10, 370, 150)
    page.rectangle(180, y + 10, 370, 150, "{} S")
    page.paragraph(54, y, f"{FILLER} {OPENING}", 26)
    page.rule(316, page.paragraph(316, 106, "Shire horses."), "1.2 Tolls")
    text = [line for line in summary(read(page)) if line != "picture"]
    assert text == ["1.1 Locks", "… …", f"… {OPENING} Shire horses.", "1.2 Tolls", "…"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann Weir", "Bob Lock", "Cy Quay"],
        ["DESIGN: Ann Weir and Bob Lock", "MAP: Cy Quay and Dot Sluice", "ART: Ed"],
        [
            f"{term}, 1.{n}"
            for n, term in enumerate(["barge", "coal", "hay", "lock", "quay", "toll", "weir"])
        ],
    ],
)
def test_the_lines_of_credits_and_of_an_index_stay_lines(lines):
    page, y = Sheet(), 150
    for line in lines:
        y = page.line(54, y, line)
    assert summary(read(page)) == lines


def test_bullets_abreast_are_items_of_their_own():
    page = Sheet()
    y = page.paragraph(54, 150, FILLER)
    for n, item in enumerate(["coal", "salt", "hay", "wool"]):
        page.line(60 + n % 2 * 110, y + n // 2 * 14, f"• {item}")
    assert sorted(summary(read(page))[1:]) == ["coal", "hay", "salt", "wool"]


@pytest.mark.parametrize(("title", "font"), [("Night travel", "S"), ("NIGHT TRAVEL", "R")])
def test_a_title_may_differ_only_in_font_or_capitals(title, font):
    page = Sheet()
    page.paragraph(54, page.line(54, page.paragraph(54, 150, FILLER), title, font), FILLER)
    assert [block.kind for block in read(page).blocks] == ["paragraph", "heading", "paragraph"]


def test_a_list_in_bold_has_one_heading():
    page, y = Sheet(), 150
    for line in ("Starting goods", "2 coal", "3 salt", "1 mule"):
        y = page.paragraph(54, y, line, font="B")
    assert [block.kind for block in read(page).blocks] == ["heading", *["paragraph"] * 3]


def test_a_sentence_goes_on_after_a_footnote():
    page, following = Sheet(), Sheet()
    page.paragraph(54, page.rule(54, 500, "1.1 Horses", OPENING) + 20, f"* {FILLER}", size=8)
    following.paragraph(54, following.paragraph(54, 150, "Shire horses."), FILLER)
    assert summary(read(page, following))[1:] == [f"{OPENING} Shire horses.", "* …", "…"]


def test_a_number_with_a_small_letter_goes_on_with_no_sentence():
    page, y, wanted = Sheet(), 150, []
    for title in ("r21 Bribe the keeper (amount)", "r22 Bribe the keeper again"):
        y = page.paragraph(54, page.line(54, y, title), FILLER)
        wanted += [title, "…"]
    assert summary(read(page)) == wanted


def test_a_stray_label_in_a_column_does_not_divide_the_page():
    page = Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks"), "1.2 Horses") + 40
    page.rule(54, page.rule(54, y + 40, "1.3 Tolls"), "1.4 Hay")
    page.rule(316, page.rule(316, 100, "1.5 Ice"), "1.6 Rain")
    page.line(200, y, "Old Stable", "B")
    page.rule(316, y + 60, "1.7 Wind")
    text = [line for line in summary(read(page)) if line != "Old Stable"]
    assert [line[:3] for line in text[::2]] == [f"1.{n}" for n in range(1, 8)]
    assert set(text[1::2]) == {"…"}


def test_a_picture_stays_in_its_column_when_the_next_column_has_one_too():
    page = Sheet()
    for x, title in ((54, "1.1 Locks"), (316, "1.2 Horses")):
        y = page.rule(x, 100, title)
        page.picture(x + 185, y - 8, 50, 40)
        page.paragraph(x, page.paragraph(x, y, FILLER, 40), FILLER)
    rule = ["…", "picture", "…", "…"]
    assert summary(read(page)) == ["1.1 Locks", *rule, "1.2 Horses", *rule]


def test_a_bold_label_at_the_side_of_a_picture_is_part_of_it():
    page = Sheet()
    y = page.rule(54, 100, "1.1 Locks")
    page.picture(80, y, 120, 60)
    page.line(213, y + 30, "Lock Gate", "B")
    page.paragraph(54, y + 85, FILLER)
    document = read(page)
    assert summary(document) == ["1.1 Locks", "…", "picture", "…"]
    assert document.blocks[2].picture.labels == "Lock Gate"


@pytest.mark.parametrize("ending", ["to the", "to the old"])
def test_a_bullets_wrapped_line_stays_in_its_item(ending):
    sheet = Sheet()
    y = sheet.rule(54, 64, "1.1 Locks")
    sheet.line(54, y, "•")
    y = sheet.line(66, y, f"He may sell a barge {ending}")
    y = sheet.line(66, y, "Harbourmaster for two coins.")
    sheet.rule(54, y + 6, "1.2 Tolls")
    assert summary(read(sheet))[2].endswith(f"sell a barge {ending} Harbourmaster for two coins.")
