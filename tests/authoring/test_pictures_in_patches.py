"""`draft` counts as a reader does, and `record` and `diff` leave pictures alone."""

import base64

import pytest

from drafts import draft, outcomes
from illustrated import COIN, FORD, GUN, illustrated, image
from tiny import SETUP, run, texts_of, write

BOX = "> [!SIDEBAR]\n> Rivers ran high. Few crossed."
FIRST, SECOND, THIRD = (
    "Guns move two hexes.",
    f"Fords cost {COIN} more. Roads cost less.",
    "Hills block.",
)
RULE = "\n\n".join([GUN, FIRST, f"{FORD}\nThe ford.", BOX, "{{table: setup}}", SECOND, THIRD, FORD])


@pytest.mark.parametrize(
    ("erratum", "old", "new"),
    [
        ("Delete the third paragraph.", f"\n\n{THIRD}", ""),
        ("Delete the last paragraph.", f"\n\n{THIRD}", ""),
        ("Delete the third sentence.", " Roads cost less.", ""),
        ('The first sentence should read "Guns move one hex."', FIRST, "Guns move one hex."),
        ('In the second paragraph, change "less" to "nothing".', "less", "nothing"),
        ('Add at the end: "Woods do too."', THIRD, f"{THIRD} Woods do too."),
    ],
)
def test_draft_counts_only_the_running_text(tmp_path, erratum, old, new):
    project = illustrated(tmp_path, {"1.1": RULE}, tables=[SETUP])
    assert outcomes(draft(tmp_path, f"1.1 {erratum}")) == ["edit"]
    assert texts_of(project)["1.1"] == RULE.replace(old, new)


@pytest.mark.parametrize(
    ("rule", "erratum", "after"),
    [
        (
            f"{GUN}\n\nGuns move two hexes.\n\nThey fire once.",
            '1.1 Replace the entire rule with: "Guns stay put. They fire twice."',
            f"{GUN}\n\nGuns stay put. They fire twice.",
        ),
        (
            "Go.\n\n*EXAMPLE #1: It costs 2.*\n\n> [!EXAMPLE]\n> EXAMPLE #2: It costs 2.",
            '1.1 Example #2: Change "It costs 2" to "It costs 3".',
            "Go.\n\n*EXAMPLE #1: It costs 2.*\n\n> [!EXAMPLE]\n> EXAMPLE #2: It costs 3.",
        ),
        (
            "Limits:\n\n**A.** Four a turn;\n\n**B.** None in winter.",
            "[1.1C] (addition) None in a siege.",
            "Limits:\n\n**A.** Four a turn;\n\n**B.** None in winter.\n\n**C.** None in a siege.",
        ),
    ],
)
def test_draft_lands_beside_pictures_and_in_parts(tmp_path, rule, erratum, after):
    project = illustrated(tmp_path, {"1.1": rule})
    assert outcomes(draft(tmp_path, erratum)) == ["edit"]
    assert texts_of(project)["1.1"] == after


BOOK = {
    "1.1": f"{GUN}\n\nGuns move two hexes along any road.\n\n{FORD}\nThe ford.\n\n{BOX}",
    "1.2": f"Fords cost two {COIN} more for every gun that crosses.",
    "1.3": "Hills block the line of fire of all guns.",
}


def record(folder, name, text):
    write(folder, {name: text})
    result = run(folder, "record", "g", str(folder / name), "--date", "2025-01-01")
    assert result.exit_code == 0, result.output


def page(picture="", cost="two"):
    return (
        f"<p>1.1 Guns move two hexes along any road.</p>{picture}<p>Rivers ran high. Few crossed.</p>"
        f"<p>1.2 Fords cost {cost} more for every gun that crosses.</p><p>1.3 {BOOK['1.3']}</p>"
    )


def figure(colour, labels):
    url = f"data:image/jpeg;base64,{base64.b64encode(image(colour, (300, 200))).decode()}"
    return f'<figure><img src="{url}" alt="{labels}"><figcaption>The ford.</figcaption></figure>'


@pytest.mark.parametrize(
    "picture", ["", figure("teal", "Other labels")], ids=["lacking", "redrawn"]
)
def test_a_printing_changes_only_words(tmp_path, picture):
    project = illustrated(tmp_path, BOOK)
    record(tmp_path, "new.html", page(picture, "six"))
    assert texts_of(project) == BOOK | {"1.2": BOOK["1.2"].replace("two", "six")}


def test_two_files_do_not_differ_by_a_redrawn_picture(tmp_path):
    old, new = page(figure("teal", "Ford")), page(figure("navy", "Weir"), "six")
    new += f"<p>1.4 Mills hide guns.</p>{figure('navy', 'Weir')}"
    write(tmp_path, {"old.html": old, "new.html": new})
    shown = run(tmp_path, "diff", str(tmp_path / "old.html"), str(tmp_path / "new.html")).output
    assert "six" in shown and "1.1" not in shown and "Weir" not in shown and "picture" not in shown


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Few crossed", "None crossed"),
        ("SIDEBAR", "NOTE"),
        ("width=120pt", "width=60pt"),
        (f"{GUN}\n\nGuns move", f"Wait.\n\n{GUN}\n\nHorse guns move"),
        (f"{FORD}\nThe ford.\n\n{BOX}", f"{BOX}\n\n{FORD}\nThe ford."),
        (f"{GUN}\n\n", ""),
    ],
)
def test_what_show_prints_is_recorded_as_edited(tmp_path, old, new):
    project = illustrated(tmp_path, BOOK)
    record(tmp_path, "shown.md", project.show("g").replace(old, new))
    assert texts_of(project) == BOOK | {"1.1": BOOK["1.1"].replace(old, new)}
    assert project.check() == ()


def test_a_caption_that_a_printing_lacks_is_not_taken_for_new_words(tmp_path):
    project = illustrated(tmp_path, BOOK)
    record(tmp_path, "new.html", page("<p>Mud halves this.</p>"))
    text = texts_of(project)["1.1"]
    assert "Mud halves this." in text and f"{FORD}\nThe ford.\n" in text
