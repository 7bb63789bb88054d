"""Counters and slips, built and measured. Lengths are millimetres."""

import ctypes

import pypdfium2

from livingrules.jobs.editions import prepare_games
from livingrules.model.game import EditionSpec
from livingrules.publish.documents import PDF_DOCUMENTS
from livingrules.publish.typeset.page_options import PrintOptions

MM = 25.4 / 72


def edition_of(folder, **spec):
    return prepare_games(folder, ["g"], lambda _: [EditionSpec("x", **spec)])[0][0][1]


def pdf_of(folder, name, paper="letter"):
    return pypdfium2.PdfDocument(
        PDF_DOCUMENTS[name](edition_of(folder), PrintOptions(folder, paper))
    )


def cut_of(pdf, anchor):
    """The page, the box (left, bottom, right, top) drawn at that anchor, and the words in it."""
    found = pypdfium2.raw.FPDF_GetNamedDestByName(pdf, anchor.encode())
    number = pypdfium2.raw.FPDFDest_GetDestPageIndex(pdf, found)
    has, x, y, zoom = ctypes.c_int(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    pypdfium2.raw.FPDFDest_GetLocationInPage(found, has, has, has, x, y, zoom)
    page = pdf[number]
    boxes = [path.get_bounds() for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    near = [box for box in boxes if abs(box[0] - x.value) + abs(box[3] - y.value) < 2]
    # Each side of a dashed border is a path of its own.
    edges = zip((min, min, max, max), zip(*near, strict=True), strict=True)
    box = [outermost(found) for outermost, found in edges]
    return number, [edge * MM for edge in box], page.get_textpage().get_text_bounded(*box).split()
