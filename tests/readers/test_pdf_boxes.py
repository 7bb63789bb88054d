"""Boxes, sidebars, examples and notes."""

import pytest

from laid_out import FILLER, Sheet, read, summary
from livingrules.readers.files import read_bytes

STORY = "The canal was dug by hand over eleven summers, and the diggers were paid in beer."
OPENING = "A barge that loses a race must drift back to the last lock that it passed, unless it is held by"


def tint(page, *box):
    page.rectangle(*box)


def frame(page, *box):
    page.rectangle(*box, paint="{} S")


def strips(page, x, y, width, height):
    for step in range(4):
        page.rectangle(x, y + step * height / 4, width, height / 4)


def four_lines(page, x, y, width, height):
    for side in (
        (x, y, width, 0.5),
        (x, y + height, width, 0.5),
        (x, y, 0.5, height),
        (x + width, y, 0.5, height),
    ):
        page.rectangle(*side, paint="0 g {} f")


@pytest.mark.parametrize("draw", [tint, frame, strips, four_lines])
@pytest.mark.parametrize(
    ("label", "role"), [("", "box"), ("Example: ", "example"), ("Design Note: ", "note")]
)
def test_a_box_waits_for_the_end_of_the_sentence(draw, label, role):
    page = Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks"), "1.2 Races", OPENING)
    draw(page, 50, y, 250, 44)
    page.paragraph(56, y + 18, label + STORY)
    page.rule(316, page.paragraph(316, 118, "Dutch pirates, who sink it."), "1.3 Tolls")
    assert summary(read(page))[2:6] == [
        "1.2 Races",
        f"{OPENING} Dutch pirates, who sink it.",
        f"{role}: {label}{STORY}",
        "1.3 Tolls",
    ]


def test_rules_stay_rules_on_a_tint():
    page = Sheet()
    page.rectangle(50, 95, 250, 75)  # numbered rules
    page.rule(54, 100, "1.1 Locks")
    page.rectangle(50, 196, 250, 18)  # a banner
    page.rectangle(50, 216, 250, 44, "0.8 g {} f")  # all that a rule says
    page.line(54, 209, "1.2 The rights of way on the canal", "B", 12)
    page.paragraph(54, 228, FILLER)
    page.rectangle(50, 303, 250, 12)  # a highlighted line
    page.paragraph(54, 300, FILLER)
    page.rectangle(312, 60, 260, 680)  # a column
    page.paragraph(316, 106, STORY)
    assert not any(block.aside for block in read(page).blocks)


def test_a_box_goes_on_in_the_next_column():
    page = Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks"), "1.2 Races")
    page.rectangle(50, y, 250, 40)
    page.paragraph(54, y + 16, OPENING)
    page.rectangle(312, 96, 250, 22)
    page.line(316, 110, "a rival, in which case it sinks.")
    page.rule(316, page.rule(316, 140, "1.3 Tolls"), "1.4 Ports")
    assert summary(read(page))[4:6] == [
        f"box: {OPENING} a rival, in which case it sinks.",
        "1.3 Tolls",
    ]


def test_a_picture_in_a_box_belongs_to_it():
    page = Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks"), "1.2 Races")
    page.rectangle(50, y, 250, 150)
    page.picture(80, page.paragraph(54, y + 16, STORY), 180, 90)
    page.rule(54, y + 170, "1.3 Tolls")
    assert summary(read(page))[4:7] == [f"box: {STORY}", "box: picture", "1.3 Tolls"]


@pytest.mark.parametrize(("body", "side"), [(54, 410), (220, 40)])
@pytest.mark.parametrize(("font", "size"), [("I", 10), ("R", 8), ("S", 10)])
def test_a_sidebar_s_items_go_with_their_rules(body, side, font, size):
    page, following, y = Sheet(), Sheet(), 100
    for title in ("1.1 Locks", "1.2 Horses", "1.3 Tolls"):
        y = page.rule(body, y, title, letters=75)
    page.rule(body, y, "1.4 Races", OPENING, 75)
    y = 106
    for title in ("Old Times", "Toll Houses"):
        y = page.paragraph(side, page.line(side, y, title, "B", size), STORY, 32, font, size) + 8
    following.line(54, 106, "a rival.")
    assert summary(read(page, following)) == [
        *("1.1 Locks", "…", "sidebar: Old Times", f"sidebar: {STORY}", "1.2 Horses", "…"),
        *("1.3 Tolls", "…", "sidebar: Toll Houses", f"sidebar: {STORY}"),
        *("1.4 Races", f"{OPENING} a rival."),
    ]


