"""A rule's title, told from its text by its type or its shape."""

import re
from collections.abc import Sequence
from dataclasses import replace

from livingrules.importer.candidates import is_title_like
from livingrules.prose.structure import ABBREVIATIONS
from livingrules.readers.blocks import ICON, Block, Omission, Runs, sliced, text_of, trimmed

_MOST_WORDS = 12
_RUN_IN = re.compile(r"(?P<title>[^.:]{2,60}?)(?:[.:]|\s[–—])\s+(?=[^a-z\s])")
_SEPARATOR = re.compile(r"\s*(?:[.:]|[-–—](?=\s)|—)?\s*")
_SMALL_WORD = re.compile("an?|and|as|at|by|for|from|in|into|of|on|or|the|to|vs|with")
_ANCHORS = re.compile(r"(?:<[a-z][\w-]*>)+ ?(?=[^\sa-z<])")
_LABELS = ("example", "note", "exception")


def without_anchors(blocks: Sequence[Block]) -> tuple[list[Block], list[Omission]]:
    """Tags before a heading's words, as in "<article-1> Article 1", are for the publisher's program."""
    kept, left_out = [], []
    for block in blocks:
        first = block.lines[0]
        if block.kind == "heading" and (found := _ANCHORS.match(first.text)):
            left_out.append(Omission("markup tag", block.where, found[0].strip()))
            first = replace(first, runs=sliced(first.runs, found.end()))
            block = replace(block, lines=(first, *block.lines[1:]))
        kept.append(block)
    return kept, left_out


def with_whole_headings(blocks: Sequence[Block]) -> list[Block]:
    """In plain text, a heading in capitals may wrap on to the very next line."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else block
        if (
            last.kind == block.kind == "heading"
            and last.level == block.level
            and last.lines[-1].where + 1 == block.where
            and len(last.lines) < 3
            and re.match(r"\W?[0-9]+\.[0-9]+\W? \w.*[^.:]$", last.text)
            and re.fullmatch(r"[^\W\d][^a-z0-9:]*", block.text)
        ):
            joined[-1] = replace(last, lines=last.lines + block.lines)
        else:
            joined.append(block)
    return joined


def split_title(runs: Runs, is_heading: bool) -> tuple[str, Runs]:
    """The title and the text of what follows a rule's number."""
    text = text_of(runs)
    if not text:
        return "", ()
    is_bold = all(run.bold or not run.text.strip(" .:") for run in runs)
    is_short = len(text.split()) <= _MOST_WORDS
    if is_heading or (is_short and is_bold and (_is_capitalised(text) or is_title_like(text))):
        return tidy_title(text), ()
    lead = runs[0]
    if (lead.bold or lead.italic) and not is_bold and len(lead.text.split()) <= _MOST_WORDS:
        gap = _SEPARATOR.match(text, len(lead.text))
        end = gap.end() if gap else len(lead.text)
        is_closed = text[:end].rstrip().endswith((".", ":", "–", "—"))
        is_named = lead.bold and _is_capitalised(lead.text) and text[end : end + 1].isupper()
        if (is_closed and (lead.bold or _is_capitalised(lead.text))) or is_named:
            return tidy_title(text[:end]), trimmed(sliced(runs, end))
    if is_title_like(text):
        return " ".join(text.replace(ICON, " ").split()), ()
    found = _RUN_IN.match(text)
    if found and _is_capitalised(found["title"]) and len(found["title"].split()) <= 6:
        last = found["title"].split()[-1].lower()
        if len(last) > 1 and last not in (*ABBREVIATIONS, *_LABELS, "no"):
            return tidy_title(found["title"]), trimmed(sliced(runs, found.end()))
    return "", runs


def _is_capitalised(text: str) -> bool:
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    return bool(words) and all(word[0].isupper() or _SMALL_WORD.fullmatch(word) for word in words)


def tidy_title(title: str) -> str:
    """Without the stop that parted it from the text, unless that belongs to an abbreviation."""
    title = " ".join(title.replace(ICON, " ").split()).rstrip(" :–—")
    return title if re.search(r"\w\.\w\.$|\.\.$", title) else title.removesuffix(".")
