"""Words that are drawn twice, for a shadow, an outline or a poor man's bold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from livingrules.pdf.words import DrawnWord

_NEAR = 0.16  # ems; the narrowest letter is wider
_FARTHEST = 0.3
_ROW = 16  # points


def doubles_among(words: Sequence[DrawnWord]) -> Iterator[DrawnWord]:
    """All but the first copy, which gets the colour of the one on top."""
    seen: dict[tuple[str, int], list[DrawnWord]] = defaultdict(list)
    for word in words:
        near = word.face.size * (_FARTHEST if len(word.text) > 2 else _NEAR)
        for other in seen[word.text, int(word.baseline // _ROW)]:
            if abs(other.left - word.left) < near > abs(other.baseline - word.baseline):
                other.colour = word.colour
                yield word
                break
        else:
            for row in {int((word.baseline + by) // _ROW) for by in (-near, 0, near)}:
                seen[word.text, row].append(word)
