"""Reading back what `show` printed, after somebody has edited it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rapidfuzz.fuzz import partial_ratio

from livingrules.authoring.record.extent import settle_extent
from livingrules.authoring.record.wanted import Absent, Wanted, WantedRule, WantedTable
from livingrules.model.book import MAIN_PART
from livingrules.model.diagnostics import Place, failure, warning
from livingrules.model.edition import Edition
from livingrules.model.errata import CHANGE_KINDS
from livingrules.model.ids import NUMBER, is_valid_id, sort_key
from livingrules.prose.words import plain_text
from livingrules.publish.show.excerpt import excerpt_of
from livingrules.publish.show.markdown import edition_markdown

_HEADING = re.compile(r"## +(?P<id>\S+)(?: +(?P<title>.*?))?\s*")
_TABLE = re.compile(r"## +Table (?P<id>[^:]+?)(?::\s*(?P<title>.*?))?\s*")
_ASIDE = re.compile(
    r"> \[(?P<label>[A-Z][a-z]+(?: [a-z]+)*)(?P<more>, [^\]]*)?\] ?(?P<text>.*)", re.S
)
_OURS = ("Version", "Digest", "Errata only", "Deleted", "Not in force", "Editorial ruling",
         "Instruction", "Open erratum", *(kind.capitalize() for kind in CHANGE_KINDS))  # fmt: skip
_RULE_START = re.compile(
    rf"^(?!## )[-#*_\[( ]*(?P<id>{NUMBER})(?![0-9])[\])*_.:]* +(?P<words>.{{1,60}})", re.M
)
_ALIKE = 70  # percent
_CELL_EDGE = re.compile(r"(?<!\\)\|")


@dataclass
class _Section:
    heading: str
    place: Place
    lines: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Its heading without the title."""
        found = re.match(r"## (?:Component:.*|Table [^:]*|\S+)", self.heading)
        return found[0] if found else ""


def is_shown_text(text: str, edition: Edition) -> bool:
    """As against a rulebook in Markdown, which starts its rules in other ways."""
    if re.search(r"^> \[Version\] ", text, re.M):
        return True
    if any(_starts_a_rule(found, text, edition) for found in _RULE_START.finditer(text)):
        return False
    first = text.lstrip().partition("\n")[0].rstrip()
    if first.startswith("# "):
        headings = [line.rstrip() for line in text.split("\n") if line.startswith("## ")]
        shown = set(edition_markdown(edition, excerpt_of(edition)).split("\n"))
        return 2 * sum(line in shown for line in headings) >= max(len(headings), 1)
    heading = _HEADING.fullmatch(first)
    is_ours = heading and (edition.rule(heading["id"]) or sort_key(heading["id"], "dotted"))
    return bool(is_ours or _TABLE.fullmatch(first) or _ASIDE.match(first))


def _starts_a_rule(found: re.Match[str], text: str, edition: Edition) -> bool:
    """Whether the line is one of our rules, with its number, under no heading of its own."""
    rule = edition.rule(found["id"])
    if rule is None or re.search(rf"^## +{re.escape(rule.id)}(?!\S)", text, re.M):
        return False
    opening = f"{rule.title.text} {plain_text(rule.text.text)}"[:120].strip()
    return partial_ratio(plain_text(found["words"]).lower(), opening.lower()) >= _ALIKE


def read_shown(
    text: str, file: str, edition: Edition, own_name: str, remove_absent: bool
) -> Wanted:
    """`own_name` is the new sheet's, since the text may be of the one that it overwrites."""
    top, *sections = _sections(text, file, edition)
    shown = _sections(edition_markdown(edition, excerpt_of(edition)), "", edition)
    unedited = {one.name: one for one in shown}
    _check_version(top, edition, own_name)
    wanted = Wanted(Place(file), is_whole=remove_absent, has_tables=True)
    if stray := next((line for line in top.lines if line.strip() and line[:2] != "# "), None):
        raise failure(
            top.place, f'"{stray[:40]}" stands under no rule', 'start a rule with "## 1.1 Title"'
        )
    known = {_words(aside) for one in shown for aside in one.asides}
    for section in sections:
        table, rule = _TABLE.fullmatch(section.heading), _HEADING.fullmatch(section.heading)
        notes = list(_new_notes(section, known))
        before = unedited.get(section.name)
        kept = {_words(aside) for aside in section.asides}
        if _has(section, "Deleted") and not "".join(section.lines).strip():
            if before and not _has(before, "Deleted") and (named := table or rule):
                wanted.deleted.append(Absent("table" if table else "rule", named["id"]))
            continue
        if before and _has(section, "Deleted") and not _has(before, "Deleted"):
            message = f"{section.name[3:]} is marked as deleted, but has a text"
            raise failure(section.place, message, 'take out the text, or the line "> [Deleted]"')
        if before:
            gone = (
                one
                for one in before.asides
                if _words(one) not in kept and ", " in one.partition("]")[0]
            )
            hint = 'take its change back with "withdraw:"'
            wanted.warnings += [
                warning(section.place, f"this note stays: {_words(one)[:70]}", hint) for one in gone
            ]
        if table:
            wanted.tables.append(_table(section, table, notes, edition))
        elif section.heading.startswith("## Component:"):
            name = section.heading.partition(":")[2].strip()
            if "".join(section.lines).strip():
                raise failure(
                    section.place, "a component has only notes", 'write "> [Clarification] …"'
                )
            wanted.edits += [
                {"kind": kind, "component": name, "note": words} for kind, words in notes
            ]
        elif rule:
            wanted.rules.append(
                WantedRule(
                    rule["id"],
                    rule["title"] or "",
                    _text(section.lines),
                    section.place,
                    notes=notes,
                )
            )
    _refuse_repeats(wanted)
    settle_extent(wanted, edition, _has(top, "Version"))
    return wanted


