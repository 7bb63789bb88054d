"""The title above a chart, and the notes below it."""

import re
from collections.abc import Iterator

from livingrules.pdf.geometry import Box
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.segments import LineSegment, rows_of
from livingrules.readers.pdf.tables.pieces import RULE_NUMBER

NAMES_A_CHART = re.compile(r"\b(?:table|chart|tabelle|tableau|tabla|tabella)\b", re.I)
_CAPTION = re.compile(r"(?:table|chart) [0-9A-Z][-0-9.]*[.:]? ", re.I)
_SIGN = re.compile(r"[*†‡§¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ]+")
_LABEL = re.compile(r"\(\w\)|\[\w\]|[a-z](?= [A-Z])|\S{1,4}(?= ?[=:] )")
_NOTES = re.compile(r"(?:Notes?|Key|Legend)(?:[.:]|$)", re.I)


def is_numbered(text: str) -> bool:
    """A numbered title is a rule's heading, and stays in the text."""
    return bool(RULE_NUMBER.fullmatch(text.partition(" ")[0]) or re.match(r"\[?[0-9]+[.\]]", text))


def title_above(layout: PageLayout, box: Box) -> list[LineSegment]:
    near = [
        one
        for one in layout.body
        if one.left < box.right and box.left < one.right and 0 < box.top - one.top < 6 * one.size
    ]
    *before, row = rows_of(near) or [[]]
    if len(row) != 1 or box.top - row[0].baseline > 2 * row[0].size:
        return []
    (line,), text = row, row[0].text
    if before and line.baseline - before[-1][0].baseline < 1.35 * line.size:
        return []
    if _CAPTION.match(text):
        return row
    is_centred = abs(line.box.middle[0] - box.middle[0]) < 3 and line.left > box.left + line.size
    is_title = line.words[0].face.bold and len(line.words) < 10 and not text.endswith((".", ":"))
    is_own = line.size < 1.15 * layout.em and (is_centred or NAMES_A_CHART.search(text))
    return row if is_title and is_own and not is_numbered(text) else []


def notes_below(layout: PageLayout, box: Box, cells: str) -> Iterator[list[list[LineSegment]]]:
    """The lines of each note. A note starts with a sign, or with a label that `cells` use."""
    under = [
        one
        for one in layout.body
        if one.left < box.right
        and box.left - 3 * one.size < one.right
        and 0 < one.baseline - box.bottom < 3.5 * one.size
    ]
    if not under:
        return
    first = rows_of(under)[0][0]
    drawn = sorted((one for one in layout.body if one.order >= first.order), key=lambda s: s.order)
    notes: list[list[list[LineSegment]]] = []
    last = first
    for one in drawn:
        step = (one.baseline - last.baseline) / one.size
        if (
            one.baseline < box.bottom
            or step > 2.5
            or one.size > 1.1 * first.size + 2 * (len(first.text) < 3)
        ):
            break
        if notes and abs(step) < 0.5 and 0 < one.left - last.right < 3 * one.size:
            notes[-1][-1].append(one)
        elif (step > -0.5 or one.left < box.right) and (
            _SIGN.match(one.text) or _NOTES.match(one.text) or _LABEL.match(one.text)
        ):
            notes.append([[one]])
        elif (
            notes
            and 0.5 < step < 1.4
            and (
                one.text[0].islower()
                or not last.text.endswith(".")
                or last.right > box.right - 4 * one.size
            )
            and not is_numbered(one.text)
        ):
            notes[-1].append([one])
        else:
            break
        last = one
    texts = [" ".join(one.text for one in note[0]) for note in notes]
    marks = [found[0] for text in texts if (found := _SIGN.match(text) or _LABEL.match(text))]
    is_cited = any(mark in cells if not mark.isalnum() else mark in cells.split() for mark in marks)
    if is_cited or (texts and _NOTES.match(texts[0]) and first.size < 0.95 * layout.em):
        yield from notes


def notes_within(lines: list[str]) -> list[int]:
    """Which lines of a cell of notes start one."""
    return [
        n
        for n, text in enumerate(lines)
        if not n
        or _SIGN.match(text)
        or _LABEL.match(text)
        or (not text[0].isalnum() and text[1:2] == " ")
    ]
