"""A book's index, as a list with an item for each entry. Nothing in it starts a rule."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from livingrules.importer.contents import LEADER
from livingrules.importer.rows import table_as_paragraphs
from livingrules.readers.blocks import Block, Line, Run, merged, sliced

_HEADING = re.compile(
    r"[\W\d]*(?:\w+ ){0,2}(?:index|[ií]ndice|register|stichwortverzeichnis)(?: of \w+(?: \w+)?)?\W*",
    re.I,
)
_REFERENCE = re.compile(r"[0-9][a-zA-Z]{0,2}[\])]?\.?$")
_ONLY_REFERENCES = re.compile(r"(?:[\W\d]|(?<=[0-9])[a-zA-Z])*")
_GOES_ON = re.compile(r"(?:[-–,;]|\.\.|\. \.|\b(?:see|also|and|of))$", re.I)
_MOST_BETWEEN = 12  # blocks in a row that refer to nothing
_FEWEST = 3
_MOST_WORDS = 9  # in a line that is no sentence


def with_index_entries(blocks: Sequence[Block]) -> tuple[list[Block], set[int]]:
    """The blocks, and the positions of those that are within an index."""
    done: list[Block] = []
    within: set[int] = set()
    at = 0
    while at < len(blocks):
        block, at = blocks[at], at + 1
        done.append(block)
        if block.kind not in ("heading", "paragraph") or not _HEADING.fullmatch(block.text[:80]):
            continue
        end = _end(blocks, at)
        texts = [line.text.strip() for one in blocks[at:end] for line in one.lines]
        if sum(bool(_REFERENCE.search(text)) for text in texts) >= max(_FEWEST, len(texts) / 2):
            done[-1] = replace(block, kind="heading", level=block.level or 1)
            entries = list(_entries(blocks[at:end]))
            within.update(range(len(done), len(done) + len(entries)))
            done += entries
            at = end
    return done, within


def _end(blocks: Sequence[Block], start: int) -> int:
    """It may open with a few sentences, and letters or terms may head its parts."""
    end = start
    for at in range(start, len(blocks)):
        block, own = blocks[at], blocks[start - 1]
        is_heading = block.kind == "heading" and len(block.text.strip()) > 3
        is_next = is_heading and (own.kind != "heading" or block.level <= own.level)
        if is_next or at > end + _MOST_BETWEEN:
            break
        if _is_prose(block):
            if end > start or at > start + 2:
                break
        elif not is_heading and any(_REFERENCE.search(line.text.strip()) for line in block.lines):
            end = at + 1
    return end


def _is_prose(block: Block) -> bool:
    text = LEADER.sub(" ", block.text).strip()
    referring = sum(bool(_REFERENCE.search(line.text.strip())) for line in block.lines)
    is_sentence = text.endswith(".") and len(text.split()) > _MOST_WORDS
    return is_sentence and 2 * referring < len(block.lines)


def _entries(blocks: Sequence[Block]) -> Iterator[Block]:
    entry: list[Line] = []
    first = blocks[0]
    for whole in blocks:
        is_table = whole.kind == "table"
        for block in table_as_paragraphs(whole, whole.where) if is_table else [whole]:
            is_letter = block.kind == "heading" and not _REFERENCE.search(block.text)
            is_other = is_letter or block.kind in ("figure", "verbatim") or _is_prose(block)
            for line in block.lines[:1] if is_other else block.lines:
                if entry and (is_other or not _continues(entry[-1].text.strip(), line.text)):
                    yield _item(first, entry)
                    entry = []
                if is_other:
                    yield block
                else:
                    first = first if entry else block
                    entry.append(line)
    if entry:
        yield _item(first, entry)


def _continues(before: str, text: str) -> bool:
    is_reference = bool(_ONLY_REFERENCES.fullmatch(text))
    return is_reference or bool(_GOES_ON.search(before))


def _item(block: Block, lines: list[Line]) -> Block:
    level = block.level if block.kind != "heading" else 0
    return Block("bullet", tuple(map(_without_leaders, lines)), level, aside=block.aside)


def _without_leaders(line: Line) -> Line:
    runs = line.runs
    for leader in reversed(list(LEADER.finditer(line.text))):
        runs = merged((*sliced(runs, 0, leader.start()), Run(" "), *sliced(runs, leader.end())))
    return replace(line, runs=runs)
