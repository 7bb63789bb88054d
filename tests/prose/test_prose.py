"""How sentences are counted, what is a citation, and how rule numbers sort."""

import pytest

from livingrules.model.dates import parse_date
from livingrules.model.ids import moved_along, sort_key
from livingrules.prose.citations import find_citations
from livingrules.prose.structure import structure_of


@pytest.mark.parametrize(
    "sentences",
    [
        ["One.", "Two?", "Three!", "four"],
        ["The U.S. Navy moves, i.e. sails.", "Then stop."],
        ["St. Lo vs. Mt. Fuji.", "Go."],
        ['He says "stop."', "(It ends.)", "*So.*", "**Done.**"],
        ["See 8.3.", "Add 2.5 points."],
        ["Use Force A.", "Make a DR.", "Go."],
        ["Take No. 3 on p. 4.", "Say no.", "Go."],
        ["Tanks, etc. move.", "So do guns, etc.", "Go."],
        ["{{gap: one. two}} goes on.", "{{gap: x}}.", "Go."],
    ],
)
def test_sentences(sentences):
    source = " ".join(sentences)
    assert [source[start:end] for start, end in structure_of(source).sentences] == sentences


def test_a_sentence_ends_with_its_item_or_paragraph():
    source = "Roll:\n\n1. one\n2. two. three\n   more\n\n> Said.\n> Done"
    found = [source[start:end] for start, end in structure_of(source).sentences]
    assert found == ["Roll:", "one", "two.", "three\n   more", "Said.", "Done"]


@pytest.mark.parametrize(
    ("text", "sure", "unsure"),
    [
        ("See 2.1, 2.2 and 2.3.", ["2.1", "2.2", "2.3"], []),
        (
            "Rules 2.1-2.4, Case 8.2D, §A7.41, section 9A2",
            ["2.1", "2.4", "8.2D", "A7.41", "9A2"],
            [],
        ),
        ("Fire (2.1) or move [2.2], as in 2.3.", ["2.1", "2.2"], ["2.3"]),
        ("See *2.1* and see\n2.2.", ["2.1", "2.2"], []),
        ("See 2.1, 2.5 points each; in that case 2.5 points.", ["2.1"], ["2.5", "2.5"]),
        ("Two (2) units can see 3 hexes; rule 4 applies (see 5).", ["4", "5"], []),
        ("TG 38.1 at $2.50, {{rule: 2.1}}, [a](x/2.1), 3rd", [], []),
    ],
)
def test_citations(text, sure, unsure):
    found = list(find_citations(text, ["TG 38.1"]))
    assert [citation.number for citation in found if citation.sure] == sure
    assert [citation.number for citation in found if not citation.sure] == unsure


@pytest.mark.parametrize(
    ("numbering", "ordered"),
    [
        ("dotted", ["8.0", "8.2", "8.2D", "8.3", "8.3.1", "8.9", "8.10", "9A2", "10.0", "A7.41"]),
        ("decimal", ["8.0", "8.01", "8.2", "8.2D", "8.3", "8.31", "8.311", "8.4", "10.0"]),
    ],
)
def test_rule_numbers_sort(numbering, ordered):
    backwards = ordered[::-1]
    assert sorted(backwards, key=lambda number: sort_key(number, numbering)) == ordered


@pytest.mark.parametrize(
    ("numbering", "rule", "old", "new", "moved"),
    [
        ("dotted", "8.3.1", "8.3", "8.10", "8.10.1"),
        ("dotted", "8.3", "8.0", "9.0", "9.3"),
        ("dotted", "8.2D", "8.2", "9.1", "9.1D"),
        ("decimal", "8.31", "8.3", "8.4", "8.41"),
        ("decimal", "8.31", "8.0", "9.1", "9.131"),
        ("decimal", "8.31", "8.3", "9.0", "9.1"),
    ],
)
def test_a_rule_moves_with_the_one_above_it(numbering, rule, old, new, moved):
    assert moved_along(rule, old, new, numbering) == moved


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("2024", "2024-12-31"),
        ("2024-02", "2024-02-29"),
        ("10 March 2009", "2009-03-10"),
        ("March 10th, 2009", "2009-03-10"),
        ("Mar 2009", "2009-03-31"),
        ("01/02/2024", None),
        ("2024-02-30", None),
        ("2024-00", None),
        ("Smarch 2009", None),
    ],
)
def test_dates(typed, end):
    date = parse_date(typed)
    assert (date and date.end.isoformat()) == end
