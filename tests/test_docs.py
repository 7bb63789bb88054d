"""What the docs state as fact, held against the product."""

import re
from pathlib import Path

import pytest

from livingrules.prose.structure import ABBREVIATIONS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_documented_abbreviations_are_the_ones_in_use():
    listed = re.search(r"all capitals:([^;]*);", (ROOT / "docs/format.md").read_text("utf-8"))
    assert set(re.findall(r"\w+", listed[1])) == ABBREVIATIONS


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(
        re.search(
            r"```python\n(from livingrules import.*?)```",
            (ROOT / "docs/commands.md").read_text("utf-8"),
            re.S,
        )[1],
        names,
    )
    assert [path.name for path in names["report"].files] == ["rules.json"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
