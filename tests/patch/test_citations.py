"""Citations follow a renumbering or warn, and amounts are not taken for them."""

import re

import pytest

from tiny import game, messages, sheet, texts_of

BOOK = dict.fromkeys(["7.0", "7.1", "8.0", "8.1", "8.2", "8.3", "8.4", "9.0", "9.1"], "Text.")
LETTERED = dict.fromkeys(["2", "2d", "2d6", "4a", "4b", "4b1", "4b2", "4b2a", "4c"], "Text.")
SWAP = ["rule: 8.0, renumber: 9.0", "rule: 9.0, renumber: 8.0"]


def outcome(folder, text, changes, book=BOOK, **keys):
    project = game(folder, {"1.1": text} | book, changes, **keys)
    assert messages(project, "error") == []
    return texts_of(project)["1.1"], messages(project, "warning")


def left(old, new, change="s1/1"):
    return f'"{old}" was left as it is, though {change} made that rule {new}'


@pytest.mark.parametrize(
    "text",
    [
        "See **8.1**-**8.4**.",
        "See [8.1]-[8.4].",
        r"See \[8.1\] through \[8.4\].",
        "See rule 8.1 to rule 8.4.",
        "See 8.1–4.",
        "See 8.1-.4.",
        "See §8.1‑§8.4.",
        "See *Case 8.1* thru *Case 8.4*.",
        "See `8.1`..`8.4`.",
        "See [8.1](#rule-8.1) to [8.4](#rule-8.4).",
        "See 8.1 (Moving) up to and including 8.4 (Firing).",
        "All between rules 8.1 and 8.4 apply.",
        "As in 8.1\n-- 8.4.",
    ],
)
@pytest.mark.parametrize("move", ["8.4, renumber: 9.2", "8.2, renumber: 7.2"])
def test_a_range_that_covers_other_rules_gets_a_warning(tmp_path, text, move):
    _, warnings = outcome(tmp_path, text, [f"rule: {move}"])
    assert "8.1 to 8.4 covers other rules after the renumbering" in warnings


@pytest.mark.parametrize("text", ["See 8.1 and 8.4.", "See 8.1/4.", "Go from 8.1 back to 8.4."])
def test_two_citations_are_no_range(tmp_path, text):
    assert outcome(tmp_path, text, ["rule: 8.2, renumber: 7.2"]) == (text, [])


@pytest.mark.parametrize(
    ("move", "followed"),
    [("8.4, renumber: 9.2", "See 8.1–9.2."), ("8.1, renumber: 7.2", "See 7.2–8.4.")],
)
def test_the_short_end_of_a_range_is_written_out_when_it_must_be(tmp_path, move, followed):
    assert outcome(tmp_path, "See 8.1–4.", [f"rule: {move}"])[0] == followed


def test_ranges_of_chapters_and_of_rules_that_a_digest_lacks(tmp_path):
    _, warnings = outcome(
        tmp_path, "See chapters 7-8, and rules 8.6 to 9.5.", SWAP, header="coverage: digest"
    )
    assert warnings == [
        "7 to 8 covers other rules after the renumbering",
        "8.6 to 9.5 covers other rules after the renumbering",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "See chapter @.",
        "Chapter @ tells how, as do chapters 7 and @ together.",
        "Rules 7, @ and 1.1 apply.",
        "See rule #@.1, rule no. @, (#@.2) and see @ below.",
        "See [moving](#rule-@.1), [it](#@.2) and [all](#rule-@.0).",
        "See [moving][m].\n\n[m]: #rule-@.1",
        "![As in rule @.1](https://example.org/8.1.png)",
        "See @.1–4, @.1ff and **@.2**-**@.3**.",
        r"Move \[@.1\]; see subsection @.2.",
    ],
)
def test_a_sure_citation_follows(tmp_path, text):
    project = game(tmp_path, {"1.1": text.replace("@", "8")} | BOOK, SWAP)
    assert texts_of(project)["1.1"] == text.replace("@", "9")
    assert [found for found in messages(project, "warning") if "cites" not in found] == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("As in #8.1.", "8.1", "9.1"),
        ("See 8 for more.", "8", "9"),
        ("As in ch. 8.", "8", "9"),
        ("Siehe Kapitel 8.", "8", "9"),
        ("Read chapter 8 of the Playbook.", "8", "9"),
        ("Under rule 7, 8 units stack.", "8", "9"),
        ("Read [this](https://example.org/index.html#8.1).", "8.1", "9.1"),
    ],
)
def test_an_unsure_citation_stays_with_a_warning(tmp_path, text, old, new):
    assert outcome(tmp_path, text, SWAP) == (text, [left(old, new)])


