"""Finding quoted words in a text: whole tokens, whatever the wrapping, emphasis and punctuation style."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from livingrules.prose.markdown import LINE_PREFIX, Span
from livingrules.prose.pictures import FILLER, IMAGE, with_pictures_as
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.prose.structure import holding, structure_of

_FOLDED = {
    **dict.fromkeys("‘’‚‛′´`ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "⁄": "/",
    **dict.fromkeys("\xad\u200b\u2060\ufeff", ""),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "…ﬀﬁﬂﬃﬄ"},
}
_SAME_LENGTH = {char: plain for char, plain in _FOLDED.items() if len(plain) == 1}
_WRAP = re.compile(r"\\?\n(?=[ \t]*>)|\\\n")
_NO_MARKUP = re.compile(r"[A-Za-z][^\0\n\r\\`*_\[<&{]*")
# Chinese and Japanese put no spaces between words, nor round their own punctuation.
UNSPACED = (
    r"[\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
WIDE_SIGN = r"[\u3001\u3002\u3008-\u301f\uff01-\uff65]"
_WIDE_WRAP = re.compile(rf"(?<={UNSPACED}|{WIDE_SIGN}) (?={UNSPACED}|{WIDE_SIGN})")
# Accents, and the vowel signs of Hebrew, Arabic and the Indian scripts.
_MARK = r"[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff]"
_LETTER = rf"(?:(?!{UNSPACED})[^\W_]|{_MARK})"
_PLAIN_WORD = rf"{_LETTER}+"
_NO_BREAK = "\xa0\u2009\u202f"
# What joins the digits of one number. Of commas, those of 1,000 and 2,5, but not of 3,4,5 or 0712,0713.
_IN_NUMBER = rf"""(?<=[0-9]) (?: [./:][-+]?(?=[0-9])
    | ,(?=[0-9]{{3}}(?![0-9]) | [0-9]{{1,2}}(?![,.]?[0-9]))
    | (?<![0-9]{{3}}),(?=[0-9]++(?![,.][0-9]))
    | (?<![0-9]{{4}}) (?: [{_NO_BREAK}] | \ (?=0) | (?<![0-9]{{3}})(?<![.,][0-9])(?<![.,][0-9]{{2}})\ )
      (?=[0-9]{{3}}(?!{_LETTER})) )"""
_IN_PAIR = re.compile(r"(?:(?<=[0-9]),|(?<=[0-9],))[0-9]{1,2}(?![0-9])")
# No token ends within one of these.
_KEY = re.compile(rf"[0-9]+|{UNSPACED}|(?:(?!{UNSPACED})[^\W\d_])+")
TOKEN = re.compile(
    rf"""[a-zA-Z]++(?!{_LETTER}|')                    # a usual word, first only to save time
    | {PLACEHOLDER.pattern}
    | {IMAGE}                                         # an image
    | (?<![0-9.])[0-9]+\ [1-7]/[2348](?![0-9/])         # one and a half
    | &(?:minus|plusmn);[0-9]+
    | &\#?\w+;                                        # an entity
    | (?<![0-9-])[0-9]+(?:-[0-9]+){{2,}}(?!{_LETTER})   # counter factors, 4-4-6, unlike a range
    | (?<=[0-9],)[0-9]+(?!{_LETTER}|[./:][0-9]|,[0-9]{{3}})  # one of a list: 3,4,5
    | (?:(?:(?<![\w)%])|(?<={UNSPACED}))[-+±](?=[0-9]) | (?<![\w.])\.(?=[0-9]))?
      {_PLAIN_WORD}(?:(?:{_IN_NUMBER} | '(?!s\b)){_PLAIN_WORD})*
    | [〇零一二三四五六七八九十百千万萬两兩]+               # a Chinese number
    | {UNSPACED}[\u3099\u309a]?                        # any other character, with its voicing mark
    | 's\b
    | \S""",
    re.X,
)


@dataclass(frozen=True)
class Words:
    """A text as it reads, folded for comparison. `offsets` leads each character back to the source."""

    text: str
    signs: str  # the same, but for the dashes and spaces that show where a number starts and ends
    offsets: list[int]
    starts: frozenset[int]
    ends: frozenset[int]

    @cached_property
    def _keys(self) -> dict[str, list[int]]:
        keys: dict[str, list[int]] = {}
        for key in _KEY.finditer(self.text):
            keys.setdefault(key[0], []).append(key.start())
        return keys

    def matches(self, quote: str, first: int, last: int) -> Iterator[re.Match[str]]:
        """Tried only where the quote's rarest word stands, as a text may be searched very often."""
        pattern = _pattern(quote)
        keys = _KEY.finditer(quote.partition("-")[0])  # a dash may be of any length
        rarest = min(keys, key=lambda key: len(self._keys.get(key[0], ())), default=None)
        if rarest is None:
            return pattern.finditer(self.text, first, last)
        spots, lead = self._keys.get(rarest[0], []), rarest.start()
        spots = spots[bisect_left(spots, first + lead) : bisect_left(spots, last)]
        return filter(None, (pattern.match(self.text, at - lead, last) for at in spots))

    def source_span(self, start: int, end: int, source: str) -> Span:
        first = self.offsets[start]
        escaped = source[first - 1 : first] == "\\" and (
            start == 0 or self.offsets[start - 1] < first - 1
        )
        return first - escaped, self.offsets[end - 1] + 1


@lru_cache(maxsize=2048)
def words_of(source: str, markdown: bool = True) -> Words:
    chars: list[str] = []
    offsets: list[int] = []
    for offset, char in printed(source, markdown):
        folded = _folded(char)
        if folded == " " and (not chars or chars[-1] == " "):
            continue
        chars += folded
        offsets += [offset] * len(folded)
    text = "".join(chars).rstrip()
    if wraps := {wrap.start() for wrap in _WIDE_WRAP.finditer(text)}:
        text = _WIDE_WRAP.sub("", text)
        offsets = [offset for at, offset in enumerate(offsets) if at not in wraps]
    signs = _with_typed_spaces(_with_signs_only(text, offsets, source), offsets, source, markdown)
    spans = [match.span() for match in TOKEN.finditer(signs)]
    return Words(
        text, signs, offsets, frozenset(s for s, _ in spans), frozenset(e for _, e in spans)
    )


@lru_cache(maxsize=1024)
def _folded(char: str) -> str:
    return " " if char.isspace() else _FOLDED.get(char, unicodedata.normalize("NFD", char))


def fold(text: str) -> str:
    """With one style of quote and of dash. Its length stays, so that offsets still hold."""
    for char, plain in _SAME_LENGTH.items():  # several times as quick as `str.translate`
        text = text.replace(char, plain)
    return text


def bare_words(text: str, keep: str = "") -> list[str]:
    """The runs of letters and digits, in lower case. Each sign in `keep` is a word too."""
    return re.findall("|".join([*map(re.escape, keep), r"[^\W_]+"]), text.casefold())


def plain_text(source: str, markdown: bool = True, picture: str = "") -> str:
    """The words without markup or line breaks, as a message or the change log quotes them.

    `picture` stands for each picture.
    """
    source = with_pictures_as(FILLER, source, markdown)
    has_markup = markdown and not _NO_MARKUP.fullmatch(source)
    shown = "".join(text for _, text in _printed_stretches(source)) if has_markup else source
    return " ".join(shown.replace(FILLER, picture).split())


def find_words(quote: str, source: str, within: Span, markdown: bool = True) -> list[Span]:
    """Where the quoted words stand in that part of the source. Matches may overlap."""
    words = words_of(source, markdown)
    first, last = (bisect_left(words.offsets, offset) for offset in within)
    for reading in _readings(quote, markdown):
        found = [
            words.source_span(*match.span(1), source)
            for match in words.matches(reading, first, last)
            if match.start(1) in words.starts
            and match.end(1) in words.ends
            and not (re.match("-[0-9]", reading) and words.signs[match.start(1)] != "-")
        ]
        if found:
            return found
    return []


def find_in_pairs(quote: str, source: str, within: Span, markdown: bool = True) -> list[Span]:
    """Where the quote cuts through something like 2,5, which may be one number or a list of two."""
    words = words_of(source, markdown)
    first, last = (bisect_left(words.offsets, offset) for offset in within)

    def is_in_pair(at: int) -> bool:
        return _IN_PAIR.match(words.text, at) is not None

    return [
        words.source_span(start, end, source)
        for reading in _readings(quote, markdown)
        for start, end in (match.span(1) for match in words.matches(reading, first, last))
        if (start in words.starts or is_in_pair(start))
        and (end in words.ends or is_in_pair(end))
        and not (start in words.starts and end in words.ends)
    ]


def same_words(one: str, other: str) -> bool:
    """Whether two plain texts differ at most in spacing and styles of punctuation."""
    return words_of(one, False).text == words_of(other, False).text


def _readings(quote: str, markdown: bool) -> list[str]:
    """A quote is words within a line; failing that, it may be whole list items with their bullets."""
    if not markdown:
        return [text for text in [words_of(quote, False).text] if text]
    in_line = words_of("x " + " ".join(quote.split())).text[2:]
    as_blocks = words_of(quote).text if "\n" in quote else ""
    return [reading for reading in dict.fromkeys([in_line, as_blocks]) if reading]


def _pattern(quote: str) -> re.Pattern[str]:
    pattern = ""
    for index, part in enumerate(re.split(r"( ?-+ ?)", quote)):
        if index % 2 == 0:
            pattern += re.escape(part)
        elif not pattern:  # a minus sign, which the dash of a range is not
            pattern = r"(?<![0-9-])-+" + (" ?" if part.endswith(" ") else "")
        else:
            pattern += "(?: -+(?![0-9]) ?|-+ ?)" if part != " -" else " -+"
    return re.compile(f"(?=({pattern.removesuffix(' ?')}))")


def _with_signs_only(text: str, offsets: list[int], source: str) -> str:
    """The text, with dashes that cannot be minus signs set apart from those that can."""

    def unsigned(match: re.Match[str]) -> str:
        is_long = len(match[0]) > 1 or source[offsets[match.start()]] in "—―"
        attached = match.start() > 0 and text[match.start() - 1] != " "
        return "—" * len(match[0]) if is_long and attached else match[0]

    return re.sub(r"(?<!-)-++(?=[0-9])", unsigned, text)


def _with_typed_spaces(text: str, offsets: list[int], source: str, markdown: bool) -> str:
    """The text with, between digits, its no-break spaces back and a line break where a run ends."""

    def typed(match: re.Match[str]) -> str:
        at = offsets[match.start()]
        if not holding(structure_of(source, markdown).runs, (at, at + 1)):
            return "\n"
        return source[at] if source[at] in _NO_BREAK else " "

    return re.sub(r"(?<=[0-9]) (?=[0-9])", typed, text)


def printed(source: str, markdown: bool, within: Span | None = None) -> Iterator[tuple[int, str]]:
    """The characters that print, with a space for whatever stands between two runs of words."""
    stretches = _printed_stretches(source) if markdown else [(0, source)]
    start, end = within or (0, len(source) + 1)
    first = bisect_right(stretches, start, key=lambda one: one[0] + len(one[1]))
    last = bisect_left(stretches, end, key=lambda one: one[0])
    return chain.from_iterable(
        enumerate(text[max(start - at, 0) : end - at], max(start, at))
        for at, text in stretches[first:last]
    )


@lru_cache(maxsize=256)
def _printed_stretches(source: str) -> list[tuple[int, str]]:
    stretches = []
    structure = structure_of(source)
    hidden = {offset for span in structure.marks + structure.hidden for offset in range(*span)}
    for start, end in structure.runs:
        for wrap in _WRAP.finditer(source, start, end):
            prefix = LINE_PREFIX.match(source, wrap.end())
            hidden.update(range(wrap.start(), wrap.end() - 1))
            hidden.update(range(*prefix.span()) if prefix else ())
        for gap in [*sorted(hidden.intersection(range(start, end))), end]:
            stretches.append((start, source[start:gap]))
            start = gap + 1
        stretches.append((end, " "))
    return stretches
