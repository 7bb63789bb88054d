"""replace, delete and insert: the operations that quote words."""

from livingrules.model.errata import Delete, Insert, Replace
from livingrules.patch.anchors import locate
from livingrules.patch.operations.recording import fitted, record
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context, find_passages
from livingrules.prose.rewording import ahead_of_marks, past_marks, swap
from livingrules.prose.splicing import Splice


def replace(operation: Replace, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    old, occurrence = operation.old, operation.occurrence
    for passage, span in locate(
        context, plan.target, passages, "replace", old, occurrence, operation.new
    ):
        new = fitted(operation.new, passage, span[0])
        splice = swap(passage.source, span, old, new, plan.change.ref, passage.slot.is_markdown)
        record(plan, passage, Rewrite(passage.slot, splice, span), old, new)


def delete(operation: Delete, context: Context, plan: Plan) -> None:
    passages = find_passages(context, plan.target)
    old, occurrence = operation.old, operation.occurrence
    for passage, span in locate(context, plan.target, passages, "delete", old, occurrence):
        record(
            plan, passage, Rewrite(passage.slot, Splice(span, "", plan.change.ref), span), old, ""
        )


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
