"""A long rulebook, set in parts at the same time and then bound."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from livingrules.publish.book import Book
from livingrules.publish.parts import Job, Loose, Plates, Run, Shop, set_loose, set_run
from livingrules.publish.press import Press
from livingrules.publish.typeset.binding import bind
from livingrules.publish.typeset.columns import Resume
from livingrules.publish.typeset.layers import Bar

# Characters of HTML in a part of a book that flows on. Each part sets about a page twice.
_PART = 90_000
_CONTENTS_PER_PAGE = 170

Front = Callable[[Mapping[str, int]], Markup]


def long_book(press: Press, book: Book, plates: Plates, front: Front, shop: Shop) -> bytes:
    """The contents have pages of their own, so that no other part waits for their length."""
    if press.composer.edition.game.chapters == "flow":
        parts = _flowing(press, _grouped(book.chapters), plates, shop)
    else:
        runs = [
            _run(press, blocks, plates, level=blocks is book.chapters[-1])
            for blocks in book.chapters
        ]
        longest_first = sorted(enumerate(runs), key=lambda pair: -sum(map(len, pair[1].blocks)))
        jobs = {n: shop.submit(set_run, run, f"chapter {n + 1}") for n, run in longest_first}
        parts = [jobs[n].result() for n in range(len(runs))]
    anchors = [names for part in parts for names in part["anchors"]]
    bars = [[Bar(**bar) for bar in page] for part in parts for page in part["bars"]]
    count = 1 + len(book.headings) // _CONTENTS_PER_PAGE
    while (
        True
    ):  # page numbers have a fixed width, so a wrong guess at the count shows the right one
        pages: list[list[str]] = [[] for _ in range(count)] + anchors
        title = shop.submit(
            set_loose, Loose(press.frame, front(book.page_numbers(pages))), "contents"
        )
        corner = next(part["corner"] for part in parts if part["corner"])
        margins = _margins(press, book.heads_of(pages), [*[[]] * count, *bars], corner, shop)
        if count == (count := len(title.result()["anchors"])):
            break
    sheaves = [part["sheaf"] for part in (title.result(), *parts) if part["sheaf"]]
    return bind(sheaves, margins.result()["sheaf"])


def _run(press: Press, blocks: Sequence[str], plates: Plates, **how: Any) -> Run:
    text = "".join(blocks)
    own = {name: table for name, table in plates.tables.items() if name in text}
    return Run(press.undated_frame, tuple(map(str, blocks)), Plates(own, plates.wrapper), **how)


def _grouped(chapters: Sequence[Sequence[str]]) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    for chapter in chapters:
        if sum(map(len, groups[-1])) >= _PART:
            groups.append([])
        groups[-1] += chapter
    return groups


def _flowing(press: Press, groups: list[list[str]], plates: Plates, shop: Shop) -> list[Any]:
    """Each part starts once the one before is laid out, while that one is still being drawn."""
    jobs: list[Job] = []
    blocks: list[str] = []
    resume = None
    for number, group in enumerate(groups, 1):
        is_last = group is groups[-1]
        blocks += group
        run = _run(press, blocks, plates, level=is_last, hands_over=not is_last, resume=resume)
        jobs.append(shop.submit(set_run, run, f"part {number}"))
        if (first := jobs[-1].result(0)) is None:
            return _flowing(press, [[block for group in groups for block in group]], plates, shop)
        if not is_last:
            resume = Resume(**first)
            blocks = blocks[resume.block :]
            resume = resume if resume.columns else None
    return [job.result() for job in jobs]


def _margins(
    press: Press,
    heads: Sequence[str],
    bars: Sequence[Sequence[Bar]],
    corner: Sequence[float],
    shop: Shop,
) -> Job:
    body = press.margins(heads, bars, *corner)
    return shop.submit(set_loose, Loose(press.frame, body, ("margins.css",), False), "margins")
