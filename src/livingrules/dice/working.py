"""A dice table worked out for print: the totals of each band, and the odds with no modifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from livingrules.dice import rolling
from livingrules.dice.coverage import combinations, modifier_bounds
from livingrules.dice.formula import Values
from livingrules.dice.ranges import Range, runs
from livingrules.dice.table import ChartColumn, DiceTable, Input

_MARGIN = 40  # totals this far past the die and its modifiers show whether a band has an end


@dataclass(frozen=True)
class Worked:
    """One row of a band table, or one column of a chart. Under None is what has no result.

    `totals` leaves overrides out, as they print beside the table; `odds` takes them in.
    """

    values: Values
    heading: ChartColumn | None
    totals: dict[str | None, list[Range]]
    odds: dict[str | None, Fraction]


def band_inputs(dice: DiceTable) -> list[Input]:
    """The inputs that tell a band table's rows apart."""
    return [dice.inputs[name] for name in rolling.required_inputs(dice)]


def worked_out(dice: DiceTable) -> list[Worked]:
    """A chart's columns, or a row of a band table for each value of its inputs."""
    if not dice.bands:
        return [
            Worked({}, one, {}, _plain_odds(dice, rolling.defaults(dice), one))
            for one in dice.headings
        ]
    least, most = modifier_bounds(dice)
    totals = range(min(dice.die.chances) + least - _MARGIN, max(dice.die.chances) + most + _MARGIN)
    names = rolling.required_inputs(dice)
    return [
        Worked(
            {name: values[name] for name in names},
            None,
            _band_totals(dice, values, totals),
            _plain_odds(dice, values, None),
        )
        for values in combinations(dice, names)
    ]


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _plain_odds(
    dice: DiceTable, values: Values, heading: ChartColumn | None
) -> dict[str | None, Fraction]:
    return rolling.odds(dice, rolling.Situation(values, (), 0, 0, heading))


def _band_totals(
    dice: DiceTable, values: Values, totals: Sequence[int]
) -> dict[str | None, list[Range]]:
    by_result: dict[str | None, list[int]] = {}
    for total in totals:
        known = {**values, "roll": total, "total": total}
        results = {band.result for band in dice.bands if band.when.evaluate(known)}
        by_result.setdefault(results.pop() if len(results) == 1 else None, []).append(total)
    return {
        result: [
            Range(
                None if run.low == totals[0] else run.low,
                None if run.high == totals[-1] else run.high,
            )
            for run in runs(found)
        ]
        for result, found in by_result.items()
    }
