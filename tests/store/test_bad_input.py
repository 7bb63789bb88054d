"""Every fault in a file gets its place, a message and a hint."""

import codecs
import re

import pytest

from tiny import SETUP, game, messages, rows_of, run, sheet, texts_of, write

RULES, TABLE, SHEET, GAME = (
    "rules/g/2.yaml",
    "tables/g/x.yaml",
    "errata/g/x.yaml",
    "rules/g/game.yaml",
)


def rule(*lines):
    return "rules:\n  - id: 2.1\n" + "".join(f"    {line}\n" for line in lines)


def change(*changes):
    return sheet(*changes, date="2024")


FAULTS = [
    (RULES, rule("text: {{gap: x}}"), "3:11", 'starts with "{{" needs quotes', 'as "{{gap: x}}"'),
    (
        RULES,
        rule("text: {{gap: x}} more"),
        "3:11",
        'starts with "{{" needs quotes',
        'as "{{gap: x}} more"',
    ),
    (RULES, rule("text: *Tug* sails"), "3:11", 'starts with "*" needs quotes', 'as "*Tug* sails"'),
    (
        RULES,
        rule("text: **Note** this"),
        "3:11",
        'starts with "*" needs quotes',
        'as "**Note** this"',
    ),
    (RULES, rule("text: ?"), "3:11", 'starts with "?" needs quotes', 'as "?"'),
    (RULES, rule("text: &a b"), "3:11", 'starts with "&" needs quotes', 'as "&a b"'),
    (
        RULES,
        rule("text: !!python/name:os.system x"),
        "3:11",
        'starts with "!" needs quotes',
        "write it",
    ),
    (RULES, rule("text: Note: stop"), "3:15", 'holds ": " needs quotes', 'as "Note: stop"'),
    (RULES, rule('text: "Go" now'), "3:11", "needs quotes", """as '"Go" now'"""),
    (RULES, rule("text: [2.1] Go"), "3:11", 'starts with "[" needs quotes', 'as "[2.1] Go"'),
    (RULES, rule('text: "open'), "3:11", "quote is never closed", "closing"),
    (RULES, rule('text: "C:\\users"'), "3:16", "must be doubled", "single"),
    (RULES, rule('text: "C:\\Uffffffff"'), "1:1", "must be doubled", "single"),
    (RULES, f"```yaml\n{rule()}```\n", "1:1", "marks a block of code", "delete it"),
    (RULES, "rules:\n\t- id: 2.1", "2:1", "a tab", "spaces"),
    (RULES, "rules:\n  - {id: 2.1\n", "3:1", "bracket is not closed", "line 2"),
    (RULES, rule("title: a", " text: b"), "4:10", "bad YAML", "line this up"),
    (RULES, rule("text: a\x0cb"), "3:12", "control character", "delete it"),
    (RULES, "rules: " + "[" * 5000, "1:40", "nested more than", "brackets"),
    (RULES, "rules: []\n---\nrules: []", "3:1", "second YAML document", "---"),
    (RULES, "é".encode() + b"\n\xe9", "2:1", "encoding", "UTF-8"),
    (RULES, rule("txt: a"), "3:5", 'unknown key "txt" in a rule', 'did you mean "text"'),
    (RULES, rule("text: a", "text: b"), "4:5", 'duplicate key "text"', "line 3"),
    (RULES, rule("text: [a]"), "3:11", '"text" must be text, not a list', "quotes"),
    (RULES, "rules:\n  - {id: 2.1, text: a, b}", "2:24", 'unknown key "b"', "comma ends a value"),
    (RULES, "rules:\n  - text: a", "2:5", 'a rule needs "id"', "id:"),
    (RULES, "rules:\n  - id: 2 1", "2:9", '"2 1" is not a rule id', "8.3"),
    (RULES, "rules:\n  - id: 1.1", "2:9", 'duplicate rule id "1.1"', "rules/g/1.yaml:2"),
    (RULES, "- id: 2.1", "1:1", "must be keys with values, not a list", "rules:"),
    (RULES, rule("parent: 7.7"), "2:9", 'unknown parent rule "7.7"', "1.1"),
    (RULES, rule("parent: 2.1"), "2:9", "stands under itself", "parent"),
    (TABLE, "id: setup", "1:5", 'duplicate table id "setup"', "t1.yaml"),
    (TABLE, "id: x\nrows: [{a: 1}]", "2:1", "no columns", "columns:"),
    (TABLE, "id: x\ncolumns: [a]\nrows: [{a: 1, b: 2}]", "3:15", 'unknown column "b"', "a"),
    (TABLE, "id: x\ncolumns: [a]\nrows: [{a: 1}, {a: 1}]", "3:16", 'duplicate row "1"', "3:8"),
    (TABLE, "id: x\ncolumns: [a]\nkey: b", "3:6", 'unknown column "b"', "a"),
    (TABLE, "id: x\nvariant: v", "1:5", 'unknown variant "v"', "no variants"),
    (GAME, "title: G\nformat: 2", "2:9", "not a format that this livingrules reads", "upgrade"),
    (GAME, "title: G\ndate: 01/02/2024", "2:7", "read in just one way", "year first"),
    (GAME, "title: G\npaper: A3", "2:8", 'unknown paper "A3"', "a4"),
    (GAME, "title: G\neditions: {club: {with: [v]}}", "2:18", 'unknown variant "v"', "no variants"),
    (GAME, "title: G\neditions: {club: {at: s9}}", "2:18", 'unknown version "s9"', "base"),
    (GAME, "title: G\neditions: {../up: {}}", "2:12", "not a usable name", "letters"),
    (GAME, "title: G\nprintings: {second: [s9]}", "2:21", 'unknown sheet "s9"', "no sheets"),
    (SHEET, sheet("rule: 1.1, set: a", date=None), "1:1", "may lack a date", "date:"),
    (SHEET, "date: 2024\nreplaces: x", "2:11", "not earlier than this sheet", "dates"),
    (SHEET, "variants: {v: {requires: [w]}}", "1:12", 'unknown variant "w"', "v"),
    (SHEET, change("rule: 1.2, set: a"), "2:12", 'unknown rule "1.2"', 'did you mean "1.1"'),
    (SHEET, change("table: setp, note: a"), "2:13", 'unknown table "setp"', 'did you mean "setup"'),
    (SHEET, change("table: setup, row: Tog, remove: true"), "2:25", 'unknown row "Tog"', '"Tug"'),
    (SHEET, change("rule: 1.1"), "2:5", "no operation", "replace"),
    (SHEET, change("set: a"), "2:6", '"set" has no target', "rule:"),
    (SHEET, change("component: Map, set: a"), "2:22", "cannot be applied to a component", "rule:"),
    (SHEET, change("rule: 1.1, set: a, delete: b"), "2:25", "two operations", "edits:"),
    (SHEET, change("rule: 1.1, replace: nine"), "2:5", '"with" is missing', "delete:"),
    (SHEET, change("rule: 1.1, insert: a"), "2:17", 'either "after" or "before"', "append"),
    (
        SHEET,
        change("rule: 1.1, delete: a, was: b"),
        "2:28",
        '"was" does not go with "delete"',
        "occurrence",
    ),
    (SHEET, change("rule: 1.1, row: a, remove: true"), "2:17", '"row" needs a table', "table:"),
    (SHEET, change("rule: 1.1, remove: false"), "2:25", 'is not "true"', "remove: true"),
    (SHEET, change("rule: 1.1, at: {sentence: 0}, set: a"), "2:32", "not a position", "from 1"),
    (SHEET, change("rule: 1.1, set: a, edits: [{set: b}]"), "2:17", 'beside "edits"', "move it"),
    (SHEET, change("add: {id: 2.1, txt: a}"), "2:21", 'unknown key "txt"', "text"),
    (SHEET, change("withdraw: y/1"), "2:16", 'unknown change "y/1"', "x/1"),
    (
        SHEET,
        change("id: a, review: b", "id: a, review: c"),
        "3:5",
        'duplicate change id "a"',
        "2:5",
    ),
]


