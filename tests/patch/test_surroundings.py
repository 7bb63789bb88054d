"""An edit leaves the blocks, punctuation and spacing round it sound, in any language, or says so."""

import itertools
import json
import random
import re

import pytest

from livingrules.prose.markdown import parse
from tiny import game, messages, texts_of

NESTED = "1. Roll.\n2. Add:\n   - Woods +1\n   - Hills +2\n3. Move."


def remove(**at):
    return {"at": at, "remove": True}


def swap(old, new, **more):
    return {"replace": old, "with": new, **more}


BLOCKS = [
    ("Steps:\n1. Roll.\n2. Add.", remove(item="Roll"), "Steps:\n\n2. Add."),
    ("Steps:\n1. Roll.\n2. Add.", {"delete": "Roll."}, "Steps:\n\n2. Add."),
    ("Steps:\n1. Roll.\n2. Add.", remove(item="Add"), "Steps:\n1. Roll."),
    ("Steps:\n- Roll.\n- Add.", remove(item="Roll"), "Steps:\n- Add."),
    ("- Go:\n  1. Roll.\n  2. Add.", remove(item="Roll"), "- Go:\n\n  2. Add."),
    ("> Go:\n> 1. Roll.\n> 2. Add.", remove(item="Roll"), "> Go:\n>\n> 2. Add."),
    ("Go.\n# Head\nStop.", {"delete": "Head"}, "Go.\n\nStop."),
    ("- Go.\n# Head\nStop.", {"delete": "Head"}, "- Go.\n\nStop."),
    ("> One.\n> Two.", {"delete": "One."}, "> Two."),
    ("> One.\n> Two.\n> Three.", {"delete": "Two."}, "> One.\n> Three."),
    ("> One.\n> Two.", {"delete": "Two."}, "> One."),
    ("> One. Two.", swap("One.", "A.\n\nB."), "> A.\n>\n> B. Two."),
    ("One. Two.\n\nThree. Four.", {"delete": "Two. Three."}, "One.\n\nFour."),
    ("- One. Two.\n- Three. Four.", {"delete": "Two. Three."}, "- One.\n- Four."),
    ("One.\n\n- Two. Three.", {"delete": "One. Two."}, "- Three."),
    ("- One. Two.\n- Three. Four.", swap("Two. Three.", "New."), "- One. New.\n- Four."),
    ("One.\n\nTwo.", swap("One.\n\nTwo.", "One. Two."), "One. Two."),
    ("- a\n- b\n- c", swap("- a\n- b", "- x\n- y"), "- x\n- y\n- c"),
    ("- a\n- b\n- c", swap("a\n- b", "x\n- y"), "- x\n- y\n- c"),
    ("- One.\n- Two.\n- Three.", swap("One. Two.", "Both."), "- Both.\n- Three."),
    ("> One.\n\nTwo.", swap("One. Two.", "Both."), "> Both."),
    ("Use a or b.", swap("a or b", "these:\n- a\n- b"), "Use these:\n- a\n- b."),
    (NESTED, {"at": {"item": 2}, "append": "Cap."}, NESTED.replace("+2", "+2\n\n   Cap.")),
    (NESTED, {"at": {"item": "Hills"}, "append": "each"}, NESTED.replace("+2", "+2 each")),
    ("- Add:\n  - Woods.", {"append": "Cap."}, "- Add:\n  - Woods.\n\nCap."),
    ("- Woods +1\n- Hills +2", {"append": "Cap."}, "- Woods +1\n- Hills +2\n\nCap."),
    ("- Go.\n  > Hint.\n- b", {"at": {"item": 1}, "append": "Cap."}, "- Go.\n  > Hint.\n\n  Cap.\n- b"),
]  # fmt: skip

