"""Citations of rules that are missing or deleted."""

from collections.abc import Iterator

from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.prose.citations import find_citations


def check(edition: Edition) -> Iterator[Diagnostic]:
    game = edition.game
    has_numbers = any("." in rule.id for rule in edition.rules)
    for owned in edition.texts():
        if owned.note and owned.note.role == "open":
            continue
        for citation in find_citations(owned.text.text, game.not_rules):
            # A bare number in a cell is far more often a value than a rule.
            if citation.is_quantity or not (citation.sure or (owned.is_markdown and has_numbers)):
                continue
            number = citation.number
            rule = (
                edition.rule(number)
                or edition.rule(f"{number}.0")
                or edition.rule(number.rstrip("abcdefghABCDEFGH"))
            )
            if rule and rule.deleted_by:
                message = f"this cites rule {number}, which {rule.deleted_by} deleted"
                hint = "correct or delete the citation with a change"
            elif rule is None and not game.is_digest:
                message = f"this cites rule {number}, which does not exist"
                hint = 'correct it; or, if it is no rule number, list its phrase under "not_rules" in game.yaml'
            else:
                continue
            yield warning(game.place_in(owned.text, citation.start), message, hint)
    for rule in edition.rules:
        successor = edition.rule(rule.superseded_by or "")
        if successor and successor.deleted_by and not rule.deleted_by:
            message = f"rule {rule.id} is superseded by {successor.id}, which {successor.deleted_by} deleted"
            yield warning(
                game.changes[successor.deleted_by].place, message, f"withdraw {rule.suspended_by}"
            )