@pytest.mark.parametrize(
    ("file", "content", "position", "message", "hint"), FAULTS, ids=range(len(FAULTS))
)
def test_a_fault_is_reported_with_its_place_and_a_hint(
    tmp_path, file, content, position, message, hint
):
    project = game(tmp_path, {"1.1": "Take nine."}, tables=[SETUP], files={file: content})
    [problem] = [found for found in project.check() if found.severity == "error"]
    assert message in problem.message
    assert str(problem.place) == f"{file}:{position}"
    assert hint in problem.hint
    built = run(tmp_path, "build", "--only", "rules")
    assert built.exit_code == 1
    assert f"{file}:{position}: error: " in built.stderr
    assert not (tmp_path / "output").exists()


def test_a_miss_shows_the_nearest_text_and_who_changed_it(tmp_path):
    fix = "id: boats, rule: 1.1, replace: nine, with: eight"
    [problem] = game(tmp_path, {"1.1": "Set up. Take nine boats."}, [fix], [fix]).check()
    assert str(problem).splitlines() == [
        'errata/g/s2.yaml:2:37: error: "nine" is not in rule 1.1',
        "  1.1 reads: Take eight boats.",
        '  hint: "eight" is already there; s1/boats (line 2) made this change',
    ]


def test_all_faults_of_a_run_come_together(tmp_path):
    changes = ["rule: 1.1, delete: x", "rule: 1.1, colour: red", "rule: 9.9, set: a"]
    project = game(
        tmp_path, {"1.1": "a"}, changes, ["rule: 1.1, delete: y"], files={RULES: rule("txt: a")}
    )
    assert len(messages(project, "error")) == 5
    assert run(tmp_path, "build").stderr.count(": error: ") == 5


