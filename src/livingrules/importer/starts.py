"""Which candidates start rules: the best chain of numbers, by type and by sequence."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart
from livingrules.importer.sequence import Step, is_section_of, step_between
from livingrules.model.ids import Key, Numbering, keys_above, sort_key
from livingrules.readers.blocks import Block

_GAINS: dict[Step, float] = {"next": 2, "gap": 0, "leap": -2.5, "back": -6}
_THRESHOLD = 1  # the evidence that any line has by starting with a number and a capital
_SURE = 4
_BEAM = 6
_OUT_OF_REACH = _GAINS["next"] - _GAINS["back"]
_LONGEST_LIST = 15
_LONGEST_OPENING = 12  # blocks between a chapter's plain title and its first rule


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
    candidates: Sequence[PossibleStart], blocks: Sequence[Block]
) -> tuple[list[PossibleStart], Numbering]:
    headings = sum(block.kind == "heading" for block in blocks)
    candidates = _as_the_book_has_them(candidates, headings)
    is_coded = _is_coded(candidates)
    free = [one for one in candidates if not one.needs_place]
    bare = [one for one in free if _is_bare(one.id, is_coded)]
    full = _without_summaries([one for one in candidates if not _is_bare(one.id, is_coded)])
    # In a book of dotted numbers, 2E is an ordinal or a unit.
    dotted = [one for one in full if not one.needs_place and (is_coded or "." in one.id)]
    schemes: tuple[Numbering, ...] = ("dotted", "decimal")
    chains = {scheme: _best_chain(dotted, scheme) for scheme in schemes}
    numbering = max(schemes, key=lambda scheme: chains[scheme].score)
    dotted = _by_style(dotted, chains[numbering].members(), numbering)
    chain = _best_chain(dotted, numbering).members()
    if len(chain) < 2 and not any(one.evidence >= _SURE for one in chain):
        return _bare_chain(bare, headings > 1), "dotted"
    strays = [
        one
        for one in dotted
        if one.evidence >= _SURE and (one.style[1] or one.is_heading or not one.is_title)
    ]
    starts = _without_steps(sorted({*chain, *strays}, key=_place), numbering)
    starts = _with_gaps_filled(starts, full, numbering)
    boxed = [one for one in candidates if one.needs_place and one.is_heading and one.id.isdigit()]
    return _with_chapters(starts, sorted([*bare, *boxed], key=_place), numbering), numbering


def repeats_in_text(
    candidates: Sequence[PossibleStart], starts: Sequence[PossibleStart]
) -> list[PossibleStart]:
    """Paragraphs that start just as a rule of the book does, with its number, and are left as text."""
    rules = {(one.id, one.style): one for one in starts}
    places = set(map(_place, starts))
    return [
        one
        for one in candidates
        if (rule := rules.get((one.id, one.style)))
        and _place(one) not in places
        and one.evidence > _THRESHOLD + 1
        and not (one.follows_title or one.is_alone)
        and (not _is_bare(one.id, False) or one.is_heading == rule.is_heading is True)
    ]


def _place(candidate: PossibleStart) -> tuple[int, int]:
    return candidate.block, candidate.line


def _is_bare(number: str, is_coded: bool) -> bool:
    """Such as 3, B or A7, which may as well number a list or name a hex."""
    is_mixed = not (number.isdigit() or number.isalpha())
    return "." not in number and not (is_mixed and (is_coded or number[0].isdigit()))


def _is_coded(candidates: Sequence[PossibleStart]) -> bool:
    """Whether the book counts without dots: 9f12a, A1, r209."""
    likely = [one for one in candidates if one.evidence > _THRESHOLD and not one.needs_place]
    codes = [one for one in likely if "." not in one.id and not _is_bare(one.id, True)]
    keys = [sort_key(one.id, "dotted") for one in codes]
    # 1A, 2A and 3A are ordinals.
    counts_on = sum(a[0] == b[0] and step_between(a, b) == "next" for a, b in pairwise(keys))
    return counts_on >= max(2, len(keys) / 3) and counts_on > sum("." in one.id for one in likely)


def _as_the_book_has_them(
    candidates: Sequence[PossibleStart], headings: int
) -> list[PossibleStart]:
    """A number in a box or after a title is mostly a citation, unless that is how the book is set."""
    worded = {one.id for one in candidates if not one.is_alone and one.evidence > _THRESHOLD}
    # A number that is repeated on its own is a tab in the margin, or ends a sentence.
    kept = [one for one in candidates if not one.is_alone or one.is_heading or one.id not in worded]
    likely = [one for one in kept if one.evidence > _THRESHOLD and not _is_bare(one.id, True)]
    usual = sum(not one.needs_place for one in likely)
    titled = [one for one in likely if one.follows_title]
    is_titled = len(titled) > max(usual, 2, 0.4 * headings)
    is_boxed = len(likely) - len(titled) > max(2 * usual, 2)
    return [
        replace(one, needs_place=False) if (is_titled if one.follows_title else is_boxed) else one
        for one in kept
        if is_titled or not (one.follows_title and one.id.isdigit())
    ]


def _with_gaps_filled(
    starts: list[PossibleStart], candidates: list[PossibleStart], numbering: Numbering
) -> list[PossibleStart]:
    """A doubtful number is a rule where it is the very next one, and the book has it nowhere else."""
    starts = list(starts)
    taken = {sort_key(one.id, numbering) for one in starts}
    styles = Counter(one.style for one in starts)
    for one in candidates:
        key = sort_key(one.id, numbering)
        is_marked = one.style[0].endswith("]") and styles[one.style] > len(starts) / 2
        if key in taken or one.evidence <= _THRESHOLD - 3 * is_marked:
            continue
        at = bisect(starts, _place(one), key=_place)
        before = sort_key(starts[at - 1].id, numbering) if at else ()
        after = sort_key(starts[at].id, numbering) if at < len(starts) else None
        is_next = step_between(before, key) == "next" and (after is None or key < after)
        is_ordinal = "." not in one.id and before[:1] != key[:1]
        if is_next and not is_ordinal:
            starts.insert(at, one)
            taken.add(key)
    return starts


def _without_steps(starts: list[PossibleStart], numbering: Numbering) -> list[PossibleStart]:
    """A rule's own steps may count afresh from 1.1; then the book goes on where it was."""
    keys = [sort_key(one.id, numbering) for one in starts]
    steps: set[int] = set()
    for first in range(1, len(starts)):
        if keys[first] > keys[first - 1] or step_between((), keys[first]) != "next":
            continue
        for end in range(first + 1, min(first + 2 * _LONGEST_LIST, len(starts))):
            if starts[end - 1].is_heading:
                break
            if step_between(keys[end - 1], keys[end]) != "next":
                if end - first > 1 and step_between(keys[first - 1], keys[end]) == "next":
                    steps.update(range(first, end))
                break
    return [one for n, one in enumerate(starts) if n not in steps]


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
        is_far = after is not None and after.block > one.block + _LONGEST_OPENING
        is_set_like_last = bool(heads and heads[-1].style == one.style and not heads[-1].is_heading)
        is_item = not one.is_title and one.evidence <= _THRESHOLD
        if key in taken or (not one.is_heading and (is_item or (is_far and not is_set_like_last))):
            continue
        next_key = sort_key(after.id, numbering) if after else ()
        is_above = key in keys_above(next_key) and key not in keys_above(before)
        is_section = bool(
            after
            and is_section_of(one.id, after.id)
            and one.is_title
            and (one.is_heading or after.block == one.block + 1)
        )
        is_in_place = before < key and (key < next_key or not after)
        is_of_same_kind = one.id[0].isdigit() == (not before or before[0][0] == 0)
        is_between = (
            one.is_title
            and is_in_place
            and is_of_same_kind
            and (one.is_heading or (is_set_like_last and len(one.id) > 2))
            and step_between(before, key) != "leap"
        )
        if is_above or is_section or is_between:
            ranked.append(one)
            heads.append(one)
            taken.add(key)
    return sorted([*starts, *heads], key=_place)
