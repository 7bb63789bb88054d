"""A player aid as one text, since its headings and numbers start no rules."""

import re

from livingrules.importer.book import ImportedBook
from livingrules.importer.hyphens import Joiner
from livingrules.importer.markdown import blocks_markdown
from livingrules.importer.outline import ImportedRule
from livingrules.importer.symbols import with_symbols_flagged
from livingrules.readers.asides import with_asides
from livingrules.readers.blocks import ICON, Document, text_of
from livingrules.readers.headings import with_headings
from livingrules.store.yaml.writing import Data

_MOST_UPRIGHT = 16  # columns


def import_aid(document: Document) -> ImportedBook:
    """A book of one rule."""
    blocks = [
        with_symbols_flagged(block) for block in with_asides(list(with_headings(document.blocks)))
    ]
    joiner = Joiner(blocks)
    joined = [(block, joiner.join(block.lines)) for block in blocks]
    title = "Player Aid"
    if (
        len(blocks) > 1
        and blocks[0].kind == "heading"
        and blocks[1].kind != "table"
        and not re.search(f"[{{{ICON}]", blocks[0].text)
    ):
        title = " ".join(text_of(joined.pop(0)[1]).split())
    rule = ImportedRule(
        "the aid",
        "",
        title * (len(joined) < len(blocks)),
        1,
        text=blocks_markdown(joined),
        blocks=joined,
    )
    return ImportedBook([title], "dotted", [rule], list(document.left_out), document)


def aid_data(name: str, aid: ImportedBook) -> dict[str, Data]:
    """It may take as many pages as it needs: we cannot set it as tightly as its publisher did."""
    is_wide = any(len(row) > _MOST_UPRIGHT for block in aid.document.blocks for row in block.rows)
    return {
        "id": name,
        "title": aid.titles[0],
        "kind": "aid",
        "orientation": "landscape" if is_wide else "portrait",
        "pages": "fewest",
        "text": aid.rules[0].text + "\n",
    }
