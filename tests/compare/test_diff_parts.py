"""Diffs of tables in a rule's text, of moved paragraphs, and of runs of numbers."""

import json

import pytest

from redlines import side
from tiny import game, run, write

TUNNEL = "When two barges meet in a tunnel, the lighter one must wait for one full turn."
EDITED = TUNNEL.replace("one full turn", "two full turns")
MARKED = TUNNEL.replace("one full turn", "[-one-]{+two+} full [-turn-]{+turns+}")
SALT, HORSES = "A barge carries three crates of salt.", "Horses tow boats along the left bank."
LOCKS, ICE = "Every lock keeper charges a coin at dawn.", "Winter freezes the upper reach."


def table(rows):
    head, *body = (row.split(",") for row in rows.split(";"))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def diff(folder, old, new, *options):
    for name, rules in (("old.md", old), ("new.md", new)):
        body = "".join(f"### 1.{n}\n\n{text}\n\n" for n, text in enumerate(rules, 1))
        write(folder, {name: f"# Canal\n\n## 1 Rules\n\n{body}"})
    return run(folder, "diff", str(folder / "old.md"), str(folder / "new.md"), *options).stdout


OLD = "Boat,A,B;Barge,2.2,2.5;Punt,1,12;Tug,4,"
TABLES = [
    ("Boat,A,B;Barge,1.8,2.2;Punt,1,12;Tug,4,", [("Barge", "A", "2.2", "1.8"), ("Barge", "B", "2.5", "2.2")]),
    ("Boat,A,B;Barge,2.2,2.5;Punt,11,2;Tug,4,", [("Punt", "A", "1", "11"), ("Punt", "B", "12", "2")]),
    ("Boat,A,B;Barge,2.2,2.5;Punt,1,12;Tug,,4", [("Tug", "A", "4", ""), ("Tug", "B", "", "4")]),
    ("Boat,A,B;Barge,2.2,2.5;Raft,1,12;Tug,4,", [("Raft", "Boat", "Punt", "Raft")]),
    ("Boat,A,Toll;Barge,2.2,2.5;Punt,1,12;Tug,4,", [(None, "Toll", "B", "Toll")]),
    ("Boat,A,B;Barge,2.2,2.5;Tug,4,", [("Punt", "Boat", "Punt", None), ("Punt", "A", "1", None), ("Punt", "B", "12", None)]),
    ("Boat,B;Barge,2.5;Punt,12;Tug,", [(None, "A", "A", None), ("Barge", "A", "2.2", None), ("Punt", "A", "1", None),
     ("Tug", "A", "4", None)]),
    ("Boat,Crew,A,B;Barge,2,2.2,2.5;Tug,,4,", [(None, "Crew", None, "Crew"), ("Barge", "Crew", None, "2"),
     ("Punt", "Boat", "Punt", None), ("Punt", "A", "1", None), ("Punt", "B", "12", None)]),
]  # fmt: skip


@pytest.mark.parametrize(("new", "cells"), TABLES)
def test_a_typed_table_is_compared_cell_by_cell(tmp_path, new, cells):
    books = ([SALT, f"Costs:\n\n{table(rows)}\n\n{ICE}"] for rows in (OLD, new))
    [rule] = json.loads(diff(tmp_path, *books, "--json"))["rules"]
    assert [tuple(cell.values()) for cell in rule["tables"][0]["cells"]] == cells
    for left_out, rows in (("added", OLD), ("removed", new)):
        lines = (line for line in table(rows).splitlines() if "---" not in line)
        assert side(rule["text"], left_out).split() == " ".join(["Costs:", *lines, ICE]).split()


def test_the_changed_rows_are_shown_as_a_table(tmp_path):
    books = [[SALT, table(rows)] for rows in (OLD, "Boat,A,B,Crew;Barge,1.8,2.5,2;Tug,4,,")]
    lines = [" ".join(line.split()) for line in diff(tmp_path, *books).splitlines()]
    assert lines[-4:] == [
        "In the table (column “Crew” added, row “Punt” removed):",
        "Boat A B Crew",
        "Barge [-2.2-]{+1.8+} 2.5 {+2+}",
        "[-Punt-] [-1-] [-12-]",
    ]
    diff(tmp_path, *books, "-o", str(tmp_path / "d.html"))
    assert "<td><del>2.2</del> <ins>1.8</ins></td>" in (tmp_path / "d.html").read_text("utf-8")


