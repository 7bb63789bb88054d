"""Dice tables in general: a classic odds table, a 2d6 table, formulas, holes and examples."""

import json
import random
from fractions import Fraction

import pytest

from dice_tables import CRT
from livingrules.dice.formula import FormulaError, parse
from tiny import game, messages, run

MORALE = """
id: morale
kind: dice
die: 2d6
columns: [total, result]
rows:
  - {total: ≤4, result: Rout}
  - {total: 5-9, result: Hold}
  - {total: 10+, result: Rally}
overrides:
  - {id: boxcars, when: roll = 12, result: Hero}
"""


def tables(tmp_path, *sheets, crt=CRT, morale=MORALE):
    return game(tmp_path, {}, *sheets, tables=[crt, morale])


@pytest.mark.parametrize(
    ("inputs", "die", "column", "total", "result"),
    [
        ("attack=7 defense=4", 4, "3:2", 4, "DR"),
        ("attack=5 defense=4", 4, "1:1", 4, "EX"),
        ("attack=30 defense=1", 1, "3:1", 1, "EX"),
        ("attack=1 defense=9", 6, "1:2", 6, "EX"),
        ("attack=8 defense=4 terrain=woods", 2, "3:2", 2, "EX"),
        ("attack=8 defense=4 terrain=city", 2, "1:1", 2, "AR"),
        ("attack=8 defense=4 terrain=City engineers=yes", 2, "3:2", 2, "EX"),
        ("attack=4 defense=4 terrain=city", 4, "1:2", 4, "AR"),
        ("attack=8 defense=4 leader=3", 6, "2:1", 9, "DE"),
    ],
)
def test_an_odds_table_with_column_shifts(tmp_path, inputs, die, column, total, result):
    tables(tmp_path)
    rolled = json.loads(
        run(tmp_path, "roll", "g", "crt", *inputs.split(), f"--die={die}", "--json").stdout
    )
    assert (rolled["column"], rolled["total"], rolled["result"]) == (column, total, result)


def test_a_2d6_table_has_exact_odds(tmp_path):
    project = tables(tmp_path)
    assert project.check() == ()
    odds = project.roll("g", "morale", odds=True)
    assert odds["fractions"] == {"Rout": "1/6", "Hold": "2/3", "Rally": "5/36", "Hero": "1/36"}
    assert odds["odds"]["Rout"] == 1 / 6
    assert project.roll("g", "morale")["die"] in range(2, 13)


def test_a_roll_explains_each_modifier(tmp_path):
    tables(tmp_path)
    inputs = ["attack=8", "defense=4", "terrain=city", "leader=1"]
    assert run(tmp_path, "roll", "g", "crt", *inputs, "--die", "1").stdout.splitlines() == [
        "crt, column 1:1",
        "  2 left  City",
        "  1 left  Any cover (not counted, because of: City)",
        "      +1  Leader",
        "Modifier +1",
        "Roll 1 on 1d6, total 2",
        "Result: AR",
    ]


def test_errata_and_variants_reach_cells_modifiers_and_results(tmp_path):
    changes = [
        "table: crt, row: 1, column: '1:1', was: AE, set: AR",
        "table: crt, part: modifiers, row: city, column: shift, was: -2, set: -1",
        "table: crt, part: results, row: AR, column: text, set: Attacker retreats.",
        "variant: v, table: crt, part: inputs, add: {id: air, values: [yes, no]}",
        "variant: v, table: crt, part: modifiers, add: {id: air, when: air, add: +5}",
    ]
    project, fight = tables(tmp_path, changes), {"attack": 3, "defense": 2, "terrain": "city"}
    assert project.roll("g", "crt", fight, die=1, at="base")["result"] == "AE"
    assert project.roll("g", "crt", fight, die=1)["explanation"] == "Attacker retreats."
    assert project.roll("g", "crt", fight | {"air": "yes"}, die=1, variants=["v"])["result"] == "DR"


@pytest.mark.parametrize(
    ("arguments", "message", "allowed"),
    [
        ("crt attack=31 defense=1", 'attack cannot be "31"', "1-30"),
        ("crt attack=1 defense=1 terrain=bog", 'terrain cannot be "bog"', "clear, woods, city"),
        ("crt attack=1 defense=1 rain=yes", 'has no input "rain"', "attack (1-30); defense"),
        ("crt attack=1", "needs defense", "1-30"),
        ("crt attack", "sets no input", "NAME=VALUE"),
        ("crt attack=1 attack=2", "given twice", "once"),
        ("morale --die 1", "cannot show 1", "2 to 12"),
        ("moral", 'unknown dice table "moral"', "crt, morale"),
    ],
)
def test_a_bad_call_lists_what_is_allowed(tmp_path, arguments, message, allowed):
    tables(tmp_path)
    result = run(tmp_path, "roll", "g", *arguments.split())
    assert result.exit_code == 1
    assert message in result.stderr
    assert allowed in result.stderr.partition("hint:")[2]


