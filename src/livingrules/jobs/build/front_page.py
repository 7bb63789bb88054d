"""Tells a build's `output/index.html` from a user's. A build's ends with a digest of itself, which is its record."""

import os
from pathlib import Path

from livingrules.jobs.build.cache import Cache
from livingrules.jobs.build.manifest import MANIFEST, digest, read_manifest
from livingrules.jobs.build.ownership import Update
from livingrules.model.diagnostics import Diagnostic, warning

_SEAL = b"\n<!-- livingrules wrote this page: "
_GENERATOR = b'<meta name="generator" content="livingrules">\n<title>Living Rules</title>'


def sealed(page: bytes) -> bytes:
    return page + _SEAL + digest(page).encode() + b" -->\n"


def make_way(front: Path, cache: Cache, update: Update) -> tuple[bool, list[Diagnostic]]:
    """Whether a build may write there, and what it must then say."""
    if not os.path.lexists(front):
        return True, []
    if front.is_symlink() or not front.is_file() or not os.access(front, os.R_OK):
        return False, []
    content = front.read_bytes()
    page = content.replace(b"\r\n", b"\n")  # as git may have changed them
    if _SEAL in page:
        return page == sealed(page.rpartition(_SEAL)[0]), []
    # Earlier versions left no seal, and noted the page's digest only in the cache.
    if noted := cache.front_pages():
        return digest(page) in noted, []
    records = (read_manifest(path.parent) for path in front.parent.glob(f"*/*/{MANIFEST}"))
    if _GENERATOR not in page or not any(one and (one.coming or not one.place) for one in records):
        return False, []
    copy = front.with_name(f"index-{digest(content)[:8]}.html")
    update.files[copy] = content
    message = f"the front page that an earlier livingrules wrote is kept as {copy}"
    return True, [warning(None, message, "delete it, unless you had edited it")]
