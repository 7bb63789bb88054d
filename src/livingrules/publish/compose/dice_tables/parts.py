"""Which blocks print for a whole dice table, and for each part that a placeholder can name."""

from livingrules.publish.compose.dice_tables import bands, charts, lists
from livingrules.publish.compose.dice_tables.cells import Block, Pen


def dice_blocks(pen: Pen, part: str = "") -> list[Block]:
    """Overrides go wherever the chart does, which would mislead without them."""
    has_bands = bool(pen.dice.bands)
    chart_has_odds = has_bands and bands.can_be_worked_out(pen.dice)
    blocks = []
    if part in ("", "chart"):
        blocks.append(bands.chart(pen) if has_bands else charts.chart(pen))
    if part == "odds" or not (part or chart_has_odds):
        blocks.append(bands.odds(pen) if has_bands else charts.odds(pen))
    if part in ("", "modifiers"):
        blocks.append(lists.modifiers(pen))
    if part in ("", "chart"):
        blocks.append(lists.overrides(pen))
    if part in ("", "results"):
        blocks.append(lists.results(pen, bands.can_be_worked_out(pen.dice)))
    return [block for block in blocks if block.grid or block.remarks]
