"""Which paragraphs are headings, and of what rank, going by their type."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from livingrules.readers.blocks import Block
from livingrules.readers.labels import LABEL

_MOST_WORDS = 18
_FEWEST_LISTED = 4
_LARGER = 1.12
_SENTENCE_END = re.compile(r"[.,;!][\"'’”]*$")


def with_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """One that is set like a declared heading has its rank; the others rank below those, by size."""
    declared = [block for block in blocks if block.kind == "heading"]
    ranks = {_size(block): block.level for block in declared if _size(block) > 1}
    lowest = max((block.level for block in declared), default=0)
    sizes = sorted({_size(b) for b in blocks if _is_heading(b)} - set(ranks), reverse=True)
    ranks |= {size: rank for rank, size in enumerate(sizes, lowest + 1)}
    listed = _listed(blocks)
    for index, block in enumerate(blocks):
        is_heading = _is_heading(block) and index not in listed
        yield replace(block, kind="heading", level=ranks[_size(block)]) if is_heading else block


def _listed(blocks: Sequence[Block]) -> set[int]:
    """Of many bold lines in a row, only the first heads anything, and the last if text follows."""
    listed: set[int] = set()
    for size, group in groupby(range(len(blocks)), lambda n: _bold_line_size(blocks[n])):
        run = list(group)
        if size and len(run) >= _FEWEST_LISTED:
            following = blocks[run[-1] + 1 : run[-1] + 2]
            has_text = any(one.kind != "heading" and not _is_heading(one) for one in following)
            listed.update(run[1 : -1 if has_text else None])
    return listed


def _bold_line_size(block: Block) -> float:
    is_line = _is_heading(block) and _size(block) < _LARGER + 0.1 and not LABEL.match(block.text)
    return _size(block) if is_line else 0


def _size(block: Block) -> float:
    return round(max(block.lines[0].size, 1) * 20) / 20


def _is_heading(block: Block) -> bool:
    if block.kind != "paragraph" or len(block.lines) > 3:
        return False
    text = block.text
    if len(text.split()) > _MOST_WORDS or not any(char.isalnum() for char in text):
        return False
    size = block.lines[0].size
    is_bold = all(run.bold or not run.text.strip() for line in block.lines for run in line.runs)
    if size >= _LARGER:
        return is_bold or not _SENTENCE_END.search(text)
    return is_bold and size > 0.92 and not _SENTENCE_END.search(text)
