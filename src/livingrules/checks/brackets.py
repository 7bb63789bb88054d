"""A bracket or quotation mark whose partner a change took away, as with a removed sentence."""

from collections.abc import Iterator

from livingrules.checks.reading.passages import changed_passages, how_to_settle
from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition

_PAIRS = {"bracket": ("()", "[]"), "quotation mark": ("“”", "«»", '""')}


def check(edition: Edition) -> Iterator[Diagnostic]:
    for passage in changed_passages(edition):
        if passage.deleted_by or passage.is_formula:
            continue
        pieces = passage.text.pieces
        for ref in dict.fromkeys(piece.removed for piece in pieces if piece.removed):
            undone = "".join(p.text for p in pieces if p.added != ref and p.removed in (None, ref))
            change = edition.game.changes[ref]
            for name in () if passage.is_checked_for(change) else _PAIRS:
                if _unmatched(undone, name) < _unmatched(passage.text.text, name):
                    yield warning(
                        change.place,
                        f"{ref} leaves a {name} without its partner in {passage.label}",
                        "quote the words, so that both stay or both go; or, if that is meant, "
                        + how_to_settle(change, passage.name),
                    )


def _unmatched(text: str, name: str) -> int:
    return sum(
        text.count(opener) % 2 if opener == closer else abs(text.count(opener) - text.count(closer))
        for opener, closer in map(tuple, _PAIRS[name])
    )
