"""What a YAML value may look like, and the one function that checks it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from livingrules.model.diagnostics import Diagnostic, choices_hint, error, has_errors, warning
from livingrules.model.lengths import parse_length
from livingrules.store.yaml.nodes import Fields, Items, Node, Scalar


@dataclass(frozen=True)
class Text:
    """Free text."""

    may_be_empty: bool = True


@dataclass(frozen=True)
class Constrained:
    """Text that must pass a test. `what` and `hint` word the error."""

    what: str
    accepts: Callable[[str], object]
    hint: str


@dataclass(frozen=True)
class Choice:
    """One of a fixed set of words."""

    what: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class ListOf:
    """A list; a lone text stands for a list of one."""

    item: "Shape"
    may_be_empty: bool = True


@dataclass(frozen=True)
class Named:
    """A mapping whose keys the user chooses."""

    value: "Shape"
    key: Constrained | None = None


@dataclass(frozen=True)
class Record:
    """A mapping with known keys."""

    what: str
    keys: Mapping[str, "Shape"]
    required: tuple[str, ...] = ()


@dataclass(frozen=True)
class Either:
    """One shape for text, another for a mapping."""

    text: "Shape"
    mapping: "Shape"


@dataclass(frozen=True)
class Later:
    """Anything: its shape depends on the keys beside it, so the reader checks it."""


@dataclass(frozen=True)
class ByKind:
    """The record that the key `kind` names; by default the first."""

    records: Mapping[str, Record]


Shape = Text | Constrained | Choice | ListOf | Named | Record | ByKind | Either | Later

LENGTH = Constrained(
    "a length from 5 to 200 mm", parse_length, "write it like 1/2 in, 3.5 in or 13 mm"
)


def conform(node: Node, shape: Shape, key: str, problems: list[Diagnostic]) -> Node | None:
    """The node without what does not fit the shape, or None if nothing usable is left."""
    match shape:
        case Later():
            return node
        case Either():
            chosen = shape.text if isinstance(node, Scalar) else shape.mapping
            return conform(node, chosen, key, problems)
        case ListOf():
            return _conform_list(node, shape, key, problems)
        case Named() | Record() | ByKind():
            return conform_fields(node, shape, key, problems)
    fault = _scalar_fault(node, shape, key)
    if fault:
        problems.append(fault)
        return None
    if isinstance(shape, Text) and isinstance(node, Scalar) and node.comment:
        hint = (
            "if it belongs to the text, put the value in quotes; else put two spaces before the #"
        )
        problems.append(warning(node.place, f'"{node.comment}" is read as a comment', hint))
    return node


def conform_fields(
    node: Node, shape: Named | Record | ByKind, key: str, problems: list[Diagnostic]
) -> Fields | None:
    if isinstance(shape, ByKind):
        kind = node.line("kind") if isinstance(node, Fields) else ""
        shape = shape.records.get(kind) or next(iter(shape.records.values()))
    if isinstance(node, Scalar) and node.is_blank:
        node = Fields(node.place)
    if not isinstance(node, Fields):
        what = shape.what if isinstance(shape, Record) else f'"{key}"'
        example = next(iter(shape.keys)) if isinstance(shape, Record) else "name"
        message = f"{what} must be keys with values, not {_kind(node)}"
        problems.append(error(node.place, message, f'write it like "{example}: …"'))
        return None
    found: list[Diagnostic] = []
    kept = Fields(node.place, {}, node.key_places, node.in_braces)
    for name, value in node.values.items():
        if fault := _key_fault(node, name, shape):
            found.append(fault)
            continue
        inner = shape.keys[name] if isinstance(shape, Record) else shape.value
        if conformed := conform(value, inner, name, found):
            kept.values[name] = conformed
    required = shape.required if isinstance(shape, Record) else ()
    for name in required:
        if name not in node and isinstance(shape, Record):
            found.append(error(node.place, f'{shape.what} needs "{name}"', f'add "{name}: …"'))
    problems += found
    kept.sound = node.sound and not has_errors(found)
    return kept if all(name in kept for name in required) else None


def _key_fault(node: Fields, name: str, shape: Named | Record) -> Diagnostic | None:
    place = node.key_places[name]
    if isinstance(shape, Named):
        return _scalar_fault(Scalar(name, place), shape.key, name) if shape.key else None
    if name in shape.keys:
        return None
    return error(
        place,
        f'unknown key "{name}" in {shape.what}',
        stray_key_hint(node, name, tuple(shape.keys), "keys"),
    )


def stray_key_hint(node: Fields, name: str, known: tuple[str, ...], plural: str) -> str:
    value = node.scalar(name)
    if node.in_braces and value and value.is_blank:
        if re.match(r"\w+:", name):
            return "put a space after the colon"
        return "within { }, a comma ends a value: put the value before this in quotes"
    return choices_hint(name, known, plural)


def _conform_list(node: Node, shape: ListOf, key: str, problems: list[Diagnostic]) -> Node | None:
    if isinstance(node, Scalar) and (node.is_blank or not isinstance(shape.item, Record | Named)):
        node = Items([] if node.is_blank else [node], node.place)
    if not isinstance(node, Items):
        message = f'"{key}" must be a list, not {_kind(node)}'
        problems.append(error(node.place, message, 'start each entry with "- "'))
        return None
    if not node.items and not shape.may_be_empty:
        problems.append(error(node.place, f'"{key}" is empty', "fill it in, or remove it"))
        return None
    conformed = (conform(item, shape.item, key, problems) for item in node.items)
    return Items([item for item in conformed if item], node.place)


def _scalar_fault(node: Node, shape: Text | Constrained | Choice, key: str) -> Diagnostic | None:
    if not isinstance(node, Scalar):
        hint = 'put it in quotes if it starts with [, { or "- ", or holds ": "'
        return error(node.place, f'"{key}" must be text, not {_kind(node)}', hint)
    if not node.text and not (isinstance(shape, Text) and shape.may_be_empty):
        return error(
            node.place, f'"{key}" is empty', "fill it in; quote a value that starts with #"
        )
    if isinstance(shape, Constrained) and not shape.accepts(node.line):
        return error(node.place, f'"{node.line}" is not {shape.what}', shape.hint)
    if isinstance(shape, Choice) and node.line not in shape.options:
        hint = choices_hint(node.line, shape.options, "choices")
        return error(node.place, f'unknown {shape.what} "{node.line}"', hint)
    return None


def _kind(node: Node) -> str:
    return {Scalar: "text", Items: "a list", Fields: "keys with values"}[type(node)]
