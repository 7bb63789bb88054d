"""Letters that are capitals on the page, but of any case in the file."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from livingrules.pdf.shapes import Address
from livingrules.pdf.text_layer import TextLayer, TextObject
from livingrules.pdf.words import DrawnWord

_SHORT_LETTER = re.compile("[acemnorsuvwxz]")
_SMALL_CAPITALS = re.compile(r"-SC[0-9]+$|small ?caps", re.I)
_CAPITAL = 0.6  # ems; hardly any font's short letters are taller


def mend_case(layer: TextLayer, words: Sequence[DrawnWord]) -> None:
    """Capitals become capitals. Small capitals become small letters, unless all are capitals."""
    for run in _runs(words, _Letters(layer)):
        large = max(word.face.size for word in run if any(map(str.isalnum, word.text)))
        small = [word for word in run if 0.6 < word.face.size / large < 0.9]
        if not small and all(_SMALL_CAPITALS.search(w.font) and w.text.islower() for w in run):
            continue
        is_mixed = any(word.text != word.text.upper() for word in small)
        for word in run:
            is_lowered = is_mixed and 0.6 < word.face.size / large < 0.9
            cased = word.text.lower() if is_lowered else word.text.upper()
            word.text = cased if len(cased) == len(word.text) else word.text
            word.face = word.face._replace(size=large) if is_lowered else word.face
    for first, rest in pairwise(words):
        if rest.glued and first.text.isupper() and _is_small_capitals(rest, first):
            rest.face = rest.face._replace(size=first.face.size)


def _is_small_capitals(word: DrawnWord, initial: DrawnWord) -> bool:
    return (
        word.text.isupper()
        and abs(word.baseline - initial.baseline) < 0.3
        and 0.6 < word.face.size / initial.face.size < 0.9
    )


def _runs(words: Sequence[DrawnWord], letters: "_Letters") -> Iterator[list[DrawnWord]]:
    """Neighbours in one font that show only capitals, though the file has small letters."""
    groups: list[list[DrawnWord]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if last and _family(last) == _family(word) and last.is_followed_by(word, 1):
            groups[-1].append(word)
        elif word.face.turns is not None:
            groups.append([word])
    for group in groups:
        if letters.are_capitals([w for w in group if not (w.is_invisible or w.is_drawing)]):
            yield group


def _family(word: DrawnWord) -> str:
    return _SMALL_CAPITALS.sub("", word.font)


class _Letters:
    """The shapes of a page's letters."""

    def __init__(self, layer: TextLayer) -> None:
        self._layer = layer

    def are_capitals(self, words: Sequence[DrawnWord]) -> bool:
        short = (
            (word, word.indexes[found.start()])
            for word in words
            if (found := _SHORT_LETTER.search(word.text))
        )
        is_any = False
        for word, index in short:
            if self._height(word, index) < _CAPITAL:
                return False
            drawn = self._layer.object_at(index)
            if drawn.address in self._reworded and not self._spelling(drawn).isupper():
                return False
            is_any = True
        return is_any and (len({w.face.size for w in words}) > 1 or self._are_level(words))

    def _are_level(self, words: Sequence[DrawnWord]) -> bool:
        """Some fonts have tall small letters, and yet taller capitals."""
        heights = [
            self._height(word, index)
            for word in words
            for char, index in zip(word.text, word.indexes, strict=True)
            if char.isascii() and char.isalpha() and char not in "JjQq"
        ]
        return max(heights) < 1.1 * min(heights)

    def _height(self, word: DrawnWord, index: int) -> float:
        return (word.baseline - self._layer.outline(index, word.face.turns).top) / word.face.size

    def _spelling(self, drawn: TextObject) -> str:
        """What its glyphs spell."""
        value = (ctypes.c_ushort * 1024)()
        pdfium.FPDFTextObj_GetText(drawn.raw, self._unreworded, value, ctypes.sizeof(value))
        return bytes(value).decode("utf-16-le", "replace")

    @cached_property
    def _reworded(self) -> dict[Address, list[Any]]:
        """The marks that give an object other words than its glyphs spell."""
        return {
            address: marks
            for address, drawn in self._layer.objects.items()
            if (marks := [one for one in drawn.marks() if _is_actual_text(one)])
        }

    @cached_property
    def _unreworded(self) -> Any:
        """A text page without those marks."""
        for address, marks in self._reworded.items():
            for mark in marks:
                pdfium.FPDFPageObj_RemoveMark(self._layer.objects[address].raw, mark)
        return self._layer.page.get_textpage()


def _is_actual_text(mark: Any) -> bool:
    return bool(pdfium.FPDFPageObjMark_GetParamValueType(mark, b"ActualText"))