def test_a_third_column_that_holds_only_an_example_is_no_sidebar():
    page = Sheet()
    for x, title in ((40, "1.1 Locks"), (225, "1.2 Tolls")):
        page.rule(x, 100, title, f"{FILLER} {FILLER}", 38)
    page.paragraph(410, 106, f"Example: {FILLER} {FILLER}", 38, "I")
    assert summary(read(page))[2:] == ["1.2 Tolls", "… …", "example: Example: … …"]


def test_indented_italics_are_a_note():
    page = Sheet()
    y = page.paragraph(74, page.rule(54, 100, "1.1 Locks"), STORY, 48, "I")
    page.paragraph(54, y, FILLER)
    assert summary(read(page)) == ["1.1 Locks", "…", f"note: {STORY}", "…"]


@pytest.mark.parametrize(
    ("paragraphs", "roles"),
    [
        (["Example: Ann pays.", "Bob may too."], ["example", None]),
        (["*EXAMPLE 2: Ann pays.*", "*Bob does.*", "All do."], ["example", "example", None]),
        (["*Example: Ann pays.*", "*1.2 Bob may too.*"], ["example", None]),
        (["Example: Ann has:", "- a mule", "Bob may too."], ["example", "example", None]),
        (["**Example No. 1**", "*Ann pays.*"], ["example", "example"]),
        (["Designer's Note: It was so.", "*Note: It is so.*"], ["note", "note"]),
        (["Note: Nobody may pass."], [None]),
        (["Examples of cargo are salt and coal."], [None]),
        (["For example: salt."], [None]),
        (["## Example of Play", "Ann pays."], [None, None]),
    ],
)
def test_opening_words_give_a_role_in_any_file(paragraphs, roles):
    lines = summary(read_bytes("\n\n".join(paragraphs).encode(), "book.md"))
    found = [line.split(": ")[0] if line[0].islower() else None for line in lines]
    assert found == roles


def test_text_runs_round_a_short_sidebar():
    page = Sheet()
    y = page.rule(54, page.rule(54, 100, "1.1 Locks", FILLER, 120), "1.2 Races", FILLER, 120)
    page.paragraph(430, page.line(430, y, "Old Times", "B", 8), f"{STORY} {STORY}", 36, size=8)
    y = page.paragraph(54, y, f"{FILLER} {FILLER} {OPENING}", 75)
    page.rule(54, page.paragraph(54, y - 6, f"Dutch pirates. {FILLER}", 120), "1.3 Tolls")
    assert summary(read(page))[4:8] == [
        f"… … {OPENING} Dutch pirates. …",
        *("sidebar: Old Times", f"sidebar: {STORY} {STORY}", "1.3 Tolls"),
    ]


def test_a_note_that_a_picture_narrows_stays_in_its_column():
    page = Sheet()
    page.rule(54, 100, "1.1 Locks", " ".join([FILLER] * 5))
    y = page.rule(316, 100, "1.2 Tolls")
    page.picture(470, y - 8, 80, 80)
    page.paragraph(316, y, f"Play Note: {FILLER}", 30, "I")
    assert summary(read(page))[-1] == "note: Play Note: …"


def test_a_book_that_is_all_panels_has_no_asides():
    page = Sheet()
    for n, title in enumerate(["Locks", "Tolls", "Races", "Ports"]):
        x, y = 54 + n // 2 * 262, 100 + n % 2 * 200
        page.rectangle(x - 4, y - 10, 250, 180)
        page.rule(x, y, title, " ".join([FILLER] * 3))
    assert summary(read(page))[::2] == ["Locks", "Tolls", "Races", "Ports"]
