"""A long rulebook, set in parts at the same time and then bound."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from livingrules.publish.book import Book
from livingrules.publish.parts import Job, Loose, Plates, Run, Shop, set_loose, set_run
from livingrules.publish.press import Press
from livingrules.publish.typeset.binding import Binder
from livingrules.publish.typeset.columns import Resume
from livingrules.publish.typeset.layers import Bar

# Characters of HTML in a part of a book that flows on. Each part sets about a page twice.
_PART = 110_000
_CONTENTS_PER_PAGE = 165

Front = Callable[[Mapping[str, int]], Markup]


def long_book(press: Press, book: Book, plates: Plates, front: Front, shop: Shop) -> bytes:
    """The contents have pages of their own, so that no other part waits for their length."""
    if press.composer.edition.game.chapters == "flow":
        jobs = _flowing(press, _grouped(book.chapters), plates, shop)
        parts = [job.result(0 if job is jobs[-1] else 1) for job in jobs]
    else:
        jobs = _by_chapter(press, book.chapters, plates, shop)
        parts = [job.result(0) for job in jobs]
    anchors = [names for part in parts for names in part["anchors"]]
    bars = [[Bar(**bar) for bar in page] for part in parts for page in part["bars"]]
    corner = next(part["corner"] for part in parts if part["corner"])
    binder = Binder()
    count = 1 + len(book.headings) // _CONTENTS_PER_PAGE
    while (
        True
    ):  # page numbers have a fixed width, so a wrong guess at the count shows the right one
        blank: list[list[Any]] = [[] for _ in range(count)]
        contents = Loose(press.frame, front(book.page_numbers(blank + anchors)))
        title = shop.submit(set_loose, contents, "contents")
        heads = press.margins(book.heads_of(blank + anchors), blank + bars, *corner)
        margins = shop.submit(
            set_loose, Loose(press.frame, heads, ("margins.css",), False), "margins"
        )
        while jobs:
            binder.append(jobs.pop(0).result())
        if count == (count := len(title.result(0)["anchors"])):
            return binder.finish(title.result(), margins.result())


def _by_chapter(
    press: Press, chapters: Sequence[Sequence[str]], plates: Plates, shop: Shop
) -> list[Job]:
    runs = [_run(press, blocks, plates, level=blocks is chapters[-1]) for blocks in chapters]
    longest_first = sorted(enumerate(runs), key=lambda pair: -sum(map(len, pair[1].blocks)))
    jobs = {n: shop.submit(set_run, run, f"chapter {n + 1}") for n, run in longest_first}
    return [jobs[n] for n in range(len(runs))]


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


def _flowing(press: Press, groups: list[list[str]], plates: Plates, shop: Shop) -> list[Job]:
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
    return jobs
