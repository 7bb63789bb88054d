"""Tables that are only a way to lay out text."""

from collections.abc import Iterator, Sequence

from livingrules.model.ids import sort_key
from livingrules.readers.blocks import Block, Line, Run, text_of


def without_layout_tables(blocks: Sequence[Block]) -> Iterator[Block]:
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
            yield from table_as_paragraphs(block, block.where)
        else:
            yield block


def table_as_paragraphs(table: Block, where: int) -> Iterator[Block]:
    """One for its title, for each row and for each note."""
    title = [Line((Run(table.table.title, bold=True),), where)] if table.table.title else []
    end = table.lines[-1].where if table.lines else where
    for line in (*title, *table.lines, *(Line(note, end) for note in table.table.notes)):
        if line.runs:
            yield Block("paragraph", (line,), aside=table.aside)
