"""What became of each rule between two editions."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from typing import Literal

from livingrules.compare.pairing import RuleWording, pair_rules
from livingrules.compare.parts import Parts, Side, parts_of
from livingrules.compare.redline import Redline, is_changed, redline
from livingrules.compare.words import tokens_of
from livingrules.model.book import Rule
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.citations import find_citations
from livingrules.prose.pictures import without_pictures
from livingrules.prose.readable import readable

Status = Literal["added", "removed", "edited", "moved", "recited"]
Pair = tuple[Rule | None, Rule | None]


@dataclass(frozen=True)
class RuleDiff:
    """What became of one rule between two editions.

    `changes` made the difference; there are none between two games.
    """

    old: Rule | None
    new: Rule | None
    status: Status
    title: Redline
    text: Redline
    changes: tuple[str, ...]
    parts: Parts = field(default_factory=Parts)


def paired_rules(old: Edition, new: Edition, related: bool) -> list[Pair]:
    """In the new order, each removed rule after the one that it followed."""
    olds, news = (
        [r for r in edition.rules if not r.deleted_by and r.held] for edition in (old, new)
    )
    if related:
        position = {rule.uid: n for n, rule in enumerate(news)}
        pairs = {n: position[rule.uid] for n, rule in enumerate(olds) if rule.uid in position}
    else:
        pairs = pair_rules([_candidate(r, old) for r in olds], [_candidate(r, new) for r in news])
    removed_after: dict[int, list[Pair]] = {}
    latest = -1
    for n, rule in enumerate(olds):
        latest = pairs.get(n, latest)
        if n not in pairs:
            removed_after.setdefault(latest, []).append((rule, None))
    former = {to: olds[n] for n, to in pairs.items()}
    listed = removed_after.get(-1, [])
    for n, rule in enumerate(news):
        listed += [(former.get(n), rule), *removed_after.get(n, ())]
    return listed


def rule_diffs(
    pairs: list[Pair], old: Edition, new: Edition, had: Set[str] | None
) -> list[RuleDiff]:
    """`had` are the old edition's changes, if the two are of one game."""
    diffs = list(_differing(pairs, old, new, had))
    sides = [
        (Side(d.old, _texts(d.old, old, had)[1].text), Side(d.new, _texts(d.new, new, had)[1].text))
        for d in diffs
    ]
    return [replace(d, parts=parts) for d, parts in zip(diffs, parts_of(sides), strict=True)]


def _differing(
    pairs: list[Pair], old: Edition, new: Edition, had: Set[str] | None
) -> Iterator[RuleDiff]:
    moves = {before.id: after.id for before, after in pairs if before and after}
    made = {applied.change.ref for applied in new.log}
    for before, after in pairs:
        (old_title, old_text), (title, text) = _texts(before, old, had), _texts(after, new, had)
        kept_number = before and after and before.id == after.id
        same_force = (
            before
            and after
            and moves.get(before.superseded_by or "", before.superseded_by) == after.superseded_by
        )
        if (
            kept_number
            and same_force
            and (old_title.text, old_text.text) == (title.text, text.text)
        ):
            continue
        lines = redline(old_title, title, False, had), redline(old_text, text, True, had)
        status: Status
        if before is None or after is None:
            status = "removed" if before else "added"
        elif not same_force or not all(
            _only_follows(
                readable(a.text, markdown, pictures=True),
                readable(b.text, markdown, pictures=True),
                moves,
                old,
            )
            for a, b, markdown in ((old_title, title, False), (old_text, text, True))
        ):
            status = "edited"
        elif not kept_number:
            status = "moved"
        elif any(map(is_changed, lines)):
            status = "recited"
        else:
            continue
        changes: list[str] = []
        if had is not None:
            stub = after or (new.rule_by_uid.get(before.uid) if before else None)
            changes += [ref for ref in stub.changes if ref not in had] if stub else []
            changes += [one.change for line in lines for one in line if one.change]
            changes += [ref for ref in before.changes if ref not in made] if before else []
        yield RuleDiff(before, after, status, *lines, tuple(dict.fromkeys(changes)))


def _texts(
    rule: Rule | None, edition: Edition, had: Set[str] | None = None
) -> tuple[Tracked, Tracked]:
    """Between two games they have no pictures, since two files of one picture are seldom alike."""
    if rule is None:
        return Tracked(), Tracked()
    title, text = fill(rule.title, edition, markdown=False), fill(rule.text, edition)
    if had is None:
        return Tracked.of(without_pictures(title.text, False)), Tracked.of(
            without_pictures(text.text)
        )
    return title, text


def _candidate(rule: Rule, edition: Edition) -> RuleWording:
    title, text = _texts(rule, edition)
    return RuleWording(rule.id, title.text, " ".join(text.text.replace("_", " ").split()))


def _only_follows(old: str, new: str, moves: Mapping[str, str], edition: Edition) -> bool:
    """Whether the words are the same, but for citations that name the same rules by new numbers."""
    if old == new:
        return True
    followed = old
    for citation in reversed(find_citations(old, edition.game.not_rules, edition.rule)):
        number = citation.number
        moved = moves.get(number) or moves.get(f"{number}.0", "").removesuffix(".0")
        if not moved and number.endswith(".0") and number[:-2] in moves:
            moved = f"{moves[number[:-2]]}.0"
        if moved and not (citation.is_quantity or citation.short_after):
            followed = followed[: citation.start] + moved + followed[citation.end :]
    stale, fresh, now = (tokens_of(text) for text in (old, followed, new))
    if not len(stale) == len(fresh) == len(now):
        return now in (stale, fresh)
    return all(token in either for token, *either in zip(now, stale, fresh, strict=True))
