"""What a book's fonts are really like: which are bold, and which glyphs are pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pypdfium2.raw as pdfium

from livingrules.pdf.glyphs import glyph_at, stem_width
from livingrules.pdf.text_layer import TextLayer
from livingrules.pdf.words import DrawnWord

_WEIGHT = re.compile(r"regular|roman|book|light|thin|medium|normal", re.I)
_BOLD_STEM = 0.112  # ems
_SAMPLE = 8  # glyphs


def by_font(words: Sequence[DrawnWord]) -> Iterator[list[DrawnWord]]:
    """The words that show and stand square on the page."""
    fonts = defaultdict(list)
    for word in words:
        if word.face.turns is not None and not word.is_invisible:
            fonts[word.font_handle].append(word)
    return iter(fonts.values())


def has_glyphs(word: DrawnWord) -> bool:
    """Whether its font is in the file. One with no name is drawn by the file itself."""
    font = pdfium.FPDFTextObj_GetFont(word.objects[0].raw)
    return not word.font or pdfium.FPDFFont_GetIsEmbedded(font) == 1


def font_key(word: DrawnWord) -> tuple[str, int, int]:
    """What tells its font from others throughout a book."""
    font = pdfium.FPDFTextObj_GetFont(word.objects[0].raw)
    return word.font, pdfium.FPDFFont_GetFlags(font), pdfium.FPDFFont_GetWeight(font)


def first_uses(words: Sequence[DrawnWord]) -> dict[str, tuple[DrawnWord, int]]:
    """A word that has each character, and its index in the text layer."""
    return {c: (w, n) for w in reversed(words) for c, n in zip(w.text, w.indexes, strict=True)}


class Weights:
    """Which of a book's fonts are bold though their names do not say. Their strokes tell."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, int, int], bool] = {}

    def mend(self, layer: TextLayer, words: Sequence[DrawnWord]) -> None:
        for own in by_font(words):
            first = own[0]
            is_named = all(word.face.bold for word in own) or _WEIGHT.search(first.font)
            if not is_named and has_glyphs(first) and self._is_bold(layer, own):
                for word in own:
                    word.face = word.face._replace(bold=True)

    def _is_bold(self, layer: TextLayer, words: list[DrawnWord]) -> bool:
        if (key := font_key(words[0])) in self._known:
            return self._known[key]
        plain = [word for word in words[:60] if not (word.face.bold or word.is_drawing)]
        uses = [use for char, use in first_uses(plain).items() if char.isalnum() and char < "ɐ"]
        glyphs = [one for word, index in uses[:_SAMPLE] if (one := glyph_at(layer, word, index))]
        is_bold = stem_width(glyphs) > _BOLD_STEM
        if key[0] and len(glyphs) == _SAMPLE:
            self._known[key] = is_bold
        return is_bold
