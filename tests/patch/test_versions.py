"""Versions, cumulative sheets, withdrawals, variants, printings and marks."""

import pytest

from livingrules import LivingRulesError
from livingrules.jobs.editions import prepare_games
from livingrules.model.game import EditionSpec
from tiny import SETUP, game, messages, rows_of, rules_of, sheet, texts_of

APPENDS = [[f"rule: 1.1, append: S{n}."] for n in (1, 2, 3)]


def variant(name, *changes, date=None, details=""):
    return sheet(
        *changes, date=date, header=f"variant: {name}\nvariants: {{{name}: {{{details}}}}}"
    )


def edition_of(project, **options):
    [(_, edition)], _ = prepare_games(project.path, ["g"], lambda _: [EditionSpec("x", **options)])
    return edition


def marked_words(project, **options):
    edition = edition_of(project, **options)
    pieces = [piece for rule in edition.rules for piece in rule.text.pieces if not piece.removed]
    return [piece.text.strip() for piece in pieces if edition.is_marked(piece.added)]


@pytest.mark.parametrize(
    ("at", "version", "text"),
    [
        ("base", "base", "B."),
        ("2023", "base", "B."),
        ("s1", "s1", "B. S1."),
        ("2024-02-01", "s2", "B. S1. S2."),
        ("2024-02", "s2", "B. S1. S2."),
        ("latest", "s3", "B. S1. S2. S3."),
    ],
)
def test_a_version_leaves_out_later_sheets(tmp_path, at, version, text):
    data = game(tmp_path, {"1.1": "B."}, *APPENDS).data("g", at=at)
    assert (data["version"], data["rules"][0]["text"]) == (version, text)


def test_sheets_go_by_the_end_of_their_date_then_by_name(tmp_path):
    dates = ["2024", "2024-12-31", "2024-06"]
    sheets = [sheet(*changes, date=date) for changes, date in zip(APPENDS, dates, strict=True)]
    assert texts_of(game(tmp_path, {"1.1": "B."}, *sheets)) == {"1.1": "B. S3. S1. S2."}


def test_a_cumulative_sheet_applies_in_the_place_of_the_one_it_replaces(tmp_path):
    first = ["rule: 1.1, replace: nine, with: eight", "rule: 1.1, replace: red, with: blue"]
    between = ["rule: 1.1, insert: big, after: eight"]
    reissue = sheet(first[0], "rule: 1.1, append: New.", date="2024-03-01", header="replaces: s1")
    project = game(tmp_path, {"1.1": "Take nine red boats."}, first, between, reissue)
    assert texts_of(project, at="s2") == {"1.1": "Take eight big blue boats."}
    assert texts_of(project) == {"1.1": "Take eight big red boats. New."}
    assert marked_words(project, marks="s2") == ["red", "New."]
    assert marked_words(project) == ["eight", "big", "New."]


def test_a_withdrawn_change_never_happened(tmp_path):
    sheets = (
        ["id: a, rule: 1.1, replace: nine, with: eight", "id: n, rule: 1.1, note: Hm."],
        ["id: w, withdraw: s1/a", "withdraw: s1/n"],
        ["withdraw: s2/w"],
    )
    project = game(tmp_path, {"1.1": "Take nine."}, *sheets)
    rule = rules_of(project, at="s2")["1.1"]
    assert (rule["text"], rule["changes"], rule["notes"]) == ("Take nine.", [], [])
    assert texts_of(project, at="s1") == texts_of(project) == {"1.1": "Take eight."}


def test_marks_show_words_that_a_withdrawal_brought_back(tmp_path):
    sheets = ["id: a, rule: 1.1, replace: nine, with: eight"], ["withdraw: s1/a"]
    project = game(tmp_path, {"1.1": "Take nine."}, *sheets)
    assert (marked_words(project), marked_words(project, marks="s1")) == ([], ["nine"])


def test_a_change_that_fails_does_not_withdraw_either(tmp_path):
    failing = "edits: [{withdraw: s1/a}, {rule: 1.1, delete: absent}]"
    project = game(tmp_path, {"1.1": "a"}, ["id: a, rule: 1.1, set: b"], [failing])
    assert texts_of(project, keep_going=True) == {"1.1": "b"}


def test_check_finds_a_fault_in_a_sheet_that_was_replaced(tmp_path):
    reissue = sheet("rule: 1.1, set: b", date="2024-03-01", header="replaces: [s1]")
    project = game(tmp_path, {"1.1": "a"}, ["rule: 1.1, delete: z"], reissue)
    assert texts_of(project) == {"1.1": "b"}
    assert messages(project, "error") == ['"z" is not in rule 1.1']


