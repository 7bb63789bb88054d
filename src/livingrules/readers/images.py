"""The images in a Word file, a web page or Markdown, made fit to print."""

import io
import warnings
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageOps, UnidentifiedImageError

from livingrules.store.images import refusing_cut_images

MAX_IMAGE_BYTES = 64 * 2**20
MAX_PIXELS = 50_000_000
MAX_ALL_BYTES = 512 * 2**20
MAX_ALL_PIXELS = 1_500_000_000
POINTS_PER_PIXEL = 0.75
TOO_LARGE = "picture that is too large"
MISSING = "picture whose file is missing"
DAMAGED = "damaged picture"
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg"}
_PRINT_PIXELS = 300 / 72  # to a point
_ICON_PIXELS = 200
_LONGEST_SIDE = 1000  # points

Edges = tuple[float, float, float, float]


class Unprintable(Exception):
    """The message names the picture for the list of what was left out."""


@dataclass(frozen=True)
class ImageFile:
    """`width` and `height` are its printed size, in points."""

    data: bytes
    suffix: str
    width: float
    height: float


@dataclass(frozen=True)
class PlacedImage:
    """An image as it is placed.

    `crop` is the share that is cut from its left, top, right and bottom. It is mirrored, and then
    turned clockwise by `degrees`. Sizes are in points, or 0 for the image's own.
    """

    source: str
    width: float = 0
    height: float = 0
    left: float = 0
    top: float = 0
    crop: Edges = (0, 0, 0, 0)
    mirrored: tuple[bool, bool] = (False, False)
    degrees: float = 0


class Images:
    """One file's images, with a limit on the work that they take together.

    `fetch` gives the bytes of a layer's source, or raises `Unprintable`.
    """

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self._fetch = fetch
        self._bytes = self._pixels = 0
        self._made: dict[Hashable, ImageFile] = {}

    def data(self, source: str) -> bytes:
        self._count_bytes(b"")
        return self._count_bytes(self._fetch(source))

    def counted(self, image: ImageFile) -> ImageFile:
        """For one that is made afresh each time that it is used."""
        self._count_bytes(image.data)
        return image

    def file(self, *layers: PlacedImage) -> ImageFile:
        """Several layers become one picture."""
        if layers not in self._made:
            try:
                with warnings.catch_warnings(action="ignore"), refusing_cut_images():
                    made = self._group(layers) if layers[1:] else self._single(layers[0])
            except Unprintable:
                raise
            except UnidentifiedImageError:
                raise Unprintable("picture in a format that cannot be printed") from None
            except Image.DecompressionBombError:
                raise Unprintable(TOO_LARGE) from None
            except Exception as fault:  # each of Pillow's readers raises its own
                raise Unprintable(DAMAGED) from fault
            self._made[layers] = made
        return self._made[layers]

    def _single(self, layer: PlacedImage) -> ImageFile:
        data = self.data(layer.source)
        original = self._open(data)
        image, width, height = _placed(original, layer)
        if image is original and (suffix := _SUFFIXES.get(original.format or "")):
            return ImageFile(data, suffix, width, height)
        is_photo = original.format in ("JPEG", "MPO") and image.mode == "RGB"
        return _saved(image, "JPEG" if is_photo else "PNG", width, height)

    def _group(self, layers: Sequence[PlacedImage]) -> ImageFile:
        left, top = min(one.left for one in layers), min(one.top for one in layers)
        width = max(one.left + one.width for one in layers) - left
        height = max(one.top + one.height for one in layers) - top
        scale = _PRINT_PIXELS * min(1, _LONGEST_SIDE / max(width, height))
        canvas = Image.new("RGB", _pixels(width, height, scale), "white")
        self._count(canvas)
        for layer in layers:
            image, wide, high = _placed(self._open(self.data(layer.source)), layer)
            image = image.convert("RGBA").resize(_pixels(wide, high, scale))
            self._count(image)
            x = layer.left - left + (layer.width - wide) / 2
            y = layer.top - top + (layer.height - high) / 2
            canvas.paste(image, (round(x * scale), round(y * scale)), image)
        return _saved(canvas, "JPEG", width, height)

    def _open(self, data: bytes) -> Image.Image:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        self._count(image)
        image.load()
        return image

    def _count_bytes(self, data: bytes) -> bytes:
        self._bytes += len(data)
        if self._bytes > MAX_ALL_BYTES:
            raise Unprintable(TOO_LARGE)
        return data

    def _count(self, image: Image.Image) -> None:
        pixels = image.width * image.height
        if pixels > MAX_PIXELS or self._pixels + pixels > MAX_ALL_PIXELS:
            raise Unprintable(TOO_LARGE)
        self._pixels += pixels


def printed_size(wanted: tuple[float, float], own: tuple[float, float]) -> tuple[float, float]:
    """A side that is not given follows from the other, or else is the picture's own."""
    scale = wanted[0] / own[0] or wanted[1] / own[1] or 1
    width, height = wanted[0] or own[0] * scale, wanted[1] or own[1] * scale
    fit = min(1, _LONGEST_SIDE / max(width, height))
    return width * fit, height * fit


def _placed(original: Image.Image, layer: PlacedImage) -> tuple[Image.Image, float, float]:
    """The image as it shows, with its size in points. It is `original` if that will do."""
    image = original
    if image.getexif().get(0x0112, 1) != 1:  # a camera's note of which way is up
        image = ImageOps.exif_transpose(image) or image
    if any(layer.crop):
        left, top, right, bottom = (max(share, 0) for share in layer.crop)
        wide, high = image.size
        image = image.crop((left * wide, top * high, (1 - right) * wide, (1 - bottom) * high))
    own = image.width * POINTS_PER_PIXEL, image.height * POINTS_PER_PIXEL
    width, height = printed_size((layer.width, layer.height), own)
    is_stretched = not 0.95 < width / height * image.height / image.width < 1.05
    finest = max(_PRINT_PIXELS, _ICON_PIXELS / max(width, height))
    is_too_fine = image.width > 1.5 * finest * width
    needs_work = is_stretched or is_too_fine or any(layer.mirrored) or layer.degrees
    if not needs_work and image.mode != "CMYK":
        return image, width, height
    image = image.convert("RGBA" if image.has_transparency_data or layer.degrees else "RGB")
    if is_stretched or is_too_fine:
        scale = min(max(image.width / width, image.height / height), finest)
        image = image.resize(_pixels(width, height, scale), Image.Resampling.LANCZOS)
    for is_mirrored, mirror in zip(layer.mirrored, (ImageOps.mirror, ImageOps.flip), strict=True):
        image = mirror(image) if is_mirrored else image
    scale = width / image.width
    image = image.rotate(-layer.degrees, Image.Resampling.BICUBIC, expand=True)
    return image, image.width * scale, image.height * scale


def _pixels(width: float, height: float, scale: float) -> tuple[int, int]:
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _saved(image: Image.Image, kind: str, width: float, height: float) -> ImageFile:
    file = io.BytesIO()
    image.save(file, kind, quality=88)
    return ImageFile(file.getvalue(), _SUFFIXES[kind], width, height)
