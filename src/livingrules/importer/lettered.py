"""Outlines whose items print only their own label: I., A., 1., a. Each id has those above it too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart, is_title_like
from livingrules.model.ids import NUMBER, roman_value, sort_key
from livingrules.readers.blocks import Block

_LABEL = re.compile(
    r"\s*(?:(?P<cue>(?i:article|chapter|section|part|rule))\s+|\()?"
    r"(?P<label>[0-9]{1,2}|[IVX]{1,6}|[ivx]{1,6}|[A-Za-z])(?P<close>[.)]|(?(cue):?|(?!)))"
    r"(?:\s+(?:[-–—]\s+)?|$)"
)
_CITED = re.compile(rf"(?<![\w.])(?=[\w.]*\.[A-Za-z]\b){NUMBER}")
_STEPS = re.compile(r"sequence|phase|\bturn|round|\bsteps?\b|procedure|set-?up", re.I)
_WIDEST_STEP = 2
_DEEPEST = 10


@dataclass(frozen=True)
class _Level:
    """`id` is empty in a list that is only text."""

    kind: tuple[str, str]
    count: int
    id: str


def outline_of_book(blocks: Sequence[Block]) -> list[PossibleStart]:
    """The items of an outline that runs right through the book, under numerals or capitals."""
    cited = _cited(blocks)
    for position, block in enumerate(blocks):
        label = _label(block)
        if not label or label["label"] not in ("I", "A"):
            continue
        items = list(_items(blocks, range(position, len(blocks)), "", cited))
        tops = [item for item in items if "." not in item.id]
        if len(tops) >= 2 and len(items) >= len(tops) + 2:
            headings = [n for n, one in enumerate(blocks) if one.kind == "heading"]
            spanned = sum(len(one.text) for one in blocks[position : items[-1].block + 1])
            is_whole = 2 * spanned > sum(len(one.text) for one in blocks)
            is_above = len(headings) < 3 or all(one.is_heading for one in tops)
            return items if is_whole and is_above else []
        return []
    return []


def with_items(blocks: Sequence[Block], starts: list[PossibleStart]) -> list[PossibleStart]:
    """The lists within rules are rules too, if the book cites them so (1.1.A.2) or is made of them."""
    if not starts:
        return starts
    cited = _cited(blocks) - {one.id for one in starts}
    items = [
        item
        for one, end in zip(starts, [*(one.block for one in starts[1:]), len(blocks)], strict=True)
        for item in _items(blocks, range(one.block + 1, end), one.id.removesuffix(".0"), cited)
    ]
    stems = {one.id.removesuffix(".0"): one for one in starts}
    first_level = {item.id for item in items if item.id.rpartition(".")[0] in stems}
    with_second = first_level & {item.id.rpartition(".")[0] for item in items}
    outlined = {stems[number.rpartition(".")[0]] for number in with_second}
    outlines = sum(not _STEPS.search(blocks[one.block].lines[0].text) for one in outlined)
    if outlines < len(starts) / 5 and not any(item.id in cited for item in items):
        return starts
    return sorted([*starts, *items], key=lambda one: (one.block, one.line))


def _cited(blocks: Sequence[Block]) -> set[str]:
    return {found[0] for block in blocks for found in _CITED.finditer(block.text)}


def _label(block: Block) -> re.Match[str] | None:
    is_text = block.kind in ("paragraph", "heading", "bullet") and not block.aside
    return _LABEL.match(block.lines[0].text) if is_text else None


def _readings(label: str, close: str) -> dict[tuple[str, str], int]:
    """ "I" is the first numeral, or the ninth letter."""
    if label.isdigit():
        return {("1", close): int(label)}
    case = str.upper if label.isupper() else str.lower
    found = {(case("i"), close): roman_value(label.upper())}
    if len(label) == 1:
        found[case("a"), close] = ord(label.lower()) - ord("a") + 1
    return {kind: count for kind, count in found.items() if count}


def _items(
    blocks: Sequence[Block], positions: range, stem: str, cited: set[str]
) -> Iterator[PossibleStart]:
    levels: list[_Level] = []
    for before, position in pairwise([max(positions.start - 1, 0), *positions]):
        block = blocks[position]
        if not (found := _label(block)):
            continue
        label, rest = found["label"], block.text[found.end() :]
        if not (place := _place(levels, _readings(label, found["cue"] or found["close"]))):
            continue
        depth, level = place
        above = levels[depth - 1].id if depth else stem
        if level.count > 1:
            is_rule = bool(levels[depth].id)
        else:
            # A list that a colon leads into is its rule's own text, as is a second list.
            is_led_in = blocks[before].text.rstrip().endswith(":") and block.kind != "heading"
            is_cited = any(number.startswith(f"{above}.") for number in cited)
            is_second = any(one.kind == level.kind for one in levels)
            is_rule = bool(above or not depth) and not is_second and (is_cited or not is_led_in)
        number = f"{above}.{label}".lstrip(".")
        is_rule = is_rule and bool(sort_key(number, "dotted"))
        levels[depth:] = [replace(level, id=number if is_rule else "")]
        if is_rule:
            is_heading = block.kind == "heading"
            is_title = is_heading or is_title_like(rest)
            yield PossibleStart(
                position, 0, number, found.end(), ("", False), 0, is_title, is_heading
            )


def _place(levels: list[_Level], readings: dict[tuple[str, str], int]) -> tuple[int, _Level] | None:
    """The depth at which a label counts on, or else opens a list."""
    for step in range(1, _WIDEST_STEP + 1):
        for depth, level in reversed(list(enumerate(levels))):
            if readings.get(level.kind) == level.count + step:
                return depth, replace(level, count=level.count + step)
        for kind, count in readings.items():
            if count == 1:
                return min(len(levels), _DEEPEST), _Level(kind, 1, "")
    return None
