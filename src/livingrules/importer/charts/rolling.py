"""A chart of die rolls as a dice table: where its rolls stand, and how a player picks its column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from livingrules.dice.ranges import Range, read_range
from livingrules.dice.reading import MAX_VALUES, RESERVED
from livingrules.importer.charts.cells import ChartCell, ChartCells, ChartHead, spread, words_in
from livingrules.importer.charts.dice import die_for, names_a_roll, states_dice
from livingrules.importer.charts.names import column_ids, unique
from livingrules.importer.outline import slug
from livingrules.store.yaml.writing import Data

_ODDS = re.compile(
    r"[<>≤≥]?=? ?([0-9]{1,2}(?:\.[0-9]{1,2})?) ?(:|[-–−]|to) ?([1-9][0-9]?(?:\.[0-9])?)(?: ?[-+]| or \w+)?\*?"
)
_FIGURES = "-9 to 9"  # of a modifier or shift that the player gives
_PAST_OPEN_END = 20
_MOST_COLUMNS = 40


@dataclass(frozen=True)
class RolledChart:
    """`cells` have a row for each total, which stands in the column `key`.

    `keys` are those of a dice table's file, and `ids` its columns'.
    """

    cells: ChartCells
    key: int
    ids: list[str]
    keys: dict[str, Data]


def rolled(chart: ChartCells, title: str, lead: str, faces: frozenset[int]) -> RolledChart | None:
    """None unless its rolls stand in just one place, and show their dice.

    `lead` is the paragraph before it.
    """
    found = [
        (cells, key, look, die)
        for cells, key, look in _places_of_rolls(chart, title, lead)
        if (
            die := die_for(
                cells.heads[key].words, cells.column(key), f"{lead} {title} {chart.notes}", faces
            )
        )
    ]
    if len(found) != 1:
        return None
    cells, key, look, die = found[0]
    if len(cells.heads) > _MOST_COLUMNS:
        return None
    ids, chooser = _columns(cells, key)
    inputs: list[dict[str, Data]] = [chooser] if chooser else []
    given = {} if die == "d6d6" else {"modifier": "add"}
    given |= {"shift": "shift"} if chooser and chooser["id"] == "odds" else {}
    inputs += [{"id": n, "title": n.capitalize(), "values": _FIGURES, "default": 0} for n in given]
    keys: dict[str, Data] = {
        "kind": "dice",
        "die": die,
        "look": look,
        "inputs": inputs,
        "column": chooser["id"] if chooser else "",
        "modifiers": [{"id": n, "when": f"{n} != 0", does: n} for n, does in given.items()],
    }
    return RolledChart(cells, key, ids, {name: value for name, value in keys.items() if value})


def looks_rolled(chart: ChartCells, title: str) -> bool:
    """Whether it has rolls, even if they do not show their dice."""
    return any(
        2 * sum(bool(read_range(text)) for text in cells.column(key)) > len(cells.rows)
        for cells, key, _ in _places_of_rolls(chart, title)
    )


def _places_of_rolls(
    chart: ChartCells, title: str, lead: str = ""
) -> list[tuple[ChartCells, int, str]]:
    down = replace(chart, rows=tuple(map(spread, chart.rows)))
    heads = chart.heads
    named = [n for n, head in enumerate(heads) if names_a_roll(head.words)]
    is_over_all = len(heads) > 2 and {*named} >= {*range(1, len(heads))}
    is_bare = not heads[0].words and (
        names_a_roll(title) or states_dice(lead) or bool(_odds(heads[1:]))
    )
    places = []
    if not is_over_all:
        keys = named or [0] * is_bare
        # Rolls may be printed at both edges; two different columns of them are two charts.
        if len({tuple(down.column(key)) for key in keys if read_range(down.rows[0][key].text)}) < 2:
            places += [(down, key, "plain") for key in keys[:1]]
    # A corner heads the figures below it, unless it is divided, as in "Strength / Die".
    is_divided = re.search(r"[/\\|→►▶⇒]", heads[0].words)
    may_head_the_top = is_divided or not any(map(read_range, down.column(0)))
    is_across = is_over_all or ((named == [0] or is_bare) and may_head_the_top)
    if is_across and len({head.under for head in heads[1:]}) == 1:
        places.append((_turned(down), 0, "across"))
    return places


def _turned(chart: ChartCells) -> ChartCells:
    corner, *rolls = chart.heads
    heads = (ChartHead(corner.words, rolls[0].under), *map(ChartHead, chart.column(0)))
    rows = (
        (ChartCell(head.title), *(row[n] for row in chart.rows)) for n, head in enumerate(rolls, 1)
    )
    return replace(chart, heads=heads, rows=tuple(rows))


def _columns(chart: ChartCells, key: int) -> tuple[list[str], dict[str, Data] | None]:
    """The columns' ids, and the input that picks one. Its values are the heads as printed."""
    ids, heads = column_ids(chart), [head for n, head in enumerate(chart.heads) if n != key]
    own, corner = ids.pop(key), words_in(chart.heads[key].title)
    above = {head.under for head in heads}
    title = " ".join(filter(None, above.pop())) if len(above) == 1 else ""
    if not names_a_roll(corner):  # it is blank, or says what stands beside the rolls
        own, title = "roll", title or corner
    if len(heads) == 1 and not heads[0].words:
        ids = ["result"]
    name = slug(title) if title else "column"
    if name in (*RESERVED, "modifier", "shift", "odds") or not re.fullmatch(
        r"[a-z]+(-[a-z]+)?", name
    ):
        name = "column"
    values: list[str] = ids
    if odds := _odds(heads):
        ids, values, name = odds, odds, "odds"
    elif not above - {heads[0].under} and (spans := _spans(heads)):
        ids = [_as_id(span) for span in spans]
        values = [_as_values(span) for span in spans]
    elif all(map(read_range, ids)):  # they would be taken for numbers, and are none
        ids = values = [f"column-{n}" for n in range(1, len(ids) + 1)]
    (own,) = unique([own], taken=ids)
    chooser: dict[str, Data] = {"id": name, "title": title or name.capitalize(), "values": values}
    return [*ids[:key], own, *ids[key:]], chooser if len(heads) > 1 else None


