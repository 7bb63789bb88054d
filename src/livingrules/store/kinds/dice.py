"""`kind: dice`. Its formulas are cells, so that errata can reach them; `dice/` reads them."""

from livingrules.model.book import FORMULA, Column
from livingrules.store.kinds.kind import Kind
from livingrules.store.shapes import Choice, Text


def _columns(*names: str) -> tuple[Column, ...]:
    """Only a title or a text is prose; all else is for the engine to read."""
    return tuple(
        Column(name, name.capitalize(), None if name in ("title", "text") else FORMULA)
        for name in names
    )


DICE = Kind(
    settings={
        "die": Text(may_be_empty=False),
        "column": Text(),
        "compare": Text(),
        "shifts": Choice("way to shift", ("on-chart", "past-chart")),
        "look": Choice("look", ("coloured", "plain", "across")),
    },
    required=("die",),
    parts={
        "inputs": _columns("id", "title", "values", "default"),
        "modifiers": _columns(
            "id", "text", "when", "unless", "add", "shift", "column", "group", "cancels"
        ),
        "bands": _columns("id", "result", "when", "text"),
        "overrides": _columns("id", "result", "when", "text", "optional"),
        "results": _columns("id", "text", "colour"),
        "holes": _columns("id", "when", "text"),
        "examples": _columns("id", "given", "die", "modifier", "total", "result"),
    },
)
