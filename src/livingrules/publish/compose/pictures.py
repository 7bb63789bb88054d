"""Pictures as HTML."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from livingrules.prose.pictures import Settings

_COLUMN = 245  # points
_MOST_LABELS = 5000
_RARE = re.compile("[^ -~¡-¬®-ſΑ-ΡΣ-Ωά-ώЁА-яё–—‘’“”−]")
_IMAGE = Markup('<img src="{}" alt="{}" data-name="{}"{}>')
_FLOAT = re.compile(r'<img [^<>]* class="beside"[^<>]*>')
_PARAGRAPH = re.compile(r"<(p|h5)\b([^<>]*)>(.*?</\1>)", re.S)


@dataclass(frozen=True)
class PrintedPicture:
    """`name` is its file's path from the project's root. A plain image has no `settings`."""

    url: str
    name: str
    labels: str
    settings: Settings | None

    @property
    def is_wide(self) -> bool:
        """Whether a column would make it much smaller than it is meant to be."""
        settings = self.settings or Settings()
        least = {"page": _COLUMN * 1.15, "": _COLUMN * 1.4}.get(settings.place)
        return least is not None and (settings.width or least * bool(settings.place)) >= least

    @property
    def searchable_labels(self) -> str:
        """Without the characters that the book's fonts may lack."""
        return " ".join(_RARE.sub(" ", self.labels[:_MOST_LABELS]).split())

    def html(self, look: str, mark: str = "") -> Markup:
        """`look` is its CSS class: icon, beside or figure."""
        more = Markup(' class="{}"').format(look) if self.settings else Markup()
        if self.settings and self.settings.width:
            more += Markup(' style="--width: {:g}pt"').format(round(self.settings.width, 1))
        if mark:
            more += Markup(' data-bar="{}"').format(mark)
        return _IMAGE.format(self.url, self.labels, self.name, more)


def with_floats_first(html: str) -> str:
    """A picture goes to the start of the paragraph that it stands beside, even before a rule's number.

    WeasyPrint prints words over each other where a float follows them in a line.
    """

    def rearranged(paragraph: re.Match[str]) -> str:
        tag, attributes, words = paragraph.groups()
        floats = "".join(_FLOAT.findall(words))
        if not floats or "data-beside" in attributes:
            return paragraph[0]
        return f"<{tag}{attributes} data-beside>{floats}{_FLOAT.sub('', words).lstrip()}"

    return _PARAGRAPH.sub(rearranged, html) if ' class="beside"' in html else html
