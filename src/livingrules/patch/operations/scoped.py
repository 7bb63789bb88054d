"""set and remove: the operations that take a whole scope."""

from livingrules.model.book import Rule, Table
from livingrules.model.diagnostics import warning
from livingrules.model.edition import Effect
from livingrules.model.errata import Remove, Set
from livingrules.patch.miss import miss, quoted
from livingrules.patch.operations.rewrites import fitted, one_passage, record, without_bullet
from livingrules.patch.operations.tables import row_in_words
from livingrules.patch.outline import family
from livingrules.patch.quotes import find_all, not_found
from livingrules.patch.state import owner_of
from livingrules.patch.steps import Drop, DropRow, Plan, Rewrite
from livingrules.patch.targets import Context, Passage, find_holder, find_passages, find_row, reads
from livingrules.prose.markdown import Span
from livingrules.prose.rewording import indented
from livingrules.prose.splicing import Splice
from livingrules.prose.structure import structure_of
from livingrules.prose.words import same_words


def set_scope(operation: Set, context: Context, plan: Plan) -> None:
    passage = one_passage(context, plan, "set")
    new = without_bullet(operation.new) if passage.selection.unit == "item" else operation.new
    new = fitted(new, passage, passage.selection.span[0])
    _check_expectation(operation.was, new, [passage], context, plan)
    _rewrite(plan, passage, new)


def remove(operation: Remove, context: Context, plan: Plan) -> None:
    target = plan.target
    if target.column is not None and not target.at:
        hint = 'to empty a cell, write set: ""; to remove the row, leave out "column:"'
        raise miss("column", "a cell or a column cannot be removed", hint)
    passages = (
        [one_passage(context, plan, "remove")] if target.at else find_passages(context, target)
    )
    holder = find_holder(context, target)
    if operation.was is None or target.at or not same_words(operation.was, holder.title.text):
        _check_expectation(operation.was, "", passages, context, plan)
    if target.at:
        _rewrite(plan, passages[0], "")
    elif isinstance(holder, Table) and target.row is not None:
        row = find_row(holder, target.part, target.row)
        plan.steps.append(DropRow(holder.id, target.part, row.uid))
        plan.effects.append(Effect("remove", "table", holder.id, "row", row_in_words(row)))
    else:
        rules, numbering = context.state.rules.values(), context.game.numbering
        members: list[Rule | Table] = (
            [*family(holder, rules, numbering)] if isinstance(holder, Rule) else [holder]
        )
        plan.steps += [Drop(owner_of(member)) for member in members if not member.deleted_by]
        plan.effects.append(Effect("remove", *owner_of(holder), before=holder.title.text))


def _rewrite(plan: Plan, passage: Passage, new: str) -> None:
    selection = passage.selection
    loses_bullet = selection.unit == "item" and not new
    span = selection.item.span if selection.item and loses_bullet else selection.span
    if (
        new[:1] not in ("", ">")
        and selection.unit == "paragraph"
        and span in structure_of(passage.source).asides
    ):
        new = _in_aside(new, passage.source, span)
    splice = Splice(span, new, plan.change.ref, fills_block=selection.unit in ("text", "paragraph"))
    rewrite = Rewrite(passage.slot, splice, span)
    record(plan, passage, rewrite, passage.source[slice(*selection.span)], new)


def _in_aside(new: str, source: str, aside: Span) -> str:
    """An example that gets new words is still an example."""
    role = source[slice(*aside)].partition("\n")[0]
    return f"{role}\n> {indented(new, '> ', 2)}"


def _check_expectation(
    was: str | None, new: str, passages: list[Passage], context: Context, plan: Plan
) -> None:
    target, first = plan.target, passages[0]
    if was is None:
        if target.at and target.at.counts_positions:
            found = reads("it", first.source[slice(*first.selection.span)], longest=100)
            hint = 'quote some of its words with "was:", so that it cannot hit the wrong ones'
            message = f"{first.label} is picked by position alone"
            plan.warnings.append(warning(plan.edit.place_of("at"), message, hint, found))
    elif target.column is not None and not target.at:
        if not same_words(was, first.source):
            writer = first.text.writer_at(0)
            hint = (
                f"{writer} made it so" if writer else '"was" is the whole cell, before this sheet'
            )
            raise miss("was", f"{first.label} is {quoted(first.source)}, not {quoted(was)}", hint)
    elif not find_all(was, passages) and (was or first.source):
        raise not_found(context, target, passages, "was", was, new)
