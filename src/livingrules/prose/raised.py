"""Raised and lowered text in characters that keep its meaning, so that 5² never reads 52."""

import re
import unicodedata
from typing import Literal

Shift = Literal["", "raised", "lowered"]

_SIGNS = "0123456789+-−–=()"
_RAISED = dict(
    zip(
        _SIGNS + "abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
_LOWERED = dict(
    zip(_SIGNS + "aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_ORDINAL = re.compile(r"st|nd|rd|th|e|er|re|[eè]me|o|tm", re.I)
_FRACTION = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4})[/⁄]([₀-₉]{1,4})")
_VULGAR = {unicodedata.normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}


def shifted(text: str, shift: Shift) -> str:
    """Where Unicode has no such letters, a caret or an underscore stands before the text."""
    core = text.strip()
    is_prose = len(re.findall(r"[^\W\d]{2,}", core)) > 1  # merely set small
    if not shift or is_prose or (shift == "raised" and _ORDINAL.fullmatch(core)):
        return text
    forms = _RAISED if shift == "raised" else _LOWERED
    if all(char in forms or not char.isalnum() for char in core):
        return text.translate(str.maketrans(forms))
    return text.replace(core, ("^" if shift == "raised" else "_") + grouped(core))


def grouped(term: str) -> str:
    """In brackets, unless it is one word or number."""
    return term if re.fullmatch(r"[\w.]*|\([^()]*\)", term) else f"({term})"


def fraction(above: str, below: str) -> str:
    """One that cannot run into a whole number before it."""
    if (above + below).isdecimal():
        raised = f"{shifted(above, 'raised')}⁄{shifted(below, 'lowered')}"
        return _VULGAR.get(f"{above}⁄{below}", raised)
    return f"{grouped(above)}/{grouped(below)}"


def with_fractions(text: str) -> str:
    """¹/₂ as ½."""
    return _FRACTION.sub(
        lambda found: fraction(*(unicodedata.normalize("NFKC", part) for part in found.groups())),
        text,
    )
