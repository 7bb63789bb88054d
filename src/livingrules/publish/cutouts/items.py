"""What counters and slips share: the paper, and what each cut-out must show."""

from dataclasses import dataclass

# In millimetres: cut-outs are printed at true size.
PAPER_SIZES = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}
POINT = 25.4 / 72


@dataclass(frozen=True)
class Cutout:
    """A slip, a sticker or a face of a counter, stated apart from its layout for checking.

    `anchor` is the named destination at its top left. It carries `changes` (SHEET/ID), and each of
    the plain `texts` stands in it.
    """

    anchor: str
    changes: frozenset[str]
    texts: tuple[str, ...]
