"""Markdown as it reads: one line for each paragraph, item or table row, and no markup."""

import re
from functools import lru_cache
from urllib.parse import quote

from livingrules.prose.markdown import ROLE
from livingrules.prose.pictures import find_pictures
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.structure import structure_of
from livingrules.prose.words import printed

_TABLE_RULE = re.compile(r"^[ |:>-]*-[ |:-]*\|[ |:-]*\n|^[ |:>-]*\|[ |:-]*-[ |:-]*\n", re.M)
_ASIDE_MARKS = re.compile(f">|{ROLE.pattern}", re.I)
_MAY_BE_MARKUP = re.compile(r"[\n*_\\\[{|`]|  |^(?:[-+>#]|[0-9]+[.)])")


def readable_characters(source: str, markdown: bool, pictures: bool = False) -> list[str]:
    """What stands for each character of the source, so that its offsets still hold.

    With `pictures`, each stays as one word, `![](FILE)`; without, nothing stands for it.
    """
    if not _MAY_BE_MARKUP.search(source):
        return list(source)
    structure = structure_of(source, markdown)
    shown = list(source)
    for start, end in structure.asides:
        for mark in _ASIDE_MARKS.finditer(source, start, end):
            shown[slice(*mark.span())] = [""] * len(mark[0])
    kept = {at for at, _ in printed(source, markdown)}
    for start, end in structure.runs:
        shown[start:end] = [
            (" " if source[at].isspace() else source[at]) if at in kept else ""
            for at in range(start, end)
        ]
    for item in structure.items:
        shown[item.span[0]] = shown[item.span[0]] if item.marker[0].isdigit() else "•"
    for rule in _TABLE_RULE.finditer(source) if structure.columns else ():
        shown[slice(*rule.span())] = [""] * len(rule[0])
    for found in find_placeholders(source):
        words = {
            "gap": f"[{''.join(found.arguments)}]",
            "table": f"[table {', '.join(found.arguments)}]",
        }
        shown[found.start : found.end] = [
            words.get(found.kind, ""),
            *[""] * (found.end - found.start - 1),
        ]
    for picture in find_pictures(source, markdown):
        start, end = picture.span
        word = f"![]({quote(picture.file[-200:])})" if pictures else ""
        shown[start:end] = [word, *[""] * (end - start - 1)]
    previous = "\n"
    for at, char in enumerate(shown):
        if char.isspace() and (previous == "\n" or previous == char):
            shown[at] = ""
        previous = shown[at][-1:] or previous
    return shown


def _is_plain(paragraph: str) -> bool:
    is_tidy = paragraph[:1].isalpha() and paragraph == " ".join(paragraph.split())
    return is_tidy and not _MAY_BE_MARKUP.search(paragraph)


@lru_cache(maxsize=2048)
def readable(source: str, markdown: bool, pictures: bool = False) -> str:
    paragraphs = source.split("\n\n")
    if markdown and all(map(_is_plain, paragraphs)):
        return "\n".join(paragraphs)
    return "".join(readable_characters(source, markdown, pictures)).strip()
