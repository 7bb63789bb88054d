"""Adding, removing, moving and annotating whole rules."""

import pytest

from tiny import SETUP, game, messages, rules_of, texts_of

BOOK = dict.fromkeys(["1.0", "1.1", "1.1.1", "1.2", "1.10", "2.0", "2.1"], "x")


def outline(project, **view):
    return [(number, rule["parent"]) for number, rule in rules_of(project, **view).items()]


def test_parents_follow_the_numbering(tmp_path):
    rules = {"8": "", "8.3": "", "8.31": "", "8.4.1": "", "unit": {"parent": "8.3"}, "9.1": ""}
    assert [p for _, p in outline(game(tmp_path, rules))] == [None, "8", "8", "8", "8.3", None]
    decimal = game(tmp_path, rules, header="numbering: decimal")
    assert [p for _, p in outline(decimal)] == [None, "8", "8.3", "8", "8.3", None]


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        (["add: {id: 1.9}"], "1.0 1.1 1.1.1 1.2 1.9 1.10 2.0 2.1"),
        (["add: {id: 0.1}"], "0.1 1.0 1.1 1.1.1 1.2 1.10 2.0 2.1"),
        (["add: {id: 3.1}", "add: {id: 3.0}"], "1.0 1.1 1.1.1 1.2 1.10 2.0 2.1 3.0 3.1"),
        (
            ["add: {id: a}, after: 1.1", "add: {id: b}, after: 1.1"],
            "1.0 1.1 1.1.1 a b 1.2 1.10 2.0 2.1",
        ),
        (
            ["add: {id: b}, after: a", "add: {id: a, parent: 1.0}"],
            "1.0 1.1 1.1.1 1.2 1.10 a b 2.0 2.1",
        ),
        (["rule: 1.1, remove: true"], "1.0 1.2 1.10 2.0 2.1"),
        (["rule: 1.1, renumber: 2.2"], "1.0 1.2 1.10 2.0 2.1 2.2 2.2.1"),
        (
            ["rule: 1.1, renumber: 1.2", "rule: 1.2, renumber: 1.1"],
            "1.0 1.1 1.2 1.2.1 1.10 2.0 2.1",
        ),
        (
            ["rule: 1.0, renumber: 3.0", "rule: 1.1, renumber: 2.5"],
            "2.0 2.1 2.5 2.5.1 3.0 3.2 3.10",
        ),
        (["rule: 1.2, renumber: 1.3", "add: {id: 1.2}"], "1.0 1.1 1.1.1 1.2 1.3 1.10 2.0 2.1"),
        (["rule: 1.2, remove: true", "rule: 1.10, renumber: 1.2"], "1.0 1.1 1.1.1 1.2 2.0 2.1"),
    ],
)
def test_order_of_rules(tmp_path, changes, order):
    assert " ".join(rules_of(game(tmp_path, BOOK, changes))) == order


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["add: {id: 1.2}"], "duplicate rule id: there is a rule 1.2 already"),
        (["rule: 1.1, renumber: 1.2"], "duplicate rule id: there is a rule 1.2 already"),
        (
            ["add: {id: 1.3}", "rule: 1.2, renumber: 1.3"],
            "conflict: s1/2 and s1/1 both change which rule is 1.3",
        ),
        (
            ["rule: 1.1, remove: true", "rule: 1.1.1, set: y"],
            "conflict: s1/1 and s1/2 both change rule 1.1.1",
        ),
        (["add: {id: 1.3, text: a}", "rule: 1.3, set: b"], 'unknown rule "1.3"'),
        (["add: {id: a}, after: 7.7"], 'unknown rule "7.7"'),
        (["add: {id: a, parent: 7.7}"], 'unknown rule "7.7"'),
        (["rule: 7.7, note: Hm."], 'unknown rule "7.7"'),
        (["rule: 1.1, at: {paragraph: 2}, note: Hm."], "rule 1.1 has no paragraph 2"),
        (["rule: 1.1, superseded_by: 7.7"], 'unknown rule "7.7"'),
        (["rule: 1.1, superseded_by: 1.1"], "rule 1.1 cannot supersede itself"),
        (["variant: v, rule: 1.1, renumber: 1.5"], "a variant cannot renumber"),
        (["add: {id: 3.0, parent: 3.1}", "add: {id: 3.1}"], "rule 3.0 would stand under itself"),
    ],
)
def test_a_change_that_cannot_land(tmp_path, changes, message):
    assert messages(game(tmp_path, BOOK, changes), "error")[0] == message


