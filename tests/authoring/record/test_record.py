"""`record`: an edited text, or a new printing, becomes the smallest sheet that gives it."""

import random
import re

import pytest
from ruamel.yaml import YAML

from books import print_pdf
from drafts import SALTMARSH
from tiny import SETUP, game, rows_of, rules_of, run, texts_of, write

SHEET = "errata/g/2025-01-01-changes.yaml"
BOOK = SALTMARSH | {
    "6.1": {
        "title": "Boats",
        "text": "The Ferry starts in {{cell: setup; Ferry; hex}}, and *never* sinks.",
    },
    "6.2": {
        "title": "Order",
        "text": "Do so:\n\n1. Roll.\n2. Move **all** boats.\n3. Fire.\n\n{{table: setup}}",
    },
}


def shown(folder, *what):
    return run(folder, "show", "g", *what).stdout


def record(folder, text, *options):
    write(folder, {"edited.md": text if isinstance(text, bytes) else text.encode()})
    return run(folder, "record", "g", str(folder / "edited.md"), "--date", "2025-01-01", *options)


def changes(folder):
    return YAML(typ="base").load(folder / SHEET)["changes"]


def rules_in(text):
    """Without the lines that only `show` writes, and however it is wrapped."""
    text = re.sub(r"(?m)^> \[Version\].*|^## \S+\n\n> \[Deleted\].*", "", text)
    return [
        re.sub(r" *\| *| +", " ", re.sub("-{3,}", "---", block.strip()))
        for block in text.split("\n\n")
        if block.strip()
    ]


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ("six hexes", "seven hexes", {"rule": "3.1", "replace": "six", "with": "seven"}),
        ("fires at 3", "fires at 2", {"rule": "4.2", "replace": "at 3", "with": "at 2"}),
        ("in 0412", "in 0412", None),
        ("hex 0412", "hex 0413", {"rule": "5.1", "replace": "0412", "with": "0413"}),
        ("may never be", "may be", {"rule": "3.1", "delete": "never"}),
        ("mill wins", "mill at dusk wins", {"rule": "5.3", "insert": "at dusk", "after": "mill"}),
        ("**bogged**", "**mired**", {"rule": "3.4", "replace": "bogged", "with": "mired"}),
        ("loses ties", "loses *ties*", {"rule": "4.1", "replace": "ties", "with": "*ties*"}),
        ("1-2", "1–2", {"rule": "3.2", "replace": "1-2", "with": "1–2"}),
        (
            "Ferry starts in {{",
            "Ferry waits in {{",
            {"rule": "6.1", "replace": "starts", "with": "waits"},
        ),
        (
            "- two leaders;\n",
            "",
            {
                "rule": "3.3",
                "at": {"paragraph": "2", "item": "2"},
                "was": "two leaders;",
                "remove": "true",
            },
        ),
        (
            "mill wins.",
            "mill wins.\n\nTies lose.",
            {"rule": "5.3", "at": {"paragraph": "1"}, "append": "Ties lose.", "as": "paragraph"},
        ),
        ("5.3 Victory", "5.3 Winning", {"rule": "5.3", "at": "title", "set": "Winning"}),
        ("## 5.3", "## 5.4", {"rule": "5.3", "renumber": "5.4"}),
        (
            "| 0301",
            "| 0401",
            {"table": "setup", "row": "Tug", "column": "hex", "was": "0301", "set": "0401"},
        ),
        (
            "mill wins.",
            "mill wins.\n\n> [Question] Any mill? Yes.",
            {"kind": "question", "rule": "5.3", "note": "Any mill? Yes."},
        ),
        ("Wagons keep to", "Wagons\nkeep  to", None),
    ],
)
def test_an_edit_becomes_the_smallest_patch(tmp_path, old, new, patch):
    game(tmp_path, BOOK, tables=[SETUP])
    result = record(tmp_path, shown(tmp_path).replace(old, new))
    assert result.exit_code == 0, result.output
    if patch is None:
        assert result.stdout == "0 changes\nwrote nothing\n"
    else:
        assert [{k: v for k, v in change.items() if k != "id"} for change in changes(tmp_path)] == [
            patch
        ]


