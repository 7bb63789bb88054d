"""Displays of a game's parts: many small pictures, whose names make sense only where they stand."""

from itertools import combinations

from livingrules.pdf.geometry import Box, around, covered, gaps
from livingrules.readers.labels import ends_sentence
from livingrules.readers.pdf.figures.labels import Figure
from livingrules.readers.pdf.figures.passages import PagePassages

_FEWEST, _MOST = 8, 120  # pictures
_REACH = 8  # ems between two of them, which leaves room for a name


def with_displays(figures: list[Figure], text: PagePassages) -> list[Figure]:
    """The pictures of each display become one figure, which reaches round their names."""
    if not _FEWEST <= len(figures) <= _MOST:
        return figures
    found = []
    for group in _groups(figures, text):
        display = _display(group, text)
        found += [display] if display else group
    return found


def _display(group: list[Figure], text: PagePassages) -> Figure | None:
    """The group as one figure, if it is large and has a name for at least half its pictures."""
    if len(group) < _FEWEST:
        return None
    art = around(one.art for one in group)
    names = [
        one
        for one in text.of_kind("scrap")
        if one.word_count and art.grown(2 * text.em).holds(*one.box.middle)
        if any(_is_name(one.box, figure.art, text.em) for figure in group)
    ]
    if 2 * len(names) < len(group) or any(ends_sentence(one.text) for one in names):
        return None
    shapes = [shape for one in group for shape in one.shapes]
    return Figure(around([art, *(one.box for one in names)]), shapes, names)


def _is_name(words: Box, art: Box, em: float) -> bool:
    across, down = gaps(words, art)
    return across < 0 and -em / 2 < down < 1.5 * em


def _groups(figures: list[Figure], text: PagePassages) -> list[list[Figure]]:
    """Those that are near one another, in one column and with no prose among them."""
    prose = text.lines("prose", "heading")
    margins = {one.box.left for one in text.of_kind("prose")}
    gutters = [
        x for x in margins if not any(one.art.left < x - 2 < one.art.right for one in figures)
    ]
    groups = {figure: [figure] for figure in figures}
    for one, other in sorted(combinations(figures, 2), key=lambda p: max(gaps(p[0].art, p[1].art))):
        if max(gaps(one.art, other.art)) > _REACH * text.em:
            break
        if groups[one] is groups[other]:
            continue
        both = groups[one] + groups[other]
        box = around(figure.art for figure in both)
        if not (covered(box, prose) or any(box.left < x - 2 < box.right for x in gutters)):
            groups |= dict.fromkeys(both, both)
    return list({id(group): group for group in groups.values()}.values())
