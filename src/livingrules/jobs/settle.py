"""`settle`: a game's open errata, and the editor's decision on one of them."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from livingrules.authoring.previews import Preview, preview
from livingrules.authoring.settling import KeyChange, Unsettled, is_unsettled
from livingrules.authoring.trial import Trial, errors_from
from livingrules.jobs.new_sheet import sound_game, typed_sheet
from livingrules.jobs.output import taking_turns, write_inside
from livingrules.model.dates import Date
from livingrules.model.diagnostics import LivingRulesError, failure, unknown
from livingrules.model.errata import Sheet, Withdraw
from livingrules.model.game import Game
from livingrules.patch.compiler import Compiler
from livingrules.patch.timeline import in_force
from livingrules.prose.words import plain_text
from livingrules.store.files import read_text, saved_like
from livingrules.store.project import read_game
from livingrules.store.yaml.splicing import with_keys

_UNDATED = Date(9999)  # a variant with no date addresses the latest text


@dataclass(frozen=True)
class ListedErratum:
    """An unsettled item, with what each of its suggestions would do."""

    item: Unsettled
    previews: list[Preview]

    def as_data(self) -> dict[str, Any]:
        edit = self.item.edit
        return {
            "change": self.item.change.ref,
            **{key: edit.get(key) for key in ("rule", "table", "component")},
            "text": self.item.change.source_text or plain_text(self.item.words),
            "reason": plain_text(self.item.reason),
            "suggestions": [asdict(one) for one in self.previews],
        }


def unsettled_errata(project: Path, game_name: str) -> Iterator[ListedErratum]:
    """Those in force, in the order of their sheets."""
    game = sound_game(project, game_name)
    sheets = in_force(game.sheets)
    withdrawn = {
        edit.operation.change
        for sheet in sheets
        for change in sheet.changes
        for edit in change.edits
        if isinstance(edit.operation, Withdraw)
    }
    for sheet in sheets:
        items = [one for one in _items(project, sheet) if one.change.ref not in withdrawn]
        trial = trial_of(game, sheet) if any(item.suggestions for item in items) else None
        for item in items:
            yield ListedErratum(item, [preview(trial, one) for one in item.suggestions if trial])


def settle_data(listed: list[ListedErratum]) -> dict[str, Any]:
    return {
        "open": [one.as_data() for one in listed if one.item.is_open],
        "additions": [one.as_data() for one in listed if not one.item.is_open],
    }


def trial_of(game: Game, sheet: Sheet) -> Trial:
    return Trial(game, sheet.name, sheet.date or _UNDATED, sheet.replaces)


def decision(
    accept: int | None, note: bool, drop: bool, rule: str | None = None, kind: str | None = None
) -> Callable[[Unsettled], KeyChange]:
    if (accept is not None) + note + drop != 1 or ((rule or kind) and not note):
        hint = "give one of --accept N, --note and --drop; --rule and --kind go with --note"
        raise failure(None, "it is not clear what to do with this erratum", hint)
    if accept is not None:
        return lambda item: item.accepted(accept)
    return Unsettled.dropped if drop else lambda item: item.as_note(rule, kind)


def settle(
    project: Path, game_name: str, ref: str, decide: Callable[[Unsettled], KeyChange]
) -> Path:
    """Rewrites that change in its sheet, which it returns, unless that would bring a new error."""
    with taking_turns(project):
        game = sound_game(project, game_name)
        if ref not in game.changes:
            waiting = [name for name, change in game.changes.items() if is_unsettled(change)]
            raise LivingRulesError(unknown(None, "open erratum", ref, waiting))
        change = game.changes[ref]
        sheet, path = game.sheet_named[change.sheet], project / change.place.file
        item = next((one for one in _items(project, sheet) if one.change is change), None)
        if item is None:
            raise failure(change.place, f"{ref} is settled already", "to change it, edit its sheet")
        rewrite = decide(item)
        text = with_keys(read_text(project, path), change.place, rewrite.old, rewrite.new)
        after = read_game(project, game_name, {path: text})
        errors = [one for one in after.with_problems() if one.severity == "error"]
        if errors := errors or list(errors_from(Compiler(after.game), sheet.name)):
            known = {one.message for one in errors_from(Compiler(game), sheet.name)}
            if fresh := [one for one in errors if one.message not in known]:
                message = f"{ref} is left as it was, because that would not build"
                details = (one.message for one in fresh)
                raise failure(change.place, message, fresh[0].hint, *details)
        write_inside(project, {path: saved_like(path.read_bytes(), text)})
    return path


def _items(project: Path, sheet: Sheet) -> list[Unsettled]:
    if not any(map(is_unsettled, sheet.changes)):
        return []
    _, typed = typed_sheet(project, sheet)
    return [Unsettled(one, typed[one.id]) for one in sheet.changes if is_unsettled(one)]
