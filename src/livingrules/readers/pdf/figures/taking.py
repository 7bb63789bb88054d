"""Taking a page's figures out of its text, each with its labels, caption and placement."""

from collections.abc import Hashable, Sequence

from livingrules.pdf.geometry import Box, around, covered
from livingrules.readers.blocks import Line, Omission, figure_block
from livingrules.readers.pdf.figures.artwork import drawings_of, has_ink, repeated_ornaments
from livingrules.readers.pdf.figures.displays import with_displays
from livingrules.readers.pdf.figures.drawings import pictures_among
from livingrules.readers.pdf.figures.inline import set_in_lines, with_icons_parted
from livingrules.readers.pdf.figures.labels import Figure, LabelFinder
from livingrules.readers.pdf.figures.passages import PagePassages, page_texts
from livingrules.readers.pdf.figures.placing import Placer
from livingrules.readers.pdf.pictures import picture_of, picture_region
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.segments import runs_of

_MANY_WORDS = 30
_MINUTE = 3  # points


def take_figures(layouts: Sequence[PageLayout]) -> None:
    ornaments = repeated_ornaments([layout.page for layout in layouts])
    for layout, text in zip(layouts, page_texts(layouts), strict=True):
        if layout.page.shapes or text.of_kind("diagram"):
            _take(layout, text, ornaments)
        _take_minute_text(layout, text)


def _take(layout: PageLayout, text: PagePassages, ornaments: set[Hashable]) -> None:
    drawings = with_icons_parted(drawings_of(layout, text, ornaments), text)
    larger = set_in_lines(layout, text, drawings)
    if len(larger) < len(drawings):
        text = text.read_again(layout)
    figures = [Figure(one.box, one.shapes) for one in pictures_among(larger, text)]
    figures += [Figure(one.box.grown(one.size / 8), []) for one in text.of_kind("diagram")]
    if figures:
        labeller = LabelFinder(layout, text)
        figures = with_displays(figures, text)
        labeller.label(figures)
        running = [
            one for one in labeller.free if labeller.is_running(one) or one.style == text.body
        ]
        boxes = [line.box for passage in running for line in passage.segments]
        placer = Placer(layout, boxes, text.lines("prose", "small print"))
        for figure in placer.grouped(figures):
            labeller.finish(figure)
            _add(layout, figure, placer)
    icons = [one.box for one in drawings if one not in larger]
    _report(layout, [*icons, *(region.box for region in layout.regions)])


def _take_minute_text(layout: PageLayout, text: PagePassages) -> None:
    """Type too small to read is a miniature of some page or card, even with no art behind it."""
    limit, number = min(_MINUTE, 0.35 * layout.em), layout.page.number
    for passage in (one for one in text.passages if one.size < limit):
        if not set(map(id, passage.segments)) <= set(map(id, layout.body)):
            continue
        if len(passage.rows) > 2 and passage.size > limit / 3:
            layout.add(picture_region(layout, passage.box.grown(1)))
        else:
            layout.take(passage.segments)
            layout.left_out.append(Omission("text too small to read", number, passage.text))


def _add(layout: PageLayout, figure: Figure, placer: Placer) -> None:
    page, em = layout.page, layout.em
    room = figure.box.grown(em)
    sideways = [
        word
        for word in layout.sideways
        if word.face.size < 3 * em and room.holds(*page.box_of(word).middle)
    ]
    passages = sorted((*figure.labels, *figure.notes), key=lambda one: (one.box.top, one.box.left))
    labels = [line for passage in passages for row in passage.rows for line in row]
    words = [*sideways, *(word for line in labels for word in line.words)]
    box = around([figure.art, *(page.box_of(word).grown(1) for word in words)])
    own, first = (
        set(map(id, figure.shapes)),
        min((one.address for one in figure.shapes), default=()),
    )
    shapes = [
        one
        for one in page.shapes
        if id(one) in own
        or box.grown(1).encloses(one.box)
        or (own and one.address > first and not has_ink(one))  # white that covers a part of it
    ]
    picture = picture_of(layout, box, placer.placement(box), labels, sideways, shapes)
    if sum(one.word_count for one in figure.labels if one.size > 0.8 * em) > _MANY_WORDS:
        layout.remarks.append(Omission("text kept in a picture", page.number, picture.labels))
    rows = [row for passage in figure.caption for row in passage.rows]
    caption = [
        Line(runs_of(word for one in row for word in one.words), page.number, row[0].size)
        for row in rows
    ]
    segments = [*labels, *(one for row in rows for one in row)]
    whole = around([box, *(one.box for one in figure.caption)])
    layout.add(Region("figure", whole, segments, [figure_block(picture, caption)], sideways))


def _report(layout: PageLayout, kept: list[Box]) -> None:
    """No image goes without a word."""
    page = layout.page
    images = [shape for shape in page.shapes if shape.kind == "image"]
    if not page.words and (images or kept):
        layout.remarks.append(Omission("page with no text", page.number))
    if any(image.is_huge for image in images):
        layout.left_out.append(Omission("picture that is too large", page.number))
    if any(
        not one.is_huge and covered(one.box, kept) < 0.3 and one.box.area > 50 for one in images
    ):
        layout.left_out.append(Omission("background or ornament", page.number))
