"""Whether an edit that counts its way to its words still arrives at the same ones."""

from dataclasses import replace

from livingrules.model.diagnostics import Diagnostic, error
from livingrules.model.errata import Change, Edit
from livingrules.model.game import Game
from livingrules.patch.miss import Miss
from livingrules.patch.operations import OPERATIONS
from livingrules.patch.state import Slot, State
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context

_Hit = tuple[Slot, int, int]


def shifted_aim(
    game: Game, written: Change, written_for: State, now: Change, state: State
) -> Diagnostic | None:
    """An error if a change, replayed on other text than it was written for, hits other words."""
    for old, new in zip(written.edits, now.edits, strict=True):
        counts = getattr(old.operation, "occurrence", None) not in (None, "all")
        if counts or (old.target and old.target.at and old.target.at.counts_positions):
            meant, hit = _hit(game, written, old, written_for), _hit(game, now, new, state)
            if (
                meant
                and hit
                and not (meant[0] == hit[0] and meant[1] <= hit[2] and hit[1] <= meant[2])
            ):
                return error(
                    old.place_of("occurrence", "at"),
                    f"counting in {old.target} leads to other words than when this was written",
                    "another change has shifted the count; quote enough words to need no counting",
                )
    return None


def _hit(game: Game, change: Change, edit: Edit, state: State) -> _Hit | None:
    """Where the edit lands, measured in its text's first wording, which every version shares."""
    plan = Plan(replace(change, edits=(edit,)), edit)
    try:
        OPERATIONS[type(edit.operation)](
            edit.operation, Context(game, state, {}, frozenset()), plan
        )
    except Miss:
        return None
    step = next((step for step in plan.steps if isinstance(step, Rewrite)), None)
    if step is None:
        return None
    origin = state.holder(step.slot.owner).added_by
    pieces = [
        (at, piece)
        for at, _, piece in state.read(step.slot).located()
        if piece.added in (None, origin)
    ]
    start, end = step.claim
    first = sum(
        len(p.text) if p.removed else min(start - at, len(p.text)) for at, p in pieces if at < start
    )
    last = sum(
        len(p.text) if p.removed else min(end - at, len(p.text)) for at, p in pieces if at <= end
    )
    return step.slot, first, last
