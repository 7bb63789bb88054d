"""Text that Markdown would print as something else than was meant."""

import re
from collections.abc import Iterator

from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.prose.markdown import line_starts, parse
from livingrules.prose.placeholders import PLACEHOLDER

_SIGN_AS_BULLET = re.compile(r"^[ \t]*(?:[-+*] +)?([-+]) +([0-9]+)(?![0-9]*[-–.)/:][0-9]?)", re.M)
_OPEN_BRACES = re.compile(r"(?<!\\)\{\{|\{ *(?:table|cell|rule|gap):")
_PIPE = re.compile(r"(?<!\\)\|")


def check(edition: Edition) -> Iterator[Diagnostic]:
    for owned in edition.texts():
        source = owned.text.text
        found = list(_unclosed_placeholders(source))
        if owned.is_markdown:
            found += [*_lost_signs(source), *_surplus_cells(source)]
        for offset, message, hint in found:
            yield warning(edition.game.place_in(owned.text, offset), message, hint)


def _unclosed_placeholders(source: str) -> Iterator[tuple[int, str, str]]:
    if "{" not in source:
        return
    rest = PLACEHOLDER.sub(lambda match: " " * len(match[0]), source)
    for match in _OPEN_BRACES.finditer(rest):
        if rest[max(match.start() - 2, 0) : match.start()] != "\\{":
            yield match.start(), "this placeholder would print as typed", "it needs {{ and }}"


def _lost_signs(source: str) -> Iterator[tuple[int, str, str]]:
    for match in _SIGN_AS_BULLET.finditer(source):
        sign, number = match.groups()
        hint = f'if that is a sign, write "{sign}{number}" with no space; for a bullet, use "* {number}"'
        yield match.start(1), f'"{sign} {number}" prints as a bullet and an unsigned {number}', hint


def _surplus_cells(source: str) -> Iterator[tuple[int, str, str]]:
    if "|" not in source:
        return
    lines, starts, width = source.split("\n"), line_starts(source), 0
    for token in parse(source):
        if token.type == "table_open":
            width = 0
        elif token.type == "th_open":
            width += 1
        elif token.type == "tr_open" and token.map and width:
            row = lines[token.map[0]].strip(" >").removeprefix("|")
            if lost := "".join(_PIPE.split(row)[width:]).strip():
                message = (
                    f'this row has more cells than its table\'s head, so "{lost}" is not printed'
                )
                yield starts[token.map[0]], message, r"add a column, or write a | in a cell as \|"
