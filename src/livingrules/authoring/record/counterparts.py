"""Pairs each rule of a file with the game's own."""

from collections.abc import Sequence

from livingrules.compare.pairing import RuleWording, pair_rules

_FEW_WORDS = 3  # "No effect." is the same in many rules


def counterparts(
    ours: Sequence[RuleWording], theirs: Sequence[RuleWording], is_whole: bool
) -> dict[int, int]:
    """Positions in `theirs` to positions in `ours`, by their words or else by their numbers."""
    numbered = {rule.id: n for n, rule in enumerate(ours)}
    same_number = {n: numbered[rule.id] for n, rule in enumerate(theirs) if rule.id in numbered}
    pairs = {new: old for old, new in pair_rules(ours, theirs).items()}
    if not is_whole:
        pairs = _sure_in_an_excerpt(pairs, same_number, ours, theirs)
    taken = set(pairs.values())
    return {new: old for new, old in same_number.items() if old not in taken} | pairs


def _sure_in_an_excerpt(
    pairs: dict[int, int],
    same_number: dict[int, int],
    ours: Sequence[RuleWording],
    theirs: Sequence[RuleWording],
) -> dict[int, int]:
    """A new rule that is only like one from outside the excerpt must not take that one away."""
    reused = set(same_number.values())

    def is_same(new: int, old: int) -> bool:
        return _words(theirs[new]) == _words(ours[old])

    sure = {
        new: old
        for new, old in pairs.items()
        if old in reused
        or (is_same(new, old) and (new not in same_number or len(_words(ours[old])) > _FEW_WORDS))
    }
    first, last = min(sure.values(), default=0), max(sure.values(), default=0)
    sure |= {new: old for new, old in pairs.items() if first < old < last}
    moved = {old for new, old in sure.items() if same_number.get(new) != old}
    return sure | {n: old for n, old in same_number.items() if old not in moved and is_same(n, old)}


def _words(rule: RuleWording) -> list[str]:
    return f"{rule.title} {rule.text}".split()
