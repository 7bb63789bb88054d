"""The names of places in a document: ids in HTML, named destinations in a PDF."""

import re


def anchor(kind: str, name: str) -> str:
    """Such as `rule-8.3` or `table-setup`. Distinct names give distinct, URL-safe anchors."""
    return f"{kind}-" + re.sub(r"[^A-Za-z0-9.-]", lambda match: f"_{ord(match[0]):x}_", name)


def picture_anchor(rule: str, number: int | None = None) -> str:
    """Of a rule's figure; with no number, how all of them start."""
    return f"{anchor('picture', rule)}_{number or ''}"
