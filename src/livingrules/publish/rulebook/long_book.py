"""A long rulebook, set in parts at the same time and then bound."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from livingrules.publish.compose.pdf_builder import Press
from livingrules.publish.rulebook.parts import Job, Loose, Run, Shop, set_loose, set_run
from livingrules.publish.rulebook.text import Book
from livingrules.publish.typeset.columns import Resume
from livingrules.publish.typeset.layers import Bar
from livingrules.publish.typeset.merging import Binder

# Characters of HTML in a part of a book that flows on. Each part sets about a page twice.
_PART = 110_000
_CONTENTS_PER_PAGE = 165

Front = Callable[[Mapping[str, int]], Markup]
_Chapter = tuple[list[Markup], bool]


def long_book(press: Press, book: Book, front: Front, shop: Shop) -> bytes:
    """The contents have pages of their own, so that no other part waits for their length."""
    if press.composer.edition.game.chapters == "flow":
        jobs = _flowing(press, _grouped(book.chapters()), shop)
        parts = [job.result(0 if job is jobs[-1] else 1) for job in jobs]
    else:
        runs = (_run(press, blocks, level=is_last) for blocks, is_last in book.chapters())
        jobs = [shop.submit(set_run, run, f"chapter {n}") for n, run in enumerate(runs, 1)]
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
        press.raise_faults()
        title = shop.submit(set_loose, contents, "contents")
        heads = press.margins(book.heads_of(blank + anchors), blank + bars, *corner)
        margins = shop.submit(
            set_loose, Loose(press.frame, heads, ("margins.css",), False), "margins"
        )
        while jobs:
            binder.append(jobs.pop(0).result())
        if count == (count := len(title.result(0)["anchors"])):
            return binder.finish(title.result(), margins.result())


def _run(press: Press, blocks: Sequence[str], **how: Any) -> Run:
    press.raise_faults()
    return Run(press.undated_frame, tuple(map(str, blocks)), press.plates("".join(blocks)), **how)


def _grouped(chapters: Iterable[_Chapter]) -> Iterator[_Chapter]:
    group: list[Markup] = []
    for blocks, is_last in chapters:
        group += blocks
        if is_last or sum(map(len, group)) >= _PART:
            yield group, is_last
            group = []


def _flowing(press: Press, groups: Iterator[_Chapter], shop: Shop) -> list[Job]:
    """Each part starts once the one before is laid out, while that one is still being drawn."""
    jobs: list[Job] = []
    blocks, every = list[Markup](), list[Markup]()
    for group, is_last in groups:
        every += group
        resume = Resume(**handed) if jobs and (handed := jobs[-1].result(0)) else None
        if jobs and not resume:
            break
        blocks = blocks[resume.block if resume else 0 :] + group
        resume = resume if resume and resume.columns else None
        run = _run(press, blocks, level=is_last, hands_over=not is_last, resume=resume)
        jobs.append(shop.submit(set_run, run, f"part {len(jobs) + 1}"))
    if jobs[-1].result(0) is None:  # a seam was not exact
        every += [block for group, _ in groups for block in group]
        return [shop.submit(set_run, _run(press, every, level=True), "whole book")]
    return jobs