NUMBERS = [
    ("Zahle 2,5 oder 5.", swap("5", "7"), "Zahle 2,5 oder 7."),
    ("Zahle 2,5 Punkte.", swap("2,5", "3,5"), "Zahle 3,5 Punkte."),
    ("On 3,4,5 it hits.", swap("3", "2"), "On 2,4,5 it hits."),
    ("On 3,4,5 it hits.", swap("4", "2"), "On 3,2,5 it hits."),
    ("On 3,4,5 it hits.", swap("5", "6"), "On 3,4,6 it hits."),
    ("On 2, 5 it hits.", swap("5", "6"), "On 2, 6 it hits."),
    ("Hexes 0712,0713.", swap("0713", "0714"), "Hexes 0712,0714."),
    ("Hexes 101 102.", swap("102", "103"), "Hexes 101 103."),
    ("Pay 1 000 or 1.", swap("1", "2"), "Pay 1 000 or 2."),
    ("Pay 1\u202f000.", swap("1 000", "900"), "Pay 900."),
    ("|A|B|\n|-|-|\n| 2 | 100 |", swap("100", "90"), "|A|B|\n|-|-|\n| 2 | 90 |"),
    ("|A|B|\n|-|-|\n| 2 | 1/2 |", swap("1/2", "1"), "|A|B|\n|-|-|\n| 2 | 1 |"),
]

LANGUAGES = [
    ("Voir « la carte ».", {"delete": "la"}, "Voir « carte »."),
    ("Voir «\xa0la carte\xa0».", {"delete": "carte"}, "Voir «\xa0la\xa0»."),
    ("Voir «\xa0carte\xa0».", {"insert": "la", "before": "carte"}, "Voir «\xa0la carte\xa0»."),
    ("Voir « carte » ici.", {"insert": "bien", "after": "carte »"}, "Voir « carte » bien ici."),
    ("Voir « carte » ici même.", {"delete": "ici"}, "Voir « carte » même."),
    ("Un dé rouge\u202f; puis.", {"delete": "rouge"}, "Un dé\u202f; puis."),
    ("Un dé : six.", {"insert": "rouge", "after": "dé"}, "Un dé rouge : six."),
    ("Un dé\xa0: six.", {"delete": ":"}, "Un dé six."),
    ("Un dé\xa0: six.", swap(":", ";"), "Un dé\xa0; six."),
    ("Un dé\xa0: six.", swap(":", ","), "Un dé, six."),
    ("Un dé six.", swap("dé", "dé\xa0:"), "Un dé\xa0: six."),
    ("Dé\xa0: un, deux.", swap(",", ";"), "Dé\xa0: un\xa0; deux."),
    ("Perd 50\xa0% net.", swap("50", "25"), "Perd 25\xa0% net."),
    ("Die „Karte“ ist gut.", {"delete": "ist"}, "Die „Karte“ gut."),
    ("Die „rote Karte“.", {"delete": "Karte"}, "Die „rote“."),
    ("Die „rote Karte“.", {"delete": "rote"}, "Die „Karte“."),
    ("Die alte »rote Karte« da.", {"delete": "alte"}, "Die »rote Karte« da."),
    ("Die »rote Karte« da.", {"delete": "rote"}, "Die »Karte« da."),
    ("Die »Karte« ist da.", {"delete": "ist"}, "Die »Karte« da."),
    ("¿Ya puede mover?", {"delete": "Ya"}, "¿puede mover?"),
    ("每个单位移动三格。", swap("三", "四"), "每个单位移动四格。"),
    ("每个单位移动三格。", swap("三", "4"), "每个单位移动4格。"),
    ("移动 3 格。", swap("3", "4"), "移动 4 格。"),
    ("移动 3 格。", {"delete": "3"}, "移动格。"),
    ("每个单位移动三格。", {"delete": "单位"}, "每个移动三格。"),
    ("单位移动。", {"insert": "可以", "before": "移动"}, "单位可以移动。"),
    ("单位移动。", {"append": "然后停止。"}, "单位移动。然后停止。"),
    ("单位移\n动三格。", swap("移动", "后退"), "单位后退三格。"),
    ("十三格或三格。", swap("三", "四"), "十三格或四格。"),
    ("修正-1或1。", swap("1", "2"), "修正-1或2。"),
    ("ユニットは3ヘクス動く。", swap("ヘクス", "マス"), "ユニットは3マス動く。"),
    ("駒が動くか。", swap("か", "よ"), "駒が動くよ。"),
    ("Move the piece.", {"insert": "将", "after": "the"}, "Move the 将 piece."),
    ("कमी कम", swap("कम", "दो"), "कमी दो"),
    ("移动。\n\n停止。", {**remove(sentence=2), "was": "停止"}, "移动。"),
]

