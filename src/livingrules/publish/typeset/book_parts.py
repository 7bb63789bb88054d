"""Finished pages that were set apart from the rest of their book, as data that can be stored and bound."""

import zlib
from collections.abc import Sequence
from typing import Any, TypedDict

_POINTS = 0.75  # in a CSS pixel


class BookPart(TypedDict):
    """Drawn pages, as plain data.

    `objects` are PDF objects by number: their syntax and, for a stream, its bytes, both as Latin-1.

    `shared` names the numbers of those that a book has only one of. Places are a page's position in
    `pages`, x and y.
    """

    objects: dict[str, list[str]]
    shared: dict[str, int]
    pages: list[int]
    xobjects: int
    structure: list[int]
    parents: list[str]
    anchors: dict[str, list[float]]
    bookmarks: list[tuple[int, str, list[float], bool]]
    info: str
    language: str


def places_of(pages: Sequence[Any]) -> tuple[dict[str, list[float]], list[Any]]:
    """Takes the anchors and bookmarks off WeasyPrint's pages, and keeps their links from being dropped."""
    anchors: dict[str, list[float]] = {}
    bookmarks = []
    for number, page in enumerate(pages):
        for name, (x, y, *_) in page.anchors.items():
            anchors.setdefault(name, [number, x * _POINTS, (page.height - y) * _POINTS])
        for level, label, (x, y), state in page.bookmarks:
            bookmarks.append(
                (
                    level,
                    label,
                    [number, x * _POINTS, (page.height - y) * _POINTS],
                    state == "closed",
                )
            )
        page.bookmarks = []
    elsewhere = {name for page in pages for kind, name, *_ in page.links if kind == "internal"}
    pages[0].anchors |= dict.fromkeys(sorted(elsewhere - anchors.keys()), (0, 0, 0, 0))
    return anchors, bookmarks


def book_part_of(pdf: Any, anchors: dict[str, list[float]], bookmarks: list[Any]) -> BookPart:
    """`pdf` is WeasyPrint's, before it is written."""

    def held(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    pages = pdf.pages["Kids"][::3]
    for page in pages:  # pydyf's level of compression takes several times as long, to save a tenth
        drawing = held(pdf.objects[page]["Contents"])
        drawing.compress = False
        code = drawing.data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
        drawing.stream = [zlib.compress(code)]
        drawing.extra["Filter"] = "/FlateDecode"
    resources = held(pdf.objects[pages[0]]["Resources"])
    xobjects = resources["XObject"]
    pdf.add_object(xobjects)
    resources["XObject"] = xobjects.reference
    shared, structure, parents = {"pages": pdf.pages.number, "catalog": pdf.catalog.number}, [], []
    if "StructTreeRoot" in pdf.catalog:
        root = held(pdf.catalog["StructTreeRoot"])
        document, tree = held(root["K"][0]), held(root["ParentTree"])
        shared |= {"root": root.number, "document": document.number, "tree": tree.number}
        structure = [held(kid).number for kid in document["K"]]
        parents = [_text(getattr(one, "data", one)) for one in tree["Nums"][1::2]]
    return BookPart(
        objects={
            str(one.number): _text(one.data).split("\nstream\n", 1)
            if not one.compressible
            else [_text(one.data)]
            for one in pdf.objects[1:]
            if one.number not in shared.values()
        },
        shared=shared,
        pages=pages,
        xobjects=xobjects.number,
        structure=structure,
        parents=parents,
        anchors=anchors,
        bookmarks=bookmarks,
        info=_text(pdf.info.data),
        language=_text(pdf.catalog["Lang"].data),
    )


def _text(data: bytes) -> str:
    return data.decode("latin-1")