@pytest.mark.parametrize(
    "text",
    [
        "Units can see 8 hexes. In the last chapter 8 units arrive; card #8 is out.",
        "See 7.1, 8d6 are rolled; see 8th Army (8a) and paragraph 8.",
        "It costs $8.1 and is doubled (8.5x). ![a](8.1.png) [b](https://example.org/8.1)",
    ],
)
def test_other_numbers_stay_without_a_warning(tmp_path, text):
    project = game(tmp_path, {"1.1": text} | BOOK, SWAP)
    assert (texts_of(project)["1.1"], messages(project, "warning")) == (text, [])


def test_a_chapter_keeps_the_spelling_of_its_citation(tmp_path):
    book, text = {"2": "", "2.1": ""}, "Buy (2.0); see rule 2."
    assert outcome(tmp_path, text, ["rule: 2, renumber: 3"], book) == (text.replace("2", "3"), [])
    assert outcome(tmp_path, text, ["rule: 2, remove: true"], book)[1] == [
        "this cites rule 2.0, which s1/1 deleted",
        "this cites rule 2, which s1/1 deleted",
    ]


def test_column_titles_follow(tmp_path):
    titles = "[{id: k, title: 'Cost (8.1)'}, {id: a, title: As 8.2}, {id: b, title: '8.1:1'}]"
    table = f"id: t\ntitle: Moving (8.0)\ncolumns: {titles}\nrows: [{{k: x, a: y, b: z}}]"
    project = game(tmp_path, BOOK, SWAP, tables=[table])
    assert "| Cost (9.1) | As 8.2 | 8.1:1 |" in project.show("g")
    assert "Moving (9.0)" in project.show("g")
    assert messages(project, "warning") == [left("8.2", "9.2")]


def test_texts_that_no_change_reaches_get_a_warning(tmp_path):
    def variant(name, summary, date):
        described = f"variant: {name}\nvariants: {{{name}: {{title: V, summary: {summary}}}}}"
        return sheet(f"rule: 7.1, note: {name}", date=date, header=described)

    project = game(
        tmp_path,
        BOOK,
        ["component: Map, where: Key (8.4), note: Blue."],
        SWAP,
        variant("old", "Alters 8.2.", "2023-01-01"),
        variant("new", "Alters 9.3.", "2025-01-01"),
        header="credits: Rule 8.1 is by Ann. CC BY 8.0",
    )
    assert set(messages(project, "warning")) == {left(f"8.{n}", f"9.{n}", "s2/1") for n in "124"}


def test_ids_with_letters_follow_or_warn(tmp_path):
    text = "See Regulation 4b1, [Regulation 4c](regs:4c) and (4b1). As in 4c. Roll (2d6). See 4b2a."
    changes = ["rule: 4b1, renumber: 4b3", "rule: 4c, renumber: 4d", "rule: 4b2a, remove: true"]
    project = game(tmp_path, {"1a": text} | LETTERED, [*changes, "rule: 2d6, renumber: 2d7"])
    assert texts_of(project)["1a"] == (
        "See Regulation 4b3, [Regulation 4d](regs:4d) and (4b3). As in 4c. Roll (2d6). See 4b2a."
    )
    assert set(messages(project, "warning")) == {
        left("4c", "4d", "s1/2"),
        left("2d6", "2d7", "s1/4"),
        "this cites rule 4b2a, which s1/3 deleted",
    }
    assert re.findall(r"(?m)^#+ (4.*)", project.show("g")) == [
        "4a",
        "4b",
        "4b2",
        "4b2a",
        "4b3",
        "4d",
    ]


