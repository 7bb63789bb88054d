"""JSON Schemas for editors, from the shapes that the loader checks against.

An editor reads 8.10 as a number and `no` as false, where we read text. So a schema takes any plain
value wherever text may stand, and leaves finer tests to `check`.
"""

import re
from typing import Any, assert_never

from livingrules.store import schema
from livingrules.store.shapes import (
    ByKind,
    Choice,
    Constrained,
    Either,
    Later,
    ListOf,
    Named,
    Record,
    Shape,
    Text,
)

Json = dict[str, Any]

# By name: the shape, and the files that have it.
FILES: dict[str, tuple[Shape, list[str]]] = {
    "game": (schema.GAME, ["rules/*/game.yaml", "rules/*/game.yml"]),
    "rules": (
        schema.RULES_FILE,
        ["rules/*/*.yaml", "rules/*/*.yml", "!rules/*/game.yaml", "!rules/*/game.yml"],
    ),
    "table": (schema.TABLE, ["tables/*/*.yaml", "tables/*/*.yml"]),
    "errata": (schema.SHEET, ["errata/*/*.yaml", "errata/*/*.yml"]),
}
_PLAIN = ["string", "number", "boolean"]
_AS_EDITORS_READ: dict[str, object] = {"yes": True, "true": True, "no": False, "false": False}


def json_schema(name: str) -> Json:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"livingrules: {name}"}
    return head | _of(FILES[name][0])


def _of(shape: Shape) -> Json:
    match shape:
        case Text():
            return {"type": [*_PLAIN, "null"] if shape.may_be_empty else _PLAIN}
        case Constrained():
            return {
                "type": _PLAIN,
                "description": f"{shape.what[0].upper()}{shape.what[1:]}: {shape.hint}.",
            }
        case Choice():
            read = [
                _AS_EDITORS_READ.get(one, int(one) if re.fullmatch("[0-9]+", one) else one)
                for one in shape.options
            ]
            return {"enum": list(dict.fromkeys([*shape.options, *read]))}
        case ListOf():
            listed = {
                "type": ["array", "null"],
                "items": _of(shape.item),
                "minItems": int(not shape.may_be_empty),
            }
            if isinstance(shape.item, Record):
                return listed
            # A lone text stands for a list of one; for rows, it names a spreadsheet's file.
            return {
                "anyOf": [
                    listed,
                    {"type": "string"} if isinstance(shape.item, Named) else _of(shape.item),
                ]
            }
        case Named():
            return {"type": ["object", "null"], "additionalProperties": _of(shape.value)}
        case Record():
            keys = {key: _of(value) for key, value in shape.keys.items()}
            needs = {"type": "object", "required": list(shape.required)} if shape.required else {}
            return {
                "type": ["object", "null"],
                "properties": keys,
                "additionalProperties": False,
            } | needs
        case Either():
            return {"anyOf": [_of(shape.text), _of(shape.mapping)]}
        case Later():
            return {"anyOf": [_of(schema.NEW_RULE), _of(schema.PART_ROW)]}
        case ByKind():
            default, *others = shape.records
            chosen = _of(shape.records[default])
            for kind in others:
                is_it = {"properties": {"kind": {"const": kind}}, "required": ["kind"]}
                chosen = {"if": is_it, "then": _of(shape.records[kind]), "else": chosen}
            return chosen
    assert_never(shape)
