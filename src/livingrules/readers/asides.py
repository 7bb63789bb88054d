"""Examples and notes that only their opening words mark as such, in any kind of file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

from livingrules.readers.blocks import Aside, Block
from livingrules.readers.labels import RULE_NUMBER

_KINDS = (
    r"design(?:er[’']?s?)?|play(?:er[’']?s?)?|historical|history|developer[’']?s?|strategy|game"
)
_LABEL = re.compile(
    r"[\[(]?(?:(?P<example>(?:(?:\w+ ){1,2}(?=(?-i:E)))?examples?(?: of play)?|beispiel|exemple|ejemplo|esempio)"
    rf"|(?:{_KINDS}) (?:notes?|tips?|hints?)|tip|hint|(?P<bare>notes?))"
    r"(?: (?:no\.? ?|#)?[0-9]{1,2}| [A-Z])?(?: ?:|\.(?= |$)| ?[–—]|$)",
    re.I,
)
_SMALLER = 0.95


def labelled_role(text: str) -> Literal["example", "note"] | None:
    found = _LABEL.match(text.strip())
    return None if not found else "example" if found["example"] else "note"


def with_asides(blocks: Sequence[Block]) -> Iterator[Block]:
    """One goes on for as long as its type does, or through the list that it announces."""
    numbers = count(1 + max([0, *(block.aside.number for block in blocks if block.aside)]))
    aside, last = None, None
    beside: list[Block] = []  # pictures that go with the next block
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.picture and block.picture.placement == "beside" and not block.aside and following:
            beside.append(block)
            continue
        if block.aside:
            aside = None
        elif role := _opens(block, following):
            aside = Aside(role, next(numbers))
        elif not (last and _goes_on(last, block)):
            aside = None
        yield from (replace(one, aside=aside or block.aside) for one in (*beside, block))
        last, beside = block, []


def _is_set_off(block: Block) -> bool:
    """Whether it is in italics or in small type."""
    runs = [run for line in block.lines for run in line.runs]
    italic = sum(len(run.text) for run in runs if run.italic)
    return italic > 0.7 * len(block.text) or block.lines[0].size < _SMALLER


def _opens(block: Block, following: Block | None) -> Literal["example", "note"] | None:
    found = block.kind in ("paragraph", "heading") and _LABEL.match(block.text.strip())
    if not found:
        return None
    if _is_only_label(block):  # unless what follows is set off, it may head a whole section
        if not following or following.aside or not _goes_on(block, following):
            return None
        is_marked = _is_set_off(following) or (block.kind != "heading" and not found["bare"])
    else:  # a plain "Note:" is as much a rule as its neighbours
        is_marked = block.kind == "paragraph" and (not found["bare"] or _is_set_off(block))
    return labelled_role(block.text) if is_marked else None


def _is_only_label(block: Block) -> bool:
    return bool(_LABEL.fullmatch(block.text.strip()))


def _goes_on(last: Block, block: Block) -> bool:
    if block.kind not in ("paragraph", "bullet") or RULE_NUMBER.match(block.text):
        return False
    if _is_only_label(last):
        return True
    if _is_set_off(last):
        return _is_set_off(block) and not re.match(r"[A-Z]+(?: [A-Z]+)?:", block.text)
    return block.kind == "bullet" and (last.kind == "bullet" or last.text.endswith(":"))
