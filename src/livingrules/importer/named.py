"""Headings with no number that start a rule of their own: front and back matter, or a whole book."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart, is_title_like
from livingrules.importer.contents import PAGE_MARK, key_of
from livingrules.model.ids import Numbering, sort_key
from livingrules.readers.blocks import Block

_LISTED, _UNLISTED = 50, 99  # the ranks of titles that have no type to tell them by
_MOST_TITLE_WORDS = 8
_LONGEST_COVER = 12  # blocks
_CAPTION = re.compile(
    r"(?:examples?|figure|fig\.|diagram|illustration|picture|table|note|beispiel|abb\w*\.?|exemple"
    r"|ejemplo|esempio|figura|przykład)(?: n[or°º]\.?| ?#)?(?: ?[0-9][0-9.]*| [A-Z]\b)?\s*(?:$|[:.–—-]\s*(?P<more>.+)?)",
    re.I,
)
_STEP = re.compile(r"\(?(?:[IVX]+|[A-Za-z]|[0-9]{1,2})[.)] ")
_BACK_MATTER = re.compile(r"(?:game )?credits|(?:\w+ )?index", re.I)
_ADDRESS = re.compile(r"(?:www\.|https?:)\S+", re.I)
_LARGER = 1.1
_MOST_STEP_WORDS = 25
_FEWEST_SUBTITLES = 8


def goes_by_headings(blocks: Sequence[Block], starts: Sequence[PossibleStart]) -> bool:
    """Whether the numbers are only those of some steps, in a book that is divided by its headings."""
    if not starts:
        return True
    first, end = starts[0].block, starts[-1].block + 1
    outside = [*blocks[:first], *blocks[end:]]
    sections = sum(a.kind == "heading" != b.kind for a, b in pairwise(outside))
    headed = {one.id for one in starts if one.is_heading}
    texts = [blocks[one.block].text for one in starts if one.id not in headed]
    share = sum(len(b.text) for b in blocks[first:end]) / sum(len(b.text) for b in blocks)
    is_minor = share < 0.05 or (share < 0.5 and sections > max(len({one.id for one in starts}), 4))
    return is_minor and sum(len(text.split()) for text in texts) <= _MOST_STEP_WORDS * len(texts)


def named_headings(
    blocks: Sequence[Block],
    starts: Mapping[int, PossibleStart],
    listed: frozenset[str],
    numbering: Numbering,
    plain: Container[int],
) -> dict[int, int]:
    """The rank of each, by its block's position. `listed` are the titles in the contents."""
    ranks = {n: rank for n, rank in _ranks(blocks, starts, listed).items() if n not in plain}
    boxed = [n for n in ranks if blocks[n].aside and key_of(blocks[n].text) not in listed]
    # A box's heading is its own, unless the book is set in boxes.
    for position in boxed if starts or len(boxed) < 2 * (len(ranks) - len(boxed)) else ():
        del ranks[position]
    for position in _labels(blocks, ranks):
        if key_of(blocks[position].text) not in listed:
            del ranks[position]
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
        if 0 < before < len(keys) and _STEP.match(block.text) and key_of(block.text) not in listed:
            continue
        if latest > next(reversed(named), -1):
            is_back_matter = before == len(keys) and (
                key_of(block.text) in listed
                or _BACK_MATTER.fullmatch(block.text)
                or (rank < _LISTED and not chapter_rank)
            )
            is_chapter = not chapter_rank and key_of(block.text) in listed
            if rank <= chapter_rank or is_back_matter or is_chapter:
                named[position] = chapter_rank or rank
        elif named or before or not _is_on_cover(blocks, position, ranks, starts):
            named[position] = max(rank, chapter_rank)
    top = min(named.values(), default=0)
    return {n: top if _BACK_MATTER.fullmatch(blocks[n].text) else rank for n, rank in named.items()}


def _ranks(
    blocks: Sequence[Block], starts: Mapping[int, PossibleStart], listed: frozenset[str]
) -> dict[int, int]:
    headings = {
        n: block.level
        for n, block in enumerate(blocks)
        if block.kind == "heading" and sum(map(str.isalpha, block.text)) > 1
    }
    if len(headings) > 1:
        # What the contents list is a heading, even if its type does not show it.
        shown = {key_of(blocks[n].text): headings.get(n) for n in (*starts, *headings)}
        rank = min(filter(None, map(shown.get, listed)), default=min(headings.values()))
        for n, (block, following) in enumerate(pairwise(blocks)):
            is_over_text = n + 1 in starts or not _is_title(following)
            is_title = is_over_text and _is_title(block) and not _STEP.match(block.text)
            if is_title and (key := key_of(block.text)) in listed and key not in shown:
                headings[n] = shown[key] = rank
        # "Example:" only labels what follows.
        return {
            n: rank
            for n, rank in sorted(headings.items())
            if n not in starts
            and not (blocks[n].text.endswith(":") and blocks[n].lines[0].size < _LARGER)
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


def _labels(blocks: Sequence[Block], ranks: Mapping[int, int]) -> set[int]:
    """Headings that only label something: captions, the words in a diagram, and subtitles."""
    found, subtitles = set(), set()
    positions, above = list(ranks), _UNLISTED
    for position, following in zip(positions, [*positions[1:], -1], strict=False):
        rank, block = ranks[position], blocks[position]
        heads_others = ranks.get(following, 0) > rank
        caption = _CAPTION.fullmatch(block.text.strip())
        if (
            caption
            and not heads_others
            and not (caption["more"] and block.lines[0].size >= _LARGER)
        ):
            found.add(position)
        if PAGE_MARK.fullmatch(block.text) or _ADDRESS.fullmatch(block.text):
            found.add(position)
        is_empty = all(one.kind == "figure" for one in blocks[position + 1 : following])
        if rank <= above or not is_empty or heads_others or following < 0:
            above = rank
        else:
            found.add(position)
        if ranks.get(position + 1) == ranks.get(position + 2) == rank:
            found.update((position, position + 1))
        if ranks.get(position - 1, rank) < rank > ranks.get(following, 0):
            subtitles.add(position)
    return found | (
        subtitles if len(subtitles) >= max(_FEWEST_SUBTITLES, len(ranks) / 5) else set()
    )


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
        elif _is_prose(blocks[following].text, is_numbered) and "©" not in blocks[following].text:
            return False
    return is_numbered


def _is_prose(text: str, is_numbered: bool) -> bool:
    words = len(text.split())
    if text.endswith("."):
        return words > _MOST_TITLE_WORDS or not is_numbered
    return words > 3 * _MOST_TITLE_WORDS
