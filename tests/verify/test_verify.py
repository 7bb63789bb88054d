"""`verify` and the pytest helper, on a game that has every kind of change."""

import json
import shutil

import pytest

from livingrules import Project
from livingrules.testing import correction_tests
from tiny import SETUP, game, run, write

pytestmark = pytest.mark.slow

RULES = {
    "1.0": {"title": "Sailing"},
    "1.1": "Take *nine* boats to hex {{cell: setup; Tug; hex}}.\n\n{{table: setup}}\n\nOnly then roll 2 dice.",
    "1.2": "Take eight boats to hex 0909. Mark the vane. Drift.",
    "1.3": "Rowing is free.",
    "1.4": "{{gap: first sentence}}. Halve speed.",
    "1.5": "| Wind | Speed |\n|---|---|\n| Calm | 1 |\n| Gale | 3 |",
    "1.6": "No combat at night.",
}
CHANGES = {
    "boats": "rule: 1.1, replace: nine, with: eight",
    "only": "rule: 1.1, delete: Only",
    "hex": "table: setup, row: Tug, column: hex, was: 0301, set: 0909",
    "barge": "table: setup, row: Barge, remove: true",
    "vane": "rule: 1.2, delete: Mark the vane.",
    "oars": "rule: 1.3, remove: true",
    "gap": "rule: 1.4, at: {sentence: 1}, was: '{{gap: first sentence}}', remove: true",
    "calm": "rule: 1.5, replace: 1, with: 3",
    "move": "rule: 1.6, renumber: 1.9",
    "tides": "add: {id: 1.7, title: Tides, text: Tides turn at noon.}",
    "night": "rule: 1.6, superseded_by: 1.7",
    "dusk": "rule: 1.0, note: Dusk is day.",
    "shoal": "component: Map, note: It is a shoal.",
    "wind": "table: wind, part: modifiers, row: gale, column: add, was: +1, set: +2",
}
CARD = "id: card\ntitle: Card\nkind: aid\ntext: '{{rule: 1.1}}'"
WIND = """
id: wind
title: Wind
kind: dice
die: 1d6
columns: [die, result]
rows: [{die: 1-6, result: Calm}]
modifiers: [{id: gale, add: +1, text: In a gale}]
"""
BOOK = "output/g/official/rulebook.pdf"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verify")
    changes = [f"id: {name}, {change}" for name, change in CHANGES.items()]
    project = game(folder, RULES, changes, tables=[SETUP, CARD, WIND])
    project.build()
    project.build(at="base", only=["rulebook", "aids"])
    return folder


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built, tmp_path / "copy"))


def missing(project):
    return {
        one["change"].removeprefix("s1/")
        for one in project.verify()["changes"]
        if not one["landed"]
    }


def test_each_change_is_found_in_every_document_that_carries_it(project):
    result = run(project.path, "verify", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    found = {one["change"]: one for one in json.loads(result.stdout)["changes"]}
    assert list(found) == [f"s1/{name}" for name in CHANGES]
    assert all(
        one["landed"] and {"file": BOOK, "page": 1} in one["places"] for one in found.values()
    )
    assert [place["file"].rpartition("/")[2] for place in found["s1/hex"]["places"]] == [
        "rulebook.pdf",
        "aids.pdf",
        "slips.pdf",
        "errata.pdf",
    ]
    assert f"s1/hex    {BOOK}  page 1" in run(project.path, "verify").stdout


def test_no_change_is_found_in_a_book_built_at_base(project):
    """Even though rule 1.2 has the very words that 1.1 should have."""
    shutil.copy(project.path / "output/g/custom/rulebook.pdf", project.path / BOOK)
    result = run(project.path, "verify")
    assert result.exit_code == 1
    assert 'rule 1.1 does not read "Take eight boats to hex 0909."' in result.stderr
    assert missing(project) == set(CHANGES)


def test_an_old_aid_fails_only_the_changes_that_it_carries(project):
    shutil.copy(project.path / "output/g/custom/aids.pdf", project.path / "output/g/official")
    assert missing(project) == {"boats", "only", "hex", "barge"}


def test_an_errata_sheet_that_lacks_entries_fails_just_those(project):
    path = project.path / "errata/g/s1.yaml"
    whole = path.read_text()
    path.write_text(whole.replace("with: eight", "with: ten").replace("a shoal", "a reef"))
    project.build(paper="a4", only=["errata"])
    path.write_text(whole)
    shutil.copy(project.path / "output/g/custom/errata.pdf", project.path / "output/g/official")
    shutil.rmtree(project.path / "output/g/custom")
    assert missing(project) == {"boats", "shoal"}


def test_a_template_that_drops_notes_is_caught(project):
    write(project.path, {"templates/note.html": "<p>Note</p>"})
    shutil.rmtree(project.path / "output")
    project.build(only=["rulebook"])
    assert missing(project) == {"gap", "dusk", "shoal"}


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("rules/g/2.yaml", "rules: [{id: 2.0}]", "files or the folder's view have changed"),
        (BOOK, "no PDF", "not the file that the build wrote"),
        (BOOK, None, "cannot be read now"),
        ("output/g/official/.view.json", "[]", "no record of its view"),
    ],
)
def test_stale_or_damaged_files_fail(project, file, content, reason):
    (project.path / file).unlink(missing_ok=True)
    write(project.path, {file: content} if content else {})
    result = run(project.path, "verify")
    assert result.exit_code == 1
    assert reason in result.stderr


def test_there_must_be_something_to_verify(project):
    shutil.rmtree(project.path / "output")
    assert project.verify()["errors"] == [
        "livingrules: error: g has no PDFs in output/\n  hint: run build first"
    ]


def test_the_pytest_helper_has_a_case_for_each_change(project):
    test = correction_tests(project.path)
    assert test.pytestmark[0].args[1] == [("g", f"s1/{name}") for name in CHANGES]
    test("g", "s1/boats")
    shutil.copy(project.path / "output/g/custom/rulebook.pdf", project.path / BOOK)
    with pytest.raises(pytest.fail.Exception, match="s1/boats is missing from"):
        correction_tests(project.path)("g", "s1/boats")


def test_a_dice_table_is_checked_whole_and_where_a_rule_embeds_a_part(tmp_path):
    rules = {"1.1": "Add these.\n\n{{table: wind; modifiers}}\n\nThen sail."}
    calm = "id: calm, table: wind, row: 1-6, column: result, set: Still"
    project = game(tmp_path, rules, [calm, f"id: wind, {CHANGES['wind']}"], tables=[WIND])
    project.build(only=["rulebook"])
    assert missing(project) == set()
    project.build(at="base", only=["rulebook"])
    shutil.copy(tmp_path / "output/g/custom/rulebook.pdf", tmp_path / BOOK)
    errors = run(tmp_path, "verify").stderr
    assert 'table wind does not read "1-6 Still"' in errors
    assert 'table wind (modifiers) does not read "+2 In a gale"' in errors
