"""A stretch of a sheet: plain words to analyse, with their emphasis kept beside them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from livingrules.importer.markdown import blocks_markdown
from livingrules.readers.blocks import Block, Run, Runs, merged, sliced, text_of, trimmed

BULLET = "• "
_STARRED = re.compile(r"(?<![\w*])(\*{1,3})(?![\s*])([^*]{1,2000}+)(?<!\s)\1(?![\w*])")


@dataclass(frozen=True)
class StyledText:
    """A stretch of a sheet's text, with its emphasis.

    A line feed ends a paragraph, and `BULLET` starts a list's item.
    """

    runs: Runs = ()

    @cached_property
    def text(self) -> str:
        return text_of(self.runs)

    def part(self, start: int, end: int | None = None) -> "StyledText":
        return StyledText(trimmed(self.slice(start, end)))

    def slice(self, start: int, end: int | None = None) -> Runs:
        return sliced(self.runs, start, end)

    def markdown(self) -> str:
        blocks = []
        for line in re.finditer(rf"({BULLET})?([^\n]+)", self.text):
            block = Block("bullet" if line[1] else "paragraph", ())
            blocks.append((block, trimmed(sliced(self.runs, *line.span(2)))))
        return blocks_markdown(blocks)

    def as_published(self) -> str:
        """With stars for emphasis, and nothing escaped."""
        return "".join(map(_starred, self.runs)).replace(f"\n{BULLET}", "\n- ")


def joined(parts: Iterable[StyledText], gap: str) -> StyledText:
    runs = [run for part in parts if part.runs for run in (Run(gap), *part.runs)]
    return StyledText(merged(runs[1:]))


def with_emphasis(runs: Runs) -> Runs:
    """Stars that were typed around words become emphasis."""
    text, found, at = text_of(runs), list[Run](), 0
    for pair in _STARRED.finditer(text):
        found += sliced(runs, at, pair.start())
        found.append(Run(pair[2], bold=len(pair[1]) > 1, italic=len(pair[1]) != 2))
        at = pair.end()
    return merged([*found, *sliced(runs, at)])


def _starred(run: Run) -> str:
    mark = "*" * (2 * run.bold + run.italic)
    return re.sub(r"\S(?:.*\S)?", lambda words: f"{mark}{words[0]}{mark}", run.text)
