"""Turns all of an item's directives and contrasts into edits, or fails as a whole."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from livingrules.authoring.anchoring import Keys
from livingrules.authoring.draft.index import Index
from livingrules.authoring.draft.match import additions, cells, scopes, words
from livingrules.authoring.draft.match.passages import RuleExtract, passage_of
from livingrules.authoring.draft.match.targets import ItemTarget, find_target, tables_of
from livingrules.authoring.draft.match.values import land_contrast
from livingrules.authoring.draft.parse.addresses import Address
from livingrules.authoring.draft.parse.phrasings import Directive
from livingrules.authoring.draft.parse.positions import Position
from livingrules.authoring.draft.parse.requests import Request, Statement
from livingrules.authoring.draft.parse.values import stems
from livingrules.authoring.draft.verdicts import Already, NotThere, Unclear
from livingrules.model.book import Rule

_QUOTING = {"swap": words.swap, "loose-swap": words.swap, "delete": words.delete,
            "undouble": words.undouble, "insert": words.insert, "ignore": words.ignore}  # fmt: skip
_COUNTING = {"remove": scopes.remove, "extend": additions.extend}
_Landing = Callable[[RuleExtract], list[Keys]]
# Words that are enough to tell a passage of the whole book: with a page number, and without.
_TELLING_WITH_PAGE, _TELLING = 2, 4


def land_request(
    request: Request, address: Address, is_correction: bool, lead: str, index: Index
) -> list[Keys]:
    """An item that has landed in part is Unclear; one that has landed whole is Already."""
    directives = [one for one in request.directives if one.action != "keep"]
    if len(directives) < len(request.directives) and [d.action for d in directives] != ["undouble"]:
        raise Unclear("it does not say what to delete")
    parts = [partial(_directive, one, address, index) for one in directives]
    parts += [
        partial(_statement, one, address, is_correction, lead, index) for one in request.statements
    ]
    edits, done = [], []
    for part in parts:
        try:
            edits += part()
        except Already as already:
            done.append(already)
        except NotThere as fault:
            if edits or done:
                raise Unclear(fault.reason) from fault
            raise
    if done and edits:
        raise Unclear("the book has a part of it already, but not the rest")
    if done:
        raise done[0]
    return edits


def _directive(directive: Directive, head: Address, index: Index) -> list[Keys]:
    address = directive.places.address.within(head)
    target, position = find_target(address, index), address.position
    if directive.action not in _QUOTING:
        return _by_position(directive, position, target, index)
    if position.unit == "title" and directive.action == "swap" and len(target.rules) == 1:
        return [words.swap_in_title(directive, target.rules[0])]
    land = partial(_QUOTING[directive.action], directive)
    try:
        quoted = f"{directive.old} {directive.other}"
        return _in_rules(land, _searched(target, address, quoted, index), position, index)
    except NotThere:
        tables = tables_of(target, index) if address.is_stated else []
        if not tables or not directive.action.endswith("swap") or position.is_narrow:
            raise
        with suppress(NotThere):
            return [cells.swap_cell(directive, tables)]
        raise


def _by_position(
    directive: Directive, position: Position, target: ItemTarget, index: Index
) -> list[Keys]:
    if target.doubt:
        raise Unclear(target.doubt)
    if not target.rules or target.unheld:
        raise NotThere("the project does not hold the text that it changes")
    if len(target.rules) > 1 and (directive.action != "remove" or position.is_narrow):
        raise Unclear("it gives one wording for several rules")
    if directive.action == "renumber":
        return [_renumber(target.rules[0], directive.new.text, index)]
    land = _COUNTING.get(directive.action, scopes.set_words)
    passages = (passage_of(rule, position, index) for rule in target.rules)
    return [edit for passage in passages for edit in land(directive, position, passage, index)]


def _renumber(rule: Rule, number: str, index: Index) -> Keys:
    if rule.id == number:
        raise Already(rule.moved_by)
    return {"rule": rule.id, "renumber": number}


def _statement(
    statement: Statement, head: Address, is_correction: bool, lead: str, index: Index
) -> list[Keys]:
    own, contrast = statement.address, statement.contrast
    if head.names_a_rule and own.names_a_rule and own.within(head).numbers != head.numbers:
        if own.position.is_narrow:
            raise Unclear("it names more than one rule")
        own = Address()  # it only cites that one
    address = own.within(head)
    target = find_target(address, index)
    land = partial(land_contrast, contrast, is_correction=is_correction)
    try:
        return _in_rules(land, target, address.position, index)
    except NotThere:
        tables = tables_of(target, index)
        if not tables or address.position.is_narrow:
            raise
        titled = replace(contrast, before=f"{address.title}: {contrast.before}")
        with suppress(NotThere):
            return cells.land_in_cells(titled if address.title else contrast, tables, lead)
        raise


def _searched(target: ItemTarget, address: Address, quoted: str, index: Index) -> ItemTarget:
    """With no better address, words that stand once in a whole book can only mean that place."""
    is_unplaced = target.doubt and not (target.rules or target.among or address.title)
    enough = _TELLING_WITH_PAGE if address.page else _TELLING
    has_pages = any(rule.page for rule in index.rules)
    if is_unplaced and len(quoted.split()) >= enough and stems(quoted) and not index.is_digest:
        is_searchable = not address.position.is_narrow and not (address.page and has_pages)
        return replace(target, among=tuple(index.rules)) if is_searchable else target
    return target


def _in_rules(land: _Landing, target: ItemTarget, position: Position, index: Index) -> list[Keys]:
    if target.unheld or not (target.rules or target.among):
        raise NotThere(target.doubt or "the project does not hold the text that it changes")
    if target.among:
        return _in_one_of(land, target.among, position, target.doubt, index)
    edits = []
    for rule in target.rules:
        is_heading = not rule.text.text and not position.is_narrow
        if is_heading and (below := index.under(rule)):
            edits += _in_one_of(land, below, position, f"its words are not under {rule.id}", index)
        else:
            edits += land(passage_of(rule, position, index))
    return edits


def _in_one_of(
    land: _Landing, rules: Sequence[Rule], position: Position, doubt: str, index: Index
) -> list[Keys]:
    landed: list[list[Keys]] = []
    faults: list[Unclear | Already] = []
    for rule in rules:
        try:
            passage = passage_of(rule, position, index)
        except Unclear:
            continue
        try:
            landed.append(land(passage))
        except NotThere:
            continue
        except (Unclear, Already) as fault:
            faults.append(fault)
    if len(landed) + len(faults) > 1:
        raise Unclear("it fits more than one rule")
    if faults:
        raise faults[0]
    if not landed:
        raise NotThere(doubt)
    return landed[0]
