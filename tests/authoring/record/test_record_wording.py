"""`record` puts each edit where it was made, and quotes words of that place."""

import random

import pytest
from ruamel.yaml import YAML

from tiny import SETUP, game, run, texts_of

REST = {"2.0": {"title": "Combat"}, "2.1": "A unit fires once.", "2.2": "A unit rests a while."}


def record(folder, text):
    (folder / "new.md").write_text(text)
    result = run(
        folder, "record", "g", str(folder / "new.md"), "--date", "2025-01-01", "--name", "n"
    )
    assert result.exit_code == 0, result.output
    changes = YAML(typ="base").load(folder / "errata/g/n.yaml")["changes"]
    return [{k: v for k, v in one.items() if k != "id"} for one in changes], result.stderr


def edit(folder, *swaps, what=()):
    text = run(folder, "show", "g", *what).stdout
    for old, new in swaps:
        text = text.replace(old, new)
    return record(folder, text)


LIST = "You get:\n\n- One paper Map\n- Two sheets of markers\n- Forty cards\n\nCount them all"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Map\n- Two", "Map Board\n- Three"),
        ("Map\n- Two", "Board\n- Three"),
        ("Map\n- Two", "Map\n- About Two"),
        ("Map\n- Two", "Map Board\n- About Two"),
        (" Map\n- Two", "\n- Three"),
        ("Map\n- Two sheets", "Map Board\n- sheets"),
        ("Map\n- Two", "Board\n- Six dice\n- Three"),
        ("Map\n- Two", "Map\n- Two dice\n- Two"),
        ("Map\n- Two sheets of markers\n- Forty", "Board\n- Fifty"),
        ("- Two sheets of markers\n", ""),
        ("cards\n\nCount", "cards in a box\n\nCheck"),
        ("cards\n\nCount", "cards\n\nFirst Count"),
        ("cards\n\nCount", "cards\n- Six dice\n\nCheck"),
        ("get:\n\n- One", "get these:\n\n- A rulebook\n- A"),
        ("You get", "Open the box.\n\nYou get"),
        ("them all", "them twice\n\nThen play"),
    ],
)
def test_a_printings_words_stay_in_their_own_item_or_paragraph(tmp_path, old, new):
    project = game(tmp_path, {"1.1": LIST.replace("paper", "*paper*")} | REST)
    rest = f"## 2.0 Combat\n\n2.1 {REST['2.1']}\n\n2.2 {REST['2.2']}"
    record(tmp_path, f"1.1 {LIST.replace(old, new)}\n\n{rest}")
    assert texts_of(project)["1.1"] == LIST.replace(old, new).replace("paper", "*paper*")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1. Roll\n2. Move\n3. Fire", "1. Roll\n2. Rally them\n3. Move\n4. Fire"),
        ("1. Roll\n2. Move\n3. Fire", "1. Roll\n2. Fire"),
        ("| a | b |\n| --- | --- |\n| Tug | 1 |", "| a | b |\n| --- | --- |\n| Tug boat | 2 |"),
    ],
)
def test_a_printings_list_numbers_and_cells_are_followed(tmp_path, old, new):
    project = game(tmp_path, {"1.1": f"Do as is said here:\n\n{old}"} | REST)
    rest = f"## 2.0 Combat\n\n2.1 {REST['2.1']}\n\n2.2 {REST['2.2']}"
    record(tmp_path, f"1.1 Do as is said here:\n\n{new}\n\n{rest}")
    assert texts_of(project)["1.1"] == f"Do as is said here:\n\n{new}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Stop in woods, and rest.", "Stop in woods,\\\nand rest."),
        ("Stop in woods, and rest.", "Stop in woods,  \nand rest."),
        ("Stop in woods,\nand rest.", "Stop in woods,\\\nand rest."),
        ("Stop in woods,\\\nand rest.", "Stop in woods, and rest."),
        ("Stop in woods,\\\nand rest.", "Stop in\\\nwoods, and rest."),
        ("Stop in woods,\\\nand rest.", "Stop in marsh,\\\nthen rest."),
        ("- Stop in woods, and rest.\n- Go.", "- Stop in woods,\\\n  and rest.\n- Run."),
    ],
)
def test_line_breaks_are_recorded(tmp_path, old, new):
    project = game(tmp_path, {"1.1": old})
    edit(tmp_path, (old, new))
    assert texts_of(project)["1.1"] == new


def test_a_shown_text_is_known_without_its_version(tmp_path):
    game(tmp_path, REST, tables=[SETUP])
    changes, _ = edit(tmp_path, ("> [Version] base", ""), ("once", "twice"))
    assert changes == [{"rule": "2.1", "replace": "once", "with": "twice"}]


def test_a_table_in_a_printing_is_not_added_as_a_rule(tmp_path):
    game(tmp_path, REST, tables=[SETUP])
    text = f"## 2.0 Combat\n\n2.1 A unit fires twice.\n\n2.2 {REST['2.2']}\n\n## Set-up\n\nTug 0301"
    changes, told = record(tmp_path, text)
    assert len(changes) == 1 and "table setup is not compared" in told


