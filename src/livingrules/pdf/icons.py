"""Glyphs that are not the characters that the file says: icons, bullets, and letters with no code."""

import io
import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mean, median

import pypdfium2.raw as pdfium
from PIL import Image

from livingrules.pdf.fonts import by_font, first_uses, font_key, has_glyphs
from livingrules.pdf.glyphs import EM, glyph_at, ink_of, is_blob, likeness, stem_width
from livingrules.pdf.shapes import Colour
from livingrules.pdf.text_layer import UNREADABLE, TextLayer
from livingrules.pdf.words import DrawnWord, Icon
from livingrules.prose.symbol_fonts import in_font

PICTURE = "\ufffc"

_PICTORIAL = re.compile(
    r"icon|symbol|ding|glyph(?!less)|awesome|chess|diagram|dice|pict|ornam", re.I
)
_SYMBOL_FONT = re.compile(r"symbol(?=$|mt|[-,])|wingdings(?![- ]?[23])", re.I)
_STANDARD = re.compile(r"symbol|zapfdingbats", re.I)
_SPELLS = re.compile(r"[^\W\d_]{3}")
_SAMPLE = 8  # glyphs
_WIDEST_STEM = 0.17  # ems
_MOST_INK = 0.17  # square ems; a text font’s signs have less, or are plain to see
_TALLEST_QUOTE = 0.38  # ems
_MIDDLE = 0.24  # ems above the baseline, where a picture in a line is centred
_DARKEST, _PALEST = 60, 190
_READABLE = (*string.ascii_letters, *string.digits, "fi", "fl", "ff", "ffi", "ffl", "ft", "Th")
_AMBIGUOUS = "IlO0oCcSsVvWwXxZz"  # by shape alone
# What the upper codes of a font of dingbats turn into when they are taken for a Mac's text.
_MAC_SIGNS = set(bytes(range(128, 256)).decode("mac_roman")) - set("•◊\xa0")
_TYPOGRAPHIC = "‘’“”„–—…•·§¶†‡©®™°«»"


@dataclass
class _Glyph:
    """`mask` is None if the file does not have its shape. `reading` is the text that it looks like."""

    mask: Image.Image | None
    reading: str
    lift: int  # pixels of blank below it, so that it stands on the line as it did
    is_bullet: bool = False
    is_within_text: bool = False
    _files: dict[Colour, bytes] = field(default_factory=dict)

    def png(self, colour: Colour) -> bytes:
        """A pale one, which stood on a dark ground, becomes black."""
        colour = colour if min(colour) < _PALEST and max(colour) > _DARKEST else (0, 0, 0)
        if self.mask and colour not in self._files:
            mask = self.mask.crop((0, 0, self.mask.width, self.mask.height + self.lift))
            picture, file = Image.new("RGB", mask.size, colour), io.BytesIO()
            picture.putalpha(mask)
            picture.save(file, "PNG")
            self._files[colour] = file.getvalue()
        return self._files[colour]


