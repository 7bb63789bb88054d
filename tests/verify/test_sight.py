"""What `verify` reads from a page: only what can be seen, in whatever characters."""

import logging
import re

import pytest

from livingrules import LivingRulesError
from livingrules.pdf.regions import read_printed
from tiny import game

pytestmark = pytest.mark.slow

HIDING = {
    "white": "ins { color: white !important }",
    "nearly white": "ins { color: #f4f4f4 !important }",
    "transparent": "ins { color: transparent !important }",
    "no opacity": "ins { opacity: 0.02 }",
    "black on black": "ins { color: black !important; background: black }",
    "tiny": "ins { font-size: 1.5pt }",
    "shrunk": "ins { display: inline-block; transform: scale(0.1) }",
    "covered": "ins { position: relative } ins::after"
    " { content: ''; position: absolute; top: 0; left: 0; width: 3em; height: 1.3em; background: #888 }",
    "clipped": "ins { display: inline-block; width: 0.8em; overflow: hidden; white-space: nowrap }",
    "half clipped": "ins { display: inline-block; height: 0.65em; overflow: hidden }",
    "off the page": "ins { display: inline-block; transform: translate(-900pt, 0) }",
}
SHOWING = {
    "white on black": "ins { color: white !important; background: black }",
    "grey": "ins { color: #999 !important }",
    "half transparent": "ins { color: #0008 !important }",
    "small": "ins { font-size: 4pt }",
}
CHARACTERS = [
    "😀",
    "𝔸𝔹",
    "❤️",
    "q̃ quick",
    "e\u0301 x̣́",
    "office ﬁne",
    "בְּרֵאשִׁית (א)",
    "لا إِلَّا",
    "[a_b](https://example.org)",
]


def verified(folder, rules, changes, css=""):
    project = game(folder, rules, changes, files={"templates/custom.css": css})
    project.build(only=["rulebook"])
    return project.verify()


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    """A rule for each style, whose change gives it a word of its own."""
    folder, styles = tmp_path_factory.mktemp("sight"), [*HIDING.values(), *SHOWING.values()]
    rules = {f"1.{n}": "Move two hexes." for n in range(1, len(styles) + 1)}
    css = "".join(
        style.replace("ins", f'[id="rule-{number}"] ins')
        for number, style in zip(rules, styles, strict=True)
    )
    changes = [f"rule: {n}, replace: two, with: six{n[2:]}x" for n in rules]
    found = verified(folder, rules, changes, css)
    return found["changes"], read_printed(folder / "output/g/official/rulebook.pdf", 45)


@pytest.mark.parametrize(("n", "name"), list(enumerate([*HIDING, *SHOWING])))
def test_a_change_has_landed_only_if_it_shows(styled, n, name):
    changes, printed = styled
    word = re.search(rf"six{n + 1}x", printed.text)
    assert printed.unseen.isdisjoint(range(*word.span())) == (name in SHOWING)
    assert changes[n]["landed"] == (name in SHOWING)


def test_the_words_that_do_not_show_are_named(tmp_path):
    rules, changes = {"1.1": "Do *not ever* move two."}, ["rule: 1.1, replace: two, with: six"]
    errors = "\n".join(verified(tmp_path, rules, changes, "em { color: white }")["errors"])
    assert '"not ever" cannot be seen on page 1' in errors
    assert "rulebook.pdf has words that cannot be seen" in errors


def test_a_right_page_passes_whatever_its_characters(tmp_path):
    rules = {f"1.{n}": f"Roll {words} and pay two." for n, words in enumerate(CHARACTERS, 1)}
    rules["2.1"] = "A quiet (plain) rule: pay two."
    found = verified(tmp_path, rules, [f"rule: {n}, replace: two, with: six" for n in rules])
    assert [change["landed"] for change in found["changes"]] == [True] * len(rules)


def test_an_empty_box_fails_the_build_even_with_the_log_off(tmp_path, caplog):
    caplog.set_level(logging.CRITICAL, "weasyprint")
    with pytest.raises(LivingRulesError, match="no font has"):
        game(tmp_path, {"1.1": "Pay \U000f1234."}).build(only=["rulebook"])
