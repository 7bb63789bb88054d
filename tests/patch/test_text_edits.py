"""Each operation on words: the text before, the edits, and the exact text after."""

import pytest

from tiny import game, messages, rules_of, texts_of

LIST = "Roll:\n\n- Red: add 1.\n- Blue: add 2. Then stop.\n- Green: add 3.\n\nDone."

LANDS = [
    # whole tokens
    (
        "In 2010, 10.2, -10, 10/12 and 10 hexes.",
        "replace: 10, with: 14",
        "In 2010, 10.2, -10, 10/12 and 14 hexes.",
    ),
    ("Turns 10-12.", "replace: 10, with: 9", "Turns 9-12."),
    ("Turns 10–12.", "replace: 12, with: 13", "Turns 10–13."),
    ("Add +2 or 2.", "replace: 2, with: 3", "Add +2 or 3."),
    ("At 3:1 or 1,300, lose 1.", "replace: 1, with: 2", "At 3:1 or 1,300, lose 2."),
    ("A 4-4-6 moves 6.", "replace: 6, with: 5", "A 4-4-6 moves 5."),
    ("Lose steps—2 at most.", "replace: 2, with: 3", "Lose steps—3 at most."),
    ("Nine and nine and ninety.", "replace: nine, with: six", "Nine and six and ninety."),
    ("The Tug's crew.", "replace: Tug, with: Barge", "The Barge's crew."),
    ("1. Roll.\n2. Add 1.", "replace: 1, with: 2", "1. Roll.\n2. Add 2."),
    # styles of punctuation, wraps and emphasis
    ("A −2 modifier.", "replace: -2, with: -1", "A -1 modifier."),
    (
        "The player’s “best” unit.",
        """replace: 'player''s "best"', with: worst""",
        "The worst unit.",
    ),
    ("Move — then fire.", "replace: Move--then, with: First", "First fire."),
    ("All\nboats fight.", "replace: All boats, with: Two tugs", "Two tugs fight."),
    ("> All\n> boats fight.", "replace: All boats, with: Two tugs", "> Two tugs fight."),
    ("Hex\u00a012 is ﬁne.", "replace: Hex 12 is fine, with: No", "No."),
    ("Cafe\u0301 closes.", "replace: Café, with: Bar", "Bar closes."),
    (
        "The *St. Anne* sails.",
        "replace: The St. Anne sails, with: The St. Mary sails",
        "The *St. Mary* sails.",
    ),
    ("The *St. Anne* sails.", "replace: St. Anne, with: Petrel", "The *Petrel* sails."),
    ("The *St. Anne* sails.", "replace: '*St. Anne*', with: '*Petrel*'", "The *Petrel* sails."),
    ("The *St. Anne* sails.", "replace: Anne, with: '*Mary*'", "The *St. Mary* sails."),
    ("The *St. Anne* sails.", "replace: Anne sails, with: Mary rows", "The *St.* Mary rows."),
    ("The *St. Anne* sails.", "replace: The St., with: Old", "Old *Anne* sails."),
    ("Do **not** count it.", "replace: not count, with: ignore", "Do ignore it."),
    ("Do **not** count it.", "delete: not", "Do count it."),
    ("It is ***very** bad* luck.", "delete: very", "It is *bad* luck."),
    ("Use 2 * 3 or 4\\* here.", "replace: '4*', with: '5'", "Use 2 * 3 or 5 here."),
    (
        "See [the map](http://a.example/map).",
        "replace: map, with: chart",
        "See [the chart](http://a.example/map).",
    ),
    ("| A | B |\n|---|---|\n| 1 | 2 |", "replace: 2, with: 3", "| A | B |\n|---|---|\n| 1 | 3 |"),
    ("It takes\n2. Then stop.", "replace: 2, with: 1", "It takes 1. Then stop."),
    # occurrences
    ("2, 2 and 2", "replace: 2, with: 3, occurrence: 2", "2, 3 and 2"),
    ("2, 2 and 2", "replace: 2, with: 3, occurrence: last", "2, 2 and 3"),
    ("2, 2 and 2", "replace: 2, with: 3, occurrence: all", "3, 3 and 3"),
    # spacing
    ("One big ship.", "delete: big", "One ship."),
    ("One ship only.", "delete: only", "One ship."),
    ("Only one ship.", "delete: Only", "one ship."),
    ("Ships (but not tugs) fire.", "delete: (but not tugs)", "Ships fire."),
    ("Ships (but not tugs) fire.", "delete: but", "Ships (not tugs) fire."),
    ("Ships, however, fire.", "delete: ', however,'", "Ships fire."),
    ("Ships—not tugs—fire.", "delete: —not tugs—", "Ships fire."),
    ("A non-moving ship.", "delete: non-", "A moving ship."),
    ("- One.\n- Two.\n- Three.", "delete: Two.", "- One.\n- Three."),
    ("It must stop.", "insert: at once, after: stop", "It must stop at once."),
    ("It must stop.", "insert: always, before: stop", "It must always stop."),
    ("Ships fire.", "insert: ', if they can,', after: Ships", "Ships, if they can, fire."),
    ("Ships fire.", "insert: ', if they can,', before: fire", "Ships, if they can, fire."),
    ("Fire (once).", "insert: only, before: once", "Fire (only once)."),
    ('Say "go" now.', "insert: never, before: go", 'Say "never go" now.'),
    ("A moving ship.", "insert: non-, before: moving", "A non-moving ship."),
    ("Apply a modifier.", "insert: -1, before: modifier", "Apply a -1 modifier."),
    ("The *Tug* sails.", "insert: never, after: Tug", "The *Tug* never sails."),
    ("The *Tug* sails.", "insert: old, before: Tug", "The old *Tug* sails."),
    # scopes
    (
        "A b. A c.\n\nA d. A e.",
        "at: {paragraph: 2, sentence: last}, replace: A, with: X",
        "A b. A c.\n\nA d. X e.",
    ),
    ("A b. A c.\n\nA d. A e.", "at: {sentence: 3}, replace: A, with: X", "A b. A c.\n\nX d. A e."),
    ("Go b.\n\nStop b.", "at: {item: Stop}, replace: b, with: c", "Go b.\n\nStop c."),
    ("- a\n\n- b\n\nc", "at: {paragraph: 2}, set: d", "- a\n\n- b\n\nd"),
    ("Roll:\n- a\n- b\n\nc", "at: {paragraph: 2}, set: d", "Roll:\n- a\n- b\n\nd"),
    (LIST, "at: {item: 2}, set: Gone.", LIST.replace("Blue: add 2. Then stop.", "Gone.")),
    (LIST, "at: {item: 2}, set: '- Gone.'", LIST.replace("Blue: add 2. Then stop.", "Gone.")),
    (LIST, "at: {item: 1}, remove: true", LIST.replace("- Red: add 1.\n", "")),
    (LIST, "at: {item: Blue}, remove: true", LIST.replace("- Blue: add 2. Then stop.\n", "")),
    (LIST, "at: {item: last}, remove: true", LIST.replace("- Green: add 3.\n", "")),
    (LIST, "at: {item: 2, sentence: 1}, remove: true", LIST.replace("Blue: add 2. ", "")),
    (LIST, "at: {sentence: 2}, remove: true", LIST.replace("- Red: add 1.\n", "")),
    (LIST, "at: {paragraph: 2}, remove: true", "Roll:\n\nDone."),
    (LIST, "at: {paragraph: last}, remove: true", LIST.removesuffix("\n\nDone.")),
    ("- a\n  - b\n  - c\n- d", "at: {item: c}, remove: true", "- a\n  - b\n- d"),
    ("- a\n  - b\n  - c\n- d", "at: {item: 2}, set: e", "- a\n  - b\n  - c\n- e"),
    ("*One. Two.* Three.", "at: {sentence: 1}, remove: true", "*Two.* Three."),
    ("*One. Two.* Three.", "at: {sentence: 2}, set: New.", "*One. New.* Three."),
    ("Old.", "was: Old, set: New.", "New."),
    # append and prepend
    ("One.", "append: Two.", "One. Two."),
    ("One.", "prepend: Zero.", "Zero. One."),
    ("", "append: One.", "One."),
    ("One. Three.", "at: {sentence: 1}, append: Two.", "One. Two. Three."),
    ("One.", "append: Two., as: paragraph", "One.\n\nTwo."),
    (
        "One.\n\nThree.",
        "at: {paragraph: 2}, prepend: Two., as: paragraph",
        "One.\n\nTwo.\n\nThree.",
    ),
    ("- a\n- b", "prepend: Now.", "- Now. a\n- b"),
    (LIST, "append: Grey., as: item", LIST.replace("3.\n", "3.\n- Grey.\n")),
    (LIST, "at: {item: Blue}, prepend: Grey., as: item", LIST.replace("- Blue", "- Grey.\n- Blue")),
    ("1. a\n2. b", "append: c, as: item", "1. a\n2. b\n3. c"),
    ("1. a\n2. c", "at: {item: 1}, append: b, as: item", "1. a\n2. b\n3. c"),
    (
        "8. a\n9. c\n   - d\n\n   e\n\nf",
        "at: {item: 1}, append: b, as: item",
        "8. a\n9. b\n10. c\n    - d\n\n    e\n\nf",
    ),
    ("| A |\n|---|\n| 1 |", "append: Done.", "| A |\n|---|\n| 1 |\n\nDone."),
    ("Take ten.", """append: '"*Fast*" boats.'""", 'Take ten. "*Fast*" boats.'),
    ("Move 1 1/2, 1⁄2, &minus;1 or 1.", "replace: 1, with: 2", "Move 1 1/2, 1⁄2, &minus;1 or 2."),
    (
        "| A | B |\n|---|---|\n| 1 | 2 |",
        'replace: 1, with: "x|\\ny"',
        "| A | B |\n|---|---|\n| x\\| y | 2 |",
    ),
    ("- a b\n- c", 'insert: "x\\n\\ny", after: a', "- a x\n\n  y b\n- c"),
    ("One. Two.\n\nThree.", "delete: Two. Three.", "One."),
    ("Old.", "set: '- a'", "- a"),
    # a placeholder is one word
    (
        "{{gap: a 2. b}} takes 2. End.",
        "at: {sentence: 1}, replace: 2, with: 3",
        "{{gap: a 2. b}} takes 3. End.",
    ),
    ("{{gap: first sentence}}. Stop.", "at: {sentence: 1}, remove: true", "Stop."),
    ("Go {{gap: how far}} now.", "replace: '{{gap: how far}}', with: far", "Go far now."),
]