def test_a_new_rule_is_parent_citation_and_note_target_in_its_own_sheet(tmp_path):
    changes = ["rule: 3.0, note: New.", "add: {id: 3.1, text: See 3.0.}", "add: {id: 3.0}"]
    project = game(tmp_path, BOOK, changes)
    assert project.check() == ()
    assert rules_of(project)["3.1"]["parent"] == "3.0"
    assert rules_of(project)["3.0"]["notes"] == [
        {"kind": "correction", "text": "New.", "change": "s1/1"}
    ]


def test_sure_citations_follow_a_move_and_others_stay_with_a_warning(tmp_path):
    rules = {
        "1.1": "See 2.1, 2.5 and 2.5.1 (2.5). Score 2.5 points.",
        "2.1": "",
        "2.5": "",
        "2.5.1": "",
    }
    table = "id: t\ncolumns: [a]\nrows: [{a: rule 2.5}]\ntext: Case 2.5."
    sheets = (
        ["component: Map, note: See 2.5."],
        ["rule: 2.5, renumber: 2.7", "rule: 2.1, set: See 2.5."],
    )
    project = game(tmp_path, rules, *sheets, tables=[table])
    data = project.data("g")
    assert texts_of(project)["1.1"] == "See 2.1, 2.7 and 2.7.1 (2.7). Score 2.5 points."
    assert texts_of(project)["2.1"] == "See 2.7."
    assert (data["tables"][0]["rows"], data["tables"][0]["text"]) == (
        [{"a": "rule 2.7"}],
        "Case 2.7.",
    )
    assert data["components"][0]["notes"][0]["text"] == "See 2.7."
    assert messages(project, "warning") == [
        '"2.5" was left as it is, though s2/1 made that rule 2.7'
    ]


def test_a_swap_moves_citations_and_pointers_at_once(tmp_path):
    rules = {"1.1": "See 1.2.", "1.2": "See 1.1.", "1.3": "", "unit": {"parent": "1.1"}}
    swap = ["rule: 1.1, renumber: 1.2", "rule: 1.2, renumber: 1.1"]
    after = rules_of(game(tmp_path, rules, ["rule: 1.3, superseded_by: 1.1"], swap))
    assert [(n, r["text"], r["former_ids"]) for n, r in after.items()][:2] == [
        ("1.1", "See 1.2.", ["1.2"]),
        ("1.2", "See 1.1.", ["1.1"]),
    ]
    assert (after["1.3"]["superseded_by"], after["unit"]["parent"]) == ("1.2", "1.2")


def test_an_old_number_resolves_unless_it_is_in_use_again(tmp_path):
    project = game(
        tmp_path, {"1.1": "old"}, ["rule: 1.1, renumber: 1.2"], ["add: {id: 1.1, text: new}"]
    )
    assert texts_of(project, rule="1.1", at="s1") == {"1.2": "old"}
    assert texts_of(project, rule="1.1") == {"1.1": "new"}


def test_a_later_sheet_must_use_the_new_number(tmp_path):
    project = game(tmp_path, {"1.1": "a"}, ["rule: 1.1, renumber: 1.2"], ["rule: 1.1, set: b"])
    assert [found.hint for found in project.check()] == ["it has been 1.2 since s1/1"]


def test_citations_of_missing_and_deleted_rules_are_warnings(tmp_path):
    rules = {"1.1": "See 1.2 and 7.7, but not TG 38.1 or 2.5 points.", "1.2": "x"}
    project = game(tmp_path, rules, ["rule: 1.2, remove: true"], header="not_rules: [TG 38.1]")
    assert messages(project, "error") == []
    assert messages(project, "warning") == [
        "this cites rule 1.2, which s1/1 deleted",
        "this cites rule 7.7, which does not exist",
    ]
    assert "## 1.2\n\n> [Deleted] By s1/1." in project.show("g")