REFUSED = [
    ("Zahle 2,5.", swap("5", "7"), "is not in"),
    ("Zahle 2,5.", swap("2", "7"), "is not in"),
    ("Zahle 1.000,50.", swap("50", "7"), "is not in"),
    ("Pi ist 3,1416.", swap("3", "4"), "is not in"),
    ("Pay 1,000.", swap("000", "500"), "is not in"),
    ("Pay 12 500.", swap("500", "600"), "is not in"),
    ("Pay 250\xa0500.", swap("250", "600"), "is not in"),
    ("On 1,2 or 2.", swap("2", "3", occurrence="all"), "may or may not"),
    ("On 1,2 or 2 or 2.", swap("2", "3", occurrence=2), "may or may not"),
    ("移动三格。然后停止。", remove(sentence=1), "cannot be counted"),
    ("移动！然后停止。", remove(sentence="last"), "cannot be counted"),
    ("一。二。\n\n三。", remove(sentence=2), "cannot be counted"),
    ("هل تتحرك؟ توقف.", remove(sentence=1), "cannot be counted"),
    ("चलो। रुको।", remove(sentence=1), "cannot be counted"),
    ("Dire « Halte ! » Puis tirer.", remove(sentence=1), "cannot be counted"),
    ("Sag „Halt.“ Dann geh.", remove(sentence=1), "cannot be counted"),
    ("Nimm z. B. zwei. Geh.", remove(sentence=2), "cannot be counted"),
    ("- One.\n\n  Two.", {"delete": "One."}, "would change the layout"),
    ("One. Two.", swap("One.", "Use:\n- a\n- b"), "would change the layout"),
    ("Turn 1. Then stop.", {"delete": "Turn"}, "would "),
    ("- a\n\nb\n\n  c", remove(paragraph=2), "would change the layout"),
]

STRANDED = [
    ("Units move, fire, and stop.", {"delete": "fire"}),
    ("Units move, *fire*, and stop.", {"delete": "fire"}),
    ("Units move, then stop.", {"delete": "then stop"}),
    ("Units move; stop.", {"delete": "stop."}),
    ("Units (see below) move.", {"delete": "see below"}),
    ("Units (tanks, guns) move.", {"delete": "tanks"}),
    ("Units (tanks, guns) move.", {"delete": "guns"}),
    ("Units—even tanks—stop.", {"delete": "even tanks"}),
    ("Units – even tanks – stop.", {"delete": "even tanks"}),
    ("Units -- even tanks -- stop.", {"delete": "even tanks"}),
    ("Units stop—always.", {"delete": "always"}),
    ('Say "go" now.', {"delete": "go"}),
    ("Say “go” now.", {"delete": "go"}),
    ("Dire « va » ici.", {"delete": "va"}),
    ("However, go.", {"delete": "However"}),
    ("- Stop.\n- However, go.", {"delete": "However"}),
    ("Stop. However, go.", {"delete": "However"}),
    ("Stop. Go. Wait.", {"delete": "Go"}),
    ("Stop.", {"append": ", or go."}),
    ("Stop now.", swap("now", "at once.")),
    ("Move, fire.", {"insert": ", rally,", "after": "Move"}),
    ("Roll a/b/c.", {"delete": "b"}),
    ("移动，射击，停止。", {"delete": "射击"}),
    ("单位（见下）移动。", {"delete": "见下"}),
]

SOUND = [
    ("Units move, fire, and stop.", {"delete": "fire,"}),
    ("Units move,, fire.", swap("fire", "stop")),
    ("Use tanks, or guns.", {"insert": "etc.", "after": "tanks"}),
    ("Use tanks, or guns.", swap("tanks", "the U.S.")),
    ("Add: 2.", swap("2", ".5")),
    ("Add — 2.", swap("2", "-1")),
    ('Say "go" or "stop".', {"delete": "or"}),
    ("Say “go,” then stop.", swap("go", "run")),
    ("- a,\n- b,\n- c.", remove(item="b")),
    ("Go (far), then stop.", swap("far", "how far?")),
    ("Wait, go.", swap("Wait", "Wait...")),
    ("Use these:\n\nGo.", remove(item="Go")),
]


def edited(tmp_path, text, *edits):
    changes = [json.dumps({"rule": "1.1", **edit}, ensure_ascii=False)[1:-1] for edit in edits]
    return game(tmp_path, {"1.1": text}, changes)


