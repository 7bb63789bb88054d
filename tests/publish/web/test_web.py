"""The web edition as files: what `build` writes, and what the page holds before any script runs."""

import json
import re
import subprocess
import sys

import pytest

from livingrules import LivingRulesError, Project
from paths import ROOT
from tiny import game, sheet, write

PAGE = "output/g/official/index.html"


def built(project, **options):
    return project.build(only=["index"], **options).files[0].read_text("utf-8")


def variant(name, *changes):
    return sheet(*changes, date="", header=f"variant: {name}\nvariants: {{{name}: {{title: V}}}}")


def test_only_index_writes_the_page_and_the_front_page_without_weasyprint(tmp_path):
    game(tmp_path, {"1.1": "Sail."})
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); from livingrules import Project;"
        "Project(sys.argv[2]).build(only=['index']); sys.exit('weasyprint' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, ROOT / "src", tmp_path], check=True)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("output/**/*.*")}
    assert written == {PAGE, "output/index.html", "output/g/official/.view.json", "output/.cache"}


def test_the_front_page_lists_what_output_holds(tmp_path):
    project = game(tmp_path, {"1.1": "Sail."}, files={"rules/h/game.yaml": "title: H & <b>"})
    front = tmp_path / "output/index.html"

    def links():
        return re.findall(r'<a href="([^"]*)"', front.read_text("utf-8"))

    project.build("g", only=["rules"])
    assert not front.exists()
    project.build("h", only=["index"])
    assert links() == ["g/official/rules.json", "h/official/index.html"]
    assert "H &amp; &lt;b&gt;" in front.read_text("utf-8")
    project.build("g", only=["rules"], marks="none")
    assert "g/custom/rules.json" in links()


def test_a_wording_is_stored_once_however_many_variants_there_are(tmp_path):
    rules = {f"1.{n}": f"Rule number {n} stands." for n in range(1, 10)}
    variants = [variant(f"v{n}", f"rule: 1.{n}, append: Option {n} holds.") for n in range(1, 9)]
    page = built(game(tmp_path, rules, *variants))
    data = json.loads(re.search(r'id="ui:data">(.*?)</script>', page, re.S)[1])
    assert page.count("Rule number 9") == 1
    for n in range(1, 9):
        [entry] = [one for one in data["entries"] if one["position"] == n - 1]
        assert (entry["group"], len(entry["others"])) == ([f"v{n}"], 1)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("delete: Sail home.", "<del>Sail home.</del> Row at once."),
        ("delete: home", "Sail <del>home</del>. Row at once."),
        ("delete: at", "Sail home. Row <del>at</del> once."),
        ("replace: home, with: off", "Sail <del>home</del> <ins>off</ins>. Row at once."),
    ],
)
def test_a_history_keeps_struck_words_apart_from_their_neighbours(tmp_path, edit, words):
    page = built(game(tmp_path, {"1.1": "Sail home. Row at once."}, [f"rule: 1.1, {edit}"]))
    assert f'<p class="words">1.1\n{words}</p>' in page


def test_a_rule_whose_id_has_a_hyphen_is_linked_to(tmp_path):
    rules = {"1.1": "Sail.", "1.2": "Moor.", "rule-of-thumb": "Row.", "table-talk": "Hush."}
    changes = ["rule: 1.1, superseded_by: table-talk", "rule: 1.2, superseded_by: rule-of-thumb"]
    page = built(game(tmp_path, rules, changes))
    assert '<section id="rule-of-thumb"' in page
    assert 'superseded by <a href="#rule-of-thumb">' in page
    assert 'superseded by <a href="#table-talk">' in page


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        ("[a](javascript:void(0)) <javascript:void(0)> [b](data:text/html,x)", []),
        ("[a](#rule-_110000_) [b](#rule-_d800_)", []),
        ('`href="#rule-_110000_"` <a href="x">', []),
        ('[a](<https://example.org/"x=1>)', ["https://example.org/%22x=1"]),
    ],
)
def test_only_a_web_address_becomes_a_link(tmp_path, typed, links):
    page = built(game(tmp_path, {"1.1": typed}))
    rule = page.partition('<section id="1.1"')[2].partition("</section>")[0]
    assert re.findall(r'<a [^>]*href="([^"]*)"', rule) == ["#1.1", *links]


def test_an_image_is_inside_the_page_and_a_missing_one_is_an_error(tmp_path):
    project = game(tmp_path, {"1.1": "![A dot](dot.svg)"})
    with pytest.raises(LivingRulesError, match=r"dot\.svg"):
        built(project)
    write(tmp_path, {"rules/g/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'})
    assert '<img src="data:image/svg+xml;base64,' in built(project)


@pytest.mark.slow
def test_a_generated_game_builds_to_the_same_bytes_twice(tmp_path):
    sizes = ["rules=40", "sheets=2", "corrections=6", "variants=4", "chapters=3"]
    pages = []
    for folder in (tmp_path / "a", tmp_path / "b"):
        subprocess.run([sys.executable, ROOT / "benchmarks/games.py", folder, *sizes], check=True)
        command = [sys.executable, "-m", "livingrules", "-C", folder, "build", "--only", "index"]
        subprocess.run(command, check=True, cwd=ROOT / "src")
        pages.append((folder / "output/long-campaign/official/index.html").read_bytes())
    assert pages[0] == pages[1]
    assert len(Project(folder).data("long-campaign")["rules"]) == 40
