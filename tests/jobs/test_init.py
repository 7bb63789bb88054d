"""The starter project, and the wheel that must carry it."""

import subprocess
import sys
import zipfile

import pytest

from livingrules import Project
from livingrules.jobs.init import create_project
from livingrules.model.diagnostics import LivingRulesError
from paths import ROOT

GAME = "river-crossing"


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_starter_is_written_and_has_no_problems(tmp_path):
    folder = tmp_path / "new" / "project"
    written = create_project(folder)
    assert {path.relative_to(folder).as_posix() for path in written} == files_under(folder)
    assert folder / "rules" / GAME / "game.yaml" in written
    assert Project(folder).check() == ()


def test_the_starters_errata_and_variant_land(tmp_path):
    create_project(tmp_path)
    data = Project(tmp_path).data(GAME, variants=["fog"])
    texts = {rule["id"]: " ".join(rule["text"].split()) for rule in data["rules"]}
    assert texts["1.2"].count("Scouts in hex 0304.") == 1
    assert texts["2.1"].startswith("Each unit has five movement points")
    assert texts["2.2"].endswith("It must stop after crossing at a ford.")
    assert list(texts)[-4:] == ["2.3", "3.0", "3.1", "3.2"]


def test_no_file_is_overwritten_and_none_is_added(tmp_path):
    mine = tmp_path / "rules" / GAME / "rules.yaml"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    with pytest.raises(LivingRulesError, match=r"(?s)would overwrite.*rules\.yaml"):
        create_project(tmp_path)
    assert mine.read_text() == "mine"
    assert files_under(tmp_path) == {f"rules/{GAME}/rules.yaml"}


def test_a_folder_that_cannot_be_written_leaves_no_files(tmp_path):
    (tmp_path / "tables").write_text("a file where a folder belongs")
    with pytest.raises(LivingRulesError, match="cannot write"):
        create_project(tmp_path)
    assert files_under(tmp_path) == {"tables"}


def test_the_wheel_holds_the_templates_fonts_starter_and_sample(tmp_path):
    pytest.importorskip("hatchling")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    templates = {f"livingrules/templates/{name}" for name in files_under(ROOT / "templates")}
    assert any(name.endswith(".ttf") for name in templates)
    assert templates <= held
    assert f"livingrules/jobs/starter_files/rules/{GAME}/game.yaml" in held
    assert {f"livingrules/sample/{n}" for n in ("rulebook.pdf", "aid.pdf", "errata.txt")} <= held
