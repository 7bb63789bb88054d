"""The shipped games' dice tables, against values typed from the article and the addenda."""

import shutil
from functools import cache

import pytest

from livingrules import Project
from livingrules.dice.rolling import read_pairs
from livingrules.jobs.roll import set_up_roll
from livingrules.jobs.show import open_view
from livingrules.model.game import View
from livingrules.publish.rolls import odds_data, roll_data
from paths import ROOT
from tiny import messages, run

EMPIRE = ("empire-of-the-sun", "ict-cards", "special-reaction")
SUNSET = ("imperial-sunset", "damage-control")
ICT_COLUMNS = {
    1: "1 1 P P P Surprise Surprise Surprise Surprise Surprise",
    2: "2 2 1 1 P P Surprise Surprise Surprise Surprise",
    3: "3 3 2 2 1 1 P Surprise Surprise Surprise",
}


@cache
def edition(game, *variants):
    return open_view(ROOT, game, View(variants=variants))[0]


def roll(view, table, inputs, die=None):
    ready = set_up_roll(edition(*view), table, read_pairs(inputs.split()))
    return odds_data(*ready) if die is None else roll_data(*ready, die)


@pytest.mark.parametrize("ops", ICT_COLUMNS)
def test_all_thirty_cells_of_the_ict(ops):
    assert (
        " ".join(roll(EMPIRE, "ict", f"ops={ops}", die)["result"] for die in range(10))
        == ICT_COLUMNS[ops]
    )


@pytest.mark.parametrize(
    ("inputs", "die", "modifier", "result"),
    [
        ("ops=3 allied=no event=no zoi=no", 6, 0, "P"),
        ("ops=3 allied=yes", 6, -2, "1"),
        ("ops=3 event=yes", 6, -2, "1"),
        ("ops=3 zoi=yes", 6, -2, "1"),
        ("ops=2 allied=yes event=yes zoi=yes", 7, -6, "2"),
        ("ops=2 allied=yes event=yes zoi=yes", 0, -6, "2"),
        ("ops=1 allied=yes event=yes zoi=yes", 9, -6, "P"),
        ("ops=3 card=ambush", 3, -3, "Ambush"),
        ("ops=3 card=ambush", 4, -3, "3"),
        ("ops=3 card=ambush allied=yes event=yes zoi=yes", 9, -9, "Ambush"),
        ("ops=1 card=intercept logistic=3", 3, -3, "1"),
        ("ops=2 card=counteroffensive logistic=5", 3, -3, "2"),
        ("ops=2 card=counteroffensive logistic=1", 4, -3, "2"),
        ("ops=3 card=surprise", 0, 3, "2"),
        ("ops=3 card=surprise event=yes", 9, 3, "Surprise"),
        ("ops=3 card=surprise event=yes logistic=1", 0, 3, "P"),
        ("ops=2 card=surprise logistic=5 allied=yes zoi=yes", 1, -1, "2"),
        ("ops=3 surprise=yes event=yes logistic=1", 0, 3, "P"),
        ("ops=3 surprise=yes card=surprise", 0, 3, "2"),
        ("ops=3 surprise=yes card=intercept event=yes", 4, 0, "1"),
        ("ops=3 surprise=yes card=ambush logistic=1", 0, 0, "Ambush"),
        ("ops=3 surprise=yes card=ambush logistic=1", 1, 0, "1"),
        ("ops=3 surprise=yes card=counteroffensive logistic=2 allied=yes", 2, -2, "2"),
    ],
)
def test_the_ict_modifiers_alone_and_stacked(inputs, die, modifier, result):
    rolled = roll(EMPIRE, "ict", inputs, die)
    assert (rolled["modifier"], rolled["total"], rolled["result"]) == (
        modifier,
        die + modifier,
        result,
    )


def test_a_counteroffensive_is_offered_beside_the_result_of_the_table():
    given = "ops=2 card=counteroffensive"
    assert [roll(EMPIRE, "ict", given, die)["or"] for die in (3, 4)] == [["Logistic"], []]
    odds = roll(EMPIRE, "ict", given)
    assert (odds["odds"], odds["or"]) == (
        {"2": 0.5, "1": 0.2, "P": 0.2, "Surprise": 0.1},
        {"Logistic": 0.4},
    )


