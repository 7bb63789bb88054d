"""`build`: every document of every edition is made before any is published."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from livingrules.jobs.editions import Prepared, compile_games
from livingrules.jobs.output import output_folder, publish_files
from livingrules.jobs.pango import pango_missing
from livingrules.jobs.provenance import RECORD, inputs_digest, updated_record
from livingrules.jobs.site import PAGE, front_page, page_of
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, in_order, unknown
from livingrules.model.game import DOCUMENTS, LATEST, PAPERS, EditionSpec, Game, View
from livingrules.publish.data import edition_data, to_json
from livingrules.publish.documents import PDF_DOCUMENTS, PangoMissing, Setting
from livingrules.publish.excerpt import excerpt_of
from livingrules.store.project import game_names, unread_files


@dataclass(frozen=True)
class BuildReport:
    """The files written, and the warnings. It holds errors only after `keep_going`."""

    files: tuple[Path, ...]
    diagnostics: tuple[Diagnostic, ...]


def custom_edition(
    at: str | None,
    variants: Sequence[str],
    marks: str | None,
    printing: str | None,
    paper: str | None,
) -> EditionSpec | None:
    """The one edition that these options ask for; None, if none is given."""
    if paper not in (None, *PAPERS):
        raise LivingRulesError(unknown(None, "paper size", str(paper), PAPERS))
    if not (at or variants or marks or printing or paper):
        return None
    return EditionSpec("custom", View(at or LATEST, tuple(variants)), marks, printing, paper)


def build(
    project: Path,
    games: Sequence[str] = (),
    custom: EditionSpec | None = None,
    only: Sequence[str] = (),
    keep_going: bool = False,
    on_written: Callable[[Path], None] = lambda path: None,
) -> BuildReport:
    if strays := [
        unknown(None, "document", name, DOCUMENTS) for name in only if name not in DOCUMENTS
    ]:
        raise LivingRulesError(*strays)

    def specs_of(game: Game) -> Iterable[EditionSpec]:
        return [custom] if custom else game.editions.values()

    editions, problems = compile_games(project, games or game_names(project), specs_of, keep_going)
    problems += tuple(unread_files(project))
    files: dict[Path, bytes | None] = {}
    faults: list[Diagnostic] = []
    lacks_pango = False
    built = {output_folder(project, one.edition.game.name, one.spec.name): one for one in editions}
    for folder, prepared in built.items():
        spec, edition = prepared.spec, prepared.edition
        setting = Setting(project, spec.paper or edition.game.paper)
        made: dict[str, bytes | None] = {}
        for document in (name for name in spec.only or DOCUMENTS if name in (only or DOCUMENTS)):
            try:
                name, content = _make(document, prepared, setting)
                made[name] = content
            except PangoMissing:
                lacks_pango = True
            except LivingRulesError as fault:
                faults += fault.diagnostics
        inputs = inputs_digest(project, edition.game.name, spec)
        files |= {folder / name: content for name, content in made.items()}
        files[folder / RECORD] = updated_record(folder, spec, inputs, made)
    if faults:
        raise LivingRulesError(*in_order((*problems, *faults)))
    written = tuple(
        path for path, content in files.items() if content is not None and path.name != RECORD
    )
    front = project / "output" / PAGE
    if any(path.name == PAGE for path in written):
        written += (front,)
    if front in written or front.is_file():  # once there, its list must stay true
        files[front] = front_page(project, files, built)
    publish_files(project, files)
    for path in written:
        on_written(path)
    if lacks_pango:
        raise LivingRulesError(*problems, pango_missing())
    return BuildReport(written, problems)


def _make(document: str, prepared: Prepared, setting: Setting) -> tuple[str, bytes | None]:
    edition = prepared.edition
    if document == "index":
        return PAGE, page_of(setting.project, prepared).encode()
    if document == "rules":
        return "rules.json", to_json(edition_data(edition, excerpt_of(edition))).encode()
    return f"{document}.pdf", PDF_DOCUMENTS[document](edition, setting)
