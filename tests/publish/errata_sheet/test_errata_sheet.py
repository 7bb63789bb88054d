"""errata.pdf: its wording, its order, and what it must not hold."""

import re

import pytest

from cutouts import edition_of
from errata_sheets import WIND, pages_of, printed
from livingrules.model.game import View
from livingrules.publish.compose.changelog import corrections
from livingrules.publish.errata_sheet.entries import errata_entries
from tiny import SETUP, game, run, sheet, write

pytestmark = pytest.mark.slow

TEXT = (
    "Take nine boats. Then roll, and roll again.\n\nRest.\n\n- Red units move.\n- Blue units wait."
)
RULES = {"1.0": {"title": "Sailing"}, "1.1": {"title": "Boats", "text": TEXT}, "1.2": "Drift."}
EIGHT = "rule: 1.1, replace: nine, with: eight"
FOG = "variant: fog\nvariants: {fog: {title: Fog, status: unofficial}}"


def is_in_order(text, *parts):
    return bool(re.search(".*".join(map(re.escape, parts)), text))


WORDINGS = [
    (EIGHT, "Read eight (not nine)."),
    ("rule: 1.1, replace: nine boats, with: a raft", "Read “a raft” (not “nine boats”)."),
    ("rule: 1.1, replace: roll, with: row, occurrence: 2", "Read “row again” (not “roll again”)."),
    ("rule: 1.1, replace: roll, with: row, occurrence: all", "Read row (not roll) wherever it appears."),
    ("rule: 1.1, delete: Then", "Delete “Then”."),
    ("rule: 1.1, delete: Rest.", "Delete “Rest.”"),
    ("rule: 1.1, insert: small, before: boats", "Insert “small” before “boats”."),
    ("rule: 1.1, append: Go., at: {paragraph: 2}", "Add at the end of the second paragraph: Go."),
    ("rule: 1.1, prepend: Go., as: paragraph", "Add a paragraph at the start: Go."),
    ("rule: 1.1, append: Go., as: item, at: {item: last}", "Add a list item after the last item: Go."),
    ("rule: 1.1, at: {item: Red}, set: Sit.", "The part that starts “Red” should read: Sit."),
    ("rule: 1.1, at: title, set: Ships", "The title should read “Ships”."),
    ("rule: 1.1, at: {sentence: 1}, remove: true", "Delete the first sentence."),
    ("rule: 1.0, remove: true", "Delete this rule. That includes the rules under it."),
    ("rule: 1.1, note: Rafts too., kind: clarification", "Clarification: Rafts too."),
    ("rule: 1.1, review: How many?", "Open erratum: How many?"),
    ("add: {id: 1.3, text: Tides turn.}", "New rule. Tides turn."),
    ("rule: 1.2, renumber: 1.5", "Renumber this rule as 1.5."),
    ("rule: 1.2, superseded_by: 1.1", "Not in force: use rule 1.1 instead."),
    ("table: setup, row: Tug, column: hex, was: 0301, set: 0909", "Tug: hex 0909 (not 0301)."),
    ("table: setup, row: [Ferry, Tug], column: speed, set: 1/2", "Ferry, Tug: speed 1/2."),
    ("table: setup, row: Tug, remove: true", "Delete the row “Tug”."),
    ("table: setup, add: {unit: Raft, hex: 0101}, after: Tug", "Add the row “Raft” after “Tug”: hex 0101."),
    ("table: setup, remove: true", "Delete this table."),
    ("add_table: {id: new, columns: [a], rows: [{a: 1}]}", "New table."),
    ("table: wind, part: modifiers, row: gale, column: add, was: +1, set: +2", "Modifier “In a gale”, amount: +2 (not +1)."),
    ("component: Map, where: hex 0101, note: A shoal.", "Note (hex 0101): A shoal."),
]  # fmt: skip


@pytest.mark.parametrize(("change", "words"), WORDINGS)
def test_each_operation_is_an_instruction(tmp_path, change, words):
    game(tmp_path, RULES, [change], tables=[SETUP, WIND])
    [entry] = errata_entries(edition_of(tmp_path))
    [phrase] = entry.phrases
    assert f"{phrase.lead.striptags()} {phrase.text.text}".strip() == words


def test_a_withdrawal_says_what_no_longer_applies(tmp_path):
    game(tmp_path, RULES, [EIGHT], ["withdraw: s1/1"])
    text = printed(tmp_path, marks="s1")
    assert is_in_order(text, "1.1 Boats", "Withdrawn", "s1 (1 January 2024)", "eight (not nine)")


def test_groups_flags_and_variants(tmp_path):
    first = ["component: Counters, note: Pale.", "component: Map, note: A shoal.", EIGHT]
    second = ["table: setup, row: Tug, column: hex, was: 0301, set: 0909"]
    option = sheet("rule: 1.2, append: Slowly.", date=None, header=FOG)
    table = "id: mist\ntitle: Mist\nvariant: fog\ncolumns: [range]\nrows: [{range: Short}]"
    rules = RULES | {"1.3": "Start in {{cell: setup; Tug; hex}}."}
    game(tmp_path, rules, first, second, option, tables=[SETUP, table])
    text = printed(tmp_path, view=View(variants=("fog",)))
    assert is_in_order(
        text, "Rules 1.1 Boats Read eight", "1.3 New See “Set-up”, under Charts and Tables.",
        "Charts and Tables Set-up New Tug: hex 0909", "Map and Other Components Map Note: A shoal.",
        "Counters Note: Pale.", "Fog Optional rules (unofficial).", "Slowly.", "Mist", "Short",
    )  # fmt: skip
    assert not re.search("Slowly|Short", printed(tmp_path))


