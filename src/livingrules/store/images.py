"""Pillow's check for image files that are cut off."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ImageFile


@contextmanager
def refusing_cut_images() -> Iterator[None]:
    """WeasyPrint turns the check off for the whole program, and the missing part prints black."""
    before, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = before
