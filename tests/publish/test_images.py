"""Only real, whole images are published, and a change to one makes the output stale."""

import base64
import io
import re
import shutil

import pytest
from PIL import Image

from livingrules import LivingRulesError
from livingrules.publish.files import BUILT_IN
from tiny import game, run, write

pytestmark = pytest.mark.slow


def picture(kind, turn=0):
    stream = io.BytesIO()
    Image.radial_gradient("L").rotate(turn).convert("RGB").save(stream, kind)
    return stream.getvalue()


def drawing(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inside}</svg>'


def showing(name):
    return drawing(f'<image href="{name}" width="9" height="9"/>')


PNG = picture("PNG")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", "private", "is not an image"),
        ("a.png", b"", "is not an image"),
        ("a.png", PNG[: len(PNG) // 2], "cut off"),
        ("a.png", PNG[:200] + bytes(9) + PNG[209:], "damaged"),
        ("a.jpg", picture("JPEG")[:-900], "cut off"),
        ("a.gif", picture("GIF")[:-900], "cut off"),
        ("a.svg", PNG, "that its name says"),
        ("a.svg", "<notes>private</notes>", "is not an image"),
        ("a.svg", drawing("<g/>")[:-3], "not a whole SVG"),
        ("a.svg", showing("game.yaml"), 'needs "game.yaml", which cannot be printed'),
        ("a.svg", showing("gone.png"), "does not exist"),
        ("a.svg", showing("a.svg"), "too many other images"),
        ("a.svg", showing("data:image/png;base64,AAAA"), "is not an image"),
        ("a.svg", drawing('<use href="b.svg#a"/>'), "only images"),
        ("a.svg", drawing("<style>@import 'b.css';</style>"), "only images"),
        (f"data:image/png;base64,{base64.b64encode(PNG[:99]).decode()}", None, "cut off"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_image_is_an_error_on_paper_and_on_the_web(tmp_path, name, content, reason):
    files = {} if content is None else {f"rules/g/{name}": content}
    project = game(tmp_path, {"1.1": f"![Map]({name})"}, files=files)
    [problem] = project.check()
    assert reason in problem.message and problem.place.file == "rules/g/1.yaml" and problem.hint
    for document in ("rulebook", "index"):
        with pytest.raises(LivingRulesError, match=reason):
            project.build(only=document)


def test_a_style_sheets_image_must_be_whole(tmp_path):
    files = {"templates/custom.css": "p {background: url(a.png)}", "templates/a.png": PNG[:-900]}
    with pytest.raises(LivingRulesError, match=r"a\.png.*cut off"):
        game(tmp_path, {"1.1": "Move."}, files=files).build(only="rulebook")


def test_the_page_holds_the_pictures_of_a_drawing(tmp_path):
    files = {"rules/g/a.svg": showing("../../art/b.png"), "art/b.png": PNG}
    game(tmp_path, {"1.1": "![Map](a.svg)"}, files=files).build(only="index")
    page = (tmp_path / "output/g/official/index.html").read_text("utf-8")
    embedded = re.search(r'<img src="data:image/svg\+xml;base64,([^"]*)', page)[1]
    assert base64.b64encode(PNG) in base64.b64decode(embedded)


def test_what_a_file_read_makes_it_stale_until_the_next_build(tmp_path):
    def font(weight):
        return (BUILT_IN / f"fonts/SourceSans3-{weight}.ttf").read_bytes()

    files = {
        "art/a.svg": showing("b.png"),
        "art/b.png": PNG,
        "art/a.css": "p {color: navy}",
        "art/a.ttf": font("Regular"),
        "templates/custom.css": "@import url(../art/a.css);"
        "@font-face {font-family: A; src: url(../art/a.ttf)} p {font-family: A}",
    }
    rules = {"1.1": "Move. ![Map](../../art/a.svg)"}
    project = game(tmp_path, rules, ["rule: 1.1, note: Slowly."], files=files)
    book = "output/g/official/rulebook.pdf"
    project.build(only=["rulebook", "errata"])
    shutil.copytree(tmp_path / "output/g/official", tmp_path / "output/g/copy")
    for name, content, count in [
        ("art/b.png", picture("PNG", 45), 1),
        ("art/a.css", "p {color: maroon}", 2),
        ("art/a.ttf", font("Bold"), 2),
    ]:
        before = (tmp_path / book).read_bytes()
        write(tmp_path, {name: content})
        assert f"{book} is stale: {name} changed" in run(tmp_path, "verify").stderr
        assert len(project.verify()["stale"]) == count
        project.build(only=["rulebook", "errata"])
        assert project.verify()["errors"] == [] and (tmp_path / book).read_bytes() != before
