"""What a kind of table adds to the keys that all tables have."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from livingrules.model.book import Column
from livingrules.store.shapes import Shape


@dataclass(frozen=True)
class Kind:
    """A kind of table.

    `settings` end up in `Table.settings`, and `column_settings` in `Column.settings`.

    Each of `parts` is a list of rows under fixed columns, the first of which names the row.
    """

    settings: Mapping[str, Shape] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    column_settings: Mapping[str, Shape] = field(default_factory=dict)
    parts: Mapping[str, tuple[Column, ...]] = field(default_factory=dict)
