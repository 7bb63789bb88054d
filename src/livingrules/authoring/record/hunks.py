"""The stretches in which two sequences of words differ, placed where a person would put them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from livingrules.prose.alignment import aligned
from livingrules.prose.clauses import clause_starts
from livingrules.prose.markdown import Span
from livingrules.prose.structure import structure_of

Hunk = tuple[range, range]
_NEAR = 2  # edits with fewer words than this between them become one


@dataclass(frozen=True)
class Token:
    """A word or sign of a text that is being compared.

    `leads` is 2 for the first of a sentence, 1 for the first of a clause, and otherwise 0.
    """

    key: str
    span: Span
    leads: int = 0


@lru_cache(maxsize=16)
def starts_in(source: str) -> dict[int, int]:
    """What a token `leads`, by where it starts, before or after any marks of emphasis."""
    starts = dict.fromkeys(clause_starts(source), 1)
    starts |= {start: 2 for start, _ in structure_of(source).sentences}
    for opener, past in sorted(one.opener for one in structure_of(source).emphases):
        starts[past] = starts.get(opener, 0)
    return starts


def hunks(old: Sequence[Token], new: Sequence[Token], near: int = _NEAR) -> list[Hunk]:
    found: list[Hunk] = []
    blocks = aligned([token.key for token in old], [token.key for token in new])
    for position, (tag, a, b, c, d) in enumerate(blocks):
        if tag == "equal":
            continue
        if tag != "replace":
            tokens, first, last = (old, a, b) if tag == "delete" else (new, c, d)
            back = a - (found[-1][0].stop if found else 0)
            ahead = blocks[position + 1][2] - b - 1 if position + 2 < len(blocks) else len(old) - b
            step = _step_to_a_start(tokens, first, last, back, ahead)
            a, b, c, d = a + step, b + step, c + step, d + step
        if found and a - found[-1][0].stop < near:
            earlier, later = found.pop()
            a, c = earlier.start, later.start
        found.append((range(a, b), range(c, d)))
    return found


def _step_to_a_start(tokens: Sequence[Token], first: int, last: int, back: int, ahead: int) -> int:
    """ "A unit moves. " and "unit moves. A " are the same addition to "A unit fires."."""
    steps = [0]
    while steps[-1] < ahead and tokens[first + steps[-1]].key == tokens[last + steps[-1]].key:
        steps.append(steps[-1] + 1)
    step = 0
    while -step < back and tokens[first + step - 1].key == tokens[last + step - 1].key:
        step -= 1
        steps.append(step)
    return max(steps, key=lambda step: tokens[first + step].leads)
