"""Raised and lowered characters: exponents, footnote marks and the parts of fractions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from livingrules.pdf.geometry import Box
from livingrules.pdf.text_layer import TextLayer
from livingrules.pdf.words import DrawnWord
from livingrules.prose.raised import Shift, fraction, shifted

_DIGIT = re.compile("[0-9]")
_LONGEST = 6  # characters
_SMALLER = 0.9
_SLASHES = ("/", "⁄", "∕")
_NUMERATOR = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹]+)[/⁄∕]([₀-₉]+|[0-9]+)")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


def with_scripts(
    layer: TextLayer, words: Sequence[DrawnWord], rulings: Sequence[Box]
) -> list[DrawnWord]:
    """Each is put on its line, in characters that keep it apart from its neighbours."""
    listed = list(_with_stacked_fractions(words, rulings))
    for word in listed:
        if _DIGIT.search(word.text) and word.face.turns is not None and not word.is_invisible:
            word.text = "".join(_as_drawn(layer, word))
    for index, word in enumerate(listed):
        before, after = listed[max(index - 1, 0) : index], listed[index + 1 : index + 2]
        if len(word.text) <= _LONGEST and not (word.is_invisible or word.is_drawing):
            _put_on_line(word, before, after)
    return list(_with_fractions(listed))


def _as_drawn(layer: TextLayer, word: DrawnWord) -> Iterator[str]:
    """A font's own raised and lowered figures pass for plain ones."""
    for char, index in zip(word.text, word.indexes, strict=True):
        shift: Shift = ""
        if "0" <= char <= "9":
            ink, size = layer.outline(index, word.face.turns), word.face.size
            rise = (word.baseline - ink.bottom) / size
            if 0.2 < ink.height / size < 0.52:
                shift = "raised" if 0.2 < rise < 0.6 else "lowered" if -0.4 < rise < -0.08 else ""
        yield shifted(char, shift) if shift else char


def _put_on_line(word: DrawnWord, before: list[DrawnWord], after: list[DrawnWord]) -> None:
    for other in before + after:
        if other.baseline == word.baseline or not (shift := _shift(word, other)):
            continue
        text = shifted(word.text, shift)
        # Short of an exponent or a mark, it takes a close join to tell it from a label beside another.
        is_plain = shift == "raised" and text[0] != "^"
        if other.is_followed_by(word, 0.45 if is_plain else 0.12) or (
            is_plain and word.is_followed_by(other, 0.6)
        ):
            word.text = word.text if word.text.isnumeric() and text[0] in "^_" else text
            for last, following in pairwise([*before, word, *after]):
                following.glued = following.glued or last.is_followed_by(following, 0.12)
            word.face, word.baseline = word.face._replace(size=other.face.size), other.baseline
            return


def _shift(word: DrawnWord, beside: DrawnWord) -> Shift:
    ratio = word.face.size / beside.face.size
    rise = (beside.baseline - word.baseline) / beside.face.size
    is_initial = len(beside.text) == 1 and beside.left < word.left and word.text[1:].isalpha()
    if beside.is_drawing or not 0.4 < ratio < 1.01 or (is_initial and beside.text.isalpha()):
        return ""
    if ratio > _SMALLER:  # only a figure or a mark that is well off the line, at a word's end
        is_short = word.text.isdigit() or len(word.text) == 1
        is_close = is_short and abs(word.left - beside.right) < word.face.size / 8
        return "" if not is_close or abs(rise) < 0.25 else "raised" if rise > 0 else "lowered"
    return "raised" if 0.17 < rise < 0.65 else "lowered" if -0.4 < rise < -0.08 else ""


def _with_stacked_fractions(
    words: Sequence[DrawnWord], rulings: Sequence[Box]
) -> Iterator[DrawnWord]:
    """A number over another in a line of text, with a bar between them that is no wider."""
    bars, below = [bar for bar in rulings if bar.height < 1.5 and bar.width < 30], None
    for index, word in enumerate(words):
        if word is below:
            continue
        under = words[index + 1] if bars and index + 1 < len(words) else None
        if under and (word.text + under.text).isdecimal() and _is_stacked(word, under, bars):
            around = [*words[max(index - 1, 0) : index], *words[index + 2 : index + 3]]
            for other in around:
                if word.baseline + 1 < other.baseline < under.baseline - 1:
                    word.text, below = fraction(word.text, under.text), under
                    word.face, word.baseline = other.face, other.baseline
                    word.glued = around[0].is_followed_by(word, 0.2)
                    word.right = max(word.right, under.right)
                    break
        yield word


def _is_stacked(above: DrawnWord, below: DrawnWord, bars: Sequence[Box]) -> bool:
    size = above.face.size
    left, right = min(above.left, below.left), max(above.right, below.right)
    return 0.7 * size < below.baseline - above.baseline < 1.7 * size and any(
        above.baseline < bar.top < below.baseline
        and abs(bar.left - left) < size / 4 > abs(bar.right - right)
        for bar in bars
    )


def _with_fractions(words: Sequence[DrawnWord]) -> Iterator[DrawnWord]:
    """Raised figures, a slash and more figures are one fraction. So is 1½ with a small 1/2."""
    groups: list[list[DrawnWord]] = []
    for word in words:
        if groups and (word.glued or _is_kerned(groups[-1][-1], word)):
            groups[-1].append(word)
        else:
            groups.append([word])
    for group in groups:
        if len(group) == 1 and group[0].text.isascii():
            yield group[0]
            continue
        for last, word in pairwise(group):
            small = re.fullmatch("([0-9]+)[/⁄]([0-9]+)", word.text)
            if small and last.text[-1].isdigit() and word.face.size < _SMALLER * last.face.size:
                word.text, word.face = fraction(*small.groups()), last.face
        first, text = group[0], "".join(word.text for word in group)
        whole = _NUMERATOR.sub(lambda found: fraction(*map(_plain, found.groups())), text)
        if whole == text or any(word.is_drawing for word in group):
            yield from group
        else:
            first.text, first.right = whole, group[-1].right
            first.face = max((word.face for word in group), key=lambda face: face.size)
            yield first


def _is_kerned(last: DrawnWord, word: DrawnWord) -> bool:
    """A fraction's slash is set so closely that pdfium may see a break there."""
    has_slash = last.text[-1] in _SLASHES or word.text[0] in _SLASHES
    return has_slash and last.is_followed_by(word, 0.12)


def _plain(digits: str) -> str:
    return digits.translate(_PLAIN)
