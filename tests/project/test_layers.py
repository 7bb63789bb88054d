"""Imports run one way, in the order that docs/architecture.md lists the folders."""

import re
from graphlib import TopologicalSorter

from paths import ROOT

PACKAGE = ROOT / "src/livingrules"
IMPORT = re.compile(r"^\s*(?:from|import) livingrules\.([\w.]+)", re.M)
IMPORTS = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): IMPORT.findall(
        path.read_text("utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}


def test_a_folder_imports_only_from_those_above_it():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    layers = [*re.findall(r"^\| `(\w+)(?:\.py)?` \|", page, re.M), "__init__", "__main__"]
    upward = [
        (module, imported)
        for module, imports in IMPORTS.items()
        for imported in imports
        if layers.index(imported.split(".")[0]) > layers.index(module.split(".")[0])
    ]
    assert upward == []


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(IMPORTS)
