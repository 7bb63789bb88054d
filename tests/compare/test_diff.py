"""diff and history."""

import json
import random

import pypdfium2
import pytest

from dice_tables import CRT
from livingrules import Project
from livingrules.prose.readable import readable
from paths import ROOT
from random_books import Book
from redlines import side
from tiny import SETUP, game, run, sheet, texts_of, write

RULES = {
    "1.0": {"title": "Start"},
    "1.1": "Take *nine* boats to {{cell: setup; Tug; hex}}.\n\nThen wait.",
    "1.2": "Stop at mines (see 2.1).",
    "1.3": "Row for free.",
    "2.0": {"title": "Mines"},
    "2.1": "Roll a die.",
    "2.2": "Lose 2 or 2.",
    "2.3": "Sweep.",
}
FIRST = [
    "id: boats, rule: 1.1, replace: nine, with: eight, why: One is missing.",
    "id: hex, table: setup, row: Tug, column: hex, set: 0909",
    "id: oars, rule: 1.3, remove: true",
    "id: dusk, rule: 1.0, kind: clarification, note: Dusk is day.",
]
SECOND = [
    "id: move, rule: 2.0, renumber: 3.0",
    "id: loss, rule: 2.2, replace: 2, occurrence: 1, with: 2 or 1",
    "id: tide, add: {id: 1.4, text: Tides <b>turn</b>.}",
    "id: fog, variant: fog, rule: 1.2, append: Fog too.",
]


@pytest.fixture
def project(tmp_path):
    return game(tmp_path, RULES, FIRST, SECOND, tables=[SETUP], header="printings: {second: [s1]}")


def statuses(diff):
    return [(rule["old"], rule["new"], rule["status"]) for rule in diff["rules"]]


def test_each_status_in_book_order(project):
    diff = json.loads(run(project.path, "diff", "g", "--json").stdout)
    assert statuses(diff) == [
        ("1.1", "1.1", "edited"),
        ("1.2", "1.2", "recited"),
        ("1.3", None, "removed"),
        (None, "1.4", "added"),
        ("2.0", "3.0", "moved"),
        ("2.1", "3.1", "moved"),
        ("2.2", "3.2", "edited"),
        ("2.3", "3.3", "moved"),
    ]
    assert diff["rules"][0]["changes"] == ["s1/boats", "s1/hex"]
    assert diff["tables"][0]["cells"] == [
        {"part": "rows", "row": "Tug", "column": "hex", "old": "0301", "new": "0909"}
    ]
    assert [(note["rule"], note["status"], note["text"]) for note in diff["notes"]] == [
        ("1.0", "added", "Dusk is day.")
    ]


def test_the_terminal_shows_the_edit_who_made_it_and_a_run_as_one_line(project):
    lines = run(project.path, "diff", "g").stdout.splitlines()
    assert "  Take [-nine-]{+eight+} boats to [-0301-]{+0909+}." in lines
    assert "  s1, 1 January 2024 (s1/boats). One is missing." in lines
    assert "2.0–2.3 → 3.0–3.3 (4 rules): 2.0 → 3.0, 2.1 → 3.1, 2.2 → 3.2, 2.3 → 3.3" in lines
    assert lines[-1] == "In 1 more rule, only citations followed a move."
    assert not any("Stop at mines" in line or "Then wait" in line for line in lines)


def test_one_game_shows_the_edit_that_was_meant_in_both_directions(project):
    assert "Lose 2 {+or 1+} or 2." in run(project.path, "diff", "g", "s1", "s2").stdout
    assert "Lose 2 [-or 1-] or 2." in run(project.path, "diff", "g", "latest", "2024-01").stdout


@pytest.mark.parametrize(
    ("arguments", "changed"),
    [
        ("latest latest", []),
        ("base s1", ["1.1", "1.3"]),
        ("latest latest --with fog", ["1.2"]),
        ("latest latest --with fog --from-with fog", []),
        ("second", ["1.2", None, "2.0", "2.1", "2.2", "2.3"]),
    ],
)
def test_any_two_views(project, arguments, changed):
    diff = json.loads(run(project.path, "diff", "g", *arguments.split(), "--json").stdout)
    assert [rule["old"] for rule in diff["rules"]] == changed


