"""The ways in which a sentence asks for an edit. One counts only if it is read to its last word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from livingrules.authoring.draft.index import Index
from livingrules.authoring.draft.parse.addresses import Address
from livingrules.authoring.draft.parse.places import PLACE, Places, mask_places
from livingrules.authoring.draft.parse.positions import ORDINAL, count_of
from livingrules.authoring.draft.parse.quotes import LOOSE, QUOTE
from livingrules.authoring.draft.split.typed import StyledText
from livingrules.authoring.draft.verdicts import Unclear
from livingrules.model.ids import NUMBER

_UNIT = r"(?:sentence|paragraph|bullet(?: point)?|item|point|line)s?"
_NOUNS = (
    r"(?:words?|phrase|text|number|figure|value|term|wording|statement|clause|sentences?|name|spelling"
    r"|(?:cross[- ]?)?references?(?: to)?|citation(?: of)?|mention of|hex(?: number)?|modifier|paragraph)"
)
_WORDS = rf"(?:(?:the|a|an) (?:(?:two|three|four|five) (?=words))?)?(?:{_NOUNS},? )?"
_BARE = r"[\w+−–-][\w'’/:.%½+−–-]{0,30}?(?: [\w+−–-][\w'’/:.%½+−–-]{0,30}?){0,4}?"
_TERMS = {
    "OLD": rf"(?:(?P<all>all|both|every|each) (?:(?:instance|occurrence|use|mention)s? of"
    r" |references? to )"
    rf"|the (?P<nth>{ORDINAL}) (?:(?:instance|occurrence|use) of )?)?{_WORDS}(?P<old>{QUOTE})",
    "NEW": rf"{_WORDS}(?P<new>{QUOTE}|{LOOSE}+)",
    "BAREOLD": rf"{_WORDS}(?P<old>{QUOTE}|{_BARE})",
    "BARENEW": rf"{_WORDS}(?P<new>{QUOTE}|{_BARE})",
    "OTHER": rf"{_WORDS}(?P<other>{QUOTE})",
    "PLACE": PLACE,
    "THEN": r"(?: (?:the following|this)(?: \w+)?| as follows)?\s*[:,.]?\s*",
    "WHAT": rf"(?: (?:the following|this|these|a|an|one|another|the|two)(?="
    rf" (?:\w+ ){{0,2}}(?:{_UNIT}|words?|text|phrase|clause)\b)"
    rf"(?: new)?(?: (?P<nth>{ORDINAL}))?(?: new)? (?:(?P<unit>{_UNIT})|words?|text|phrase|clause)(?: of \w+)?"
    rf"| (?:the following|this)| new (?P<unit2>{_UNIT}))?",
    "CHANGE": r"(?:change|replace|amend|alter|correct|revise|reword|rewrite|modify|update|swap)",
    "INTO": r"(?:to read|to say|so (?:that )?it (?:reads|says)|to|with|by|into|as)",
    "SHOULD": r"(?:should|must|ought to|is to|needs to)(?: now| instead| actually| really| simply)?",
    "READS": r"(?:SHOULD (?:read|say|state|have read|be (?:changed|amended|corrected|revised|reworded)"
    r" to(?: read)?|be replaced (?:with|by)|be spel(?:led|t))|(?:is|are|has been) (?:now )?(?:(?:changed"
    r"|amended|corrected|revised) to(?: read)?|replaced (?:with|by))|now reads?|becomes)(?: instead)?",
    "DELETE": r"(?:delete|remove|strike(?: out)?|cross (?:out|off)|take out|omit|drop|cut|erase)",
    "GONE": r"(?:(?:SHOULD|can) be|is|are|has been) (?:deleted|removed|struck(?: out)?|stricken|omitted"
    r"|dropped|crossed out|cut)",
    "ADD": r"(?:add|insert|(?P<appends>append)|put)",
    "ADDED": r"(?:SHOULD be|is) (?:added|inserted)",
    "PUT": r"(?:replace(?: it| them| this)? (?:with|by)|put|insert|substitute|add|write(?: in)?|use)",
    "SIDE": r"(?:immediately |just |right |directly )?(?P<side>after|following|before|in front of)",
    "AT": r"(?:immediately |just |right |directly )?(?P<side>after|following|before|between|to|at|onto)",
    "NUMBER": rf"(?:(?:rule|case|section) )?[\[(]?(?P<new>(?-i:{NUMBER}))[\])]?",
}  # fmt: skip
_PHRASINGS = {
    "swap": (
        r"CHANGE OLD,? INTOTHENNEW",
        r"(?:PLACE,? )?OLD,? (?:READS|SHOULD (?:be|have been)|is a (?:misprint|typo) for|-+>|=+>|→)THENNEW",
        r"DELETE OLD,? and PUTTHENNEW(?: in (?:its|their) place| instead)?",
        r"(?:substitute|use|read|write|put) NEW (?:for|instead of|in place of|rather than) OLD",
        r"(?:for|where (?:it|PLACE) (?:says|reads)|instead of|in place of) OLD,? (?:read|(?:it )?READS|PUT)THENNEW",
        r"(?:PLACE |it )?(?:currently |now |presently )?(?:reads|says|states|old|was|(?:change )?from)THENOLD[.,;]?"
        r" (?:(?:but |and )?(?:it |this )?(?:READS|SHOULD be)|new|now|(?:change )?to)THENNEW",
        r"(?:(?:PLACE|it) )?(?:READS|SHOULD be|is)THENNEW,? \(?(?:(?:and )?not|instead of|rather than) OLD\)?",
        r"CHANGE (?:PLACE )?from OLD to NEW",
    ),
    "delete": (r"DELETE(?: PLACE)?[:,]? \(?OLD\)?(?: at PLACE)?", r"OLD GONE"),
    "undouble": (
        r"OLD (?:(?:is|was|appears|occurs)(?: \w+)? twice(?: in a row| over| running)?"
        r"|is (?:doubled|repeated|duplicated))",
        r"DELETE (?:the|an?|one) (?:extra|duplicated?|doubled|repeated|redundant) (?:word )?OLD",
    ),
    "insert": (
        r"ADD NEW,? SIDE OLD",
        r"SIDE OLD,? ADDWHATTHENNEW",
        r"ADDWHAT SIDE OLDTHENNEW",
        r"NEW (?:ADDED|is missing|was (?:omitted|left out)) SIDE OLD",
        r"ADD NEW between OLD and OTHER",
        r"between OLD and OTHER,? ADD NEW",
    ),
    "extend": (
        r"ADDWHAT(?: AT PLACE)?"
        r"(?: as (?:a|the) (?:new )?(?:(?P<nth2>" + ORDINAL + rf") )?(?:new )?(?P<unit3>{_UNIT}))?THENNEW",
        r"ADD AT PLACE,?WHATTHENNEW",
        r"ADDWHATTHENNEW,? AT PLACE",
        r"(?:AT )?PLACE[:,]? ADDWHATTHENNEW",
        r"(?:the following(?: (?P<unit>" + _UNIT + r"))?|this) ADDED AT PLACETHENNEW",
        r"NEW ADDED AT PLACE",
    ),
    "set": (
        r"(?P<verb>CHANGE)(?: PLACE| it)?,?(?: INTO|(?= as follows))THENNEW",
        r"(?P<verb>replace|reword|rewrite) PLACETHENNEW",
        r"(?:(?:PLACE|it|this),? )?READSTHENNEW",
        r"PLACE SHOULD beTHENNEW",
        r"(?P<verb>DELETE)(?: PLACE)?,? and PUTTHENNEW(?: in its place| instead)?",
        r"(?P<verb>substitute)(?: the following| this)? for PLACETHENNEW",
    ),
    "begin": (r"(?:(?:PLACE|it) )?SHOULD (?:begin|start)(?: with)?THENNEW", r"(?:begin|start) PLACE withTHENNEW"),
    "end": (r"(?:(?:PLACE|it) )?SHOULD (?:end|finish)(?: with)?THENNEW",),
    "remove": (r"DELETE(?: PLACE| it)?(?: entirely| completely| altogether| in its entirety)?", r"(?:(?:PLACE )?GONE|deleted)"),
    "keep": (r"DELETE (?:one|either|the (?:second|extra|first) one)(?: of (?:them|the two))?",),
    "ignore": (r"(?:ignore|disregard) the (?:reference to|mention of) (?P<old>(?-i:[A-Z]+) [0-9][0-9./]*[0-9])",),
    "loose-swap": (
        r"CHANGE BAREOLD (?:to read|to|with|by) BARENEW",
        r"the (?:\w+ ){0,2}(?:(?:given|listed|printed|shown|cited) as|reference to) BAREOLD SHOULD (?:be|read)(?: to)? BARENEW",
        r"BAREOLD (?:READS|SHOULD be|-+>|=+>|→) BARENEW",
    ),
}  # fmt: skip
_RENUMBER = (
    r"renumber(?: this(?: \w+)?| it| the \w+|(?: rule| case| section)? (?P<old>[0-9][\w.]*))? (?:as|to) NUMBER",
    r"(?:(?:this|the)(?: \w+)? |it )?(?:SHOULD (?:have been|be)|is) (?:re)?numbered(?: as| to)? NUMBER",
    r"(?:(?:this|the)(?: \w+)? |it )?(?:is |was )?(?:mis-?numbered|(?:wrongly|incorrectly) numbered"
    r"|numbered (?:wrongly|incorrectly))[;,.:]? (?:and |it )?SHOULD (?:be|read)(?: numbered)? NUMBER",
)
_FURTHER = (r"OLD (?:to|with|by) NEW", r"BAREOLD (?:to|with) BARENEW")
_LEAD = (
    r"(?:there is an? (?:typo|misprint|error|mistake)\s*[:;,–—-])?"
    r"\s*(?:(?:and|also|then|please|simply|just|finally|likewise|in addition|so|•),? )*"
)
_TAIL = (
    r"(?P<everywhere>,? (?:throughout|everywhere|both times|each time|in (?:both|all) (?:places|cases)"
    r"|wher?ever (?:it|they) (?:appears?|occurs?)))?"
    r"(?P<aside>\s*\((?!not |instead |rather )[^«▓]{3,300}\)"
    r"|(?:,|\s+[-–—]+|—)?\s+(?:because|since|as (?!follows|a\b|the (?:new|last))"
    r"|which|to (?:match|agree|conform|avoid|make|bring)|for (?:clarity|consistency))[^«▓]{0,300}?)?\s*[.,;!]?\s*"
)
_BETWEEN_CLAUSES = re.compile(r"(?:,? and|,)\s")
_MOST_CLAUSES = 12


@dataclass(frozen=True)
class Directive:
    """An instruction to edit, such as "replace X with Y".

    `new` is `loose` if no quote marks show where it ends. `nth` counts matches, or new units.
    """

    action: str
    places: Places
    old: str = ""
    new: StyledText = field(default_factory=StyledText)
    other: str = ""
    side: str = ""
    unit: str = ""
    nth: int = 0
    is_everywhere: bool = False
    is_loose: bool = False
    is_replacement: bool = False  # said with a verb such as "replace", not with "should read"
    closes_sentence: bool = False  # so a full stop within the last quote may be the erratum's own
    aside: str = ""


def _compiled(phrasing: str) -> re.Pattern[str]:
    names = "|".join(sorted(_TERMS, key=len, reverse=True))
    for _ in range(2):
        phrasing = re.sub(names, lambda name: _TERMS[name[0]], phrasing)
    phrasing = re.sub(r"\(\?P<nth>(?=.*\(\?P<nth>)", "(?:", phrasing)
    spaced = re.sub(r"\[[^\]]*\]| \?| ", _any_spaces, f"{_LEAD}(?:{phrasing}){_TAIL}")
    return re.compile(spaced, re.I)


def _any_spaces(found: re.Match[str]) -> str:
    """A place that has been masked leaves a run of spaces."""
    return {" ": r"\s++", " ?": r"\s*+"}.get(found[0], found[0])


_PATTERNS = [(action, _compiled(one)) for action, ones in _PHRASINGS.items() for one in ones]
_FURTHER_PATTERNS = list(zip(("swap", "loose-swap"), map(_compiled, _FURTHER), strict=True))
_RENUMBER_PATTERNS = [_compiled(one) for one in _RENUMBER]


def read_directives(sentence: StyledText, masked: str, index: Index) -> list[Directive]:
    """Empty unless every clause of the sentence is a directive."""
    for pattern in _RENUMBER_PATTERNS:
        if found := pattern.fullmatch(masked):
            named = Address(tuple(filter(None, [found.groupdict().get("old")])))
            return [_directive("renumber", found, Places(masked, named), sentence, 0)]
    joints = list(_BETWEEN_CLAUSES.finditer(masked))[:_MOST_CLAUSES]
    ends = [(len(masked), len(masked)), *((joint.start(), joint.end()) for joint in joints[::-1])]
    directives: list[Directive] = []
    start = 0
    while start < len(masked):
        readings = (
            (directive, resume)
            for end, resume in ends
            if end > start
            for directive in _readings(sentence, masked, start, end, index, directives)
        )
        directive, start = next(readings, (None, 0))
        if directive is None:
            return []
        directives.append(directive)
    return directives


def _readings(
    sentence: StyledText, masked: str, start: int, end: int, index: Index, earlier: list[Directive]
) -> Iterator[Directive]:
    try:
        places = mask_places(masked[start:end], sentence.text[start:end], index)
    except Unclear:
        return
    goes_on = earlier and earlier[-1].action.endswith("swap")
    for action, pattern in [*_PATTERNS, *(_FURTHER_PATTERNS if goes_on else ())]:
        if found := pattern.fullmatch(places.masked):
            if action == "loose-swap" and re.search(r"\band\b.*\bto\b|\bnot\b", found["new"]):
                continue
            if earlier:
                address = places.address.within(earlier[-1].places.address)
                places = replace(places, address=address)
            yield _directive(action, found, places, sentence, start)


def _directive(
    action: str, found: re.Match[str], places: Places, sentence: StyledText, offset: int
) -> Directive:
    groups = {name: words for name, words in found.groupdict().items() if words}

    def typed(name: str) -> StyledText:
        if name not in groups:
            return StyledText()
        marks = groups[name][0] == "«"
        return sentence.part(offset + found.start(name) + marks, offset + found.end(name) - marks)

    side = groups.get("side", "").casefold()
    unit = (groups.get("unit") or groups.get("unit2") or groups.get("unit3") or "").casefold()
    return Directive(
        action,
        replace(places, edge="end") if "appends" in groups and not places.edge else places,
        typed("old").text,
        typed("new"),
        typed("other").text,
        {"following": "after", "in front of": "before"}.get(side, side),
        unit,
        count_of(groups.get("nth") or groups.get("nth2") or ""),
        "all" in groups or "everywhere" in groups,
        groups.get("new", "").startswith(LOOSE),
        "verb" in groups,
        "new" in groups and not found.string[found.end("new") :].strip(),
        typed("aside").text.strip(" ,-–—()"),
    )
