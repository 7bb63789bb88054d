"""Lets a planner try each column in several ways before WeasyPrint goes on to the next.

WeasyPrint cannot keep room for a picture at the top of a page, nor hold one back until it fits.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import tostring

from livingrules.publish.typeset.layers import Box, Layer

_HEAD = 36  # pixels that a heading takes, about
_CAPTION_LINE, _CAPTION_LETTERS = 14, 52
_MARGINS = 14


@dataclass(frozen=True)
class FigureBox:
    """A picture with its caption, before layout. `heads` must stay with it, above it."""

    box: Box
    heads: int
    later: tuple[Box, ...]  # the paragraphs and the like that follow it in its block

    def image_height(self, column: float) -> float:
        image = self._image
        width, _, ratio = image.replacement.get_intrinsic_size(1, 1)
        stated, tallest = (_pixels(image.style[name]) for name in ("width", "max_height"))
        height = min(stated or width or column, column) / (ratio or 1)
        return float(min(height, tallest or height))

    @property
    def other_height(self) -> float:
        """About what its heads, caption and margins take."""
        letters = sum(
            len(text) for one in self.box.element.iter("figcaption") for text in one.itertext()
        )
        return _MARGINS + self.heads * _HEAD + -(-letters // _CAPTION_LETTERS) * _CAPTION_LINE

    @property
    def html(self) -> str:
        return (
            tostring(self.box.element, "unicode", "html").rpartition("</figure>")[0] + "</figure>"
        )

    def shrink(self, height: float) -> Callable[[], None]:
        """Returns what undoes that."""
        image, style = self._image, self._image.style
        image.style = style.copy()
        image.style["max_height"] = _dimension(height)
        return lambda: setattr(image, "style", style)

    def lift(self) -> Callable[[], None]:
        """Takes it out of the text. Returns what puts it back."""
        box, element = self.box, self.box.element
        children, elements, bar = box.children, list(element), element.attrib.pop("data-bar", None)
        box.children, element[:] = [], []

        def put_back() -> None:
            box.children, element[:] = children, elements
            element.attrib |= {"data-bar": bar} if bar else {}

        return put_back

    @property
    def _image(self) -> Box:
        return next(one for one in self.box.descendants() if hasattr(one, "replacement"))


@dataclass(frozen=True)
class ColumnTrial:
    """One way to set a column. `made` is what WeasyPrint goes on from."""

    made: tuple[Box, Any, Any]

    @property
    def layer(self) -> Layer:
        return Layer(self.made[0])

    @property
    def ends_text(self) -> bool:
        return self.made[1] is None

    @property
    def room(self) -> float:
        """What is left under its text; less than nothing if that runs over."""
        return self.layer.limit - self.layer.text_bottom

    def holds(self, box: Box) -> bool:
        return any(one.element is box.element for one in self.made[0].descendants())


@dataclass
class ColumnDraft:
    """A column that is about to be set. `number` counts from 0."""

    number: int
    _make: Callable[[float | None, float | None], tuple[Box, Any, Any]]
    _root: Box
    _start: Any

    def set(self, top: float | None = None, foot: float | None = None) -> ColumnTrial:
        """Between those heights on the page, or else its margins."""
        return ColumnTrial(self._make(top, foot))

    def next_figure(self, after: ColumnTrial | None = None) -> FigureBox | None:
        """If one comes straight after that column, or else at the start of this one."""
        if after and after.ends_text:
            return None
        blocks = _blocks(self._root, after.made[1] if after else self._start, None)
        for heads, (box, holder) in enumerate(one for one in blocks if one[0].children):
            if box.element_tag == "figure" and any(
                hasattr(one, "replacement") for one in box.descendants()
            ):
                own = [one for one, _ in _blocks(holder or box, None, None)]
                return FigureBox(box, heads, tuple(own[own.index(box) + 1 :]))
            if box.style["break_after"] != "avoid":
                break
        return None


Planner = Callable[[ColumnDraft], ColumnTrial]
_PLANNER: ContextVar[Planner | None] = ContextVar("planner", default=None)


@contextmanager
def planned_by(planner: Planner | None) -> Iterator[None]:
    before = _PLANNER.set(planner)
    try:
        yield
    finally:
        _PLANNER.reset(before)


def offer_column_drafts() -> None:
    from weasyprint.layout import page

    general = page.make_page

    def make_page(context: Any, root: Box, kind: Any, start: Any, number: int, state: Any) -> Any:
        planner = _PLANNER.get()
        if planner is None:
            return general(context, root, kind, start, number, state)
        style, states = context.style_for(kind), [copy.deepcopy(state), state]
        margins, height = (style["margin_top"], style["margin_bottom"]), style["size"][1]

        def make(top: float | None, foot: float | None) -> Any:
            style["margin_top"] = margins[0] if top is None else _dimension(top)
            style["margin_bottom"] = margins[1] if foot is None else _dimension(height - foot)
            own = states.pop() if states[1:] else copy.deepcopy(states[0])  # counts the page once
            return general(context, root, kind, start, number, own)

        with planned_by(None):  # the planner lays out the pictures themselves meanwhile
            return planner(ColumnDraft(number - 1, make, root, start)).made

    page.make_page = make_page


def _blocks(box: Box, start: Any, holder: Box | None) -> Iterator[tuple[Box, Box | None]]:
    """The paragraphs, figures and the like from there on, each with the `data-block` that holds it."""
    holder = box if holder is None and box.element.get("data-block") else holder
    if box.element_tag not in ("html", "body", "div", "section", "blockquote") or any(
        type(child).__name__ == "LineBox" for child in box.children[:1]
    ):
        yield box, holder
        return
    first, inner = next(iter(start.items())) if start else (0, None)
    for index, child in enumerate(box.children[first:]):
        yield from _blocks(child, None if index else inner, holder)


def _pixels(length: Any) -> float:
    return float(length.value) if getattr(length, "unit", "") == "px" else 0


def _dimension(pixels: float) -> Any:
    from weasyprint.css.properties import Dimension

    return Dimension(pixels, "px")
