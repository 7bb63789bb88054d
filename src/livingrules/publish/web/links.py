"""Places in the page: `8.3` for a rule, and `table:setup` and the like for all else.

No rule's id has a colon, so none can clash with the page's own.
"""

import re

from markupsafe import Markup, escape

from livingrules.publish.compose.anchors import anchor

_PRINT_LINK = re.compile(r'href="#([a-z]+)-([\w.-]*)"')
_ENCODED = re.compile(r"_([0-9a-f]+)_")


def place(kind: str, name: str) -> str:
    return name if kind == "rule" else anchor(kind, name).replace("-", ":", 1)


def with_web_links(html: Markup) -> Markup:
    """Re-aims the links of HTML that is shared with print. Quotes in users' text are escaped."""

    def aimed(link: re.Match[str]) -> str:
        name = _ENCODED.sub(lambda code: chr(int(code[1], 16)), link[2])
        return f'href="#{escape(place(link[1], name))}"'

    return Markup(_PRINT_LINK.sub(aimed, html))
