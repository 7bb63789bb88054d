"""Dice tables and player aids on paper."""

from pathlib import Path

import pytest

from livingrules.model.diagnostics import LivingRulesError
from test_publish import Pdf, one_rule, write

DICE = """
    id: fire
    kind: dice
    die: 1d6
    inputs: [{id: cover, values: [yes, no]}]
    columns: [roll, effect]
    rows: [{roll: 1-3, effect: Miss}, {roll: 4-6, effect: Hit}]
    modifiers: [{id: cover, when: cover, add: -1, text: In cover}]
    """


def cards(project: Path, keys: str) -> Pdf:
    aid = f"{{id: card, title: Card, kind: aid, {keys}}}"
    files = {"tables/g/fire.yaml": DICE, "tables/g/card.yaml": aid}
    return Pdf.of(write(one_rule(project, "Words."), files), "aids")


def test_a_landscape_card_prints_a_dice_table_in_reading_order(tmp_path: Path) -> None:
    pdf = cards(tmp_path, "orientation: landscape, text: '{{table: fire}}'")
    assert pdf.document[0].get_size() == (792, 612)
    for words in ("1-3 Miss 4-6 Hit", "Miss 50% Hit 50%", "−1 In cover"):
        assert words in pdf.text


def test_an_aid_that_cannot_fit_names_the_block(tmp_path: Path) -> None:
    text = "\\n\\n".join(f"Step {number}." for number in range(60))
    with pytest.raises(LivingRulesError, match=r"(?s)card overflows its page by \d+ mm.*fit: Step"):
        cards(tmp_path, f'text: "{text}"')