def test_markdown_and_html_files(project):
    for name in ("d.md", "d.html"):
        assert run(project.path, "diff", "g", "-o", str(project.path / name)).exit_code == 0
    markdown, html = ((project.path / name).read_text("utf-8") for name in ("d.md", "d.html"))
    assert "Take ~~nine~~ **eight** boats to ~~0301~~ **0909**." in markdown
    assert r"**Tides \<b>turn\</b>.**" in markdown
    assert "Take <del>nine</del> <ins>eight</ins> boats" in html
    assert "<ins>Tides &lt;b&gt;turn&lt;/b&gt;.</ins>" in html
    assert "<summary>In 1 more rule, only citations followed a move.</summary>" in html
    assert run(project.path, "diff", "g", "-o", "d.doc").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "known"),
    [
        ("diff g s9", "base, s1, s2, latest, second"),
        ("diff g --with fig", "fog"),
        ("history g 9.9", "1.1"),
    ],
)
def test_an_unknown_name_lists_the_known_ones(project, arguments, known):
    result = run(project.path, *arguments.split())
    assert result.exit_code == 1
    assert known in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("option", [{"printing": "second"}, {"marks": "s1"}])
def test_every_document_holds_only_what_that_copy_lacks(project, option):
    files = project.build(only=["changes", "errata", "slips"], **option).files
    assert sorted(path.name for path in files) == ["changes.pdf", "errata.pdf", "slips.pdf"]
    for path in files:
        with pypdfium2.PdfDocument(path) as pdf:
            text = " ".join(page.get_textpage().get_text_range() for page in pdf)
        assert "Tides" in text
        assert not any(old in text for old in ("eight", "0909", "Dusk")), path.name


def test_a_cumulative_sheet_shows_only_what_it_alters(tmp_path):
    first = ["rule: 1.1, replace: nine, with: eight", "rule: 1.2, replace: red, with: blue"]
    reissue = sheet(first[0], date="2024-03-01", header="replaces: s1")
    project = game(tmp_path, {"1.1": "Take nine.", "1.2": "Go red now."}, first, reissue)
    lines = run(tmp_path, "diff", "g", "s1").stdout.splitlines()
    assert statuses(project.diff("g", "s1")) == [("1.2", "1.2", "edited")]
    assert lines[-2:] == [
        "  Go [-blue-]{+red+} now.",
        "  No longer in force: s1, 1 January 2024 (s1/2).",
    ]


def test_a_dice_table_shows_its_odds_before_and_after(tmp_path):
    changes = [
        "table: crt, row: 1, column: '1:1', set: AR",
        "table: crt, part: modifiers, row: city, column: shift, set: -1",
    ]
    odds = game(tmp_path, {}, changes, tables=[CRT]).diff("g")["tables"][0]["odds"]
    assert (odds[0]["before"]["AE"], odds[0]["after"].get("AE")) == (1 / 6, None)
    assert any(case["inputs"].get("terrain") == "city" for case in odds)


def test_the_ict_shows_what_it_does_to_the_chance_of_surprise():
    [ict] = (
        t
        for t in Project(ROOT).diff("empire-of-the-sun", variants="ict")["tables"]
        if t["new"] == "ict"
    )
    assert [(case["before"]["Surprise"], case["after"]["Surprise"]) for case in ict["odds"]] == [
        (0.8, 0.5),
        (0.7, 0.4),
        (0.6, 0.3),
    ]
    assert "[-80%-]{+50%+}" in run(ROOT, "diff", "empire-of-the-sun", "--with", "ict").stdout


@pytest.mark.parametrize("seed", range(1, 21))
def test_a_redline_holds_both_wordings(tmp_path, seed):
    book = Book(seed)
    project = game(tmp_path, {"1.1": book.text}, book.sheet(), book.sheet())
    old, new = book.text, texts_of(project)["1.1"]
    write(
        tmp_path,
        {
            "rules/h/game.yaml": "title: H",
            "rules/h/1.yaml": json.dumps({"rules": [{"id": "1.1", "text": new}]}),
        },
    )
    [rule] = project.diff("g")["rules"]
    assert [side(rule["text"], fate).replace(" ", "") for fate in ("added", "removed")] == [
        "".join(readable(text, True).split()) for text in (old, new)
    ]
    assert project.diff("g", "h")["rules"] == []


