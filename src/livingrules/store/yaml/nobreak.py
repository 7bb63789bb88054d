"""YAML copied from a web page or an email, whose layout came as no-break spaces."""

import re

_SPACES = " \xa0"
_LAYOUT = re.compile(r"[ \xa0]*(?:-[ \xa0]+)*+(?P<key>(?:[\w-]+:[ \xa0]+)?)")
_KEY = r""" "(?:[^"\\]|\\.)*+" | '[^']*+' | [^"'\[{\#](?:[^:]|:[^ \xa0])*+ """
_BLOCK_HEADER = re.compile(rf"((?x:{_KEY}):[ \xa0]++)?[|>][-+0-9]*+(?:[ \xa0]++#.*|[ \xa0]*+)")


def with_plain_layout(lines: list[str]) -> list[str]:
    """Plain spaces in indents, and after a dash or a line's key. Those in the words stay."""
    mended: list[str] = []
    while len(mended) < len(lines):
        line = lines[len(mended)]
        layout = _LAYOUT.match(line)
        assert layout
        header = _BLOCK_HEADER.fullmatch(line, layout.start("key"))
        if not header:
            mended.append(_plain(line, layout.end()))
            continue
        mended.append(_plain(line, len(line)))
        outer = layout.start("key") if header[1] else _indent(line)
        end = len(mended)
        while end < len(lines) and (not lines[end].strip() or _indent(lines[end]) > outer):
            end += 1
        mended += _block(lines[len(mended) : end], outer)
    return mended


def _block(lines: list[str], outer: int) -> list[str]:
    written = [line for line in lines if line.strip()]
    if all(line.startswith(" " * (outer + 1)) for line in written):
        return [line if line.startswith(" " * (outer + 1)) else line.strip() for line in lines]
    return [_plain(line, _indent(line)) for line in lines]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(_SPACES))


def _plain(line: str, end: int) -> str:
    return line[:end].replace("\xa0", " ") + line[end:]
