"""What an edition has that an older copy lacks."""

from collections.abc import Mapping
from dataclasses import replace

from livingrules.compare.rebasing import misrecorded, rebased
from livingrules.model.edition import AppliedChange, Edition, Effect, Marks
from livingrules.model.errata import Change, Sheet

_LEFT_OUT = "/left-out"  # no file can have this name


def marked_since(edition: Edition, baseline: Edition, label: str) -> Edition:
    """The edition with its marks.

    The record of changes gives them, if the edition went on from the baseline. If not, because a
    change was withdrawn, a sheet replaced or a printing left some out, the two are compared.
    """
    had = [applied.change.ref for applied in baseline.log]
    present = [applied.change.ref for applied in edition.log]
    marks = Marks(label, frozenset(present).difference(had), baseline)
    if present[: len(had)] == had:
        return replace(edition, marks=marks)
    lost = set(had).difference(present)
    repeats = _repeats(replace(edition, marks=marks), lost)
    undone = [ref for ref in had if ref in lost and ref not in repeats.values()]
    edition = _with_withdrawals(edition, undone)
    news = frozenset(applied.change.ref for applied in edition.log).difference(had, repeats)
    edition = replace(edition, marks=replace(marks, changes=news))
    return rebased(edition, baseline, withdrawals(edition)) if news else edition


def withdrawals(edition: Edition) -> dict[str, str]:
    """For each change that is withdrawn, the one that withdraws it."""
    return {
        effect.before: applied.change.ref
        for applied in edition.log
        for effect in applied.effects
        if effect.action == "withdraw"
    }


def _repeats(edition: Edition, lost: set[str]) -> Mapping[str, str]:
    """A cumulative sheet repeats lost changes under new names, and those are no news."""
    assert edition.marks is not None
    marks = edition.marks
    by_deed = {_deed(one): one.change.ref for one in marks.copy.log if one.change.ref in lost}
    repeats = {
        one.change.ref: by_deed[_deed(one)]
        for one in (edition.log if lost else ())
        if edition.is_marked(one.change.ref) and _deed(one) in by_deed
    }
    if not repeats:
        return repeats
    # The log does not hold all that a change did, such as the text of a rule that it added.
    trial = replace(edition, marks=replace(marks, changes=marks.changes.difference(repeats)))
    unlike = {ref for holder in misrecorded(trial, marks.copy) for ref in holder.changes}
    return {ref: old for ref, old in repeats.items() if old not in unlike}


def _deed(applied: AppliedChange) -> object:
    return applied.effects, applied.change.ruling, applied.change.variant


def _with_withdrawals(edition: Edition, undone: list[str]) -> Edition:
    """Each undone change is given a withdrawal, if it has none, so that marks can name a change."""
    game, withdrawn = edition.game, withdrawals(edition)
    sheets, log = dict(game.sheet_named), list(edition.log)
    for ref in (ref for ref in undone if ref not in withdrawn):
        sheet = _dropper(edition, game.changes[ref])
        sheet = sheets.get(sheet.name, sheet)
        change = Change(
            sheet.name, f"drops-{ref.replace('/', '-')}", (), sheet.place, kind="change"
        )
        sheets[sheet.name] = replace(sheet, changes=(*sheet.changes, change))
        log.append(AppliedChange(change, (Effect("withdraw", None, None, before=ref),)))
    if len(log) == len(edition.log):
        return edition
    return replace(edition, game=replace(game, sheets=tuple(sheets.values())), log=tuple(log))


def _dropper(edition: Edition, change: Change) -> Sheet:
    """The cumulative sheet that drops it; or else a stand-in, as where the copy is the newer."""
    names = {change.sheet}
    for sheet in edition.game.sheets:
        if names.intersection(sheet.replaces):
            names.add(sheet.name)
    droppers = (one for one in reversed(edition.sheets) if one.name in names - {change.sheet})
    return next(droppers, Sheet(_LEFT_OUT, "Left out of this edition", edition.date, change.place))
