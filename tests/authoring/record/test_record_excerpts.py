"""`record` removes what a file merely lacks only when it is told to."""

import json

import pytest

from books import print_pdf
from tiny import SETUP, game, rows_of, rules_of, run, texts_of, write

BOOK = {
    "1.0": {"title": "Components"},
    "1.1": "A game has one paper map and forty cards.",
    "2.0": {"title": "Movement", "text": "Units move in any order that their owner likes."},
    "2.1": "Cavalry may move six hexes in each friendly phase.",
    "2.2": "Guns need a road to move at all. In rain they stay put.\n\nMules may carry the light ones.",
    "2.3": "A ferry carries one unit across the estuary each turn.",
    "3.0": {"title": "Combat"},
    "3.1": "The attacker rolls one die and reads the result from the chart.",
    "3.2": "A routed unit retreats two hexes toward its own camp, and then it rests for a turn.",
}
SEVEN = {"2.1": BOOK["2.1"].replace("six", "seven")}


def blocks(*numbers):
    """Each rule's paragraphs, as a book prints them; a heading starts with ##."""
    for number in numbers:
        rule = (BOOK | SEVEN)[number]
        whole = (
            f"{number} {rule}"
            if isinstance(rule, str)
            else f"## {number} {rule['title']}\n\n{rule.get('text', '')}"
        )
        yield from filter(None, whole.split("\n\n"))


def printing(*numbers):
    return "\n\n".join(blocks(*numbers))


def record(folder, text, *options, kind="md"):
    path = folder / f"new.{kind}"
    html = "".join(
        f"<h2>{one[3:]}</h2>" if one[:3] == "## " else f"<p>{one}</p>" for one in text.split("\n\n")
    )
    if kind == "pdf":
        print_pdf(path, html)
    else:
        path.write_text({"md": text, "txt": text.replace("## ", ""), "html": html}[kind])
    return run(folder, "record", "g", str(path), "--date", "2025-01-01", "--json", *options)


def outcome(project, folder, text, *options, **kind):
    """The texts that differ afterwards, and what is listed as absent."""
    before, titles = texts_of(project), rules_of(project)
    result = record(folder, text, *options, **kind)
    assert result.exit_code == 0, result.output
    after = texts_of(project)
    assert all(
        rule["title"] == titles[n]["title"]
        for n, rule in rules_of(project).items()
        if n in titles and rule["text"]
    )
    changed = {n: after.get(n) for n in before | after if before.get(n) != after.get(n)}
    absent = json.loads(result.stdout)["absent"]
    return changed, [f"{one['id']} {one['part']}".removesuffix(" all") for one in absent]


def shown(folder, *what):
    return run(folder, "show", "g", *what).stdout.replace("six", "seven")


def between(text, first, last):
    return text[text.index(first) : text.index(last)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["md", "txt", "html", "pdf"])
def test_an_excerpt_changes_only_what_it_holds(tmp_path, kind):
    project, text = game(tmp_path, BOOK), printing("2.0", "2.1", "2.2", "2.3")
    assert outcome(project, tmp_path, text, kind=kind) == (
        SEVEN,
        ["1.0", "1.1", "3.0", "3.1", "3.2"],
    )


def test_what_is_left_alone_is_listed_and_the_flag_removes_it(tmp_path):
    project, text = game(tmp_path, BOOK), printing("1.0", "1.1", "2.0", "2.1", "2.3")
    [problem] = json.loads(record(tmp_path, text, "--dry-run").stdout)["problems"]
    assert problem["message"].endswith("left as it is: rule 2.2; rules 3.0 to 3.2")
    assert "--remove-absent" in problem["hint"]
    changed, absent = outcome(project, tmp_path, text, "--remove-absent")
    assert {n for n, now in changed.items() if not now} == {
        "2.2",
        "3.0",
        "3.1",
        "3.2",
    } and not absent


@pytest.mark.parametrize("last", ["need a road", "at all.", "rain they", "put.", "may car-"])
def test_a_rule_cut_off_at_the_edge_keeps_its_end(tmp_path, last):
    project, text = game(tmp_path, BOOK), printing("2.0", "2.1", "2.2").replace("carry", "car-")
    changed, absent = outcome(project, tmp_path, text[: text.index(last)] + last)
    assert changed == SEVEN and "2.2 end" in absent


def test_an_edit_before_the_cut_is_recorded(tmp_path):
    text = printing("2.0", "2.1", "2.2").replace("road", "track").partition(" In rain")[0]
    changed, _ = outcome(game(tmp_path, BOOK), tmp_path, text)
    assert changed == SEVEN | {"2.2": BOOK["2.2"].replace("road", "track")}


@pytest.mark.parametrize(
    "text",
    [
        printing(*BOOK).partition(", and then")[0],
        "map and forty cards.\n\n" + printing("2.0", "2.1", "2.2"),
        "# Fixes for Bob\n\nSee below.\n\n## Notes\n\nRead on.\n\n" + printing("2.0", "2.1", "2.2"),
        "## 2.0 Movement\n\n" + printing("2.1", "2.2", "2.3"),
        printing("2.0", "2.1", "2.2").partition(" they stay")[0] + " " + BOOK["3.2"][9:],
        printing("2.0", "2.1", "2.2").partition(" In rain")[0] + "\n\n" + printing("3.0", "3.1"),
    ],
    ids=["last rule cut", "starts within a rule", "own title", "heading only", "runs on", "gap"],
)
def test_the_edges_of_an_excerpt_change_nothing(tmp_path, text):
    project = game(tmp_path, {"front-matter": "**Saltmarsh**"} | BOOK)
    assert outcome(project, tmp_path, text)[0] == SEVEN


