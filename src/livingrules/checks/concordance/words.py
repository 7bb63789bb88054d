"""A rough reading of text as words, quick enough for a whole book: no Markdown is parsed."""

import re
from collections.abc import Iterator, Sequence

from livingrules.prose.markdown import Span
from livingrules.prose.pictures import IMAGE

Words = tuple[str, ...]

BREAK = ""  # stands among the words for the end of a sentence or item, a placeholder or a picture
_WORD = re.compile(
    r"""(?![ ,]) (?: ( [a-zA-Z]++(?![^\W_])  # the first two tests only save time
        | (?<![0-9-])[0-9]+(?:[-–][0-9]+){2,}(?![^\W_])
        | (?:(?<![\w)%-])[-+−–](?=[0-9]))? [^\W_]+ (?:(?<=[0-9])[./:,][0-9][^\W_]*)* )
    | [.?!](?![^\s)\]"'”’*_])
    | \n[ \t]*(?:\n|[-+*|][ ]|[0-9]+[.)][ ])
    | \{\{[^{}]*\}\} | \]\([^)\s]{0,500}+\) | \[![A-Za-z]+\] | """
    + f"{IMAGE})",
    re.X,
)
_DISOWNING = re.compile(
    r"\b(?:not|instead of|rather than|formerly|previously|(?:mis)?printed(?: as)?|was)"
    r"[\s:*_\"“'‘]+(?:(?:in|at|on|hex|the)\s+)*$",
    re.I,
)
_SMALL_WORDS = """a about after all also an and another any are as at be because been before both but
by can cannot case do does during each either every for from had has have he her his how however if
in into is it its may more must no not of on once only or other per rule s same see shall she should
so some such t than that the their them then there these they this those through to under unless
until up was were what when where whether which while who will with within without would you your"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())


def typed_words(text: str) -> list[str]:
    return _WORD.findall(text)


def folded(typed: Sequence[str]) -> Words:
    """The words in lower case, with one style of dash."""
    joined = " ".join(typed).lower().replace("−", "-").replace("–", "-")
    return tuple(joined.split(" ")) if typed else ()


def words_in(text: str) -> Words:
    """Folded, and without breaks."""
    return tuple(filter(None, folded(typed_words(text))))


def spans_in(text: str) -> list[Span]:
    """Where each of `typed_words` stands."""
    return [match.span() for match in _WORD.finditer(text)]


def positions(part: Words, whole: Words) -> Iterator[int]:
    for at, word in enumerate(whole if part else ()):
        if word == part[0] and whole[at : at + len(part)] == part:
            yield at


def holds(whole: Words, part: Words) -> bool:
    return next(positions(part, whole), None) is not None


def sentence_around(words: Sequence[str], start: int, end: int, reach: int = 40) -> Span:
    """From the break before those words to the one after them, but no further than `reach`."""
    first, last = start, end
    while first > max(start - reach, 0) and words[first - 1] != BREAK:
        first -= 1
    while last < min(end + reach, len(words)) and words[last] != BREAK:
        last += 1
    return first, last


def is_disowned(text: str, offset: int) -> bool:
    """Whether what starts there is quoted as wrong: "3521, not 3308"."""
    return _DISOWNING.search(text, max(offset - 40, 0), offset) is not None


def excerpt(words: str, longest: int = 60) -> str:
    line = " ".join(words.split())
    return f'"{line}"' if len(line) <= longest else f'"{line[:longest].rsplit(" ", 1)[0]} …"'
