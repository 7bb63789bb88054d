"""The check that a file is a real, whole image, and that image in a form that needs no other file."""

import base64
import io
import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from PIL import Image, ImageSequence, UnidentifiedImageError

from livingrules.store.images import refusing_cut_images

_FOR_BROWSERS = ("PNG", "JPEG", "MPO", "GIF", "WEBP", "AVIF", "BMP", "ICO")
_SVG = "{http://www.w3.org/2000/svg}"
_OTHER_FILE = re.compile(r"""(?:url\(\s*+["']?+|@import\s*+["'])(?!#|data:)([^"')]+)""", re.I)


class BadImage(Exception):
    """The message says why, as the end of a sentence that starts with the image's name."""


def data_url(image: bytes) -> str:
    """Of an image that has been checked."""
    kind = "image/svg+xml" if is_svg(image) else Image.open(io.BytesIO(image)).get_format_mimetype()
    return f"data:{kind};base64,{base64.b64encode(image).decode()}"


def content_of(url: str) -> bytes:
    """Of a `data:` address."""
    head, _, body = url.partition(",")
    try:
        data = unquote_to_bytes(body)
        return base64.b64decode(data + b"==") if head.endswith(";base64") else data
    except ValueError:
        raise BadImage("cannot be printed: it is damaged or cut off") from None


def is_svg(data: bytes) -> bool:
    """Whether it starts as one would, in UTF-8 or UTF-16."""
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def whole_image(data: bytes, fetch: Callable[[str], bytes]) -> bytes:
    """`fetch` gives the whole image at an address that an SVG names."""
    return _whole_drawing(data, fetch) if is_svg(data) else _whole_picture(data)


@lru_cache(maxsize=64)  # every edition, variant and document asks again
@refusing_cut_images()
def _whole_picture(data: bytes) -> bytes:
    try:
        Image.open(io.BytesIO(data)).verify()
        picture = Image.open(io.BytesIO(data))
        if picture.format == "EPS":  # a program, which Pillow would hand to Ghostscript
            raise UnidentifiedImageError
        if picture.format not in _FOR_BROWSERS:
            converted = io.BytesIO()
            picture.convert("RGBA").save(converted, "PNG")
            return converted.getvalue()
        for frame in ImageSequence.Iterator(picture):
            frame.load()
        return data
    except UnidentifiedImageError:
        raise BadImage("cannot be printed: it is not an image") from None
    except Image.DecompressionBombError:
        raise BadImage("cannot be printed: it has too many pixels") from None
    except Exception as fault:  # each of Pillow's readers raises its own
        raise BadImage("cannot be printed: it is damaged or cut off") from fault


def _whole_drawing(data: bytes, fetch: Callable[[str], bytes]) -> bytes:
    """A browser loads no other file for an SVG, so its pictures are put inside it."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as fault:
        raise BadImage(f"cannot be printed: it is not a whole SVG ({fault})") from None
    if root.tag not in (f"{_SVG}svg", "svg"):
        raise BadImage("cannot be printed: it is not an image")
    is_changed = root.tag == "svg"
    if is_changed:  # a browser draws nothing without it
        root.set("xmlns", _SVG.strip("{}"))
    for element in root.iter():
        tag = element.tag.removeprefix(_SVG)
        styles = [*element.attrib.values(), (element.text or "") * (tag == "style")]
        others = [name for style in styles for name in _OTHER_FILE.findall(style)]
        for key, address in element.items():
            if key.rpartition("}")[2] != "href" or address[:1] in ("", "#"):
                continue
            if tag in ("image", "feImage"):
                element.set(key, data_url(fetch(address)))
                is_changed |= not address.startswith("data:")
            elif tag in ("use", "textPath", "tref", "pattern", "linearGradient", "radialGradient"):
                others.append(address)
        if others:
            raise BadImage(f'needs "{others[0]:.80}", but an SVG may pull in only images')
    if not is_changed:
        return data
    whole: bytes = ElementTree.tostring(root)
    return whole
