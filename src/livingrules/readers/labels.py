"""The signs and numbers that start an item."""

import re
from dataclasses import replace

from livingrules.readers.blocks import Block, sliced

# With the private-use characters of Word's Symbol and Wingdings fonts.
BULLET_SIGNS = "•◦▪▫■□●○‣⁃·∙◆◇♦❖➢➤►▶✓\uf0b7\uf0a7\uf0d8\uf076\uf0fc"
_NUMBER = r"(?:[0-9]{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
ITEM_NUMBER = re.compile(rf"(?:{_NUMBER}[.)]|\({_NUMBER}\))\s+")
RULE_NUMBER = re.compile(r"[\[(]?[A-Z]?[0-9]+(?:\.[0-9]+)+[A-Za-z]?[.\])]?(?:\s+|$)")
LABEL = re.compile(rf"{RULE_NUMBER.pattern}|{ITEM_NUMBER.pattern}|[-–—*{BULLET_SIGNS}]\s+")
# A dash before a number is a minus sign.
BULLET = re.compile(rf"[{BULLET_SIGNS}]\s*(?=\S)|(?:--?|[–—])\s+(?=[^\s0-9½])")
TYPED_BULLET = re.compile(rf"[{BULLET_SIGNS}] ?(?=\S)")
_SENTENCE_END = re.compile(r"[.?!:][\"'”’)\]_*]{0,4}$")
_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-5:]))


def stops_midway(text: str, following: str) -> bool:
    """Whether the following line plainly goes on with the sentence."""
    return following[:1].islower() and not ends_sentence(text) and not LABEL.match(following)


def with_typed_bullet(block: Block) -> Block:
    """A bullet without its sign, if the block starts with one."""
    first, *rest = block.lines
    if sign := TYPED_BULLET.match(first.text):
        first = replace(first, runs=sliced(first.runs, sign.end()))
        return replace(block, kind="bullet", lines=(first, *rest))
    return block


def whole_number(typed: str | None, default: int) -> int:
    return int(typed) if typed and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", typed) else default


def spelled(number: int, style: str) -> str:
    """A list's number in a style as CSS names it. Unknown styles are decimal."""
    if style == "decimal-leading-zero":
        return f"{number:02}"
    case, _, alphabet = style.partition("-")
    if not 0 < number < 4000 or alphabet not in ("roman", "alpha", "latin"):
        return str(number)
    letters = ""
    if alphabet == "roman":
        for value, sign in _ROMAN:
            times, number = divmod(number, value)
            letters += sign * times
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters.upper() if case == "upper" else letters
