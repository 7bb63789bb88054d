"""Which blocks print for a whole dice table, and for each part that a placeholder can name."""

from livingrules.publish.compose.dice_tables import bands, charts, lists
from livingrules.publish.compose.dice_tables.cells import DiceBlock, DiceCells
from livingrules.publish.compose.plain_chart import PlainChart


def dice_blocks(dice_cells: DiceCells, plain: PlainChart, part: str = "") -> list[DiceBlock]:
    """Overrides go wherever the chart does, which would mislead without them."""
    has_bands = bool(dice_cells.dice.bands)
    chart_has_odds = has_bands and bands.can_be_worked_out(dice_cells.dice)
    blocks = []
    is_plain = dice_cells.dice.is_plain and not has_bands
    if part in ("", "chart") and is_plain:
        die = [charts.die_remark(dice_cells, "")] if dice_cells.setting_mark("die") else []
        remarks = [*die, *charts.hole_remarks(dice_cells)]
        blocks.append(DiceBlock("chart", plain.grid(), remarks, dice_cells.setting_mark("column")))
    elif part in ("", "chart"):
        blocks.append(bands.chart(dice_cells) if has_bands else charts.chart(dice_cells))
    if part == "odds" or not (part or chart_has_odds or is_plain):
        blocks.append(bands.odds(dice_cells) if has_bands else charts.odds(dice_cells))
    if part in ("", "modifiers"):
        blocks.append(lists.modifiers(dice_cells))
    if part in ("", "chart"):
        blocks.append(lists.overrides(dice_cells))
    if part in ("", "results"):
        blocks.append(lists.results(dice_cells, bands.can_be_worked_out(dice_cells.dice)))
    return [block for block in blocks if block.grid or block.remarks]
