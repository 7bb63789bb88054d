"""Warnings about an edition that compiles. One check a file, all with one signature."""

from collections.abc import Callable, Iterator

from livingrules.checks import cell_types, citations, dice, markup, open_errata
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.edition import Edition

CHECKS: tuple[Callable[[Edition], Iterator[Diagnostic]], ...] = (
    citations.check,
    markup.check,
    open_errata.check,
    cell_types.check,
    dice.check,
)


def run_checks(edition: Edition) -> Iterator[Diagnostic]:
    for check in CHECKS:
        yield from check(edition)