TOGETHER = [
    ("a b", ["replace: a, with: b", "replace: b, with: a"], "b a"),
    ("a b c d", ["delete: b", "delete: c"], "a d"),
    ("x *b c* y", ["delete: b", "delete: c"], "x y"),
    (
        "One. Two. Three.",
        ["at: {sentence: 1}, remove: true", "at: {sentence: 2}, set: New."],
        "New. Three.",
    ),
    ("One.", ["append: Two.", "append: Three."], "One. Two. Three."),
    ("One.", ["prepend: A.", "prepend: B."], "A. B. One."),
    ("One. Two.", ["at: {sentence: 2}, remove: true", "append: Three."], "One. Three."),
    ("One.", ["append: New., as: paragraph", "append: Two."], "One. Two.\n\nNew."),
    ("- One.", ["prepend: Zero.", "prepend: New., as: item"], "- New.\n- Zero. One."),
    ("One.", ["prepend: Zero.", "prepend: New., as: paragraph"], "New.\n\nZero. One."),
    ("- One.", ["append: New., as: paragraph", "append: Two., as: item"], "- One.\n- Two.\n\nNew."),
    ("1. a", ["append: b, as: item", "append: c, as: item"], "1. a\n2. b\n3. c"),
    ("must stop", ["replace: stop, with: halt", "insert: now, after: stop"], "must halt now"),
    ("a\n\nb\n\nc", ["at: {paragraph: 1}, remove: true", "at: {paragraph: 2}, remove: true"], "c"),
]

