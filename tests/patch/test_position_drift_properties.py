"""Random histories of a book, against a model in which every word and sentence is an object.

The model knows nothing of the engine. It remembers which objects an edit met when it was written, and
lets the edit land in a view just if it meets those again. Only three words are ever quoted, so
that an edit could nearly always find others that are spelled the same.
"""

import itertools
import json
import random
from dataclasses import dataclass, field

import pytest

from livingrules.model.game import View
from livingrules.patch.compiler import Compiler
from livingrules.store.project import read_game
from tiny import game, write

pytestmark = pytest.mark.slow

WORDS = ("red", "blue", "grey")


@dataclass(frozen=True)
class Word:
    """A word that is put back in its own spot is the same word."""

    spot: int
    text: str


@dataclass(frozen=True)
class Sentence:
    id: int
    words: tuple

    def __str__(self):
        return " ".join(word.text for word in self.words) + "."


@dataclass
class Edit:
    """`keys` are its YAML. `new` is what it writes, and `met` what it was written for."""

    keys: dict
    new: object = None
    met: set = field(default_factory=set)

    @property
    def holder(self):
        return "rule" if "rule" in self.keys else "table"


def nth(units, position):
    return units[-1:] if position == "last" else units[position - 1 : position]


def scope_of(edit, paragraphs):
    """The sentences that its `at` picks."""
    at = edit.keys.get("at", {})
    if "paragraph" in at:
        paragraphs = nth(paragraphs, at["paragraph"])
    if "item" in at:
        paragraphs = [one for one in paragraphs if one[0].words[0].text == at["item"]]
        paragraphs = paragraphs if len(paragraphs) == 1 else []
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    return nth(sentences, at["sentence"]) if "sentence" in at else sentences


def quote_of(edit):
    return next((edit.keys[key] for key in ("replace", "delete", "after") if key in edit.keys), "")


def meets(edit, book):
    """The words, or the ids of the sentences, that it arrives at."""
    sentences = scope_of(edit, book[edit.holder])
    if not quote_of(edit):
        return [sentence.id for sentence in sentences]
    words = [word for one in sentences for word in one.words if word.text == quote_of(edit)]
    occurrence = edit.keys.get("occurrence")
    if occurrence is None:
        return words if len(words) == 1 else []
    return words if occurrence == "all" else nth(words, occurrence)


def lands(edit, book):
    found = set(meets(edit, book))
    if quote_of(edit):
        return bool(found) and found <= edit.met
    return bool(found & edit.met) or "at" not in edit.keys


def applied(edit, book):
    found, keys = meets(edit, book), edit.keys

    def words(word):
        if word not in found:
            return [word]
        if "insert" in keys:
            return [word, *(Word((word.spot, new.spot), new.text) for new in edit.new)]
        return [Word(word.spot, keys["with"])] if "replace" in keys else []

    def sentences(one):
        if quote_of(edit):
            return [Sentence(one.id, tuple(new for old in one.words for new in words(old)))]
        if "append" in keys and one.id == found[-1]:
            return [one, edit.new]
        if "prepend" in keys and one.id == found[0]:
            return [edit.new, one]
        if one.id not in found or "append" in keys or "prepend" in keys:
            return [one]
        return [edit.new] if "set" in keys and one.id == found[0] else []

    paragraphs = ([new for old in one for new in sentences(old)] for one in book[edit.holder])
    return book | {edit.holder: [one for one in paragraphs if one]}


