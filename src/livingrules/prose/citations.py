"""Rule numbers cited in text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from livingrules.model.book import Rule
from livingrules.model.ids import NUMBER
from livingrules.prose.pictures import without_labels
from livingrules.prose.placeholders import PLACEHOLDER

Lookup = Callable[[str], Rule | None]  # a book's rule, by its id

_CANDIDATE = re.compile(
    rf"(?=[a-z]?.[0-9]|[A-Z0-9])(?<![^\W_])(?<![.$€£¥₹×])(?:{NUMBER}|[a-z]{{1,2}}[0-9]{{1,9}}[a-z]?)(?![^\W_]|\.[0-9])"
)
_ADDRESS = r"\]\([^)\s]*|\]:[ \t]+#\S+|(?<!\w)\w++://\S+"
_NOT_PROSE = re.compile(rf"{PLACEHOLDER.pattern}|(?P<address>{_ADDRESS})")
_FRAGMENT = re.compile(r"(?P<local>^\](?:\(<?|:\s+))?#(?P<named>rule-)?$")
_DIGIT = re.compile("[0-9]")
_SPACE = r"[\s*_]"
_DRESS = "*_`\\[#"

_NOUNS = ("rule", "case", "section", "subsection", "chapter", "regulation")
# A number after one of these may be a rule's, but as often is not.
_HINTS = (
    "article", "appendix", "clause", "part", "module", "art.", "ch.", "chap.", "sec.", "sect.",
    "regel", "kapitel", "abschnitt", "règle", "chapitre", "regla", "regra", "capítulo", "sección",
    "regola", "capitolo", "sezione",
)  # fmt: skip
_NOUN = rf"(?:{'|'.join(_NOUNS)})"
_HINT = rf"(?:{'|'.join(map(re.escape, _HINTS))})"
_CUE = re.compile(
    rf"(?:(?<![^\W_])(?:(?P<see>see(?:\s+also)?)|(?:(?P<noun>{_NOUN})|(?P<hint>{_HINT}))(?P<plural>s)?)"
    rf"(?P<colon>[*_]*:)?(?:{_SPACE}+|(?=#))(?:(?:nos?\.|numbers?)\s*)?|§(?P<signs>§)?{_SPACE}*)"
    rf"[{re.escape(_DRESS)}]*$",
    re.I,
)
_CUE_ENDS = tuple(
    word.rstrip(".") + plural
    for word in (*_NOUNS, *_HINTS, "see", "also", "no", "number", "§")
    for plural in ("", "s")
)
_AFTER_A_CUE = f"{_DRESS}:. \t\n\xa0\u202f"
_NO_CUE = re.compile(
    rf"\b(?:(?:a|any|each|every|per|this|that|which|either)\s+{_NOUN}"
    r"|(?:first|last|final|next|previous|same|one)\s+chapter)\s+$",
    re.I,
)
_DASH = "[-‐‑‒–—−]"
_LIST_GOES_ON = re.compile(
    rf"{_SPACE}*(?:[,;]?{_SPACE}*(?:(?P<last>and/or|and|or|&)|to|through|thru)"
    rf"|(?P<comma>[,;])|/|{_DASH}){_SPACE}*#?"
)
_OPENS = re.compile(r"[(\[][*_]*#?$")
_CLOSES = re.compile(r"[*_]*\\?[)\]]")
_ENDS_PHRASE = re.compile(r"[*_`]*(?:\\?[.,;:)\]]|$|\s+(?:above|below)\b)")
_OF_ANOTHER_BOOK = re.compile(r"\s+of\s+(?!(?:the|these|this)\s+rule)", re.I)
_UNIT = re.compile(
    r"\s*(?:[%×°]|[$€£¥₹](?![0-9])|[\"”″](?=\s+[a-z])|(?:x|times|points?|pts?|MPs?|VPs?|inch(?:es)?|"
    r"[cmk]m|miles?|(?:kilo|centi|milli)?(?:met(?:er|re)|gram)s?|kg|lbs?|yards?|feet|knots?|hex(?:es)?|"
    r"squares?|spaces?|hours?|minutes?|seconds|days?|weeks|months|years|tons?|percent|[mb]illion|"
    r"dollars?|euros?|pounds?|(?:movement|victory|strength) points?|factors?)\b(?!\s+out\b))"
)
_SIGN = re.compile(r"(?:^|[\s(])[-+−]$|(?:\b(?:version|v\.?|CC[ -]BY[-A-Z]*)|[$€£¥₹])\s*$", re.I)
_ORDINAL_OR_DICE = re.compile(r"[0-9]+(?:st|nd|rd|th|[dD][0-9]+)")
_JOINED_UNIT = re.compile(r"[0-9]+\.[0-9]+(?:x|(?!ff|[ivx]{2})[A-Za-z]{2})")
_SHORT_END = re.compile(
    rf"[*_]*(?:{_DASH}|/)[*_]*(\.?[0-9]{{1,3}}|[A-Za-z])(?![^\W_]|\.[0-9]|-[^\W\d_])"
)
_LAST_PART = re.compile(r"[0-9]+$|[A-Za-z]$")
# Only a renumbering needs these, so they are compiled when they are used.
_NAME = (
    rf"\b(?i:{_NOUN}|{_HINT}|see)s?{_SPACE}+\[?(?P<letters>[IVX]{{2,5}}|[A-Z])(?![^\W_]|[-.]\w)"
    r"|\](?:\(|:\s+)#(?:rule-)?(?P<word>[^\W\d][\w-]*)(?![\w.-])"
)
_IN_RANGE = (
    rf"(?i)\]\([^)\s]*\)|\([^()]*\)|[][(){re.escape(_DRESS)}§,]|\b(?:{_NOUN}|{_HINT})s?(?!\w)"
)
_THROUGH = (
    rf"(?i){_DASH}+|\.{{2,3}}|[…~]|(?:up |through )?to(?: and including)?|through|thru|until|bis|à"
)
_BETWEEN = r"(?i)\bbetween\W+(?:\w+\W+)?$"
_LOOK_BACK = 32
_LONGEST_PREFIX = len("XVIII.A.")
_LONGEST_SIGN = len("CC BY-NC-SA ")
_LONGEST_JOIN = 120


@dataclass(frozen=True)
class Citation:
    """A match for a rule number.

    Its `evidence` is a cue such as "see" (also for a list that goes on from one), brackets round it
    alone, or none. It `is_quantity` where a sign or a unit shows that it measures something:
    "2.5 points". It `is_doubtful` where it reads as something else unless the book has that very
    rule: "2d6". In "8.1-4", the "4" has the number 8.4, and is `short_after` 8.1.
    """

    number: str
    start: int
    end: int
    evidence: Literal["cue", "brackets", None] = None
    is_quantity: bool = False
    is_doubtful: bool = False
    is_address: bool = False  # of a link
    short_after: str = ""

    @property
    def sure(self) -> bool:
        return self.evidence is not None and not self.is_quantity

    @property
    def may_be_a_count(self) -> bool:
        return self.number.isdigit() and not self.sure


_Citations = tuple[Citation, ...]


def find_citations(
    text: str, not_rules: Sequence[str] = (), rule: Lookup | None = None
) -> _Citations:
    """The citations in Markdown or plain text.

    Only with `rule` are there the short ends of ranges, and the doubtful ones that it finds.
    """
    if not _DIGIT.search(text):
        return ()
    found, certain = _remembered(text, tuple(not_rules))
    if rule is None or len(found) == len(certain):
        return certain
    return tuple(one for one in found if not one.is_doubtful or _is_held(one.number, rule))


def find_named(text: str, not_rules: Sequence[str], rule: Lookup) -> Iterator[Citation]:
    """The citations of ids that are no numbers: "chapter II", "[a](#sample-unit)".

    This reads every word, so it is for when such a rule has moved or gone.
    """
    skipped = _phrase_spans(text, tuple(not_rules))
    for match in re.finditer(_NAME, without_labels(text)):
        group = "word" if match["word"] else "letters"
        name, (start, end) = match[group], match.span(group)
        if _DIGIT.search(name) and _CANDIDATE.fullmatch(name):
            continue
        if rule(name) and not any(first <= start < last for first, last in skipped):
            # "Section A" and "the rule I use" are too alike.
            is_address = group == "word"
            yield Citation(name, start, end, "cue" if is_address else None, is_address=is_address)


def find_ranges(text: str, citations: Sequence[Citation]) -> Iterator[tuple[Citation, Citation]]:
    """The pairs that stand for all the rules between them, whatever markup or titles they wear."""
    for first, last in pairwise(one for one in citations if not one.is_address):
        if last.start - first.end > _LONGEST_JOIN or last.is_quantity:
            continue
        join = " ".join(re.sub(_IN_RANGE, " ", text[first.end : last.start]).split())
        is_between = join == "and" and re.search(_BETWEEN, _before(text, first.start))
        if is_between or re.fullmatch(_THROUGH, join):
            yield first, last


def cited_rule(number: str, rule: Lookup) -> Rule | None:
    """A chapter is cited as 8 or as 8.0, whichever of them its id is."""
    return rule(number) or rule(_other_spelling(number))


def possible_numbers(text: str) -> Iterator[str]:
    """Every number that the text would cite, if the book had such a rule."""
    for one in _remembered(text, ())[0] if _DIGIT.search(text) else ():
        yield one.number
        if "." not in one.number.removesuffix(".0"):
            yield _other_spelling(one.number)


def _other_spelling(number: str) -> str:
    return number[:-2] if number.endswith(".0") else f"{number}.0"


def range_end(first: str, short: str) -> str | None:
    """The number that `short` stands for in a range from `first`: 8.4 in "8.1-4", 8.33 in "8.31-3"."""
    part, short = _LAST_PART.search(first), short.lstrip(".")
    if part is None or part.start() == 0 or part[0].isdigit() != short.isdigit():
        return None
    last = part[0][: -len(short)] + short
    is_later = (len(last), last) > (len(part[0]), part[0]) and last.islower() == part[0].islower()
    return first[: part.start()] + last if is_later else None


def _is_held(number: str, rule: Lookup) -> bool:
    """A lettered part of a rule, such as r205b, counts too; but 2d is no part of chapter 2."""
    whole = number[:-1]
    is_part = number[-1].isalpha() and not whole.replace(".", "").isdigit()
    return bool(cited_rule(number, rule) or (is_part and rule(whole)))


@lru_cache(maxsize=16384)
def _remembered(text: str, not_rules: tuple[str, ...]) -> tuple[_Citations, _Citations]:
    """All of them, and those that can be read without the book."""
    found = tuple(_citations(without_labels(text), not_rules))
    return found, tuple(one for one in found if not (one.is_doubtful or one.short_after))


def _candidates(text: str) -> Iterator[re.Match[str]]:
    """Searching from just before each digit is several times as fast as trying every character."""
    at = 0
    while digit := _DIGIT.search(text, at):
        if not (match := _CANDIDATE.search(text, max(at, digit.start() - _LONGEST_PREFIX))):
            return
        yield match
        at = match.end()


def _citations(text: str, not_rules: tuple[str, ...]) -> Iterator[Citation]:
    may_skip = "{{" in text or "](" in text or "]:" in text or "://" in text
    not_prose = list(_NOT_PROSE.finditer(text)) if may_skip else []
    phrases = _phrase_spans(text, not_rules)
    previous: Citation | None = None
    expects_more = False  # after "rules", until the list's "and"
    for match in _candidates(text):
        start = match.start()
        if previous and start < previous.end:
            continue
        if phrases and any(first <= start < last for first, last in phrases):
            continue
        if not_prose and (
            held := next((m for m in not_prose if m.start() <= start < m.end()), None)
        ):
            if held["address"] and (linked := _in_address(match, held, previous)):
                yield linked
            continue
        cue = _cue_before(text, start)
        join = None
        if previous and previous.sure:
            join = _LIST_GOES_ON.fullmatch(text, previous.end, start)
        if not match[0].isdigit():
            citation = _number(match, cue, bool(join))
        elif cue or (join and previous and previous.number.isdigit()):
            citation = _bare_number(match, cue, join, expects_more)
        else:
            continue
        if cue:
            expects_more = bool(cue["plural"] or cue["signs"])
        elif not join or join["last"]:
            expects_more = False
        yield citation
        if short := _short_end(text, citation):
            yield short
        previous = short or citation


def _before(text: str, start: int) -> str:
    return text[max(start - _LOOK_BACK, 0) : start]


def _cue_before(text: str, start: int) -> re.Match[str] | None:
    before = _before(text, start)
    # Most numbers have no cue, and this tells so several times as fast as the pattern.
    if not before.rstrip(_AFTER_A_CUE).lower().endswith(_CUE_ENDS):
        return None
    cue = _CUE.search(before)
    is_noun = cue and cue["noun"] and not cue["plural"]
    return None if is_noun and _NO_CUE.search(before) else cue


def _number(match: re.Match[str], cue: re.Match[str] | None, in_list: bool) -> Citation:
    """A number with a dot or a letter in it."""
    text, number, (start, end) = match.string, match[0], match.span()
    near = max(start - _LONGEST_SIGN, 0)
    is_cued = in_list or bool(cue and not cue["hint"])
    is_quantity = bool(_UNIT.match(text, end) or (not in_list and _SIGN.search(text, near, start)))
    is_alone = bool(_CLOSES.match(text, end) and _OPENS.search(text, near, start))
    if "." in number:
        is_doubtful = not is_cued and (
            text.endswith("#", 0, start) or bool(_JOINED_UNIT.fullmatch(number))
        )
    elif _ORDINAL_OR_DICE.fullmatch(number):
        is_doubtful, is_alone = True, False
    else:
        is_doubtful = not is_cued or number[0].islower()
    if is_cued:
        return Citation(number, start, end, "cue", is_quantity, is_doubtful)
    return Citation(number, start, end, "brackets" if is_alone else None, is_quantity, is_doubtful)


def _bare_number(
    match: re.Match[str], cue: re.Match[str] | None, join: re.Match[str] | None, expects_more: bool
) -> Citation:
    """ "Rule 8" is a citation; "can see 8 units" and "rule 7, 8 units" are doubtful."""
    text, (start, end) = match.string, match.span()
    ends_phrase = bool(_ENDS_PHRASE.match(text, end))
    if cue is None:
        goes_on = (join and not join["comma"]) or _LIST_GOES_ON.match(text, end)
        sure = ends_phrase or (expects_more and bool(goes_on))
    elif cue["see"] or cue["colon"] or cue["noun"] == "case":
        sure = ends_phrase and not cue["hint"]
    elif (cue["noun"] or "").lower() in ("chapter", "regulation"):
        sure = not _OF_ANOTHER_BOOK.match(text, end)
    else:
        sure = not cue["hint"]
    is_quantity = bool(_UNIT.match(text, end))
    return Citation(match[0], start, end, "cue" if sure else None, is_quantity, not sure)


def _short_end(text: str, first: Citation) -> Citation | None:
    short = _SHORT_END.match(text, first.end)
    if not short or not (number := range_end(first.number, short[1])):
        return None
    is_quantity = first.is_quantity or bool(_UNIT.match(text, short.end()))
    is_doubtful = first.is_doubtful or not first.sure or is_quantity
    return Citation(
        number, *short.span(1), first.evidence, is_quantity, is_doubtful, short_after=first.number
    )


def _in_address(
    match: re.Match[str], address: re.Match[str], previous: Citation | None
) -> Citation | None:
    """An address cites the number that it ends with, after "#" or where the link's words do too."""
    text, number, (start, end) = match.string, match[0], match.span()
    if text[end : address.end()].strip(">).,;"):
        return None
    before = text[address.start() : start]
    fragment = _FRAGMENT.search(before)
    if fragment and fragment["local"]:
        is_doubtful = not fragment["named"] and "." not in number
        return Citation(number, start, end, "cue", is_doubtful=is_doubtful, is_address=True)
    label = text.rfind("[", 0, address.start()) if before.startswith("](") else start
    if previous and previous.start > label and previous.number == number:
        # A path or a site is not ours to rename.
        evidence = None if "/" in before or ":" not in before else previous.evidence
        return Citation(number, start, end, evidence, is_doubtful=True, is_address=True)
    return Citation(number, start, end, is_doubtful=True, is_address=True) if fragment else None


def _phrase_spans(text: str, not_rules: tuple[str, ...]) -> list[tuple[int, int]]:
    return [match.span() for match in _phrases(not_rules).finditer(text)] if not_rules else []


@lru_cache(maxsize=16)
def _phrases(not_rules: tuple[str, ...]) -> re.Pattern[str]:
    patterns = (rf"{_SPACE}+".join(map(re.escape, phrase.split())) for phrase in not_rules)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_]|\.[0-9])")
