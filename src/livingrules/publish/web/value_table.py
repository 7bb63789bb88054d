"""Data for the page's script, with each distinct value stored once."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any


class ValueTable:
    """A list of distinct values, which the page's script looks up by position."""

    def __init__(self) -> None:
        self.values: list[object] = []
        self._positions: dict[str, int] = {}

    def add(self, value: object) -> int:
        """Its position in `values`."""
        position = self._positions.setdefault(json.dumps(value), len(self.values))
        if position == len(self.values):
            self.values.append(value)
        return position

    def tabulate(
        self, axes: Mapping[str, Sequence[Any]], answer: Callable[[dict[str, Any]], object]
    ) -> dict[str, object]:
        """A function's answers as a tree with a level for each axis. Equal branches are shared."""
        names = list(axes)

        def branch(chosen: dict[str, Any]) -> int:
            if len(chosen) == len(names):
                return self.add(answer(chosen))
            name = names[len(chosen)]
            return self.add([branch({**chosen, name: value}) for value in axes[name]])

        return {"by": names, "root": branch({})}
