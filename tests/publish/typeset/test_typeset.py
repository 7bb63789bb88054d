"""The column method and its word check, on plain HTML."""

import datetime
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pypdfium2
import pytest
from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError, Place
from livingrules.publish.files import Files
from livingrules.publish.typeset.columns import flow
from livingrules.publish.typeset.engine import Page, Typesetter
from livingrules.publish.typeset.layers import Layer

pytestmark = pytest.mark.slow

STYLES = ["base.css", "rulebook.css", "columns.css"]


@pytest.fixture
def typesetter(tmp_path: Path) -> Typesetter:
    (tmp_path / "project").mkdir()
    return Typesetter(Files(tmp_path / "project"), "letter", Place("game.yaml"))


def numbered_pages(typesetter: Typesetter, count: int, level: bool = False) -> list[Page]:
    def set_columns(body: Markup, css: str) -> list[Layer]:
        return typesetter.lay_out(f"<html lang=en><body>{body}", STYLES, css)

    line = Markup('<p id="n{0}"><a href="#n0">line{0}</a></p>')
    return flow(set_columns, [line.format(number) for number in range(count)], level=level)


def test_weasyprint_is_the_version_whose_private_boxes_we_read() -> None:
    assert version("weasyprint") == "70.0", "check typeset/layers.py against the new version"


def test_a_levelled_column_does_not_end_with_a_heading(typesetter: Typesetter) -> None:
    def set_columns(body: Markup, css: str) -> list[Layer]:
        return typesetter.lay_out(f"<html lang=en><body>{body}", STYLES, css)

    opening = Markup("<p>{}</p>").format("word " * 700)
    [*_, page] = flow(
        set_columns, [opening] * 2 + [Markup("<h3>Head</h3><p>one<br>two</p>")], level=True
    )
    assert not any(column.ends_with_heading for column in page)


def test_columns_are_overlaid_in_pairs_in_reading_order(typesetter: Typesetter) -> None:
    pages = numbered_pages(typesetter, 130)
    assert [[len(column.anchors) for column in page] for page in pages] == [[54, 54], [22]]
    assert [round(column.left * 0.75) for column in pages[0]] == [50, 317]

    pdf = pypdfium2.PdfDocument(typesetter.write(pages, datetime.date(2024, 6, 10)))
    words = [page.get_textpage().get_text_range().split() for page in pdf]
    assert words == [[f"line{n}" for n in range(108)], [f"line{n}" for n in range(108, 130)]]
    assert pdf.is_tagged()


def test_a_levelled_last_page_keeps_every_block_once(typesetter: Typesetter) -> None:
    pages = numbered_pages(typesetter, 130, level=True)
    assert [len(layer.anchors) for layer in pages[-1]] == [0, 11, 11]
    anchors = [name for page in pages for layer in page for name in layer.anchors]
    assert anchors == [f"n{number}" for number in range(130)]


def test_bars_cover_only_the_flagged_lines(typesetter: Typesetter) -> None:
    html = '<p>one<br><ins data-bar="change">two<br>three</ins><br>four</p>'
    (layer,) = typesetter.lay_out(html, STYLES)
    (bar,) = layer.bars()
    line = 9.5 * 1.3 / 0.75
    assert (bar.top - layer.top, bar.bottom - layer.top) == pytest.approx((line, 3 * line))


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ("display: none", 'words did not reach the page: "may not move"'),
        ("visibility: hidden", 'words did not reach the page: "may not move"'),
        ("width: 1px; max-lines: 1; continue: discard; overflow-wrap: normal", "did not reach"),
        ("margin-left: 230pt; white-space: nowrap", '"may not move" does not fit on the page'),
        ("padding-top: 900pt", '"may not move" does not fit on the page'),
    ],
)
def test_lost_or_clipped_words_fail(typesetter: Typesetter, style: str, message: str) -> None:
    html = f'<div data-place="rules/a.yaml:7:3"><p style="{style}">may not move</p></div>'
    with pytest.raises(LivingRulesError) as raised:
        typesetter.lay_out(html, STYLES)
    (found,) = raised.value.diagnostics
    assert found.place == Place("rules/a.yaml", 7, 3)
    assert message in found.message


def test_a_character_that_no_font_has_fails(typesetter: Typesetter) -> None:
    layers = typesetter.lay_out('<p data-place="a.yaml:2:1">hex \u0378</p>', STYLES)
    with pytest.raises(LivingRulesError, match=r"a\.yaml:2:1: error: no font has .*U\+0378"):
        typesetter.write([layers], None)


def test_an_svg_cannot_pull_in_a_file_from_outside(typesetter: Typesetter, tmp_path: Path) -> None:
    outside = tmp_path / "outside.svg"
    outside.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (tmp_path / "project/map.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        f'<image href="{outside.as_uri()}" width="9" height="9"/></svg>'
    )
    with pytest.raises(LivingRulesError, match=r"outside\.svg.* is outside the project"):
        typesetter.write([typesetter.lay_out('<img src="/map.svg" alt="Map">', STYLES)], None)


def test_missing_pango_is_reported_without_weasyprints_banner(tmp_path: Path) -> None:
    (tmp_path / "weasyprint.py").write_text("print('banner')\nraise OSError('no pango')\n")
    script = f"""
import sys
sys.path[:0] = {[str(tmp_path), *sys.path]!r}
from livingrules.publish import documents, typeset
from livingrules.publish.typeset.engine import Typesetter
try:
    Typesetter(None, "a4", None)
except typeset.PangoMissing as missing:
    print(missing)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("no pango\n", "")