@pytest.mark.parametrize(
    ("old", "new", "severity", "message", "hint"),
    [
        (
            "terrain = city",
            "terain = city",
            "error",
            'unknown input "terain"',
            "attack, defense, terrain",
        ),
        (
            "terrain = city",
            "terrain = town",
            "error",
            '"town" is no value of terrain',
            "clear, woods, city",
        ),
        ("terrain = city", "attack ** 9", "error", '"*" does not belong there', "min, max, ceil"),
        (
            "terrain = city",
            "attack",
            "error",
            "a number stands where a condition is needed",
            "compare",
        ),
        ("terrain = city", "total > 3", "error", 'unknown input "total"', "attack"),
        ("add: leader", "add: leader / 2", "error", "modifier leader can be a fraction", "floor"),
        ("cancels: city", "cancels: town", "error", 'unknown modifier "town"', "city"),
        ("die: 1d6", "die: 1d1000", "error", '"1d1000" is no die', "2d6"),
        ("values: 0-3", "values: 0-999999", "error", "no usable", "1,000"),
        ("values: 1-30", "values: 1-999", "error", "more than 200,000 cases", "narrow"),
        ("{id: leader, values", "{id: roll, values", "error", 'cannot be called "roll"', "total"),
        ("die: 2-3", "die: low", "error", '"low" is no total', "2-5"),
        ("column: attack / defense", "", "error", "nothing chooses its column", "column:"),
        (
            "result: DE}",
            "result: DR}",
            "error",
            "gives DE on a roll of 6, not DR",
            "part: examples",
        ),
        ("modifier: 0", "modifier: -1", "error", "has modifier 0, not -1", "part: examples"),
        ("die: 2-3", "die: 2", "warning", "table crt has a hole: no result at total 3", "holes:"),
        ("die: 2-3", "die: 2-4", "warning", "overlap of row 2–4 and row 4–5 at total 4", "holes:"),
        (', "3:1": DR}', "}", "warning", "no result at total 2–3 with column=3:1", "holes:"),
        ('"3:1": DR}', '"3:1": DD}', "warning", 'does not explain the result "DD"', "DR"),
        (
            "examples:",
            "holes: [{id: h, when: total = 3}]\nexamples:",
            "warning",
            "has no hole where",
            "remove",
        ),
    ],
)
def test_a_faulty_table_is_reported(tmp_path, old, new, severity, message, hint):
    problem = tables(tmp_path, crt=CRT.replace(old, new)).check()[0]
    assert (problem.severity, problem.place.file) == (severity, "tables/g/t1.yaml")
    assert message in problem.message
    assert hint in problem.hint


def test_a_column_that_an_input_cannot_reach_is_a_hole(tmp_path):
    table = (
        "id: t\nkind: dice\ndie: 1d6\ninputs: [{id: sky, values: [sun, rain, snow]}]\ncolumn: sky\n"
    )
    table += "columns: [die, sun, rain]\nrows: [{die: 1-6, sun: A, rain: B}]"
    project = game(tmp_path, {}, tables=[table])
    assert messages(project, "warning") == [
        "table t has a hole: no result at any total, as no column fits with sky=snow"
    ]
    assert project.roll("g", "t", {"sky": "snow"}, die=1)["result"] is None


def test_overlapping_rows_give_no_result_rather_than_a_guess(tmp_path):
    project = tables(tmp_path, morale=MORALE.replace("5-9", "4-9"))
    assert project.roll("g", "morale", die=4)["result"] is None


def test_a_wrong_example_stops_a_build_even_with_keep_going(tmp_path):
    tables(tmp_path, ["table: crt, row: 6, column: '2:1', was: DE, set: DR"])
    assert run(tmp_path, "build", "--only", "rules", "--keep-going").exit_code == 1
    assert not (tmp_path / "output").exists()


SCOPE = {"n": None, "gone": None, "kind": ["pt-boat", "n"], "night": ["yes", "no"]}
VALUES = {"n": 7, "gone": None, "kind": "pt-boat", "night": "no"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("n / 2", Fraction(7, 2)),
        ("ceil(n / 2) + floor(n/2) + abs(−1) + min(n, 2) + max(n-1, 0)", 16),
        ("n / 0", None),
        ("6 ≤ n < 8", True),
        ("n / 2 >= 3:1", True),
        ("kind = pt-boat and not night", True),
        ("kind in (n)", False),
        ("n in (1, 7)", True),
        ("2 * night", 0),
        ("gone + 1", None),
        ("not gone = 1", None),
        ("gone = 1 or n = 7", True),
        ("gone = 1 and n = 6", False),
    ],
)
def test_formulas(text, value):
    assert parse(text, SCOPE, None).evaluate(VALUES) == value


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "n.real",
        "(" * 300,
        "-" * 300 + "1",
        "9" * 12,
        "n+" * 300,
        "n n",
        "min(1)",
    ],
)
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(FormulaError):
        parse(text, SCOPE, None)


