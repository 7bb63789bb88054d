"""Which way each paragraph, list and table of some HTML runs. Print and the web page share it."""

import re

# Hebrew, Arabic and the other scripts that are written from the right.
_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT = re.compile(f"[{_SCRIPTS}]")

_BLOCK = r"(?:p|h[1-6]|pre|t[dh]|div|li|[uo]l|table|section)\b"
_PARAGRAPH = re.compile(rf"<({_BLOCK})([^<>]*)>((?:[^<]++|<(?!/?{_BLOCK}))*+)</\1>")
_GROUP_TAG = re.compile(r"<(/?)(table|ul|ol|blockquote)\b([^<>]*)>")
_CELL_TAG = re.compile(r"<t[dh]\b(?![^<>]* dir=)")
_HAS_DIRECTION = re.compile(r"\sdir=")
_NOT_THE_TEXT = re.compile(r'<span class="(?:gap|status|former)">.*?</span>|<[^<>]*>|&#?\w+;')
# The book's own English sentences, and what they quote from the game.
_OWN_SENTENCE = re.compile(
    r'<p class="(?:log-entry|note-head|labels|pointer|caveat|source|version|lead(?!">\s*<b class="head"))\b'
)
_QUOTED = re.compile(
    r"<(b|i|strong)>(?!“).*?</\1>|(?<=“)[^“”<>]+(?=”)|(?<=\(not )[^“<>]+(?=\))"
    r'|(?<=</i> )(?:(?!\s*<span class="date").)+',
    re.S,
)


def with_directions(html: str) -> str:
    """Gives a `dir` to whatever holds right-to-left letters and has none yet."""
    if not RIGHT_TO_LEFT.search(html):
        return html
    return _directed_groups(_PARAGRAPH.sub(_directed_paragraph, html))


def _direction(html: str) -> str:
    """That of most of its words, since a rule may well start with a name in another script."""
    text = _NOT_THE_TEXT.sub("", html)
    words = [bool(RIGHT_TO_LEFT.search(w)) for w in text.split() if any(map(str.isalpha, w))]
    lead = 2 * sum(words) - len(words)
    return "rtl" if lead > 0 or (lead == 0 and any(words[:1])) else "ltr"


def _directed_paragraph(paragraph: re.Match[str]) -> str:
    tag, attributes, words = paragraph.groups()
    if _HAS_DIRECTION.search(attributes) or not RIGHT_TO_LEFT.search(words):
        return paragraph[0]
    if _OWN_SENTENCE.match(paragraph[0]):
        return f"<{tag}{attributes} dir=ltr>{_QUOTED.sub(_set_apart, words)}</{tag}>"
    return f"<{tag}{attributes} dir={_direction(words)}>{words}</{tag}>"


def _set_apart(quoted: re.Match[str]) -> str:
    if not RIGHT_TO_LEFT.search(quoted[0]):
        return quoted[0]
    return f"<bdi dir={_direction(quoted[0])}>{quoted[0]}</bdi>"


def _directed_groups(html: str) -> str:
    """Cells of figures stay left to right, so that +1 does not print as 1+."""
    parts: list[str] = []
    opened: list[tuple[int, re.Match[str]]] = []
    done = 0
    for tag in _GROUP_TAG.finditer(html):
        parts += [html[done : tag.start()], tag[0]]
        done = tag.end()
        if not tag[1]:
            opened.append((len(parts) - 1, tag))
        elif opened:
            index, start = opened.pop()
            inside = "".join(parts[index + 1 :])
            if RIGHT_TO_LEFT.search(inside) and not _HAS_DIRECTION.search(start[3]):
                parts[index:] = [
                    f"<{start[2]}{start[3]} dir={_direction(inside.replace('</t', ' </t'))}>",
                    _CELL_TAG.sub(r"\g<0> dir=ltr", inside),
                ]
    return "".join([*parts, html[done:]])