@pytest.mark.parametrize(
    ("swaps", "what", "result"),
    [
        ([], (), "Stop (see 2.5). {{rule: 2.5}}"),
        ([], ("2.1",), "Stop (see 2.5). {{rule: 2.5}}"),
        ([], ("2.0",), "Stop (see 2.5). {{rule: 2.5}}"),
        ([("Stop", "Halt")], (), "Halt (see 2.5). {{rule: 2.5}}"),
        ([("2.1", "2.5")], (), "Stop (see 2.5). {{rule: 2.5}}"),
        ([("see 2.1", "see 2.5")], (), "Stop (see 2.5). {{rule: 2.5}}"),
        ([("see 2.1", "see 2.2")], (), "Stop (see 2.2). {{rule: 2.5}}"),
    ],
)
def test_citations_follow_a_new_number_in_a_heading(tmp_path, swaps, what, result):
    game(tmp_path, {"1.1": "Stop (see 2.1). {{rule: 2.1}}"} | REST)
    changes, _ = edit(tmp_path, ("## 2.1", "## 2.5"), *swaps, what=what)
    assert changes[-1] == {"rule": "2.1", "renumber": "2.5"}
    assert result in run(tmp_path, "show", "g", "1.1").stdout


def test_an_untouched_citation_of_a_number_in_use_again_follows_with_a_warning(tmp_path):
    project = game(tmp_path, {"1.1": "Stop (see 2.2)."} | REST)
    _, told = edit(tmp_path, ("## 2.2", "## 2.2\n\nGuns jam in rain.\n\n## 2.3"))
    assert texts_of(project)["1.1"] == "Stop (see 2.3)." and "1.1 still cites 2.2" in told


@pytest.mark.parametrize(
    ("text", "old", "new", "patch"),
    [
        ("Put 1 in Ashby, 1 in Brill, 1 in Corfe.", "1 in B", "2 in B", {"replace": "1 in Brill", "with": "2 in Brill"}),
        ("Put 1 in Ashby and 1 in Brill.", "1 in B", "2 in B", {"replace": "1 in Brill", "with": "2 in Brill"}),
        ("Ashby: 1, Brill: 1, Corfe: 1.", "l: 1", "l: 2", {"replace": "Brill: 1", "with": "Brill: 2"}),
        ("Ashby, 1; Brill, 1; Corfe, 1.", "l, 1", "l, 2", {"replace": "Brill, 1", "with": "Brill, 2"}),
        ("Ashby (1), Brill (1), Corfe (1).", "l (1", "l (2", {"replace": "Brill (1", "with": "Brill (2"}),
        ("Guns fire. 1 die is rolled, at 1.", "1 die", "2 die", {"replace": "1 die", "with": "2 die"}),
        ("Red; roll 1; Blue; roll 1; end.", "1; e", "2; e", {"replace": "1", "with": "2", "occurrence": "2"}),
        ("Put 1 in Ashby, 1 in Brill, 1 in Corfe.", "1 in Brill, ", "", {"delete": "1 in Brill,"}),
        ("Put 1 in Ashby, 1 in Corfe.", "1 in C", "1 in Brill, 1 in C", {"insert": "1 in Brill,", "after": "Ashby,"}),
    ],
)  # fmt: skip
def test_the_quoted_words_are_of_the_entry_that_changes(tmp_path, text, old, new, patch):
    game(tmp_path, {"1.1": text})
    assert edit(tmp_path, (old, new))[0] == [{"rule": "1.1"} | patch]


@pytest.mark.parametrize("as_printing", [False, True])
def test_each_of_many_edits_to_a_long_rule_is_small(tmp_path, as_printing):
    dice = random.Random(1)
    words = [
        dice.choice(["the", "unit", "may", "move", "fire", "rest", "twice"]) for _ in range(900)
    ]
    text = " ".join(f"{word} old{n}." if n % 30 == 0 else word for n, word in enumerate(words))
    game(tmp_path, {"1.1": text} | REST)
    new = text.replace("old", "new")
    rest = f"## 2.0 Combat\n\n2.1 {REST['2.1']}\n\n2.2 {REST['2.2']}"
    [change], _ = record(tmp_path, f"1.1 {new}\n\n{rest}" if as_printing else f"## 1.1\n\n{new}")
    assert change["edits"] == [{"replace": f"old{n}", "with": f"new{n}"} for n in range(0, 900, 30)]


@pytest.mark.parametrize("swap", [("Stop", "Halt"), ("rule 2", "rule 3")])
def test_a_chapter_cited_without_its_zero_follows_too(tmp_path, swap):
    project = game(tmp_path, {"1.1": "Stop, as rule 2 says."} | REST)
    changes, _ = edit(tmp_path, ("## 2", "## 3"), swap)
    assert changes[-1] == {"rule": "2.0", "renumber": "3.0"}
    assert texts_of(project)["1.1"].endswith("as rule 3 says.")
