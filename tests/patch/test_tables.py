"""Edits of tables, and placeholders, which make one patch reach every place."""

import pytest

from tiny import SETUP, game, messages, rows_of, texts_of

FERRY, TUG, BARGE = ["Ferry", "0712", "3/4"], ["Tug", "0301", "3/4"], ["Barge", "0302", "4/5"]
THREE = "One.\n\nTwo.\n\nThree."


def patched(tmp_path, *changes):
    return game(tmp_path, {}, [f"table: setup, {change}" for change in changes], tables=[SETUP])


@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        (["row: Tug, column: hex, was: 0301, set: 0010"], [FERRY, ["Tug", "0010", "3/4"], BARGE]),
        (["replace: 0301, with: 0010"], [FERRY, ["Tug", "0010", "3/4"], BARGE]),
        (["row: Tug, replace: 3/4, with: 1/2"], [FERRY, ["Tug", "0301", "1/2"], BARGE]),
        (
            ["row: [Ferry, Tug], column: speed, set: '*'"],
            [["Ferry", "0712", "*"], ["Tug", "0301", "*"], BARGE],
        ),
        (
            ["column: speed, replace: 3/4, with: 1, occurrence: last"],
            [FERRY, ["Tug", "0301", "1"], BARGE],
        ),
        (["row: Tug, column: speed, set: ''"], [FERRY, ["Tug", "0301", ""], BARGE]),
        (["row: Tug, was: 0301, remove: true"], [FERRY, BARGE]),
        (["add: {unit: Raft}"], [FERRY, TUG, BARGE, ["Raft", "", ""]]),
        (
            ["add: {unit: A}, after: Ferry", "add: {unit: B}, after: Ferry"],
            [FERRY, ["A", "", ""], ["B", "", ""], TUG, BARGE],
        ),
        (["row: Tug, remove: true", "add: {unit: Tug}"], [FERRY, BARGE, ["Tug", "", ""]]),
    ],
)
def test_cells_and_rows(tmp_path, changes, rows):
    assert rows_of(patched(tmp_path, *changes)) == rows


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["row: Tog, column: hex, set: 1"], 'unknown row "Tog" in table setup'),
        (["row: Tug, column: hx, set: 1"], 'unknown column "hx" in table setup'),
        (["add: {unit: Raft, hx: 1}"], 'unknown column "hx" in table setup'),
        (["part: modifiers, row: Tug, remove: true"], 'unknown part "modifiers" of table setup'),
        (
            ["row: Tug, column: speed, was: 3, set: 1"],
            'table setup, row Tug, column speed is "3/4", not "3"',
        ),
        (["replace: 3/4, with: 1/2"], '"3/4" is in table setup 2 times'),
        (["row: Tug, set: 1"], '"set" needs a column too'),
        (["set: 1"], '"set" does not say which cell of table setup'),
        (["row: Tug, column: hex, remove: true"], "a cell or a column cannot be removed"),
        (["add: {unit: Tug}"], 'duplicate row "Tug" in table setup'),
        (["add: {hex: 0101}"], 'this row has no "unit", which names it'),
        (["row: Tug, column: unit, set: Barge"], 'duplicate row "Barge" in table setup'),
        (
            ["row: Tug, remove: true", "replace: 0301, with: 0101"],
            "conflict: s1/1 and s1/2 both change row Tug of table setup",
        ),
        (
            ["row: Tug, column: hex, set: 0101", "replace: 0301, with: 0102"],
            'conflict: s1/1 and s1/2 both change "0301" in table setup',
        ),
    ],
)
def test_a_table_change_that_cannot_land(tmp_path, changes, message):
    assert messages(patched(tmp_path, *changes), "error") == [message]


def test_a_row_answers_to_its_old_key(tmp_path):
    sheets = (
        ["table: setup, row: Tug, column: unit, set: Tugboat"],
        ["table: setup, row: Tug, column: hex, set: 0909"],
        ["table: setup, add: {unit: Tug, hex: 0101}"],
    )
    project = game(tmp_path, {"1.1": "In {{cell: setup; Tug; hex}}."}, *sheets, tables=[SETUP])
    assert texts_of(project, at="s2") == texts_of(project) == {"1.1": "In 0909."}
    assert "{{cell: setup; Tugboat; hex}}" in project.show("g")


def test_add_table_brings_a_table_or_a_new_version(tmp_path):
    new = "add_table: {id: setup, columns: [unit, hex], rows: [{unit: Tug, hex: 0505}]}"
    other = "add_table: {id: extra, columns: [a], rows: [{a: 1}]}"
    rules = {"1.1": "In {{cell: setup; Tug; hex}}."}
    project = game(tmp_path, rules, [new, other, "table: extra, note: Hm."], tables=[SETUP])
    assert (rows_of(project), rows_of(project, "extra")) == ([["Tug", "0505"]], [["1"]])
    assert texts_of(project) == {"1.1": "In 0505."}


def test_a_cell_stays_text_in_markdown(tmp_path):
    table = "id: t\ncolumns: [a, b]\nrows: [{a: x, b: '*2*'}]"
    assert texts_of(game(tmp_path, {"1.1": "{{cell: t; x; b}}"}, tables=[table])) == {
        "1.1": r"\*2\*"
    }


