"""The errata sheet and the change log lead a reader to the very words that changed."""

import random
import re

import pypdfium2
import pytest
from markupsafe import Markup

from cutouts import edition_of
from errata_sheets import WIND, printed
from livingrules.publish.compose.changelog import change_log
from livingrules.publish.errata_sheet.entries import errata_entries
from tiny import SETUP, game, run, texts_of

LIST = "Place garrisons as follows: 1 in Ashby, 1 in Brill, 1 in Corfe, 1 in Deal."
BRILL = "Read “2 in Brill” (not “1 in Brill”)."
TABLE = "| Boat | Cost | Crew |\n|---|---|---|\n| Barge | 2 | 2 |\n| Tug | 2 | 1 |"
TWINS = "Red boats sail first. They pay one coin.\n\nBlue boats sail last. They pay one coin."
FILLER = " ".join(f"Harbour {n} is shut in winter." for n in range(11, 19))


def sheet_of(folder, **spec):
    entries = errata_entries(edition_of(folder, **spec))
    phrases = (phrase for entry in entries for phrase in entry.phrases)
    return [f"{one.lead.striptags()} {one.text.text}".strip() for one in phrases]


def log_of(folder, **spec):
    sheets = change_log(edition_of(folder, **spec))
    return [f"{one.subject} {'; '.join(one.deeds)}" for sheet in sheets for one in sheet.entries]


@pytest.mark.parametrize(
    "edit",
    [
        "replace: 'Ashby, 1', with: 'Ashby, 2'",
        "replace: 1, with: 2, occurrence: 2",
        "replace: 1 in Brill, with: 2 in Brill",
        "replace: '1 in Brill, 1 in', with: '2 in Brill, 1 in'",
        f"replace: '{LIST}', with: '{LIST.replace('1 in B', '2 in B')}'",
    ],
)
def test_the_quote_does_not_depend_on_the_anchor(tmp_path, edit):
    game(tmp_path, {"1.1": LIST}, [f"rule: 1.1, {edit}"])
    assert sheet_of(tmp_path) == [BRILL]
    assert log_of(tmp_path) == ["1.1 “2 in Brill” (not “1 in Brill”)"]


CASES = [
    ("Set up: Ashby, 1; Brill, 1; Corfe, 1.", "replace: '1; Corfe', with: '2; Corfe'", "Read “Brill, 2” (not “Brill, 1”)."),
    ("Ashby: 1, Brill: 1, Corfe: 1.", "replace: '1, Brill', with: '2, Brill'", "Read “Ashby: 2” (not “Ashby: 1”)."),
    ("Put 1 in Ashby, 1 in Brill and 1 in Corfe.", "replace: and 1, with: and 2", "Read “2 in Corfe” (not “1 in Corfe”)."),
    ("Put 1 in Ashby, 1 in Brill, and 1 in Corfe.", "replace: and 1, with: and 2", "Read “2 in Corfe” (not “1 in Corfe”)."),
    ("Garrison the towns (1 in Ashby, 1 in Brill, 1 in Corfe) now.", "replace: 'Ashby, 1', with: 'Ashby, 2'", BRILL),
    ("- 1 in Ashby\n- 1 in Brill", "replace: 1, with: 2, occurrence: 2", BRILL),
    ("Use *1 in Ashby*, **1** in\nBrill, 1 in Corfe.", "replace: 'Ashby, 1', with: 'Ashby, 2'", BRILL),
    ("驻军：甲城1个，乙城1个，丙城1个。", "replace: 乙, with: 丁", "Read 丁城1个 (not 乙城1个)."),
    (LIST, "replace: 'Brill, 1', with: 'Bree, 2'", "Read “1 in Bree, 2 in Corfe” (not “1 in Brill, 1 in Corfe”)."),
    (LIST, "delete: 'Ashby, 1 in'", "Delete “1 in Ashby”."),
    (LIST, "replace: 'Ashby, 1 in Brill, 1', with: 'Ashby, 1'", "Delete “1 in Brill”."),
    (LIST, "insert: fort, after: 'Ashby, 1'", "Read “1 fort in Brill” (not “1 in Brill”)."),
    (LIST, "insert: 'in Eye, 1', after: 'Brill, 1'", "Insert “1 in Eye,” after “1 in Brill,”."),
    ("Visit Ashby, the “Isles,” Brill, and Corfe.", "delete: 'Brill,'", "Delete “Brill”."),
    ("Roll once. Then roll twice.", "replace: roll, with: draw", "Read “draw twice” (not “roll twice”)."),
    ("On Game-Turn 3 it rains.", "replace: Turn, with: Year", "Read Game-Year (not Game-Turn)."),
    ("Take the red die and the red cube.", "delete: red, occurrence: 2", "Delete “red” in “red cube”."),
    ("Boats stop, at dusk.", "replace: 'stop,', with: stop", "Delete “,” in “stop,”."),
    (TWINS, "replace: one, with: no, occurrence: 2", "In the paragraph that starts “Blue boats sail”, read no (not one)."),
    ("Red boats sail. Pay. Pay.", "replace: Pay, with: Row, occurrence: 2",
     "Read Row (not Pay) at the second occurrence in the text."),
    (TABLE, "replace: 2, with: 3, occurrence: 2", "In row “Barge”, column “Crew” of the table, read 3 (not 2)."),
    (f"Stop. {FILLER}", "at: {sentence: 4}, remove: true, was: shut", "Delete the sentence “Harbour 13 is shut in winter.”"),
    ("Sail to {{cell: setup; Tug; hex}} or 0301 now.", "replace: 0301, with: 0909", "Read “0909 now” (not “0301 now”)."),
    ("Go now. Wait. Go home.", "replace: Go, with: \"Rest.\\n\\nRow\", occurrence: 2",
     "Replace “Go” in “Go home” with: Rest.\n\nRow"),
    ("Land on turn 2. These boats stop.", "replace: 2. These, with: 2. Those", "Read Those (not These)."),
    ("The box holds a red box.", "replace: box., with: bag", "Read “red bag” (not “red box.”)."),
    ("Go now. Wait.", "insert: \"Rest.\\n\\nRow.\", after: now.", "Insert after “now.”: Rest.\n\nRow."),
]  # fmt: skip


