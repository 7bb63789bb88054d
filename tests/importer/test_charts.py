"""An imported book's or aid's charts as tables."""

import io
import json
import re

import pytest
from PIL import Image

from livingrules import LivingRulesError, Project
from livingrules.jobs import import_
from livingrules.readers.blocks import (
    ICON,
    Block,
    Document,
    Line,
    Picture,
    Run,
    TableParts,
    table_block,
)
from tiny import game, messages, run, sheet, texts_of, write

TERRAIN = "Terrain|Cost|Effect; Clear|1|None; Marsh|3|Halved; Dyke|2|Doubled"
CRT = "Die|1-2|1-1|2-1; ≤1|AE|AR|EX; 2–3|AR|EX|DR; 4, 5|EX||DR; 6|DR|DR|DE; 7+|DR|DE|DE"


def typed(chart):
    head, *rows = (row.strip() for row in chart.split(";"))
    return "\n".join(f"|{row}|" for row in (head, "|".join("-" * (head.count("|") + 1)), *rows))


def book(*charts, says="Ships sail."):
    tables = "\n\n".join(map(typed, charts))
    return (
        f"## 1.0 Play\n\n1.1 {says}\n\n## 1.2 Going\n\nSee:\n\n{tables}\n\nSo.\n\n1.3 It rains.\n"
    )


def imported(folder, text, name="b.md", **options):
    write(folder, {name: text})
    report = Project(folder).import_book(folder / name, "g", **options)
    assert Project(folder).check() == ()
    return Project(folder), report


def from_block(folder, monkeypatch, rows, **parts):
    cells = [[cell if isinstance(cell, tuple) else (Run(cell),) for cell in row] for row in rows]
    rules = [Block("paragraph", (Line((Run(f"1.{n} Ships sail."),), 1),)) for n in (1, 2, 3)]
    table = table_block(((1, row) for row in cells), TableParts(title="Units", **parts))
    monkeypatch.setattr(import_, "read_document", lambda *_: Document((*rules, table), "page"))
    return imported(folder, "")[0]


def rows_of(project, table):
    return project.data("g", table)["tables"][0]["rows"]


def page_of(project):
    project.build(only="index")
    return (project.path / "output/g/official/index.html").read_text()


def recorded(project, text):
    write(project.path, {"new.md": text})
    result = run(
        project.path, "record", "g", str(project.path / "new.md"), "--date", "2025", "--json"
    )
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_a_chart_is_embedded_where_it_stood_and_errata_reach_it(tmp_path):
    project, report = imported(tmp_path, book(TERRAIN))
    assert texts_of(project)["1.2"] == "See:\n\n{{table: going}}\n\nSo."
    assert report["tables"] == [{"id": "going", "title": "Going", "where": 9, "die": None}]
    change = "table: going, row: Marsh, column: cost, was: 3, set: 4"
    write(tmp_path, {"errata/g/s.yaml": sheet(change, date="2025")})
    assert rows_of(project, "going")[1] == {"terrain": "Marsh", "cost": "4", "effect": "Halved"}


@pytest.mark.parametrize(
    "cell",
    ["0712", "+2", "no", "null", "~", "a: b", "a, b", "{x}", "[1]", "#1", "x #1", "- 2",
     "&a", "!", "'", '"', "1:", "? x", "%", "@", "x" * 99, "a b " * 40 + "c"],
)  # fmt: skip
def test_a_cell_stays_as_printed(tmp_path, monkeypatch, cell):
    project = from_block(tmp_path, monkeypatch, [["Unit", cell], ["Tug", cell], [cell, "2"]])
    tug, other = (list(row.values())[-2:] for row in rows_of(project, "units"))
    assert (tug, other) == (["Tug", cell], [cell, "2"])


@pytest.mark.parametrize("cell", ["?", "{{gap: x}}"])
def test_a_table_that_a_file_would_misprint_stays_in_the_text(tmp_path, cell):
    project, report = imported(tmp_path, book(f"Unit|Hex; Tug|{cell}; Ferry|2"))
    assert "| Tug |" in texts_of(project)["1.2"] and "left in the text" in str(report["findings"])


def test_rows_and_columns_get_names_where_the_chart_has_none(tmp_path):
    chart = (
        "Side|Unit||+1|−1|+1; Red|Tug|a|1|2|3; Red|Tug|b|1|2|3; Blue|Tug|c|1|2|3; |Ferry|d|1|2|3"
    )
    project, _ = imported(tmp_path, book(chart))
    rows = rows_of(project, "going")
    assert list(rows[0]) == ["row", "side", "unit", "column-3", "+1", "-1", "+1-2"]
    assert [row["row"] for row in rows] == ["Red Tug", "Red Tug (2)", "Blue", "Ferry"]
    assert "Red Tug" not in page_of(project)