def test_a_cell_must_fit_its_type(tmp_path):
    project = patched(
        tmp_path, "row: Tug, column: hex, set: 301", "row: Barge, column: hex, set: '?'"
    )
    assert messages(project, "warning") == ['"301" in table setup, row Tug, is not of type hex']


@pytest.mark.parametrize(
    ("change", "placeholder", "text"),
    [
        ("replace: Two, with: 2", "1.1; paragraph 2", "2."),
        ("at: {paragraph: 2}, set: New.", "1.1; paragraph 2", "New."),
        ("at: {paragraph: 2}, append: More.", "1.1; paragraph 2", "Two. More."),
        ("prepend: Zero., as: paragraph", "1.1; paragraph 3", "Two."),
        ("at: {paragraph: 1}, remove: true", "1.1; paragraph 1", "Two."),
        ("renumber: 3.1", "3.1; paragraph 2", "Two."),
    ],
)
def test_a_placeholder_stays_bound_to_its_paragraph(tmp_path, change, placeholder, text):
    project = game(
        tmp_path, {"1.1": THREE, "2.1": "{{rule: 1.1; paragraph 2}}"}, [f"rule: 1.1, {change}"]
    )
    assert texts_of(project)["2.1"] == text
    assert f"{{{{rule: {placeholder}}}}}" in project.show("g", "2.1")


@pytest.mark.parametrize(
    "change", ["at: {paragraph: 2}, was: Two, remove: true", 'set: "A.\\n\\nB."', "remove: true"]
)
def test_removing_what_a_placeholder_stands_for_is_an_error(tmp_path, change):
    project = game(
        tmp_path, {"1.1": THREE, "2.1": "{{rule: 1.1; paragraph 2}}"}, [f"rule: 1.1, {change}"]
    )
    [message] = messages(project, "error")
    assert "{{rule: 1.1; paragraph 2}}" in message
    assert texts_of(project, keep_going=True)["2.1"] == "Two."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{rule: 1.1}}", "placeholder loop: {{rule: 1.1}} → {{rule: 1.1}}"),
        ("{{rule: 9.9}}", '{{rule: 9.9}}: unknown rule "9.9"'),
        ("{{table: nope}}", '{{table: nope}}: unknown table "nope"'),
        (
            "{{cell: setup; Tog; hex}}",
            '{{cell: setup; Tog; hex}}: unknown row "Tog" in table setup',
        ),
        (
            "{{cell: setup; Tug; hx}}",
            '{{cell: setup; Tug; hx}}: unknown column "hx" in table setup',
        ),
        ("{{rule: 1.1; paragraph 5}}", "{{rule: 1.1; paragraph 5}}: rule 1.1 has no paragraph 5"),
        ("{{ 7 * 7 }}", "{{ 7 * 7 }}: this is no placeholder"),
    ],
)
@pytest.mark.parametrize("by_change", [False, True])
def test_a_broken_placeholder_is_an_error(tmp_path, text, message, by_change):
    sheets = [[f"rule: 1.1, set: '{text}'"]] if by_change else []
    project = game(tmp_path, {"1.1": "x" if by_change else text}, *sheets, tables=[SETUP])
    [problem] = project.check()
    assert problem.message == message
    assert problem.place.file == ("errata/g/s1.yaml" if by_change else "rules/g/1.yaml")


def test_a_loop_through_a_table_is_found_once(tmp_path):
    project = game(tmp_path, {"1.1": "{{table: t}}"}, tables=["id: t\ntext: '{{rule: 1.1}}'"])
    assert messages(project, "error") == [
        "placeholder loop: {{table: t}} → {{rule: 1.1}} → {{table: t}}"
    ]


@pytest.mark.parametrize(
    ("copies", "count", "words"), [(10, 9, "longer than"), (1, 2000, "nested")]
)
def test_placeholders_cannot_expand_without_bound(tmp_path, copies, count, words):
    rules = {f"1.{n}": f"{{{{rule: 1.{n + 1}}}}} " * copies for n in range(1, count)}
    assert words in messages(game(tmp_path, rules | {f"1.{count}": "x"}), "error")[0]


def test_a_placeholder_does_not_pass_to_the_row_that_takes_its_key(tmp_path):
    changes = [
        "table: setup, row: Tug, remove: true",
        "table: setup, row: Barge, column: unit, set: Tug",
    ]
    project = game(tmp_path, {"1.1": "{{cell: setup; Tug; hex}}"}, changes, tables=[SETUP])
    assert "row Tug of table setup" in messages(project, "error")[0]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("Add:\n{{cell: t; x; b}} each", "Add:\n\\- 1 each"),
        ("| A | B |\n|-|-|\n| {{rule: 2.1}} | z |", "| A | B |\n|-|-|\n| One two. Three. | z |"),
        ("- {{rule: 2.1}}", "- One\n  two.\n\n  Three."),
    ],
)
def test_embedded_words_keep_to_the_block_that_holds_them(tmp_path, text, filled):
    table = "id: t\ncolumns: [a, b]\nrows: [{a: x, b: '- 1'}]"
    assert (
        texts_of(game(tmp_path, {"1.1": text, "2.1": "One\ntwo.\n\nThree."}, tables=[table]))["1.1"]
        == filled
    )
