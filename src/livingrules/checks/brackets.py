"""A bracket or quotation mark whose partner a change took away, as with a removed sentence."""

import re
from collections import Counter
from collections.abc import Iterator

from livingrules.checks.reading.passages import changed_passages, how_to_settle
from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked

_PAIRS = {"bracket": ("()", "[]"), "quotation mark": ("“”", "«»", '""')}
_SIGN = re.compile(f"[{re.escape(''.join(''.join(pairs) for pairs in _PAIRS.values()))}]")


def check(edition: Edition) -> Iterator[Diagnostic]:
    for passage in changed_passages(edition):
        if passage.deleted_by or passage.is_formula:
            continue
        standing = _signs(passage.text.text)
        for ref, (taken, brought) in _undoings(passage.text).items():
            change = edition.game.changes[ref]
            for name in () if passage.is_checked_for(change) else _PAIRS:
                if _unmatched(standing + taken - brought, name) < _unmatched(standing, name):
                    yield warning(
                        change.place,
                        f"{ref} leaves a {name} without its partner in {passage.label}",
                        "quote the words, so that both stay or both go; or, if that is meant, "
                        + how_to_settle(change, passage.name),
                    )


def _signs(text: str) -> Counter[str]:
    return Counter(_SIGN.findall(text))


def _undoings(text: Tracked) -> dict[str, tuple[Counter[str], Counter[str]]]:
    """For each change that removed words, the signs that it took and those that it brought."""
    found = {p.removed: (Counter[str](), Counter[str]()) for p in text.pieces if p.removed}
    for piece in text.pieces:
        if piece.removed and piece.removed != piece.added:
            found[piece.removed][0].update(_signs(piece.text))
        elif not piece.removed and piece.added in found:
            found[piece.added][1].update(_signs(piece.text))
    return found


def _unmatched(signs: Counter[str], name: str) -> int:
    return sum(
        signs[opener] % 2 if opener == closer else abs(signs[opener] - signs[closer])
        for opener, closer in map(tuple, _PAIRS[name])
    )