def test_merged_cells_notes_and_emphasis_are_kept(tmp_path, monkeypatch):
    rows = [
        ["Unit", "Front", "", "Back", ""],
        ["", "Guns", "Speed", "Guns", "Speed"],
        ["Tug", (Run("1", bold=True),), "4", "Sunk", ""],
        ["Ferry", "2", "", "1", "3"],
    ]
    spans = ((0, 0, 2, 1), (0, 1, 1, 2), (0, 3, 1, 2), (2, 3, 1, 2), (2, 2, 2, 1))
    notes = ((Run("* Not at night."),),)
    project = from_block(tmp_path, monkeypatch, rows, head_rows=2, spans=spans, notes=notes)
    assert rows_of(project, "units")[1] == {
        "unit": "Ferry", "front-guns": "2", "front-speed": "4", "back-guns": "1", "back-speed": "3"
    }  # fmt: skip
    page = page_of(project)
    assert all(part in page for part in (">Front</th>", 'colspan="2">Sunk', 'bold">1', "* Not at"))
    change = "table: units, row: Tug, column: back-speed, set: Adrift"
    write(tmp_path, {"errata/g/s.yaml": sheet(change, date="2025")})
    assert "Adrift</ins></td>" in page_of(project)


def test_a_cell_keeps_its_lines_and_stressed_phrases(tmp_path, monkeypatch):
    cell = (Run("By day:", bold=True), Run(" 1\n"), Run("By night:", bold=True), Run(" none"))
    project = from_block(tmp_path, monkeypatch, [["Unit", "Guns (1.1)"], ["Tug", cell]])
    assert rows_of(project, "units") == [{"unit": "Tug", "guns": "By day: 1 By night: none"}]
    assert "<b>By day:</b> 1 <br><b>By night:</b> none" in page_of(project)


def test_an_icon_stays_in_its_cell_and_out_of_the_rows_name(tmp_path, monkeypatch):
    Image.new("RGB", (8, 8), "red").save(data := io.BytesIO(), "PNG")
    icon = Run(ICON, icon=Picture(data.getvalue(), ".png", 12, 1, "inline"))
    project = from_block(tmp_path, monkeypatch, [["Unit", "Guns"], [(icon, Run(" Tug")), "1"]])
    assert rows_of(project, "units")[0]["row"] == "Tug" and "<img" in page_of(project)


def test_a_combat_table_rolls_and_prints_as_it_was(tmp_path):
    project, _ = imported(tmp_path, book(CRT))
    assert project.roll("g", "going", {"odds": "2:1"}, die=5)["result"] == "DR"
    assert (
        project.roll("g", "going", {"odds": "1:2", "modifier": 1, "shift": 1}, die=6)["result"]
        == "DE"
    )
    assert project.roll("g", "going", {"odds": "1:1"}, die=4)["result"] is None
    page = page_of(project)
    assert ">2-1</th>" in page and ">4, 5</td>" in page
    assert not any(added in page for added in ("Odds with no", "<h5>Modifiers", "nearest row"))


@pytest.mark.parametrize(
    ("head", "totals", "says", "die"),
    [
        ("Die Roll", "1-2 3-4 5-6", "", "1d6"),
        ("DR", "0 1-6 7", "", "1d6"),
        ("Die", "1-2 3-4 5+", "", "1d6"),
        ("Roll", "2-5 6-8 9-12", "", "2d6"),
        ("Dice", "≤3 4-9 10+", "", "2d6"),
        ("2D6", "≤0 1-14 15+", "", "2d6"),
        ("Roll", "3-9 10-18", "", "3d6"),
        ("Die", "0-4 5-9", "", "0-9"),
        ("d10", "1-4 5-10", "", "1d10"),
        ("d10", "1-4 5-12", "", "1d10"),
        ("Die", "1-4 5-0", "", "1-0"),
        ("d100", "01-50 51-00", "", "01-00"),
        ("D66", "11-26 31-46 51-66", "", "d6d6"),
        ("Die", "1-4 5-8", "Use an eight-sided die.", "1d8"),
        ("Die", "1-4 5-8", "Use a six-sided die.", "1d6"),
        ("Die", "0 1-9 10", "Use a six-sided die.", "1d6"),
        ("Die", "1-4 5-8", "", None),
        ("Die", "1-2 3-4 5+", "Use a d6 or a d10.", None),
        ("Die", "≤0 1-9 10+", "", None),
        ("d10", "≤0 1-9 10+", "", None),
        ("Modified roll", "1-4 5-10", "", None),
        ("Die", "≤1 2-11 12+", "Use six-sided dice.", None),
        ("Modified die roll", "≤5 6-11 12+", "Use six-sided dice.", None),
        ("Die", "1-3 3-6", "", None),
        ("Die", "1-2 4-6", "", None),
        ("2d6", "1-3 4-6", "", None),
        ("Dice", "1-3 4-6", "", None),
        ("Turn", "1-3 4-6", "", None),
        ("Die Runde", "1-3 4-6", "", None),
        ("Die roll modifier", "1-3 4-6", "", None),
    ],
)
def test_dice_are_only_those_that_the_chart_shows(tmp_path, head, totals, says, die):
    rows = "; ".join(f"{total}|Event {n}" for n, total in enumerate(totals.split()))
    project, report = imported(tmp_path, book(f"{head}|Result; {rows}", says=says or "Go."))
    assert report["tables"][0]["die"] == die
    if die:
        assert project.roll("g", "going", odds=True)["no_result"] == 0