def test_a_citation_whose_number_goes_to_another_rule_is_a_warning(tmp_path):
    changes = ["rule: 1.2, remove: true", "rule: 1.3, renumber: 1.2"]
    project = game(tmp_path, {"1.1": "See 1.2.", "1.2": "", "1.3": ""}, changes)
    assert messages(project, "warning") == [
        "1.2 cited a deleted rule, and another has its number now"
    ]


def test_a_digest_need_not_hold_citations_parents_or_note_targets(tmp_path):
    rules = {"1.1": {"text": "See 7.7.", "parent": "1.0"}, "9.1": ""}
    sheets = ["rule: 4.2, note: One.", "rule: 4.2, note: Two."], ["add: {id: 4.2, text: Held.}"]
    project = game(tmp_path, rules, *sheets, header="coverage: digest")
    assert project.check() == ()
    assert texts_of(project, at="s1") == {"1.1": "See 7.7.", "4.2": "", "9.1": ""}
    held = rules_of(project)["4.2"]
    assert (held["text"], [note["text"] for note in held["notes"]]) == ("Held.", ["One.", "Two."])
    assert project.data("g")["coverage"] == "digest"
    assert "[Digest]" in project.show("g", "1.1")


def test_notes_and_rulings_stand_at_their_targets_and_never_conflict(tmp_path):
    changes = [
        "rule: 1.1, at: {sentence: 1}, kind: question, note: Yes.",
        "rule: 1.1, set: New., ruling: We chose this.",
        "table: setup, row: Tug, note: Slow.",
    ]
    project = game(tmp_path, {"1.1": "Old."}, changes, tables=[SETUP])
    rule = rules_of(project)["1.1"]
    assert rule["notes"] == [
        {"kind": "question", "text": "Yes.", "change": "s1/1", "where": "sentence 1"}
    ]
    assert [ruling["text"] for ruling in rule["rulings"]] == ["We chose this."]
    assert rule["changes"] == ["s1/2"]
    assert project.data("g")["tables"][0]["notes"][0]["where"] == "Tug"


def test_a_review_is_an_open_erratum_and_a_warning(tmp_path):
    project = game(tmp_path, {"1.1": "a"}, ["rule: 1.1, review: Which line?", "review: Where?"])
    assert project.data("g")["open"] == [
        {"change": "s1/1", "rule": "1.1", "text": "Which line?"},
        {"change": "s1/2", "rule": None, "text": "Where?"},
    ]
    assert len(messages(project, "warning")) == 2


def test_a_chapter_is_cited_by_its_bare_number_but_a_count_is_not(tmp_path):
    text = "See rule 8. As a rule 8 units stack. In that case 8.1 is paid."
    project = game(tmp_path, {"1.1": text, "8.0": "", "8.1": ""}, ["rule: 8.0, renumber: 6.0"])
    assert texts_of(project)["1.1"] == text.replace("rule 8.", "rule 6.")


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([["rule: 1.2, renumber: 2.7"]], "1.1 to 1.2 covers other rules after the renumbering"),
        ([["rule: 1.0, renumber: 3.0"]], None),
        (
            [["rule: 2.0, remove: true", "add: {id: 2.4}"]],
            "rule 2.4 is added under 2.0, which this sheet moves or removes",
        ),
        (
            [["rule: 1.10, superseded_by: 2.1"], ["rule: 2.1, remove: true"], ["add: {id: 2.1}"]],
            "rule 1.10 was superseded by a deleted 2.1, whose number is in use again",
        ),
    ],
)
def test_a_move_that_may_change_a_meaning_gets_a_warning(tmp_path, sheets, message):
    project = game(tmp_path, BOOK | {"1.0": "See 1.1-1.2."}, *sheets)
    assert messages(project, "warning") == ([message] if message else [])
