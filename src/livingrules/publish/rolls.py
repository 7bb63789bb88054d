"""A roll or its odds, explained: what `roll` prints."""

from collections.abc import Iterator
from typing import Any

from livingrules.dice import rolling
from livingrules.dice.rolling import Applied, Situation
from livingrules.dice.table import Case, DiceTable
from livingrules.dice.working import percent, signed

_NO_RESULT = "no result"


def roll_data(dice: DiceTable, before: Situation, roll: int) -> dict[str, Any]:
    found = rolling.resolve(dice, before, roll)
    return {
        **_situation_data(before),
        "die": roll,
        "total": found.total,
        "result": found.result,
        "or": list(dict.fromkeys(one.result for one in rolling.alternatives(dice, before, roll))),
        "explanation": " ".join([*_explanations(dice, before, roll), *_offers(dice, before, roll)]),
    }


def odds_data(dice: DiceTable, before: Situation) -> dict[str, Any]:
    odds = rolling.odds(dice, before)
    return {
        **_situation_data(before),
        "odds": {result: float(chance) for result, chance in odds.items() if result},
        "fractions": {result: str(chance) for result, chance in odds.items() if result},
        "no_result": float(odds.get(None, 0)),
        "or": {name: float(one) for name, one in rolling.alternative_odds(dice, before).items()},
    }


def roll_text(dice: DiceTable, before: Situation, roll: int) -> str:
    data = roll_data(dice, before, roll)
    lines = [
        *_situation_lines(dice, before),
        f"Roll {roll} on {dice.die.name}, total {data['total']}".replace("total -", "total −"),
        f"Result: {', or '.join([data['result'] or _NO_RESULT, *data['or']])}",
        data["explanation"],
    ]
    return "\n".join(filter(None, lines))


def odds_text(dice: DiceTable, before: Situation) -> str:
    odds = {result or _NO_RESULT: chance for result, chance in rolling.odds(dice, before).items()}
    odds |= {f"or {name}": one for name, one in rolling.alternative_odds(dice, before).items()}
    width = max(map(len, odds))
    rows = (
        f"  {result:{width}}  {percent(chance):>6}  {chance}" for result, chance in odds.items()
    )
    return "\n".join([*_situation_lines(dice, before), f"Odds on {dice.die.name}:", *rows])


def effect_in_words(applied: Applied) -> str:
    modifier = applied.modifier
    effects = [signed(applied.add)] if modifier.add else []
    if modifier.shift:
        effects.append(f"{abs(applied.shift)} {'right' if applied.shift > 0 else 'left'}")
    return ", ".join([*effects, *(["column"] if modifier.column else [])])


def _situation_data(before: Situation) -> dict[str, Any]:
    return {
        "modifier": before.modifier,
        "shift": before.shift,
        "column": before.heading.column.id if before.heading else None,
        "modifiers": [
            {
                "id": one.modifier.id,
                "text": one.modifier.text,
                "add": one.add,
                "shift": one.shift,
                "set_aside_by": one.set_aside.id if one.set_aside else None,
            }
            for one in before.applied
        ],
    }


def _situation_lines(dice: DiceTable, before: Situation) -> Iterator[str]:
    column = (
        f", column {before.heading.column.title}"
        if before.heading and len(dice.headings) > 1
        else ""
    )
    yield (dice.table.title.text or dice.table.id) + column
    width = max((len(effect_in_words(one)) for one in before.applied), default=0)
    for one in before.applied:
        aside = f" (not counted, because of: {one.set_aside.text})" if one.set_aside else ""
        yield f"  {effect_in_words(one):>{width}}  {one.modifier.reason}{aside}"
    yield f"Modifier {signed(before.modifier)}"


def _offers(dice: DiceTable, before: Situation, roll: int) -> Iterator[str]:
    for case in rolling.alternatives(dice, before, roll):
        reason = f"{case.text.rstrip('.')}, you" if case.text else "You"
        yield f"{reason} may take {case.result} instead."
        if case.result in dice.results and dice.results[case.result].text:
            yield dice.results[case.result].text


def _explanations(dice: DiceTable, before: Situation, roll: int) -> Iterator[str]:
    found = rolling.resolve(dice, before, roll)
    if found.result is None:
        known = {**before.values, "roll": roll, "total": found.total}
        acknowledged = (hole.text for hole in dice.holes if hole.text and hole.when.evaluate(known))
        yield next(
            acknowledged,
            "The table gives several results here."
            if len(found.sources) > 1
            else "The table gives none here.",
        )
        return
    source = found.sources[0]
    if isinstance(source, Case) and source.text:
        yield source.text.rstrip(".") + "."
    elif not isinstance(source, Case) and found.total not in source.totals:
        yield f"The total is off the table, so row {source.totals} is read."
    if found.result in dice.results and dice.results[found.result].text:
        yield dice.results[found.result].text
