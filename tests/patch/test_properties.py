"""Seeded random books and sheets. Every word is unique, so the right answer is easy to work out."""

import json
import random
import re

import pytest

from livingrules.model.game import View
from livingrules.patch.compiler import Compiler
from livingrules.prose.words import plain_text
from livingrules.store.project import read_game
from livingrules.store.yaml.parsing import parse_yaml
from livingrules.store.yaml.writing import to_yaml
from random_books import Book
from tiny import game

SEEDS = range(60)


def compiled(folder, text, *sheets, at="latest"):
    game(folder, {"1.1": text, "1.2": "Not *touched*."}, *sheets)
    result = Compiler(read_game(folder, "g").game).view(View(at))
    assert result.problems == ()
    return result.edition


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_edits_give_the_words_meant_with_sound_spacing_and_emphasis(tmp_path, seed):
    book = Book(seed)
    text = (
        compiled(tmp_path, book.text, book.sheet(), book.sheet(), book.sheet()).rules[0].text.text
    )
    assert plain_text(text) == " ".join(" ".join(words) + "." for words in book.sentences)
    assert not re.search(r"\S  | \n|\n\n\n|^\s|\s$|\n \S", text)


@pytest.mark.parametrize("seed", SEEDS)
def test_reordering_a_sheets_edits_changes_nothing(tmp_path, seed):
    book = Book(seed)
    edits = book.sheet()
    shuffled = book.random.sample(edits, len(edits))
    one, other = (
        compiled(tmp_path, book.text, order).rules[0].text.text for order in (edits, shuffled)
    )
    assert one == other


@pytest.mark.parametrize("seed", SEEDS)
def test_text_outside_an_edit_is_untouched(tmp_path, seed):
    book = Book(seed)
    sentences = re.findall(r"[*_]*w[^.]*\.", book.text)
    position = book.random.randrange(len(sentences))
    edit = book.edit(position + 1, book.sentences[position]) or {"note": "x"}
    edition = compiled(tmp_path, book.text, [json.dumps({"rule": "1.1", **edit})[1:-1]])
    before, after = book.text.split(sentences[position])
    assert edition.rules[0].text.text.startswith(before.rstrip("- \n"))
    assert edition.rules[0].text.text.endswith(after.lstrip())
    assert edition.rules[1].text.text == "Not *touched*."


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_the_recorded_spans_gives_each_earlier_text(tmp_path, seed):
    book = Book(seed)
    sheets = book.sheet(), book.sheet(), book.sheet()
    latest = compiled(tmp_path, book.text, *sheets).rules[0].text
    assert latest.as_of(()) == book.text
    for version in ("s1", "s2"):
        earlier = compiled(tmp_path, book.text, *sheets, at=version)
        assert latest.as_of({one.change.ref for one in earlier.log}) == earlier.rules[0].text.text


@pytest.mark.slow
def test_verify_finds_random_changes_in_their_book_and_none_in_the_base(tmp_path):
    books = {f"1.{seed + 1}": Book(seed) for seed in SEEDS}
    changes = [
        change.replace('"1.1"', f'"{n}"') for n, book in books.items() for change in book.sheet()
    ]
    project = game(tmp_path, {number: book.text for number, book in books.items()}, changes)
    [corrected] = project.build(only="rulebook").files
    assert project.verify()["errors"] == []
    project.build(at="base", only="rulebook").files[0].replace(corrected)
    assert [one["change"] for one in project.verify()["changes"] if one["landed"]] == []


def test_what_is_written_as_yaml_reads_back_the_same():
    seeded = random.Random(1)
    signs = [*"\xa0\xa0 \n-a:|#>?,[{'", "b: "]
    for _ in range(600):
        text = "".join(seeded.choices(signs, k=seeded.randint(1, 8)))
        key = seeded.choice(["text", "two words", "3:1"])
        written = to_yaml({"all": [{key: text, "short": [text], "long": [text, "a" * 80]}]})
        [read] = parse_yaml(written, "f", []).values["all"].items
        nodes = [read.values[key], read.values["short"].items[0], read.values["long"].items[0]]
        assert [node.text for node in nodes] == [text.strip()] * 3, written
