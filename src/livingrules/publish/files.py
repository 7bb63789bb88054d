"""The only files that a document may read: the project's, and the built-in templates."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from livingrules.model.diagnostics import Place, failure

# Documents see the project at this address, which is never looked up. A real path would end up in
# the PDF's image names, so the same project would give other bytes in another folder.
PROJECT_URL = "https://project.invalid/"
TEMPLATES = "templates"

_PACKAGE = Path(__file__).resolve().parents[1]
BUILT_IN = (
    _PACKAGE / TEMPLATES if (_PACKAGE / TEMPLATES).is_dir() else _PACKAGE.parents[1] / TEMPLATES
)
FILE_HINT = "keep the file inside the project, and give its path from the file that names it"


_READS: ContextVar[dict[str, str] | None] = ContextVar("reads", default=None)


@contextmanager
def noting_reads() -> Iterator[dict[str, str]]:
    """The digest of each file that documents ask for meanwhile, by its name."""
    reads: dict[str, str] = {}
    before = _READS.set(reads)
    try:
        yield reads
    finally:
        _READS.reset(before)


class Refused(Exception):
    """The message says why, as the end of a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Files:
    project: Path

    def find(self, name: str) -> Path:
        """The file at that path from the project's root; a template may be the built-in one."""
        if (reads := _READS.get()) is not None and name not in reads:
            reads[name] = self.digest(name)
        return self._find(name)

    def digest(self, name: str) -> str:
        try:
            return hashlib.sha256(self._find(name).read_bytes()).hexdigest()
        except (Refused, OSError):
            return ""

    def _find(self, name: str) -> Path:
        candidates = [(self.project, name)]
        if name.startswith(f"{TEMPLATES}/"):
            candidates.append((BUILT_IN, name.removeprefix(f"{TEMPLATES}/")))
        for root, relative in candidates:
            try:
                path = Path(os.path.realpath(root / relative))
                if not path.is_relative_to(root.resolve()):
                    raise Refused("is outside the project")
                if path.is_file():
                    return path
            except (OSError, ValueError) as fault:
                raise Refused("is not a usable file name") from fault
        raise Refused("does not exist")

    def read_url(self, url: str) -> bytes:
        if not url.startswith(PROJECT_URL):
            raise Refused("is outside the project")
        try:
            return self.find(unquote(urlsplit(url).path).removeprefix("/")).read_bytes()
        except OSError as fault:
            raise Refused(f"cannot be read ({fault.strerror})") from fault

    def template(self, name: str) -> str:
        """The text of a template or style sheet."""
        shown = f"{TEMPLATES}/{name}"
        try:
            return self.read_url(PROJECT_URL + quote(shown)).decode("utf-8-sig")
        except Refused as reason:
            raise failure(Place(shown), f"the template {reason}", FILE_HINT) from None
        except UnicodeDecodeError:
            raise failure(Place(shown), "the template is not UTF-8", "save it as UTF-8") from None

    def image_url(self, source: str, place: Place | None) -> str:
        """The address of an image that Markdown names by its path from the project's root."""
        if source.startswith("data:image/"):
            return source
        name = unquote(source)
        try:
            if "://" in source or source.startswith("//"):
                raise Refused("is outside the project, and a build fetches nothing")
            self.find(name)
        except Refused as reason:
            raise failure(place, f'the image "{name}" {reason}', FILE_HINT) from None
        return PROJECT_URL + quote(name)
