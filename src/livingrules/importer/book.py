"""A document cut into rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from livingrules.importer.candidates import PossibleStart, find_candidates, title_before_number
from livingrules.importer.contents import without_contents
from livingrules.importer.cover import book_titles
from livingrules.importer.hyphens import Joiner
from livingrules.importer.index import with_index_entries
from livingrules.importer.lettered import outline_of_book, with_items
from livingrules.importer.markdown import blocks_markdown
from livingrules.importer.named import goes_by_headings, named_headings
from livingrules.importer.outline import ImportedRule, Outline
from livingrules.importer.rows import without_layout_tables
from livingrules.importer.sequence import keys_in_sequence, strays_among
from livingrules.importer.starts import choose_starts, repeats_in_text
from livingrules.importer.symbols import with_symbols_flagged
from livingrules.importer.titles import (
    split_title,
    tidy_title,
    with_whole_headings,
    without_anchors,
)
from livingrules.model.ids import Numbering, sort_key
from livingrules.readers.asides import with_asides
from livingrules.readers.blocks import (
    Block,
    Document,
    Line,
    Omission,
    Run,
    Runs,
    sliced,
    text_of,
    trimmed,
)
from livingrules.readers.headings import with_headings

_COVER = 12  # blocks
_CUE = re.compile(r"\W*([^\W\d_]{4,})\s")  # "Article 3"


@dataclass(frozen=True)
class ImportedBook:
    """`titles` are what the book may be called, likeliest first."""

    titles: list[str]
    numbering: Numbering
    rules: list[ImportedRule]
    left_out: list[Omission]
    document: Document


def import_book(document: Document, also_spelt_like: Sequence[Block] = ()) -> ImportedBook:
    """`also_spelt_like` is another edition, so that the two mend a hyphen alike."""
    blocks = list(with_asides(list(with_headings(list(without_layout_tables(document.blocks))))))
    blocks, tags = without_anchors(blocks)
    body = without_contents(blocks, document.unit == "page")
    blocks = with_whole_headings(body.blocks) if document.unit == "line" else body.blocks
    blocks, plain = with_index_entries(blocks)
    unproven = set(body.unproven)
    plain |= {n for n, block in enumerate(blocks) if unproven and unproven.issuperset(block.lines)}
    candidates = list(find_candidates(blocks, plain))
    chosen, numbering = _starts(blocks, candidates)
    remarks = [
        *(
            Omission("contents entry with no heading", line.where, line.text)
            for line in body.unproven
        ),
        *(
            Omission("repeated rule number, left as text", line.where, line.text)
            for one in repeats_in_text(candidates, chosen)
            for line in [blocks[one.block].lines[one.line]]
        ),
    ]
    kept = {id(blocks[n]) for n in plain}
    blocks, starts = _split_at(blocks, chosen)
    plain = {n for n, block in enumerate(blocks) if id(block) in kept}
    named = named_headings(blocks, starts, body.titles, numbering, plain)
    rules, cues = _cut(blocks, starts, named, numbering, Joiner([*blocks, *also_spelt_like]))
    for rule in rules:
        rule.text = blocks_markdown(rule.blocks)
    remarks += _without_text(rules, numbering)
    titles = book_titles(document, _cover(blocks, starts, named, plain), blocks)
    document = replace(document, remarks=(*document.remarks, *remarks))
    return ImportedBook(
        titles, numbering, rules, [*document.left_out, *tags, *body.left_out, *cues], document
    )


def _starts(
    blocks: Sequence[Block], candidates: Sequence[PossibleStart]
) -> tuple[list[PossibleStart], Numbering]:
    chosen, numbering = choose_starts(candidates, blocks)
    if goes_by_headings(blocks, chosen):
        return outline_of_book(blocks), "dotted"
    if all(one.id.isdigit() for one in chosen) and (outline := outline_of_book(blocks)):
        return outline, "dotted"
    return with_items(blocks, chosen), numbering


def _cover(
    blocks: Sequence[Block], starts: Iterable[int], named: dict[int, int], plain: set[int]
) -> list[Block]:
    """What stands before the first rule; or a first heading that most of the others are under."""
    under = list(takewhile(lambda rank: rank > named.get(0, rank), list(named.values())[1:]))
    end = 1 if 1 in named and 3 * len(under) > len(named) else min([*starts, *named, _COVER])
    return [block for n, block in enumerate(blocks[:end]) if n not in plain]


def _cut(
    blocks: Sequence[Block],
    starts: dict[int, PossibleStart],
    named: dict[int, int],
    numbering: Numbering,
    joiner: Joiner,
) -> tuple[list[ImportedRule], list[Omission]]:
    """The rules with their blocks, and the words that stood before their numbers."""
    strays = strays_among(keys_in_sequence({n: one.id for n, one in starts.items()}, numbering))
    outline = Outline(
        numbering, not starts, {one.id for n, one in starts.items() if n not in strays}
    )
    cues = []
    beside: list[tuple[Block, Runs]] = []  # pictures that go with the next block, whosever that is
    for position, block in enumerate(blocks):
        block = with_symbols_flagged(block)
        whole = runs = joiner.join(block.lines)
        if block.picture and block.picture.placement == "beside" and position + 1 < len(blocks):
            beside.append((block, runs))
            continue
        rule = outline.rules[-1] if outline.rules else None
        is_untitled = rule and rule.number and not rule.title and not rule.blocks
        if start := starts.get(position):
            title, runs = _title_and_text(runs, start, block)
            outline.start_numbered(start.id, title, block.where, position in strays)
        elif position in named:
            outline.start_named(tidy_title(text_of(runs)), named[position], block.where)
            runs = ()
        elif rule and is_untitled and block.kind == "heading" and not block.aside:
            rule.title, runs = tidy_title(text_of(runs)), ()
        elif not rule:
            outline.start_front_matter(block.where)
        rule = outline.rules[-1]
        if runs is not whole:
            block = replace(block, kind="paragraph", level=0)
            rule.head += text_of(whole).removesuffix(text_of(runs))
            runs = _with_icons(whole, runs)
            cue = rule.number and _CUE.match(text_of(whole))
            if cue and not rule.title.startswith(cue[1]):
                cues.append(Omission("word before a rule’s number", block.where, cue[1]))
        if runs or block.picture:
            rule.blocks += [*beside, (block, runs)]
            beside = []
    for rule in outline.rules[-1:]:
        rule.blocks += beside
    return outline.rules, cues


def _without_text(rules: Sequence[ImportedRule], numbering: Numbering) -> Iterator[Omission]:
    """Where headings follow one another so, their text may have gone to the last of them."""
    for rule, second, third in zip(rules, rules[1:], rules[2:], strict=False):
        above = {sort_key(one.number, numbering)[:-1] for one in (rule, second, third)}
        if not (rule.blocks or second.blocks) and len(above) == 1 and above != {()}:
            yield Omission("run of rules with no text", rule.where, f"{rule.id} {rule.title}")


def _title_and_text(runs: Runs, start: PossibleStart, block: Block) -> tuple[str, Runs]:
    if start.follows_title:
        title, end = title_before_number(text_of(runs))
        return tidy_title(title), sliced(runs, end)
    first = block.lines[0].text
    indent = len(first) - len(first.lstrip())
    return split_title(trimmed(sliced(runs, max(start.length - indent, 0))), start.is_heading)


def _with_icons(whole: Runs, text: Runs) -> Runs:
    """A title holds no picture, so those that stood in it open the text."""
    icons = [Run(char, icon=run.icon) for run in whole if run.icon for char in run.text]
    lost = icons[: len(icons) - sum(len(run.text) for run in text if run.icon)]
    return trimmed((*lost, Run(" "), *text)) if lost else text


def _split_at(
    blocks: Sequence[Block], chosen: Sequence[PossibleStart]
) -> tuple[list[Block], dict[int, PossibleStart]]:
    by_place = {(one.block, one.line): one for one in chosen}
    split: list[Block] = []
    starts = {}
    for position, block in enumerate(blocks):
        cuts = [n for n in range(1, len(block.lines)) if (position, n) in by_place]
        for first, end in pairwise([0, *cuts, len(block.lines)]):
            if start := by_place.get((position, first)):
                starts[len(split)] = start
            lines: tuple[Line, ...] = block.lines[first:end]
            split.append(replace(block, lines=lines) if cuts else block)
    return split, starts
