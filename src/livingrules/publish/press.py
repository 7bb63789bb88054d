"""What every PDF shares: the edition's imprint, the HTML around a body, and the page margins."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError, in_order
from livingrules.model.edition import Edition
from livingrules.model.game import BASE
from livingrules.model.tracked import Tracked
from livingrules.publish.composer import Composer, Measure
from livingrules.publish.files import Files
from livingrules.publish.typeset.engine import Page, Typesetter
from livingrules.publish.typeset.layers import Layer


@dataclass(frozen=True)
class Setting:
    project: Path
    paper: str


@dataclass(frozen=True)
class Imprint:
    """Which text a document holds. `version` names the base text, `sheet` the last errata."""

    title: str
    document: str
    language: str
    version: str
    sheet: str
    date: str
    iso_date: str
    is_digest: bool
    is_errata_only: bool


class Press:
    """Makes one PDF, styled by base.css, then its own style sheet, then custom.css."""

    def __init__(
        self, edition: Edition, setting: Setting, document: str, style: str, measure: Measure,
        links: bool = False,
    ) -> None:  # fmt: skip
        files = Files(setting.project)
        self.composer = Composer(edition, files, measure, links)
        self.imprint = _imprint(edition, document)
        self._date = edition.date.end if edition.date else None
        self._style, self._paper = style, setting.paper
        self._typesetter = Typesetter(files, setting.paper, edition.game.place)

    def render(self, template: str, /, **data: object) -> Markup:
        return self.composer.templates.render(template, imprint=self.imprint, **data)

    def credits(self) -> Markup:
        game = self.composer.edition.game
        return self.composer.prose(Tracked.of(game.credits, game.place)).html

    def lay_out(self, body: Markup, css: str = "", styles: Sequence[str] = ()) -> list[Layer]:
        if self.composer.faults:
            raise LivingRulesError(*in_order(self.composer.faults))
        place = str(self.composer.edition.game.place)
        html = self.render("document.html", body=body, place=place)
        return self._typesetter.lay_out(html, ["base.css", self._style, *styles, "custom.css"], css)

    def finish_bare(self, layers: Sequence[Layer]) -> bytes:
        """The PDF with nothing in its margins."""
        return self._typesetter.write([[layer] for layer in layers], self._date)

    def finish(self, pages: Sequence[Page], heads: Sequence[str]) -> bytes:
        """The PDF, with each page's running head, footer and change bars laid over it."""
        bars = [[bar for layer in page for bar in layer.bars()] for page in pages]
        origin = pages[0][0]  # full width, so its corner is the one that CSS positions count from
        marked = list(zip(heads, bars, strict=True))
        body = self.render("margins.html", pages=marked, left=origin.left, top=origin.top)
        turned = (
            f"@page :nth({number}) {{ size: {self._paper} landscape }}"
            for number, page in enumerate(pages, 1)
            if page and page[0].is_landscape
        )
        margins = self.lay_out(body, "".join(turned), ["margins.css"])
        stacks = [[*page, *margins[index : index + 1]] for index, page in enumerate(pages)]
        return self._typesetter.write(stacks, self._date)


def _imprint(edition: Edition, document: str) -> Imprint:
    game, date = edition.game, edition.date
    sheet = game.sheet_named.get(edition.version) if edition.version != BASE else None
    return Imprint(
        title=game.title,
        document=document,
        # Plain "en" would get British hyphenation, which breaks "prin-ted" and "offens-ive".
        language="en-US" if game.language == "en" else game.language,
        version=game.version,
        sheet=sheet.title if sheet else "",
        date=date.in_words if date else "",
        iso_date=str(date or ""),
        is_digest=game.is_digest and not game.is_errata_only,
        is_errata_only=game.is_errata_only,
    )
