"""Where pictures and wide tables go, so that the columns round them stay full.

What is wider than a column stands at the foot of the page that mentions it, or at the top of the
next. A picture that does not fit the rest of its column shrinks a little, or heads the next one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from livingrules.model.diagnostics import LivingRulesError
from livingrules.publish.typeset.column_drafts import (
    ColumnDraft,
    ColumnTrial,
    FigureBox,
    planned_by,
)
from livingrules.publish.typeset.columns import Resume
from livingrules.publish.typeset.engine import Page
from livingrules.publish.typeset.layers import Layer
from livingrules.publish.typeset.page_options import SLOT, Layouter, WideTables

# In CSS pixels.
_GAP = 16
_LEAST_COLUMN = 150  # text is not set in less
_NOTICED = 60  # less white under a column does not show
_TOO_WHITE = 120
_TALLEST = 640  # of a picture that heads a column, so that text fits under it
_OVERHANG = 5
_LEAST_SCALE, _LAST_SCALE = 0.75, 0.6  # the second, where a picture cannot wait
_COLUMNS = ["columns.css"]
_SIDES = ("var(--first-column, left)", "var(--second-column, right)")


@dataclass
class _Column:
    """How one column was set. `wide` and `narrow` are the HTML that was waiting for room before it."""

    wide: list[str]
    narrow: list[str]
    top: float | None = None
    foot: float | None = None
    lifted: int = 0  # figures that it left for later
    pages_before: list[Layer] = field(default_factory=list)
    beside: list[Layer] = field(default_factory=list)
    has_own_pictures: bool = False


class PagePlan:
    """Plans the pages of a book, or of a part that takes over from another, while they are set."""

    def __init__(
        self, layouter: Layouter, wide_tables: WideTables, resume: Resume | None = None
    ) -> None:
        self._layouter, self._wrapper, self._resume = layouter, wide_tables.wrapper, resume
        self._tables = wide_tables.tables
        self._passed = resume.columns if resume else 0
        self._start()

    def set_columns(self, body: Markup, css: str) -> list[Layer]:
        """With no plan."""
        return self._layouter.lay_out(body, css, _COLUMNS)

    def set_text(self, body: Markup, css: str) -> list[Layer]:
        self._start()
        try:
            with planned_by(self._column):
                return self.set_columns(body, css)
        except LivingRulesError:
            if not any(one.top or one.foot or one.lifted for one in self._columns):
                raise
        self._start()  # something needs a whole column
        return self.set_columns(body, css)

    def can_level(self) -> bool:
        """Whether the last page's columns hold nothing but their text."""
        last = self._own[(len(self._own) - 1) // 2 * 2 :]
        return not any(one.lifted or one.foot or one.has_own_pictures for one in last)

    def handed_over(self, resume: Resume, pages: int) -> Resume:
        """With what the next part must know, if it takes over after that many pages."""
        end = self._passed + 2 * pages
        if not self._columns:
            return resume if pages else replace(resume, wide=self._wide, narrow=self._narrow)
        bounds = [(c.top, c.foot, c.lifted) for c in self._columns[end - resume.columns : end]]
        return replace(
            resume, bounds=bounds, wide=self._columns[end].wide, narrow=self._columns[end].narrow
        )

    def made_up(
        self, passed: Sequence[Layer], pages: Sequence[Page], is_end: bool = True
    ) -> Iterator[Page]:
        """The pages with their pictures and wide tables. `passed` are the columns before them."""
        self._calls(passed)
        for number, page in enumerate(pages):
            columns = self._own[2 * number : 2 * number + 2]
            yield from ([layer] for column in columns for layer in column.pages_before)
            whole = page + [layer for column in columns for layer in column.beside]
            if self._columns and not (is_end and page is pages[-1]):
                yield whole
            else:
                left = [*self._narrow, *self._wide, *self._calls(page)]
                self._wide.clear()
                self._narrow.clear()
                yield from self._under_or_after(whole, left)

    @property
    def _own(self) -> list[_Column]:
        return self._columns[self._passed :]

    def _start(self) -> None:
        self._columns: list[_Column] = []
        self._page_top: float | None = None
        self._uncalled = dict(self._tables)
        self._wide: list[str] = list(self._resume.wide) if self._resume else []
        self._narrow: list[str] = list(self._resume.narrow) if self._resume else []

    def _column(self, draft: ColumnDraft) -> ColumnTrial:
        if draft.number < len(self._columns):  # a template counts pages, so they are set twice
            return draft.set(self._columns[draft.number].top, self._columns[draft.number].foot)
        column = _Column(list(self._wide), list(self._narrow))
        self._columns.append(column)
        if self._resume and draft.number < self._passed:
            return self._again(draft, column, self._resume)
        is_first = (draft.number - self._passed) % 2 == 0
        if is_first:
            self._head_page(draft, column)
        else:
            fellow = self._columns[-2]
            column.top, column.foot = self._page_top, fellow.foot
        trial = self._headed(draft, column)
        if is_first and not (self._wide or trial.ends_text):
            trial = self._footed(draft, column, trial)
        trial = self._filled(draft, column, trial)
        self._wide += self._calls([trial.layer])
        return trial

    def _again(self, draft: ColumnDraft, column: _Column, resume: Resume) -> ColumnTrial:
        """A column that the part before has printed, set as it was there."""
        top, column.foot, lifted = resume.bounds[draft.number] if resume.bounds else (None, None, 0)
        column.top = top if draft.number else None
        trial = draft.set(column.top, column.foot)
        trial = self._filled(draft, column, trial, lifted) if resume.bounds else trial
        self._calls([trial.layer])
        self._narrow = list(resume.narrow)
        return trial

    def _head_page(self, draft: ColumnDraft, column: _Column) -> None:
        """What is waiting for the page's width fills pages, until one has room for text under it."""
        self._page_top = None
        while self._wide and not column.top:
            count, layers = 1, self._lay_out(self._wide[:1])
            while count < len(self._wide) and len(
                more := self._lay_out(self._wide[: count + 1])
            ) == len(layers):
                count, layers = count + 1, more
            del self._wide[:count]
            top = layers[-1].bottom + _GAP
            least = _LEAST_COLUMN * (2 if self._wide else 1)  # the rest should not fall behind
            if layers[-1].limit - top >= least and self._can_start(draft, top, None):
                column.top = self._page_top = top
                column.beside.append(layers.pop())
            column.pages_before += layers

    def _headed(self, draft: ColumnDraft, column: _Column) -> ColumnTrial:
        """The column, under the pictures that were waiting for one."""
        trial = draft.set(column.top, column.foot)
        side = _SIDES[(draft.number - self._passed) % 2]
        while self._narrow:
            top, limit = trial.layer.top, trial.layer.limit
            css = f"html {{ break-before: {side} }} .plates img {{ max-height: {_TALLEST}px !important }}"
            first, *rest = self._lay_out(self._narrow[:1], css, _COLUMNS)
            under = top + first.bottom - first.top + _GAP
            if (
                rest
                or limit - under < _LEAST_COLUMN
                or not self._can_start(draft, under, column.foot)
            ):
                break
            css += f"@page {{ margin-top: {top}px }}"
            column.beside += (
                [first] if top == first.top else self._lay_out(self._narrow[:1], css, _COLUMNS)
            )
            column.top, column.has_own_pictures = under, True
            del self._narrow[0]
            trial = draft.set(column.top, column.foot)
        return trial

    def _footed(self, draft: ColumnDraft, column: _Column, trial: ColumnTrial) -> ColumnTrial:
        """A page's first column, shortened for the first wide thing that it mentions, if that fits."""
        call = next((name for name in trial.layer.anchors if name in self._uncalled), None)
        if call is None:
            return trial
        first, *rest = self._lay_out([self._uncalled[call]])
        top = first.limit - (first.bottom - first.top) - 1
        if rest or top - _GAP - trial.layer.top < _LEAST_COLUMN:
            return trial
        shorter = draft.set(column.top, top - _GAP)
        if call not in shorter.layer.anchors or shorter.room < -_OVERHANG:
            return trial
        placed, *rest = self._lay_out([self._uncalled[call]], f"@page {{ margin-top: {top}px }}")
        if rest:
            return trial
        column.foot = top - _GAP
        column.beside.append(placed)
        del self._uncalled[call]
        return shorter

    def _filled(
        self, draft: ColumnDraft, column: _Column, trial: ColumnTrial, lifts: int | None = None
    ) -> ColumnTrial:
        """Where a picture is too tall for the room. `lifts` are those that another part has made here."""
        while True:
            figure, room = draft.next_figure(trial), trial.room
            opening = draft.next_figure()
            if opening and _is_too_tall(opening, trial):
                figure, room = opening, trial.layer.limit - trial.layer.top
            if figure is None or room < _NOTICED:
                return trial
            scale = _scale(figure, room, trial)
            better = self._shrunk(draft, column, figure, room) if scale >= _LEAST_SCALE else None
            if not better and room > _TOO_WHITE and (lifts is None or column.lifted < lifts):
                better = self._lifted(
                    draft, column, figure, trial, is_sure=lifts is not None or figure is opening
                )
            if not better and figure is opening:
                return self._shrunk(draft, column, figure, room) or trial
            if not better and room > 2 * _TOO_WHITE and _LAST_SCALE <= scale < _LEAST_SCALE:
                better = self._shrunk(draft, column, figure, room)
            if not better:
                return trial
            trial = better

    def _shrunk(
        self, draft: ColumnDraft, column: _Column, figure: FigureBox, room: float
    ) -> ColumnTrial | None:
        undo = figure.shrink(max(room - figure.other_height, 1))
        trial = draft.set(column.top, column.foot)
        following = draft.next_figure(trial)
        if (
            trial.room >= 0
            and trial.holds(figure.box)
            and not (following and following.box is figure.box)
        ):
            return trial
        undo()
        return None

    def _lifted(
        self,
        draft: ColumnDraft,
        column: _Column,
        figure: FigureBox,
        old: ColumnTrial,
        is_sure: bool,
    ) -> ColumnTrial | None:
        """Not if it is all that its heading has, or would fall behind its rule's next picture."""
        if figure.heads and not figure.later and not is_sure:
            return None
        html, put_back = figure.html, figure.lift()
        trial = draft.set(column.top, column.foot)
        following = draft.next_figure(trial)
        is_overtaken = any(
            trial.holds(box) or (following and following.box is box)
            for box in figure.later
            if box.element_tag == "figure"
        )
        if not is_sure and (is_overtaken or trial.ends_text or old.room - trial.room < _NOTICED):
            put_back()
            return None
        column.lifted += 1
        self._narrow.append(html)
        return trial

    def _can_start(self, draft: ColumnDraft, top: float, foot: float | None) -> bool:
        """Whether what comes first fits a column so short, or is a picture that can give way."""
        return bool(draft.next_figure()) or draft.set(top, foot).room >= -_OVERHANG

    def _calls(self, columns: Sequence[Layer]) -> list[str]:
        names = (name for column in columns for name in column.anchors)
        return [self._uncalled.pop(name) for name in names if name in self._uncalled]

    def _under_or_after(self, page: Page, waiting: Sequence[str]) -> Iterator[Page]:
        layers = self._lay_out(waiting) if waiting else []
        top = max(layer.bottom for layer in page) + _GAP
        if len(layers) == 1 and layers[0].bottom - layers[0].top + _GAP < layers[0].limit - top:
            yield page + self._lay_out(waiting, f"@page {{ margin-top: {top}px }}")
        else:
            yield page
            yield from ([layer] for layer in layers)

    def _lay_out(
        self, parts: Sequence[str], css: str = "", styles: Sequence[str] = ()
    ) -> list[Layer]:
        return self._layouter.lay_out(
            Markup(self._wrapper.replace(SLOT, "".join(parts))), css, styles
        )


def _scale(figure: FigureBox, room: float, trial: ColumnTrial) -> float:
    return (room - figure.other_height) / figure.image_height(trial.layer.width)


def _is_too_tall(opening: FigureBox, trial: ColumnTrial) -> bool:
    return _scale(opening, trial.layer.limit - trial.layer.top, trial) < 0.999
