"""The names by which errata find a chart's columns and rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from textwrap import shorten

from livingrules.importer.charts.cells import ChartCells, words_in
from livingrules.importer.outline import slug

_LONGEST_KEY = 48
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAME = re.compile(r"(?=.*[^\W\d_]{2})\S+(?: \S+){0,3}")
_FILLED = 0.75  # of its cells, in a column that names the rows


def unique(names: Iterable[str], form: str = "{}-{}", taken: Iterable[str] = ()) -> list[str]:
    """A name that comes again gets a number, whatever its letter case."""
    wanted, used, found = list(names), {name.casefold() for name in taken}, []
    reserved, turns = {name.casefold() for name in wanted}, Counter[str]()
    for name in wanted:
        new = name
        while new.casefold() in used or (new != name and new.casefold() in reserved):
            turns[name] += 1
            new = form.format(name, turns[name] + 1)
        used.add(new.casefold())
        found.append(new)
    return found


def column_ids(chart: ChartCells) -> list[str]:
    """Titles that are alike are told apart by the heads above them, or else by words in brackets."""
    whole = [(words_in(head.title), words_in(head.words)) for head in chart.heads]
    forms = [
        [_id(one) for one in (*(_ASIDE.sub("", text) for text in texts), *texts)] for texts in whole
    ]
    uses = Counter(form for own in forms for form in set(own))
    names = (next((form for form in own if form and uses[form] == 1), own[-1]) for own in forms)
    return unique(name or f"column-{n}" for n, name in enumerate(names, 1))


def row_names(chart: ChartCells) -> tuple[int | None, list[str]]:
    """The column that names the rows as it stands, if one does, and the names."""
    columns = [[words_in(text) for text in chart.column(n)] for n in range(len(chart.heads))]
    filled = [n for n, texts in enumerate(columns) if sum(map(bool, texts)) >= _FILLED * len(texts)]
    lead = next(iter(filled), 0)
    names = columns[lead]
    if not _are_distinct(names) and lead + 1 < len(columns):
        # A side or a kind often comes first, and then the name.
        pairs = list(zip(names, columns[lead + 1], strict=True))
        seconds, uses = [second or first for first, second in pairs], Counter(names)
        if _are_distinct(seconds) and all(_NAME.fullmatch(one) for one in seconds):
            lead, names = lead + 1, seconds
        else:
            names = [a if a and uses[a] == 1 else f"{a} {b}".strip() for a, b in pairs]
    if (
        _are_distinct(names)
        and names == chart.column(lead)
        and max(map(len, names)) <= _LONGEST_KEY
    ):
        return lead, names
    short = (shorten(name, _LONGEST_KEY, placeholder="") for name in names)
    return None, unique((name or f"row {n}" for n, name in enumerate(short, 1)), "{} ({})")


def _are_distinct(names: Sequence[str]) -> bool:
    return all(names) and len(set(names)) == len(names)


def _id(title: str) -> str:
    """Figures stay as they are, since "+1" and "−1" differ in no letter."""
    if re.search(r"[^\W\d_]", title):
        return slug(title).removeprefix("section-" * (not title.lower().startswith("section")))
    plain = re.sub("[−–—]", "-", "".join(title.split()))
    return re.sub("[,;{}]", "/", plain)
