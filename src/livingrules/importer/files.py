"""An imported book as the files of a game: `game.yaml`, and one for each chapter."""

import re
from string import capwords

from livingrules.importer.book import ImportedBook
from livingrules.importer.outline import ImportedRule, slug
from livingrules.importer.pictures import file_name, pictures_in
from livingrules.model.diagnostics import Diagnostic, LivingRulesError
from livingrules.model.game import FORMAT
from livingrules.store.yaml.nodes import Fields
from livingrules.store.yaml.parsing import parse_yaml
from livingrules.store.yaml.writing import Data, to_yaml

_NO_NAME = re.compile(
    r"(?:the |living |official )*(?:rules?(?: of play| ?book(?:let)?)?|manual|instructions)"
    r"|\S+ edition|(?:microsoft word|untitled|by |table o).*",
    re.I,
)


def game_files(book: ImportedBook, game: str, source: str) -> dict[str, str]:
    header: dict[str, Data] = {
        "format": FORMAT,
        "title": title_of(book, game),
        "numbering": book.numbering,
    }
    files = {"game.yaml": to_yaml(header, f"Imported from {source}.")}
    chapters = _chapters(book.rules)
    for position, rules in enumerate(chapters, 1):
        name = slug(rules[0].title) if rules[0].title else slug(rules[0].id)
        data = {"rules": [_rule_data(rule, book) for rule in rules]}
        files[f"{position:0{max(2, len(str(len(chapters))))}}-{name}.yaml"] = to_yaml(data)
    return files


def kept_header(old: str, book: ImportedBook, game: str) -> tuple[str, list[str]] | None:
    """The text of an earlier `game.yaml`, and the lines in it that the new book makes it change.

    None if its lines cannot be told apart.
    """
    if not (fields := _fields(old)):
        return None
    wanted = {
        key: value
        for key, default, value in (
            ("title", "", fields.line("title") or title_of(book, game)),
            ("numbering", "dotted", book.numbering),
            ("coverage", "complete", "complete"),
        )
        if fields.line(key, default) != value
    }
    if not wanted:
        return old, []
    outdated = {place.line for key, place in fields.key_places.items() if key in wanted}
    lines = [line for n, line in enumerate(old.rstrip("\n").split("\n"), 1) if n not in outdated]
    added = to_yaml(wanted)
    new = "\n".join([*lines, added])
    found = _fields(new)
    is_right = found and found.values.keys() == {*fields.values, *wanted} and not fields.in_braces
    return (new, added.splitlines()) if is_right else None


def _fields(text: str) -> Fields | None:
    problems: list[Diagnostic] = []
    try:
        root = parse_yaml(text, "game.yaml", problems)
    except LivingRulesError:
        return None
    return root if isinstance(root, Fields) else None


def picture_files(book: ImportedBook) -> dict[str, bytes]:
    """By their paths from the game's folder."""
    blocks = (block for rule in book.rules for block, _ in rule.blocks)
    return {file_name(picture): picture.data for picture in pictures_in(blocks)}


def title_of(book: ImportedBook, game: str) -> str:
    """The line of the cover that has the game's name in it, or else the likeliest."""
    name = slug(game).split("-")
    titles = [title for title in book.titles if not _NO_NAME.fullmatch(title)]
    named = [title for title in titles if name[0] in slug(title).split("-")]
    return next(iter(named or titles[:1]), capwords(re.sub(r"[-_]+", " ", game)))


def _chapters(rules: list[ImportedRule]) -> list[list[ImportedRule]]:
    chapters: list[list[ImportedRule]] = []
    for rule in rules:
        if rule.starts_chapter or not chapters:
            chapters.append([])
        chapters[-1].append(rule)
    return chapters


def _rule_data(rule: ImportedRule, book: ImportedBook) -> dict[str, Data]:
    page = book.document.page_names.get(rule.where, "") if book.document.unit == "page" else ""
    keys = {"id": rule.id, "title": rule.title, "parent": rule.parent, "page": page}
    text = rule.text + "\n" * ("\n" in rule.text or len(rule.text) > 80)
    return {key: value for key, value in (keys | {"text": text}).items() if value}