def test_random_formulas_are_refused_or_give_a_value():
    pieces = [
        *SCOPE,
        *"()+-*/,<=0 3",
        "in",
        "not",
        "and",
        "or",
        "min",
        "ceil",
        "yes",
        "'",
        "1:0",
        "2.5",
    ]
    chance, accepted = random.Random(1), 0
    for _ in range(20_000):
        try:
            formula = parse(" ".join(chance.choices(pieces, k=chance.randint(1, 6))), SCOPE, None)
        except FormulaError:
            continue
        accepted += 1
        assert isinstance(formula.evaluate(VALUES), int | Fraction | str | None)
    assert accepted > 500


def edge_table(columns, chooser, shifts):
    cells = ", ".join(f'"{column}": X' for column in columns)
    return f"""
        id: crt
        kind: dice
        die: 1d6
        shifts: {shifts}
        inputs: [{{id: a, values: 0-30}}, {{id: d, values: 1-30}}, {{id: by, values: -3 to 3}}]
        column: {chooser}
        columns: {json.dumps(["die", *columns])}
        rows: [{{die: 1-6, {cells}}}]
        modifiers: [{{id: by, shift: by}}]
    """


@pytest.mark.parametrize(
    ("columns", "a", "d", "by", "on_chart", "past_chart"),
    [
        ("1:1 2:1 3:1", 20, 2, -1, "2:1", "3:1"),
        ("1:1 2:1 3:1", 9, 2, -2, "1:1", "2:1"),
        ("1:1 2:1 3:1", 7, 2, -1, "2:1", "2:1"),
        ("1:1 2:1 3:1", 4, 2, 1, "3:1", "3:1"),
        ("1:1 2:1 3:1", 2, 3, 1, "2:1", "1:1"),
        ("1:1 2:1 3:1", 0, 3, 3, "3:1", "1:1"),
        ("1:2 1:1 3:2", 2, 7, 3, "3:2", "1:1"),
        ("1:2 1:1 3:2", 2, 1, -1, "1:1", "3:2"),
        ("3:2 2:1 3:1", 6, 5, 2, "3:1", "2:1"),
        ("3:1 2:1 1:1", 4, 1, 2, "1:1", "2:1"),
        ("0 1-2 3+", 6, 1, -2, "0", "3+"),
        ("0 1-2 3+", 1, 3, 3, "3+", "1-2"),
    ],
)
def test_a_shift_starts_on_the_chart_or_past_it(tmp_path, columns, a, d, by, on_chart, past_chart):
    chooser = "a / d" if ":" in columns else "a - d"
    for shifts, column in (("on-chart", on_chart), ("past-chart", past_chart)):
        project = game(tmp_path, {}, tables=[edge_table(columns.split(), chooser, shifts)])
        assert project.roll("g", "crt", {"a": a, "d": d, "by": by}, die=1)["column"] == column


def test_an_optional_override_is_offered_beside_the_result(tmp_path):
    tables(tmp_path, morale=MORALE.replace("result: Hero", "result: Hero, optional: yes"))
    assert "Result: Rally, or Hero\n" in run(tmp_path, "roll", "g", "morale", "--die", "12").stdout
    assert "Result: Rally\n" in run(tmp_path, "roll", "g", "morale", "--die", "11").stdout
    assert "or Hero    2.8%  1/36" in run(tmp_path, "roll", "g", "morale", "--odds").stdout
    mistyped = tables(tmp_path, morale=MORALE.replace("result: Hero", "optional: maybe"))
    assert messages(mistyped, "error") == ['table morale: "optional" cannot be "maybe"']


def test_a_shown_text_without_an_unused_column_is_recorded(tmp_path):
    project = tables(tmp_path)
    head, overrides = project.show("g").split("### Overrides")
    narrower = (
        line.rsplit("|", 2)[0] + "|" if "|" in line else line for line in overrides.split("\n")
    )
    edited = head + "### Overrides" + "\n".join(narrower).replace("Hero", "Star")
    assert "Optional" not in edited
    (tmp_path / "edited.md").write_text(edited, "utf-8")
    run(tmp_path, "record", "g", str(tmp_path / "edited.md"), "--date", "2024-01-01")
    assert project.roll("g", "morale", die=12)["result"] == "Star"
