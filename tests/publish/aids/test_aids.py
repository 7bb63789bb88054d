"""Dice tables and player aids on paper."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from markupsafe import Markup
from PIL import ImageColor

from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.compose.changelog import change_log
from livingrules.publish.compose.composer import Composer, Measure
from livingrules.publish.files import BUILT_IN, Files
from printed import Pdf, edition_of, one_rule, write
from tiny import SETUP, game

DICE = """
    id: fire
    kind: dice
    die: 1d6
    inputs: [{id: cover, values: [yes, no]}]
    columns: [roll, effect]
    rows: [{roll: 1-3, effect: Miss}, {roll: 4-6, effect: Hit}]
    modifiers: [{id: cover, when: cover, add: -1, text: In cover}]
    """
BANDS = """
    id: fire
    kind: dice
    die: 1d6
    inputs: [{id: cover, values: [yes, no]}]
    bands: [{id: Miss, when: total <= 3}, {id: Hit, when: total > 3}]
    modifiers: [{id: cover, when: cover, add: -1, text: In cover}]
    """


def cards(project: Path, keys: str) -> Pdf:
    aid = f"{{id: card, title: Card, kind: aid, {keys}}}"
    files = {"tables/g/fire.yaml": DICE, "tables/g/card.yaml": aid}
    return Pdf.of(write(one_rule(project, "Words."), files), "aids")


@pytest.mark.slow
def test_a_landscape_card_prints_a_dice_table_in_reading_order(tmp_path: Path) -> None:
    pdf = cards(tmp_path, "orientation: landscape, text: '{{table: fire}}'")
    assert pdf.document[0].get_size() == (792, 612)
    for words in ("1-3 Miss 4-6 Hit", "Miss 50% Hit 50%", "−1 In cover"):
        assert words in pdf.text


@pytest.mark.slow
def test_an_aid_that_cannot_fit_names_the_block(tmp_path: Path) -> None:
    text = "\\n\\n".join(f"Step {number}." for number in range(60))
    with pytest.raises(LivingRulesError, match=r"(?s)card overflows its page by \d+ mm.*fit: Step"):
        cards(tmp_path, f'text: "{text}"')


def html_of(project: Path, table: str) -> str:
    edition = edition_of(write(one_rule(project, "Words."), {"tables/g/fire.yaml": table}))
    composer = Composer(edition, Files(project), Measure(50, 50), links=False)
    return composer.table(edition.tables["fire"])


def words_of(project: Path, table: str) -> str:
    return Markup(html_of(project, table).replace(Markup("<th"), Markup(" <th"))).striptags()


@pytest.mark.slow
def test_an_aid_may_take_the_pages_that_it_asks_for(tmp_path: Path) -> None:
    text = "\\n\\n".join(f"Step {number}." for number in range(55))
    pdf = cards(tmp_path, f'pages: 2, text: "{text}"')
    assert len(pdf.document) == 2
    assert "Card, continued" in pdf.text
    assert "Step 54." in pdf.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{table: fire; modifers}}", 'unknown part "modifers"'),
        ("{{table: card; chart}}", "table card has no parts to print"),
        ("{{column: middle}}", 'unknown side "middle"'),
        ("Go {{column: left}} on.", "this must stand alone"),
    ],
)
def test_a_bad_placeholder_is_explained(tmp_path: Path, text: str, message: str) -> None:
    with pytest.raises(LivingRulesError, match=message):
        cards(tmp_path, f"text: '{text}'")


def test_one_column_has_a_chance_and_results_have_no_hue_unless_given_one(tmp_path: Path) -> None:
    html = html_of(tmp_path, DICE)
    assert "Result Chance Miss 50% Hit 50%" in words_of(tmp_path, DICE)
    assert set(re.findall(r'result ([\w-]+)">(\w+)', html)) == {
        ("shade-1", "Miss"),
        ("shade-3", "Hit"),
    }


def test_each_colour_prints_as_a_grey_of_its_own() -> None:
    styles = (BUILT_IN / "dice.css").read_text()
    for names in ("yellow|grey|lime|orange|green|blue|red|purple", r"shade-\d"):
        colours = re.findall(rf"\.(?:{names}) {{ background: (#\w+)", styles)
        greys = sorted(ImageColor.getcolor(colour, "L") for colour in colours)
        assert len(greys) >= 6
        assert min(lighter - darker for darker, lighter in pairwise(greys)) >= 12


def test_overlaps_are_marked(tmp_path: Path) -> None:
    assert "More than one row has a total of 3." in words_of(tmp_path, DICE.replace("4-6", "3-6"))
    words = words_of(tmp_path, BANDS.replace("total > 3", "total > 2"))
    assert "Miss Hit Overlap ≤2 33.3% ≥4 50% 3 16.7%" in words


def test_bands_that_use_the_roll_are_not_listed_by_total(tmp_path: Path) -> None:
    table = BANDS.replace("<= 3", "<= 3 and roll < 6").replace("> 3", "> 3 or roll = 6")
    words = words_of(tmp_path, table)
    assert "The unmodified roll counts as well as the total" in words
    assert "Miss Hit 50% 50%" in words
    assert "Hit total > 3 or roll = 6." in words
    assert "≥4" not in words


def test_the_log_names_a_row_as_it_now_stands(tmp_path: Path) -> None:
    changes = [
        "table: setup, row: Tug, column: unit, set: Tender",
        "table: setup, row: Tug, column: hex, set: 0909",
    ]
    game(tmp_path, {"1.1": "Go."}, changes, tables=[SETUP])
    [entry] = change_log(edition_of(tmp_path))[0].entries
    assert entry.deeds == ("Unit: “Tender” (not “Tug”)", "Tender, Hex: “0909” (not “0301”)")


def test_the_log_does_not_quote_a_gap_as_if_it_were_printed(tmp_path: Path) -> None:
    change = "rule: 1.1, replace: '{{gap: first words}}', with: All ships"
    game(tmp_path, {"1.1": "{{gap: first words}} fire."}, [change])
    [log] = change_log(edition_of(tmp_path))
    assert log.entries[0].deeds == ("“All ships” in place of [first words]",)