def two_games(tmp_path, old, new):
    listed = [{"id": number, "text": text} for number, text in new.items()]
    files = {"rules/h/game.yaml": "title: H", "rules/h/1.yaml": json.dumps({"rules": listed})}
    return game(tmp_path, old, files=files).diff("g", "h")


def test_two_games_are_paired_by_content(tmp_path):
    old = {
        "1.1": "Boats move up to their speed in any direction they like.",
        "1.2": "The player’s *mines* stay — always.",
        "1.3": "A boat stops on entering a hex of rule 1.2.",
        "1.4": "A sunk boat is worth 1.2 points to the other side.",
        "1.5": "Fog is treated as in 1.1 and nothing else applies.",
        "1.6": "Whales are ignored entirely.",
    }
    new = {
        "1.1": "Tides turn at noon and again at midnight.",
        "1.2": "Boats move up to twice their speed in any direction they like.",
        "1.7": "The player's mines\nstay – always.",
        "1.3": "A boat stops on entering a hex of rule 1.7.",
        "1.4": "A sunk boat is worth 1.7 points to the other side.",
        "1.5": "Fog is treated as in 1.3 and nothing else applies.",
    }
    assert statuses(two_games(tmp_path, old, new)) == [
        (None, "1.1", "added"),
        ("1.1", "1.2", "edited"),
        ("1.2", "1.7", "moved"),
        ("1.3", "1.3", "recited"),
        ("1.4", "1.4", "edited"),
        ("1.5", "1.5", "edited"),
        ("1.6", None, "removed"),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_shifted_and_reworded_rules_are_found_among_twins(tmp_path, seed):
    chance = random.Random(seed)
    texts = [
        " ".join(f"w{chance.randrange(300)}" for _ in range(14)) if n % 5 else "Same as above."
        for n in range(100)
    ]
    later = [text + " And more." if n % 7 == 1 and n % 5 else text for n, text in enumerate(texts)]
    old, new = (
        {f"1.{n}": text for n, text in enumerate(side, 1)}
        for side in (texts, ["A new first rule.", *later])
    )
    assert two_games(tmp_path, old, new)["renumbered"] == {
        f"1.{n}": f"1.{n + 1}" for n in range(1, 101)
    }


def test_history_follows_a_rule_across_numbers_cells_withdrawals_and_variants(tmp_path):
    sheets = (
        FIRST,
        ["id: move, rule: 1.1, renumber: 1.9"],
        ["id: undo, withdraw: s1/boats"],
        ["rule: 2.1, set: x"],
    )
    variant = sheet("id: v, rule: 1.9, set: Swim.", date=None, header="variant: v")
    project = game(tmp_path, RULES, *sheets, variant, tables=[SETUP])
    history = project.history("g", "1.1", variants="v")["history"]
    assert [
        (
            h["version"],
            h["date"],
            h["id"],
            h["text"].split("\n")[0],
            [c["change"] for c in h["changes"]],
        )
        for h in history
    ] == [
        ("base", None, "1.1", "Take *nine* boats to 0301.", []),
        ("s1", "2024-01-01", "1.1", "Take *eight* boats to 0909.", ["s1/boats", "s1/hex"]),
        ("s2", "2024-02-01", "1.9", "Take *eight* boats to 0909.", ["s2/move"]),
        ("s3", "2024-03-01", "1.9", "Take *nine* boats to 0909.", ["s3/undo"]),
        ("s5", None, "1.9", "Swim.", ["s5/v"]),
    ]
    assert "s1/boats (correction): One is missing." in run(tmp_path, "history", "g", "1.9").stdout
    assert [one["deleted"] for one in project.history("g", "1.3")["history"]] == [False, True]


def test_a_variant_is_compared_with_the_same_version(tmp_path):
    option = sheet("rule: 1.3, set: Swim.", date=None, header="variant: v")
    game(tmp_path, RULES, option, tables=[SETUP])
    heading = run(tmp_path, "diff", "g", "--with", "v").stdout.splitlines()[0]
    assert heading == "G: From the rules as printed to the same, with v"
