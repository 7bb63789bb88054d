"""The rulebook and the aids, built from small projects and read back."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from livingrules import Project
from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.compose.composer import Composer, Measure
from livingrules.publish.documents import PDF_DOCUMENTS
from livingrules.publish.files import Files
from livingrules.publish.rulebook.text import RulebookText
from livingrules.publish.typeset.page_options import PrintOptions
from printed import GAME, Pdf, edition_of, one_rule, write

pytestmark = pytest.mark.slow


def html_of(project: Path, *variants: str, marks: str | None = None) -> str:
    edition = edition_of(project, *variants, marks=marks)
    book = RulebookText(Composer(edition, Files(project), Measure(28, 58), links=True))
    return " ".join(
        word for chapter, _ in book.chapters() for block in chapter for word in block.split()
    )


@pytest.fixture(scope="module")
def game(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return write(tmp_path_factory.mktemp("game"), GAME)


@pytest.fixture(scope="module")
def rulebook(game: Path) -> Pdf:
    return Pdf.of(game)


@pytest.mark.parametrize(
    "words",
    [
        "Reef & <Shoal> 10 June 2024 Corrected through Addenda",
        "This digest holds only some of the rules",
        "1.1 Fleet Take eight old boats (see 1.7). Set-up Unit Hex Launch 0815 Skiff ? row deleted",
        "? marks a value not held here: see the printed game. Go.",
        "1.3 Deleted.",
        "Clarification · 10 June 2024 Dusk is day.",
        "Editorial ruling · 10 June 2024 Dawn is too.",
        "Option available, off in this edition: Night Raids (unofficial)",
        "1.6 Tides New, 10 June 2024 Tides turn at noon.",
        "1.7 Fog formerly 1.4 [first sentence: see the printed rules]. Halve speed.",
        "Charts and Tables Quick Card A card in the player aids.",
        "Component Errata Map Correction · hex 0405 · 10 June 2024 It is a shoal.",
        "Open Errata Open erratum: not yet applied · 10 June 2024 The log is wrong somewhere.",
        "Change Log Addenda 10 June 2024 · The publisher's site.",
        "“eight” (not “nine”). One was never printed.",
        "renumbered from 1.4 to 1.7",
    ],
)
def test_the_rulebook_reads(rulebook: Pdf, words: str) -> None:
    assert words in rulebook.text


def test_bookmarks_and_destinations(rulebook: Pdf) -> None:
    outline = [(entry.level, entry.get_title()) for entry in rulebook.document.get_toc()]
    assert outline[:3] == [(0, "Contents"), (0, "1.0 Sailing"), (1, "1.1 Fleet")]
    assert [rulebook.page_of(name) for name in ("rule-1.7", "rule-1.4", "table-setup")] == [1, 1, 1]
    assert rulebook.page_of("rule-9.9") == 0


def test_the_clean_book_has_notes_but_no_old_value(game: Path) -> None:
    text = Pdf.of(game, marks="none").text
    assert "Take eight old boats" in text
    assert "Dusk is day." in text
    for gone in ("nine", "0712", "vane", "Rowing", "Barge", "1.4", "Change Log", "underlined"):
        assert gone not in text
    assert "data-bar" not in html_of(game, marks="none")


def test_marks_fall_on_the_changed_words(game: Path) -> None:
    html = html_of(game)
    assert '<em><ins data-bar="change">eight</ins> old</em>' in html
    assert '<ins data-bar="change">0815</ins>' in html
    assert '<p><span class="cut" data-bar="change"></span>Boats drift 1.1 hexes.</p>' in html
    assert "<p>Tides turn at noon.</p>" in html
    assert re.search(r'see <a href="#rule-1\.7">(<ins[^>]*>)?1\.7', html)


def test_a_variant_stays_recognisable_in_a_clean_book(game: Path) -> None:
    html = html_of(game, "raids", marks="none")
    assert 'turn at <ins data-bar="variant">midnight</ins>' in html
    assert "Optional: Night Raids (unofficial)" in html
    assert 'Not in force: superseded by <a href="#rule-1.8">1.8</a>' in html


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("3. three\n7. seven", '<span class="marker">7. </span>seven'),
        ("<b>x</b> & y", "&lt;b&gt;x&lt;/b&gt; &amp; y"),
        ("[1.1](https://example.org/)", 'href="https://example.org/">1.1</a>'),
        ("[notes](../notes.txt)", "<span>notes</span>"),
        ("| A |\n|--:|\n| *x* |", '<td class="right"><em>x</em></td>'),
        ("```\n a  b\n```", "<pre> a b </pre>"),
    ],
)
def test_markdown(tmp_path: Path, markdown: str, html: str) -> None:
    assert html in html_of(one_rule(tmp_path, markdown))


def test_aids_hold_what_they_embed(game: Path, tmp_path: Path) -> None:
    (page,) = Pdf.of(game, "aids").pages
    assert "Quick Card Take eight old boats (see 1.7). Set-up Unit Hex Launch 0815" in page
    assert "A digest, not the publisher’s text" in page
    project = one_rule(tmp_path, "No aids.")
    assert PDF_DOCUMENTS["aids"](edition_of(project), PrintOptions(project, "a4")) is None


def test_an_aid_that_runs_just_over_shrinks_to_one_page(tmp_path: Path) -> None:
    text = "\\n\\n".join(f"Step {number}." for number in range(35))
    aid = {"tables/g/card.yaml": f'{{id: card, title: Card, kind: aid, text: "{text}"}}'}
    (page,) = Pdf.of(write(one_rule(tmp_path, "Words."), aid), "aids").pages
    assert "Step 34." in page


def test_no_heading_is_left_alone_at_the_foot_of_a_column(tmp_path: Path) -> None:
    chapter = "  - {{id: {0}.0, title: Part}}\n  - {{id: {0}.1, title: Case, text: {1}}}\n"
    rules = "".join(chapter.format(n, "word " * (5 + n * 7 % 40)) for n in range(1, 61))
    pdf = Pdf.of(write(one_rule(tmp_path, ""), {"rules/g/rules.yaml": f"rules:\n{rules}"}))
    for number in range(1, 61):
        assert pdf.page_of(f"rule-{number}.0") == pdf.page_of(f"rule-{number}.1")
    assert not re.search(r"(Part|Case) (G|Living Rules) ", pdf.text)


def test_chapters_start_pages_that_contents_and_heads_agree_with(tmp_path: Path) -> None:
    rules = "".join(
        f"  - {{id: {n}.0, title: Part {n}}}\n  - {{id: {n}.1, text: {'word ' * 300}}}\n"
        for n in (1, 2)
    )
    project = one_rule(tmp_path, "", "chapters: new-page")
    write(project, {"rules/g/rules.yaml": f"rules:\n{rules}"})
    pdf = Pdf(Project(project).build(only="rulebook", paper="a4").files[0].read_bytes())
    assert [round(side) for side in pdf.document[0].get_size()] == [595, 842]
    assert re.findall(r"(Part \d) (\d)", pdf.pages[0]) == [("Part 1", "2"), ("Part 2", "3")]
    assert pdf.page_of("rule-2.0") == 3
    assert pdf.pages[2].endswith("G 2.0 – 2.1 Living Rules 3")


def test_a_wide_long_table_gets_pages_with_repeated_heads(tmp_path: Path) -> None:
    head = "|".join(f"Column{n}" for n in range(8))
    rows = "\n".join("|".join(f"r{row}c{n}" for n in range(8)) for row in range(70))
    pdf = Pdf.of(one_rule(tmp_path, f"{'x' * 200}\n\n{head}\n{'-|' * 8}\n{rows}"))
    assert "follows these columns, at full width" in pdf.pages[0]
    assert [page.count("Column7") for page in pdf.pages] == [0, 1, 1]
    assert len(re.findall(r"r\d+c\d", pdf.text)) == 560
    assert pdf.pages[0].count("x") == 200


def test_the_same_project_gives_the_same_bytes_in_any_folder(tmp_path: Path) -> None:
    here = one_rule(tmp_path / "here", "![Map](<a map.png>)")
    Image.new("RGB", (900, 3000), "teal").save(here / "rules/g/a map.png")
    there = shutil.copytree(here, tmp_path / "there")
    assert Pdf.of(here).data == Pdf.of(there).data


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("absent.png", 'the image "rules/g/absent.png" does not exist'),
        ("../../../outside.png", "is outside the project"),
        ("link.png", "is outside the project"),
        ("https://example.invalid/map.png", "a build fetches nothing"),
        ("game.yaml", 'the image "rules/g/game.yaml" cannot be printed'),
    ],
)
def test_a_bad_image_is_an_error(tmp_path: Path, source: str, message: str) -> None:
    project = one_rule(tmp_path / "project", f"![Map]({source})")
    Image.new("RGB", (9, 9)).save(tmp_path / "outside.png")
    (project / "rules/g/link.png").symlink_to(tmp_path / "outside.png")
    with pytest.raises(LivingRulesError, match=rf"^rules/g/rules\.yaml:\d.*{re.escape(message)}"):
        Pdf.of(project)


def test_a_projects_template_overrides_the_built_in_one(tmp_path: Path) -> None:
    override = {"templates/front.html": "<h1>Club edition of {{ imprint.title }}</h1>"}
    pdf = Pdf.of(write(one_rule(tmp_path, "Words."), override))
    assert pdf.text.startswith("Club edition of G 1.1 Only Words.")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("rule.html", "ok\n{% if %}", "templates/rule.html:2:1: error: broken template"),
        ("labels.html", "{{ 1 }}\n{{ oops }}", "templates/labels.html:2:1: error: broken template"),
        ("rule.html", "{{ title.__class__.__mro__ }}", "is unsafe"),
        ("custom.css", "@import 'absent.css';", "templates/custom.css:1:1: error:"),
        ("custom.css", ".text { display: none }", "words did not reach the page"),
    ],
)
def test_a_broken_override_is_an_error(tmp_path: Path, name: str, text: str, message: str) -> None:
    with pytest.raises(LivingRulesError, match=re.escape(message)):
        Pdf.of(write(tmp_path, {**GAME, f"templates/{name}": text}))
