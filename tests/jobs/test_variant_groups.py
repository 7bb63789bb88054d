"""`check` tries variants in groups, and must find all that trying each two would."""

import random
from itertools import combinations

import pytest

from livingrules.jobs.editions import prepare
from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.game import NO_MARKS, EditionSpec, View
from livingrules.patch.compiler import Compiler
from livingrules.store.project import read_game
from tiny import game, sheet

TEXT = "Foot moves 3. Horse moves 3. Guns move 2. Boats move 5."
EDITS = [
    "prepend: Scouts move 3.",
    "delete: Foot moves 3.",
    "at: {sentence: 3}, append: Not in mud.",
    "replace: 3, with: 6, occurrence: 2",
    "replace: 5, with: 7",
    "replace: Boats, with: Ships",
    "append: Rafts move 5.",
    "set: Nothing moves.",
    "set: Boats move 5., checked: [1.1]",
    "remove: true",
    "note: Hm.",
    *(f"append: Extra {name}." for name in "ABCDEF"),
]


def project_of(folder, edits, details=None):
    sheets = [
        sheet(
            f"rule: 1.1, {edit}",
            date=None,
            header=f"variant: v{n}\nvariants: {{v{n}: {{{(details or {}).get(n, '')}}}}}",
        )
        for n, edit in enumerate(edits)
    ]
    return game(folder, {"1.1": TEXT}, *sheets)


def found_by_each_two(folder):
    compiler, found = Compiler(read_game(folder, "g").game), []
    names = list(compiler.game.variants)
    for on in [*combinations(names, 1), *combinations(names, 2)]:
        try:
            found += prepare(compiler, EditionSpec("x", View(variants=on), marks=NO_MARKS))[1]
        except LivingRulesError as fault:
            found += [one for one in fault.diagnostics if "exclude each other" not in one.message]
    return {(one.place, one.message) for one in found}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_check_finds_what_each_two_variants_would_show(tmp_path, seed):
    draw = random.Random(seed)
    details = {draw.randrange(1, 4): "requires: v0", draw.randrange(5, 7): "excludes: v4"}
    project = project_of(tmp_path, draw.choices(EDITS, k=7), details)
    assert {(one.place, one.message) for one in project.check()} == found_by_each_two(tmp_path)


def test_two_variants_that_shift_a_count_opposite_ways_do_not_hide_each_other(tmp_path):
    assert [found.severity for found in project_of(tmp_path, EDITS[:3]).check()] == ["error"]


def test_variants_that_agree_are_not_tried_two_by_two(tmp_path, monkeypatch):
    views, view = [], Compiler.view
    monkeypatch.setattr(Compiler, "view", lambda *given: views.append(given) or view(*given))
    assert project_of(tmp_path, [f"append: Extra {n}." for n in range(20)]).check() == ()
    assert len(views) < 30  # there are 190 pairs
