"""Our dialect of Markdown, parsed so that every token knows where it stands in the source."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from livingrules.prose.pictures import IMAGE, SETTINGS
from livingrules.prose.placeholders import PLACEHOLDER

Span = tuple[int, int]
_InlineRule = Callable[[StateInline, bool], bool]

# What stands on a line before its words: indentation, quote marks, bullets and list numbers.
LINE_PREFIX = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|[0-9]{1,9}[.)])(?=[ \t]|$)))*[ \t]*", re.M)
ROLE = re.compile(r"\[!(EXAMPLE|NOTE|BOX|SIDEBAR)\]", re.I)  # the first line of an aside

_MAX_LEVEL = 32  # a quotation is one level, and a list with its item two
_DEEP_LINE = re.compile(r"\n[-+*>0-9.) \t]{8}")  # as many tabs would reach that level
TOO_DEEP = (
    f"lists and quotations are nested more than {_MAX_LEVEL // 2} deep here",
    "indent less, or give a part a rule of its own",
)
_LONGEST_LABEL, _MOST_BRACKETS = 5000, 5  # in the words of a link
_ADDRESS = re.compile(r"\]\((?:[^)\]]|\](?!\())*+\)")  # closed before the next one opens
_SETTINGS, _IMAGE = re.compile(SETTINGS), re.compile(IMAGE)
_BARE_BRACKET = re.compile(r"(?<!\\)\[")


@lru_cache(maxsize=4096)
def parse(source: str) -> Sequence[Token]:
    """markdown-it's block tokens. They are shared between callers, so do not alter them.

    `span_of` works on each `inline` token and on its children. Beside markdown-it's own there
    are `placeholder` children; escapes and entities stay `text_special`. An image's `markup` is
    its braces, and the `info` of a `blockquote_open` is its role, if it is an aside.
    """
    tokens = _parser().parse(source)
    starts = line_starts(source)
    cursor = 0
    for index, token in enumerate(tokens):
        if token.type != "inline" or token.map is None:
            continue
        in_paragraph = tokens[index - 1].type == "paragraph_open"
        cursor = max(cursor, starts[token.map[0]])
        offsets = _offsets(token.content, source, cursor, in_paragraph)
        _locate_children(token, offsets)
        token.meta["span"] = (offsets[0], offsets[-1])
        cursor = offsets[-1]
    return tokens


def nests_too_deep(source: str) -> bool:
    """Past its limit, markdown-it drops the words without a sign."""
    return bool(_DEEP_LINE.search(f"\n{source}")) and any(
        token.type in ("list_item_open", "blockquote_open") and token.level >= _MAX_LEVEL
        for token in parse(source)
    )


def span_of(token: Token) -> Span:
    span: Span = token.meta["span"]
    return span


def offsets_of(token: Token) -> list[int]:
    """Where in the source each character of a `text` token stands."""
    offsets: list[int] = token.meta["offsets"]
    return offsets


def line_starts(source: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in source.split("\n"))]


def escape(text: str) -> str:
    """Plain text as Markdown that prints the same within a line."""
    return re.sub(r"[\\`*\[\]|]|(?<![^\W_])_|_(?![^\W_])|<(?=\w+:)|&(?=#?\w+;)", r"\\\g<0>", text)


@cache
def _parser() -> MarkdownIt:
    # Off, because each would swallow or restyle what a rulebook means as plain text: raw HTML,
    # indented code, "[6.1]: ..." references and underlined headings.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _MAX_LEVEL + 1}).enable("table")
    parser.disable(["html_block", "html_inline", "code", "reference", "lheading", "text_join"])
    parser.block.ruler.before("table", "role", _role)
    parser.inline.ruler.before("escape", "placeholder", _placeholder)
    parser.inline.ruler.at("link", _noting_end(_if_closed_soon(rules_inline.link)))
    parser.inline.ruler.at("image", _noting_end(_picture))
    parser.inline.ruler.at("autolink", _noting_end(rules_inline.autolink))
    parser.inline.ruler.at("backticks", _noting_end(rules_inline.backtick))
    return parser


def _placeholder(state: StateInline, silent: bool) -> bool:
    match = PLACEHOLDER.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("placeholder", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _role(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    quotation = state.tokens[-1] if state.tokens else None
    if not quotation or quotation.type != "blockquote_open" or quotation.info:
        return False
    found = ROLE.fullmatch(state.src[state.bMarks[line] : state.eMarks[line]].strip())
    if found and not silent:
        quotation.info, state.line = found[1].lower(), line + 1
    return found is not None


def _picture(state: StateInline, silent: bool) -> bool:
    """An image with its braces. Its labels may be long, and hold any number of escaped brackets."""
    typed = _IMAGE.match(state.src, state.pos, state.posMax)
    is_plain = typed and len(_BARE_BRACKET.findall(typed[0])) == 1
    if not (rules_inline.image if is_plain else _guarded_image)(state, silent):
        return False
    if braces := _SETTINGS.match(state.src, state.pos, state.posMax):
        state.pos = braces.end()
        if not silent:
            state.tokens[-1].markup = braces[0]
    return True


def _if_closed_soon(rule: _InlineRule) -> _InlineRule:
    """These rules would search anew from each bracket that is never closed."""

    def guarded(state: StateInline, silent: bool) -> bool:
        source, start = state.src, state.pos
        end = source.find("](", start, start + _LONGEST_LABEL) if source[start] in "![" else -1
        is_near = end >= 0 and source.count("[", start, end) <= _MOST_BRACKETS
        return is_near and _ADDRESS.match(source, end) is not None and rule(state, silent)

    return guarded


_guarded_image = _if_closed_soon(rules_inline.image)


def _noting_end(rule: _InlineRule) -> _InlineRule:
    """These rules' tokens do not say how much of the source they took."""

    def noting(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting


def _offsets(content: str, source: str, cursor: int, in_paragraph: bool) -> list[int]:
    """The source offset of each character of an inline token's content, and then of its end."""
    offsets: list[int] = []
    for line in content.split("\n"):
        line_end = source.find("\n", cursor)
        line_end = len(source) if line_end < 0 else line_end
        if in_paragraph:  # its lines end where the source's do, whatever markers precede them
            words = line.strip()
            start = max(source.rfind(words, cursor, line_end), cursor)
            offsets += [start] * (len(line) - len(line.lstrip()))
            offsets += range(start, start + len(line.lstrip()))
        else:  # a heading, or a cell, whose escaped pipes have lost their backslashes
            for char in line:
                cursor = max(source.find(char, cursor, line_end), cursor)
                offsets.append(cursor)
                cursor += 1
        offsets.append(line_end)
        if in_paragraph:
            cursor = line_end + 1
    offsets[-1] = offsets[-2] + 1 if len(offsets) > 1 else min(cursor, len(source))
    return offsets


def _locate_children(inline: Token, offsets: list[int]) -> None:
    content, cursor = inline.content, 0
    for child in inline.children or ():
        start = cursor
        if "end" in child.meta:
            cursor = child.meta["end"]
        elif child.type == "link_open":
            cursor += 1
        elif child.type in ("softbreak", "hardbreak"):
            cursor = content.find("\n", cursor) + 1
            cursor = len(content) - len(content[cursor:].lstrip(" \t"))
        else:
            typed = child.content if child.type in ("text", "placeholder") else child.markup
            start = max(content.find(typed, cursor), cursor)
            cursor = start + len(typed)
        start, cursor = min(start, len(content)), min(cursor, len(content))
        child.meta["span"] = (
            offsets[start],
            offsets[cursor - 1] + 1 if cursor > start else offsets[start],
        )
        if child.type == "text":
            known = offsets[start:cursor]
            child.meta["offsets"] = known + offsets[-1:] * (len(child.content) - len(known))
