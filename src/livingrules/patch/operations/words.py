"""replace, delete and insert: the operations that quote words."""

from livingrules.model.errata import Delete, Insert, Replace
from livingrules.patch.operations.rewrites import fitted, record
from livingrules.patch.quotes import locate
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context, Passage, find_passages
from livingrules.prose.rewording import ahead_of_marks, block_by_block, over_items, past_marks, swap
from livingrules.prose.splicing import Splice


def replace(operation: Replace, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    old, occurrence = operation.old, operation.occurrence
    for passage, span in locate(
        context, plan.target, passages, "replace", old, occurrence, operation.new
    ):
        markdown = passage.slot.is_markdown
        items = over_items(passage.source, span, operation.new) if markdown else None
        span, new = items or (span, fitted(operation.new, passage, span[0]))
        splice = swap(passage.source, span, old, new, plan.change.ref, markdown)
        _record_swap(plan, passage, Rewrite(passage.slot, splice, span), old, new)


def delete(operation: Delete, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    old, occurrence = operation.old, operation.occurrence
    for passage, span in locate(context, plan.target, passages, "delete", old, occurrence):
        rewrite = Rewrite(passage.slot, Splice(span, "", plan.change.ref), span)
        _record_swap(plan, passage, rewrite, old, "")


def insert(operation: Insert, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    side, anchor, occurrence = operation.side, operation.anchor, operation.occurrence
    for passage, span in locate(context, plan.target, passages, side, anchor, occurrence):
        source, markdown = passage.source, passage.slot.is_markdown
        at = (
            past_marks(source, span[1], markdown)
            if side == "after"
            else ahead_of_marks(source, span[0], markdown)
        )
        new = fitted(operation.new, passage, span[0])
        splice = Splice((at, at), new, plan.change.ref, "prose")
        record(plan, passage, Rewrite(passage.slot, splice, (at, at), anchor=span), "", new)


def _record_swap(plan: Plan, passage: Passage, rewrite: Rewrite, old: str, new: str) -> None:
    """Blocks are joined or parted only by an edit that is typed in lines."""
    splices = [rewrite.splice]
    if passage.slot.is_markdown and not (new and "\n" in old + new):
        splices = block_by_block(passage.source, rewrite.splice)
    first, *rest = (Rewrite(rewrite.slot, splice, rewrite.quoted) for splice in splices)
    record(plan, passage, first, old, new)
    plan.steps += rest
