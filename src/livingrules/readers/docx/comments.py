"""The comments in a Word file's margin, with the words that each is about."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from livingrules.readers.blocks import Comment, Document, Omission
from livingrules.readers.docx.words import words_in

_LONGEST_ABOUT = 2000


class Comments:
    """Follows the text as it is read, to learn what stands between each comment's marks."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._pieces: list[str] = []
        self._starts: dict[str | None, tuple[int, int]] = {}  # a piece's index, and `where`
        self._ends: dict[str | None, int] = {}

    def add(self, text: str) -> None:
        if text and self._starts:
            self._pieces.append(text)

    def mark(self, element: Element, where: int) -> None:
        self._starts.setdefault(element.get("id"), (len(self._pieces), where))
        if element.tag != "commentRangeStart":
            self._ends.setdefault(element.get("id"), len(self._pieces))

    def added_to(self, document: Document) -> Document:
        comments = []
        for element in self._root.iterfind("comment"):
            start, where = self._starts.get(element.get("id"), (0, 1))
            end = min(self._ends.get(element.get("id"), start), start + _LONGEST_ABOUT)
            about = " ".join("".join(self._pieces[start:end])[:_LONGEST_ABOUT].split())
            text = " ".join(words_in(element).split())
            comments.append(Comment(element.get("author", ""), text, about, where))
        comments.sort(key=lambda one: one.where)
        remarks = (
            Omission("comment", one.where, ": ".join(filter(None, (one.author, one.text))))
            for one in comments
        )
        return replace(document, comments=tuple(comments), remarks=(*document.remarks, *remarks))
