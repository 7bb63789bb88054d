"""`stamp` on books that do not print a rule's id at its start."""

import json

import pytest

from books import print_pdf
from livingrules import Project
from tiny import run, write

PAYS = "A barge pays two coins to the keeper of each lock that it passes."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "rule"),
    [
        ([f"<h2>Locks (1.{n})</h2><p>" for n in (1, 2, 3, 4)], "1.3"),
        ([f"<p><b>{label}.</b> " for label in ("I", "A", "B", "II", "A", "B")], "II.A"),
    ],
)
def test_the_rule_is_found_among_its_likes(tmp_path, parts, rule):
    pdf = print_pdf(tmp_path / "book.pdf", "".join(f"{part}{PAYS}</p>" for part in parts))
    Project(tmp_path).import_book(pdf, "g")
    sheet = f"date: 2020-01-01\nchanges:\n  - {{rule: {rule}, replace: two, with: six}}\n"
    write(tmp_path, {"errata/g/fix.yaml": sheet})
    result = run(tmp_path, "stamp", "g", str(pdf), "-o", str(tmp_path / "out.pdf"), "--json")
    marks = json.loads(result.stdout)["marks"]
    assert [(mark["place"], mark["how"]) for mark in marks] == [(rule, "struck")]
