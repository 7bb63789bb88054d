"""Typesetting with versions of WeasyPrint and tinyhtml5 that we have not tested."""

import os
import subprocess
import sys

import pytest

from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.typeset import engine

pytestmark = pytest.mark.slow

SCRIPT = """
import sys, tinyhtml5, weasyprint
from livingrules.publish.typeset.engine import load_weasyprint
if sys.argv[1:]:
    weasyprint.__version__ = tinyhtml5.__version__ = sys.argv[1]
pdf = load_weasyprint().HTML(string="<p>Units move one hex.").write_pdf()
parts = weasyprint.layout.inline.split_first_line, type(tinyhtml5.inputstream.characters_until_regex)
print(pdf[:4].decode(), *(part.__module__.split(".")[0] for part in parts))
"""


@pytest.mark.parametrize(
    ("version", "expected"),
    [([], "%PDF livingrules livingrules"), (["70.99"], "%PDF weasyprint builtins")],
)
def test_shortcuts_are_taken_only_on_the_tested_versions(version, expected):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", SCRIPT, *version]
    assert subprocess.check_output(command, env=environment, text=True).strip() == expected


@pytest.mark.parametrize("module", ["draw", "gone"])
def test_a_correction_that_would_not_be_called_is_an_error(monkeypatch, module):
    monkeypatch.setitem(engine._CORRECTED_CALLS, module, "renamed")
    with pytest.raises(LivingRulesError, match="cannot set pages correctly"):
        engine.load_weasyprint.__wrapped__()
