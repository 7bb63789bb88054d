"""What a paragraph's type and place say that it is: a title, or a note that has no label."""

from collections.abc import Sequence

from livingrules.readers.asides import labelled_role
from livingrules.readers.labels import LABEL, ends_sentence
from livingrules.readers.pdf.rows import ColumnLine

_MOST_TITLE_WORDS = 7


def is_title(rows: Sequence[ColumnLine], following: Sequence[ColumnLine]) -> bool:
    """One that is neither bold nor large, but in a font, colour or capitals of its own."""
    row, below = rows[0], following[0]
    letters = [word for word in row.words if word.text[0].isalpha()]
    is_over = (row.page, row.column) == (below.page, below.column) and len(following) > 1
    if len(rows) > 1 or not is_over or not 0 < len(letters) <= _MOST_TITLE_WORDS:
        return False
    if not row.text[0].isupper() or not row.text[-1].isalnum() or LABEL.match(row.text):
        return False
    if row.is_italic or row.size < below.size or below.baseline - row.baseline > 2.5 * row.size:
        return False
    theirs = {(word.font, word.colour) for one in following for word in one.words}
    is_capitals = row.text.isupper() and len(row.text) > 3 and not below.text.isupper()
    return is_capitals or not any((word.font, word.colour) in theirs for word in letters)


def is_note(rows: Sequence[ColumnLine], above: ColumnLine, body_size: float) -> bool:
    """Indented from the text above it, and in italics or in small type."""
    first, em = rows[0], rows[0].size
    if len(rows) < 2 or LABEL.match(first.text) or labelled_role(first.text):
        return False
    is_small = em < 0.95 * min(above.size, body_size)
    is_italic = all(row.is_italic for row in rows) and not above.is_italic
    is_indented = all(
        0.8 * em < row.indent - above.indent < 5 * em and abs(row.indent - rows[-1].indent) < 2 * em
        for row in rows
    )
    is_between = ends_sentence(above.text) and ends_sentence(rows[-1].text)
    return (is_small or is_italic) and is_indented and is_between