@pytest.mark.parametrize(
    ("heads", "given", "result"),
    [
        ("1–3|4–6|7+", "12", "C"),
        ("≤−1|0|+1, +2", "-4", "A"),
        ("1|2|4", "2", "B"),
        ("Clear|Deep Marsh|Dyke", "deep-marsh", "B"),
        ("1-3|3-5|5-6", "column-2", "B"),
    ],
)
def test_a_column_is_picked_by_its_head(tmp_path, heads, given, result):
    project, _ = imported(tmp_path, book(f"Die|{heads}; 1-3|A|B|C; 4-6|D|E|F"))
    assert project.roll("g", "going", {"column": given}, die=1)["result"] == result


@pytest.mark.parametrize(("lead", "die"), [("Then roll one die:", "1d6"), ("In turn:", None)])
def test_a_list_with_no_head_rolls_if_its_lead_in_says_so(tmp_path, lead, die):
    text = book("1, 2|They flee.; 3-5|They wait.; 6|They fight.").replace("See:", lead)
    project, report = imported(tmp_path, text)
    assert report["tables"][0]["die"] == die and len(rows_of(project, "going")) == 3


def test_rolls_along_the_top(tmp_path):
    project, _ = imported(
        tmp_path, book("Die roll|1-2|3-5|6; Summer|Fair|Fair|Rain; Winter|Fog|Snow|Gale")
    )
    assert project.roll("g", "going", {"column": "winter"}, die=4)["result"] == "Snow"
    assert ">3-5</th>" in page_of(project)


def test_the_same_file_records_no_change(tmp_path):
    text = book(TERRAIN, CRT, "Side|Hex; Red|1; Red|2", "Die|1-5|6; Wind|Calm|Gale")
    found = recorded(imported(tmp_path, text)[0], text)
    assert found["changes"] == found["problems"] == found["absent"] == []


@pytest.mark.parametrize(
    ("old", "new", "edit"),
    [
        ("Marsh|3", "Marsh|4", "row: Marsh\n    column: cost\n    was: 3\n    set: 4"),
        ("Marsh|3", "Bog|3", "row: Marsh\n    column: terrain\n    was: Marsh\n    set: Bog"),
        ("|6|DR|DR", "|6|DR|EX", "row: 6\n    column: 1:1\n    was: DR\n    set: EX"),
        ("Red|2", "Red|3", "row: Red 2\n    column: hex\n    was: 2\n    set: 3"),
        ("|Dyke|2|Doubled|\n", "", "row: Dyke\n    remove: true"),
        ("|Dyke", "|Town|5|Tripled|\n|Dyke", "effect: Tripled\n    after: Marsh"),
    ],
)
def test_a_changed_cell_is_recorded_as_a_cell_edit(tmp_path, old, new, edit):
    text = book(TERRAIN, CRT, "Side|Hex; Red|1; Red|2")
    project, _ = imported(tmp_path, text)
    found = recorded(project, text.replace(old, new))
    assert len(found["changes"]) == 1 and found["problems"] == []
    assert edit in next(tmp_path.glob("errata/g/*")).read_text()


def test_a_reworded_cell_keeps_its_icon(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "i.png")
    text = book("Unit|Guns; ![](i.png) Tug|1; Ferry|2")
    project, _ = imported(tmp_path, text)
    assert len(recorded(project, text.replace("Tug", "Tow"))["changes"]) == 1
    assert re.search("<img[^>]*> <ins[^>]*>Tow", page_of(project))


