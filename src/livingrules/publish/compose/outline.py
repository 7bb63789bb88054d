"""The book's outline, for print and web: each rule's level and heading, and the back matter."""

from dataclasses import dataclass

from livingrules.model.book import Rule
from livingrules.model.edition import Edition
from livingrules.model.ids import sort_key
from livingrules.model.tracked import Tracked
from livingrules.publish.compose.naming import shown_number

CHAPTER, SECTION, SUBSECTION = range(3)  # below sections, a title runs into its text

BACK_MATTER = {
    "tables": "Charts and Tables",
    "aids": "Player Aids",
    "components": "Component Errata",
    "notes": "General Notes",
    "open": "Open Errata",
    "changes": "Change Log",
}


@dataclass(frozen=True)
class RuleHeading:
    """A rule's level in the outline, and the number and title that are shown for it."""

    level: int
    number: str
    title: Tracked


def rule_heading(edition: Edition, rule: Rule) -> RuleHeading:
    number = shown_number(rule)
    # A deleted rule leaves its number or, having none, its title.
    title = Tracked() if rule.deleted_by and number else rule.title
    return RuleHeading(_level(edition, rule), number, title)


def _level(edition: Edition, rule: Rule) -> int:
    """One below its parent, wherever that stands. 8.3 is a section even if there is no chapter 8."""
    lineage = {rule.uid}
    while (parent := edition.rule(rule.parent or "")) and parent.uid not in lineage:
        lineage.add(parent.uid)
        rule = parent
    depth = len(sort_key(rule.id, edition.game.numbering))
    top = SECTION if depth > 1 or (depth == 0 and edition.game.is_digest) else CHAPTER
    return top + len(lineage) - 1
