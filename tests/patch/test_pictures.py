"""Pictures and asides under errata: they are no words, and never go without a sign."""

import pytest

from illustrated import COIN, FORD, GUN, HILL, illustrated
from tiny import messages, rows_of, run, texts_of

RULE = f"Pay {COIN} to cross four hexes.\n\n{FORD}\nThe ford.\n\n{HILL}\n\n> [!EXAMPLE]\n> Tom crosses."
NEW = "![](new.jpg){width=120pt}"


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("replace: four, with: five", "four hexes", "five hexes"),
        ("picture: 1, with: new.jpg", FORD, NEW),
        ("picture: last, with: new.jpg", HILL, NEW),
        ("picture: hill.jpg, with: new.jpg", HILL, NEW),
        ("picture: coin.png, with: new.jpg", COIN, "![](new.jpg){width=9pt place=inline}"),
        ("picture: 2, with: '![Dale](new.jpg){width=2in}'", HILL, "![Dale](new.jpg){width=2in}"),
        ("picture: 1, with: ''", f"{FORD}\nThe ford.\n\n", ""),
        ("replace: The ford, with: The weir", "The ford", "The weir"),
        ("append: Roads help.", "crosses.", "crosses.\n\nRoads help."),
        ("at: {item: Tom}, set: Ann wades.", "Tom crosses", "Ann wades"),
        ("at: {paragraph: 4, sentence: 1}, was: Tom, set: Ann wades.", "Tom crosses", "Ann wades"),
        ("delete: Tom crosses.", "\n\n> [!EXAMPLE]\n> Tom crosses.", ""),
    ],
)
def test_an_edit_lands(tmp_path, change, old, new):
    project = illustrated(tmp_path, {"1.1": RULE}, [f"rule: 1.1, {change}"])
    assert project.check() == ()
    assert texts_of(project)["1.1"] == RULE.replace(old, new)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("replace: Hill, with: Dale", "those words are in a picture"),
        ("replace: EXAMPLE, with: NOTE", '"EXAMPLE" is not in rule 1.1'),
        ("delete: width", '"width" is not in rule 1.1'),
        ("replace: Pay to cross, with: Cross", "a picture stands among those words"),
        ("picture: 3, with: new.jpg", "2: hill.jpg Hill"),
        ("picture: 1, with: gone.jpg", 'the image "errata/g/gone.jpg" does not exist'),
        ("picture: 1", '"with" is missing'),
    ],
)
def test_an_edit_is_refused(tmp_path, change, said):
    illustrated(tmp_path, {"1.1": RULE}, [f"rule: 1.1, {change}"])
    result = run(tmp_path, "check")
    assert result.exit_code == 1 and said in result.output


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ("set: Cross freely.", ["coin.png", "ford.jpg", "hill.jpg"]),
        ("at: {paragraph: 2}, was: The ford, remove: true", ["ford.jpg"]),
        ("at: {paragraph: 2}, was: The ford, remove: true, checked: [1.1]", []),
        (f"at: {{paragraph: 2}}, was: The ford, set: '{FORD}'", []),
    ],
)
def test_a_picture_that_goes_with_words_is_warned_of(tmp_path, change, lost):
    project = illustrated(tmp_path, {"1.1": RULE}, [f"rule: 1.1, {change}"])
    assert [one.message for one in project.check()] == [
        f"s1/1 takes the picture {name} out of rule 1.1" for name in lost
    ]


def test_an_icon_in_a_cell_is_replaced(tmp_path):
    table = f"id: setup\ncolumns: [unit, cost]\nrows: [{{unit: Tug, cost: '2 {COIN}'}}]"
    change = "table: setup, row: Tug, column: cost, picture: 1, with: new.jpg"
    project = illustrated(tmp_path, {"1.1": "{{cell: setup; Tug; cost}}"}, [change], tables=[table])
    assert project.check() == ()
    assert rows_of(project) == [["Tug", "2 ![](new.jpg){width=9pt place=inline}"]]


def test_diff_names_a_replaced_picture_and_a_withdrawal_restores_it(tmp_path):
    sheets = ["id: p, rule: 1.1, picture: 2, with: new.jpg"], ["withdraw: s1/p"]
    project = illustrated(tmp_path, {"1.1": RULE}, *sheets)
    assert texts_of(project)["1.1"] == RULE
    for versions in (("base", "s1"), ("s1", "s2")):
        shown = run(tmp_path, "diff", "g", *versions).output
        assert "[picture hill.jpg]" in shown and "[picture new.jpg]" in shown
        assert not any(word in shown for word in ("width", "9.9", "EXAMPLE", "ford.jpg"))


def test_a_count_of_pictures_does_not_drift(tmp_path):
    add = f"id: a, rule: 1.1, prepend: '{GUN}', as: paragraph"
    sheets = [add], ["rule: 1.1, picture: 2, with: new.jpg"], ["withdraw: s1/a"]
    [error] = messages(illustrated(tmp_path, {"1.1": RULE}, *sheets), "error")
    assert error.startswith("counting in rule 1.1 leads to other")


@pytest.mark.parametrize(
    ("typed", "warning", "line"),
    [
        ("{width=wide}", '"wide" is not a width for a picture', 0),
        ("{width=0pt}", '"0pt" is not a width for a picture', 0),
        ("{width=3cm place=left}", '"left" is not a place for a picture', 0),
        ("{width=3cm height=2cm}", 'a picture has no setting "height=2cm"', 0),
        ("{widht=3cm}", "these braces would print as typed", 0),
        ("\n\n> [!TIP]\n> Wade.", "[!TIP] would print as typed", 2),
    ],
)
def test_bad_settings_are_warned_of(tmp_path, typed, warning, line):
    [found] = illustrated(tmp_path, {"1.1": f"![](pictures/ford.jpg){typed}"}).check()
    assert (found.message, found.place.line) == (warning, 2 + line)
