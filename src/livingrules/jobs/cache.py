"""Results of earlier builds, in `output/.cache`. Whatever is amiss with one, it counts as absent."""

import hashlib
import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from livingrules.jobs.machine import fingerprint
from livingrules.jobs.output import publish_files
from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.files import Files

FOLDER = ".cache"
_SPARE_BYTES = 32 * 2**20  # kept beyond what the last build used
_MOST_BYTES = 256 * 2**20  # in one entry


class Cache:
    """An entry holds while the templates, fonts and images in its `reads` are as they were."""

    def __init__(self, project: Path, is_read: bool = True) -> None:
        self._project, self._is_read = project, is_read
        self._folder = project / "output" / FOLDER
        self._digest_of = cache(Files(project).digest)
        self._used: set[str] = set()
        self.reads: dict[str, str] = {}
        # The place is part of every key, so that a cache that came with a stranger's files is never used.
        self._salt = f"{fingerprint()} {project.resolve()} {project.stat().st_ino if project.is_dir() else 0}"

    def key(self, *parts: object) -> str:
        return hashlib.sha256(repr((self._salt, parts)).encode(errors="surrogatepass")).hexdigest()[
            :40
        ]

    def get(self, key: str) -> Any:
        path = self._folder / key
        with suppress(OSError, ValueError, TypeError, AttributeError, zlib.error, RecursionError):
            if self._is_read and path.is_file() and not path.is_symlink():
                unpacker = zlib.decompressobj()
                own, reads, value = json.loads(unpacker.decompress(path.read_bytes(), _MOST_BYTES))
                is_whole = unpacker.eof and own == key  # zlib has then checked its sum
                if is_whole and all(self._digest_of(name) == was for name, was in reads.items()):
                    self.reads |= reads
                    self._used.add(key)
                    return value
        return None

    def store(self, entries: Mapping[str, Any]) -> None:
        """A build that cannot keep its cache has still succeeded."""
        with suppress(OSError, LivingRulesError):
            for key, value in entries.items():
                packed = zlib.compress(json.dumps([key, self.reads, value]).encode(), 1)
                publish_files(self._project, {self._folder / key: packed})
            self._used.update(entries)
            self._prune()

    def _prune(self) -> None:
        if self._folder.is_symlink():
            return
        spare = [entry for entry in os.scandir(self._folder) if entry.name not in self._used]
        total = 0
        for entry in sorted(spare, key=lambda entry: -entry.stat().st_mtime):
            total += entry.stat().st_size
            if total > _SPARE_BYTES:
                Path(entry).unlink()
