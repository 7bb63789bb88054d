"""Markdown, read by way of HTML, since it may hold any."""

import html
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.token import Token

from livingrules.model.diagnostics import LivingRulesError
from livingrules.prose import markdown as ours
from livingrules.prose.pictures import SETTINGS, read_settings
from livingrules.readers.blocks import Block, Document, Runs
from livingrules.readers.flow import Flow
from livingrules.readers.html.document import LABEL, LINE, PLACE, ROLE, read_markup
from livingrules.readers.refusals import too_deep, too_many
from livingrules.store.files import without_invisibles
from livingrules.store.yaml.nodes import Fields
from livingrules.store.yaml.parsing import parse_yaml

_MAX_DEPTH = 64
_MAX_CHARACTERS = 2_000_000
_PICTURE_DATA = re.compile(r"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=]{100,}")
_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]{1,40})\](:?)")
# "[Note]: Except." is the author's text, though Markdown would take it for a link's address.
_LINK_DEFINITION = re.compile(
    r"\[(?!\^)[^\[\]\n]{1,999}\]:[ \t]*(?:<|(?=[^\s/#:.]*+(?:[/#:]|\.\w))).*"
)
_GITHUB_ROLE = re.compile(r"\[!(?:TIP|IMPORTANT|WARNING|CAUTION)\]")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n([\w-]+ *:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_HEADING_ATTRIBUTES = re.compile(r" \{[#.-][^{}]*\}$")
# Anything else in angle brackets is the author's text, such as <unit name>.
_TAG = (
    r"<(?:!|/?(?:a|abbr|aside|b|big|blockquote|br|caption|center|cite|code|d[dlt]|del|details|div|em"
    r"|figcaption|figure|font|h[1-6r]|i|img|ins|kbd|li|mark|nav|[ou]l|p|picture|pre|s|script|section"
    r"|small|span|strike|strong|style|su[bp]|summary|svg|t[dhrt]|table|tbody|tfoot|thead|u)[\s/>])"
)
_HTML = re.compile(rf"\s*{_TAG}", re.I)

# What is no word of the text, found without the parser.
_MARKUP = re.compile(
    rf"<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1>|(?={_TAG})<[^<>]*>"
    rf"|\]\((?:[^()\n]|\([^()\n]*\))*+\)(?:{SETTINGS})?|(?<=\])\[[^\[\]\n]*\]|{ours.ROLE.pattern}"
    rf"|(?-s:^ *(?:{_LINK_DEFINITION.pattern}|(?:```|~~~).*)|{_HEADING_ATTRIBUTES.pattern})",
    re.I | re.M | re.S,
)


def read_markdown(text: str, name: str, folder: Path | None = None) -> Document:
    """Pictures may be files in `folder`."""
    aliases: dict[str, str] = {}

    def alias(found: re.Match[str]) -> str:
        short = f"data:image/png;{len(aliases)}"
        aliases[short] = found[0]
        return short

    text = _PICTURE_DATA.sub(alias, without_invisibles(text))
    if len(text) > _MAX_CHARACTERS:
        raise too_many(name, _MAX_CHARACTERS, "characters")
    words = html.unescape(_MARKUP.sub(lambda found: " " + "\n" * found[0].count("\n"), text))
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    flow = read_markup(_as_html(text, name), name, folder, aliases)
    _place_footnotes(flow)
    if front:
        flow.where = 1
        flow.omit("file's settings", front[1])
    return flow.document(_title(front[1], name) if front else "", words)


def _as_html(text: str, name: str) -> str:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH + 2})
    parser.enable(["table", "strikethrough"])
    parser.block.ruler.at("reference", _link_definition)
    tokens = parser.parse(text)
    for index, token in enumerate(tokens):
        if token.level >= _MAX_DEPTH:
            raise too_deep(name, _MAX_DEPTH)
        if token.type == "list_item_open" and token.info:
            token.attrSet(LABEL, token.info + token.markup)
        if token.type == "html_block" and not _HTML.match(token.content):
            token.type = "text"
        if token.children and tokens[index - 1].type == "heading_open":
            last = token.children[-1]
            last.content = _HEADING_ATTRIBUTES.sub("", last.content)
        if token.type == "blockquote_open":
            _take_role(token, tokens[index + 2 : index + 3])
        if token.map:
            _mark_lines(token, token.map[0] + 1)
        if token.children:
            _mark_pictures(token.children, *tokens[index - 1 : index + 2 : 2])
    markup: str = parser.renderer.render(tokens, parser.options, {})
    return markup