class Icons:
    """A book's odd glyphs. Each is drawn once, so that it is the same picture wherever it stands."""

    def __init__(self) -> None:
        self._glyphs: dict[tuple[object, ...], _Glyph] = {}
        self._is_foreign: dict[tuple[object, ...], bool] = {}

    def mend(
        self, layer: TextLayer, words: Sequence[DrawnWord], page: int
    ) -> tuple[list[DrawnWord], list[str], list[str]]:
        """The words; the letters that stood for pictures; and the text that was read by its shape."""
        odd = {own[0].font_handle: self._odd_characters(layer, own) for own in by_font(words)}
        listed, glyphs = [], {}
        for word in words:
            chars = odd.get(word.font_handle, set())
            if chars.isdisjoint(word.text) or word.is_invisible or word.face.turns is None:
                listed.append(word)
                continue
            for at, part in word.parts(n if c in chars else -1 for n, c in enumerate(word.text)):
                if at >= 0:
                    glyphs[len(listed)] = self._glyph(layer, part)
                listed.append(part)
        codes = [listed[at].text for at in glyphs if listed[at].text.isalnum()]
        _find_bullets(listed, glyphs)
        for at, glyph in glyphs.items():
            _replace(listed, at, glyph, page)
        return listed, codes, [glyph.reading for glyph in glyphs.values() if glyph.reading]

    def _odd_characters(self, layer: TextLayer, words: list[DrawnWord]) -> set[str]:
        """Of one font's words. What is known of symbols, or known to be garbled, is mended here."""
        name, uses = words[0].font, first_uses(words)
        unmapped = {
            char
            for char, (_, index) in uses.items()
            if pdfium.FPDFText_HasUnicodeMapError(layer.raw, index) == 1
        }
        if found := _SYMBOL_FONT.match(name):
            is_symbol = found[0].lower() == "symbol"
            coded = [c for c in uses if _is_private(c) or not (is_symbol or c in unmapped)]
            signs = {ord(char): in_font(char, found[0]) for char in coded}
            for word in words:
                word.text = word.text.translate(signs)
            uses = first_uses(words)
        odd = {char for char in uses if _is_private(char)}
        if "dingbat" in name.lower() and has_glyphs(words[0]):
            odd |= _MAC_SIGNS.intersection(uses)
        if not has_glyphs(words[0]):
            is_pictorial = _PICTORIAL.search(name) and not _STANDARD.match(name)
            return odd | {char for char in uses if is_pictorial and char.isascii()}
        text = "".join(word.text for word in words)
        is_prose = len(uses) > 12 and mean(len(word.text) for word in words) > 2.5
        if is_prose and not (_PICTORIAL.search(name) or _is_square(words)):
            if len(odd | unmapped) > len(uses) / 2 and not _has_vowels(text):
                for word in words:
                    word.text = UNREADABLE * len(word.text)
                return set()
            unmapped = unmapped if len(unmapped) < len(uses) / 2 else set()
        elif self._is_pictorial(layer, words, uses):
            return {char for char in uses if char < "Ā" and char != "•"} | odd | unmapped
        elif len(unmapped) == len(uses) and _SPELLS.search(text) and _has_vowels(text):
            unmapped = set()  # the codes themselves are the letters
        doubted = unmapped | {char for char in uses if _is_rare(char)}
        return odd | {
            c for c in doubted - odd if self._is_unlike(layer, *uses[c], c, c in unmapped)
        }

    def _is_pictorial(
        self, layer: TextLayer, words: list[DrawnWord], uses: dict[str, tuple[DrawnWord, int]]
    ) -> bool:
        """A font whose name or use is suspicious, and whose glyphs are unlike their characters."""
        is_named = bool(_PICTORIAL.search(words[0].font)) or _is_square(words)
        if not is_named and any(_SPELLS.search(word.text) for word in words):
            return False
        chars = [c for c in uses if c.isascii() and (is_named or c not in "0123456789.,:()-+/")]
        masks = [(char, glyph_at(layer, *uses[char])) for char in chars[:_SAMPLE]]
        scores = [
            likeness(mask, char) if is_named or _is_large(mask) else 1
            for char, mask in masks
            if mask
        ]
        return bool(scores) and median(scores) < (0.65 if is_named else 0.5)

    def _is_unlike(
        self, layer: TextLayer, word: DrawnWord, index: int, char: str, is_unmapped: bool
    ) -> bool:
        key = (*font_key(word), char, is_unmapped)
        if key not in self._is_foreign or not word.font:
            mask = glyph_at(layer, word, index)
            least = 0.6 if is_unmapped and not char.isalnum() else 0.5
            # Typefaces differ most in their quotation marks, and no icon is as low as those.
            if mask and char in "‘’“”„" and mask.height < _TALLEST_QUOTE * EM:
                least = 0
            self._is_foreign[key] = bool(
                mask
                and (is_unmapped or (_is_large(mask) and ink_of(mask) > _MOST_INK))
                and likeness(mask, char, unknown=not is_unmapped) < least
            )
        return self._is_foreign[key]

    def _glyph(self, layer: TextLayer, word: DrawnWord) -> _Glyph:
        index, size = word.indexes[0], word.face.size
        code, ink = pdfium.FPDFText_GetUnicode(layer.raw, index), layer.outline(index, 0)
        sides = sorted(round(side / size, 1) for side in (ink.width, ink.height))
        key: tuple[object, ...] = (*font_key(word), code, *sides)
        window = layer.object_at(index).window
        is_whole = window and window.overlap(ink) == ink
        is_told_apart = word.font and is_whole and code not in (0, ord(UNREADABLE))
        if key in self._glyphs and is_told_apart:
            return self._glyphs[key]
        mask = glyph_at(layer, word, index) if has_glyphs(word) else None
        key += () if is_told_apart else (mask and mask.tobytes(),)
        reading = _reading(mask) if mask and not _PICTORIAL.search(word.font) else ""
        rise = (word.baseline - layer.outline(index, word.face.turns).middle[1]) / size
        lift = round(2 * min(max(rise - _MIDDLE, 0), 0.5) * EM)
        return self._glyphs.setdefault(key, _Glyph(mask, reading, lift))


