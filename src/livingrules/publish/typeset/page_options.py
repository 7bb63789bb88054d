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
class Setting:
    project: Path
    paper: str


@dataclass(frozen=True)
class Frame:
    """All that sets a document's pages, as plain data. `shell` has `SLOT` where the body goes."""

    setting: Setting
    place: Place
    style: str
    shell: str
    build: str = field(repr=False)  # its style sheets are read once for each of these


@dataclass(frozen=True)
class Plates:
    """The tables that are too wide for a column, by the anchor that points to each."""

    tables: Mapping[str, str]
    wrapper: str


class Machine:
    """Lays bodies out in a frame, styled by base.css, then its own style sheet, then custom.css."""

    def __init__(self, frame: Frame, typesetter: Typesetter | None = None) -> None:
        self._frame = frame
        self.typesetter = typesetter or Typesetter(
            Files(frame.setting.project), frame.setting.paper, frame.place
        )

    def lay_out(self, body: Markup, css: str = "", styles: Sequence[str] = ()) -> list[Layer]:
        html = self._frame.shell.replace(SLOT, body)
        return self.typesetter.lay_out(
            html, ["base.css", self._frame.style, *styles, "custom.css"], css
        )


def machine_for(frame: Frame) -> Machine:
    """For one part of a book after another, which share the fonts that have been loaded."""
    typesetter = _typesetter(frame.setting, frame.place, frame.build)
    typesetter.forget()
    return Machine(frame, typesetter)


@lru_cache(maxsize=1)
def _typesetter(setting: Setting, place: Place, build: str) -> Typesetter:
    return Typesetter(Files(setting.project), setting.paper, place)
