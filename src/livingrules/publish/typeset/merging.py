"""Sheaves bound into one PDF, with their links, bookmarks and tags.

pypdf can join files too, but it drops the tags, and takes longer than setting a chapter.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import pydyf

from livingrules.publish.typeset.book_parts import BookPart
from livingrules.publish.typeset.writing import pdf_file

# A string comes first, so that nothing within one is taken for a reference.
_RENUMBERED = re.compile(
    r"\((?:\\.|[^\\)])*\)|(?P<object>\d+) 0 R|(?<=/StructParent)(?P<key>s? \d+)", re.S
)
_HEADER_ID = re.compile(r"\((?=\d+-\d+-\d+\))")


class _Ready(pydyf.Object):  # type: ignore[misc]
    def __init__(self, syntax: str = "", stream: str | None = None) -> None:
        super().__init__()
        self.syntax, self.stream = syntax, stream

    @property
    def data(self) -> bytes:
        tail = "" if self.stream is None else f"\nstream\n{self.stream}"
        return (self.syntax + tail).encode("latin-1")

    @property
    def compressible(self) -> bool:
        return self.stream is None

    def add(self, entries: str) -> None:
        self.syntax = f"{self.syntax.removesuffix('>>')}{entries}>>"


class PartMerger:
    """Joins the parts of a book into one PDF."""

    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self._root, self._document, self._tree = (self._added(pydyf.Dictionary()) for _ in range(3))
        self._shared = {"pages": self._pdf.pages, "catalog": self._pdf.catalog, "root": self._root,
                        "document": self._document, "tree": self._tree}  # fmt: skip
        self._streams: dict[tuple[str, ...], _Ready] = {}
        self._parents: list[str] = []
        self._pages: list[_Ready] = []
        self._taken: list[tuple[BookPart, dict[int, Any]]] = []

    def append(self, book_part: BookPart | None) -> None:
        if book_part:
            self._taken.append((book_part, self._take(book_part)))

    def finish(self, front: BookPart, margins: BookPart) -> bytes:
        """`front` goes first, and gives the title. `margins` has an untagged page to lay over each page."""
        overlays = self._overlays(margins)
        anchors, bookmarks, structure = dict[str, Any](), list[Any](), list[bytes]()
        for book_part, objects in [(front, self._take(front)), *self._taken]:
            first = len(self._pages)
            for number in book_part["pages"]:
                self._add_page(objects[number], objects[book_part["xobjects"]], next(overlays))
            structure += [objects[number].reference for number in book_part["structure"]]
            for name, place in book_part["anchors"].items():
                anchors.setdefault(name, self._destination(first, place))
            bookmarks += [
                (level, label, self._destination(first, at), closed)
                for level, label, at, closed in book_part["bookmarks"]
            ]
        self._fill_catalog(anchors, structure, front)
        if bookmarks:
            self._pdf.catalog["Outlines"] = self._outline(bookmarks).reference
        info = self._added(_Ready(front["info"]))
        return pdf_file(self._pdf.objects, self._pdf.catalog.number, info.number)

    def _added(self, one: Any) -> Any:
        self._pdf.add_object(one)
        return one

    def _take(self, book_part: BookPart) -> dict[int, Any]:
        """Its objects under new numbers. An image or a font that the book has already is not added again."""
        objects = {number: self._shared[name] for name, number in book_part["shared"].items()}
        own = []
        for number, parts in book_part["objects"].items():
            is_plain_stream = len(parts) > 1 and " 0 R" not in parts[0]
            known = self._streams.get(tuple(parts)) if is_plain_stream else None
            objects[int(number)] = known or self._added(_Ready(*parts))
            if is_plain_stream:
                self._streams[tuple(parts)] = objects[int(number)]
            else:
                own.append(objects[int(number)])
        offset = len(self._parents)

        def renumbered(found: re.Match[str]) -> str:
            if found["key"]:
                plural, key = found["key"].split(" ")
                return f"{plural} {int(key) + offset}"
            return f"{objects[int(found['object'])].number} 0 R" if found["object"] else found[0]

        for one in own:
            one.syntax = _RENUMBERED.sub(renumbered, one.syntax)
            if (
                "/S /T" in one.syntax
            ):  # a table cell, whose header ids must differ from part to part
                one.syntax = _HEADER_ID.sub(f"({offset}-", one.syntax)
        self._parents += [_RENUMBERED.sub(renumbered, parent) for parent in book_part["parents"]]
        return objects

    def _overlays(self, margins: BookPart) -> Iterator[_Ready]:
        objects = self._take(margins)
        for number in margins["pages"]:
            page = objects[number]
            contents, resources, box = (
                _entry(page, key) for key in ("Contents", "Resources", "MediaBox")
            )
            drawing = self._pdf.objects[int(contents.split()[0])]
            if "/Form" not in drawing.syntax:
                drawing.add(f"/Type /XObject/Subtype /Form/BBox {box}/Resources {resources}")
            page.syntax = "null"
            yield drawing

    def _add_page(self, page: _Ready, xobjects: _Ready, overlay: _Ready) -> None:
        name, contents = f"/Margins{len(self._pages)}", _entry(page, "Contents")
        xobjects.add(f"{name} {overlay.number} 0 R")
        before, after = (
            self._added(pydyf.Stream([code])) for code in ("q", f"Q /Artifact BMC {name} Do EMC")
        )
        parts = f"[{before.number} 0 R {contents} {after.number} 0 R]"
        page.syntax = page.syntax.replace(f"/Contents {contents}", f"/Contents {parts}")
        self._pages.append(page)

    def _destination(self, first: int, place: Sequence[float]) -> Any:
        return pydyf.Array(
            [self._pages[first + int(place[0])].reference, "/XYZ", place[1], place[2], 0]
        )

    def _fill_catalog(
        self, anchors: dict[str, Any], structure: list[bytes], first: BookPart
    ) -> None:
        pdf = self._pdf
        pdf.pages.update(
            Kids=pydyf.Array(page.reference for page in self._pages), Count=len(self._pages)
        )
        self._root.update(
            Type="/StructTreeRoot", ParentTree=self._tree.reference, K=self._document.reference
        )
        self._document.update(
            Type="/StructElem", S="/Document", K=pydyf.Array(structure), P=self._root.reference
        )
        self._tree["Nums"] = pydyf.Array(
            part for entry in enumerate(self._parents) for part in entry
        )
        names = pydyf.Array(
            part for name in sorted(anchors) for part in (pydyf.String(name), anchors[name])
        )
        pdf.catalog.update(
            Lang=first["language"].encode("latin-1"),
            Names=pydyf.Dictionary({"Dests": pydyf.Dictionary({"Names": names})}),
            StructTreeRoot=self._root.reference,
            MarkInfo=pydyf.Dictionary({"Marked": "true"}),
            ViewerPreferences=pydyf.Dictionary({"DisplayDocTitle": "true"}),
        )

    def _outline(self, bookmarks: Sequence[Any]) -> Any:
        root = self._added(pydyf.Dictionary({"Count": 0}))
        path: list[tuple[int, Any, bool]] = [(0, root, False)]
        for level, label, destination, is_closed in bookmarks:
            while path[-1][0] >= level:
                path.pop()
            parent = path[-1][1]
            entry = {
                "Title": pydyf.String(label),
                "Dest": destination,
                "Parent": parent.reference,
                "Count": 0,
            }
            item = self._added(pydyf.Dictionary(entry))
            if "Last" in parent:
                item["Prev"] = parent["Last"]
                self._pdf.objects[int(parent["Last"].split()[0])]["Next"] = item.reference
            parent.setdefault("First", item.reference)
            parent["Last"] = item.reference
            for _, above, hides in reversed(
                path
            ):  # each counts what shows, or would if it were open
                above["Count"] += -1 if hides else 1
                if hides:
                    break
            path.append((level, item, is_closed))
        return root


def _entry(page: _Ready, key: str) -> str:
    found = re.search(rf"/{key} (\[[^\]]*\]|\d+ 0 R)", page.syntax)
    assert found
    return found[1]
