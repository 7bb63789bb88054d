"""Keeping the garbage collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Layout makes millions of objects that all stay in use; looking them over takes a quarter of its time."""
    before = gc.get_threshold()
    gc.set_threshold(500_000, 2, 5)
    try:
        yield
    finally:
        gc.set_threshold(*before)
