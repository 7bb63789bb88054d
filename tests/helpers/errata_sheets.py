"""A tiny game's errata sheet as text."""

import pypdfium2

from cutouts import edition_of
from livingrules.publish.documents import PDF_DOCUMENTS
from livingrules.publish.typeset.page_options import PrintOptions

WIND = """
id: wind
title: Wind
kind: dice
die: 1d6
columns: [die, result]
rows: [{die: 1-6, result: Calm}]
modifiers: [{id: gale, add: +1, text: In a gale}]
"""


def pages_of(folder, **spec):
    pdf = PDF_DOCUMENTS["errata"](edition_of(folder, **spec), PrintOptions(folder, "letter"))
    return list(pypdfium2.PdfDocument(pdf)) if pdf else []


def printed(folder, **spec):
    texts = (page.get_textpage().get_text_range() for page in pages_of(folder, **spec))
    return " ".join(" ".join(texts).split())
