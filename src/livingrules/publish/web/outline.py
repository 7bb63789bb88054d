"""The order of the page and its contents, with a place for every part of every variant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from livingrules.model.book import Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.ids import sort_key
from livingrules.patch.expand import fill
from livingrules.publish.compose.outline import (
    BACK_MATTER,
    CHAPTER,
    SECTION,
    SUBSECTION,
    rule_heading,
)
from livingrules.publish.web.links import place
from livingrules.publish.web.parts import Part, content_of

# The section at the back that holds each kind of part.
_SECTION_OF_KIND = {
    "table": "tables",
    "aid": "aids",
    "component": "components",
    "notes": "notes",
    "sheet": "changes",
}


@dataclass(frozen=True)
class WebHeading:
    """A line of the contents."""

    place: str
    level: int
    number: str
    title: str


@dataclass(frozen=True)
class WebSection:
    """The rules, which have no `heading`, or a section at the back."""

    heading: WebHeading | None
    parts: Sequence[Part]


def sections_of(parts: Iterable[Part], editions: Sequence[Edition]) -> list[WebSection]:
    by_kind: dict[str, list[Part]] = {}
    aids = {t.id for edition in editions for t in edition.tables.values() if t.kind == "aid"}
    for part in parts:
        is_aid = part.kind == "table" and part.name in aids
        by_kind.setdefault("aid" if is_aid else part.kind, []).append(part)
    back = (
        WebSection(
            WebHeading(place("section", kind), CHAPTER, "", BACK_MATTER[name]), by_kind[kind]
        )
        for kind, name in _SECTION_OF_KIND.items()
        if kind in by_kind
    )
    return [WebSection(None, [Part("rule", rule.uid) for rule in _merged_rules(editions)]), *back]


def heading_of(part: Part, editions: Sequence[Edition]) -> WebHeading | None:
    """As the first of the editions that has the part calls it."""
    for edition in editions:
        content = content_of(edition, part)
        if isinstance(content, Rule | Table) and not content.deleted_by:
            title = fill(content.title, edition, markdown=False).text
            if isinstance(content, Table):
                return WebHeading(place("table", content.id), SECTION, "", title or content.id)
            heading = rule_heading(edition, content)
            level = min(heading.level, SUBSECTION)
            is_listed = title and (level <= SECTION or edition.game.is_digest)
            return WebHeading(content.id, level, heading.number, title) if is_listed else None
    return None


def _merged_rules(editions: Sequence[Edition]) -> list[Rule]:
    """A variant's rule follows the one that it follows there, and other variants' lower numbers."""
    merged = list(editions[0].rules)
    for edition in editions[1:]:
        numbering, known = edition.game.numbering, {rule.uid for rule in merged}
        for index, rule in enumerate(edition.rules):
            if rule.uid in known:
                continue
            uids = [one.uid for one in merged]
            at = uids.index(edition.rules[index - 1].uid) + 1 if index else 0
            while (
                at < len(merged)
                and merged[at].uid not in edition.rule_by_uid
                and sort_key(merged[at].id, numbering) < sort_key(rule.id, numbering)
            ):
                at += 1
            merged.insert(at, rule)
    return merged
