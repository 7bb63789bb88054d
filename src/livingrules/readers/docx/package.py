"""The XML parts of a Word file, with names that have no namespace."""

import io
import lzma
import posixpath
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import BadZipFile, ZipFile

from livingrules.model.diagnostics import LivingRulesError, failure
from livingrules.readers.images import DAMAGED, MAX_IMAGE_BYTES, MISSING, TOO_LARGE, Unprintable
from livingrules.readers.refusals import (
    CONVERT_EBOOK,
    MAX_DEPTH,
    SAVE_AS_DOCX,
    SPLIT,
    UNPACK,
    too_deep,
    too_many,
    unreadable,
)

MAX_MEMBERS = 10_000
MAX_PART_BYTES = 64 * 2**20
MAX_ELEMENTS = 1_500_000
MAX_PARAGRAPHS = 100_000
MAX_CHARACTERS = 16_000_000
_EXPORT = "export it as a PDF"
_DAMAGE = (
    BadZipFile, ParseError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, LookupError,
    NotImplementedError,
)  # fmt: skip
_OTHER_PACKAGES = (
    ("META-INF/container.xml", "an EPUB book", CONVERT_EBOOK),
    ("content.xml", "an OpenDocument file (.odt)", SAVE_AS_DOCX),
    ("xl/workbook.xml", "an Excel workbook", 'save it as CSV, and name that in a table\'s "rows"'),
    ("ppt/presentation.xml", "a PowerPoint file", _EXPORT),
    ("Index/Document.iwa", "an Apple Pages file", _EXPORT),
)


class Package:
    """A Word file's parts. `main` is the path of the one with the text."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._links: dict[str, dict[str, tuple[str, str]]] = {}
        self._parts: dict[str, Element] = {}
        self._builder, self._unpacked = _Builder(name), 0
        if data.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise failure(None, f"{name} is an archive of more than {MAX_MEMBERS:,} files", UNPACK)
        try:
            self._zip = ZipFile(io.BytesIO(data))
        except _DAMAGE as fault:
            raise _damaged(name) from fault
        self._members = {
            member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()
        }
        for member, what, hint in _OTHER_PACKAGES:
            if member.lower() in self._members:
                raise unreadable(name, what, hint)
        self.main = next(self._paths("", "officeDocument"), "word/document.xml")
        if "[content_types].xml" not in self._members and self.main not in self._members:
            raise unreadable(name, "a ZIP archive", UNPACK)

    def body(self) -> Element:
        body = self.part(self.main).find("body")
        if body is None:
            raise _damaged(self._name)
        return body

    def related(self, kind: str) -> Element:
        """The "styles", "numbering" and so on."""
        return self.part(self.path_of(kind))

    def path_of(self, kind: str) -> str:
        return next(self._paths(self.main, kind), f"word/{kind}.xml")

    def all_related(self, *kinds: str) -> list[Element]:
        paths = dict.fromkeys(path for kind in kinds for path in self._paths(self.main, kind))
        return [self.part(path) for path in paths]

    def target(self, source: str, link: str) -> str:
        """The path that one of a part's links leads to."""
        return self._links_of(source).get(link, ("", ""))[1]

    def image(self, path: str) -> bytes:
        member = self._members.get(path.lower())
        if member is None:
            raise Unprintable(MISSING)
        if member.file_size > MAX_IMAGE_BYTES:
            raise Unprintable(TOO_LARGE)
        try:
            with self._zip.open(member) as file:
                return file.read(MAX_IMAGE_BYTES)
        except (*_DAMAGE, RuntimeError) as fault:
            raise Unprintable(DAMAGED) from fault

    def part(self, path: str) -> Element:
        """An empty element if there is none."""
        if path.lower() not in self._parts:
            self._parts[path.lower()] = self._parse(path)
        return self._parts[path.lower()]

    def _parse(self, path: str) -> Element:
        member = self._members.get(path.lower())
        if member is None:
            return Element("missing")
        if member.flag_bits & 1:
            raise failure(None, f"{self._name} is an archive with a password", UNPACK)
        self._unpacked += member.file_size
        if self._unpacked > MAX_PART_BYTES:
            limit = f"{MAX_PART_BYTES // 2**20} MB"
            raise failure(None, f"the text of {self._name} unpacks to more than {limit}", SPLIT)
        parser = XMLParser(target=self._builder)
        try:
            with self._zip.open(member) as file:
                while chunk := file.read(2**20):
                    parser.feed(chunk)
            root: Element = parser.close()
        except _DAMAGE as fault:
            raise _damaged(self._name) from fault
        return root

    def _paths(self, source: str, kind: str) -> Iterator[str]:
        return (path for its_kind, path in self._links_of(source).values() if its_kind == kind)

    def _links_of(self, source: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each, by its id."""
        if source not in self._links:
            folder, file = posixpath.split(source)
            self._links[source] = {
                link.get("Id", ""): (
                    link.get("Type", "").rpartition("/")[2],
                    posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
                )
                for link in self.part(posixpath.join(folder, "_rels", f"{file}.rels"))
            }
        return self._links[source]


def value(parent: Element | None, path: str) -> str | None:
    """A property's value: "" where it is there without one. That of `rFonts` is its Latin font."""
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get("val", found.get("ascii", ""))


def is_on(typed: str | None) -> bool:
    return typed not in (None, "0", "false", "off")


def _damaged(name: str) -> LivingRulesError:
    hint = "download it again, or let Word repair it and save a copy"
    return failure(None, f"{name} is a Word file or archive that is cut off or damaged", hint)


class _Builder:
    """Builds one part after another. The limits are for all of them together."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._tree = TreeBuilder()
        self._depth = self._count = self._paragraphs = self._characters = 0

    def close(self) -> Element:
        tree, self._tree = self._tree, TreeBuilder()
        return tree.close()

    def data(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise too_many(self._name, MAX_CHARACTERS, "characters")
        self._tree.data(text)

    def doctype(self, *declared: object) -> None:
        """Word writes none, and one could define entities that swell without end."""
        raise _damaged(self._name)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._count += 1
        if self._depth > MAX_DEPTH:
            raise too_deep(self._name)
        if self._count > MAX_ELEMENTS:
            raise too_many(self._name, MAX_ELEMENTS, "elements")
        self._paragraphs += tag.endswith("}p")
        if self._paragraphs > MAX_PARAGRAPHS:
            raise too_many(self._name, MAX_PARAGRAPHS, "paragraphs")
        plain = {key.rpartition("}")[2]: typed for key, typed in attributes.items()}
        self._tree.start(tag.rpartition("}")[2], plain)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition("}")[2])
