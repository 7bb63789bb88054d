"""Word's automatic numbers, which the file does not hold."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from livingrules.readers.docx.package import is_on, value
from livingrules.readers.docx.styles import WordStyles
from livingrules.readers.labels import spelled, whole_number

_LEVELS = range(9)
_STYLES = {
    "lowerRoman": "lower-roman",
    "upperRoman": "upper-roman",
    "decimalZero": "decimal-leading-zero",
}


@dataclass(frozen=True)
class Number:
    """`label` is None for a bullet. `definition` has the label's look."""

    label: str | None
    level: int
    definition: Element


@dataclass
class _List:
    """`counts` are shared by all lists of one abstract definition."""

    levels: dict[int, Element]
    counts: dict[int, int]
    restarts: dict[int, int]


class WordNumbering:
    """A Word file's lists, with the number that each has reached."""

    def __init__(self, root: Element, styles: WordStyles) -> None:
        self._styles = styles
        self._abstract = {one.get("abstractNumId"): one for one in root.findall("abstractNum")}
        self._linked = {value(one, "styleLink"): one for one in self._abstract.values()}
        self._counts: dict[Element, dict[int, int]] = {}
        self._last: tuple[_List, int] | None = None
        self._lists = {one.get("numId"): self._list(one) for one in root.findall("num")}

    def _list(self, num: Element) -> _List:
        abstract = self._abstract.get(value(num, "abstractNumId"), num)
        if link := value(abstract, "numStyleLink"):
            abstract = self._linked.get(link, abstract)
        levels = {_index(level): level for level in abstract.findall("lvl")}
        restarts = {}
        for override in num.findall("lvlOverride"):
            levels |= {_index(override): level for level in override.findall("lvl")}
            if start := value(override, "startOverride"):
                restarts[_index(override)] = whole_number(start, 1)
        return _List(levels, self._counts.setdefault(abstract, {}), restarts)

    def count(self, paragraph: Element) -> Number | None:
        """The paragraph's number. Ask once for each, in order."""
        style = self._styles.of(paragraph)
        named = value(paragraph, "pPr/numPr/numId")
        found = self._lists.get(named or self._styles.inherited(style, "pPr/numPr/numId") or "0")
        if found is None:
            return None
        level = whole_number(value(paragraph, "pPr/numPr/ilvl"), self._level_of(style, found))
        self._last = found, level
        return self._next(found, level)

    def count_within(self, name: str, level: int) -> str | None:
        """The label of a LISTNUM field. With no name, it goes on with the last paragraph's list.

        `level` counts from 1; 0 is the one below that paragraph's.
        """
        found, outer = self._last or (None, -1)
        if name:
            named = [
                one for one in self._abstract.values() if (value(one, "name") or "").lower() == name
            ]
            counts = self._counts.get(named[0]) if named else None
            found = next((one for one in self._lists.values() if one.counts is counts), None)
        number = found and self._next(found, level - 1 if level else outer + 1)
        return number.label if number else None

    def _next(self, found: _List, level: int) -> Number | None:
        if level not in found.levels or level not in _LEVELS:
            return None
        _advance(found, level)
        definition = found.levels[level]
        if value(definition, ".//numFmt") == "bullet":
            return Number(None, level, definition)
        is_legal = is_on(value(definition, "isLgl"))
        pattern = (value(definition, "lvlText") or "")[:200]
        label = re.sub("%([1-9])", lambda at: _shown(found, int(at[1]) - 1, is_legal), pattern)
        return Number(label, level, definition)

    def _level_of(self, style: str | None, found: _List) -> int:
        tied = {value(definition, "pStyle"): level for level, definition in found.levels.items()}
        for holder in self._styles.chain(style):
            if holder.get("styleId") in tied:
                return tied[holder.get("styleId")]
            if typed := value(holder, "pPr/numPr/ilvl"):
                return whole_number(typed, 0)
        return 0


def _index(level: Element) -> int:
    return whole_number(level.get("ilvl"), 0)


def _start(found: _List, level: int) -> int:
    return whole_number(value(found.levels.get(level), "start"), 0)


def _advance(found: _List, level: int) -> None:
    counts = found.counts
    for outer in range(level):  # a level that is skipped counts as used
        if outer not in counts:
            counts[outer] = found.restarts.pop(outer, _start(found, outer))
    usual = counts[level] + 1 if level in counts else _start(found, level)
    counts[level] = found.restarts.pop(level, usual)
    for inner in _LEVELS[level + 1 :]:
        if level < whole_number(value(found.levels.get(inner), "lvlRestart"), inner):
            counts.pop(inner, None)


def _shown(found: _List, level: int, is_legal: bool) -> str:
    number = found.counts.get(level, _start(found, level))
    style = value(found.levels.get(level), ".//numFmt") or ""
    return in_word_style(number, "decimal" if is_legal and style != "decimalZero" else style)


def in_word_style(number: int, style: str) -> str:
    if style in ("lowerLetter", "upperLetter") and 0 < number < 800:
        rounds, letter = divmod(number - 1, 26)  # z is followed by aa, bb
        return chr(ord("a" if style == "lowerLetter" else "A") + letter) * (rounds + 1)
    if style == "ordinal":
        last = 0 if number % 100 in (11, 12, 13) else number % 10
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    return "" if style == "none" else spelled(number, _STYLES.get(style, "decimal"))
