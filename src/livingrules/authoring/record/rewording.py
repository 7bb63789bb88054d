"""Ways to turn one Markdown text into another, from the smallest patches to the largest."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz.distance import Indel

from livingrules.authoring.anchoring import Keys, anchored, first_words, marks_in
from livingrules.authoring.record.hunks import Token, hunks, starts_in
from livingrules.prose.alignment import aligned
from livingrules.prose.markdown import Span, parse
from livingrules.prose.rewording import margin
from livingrules.prose.structure import overlapping, structure_of, structure_within
from livingrules.prose.words import TOKEN

_Way = Callable[[str, str], list[Keys] | None]
_Pair = tuple[Span | None, Span | None]
_LEAST_LIKENESS = 0.4
_LINE_BREAK = re.compile(r"(?:\\|  )\n")


def same_markdown(one: str, other: str) -> bool:
    """Whether they differ at most in how they are wrapped and spaced."""
    return one == other or _shape(one) == _shape(other)


def ways_to_reword(old: str, new: str) -> Iterator[list[Keys]]:
    """Only the last is sure to be exact, so each is to be tried."""
    ways: tuple[_Way, ...] = (_by_words, _by_blocks, _by_paragraphs) if old and new else ()
    yield from filter(None, (way(old, new) for way in ways))
    was = first_words(old, (0, len(old)))
    yield [({"was": was} if was else {}) | {"set": new}]


def _shape(source: str, with_words: bool = True) -> list[tuple[str, ...]]:
    def content(kind: str, words: str) -> str:
        return words if kind != "inline" else "\n".join(_lines(words)) * with_words

    return [
        (one.type, one.markup, one.info, content(one.type, one.content)) for one in parse(source)
    ]


def _lines(words: str) -> list[str]:
    """Cut at the line breaks that print."""
    return [" ".join(line.split()) for line in _LINE_BREAK.split(words)]


def _by_words(old: str, new: str) -> list[Keys] | None:
    if _shape(old, with_words=False) != _shape(new, with_words=False):
        return None
    pairs = list(zip(structure_of(old).runs, structure_of(new).runs, strict=False))
    return _joined([_in_run(old, ours, new, theirs) for ours, theirs in pairs])


def _by_paragraphs(old: str, new: str) -> list[Keys] | None:
    return _by_blocks(old, new, is_fine=False)


def _by_blocks(old: str, new: str, is_fine: bool = True) -> list[Keys] | None:
    olds, news = structure_of(old).paragraphs, structure_of(new).paragraphs
    edits: list[Keys] = []
    for count, (ours, theirs), side in _placed(_paired(old, olds, new, news)):
        at: Keys = {"at": {"paragraph": count}}
        if ours is None:
            assert theirs
            edits.append(at | {side: new[slice(*theirs)], "as": "paragraph"})
        elif theirs is None:
            edits.append(at | _expecting(old, ours) | {"remove": True})
        elif not same_markdown(old[slice(*ours)], new[slice(*theirs)]):
            fine = _in_paragraph(old, ours, new, theirs, count) if is_fine else None
            edits += fine or [at | _expecting(old, ours) | {"set": new[slice(*theirs)]}]
    return edits


def _in_paragraph(old: str, ours: Span, new: str, theirs: Span, count: int) -> list[Keys] | None:
    if words := _run_by_run(old, ours, new, theirs):
        return words
    olds, news = (
        [item.words for item in structure_within(text, span).items if item.depth == 1]
        for text, span in ((old, ours), (new, theirs))
    )
    if not olds or not news:
        return None
    leads = [
        next(iter(overlapping(structure_of(text).runs, (span[0], items[0][0]))), None)
        for text, span, items in ((old, ours, olds), (new, theirs, news))
    ]
    edits = (_in_run(old, leads[0], new, leads[1]) or []) if leads[0] and leads[1] else []
    for number, (mine, other), side in _placed(_paired(old, olds, new, news)):
        at: Keys = {"at": {"paragraph": count, "item": number}}
        if mine is None:
            assert other
            edits.append(at | {side: _item_words(new, other), "as": "item"})
        elif other is None:
            edits.append(at | _expecting(old, mine) | {"remove": True})
        elif _lines(old[slice(*mine)]) != _lines(new[slice(*other)]):
            whole = at | _expecting(old, mine) | {"set": _item_words(new, other)}
            edits += _run_by_run(old, mine, new, other) or [whole]
    return edits


def _item_words(text: str, span: Span) -> str:
    """Without the item's indent, which the patch puts back."""
    return text[slice(*span)].replace("\n" + margin(text, span[0]), "\n")


def _run_by_run(old: str, ours: Span, new: str, theirs: Span) -> list[Keys] | None:
    was, now = old[slice(*ours)], new[slice(*theirs)]
    if _shape(was, False) != _shape(now, False) or _likeness(was, now) < _LEAST_LIKENESS:
        return None
    olds = overlapping(structure_of(old).runs, ours)
    news = overlapping(structure_of(new).runs, theirs)
    return _joined([_in_run(old, a, new, b) for a, b in zip(olds, news, strict=False)])


def _joined(parts: list[list[Keys] | None]) -> list[Keys] | None:
    return None if None in parts else [edit for part in parts for edit in part or ()]


def _expecting(old: str, span: Span) -> Keys:
    was = first_words(old, span)
    return {"was": was} if was else {}


