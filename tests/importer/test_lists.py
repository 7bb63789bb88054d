"""Numbered lists as Markdown."""

from livingrules.importer.markdown import blocks_markdown
from livingrules.readers.blocks import Block, Line, Run


def written(*items):
    return blocks_markdown(
        (Block("paragraph", (Line(tuple(runs), 1),), level), runs) for level, *runs in items
    )


def test_items_of_one_level_stay_level_when_there_is_no_item_above_them():
    items = [(1, Run("1. North")), (1, Run("2. South")), (2, Run("1. Coast")), (1, Run("3. East"))]
    assert written(*items) == "1. North\n2. South\n   1. Coast\n3. East"


def test_an_item_may_open_in_bold():
    items = [(0, Run(f"{n}. "), Run(name, bold=True)) for n, name in ((1, "Move"), (2, "Fight"))]
    assert written(*items) == "1. **Move**\n2. **Fight**"
