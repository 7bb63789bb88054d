"""Checks that a sheet's count ("the second sentence") must agree with ours."""

import re
from dataclasses import replace

from livingrules.authoring.draft.index import Index
from livingrules.authoring.draft.match.passages import RuleExtract, passage_of
from livingrules.authoring.draft.parse.positions import Position
from livingrules.authoring.draft.verdicts import Already, Unclear
from livingrules.model.errata import Scope
from livingrules.model.tracked import Tracked
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.running_text import is_counted, paragraphs
from livingrules.prose.scopes import select
from livingrules.prose.structure import inside, overlapping, structure_of
from livingrules.prose.words import plain_text, same_words

_RUN_IN_HEADING = re.compile(r"(\*{1,3})[^*\n]{4,60}\1[.:]?|[A-Z][A-Z -]{4,60}[.:]")
_ASIDE = re.compile(r"[*_]*(?:Examples?|(?:Design|Designer.s|Play) Notes?)\b", re.I)


def check_counting(
    position: Position, passage: RuleExtract, index: Index, removes: bool = False
) -> None:
    if position.line:
        raise Unclear("a “line” is one of the printed page, which the project does not hold")
    if index.is_digest and passage.scopes:
        gaps = [found for found in find_placeholders(passage.words) if found.kind == "gap"]
        if len(gaps) != 1 or passage.words.rstrip(".") != str(gaps[0]):
            raise Unclear(f"the digest’s {passage.label} may not be the printed one")
    _check_what_is_passed(position, passage)
    if not passage.rule.added_by and passage.rule.text.as_of(()) != passage.rule.text.text:
        _check_against_print(position, passage, index, removes)


def _check_what_is_passed(position: Position, passage: RuleExtract) -> None:
    """People differ on whether a list, a table, a heading or a closing example counts."""
    text, structure, (start, end) = passage.text, structure_of(passage.text), passage.span
    counts = [("paragraph", position.paragraph, (0, len(text)), paragraphs(text))]
    if position.sentence and passage.scopes:
        own = passage.scopes[0]
        outer = select(text, Scope(False, own.paragraph, own.item, own.item_start)).span
        sentences = [one for one in structure.sentences if is_counted(text, one, outer)]
        counts.append(("sentence", position.sentence, outer, sentences))
    for unit, count, outer, spans in counts:
        passed = [
            s for s in spans if inside(s, outer) and (s[0] < end if count > 0 else s[1] > start)
        ]
        long_asides = [one for one in structure.asides if len(overlapping(structure.runs, one)) > 1]
        blocks = [*structure.solids, *(item.span for item in structure.items), *long_asides]
        odd = [block for block in blocks if not inside(outer, block) and not position.item]
        is_odd = any(
            _RUN_IN_HEADING.fullmatch(text, *span) or any(a <= span[0] < b for a, b in odd)
            for span in passed
        )
        asides = (
            one for one in paragraphs(text) if _ASIDE.match(text, one[0]) or one in structure.asides
        )
        is_aside = count < 0 and any(
            span[1] > start and outer[0] < span[0] < outer[1] for span in asides
        )
        if count and (is_odd or is_aside):
            raise Unclear(
                f"the {unit}s of rule {passage.rule.id} can be counted in more than one way"
            )


def _check_against_print(
    position: Position, passage: RuleExtract, index: Index, removes: bool
) -> None:
    """The sheet may count in the printed rule, or in the one that earlier errata have made of it."""
    text, base = passage.rule.text, passage.rule.text.as_of(())
    try:
        then = passage_of(replace(passage.rule, text=Tracked.of(base)), position, index).words
    except Unclear:
        then = ""
    gone = (p for p in text.pieces if p.removed and then.rstrip(".;") in plain_text(p.text))
    if removes and then and (piece := next(gone, None)):
        raise Already(piece.removed)
    is_recounted = len(structure_of(text.text).sentences) != len(structure_of(base).sentences)
    if is_recounted and passage.scopes and not same_words(passage.words, then):
        raise Unclear(f"earlier errata have changed the count in rule {passage.rule.id}")
