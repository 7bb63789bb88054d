"""The phrases of a clause that name a place: "in 7.6", "the end of the second paragraph of Bribes"."""

import re
from dataclasses import dataclass, replace

from livingrules.authoring.draft.index import Index
from livingrules.authoring.draft.parse.addresses import NO_ADDRESS, PAGE, Address, number_at
from livingrules.authoring.draft.parse.positions import position_at
from livingrules.authoring.draft.parse.quotes import QUOTE
from livingrules.authoring.draft.verdicts import Unclear

PLACE = "▒+"
_EDGE = re.compile(
    r"(?:the )?(?:very |tail )?(?:(?P<end>end|bottom)|beginning|start|top)(?P<of> of |(?!\w))", re.I
)
_KINDS = r"(?:rule|case|section|sub-?section|entry)"
_THIS_RULE = re.compile(
    rf"(?:(?:this|the|that) )?(?P<whole>(?:entire|whole) )?(?:(?:rules? )?(?:text|wording)(?! «)"
    rf"|{_KINDS}(?: text| segment| section)?)(?P<all>,? (?:entirely|in its entirety|completely))?(?!\w)",
    re.I,
)
_BEFORE_TITLE = re.compile(
    rf"(?:the )?(?:(?:{_KINDS}|heading) (?:(?:titled|headed|called|on|for) )?)?", re.I
)
_AFTER_TITLE = re.compile(rf" {_KINDS}s?(?!\w)", re.I)
_JOINT = re.compile(r",? (?:of|in|on|under) |, |['’]s | (?=\()| ", re.I)
_LOCATIVE = re.compile(r"\b(?:in|under|from|within|on|of) $|\($", re.I)
_BEFORE_NUMBER = re.compile(
    r"\b(?:in|under|from|of|to|after|before|replace|delete|remove|strike|change|amend|rewrite)\s+$|^\s*$",
    re.I,
)
_MAY_BE_A_VALUE = re.compile(r"\b(?:to|from|change|replace)\s+$|^\s*$", re.I)
_WORD_START = re.compile(r"(?<![\w'’.-])[\w§¶\[(«]")


@dataclass(frozen=True)
class Places:
    """The places that one clause names.

    `masked` has a place that is the verb's object as `PLACE`, and one after "in" as spaces.

    `edge` is "start" or "end". `is_whole` says "the entire rule", and `is_rule` any "the rule".
    """

    masked: str
    address: Address = NO_ADDRESS
    edge: str = ""
    is_rule: bool = False
    is_whole: bool = False


def mask_places(masked: str, text: str, index: Index) -> Places:
    """Raises where the clause names two places that cannot both be meant."""
    found, past = Places(masked), 0
    for start in (word.start() for word in _WORD_START.finditer(masked)):
        if start < past:
            continue
        end, at = start, start
        while phrase := _phrase(found, text, at, index, is_first=at == start):
            end, found = phrase
            joint = _JOINT.match(masked, end)
            if masked[end - 1] != " " and not joint:
                break
            at = joint.end() if joint and masked[end - 1] != " " else end
        if end > start:
            end -= masked[end - 1] == " "
            found, past = replace(found, masked=_covered(found.masked, start, end)), end
    return found


def _covered(masked: str, start: int, end: int) -> str:
    locative = _LOCATIVE.search(masked, max(start - 8, 0), start)
    if locative and locative[0] == "(" and masked[end : end + 1] == ")":
        end += 1
    elif not locative or locative[0] == "(" or masked[: locative.start()].endswith("place "):
        return masked[:start] + "▒" * (end - start) + masked[end:]
    end += masked[end : end + 1] in (",", ":") and not masked[: locative.start()].strip()
    start = locative.start() - 2 * masked[: locative.start()].endswith(", ")
    return masked[:start] + " " * (end - start) + masked[end:]


def _phrase(
    found: Places, text: str, at: int, index: Index, is_first: bool
) -> tuple[int, Places] | None:
    masked, address = found.masked, found.address
    before = masked[max(at - 12, 0) : at]
    edge = _EDGE.match(masked, at) if is_first and not found.edge else None
    if edge and (edge["of"] or re.search(r"\b(?:at|to) $", before, re.I)):
        return edge.end(), replace(found, edge="end" if edge["end"] else "start")
    if page := PAGE.match(masked, at):
        return page.end(), replace(found, address=replace(address, page=page["page"]))
    cited = number_at(masked, at, index)
    if cited and (not is_first or cited.is_marked or _BEFORE_NUMBER.search(masked[:at])):
        is_held = not cited.number.isdecimal() and bool(index.numbered(cited.number))
        may_be_value = is_first and _MAY_BE_A_VALUE.search(masked[:at]) and "«" not in masked
        has_cue = cited.is_marked and (masked[at] not in "([" or bool(index.numbered(cited.number)))
        is_number = has_cue or is_held or "." in cited.number
        if is_number and (cited.is_marked or not may_be_value or "▓" in masked):
            if address.numbers not in ((), (cited.number,)):
                raise Unclear("it names more than one rule")
            address = replace(
                address, numbers=(cited.number,), position=address.position | cited.part
            )
            return cited.end, replace(found, address=address, is_rule=True)
    if (not is_first or _LOCATIVE.search(before)) and (title := _title(masked, text, at, index)):
        return title[0], replace(found, address=replace(address, title=title[1]), is_rule=True)
    if position := position_at(masked, text, at):
        is_lead_in = position[1].unit in ("sentence", "paragraph") and re.match(
            " ?«", masked[position[0] :]
        )
        is_new = re.search(r"\b(?:a|an|new|following|add|insert|append|as) $", before, re.I)
        if not is_lead_in and not is_new:
            address = replace(address, position=address.position | position[1])
            return position[0], replace(found, address=address)
    if (rule := _THIS_RULE.match(masked, at)) and not re.search(r"(?:new|following|a) $", before):
        is_whole = found.is_whole or bool(rule["whole"] or rule["all"])
        return rule.end(), replace(found, is_rule=True, is_whole=is_whole)
    return None


def _title(masked: str, text: str, at: int, index: Index) -> tuple[int, str] | None:
    lead = _BEFORE_TITLE.match(masked, at)
    for start in dict.fromkeys([at, lead.end() if lead else at]):
        quote = re.compile(QUOTE).match(masked, start)
        if quote and index.titled(title := text[start + 1 : quote.end() - 1]):
            after = _AFTER_TITLE.match(masked, quote.end())
            if after or start > at + 4 or re.search(r"(?:^in|under) $", masked[:at], re.I):
                return (after or quote).end(), title
        for end, _ in index.titles_at(masked, start):
            after = _AFTER_TITLE.match(masked, end)
            is_named = not re.sub("^the ", "", masked[start:end]).islower()
            if after or (is_named and not re.match(" [A-Z]", masked[end:])):
                return after.end() if after else end, text[start:end]
    return None
