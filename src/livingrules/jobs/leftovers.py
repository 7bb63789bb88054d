"""Files in `output/` that an earlier build wrote, and that no longer apply. No other file is touched."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from livingrules.jobs.provenance import RECORD, read_record
from livingrules.model.game import CUSTOM, FILES, Game

_ABANDONED = 3600  # seconds, after which a half-written file is no running build's


def leftovers(project: Path, built: Mapping[str, Game], games: Collection[str]) -> Iterator[Path]:
    """Those of editions and games that are gone, and of documents that an edition no longer asks for."""
    for record in (project / "output").glob(f"*/*/{RECORD}"):
        folder, game = record.parent, built.get(record.parent.parent.name)
        if not folder.resolve().is_relative_to((project / "output").resolve()) or not (
            found := read_record(folder)
        ):
            continue
        spec = game.editions.get(folder.name) if game else None
        is_gone = folder.parent.name not in games or (game and not spec and folder.name != CUSTOM)
        unwanted = [
            name
            for document, name in FILES.items()
            if is_gone or (spec and spec.only and document not in spec.only)
        ]
        yield from (folder / name for name in unwanted if name in found.stamps)
        if is_gone:
            yield record


def tidy(project: Path, removed: Collection[Path]) -> None:
    """Removes emptied folders, and what a killed build left half written."""
    for record in (path for path in removed if path.name == RECORD):
        with suppress(OSError):
            record.parent.rmdir()
            record.parent.parent.rmdir()
    for pattern in (".*.part", "*/.*.part", "*/*/.*.part"):
        for part in (project / "output").glob(pattern):
            with suppress(OSError):
                is_ours = part.parent.resolve().is_relative_to((project / "output").resolve())
                if is_ours and time.time() - part.stat().st_mtime > _ABANDONED:
                    part.unlink()