@pytest.mark.parametrize(("text", "edit", "words"), CASES)
def test_a_quote_is_whole_and_stands_once(tmp_path, text, edit, words):
    game(tmp_path, {"1.1": text}, [f"rule: 1.1, {edit}"], tables=[SETUP])
    assert sheet_of(tmp_path) == [words]


@pytest.mark.slow
def test_a_reader_who_follows_the_sheet_gets_the_corrected_rule(tmp_path):
    chance, rules, changes = random.Random(1), {}, []
    for n in range(1, 61):
        lines = [
            f"{' '.join(chance.choices(['oar', 'tug', 'net', 'cod', 'bay', 'fog'], k=chance.randint(3, 9)))}."
            for _ in range(chance.randint(1, 30))
        ]
        rules[f"1.{n}"] = "\n\n".join(f"Part p{k} {line}" for k, line in enumerate(lines))
        word = chance.choice(lines).split()[1]
        edit = chance.choice([f"replace: {word}, with: eel", f"insert: eel, after: {word}"])
        which = chance.randint(1, rules[f"1.{n}"].count(word))
        changes.append(f"rule: 1.{n}, {edit}, occurrence: {which}")
    corrected = texts_of(game(tmp_path, rules, changes))
    for (number, text), entry in zip(rules.items(), sheet_of(tmp_path), strict=True):
        *opening, new, old = re.findall(
            "“(.*?)”", re.sub(r"(eel) \(not (\w+)", r"“\1” (not “\2”", entry)
        )
        new = f"{old} eel" if " after " in entry else f"eel {old}" if " before " in entry else new
        start = text.index(opening[0]) if opening else 0
        part = text[start:].split("\n")[0] if opening else text
        assert part.count(old) == 1, entry
        assert text[:start] + text[start:].replace(old, new, 1) == corrected[number], entry


def test_two_edits_of_one_entry_agree(tmp_path):
    edits = ["replace: 'Ashby, 1', with: 'Ashby, 2'", "replace: Brill, with: Bree"]
    game(tmp_path, {"1.1": LIST}, [f"rule: 1.1, {edit}" for edit in edits])
    assert set(sheet_of(tmp_path)) == {"Read “2 in Bree” (not “1 in Brill”)."}


def test_a_count_is_not_given_where_another_entry_shifts_it(tmp_path):
    edits = ["at: {sentence: 1}, remove: true", "at: {sentence: 2}, set: Rest."]
    game(tmp_path, {"1.1": "Sail. Row. Swim."}, [f"rule: 1.1, {edit}" for edit in edits])
    assert sheet_of(tmp_path) == [
        "Delete the sentence “Sail.”",
        "The sentence “Row.” should read: Rest.",
    ]