WORDS = [
    "the",
    "unit",
    "may",
    "not",
    "3",
    "-1",
    "hexes",
    "*quickly*",
    "**Guard**",
    "(see 3.4)",
    "“so”",
    "it’s",
]


def edit_at_random(text, dice, fresh):
    blocks = text.rstrip("\n").partition("## Table")[0].strip().split("\n\n")
    spots = [n for n, block in enumerate(blocks) if n > 1 and block[0] not in "#>{"]
    n, some = dice.choice(spots), " ".join(dice.choices(WORDS, k=dice.randint(1, 3)))
    lines = blocks[n].split("\n")
    line = dice.randrange(len(lines))
    words = re.findall(r"(?:\{\{.*?\}\}|\S)+", lines[line])
    at = dice.randrange(1, len(words) + 1)
    match dice.choice(
        ["swap"] * 4
        + ["add", "cut", "paragraph", "drop", "split", "item", "rule", "title", "comma"]
    ):
        case "swap":
            words[at : at + dice.randint(1, 2)] = [some]
        case "add":
            words.insert(at, some)
        case "cut" if len(words) > 5:
            del words[at : at + 2]
        case "comma":
            words[at - 1] += "," * words[at - 1].isalpha()
        case "paragraph":
            blocks[n] += f"\n\nAlso {some}."
            lines = None
        case "drop":
            del blocks[n]
            lines = None
        case "split" if len(lines) == 1:
            blocks[n] = blocks[n].replace(". T", ".\n\nT", 1)
            lines = None
        case "item" if lines[line][0] == "-":
            lines.insert(line + 1, f"- one {some};")
        case "rule":
            blocks.append(f"## 7.{fresh} New\n\nHere {some}.")
        case "title":
            blocks = [block + " Again" * block.startswith(f"## 4.{fresh}") for block in blocks]
    if lines:
        lines[line] = " ".join(words)
        blocks[n] = "\n".join(lines)
    return "\n\n".join([*blocks, "## Table" + text.partition("## Table")[2]])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_record_then_show_gives_the_edited_text(tmp_path, seed):
    dice = random.Random(seed)
    game(tmp_path, BOOK, ["rule: 5.2, replace: north, with: south"], tables=[SETUP])
    edited = shown(tmp_path)
    for fresh in range(1, dice.randint(2, 12)):
        edited = edit_at_random(edited, dice, fresh)
    result = record(tmp_path, edited)
    assert result.exit_code == 0, result.output
    assert rules_in(shown(tmp_path)) == rules_in(edited)


def test_a_rule_put_in_between_renumbers_the_rest_and_their_citations(tmp_path):
    game(tmp_path, BOOK, tables=[SETUP])
    edited = (
        shown(tmp_path)
        .replace("3.4", "3.5")
        .replace("## 3.5", "## 3.4 Fords\n\nFords cost 2.\n\n## 3.5")
    )
    record(tmp_path, edited)
    assert [sorted(change) for change in changes(tmp_path)] == [
        ["add", "id", "kind"],
        ["id", "renumber", "rule"],
    ]
    assert rules_in(shown(tmp_path)) == rules_in(edited)


