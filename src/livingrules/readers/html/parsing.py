"""HTML's bytes to a tree."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from charset_normalizer.utils import any_specified_encoding
from tinyhtml5.inputstream import EncodingParser
from tinyhtml5.parser import HTMLParser

from livingrules.model.diagnostics import Place
from livingrules.readers.refusals import MAX_DEPTH, PRINT_TO_PDF, too_deep, too_many
from livingrules.store.files import Decoding, decode

_MAX_TAGS = 500_000
_MAX_ATTRIBUTES = 1000
# The parser compares each attribute of a tag with all the others.
_CROWDED_TAG = re.compile(
    rf"""<[a-z][\w:-]*+(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?+){{{_MAX_ATTRIBUTES + 1}}}""",
    re.I,
)
# XHTML may close these in their own tag; to HTML, they would then swallow the page.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|b|i)(\s[^<>]*)?/>", re.I)


def decode_html(data: bytes, name: str, decoding: Decoding) -> str:
    encoding = EncodingParser(data[:8192]).get_encoding()
    if not encoding and data.startswith(b"<?xml"):
        declared = any_specified_encoding(data[:200].partition(b"?>")[0])
        return decode(data, Place(name), declared, decoding)
    # A Unicode file shows itself, so such a label on any other is out of date.
    is_usable = encoding and not encoding.name.startswith(("utf", "replacement", "x-user"))
    return decode(
        data, Place(name), encoding.codec_info.name if encoding and is_usable else None, decoding
    )


def parse_html(markup: str, name: str) -> Element:
    if markup.count("<") > _MAX_TAGS:
        raise too_many(name, _MAX_TAGS, "tags")
    if _CROWDED_TAG.search(markup):
        raise too_many(name, _MAX_ATTRIBUTES, "attributes in one tag", PRINT_TO_PDF)

    class OpenElements(list[Any]):
        def append(self, element: Any) -> None:
            if len(self) >= MAX_DEPTH:
                raise too_deep(name)
            super().append(element)

    # The parser's time grows with the square of the depth, so it is stopped as it goes.
    class Parser(HTMLParser):  # type: ignore[misc]
        def reset(self) -> None:
            super().reset()
            self.tree.open_elements = OpenElements()

    if "http://www.w3.org/1999/xhtml" in markup[:2048]:
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", markup)
    root: Element = Parser(namespace_html_elements=False).parse(markup)
    return root
