"""`history`: each wording that a rule has had."""

from pathlib import Path

from livingrules.compare.history import Wording, histories
from livingrules.jobs.editions import compiler_of, sound_edition
from livingrules.model.diagnostics import LivingRulesError, unknown
from livingrules.model.game import View


def history(project: Path, game: str, number: str, view: View) -> list[Wording]:
    """The rule that has that number or, failing that, the one that last had it."""
    compiler = compiler_of(project, game)
    edition = sound_edition(compiler.view(view))
    found = histories(compiler, view)
    if rule := edition.rule(number):
        return found[rule.uid]
    for wordings in found.values():
        if any(wording.rule and wording.rule.id == number for wording in wordings):
            return wordings
    raise LivingRulesError(unknown(None, "rule", number, (rule.id for rule in edition.rules)))
