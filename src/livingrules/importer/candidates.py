"""Lines that begin with something like a rule number, and how much each looks like a start."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from livingrules.model.ids import NUMBER
from livingrules.readers.blocks import Block, Line

_NUMBERED = re.compile(
    rf"\s*(?P<open>(?:(?i:rule|section|chapter|case|article|part)\s+|§\s*)|[\[(])?(?P<id>{NUMBER}|[A-Z](?=[.:]))"
    r"(?P<close>\.?[\])][.:]?|[.:]|)(?:\s+(?:[-–—]\s+(?=[A-Z]))?|$|(?<=[\].:])(?=[A-Z][a-z]))"
)
_NO_RULE = re.compile(r"[0-9]+(?:st|nd|rd|th|[dD][0-9]+|x|mm|cm|km)|[0-9]{4,}(?:\..*)?")
_ENDED = re.compile(r"[.:!?…][\"'’”)\]*_]*\s*$")
_CITING = re.compile(
    r"(?:\b(?:see|rules?|cases?|sections?|and|or|in|of|to|per|under)|[(,&§])\s*$", re.I
)
_MOST_TITLE_WORDS = 12


@dataclass(frozen=True, slots=True)
class PossibleStart:
    """`length` is that of the number as printed, with what follows it up to the first word.

    `style` is how the number is set, which a book keeps to. Positive `evidence` speaks for a start.
    """

    block: int
    line: int
    id: str
    length: int
    style: tuple[str, bool]
    evidence: float
    is_title: bool
    is_heading: bool


def find_candidates(blocks: Sequence[Block]) -> Iterator[PossibleStart]:
    previous = Line((), 0)
    for position, block in enumerate(blocks):
        for index, line in enumerate(block.lines):
            found = block.kind not in ("table", "verbatim") and _NUMBERED.match(line.text)
            if found and not _NO_RULE.fullmatch(found["id"]):
                yield _candidate(found, block, position, index, previous)
            previous = line


def is_title_like(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= _MOST_TITLE_WORDS
        and not text[0].islower()
        and any(char.isalpha() for char in text)
        and not re.search(r"[.,;:…][\"'’”)\]]*$|[.:] .* [a-z]+ [a-z]+ [a-z]+", text)
    )


def _candidate(
    found: re.Match[str], block: Block, position: int, index: int, previous: Line
) -> PossibleStart:
    line = block.lines[index]
    rest, before = line.text[found.end() :], previous.text[-20:]
    is_bold = next(run.bold for run in line.runs if run.text.strip())
    is_heading = block.kind == "heading" and index == 0
    evidence = 0.0
    if index == 0:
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
    opening = (found["open"] or "").strip().lower()
    if (opening in ("(", "[")) != (found["close"].strip(".:") != "") and "." in found["id"]:
        evidence -= 4
    whole = " ".join([rest, *(one.text for one in block.lines[index + 1 : index + 3])]).strip()
    is_title = len(block.lines) - index <= 3 and (is_heading or is_title_like(whole))
    style = (opening + found["close"], is_bold)
    return PossibleStart(
        position, index, found["id"], found.end(), style, evidence, is_title, is_heading
    )