def _sections(text: str, file: str, edition: Edition) -> list[_Section]:
    own = {
        line.rstrip()
        for one in edition.texts()
        if one.is_markdown and not one.note
        for line in one.text.text.split("\n")
    }
    sections, in_aside = [_Section("", Place(file, 1))], False
    for number, typed in enumerate(text.split("\n"), 1):
        line, section = typed.rstrip(), sections[-1]
        aside = _ASIDE.match(line)
        if line not in own and _starts_section(line, edition):
            sections.append(_Section(" ".join(line.split()), Place(file, number)))
            in_aside = False
        elif line not in own and aside and aside["label"] in _OURS:
            section.asides.append(line)
            in_aside = True
        elif in_aside and line.startswith(">"):
            section.asides[-1] += "\n" + line[2:]
        else:
            section.lines.append(typed if line else "")
            in_aside = False
    return sections


def _starts_section(line: str, edition: Edition) -> bool:
    """A heading such as "## Design notes" is a rule's own text; ids are numbers or in small letters."""
    heading = _HEADING.fullmatch(line)
    if not heading:
        return False
    name = heading["id"]
    is_id = is_valid_id(name) and (
        name.islower() or (sort_key(name, "dotted") and not name.isalpha())
    )
    return bool(is_id or edition.rule(name) or name in ("Table", "Component:"))


def _has(section: _Section, label: str) -> bool:
    return any(aside.startswith(f"> [{label}]") for aside in section.asides)


def _words(aside: str) -> str:
    return " ".join(aside[2:].split())


def _text(lines: list[str]) -> str:
    return "\n".join(lines).strip()


def _check_version(top: _Section, edition: Edition, own_name: str) -> None:
    stated = next((_words(one)[10:] for one in top.asides if one.startswith("> [Version]")), None)
    if stated not in (None, edition.version, own_name):
        message = (
            f"this is the text of version {stated}, but the new sheet follows {edition.version}"
        )
        hint = f"edit what `show {edition.game.name} --at {edition.version}` prints, with no variant on"
        raise failure(top.place, message, hint)


def _new_notes(section: _Section, known: set[str]) -> Iterator[tuple[str, str]]:
    for aside in section.asides:
        found = _ASIDE.match(aside)
        if not found or _words(aside) in known or found["label"] in ("Deleted", "Not in force"):
            continue
        if found["more"] or found["label"].lower() not in CHANGE_KINDS:
            hint = 'reword a note in its own sheet; start a new one with "> [Clarification]"'
            raise failure(
                section.place, f"this note is not as the book has it: {_words(aside)[:70]}", hint
            )
        yield found["label"].lower(), found["text"].strip()


def _table(
    section: _Section, heading: re.Match[str], notes: list[tuple[str, str]], edition: Edition
) -> WantedTable:
    table = edition.tables.get(heading["id"])
    if table is None or table.deleted_by:
        raise failure(
            section.place, f'unknown table "{heading["id"]}"', 'a new one needs "add_table:"'
        )
    wanted = WantedTable(table.id, heading["title"] or "", "", section.place, notes=notes)
    blocks = _text(section.lines).split("\n\n")
    for name in (name for name, grid in table.parts.items() if grid.live_rows):
        while blocks and (
            not blocks[0].strip() or (name != MAIN_PART and blocks[0].strip().startswith("### "))
        ):
            del blocks[0]
        rows = (
            blocks.pop(0).strip().split("\n")
            if blocks and blocks[0].lstrip().startswith("|")
            else []
        )
        cells = [
            [c.strip().replace(r"\|", "|") for c in _CELL_EDGE.split(row.strip())[1:-1]]
            for row in rows
        ]
        wanted.grids[name] = cells[:1] + cells[2:]
    wanted.text = "\n\n".join(blocks).strip()
    return wanted


def _refuse_repeats(wanted: Wanted) -> None:
    seen: dict[str, WantedRule] = {}
    for rule in wanted.rules:
        if (first := seen.setdefault(rule.id, rule)) is not rule:
            hint = f"the other is on line {first.place.line}; give one of them another number"
            raise failure(rule.place, f"there are two rules {rule.id}", hint)
