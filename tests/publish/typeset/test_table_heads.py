"""A table's head stands above its rows in every column, however tall they are."""

import re

import pytest

from livingrules.pdf.regions import read_printed
from tiny import game

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("before", "rows"), [(0, [700]), (150, [700]), (0, [2, 700, 2]), (0, [250, 250])]
)
def test_each_column_of_a_table_starts_with_its_head(tmp_path, before, rows):
    body = "".join(f"\n| Woods | {'word ' * length}|" for length in rows)
    text = f"{'Lead ' * before}\n\n| Terrain | Effect |\n|-|-|{body}"
    game(tmp_path, {"1.1": text}).build(only=["rulebook"])
    printed = read_printed(tmp_path / "output/g/official/rulebook.pdf", 45)
    found = list(re.finditer("Terrain|Woods|word", printed.text))
    firsts = {printed.pages[one.start()]: one[0] for one in reversed(found)}
    assert set(firsts.values()) == {"Terrain"}
    assert [one[0] for one in found].count("word") == sum(rows)
