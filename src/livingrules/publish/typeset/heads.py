"""A table's head above its rows in every column.

When a row is taller than the room under the head, WeasyPrint leaves the head out to make room.
"""

from typing import Any

from livingrules.publish.typeset.layers import Box


def keep_table_heads() -> None:
    from weasyprint.layout import block

    general = block.table_layout

    def table_layout(context: Any, table: Box, *others: Any) -> Any:
        result = general(context, table, *others)
        if result[0] is None or _has_head(result[0]) or not _has_head(table):
            return result
        # Under a head, it splits the first row only for a body that asks not to be broken.
        styles = {group: group.style for group in table.children[1:]}
        for group in styles:
            group.style = group.style.copy()
            group.style["break_inside"] = "avoid"
        result = general(context, table, *others)
        for group, style in styles.items():
            group.style = style
        return result

    block.table_layout = table_layout


def _has_head(table: Box) -> bool:
    return any(group.is_header for group in table.children[:1])
