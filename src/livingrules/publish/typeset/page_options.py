"""What sets a body of HTML on pages. A worker needs no more than this, and so loads no compiler."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from livingrules.model.diagnostics import Place
from livingrules.publish.files import Files
from livingrules.publish.typeset.engine import Typesetter
from livingrules.publish.typeset.layers import Layer

SLOT = "<!--slot-->"  # no escaped text can hold it


@dataclass(frozen=True)
class PrintOptions:
    """What a build asks of every PDF."""

    project: Path
    paper: str


@dataclass(frozen=True)
class PageOptions:
    """All that sets a document's pages, as plain data. `shell` has `SLOT` where the body goes."""

    print_options: PrintOptions
    place: Place
    style: str
    shell: str
    build: str = field(repr=False)  # its style sheets are read once for each of these


@dataclass(frozen=True)
class WideTables:
    """The tables that are too wide for a column, by the anchor that points to each."""

    tables: Mapping[str, str]
    wrapper: str


class Layouter:
    """Lays bodies out in a frame, styled by base.css, then its own style sheet, then custom.css."""

    def __init__(self, page_options: PageOptions, typesetter: Typesetter | None = None) -> None:
        self._page_options = page_options
        self.typesetter = typesetter or Typesetter(
            Files(page_options.print_options.project),
            page_options.print_options.paper,
            page_options.place,
        )

    def lay_out(self, body: Markup, css: str = "", styles: Sequence[str] = ()) -> list[Layer]:
        html = self._page_options.shell.replace(SLOT, body)
        return self.typesetter.lay_out(
            html, ["base.css", self._page_options.style, *styles, "custom.css"], css
        )


def layouter_for(page_options: PageOptions) -> Layouter:
    """For one part of a book after another, which share the fonts that have been loaded."""
    typesetter = _typesetter(page_options.print_options, page_options.place, page_options.build)
    typesetter.forget()
    return Layouter(page_options, typesetter)


@lru_cache(maxsize=1)
def _typesetter(print_options: PrintOptions, place: Place, build: str) -> Typesetter:
    return Typesetter(Files(print_options.project), print_options.paper, place)