class History:
    """`turns` holds the sheets in force, each as its name and its edits by their references."""

    def __init__(self, seed):
        self.random, self._serial = random.Random(seed), itertools.count()
        self.base = {
            "rule": [[self._sentence(), self._sentence()] for _ in range(3)],
            "table": [[self._sentence()] for _ in range(3)],
        }
        self.turns, self.withdrawn, self.files = [], set(), {}
        self.versions, self.variants, self.edits = {}, {}, {}
        for month in range(1, 9):
            self._add_sheet(f"s{month}", f"2024-{month:02}-01")
            if self.random.random() < 0.4:
                self._add_variant(f"v{month}", f"2024-{month:02}-15")

    def book(self, turns=None, variants=()):
        turns = self.turns if turns is None else turns
        edits = [e for _, sheet in turns for ref, e in sheet.items() if ref not in self.withdrawn]
        return self.replayed([*edits, *(e for name in variants for e in self.variants[name])])

    def replayed(self, edits):
        book = self.base
        for edit in edits:
            book = applied(edit, book) if lands(edit, book) else book
        return book

    def _add_sheet(self, name, date):
        draw, header = self.random.random(), {"date": date}
        refs = [ref for _, edits in self.turns for ref in edits]
        if draw < 0.25 and refs:
            self.withdrawn.add(ref := self.random.choice(refs))
            self.files[name] = header | {"changes": [{"withdraw": ref}]}
        else:
            turn, old = len(self.turns), []
            if draw < 0.45 and self.turns:
                turn = self.random.randrange(turn)
                header["replaces"], replaced = self.turns.pop(turn)
                old = [edit for edit in replaced.values() if self.random.random() < 0.7]
            book = self.book(self.turns[:turn])
            again = {e.holder: e for e in old if set(meets(e, book)) == e.met}
            edits = [again.get(holder) or self._edit(holder, book) for holder in book]
            self.turns.insert(turn, (name, {f"{name}/{n}": e for n, e in enumerate(edits, 1)}))
            self.edits |= self.turns[turn][1]
            self.files[name] = header | {"changes": [edit.keys for edit in edits]}
        self.versions[name] = self.book()

    def _add_variant(self, name, date):
        book = self.book()
        self.variants[name] = edits = [self._edit(holder, book) for holder in book]
        header = {"date": date, "variant": name, "variants": {name: {}}}
        self.files[name] = header | {"changes": [edit.keys for edit in edits]}

    def _word(self):
        return Word(next(self._serial), self.random.choice(WORDS))

    def _filler(self):
        return Word(spot := next(self._serial), f"w{spot}")

    def _sentence(self):
        words = (self._word(), self._filler(), self._word(), self._filler())
        return Sentence(next(self._serial), words)

    def _edit(self, holder, book):
        while True:
            edit = self._any_edit(holder)
            edit.met = set(meets(edit, book))
            if edit.met and applied(edit, book)[holder]:
                return edit

    def _any_edit(self, holder):
        choice = self.random.choice
        position, quote = choice([1, 2, 3, "last"]), choice(WORDS)
        scopes = [{"sentence": position}, {"paragraph": position}, {"item": choice(WORDS)}]
        scopes += [{"paragraph": choice([1, 2]), "sentence": position}]
        keys = {"rule": "1.1"} if holder == "rule" else {"table": "t"}
        if holder == "rule" and self.random.random() < 0.7:
            keys["at"] = choice(scopes)
        if holder == "rule" and self.random.random() < 0.4:
            new = self._sentence()
            operations = [{"append": str(new)}, {"prepend": str(new)}]
            operations += [{"set": str(new)}, {"remove": True}] if "at" in keys else []
            return Edit(keys | choice(operations), new)
        new = (self._filler(), self._word(), self._filler())
        keys |= choice([{}, {}, {"occurrence": choice([1, 2, "last", "all"])}])
        operations = [
            {"replace": quote, "with": choice([word for word in WORDS if word != quote])},
            {"insert": " ".join(word.text for word in new), "after": quote},
        ]
        operations += [{"delete": quote}] if holder == "rule" else []  # cells must keep some words
        return Edit(keys | choice(operations), new)


def texts(book):
    rule, cells = ([" ".join(map(str, one)) for one in book[key]] for key in ("rule", "table"))
    return ["\n\n".join(rule), *cells]


def texts_in(compiled):
    edition = compiled.edition
    [grid] = edition.tables["t"].parts.values()
    return [edition.rules[0].text.text, *(row.cells["text"].text for row in grid.rows)]


@pytest.mark.parametrize("seed", range(30))
def test_an_edit_lands_just_where_it_meets_the_words_that_it_first_met(tmp_path, seed):
    history = History(seed)
    rule, *cells = texts(history.base)
    rows = [{"key": f"k{n}", "text": cell} for n, cell in enumerate(cells)]
    table = json.dumps({"id": "t", "columns": ["key", "text"], "rows": rows})
    in_force = [ref for _, edits in history.turns for ref in edits]
    plain = [ref for ref in in_force if "replaces" not in history.files[ref.split("/")[0]]]
    printed = [ref for ref in plain if history.random.random() < 0.6]
    for data in history.files.values():
        data["changes"] = [{"id": str(n), **keys} for n, keys in enumerate(data["changes"], 1)]
    header = f"printings: {{p: {json.dumps(printed)}}}" if printed else ""
    game(tmp_path, {"1.1": rule}, header=header, tables=[table])
    write(tmp_path, {f"errata/g/{n}.yaml": json.dumps(data) for n, data in history.files.items()})
    reading = read_game(tmp_path, "g")
    assert [found for found in reading.problems if found.severity == "error"] == []
    compiler = Compiler(reading.game)

    for version, book in history.versions.items():
        assert texts_in(compiler.view(View(version))) == texts(book), version
    for names in [*((name,) for name in history.variants), tuple(history.variants)]:
        expected = texts(history.book(variants=names))
        assert texts_in(compiler.view(View(variants=names))) == expected, names
    if printed:
        expected = texts(history.replayed(history.edits[ref] for ref in printed))
        assert texts_in(compiler.printing("p")) == expected
