"""The sample's rulebook, aid and errata, from the publisher's files to the built pages."""

import shutil

import pypdf
import pytest

from livingrules import Project
from paths import ROOT
from tiny import rows_of, run, texts_of

SAMPLE = ROOT / "sample"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sample"))
    book = project.import_book(SAMPLE / "rulebook.pdf", "g")
    aid = project.import_book(SAMPLE / "aid.pdf", "g", charts=True)
    return project, book, aid


def test_the_book_comes_in_whole(imported):
    project, book, _ = imported
    assert (book["numbered"], book["words"]["unaccounted"]) == (49, 0)
    assert [figure["page"] for figure in book["figures"]] == [1, 2, 2, 3, 3, 6, 6]
    assert project.data("g")["title"] == "Lantern Pass" and project.check() == ()
    assert "LANTERN PASS" not in "".join(texts_of(project).values())
    assert rows_of(project, "terrain-effects-chart")[1][:4] == ["Road", "½", "½", "1"]
    assert project.roll("g", "weather-table", die=2)["result"] == "Fair: no effect"


def test_the_aid_adds_its_combat_table_and_shares_the_terrain_chart(imported):
    project, _, aid = imported
    assert (aid["shared"], aid["replaced"]) == (["terrain-effects-chart"], [])
    assert project.roll("g", "combat-results-table", {"odds": "3:2"}, die=5)["result"] == "DR"
    listed = "[originals/g/rulebook.pdf, originals/g/aids/aid.pdf]"
    assert listed in (project.path / "rules/g/game.yaml").read_text()


def test_the_book_records_no_change_against_itself(imported):
    arguments = ("record", "g", str(SAMPLE / "rulebook.pdf"), "--date", "2025", "--dry-run")
    result = run(imported[0].path, *arguments)
    assert "0 changes" in result.stdout and "warning" not in result.stderr


def test_one_erratum_mends_the_chart_in_the_book_and_on_the_card(imported, tmp_path):
    project = Project(shutil.copytree(imported[0].path, tmp_path / "copy"))
    result = run(project.path, "draft", "g", str(SAMPLE / "errata.txt"), "--date", "2025-03-03")
    assert "12 items" in result.stdout and "hex 0706" in texts_of(project)["3.1"]
    project.build(only=["rulebook", "aids"])
    for name in ("rulebook", "aids"):
        pages = pypdf.PdfReader(project.path / f"output/g/official/{name}.pdf").pages
        assert "Woods244" in "".join("".join(page.extract_text() for page in pages).split())
