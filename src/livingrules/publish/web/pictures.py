"""The pictures of the web page, each inside it once however often it shows."""

import re
from collections import Counter

_USE = re.compile(r'<img src=(\\?")picture:([0-9]+)\1')  # also in the page's JSON
_BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


class PagePictures:
    """Gives each picture a short address while a page is composed, and then puts the pictures in."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def address(self, image: bytes) -> str:
        return f"picture:{self._numbers.setdefault(image, len(self._numbers))}"

    def embedded(self, page: str) -> str:
        """One that stands in several places comes from a style sheet, which needs no script."""
        if not self._numbers:
            return page
        from livingrules.publish.images import data_url  # Pillow is slow to load

        uses = Counter(int(use[2]) for use in _USE.finditer(page))
        urls = {number: data_url(image) for image, number in self._numbers.items() if uses[number]}

        def filled(use: re.Match[str]) -> str:
            quote, number = use[1], int(use[2])
            if uses[number] == 1:
                return f"<img src={quote}{urls[number]}{quote}"
            return f"<img src={quote}{_BLANK}{quote} data-picture={quote}{number}{quote}"

        shared = "".join(
            f'[data-picture="{number}"]{{content:url({url})}}\n'
            for number, url in urls.items()
            if uses[number] > 1
        )
        page = _USE.sub(filled, page)
        head, end, rest = page.partition("</head>")
        return f"{head}<style>{shared}</style>\n{end}{rest}" if shared else page
