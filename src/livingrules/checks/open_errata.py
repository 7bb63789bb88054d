"""Errata that are marked for review."""

from collections.abc import Iterator

from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.model.errata import Annotate


def check(edition: Edition) -> Iterator[Diagnostic]:
    for applied in edition.log:
        for edit in applied.change.edits:
            if isinstance(edit.operation, Annotate) and edit.operation.is_open:
                message = f"{applied.change.ref} is an open erratum that still needs an editor"
                yield warning(
                    edit.place_of("review"), message, 'turn "review" into an edit or a note'
                )
