"""An edit stays with the very words that it first met, or is an error."""

import pytest

from tiny import SETUP, game, messages, sheet, texts_of

STRAYS = "leads to other words than when this was written"


def on_rule(*edits):
    return [f"rule: 1.1, {edit}" for edit in edits]


def variant(name, *edits, date="2023", details=""):
    header = f"variant: {name}\nvariants: {{{name}: {{{details}}}}}"
    return sheet(*on_rule(*edits), date=date, header=header)


def outcome(project, **view):
    """The rule's text, or None if an edit is refused for straying."""
    if errors := messages(project, "error"):
        assert all(STRAYS in message for message in errors), errors
        return None
    return texts_of(project, **view)["1.1"]


@pytest.mark.parametrize(
    ("text", "first", "second", "expected"),
    [
        ("Cost 3. Range 4.", "edits: [{replace: 3, with: 2}, {replace: 4, with: 3}]", "replace: 3, with: 9", None),
        ("Infantry may fire.", "set: Cavalry may charge.", "replace: may, with: must", None),
        ("Infantry may fire.", "set: Cavalry may fire.", "delete: may", None),
        ("A tug, a boat.", "replace: A tug, with: None", "replace: boat, with: ship", "A tug, a ship."),
        ("A boat. No boat.", "delete: A boat.", "replace: boat, with: ship, occurrence: all", None),
        ("A boat.", "append: No boat.", "replace: boat, with: ship, occurrence: all", "A ship."),
        ("One. Two.", "append: Three.", "at: {sentence: last}, remove: true", None),
        ("One. Two a.", "replace: a, with: b", "at: {sentence: 2}, set: X.", "One. X."),
        ("- Red a\n- Tan b", "edits: [{replace: Red, with: Old}, {replace: Tan, with: Red}]", "at: {item: Red}, append: c", None),
        ("- a", "append: b, as: item", "at: {item: last}, append: c, as: item", "- a\n- c"),
        ("Take red boats.", "replace: red boats, with: blue boats", "replace: boats, with: tugs", "Take red tugs."),
        ("Go. Cost 3.", "set: Stop. Cost 3.", "replace: 3, with: 9", "Go. Cost 9."),
    ],
)  # fmt: skip
def test_after_a_withdrawal(tmp_path, text, first, second, expected):
    project = game(tmp_path, {"1.1": text}, on_rule(first), on_rule(second), ["withdraw: s1/1"])
    assert outcome(project) == expected


@pytest.mark.parametrize(
    ("reissued", "expected"),
    [
        (["replace: 5, with: 3"], "Cost 9 or 4."),
        (["replace: Cost, with: Pay", "replace: 5, with: 3", "replace: or, with: to"], "Pay 9 to 4."),
        (["set: Cost 3 or 4. New."], "Cost 9 or 4. New."),
        (["replace: 4, with: 3"], None),
    ],
)  # fmt: skip
def test_after_a_cumulative_sheet(tmp_path, reissued, expected):
    sheets = on_rule("replace: 5, with: 3"), on_rule("replace: 3, with: 9")
    cumulative = sheet(*on_rule(*reissued), date="2025", header="replaces: s1")
    assert outcome(game(tmp_path, {"1.1": "Cost 5 or 4."}, *sheets, cumulative)) == expected


@pytest.mark.parametrize(
    ("later", "edit", "expected"),
    [
        ("prepend: Guns 3.", "replace: 3, with: 6, occurrence: 2", None),
        ("append: Guns 3.", "replace: 3, with: 6, occurrence: 2", "Foot 3. Horse 6. Guns 3."),
        ("append: Guns 3.", "replace: 3, with: 6, occurrence: last", None),
        ("prepend: Guns 3.", "at: {sentence: 1}, append: Slow.", None),
        ("append: Guns 4.", "replace: 4, with: 6", "Foot 3. Horse 3. Guns 6."),
        ("set: Foot 2. Horse 3.", "replace: Horse, with: Mule", "Foot 2. Mule 3."),
    ],
)
def test_a_dated_variant(tmp_path, later, edit, expected):
    project = game(tmp_path, {"1.1": "Foot 3. Horse 3."}, on_rule(later), variant("v", edit))
    assert outcome(project, variants=["v"]) == expected


@pytest.mark.parametrize(("details", "expected"), [("", None), ("requires: a", "Guns 3. Foot 6. Horse 3.")])  # fmt: skip
def test_a_variant_counts_in_the_variants_that_it_requires(tmp_path, details, expected):
    counting = variant("b", "replace: 3, with: 6, occurrence: 2", details=details)
    sheets = variant("a", "prepend: Guns 3."), counting
    assert outcome(game(tmp_path, {"1.1": "Foot 3. Horse 3."}, *sheets), variants=["b"]) == expected


def test_a_quote_stays_with_its_cell(tmp_path):
    cells = [
        "table: setup, row: Tug, column: hex, set: 0999",
        "table: setup, row: Barge, column: hex, set: 0301",
    ]
    sheets = (
        cells,
        ["table: setup, replace: 0301, with: 0505"],
        ["withdraw: s1/1", "withdraw: s1/2"],
    )
    project = game(tmp_path, {}, *sheets, tables=[SETUP])
    assert messages(project, "error") == [f'"0301" in table setup {STRAYS}']


def test_an_edit_does_not_pass_to_a_rule_that_took_a_withdrawn_ones_number(tmp_path):
    sheets = (
        ["add: {id: 1.2, text: A.}"],
        ["rule: 1.2, renumber: 1.3"],
        ["add: {id: 1.2, text: B.}"],
        ["rule: 1.3, append: For A."],
        ["withdraw: s1/1", "withdraw: s2/1"],
    )
    project = game(tmp_path, {"1.1": "a"}, *sheets)
    assert messages(project, "error") == ["rule 1.2 is not the one that this was written for"]
