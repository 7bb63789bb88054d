"""A document's claims, held against its pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from livingrules.verify.expected_regions import Carrier
from livingrules.verify.expected_text import Claim
from livingrules.verify.matching import Pages, Span


@dataclass(frozen=True)
class Finding:
    """A change on a page or, if there is no page, what is wrong at its carrier."""

    change: str
    carrier: str
    page: int | None
    fault: str = ""


def findings(carriers: Sequence[Carrier], pages: Pages | None) -> Iterator[Finding]:
    """One for each change and carrier. With no pages, the document itself is missing."""
    anchors = {carrier.anchor for carrier in carriers}
    for carrier in (carrier for carrier in carriers if carrier.claims):
        regions = _regions(carrier, anchors, pages) if pages else []
        by_change: dict[str, list[Claim]] = {}
        for claim in carrier.claims:
            by_change.setdefault(claim.change, []).append(claim)
        for change, claims in by_change.items():
            if pages is None or not regions:
                yield Finding(change, carrier.name, None, "is not there")
                continue
            claims.sort(key=lambda claim: not claim.wording)
            found = [_check(claim, regions, pages) for claim in claims]
            fault = next((fault for _, fault in found if fault), "")
            yield Finding(change, carrier.name, None if fault else found[0][0], fault)


def _regions(carrier: Carrier, anchors: set[str], pages: Pages) -> list[Span]:
    """Its own; and those of wide tables that were typed in some text and printed apart from it."""
    printed = pages.printed
    own = printed.region(
        carrier.anchor, lambda name: name in anchors and name not in carrier.within
    )
    plates = (
        printed.region(name, anchors.__contains__)
        for name in printed.starts
        if name.startswith("plate-")
    )
    return [own, *filter(None, plates)] if own else []


def _check(claim: Claim, regions: list[Span], pages: Pages) -> tuple[int | None, str]:
    if claim.gone and pages.has_unquoted(claim.gone, regions[0]):
        return None, f'still reads "{claim.gone}"'
    page = next(filter(None, (pages.page_of(claim.wording, region) for region in regions)), None)
    if page:
        return page, ""
    fault = f'does not read "{" … ".join(claim.wording)}"'
    for number, words in (found for region in regions for found in pages.unseen(region)):
        return None, f'{fault}: "{words}" cannot be seen on page {number}'
    return None, fault
