"""The odds of a dice table before and after."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from livingrules.dice import rolling
from livingrules.dice.coverage import combinations
from livingrules.dice.formula import Value
from livingrules.dice.reading import read_dice_table
from livingrules.dice.table import DiceTable
from livingrules.model.book import Table
from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.edition import Edition

_MOST_CASES = 24
_MOST_TRIED = 2000
_Odds = dict[str | None, Fraction]
_Given = dict[str, Value]


@dataclass(frozen=True)
class OddsDiff:
    """The odds for one setting of the inputs. A side is empty if no table can be rolled so there.

    `against` is the table that a new one stands in for.
    """

    given: _Given
    column: str
    before: _Odds
    after: _Odds
    against: Table | None


def odds_diffs(
    before: Table | None, after: Table | None, old: Edition, new: Edition
) -> Iterator[OddsDiff]:
    """For each column or band, and for each modifier alone, wherever the odds differ."""
    against = old.tables.get(after.setting("compare")) if after and not before else None
    was, now = _read(before or against, old), _read(after, new)
    if now is None:
        return
    plain = _plain_cases(now)
    cases = (_diff(given, was, now, against) for given in plain)
    found = [case for case in cases if case.before != case.after]
    # A modifier gets one line, for the first column in which it makes a difference of its own.
    for trigger in _triggers(was, now) if before and was else ():
        for given in plain:
            case = _diff(given | trigger, was, now, None)
            is_news = not any(one.given == given for one in found) or _effect(
                was, case.given
            ) != _effect(now, case.given)
            if case.before != case.after and is_news:
                found += [case] * (case not in found)
                break
    yield from found[:_MOST_CASES]


def _effect(dice: DiceTable | None, given: _Given) -> tuple[int, int] | None:
    situation = rolling.situation(dice, rolling.defaults(dice) | given) if dice else None
    return (situation.modifier, situation.shift) if situation else None


def _read(table: Table | None, edition: Edition) -> DiceTable | None:
    try:
        return read_dice_table(table, edition) if table and table.kind == "dice" else None
    except LivingRulesError:
        return None  # an old version that `check` will speak of


def _plain_cases(dice: DiceTable) -> list[_Given]:
    """One setting of the needed inputs for each column, or each for a band table."""
    names = [name for name in rolling.required_inputs(dice) if dice.inputs[name].default is None]
    cases: dict[object, _Given] = {}
    for values in combinations(dice, names):
        given = {name: values[name] for name in names}
        heading = rolling.situation(dice, values).heading
        cases.setdefault(heading.column.id if heading else str(given), given)
    return list(cases.values())


def _triggers(was: DiceTable, now: DiceTable) -> list[_Given]:
    """For each modifier, the first setting of its own inputs under which it applies."""
    found = []
    for dice in (now, was):
        for modifier in dice.modifiers:
            names = rolling.inputs_of(
                dice, [modifier.when, modifier.add, modifier.shift, modifier.column]
            )
            for values in islice(combinations(dice, names), _MOST_TRIED):
                amounts = (modifier.add, modifier.shift)
                if rolling.holds(modifier, values) and (
                    modifier.column or any(rolling.amount(a, values) for a in amounts)
                ):
                    found.append({name: values[name] for name in names if values[name] is not None})
                    break
    return found


def _diff(given: _Given, was: DiceTable | None, now: DiceTable, against: Table | None) -> OddsDiff:
    def odds(dice: DiceTable | None) -> _Odds:
        values = rolling.defaults(dice) | given if dice else {}
        if dice is None or any(values[name] is None for name in rolling.required_inputs(dice)):
            return {}
        values = {
            name: value if value in dice.inputs[name].values else None
            for name, value in values.items()
            if name in dice.inputs
        }
        return rolling.odds(dice, rolling.situation(dice, values))

    heading = rolling.situation(now, rolling.defaults(now) | given).heading
    return OddsDiff(
        given,
        heading.column.title if heading and len(now.headings) > 1 else "",
        odds(was),
        odds(now),
        against,
    )
