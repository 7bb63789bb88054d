"""Replacement counters and stickers, read back from the PDF."""

import pytest

from cutouts import MM, cut_of, edition_of, pdf_of
from livingrules.publish.cutouts.counters import counter_items
from tiny import game, messages

UNITS = """
id: units
kind: counters
size: 1/2 in
colours: [North=red, South=#abc]
columns:
  - {id: unit, print: top, face: both}
  - {id: side, names: side}
  - {id: attack, print: bottom left}
  - {id: reduced, print: bottom left, face: back}
rows:
  - {unit: Guards, side: North, attack: 6, reduced: 3}
  - {unit: Hussars, side: South, attack: 4, reduced: 2}
  - {unit: Militia, side: South, attack: 1, reduced: "?"}
"""


def units(folder, table=UNITS):
    first = ["table: units, row: Guards, column: attack, set: 7"]
    second = ["table: units, row: Militia, column: attack, set: 5"]
    header = "printings: {second: [s1]}"
    return game(folder, {"1.1": "Go."}, first, second, tables=[table], header=header)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "mm", "paper"), [("1/2 in", 12.7, "letter"), ("5/8 in", 15.875, "a4")]
)
def test_a_counter_has_its_size_and_its_back_lines_up(tmp_path, size, mm, paper):
    units(tmp_path, UNITS.replace("1/2 in", size))
    pdf = pdf_of(tmp_path, "counters", paper)
    front, back, sticker = (cut_of(pdf, i.anchor) for i in counter_items(edition_of(tmp_path)))
    left, bottom, right, top = front[1]
    width = pdf[0].get_width() * MM
    assert [right - left, top - bottom] == pytest.approx([mm, mm], abs=0.02)
    assert back[1] == pytest.approx([width - right, bottom, width - left, top], abs=0.02)
    assert (front[0], back[0]) == (0, 1)
    assert (front[2], back[2], sticker[2]) == (["Guards", "7"], ["Guards", "3"], ["5"])
    assert not any("Hussars" in page.get_textpage().get_text_range() for page in pdf)


def test_a_printing_gets_only_what_it_lacks(tmp_path):
    units(tmp_path)
    [item] = counter_items(edition_of(tmp_path, printing="second"))
    assert (item.changes, item.texts) == ({"s2/1"}, ("5",))
    assert len(counter_items(edition_of(tmp_path, marks="none"))) == 3
    assert counter_items(edition_of(tmp_path, marks="latest")) == []


def test_a_colour_cannot_be_css(tmp_path):
    project = units(tmp_path, UNITS.replace("North=red", "North=red;top"))
    assert messages(project, "error") == ['"North=red;top" is not a side and its colour']


@pytest.mark.slow
def test_a_deleted_counter_is_announced_even_with_nothing_to_cut_out(tmp_path):
    game(tmp_path, {"1.1": "Go."}, ["table: units, row: Hussars, remove: true"], tables=[UNITS])
    [page] = pdf_of(tmp_path, "counters")
    words = " ".join(page.get_textpage().get_text_range().split())
    assert "There is nothing to cut out. Take out of the game Hussars" in words
