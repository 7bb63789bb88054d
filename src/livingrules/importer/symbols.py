"""A symbol font's characters mean nothing in any other font, so they are flagged for retyping."""

import re
from dataclasses import replace

from livingrules.readers.blocks import Block, Runs

FLAG = "(¿?)"
_SYMBOL = re.compile("[\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")


def with_symbols_flagged(block: Block) -> Block:
    if not _SYMBOL.search(block.text):
        return block
    lines = tuple(replace(line, runs=_flagged(line.runs)) for line in block.lines)
    return replace(block, lines=lines, rows=tuple(tuple(map(_flagged, row)) for row in block.rows))


def _flagged(runs: Runs) -> Runs:
    return tuple(replace(run, text=_SYMBOL.sub(FLAG, run.text)) for run in runs)
