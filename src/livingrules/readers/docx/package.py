"""The XML parts of a Word file, with names that have no namespace."""

import io
import lzma
import posixpath
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from zipfile import BadZipFile, ZipFile

from livingrules.model.diagnostics import LivingRulesError, failure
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
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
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
        self._main = self._targets("").get("officeDocument", "word/document.xml")
        if "[content_types].xml" not in self._members and self._main not in self._members:
            raise unreadable(name, "a ZIP archive", UNPACK)
        self._related = self._targets(self._main)

    def body(self) -> Element:
        body = self.part(self._main).find("body")
        if body is None:
            raise _damaged(self._name)
        return body

    def related(self, kind: str) -> Element:
        """The "styles", "numbering" and so on."""
        return self.part(self._related.get(kind, f"word/{kind}.xml"))

    def part(self, path: str) -> Element:
        """An empty element if there is none."""
        member = self._members.get(path.lower())
        if member is None:
            return Element("missing")
        if member.flag_bits & 1:
            raise failure(None, f"{self._name} is an archive with a password", UNPACK)
        if member.file_size > MAX_PART_BYTES:
            limit = f"{MAX_PART_BYTES // 2**20} MB"
            raise failure(None, f"the text of {self._name} unpacks to more than {limit}", SPLIT)
        parser = XMLParser(target=_Builder(self._name))
        try:
            with self._zip.open(member) as file:
                while chunk := file.read(2**20):
                    parser.feed(chunk)
            root: Element = parser.close()
        except _DAMAGE as fault:
            raise _damaged(self._name) from fault
        return root

    def _targets(self, source: str) -> dict[str, str]:
        folder, file = posixpath.split(source)
        return {
            link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
                posixpath.join(folder, link.get("Target", ""))
            ).lstrip("/")
            for link in self.part(posixpath.join(folder, "_rels", f"{file}.rels"))
        }


def value(parent: Element | None, path: str) -> str | None:
    """A property's value: "" where it is there without one."""
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get("val", "")


def is_on(typed: str | None) -> bool:
    return typed not in (None, "0", "false", "off")


def _damaged(name: str) -> LivingRulesError:
    hint = "download it again, or let Word repair it and save a copy"
    return failure(None, f"{name} is a Word file or archive that is cut off or damaged", hint)


class _Builder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._tree = TreeBuilder()
        self._depth = self._count = self._paragraphs = self._characters = 0
        self.close = self._tree.close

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