def test_a_printing_has_whole_sheets_and_single_changes(tmp_path):
    sheets = (
        ["rule: 1.1, replace: a, with: A"],
        ["rule: 1.1, renumber: 1.2"],
        ["id: b, rule: 1.2, replace: b, with: B", "rule: 1.2, replace: c, with: C"],
    )
    project = game(tmp_path, {"1.1": "a b c"}, *sheets, header="printings: {second: [s1, s3/b]}")
    assert project.check() == ()
    assert edition_of(project, printing="second").marks.changes == {"s2/1", "s3/2"}
    assert edition_of(project, marks="none").marks is None


def test_variants_come_last_and_after_what_they_require(tmp_path):
    sheets = (
        variant("a", "rule: 1.1, append: A.", date="2020", details="requires: [c]"),
        variant("b", "rule: 1.1, append: B.", date="2021"),
        variant("c", "rule: 1.1, append: C."),
        ["rule: 1.1, append: Official.", "variant: d, rule: 1.1, append: D."],
    )
    project = game(tmp_path, {"1.1": "Base."}, *sheets)
    assert texts_of(project) == {"1.1": "Base. Official."}
    data = project.data("g", variants=["d", "a", "b"])
    assert data["variants"] == ["b", "d", "c", "a"]
    assert data["rules"][0]["text"] == "Base. Official. B. D. C. A."


def test_variants_that_exclude_each_other(tmp_path):
    sheets = (
        variant("a", details="excludes: [b]"),
        variant("b"),
        variant("c", details="requires: b"),
    )
    with pytest.raises(LivingRulesError, match='variants "a" and "b" exclude each other'):
        game(tmp_path, {}, *sheets).data("g", variants=["a", "c"])


def test_variants_that_require_each_other(tmp_path):
    sheets = variant("a", details="requires: [b]"), variant("b", details="requires: [a]")
    assert "in a loop: a → b → a" in messages(game(tmp_path, {}, *sheets), "error")[0]


def test_a_variants_numbers_follow_later_moves(tmp_path):
    changes = (
        "rule: 1.1, append: V.",
        "add: {id: 1.1.1, text: 'See 1.1. {{rule: 1.2; paragraph 1}}'}",
    )
    later = [
        "rule: 1.1, renumber: 1.2",
        "rule: 1.2, renumber: 1.1",
        "rule: 1.2, prepend: Z., as: paragraph",
    ]
    project = game(
        tmp_path, {"1.1": "A.", "1.2": "B."}, variant("v", *changes, date="2024-01"), later
    )
    assert texts_of(project, variants=["v"]) == {
        "1.1": "Z.\n\nB.",
        "1.2": "A. V.",
        "1.2.1": "See 1.2. B.",
    }


def test_an_undated_variant_has_the_latest_numbers_at_any_version(tmp_path):
    swap = ["rule: 1.1, renumber: 1.2", "rule: 1.2, renumber: 1.1"]
    project = game(
        tmp_path, {"1.1": "A.", "1.2": "B."}, swap, variant("v", "rule: 1.2, append: V.")
    )
    assert texts_of(project, at="base", variants=["v"]) == {"1.1": "A. V.", "1.2": "B."}


def test_a_variant_is_unavailable_where_its_words_are_not_yet_there(tmp_path):
    project = game(
        tmp_path,
        {"1.1": "a"},
        ["rule: 1.1, set: b"],
        variant("v", "rule: 1.1, replace: b, with: c"),
    )
    assert project.check() == ()
    with pytest.raises(LivingRulesError, match='variant "v" is unavailable at base'):
        project.data("g", at="base", variants=["v"])


def test_a_version_leaves_out_a_later_variant(tmp_path):
    project = game(tmp_path, {"1.1": "a"}, variant("v", "rule: 1.1, set: b", date="2025"))
    data = project.data("g", at="2024", variants=["v"])
    assert (data["variants"], data["rules"][0]["text"]) == ([], "a")


def test_a_variants_table_exists_only_in_it_and_takes_official_errata(tmp_path):
    table = SETUP + "variant: v\ntext: '{{rule: 2.1}}'"
    sheets = (
        ["table: setup, row: Tug, column: hex, set: 0909"],
        variant("v", "add: {id: 2.1, text: V.}"),
    )
    project = game(tmp_path, {}, *sheets, tables=[table])
    assert project.check() == ()
    assert project.data("g")["tables"] == []
    assert rows_of(project, variants=["v"])[1] == ["Tug", "0909", "3/4"]


