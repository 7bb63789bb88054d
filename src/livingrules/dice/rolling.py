"""One roll on a dice table, and the odds of all of them."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter

from livingrules.dice.formula import Formula, Number, Value, Values
from livingrules.dice.reading import read_value
from livingrules.dice.table import Case, ChartColumn, ChartRow, DiceTable, Modifier
from livingrules.model.book import UNKNOWN_CELL
from livingrules.model.diagnostics import LivingRulesError, error, failure

_FAR = 10**12  # more columns than any shift can make up


@dataclass(frozen=True)
class Applied:
    """A modifier whose condition holds. It counts unless it is `set_aside` by another."""

    modifier: Modifier
    add: int
    shift: int
    set_aside: Modifier | None = None


@dataclass(frozen=True)
class Situation:
    """All that is known before the die is rolled. `heading` is None if no column fits."""

    values: Values
    applied: tuple[Applied, ...]
    modifier: int
    shift: int
    heading: ChartColumn | None


@dataclass(frozen=True)
class RollOutcome:
    """The outcome of one roll.

    `result` is None where the table gives none, or several: `sources` are those that answer.
    """

    total: int
    result: str | None
    sources: tuple[ChartRow | Case, ...]


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals or name in given:
            message = f"{name} is given twice" if equals else f'"{pair}" sets no input'
            raise failure(None, message, "give each input once, as NAME=VALUE")
        given[name] = value
    return given


def read_roll(dice: DiceTable, typed: str) -> int:
    rolls = list(dice.die.chances)
    roll = read_value(typed, rolls)
    if not isinstance(roll, int):
        raise failure(None, f"the die cannot show {typed}", f"it shows {rolls[0]} to {rolls[-1]}")
    return roll


def read_inputs(
    dice: DiceTable, given: Mapping[str, str], off_variants: Sequence[str] = ()
) -> dict[str, Value]:
    """Typed values, with defaults filled in. Raises at any that is unknown, out of range or needed."""
    values = defaults(dice)
    problems = []
    for name, typed in given.items():
        if name not in dice.inputs:
            allowed = (f"{one.id} ({one.allowed})" for one in dice.inputs.values())
            hint = f"the inputs are: {'; '.join(allowed)}" if dice.inputs else "it has no inputs"
            hint += f"; variants may add more: {', '.join(off_variants)}" if off_variants else ""
            problems.append(error(None, f'table {dice.table.id} has no input "{name}"', hint))
            continue
        values[name] = read_value(typed, dice.inputs[name].values)
        if values[name] is None:
            problems.append(
                error(
                    None,
                    f'{name} cannot be "{typed}"',
                    f"its values are: {dice.inputs[name].allowed}",
                )
            )
    for name in required_inputs(dice):
        if name not in given and values[name] is None:
            hint = f"add {name}=…; its values are: {dice.inputs[name].allowed}"
            problems.append(error(None, f"table {dice.table.id} needs {name}", hint))
    if problems:
        raise LivingRulesError(*problems)
    return values


def defaults(dice: DiceTable) -> dict[str, Value]:
    return {name: one.default for name, one in dice.inputs.items()}


def required_inputs(dice: DiceTable) -> list[str]:
    """Those that choose the column or the band."""
    return inputs_of(dice, [dice.column, *(band.when for band in dice.bands)])


def inputs_of(dice: DiceTable, formulas: Iterable[Formula | None]) -> list[str]:
    names = {name for formula in formulas if formula for name in formula.names}
    return [name for name in dice.inputs if name in names]


def situation(dice: DiceTable, values: Values) -> Situation:
    applied = _applied(dice.modifiers, values)
    counting = [one for one in applied if not one.set_aside]
    shift = sum(one.shift for one in counting)
    named = (one.modifier.column for one in counting if one.modifier.column)
    heading = choose_heading(dice, next(named, dice.column), values, shift)
    return Situation(values, applied, sum(one.add for one in counting), shift, heading)


def resolve(dice: DiceTable, before: Situation, roll: int) -> RollOutcome:
    return outcome(dice, before.values, before.heading, roll, roll + before.modifier)


def odds(dice: DiceTable, before: Situation) -> dict[str | None, Fraction]:
    """The chance of each result that can come up, in the table's order. None is no result."""
    chances: dict[str | None, Fraction] = {}
    for roll, chance in dice.die.chances.items():
        result = resolve(dice, before, roll).result
        chances[result] = chances.get(result, Fraction()) + chance
    order = [*dice.results, *filter(None, chances), None]
    return {result: chances[result] for result in order if result in chances}


def alternatives(dice: DiceTable, before: Situation, roll: int) -> list[Case]:
    """The optional overrides whose result the player may take instead of the table's."""
    known = {**before.values, "roll": roll, "total": roll + before.modifier}
    return [case for case in dice.overrides if case.is_optional and case.when.evaluate(known)]


