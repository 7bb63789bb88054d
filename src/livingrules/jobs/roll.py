"""`roll`: a dice table of one view, with its inputs set."""

import random
from collections.abc import Mapping

from livingrules.dice import rolling
from livingrules.dice.reading import read_dice_table
from livingrules.dice.table import DiceTable
from livingrules.model.diagnostics import LivingRulesError, failure, unknown
from livingrules.model.edition import Edition


def set_up_roll(
    edition: Edition, name: str, given: Mapping[str, str]
) -> tuple[DiceTable, rolling.Situation]:
    tables = {t.id: t for t in edition.tables.values() if t.kind == "dice" and not t.deleted_by}
    if name not in tables:
        variants = [t.variant for t in edition.game.tables if t.id == name and t.variant]
        variants += [variant.name for variant in edition.off_variants.get(("table", name), ())]
        if variants and name not in edition.tables:
            raise failure(
                None, f"table {name} exists only in a variant", f"add --with {variants[0]}"
            )
        raise LivingRulesError(unknown(None, "dice table", name, tables))
    dice = read_dice_table(tables[name], edition)
    others = [variant.name for variant in edition.off_variants.get(("table", name), ())]
    return dice, rolling.situation(dice, rolling.read_inputs(dice, given, others))


def natural_roll(dice: DiceTable, typed: str | None) -> int:
    """The roll that was made at the table, or else one made here."""
    if typed is not None:
        return rolling.read_roll(dice, typed)
    chances = dice.die.chances
    return random.choices(list(chances), [float(chance) for chance in chances.values()])[0]