def test_an_unreadable_file_does_not_make_its_rules_look_unknown(tmp_path):
    changes = ["rule: 2.1, set: a", "rule: 1.1, delete: x"]
    project = game(tmp_path, {"1.1": "a"}, changes, files={RULES: rule('text: "open')})
    assert messages(project, "error") == ['"x" is not in rule 1.1', "this quote is never closed"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text: Use the # shown", '"# shown" is read as a comment'),
        ("text: '- 2 for Allies'", '"- 2" prints as a bullet and an unsigned 2'),
        (
            'text: "| a |\\n|---|\\n| 1 | 2 |"',
            'this row has more cells than its table\'s head, so "2" is not printed',
        ),
        ("text: 'See {{table: setup'", "this placeholder would print as typed"),
        ("text: ~~~ Night turns", "the words after ~~~ are not printed"),
        ('text: "```text\\nNight\\n```"', None),
        (
            "text: See [Fog](optional).",
            '"(optional)" is read as the address of a link, and is not printed',
        ),
        ("text: See [Fog](https://example.org).", None),
        ("text: Fine  # a real comment", None),
    ],
)
def test_text_that_would_be_lost_gets_a_warning(tmp_path, line, message):
    project = game(tmp_path, {}, files={RULES: rule(line)})
    assert messages(project, "warning") == ([message] if message else [])


def test_a_warning_points_into_a_block_of_text(tmp_path):
    [problem] = game(
        tmp_path, {}, files={RULES: rule("text: |", "  One.", "  Now see 7.7.")}
    ).check()
    assert str(problem.place) == f"{RULES}:5:15"


def test_errata_that_no_game_reads_get_a_warning(tmp_path):
    project = game(tmp_path, {}, files={"errata/G2/a.yaml": "", "errata/g/.#a.yaml": "{"})
    assert [(found.place.file, found.message) for found in project.check()] == [
        ("errata/G2/a.yaml", "no game reads this file")
    ]


def test_every_scalar_is_the_string_that_was_typed(tmp_path):
    typed = ["8.10", "0712", "+2", "3/4", "no", "null", "~", "1e3", "2024-01-01", "3:1"]
    table = "id: t\ncolumns: [a]\nrows:\n" + "".join(f"  - {{a: {value}}}\n" for value in typed)
    assert rows_of(game(tmp_path, {}, tables=[table]), "t") == [[value] for value in typed]


def test_rule_files_go_in_natural_order(tmp_path):
    files = {"rules/g/10-b.yml": "rules: [{id: b}]", "rules/g/2-a.yaml": "rules: [{id: a}]"}
    assert list(texts_of(game(tmp_path, {}, files=files))) == ["a", "b"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("  ", "\xa0 ").replace(": ", ":\xa0").encode(),
        lambda text: re.sub(
            "(?m)^[ -]+|^$", lambda run: run[0].replace(" ", "\xa0") or "\xa0", text
        ).encode(),
        lambda text: f"---\n{text}...\n".encode(),
    ],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, saved):
    project = game(tmp_path, {})
    write(tmp_path, {RULES: saved(rule("text: |", "  Café “open”", "", "  – now."))})
    assert texts_of(project) == {"2.1": "Café “open”\n\n– now."}


def test_no_break_spaces_in_the_words_stay(tmp_path):
    lines = ["\xa0Note:\xa0go 10\xa0km", "-\xa02 for rain"]
    typed = rule("title:\xa0a", "text: |", *(f"  {line}" for line in lines))
    project = game(tmp_path, {}, files={RULES: typed})
    assert texts_of(project)["2.1"].strip() == "\n".join(lines).strip()


def test_an_empty_sheet_gets_a_warning(tmp_path):
    assert messages(game(tmp_path, {}, files={SHEET: ""}), "warning") == [
        "this sheet has no changes"
    ]


def test_check_finds_a_missing_image(tmp_path):
    assert messages(game(tmp_path, {"1.1": "![map](map.png)"}), "error") == [
        'the image "rules/g/map.png" does not exist'
    ]


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["a", "1", "-", "![", "[a](", "![![]("])
def test_a_long_run_of_one_sign_is_read_to_its_end(tmp_path, unit):
    """A careless pattern would start over at each of its characters."""
    project = game(
        tmp_path,
        {"1.1": f"So {unit * (30_000 // len(unit))} end"},
        ["rule: 1.1, replace: end, with: fin"],
    )
    assert project.data("g")["rules"][0]["text"].endswith(" fin")
