"""Words between underscores, which stand for italics in plain text."""

import re
from collections.abc import Sequence

from livingrules.readers.blocks import Run, Runs, merged

# Not a blank to fill in (____, "(_) or (_)"), nor part of a name or an address (a_b_c, /_a_/).
_ITALIC = re.compile(r"(?<![\w/\\])_((?![\s)\],.;:])[^_]{1,2000}+(?<![\s(\[]))_(?![\w/\\])")


def with_italics(lines: Sequence[str]) -> list[Runs]:
    """The runs of each line of one paragraph. Italics may go on over a line's end."""
    styled: list[list[Run]] = [[]]
    for index, piece in enumerate(_ITALIC.split("\n".join(lines))):
        is_between = index % 2 == 1
        is_italic = is_between and any(char.isalnum() for char in piece)
        first, *rest = (f"_{piece}_" if is_between and not is_italic else piece).split("\n")
        styled[-1].append(Run(first, italic=is_italic))
        styled += ([Run(text, italic=is_italic)] for text in rest)
    return [merged(runs) for runs in styled]
