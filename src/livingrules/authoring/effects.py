"""What an edit did, in one short line."""

import textwrap

from livingrules.model.edition import Edition, Effect

_WIDTH = 48


def effect_in_words(effect: Effect, edition: Edition) -> str:
    rule = edition.rule_by_uid.get(effect.name or "") if effect.kind == "rule" else None
    place = ", ".join(filter(None, [rule.id if rule else effect.name, effect.where]))
    before, after = (
        textwrap.shorten(words, _WIDTH, placeholder="…") for words in (effect.before, effect.after)
    )
    told = {
        "add": f"(new) {after}",
        "remove": f"{before} → (removed)",
        "delete": f"{before} → (nothing)",
        "insert": f"(nothing) → {after}",
        "note": f"(note) {after}",
        "review": f"(open) {after}",
        "supersede": f"(superseded by {after})",
    }.get(effect.action, f"{before} → {after}")
    return f"{place}: {told.strip()}".lstrip(": ")
