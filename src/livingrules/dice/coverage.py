"""Where a dice table gives no result, or more than one, over its inputs' ranges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from livingrules.dice import rolling
from livingrules.dice.formula import Value, Values
from livingrules.dice.table import Case, ChartColumn, ChartRow, DiceTable
from livingrules.model.book import UNKNOWN_CELL
from livingrules.model.diagnostics import failure

MAX_CASES = 200_000


@dataclass(frozen=True)
class Fault:
    """A total with no result or, if there are `rivals`, with several. No total: no column fits."""

    values: Values
    heading: ChartColumn | None
    total: int | None
    rivals: tuple[ChartRow | Case, ...] = ()
    acknowledged: Case | None = None


def combinations(
    dice: DiceTable, names: Sequence[str], times: int = 1
) -> Iterator[dict[str, Value]]:
    """Every way to give those inputs. One that the table can do without is also left out."""
    required = rolling.required_inputs(dice)
    choices: list[Sequence[Value]] = [
        one.values if one.id in required or one.default is not None else (None, *one.values)
        for one in map(dice.inputs.__getitem__, names)
    ]
    if math.prod(map(len, choices)) * times > MAX_CASES:
        message = f"table {dice.table.id} has more than {MAX_CASES:,} cases to check"
        raise failure(
            dice.table.place, message, f"narrow the ranges of {', '.join(names) or 'its modifiers'}"
        )
    return (
        rolling.defaults(dice) | dict(zip(names, choice, strict=True))
        for choice in product(*choices)
    )


def modifier_bounds(dice: DiceTable) -> tuple[int, int]:
    """The least and the most that the modifiers could add, were they free of each other."""
    by_group: dict[tuple[str, str], list[int]] = {}
    for modifier in dice.modifiers:
        amounts = by_group.setdefault((modifier.group, "" if modifier.group else modifier.id), [0])
        for values in combinations(dice, rolling.inputs_of(dice, [modifier.add, modifier.shift])):
            add, shift = (
                formula.evaluate(values) or 0 if formula else 0
                for formula in (modifier.add, modifier.shift)
            )
            if add % 1 or shift % 1:
                message = f"table {dice.table.id}: modifier {modifier.id} can be a fraction"
                raise failure(
                    modifier.row.place, message, "say how it rounds, with floor(…) or ceil(…)"
                )
            amounts.append(int(add))
    return sum(map(min, by_group.values())), sum(map(max, by_group.values()))


def faults(dice: DiceTable) -> Iterator[Fault]:
    yield from _unchosen_columns(dice)
    least, most = modifier_bounds(dice)
    rolls = list(dice.die.chances)
    conditions = [case.when for case in (*dice.bands, *dice.overrides, *dice.holes)]
    names = rolling.inputs_of(dice, conditions)
    if dice.die.has_gaps or any("roll" in condition.names for condition in conditions):
        spans = {roll: range(roll + least, roll + most + 1) for roll in rolls}
    else:
        spans = {rolls[0]: range(rolls[0] + least, rolls[-1] + most + 1)}
    headings: Sequence[ChartColumn | None] = dice.headings or [None]
    times = sum(span.stop - span.start for span in spans.values()) * len(headings)
    for values in combinations(dice, names, times):
        # Where the inputs at hand decide the column, only that one is open to them.
        is_fixed = (
            dice.column
            and dice.column.names <= set(names)
            and not any(m.shift or m.column for m in dice.modifiers)
        )
        for heading in (
            [rolling.choose_heading(dice, dice.column, values)] if is_fixed else headings
        ):
            for roll, totals in spans.items():
                yield from filter(
                    None, (_fault(dice, values, heading, roll, total) for total in totals)
                )


def _fault(
    dice: DiceTable, values: Values, heading: ChartColumn | None, roll: int, total: int
) -> Fault | None:
    found = rolling.outcome(dice, values, heading, roll, total)
    if len(found.sources) == 1:
        [source] = found.sources
        if (
            isinstance(source, Case)
            or not heading
            or source.results[heading.column.id] == UNKNOWN_CELL
            or found.result
            or dice.is_plain  # a cell that was printed blank
        ):
            return None
    rivals = found.sources if len(found.sources) > 1 else ()
    return Fault(
        values,
        heading,
        total,
        rivals,
        _acknowledgement(dice, {**values, "roll": roll, "total": total}),
    )


def _unchosen_columns(dice: DiceTable) -> Iterator[Fault]:
    for modifier in [None, *(one for one in dice.modifiers if one.column)] if dice.headings else ():
        chooser = modifier.column if modifier else dice.column
        formulas = [chooser, *((modifier.when, modifier.unless) if modifier else ())]
        for values in combinations(dice, rolling.inputs_of(dice, formulas)):
            if (not modifier or rolling.holds(modifier, values)) and not rolling.choose_heading(
                dice, chooser, values
            ):
                yield Fault(values, None, None, acknowledged=_acknowledgement(dice, values))


def _acknowledgement(dice: DiceTable, known: Values) -> Case | None:
    return next((hole for hole in dice.holes if hole.when.evaluate(known)), None)
