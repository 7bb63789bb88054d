"""The change log: each marked change in words, under the sheet that brought it."""

import textwrap
from dataclasses import dataclass, replace

from livingrules.model.book import UNKNOWN_CELL
from livingrules.model.edition import Edition, Effect, Landing
from livingrules.model.errata import Sheet
from livingrules.model.ids import sort_key
from livingrules.publish.anchors import anchor
from livingrules.publish.labels import variant_name

_LONGEST_QUOTE = 110


@dataclass(frozen=True)
class Entry:
    """What was done to one `subject`; `target` is its anchor, if the book holds it."""

    subject: str
    target: str
    deeds: tuple[str, ...]
    why: str
    variant: str


@dataclass(frozen=True)
class SheetLog:
    """`variant` is named here, and not in the entries, when they all belong to it."""

    title: str
    date: str
    source: str
    variant: str
    entries: tuple[Entry, ...]


def change_log(edition: Edition) -> list[SheetLog]:
    by_sheet: dict[str, list[Entry]] = {}
    for landing in edition.log:
        if edition.is_marked(landing.change.ref) and landing.effects:
            by_sheet.setdefault(landing.change.sheet, []).extend(_entries(edition, landing))
    return [_sheet_log(edition.game.sheet_named[name], found) for name, found in by_sheet.items()]


def _sheet_log(sheet: Sheet, entries: list[Entry]) -> SheetLog:
    variants = {entry.variant for entry in entries}
    shared = variants.pop() if len(variants) == 1 else ""
    merged: list[Entry] = []
    for entry in (replace(entry, variant="") if shared else entry for entry in entries):
        if merged and _belong_together(merged[-1], entry):
            entry = replace(entry, deeds=tuple(dict.fromkeys(merged.pop().deeds + entry.deeds)))
        merged.append(entry)
    date = sheet.date.in_words if sheet.date else ""
    return SheetLog(sheet.title, date, sheet.source, shared, tuple(merged))


def _belong_together(first: Entry, second: Entry) -> bool:
    """A reason must stay beside the deed that it explains."""
    is_same_place = (first.target, first.subject) == (second.target, second.subject)
    return is_same_place and first.variant == second.variant and not (first.why or second.why)


def _entries(edition: Edition, landing: Landing) -> list[Entry]:
    deeds: dict[tuple[str, str], list[str]] = {}
    for effect in landing.effects:
        deed = (
            f"{effect.where}: {_deed(edition, effect)}" if effect.where else _deed(edition, effect)
        )
        deeds.setdefault(_subject(edition, effect), []).append(deed)
    variant = edition.variant_of(landing.change.ref)
    return [
        Entry(
            *subject,
            deeds=tuple(dict.fromkeys(done)),
            why=landing.change.why if number == len(deeds) else "",
            variant=variant_name(variant) if variant else "",
        )
        for number, (subject, done) in enumerate(deeds.items(), 1)
    ]


def _subject(edition: Edition, effect: Effect) -> tuple[str, str]:
    name = effect.name or ""
    if effect.kind == "rule" and (rule := edition.rule_by_uid.get(name)):
        is_numbered = sort_key(rule.id, edition.game.numbering)
        return rule.id if is_numbered else rule.title.text or rule.id, anchor("rule", rule.id)
    if effect.kind == "table" and (table := edition.tables.get(name)):
        return table.title.text or name, "" if table.deleted_by else anchor("table", name)
    if effect.kind == "component":
        return name, anchor("component", name)
    return name or "General", ""


def _deed(edition: Edition, effect: Effect) -> str:
    before, after = _quoted(effect.before), _quoted(effect.after)
    match effect.action:
        case "replace" if after and effect.before == UNKNOWN_CELL:
            return f"now {after}"
        case "replace" if before and after:
            return f"{after} (not {before})"
        case "add" if effect.after == _subject(edition, effect)[0]:
            return "added"
        case "replace" | "insert" | "add" if after:
            return f"added {after}"
        case "insert" | "add":
            return "added"
        case "replace" | "delete" | "remove":
            return f"deleted {before}".rstrip()
        case "note":
            return "note added"
        case "review":
            return "open erratum, not yet applied"
        case "renumber":
            return f"renumbered from {effect.before} to {effect.after}"
        case "supersede":
            return f"superseded by {effect.after}"
        case "withdraw":
            change = edition.game.changes.get(effect.before)
            sheet = edition.game.sheet_named[change.sheet].title if change else "an earlier sheet"
            return f"withdrew change {effect.before.rpartition('/')[2]} of {sheet}"


def _quoted(words: str) -> str:
    shortened = textwrap.shorten(words, _LONGEST_QUOTE, placeholder=" …")
    return f"“{shortened}”" if shortened else ""
