"""A rule's level is the same in print and on the web, wherever its parent stands."""

import pytest

from livingrules.publish.compose.composer import Composer, Measure
from livingrules.publish.compose.naming import shown_number
from livingrules.publish.files import Files
from livingrules.publish.rulebook.text import RulebookText
from livingrules.publish.web.outline import heading_of
from livingrules.publish.web.parts import Part
from printed import edition_of
from tiny import game


@pytest.mark.parametrize(
    ("parents", "contents"),
    [
        ({"1": None, "1.1": None, "1.1.1": None}, {"1": 0, "1.1": 1}),
        ({"8.3": None, "8.3.1": None}, {"8.3": 1}),
        ({"1": None, "tides": "1"}, {"1": 0, "tides": 1}),
        ({"tides": "1", "1": None}, {"1": 0, "tides": 1}),
        ({"1": "2", "1.1": None, "2": None}, {"1": 1, "2": 0}),
        ({"1.1": "2.1", "2": None, "2.1": None}, {"2": 0, "2.1": 1}),
    ],
)
def test_print_and_web_list_the_same_levels(tmp_path, parents, contents):
    rules = {
        name: {"title": name, "text": "Go.", **({"parent": parent} if parent else {})}
        for name, parent in parents.items()
    }
    game(tmp_path, rules)
    edition = edition_of(tmp_path)
    book = RulebookText(Composer(edition, Files(tmp_path), Measure(28, 58), links=True))
    list(book.chapters())
    web = (heading_of(Part("rule", rule.uid), [edition]) for rule in edition.rules)
    assert {heading.title: heading.level for heading in book.headings} == contents
    assert {heading.title: heading.level for heading in web if heading} == contents


@pytest.mark.parametrize(("name", "shown"), [("7.42-2", "7.42-2"), ("tides-2", ""), ("tides", "")])
def test_a_titled_rule_prints_a_repeated_number_but_no_name(tmp_path, name, shown):
    game(tmp_path, {name: {"title": "Tides", "text": "Go."}})
    assert list(map(shown_number, edition_of(tmp_path).rules)) == [shown]
