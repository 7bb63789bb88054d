"""Charts on pages laid out by hand, as different makers draw them."""

import textwrap

import pytest

from laid_out import FILLER, Sheet, read, summary
from livingrules.readers.blocks import text_of

RESULTS = [
    ["Die", "1:1", "2:1", "3:1"],
    ["1", "AE", "AR", "EX"],
    ["2-3", "AR", "", "DR"],
    ["4-5", "EX", "DR", "DR"],
    ["6", "DR", "DE", "DE"],
]
GUILDS = [
    ["Guild", "Cost", "Power"],
    ["Worshipful company of ropers", "20", "No barge may pass the marsh lock until this guild is closed."],
    ["Keepers", "45", "None."],
    ["Night ferrymen", "75", "Its owner places a lantern on any port. That port then pays double tolls to every barge of his."],
]  # fmt: skip
STROKE = "0.5 w {} S"
STYLES = ["grid", "cells", "levels", "booktabs", "stripes", "uprights", "none"]


def bar(sheet, x, y, width=0.5, height=0.5):
    sheet.rectangle(x, y, width, height, "0 g {} f")


def chart(sheet, x, y, rows, widths=(50, 50, 50, 50), style="none", head=1, centred=False):
    """Returns where the text may go on."""
    xs = [x + sum(widths[:n]) for n in range(len(widths) + 1)]
    top, whole = y, sum(widths)
    for index, row in enumerate(rows):
        cells = [textwrap.wrap(text, width // 5) for text, width in zip(row, widths, strict=True)]
        height = 12 * max(map(len, cells)) + 4
        if style == "stripes" and index % 2 == 0:
            sheet.rectangle(x, y, whole, height)
        if style in ("grid", "levels") or (style in ("booktabs", "uprights") and index <= head):
            bar(sheet, x, y, width=whole)
        for left, width, lines in zip(xs, widths, cells, strict=False):
            if style == "cells":
                sheet.rectangle(left, y, width, height, STROKE)
            start = y + 11 + centred * (height - 4 - 12 * len(lines)) / 2
            for n, line in enumerate(lines):
                sheet.line(left + 3, start + 12 * n, line, "B" if index < head else "R")
        y += height
    if style in ("grid", "levels", "booktabs", "uprights"):
        bar(sheet, x, y, width=whole)
    for left in xs if style in ("grid", "uprights") else ():
        bar(sheet, left, top, height=y - top)
    return y + 14


def tables(document):
    return [block for block in document.blocks if block.kind == "table"]


def cells(document):
    return [[list(map(text_of, row)) for row in block.rows] for block in tables(document)]


def prose(sheet, x, y, until):
    while y < until:
        y = sheet.paragraph(x, y, FILLER)
    return y


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("centred", [False, True])
def test_wrapped_cells_beside_a_column_of_prose(style, centred):
    sheet = Sheet()
    y = chart(sheet, 50, sheet.rule(50, 60, "1.1 Guilds"), GUILDS, (80, 35, 135), style, 1, centred)
    sheet.rule(50, y, "1.2 Tolls")
    prose(sheet, 320, 66, 350)
    document = read(sheet)
    assert cells(document) == [GUILDS]
    assert summary(document)[:2] + summary(document)[3:5] == ["1.1 Guilds", "…", "1.2 Tolls", "…"]


@pytest.mark.parametrize("style", STYLES)
def test_a_chart_across_both_columns_and_two_side_by_side(style):
    sheet = Sheet()
    y = max(prose(sheet, x, 60, 150) for x in (50, 320))
    y = chart(sheet, 50, y + 10, RESULTS, (130,) * 4, style)
    y = max(prose(sheet, x, y + 10, y + 100) for x in (50, 320))
    chart(sheet, 50, y + 10, RESULTS, style=style)
    chart(sheet, 320, y + 10, GUILDS, (80, 35, 135), style)
    assert cells(read(sheet)) == [RESULTS, RESULTS, GUILDS]


def test_a_tall_last_row():
    rows = [["Roll", "Result"], ["1-5", "Nothing happens."], ["6", " ".join([FILLER] * 4)]]
    sheet = Sheet()
    sheet.paragraph(50, chart(sheet, 50, 60, rows, (40, 200)), FILLER)
    assert cells(read(sheet)) == [rows]


def test_a_chart_drawn_a_column_at_a_time():
    rows = [[text or "-" for text in row] for row in RESULTS]
    sheet = Sheet()
    for column, texts in enumerate(zip(*rows, strict=True)):
        chart(sheet, 50 + 50 * column, 60, [[text] for text in texts], (50,))
    assert cells(read(sheet)) == [rows]


def test_die_rolls_and_odds_printed_outside_the_lines():
    sheet = Sheet()
    chart(sheet, 50, 60, RESULTS)
    for n in range(5):
        bar(sheet, 100, 76 + 16 * n, width=150)
    for n in range(4):
        bar(sheet, 100 + 50 * n, 76, height=64)
    assert cells(read(sheet)) == [RESULTS]


@pytest.mark.parametrize("style", ["none", "booktabs", "stripes"])
def test_a_head_over_several_columns(style):
    sheet = Sheet()
    sheet.line(143, 70, "Combat odds", "B")
    chart(sheet, 50, 75, RESULTS, style=style)
    (table,) = tables(read(sheet))
    assert [text_of(cell) for cell in table.rows[0]] == ["", "Combat odds", "", ""]
    assert (table.table.head_rows, table.table.spans) == (2, ((0, 1, 1, 3),))


def test_cells_that_no_line_parts_are_one():
    sheet = Sheet()
    rows = [["Side", "Boat", "Cost"], ["Red", "Punt", "1"], ["", "Tug", "3"], ["Blue", "Any", ""]]
    chart(sheet, 50, 60, rows, (50, 50, 50))
    for y, left in ((60, 50), (76, 50), (92, 100), (108, 50), (124, 50)):
        bar(sheet, left, y, width=200 - left)
    for x, height in ((50, 64), (100, 64), (150, 48), (200, 64)):
        bar(sheet, x, 60, height=height)
    document = read(sheet)
    assert cells(document) == [rows]
    assert tables(document)[0].table.spans == ((1, 0, 2, 1), (3, 1, 1, 2))


@pytest.mark.parametrize("style", ["grid", "levels", "none"])
def test_sideways_heads(style):
    sheet = Sheet()
    heads = ["Roll", "Light foot", "Horse", "Guns"]
    if style == "grid":
        for n in range(4):
            sheet.rectangle(50 + 50 * n, 60, 50, 60, STROKE)
    for n, head in enumerate(heads):
        sheet.line(63 + 50 * n, 117, head, "B", turn="0 1 -1 0")
    prose(sheet, 50, chart(sheet, 50, 120, RESULTS[1:], style=style, head=0), 300)
    assert cells(read(sheet)) == [[heads, *RESULTS[1:]]]


@pytest.mark.parametrize("style", ["grid", "none"])
@pytest.mark.parametrize("turn", ["0 1 -1 0 792 0", "0 -1 1 0 -400 500"])
def test_a_landscape_chart_on_an_upright_page(style, turn):
    sheet = Sheet()
    prose(sheet, 50, 60, 200)
    sheet.drawn.append(f"q {turn} cm")
    chart(sheet, 50, 100, RESULTS, style=style)
    sheet.drawn.append("Q")
    document = read(sheet)
    assert cells(document) == [RESULTS]
    assert set(summary(document)) == {"…", tables(document)[0].text}


@pytest.mark.parametrize("style", ["grid", "stripes"])
def test_pictures_in_cells(style):
    sheet = Sheet()
    rows = [["Sign", "Boat", "Cost"], ["", "Punt", "1"], ["", "Tug", "3"], ["", "Raft", "2"]]
    chart(sheet, 50, 60, rows, (50, 50, 50), style)
    for n in range(3):
        sheet.picture(54, 78 + 16 * n, 12, 12)
    (table,) = tables(read(sheet))
    assert [[round(run.icon.width) for run in row[0]] for row in table.rows[1:]] == [[12]] * 3
    assert [text_of(row[1]) for row in table.rows] == ["Boat", "Punt", "Tug", "Raft"]


def test_a_title_and_notes_go_with_their_chart_but_a_rule_s_heading_stays():
    sheet = Sheet()
    sheet.line(50, 60, "Lock Table", "B")
    y = chart(sheet, 50, 66, [*RESULTS, ["7", "DE*", "DE", "(a)"]], style="grid")
    y = sheet.line(50, y, "* Not at night, nor while the lock is", size=8)
    y = sheet.line(50, sheet.line(50, y, "being mended.", size=8), "(a) Roll again.", size=8)
    y = sheet.line(50, sheet.paragraph(50, y + 8, FILLER) + 10, "1.2 Weir Table", "B")
    sheet.line(50, chart(sheet, 50, y - 6, RESULTS, style="grid"), "(a) Barges wait here.")
    document = read(sheet)
    first, second = (block.table for block in tables(document))
    notes = ["* Not at night, nor while the lock is being mended.", "(a) Roll again."]
    assert (first.title, list(map(text_of, first.notes))) == ("Lock Table", notes)
    assert (second.title, second.notes) == ("", ())
    assert {"…", "1.2 Weir Table", "(a) Barges wait here."} < set(summary(document))


@pytest.mark.parametrize("style", ["grid", "booktabs", "none"])
@pytest.mark.parametrize("repeats", [0, 1])
@pytest.mark.parametrize("is_on_next_page", [False, True])
def test_a_continued_chart_is_one(style, repeats, is_on_next_page):
    more = [[str(n), "DE", "DE", "DE"] for n in (7, 8, 9)]
    sheets = [Sheet(), Sheet()]
    chart(sheets[0], 50, prose(sheets[0], 50, 60, 600), RESULTS, style=style)
    sheet, x = (sheets[1], 50) if is_on_next_page else (sheets[0], 320)
    prose(sheet, x, chart(sheet, x, 60, RESULTS[:repeats] + more, style=style, head=repeats), 300)
    document = read(*sheets[: 1 + is_on_next_page])
    assert cells(document) == [RESULTS + more]
    assert [one.text for one in document.left_out] == ["Die 1:1 2:1 3:1"] * repeats


def test_a_second_chart_with_the_same_head_is_not_a_continuation():
    first, second = Sheet(), Sheet()
    chart(first, 50, prose(first, 50, 60, 600), RESULTS, style="grid")
    chart(second, 50, 90, RESULTS, style="grid")
    assert cells(read(first, second)) == [RESULTS, RESULTS]


def test_a_chart_that_could_be_misread_is_kept_as_a_picture():
    sheet = Sheet()
    rows = [["Side", "Boat", "Cost"], *(["", boat, "1"] for boat in ("Punt", "Tug", "Raft", "Hoy"))]
    chart(sheet, 50, 60, rows, (50, 50, 50), "booktabs")
    sheet.line(53, 95, "Red")
    sheet.line(53, 127, "Blue")
    sheet.paragraph(50, 180, FILLER)
    document = read(sheet)
    assert summary(document) == ["picture", "…"]
    assert [one.what for one in document.remarks] == ["chart kept as a picture"]


TITLES = ["Barges", "Locks", "Tolls", "Weirs", "Winning"]


@pytest.mark.parametrize(
    ("rows", "head"),
    [
        ([[f"A.{n}", title] for n, title in enumerate(TITLES, 1)], 5),
        ([[f"{n}", title] for n, title in enumerate(TITLES, 1)], 5),
        ([[f"1.{n}", FILLER] for n in range(1, 5)], 0),
        ([[f"r20{n}", FILLER] for n in range(1, 5)], 0),
        ([[f"({letter})", FILLER] for letter in "abcd"], 0),
        ([[label, FILLER] for label in ("Q:", "A:", "Q:", "A:")], 0),
        ([[title, str(page)] for page, title in enumerate(TITLES, 2)], 0),
    ],
)
def test_headings_hanging_labels_and_contents_are_no_chart(rows, head):
    sheet = Sheet()
    chart(sheet, 50, 60, rows, (50, 250), head=head)
    assert not tables(read(sheet))


@pytest.mark.parametrize("style", ["grid", "levels"])
def test_rules_that_a_table_lays_out_stay_text(style):
    sheet = Sheet()
    chart(sheet, 50, 60, [[f"1.{n}", FILLER] for n in range(1, 5)], (50, 250), style, head=0)
    assert not tables(read(sheet))


@pytest.mark.parametrize("is_framed", [False, True])
def test_columns_of_prose_drawn_a_line_at_a_time_are_no_chart(is_framed):
    sheet = Sheet()
    for n, line in enumerate(textwrap.wrap(" ".join([FILLER] * 3), 50)):
        sheet.line(50, 100 + 12 * n, line)
        sheet.line(320, 100 + 12 * n, line)
    if is_framed:
        for x, y, height in ((40, 60, 25), (310, 60, 25), (40, 85, 140), (310, 85, 140)):
            sheet.rectangle(x, y, 270, height, STROKE)
    assert not tables(read(sheet))


def test_a_map_s_grid_is_no_chart():
    sheet = Sheet()
    for n in range(9):
        bar(sheet, 50, 60 + 30 * n, width=240)
        bar(sheet, 50 + 30 * n, 60, height=240)
    for x, y, name in ((0, 1, "Ely"), (4, 1, "Kew"), (2, 5, "Deal"), (6, 5, "Ince")):
        sheet.line(53 + 30 * x, 78 + 30 * y, name)
    assert not tables(read(sheet))


def test_bands_that_are_images_divide_the_rows_of_a_chart():
    page = Sheet()
    rows = [
        ("Keeper", "Power"),
        ("Anna", "Opens two locks in one turn, and takes no toll at the second"),
        ("Boris", "Mends a gate without timber, if a barge waits above it"),
        ("Clara", "Feeds every horse on her stretch of the canal for nothing"),
    ]
    for top in (100, 172):
        page.picture(54, top, 240, 36)
    page.picture(54, 243, 240, 8)
    for column, x in enumerate((58, 140)):
        for n, row in enumerate(rows):
            page.paragraph(x, 114 + 36 * n, row[column], 32, "R" if n else "B")
    (chart,) = (block for block in read(page).blocks if block.kind == "table")
    assert [tuple(map(text_of, row)) for row in chart.rows] == rows


def test_two_charts_back_to_back_stay_two():
    sheet = Sheet()
    y = chart(sheet, 50, 60, GUILDS, (80, 35, 135), "grid")
    tolls = [["Lock", "Toll"], *([f"Lock {n}", str(n)] for n in range(1, 8))]
    chart(sheet, 300, 60, tolls, (90, 60), "grid")
    prose(sheet, 50, y + 40, 400)
    assert cells(read(sheet)) == [GUILDS, tolls]


def test_a_sentence_across_cells_with_no_line_between_is_one_cell():
    sheet = Sheet()
    y = chart(sheet, 50, 60, RESULTS, (70,) * 4, "grid") - 14
    sheet.rectangle(50, y, 280, 16, STROKE)
    bar(sheet, 120, y, height=16)
    sheet.line(53, y + 11, "7")
    sheet.line(123, y + 11, "Roll it all again")
    sheet.line(193, y + 11, "and add one to it")
    assert cells(read(sheet))[0][-1][:2] == ["7", "Roll it all again and add one to it"]
