"""The changes of a rule's text, sorted into its tables, its moved paragraphs and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from livingrules.compare.grids import GridPair, paired_grids
from livingrules.compare.moves import LinesBeforeAndAfter, moved_lines
from livingrules.compare.redline import Redline, cell_redlines, is_changed, plain_redline
from livingrules.model.book import Rule
from livingrules.prose.grids import TypedGrid, stretches_around
from livingrules.prose.readable import readable


@dataclass(frozen=True)
class Side:
    """A rule, with the placeholders of its text filled in."""

    rule: Rule | None
    text: str


@dataclass(frozen=True)
class Move:
    """A paragraph or item that went from `source` to `target`, which may be one rule."""

    source: Rule
    target: Rule
    text: Redline


@dataclass(frozen=True)
class Parts:
    """The changes to one rule's text, sorted by kind.

    `rest` lacks the tables and the moved lines. It is None if no table changed and none moved.
    """

    grids: tuple[GridPair, ...] = ()
    left: tuple[Move, ...] = ()
    arrived: tuple[Move, ...] = ()
    rest: Redline | None = None


def parts_of(pairs: Sequence[tuple[Side, Side]]) -> list[Parts]:
    grids = [paired_grids(old.text, new.text) for old, new in pairs]
    texts = [
        LinesBeforeAndAfter(
            _lines(old.text, [g.old for g in own]), _lines(new.text, [g.new for g in own])
        )
        for (old, new), own in zip(pairs, grids, strict=True)
    ]
    left: list[dict[int, Move]] = [{} for _ in pairs]
    arrived: list[dict[int, Move]] = [{} for _ in pairs]
    for (a, old_line), (b, new_line) in moved_lines(texts).items():
        source, target = pairs[a][0].rule, pairs[b][1].rule
        assert source and target
        edit = plain_redline(texts[a].old[old_line], texts[b].new[new_line])
        left[a][old_line] = arrived[b][new_line] = Move(source, target, edit)
    return list(map(_parts, texts, grids, left, arrived))


def _lines(source: str, grids: Sequence[TypedGrid]) -> list[str]:
    stretches = stretches_around(source, grids)
    return [line for one in stretches for line in readable(one, True, pictures=True).splitlines()]


def _parts(
    text: LinesBeforeAndAfter,
    grids: list[GridPair],
    left: dict[int, Move],
    arrived: dict[int, Move],
) -> Parts:
    changed = tuple(filter(_differs, grids))
    if not (changed or left or arrived):
        return Parts()
    old, new = (
        "\n".join(line for n, line in enumerate(lines) if n not in moved)
        for lines, moved in ((text.old, left), (text.new, arrived))
    )
    gone, came = (tuple(moves[n] for n in sorted(moves)) for moves in (left, arrived))
    return Parts(changed, gone, came, plain_redline(old, new))


def _differs(pair: GridPair) -> bool:
    return any(is_changed(cell) for row in pair.rows for cell in cell_redlines(pair, row))