def _link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    return bool(_LINK_DEFINITION.match(state.src, start)) and reference(state, line, end, silent)


def _take_role(quotation: Token, inline: list[Token]) -> None:
    for first in (token.children[0] for token in inline if token.children):
        if found := ours.ROLE.fullmatch(first.content):
            quotation.attrSet(ROLE, found[1].lower())
            first.content = ""
        elif _GITHUB_ROLE.fullmatch(first.content):
            quotation.attrSet(ROLE, "note")
            first.content = f"{first.content[2:-1].capitalize()}:"


def _mark_pictures(children: list[Token], opening: Token, closing: Token) -> None:
    """Reads their braces. What follows a figure in its paragraph is its caption."""
    for picture, after in pairwise(children):
        if picture.type == "image" and (braces := re.match(SETTINGS, after.content)):
            settings, after.content = read_settings(braces[0]), after.content[braces.end() :]
            picture.attrSet("width", f"{settings.width or 0:.2f}pt")
            is_figure = picture is children[0] and not after.content and opening.tag == "p"
            picture.attrSet(PLACE, settings.place or "column" * is_figure)
            if is_figure and settings.place != "inline":
                opening.tag = closing.tag = "figure"
                opening.hidden = closing.hidden = False
                after.type, after.content = "html_inline", "<figcaption>"


def _place_footnotes(flow: Flow) -> None:
    """Puts each after the paragraph that first cites it."""
    notes: dict[str, list[Block]] = {}
    others = []
    for block in flow.take_from(0):
        starts = [n for n, line in enumerate(block.lines) if _defined(line.text)]
        if block.kind != "paragraph" or starts[:1] != [0]:
            others.append(block)
            continue
        for start, end in pairwise([*starts, len(block.lines)]):
            note = replace(block, lines=block.lines[start:end])
            notes.setdefault(_defined(note.text), []).append(note)
    defined = set(notes)
    for block in others:
        flow.blocks.append(block)
        for cited, _ in _FOOTNOTE.findall(block.text):
            start = len(flow.blocks)
            flow.blocks += notes.pop(cited, [])
            flow.set_aside(start, "note", is_certain=True)
    flow.blocks += (note for uncited in notes.values() for note in uncited)

    def plain(runs: Runs) -> Runs:
        """With "[1]" for the "[^1]" of each footnote."""
        return tuple(replace(run, text=_FOOTNOTE.sub(mark, run.text)) for run in runs)

    def mark(found: re.Match[str]) -> str:
        return f"[{found[1]}]{found[2] * bool(found.start())}" if found[1] in defined else found[0]

    for index, block in enumerate(flow.blocks):
        if "[^" in block.text and block.kind != "verbatim":
            lines = tuple(replace(line, runs=plain(line.runs)) for line in block.lines)
            rows = tuple(tuple(map(plain, row)) for row in block.rows)
            flow.blocks[index] = replace(block, lines=lines, rows=rows)


def _defined(line: str) -> str:
    """The name of the footnote that the line starts, if any."""
    found = _FOOTNOTE.match(line)
    return found[1] if found and found[2] else ""


def _mark_lines(token: Token, line: int) -> None:
    token.attrSet(LINE, line)
    if token.type == "html_block":
        token.content = f'<wbr {LINE}="{line}">{token.content}'
    for child in token.children or ():
        if child.type == "html_inline" and not _HTML.match(child.content):
            child.type = "text"
        elif child.type in ("softbreak", "hardbreak"):
            line += 1
            tag = "wbr" if child.type == "softbreak" else "br"
            child.type, child.content = "html_inline", f'<{tag} {LINE}="{line}">'


def _title(front_matter: str, name: str) -> str:
    try:
        fields = parse_yaml(front_matter, name, [])
    except LivingRulesError:  # it is meant for another program, and holds no rules
        return ""
    return fields.line("title") if isinstance(fields, Fields) else ""
