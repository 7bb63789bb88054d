"""What every operation on words does once it has found its place."""

import re

from livingrules.model.book import Note
from livingrules.model.edition import Action, Effect, Site
from livingrules.model.tracked import Tracked
from livingrules.patch.miss import miss
from livingrules.patch.steps import Attach, Plan, Rewrite
from livingrules.patch.targets import Context, Passage, find_passages
from livingrules.prose.markdown import Span
from livingrules.prose.pictures import PICTURE
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.rewording import fitted_at
from livingrules.prose.words import plain_text


def record(plan: Plan, passage: Passage, rewrite: Rewrite, before: str, after: str) -> None:
    """Adds the rewrite, its log entry and, where it takes a gap away, the reader's instruction."""
    markdown = passage.slot.is_markdown
    kind, name = passage.slot.owner
    action: Action = "replace" if before and after else "delete" if before else "insert"
    plan.steps.append(rewrite)
    site = site_of(plan, passage, rewrite.quoted, after)
    old, new = for_log(before, markdown), for_log(after, markdown)
    plan.effects.append(Effect(action, kind, name, passage.where, old, new, site))
    kept = _gaps(after)
    for gap in _gaps(before):
        if gap not in kept:
            words = _instruction(gap, kind, is_replaced=bool(after))
            note = Note("instruction", Tracked.of(words, plan.edit.place), plan.change.ref)
            plan.steps.append(Attach(kind, name, note))


def site_of(plan: Plan, passage: Passage, span: Span, new: str) -> Site:
    slot, scope = passage.slot, passage.selection
    cell = (slot.row, slot.column) if slot.field == "cell" else None
    return Site(plan.edit, passage.text, slot.is_markdown, span, new, scope.span, scope.unit, cell)


def for_log(source: str, markdown: bool = True) -> str:
    words = plain_text(source, markdown, PICTURE)
    for found in reversed(list(find_placeholders(words))):
        shown = {"gap": found.name, "cell": ", ".join(found.arguments[1:])}.get(found.kind, "…")
        words = f"{words[: found.start]}[{shown}]{words[found.end :]}"
    return words


def fitted(new: str, passage: Passage, at: int) -> str:
    if passage.slot.is_markdown:
        return fitted_at(new, passage.source, at)
    return re.sub(r"[ \t\n]+", " ", new).strip()  # no-break spaces stay


def without_bullet(new: str) -> str:
    """An item's words, should the editor have typed a bullet too. "- 2" may be minus two."""
    return re.sub(r"^[-*+•] +(?![0-9])", "", new)


def one_passage(context: Context, plan: Plan, key: str) -> Passage:
    """The single text or cell that an operation without quoted words applies to."""
    target = plan.target
    passages = find_passages(context, target)
    if (target.row is None) != (target.column is None):
        missing = "column" if target.column is None else "row"
        raise miss(key, f'"{key}" needs a {missing} too', f'pick the cell with "{missing}:"')
    passage = passages[0]
    if target.row is None and len(passages) > 1 and key == "set" and not passage.source:
        hint = 'pick a cell with "row:" and "column:"; to give the table a text, use "append:"'
        raise miss(key, f'"set" does not say which cell of {target}', hint)
    return passage


def _gaps(source: str) -> list[str]:
    return [found.name for found in find_placeholders(source) if found.kind == "gap"]


def _instruction(gap: str, kind: str, is_replaced: bool) -> str:
    part = gap if re.match(r"(?:the|an?|any|all|its)\s", gap, re.I) else f"the {gap}"
    if not re.search(r"\bprinted\b", gap):
        part = re.sub(r" of (?:the|this) (?:rule|table)$", "", part) + f" of the printed {kind}"
    return f"Skip {part}: the words here take its place." if is_replaced else f"Skip {part}."
