"""Checking that every placeholder stands for something, and that filling them in comes to an end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingrules.model.book import Table
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.game import Game
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import resolve
from livingrules.patch.miss import Miss, miss
from livingrules.patch.state import Owner, State
from livingrules.prose.placeholders import Placeholder, find_placeholders

MAX_DEPTH = 16
MAX_CHARACTERS = 1_000_000
_BLOCK_START = re.compile(r"(?:\A\s*|\n[ \t]*\n)\Z")
_BLOCK_END = re.compile(r"\s*\Z|[ \t]*\n[ \t]*\n")


@dataclass(frozen=True)
class BrokenEmbed:
    """A placeholder that cannot be filled in.

    `writers` wrote the placeholders at fault; `owner` is what the last of them names.
    """

    problem: Diagnostic
    writers: frozenset[str | None]
    owner: Owner


def broken_embeds(game: Game, state: State, is_final: bool = False) -> list[BrokenEmbed]:
    """A variant's table may embed rules that the variant has yet to add, so it waits for the end."""
    walk = _Walk(game, state)
    waiting = {("table", t.id) for t in state.tables.values() if t.variant and not is_final}
    for slot, text in state.slots("{{"):
        if slot.owner not in waiting:
            walk.size(text, slot.is_markdown)
    for note in state.all_notes():
        walk.size(note.text, True)
    return walk.broken


class _Walk:
    def __init__(self, game: Game, state: State) -> None:
        self._game, self._state = game, state
        self._sizes: dict[str, tuple[int, int]] = {}
        self._path: list[tuple[str, str | None]] = []
        self._aid_texts = [table.text for table in state.tables.values() if table.kind == "aid"]
        self.broken: list[BrokenEmbed] = []

    def size(self, text: Tracked, markdown: bool) -> tuple[int, int]:
        """The text's length once filled in, and how deep its placeholders go."""
        total, depth = len(text.text), 0
        for found in find_placeholders(text.text) if "{{" in text.text else ():
            self._path.append((str(found), text.writer_at(found.start)))
            try:
                if found.kind == "column":
                    self._check_column(found, text)
                length, inner_depth = self._size_of(found, markdown)
                if total + length > MAX_CHARACTERS > total:
                    raise miss(
                        "",
                        f"this makes the text longer than {MAX_CHARACTERS:,} characters",
                        "embed less in one text",
                    )
                total, depth = total + length, max(depth, inner_depth + 1)
            except Miss as fault:
                self._report(fault.problem, text, found)
            self._path.pop()
        return total, depth

    def _check_column(self, found: Placeholder, text: Tracked) -> None:
        if text not in self._aid_texts:
            raise miss("", "only an aid's text has columns", "move it to a table of kind aid")
        before, after = text.text[: found.start], text.text[found.end :]
        if not (_BLOCK_START.search(before) and _BLOCK_END.match(after)):
            hint = "give it a line of its own, not indented, with a blank line above and below"
            raise miss("", "this must stand alone", hint)

    def _size_of(self, found: Placeholder, markdown: bool) -> tuple[int, int]:
        names = [name for name, _ in self._path]
        if found.kind and names[-1] in names[:-1]:
            loop = " → ".join(names[names.index(names[-1]) :])
            raise miss(
                "", f"placeholder loop: {loop}", "write the words out in one of these places"
            )
        if found.kind == "table" and not markdown:
            raise miss("", "a title or a cell cannot hold a table", "put it in a text")
        too_deep = miss(
            "", f"placeholders are nested more than {MAX_DEPTH} deep", "embed the words directly"
        )
        if len(names) > MAX_DEPTH:
            raise too_deep
        if not found.kind or names[-1] not in self._sizes:
            sizes = [self.size(*inner) for inner in self._texts_of(found)]
            self._sizes[names[-1]] = sum(s for s, _ in sizes), max((d for _, d in sizes), default=0)
        if self._sizes[names[-1]][1] >= MAX_DEPTH:
            raise too_deep
        return self._sizes[names[-1]]

    def _texts_of(self, found: Placeholder) -> Iterator[tuple[Tracked, bool]]:
        embedded = resolve(found, self._state)
        if isinstance(embedded, Table):
            yield from ((text, False) for text in (embedded.title, *embedded.cells()))
            yield from ((text, True) for text in (embedded.text, *(n.text for n in embedded.notes)))
        elif embedded:
            yield embedded, found.kind == "rule"

    def _report(self, problem: Diagnostic, text: Tracked, found: Placeholder) -> None:
        typed = " ".join(text.text[found.start : found.end].split())
        is_loop = problem.message.startswith("placeholder loop")
        problem = replace(
            problem,
            place=self._game.place_in(text, found.start),
            message=problem.message if is_loop else f"{typed}: {problem.message}",
        )
        rule = self._state.rule(found.name) if found.kind == "rule" else None
        owner: Owner = ("rule", rule.uid) if rule else ("table", found.name)
        writers = frozenset(writer for _, writer in (self._path if is_loop else self._path[-1:]))
        self.broken.append(BrokenEmbed(problem, writers, owner))