def test_ids_that_have_no_order_follow_or_warn(tmp_path):
    book = dict.fromkeys(["r205", "r209", "II", "sample-unit"], "Text.")
    changes = [
        "rule: r205, renumber: r206",
        "rule: II, renumber: III",
        "rule: sample-unit, renumber: units",
        "rule: r209, remove: true",
    ]
    text, warnings = outcome(
        tmp_path, "See r205 (r205b), r209, chapter II, [it](#sample-unit).", changes, book
    )
    assert text == "See r206 (r206b), r209, chapter II, [it](#units)."
    assert set(warnings) == {left("II", "III", "s1/2"), "this cites rule r209, which s1/4 deleted"}


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("It costs L.68 (L.40), 2.50 €, $ 3.75 or 1.000 florins.", []),
        ("A card is 6.3 centimeters, 0.35 thick and (2.5em) wide.", []),
        ("So 108 ÷ 10 = 10.8; divide it by 1.5, at odds of 2.5:1.", []),
        ("Printed on 25.12.2024 at 10.30 am; see 2nd edition, see B5810.", []),
        ("| Part | Width |\n|---|---|\n| Hull | 3.5 |\n| Mast | **1.5**-2.5 |", []),
        ("| Part | Rule |\n|---|---|\n| 3.5 | 3.6 |", ["3.6"]),
        ("| Part | Use |\n|---|---|\n| (3.5) | as in 3.6 |", ["3.5", "3.6"]),
        ("As in 8.9, (12.3), 8.7a or 99.1.", ["8.9", "12.3", "8.7a", "99.1"]),
        ("See rule L.68, case 0.5 and chapter 12.", ["L.68", "0.5", "12"]),
        ("See [this](#rule-8.9) and rule 3.0.", ["8.9", "3.0"]),
    ],
)
def test_only_what_reads_as_a_rule_is_missing(tmp_path, text, missing):
    found = messages(game(tmp_path, {"1.1": text} | BOOK), "warning")
    assert sorted(found) == sorted(f"this cites rule {n}, which does not exist" for n in missing)


@pytest.mark.parametrize(
    ("ids", "text", "missing"),
    [
        (["A.1", "B.2"], "As in L.68.", "L.68"),
        (["0.1", "1.1"], "As in 0.35.", "0.35"),
        (["4", "4a"], "See 4c.", "4c"),
    ],
)
def test_the_book_s_own_ids_say_what_reads_as_a_rule(tmp_path, ids, text, missing):
    project = game(tmp_path, dict.fromkeys(ids, "") | {"intro": text})
    assert messages(project, "warning") == [f"this cites rule {missing}, which does not exist"]


def test_citations_in_any_spelling_are_links(tmp_path):
    text = "Buy (2.0), as in 4b1. Units see 2 ships."
    game(tmp_path, {"1": text, "2": "", "4b1": ""}).build("g", only=["index"])
    page = (tmp_path / "output/g/official/index.html").read_text()
    assert 'Buy (<a href="#2">2.0</a>), as in <a href="#4b1">4b1</a>. Units see 2 ships.' in page


def test_a_dated_variant_s_citations_follow_or_warn(tmp_path):
    columns = "[{id: a, title: Cost (8.4)}]"
    variant = sheet(
        "rule: 7.1, append: Pay (4b1); see 8.1-4 and 8.1-2.",
        f"add_table: {{id: t, columns: {columns}, rows: [{{a: x}}]}}",
        date="2023-01-01",
        header="variant: v\nvariants: {v: {title: V}}",
    )
    moves = ["rule: 8.4, renumber: 9.2", "rule: 4b1, renumber: 4b2"]
    project = game(tmp_path, {"4b1": ""} | BOOK, moves, variant)
    shown = project.show("g", variants=["v"])
    assert "Pay (4b2); see 8.1-9.2 and 8.1-2." in shown
    assert "Cost (9.2)" in shown
    assert messages(project, "warning") == ["8.1 to 8.4 covers other rules in this version"]
