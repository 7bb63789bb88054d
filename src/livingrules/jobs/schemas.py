"""The files that give an editor completion and checks for a project's YAML."""

import json
import os
from pathlib import Path

from livingrules.jobs.output import write_inside
from livingrules.store.jsonschemas import FILES, json_schema

_FOLDER = ".schemas"


def schema_files(project: Path) -> dict[Path, bytes]:
    """VS Code's settings are among them only if the project has none of its own."""
    files = {project / _FOLDER / f"{name}.json": json_schema(name) for name in FILES}
    settings = project / ".vscode" / "settings.json"
    if not os.path.lexists(settings):
        files[settings] = {
            "yaml.schemas": {
                f"./{_FOLDER}/{name}.json": globs for name, (_, globs) in FILES.items()
            }
        }
    return {path: f"{json.dumps(data, indent=1)}\n".encode() for path, data in files.items()}


def write_schemas(project: Path) -> list[Path]:
    files = schema_files(project)
    write_inside(project, files)
    return list(files)


def modeline(path: Path) -> bytes:
    """The first line of a YAML file, for editors other than VS Code. `path` is from the project's folder."""
    name = {"errata": "errata", "tables": "table"}.get(
        path.parts[0], "game" if path.stem == "game" else "rules"
    )
    return f"# yaml-language-server: $schema=../../{_FOLDER}/{name}.json\n".encode()
