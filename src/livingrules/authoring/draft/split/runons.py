"""Items that run together in one paragraph, as in a sheet that has lost its line breaks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from livingrules.authoring.draft.index import Index
from livingrules.authoring.draft.parse.quotes import mask_quotes
from livingrules.authoring.draft.split.heads import ANSWER, QUESTION, Head, read_head
from livingrules.authoring.draft.split.lines import Paragraph

_MAY_START = re.compile(
    r"(?<= )(?:[\[(]?[A-Z]?[0-9]+(?:\.[0-9]|[A-Z])|\[[0-9]|Page |Q[.:]|•|(?:Rule|Case) [\[(0-9])"
    r"|(?<=[.!?)»] )[A-Z(]"
)
_ENDS_SENTENCE = re.compile(r"(?<!\bi\.e)(?<!\be\.g)(?<!\bcf)[.!?][)»]? $|[)»] $")
_LEADS_TO_NUMBER = re.compile(
    r"(?:[,&]|\b(?:see|also|in|of|to|and|or|per|under|with|by|from|than|not|be|read|rules?|cases?"
    r"|sections?|after|before|as|at)):? $",
    re.I,
)
_LONGEST_QUOTE, _LONGEST_ANSWER = 600, 3000


def split_runons(paragraph: Paragraph, index: Index) -> Iterator[Paragraph]:
    text = paragraph.text
    masked = mask_quotes(text)
    # A lost quote mark must not swallow the items that follow it.
    masked = re.sub(rf"«░{{{_LONGEST_QUOTE},}}»", lambda m: text[slice(*m.span())], masked)
    cuts, past = [0], read_head(text, index).end
    for found in _MAY_START.finditer(masked):
        at = found.start()
        before = masked[max(at - 12, 0) : at]
        if at <= past or _LEADS_TO_NUMBER.search(before):
            continue
        head = read_head(text[at : at + 400], index)
        starts_line = any(text.startswith(wrap[:8], at) for wrap in paragraph.wraps if wrap)
        follows_stop = bool(_ENDS_SENTENCE.search(before))
        is_next_question = QUESTION.match(masked, at) and ANSWER.search(
            masked, max(cuts[-1], at - _LONGEST_ANSWER), at
        )
        if (
            found[0] == "•"
            or is_next_question
            or _starts_item(head, text[at : at + 400], follows_stop, starts_line, index)
        ):
            cuts.append(at)
            past = at + head.end
    for start, end in pairwise([*cuts, len(text)]):
        is_bullet = text[start] == "•"
        words = paragraph.words.part(start + is_bullet, end)
        is_bullet = is_bullet or (paragraph.is_bullet and not start)
        if words.text:
            yield replace(paragraph, words=words, is_bullet=is_bullet)


def _starts_item(
    head: Head, text: str, follows_stop: bool, starts_line: bool, index: Index
) -> bool:
    address, typed, rest = head.address, text[: head.end].rstrip(), text[head.end :]
    if address.numbers and head.label and (follows_stop or not text[0].isalpha()):
        return True
    if not (follows_stop or starts_line) or not rest:
        return False
    if address.numbers and not text[0].isalpha() and index.titled(address.title):
        return True
    if not follows_stop:
        return False
    if address.numbers and text[0] != "(":
        is_held = bool(index.numbered(address.numbers[0])) or bool(address.title)
        is_headed = typed[-1] in ":–—-" or not (text[0].isalpha() or rest[0].islower())
        return (is_held or head.is_marked) and is_headed and not typed.endswith((",", ";"))
    if address.page:
        return text[0] != "(" and (typed[-1] in ":–—-" or address.names_a_rule)
    is_known = address.component or index.titled(address.title)
    return bool(is_known and (typed.endswith(":") or head.label)) or bool(
        address.title and head.label
    )
