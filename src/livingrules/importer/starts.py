"""Which candidates start rules: the best chain of numbers, by type and by sequence."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart
from livingrules.importer.sequence import Step, is_section_of, step_between
from livingrules.model.ids import Key, Numbering, keys_above, sort_key

_GAINS: dict[Step, float] = {"next": 2, "gap": 0, "leap": -2.5, "back": -6}
_THRESHOLD = 1  # the evidence that any line has by starting with a number and a capital
_SURE = 4
_BEAM = 6
_OUT_OF_REACH = _GAINS["next"] - _GAINS["back"]
_LONGEST_LIST = 15


@dataclass(frozen=True, slots=True)
class _Chain:
    score: float
    key: Key
    last: PossibleStart | None = None
    before: "_Chain | None" = None

    def members(self) -> list[PossibleStart]:
        found: list[PossibleStart] = []
        chain: _Chain | None = self
        while chain and chain.last:
            found.append(chain.last)
            chain = chain.before
        return found[::-1]


def choose_starts(
    candidates: Sequence[PossibleStart], has_headings: bool
) -> tuple[list[PossibleStart], Numbering]:
    dotted = _without_summaries([one for one in candidates if not _is_bare(one.id)])
    bare = [one for one in candidates if _is_bare(one.id)]
    schemes: tuple[Numbering, ...] = ("dotted", "decimal")
    chains = {scheme: _best_chain(dotted, scheme) for scheme in schemes}
    numbering = max(schemes, key=lambda scheme: chains[scheme].score)
    dotted = _by_style(dotted, chains[numbering].members(), numbering)
    chain = _best_chain(dotted, numbering).members()
    if len(chain) < 2 and not any(one.evidence >= _SURE for one in chain):
        return _bare_chain(bare, has_headings), "dotted"
    strays = [one for one in dotted if one.evidence >= _SURE and (one.style[1] or not one.is_title)]
    starts = sorted({*chain, *strays}, key=_place)
    return _with_chapters(starts, bare, numbering), numbering


def _place(candidate: PossibleStart) -> tuple[int, int]:
    return candidate.block, candidate.line


def _is_bare(number: str) -> bool:
    """Such as 3, B or A7, which may as well number a list or name a hex."""
    return "." not in number and not (number[0].isdigit() and not number.isdigit())


def _best_chain(candidates: Sequence[PossibleStart], numbering: Numbering) -> _Chain:
    beam = [_Chain(0, ())]
    for candidate in candidates:
        key = sort_key(candidate.id, numbering)
        scores = [chain.score + _GAINS[step_between(chain.key, key)] for chain in beam]
        best = max(scores)
        new = _Chain(
            best + candidate.evidence - _THRESHOLD, key, candidate, beam[scores.index(best)]
        )
        beam = sorted([*beam, new], key=lambda chain: -chain.score)[:_BEAM]
        beam = [chain for chain in beam if beam[0].score - chain.score <= _OUT_OF_REACH]
    return beam[0]


def _by_style(
    candidates: list[PossibleStart], chain: list[PossibleStart], numbering: Numbering
) -> list[PossibleStart]:
    """Rules of one depth are set alike, and a citation seldom is."""
    styles: dict[int, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for one in chain:
        styles[len(sort_key(one.id, numbering))][one.style] += 1
    overall = Counter(one.style for one in chain)

    @cache
    def gain(depth: int, style: tuple[str, bool]) -> float:
        own = styles[depth]
        seen = own if own.total() >= 5 else overall
        share = seen[style] / max(seen.total(), 1)
        is_weaker = not style[1] and not any(
            bold is False and n > 0.1 * seen.total() for (_, bold), n in seen.items()
        )
        return 1 if share >= 0.25 else -3 if is_weaker else 0 if share >= 0.1 else -1

    return [
        replace(one, evidence=one.evidence + gain(len(sort_key(one.id, numbering)), one.style))
        for one in candidates
    ]


def _without_summaries(candidates: list[PossibleStart]) -> list[PossibleStart]:
    """A chapter may open with a list of its cases, and an index lists them again."""
    counts = Counter(one.id for one in candidates)
    listed: set[PossibleStart] = set()
    for one, after in pairwise(candidates):
        is_adjacent = after.block - one.block <= 1
        if (
            is_adjacent
            and one.is_title
            and after.is_title
            and min(counts[one.id], counts[after.id]) > 1
        ):
            listed.update(each for each in (one, after) if not each.is_heading)
    fuller = {one.id for one in candidates if one not in listed}
    for one in reversed(candidates):  # the last of each number has its text under it
        if one.id not in fuller:
            fuller.add(one.id)
            listed.discard(one)
    return [one for one in candidates if one not in listed]


def _bare_chain(bare: list[PossibleStart], has_headings: bool) -> list[PossibleStart]:
    """A book with plain numbers: titles or paragraphs that count right through it."""
    numbers = [one for one in bare if one.id.isdigit() and one.evidence > _THRESHOLD]
    if sum(one.is_heading for one in numbers) >= 2:
        return []  # they are read with the book's other headings
    titles = [one for one in numbers if one.is_title]
    is_list = 2 * sum(b.block - a.block == 1 for a, b in pairwise(titles)) >= len(titles)
    for pool, fewest in (
        ([] if is_list else titles, 3),
        (numbers, _LONGEST_LIST if has_headings else 3),
    ):
        counts_on = sum(int(b.id) == int(a.id) + 1 for a, b in pairwise(pool))
        if len(pool) >= fewest and counts_on >= 0.9 * (len(pool) - 1):
            return pool
    return []


def _with_chapters(
    starts: list[PossibleStart], bare: list[PossibleStart], numbering: Numbering
) -> list[PossibleStart]:
    """A bare number is a rule where it heads those that follow, or fills a place among them."""
    taken = {sort_key(one.id, numbering) for one in starts}
    waiting = [one for one in bare if one.line == 0 and (one.is_title or one.style[1])]
    ranked: list[PossibleStart] = []
    heads: list[PossibleStart] = []
    earlier = list(starts)
    for one in reversed(waiting):
        while earlier and _place(earlier[-1]) > _place(one):
            ranked.append(earlier.pop())
        key = sort_key(one.id, numbering)
        before = sort_key(earlier[-1].id, numbering) if earlier else ()
        after = ranked[-1] if ranked else None
        if key in taken:
            continue
        next_key = sort_key(after.id, numbering) if after else ()
        is_above = key in keys_above(next_key) and key not in keys_above(before)
        is_section = bool(
            after
            and is_section_of(one.id, after.id)
            and one.is_title
            and (one.is_heading or after.block == one.block + 1)
        )
        is_set_like_last = bool(
            heads and heads[-1].style == one.style and not heads[-1].is_heading and len(one.id) > 2
        )
        is_in_place = before < key and (key < next_key or not after)
        is_of_same_kind = one.id[0].isdigit() == (not before or before[0][0] == 0)
        is_between = (
            one.is_title
            and is_in_place
            and is_of_same_kind
            and (one.is_heading or is_set_like_last)
            and step_between(before, key) != "leap"
        )
        if is_above or is_section or is_between:
            ranked.append(one)
            heads.append(one)
            taken.add(key)
    return sorted([*starts, *heads], key=_place)
