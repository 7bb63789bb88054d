"""add, renumber and superseded_by: the operations on whole rules."""

from dataclasses import replace

from livingrules.model.edition import Effect
from livingrules.model.errata import AddRule, Renumber, Supersede
from livingrules.model.ids import is_under, moved_along
from livingrules.patch.miss import miss
from livingrules.patch.outline import family
from livingrules.patch.steps import MoveRule, NewRule, Plan, Suspend
from livingrules.patch.targets import Context, absent_rule, find_rule


def add_rule(operation: AddRule, context: Context, plan: Plan) -> None:
    change, after = plan.change.ref, None
    if operation.after:
        anchor = context.state.numbered.get(operation.after) or context.added.get(operation.after)
        if anchor is None or (
            operation.after == operation.rule.id and anchor.uid not in context.state.rules
        ):
            raise absent_rule(context, operation.after, "after")
        after = anchor.uid
    parent = operation.rule.parent
    if parent and parent not in context.added and not context.game.is_digest:
        find_rule(context, parent, "add")
    rule = replace(
        operation.rule,
        uid=context.added[operation.rule.id].uid,
        title=operation.rule.title.written_by(change),
        text=operation.rule.text.written_by(change),
        added_by=change,
        changes=(change,),
    )
    plan.steps.append(NewRule(rule, after))
    plan.effects.append(Effect("add", "rule", rule.uid, after=rule.title.text))


def renumber(operation: Renumber, context: Context, plan: Plan) -> None:
    if plan.change.variant:
        hint = "rule numbers must be the same with and without a variant; add a new rule instead"
        raise miss("renumber", "a variant cannot renumber", hint)
    head, numbering = find_rule(context, plan.target.name), context.game.numbering
    if head.id == operation.number:
        raise miss("renumber", f"rule {head.id} already has that number", "give its new number")
    for rule in family(head, context.state.rules.values(), numbering):
        number: str | None = operation.number if rule is head else rule.id
        if is_under(rule.id, head.id, numbering):
            number = moved_along(rule.id, head.id, operation.number, numbering)
        if number is None:
            message = f"rule {rule.id} has no number to take under {operation.number}"
            raise miss("renumber", message, "renumber it in an earlier sheet")
        plan.steps.append(MoveRule(rule.uid, number, head.uid))
    plan.effects.append(
        Effect("renumber", "rule", head.uid, before=head.id, after=operation.number)
    )


def supersede(operation: Supersede, context: Context, plan: Plan) -> None:
    rule, number = find_rule(context, plan.target.name), operation.number
    if number == rule.id and number not in context.added:
        raise miss(
            "superseded_by", f"rule {number} cannot supersede itself", "name the rule in force"
        )
    if number not in context.added and not context.game.is_digest:
        find_rule(context, number, "superseded_by")
    plan.steps.append(Suspend(rule.uid, number))
    plan.effects.append(Effect("supersede", "rule", rule.uid, after=number))
