"""`verify`: reads the built PDFs back, and finds each change where it should be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from livingrules.jobs.editions import prepare_games
from livingrules.jobs.provenance import Record, digest, inputs_digest, read_record
from livingrules.model.diagnostics import (
    Diagnostic,
    LivingRulesError,
    error,
    failure,
    unknown,
    warning,
)
from livingrules.model.edition import Edition
from livingrules.pdfread.regions import UnreadablePdf, read_printed
from livingrules.proof.carriers import CARRIERS
from livingrules.proof.findings import findings
from livingrules.proof.matching import Pages
from livingrules.store.files import visible_entries
from livingrules.store.project import game_names

_BUILD = "run build again"
_MARGIN = 45  # points; running heads and footers stand outside it


@dataclass
class Sighting:
    """Where one change is, as (file, page), and the files that lack it."""

    places: dict[tuple[str, int], None] = field(default_factory=dict)
    missing: dict[str, None] = field(default_factory=dict)


@dataclass
class Verification:
    """`changes` are by game and SHEET/ID."""

    changes: dict[tuple[str, str], Sighting] = field(default_factory=dict)
    stale: list[str] = field(default_factory=list)
    problems: list[Diagnostic] = field(default_factory=list)

    def as_data(self) -> dict[str, Any]:
        changes = [
            {
                "game": game,
                "change": change,
                "landed": not seen.missing,
                "places": [{"file": file, "page": page} for file, page in seen.places],
                "missing": list(seen.missing),
            }
            for (game, change), seen in self.changes.items()
        ]
        errors = [str(problem) for problem in self.problems if problem.severity == "error"]
        return {"changes": changes, "stale": self.stale, "errors": errors}


def verify(project: Path, games: Sequence[str] = ()) -> Verification:
    found, known = Verification(), game_names(project)
    for game in dict.fromkeys(games or known):
        if game not in known:
            raise LivingRulesError(unknown(None, "game", game, known))
        folders = [
            path
            for path in visible_entries(project / "output" / game)
            if any(path.glob("*.pdf")) or _recorded_pdfs(path)
        ]
        if not folders:
            found.problems.append(error(None, f"{game} has no PDFs in output/", "run build first"))
        for folder in folders:
            try:
                _verify_folder(project, game, folder, found)
            except LivingRulesError as fault:
                found.problems += fault.diagnostics
    return found


def _recorded_pdfs(folder: Path) -> bool:
    record = read_record(folder)
    return record is not None and any(name.endswith(".pdf") for name in record.stamps)


def _verify_folder(project: Path, game: str, folder: Path, found: Verification) -> None:
    shown = folder.relative_to(project).as_posix()
    record = read_record(folder)
    if record is None:
        found.stale.append(shown)
        raise failure(None, f"{shown} has no record of its view", f"{_BUILD}, or delete the folder")
    [(_, edition)], problems = prepare_games(
        project, [game], lambda _: [record.spec], keep_going=True
    )
    found.problems += [problem for problem in problems if problem.severity == "error"]
    for name, reason in _stale_files(folder, record, inputs_digest(project, game, record.spec)):
        found.stale.append(f"{shown}/{name}")
        found.problems.append(error(None, f"{shown}/{name} is stale: {reason}", _BUILD))
    landed = [landing.change.ref for landing in edition.log]
    for change in landed:
        found.changes.setdefault((game, change), Sighting())
    for name in CARRIERS:
        _verify_document(edition, folder / name, f"{shown}/{name}", name in record.stamps, found)
    for owned in edition.texts():
        if owned.note and owned.note.change not in landed:
            found.changes.setdefault((game, owned.note.change), Sighting()).missing[shown] = None


def _stale_files(folder: Path, record: Record, inputs: str) -> Iterator[tuple[str, str]]:
    for name in sorted({*record.stamps, *(name for name in CARRIERS if (folder / name).exists())}):
        stamp = record.stamps.get(name)
        try:
            content = digest((folder / Path(name).name).read_bytes())
        except (OSError, ValueError):
            yield name, "it was built, but cannot be read now"
            continue
        if stamp is None or stamp.content != content:
            yield name, "it is not the file that the build wrote"
        elif stamp.inputs != inputs:
            yield name, "the game's files or the folder's view have changed since it was built"


def _verify_document(
    edition: Edition, path: Path, shown: str, was_built: bool, found: Verification
) -> None:
    carriers = list(CARRIERS[path.name](edition))
    if not any(carrier.claims for carrier in carriers):
        return
    if not was_built and not path.exists():
        found.problems.append(
            warning(None, f"{shown} was not built, so it is not verified", "build without --only")
        )
        return
    try:
        pages = Pages(read_printed(path, _MARGIN))
    except UnreadablePdf:
        pages = None
    for finding in findings(carriers, pages):
        seen = found.changes.setdefault((edition.game.name, finding.change), Sighting())
        if finding.page:
            seen.places[shown, finding.page] = None
        else:
            seen.missing[shown] = None
            place = edition.game.changes[finding.change].place
            message = f"{finding.change} is missing from {shown}"
            hint = f"{_BUILD}; if it stays missing, look at the project's templates"
            found.problems.append(error(place, message, hint, f"{finding.carrier} {finding.fault}"))
