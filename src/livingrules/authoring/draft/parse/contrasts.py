"""Statements that set the right value against the wrong one: "eight (not nine)", "from 3 to 4"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingrules.authoring.draft.parse.values import (
    FUNCTION_WORDS,
    WORD,
    StatedValue,
    as_value,
    values_in,
)

_NOT = r"(?:(?:and|but) not|not|instead of|rather than|as opposed to|vice)"
_MARKER = re.compile(
    rf" ?\((?:{_NOT}|was|formerly|the (?:rules?|text|book|rulebook) (?:\w+ly )?(?:says?|has|reads)):?"
    r" (?P<bracketed>[^()]{1,80})\)"
    rf"|(?:(?:,| ?[-–—]+) ?{_NOT}| (?:and not|instead of|rather than|not(?= [\"“(]?[-+−–]?[0-9])))"
    r" (?P<bare>(?:[^,;()]|,(?=[0-9]{3})){1,80}?)(?=[,;](?![0-9])| \(|[.!]?$| and (?![0-9]))",
    re.I,
)
_FROM_TO = re.compile(
    r"\b(?:change[ds]?|increased?|decreased?|reduced?|raised?|lower(?:ed)?|corrected|moved?)\b"
    r"(?P<what>[^.;]{0,80}?) from (?P<old>(?:\S+ ){0,2}?\S+) to "
    r"(?P<new>(?:(?:turn|hex|rule|case|an?) )*\S*\w)",
    re.I,
)
_NOT_BUT = re.compile(
    r"\bnot (?P<old>(?:\S+ ){0,2}?[^\s,]+),? but (?:rather )?(?P<new>[^,;]+)", re.I
)
_AS_PRINTED = re.compile(
    r",? (?:as|which is) (?:is |was |currently |originally |incorrectly )*"
    r"(?:printed|stated|listed|shown|given|written|indicated|mentioned|it (?:says|reads)|the \w+ says?)\b.*",
    re.I,
)
_PAIR = re.compile(r" (?:and|to|through|thru) (?:\w+ )?")
_MOST_WORDS_BETWEEN = 4
_MOST_OLD_WORDS = 4


@dataclass(frozen=True)
class Contrast:
    """A statement of the right value against the wrong one, such as "eight (not nine)".

    The statement reads `before`, `new`, `after`; `old` stands for `new` in the wrong version.

    Where `old` is not a value, `new` is empty: it is some last words of `before`.
    `quoted` is a quotation that `new` is part of.
    """

    old: str
    new: str
    before: str
    after: str
    quoted: str = ""

    @property
    def context(self) -> str:
        return f"{self.before} {self.after}"

    def ends(self) -> list["Contrast"]:
        """For two ranges, a contrast for each end that differs."""
        pairs = [re.split(r"(?<=[0-9])[-–]", words) for words in (self.old, self.new)]
        if any(len(pair) != 2 for pair in pairs):
            return []
        return [replace(self, old=a, new=b) for a, b in zip(*pairs, strict=True) if a != b]


def read_contrasts(clause: str) -> list[Contrast]:
    """Empty if the clause has none. One whose `old` is empty could not be made out."""
    for pattern in (_FROM_TO, _NOT_BUT):
        if found := pattern.search(clause):
            lead = clause[: found.start()] + found.groupdict().get("what", "")
            return [_contrast(found["old"], f"{lead} {found['new']}", clause[found.end() :])]
    return list(_marked(clause))


def _marked(clause: str) -> Iterator[Contrast]:
    markers = list(_MARKER.finditer(clause))
    start = 0
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        end = resume = len(clause)
        if following:
            joint = re.compile(r",? and |, ").search(clause, marker.end(), following.start())
            end, resume = joint.span() if joint else (marker.end(), marker.end())
        old = _AS_PRINTED.sub("", marker["bracketed"] or marker["bare"])
        after = _AS_PRINTED.sub("", clause[marker.end() : end])
        yield _contrast(old, clause[start : marker.start()], after)
        start = resume


def _contrast(old: str, before: str, after: str) -> Contrast:
    is_quoted = old[:1] in "\"“‘'"
    old = old.strip().strip("\"“”‘’'").removesuffix(".")
    values = _with_ranges(old)
    if len(values) != 1:
        is_short = not values and (is_quoted or len(old.split()) <= _MOST_OLD_WORDS)
        return Contrast(old if is_short else "", "", before.rstrip(), after)
    [value] = values
    said = {word.casefold() for word in WORD.findall(before + " " + after)} | FUNCTION_WORDS
    rest = WORD.findall(old[: value.start] + " " + old[value.end :])
    rivals = [
        one
        for one in (_with_ranges if "-" in value.key else values_in)(before)
        if one.kind == value.kind
    ]
    is_only_a_value = all(
        {w.casefold(), w.casefold().removesuffix("s"), f"{w.casefold()}s"} & said for w in rest
    )
    if not rivals or not is_only_a_value:
        is_name = len(old.split()) <= _MOST_OLD_WORDS and not rivals
        return Contrast(old if is_name else "", "", before.rstrip(), after)
    new = rivals[-1]
    if len(before[new.end :].split()) > _MOST_WORDS_BETWEEN:
        return Contrast("", "", before, after)
    quote = re.search(r'["“‘]([^"“”]+)["”’]\W*$', before)
    quoted = quote[1] if quote and quote.start() <= new.start else ""
    return Contrast(value.text, new.text, before[: new.start], before[new.end :] + after, quoted)


def _with_ranges(text: str) -> list[StatedValue]:
    """ "1015 and 1028" is the one value 1015-1028."""
    found: list[StatedValue] = []
    for value in values_in(text):
        last = found[-1] if found else None
        is_pair = last and _PAIR.fullmatch(text, last.end, value.start) and last.kind == value.kind
        if last and is_pair and (joined := as_value(f"{last.text}-{value.text}")):
            found[-1] = replace(joined, start=last.start, end=value.end)
        else:
            found.append(value)
    return found