@pytest.mark.parametrize("copy", [{"printing": "second"}, {"marks": "s1"}])
def test_a_copy_gets_only_what_it_lacks_in_one_column(tmp_path, copy):
    later = ["rule: 1.1, delete: Then", "rule: 1.1, renumber: 1.5"]
    game(tmp_path, RULES, [EIGHT], later, header="printings: {second: [s1]}")
    [page] = pages_of(tmp_path, **copy)
    left = " ".join(page.get_textpage().get_text_bounded(right=306).split())
    assert "1.5 Boats (1.1 in your copy) Delete “Then”. Renumber this rule as 1.5." in left
    assert "eight" not in printed(tmp_path, **copy)
    assert pages_of(tmp_path, marks="latest") == []


def test_a_retitled_table_can_be_found_by_its_old_title(tmp_path):
    game(tmp_path, RULES, ["table: setup, at: title, set: Start"], tables=[SETUP])
    assert "Start (“Set-up” in your copy)" in printed(tmp_path)


def test_nothing_of_the_base_text_leaks(tmp_path):
    """Every word that no change quotes starts with zq."""
    rules = {f"1.{n}": f"Zqa nine zqb. Zqc zqd.\n\n- Zqe {n}.\n- Zqf." for n in range(1, 12)}
    rules["2.1"] = "Zqg {{cell: t; Tug; v}}.\n\n{{table: t}}"
    rows = "[{k: Tug, v: zqh, w: zqi}, {k: Raft, v: zqj, w: zqk}, {k: zql, v: zqm, w: zqn}]"
    table = f"id: t\ntitle: T\ncolumns: [k, v, w]\nrows: {rows}\ntext: Zqo."
    gone = "id: u\ntitle: U\ncolumns: [k]\nrows: [{k: zqp}]"
    quotes = "{{rule: 1.11}} {{cell: t; Tug; w}}"
    changes = [
        EIGHT, "rule: 1.2, delete: nine", "rule: 1.3, insert: or ten, after: nine",
        "rule: 1.4, at: {sentence: 1}, remove: true", "rule: 1.5, at: {item: 1}, set: Sit.",
        "rule: 1.6, set: All new.", "rule: 1.7, remove: true", "rule: 1.8, renumber: 1.20",
        "rule: 1.9, superseded_by: 1.10", f"rule: 1.10, note: 'As in {quotes}'",
        f"add: {{id: 3.1, text: 'Use {quotes}'}}", "add: {id: 3.2, text: '{{table: t}}'}",
        "table: t, row: Tug, column: v, set: new", "table: t, row: Raft, remove: true",
        "table: u, remove: true",
    ]  # fmt: skip
    option = "id: o\nvariant: fog\ncolumns: [k]\nrows: [{k: '{{cell: t; Tug; w}}'}]"
    fog = sheet("rule: 1.11, append: Slowly.", date=None, header=FOG)
    game(tmp_path, rules, changes, ["withdraw: s1/6"], fog, tables=[table, gone, option])
    for marks in ("base", "s1", "none"):
        text = printed(tmp_path, marks=marks, view=View(variants=("fog",)))
        assert "Withdrawn" in text
        assert "zq" not in text.lower()


def test_a_game_without_rules_gets_a_sorted_booklet(tmp_path):
    changes = [
        "review: Anywhere.", "component: Countersheet 2, note: Pale.", "rule: 10.2, note: Ten.",
        "component: Box, note: Two players.", "component: Mapsheet, review: Clear.",
        "rule: 8.10, review: Later.", "component: Terrain Chart, note: Woods.",
        "rule: 8.9, note: Sooner.",
    ]  # fmt: skip
    files = {"rules/g/game.yaml": "title: G\ncoverage: digest"}
    write(tmp_path, files | {"errata/g/s.yaml": sheet(*changes, date="2020")})
    assert is_in_order(
        printed(tmp_path), "8.9 Note: Sooner.", "8.10 Open erratum: Later.", "10.2 Note: Ten.",
        "Charts and Tables Terrain Chart", "Map and Other Components Mapsheet", "Box",
        "Counters Countersheet 2", "General Open erratum: Anywhere.",
    )  # fmt: skip


def test_the_back_of_a_counter_is_told_from_its_front(tmp_path):
    columns = "[unit, {id: a, title: Attack}, {id: b, title: Attack, face: back}]"
    units = f"id: u\nkind: counters\ncolumns: {columns}\nrows: [{{unit: Guards, a: 2, b: 2}}]"
    game(tmp_path, RULES, ["table: u, row: Guards, column: b, was: 2, set: 1"], tables=[units])
    assert "Guards: attack (back) 1 (not 2)." in printed(tmp_path)
    assert corrections(edition_of(tmp_path))[0].deeds == ("Guards, Attack (back): “1” (not “2”)",)
    assert "Guards: Attack (back) [-2-]{+1+}" in run(tmp_path, "diff", "g").stdout
