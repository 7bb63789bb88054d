"""Reads a document as the paragraphs of an errata sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingrules.authoring.draft.split.typed import StyledText, joined, with_emphasis
from livingrules.importer.hyphens import Joiner
from livingrules.readers.blocks import Block, Document, Run, Runs, merged, text_of, trimmed
from livingrules.readers.labels import ends_sentence, stops_midway

_OLD_COLUMN = re.compile(r"\b(?:old|was|reads|printed|current|incorrect|wrong|original)\b", re.I)
_NEW_COLUMN = re.compile(r"\b(?:new|should|correct(?:ed|ion)?|revised|now)\b", re.I)
_STAR_BULLET = re.compile(r"\* +")
_HANGING = re.compile(
    r"(?:,|\b(?:a|an|the|of|to|in|on|at|by|for|with|and|or|not|see|rule|case|section|hex|turn))$",
    re.I,
)
_SHORTEST_WRAPPED = 40


@dataclass(frozen=True)
class Paragraph:
    """One paragraph of a published sheet.

    `wraps` are the first words of its later lines: where lines run together, items start there.
    """

    words: StyledText
    is_heading: bool = False
    is_bullet: bool = False
    wraps: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.words.text


def paragraphs_of(document: Document) -> list[Paragraph]:
    joiner = Joiner(document.blocks)
    found: list[Paragraph] = []
    for block in document.blocks:
        for one in _paragraphs(block, joiner):
            if found and not one.is_bullet and _runs_on(found[-1].text, one.text):
                words = joined([found[-1].words, one.words], " ")
                wraps = (*found[-1].wraps, one.text[:20], *one.wraps)
                found[-1] = replace(found[-1], words=words, wraps=wraps, is_heading=False)
            elif one.text:
                found.append(one)
    return [replace(one, words=StyledText(with_emphasis(one.words.runs))) for one in found]


def _runs_on(text: str, following: str) -> bool:
    is_long = len(text) >= _SHORTEST_WRAPPED and not ends_sentence(text)
    is_hanging = _HANGING.search(text[-12:]) or (text[-1:].islower() and following[:1] in '"“‘')
    return is_long and (stops_midway(text, following) or bool(is_hanging))


def _paragraphs(block: Block, joiner: Joiner) -> Iterator[Paragraph]:
    if block.kind == "table":
        yield Paragraph(_tidy((Run(block.table.title),)), is_heading=True)
        yield from _rows(block)
        yield from (Paragraph(_tidy(note)) for note in block.table.notes)
    elif block.kind == "verbatim":
        yield from (Paragraph(_tidy(line.runs)) for line in block.lines)
    else:
        words = _tidy(joiner.join(block.lines))
        star = _STAR_BULLET.match(words.text)
        wraps = tuple(_tidy(line.runs).text.lstrip("*")[:20] for line in block.lines[1:])
        is_bullet = block.kind == "bullet" or star is not None
        yield Paragraph(
            words.part(star.end() if star else 0), block.kind == "heading", is_bullet, wraps
        )


def _rows(block: Block) -> Iterator[Paragraph]:
    """A table of errata has an item in each row, and often a column each for old and new words."""
    titles = [text_of(cell) for cell in block.rows[0]]
    old = next((n for n, title in enumerate(titles) if _OLD_COLUMN.search(title)), None)
    new = next(
        (n for n, title in enumerate(titles) if n != old and _NEW_COLUMN.search(title)), None
    )
    has_pairs = old is not None and new is not None and max(map(len, titles)) < 30
    for position, row in enumerate(block.rows):
        cells = [_tidy(cell) for cell in row]
        if has_pairs and position and len(cells) == len(titles):
            assert old is not None and new is not None
            if titles[0].casefold().startswith("page") and cells[0].text.isdecimal():
                cells[0] = StyledText((Run(f"Page {cells[0].text}"),))
            was, now = (cells[n].text.strip('"“”') for n in (old, new))
            cells[min(old, new)] = StyledText((Run(f"“{was}” should read “{now}”"),))
            del cells[max(old, new)]
        yield Paragraph(joined(cells, " – "), is_heading=has_pairs and not position)


def _tidy(runs: Runs) -> StyledText:
    spaced = (replace(run, text=re.sub(r"\s+", " ", run.text)) for run in runs)
    return StyledText(trimmed(merged(spaced)))
