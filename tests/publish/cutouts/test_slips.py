"""Correction slips: where they go, and what the PDF holds."""

import pytest

from cutouts import cut_of, edition_of, pdf_of
from livingrules.publish.cutouts.slip_list import slip_list
from livingrules.publish.cutouts.slips import slip_items
from tiny import game

RULES = {"1.1": "Sail.\n\nTake *nine* boats.\n\nRest.", "1.2": "Roll two. {{gap: results}}"}
EIGHT = "rule: 1.1, replace: nine, with: eight"


@pytest.mark.parametrize(
    ("change", "label"),
    [
        (EIGHT, "Paste over rule 1.1, paragraph 2 (“Take nine boats.”)"),
        ("rule: 1.1, delete: Rest.", "Strike out rule 1.1, paragraph 3 (“Rest.”)"),
        ("rule: 1.1, append: Go., as: paragraph", "Add after rule 1.1, paragraph 3 (“Rest.”)"),
        ("rule: 1.2, replace: two, with: one", "Put beside rule 1.2, paragraph 1 (“Roll two.”)"),
        ("rule: 1.2, renumber: 1.5", "Paste over the heading of rule 1.2"),
        ("rule: 1.2, remove: true", "Strike out rule 1.2"),
        ("add: {id: 1.3, text: New.}", "Add after rule 1.2"),
    ],
)
def test_labels(tmp_path, change, label):
    game(tmp_path, RULES, [change])
    assert [f"{slip.action} {slip.where}" for slip in slip_list(edition_of(tmp_path))] == [label]


def test_a_digest_covers_nothing(tmp_path):
    game(tmp_path, RULES, [EIGHT], header="coverage: digest")
    [slip] = slip_list(edition_of(tmp_path))
    assert (slip.action, slip.instructions) == ("Put beside", ("Read “eight”, not “nine”.",))


@pytest.mark.slow
def test_a_slip_has_the_width_of_the_column(tmp_path):
    game(tmp_path, RULES, [EIGHT], header="column_width: 70 mm")
    _, (left, _, right, _), words = cut_of(pdf_of(tmp_path, "slips"), "slip-1")
    assert right - left == pytest.approx(70.3, abs=0.05)  # pdfium adds the stroke on each side
    assert words == ["Take", "eight", "boats."]


def test_a_printing_gets_only_what_it_lacks_under_its_own_numbers(tmp_path):
    first, second = [EIGHT, "rule: 1.1, renumber: 1.4"], ["rule: 1.4, replace: Rest, with: Moor"]
    game(tmp_path, RULES, first, second, header="printings: {second: [s1]}")
    edition = edition_of(tmp_path, printing="second")
    assert [(item.changes, item.texts) for item in slip_items(edition)] == [({"s2/1"}, ("Moor.",))]
    assert slip_list(edition)[0].where == "rule 1.4, paragraph 3 (“Rest.”)"
    assert slip_list(edition_of(tmp_path))[-1].where == "rule 1.1, paragraph 3 (“Rest.”)"


@pytest.mark.slow
def test_a_tall_slip_waits_for_a_page_without_the_title(tmp_path):
    tall = "add: {id: 1.15, text: '" + "Sail on and on. " * 170 + "'}"
    game(tmp_path, RULES | {"1.20": "Moor."}, [EIGHT, tall, "rule: 1.20, append: Sleep."])
    pdf = pdf_of(tmp_path, "slips")
    pages = {item.texts[-1][-6:]: item.anchor for item in slip_items(edition_of(tmp_path))}
    assert [cut_of(pdf, pages[end])[0] for end in ("boats.", "Sleep.")] == [0, 0]
    assert len(pdf) == 2
    assert pdf[1].get_textpage().get_text_range().count("Sail") == 170


def test_quotation_marks_within_quoted_words_are_single(tmp_path):
    change = "rule: 1.1, replace: a “Moved” marker, with: a die"
    game(tmp_path, {"1.1": "Add a “Moved” marker."}, [change], header="coverage: digest")
    [slip] = slip_list(edition_of(tmp_path))
    assert slip.instructions == ("Read “a die”, not “a ‘Moved’ marker”.",)
