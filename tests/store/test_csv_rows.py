"""A table's rows from a spreadsheet."""

import pytest

from livingrules.jobs.build.manifest import inputs_digest
from livingrules.model.game import EditionSpec
from tiny import game, rows_of

COLUMNS = "columns: [{id: unit, title: Name}, {id: hex, title: Start Hex}]"
ROWS = [["Café", "0712"], ["Tug, old", "0301"]]
PLAIN = 'unit,hex\nCafé,0712\n"Tug, old",0301\n'
SEMICOLONS = "unit;hex\nCafé;0712\nTug, old;0301\n"


def project(folder, content, columns=COLUMNS, rows="setup.csv"):
    data = content if isinstance(content, bytes) else content.encode()
    table = f"id: setup\nrows: {rows}\n{columns}"
    return game(folder, {"1.1": "Go."}, tables=[table], files={"tables/g/setup.csv": data})


@pytest.mark.parametrize("columns", [COLUMNS, ""])
@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("mac-roman"),
        SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        SEMICOLONS.replace(";", "\t").encode("utf-16-be"),
        "sep=:\n" + SEMICOLONS.replace(";", ":"),
        "Set-up, first day\n\n" + SEMICOLONS,
        ";Set-up;;;\n;;;;\n;unit;hex;;\n;Café;0712;;\n;;;;\n;unit;hex;;\n;Tug, old;0301;;\n",
        '"unit" , "hex" \n Café ,="0712"\n"Tug,\nold", 0301',
        f"```csv\n{PLAIN}```\n",
    ],
)
def test_rows_are_read_as_spreadsheets_save_them(tmp_path, content, columns):
    assert rows_of(project(tmp_path, content, columns)) == ROWS


def test_a_header_may_use_titles_in_any_order_and_case(tmp_path):
    content = "Saved;today\nSTART  HEX;name\n0712;Café\n0301;Tug, old"
    assert rows_of(project(tmp_path, content)) == ROWS


def test_decimal_commas_do_not_split_cells(tmp_path):
    found = rows_of(project(tmp_path, "a;b\n1,5;2,5\n3,5;4,5\n", ""))
    assert found == [["1,5", "2,5"], ["3,5", "4,5"]]


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        ("", COLUMNS, "1:1: error: this file is empty"),
        ("Title\nunit,hx\nA,1", COLUMNS, '2:2: error: unknown column "hx"'),
        ("unit,Name\nA,1", COLUMNS, '1:2: error: duplicate column "Name"'),
        pytest.param(
            "a,b\n" * 100_001 + '"', "", "1:1: error: this table has more than 200,000", id="big"
        ),
        ("A,1\nB,2", COLUMNS, "1:1: error: no row here names the table's columns"),
        ("unit\nA", COLUMNS, '1:1: warning: there is no column "hex"'),
        ('unit,hex\n"A\nB",1\n\n,2', COLUMNS, '5:1: error: this row has no "unit"'),
        ("sep=,\nunit,hex\nA,1\nA,2", COLUMNS, '4:1: error: duplicate row "A"'),
        ("unit,hex\nTug, old,1", COLUMNS, '2:3: error: "1" is in a column without a name'),
        (",hex\nA,1", "", '2:1: error: "A" is in a column without a name'),
        ('unit,hex\nA,1\n"B,2\nC,3', COLUMNS, "3:1: error: a cell here has a quote that is not"),
        ("unit,hex\nA,712\nB,0301", "columns: [unit, {id: hex, type: hex}]", "2:2: warning"),
    ],
)
def test_a_fault_is_reported_at_its_line_and_cell(tmp_path, content, columns, expected):
    [found] = project(tmp_path, content, columns).check()
    assert str(found).startswith(f"tables/g/setup.csv:{expected}")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("../../../setup.csv", "is in another folder"),
        ("Setup.csv", 'did you mean "setup.csv"'),
        ("setup.xlsx", 'save the sheet as "CSV UTF-8"'),
    ],
)
def test_the_file_must_be_a_csv_beside_the_table(tmp_path, rows, expected):
    [found] = project(tmp_path, PLAIN, rows=rows).check()
    assert found.place.file == "tables/g/t1.yaml"
    assert expected in str(found)


def test_a_link_out_of_the_project_is_refused(tmp_path):
    made = project(tmp_path / "project", PLAIN, rows="link.csv")
    (tmp_path / "outside.csv").write_text(PLAIN, "utf-8")
    (tmp_path / "project/tables/g/link.csv").symlink_to(tmp_path / "outside.csv")
    assert [found.message for found in made.check()] == ["this file is a link out of the project"]


def test_errata_add_such_a_table_and_correct_it(tmp_path):
    made = game(
        tmp_path,
        {"1.1": "Go."},
        ["add_table: {id: setup, rows: new.csv}"],
        ["table: setup, row: Café, column: hex, set: 0713"],
        files={"errata/g/new.csv": PLAIN},
    )
    assert rows_of(made) == [["Café", "0713"], ROWS[1]]


def test_a_change_to_the_file_changes_the_inputs(tmp_path):
    digests = set()
    for content in (PLAIN, PLAIN + "Raft,0101"):
        project(tmp_path, content)
        digests.add(inputs_digest(tmp_path, "g", EditionSpec("official")))
    assert len(digests) == 2
