"""`kind: aid`."""

import re

from livingrules.store.kinds.kind import Kind
from livingrules.store.shapes import Choice, Constrained

AID = Kind(
    settings={
        "orientation": Choice("orientation", ("portrait", "landscape")),
        "pages": Constrained(
            "a number of pages",
            re.compile(r"[1-9][0-9]?|fewest").fullmatch,
            'give 1 to 99, or "fewest"',
        ),
        "corrections": Choice("list of corrections", ("none", "card", "game")),
    }
)
