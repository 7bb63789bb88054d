"""What a field shows when the file holds only its code, as Word works some out afresh each time."""

import re

from livingrules.prose.raised import fraction, grouped, shifted
from livingrules.prose.symbol_fonts import in_font
from livingrules.readers.docx.numbering import WordNumbering, in_word_style
from livingrules.readers.labels import whole_number

NUMBERS = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM")
_SHOW_NOTHING = ("", "XE", "TC", "TA", "RD", "SET", "ASK", "ADVANCE", "PRIVATE", "ADDIN", "TOC")
_STYLES = {
    "1": "decimal",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
}
# The nine levels of Word's own lists, each shown by its first number.
_LISTS = {
    "numberdefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "outlinedefault": "I. A. 1. a) (1) (a) (i) (a) (i)",
}
_INNERMOST_SWITCH = re.compile(r"\\([a-z])((?:\s*\\[a-z]+\s*[0-9]*)*)\s*\(([^()]*)\)", re.I)
_LONGEST_CODE = 1000


def field_name(code: str) -> str:
    return "".join(code.split()[:1]).upper()


class WordFields:
    """The counts of the fields that are numbers."""

    def __init__(self, numbering: WordNumbering) -> None:
        self._numbering = numbering
        self._counts: dict[str, list[int]] = {}
        self._heading_level = 0

    def shown(self, code: str, heading_rank: int) -> str | None:
        """None if it cannot be worked out. Ask once for each, in order."""
        name, rest = field_name(code), " ".join(code[:_LONGEST_CODE].split()[1:])
        if name in NUMBERS:
            return self._number(name, rest, heading_rank)
        if name == "EQ":
            return _equation(rest)
        if name == "SYMBOL" and (
            found := re.match(r"0x[0-9a-fA-F]{1,4}\b|[1-9][0-9]{1,3}\b", rest)
        ):
            font, number = re.search(r'\\f\s*"?([^"\\]+)', rest), int(found[0], 0)
            is_character = number >= 32 and not 0xD800 <= number < 0xE000
            return in_font(chr(number), font[1].strip() if font else "") if is_character else None
        if name in ("MACROBUTTON", "GOTOBUTTON"):
            return rest.partition(" ")[2]
        return "☐" if name == "FORMCHECKBOX" else "" if name in _SHOW_NOTHING else None

    def _number(self, name: str, switches: str, heading_rank: int) -> str | None:
        def switch(letter: str) -> int:
            return whole_number("".join(re.findall(rf"\\{letter}\s*([0-9]+)", switches)[:1]), 0)

        if name == "LISTNUM":
            kind = switches.partition("\\")[0].strip(' "').lower()
            if kind not in (*_LISTS, "legaldefault"):
                return self._numbering.count_within(kind, switch("l"))
            level = switch("l") or len(self._counts.get(kind, ())) or 1
        else:  # body text counts one level below the numbered heading above it
            kind = {"AUTONUMLGL": "legaldefault", "AUTONUMOUT": "outlinedefault"}.get(name, "")
            self._heading_level = heading_rank or self._heading_level
            level = heading_rank or self._heading_level + 1
        level = min(level, 9)
        counts = self._counts.setdefault(kind, [])
        del counts[level:]
        counts += [1] * (level - 1 - len(counts))
        counts += [0] * (level - len(counts))
        counts[-1] = (name == "LISTNUM" and switch("s")) or counts[-1] + 1
        if kind in _LISTS:
            first = _LISTS[kind].split()[level - 1]
            return re.sub(r"\w", lambda sign: in_word_style(counts[-1], _STYLES[sign[0]]), first)
        return ".".join(map(str, counts if kind else counts[-1:])) + "." * ("\\e" not in switches)


def _equation(code: str) -> str | None:
    def solved(found: re.Match[str]) -> str:
        switch, options = found[1].lower(), found[2].lower()
        *before, last = (part.strip() for part in re.split("[,;]", found[3]))
        if switch == "f" and len(before) == 1:
            text = fraction(before[0], last)
        elif switch == "r":
            text = f"{shifted(''.join(before), 'raised')}√{grouped(last)}"
        elif switch == "s" and not before:
            text = shifted(last, "lowered" if "\\do" in options else "raised")
        elif switch in "bx" and not options:
            text = f"({found[3]})" if switch == "b" else found[3]
        else:
            return found[0]
        return text.replace("(", "\0").replace(")", "\1")  # so that the switch around it matches

    while (simpler := _INNERMOST_SWITCH.sub(solved, code)) != code:
        code = simpler
    return None if "\\" in code else code.replace("\0", "(").replace("\1", ")")
