"""Rule numbers cited in text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from livingrules.model.ids import NUMBER
from livingrules.prose.placeholders import PLACEHOLDER

_CANDIDATE = re.compile(rf"(?=[A-Z0-9])(?<![^\W_])(?<![.$€£#×])(?:{NUMBER})(?![^\W_]|\.[0-9])")
_NOT_PROSE = re.compile(rf"{PLACEHOLDER.pattern}|\]\([^)\s]*|(?<!\w)\w++://\S+")
_DIGIT = re.compile("[0-9]")
_SPACE = r"[\s*_]"
_CUE = re.compile(
    rf"(?:(?<![^\W_])(?:(?P<see>see(?:\s+also)?)|rules?|cases?|sections?):?{_SPACE}+\[?|§{_SPACE}*)$",
    re.I,
)
_NO_CUE = re.compile(
    r"\b(?:a|any|each|every|per|this|that|which|either)\s+(?:rule|case|section)\s+$", re.I
)
_LIST_GOES_ON = re.compile(
    rf"{_SPACE}*(?:[,;]?{_SPACE}*(?:and/or|and|or|to|through|&)|[,;/–—-]){_SPACE}*"
)
_OPENS = re.compile(r"[(\[][*_]*$")
_CLOSES = re.compile(r"[*_]*[)\]]")
_ENDS_PHRASE = re.compile(r"[*_]*(?:[.,;:)\]]|$)")
_UNIT = re.compile(
    r"\s*(?:%|×|[\"”″](?=\s+[a-z])|(?:x|times|points?|pts?|MPs?|VPs?|inch(?:es)?|[cmk]m|miles?|"
    r"(?:kilo)?met(?:er|re)s?|yards?|hex(?:es)?|squares?|spaces?|hours?|minutes?|days?|tons?|percent|million|"
    r"(?:movement|victory|strength) points?|factors?)\b(?!\s+out\b))"
)
_SIGN = re.compile(r"(?:^|[\s(])[-+−]$|\b(?:version|v\.?)\s*$", re.I)
_LOOK_BACK = 28
_LONGEST_PREFIX = len("ABC.")


@dataclass(frozen=True)
class Citation:
    """A match for a rule number.

    It is `sure` after a cue such as "see", in a list that goes on from one, or alone in brackets.
    It `is_quantity` where a sign or a unit shows that it measures something: "2.5 points".
    """

    number: str
    start: int
    end: int
    sure: bool
    is_quantity: bool


def find_citations(text: str, not_rules: Sequence[str] = ()) -> tuple[Citation, ...]:
    """The citations in Markdown or plain text. A number with no dot counts only after a cue."""
    return _remembered(text, tuple(not_rules)) if _DIGIT.search(text) else ()


@lru_cache(maxsize=16384)
def _remembered(text: str, not_rules: tuple[str, ...]) -> tuple[Citation, ...]:
    return tuple(_citations(text, not_rules))


def _candidates(text: str) -> Iterator[re.Match[str]]:
    """Searching from just before each digit is several times as fast as trying every character."""
    at = 0
    while digit := _DIGIT.search(text, at):
        if not (match := _CANDIDATE.search(text, max(at, digit.start() - _LONGEST_PREFIX))):
            return
        yield match
        at = match.end()


def _citations(text: str, not_rules: tuple[str, ...]) -> Iterator[Citation]:
    may_skip = "{{" in text or "](" in text or "://" in text
    skipped = [match.span() for match in _NOT_PROSE.finditer(text)] if may_skip else []
    if not_rules:
        skipped += [match.span() for match in _phrases(not_rules).finditer(text)]
    listed: Citation | None = None
    for match in _candidates(text):
        number, (start, end) = match[0], match.span()
        if any(first <= start < last for first, last in skipped):
            continue
        before = text[max(start - _LOOK_BACK, 0) : start]
        cue = None if _NO_CUE.search(before) else _CUE.search(before)
        in_list = listed is not None and bool(_LIST_GOES_ON.fullmatch(text, listed.end, start))
        is_quantity = bool(_UNIT.match(text, end) or (_SIGN.search(before) and not in_list))
        if "." in number:
            alone = _OPENS.search(before) and _CLOSES.match(text, end)
            sure = bool(cue or in_list or alone)
        else:
            sure = _is_sure_without_dot(number, cue, listed if in_list else None, text, end)
            if not sure:
                continue
        citation = Citation(number, start, end, sure and not is_quantity, is_quantity)
        listed = citation if citation.sure else None
        yield citation


def _is_sure_without_dot(
    number: str, cue: re.Match[str] | None, listed: Citation | None, text: str, end: int
) -> bool:
    """ "Rule 8" is a citation; "can see 8 hexes" and "in that case 8 units" are not."""
    if not number.isdigit():
        return bool(cue or listed)
    ends_phrase = _ENDS_PHRASE.match(text, end) is not None
    if cue and (cue["see"] or cue[0].startswith("case")):
        return ends_phrase
    return bool(cue) or (listed is not None and listed.number.isdigit() and ends_phrase)


@lru_cache(maxsize=16)
def _phrases(not_rules: tuple[str, ...]) -> re.Pattern[str]:
    patterns = (rf"{_SPACE}+".join(map(re.escape, phrase.split())) for phrase in not_rules)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_]|\.[0-9])")