def test_tables_that_swap_places_are_not_mixed_up(tmp_path):
    tides = "Tide,Depth;High,9;Low,3"
    old, new = (OLD, tides), (tides.replace("9", "8"), OLD.replace("12", "13"))
    text = diff(tmp_path, *([SALT, "\n\nAnd:\n\n".join(map(table, one))] for one in (old, new)))
    assert "[-12-]{+13+}" in text
    assert "[-9-]{+8+}" in text


def test_a_table_that_a_change_retypes_whole_shows_its_one_new_cell(tmp_path):
    new = json.dumps(table(OLD.replace("12", "13")))
    [rule] = game(tmp_path, {"1.1": table(OLD)}, [f"rule: 1.1, set: {new}"]).diff("g")["rules"]
    assert rule["tables"][0]["cells"] == [{"row": "Punt", "column": "B", "old": "12", "new": "13"}]


MOVES = [
    ([f"{SALT}\n\n{TUNNEL}", LOCKS], [SALT, f"{LOCKS}\n\n{EDITED}"], f"Moved here from 1.1: {MARKED}"),
    ([f"{SALT} {ICE} {HORSES}", f"{TUNNEL}\n\n{LOCKS}"], [f"{EDITED}\n\n{SALT} {ICE} {HORSES}", LOCKS],
     f"Moved here from 1.2: {MARKED}"),
    ([f"{TUNNEL}\n\n{SALT}\n\n{LOCKS}\n\n{ICE}"], [f"{SALT}\n\n{LOCKS}\n\n{ICE}\n\n{EDITED}"],
     f"Moved within this rule: {MARKED}"),
    ([f"- {SALT}\n- {TUNNEL}", f"- {LOCKS}"], [f"- {SALT}", f"- {LOCKS}\n- {EDITED}"], f"Moved here from 1.1: • {MARKED}"),
    ([f"{SALT}\n\n{TUNNEL}\n\n{ICE}", LOCKS], [f"{SALT}\n\n{HORSES}\n\n{ICE}", f"{LOCKS}\n\n{TUNNEL}"],
     f"Moved here from 1.1: {TUNNEL}"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "line"), MOVES)
def test_a_moved_paragraph_shows_its_edit(tmp_path, old, new, line):
    text = diff(tmp_path, [*old, "Dusk ends play."], [*new, "Dusk ends play."])
    assert f"  {line}" in text.splitlines()
    assert "[-When" not in text


def test_a_paragraph_that_is_edited_or_split_where_it_stands_has_not_moved(tmp_path):
    old, new = [f"{SALT} {TUNNEL}", f"{LOCKS}\n\n{TUNNEL}"], [f"{SALT}\n\n{EDITED}", LOCKS]
    assert "Moved" not in diff(tmp_path, old, new)


@pytest.mark.parametrize(
    ("order", "runs"),
    [
        ("12340", ["1.2–1.5 → 1.1–1.4", "1.1 → 1.5"]),
        ("40123", ["1.5 → 1.1", "1.1–1.4 → 1.2–1.5"]),
        ("34201", ["1.4–1.5 → 1.1–1.2", "1.1–1.2 → 1.4–1.5"]),
        ("10234", ["1.2 → 1.1", "1.1 → 1.2"]),
        ("13024", ["1.2 → 1.1", "1.4 → 1.2", "1.1 → 1.3", "1.3 → 1.4"]),
    ],
)
def test_a_range_rises_and_holds_only_neighbours(tmp_path, order, runs):
    rules = [SALT, HORSES, LOCKS, ICE, TUNNEL]
    text = diff(tmp_path, rules, [rules[int(n)] for n in order])
    assert [line.split(" (")[0] for line in text.split("Renumbered\n")[1].splitlines()] == runs
