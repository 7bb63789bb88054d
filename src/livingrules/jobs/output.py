"""Writing files, so that each is either the old one or the new one, and only where it belongs."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from livingrules.jobs.build.manifest import SOURCES, source_files
from livingrules.model.diagnostics import failure
from livingrules.store.originals import ORIGINALS

_PART = re.compile(r"\.(?:.+\.(?:pdf|html|json)|[0-9a-f]{40})\.[0-9a-f]{12}\.part")
_ABANDONED = 3600  # seconds, after which a half-written file is no running command's


def output_folder(project: Path, game: str, edition: str) -> Path:
    return project / "output" / game / edition


def is_inside(folder: Path, path: Path) -> bool:
    """With every link followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def check_inside(project: Path, *paths: Path) -> None:
    """Refuses a path in the project that a link leads out of it."""
    for path in paths:
        for step in (*reversed(path.relative_to(project).parents), path.relative_to(project)):
            if not is_inside(project, project / step):
                message = f"{project / step} is a link out of the project, so nothing was written"
                raise failure(None, message, "remove the link, or put a copy in its place")


def check_named_output(project: Path, path: Path, inputs: Iterable[Path]) -> None:
    """Refuses an `-o` that is one of the command's inputs, or that a build would read."""
    hint = "name another file with -o"
    if _is_among(path, inputs):
        raise failure(None, f"{path} would be overwritten", hint)
    would_be_read = is_inside(project / "templates", path) or path.suffix in (".yaml", ".yml")
    if would_be_read or _is_among(path, source_files(project, (*SOURCES, ORIGINALS))):
        raise failure(None, f"{path} would replace or join the project’s own files", hint)


def write_inside(project: Path, *steps: Mapping[Path, bytes | None]) -> None:
    """Writes them all aside before any takes its place, in the order given. None removes a file."""
    files = [file for step in steps for file in step.items()]
    check_inside(project, *(path for path, _ in files))
    _replace_all(files)


def write_file(path: Path, content: bytes) -> None:
    """A file that the user named, wherever it is."""
    _replace_all([(path, content)])


@contextmanager
def taking_turns(project: Path) -> Iterator[None]:
    """One process at a time, where folders can be locked. The system frees a killed one's lock."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(project, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def remove_abandoned_parts(project: Path) -> None:
    """What a killed build left half written."""
    for pattern in (".*.part", "*/.*.part", "*/*/.*.part"):
        for part in (project / "output").glob(pattern):
            with suppress(OSError):
                is_ours = _PART.fullmatch(part.name) and is_inside(project, part)
                if is_ours and time.time() - part.stat().st_mtime > _ABANDONED:
                    part.unlink()


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    for other in others:
        with suppress(OSError):  # one of them is not there
            if path.samefile(other):
                return True
    return False


def _replace_all(files: list[tuple[Path, bytes | None]]) -> None:
    staged: dict[int, Path] = {}
    try:
        for turn, (path, content) in enumerate(files):
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[turn] = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
                with staged[turn].open("xb") as file:
                    file.write(content)
        for turn, (path, _) in enumerate(files):
            if turn in staged:
                staged[turn].replace(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as fault:
        hint = "close it if it is open in another program, and check the free space and permissions"
        raise failure(None, f"cannot write {path}: {fault.strerror}", hint) from fault
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink(missing_ok=True)