def test_an_official_rule_cannot_embed_a_variants_table(tmp_path):
    project = game(
        tmp_path, {"1.1": "{{table: setup}}"}, variant("v"), tables=[SETUP + "variant: v"]
    )
    assert [found.hint for found in project.check()] == ['that table exists only with variant "v"']


def test_rules_know_the_variants_that_touch_them_but_are_off(tmp_path):
    sheets = (
        variant("v", "rule: 1.1, set: x", "add: {id: 2.1}", date="2024-01"),
        ["rule: 1.1, renumber: 1.2"],
    )
    edition = edition_of(game(tmp_path, {"1.1": "a", "2.0": "", "3.0": ""}, *sheets))
    touched = {
        edition.rule_by_uid[uid].id: v[0].name for (_, uid), v in edition.off_variants.items()
    }
    assert touched == {"1.2": "v", "2.0": "v"}


SWAP = ["id: a, rule: 1.1, renumber: 1.2", "id: b, rule: 1.2, renumber: 1.1"]


def test_a_change_stays_with_its_rule_when_an_earlier_move_is_withdrawn(tmp_path):
    sheets = SWAP, ["rule: 1.1, append: For B."], ["withdraw: s1/a", "withdraw: s1/b"]
    assert texts_of(game(tmp_path, {"1.1": "A.", "1.2": "B."}, *sheets)) == {
        "1.1": "A.",
        "1.2": "B. For B.",
    }


def test_a_change_stays_open_when_the_move_before_it_failed(tmp_path):
    sheets = [*SWAP, "rule: 1.1, renumber: 1.5"], ["rule: 1.1, append: For B."]
    project = game(tmp_path, {"1.1": "A.", "1.2": "B."}, *sheets)
    assert texts_of(project, keep_going=True) == {"1.1": "A.", "1.2": "B."}


COUNTED = "rule: 1.1, replace: 2, occurrence: 2, with: 9"


@pytest.mark.parametrize(
    "sheets",
    [
        [["rule: 1.1, replace: 1, with: 2"], [COUNTED], ["withdraw: s1/1"]],
        [["rule: 1.1, prepend: Grey 2.", f"variant: v, {COUNTED}"]],
    ],
)
def test_a_count_that_has_shifted_is_an_error(tmp_path, sheets):
    project = game(tmp_path, {"1.1": "Red 1. Blue 2. Green 2."}, *sheets)
    assert messages(project, "error") == [
        "counting in rule 1.1 leads to other words than when this was written"
    ]


def test_a_count_that_still_holds_is_no_error(tmp_path):
    sheets = ["rule: 1.1, replace: Red, with: Dark red"], [COUNTED], ["withdraw: s1/1"]
    assert texts_of(game(tmp_path, {"1.1": "Red 2. Blue 2."}, *sheets)) == {"1.1": "Red 2. Blue 9."}


def test_a_variant_follows_its_row_and_warns_of_a_number_that_cannot(tmp_path):
    old = variant(
        "v",
        "table: setup, row: Tug, column: hex, set: 0909",
        "rule: 1.1, set: Ignore 1.2.",
        date="2023",
    )
    renames = [
        f"table: setup, row: {a}, column: unit, set: {b}"
        for a, b in [("Tug", "Tow"), ("Barge", "Tug")]
    ]
    project = game(
        tmp_path,
        {"1.1": "a", "1.2": "b"},
        old,
        [*renames, "rule: 1.2, renumber: 1.4"],
        tables=[SETUP],
    )
    assert rows_of(project, variants=["v"])[1:] == [["Tow", "0909", "3/4"], ["Tug", "0302", "4/5"]]
    assert messages(project, "warning") == [
        '"1.2" was left as it is, though that rule is 1.4 in this version'
    ]


def test_check_tries_variants_that_meet_unless_they_exclude_each_other(tmp_path):
    first, second = "rule: 1.1, replace: a, with: b", "rule: 1.1, replace: a, with: c"
    project = game(tmp_path, {"1.1": "a"}, variant("v", first), variant("w", second))
    assert messages(project, "error") == ['"a" is not in rule 1.1']
    assert (
        game(
            tmp_path, {"1.1": "a"}, variant("v", first, details="excludes: w"), variant("w", second)
        ).check()
        == ()
    )