MISSES = [
    ("In 2010.", "replace: 10, with: 9", '"10" is not in rule 1.1', "part of a longer"),
    ("Turns 10-12.", "replace: -12, with: -9", '"-12" is not in rule 1.1', "part of a longer"),
    ("Nine boats.", "replace: nine, with: six", '"nine" is not in rule 1.1', "letter case"),
    ("six boats", "replace: nine, with: six", '"nine" is not in rule 1.1', "already there"),
    ("2 or 2", "replace: 2, with: 3", '"2" is in rule 1.1 2 times', "occurrence"),
    ("a a a", "delete: a a", '"a a" is in rule 1.1 2 times', "occurrence"),
    (
        "2 or 2",
        "delete: 2, occurrence: 3",
        '"2" is in rule 1.1 2 times, so there is no occurrence 3',
        "count",
    ),
    ("A. B.", "at: {sentence: 1}, delete: B", '"B" is not in rule 1.1, sentence 1', "outside"),
    ("A. B.", "at: {sentence: 3}, set: C", "rule 1.1 has no sentence 3", "are 2 sentences"),
    (
        "A. B.",
        "at: {sentence: 1}, was: B, remove: true",
        '"B" is not in rule 1.1, sentence 1',
        "outside",
    ),
    (
        "- Red a\n- Red b",
        "at: {item: Red}, set: c",
        'rule 1.1 has 2 items or paragraphs that start "Red"',
        "more",
    ),
    (
        "- Redder",
        "at: {item: Red}, set: c",
        'rule 1.1 has no item or paragraph that starts "Red"',
        "Redder",
    ),
    ("Go {{gap: far}}.", "replace: far, with: near", '"far" is not in rule 1.1', "placeholder"),
    ("| A | B |\n|---|---|", "delete: A B", '"A B" is not in rule 1.1', ""),
    ("- red boats\n- blue boats", "delete: boats blue", '"boats blue" is not in rule 1.1', ""),
    ("Roll again—1 hit.", "replace: -1, with: -2", '"-1" is not in rule 1.1', ""),
    ("Add 2 -1.", "delete: 2-1", '"2-1" is not in rule 1.1', ""),
    ("No list.", "append: a, as: item", "rule 1.1 has no list", "as:"),
    ("A.", "at: title, append: a, as: item", "rule 1.1, title cannot hold a new item", "as:"),
    ("- a\n\nb\n\n- c\n\nd", "append: e, as: item", "rule 1.1 has several lists", "paragraph"),
]