def _likeness(one: str, other: str) -> float:
    return Indel.normalized_similarity(one.split(), other.split())


def _paired(old: str, olds: Sequence[Span], new: str, news: Sequence[Span]) -> Iterator[_Pair]:
    """Blocks with their counterparts, in order; one that is added or removed has None."""
    was, now = (
        [" ".join(text[slice(*s)].split()) for s in spans]
        for text, spans in ((old, olds), (new, news))
    )
    for _, a, b, c, d in aligned(was, now):
        while a < b and c < d:
            extra = (b - a) - (d - c)
            here = _likeness(was[a], now[c]) if extra else 1
            if extra > 0 and any(_likeness(was[a + n], now[c]) > here for n in range(1, extra + 1)):
                yield olds[a], None
                a += 1
            elif extra < 0 and any(
                _likeness(was[a], now[c + n]) > here for n in range(1, 1 - extra)
            ):
                yield None, news[c]
                c += 1
            else:
                yield olds[a], news[c]
                a, c = a + 1, c + 1
        yield from ((span, None) for span in olds[a:b])
        yield from ((None, span) for span in news[c:d])


def _placed(pairs: Iterator[_Pair]) -> Iterator[tuple[int, _Pair, str]]:
    """Each with its count among the old blocks; a new one, with that of the kept one that it joins."""
    listed, count = list(pairs), 0
    counts = [count := count + (ours is not None) for ours, _ in listed]
    kept = [n for n, pair in enumerate(listed) if None not in pair]
    for n, pair in enumerate(listed):
        earlier = bisect_left(kept, n)
        if pair[0] is not None or not kept:
            yield max(counts[n], 1), pair, "append"
        else:
            yield (
                (counts[kept[earlier - 1]], pair, "append")
                if earlier
                else (counts[kept[0]], pair, "prepend")
            )


def _tokens(text: str, run: Span) -> list[Token]:
    """A key starts with a space, or with + if its token is closed up to the one before."""
    starts = starts_in(text)
    return [
        Token(
            " +"[m.start() > run[0] and not text[m.start() - 1].isspace()] + m[0],
            m.span(),
            starts.get(m.start(), 0),
        )
        for m in TOKEN.finditer(text, *run)
    ]


def _in_run(old: str, ours: Span, new: str, theirs: Span) -> list[Keys] | None:
    was, now = _lines(old[slice(*ours)]), _lines(new[slice(*theirs)])
    if was == now:
        return []
    before, after = _tokens(old, ours), _tokens(new, theirs)
    if not before or not after or len(was) != len(now):  # a patch's words hold no line break
        return None
    stretches = [_stretch(before, after, *pair) for pair in hunks(before, after)]
    stretches = _with_whole_emphasis(stretches, old, new, (ours, theirs))
    edits: list[Keys] = []
    for n, (span, other) in enumerate(stretches):
        start = (stretches[n - 1][0][1] + span[0]) // 2 if n else ours[0]
        end = (span[1] + stretches[n + 1][0][0]) // 2 if n + 1 < len(stretches) else ours[1]
        has_marks = _has_marks(old, span) or _has_marks(new, other)
        keys = anchored(old, span, new[slice(*other)], (start, end), has_marks)
        if keys is None:
            return None
        edits.append(keys)
    return edits


def _stretch(
    before: list[Token], after: list[Token], gone: range, added: range
) -> tuple[Span, Span]:
    """New words bring the space that parts them from the old."""
    if gone and not added:
        at = after[added.start - 1].span[1] if added.start else after[0].span[0]
        return (before[gone[0]].span[0], before[gone[-1]].span[1]), (at, at)
    if gone and (not gone.start or before[gone[0]].key[0] == after[added[0]].key[0]):
        return (before[gone[0]].span[0], before[gone[-1]].span[1]), (
            after[added[0]].span[0],
            after[added[-1]].span[1],
        )
    if not gone.start:
        return (before[0].span[0],) * 2, (
            after[0].span[0],
            after[min(added.stop, len(after) - 1)].span[0],
        )
    return (
        (before[gone.start - 1].span[1], before[gone.stop - 1].span[1]),
        (after[added.start - 1].span[1], after[added[-1]].span[1]),
    )


def _has_marks(text: str, span: Span) -> bool:
    return not marks_in(text).isdisjoint(range(*span))


def _with_whole_emphasis(
    stretches: list[tuple[Span, Span]], old: str, new: str, runs: tuple[Span, Span]
) -> list[tuple[Span, Span]]:
    """Marks are quoted in pairs, so where some change, all from the first of them to the last are one edit."""
    marked = [n for n, (a, b) in enumerate(stretches) if _has_marks(old, a) or _has_marks(new, b)]
    if not marked:
        return stretches
    first, last = stretches[marked[0]], stretches[marked[-1]]
    spans = [(first[side][0], last[side][1]) for side in (0, 1)]
    left = right = 0
    for text, run, (start, end) in zip((old, new), runs, spans, strict=True):
        for one in structure_of(text).emphases_from(run[0]):
            if one.closer[0] > run[1]:
                break
            if one.opener[0] < end and start < one.closer[1]:
                left, right = max(left, start - one.opener[0]), max(right, one.closer[1] - end)
    ours, theirs = ((start - left, end + right) for start, end in spans)
    return [*stretches[: marked[0]], (ours, theirs), *stretches[marked[-1] + 1 :]]
