"""Looking for a wording in a PDF's text, whatever its line breaks and hyphenation."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from livingrules.pdf.regions import PdfText

Span = tuple[int, int]

_NOT_PRINTED = ("Zs", "Zl", "Zp", "Cc", "Cf")
_UNSEEN = "\ufffc"
_LINE_END_HYPHENS = "\x02\ufffe\u2010"  # what pdfium and WeasyPrint make of them
_HYPHEN_IN_WORD = re.compile(rf"(?<=[^\W\d_])[-{_LINE_END_HYPHENS}]\s*(?=[^\W\d_])")


def _folded(text: str) -> tuple[str, list[int]]:
    """Without white space or hyphens between letters, and where each character came from."""
    dropped = {at for match in _HYPHEN_IN_WORD.finditer(text) for at in range(*match.span())}
    chars: list[str] = []
    offsets: list[int] = []
    for at, char in enumerate(text):
        char = "-" if char in _LINE_END_HYPHENS else char
        if at not in dropped and unicodedata.category(char) not in _NOT_PRINTED:
            plain = unicodedata.normalize("NFKD", char)
            chars += plain
            offsets += [at] * len(plain)
    return "".join(chars), offsets


def contains(text: str, wording: str) -> bool:
    return _folded(wording)[0] in _folded(text)[0]


class SearchablePages:
    """The text of a PDF's pages, prepared for searching."""

    def __init__(self, printed: PdfText) -> None:
        self.printed = printed
        seen = list(printed.text)
        for at in printed.unseen:
            seen[at] = _UNSEEN
        self._text, self._offsets = _folded("".join(seen))
        numbers = [printed.pages[at] for at in self._offsets]
        self._page_starts = [n for n in range(1, len(numbers)) if numbers[n] != numbers[n - 1]]

    def page_of(self, wording: Sequence[str], region: Span) -> int | None:
        """The page on which the wording starts. Its parts must stand whole, and in order."""
        start, end = (bisect_left(self._offsets, at) for at in region)
        first = None
        for part in filter(None, (_folded(part)[0] for part in wording)):
            found = next(self._matches(part, start, end), None) or self._broken(part, start, end)
            if found is None:
                return None
            first, start = found[0] if first is None else first, found[1]
        at = min(start if first is None else first, len(self._offsets) - 1)
        return self.printed.pages[self._offsets[at]] if self._offsets else None

    def unseen(self, region: Span) -> Iterator[tuple[int, str]]:
        """Each run of words there that does not show, with its page."""
        start = region[0]
        hidden = (at in self.printed.unseen for at in range(*region))
        text = self.printed.text[slice(*region)]
        flags = "".join(
            "x" if is_hidden else " " if char.isspace() else "."
            for char, is_hidden in zip(text, hidden, strict=True)
        )
        for run in re.finditer(r"\.*x[.x]*(?: +\.*x[.x]*)*", flags):
            words = " ".join(text[slice(*run.span())].split())
            yield self.printed.pages[start + run.start()], words

    def has_unquoted(self, wording: str, region: Span) -> bool:
        """A list of corrections may quote what was taken out."""
        start, end = (bisect_left(self._offsets, at) for at in region)
        return any(
            self._text[at - 1] != "“" for at, _ in self._matches(_folded(wording)[0], start, end)
        )

    def _matches(self, part: str, start: int, end: int) -> Iterator[Span]:
        at = self._text.find(part, start, end)
        while at >= 0:
            if self._is_edge(at) and self._is_edge(at + len(part)):
                yield at, at + len(part)
            at = self._text.find(part, at + 1, end)

    def _broken(self, part: str, start: int, end: int) -> Span | None:
        """A wide table may stand between the foot of one page and the head of the next."""
        for resume in (at for at in self._page_starts if start < at < end):
            for cut in range(1, len(part)):
                if (
                    self._text.startswith(part[cut:], resume)
                    and (at := self._text.find(part[:cut], start, resume)) >= 0
                ):
                    return at, resume + len(part) - cut
        return None

    def _is_edge(self, at: int) -> bool:
        """So that 2 is not found in 12 or in −2."""
        if not 0 < at < len(self._text):
            return True
        before, after = self._text[at - 1], self._text[at]
        is_spaced = self._offsets[at] - self._offsets[at - 1] > 1
        return is_spaced or not (
            (before.isalnum() and after.isalnum()) or (before in "+-−" and after.isdigit())
        )
