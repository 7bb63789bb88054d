"""Markdown, read by way of HTML, since it may hold any."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from livingrules.model.diagnostics import LivingRulesError
from livingrules.readers.blocks import Document
from livingrules.readers.html.document import LABEL, LINE, read_markup
from livingrules.readers.refusals import too_deep, too_many
from livingrules.store.files import without_invisibles
from livingrules.store.yaml.nodes import Fields
from livingrules.store.yaml.parsing import parse_yaml

_MAX_DEPTH = 64
_MAX_CHARACTERS = 2_000_000
_PICTURE_DATA = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{100,}")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n([\w-]+ *:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_HEADING_ATTRIBUTES = re.compile(r" \{[#.-][^{}]*\}$")
# Anything else in angle brackets is the author's text, such as <unit name>.
_HTML = re.compile(
    r"\s*<(?:!|/?(?:a|abbr|b|big|blockquote|br|caption|center|cite|code|d[dlt]|del|details|div|em"
    r"|figcaption|figure|font|h[1-6r]|i|img|ins|kbd|li|mark|nav|[ou]l|p|picture|pre|s|script|section"
    r"|small|span|strike|strong|style|su[bp]|summary|svg|t[dhrt]|table|tbody|thead|u)[\s/>])",
    re.I,
)


def read_markdown(text: str, name: str) -> Document:
    text = _PICTURE_DATA.sub("", without_invisibles(text))
    if len(text) > _MAX_CHARACTERS:
        raise too_many(name, _MAX_CHARACTERS, "characters")
    title = ""
    if front := _FRONT_MATTER.match(text):
        title = _title(front[1], name)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH + 2})
    parser.enable(["table", "strikethrough"])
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
        if token.map:
            _mark_lines(token, token.map[0] + 1)
    markup = parser.renderer.render(tokens, parser.options, {})
    return replace(read_markup(markup, name, has_lines=True), title=title)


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