CONFLICTS = [
    ["replace: big red, with: x", "replace: red ship, with: y"],
    ["replace: red, with: x", "replace: red, with: x"],
    ["replace: big red ship, with: big red boat", "insert: old, after: big"],
    ["at: {sentence: 1}, remove: true", "insert: Now, before: One"],
    ["delete: red", "insert: dark, before: red"],
    ["set: x", "delete: big"],
    ["remove: true", "append: More."],
    ["remove: true", "renumber: 1.2"],
    ["renumber: 1.3", "renumber: 1.2"],
]


def edited(tmp_path, text, *edits):
    return game(tmp_path, {"1.1": text}, [f"rule: 1.1, {edit}" for edit in edits])


@pytest.mark.parametrize(("before", "edit", "after"), LANDS)
def test_an_edit_lands_exactly(tmp_path, before, edit, after):
    assert texts_of(edited(tmp_path, before, edit)) == {"1.1": after}


@pytest.mark.parametrize(("before", "edits", "after"), TOGETHER)
def test_a_sheets_edits_all_address_the_text_before_it(tmp_path, before, edits, after):
    assert texts_of(edited(tmp_path, before, *edits)) == {"1.1": after}


@pytest.mark.parametrize(("before", "edit", "message", "hint"), MISSES)
def test_an_edit_that_is_not_exact_is_reported(tmp_path, before, edit, message, hint):
    [problem] = edited(tmp_path, before, edit).check()
    assert (problem.severity, problem.message) == ("error", message)
    assert (problem.place.file, problem.place.line) == ("errata/g/s1.yaml", 2)
    assert problem.hint
    assert hint in problem.hint


@pytest.mark.parametrize("edits", CONFLICTS)
def test_overlapping_edits_are_a_conflict_that_names_both(tmp_path, edits):
    project = edited(tmp_path, "One big red ship. Two.", *edits)
    [message] = messages(project, "error")
    assert message.startswith("conflict: s1/1 and s1/2")
    assert texts_of(project, keep_going=True) == {"1.1": "One big red ship. Two."}


@pytest.mark.parametrize(
    ("before", "edit"),
    [
        ("A *big* ship.", 'replace: big, with: "old\\n\\nnew"'),
        ("Cost is 2*3 and four.", "replace: four, with: 4*5"),
        ("the roll is\nover 6.", "replace: over, with: '>'"),
        ("Rolls > 6 miss.", "delete: Rolls"),
        ("- a", "at: {item: a}, set: '- 2 at night'"),
        ("A | B\n--|--\nx | 2", "delete: x"),
    ],
)
def test_an_edit_that_markdown_would_misread_is_refused(tmp_path, before, edit):
    [message] = messages(edited(tmp_path, before, edit), "error")
    assert message.startswith("rule 1.1 would not print as typed")


def test_a_title_is_edited_like_a_text(tmp_path):
    rules = {"1.1": {"title": "Sea Mines", "text": "Mines."}}
    project = game(tmp_path, rules, ["rule: 1.1, at: title, replace: Mines, with: Nets"])
    rule = rules_of(project)["1.1"]
    assert (rule["title"], rule["text"]) == ("Sea Nets", "Mines.")


def test_each_rule_of_a_list_is_handled_separately(tmp_path):
    project = game(
        tmp_path, {"1.1": "a 2", "1.2": "b 2"}, ["rule: [1.1, 1.2], replace: 2, with: 3"]
    )
    assert texts_of(project) == {"1.1": "a 3", "1.2": "b 3"}


def test_counting_positions_without_was_gets_a_warning(tmp_path):
    project = edited(tmp_path, "A. B.", "at: {sentence: 1}, remove: true")
    assert messages(project, "warning") == ["rule 1.1, sentence 1 is picked by position alone"]
    assert edited(tmp_path, "A. B.", "at: {sentence: 1}, was: A, remove: true").check() == ()


@pytest.mark.parametrize(
    ("edit", "instruction"),
    [
        ("at: {sentence: 1}, remove: true", "Skip the first sentence of the printed rule."),
        (
            "set: New.",
            "Skip the first sentence of the printed rule: the words here take its place.",
        ),
        ("set: '{{gap: first sentence}}. New.'", None),
        ("replace: Stop, with: Go", None),
    ],
)
def test_taking_a_gap_away_leaves_an_instruction(tmp_path, edit, instruction):
    rule = rules_of(edited(tmp_path, "{{gap: first sentence}}. Stop.", edit))["1.1"]
    assert [note["text"] for note in rule["instructions"]] == ([instruction] if instruction else [])
