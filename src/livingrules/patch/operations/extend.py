"""append and prepend: the operations that add words at the end or the start."""

import re
from bisect import bisect_right

from livingrules.model.errata import Extend
from livingrules.patch.miss import miss
from livingrules.patch.operations.rewrites import fitted, one_passage, record, without_bullet
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context, Passage
from livingrules.prose.markdown import Span
from livingrules.prose.rewording import indented, margin
from livingrules.prose.splicing import Splice
from livingrules.prose.structure import Item, holding, overlapping, structure_of

_STOP = re.compile(r"[.?!:;,]\W*$")


def extend(operation: Extend, context: Context, plan: Plan) -> None:
    passage = one_passage(context, plan, operation.side)
    if operation.unit != "sentence" and not passage.slot.is_markdown:
        raise miss("as", f"{passage.label} cannot hold a new {operation.unit}", 'remove "as:"')
    placed = {"sentence": _as_sentence, "paragraph": _as_paragraph, "item": _as_item}
    rewrite = placed[operation.unit](operation, passage, plan.change.ref)
    record(plan, passage, rewrite, "", operation.new)


def _as_sentence(operation: Extend, passage: Passage, change: str) -> Rewrite:
    structure = structure_of(passage.source, passage.slot.is_markdown)
    scope, at_end = passage.selection.span, operation.side == "append"
    sentences = passage.structure.sentences or [scope]
    edge = sentences[-1 if at_end else 0]
    if at_end and _ends_in_inner_block(operation, passage, edge):
        item = passage.selection.item
        if item is None:
            return _as_paragraph(operation, passage, change)
        new = indented(f"\n\n{operation.new}", passage.source, item.words[0])
        end = (scope[1], scope[1])
        rank = _rank(operation, item.depth + 1) + 1  # after the items of its inner list
        return Rewrite(passage.slot, Splice(end, new, change, "block", rank), end, scope)
    is_aside = passage.selection.unit == "text" and holding(list(structure.asides), edge)
    if is_aside or holding(structure.solids, edge):
        return _as_paragraph(operation, passage, change)
    at = edge[1] if at_end else edge[0]
    anchor = None if passage.selection.unit == "text" else scope
    splice = Splice(
        (at, at),
        fitted(operation.new, passage, at),
        change,
        "prose",
        fills_block=not passage.source,
    )
    return Rewrite(passage.slot, splice, (at, at), anchor)


def _ends_in_inner_block(operation: Extend, passage: Passage, last: Span) -> bool:
    """Whether words joined to the scope's last sentence would seem to belong to a part of it only."""
    selection, structure = passage.selection, structure_of(passage.source, passage.slot.is_markdown)
    holder = next(structure.items_holding(last), None)
    if holder is None or not passage.structure.sentences or selection.unit == "sentence":
        return False
    if selection.item:
        starts = (selection.span[0], last[0])
        first, final = (bisect_right(structure.runs, at, key=lambda run: run[1]) for at in starts)
        return holder != selection.item or structure.nestings[first] != structure.nestings[final]
    is_open = not _STOP.search(passage.source, *last)
    return operation.new[:1].isupper() and (holder.depth > 1 or is_open)


def _as_paragraph(operation: Extend, passage: Passage, change: str) -> Rewrite:
    start, end = passage.selection.span
    touched = overlapping(structure_of(passage.source).paragraphs, (start, end))
    if operation.side == "append":
        at, new = touched[-1][1] if touched else end, f"\n\n{operation.new}"
    else:
        at, new = touched[0][0] if touched else start, f"{operation.new}\n\n"
    splice = Splice((at, at), new, change, "block", _rank(operation, depth=0))
    return Rewrite(passage.slot, splice, (at, at))


def _as_item(operation: Extend, passage: Passage, change: str) -> Rewrite:
    source, at_end = passage.source, operation.side == "append"
    beside = passage.selection.item or _edge_item(passage, at_end)
    marker = beside.marker
    if at_end and marker[0].isdigit():
        marker = f"{int(marker[:-1]) + 1}{marker[-1]}"
    item = f"{marker} {indented(without_bullet(operation.new), source, beside.words[0])}"
    line_break = "\n" + margin(source, beside.span[0])
    at, new = (beside.span[1], line_break + item) if at_end else (beside.span[0], item + line_break)
    splice = Splice((at, at), new, change, "block", _rank(operation, beside.depth))
    return Rewrite(passage.slot, splice, (at, at), adds_item=True)


def _rank(operation: Extend, depth: int) -> int:
    """At one spot, words go nearest to the old text, then inner items, outer ones, paragraphs."""
    return (100 - depth) * (1 if operation.side == "append" else -1)


def _edge_item(passage: Passage, at_end: bool) -> Item:
    """The last or first item of the scope's only list, or of the one that it ends or starts with."""
    scope, items = passage.selection.span, passage.structure.outer_items
    if not items:
        raise miss("as", f"{passage.label} has no list", 'add a sentence or paragraph with "as:"')
    edge, side = (items[-1], 1) if at_end else (items[0], 0)
    if items[0].list_id != items[-1].list_id and edge.span[side] != scope[side]:
        raise miss("as", f"{passage.label} has several lists", 'pick one with "at: {paragraph: …}"')
    return edge