def _odds(heads: Sequence[ChartHead]) -> list[str]:
    """Such as 3:1 for "3-1"; empty unless all the heads are odds, and no two alike."""
    found = [match for head in heads if (match := _ODDS.fullmatch(head.title))]
    odds = [f"{match[1]}:{match[3]}" for match in found]
    # "1-2" and "3-4" are ranges, but "2-1" and "1-1" can only be odds.
    are_odds = any(match[2] == ":" or float(match[1]) >= float(match[3]) for match in found)
    return odds if are_odds and len(set(odds)) == len(heads) > 1 else []


def _spans(heads: Sequence[ChartHead]) -> list[Range]:
    """Empty unless all the heads are numbers or ranges, and no two share a number."""
    spans = [span for head in heads if (span := read_range(head.title))]
    bounds = sorted(map(_bounds, spans))
    is_clear = all(a[1] < b[0] for a, b in pairwise(bounds))
    fits = sum(high - low + 1 for low, high in bounds) <= MAX_VALUES
    are_open_ends = all(
        (span.low is not None or _bounds(span) == bounds[0])
        and (span.high is not None or _bounds(span) == bounds[-1])
        for span in spans
    )
    return spans if len(spans) == len(heads) and is_clear and fits and are_open_ends else []


def _bounds(span: Range) -> tuple[int, int]:
    """An open end goes on for some way, but a chart of positive numbers not below 0."""
    end = span.ends[0]
    low = max(end - _PAST_OPEN_END, 0) if end > 0 else end - _PAST_OPEN_END
    high = span.ends[-1] + _PAST_OPEN_END * (span.high is None)
    return low if span.low is None else span.low, high


def _as_id(span: Range) -> str:
    return f"{span.low}+" if span.high is None else str(span).replace("−", "-").replace("–", "-")


def _as_values(span: Range) -> str:
    return "{} to {}".format(*_bounds(span))