def test_rules_and_rows_that_are_cut_are_removed_but_an_excerpt_removes_none(tmp_path):
    project = game(tmp_path, BOOK, tables=[SETUP])
    record(tmp_path, shown(tmp_path, "5.3").replace("mill", "bridge"), "--name", "a")
    assert len(texts_of(project)) == len(BOOK) and "bridge" in texts_of(project)["5.3"]
    edited = re.sub(r"(?s)## 4\.0.*?(?=## 5\.1)", "", shown(tmp_path)).replace("| Barge", "| Punt")
    record(tmp_path, re.sub(r"\| Tug.*\n", "| Raft | 0101 | 1/1 |\n", edited), "--name", "b")
    assert not any(texts_of(project).get(number) for number in ("4.1", "4.2", "4.3"))
    assert [row[0] for row in rows_of(project)] == ["Ferry", "Raft", "Punt"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_text_may_be_saved_in_any_usual_way(tmp_path, encoding):
    game(tmp_path, BOOK, ["rule: 3.4, note: It’s mud."], tables=[SETUP])
    record(tmp_path, shown(tmp_path).replace("six", "ten").replace("\n", "\r\n").encode(encoding))
    assert [change["with"] for change in changes(tmp_path)] == ["ten"]


def test_long_passages_are_pointed_out(tmp_path):
    game(tmp_path, BOOK, tables=[SETUP])
    assert (
        "long passages"
        not in record(tmp_path, shown(tmp_path).replace("six", "ten"), "--dry-run").stderr
    )
    result = record(
        tmp_path, shown(tmp_path).replace("mill wins.", "mill wins." + " And so on." * 40)
    )
    assert "carries long passages of the book" in result.stderr and "5.3" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[Version] s1", "[Version] base", "this is the text of version base"),
        ("## 5.3", "## 5.2", "there are two rules 5.2"),
        ("## 4.0 Combat\n\n", "", "rule 4.0 is gone, but 4.1 under it is not"),
        ("Mud.", "Clay.", "this note is not as the book has it"),
        ("| Speed |", "| Knots |", "no longer has its columns"),
        ("Ferry; hex", "Ferri; hex", 'unknown row "Ferri"'),
        ("## 3.0", "Hello\n\n## 3.0", "stands under no rule"),
    ],
)
def test_what_cannot_be_recorded_is_refused_with_its_place(tmp_path, old, new, message):
    game(tmp_path, BOOK, ["rule: 3.4, note: Mud."], tables=[SETUP])
    result = record(tmp_path, shown(tmp_path).replace(old, new))
    assert result.exit_code == 1 and message in result.stderr and "edited.md:" in result.stderr
    assert not (tmp_path / SHEET).exists()


def test_a_sheet_is_not_overwritten_and_an_empty_file_is_refused(tmp_path):
    game(tmp_path, BOOK, tables=[SETUP])
    assert "is empty" in record(tmp_path, b"").stderr
    record(tmp_path, shown(tmp_path).replace("six", "ten"))
    again = shown(tmp_path).replace("ten", "two")
    assert "there is already a sheet" in record(tmp_path, again).stderr
    assert record(tmp_path, again, "--force").exit_code == 0
    assert [(change["replace"], change["with"]) for change in changes(tmp_path)] == [("six", "two")]


@pytest.mark.slow
def test_a_new_printing_gives_its_changes_and_placeholders_survive(tmp_path):
    rules = {n: rule for n, rule in BOOK.items() if n not in ("3.3", "4.3", "6.2")}
    project = game(tmp_path, rules, tables=[SETUP])
    html = "".join(
        f"<h3>{n} {rule['title']}</h3>"
        + "".join(f"<p>{part}</p>" for part in rule["text"].replace("*", "").split("\n\n"))
        for n, rule in rules_of(project).items()
    )
    for old, new in {
        "six hexes": "ten hexes",
        "0712": "0713",
        "is bogged": "is mired",
        "mill wins.": "mill wins.</p><p>Ties lose.",
    }.items():
        html = html.replace(old, new)
    print_pdf(tmp_path / "second.pdf", html, columns=2, css="p {hyphens: auto}")
    result = run(tmp_path, "record", "g", str(tmp_path / "second.pdf"), "--date", "2025-01-01")
    assert result.exit_code == 0, result.output
    assert [change["id"] for change in changes(tmp_path)] == ["3.1", "3.4", "5.3", "setup"]
    texts = texts_of(project)
    assert "**mired**" in texts["3.4"] and texts["5.3"].endswith("wins.\n\nTies lose.")
    assert "0713" in texts["6.1"] and "{{cell: setup; Ferry; hex}}" in shown(tmp_path, "6.1")
