"""Words that lead a reader to a place in the printed copy, and say what is different there."""

import textwrap
from collections.abc import Iterator

from livingrules.model.book import UNKNOWN_CELL, Rule
from livingrules.model.edition import Edition, Effect
from livingrules.model.ids import is_under, moved_along, sort_key
from livingrules.patch.operations.rewrites import for_log
from livingrules.patch.wording import WORDS
from livingrules.prose.running_text import is_counted
from livingrules.publish.compose import naming, news
from livingrules.publish.compose.labels import apart_in_words, within_quotes
from livingrules.publish.compose.paragraphs import Revision, placeholder_names, wordings

_LONGEST_QUOTE = 70
_OPENING = 22


def number_in_copy(edition: Edition, rule: Rule) -> str:
    """The rule's number before the moves that the copy lacks."""
    if edition.marks and (own := edition.marks.copy.rule_by_uid.get(rule.uid)):
        return own.id
    number, former = rule.id, list(rule.former_ids)
    for applied in reversed(edition.log) if former else ():
        if former and any(_moves(edition, e, former[-1], number) for e in applied.effects):
            if not news.is_new(edition, applied.change.ref):
                break
            number = former.pop()
    return number


def rule_in_copy(edition: Edition, rule: Rule) -> str:
    """Such as “rule 2.10”; one that has a word for its id goes by its title."""
    if number := naming.shown_number(rule, number_in_copy(edition, rule)):
        return f"rule {number}"
    title = news.old_wording(edition, rule.title) or naming.rule_title(rule)
    where = naming.whereabouts(rule, edition.marks.copy.rules if edition.marks else edition.rules)
    return f"“{title}” ({where})" if where else f"“{title}”"


def place_for_new(edition: Edition, rule: Rule) -> str:
    if edition.game.is_digest:  # the rule before it in the printed book may not be held
        return (
            "where its number falls" if sort_key(rule.id, "dotted") else "at the end of the rules"
        )
    for earlier in reversed(edition.rules[: edition.rules.index(rule)]):
        is_gone = earlier.deleted_by and not news.is_new(edition, earlier.deleted_by)
        stays_put = number_in_copy(edition, earlier) == earlier.id
        if stays_put and not is_gone and not news.is_new(edition, earlier.added_by):
            return f"after {rule_in_copy(edition, earlier)}"
    return "before the first rule"


def paragraphs_in_copy(revision: Revision) -> str:
    """Those that it replaces, or else the one that it follows."""
    copy, spans, own = revision.copy, revision.spans, revision.numbers
    counted = (
        [f"paragraphs {own[0]}–{own[-1]}" if own[1:] else f"paragraph {own[0]}"] if own else []
    )
    apart = [apart_in_words(copy, span) for span in spans if not is_counted(copy, span)]
    numbers = " and ".join(dict.fromkeys(counted + apart))
    words = next((words for span in spans for words in wordings(copy[slice(*span)])), "")
    opening = textwrap.shorten(words, _OPENING, placeholder="…")
    return f"{numbers} (“{opening}”)" if opening.strip("…") else numbers


def instructions(edition: Edition, rule: Rule, revision: Revision) -> Iterator[str]:
    """What to read differently. The instruction about a gap is a note, and is not given here."""
    old, new = for_log(revision.old), for_log(revision.new.text)
    gaps = [f"[{name}]" for name in placeholder_names(revision.old, "gap")]
    for applied in edition.log:
        if applied.change.ref not in revision.changes:
            continue
        own = [e for e in applied.effects if (e.kind, e.name) == ("rule", rule.uid)]
        edits = [e for e in own if e.action in ("replace", "delete", "insert")]
        for effect in edits or applied.effects:
            is_here = effect.before in old and effect.after in new
            is_held = effect.before != UNKNOWN_CELL and not any(g in effect.before for g in gaps)
            if is_here and is_held and (words := _instruction(effect)):
                yield words


def _instruction(effect: Effect) -> str:
    old, new = (
        f"“{textwrap.shorten(within_quotes(words), _LONGEST_QUOTE, placeholder=' …')}”"
        for words in (effect.before.rstrip("."), effect.after.rstrip("."))
    )
    return WORDS[effect.action].instruction.format(old=old, new=new)


def _moves(edition: Edition, effect: Effect, old: str, new: str) -> bool:
    numbering = edition.game.numbering
    return effect.action == "renumber" and (
        (effect.before, effect.after) == (old, new)
        or (
            is_under(old, effect.before, numbering)
            and moved_along(old, effect.before, effect.after, numbering) == new
        )
    )