def test_a_chart_that_a_printing_lacks_stays(tmp_path):
    found = recorded(imported(tmp_path, book(TERRAIN))[0], book())
    assert found["changes"] == [] and found["absent"] == [
        {"kind": "rule", "id": "1.2", "part": "table"}
    ]


@pytest.mark.slow
def test_corrected_charts_verify(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "i.png")
    charts = ("Unit|Guns; ![](i.png) Tug|1; Ferry|2", "Die roll|1-5|6; Wind|Calm|Gale", CRT)
    project, _ = imported(tmp_path, book(*charts))
    changes = (
        "table: going, row: Tug, column: unit, replace: Tug, with: Tow",
        "table: going, add: {row: Newest, unit: Raft, guns: 0}",
        "table: going-2, row: 6, column: wind, was: Gale, set: Storm",
        "table: going-3, part: modifiers, add: {id: fog, add: -1, text: In fog}",
    )
    write(tmp_path, {"errata/g/s.yaml": sheet(*changes, date="2025")})
    project.build(only=["rulebook", "slips"])
    assert project.verify()["errors"] == []


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("cells: [{row: Tow, column: b, style: bold}]", 'unknown row "Tow"'),
        ("cells: [{row: Tug, column: c, style: bold}]", 'unknown column "c"'),
        ("cells: [{row: Tug, column: b, through: a}]", 'unknown later column "a"'),
        ("key: b", 'column "a" must print'),
    ],
)
def test_a_look_for_what_the_table_lacks_is_an_error(tmp_path, keys, said):
    table = f"id: t\ncolumns: [{{id: a, printed: no}}, b]\nrows: [{{a: Tug, b: 1}}]\n{keys}"
    assert said in str(messages(game(tmp_path, {"1.1": "Go."}, tables=[table]), "error"))


def test_other_columns_are_not_recorded_in_silence(tmp_path):
    project, _ = imported(tmp_path, book(TERRAIN))
    assert "heads of table going" in str(recorded(project, book(TERRAIN.replace("Cost", "Toll"))))


def test_force_removes_stale_tables_and_loses_none_of_the_users(tmp_path):
    write(tmp_path, {"tables/g/mine.yaml": "id: going\ncolumns: [a]"})
    project, _ = imported(tmp_path, book(TERRAIN, CRT))
    edited = tmp_path / "tables/g/going-2.yaml"
    edited.write_text(mine := edited.read_text() + "text: Mine.\n")
    _, report = imported(tmp_path, book(TERRAIN), "second.md", force=True)
    assert [table["id"] for table in project.data("g")["tables"]] == ["going-2", "going"]
    assert "tables/going-3.yaml" in report["replaced"]
    assert (tmp_path / "rules/g/.replaced-1/tables/going-2.yaml").read_text() == mine


CARD = f"# Ferry Card\n\n## [1.2] Combat\n\n{typed(CRT)}\n\nAE: All lost.\n\n## Terrain\n\n{typed(TERRAIN)}\n"


def test_an_aid_adds_its_charts_and_shares_those_that_the_book_has(tmp_path):
    project, _ = imported(tmp_path, book(TERRAIN))
    before = texts_of(project)
    _, report = imported(tmp_path, CARD, "card.md", charts=True)
    tables = {table["id"]: table for table in project.data("g")["tables"]}
    assert list(tables) == ["card", "combat", "going"] and report["shared"] == ["going"]
    assert (
        "{{table: combat}}\n\nAE: All lost.\n\n**Terrain**\n\n{{table: going}}"
        in tables["card"]["text"]
    )
    assert texts_of(project) == before and tables["card"]["title"] == "Ferry Card"
    imported(tmp_path, book(), force=True)  # the card still shows the book's table
    with pytest.raises(LivingRulesError, match="imported before"):
        imported(tmp_path, CARD, "card.md", charts=True)
    imported(tmp_path, CARD.replace("Combat", "Battle"), "card.md", charts=True, force=True)
    assert sorted(path.stem for path in tmp_path.glob("tables/g/*")) == ["battle", "card", "going"]


def test_an_aid_starts_a_game_that_its_rulebook_can_join(tmp_path):
    project, _ = imported(tmp_path, CARD, "card.md", charts=True)
    imported(tmp_path, "# Ferry Wars\n\n" + book(TERRAIN))
    assert "{{table: terrain}}" in texts_of(project)["1.2"]
    assert (project.data("g")["title"], project.data("g")["coverage"]) == ("Ferry Wars", "complete")
