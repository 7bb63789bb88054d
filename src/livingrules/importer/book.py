"""A document cut into rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from livingrules.importer.candidates import PossibleStart, find_candidates
from livingrules.importer.contents import without_contents
from livingrules.importer.hyphens import Joiner
from livingrules.importer.markdown import blocks_markdown
from livingrules.importer.named import named_headings
from livingrules.importer.outline import ImportedRule, Outline
from livingrules.importer.sequence import keys_in_sequence, strays_among
from livingrules.importer.starts import choose_starts
from livingrules.importer.symbols import with_symbols_flagged
from livingrules.importer.titles import split_title, tidy_title
from livingrules.model.ids import Numbering, sort_key
from livingrules.readers.asides import with_asides
from livingrules.readers.blocks import Block, Document, Line, Omission, Runs, sliced, text_of
from livingrules.readers.headings import with_headings

_COVER = 6  # blocks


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
    body = without_contents(
        list(with_asides(list(with_headings(list(_without_layout_tables(document.blocks))))))
    )
    has_headings = sum(block.kind == "heading" for block in body.blocks) > 1
    chosen, numbering = choose_starts(list(find_candidates(body.blocks)), has_headings)
    blocks, starts = _split_at(body.blocks, chosen)
    named = named_headings(blocks, starts, body.titles, numbering)
    joiner = Joiner([*blocks, *also_spelt_like])
    outline = Outline(numbering, by_labels=not starts)
    strays = strays_among(keys_in_sequence({n: one.id for n, one in starts.items()}, numbering))
    beside: list[tuple[Block, Runs]] = []  # pictures that go with the next block, whosever that is
    for position, block in enumerate(blocks):
        block = with_symbols_flagged(block)
        runs = joiner.join(block.lines)
        if block.picture and block.picture.placement == "beside" and position + 1 < len(blocks):
            beside.append((block, runs))
            continue
        if start := starts.get(position):
            title, runs = split_title(sliced(runs, start.length - _indent(block)), start.is_heading)
            outline.start_numbered(start.id, title, block.where, position in strays)
            block = replace(block, kind="paragraph", level=0)
        elif position in named:
            outline.start_named(tidy_title(text_of(runs)), named[position], block.where)
            continue
        elif not outline.rules:
            outline.start_front_matter(block.where)
        rule = outline.rules[-1]
        if block.kind == "heading" and rule.number and not rule.title and not rule.blocks:
            rule.title = tidy_title(text_of(runs))
        elif runs or block.picture:
            rule.blocks += [*beside, (block, runs)]
            beside = []
    for rule in outline.rules[-1:]:
        rule.blocks += beside
    for rule in outline.rules:
        rule.text = blocks_markdown(rule.blocks)
    cover = blocks[: min([*starts, *named, _COVER])]
    left_out = [*document.left_out, *body.left_out]
    return ImportedBook(_titles(document, cover), numbering, outline.rules, left_out, document)


def _indent(block: Block) -> int:
    text = block.lines[0].text
    return len(text) - len(text.lstrip())


def _titles(document: Document, cover: Sequence[Block]) -> list[str]:
    short = [
        block
        for block in cover
        if len(block.text) < 80 and (block.kind == "heading" or block is cover[0])
    ]
    short.sort(key=lambda block: -block.lines[0].size)
    return [" ".join(text.split()) for text in (document.title, *(b.text for b in short)) if text]


def _without_layout_tables(blocks: Sequence[Block]) -> Iterator[Block]:
    """Some books set their rules as a table: the number, and the text beside it."""
    for block in blocks:
        rules = sum(
            len(row) > 1
            and "." in text_of(row[0]).strip(" .")
            and bool(sort_key(text_of(row[0]).strip(" .[]()"), "dotted"))
            and len(line.text.split()) > 6
            for row, line in zip(block.rows, block.lines, strict=False)
        )
        if 2 * rules > len(block.rows):
            yield from (Block("paragraph", (line,)) for line in block.lines if line.runs)
        else:
            yield block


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
