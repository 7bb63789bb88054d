"""Whether a line of plain text goes on from the one before it."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from livingrules.readers.labels import (
    BULLET,
    ITEM_NUMBER,
    LABEL,
    RULE_NUMBER,
    ends_sentence,
    stops_midway,
)
from livingrules.readers.text.pages import TypedLine

_OPEN_ITEM_END = re.compile(r"(?:;|[;,] (?:and|or))$")
_CUT_SHORT = re.compile(r"(?:\w-|,| (?:the|an?|of|to|and|or))$")
_SIGNED = re.compile(r"[-+−–±] ?[0-9½]|[*>+]+ ")
_LEAD_IN = re.compile(r"(?:[A-Z]\w* ){0,2}[A-Z]\w*(?: [0-9]+)?: ")
_WIDTHS = range(20, 161)
_LEAST_WRAPPED_SHARE = 0.08
_NEARBY = 8


def is_in_capitals(text: str) -> bool:
    """Like a heading. A number such as 3.1a may start it."""
    words = text[label.end() :] if (label := RULE_NUMBER.match(text)) else text
    return words.isupper() and len(text) <= 70 and bool(re.search(r"[^\W\d_]{3}", words))


class Wrapping:
    """Learns the width from the lines that plainly stop in the middle of a sentence."""

    def __init__(self, lines: Sequence[TypedLine]) -> None:
        self._lines = lines
        self._samples = [
            index
            for index, (line, following) in enumerate(pairwise(lines))
            if len(line.text) in _WIDTHS and stops_midway(line.text, following.text)
        ]
        long_lines = sum(len(line.text) >= _WIDTHS.start for line in lines)
        if len(self._samples) < _LEAST_WRAPPED_SHARE * long_lines:
            self._samples = []

    def continues(self, index: int, first: TypedLine) -> bool:
        """Whether that line belongs to the paragraph that runs from `first` up to it."""
        above, line = self._lines[index - 1], self._lines[index]
        before, text = above.text, line.text
        if BULLET.match(text):
            return False
        if stops_midway(before, text) and (self._samples or len(before) >= 2 * _WIDTHS.start):
            return True
        if above.styled and _CUT_SHORT.search(before) and not LABEL.match(text):
            return True  # as beside a picture, where lines are shorter
        if not self._samples or not self._is_full(index):
            return False
        starts_item = LABEL.match(text) or _SIGNED.match(text)
        if ends_sentence(before):
            hangs = above is first and LABEL.match(before)
            is_indented = line.indent > above.indent and not hangs
            is_outdented = line.indent < above.indent and above is not first
            is_titled = is_in_capitals(text) or _LEAD_IN.match(text)
            return not (starts_item or is_indented or is_outdented or is_titled)
        if is_in_capitals(before) and above is first:
            return False
        is_sibling = line.indent == first.indent and any(
            kind.match(text) and kind.match(first.text) for kind in (ITEM_NUMBER, _SIGNED)
        )
        return not (is_sibling or (starts_item and _OPEN_ITEM_END.search(before)))

    def _is_full(self, index: int) -> bool:
        """Whether the line above had no room for this one's first word."""
        at = bisect(self._samples, index)
        nearby = self._samples[max(at - _NEARBY, 0) : at + _NEARBY]
        width = median(len(self._lines[sample].raw) for sample in nearby)
        length = len(self._lines[index - 1].raw)
        word = self._lines[index].text.partition(" ")[0]
        return length + 1 + len(word) >= 0.93 * width and length <= 1.6 * width
