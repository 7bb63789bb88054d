"""The comparison of what a document should show with what its pages have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from livingrules.verify.expected_regions import ExpectedRegion
from livingrules.verify.expected_text import ExpectedText
from livingrules.verify.matching import SearchablePages, Span


@dataclass(frozen=True)
class Finding:
    """A change on a page or, if there is no page, what is wrong in its region."""

    change: str
    region: str
    page: int | None
    fault: str = ""


def findings(
    expected_regions: Sequence[ExpectedRegion], pages: SearchablePages | None
) -> Iterator[Finding]:
    """One for each change and region. With no pages, the document itself is missing."""
    anchors = {expected.anchor for expected in expected_regions}
    for expected in (expected for expected in expected_regions if expected.expectations):
        regions = _regions(expected, anchors, pages) if pages else []
        by_change: dict[str, list[ExpectedText]] = {}
        for expectation in expected.expectations:
            by_change.setdefault(expectation.change, []).append(expectation)
        for change, expectations in by_change.items():
            if pages is None or not regions:
                yield Finding(change, expected.name, None, "is not there")
                continue
            expectations.sort(key=lambda expectation: not expectation.wording)
            found = [_check(expectation, regions, pages) for expectation in expectations]
            fault = next((fault for _, fault in found if fault), "")
            yield Finding(change, expected.name, None if fault else found[0][0], fault)


def _regions(expected: ExpectedRegion, anchors: set[str], pages: SearchablePages) -> list[Span]:
    """Its own; and those of the typed tables and pictures that may be printed apart from it."""
    printed = pages.printed
    own = printed.region(
        expected.anchor, lambda name: name in anchors and name not in expected.within
    )
    wide_tables = (
        printed.region(name, anchors.__contains__)
        for name in printed.starts
        if name.startswith(("plate-", expected.anchor.replace("rule-", "picture-", 1) + "_"))
    )
    return [own, *filter(None, wide_tables)] if own else []


def _check(
    expectation: ExpectedText, regions: list[Span], pages: SearchablePages
) -> tuple[int | None, str]:
    if expectation.gone and pages.has_unquoted(expectation.gone, regions[0]):
        return None, f'still reads "{expectation.gone}"'
    page = next(
        filter(None, (pages.page_of(expectation.wording, region) for region in regions)), None
    )
    if page:
        return page, ""
    fault = f'does not read "{" … ".join(expectation.wording)}"'
    for number, words in (found for region in regions for found in pages.unseen(region)):
        return None, f'{fault}: "{words}" cannot be seen on page {number}'
    return None, fault
