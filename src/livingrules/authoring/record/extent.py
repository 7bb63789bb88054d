"""Decides whether an edited `show` text is the whole book, and so whether a cut in it is meant."""

from livingrules.authoring.record.absence import (
    absent_from,
    before_gaps,
    before_the_cut,
    live_rules,
    refuse_small_part,
)
from livingrules.authoring.record.counterparts import counterparts
from livingrules.authoring.record.hunks import Token, hunks
from livingrules.authoring.record.wanted import Absent, Wanted, WantedRule, WantedTable
from livingrules.compare.pairing import RuleWording
from livingrules.model.book import Rule, Table
from livingrules.model.edition import Edition
from livingrules.prose.words import TOKEN
from livingrules.publish.show.excerpt import Excerpt, excerpt_of


def settle_extent(wanted: Wanted, edition: Edition, has_version: bool) -> None:
    """Pairs its rules with ours. It is whole if it has its version, both ends and most of the rest.

    If it is not, texts that it cuts short get their ends back.
    """
    names = _names(excerpt_of(edition))
    if wanted.is_whole or has_version:
        _pair(wanted, edition, is_whole=True)
        refuse_small_part(wanted, len(wanted.pairs), edition)
        absent = {(one.kind, one.id) for one in absent_from(wanted, edition)}
        has_ends = absent.isdisjoint(names[:1] + names[-1:])
        wanted.is_whole |= has_ends and 2 * len(absent) < len(names)
    if wanted.is_whole:
        return
    _pair(wanted, edition, is_whole=False)
    texts: dict[tuple[str, str], tuple[WantedRule | WantedTable, Rule | Table]] = {
        ("rule", own.id): (rule, own) for rule in wanted.rules if (own := wanted.pairs.get(rule.id))
    }
    texts |= {("table", one.id): (one, edition.tables[one.id]) for one in wanted.tables}
    if texts and not has_version:
        family = _names(excerpt_of(edition, next(iter(texts))[1]))
        wanted.scope = family if texts.keys() <= set(family) else None
    absent = {(one.kind, one.id) for one in absent_from(wanted, edition)}
    for name in before_gaps(wanted.scope or names, absent):
        if name in texts:
            wanted.cut += _restore_end(*texts[name])


def _names(excerpt: Excerpt) -> list[tuple[str, str]]:
    rules = [("rule", rule.id) for rule in excerpt.rules if rule.held and not rule.deleted_by]
    return rules + [("table", table.id) for table in excerpt.tables]


def _pair(wanted: Wanted, edition: Edition, is_whole: bool) -> None:
    ours = [rule for rule in live_rules(edition) if Absent("rule", rule.id) not in wanted.deleted]
    numbers = [rule.id for rule in wanted.rules]
    shown = excerpt_of(edition, numbers[0]) if numbers and edition.rule(numbers[0]) else Excerpt()
    if numbers in (
        [rule.id for rule in ours],
        [name for kind, name in _names(shown) if kind == "rule"],
    ):
        wanted.pairs = {
            rule.id: rule for rule in ours if rule.id in numbers
        }  # no heading has moved
        return
    found = counterparts(
        [RuleWording(rule.id, rule.title.text, rule.text.text) for rule in ours],
        [RuleWording(rule.id, rule.title, rule.text) for rule in wanted.rules],
        is_whole,
    )
    wanted.pairs = {wanted.rules[new].id: ours[old] for new, old in found.items()}


def _restore_end(wanted: WantedRule | WantedTable, own: Rule | Table) -> list[Absent]:
    """Returns what it has put back, if anything."""
    old, new = (
        [Token(found[0], found.span()) for found in TOKEN.finditer(text)]
        for text in (own.text.text, wanted.text)
    )
    found = hunks(old, new, near=1)
    lost = found[len(before_the_cut(found, len(old))) :]
    if lost:
        ours, theirs = (
            tokens[part.start - 1].span[1] if part.start else 0
            for tokens, part in zip((old, new), lost[0], strict=True)
        )
        wanted.text = wanted.text[:theirs] + own.text.text[ours:]
    if isinstance(wanted, WantedTable) and isinstance(own, Table):
        return [Absent("table", own.id, "end")] * bool(_restore_rows(wanted, own) or lost)
    return [Absent("rule", own.id, "end")] * bool(lost)


def _restore_rows(wanted: WantedTable, own: Table) -> bool:
    restored = False
    for name, typed in wanted.grids.items():
        grid, cells = own.parts[name], {cell for row in typed for cell in row}
        kept = [n for n, row in enumerate(grid.live_rows, 1) if grid.key_of(row) in cells]
        for row in grid.live_rows[max([*kept, len(typed) - 1]) :] if typed else ():
            typed.append([row.cells[column.id].text for column in grid.columns])
            restored = True
    return restored
