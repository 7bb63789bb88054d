"""A web page's pictures: those within it, and files in its folder. Nothing else is ever opened."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from livingrules.publish.images import BadImage, content_of, data_url, is_svg
from livingrules.readers.html.styles import Style
from livingrules.readers.html.svg import parse_svg, safe_svg
from livingrules.readers.images import (
    DAMAGED,
    MAX_IMAGE_BYTES,
    MISSING,
    TOO_LARGE,
    ImageFile,
    Images,
    PlacedImage,
    Unprintable,
)
from livingrules.readers.lengths import points

_TEXT_WIDTH = 450  # points; what a percentage is of
_MAX_SVG_BYTES = 8 * 2**20


class HtmlPictures:
    """The pictures of a page in `folder`. `aliases` are short names for long `data:` addresses."""

    def __init__(self, root: Element, folder: Path | None, aliases: Mapping[str, str]) -> None:
        self._folder, self._aliases = folder, aliases
        self._images = Images(self._fetch)
        self._drawings: dict[str, Element | None] = {}
        self._ids = {name: element for element in root.iter() if (name := element.get("id"))}

    def image(self, element: Element, style: Style, em: float) -> ImageFile:
        """Of an `img` or an `svg`."""
        typed = (style.get(side) or element.get(side, "") for side in ("width", "height"))
        width, height = (
            max(points(length, em, whole), 0)
            for length, whole in zip(typed, (_TEXT_WIDTH, 0), strict=True)
        )
        if element.tag != "img":
            return self._images.counted(
                safe_svg(element, (width, height), self._embedded, self._ids)
            )
        address = address_of(element)
        if address not in self._drawings:
            data = self._images.data(address)
            if is_svg(data) and len(data) > _MAX_SVG_BYTES:
                raise Unprintable(TOO_LARGE)
            self._drawings[address] = parse_svg(data) if is_svg(data) else None
        if (drawing := self._drawings[address]) is not None:
            return self._images.counted(safe_svg(drawing, (width, height), self._embedded, {}))
        # A page's own styles mostly keep a picture's proportions, whatever its attributes say.
        return self._images.file(PlacedImage(address, width, 0 if width else height))

    def _embedded(self, address: str) -> str:
        return data_url(self._images.counted(self._images.file(PlacedImage(address))).data)

    def _fetch(self, address: str) -> bytes:
        address = self._aliases.get(address, address)
        if address.startswith("data:"):
            try:
                return content_of(address)
            except BadImage as fault:
                raise Unprintable(DAMAGED) from fault
        if re.match("https?:|//", address, re.I):
            raise Unprintable("picture on the internet")
        name = unquote(re.split("[?#]", address)[0]).replace("\\", "/")
        if self._folder is None or not name:
            raise Unprintable(MISSING)
        try:
            folder = self._folder.resolve()
            is_absolute = name.startswith("/") or ":" in name
            if is_absolute or not (path := (folder / name).resolve()).is_relative_to(folder):
                raise Unprintable("picture outside the file's folder")
            if not path.is_file():
                raise Unprintable(MISSING)
            if path.stat().st_size > MAX_IMAGE_BYTES:
                raise Unprintable(TOO_LARGE)
            return path.read_bytes()
        except (OSError, ValueError, RuntimeError) as fault:
            raise Unprintable(MISSING) from fault


def address_of(element: Element) -> str:
    """A page that loads its pictures late has a stand-in in `src`."""
    return (element.get("data-src") or element.get("src") or element.get("data", "")).strip()
