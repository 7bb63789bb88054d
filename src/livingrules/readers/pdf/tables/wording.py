"""A cell's or a note's lines as one text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from livingrules.readers.blocks import Run, Runs, merged, sliced, text_of
from livingrules.readers.pdf.regions import PageLayout

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐\u00ad]$")


class CellJoiner:
    """The pages' own words say which hyphens at the ends of lines are real."""

    def __init__(self, layouts: Sequence[PageLayout]) -> None:
        self._pages = [layout.page for layout in layouts]

    @cached_property
    def _known(self) -> set[str]:
        text = " ".join(
            word.text for page in self._pages for word in (*page.words, *page.sideways)
        ).lower()
        return set(_WORD.findall(re.sub(r"\w+[-‐\u00ad] \w+", " ", text)))

    def joined(self, lines: Iterable[Runs]) -> Runs:
        runs: Runs = ()
        for line in lines:
            before = text_of(runs)
            if self._is_broken(before, text_of(line)):
                runs = sliced(runs, 0, len(before) - 1)
            elif runs and not re.search(r"\w[-‐–/]$", before):
                space = Run(" ", runs[-1].bold and line[0].bold, runs[-1].italic and line[0].italic)
                runs += (space,)
            runs += line
        return merged(replace(run, text=run.text.replace("\u00ad", "")) for run in runs)

    def _is_broken(self, before: str, line: str) -> bool:
        end, start = _BROKEN.search(before[-40:]), _WORD.match(line)
        if not end or not start or not line[0].islower():
            return False
        first, second = end[1].lower(), start[0].lower()
        if f"{first}-{second}" in self._known:
            return False
        return first + second in self._known or second not in self._known
