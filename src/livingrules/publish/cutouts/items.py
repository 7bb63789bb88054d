"""What a sheet of cut-outs must show, stated apart from its layout so that it can be checked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cutout:
    """A slip, a sticker or a face of a counter.

    `anchor` is the named destination at its top left. It carries `changes` (SHEET/ID), and each of
    the plain `texts` stands in it.
    """

    anchor: str
    changes: frozenset[str]
    texts: tuple[str, ...]
