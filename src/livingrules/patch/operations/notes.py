"""note, review and withdraw, which alter no words themselves."""

from livingrules.model.book import Note, Rule, Table
from livingrules.model.edition import Effect, Site
from livingrules.model.errata import Annotate, Target, Withdraw
from livingrules.model.ids import is_valid_id
from livingrules.model.tracked import Tracked
from livingrules.patch.operations.rewrites import for_log, site_of
from livingrules.patch.steps import Attach, NewRule, Plan
from livingrules.patch.targets import Context, absent_rule, find_holder, find_passages, find_row
from livingrules.prose.placeholders import find_placeholders


def annotate(operation: Annotate, context: Context, plan: Plan) -> None:
    target = plan.edit.target
    name, where = (_name(context, plan), _where(target, context)) if target else (None, "")
    text = Tracked.of(operation.new, plan.edit.place_of("note", "review"))
    note = Note("open" if operation.is_open else "note", text, plan.change.ref, where)
    kind = target.kind if target else None
    plan.steps.append(Attach(kind, name or "", note))
    plan.effects.append(
        Effect(
            "review" if operation.is_open else "note",
            kind,
            name,
            where,
            after=for_log(operation.new),
            site=_site(context, plan),
        )
    )


def withdraw(operation: Withdraw, context: Context, plan: Plan) -> None:
    """The timeline has already left the change out; only the log entry is made here."""
    plan.effects.append(Effect("withdraw", None, None, before=operation.change))


def _name(context: Context, plan: Plan) -> str:
    target = plan.target
    if target.kind == "component":
        return target.name
    if target.kind == "table":
        return target.name if target.name in context.added_tables else _table(target, context).id
    rule = context.state.numbered.get(target.name)
    if rule is None or rule.deleted_by:
        rule = context.added.get(target.name, rule)
    if rule:
        return rule.uid
    if context.game.is_digest and is_valid_id(target.name) and not context.state.rule(target.name):
        uid = context.state.unused_uid(target.name)
        stub = Rule(target.name, uid, Tracked(), Tracked(), plan.edit.place, held=False)
        plan.steps.append(NewRule(stub, None))
        return uid
    raise absent_rule(context, target.name, "rule")


def _table(target: Target, context: Context) -> Table:
    table = find_holder(context, target)
    assert isinstance(table, Table)
    return table


def _where(target: Target, context: Context) -> str:
    """The narrower place in words. It must exist, as far as the project holds the text."""
    cell = [target.row, target.column]
    if target.kind == "table" and target.name in context.state.tables:
        find_passages(context, target)
        grid = _table(target, context).parts.get(target.part)
        if grid and target.row is not None:
            cell[0] = grid.key_of(find_row(_table(target, context), target.part, target.row))
        if grid and target.column is not None:
            cell[1] = next(column.title for column in grid.columns if column.id == target.column)
    return ", ".join(str(part) for part in (target.where, *cell, target.at) if part)


def _site(context: Context, plan: Plan) -> Site | None:
    """The part of a rule that the note is on. It must exist, if the project holds the text."""
    target = plan.edit.target
    if target and target.kind == "rule" and target.at and _is_wholly_held(target.name, context):
        [passage] = find_passages(context, target)
        return site_of(plan, passage, passage.selection.span, "")
    return None


def _is_wholly_held(number: str, context: Context) -> bool:
    rule = context.state.numbered.get(number)
    return (
        rule is not None
        and rule.held
        and not any(f.kind == "gap" for f in find_placeholders(rule.text.text))
    )
