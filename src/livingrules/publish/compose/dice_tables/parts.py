"""Which blocks print for a whole dice table, and for each part that a placeholder can name."""

from livingrules.publish.compose.dice_tables import bands, charts, lists
from livingrules.publish.compose.dice_tables.cells import DiceBlock, DiceCells


def dice_blocks(dice_cells: DiceCells, part: str = "") -> list[DiceBlock]:
    """Overrides go wherever the chart does, which would mislead without them."""
    has_bands = bool(dice_cells.dice.bands)
    chart_has_odds = has_bands and bands.can_be_worked_out(dice_cells.dice)
    blocks = []
    if part in ("", "chart"):
        blocks.append(bands.chart(dice_cells) if has_bands else charts.chart(dice_cells))
    if part == "odds" or not (part or chart_has_odds):
        blocks.append(bands.odds(dice_cells) if has_bands else charts.odds(dice_cells))
    if part in ("", "modifiers"):
        blocks.append(lists.modifiers(dice_cells))
    if part in ("", "chart"):
        blocks.append(lists.overrides(dice_cells))
    if part in ("", "results"):
        blocks.append(lists.results(dice_cells, bands.can_be_worked_out(dice_cells.dice)))
    return [block for block in blocks if block.grid or block.remarks]