def test_a_new_rule_like_an_absent_one_does_not_take_its_place(tmp_path):
    new = BOOK["3.1"].replace("attacker", "ferryman")
    text = printing("2.0", "2.1", "2.2", "2.3") + f"\n\n2.4 {new}"
    assert outcome(game(tmp_path, BOOK), tmp_path, text)[0] == SEVEN | {"2.4": new}


def test_a_rule_does_not_move_onto_an_absent_one_unless_told(tmp_path):
    project = game(tmp_path, BOOK)
    text = printing(*(n for n in BOOK if n != "2.2")).replace("2.3", "2.2")
    refused = record(tmp_path, text)
    assert refused.exit_code == 1 and "rule 2.3 is 2.2 here" in refused.output
    assert outcome(project, tmp_path, text, "--remove-absent")[0]["2.2"] == BOOK["2.3"]


@pytest.mark.parametrize(
    ("figure", "part"),
    [("![Ford](f.png)", "picture"), ("| a | b |\n|---|---|\n| 1 | 2 |", "table")],
)
def test_a_picture_or_table_that_a_printing_lacks_stays(tmp_path, figure, part):
    project = game(tmp_path, BOOK | {"1.1": f"{BOOK['1.1']}\n\n{figure}"})
    write(tmp_path, {"rules/g/f.png": b""})
    assert outcome(project, tmp_path, printing(*BOOK), kind="txt") == (SEVEN, [f"1.1 {part}"])


def test_another_games_book_is_refused(tmp_path):
    game(tmp_path, BOOK)
    text = "\n\n".join(f"2.{n} Bishops go diagonally, says page {n}." for n in (1, 2, 3))
    assert "few or none of the game's rules" in record(tmp_path, text).output


@pytest.mark.parametrize(
    ("cut", "absent"),
    [
        (lambda t: t.partition("## 3.0")[0], "3.0, 3.1, 3.2, setup"),
        (lambda t: t.partition("## Table")[0], "setup"),
        (lambda t: t.partition(" In rain")[0], "2.3, 3.0, 3.1, 3.2, setup, 2.2 end"),
        (lambda t: t.replace(between(t, "## 1.0", "## 2.0"), ""), "1.0, 1.1"),
        (lambda t: t.replace(between(t, "## 2.2", "## 3.0"), "").replace("> [Version] base", ""), "2.2, 2.3"),
        (lambda t: between(t, "## 2.1", "Mules"), "1.0, 1.1, 2.0, 2.3, 3.0, 3.1, 3.2, setup, 2.2 end"),
    ],
)  # fmt: skip
def test_a_part_of_the_shown_text_removes_nothing(tmp_path, cut, absent):
    project = game(tmp_path, BOOK, tables=[SETUP])
    assert outcome(project, tmp_path, cut(shown(tmp_path))) == (SEVEN, absent.split(", "))
    assert len(rows_of(project)) == 3


def test_a_shown_text_that_stops_within_a_table_keeps_its_rows(tmp_path):
    project = game(tmp_path, BOOK, tables=[SETUP, SETUP.replace("id: setup", "id: spare")])
    text = shown(tmp_path).replace("0712", "0713").partition("| Barge")[0]
    assert outcome(project, tmp_path, text) == (SEVEN, ["spare", "setup end"])
    assert [row[1] for row in rows_of(project)] == ["0713", "0301", "0302"]


def test_a_shown_rule_may_lose_its_last_paragraph_with_no_warning(tmp_path):
    project = game(tmp_path, BOOK)
    result = record(tmp_path, shown(tmp_path, "2.2").partition("Mules")[0])
    assert json.loads(result.stdout)["problems"] == []
    assert texts_of(project)["2.2"].endswith("stay put.")


def test_any_shown_text_removes_what_it_marks_as_deleted(tmp_path):
    project = game(tmp_path, BOOK, tables=[SETUP])
    assert "but has a text" in record(tmp_path, "## 2.1\n\n> [Deleted]\n\nWords.").output
    text = "## 3.0 Combat\n\n> [Deleted]\n\n## Table setup\n\n> [Deleted]\n"
    changed, absent = outcome(project, tmp_path, text)
    assert set(changed) == {"3.0", "3.1", "3.2"} and absent == list(BOOK)[:6]
    assert "## Table" not in shown(tmp_path)


def test_the_flag_is_refused_for_a_small_part_of_the_book(tmp_path):
    game(tmp_path, BOOK)
    for text in (shown(tmp_path, "2.1"), printing("2.0", "2.1")):
        assert "of the game's 9 rules" in record(tmp_path, text, "--remove-absent").output


def test_a_subheading_does_not_become_a_rule(tmp_path):
    project = game(tmp_path, BOOK | {"2.3": f"{BOOK['2.3']}\n\n**At Night**\n\nIt stays in port."})
    text = printing("2.0", "2.1", "2.2", "2.3") + "\n\n## At Night\n\nIt stays in port."
    assert outcome(project, tmp_path, text)[0] == SEVEN