@pytest.mark.parametrize(("before", "edit", "after"), BLOCKS + NUMBERS + LANGUAGES)
def test_an_edit_keeps_its_surroundings(tmp_path, before, edit, after):
    assert texts_of(edited(tmp_path, before, edit)) == {"1.1": after}


@pytest.mark.parametrize(("before", "edit", "words"), REFUSED)
def test_an_edit_that_would_be_a_guess_is_refused(tmp_path, before, edit, words):
    [problem] = [one for one in edited(tmp_path, before, edit).check() if one.severity == "error"]
    assert words in problem.message
    assert problem.hint


@pytest.mark.parametrize(("before", "edit"), STRANDED)
def test_stranded_punctuation_gets_a_warning(tmp_path, before, edit):
    [message] = messages(edited(tmp_path, before, edit), "warning")
    assert message.startswith("s1/1 leaves stray punctuation in rule 1.1")


@pytest.mark.parametrize(("before", "edit"), SOUND)
def test_sound_punctuation_gets_none(tmp_path, before, edit):
    assert edited(tmp_path, before, edit).check() == ()


def test_stranded_punctuation_is_settled_by_mending_or_by_checking_it(tmp_path):
    cut = {"delete": "b"}
    assert edited(tmp_path, "a (b) c", {**cut, "checked": ["1.1"]}).check() == ()
    assert edited(tmp_path, "a (b) c", cut, {"delete": "("}, {"delete": ")"}).check() == ()


def test_only_the_edit_that_would_misprint_is_refused(tmp_path):
    project = edited(tmp_path, "Go far.\n\nRolls > 6 miss.", swap("far", "on"), {"delete": "Rolls"})
    assert texts_of(project, keep_going=True) == {"1.1": "Go on.\n\nRolls > 6 miss."}


def random_blocks(seeded, words, depth=0):
    """Lines of paragraphs, headings, quotations and lists, in which every word is unique."""

    def sentences():
        return [f"W{next(words)} w{next(words)}." for _ in range(seeded.randint(1, 2))]

    lines = sentences()
    kind = seeded.choice(["", "-", "1.", "1.", ">", "#"] if depth < 2 else [""])
    if kind == "#":
        return [*lines, f"# W{next(words)}", *sentences()]
    for number in range(1, seeded.randint(2, 4) if kind else 1):
        marker = f"{number}. " if kind == "1." else f"{kind} "
        first, *rest = random_blocks(seeded, words, depth + 1)
        margin = marker if kind == ">" else " " * len(marker)
        lines += [marker + first, *(margin + line for line in rest), *[">"] * (kind == ">")]
    return lines


def blocks_by_word(text):
    """For each word, the blocks that it is in, and all the words of the innermost."""
    found, tags = {}, []
    for token in parse(text):
        tags = [*tags, token.tag] if token.nesting == 1 else tags[: len(tags) + token.nesting]
        words = set(re.findall(r"W\d+", token.content))
        found |= dict.fromkeys(words, (tags, words))
    return found


@pytest.mark.slow
def test_random_cuts_leave_the_other_words_in_their_blocks(tmp_path):
    seeded, words = random.Random(1), itertools.count()
    rules = {f"1.{n}": "\n".join(random_blocks(seeded, words)) for n in range(1, 150)}
    cuts = [
        f"rule: {number}, delete: {sentence}"
        for number, text in rules.items()
        for sentence in re.findall(r"W\d+(?: w\d+\.)?", text)
        if seeded.random() < 0.3
    ]
    project = game(tmp_path, rules, cuts)
    assert len(messages(project, "error")) < len(cuts) / 10
    for number, text in texts_of(project, keep_going=True).items():
        before, after = blocks_by_word(rules[number]), blocks_by_word(text)
        assert after == {word: (before[word][0], before[word][1] & set(after)) for word in after}


def test_the_checks_see_across_a_long_rule(tmp_path):
    filler = "\n\n".join(f"Paragraph p{n} has its own words." for n in range(100))
    text = f"Boats stop at night. Set up in hex 3308.\n\n{filler}\n\nLeave hex 3308 empty."
    edits = swap("3308", "3521", occurrence=1), {"append": "Boats stop at night."}
    survivor, doubled = sorted(messages(edited(tmp_path, text, *edits), "warning"))
    assert '"3308" still stands' in survivor
    assert "already has those words" in doubled
