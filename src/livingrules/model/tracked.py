"""Text that remembers which change wrote and which removed each part of it."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from livingrules.model.diagnostics import Place


@dataclass(frozen=True)
class Piece:
    """A run of characters. `added` and `removed` name changes, as SHEET/ID."""

    text: str
    added: str | None = None
    removed: str | None = None


@dataclass(frozen=True)
class Tracked:
    """Every piece that a text ever held, in reading order, so any earlier wording can be read off.

    `place` is where the first character was typed.
    """

    pieces: tuple[Piece, ...] = ()
    place: Place | None = None

    @staticmethod
    def of(text: str, place: Place | None = None, added: str | None = None) -> "Tracked":
        return Tracked((Piece(text, added),) if text else (), place)

    @staticmethod
    def joined(pieces: Iterable[Piece], place: Place | None = None) -> "Tracked":
        runs = groupby((p for p in pieces if p.text), key=lambda p: (p.added, p.removed))
        return Tracked(tuple(Piece("".join(p.text for p in run), *by) for by, run in runs), place)

    @cached_property
    def text(self) -> str:
        """The wording in force."""
        return "".join(piece.text for piece in self.pieces if piece.removed is None)

    def as_of(self, changes: Container[str]) -> str:
        """The wording with only those changes made; with none, the base text."""
        return "".join(
            piece.text
            for piece in self.pieces
            if (piece.added is None or piece.added in changes)
            and (piece.removed is None or piece.removed not in changes)
        )

    def located(self) -> Iterator[tuple[int, int, Piece]]:
        """Each piece with its start and end in `text`. A removed piece starts where it ends."""
        start = 0
        for piece in self.pieces:
            end = start if piece.removed else start + len(piece.text)
            yield start, end, piece
            start = end

    def between(self, start: int, end: int) -> "Tracked":
        """That part of `text`, with the removed pieces in it and at its edges."""
        kept = []
        for first, last, piece in self.located():
            if piece.removed and start <= first <= end:
                kept.append(piece)
            elif first < end and last > start:
                kept.append(replace(piece, text=piece.text[max(start - first, 0) : end - first]))
        return Tracked.joined(kept, self.place)

    def writer_at(self, offset: int) -> str | None:
        """The change that wrote the character at that offset of `text`."""
        return next((p.added for start, end, p in self.located() if start <= offset < end), None)

    def spliced(self, start: int, end: int, new: str, change: str) -> "Tracked":
        """This text after `change` has put `new` in the place of `text[start:end]`."""
        before, after = list[Piece](), list[Piece]()
        for first, last, piece in self.located():
            if piece.removed:
                (before if first <= end else after).append(piece)
                continue
            cut, resume = (min(max(at, first), last) - first for at in (start, end))
            before.append(replace(piece, text=piece.text[:cut]))
            before.append(Piece(piece.text[cut:resume], piece.added, change))
            after.append(replace(piece, text=piece.text[resume:]))
        return Tracked.joined([*before, Piece(new, change), *after], self.place)

    def place_at(self, offset: int) -> Place | None:
        """Where a character of the base text was typed; exact for text in a `|` block."""
        if self.place is None:
            return None
        typed = self.between(0, offset).as_of(())
        column = self.place.column + len(typed.rpartition("\n")[2])
        return Place(self.place.file, self.place.line + typed.count("\n"), column)

    def written_by(self, change: str) -> "Tracked":
        return Tracked.of(self.text, self.place, change)
