"""Words that the publisher has set in another colour, as is done to show what an edition changed."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from livingrules.pdf.geometry import Box
from livingrules.pdf.shapes import Colour
from livingrules.pdf.words import Word, wording
from livingrules.readers.blocks import Omission
from livingrules.readers.pdf.regions import PageLayout

_LEAST_HUE = 50  # of 255; less is a grey
_LEAST_DISTANCE = 70
_LABEL = re.compile(r"(?:\w+ ){0,2}(?:notes?|examples?|hint|tip)\b[^:]{0,12}:|example\b", re.I)
_RUN_IN_HEADING = re.compile(r"[A-Z]\S*(?: \S+){0,3}:")
_ADDRESS = re.compile(r"\S*(?:www\.|://|@)\S+")
_CITATION = re.compile(r"\W*(?:\w+ )?[A-Z]?[0-9]+\.[0-9][\w.]*\W*")
_MANY = 6


@dataclass(frozen=True)
class _Passage:
    """Neighbouring words of one colour."""

    layout: PageLayout
    words: list[Word]

    @property
    def text(self) -> str:
        return wording(self.words)


def remark_on_colours(layouts: Sequence[PageLayout]) -> None:
    """Not on headings and links, nor on keywords and notes that always have their colour."""
    texts = [(layout, _words(layout)) for layout in layouts]
    looks = Counter((word.font, word.colour) for _, words in texts for word in words)
    font, usual = max(looks, key=looks.__getitem__, default=("", (0, 0, 0)))
    by_colour: dict[Colour, list[_Passage]] = defaultdict(list)
    for layout, words in texts:
        for colour, run in groupby(words, lambda word: word.colour):
            if (
                max(colour) - min(colour) > _LEAST_HUE
                and math.dist(colour, usual) > _LEAST_DISTANCE
            ):
                by_colour[colour].append(_Passage(layout, list(run)))
    for passages in by_colour.values():
        plain = [one for one in passages if _is_in_body_type(one, font) and not _is_link(one)]
        plain = [one for one in plain if not _RUN_IN_HEADING.fullmatch(one.text)]
        if not _is_systematic([one.text for one in plain]):
            for one in plain:
                one.layout.remarks.append(
                    Omission("coloured text", one.layout.page.number, one.text)
                )


def _words(layout: PageLayout) -> list[Word]:
    boxed = (one for region in layout.regions if region.kind != "figure" for one in region.segments)
    segments = sorted(
        {id(one): one for one in (*layout.body, *boxed)}.values(), key=lambda s: s.order
    )
    return [word for segment in segments for word in segment.words if not word.is_drawing]


def _is_in_body_type(passage: _Passage, font: str) -> bool:
    """Some of it, at least. A bullet alone is not text."""
    return any(
        word.font == font
        and 0.8 < word.face.size / passage.layout.em < 1.1
        and any(map(str.isalnum, word.text))
        for word in passage.words
    )


def _is_link(passage: _Passage) -> bool:
    """An address, or a few underlined words. A long underlined passage is an insertion."""
    red, _, blue = passage.words[0].colour
    return bool(_ADDRESS.fullmatch(passage.text)) or (
        blue > red and len(passage.words) < 9 and any(_underlines(passage))
    )


def _underlines(passage: _Passage) -> Iterator[Box]:
    word = passage.words[0]
    under = Box(word.left + 1, word.baseline, word.right - 1, word.baseline + word.face.size / 4)
    return (line for line in passage.layout.level_rulings if line.overlap(under))


def _is_systematic(texts: list[str]) -> bool:
    """Most are notes or examples; or there are many, and most are citations or the same few terms."""
    terms = Counter(re.sub(r"\W|s\b", "", text.lower()) for text in texts if len(text) < 40)
    repeated = sum(count for term, count in terms.items() if count > 1 and not term.isdigit())
    citations = sum(bool(_CITATION.fullmatch(text)) for text in texts)
    notes = sum(bool(_LABEL.match(text)) for text in texts)
    return 2 * notes > len(texts) or 2 * max(repeated, citations) > len(texts) >= _MANY
