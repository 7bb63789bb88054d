"""A rule's running text: what a reader counts, and so what a published sheet does."""

from functools import lru_cache

from livingrules.prose.markdown import Span
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.structure import inside, structure_of


def boxes(text: str) -> list[Span]:
    return [span for span, role in structure_of(text).asides.items() if role in ("box", "sidebar")]


@lru_cache(maxsize=64)
def set_apart(text: str) -> list[Span]:
    """Its pictures with their captions, its embedded tables, and its boxes and sidebars."""
    structure = structure_of(text)
    tables = [(one.start, one.end) for one in find_placeholders(text) if one.kind == "table"]
    return [*structure.figures, *(one for one in tables if one in structure.solids), *boxes(text)]


def is_counted(text: str, span: Span, within: Span | None = None) -> bool:
    """Within a box, its own sentences count."""
    return not any(
        inside(span, one) and not (within and within != (0, len(text)) and inside(within, one))
        for one in set_apart(text)
    )


def paragraph_numbers(text: str) -> list[int]:
    """For each paragraph that a reader counts, the number that `at:` gives it."""
    return [n for n, one in enumerate(structure_of(text).paragraphs, 1) if is_counted(text, one)]


def paragraphs(text: str) -> list[Span]:
    return [one for one in structure_of(text).paragraphs if is_counted(text, one)]
