"""Gives a caption's paragraph to the figure or table that it stands next to."""

import re
from collections.abc import Container
from dataclasses import replace

from livingrules.readers.blocks import ICON, Block, Line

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


def _captioned(owner: Block, caption: Block) -> Block | None:
    if owner.picture:
        return None if owner.text else replace(owner, lines=caption.lines)
    if owner.table.title or ICON in caption.text:
        return None
    return replace(owner, table=replace(owner.table, title=caption.text))
