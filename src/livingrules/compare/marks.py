"""What an edition has that an older copy lacks."""

from collections.abc import Iterator
from dataclasses import replace

from livingrules.compare.words import differences
from livingrules.model.edition import Edition, Effect, Landing, Marks
from livingrules.model.errata import Change
from livingrules.model.tracked import Piece, Tracked
from livingrules.patch.state import State


def marked_since(edition: Edition, baseline: Edition, label: str) -> Edition:
    """The edition with its marks.

    The record of changes gives them, unless the baseline has a change that the edition lacks,
    because it was withdrawn or its sheet replaced. The texts that it touched are then compared.
    """
    had = {landing.change.ref: landing for landing in baseline.log}
    present = {landing.change.ref: landing for landing in edition.log}
    lost = {ref: landing for ref, landing in had.items() if ref not in present}
    # A cumulative sheet repeats old changes under new names, and those are no news.
    lost_by_effects = {landing.effects: ref for ref, landing in lost.items()}
    repeats = {
        ref: lost_by_effects[landing.effects]
        for ref, landing in present.items()
        if ref not in had and landing.effects in lost_by_effects
    }
    undone = [ref for ref in lost if ref not in repeats.values()]
    edition, undoers = _with_undoers(edition, undone)
    known = had.keys() | repeats.keys()
    marks = Marks(label, frozenset(landing.change.ref for landing in edition.log) - known, baseline)
    edition = replace(edition, marks=marks)
    return _compared(edition, baseline, undoers) if undoers else edition


def _with_undoers(edition: Edition, undone: list[str]) -> tuple[Edition, dict[str, str]]:
    """The change that undid each. A cumulative sheet that drops one is given a withdrawal of it."""
    game, log = edition.game, list(edition.log)
    undoers = {
        effect.before: landing.change.ref
        for landing in log
        for effect in landing.effects
        if effect.action == "withdraw" and effect.before in undone
    }
    sheets = dict(game.sheet_named)
    for ref in undone:
        if ref in undoers:
            continue
        name = game.changes[ref].sheet
        for sheet in game.sheets:
            name = sheet.name if name in sheet.replaces else name
        if name != game.changes[ref].sheet:
            change = Change(
                name, f"drops-{ref.replace('/', '-')}", (), sheets[name].place, kind="change"
            )
            sheets[name] = replace(sheets[name], changes=(*sheets[name].changes, change))
            log.append(Landing(change, (Effect("withdraw", None, None, before=ref),)))
            undoers[ref] = change.ref
    return replace(
        edition, game=replace(game, sheets=tuple(sheets.values())), log=tuple(log)
    ), undoers


def _compared(edition: Edition, baseline: Edition, undoers: dict[str, str]) -> Edition:
    state = _state_of(edition)
    old_texts = dict(_state_of(baseline).slots())
    for slot, text in list(state.slots()):
        old = old_texts.get(slot, Tracked())
        authors = (name for piece in old.pieces for name in (piece.added, piece.removed))
        if undoer := next((undoers[name] for name in authors if name in undoers), None):
            state.write(slot, Tracked.joined(_rewoven(old.text, text, undoer, edition), text.place))
    return replace(edition, rules=tuple(state.rules.values()), tables=state.tables)


def _state_of(edition: Edition) -> State:
    return State(dict(edition.rule_by_uid), dict(edition.tables))


def _rewoven(old: str, new: Tracked, undoer: str, edition: Edition) -> Iterator[Piece]:
    def unchanged(start: int, end: int) -> Iterator[Piece]:
        for piece in new.between(start, end).pieces:
            if not piece.removed:
                yield Piece(piece.text) if edition.is_marked(piece.added) else piece

    position = 0
    for gone, (start, end) in differences(old, new.text):
        writer = new.writer_at(start) if start < end else None
        change = writer if writer and edition.is_marked(writer) else undoer
        yield from unchanged(position, start)
        yield Piece(old[slice(*gone)], None, change)
        yield Piece(new.text[start:end], change)
        position = end
    yield from unchanged(position, len(new.text))