def test_a_twin_that_an_earlier_sheet_took_out_is_still_on_the_paper(tmp_path):
    first, second = "replace: nine boats, with: rafts", "replace: nine, with: ten"
    rules = {"1.1": "Take nine boats and nine oars."}
    game(tmp_path, rules, [f"rule: 1.1, {first}"], [f"rule: 1.1, {second}"])
    assert sheet_of(tmp_path)[1] == "Read “ten oars” (not “nine oars”)."
    assert sheet_of(tmp_path, marks="s1") == ["Read ten (not nine)."]


def test_a_cell_that_was_found_by_its_words_is_named(tmp_path):
    change = "table: setup, replace: 3/4, with: 1/2, occurrence: 2"
    game(tmp_path, {"1.1": "Sail."}, [change], tables=[SETUP])
    assert sheet_of(tmp_path) == ["Tug, speed: read 1/2 (not 3/4)."]


def test_the_log_gives_the_number_in_the_copy_and_what_was_withdrawn(tmp_path):
    later = ["withdraw: s1/1", "rule: 1.2, renumber: 1.5"]
    game(tmp_path, {"1.1": LIST, "1.2": "Row."}, ["rule: 1.1, replace: Deal, with: Eye"], later)
    assert sorted(log_of(tmp_path, marks="s1")) == [
        "1.1 withdrew change 1 of s1, which said: “1 in Eye” (not “1 in Deal”)",
        "1.5 (was 1.2) renumbered from 1.2 to 1.5",
    ]


NAMED = {
    "1.0": {"title": "Rules", "text": "Move."},
    "zq-tide": {"title": "Check the Tide", "text": "It is high."},
    "2.0": {"title": "Night", "text": "Rest."},
    "zq-tide-2": {"title": "Check the Tide", "text": "It is low."},
    "zq-bare": "Oars are free to all boats in the harbour.",
    "zq-moon": {"title": "Moon", "text": "It is full."},
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            "id: zq-tide-2, rule: zq-tide-2, remove: true",
            "Check the Tide (after 2.0) Delete this rule.",
        ),
        ("rule: zq-bare, replace: free, with: lent", "Oars are"),
        ("rule: 1.0, superseded_by: zq-moon", "use rule “Moon” instead"),
        ("rule: zq-moon, renumber: 3.0", "3.0 Moon (“Moon” in your copy)"),
        ("rule: zq-moon, renumber: zq-sun", "Moon"),
        ("id: zq-moon, rule: zq-moon, at: title, set: Sun", "Sun (“Moon” in your copy)"),
        ("rule: 1.0, append: '{{rule: zq-moon}}'", "the text of rule “Moon”"),
        ("table: wind, part: modifiers, row: zqgale, remove: true", "the modifier “In a gale”"),
        ("table: wind, part: modifiers, row: zqgale, column: add, set: +2", "“In a gale”"),
    ],
)
def test_no_internal_id_is_printed(tmp_path, change, words):
    game(tmp_path, NAMED, [change], tables=[WIND.replace("id: gale", "id: zqgale")])
    texts = [printed(tmp_path), *log_of(tmp_path), run(tmp_path, "diff", "g").stdout]
    texts += [run(tmp_path, "history", "g", name).stdout for name in ("1.0", "zq-moon")]
    assert words in texts[0]
    assert "zq" not in " ".join(texts)


@pytest.mark.slow
def test_a_deleted_named_rule_leaves_its_title(tmp_path):
    project = game(
        tmp_path, NAMED, ["rule: zq-moon, remove: true", "rule: 1.0, superseded_by: zq-tide"]
    )
    for path in project.build(only=["rulebook", "slips"]).files:
        with pypdfium2.PdfDocument(path) as pdf:
            text = " ".join(page.get_textpage().get_text_range() for page in pdf)
        assert "Moon" in text
        assert "zq" not in text


def test_a_note_names_its_sentence_in_a_long_rule(tmp_path):
    game(tmp_path, {"1.1": FILLER}, ["rule: 1.1, at: {sentence: 3}, note: Ice."])
    assert sheet_of(tmp_path) == ["Note (the sentence “Harbour 13 is shut in winter.”): Ice."]


@pytest.mark.slow
def test_named_rules_go_by_title_on_the_web_and_in_verify(tmp_path):
    changes = ["rule: zq-head, remove: true", "rule: 1.0, superseded_by: zq-moon"]
    changes.append("rule: zq-moon, replace: full, with: new")
    project = game(tmp_path, NAMED | {"zq-head": {"title": "Storms"}}, changes)
    files = project.build().files
    page = next(path for path in files if path.suffix == ".html").read_text("utf-8")
    shown = Markup(re.sub(r"(?s)<(script|style).*?</\1>", "", page)).striptags()
    assert "Storms" in shown
    assert "zq" not in shown
    assert run(tmp_path, "verify", "g").exit_code == 0
