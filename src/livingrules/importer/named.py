"""Headings with no number that start a rule of their own: front and back matter, or a whole book."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart, is_title_like
from livingrules.importer.contents import key_of
from livingrules.model.ids import Numbering, sort_key
from livingrules.readers.blocks import Block

_LISTED, _UNLISTED = 50, 99  # the ranks of titles that have no type to tell them by
_MOST_TITLE_WORDS = 8
_LONGEST_COVER = 12  # blocks


def named_headings(
    blocks: Sequence[Block],
    starts: Mapping[int, PossibleStart],
    listed: frozenset[str],
    numbering: Numbering,
) -> dict[int, int]:
    """The rank of each, by its block's position. `listed` are the titles in the contents."""
    ranks = _ranks(blocks, starts, listed)
    positions = list(starts)
    keys = [sort_key(start.id, numbering) for start in starts.values()]
    chapter_ranks = [
        blocks[n].level
        for n, key in zip(positions, keys, strict=True)
        if len(key) == 1 and starts[n].is_heading
    ]
    chapter_rank = max(chapter_ranks, key=chapter_ranks.count, default=0)
    named: dict[int, int] = {}
    for position, rank in ranks.items():
        block, before = blocks[position], bisect(positions, position)
        latest = positions[before - 1] if before else -1
        if 0 < before < len(keys) and keys[before - 1][:1] == keys[before][:1]:
            continue  # within a chapter, it belongs to its rule
        if latest == position - 1 >= 0 and starts[latest].length >= len(blocks[latest].text):
            continue  # the title of a number that stands alone
        if latest > next(reversed(named), -1):
            is_back_matter = before == len(keys) and (
                key_of(block.text) in listed or (rank < _LISTED and not chapter_rank)
            )
            if rank <= chapter_rank or is_back_matter:
                named[position] = chapter_rank or rank
        elif named or before or not _is_on_cover(blocks, position, ranks, starts):
            named[position] = max(rank, chapter_rank)
    return named


def _ranks(
    blocks: Sequence[Block], starts: Mapping[int, PossibleStart], listed: frozenset[str]
) -> dict[int, int]:
    headings = {
        n: block.level
        for n, block in enumerate(blocks)
        if block.kind == "heading" and sum(map(str.isalpha, block.text)) > 1
    }
    if len(headings) > 1:
        # "Example:" only labels what follows.
        return {
            n: rank
            for n, rank in headings.items()
            if n not in starts
            and not (blocks[n].text.endswith(":") and blocks[n].lines[0].size < 1.1)
        }
    ranks: dict[int, int] = {}
    term = ""
    for position, (block, following) in enumerate(pairwise(blocks)):
        if position in starts or not _is_title(block):
            continue
        # A glossary's terms may share their names with chapters, but they come in order.
        is_next_term = "" < term <= block.text.lower() and not _is_title(following)
        if key_of(block.text) in listed and not is_next_term:
            ranks[position], term = _LISTED, ""
        elif not _is_title(following):
            ranks[position], term = _UNLISTED, block.text.lower()
    return ranks


def _is_title(block: Block) -> bool:
    is_short = len(block.lines) == 1 and len(block.text.split()) <= _MOST_TITLE_WORDS
    return block.kind in ("paragraph", "heading") and is_short and is_title_like(block.text)


def _is_on_cover(
    blocks: Sequence[Block],
    position: int,
    ranks: Mapping[int, int],
    starts: Mapping[int, PossibleStart],
) -> bool:
    """A cover's lines are large, but head nothing."""
    is_numbered = bool(starts)
    is_alone = Counter(ranks.values())[ranks[position]] == 1
    if position == 0 and (is_alone or is_numbered or ranks[position] == _UNLISTED):
        return True
    for following in range(position + 1, min(position + _LONGEST_COVER, len(blocks))):
        if following in ranks or following in starts:
            if is_numbered or is_alone or ranks[following] <= ranks[position]:
                return True
        elif _is_prose(blocks[following].text, is_numbered):
            return False
    return is_numbered


def _is_prose(text: str, is_numbered: bool) -> bool:
    words = len(text.split())
    if text.endswith("."):
        return words > _MOST_TITLE_WORDS or not is_numbered
    return words > 3 * _MOST_TITLE_WORDS
