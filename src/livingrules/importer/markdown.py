"""Blocks as Markdown that prints just what they say."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from livingrules.importer.pictures import picture_markdown
from livingrules.importer.symbols import FLAG
from livingrules.prose.markdown import escape, parse
from livingrules.readers.blocks import ICON, Block, Run, Runs, merged, text_of

_LIST_NUMBER = re.compile(r"[0-9]{1,3}[.)] (?=\S)")
_LOOKS_LIKE_A_BLOCK = re.compile(r"[-+](?=\s|$)|-(?=[- ]+$)|>|#(?=#*(?:\s|$))|~(?=~~)")
_LOOKS_NUMBERED = re.compile(r"[0-9]{1,9}(?=[.)](?:\s|$))")
_SPECIAL = re.compile(r"\{(?=\{)|<(?=[^\s<>]+@[^\s<>]+>)")
_MARKS = {(True, True): "***", (True, False): "**", (False, True): "*"}


def blocks_markdown(blocks: Iterable[tuple[Block, Runs]]) -> str:
    """Each block comes with its lines joined. An aside is a quotation that starts with its role."""
    parts = []
    for aside, group in groupby(blocks, lambda pair: pair[0].aside):
        text = _plain_blocks(group)
        if aside and text:
            lines = [f"[!{aside.role.upper()}]", *text.split("\n")]
            text = "\n".join(f"> {line}".rstrip() for line in lines)
        parts.append(text)
    return "\n\n".join(filter(None, parts))


def _plain_blocks(blocks: Iterable[tuple[Block, Runs]]) -> str:
    text, blocks = "", list(blocks)
    margins: dict[int, int] = {}  # where the text of each open level of a list starts
    # "- 2" would draw a warning that it may be a minus sign.
    has_numbers = any(b.kind == "bullet" and text_of(runs)[:1].isdigit() for b, runs in blocks)
    bullet = "* " if has_numbers else "- "
    for block, runs in blocks:
        if block.picture:
            margins.clear()
            text += f"\n\n{picture_markdown(block.picture)}\n{paragraph_markdown(runs)}".rstrip()
        if block.picture or not runs:
            continue
        opening = text_of(runs)[: len(runs[0].text) + 1]
        number = _LIST_NUMBER.match(opening) if block.kind == "paragraph" else None
        marker = bullet if block.kind == "bullet" else number[0] if number else ""
        if marker:
            if number:
                runs = (Run(runs[0].text[len(marker) :], runs[0].bold, runs[0].italic), *runs[1:])
            # Only a list that starts at 1 may follow a line directly.
            is_tight = bool(margins) and (
                block.level <= max(margins) or marker[:2] in (bullet, "1.")
            )
            margins = {level: at for level, at in margins.items() if level < block.level}
            margin = max(margins.values(), default=0)
            margins[block.level] = margin + len(marker)
            text += (
                ("\n" if is_tight else "\n\n") + " " * margin + marker + paragraph_markdown(runs)
            )
            continue
        margins.clear()
        if block.kind == "table":
            title = paragraph_markdown((Run(block.table.title, bold=True),))
            parts = (
                title,
                table_markdown(_under_one_head(block)),
                *map(paragraph_markdown, block.table.notes),
            )
            text += "".join(f"\n\n{part}" for part in parts if part)
        elif block.kind == "markdown":
            text += "\n\n" + block.text
        elif block.kind == "verbatim":
            lines = "\n".join(line.text.rstrip() for line in block.lines)
            fence = "`" * max(3, 1 + max(map(len, re.findall("`+", lines)), default=0))
            text += f"\n\n{fence}\n{lines}\n{fence}"
        elif block.kind == "heading":
            text += "\n\n" + paragraph_markdown((Run(text_of(runs), bold=True),))
        else:
            text += "\n\n" + paragraph_markdown(runs)
    return text.strip("\n")


def paragraph_markdown(runs: Runs) -> str:
    text = inline_markdown(runs)
    if found := _LOOKS_NUMBERED.match(text):
        return f"{found[0]}\\{text[found.end() :]}"
    return "\\" + text if _LOOKS_LIKE_A_BLOCK.match(text) else text


def table_markdown(cells: Sequence[Sequence[Runs]]) -> str:
    width = max(map(len, cells))
    rows = [[*map(inline_markdown, row), *[""] * (width - len(row))] for row in cells]
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _under_one_head(table: Block) -> list[Sequence[Runs]]:
    """Markdown has one row of heads, so each column's gets the words of those above it."""
    depth = table.table.head_rows
    if not 1 < depth < len(table.rows):
        return list(table.rows)
    heads = [list(row) for row in table.rows[:depth]]
    for row, column, _, width in table.table.spans:
        if row < depth:
            heads[row][column : column + width] = [heads[row][column]] * width
    columns = zip_longest(*heads, fillvalue=())
    return [
        [tuple(run for cell in cells for run in (*cell, Run(" "))) for cells in columns],
        *table.rows[depth:],
    ]


def inline_markdown(runs: Runs) -> str:
    """Emphasis is dropped where Markdown would print its marks instead."""
    icons = iter([run.icon for run in runs for char in run.text if char == ICON])
    text = _emphasised(merged(replace(run, icon=None) for run in runs))
    return re.sub(ICON, lambda _: picture_markdown(icon) if (icon := next(icons)) else FLAG, text)


def _emphasised(runs: Runs) -> str:
    plain = " ".join(text_of(runs).split())
    if any(run.bold or run.italic for run in runs):
        for attempt in (runs, tuple(_on_words_only(runs))):
            marked = " ".join("".join(map(_marked, merged(attempt))).split())
            if _printed(marked) == plain:
                return marked
    return _escaped(plain)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", escape(text))


def _marked(run: Run) -> str:
    core, mark = run.text.strip(), _MARKS.get((run.bold, run.italic))
    if not mark or not any(char.isalnum() for char in core):
        return _escaped(run.text)
    before, _, after = run.text.partition(core)
    return f"{before}{mark}{_escaped(core)}{mark}{after}"


def _on_words_only(runs: Runs) -> Iterable[Run]:
    """Each whole word in the style of its first letter."""
    styled = [(char, run) for run in runs for char in run.text]
    for _, group in groupby(styled, lambda pair: pair[0].isspace() or pair[0] == "—"):
        chars = list(group)
        lead = next((run for char, run in chars if char.isalnum()), chars[0][1])
        yield Run("".join(char for char, _ in chars), lead.bold, lead.italic)


def _printed(markdown: str) -> str:
    tokens = parse(f"x {markdown}")[1].children or ()  # "x" keeps it from starting a list
    return "".join(token.content for token in tokens)[2:]