@pytest.mark.parametrize(("ops", "before", "after"), [(1, 0.8, 0.5), (2, 0.7, 0.4), (3, 0.6, 0.3)])
def test_the_ict_lowers_the_chance_of_surprise(ops, before, after):
    assert roll(EMPIRE, "intelligence-roll", f"ops={ops}")["odds"]["Surprise"] == before
    assert roll(EMPIRE, "ict", f"ops={ops}")["odds"]["Surprise"] == after


@pytest.mark.parametrize(
    ("table", "inputs", "die", "modifier", "result"),
    [
        ("intelligence-roll", "ops=1 allied=yes", 3, 0, "Intercept"),
        ("intelligence-roll", "ops=1 event=yes", 4, 0, "Surprise"),
        ("intelligence-roll", "ops=3 allied=yes event=yes zoi=yes", 8, -2, "Intercept"),
        ("intelligence-roll", "ops=3 allied=yes event=yes zoi=yes", 9, -2, "Surprise"),
        ("special-reaction", "ops=2 zoi=yes base=yes", 4, -2, "Reaction"),
        ("special-reaction", "ops=2 base=no", 1, 2, "No reaction"),
        ("special-reaction", "ops=2 base=no zoi=yes", 2, 0, "Reaction"),
    ],
)
def test_the_standard_and_special_rolls(table, inputs, die, modifier, result):
    rolled = roll(EMPIRE, table, inputs, die)
    assert (rolled["modifier"], rolled["result"]) == (modifier, result)


@pytest.mark.parametrize(
    ("inputs", "modifier"),
    [
        ("", 0),
        ("attack=kamikaze target=cruiser", 1),
        ("attack=air target=carrier", 1),
        ("attack=air target=destroyer", 0),
        ("attack=kamikaze target=carrier", 2),
        ("attack=torpedo target=destroyer", 1),
        ("attack=submarine target=cruiser", 1),
        ("attack=pt-boat target=cruiser", 0),
        ("attack=torpedo target=carrier", 0),
        ("attacker=battleship target=other", 1),
        ("attacker=battleship target=battleship", 0),
        ("attacker=musashi target=battleship", 1),
        ("attack=air attacker=yamato target=destroyer", 0),
        ("attack=kamikaze attacker=battleship target=destroyer", 1),
        ("attack=submarine attacker=musashi target=carrier", 0),
        ("attack=pt-boat attacker=battleship target=carrier", 0),
        ("range=11", 0),
        ("range=10", 1),
        ("range=6", 1),
        ("range=5", 2),
        ("attack=air range=5", 0),
        ("attack=guns attacker=yamato target=carrier range=3", 4),
    ],
)
def test_the_damage_control_modifiers_alone_and_stacked(inputs, modifier):
    assert roll(SUNSET, "damage-control", f"pf=5 {inputs}", 1)["modifier"] == modifier


@pytest.mark.parametrize(
    ("inputs", "die", "result"),
    [
        ("pf=6", 2, "None"),
        ("pf=6", 3, None),
        ("pf=6", 4, "One hit"),
        ("pf=6", 6, "All hits"),
        ("pf=7", 3, "None"),
        ("pf=7", 4, "One hit"),
        ("pf=6 range=7", 9, "All hits"),
        ("pf=6 range=7", 10, "Catastrophic"),
        ("pf=11 range=7", 10, None),
        ("pf=10 range=2 target=cruiser", 10, "Catastrophic"),
        ("pf=10 range=2 target=battleship", 10, "All hits"),
        ("pf=10 range=2 target=battleship attacker=yamato", 10, "Catastrophic"),
    ],
)
def test_the_damage_control_bands_and_their_holes(inputs, die, result):
    assert roll(SUNSET, "damage-control", inputs, die)["result"] == result


def test_the_holes_of_14_7_are_found_unprompted(tmp_path):
    for part in ("rules", "tables", "errata"):
        shutil.copytree(ROOT / part / SUNSET[0], tmp_path / part / SUNSET[0])
    path = tmp_path / "tables/imperial-sunset/damage-control.yaml"
    path.write_text(path.read_text("utf-8").partition("holes:")[0], "utf-8")
    [message] = messages(Project(tmp_path), "warning")
    assert message.startswith(
        "table damage-control has a hole: no result at total 1 with pf=2; total 2 with pf=4;"
    )
    assert "total 11 with pf=11" in message


def test_acknowledged_holes_are_remarks_that_pass_a_strict_check():
    checked = run(ROOT, "check", "--strict")
    assert checked.exit_code == 0
    assert checked.stderr.count("remark: table damage-control has a hole") == 2
