"""Tables of contents: runs of short lines that the book says again further on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from livingrules.readers.blocks import Block, Omission

_HEADING = re.compile(r"(tableof|rules?)?contents?|index|inhalt(sverzeichnis)?|sommaire|[ií]ndice")
_PAGE_NUMBER = re.compile(r"(?:[\s.·…_]|\bp\.|\bpage)(?:[0-9]{1,3}|[ivx]{1,4})$")
_LEADER = re.compile(r"(?:[.·_] ?){4}|……")
_NUMBER = re.compile(r"^\W*(?:[A-Z]?[0-9][\w.]*|[A-Z]\.|[IVX]+\.)[\])]?")
_MOST_WORDS = 14
_KEY_LENGTH = 18
_FEWEST = 4
_MOST_STRAYS = 3  # lines in a row that may wrap, or name something that is only a picture


@dataclass(frozen=True)
class Body:
    """`titles` are what the contents listed, as `key_of` gives them."""

    blocks: list[Block]
    titles: frozenset[str]
    left_out: list[Omission]


def key_of(text: str) -> str:
    """A title's first letters, which survive leaders, wrapping and changes of case."""
    return "".join(filter(str.isalpha, _NUMBER.sub("", text[:120]).lower()))[:_KEY_LENGTH]


def without_contents(blocks: Sequence[Block]) -> Body:
    places = [(n, line) for n, block in enumerate(blocks) for line in block.lines]
    texts = [line.text.strip() for _, line in places]
    keys = [key_of(text) for text in texts]
    is_short = [len(_LEADER.sub(" ", text[:400]).split()) <= _MOST_WORDS for text in texts]
    # A heading may run on into its text.
    last_at = {
        key[:n]: at
        for at, key in enumerate(keys)
        for n in range(3, len(key) + 1)
        if is_short[at] or texts[at][:1] in "[0123456789"
    }
    gone: set[int] = set()
    for run in _runs(texts, keys, is_short, last_at):
        is_headed = run.start > 0 and _is_heading(texts[run.start - 1])
        paged = sum(bool(_PAGE_NUMBER.search(texts[at][-12:])) for at in run)
        again = sum(last_at.get(keys[at], 0) >= run.stop for at in run)
        is_early = sum(map(len, texts[: run.start])) < 1500 if run.start < 60 else False
        if (is_headed and (again > len(run) / 2 or paged > len(run) / 2)) or (
            again >= 0.6 * len(run) and (paged >= 0.6 * len(run) or (is_early and len(run) >= 6))
        ):
            gone.update(range(run.start - is_headed, run.stop))
    dropped = {id(places[at][1]) for at in gone}
    kept = []
    for block in blocks:
        stay = [n for n, line in enumerate(block.lines) if id(line) not in dropped]
        if len(stay) == len(block.lines):
            kept.append(block)
        elif stay:
            rows = tuple(block.rows[n] for n in stay) if block.rows else ()
            kept.append(replace(block, lines=tuple(block.lines[n] for n in stay), rows=rows))
    left_out = [
        Omission("table of contents", places[at][1].where)
        for at in sorted(gone)
        if at - 1 not in gone
    ]
    return Body(kept, frozenset(keys[at] for at in gone), left_out)


def _is_heading(text: str) -> bool:
    letters = "".join(filter(str.isalpha, text[:80].lower()))
    return bool(_HEADING.fullmatch(letters)) or letters.endswith("tableofcontents")


def _runs(
    texts: list[str], keys: list[str], is_short: list[bool], last_at: dict[str, int]
) -> Iterator[range]:
    def is_entry(at: int) -> bool:
        is_paged = _PAGE_NUMBER.search(texts[at][-12:])
        if _LEADER.search(texts[at]) or (is_paged and is_short[at] and _NUMBER.match(texts[at])):
            return True
        if is_paged and is_short[at] and last_at.get(keys[at], 0) > at:
            return True
        is_title = is_short[at] and not texts[at].endswith((".", ",", ";", ":"))
        return is_title and last_at.get(keys[at], 0) > at and not texts[at][:1].islower()

    start = 0
    while start < len(texts):
        if not is_entry(start) or _is_heading(texts[start]):
            start += 1
            continue
        end = at = start + 1
        seen = {_whole(texts[start])}
        while at < len(texts) and at - end < _MOST_STRAYS:
            is_paged = _PAGE_NUMBER.search(texts[at][-12:])
            if not (is_paged or texts[at].isdigit()) and (
                not is_short[at] or _whole(texts[at]) in seen
            ):
                break  # the book has begun
            if is_entry(at):
                seen.add(_whole(texts[at]))
                end = at + 1
            at += 1
        run = _to_last_page_number(texts, range(start, end))
        if len(run) >= _FEWEST:
            yield run
        start = max(run.stop, start + 1)


def _whole(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _to_last_page_number(texts: list[str], run: range) -> range:
    """Where most entries have a page number, lines around them that have none are no entries."""
    paged = [at for at in run if _PAGE_NUMBER.search(texts[at][-12:])]
    return range(paged[0], paged[-1] + 1) if 2 * len(paged) > len(run) else run
