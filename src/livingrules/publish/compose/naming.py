"""What a player calls a rule or a part of a dice table. An id that is a word is never printed."""

import re
import textwrap

from livingrules.model.book import MAIN_PART, Row, Rule
from livingrules.model.edition import Edition
from livingrules.model.errata import AddRule, Change
from livingrules.model.ids import sort_key
from livingrules.patch.operations.rewrites import for_log

NAMING_COLUMNS = ("id", "group", "cancels")  # of a modifier; they hold ids
_INTERNAL = re.compile(r"[^\W\d_]{4}|[^\W\d_]{2}[-_]")  # unlike "iv", "b-2" or "3(a)"
_OPENING = 28
_LONGEST_ROW_NAME = 70


def shown_number(rule: Rule, number: str | None = None) -> str:
    """Its number, or that former one; empty where that is only a name for use in files."""
    number = number or rule.id
    is_internal = rule.title.text or (number.islower() and _INTERNAL.search(number))
    repeated = re.sub(r"-[0-9]+$", "", number)  # import gives the book's second 7.42 the id 7.42-2
    is_number = sort_key(repeated if "." in repeated else number, "dotted")
    return "" if is_internal and rule.held and not is_number else number


def rule_title(rule: Rule) -> str:
    """Its title. With no title and no number, a rule goes by its first words."""
    if rule.title.text or shown_number(rule):
        return for_log(rule.title.text, markdown=False)
    return textwrap.shorten(for_log(rule.text.text), _OPENING, placeholder=" …")


def rule_heading(rule: Rule) -> str:
    return f"{shown_number(rule)} {rule_title(rule)}".strip()


def rule_name(rule: Rule, number: str | None = None) -> str:
    """Within a sentence: 8.3, or “Check the Tide”."""
    return shown_number(rule, number) or f"“{rule_title(rule)}”"


def cited_name(edition: Edition, number: str) -> str:
    """The same for a rule that is known by its id, and which a digest may not hold."""
    rule = edition.rule(number)
    return rule_name(rule, number) if rule else number


def whereabouts(rule: Rule, book: tuple[Rule, ...]) -> str:
    """For a rule with no number, whose title another has too: after 8.3."""
    titles = [one.title.text.casefold() for one in book]
    if shown_number(rule) or (rule.title.text and titles.count(rule.title.text.casefold()) < 2):
        return ""
    uids = [one.uid for one in book]
    twins = 0
    for index in reversed(range(uids.index(rule.uid) if rule.uid in uids else 0)):
        twins += titles[index] == rule.title.text.casefold() != ""
        if shown_number(book[index]) or (titles[index] and titles.count(titles[index]) == 1):
            return f"no. {twins + 1} " * bool(twins) + f"after {rule_name(book[index])}"
    return f"no. {twins + 1} in the book" if rule.uid in uids else ""


def shown_change_id(change: Change) -> str:
    """Empty where the change is named after the id of a rule or modifier that prints none."""
    names = [edit.operation.rule.id for edit in change.edits if isinstance(edit.operation, AddRule)]
    for target in filter(None, (edit.target for edit in change.edits)):
        names += [target.name] if target.kind == "rule" else []
        names += [target.row] if target.row and target.part != MAIN_PART else []
    is_named_so = any(change.id.startswith(n) and not sort_key(n, "dotted") for n in names)
    return "" if is_named_so else change.id


def shown_ref(change: Change) -> str:
    return change.ref if shown_change_id(change) else change.sheet


def part_row_name(part: str, row: Row) -> str:
    """A modifier, band or result by the words that its table prints for it."""
    columns = ("text",) if part in ("modifiers", "holes") else ("title", "result")
    words = (row.cells[name].text for name in (*columns, "id") if name in row.cells)
    name = textwrap.shorten(next(filter(None, words), ""), _LONGEST_ROW_NAME, placeholder=" …")
    return name.rstrip(".")
