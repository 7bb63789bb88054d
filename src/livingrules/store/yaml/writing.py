"""Plain data as tidy YAML that our loader reads back the same."""

import io
import re
from collections.abc import Container, Iterator, Mapping, Sequence

from ruamel.yaml import YAML, events
from ruamel.yaml.tag import Tag

Data = str | int | Sequence["Data"] | Mapping[str, "Data"]

_LONGEST_INLINE = 80
_TEXT = "tag:yaml.org,2002:str"
# ruamel leaves these bare, though within [ ], or to our loader, they are YAML's own signs.
_LIKE_LAYOUT = re.compile(r"^[:?]|^-\xa0|:\xa0")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def to_yaml(
    data: Mapping[str, Data],
    comment: str = "",
    in_braces: bool = False,
    on_one_line: Container[str] = ("at",),
) -> str:
    """Mappings under the keys `on_one_line` are written within braces, also in a list."""
    yaml = YAML(pure=True)
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 2**30
    stream = io.StringIO()
    opening = [events.StreamStartEvent(), events.DocumentStartEvent()]
    closing = [events.DocumentEndEvent(), events.StreamEndEvent()]
    yaml.emit([*opening, *_events(data, in_braces, on_one_line), *closing], stream)
    head = "".join(f"# {line}".rstrip() + "\n" for line in comment.splitlines())
    return head + stream.getvalue().removesuffix("...\n")


def _events(data: Data, in_braces: bool, on_one_line: Container[str]) -> Iterator[events.Event]:
    if isinstance(data, str | int):
        yield _scalar(str(data).lower() if isinstance(data, bool) else str(data))
    elif isinstance(data, Mapping):
        yield events.MappingStartEvent(None, None, True, flow_style=in_braces)
        for name, value in data.items():
            yield _scalar(name)
            yield from _events(value, name in on_one_line, on_one_line)
        yield events.MappingEndEvent()
    else:
        is_short = all(isinstance(item, str) for item in data) and len(str(data)) < _LONGEST_INLINE
        yield events.SequenceStartEvent(None, None, True, flow_style=is_short)
        for item in data:
            yield from _events(item, in_braces, on_one_line)
        yield events.SequenceEndEvent()


def _scalar(text: str) -> events.ScalarEvent:
    """Left bare where YAML allows it, since our loader never turns 8.10 into a number."""
    if (
        _UNPRINTABLE.search(text)
        or text.removesuffix("\n") != text.strip()
        or text in ("", "~", "null")
    ):
        style: str | None = '"'
    elif "\n" in text or len(text) > _LONGEST_INLINE:
        style = "|"
    else:
        style = '"' if _LIKE_LAYOUT.search(text) else None
    return events.ScalarEvent(None, Tag(suffix=_TEXT), (True, True, True), text, style=style)
