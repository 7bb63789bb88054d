"""Gives a caption's paragraph to the figure or table that it stands next to."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from livingrules.readers.blocks import ICON, Block, Line, sliced
from livingrules.readers.labels import LABEL

_NUMBERED = re.compile(
    r"(?:(?P<table>Table|Chart)|Fig(?:ure|\.)|Diagram|Illustration) ?[0-9][\w.-]*(?:$|[:.]| [^a-z])"
)
_LONGEST_UNSTYLED = 200


def with_captions(blocks: list[Block], styled: Container[Line]) -> list[Block]:
    """`styled` has the first lines of the paragraphs that the file itself calls captions."""
    kept: list[Block | None] = [*blocks, None]
    for index, block in enumerate(blocks):
        numbered = len(block.text) < _LONGEST_UNSTYLED and _NUMBERED.match(block.text)
        if block.kind != "paragraph" or not (numbered or block.lines[0] in styled):
            continue
        order = [("figure", -1), ("table", 1), ("figure", 1), ("table", -1)]
        if numbered and numbered["table"]:
            order.sort(key=lambda place: place[0] != "table")
        for kind, step in order:
            owner = kept[index + step]
            if owner and owner.kind == kind and (captioned := _captioned(owner, block)):
                kept[index + step], kept[index] = captioned, None
                break
    return [block for block in kept if block]


def with_spaced_captions(blocks: Sequence[Block], parts: Mapping[Line, list[str]]) -> list[Block]:
    """Divides a line among a row of as many figures. `parts` has what tabs cut each line into."""
    kept: list[Block | None] = [*blocks, None]
    for index, block in enumerate(blocks):
        line, *more = block.lines
        texts = parts.get(line, [])
        if (
            more
            or block.kind != "paragraph"
            or " ".join(texts) != line.text
            or LABEL.match(line.text)
        ):
            continue
        for step in (1, -1):
            row = sorted(_row_of_figures(kept, index + step, step))
            if len(row) == len(texts) > 1:
                start, kept[index] = 0, None
                for at, text in zip(row, texts, strict=True):
                    caption = replace(line, runs=sliced(line.runs, start, start + len(text)))
                    kept[at], start = replace(blocks[at], lines=(caption,)), start + len(text) + 1
                break
    return [block for block in kept if block]


def _row_of_figures(blocks: list[Block | None], at: int, step: int) -> Iterator[int]:
    """The indexes of those from one paragraph that have no caption yet."""
    first = blocks[at]
    while (
        first and (one := blocks[at]) and one.picture and not one.text and one.where == first.where
    ):
        yield from [at] * (one.picture.placement != "beside")
        at += step


def _captioned(owner: Block, caption: Block) -> Block | None:
    if owner.picture:
        return None if owner.text else replace(owner, lines=caption.lines)
    if owner.table.title or ICON in caption.text:
        return None
    return replace(owner, table=replace(owner.table, title=caption.text))
