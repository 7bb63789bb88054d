"""Taking the charts out of a book's rules, with a placeholder left where each one stood."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from livingrules.importer.charts.cells import ChartCells, chart_cells, words_in
from livingrules.importer.charts.dice import faces_named
from livingrules.importer.charts.names import unique
from livingrules.importer.charts.tables import Chart, chart_of
from livingrules.importer.markdown import blocks_markdown
from livingrules.importer.outline import ImportedRule, slug
from livingrules.readers.blocks import ICON, Block, Line, Run, Runs, text_of

_NUMBERED = re.compile(
    r"^(?:(?i:table|chart) )?[\[(]?[A-Z]?[0-9][0-9.–-]*[\])]?[.:]? +(?:[-–—] )?(?=[^\W\d])"
)
_CAPTION = re.compile(r"(?i)(?:table|chart)\b.{0,60}|[^.]{0,60}\b(?:table|chart):?")
_LONGEST_TITLE = 80
_MOST_CAPTION_WORDS = 6
_LOOKED_BACK = 2  # blocks: a heading, and a line that leads into the chart


@dataclass(frozen=True)
class PlacedChart:
    """A chart, with the position of its rule in the book and of its block in that rule."""

    chart: Chart
    rule: int
    block: int
    where: int


def placeholder(name: str) -> str:
    return f"{{{{table: {name}}}}}"


def find_charts(
    rules: Sequence[ImportedRule], taken: Iterable[str] = (), game_text: str = ""
) -> list[PlacedChart]:
    """No id is one of those `taken`. `game_text` may say more of which dice are used."""
    faces = faces_named("\n".join([game_text, *(rule.text for rule in rules)]))
    found = list(_tables(rules))
    names = unique((_name(title, cells) for *_, title, cells in found), taken=taken)
    return [
        PlacedChart(
            chart_of(name, title, _lead(rules[r], b), cells, faces),
            r,
            b,
            rules[r].blocks[b][0].where,
        )
        for name, (r, b, title, cells) in zip(names, found, strict=True)
    ]


def with_placeholders(
    rules: Sequence[ImportedRule], embeds: Iterable[tuple[PlacedChart, str]]
) -> list[ImportedRule]:
    """Each of those charts gives way to the Markdown that comes with it."""
    blocks: dict[int, list[tuple[Block, Runs]]] = {}
    for placed, markdown in embeds:
        own = blocks.setdefault(placed.rule, list(rules[placed.rule].blocks))
        runs, aside = (Run(markdown),), own[placed.block][0].aside
        own[placed.block] = Block("markdown", (Line(runs, placed.where),), aside=aside), runs
    return [
        replace(rule, blocks=blocks[n], text=blocks_markdown(blocks[n])) if n in blocks else rule
        for n, rule in enumerate(rules)
    ]


def _tables(rules: Sequence[ImportedRule]) -> Iterator[tuple[int, int, str, ChartCells]]:
    for r, rule in enumerate(rules):
        for b, (block, _) in enumerate(rule.blocks):
            if block.kind == "table" and (cells := chart_cells(block)):
                before = rule.blocks[max(b - _LOOKED_BACK, 0) : b]
                title = cells.title or _heading(before) or rule.title
                title = words_in(title) if "{{" not in title else ""
                yield r, b, title or f"Table in rule {rule.number}" * bool(rule.number), cells


def _lead(rule: ImportedRule, position: int) -> str:
    before = rule.blocks[position - 1 : position] if position else []
    return "".join(text_of(runs) for block, runs in before if block.kind == "paragraph")


def _heading(before: Sequence[tuple[Block, Runs]]) -> str:
    for block, runs in reversed(before):
        words = " ".join(text_of(runs).replace(ICON, "").split())
        if block.kind == "table":
            break
        is_bold = all(run.bold for run in runs if run.text.strip()) and not words.endswith(".")
        is_caption = is_bold or (_CAPTION.fullmatch(words) and words[0].isupper())
        is_short = block.kind == "paragraph" and len(words.split()) <= _MOST_CAPTION_WORDS
        if 0 < len(words) <= _LONGEST_TITLE and (
            block.kind == "heading" or (is_caption and is_short)
        ):
            return words.rstrip(":")
    return ""


def _name(title: str, cells: ChartCells) -> str:
    heads = " ".join(words_in(head.title) for head in cells.heads[:2])
    words = _NUMBERED.sub("", title) or heads
    return slug(words if re.search(r"[^\W\d_]{2}", words) else "table")