def _is_private(char: str) -> bool:
    return char == UNREADABLE or unicodedata.category(char) == "Co"


def _is_rare(char: str) -> bool:
    """A sign whose place in a text font an icon may have been given."""
    is_sign = unicodedata.category(char)[0] in "SP" or char in "µπΩªºƒ"
    return is_sign and (char in "#$@^~" if char.isascii() else char not in _TYPOGRAPHIC)


def _is_large(mask: Image.Image) -> bool:
    return min(mask.size) > 0.4 * EM and max(mask.size) > 0.6 * EM


def _is_square(words: Sequence[DrawnWord]) -> bool:
    """As the squares of a diagram are, and no font's Latin letters."""
    long = [word for word in words if len(word.text) > 3 and word.text.isascii()]
    widths = [(word.right - word.left) / len(word.text) / word.face.size for word in long]
    return len(long) > 2 and all(0.97 < width < 1.03 for width in widths)


def _has_vowels(text: str) -> bool:
    return sum(map(text.count, "aeiou")) > len(text) / 5 or (
        sum(map(text.count, "AEIOU")) > len(text) / 4
    )


def _reading(mask: Image.Image) -> str:
    """The character or ligature that it is unmistakably like, if any."""
    if not 0.4 * EM < mask.height < EM or mask.width > EM or stem_width([mask]) > _WIDEST_STEM:
        return ""
    (second, _), (best, text) = sorted((likeness(mask, text), text) for text in _READABLE)[-2:]
    return text if best > 0.85 and best - second > 0.04 and text not in _AMBIGUOUS else ""


def _find_bullets(words: Sequence[DrawnWord], glyphs: dict[int, _Glyph]) -> None:
    """A bullet only ever leads lines; it leads several, or else is a plain spot."""
    leads = defaultdict(list)
    for at, glyph in glyphs.items():
        if _leads_a_line(words, at) and at + 1 not in glyphs:
            leads[id(glyph)].append(glyph)
        else:
            glyph.is_within_text = True
    for glyph, *others in leads.values():
        is_spot = bool(glyph.mask and is_blob(glyph.mask))
        glyph.is_bullet |= is_spot or (bool(others) and not glyph.is_within_text)


def _leads_a_line(words: Sequence[DrawnWord], at: int) -> bool:
    word, following = words[at], words[at + 1 : at + 2]
    return not (at and words[at - 1].is_followed_by(word, 1)) and any(
        word.is_followed_by(one, 4) and one.text[0] not in ":=,.;)" for one in following
    )


def _replace(words: Sequence[DrawnWord], at: int, glyph: _Glyph, page: int) -> None:
    word, following = words[at], words[at + 1 : at + 2]
    is_in_a_word = (word.glued and words[at - 1].text[-1].islower()) and any(
        one.glued and one.text[0].islower() and one.font_handle != word.font_handle
        for one in following
    )
    if glyph.reading:
        word.text = glyph.reading
        word.lefts, word.indexes = word.lefts * len(word.text), word.indexes * len(word.text)
    elif glyph.is_bullet and _leads_a_line(words, at):
        word.text, following[0].glued = "•", False
    elif glyph.mask is None or is_in_a_word:
        word.text, word.is_drawing = UNREADABLE, not is_in_a_word
    else:
        width = glyph.mask.width / EM * word.face.size
        word.text, word.is_drawing = PICTURE, True
        word.icon = Icon(glyph.png(word.colour), width, page)
