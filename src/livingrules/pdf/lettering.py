"""Words that have come apart: S P A C E D letters, drop capitals, and accents set by themselves."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import pypdfium2.raw as pdfium

from livingrules.pdf.text_layer import TextLayer
from livingrules.pdf.words import DrawnWord

_WIDEST_GAP = 1.5  # ems
_WIDEST_SPACING = 0.7
_DROPPED = 1.8  # times the size of its text
_ACCENTS = dict(zip("`´ˆ˜¨˚ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([a-zA-Zı])")


def close_up_spaced_letters(layer: TextLayer, words: Sequence[DrawnWord]) -> None:
    """The gaps between its words are wider, or else are the only ones that were typed."""
    for run in _runs_of_letters(words):
        text, size = "".join(word.text for word in run), run[0].face.size
        letters = [word.text for word in run if word.text.isalpha()]
        gaps = [word.left - last.right for last, word in pairwise(run)]
        typed = [_has_typed_space(layer, *pair) for pair in pairwise(run)]
        is_typed = 2 * sum(typed) > len(typed)
        if (
            sum(len(one) == 1 for one in letters) >= max(5 if is_typed else 3, 0.6 * len(letters))
            and letters != sorted(letters)  # no A B C D E
            and (not text.isascii() or not set(text.lower()).isdisjoint("aeiouy"))
            and (not is_typed or len(letters) == len(text))
            and median(gaps) < _WIDEST_SPACING * size
        ):
            for word, gap, is_space in zip(run[1:], gaps, typed, strict=True):
                is_narrow = gap < 1.4 * median(gaps) + size / 20
                word.glued = word.glued or (is_narrow and (is_typed or not is_space))


def with_drop_caps(layer: TextLayer, words: Sequence[DrawnWord]) -> list[DrawnWord]:
    """Each stands before the rest of its word, in that type, wherever it was drawn."""
    listed = list(words)
    least = _DROPPED * median([word.face.size for word in words] or [0])
    for cap in (one for one in words if len(one.text) == 1 and one.face.size > least):
        beside = [word for word in words if _is_beside(word, cap)] if cap.text.isupper() else []
        if not beside or cap.glued:
            continue
        first = min(beside, key=lambda word: word.baseline)
        at, to = (next(n for n, one in enumerate(listed) if one is word) for word in (cap, first))
        is_dropped = cap.baseline - first.baseline > first.face.size / 2
        # One that is drawn apart could as well be a label beside a paragraph.
        if is_dropped and first.text[0].isalpha() and (at + 1 == to or first.text[0].islower()):
            first.glued = not (at + 1 == to and _has_typed_space(layer, cap, first))
            cap.face, cap.baseline, cap.right = first.face, first.baseline, first.left
            for following in listed[at + 1 : at + 2] if at + 1 != to else ():
                following.glued = False
            listed.insert(to - (at < to), listed.pop(at))
    return listed


def join_accents(words: Sequence[DrawnWord]) -> None:
    """TeX draws an accent, and then its letter in the same place."""
    for word in words:
        for found in reversed(list(_ACCENTED.finditer(word.text))):
            at = found.start()
            letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
            if len(letter) == 1 and word.lefts[at + 1] - word.lefts[at] < word.face.size / 6:
                word.text = word.text[:at] + letter + word.text[at + 2 :]
                del word.lefts[at], word.indexes[at]


def _runs_of_letters(words: Sequence[DrawnWord]) -> Iterator[list[DrawnWord]]:
    """Neighbours of one letter, or of a kerned pair."""
    run: list[DrawnWord] = []
    for word in words:
        is_short = len(word.text) < 3 and not word.is_drawing
        if run and not (is_short and run[-1].is_followed_by(word, _WIDEST_GAP)):
            yield from [run] * (len(run) > 2)
            run = []
        if is_short:
            run.append(word)
    yield from [run] * (len(run) > 2)


def _has_typed_space(layer: TextLayer, last: DrawnWord, word: DrawnWord) -> bool:
    between = range(last.indexes[-1] + 1, word.indexes[0])
    return any(not pdfium.FPDFText_IsGenerated(layer.raw, index) for index in between)


def _is_beside(word: DrawnWord, cap: DrawnWord) -> bool:
    return (
        -2 < word.left - cap.right < word.face.size
        and cap.face.size > _DROPPED * word.face.size
        and 0 <= cap.baseline - word.baseline < 0.8 * cap.face.size
        and word.face.turns == cap.face.turns
    )
