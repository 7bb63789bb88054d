"""Warnings about an edition that compiles. One check a file, all with one signature."""

from collections.abc import Callable, Iterator

from livingrules.checks import (
    cell_types,
    citations,
    dice,
    doubled_words,
    lost_pictures,
    map_bounds,
    markup,
    moved_targets,
    open_errata,
    overwrites,
    punctuation,
    stale_notes,
    survivors,
)
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.edition import Edition

CHECKS: tuple[Callable[[Edition], Iterator[Diagnostic]], ...] = (
    citations.check,
    markup.check,
    open_errata.check,
    cell_types.check,
    map_bounds.check,
    survivors.check,
    stale_notes.check,
    doubled_words.check,
    punctuation.check,
    overwrites.check,
    lost_pictures.check,
    moved_targets.check,
    dice.check,
)


def run_checks(edition: Edition) -> Iterator[Diagnostic]:
    for check in CHECKS:
        yield from check(edition)
