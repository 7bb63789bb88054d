"""Help, the version, completion and the editors' schemas."""

import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from livingrules import __version__
from livingrules.cli import main
from livingrules.store.jsonschemas import FILES, json_schema
from paths import ROOT
from tiny import game, run


def faults(name, text):
    """As an editor reads YAML: with numbers and booleans, but dates as text."""
    data = json.loads(json.dumps(YAML(typ="safe", pure=True).load(text), default=str))
    return [fault.message for fault in Draft7Validator(json_schema(name)).iter_errors(data)]


@pytest.mark.parametrize("name", main.commands)
def test_each_command_has_an_example_and_is_in_the_docs(tmp_path, name):
    assert re.search(
        rf"Example.*\blivingrules\s(-C \S+ )?{name}\b", run(tmp_path, name, "--help").stdout, re.S
    )
    assert f"| `{name}" in (ROOT / "docs/commands.md").read_text("utf-8")


def test_the_version_is_printed(tmp_path):
    assert run(tmp_path, "--version").stdout == f"livingrules {__version__}\n"


def test_a_shell_completes_commands_and_games(tmp_path):
    game(tmp_path, {"1.1": "Move."})
    assert "_LIVINGRULES_COMPLETE=zsh_complete" in run(tmp_path, "completion", "zsh").stdout

    def offered(line):
        words = {
            "COMP_WORDS": line,
            "COMP_CWORD": str(line.count(" ")),
            "_LIVINGRULES_COMPLETE": "bash_complete",
        }
        return CliRunner().invoke(main, prog_name="livingrules", env=words).stdout.split()

    assert offered("livingrules dr") == ["plain,draft"]
    assert offered(f"livingrules -C {tmp_path} show ") == ["plain,g"]


def test_no_color_is_obeyed(tmp_path):
    game(tmp_path, {"1.1": "See 7.7."})
    for variable, is_coloured in (("", True), ("1", False)):
        result = CliRunner().invoke(
            main, ["-C", str(tmp_path), "check"], color=True, env={"NO_COLOR": variable}
        )
        assert ("\033[" in result.stderr) == is_coloured


def test_init_wires_each_file_to_a_schema_that_it_fits(tmp_path):
    run(tmp_path, "init", ".")
    wired = json.loads((tmp_path / ".vscode/settings.json").read_text())["yaml.schemas"]
    assert all((tmp_path / name).is_file() for name in wired) and len(wired) == len(FILES)
    paths = list(tmp_path.glob("*/*/*.yaml"))
    for path in paths:
        text = path.read_text("utf-8")
        own = path.parent / text.partition("\n")[0].partition("$schema=")[2]
        assert json.loads(own.read_text()) == json_schema(own.stem) and faults(own.stem, text) == []
    assert paths


def test_schemas_leaves_the_users_settings_alone(tmp_path):
    (tmp_path / ".vscode").mkdir()
    (tmp_path / ".vscode/settings.json").write_text("{}")
    assert run(tmp_path, "schemas").stdout.count("wrote") == len(FILES)
    assert (tmp_path / ".vscode/settings.json").read_text() == "{}"


@pytest.mark.parametrize("name", FILES)
def test_the_shipped_games_fit_the_schemas(name):
    Draft7Validator.check_schema(json_schema(name))
    paths = [
        path for path in ROOT.glob(FILES[name][1][0]) if (path.stem == "game") == (name == "game")
    ]
    assert (
        paths and [fault for path in paths for fault in faults(name, path.read_text("utf-8"))] == []
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("game", "title: G\npapre: a4"),
        ("rules", "rules: [{title: No id}]"),
        ("errata", "changes: [{rule: 1.1, kind: mistake, note: N}]"),
        ("table", "id: t\ndie: 1d6"),
    ],
)
def test_a_schema_refuses_what_the_loader_refuses(name, text):
    assert faults(name, text)