def alternative_odds(dice: DiceTable, before: Situation) -> dict[str, Fraction]:
    """The chance that each optional result is on offer."""
    chances: dict[str, Fraction] = {}
    for roll, chance in dice.die.chances.items():
        for result in dict.fromkeys(case.result for case in alternatives(dice, before, roll)):
            chances[result] = chances.get(result, Fraction()) + chance
    return chances


def outcome(
    dice: DiceTable, values: Values, heading: ChartColumn | None, roll: int | None, total: int
) -> RollOutcome:
    known = {**values, "roll": roll, "total": total}
    binding = (case for case in dice.overrides if not case.is_optional)
    if override := next((case for case in binding if case.when.evaluate(known)), None):
        return RollOutcome(total, override.result, (override,))
    if dice.bands:
        bands = tuple(band for band in dice.bands if band.when.evaluate(known))
        results = {band.result for band in bands}
        return RollOutcome(total, results.pop() if len(results) == 1 else None, bands)
    ends = [end for line in dice.lines for end in line.totals.ends]
    lines = tuple(line for line in dice.lines if total in line.totals)
    clamped = min(max(total, min(ends)), max(ends))
    lines = lines or tuple(line for line in dice.lines if clamped in line.totals)
    results = {line.results[heading.column.id] for line in lines} if heading else set()
    result = results.pop() if len(results) == 1 else ""
    return RollOutcome(total, None if result in ("", UNKNOWN_CELL) else result, lines)


def choose_heading(
    dice: DiceTable, chooser: Formula | None, values: Values, shift: int = 0
) -> ChartColumn | None:
    """Odds round down to a column. Like totals and shifts, they stop at the table's ends."""
    headings = dice.headings
    if chooser is None:
        return headings[0] if headings else None
    value = chooser.evaluate(values)
    if isinstance(value, str):
        found = [one for one in headings if one.column.id == value]
    elif value is None:
        found = []
    elif ladder := dice.headings_by_odds:
        found = ladder[max(bisect_right(ladder, value, key=itemgetter(0)) - 1, 0)][1]
    else:
        ends = [end for one in headings if one.span for end in one.span.ends] or [value]
        clamped = min(max(value, min(ends)), max(ends))
        found = [one for one in headings if one.span and clamped in one.span]
    if len(found) != 1:
        return None
    position = headings.index(found[0])
    if dice.shifts_past_chart and not isinstance(value, str):
        position += _columns_past(dice, value) * (1 if position else -1)
    return headings[min(max(position + shift, 0), len(headings) - 1)]


def _columns_past(dice: DiceTable, value: Number) -> int:
    """How far beyond the chart a value lies, were there a column for each whole number or ratio."""
    if ladder := dice.headings_by_odds:
        lowest, highest = ladder[0][0], ladder[-1][0]
        if value >= lowest:
            return max(_odds_rank(value) - _odds_rank(highest), 0)
        is_whole = 1 in Fraction(lowest).as_integer_ratio()
        return _odds_rank(lowest) - _odds_rank(value) + (not is_whole)
    ends = [end for one in dice.headings if one.span for end in one.span.ends]
    return max(math.floor(value) - max(ends), min(ends) - math.floor(value), 0)


def _odds_rank(odds: Number) -> int:
    """Odds rounded down, as a step of the series 1:3, 1:2, 1:1, 2:1, 3:1."""
    return (
        math.floor(odds) if odds >= 1 else 2 - math.ceil(1 / Fraction(odds)) if odds > 0 else -_FAR
    )


def _applied(modifiers: Sequence[Modifier], values: Values) -> tuple[Applied, ...]:
    holding = [one for one in modifiers if holds(one, values)]
    aside = {name: one for one in reversed(holding) for name in one.cancels}
    first_of_group: dict[str, Modifier] = {}
    for one in holding:
        if (
            one.group
            and one.id not in aside
            and first_of_group.setdefault(one.group, one) is not one
        ):
            aside[one.id] = first_of_group[one.group]
    return tuple(
        Applied(one, amount(one.add, values), amount(one.shift, values), aside.get(one.id))
        for one in holding
    )


def holds(modifier: Modifier, values: Values) -> bool:
    if modifier.when and not modifier.when.evaluate(values):
        return False
    if modifier.unless and modifier.unless.evaluate(values):
        return False
    amounts = (modifier.add, modifier.shift, modifier.column)
    return all(formula.evaluate(values) is not None for formula in amounts if formula)


def amount(formula: Formula | None, values: Values) -> int:
    """The checks refuse a table in which an amount can be a fraction."""
    return math.floor(formula.evaluate(values)) if formula else 0
