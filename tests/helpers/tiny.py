"""Tiny games for tests, written to disk and read back as a user's would be."""

import json
import textwrap

from click.testing import CliRunner

from livingrules import Project
from livingrules.cli import main

SETUP = """
id: setup
title: Set-up
columns: [{id: unit, title: Unit}, {id: hex, title: Hex, type: hex}, {id: speed, title: Speed}]
rows:
  - {unit: Ferry, hex: 0712, speed: 3/4}
  - {unit: Tug, hex: 0301, speed: 3/4}
  - {unit: Barge, hex: 0302, speed: 4/5}
"""


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = (
            content
            if isinstance(content, bytes)
            else textwrap.dedent(content).lstrip("\n").encode()
        )
        path.write_bytes(data)


def sheet(*changes, date, header=""):
    """Each change is the inside of a YAML mapping in braces. The first stands on line 2."""
    lines = ["changes:", *(f"  - {{{change}}}" for change in changes)]
    return "\n".join([*lines, f"date: {date}" if date else "", header])


def game(folder, rules, *sheets, header="", tables=(), files=None):
    """The game `g`. `rules` maps ids to texts or to keys. Sheets s1, s2, ... are a month apart."""
    entries = [
        {"id": number, **({"text": rule} if isinstance(rule, str) else rule)}
        for number, rule in rules.items()
    ]
    listed = "".join(f"\n  - {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    written = {"rules/g/game.yaml": f"title: G\n{header}", "rules/g/1.yaml": f"rules:{listed}"}
    written |= {f"tables/g/t{n}.yaml": table for n, table in enumerate(tables, 1)}
    for n, changes in enumerate(sheets, 1):
        typed = changes if isinstance(changes, str) else sheet(*changes, date=f"2024-{n:02}-01")
        written[f"errata/g/s{n}.yaml"] = typed
    write(folder, written | (files or {}))
    return Project(folder)


def rules_of(project, **view):
    return {rule["id"]: rule for rule in project.data("g", **view)["rules"]}


def texts_of(project, **view):
    return {number: rule["text"] for number, rule in rules_of(project, **view).items()}


def rows_of(project, table="setup", **view):
    [found] = project.data("g", table, **view)["tables"]
    return [list(row.values()) for row in found["rows"]]


def messages(project, severity):
    return [found.message for found in project.check() if found.severity == severity]


def run(folder, *arguments):
    return CliRunner().invoke(main, ["-C", str(folder), *arguments], catch_exceptions=False)
