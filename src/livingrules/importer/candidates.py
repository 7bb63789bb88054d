"""Lines that have something like a rule number at their head, and how much each looks like a start."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from livingrules.importer.contents import LEADER
from livingrules.model.ids import NUMBER
from livingrules.readers.blocks import ICON, Block, Line

_NUMBERED = re.compile(
    rf"[\s{ICON}]*(?:(?P<cue>(?i:rule|section|chapter|case|article|part)\s+|§\s*)|(?P<open>\.?[\[({{]{{1,2}}))?"
    rf"(?P<id>(?(open)[0-9]{{1,2}}(?:[,:]|[.,] )[0-9]{{1,3}}(?=[\]}}])|(?!))|{NUMBER}|[A-Z](?=[.:]))"
    r"(?P<close>\.?[\])}][.:]?|[.:]|)(?:\s+(?:[-–—]\s+(?=[A-Z]))?|$|(?<=[\].:])(?=[A-Z][a-z]))"
)
_AFTER_TITLE = re.compile(
    rf"\s*(?P<title>[^\s.:][^.:]{{0,90}}?)\s*(?:(?P<open>[\[(])§?|[-–—§] ?|\s)(?P<id>{NUMBER})(?(open)[\])]|\s*$)"
    r"(?P<stop>[.:]\s*|\s*$|\s+[-–—]\s+|)\s*"
)
_NO_RULE = re.compile(
    r"[0-9]+(?:(?i:st|nd|rd|th|er|re|de|te|d[0-9]+)|x|mm|cm|km)|[0-9]{4,}(?:\..*)?|d100"
)
_PAGED = re.compile(rf"(?:{LEADER.pattern})\s*[0-9]{{1,3}}\s*$")
_ENDED = re.compile(r"[.:!?…][\"'’”)\]*_]*\s*$")
_CITING = re.compile(
    r"(?:\b(?:see|rules?|cases?|sections?|and|or|in|of|to|per|under)|[(,&§])\s*$", re.I
)
_MOST_TITLE_WORDS = 12


@dataclass(frozen=True, slots=True)
class PossibleStart:
    """`length` is that of the number as printed, with what follows it up to the first word.

    `style` is how the number is set, which a book keeps to. Positive `evidence` speaks for a start.
    One that `needs_place` counts only where the sequence lacks just that number.
    """

    block: int
    line: int
    id: str
    length: int
    style: tuple[str, bool]
    evidence: float
    is_title: bool
    is_heading: bool
    needs_place: bool = False
    follows_title: bool = False
    is_alone: bool = False  # on its line


def find_candidates(blocks: Sequence[Block], plain: Container[int]) -> Iterator[PossibleStart]:
    """The blocks at the `plain` positions have none."""
    previous = Line((), 0)
    for position, block in enumerate(blocks):
        if block.kind == "figure":
            continue
        is_text = block.kind not in ("table", "verbatim") and position not in plain
        for index, line in enumerate(block.lines):
            if is_text and not _PAGED.search(line.text[-200:]):
                found = _NUMBERED.match(line.text)
                if found and not _is_no_rule(found):
                    yield _candidate(found, block, position, index, previous)
                elif not index and (after := _after_title(block, position)):
                    yield after
            previous = line


def is_title_like(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= _MOST_TITLE_WORDS
        and not text[0].islower()
        and any(char.isalpha() for char in text)
        and not re.search(r"[.,;:…][\"'’”)\]]*$|[.:] .* [a-z]+ [a-z]+ [a-z]+", text)
    )


def _is_no_rule(found: re.Match[str]) -> bool:
    """ "3d1)" is set as a label, and so is no roll of dice."""
    is_label = found["close"] == ")" and not found["open"] and not found["id"].isdigit()
    return bool(_NO_RULE.fullmatch(found["id"])) and not is_label


def title_before_number(text: str) -> tuple[str, int]:
    """The title of a start that `follows_title`, and where the rule's text begins."""
    found = _AFTER_TITLE.match(text)
    return (found["title"], found.end()) if found else ("", 0)


def _after_title(block: Block, position: int) -> PossibleStart | None:
    """ "Locks (1.1)", or "Locks (1.1): Each barge…"."""
    found = _AFTER_TITLE.match(block.text)
    if not found or _NO_RULE.fullmatch(found["id"]) or not is_title_like(found["title"]):
        return None
    is_heading, is_title = block.kind == "heading", found.end() == len(block.text)
    runs = [run for line in block.lines for run in line.runs if run.text.strip()]
    is_bold = runs[0].bold
    if not (is_heading and is_title):
        is_set_off = is_bold and not runs[-1].bold and block.text[found.end() :][:1].isupper()
        is_closed = is_title or found["stop"].strip(" ." if not is_bold else " ")
        is_item = block.kind == "bullet" and is_title
        if not found["open"] or found["id"].isdigit() or is_item or not (is_closed or is_set_off):
            return None
    elif not (found["open"] or "." in found["id"]):
        return None
    evidence = 2 + 2 * is_heading + 2 * is_bold
    style = ("title", is_bold)
    return PossibleStart(
        position, 0, found["id"], 0, style, evidence, is_title, is_heading, True, True
    )


def _candidate(
    found: re.Match[str], block: Block, position: int, index: int, previous: Line
) -> PossibleStart:
    line = block.lines[index]
    rest, before = line.text[found.end() :], previous.text[-20:]
    is_bold = next(run.bold for run in line.runs if run.text.strip())
    is_heading = block.kind == "heading" and index == 0
    evidence = 0.0
    if index == 0 or (rest and _NUMBERED.fullmatch(previous.text) and not _ENDED.search(before)):
        evidence += 2 + 2 * is_heading - 2 * bool(_CITING.search(before) and not is_bold)
    elif not _ENDED.search(before):
        evidence -= 4 if _CITING.search(before) else 0 if is_title_like(previous.text) else 2
    if is_bold and not (index and previous.runs[-1].bold):
        evidence += 2
    if rest[:1].islower():
        evidence -= 3
    elif rest.lstrip("\"'“‘([_*")[:1].isupper():
        evidence += 1
    elif not rest and not is_heading:  # "… see / 8.3." ends a sentence
        evidence -= 3 if index else 1
    opening, closing = (found["cue"] or found["open"] or "").strip().lower(), found["close"]
    is_closed = closing.strip(".:") != ""
    if found["open"] and is_closed and re.search(r"[][{}]", opening + closing):
        opening, closing = (
            "[",
            re.sub(r"[)}]", "]", closing),
        )  # OCR mistakes one bracket for another
    is_label = closing == ")" and not opening and not index and rest[:1].isupper()
    if bool(found["open"]) != is_closed and "." in found["id"] and not is_label:
        evidence -= 4
    number = re.sub(r"[.,:] ?", ".", found["id"])
    whole = " ".join([rest, *(one.text for one in block.lines[index + 1 : index + 3])]).strip()
    is_title = len(block.lines) - index <= 3 and (is_heading or is_title_like(whole))
    style = (opening + closing, is_bold)
    needs_place = bool(block.aside) or number != found["id"]
    return PossibleStart(
        position,
        index,
        number,
        found.end(),
        style,
        evidence,
        is_title,
        is_heading,
        needs_place,
        is_alone=not rest,
    )
