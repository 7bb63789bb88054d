"""YAML syntax errors, put in words for someone who is typing rules."""

import re

from livingrules.model.diagnostics import Diagnostic, Place, error

_KEY = re.compile(r"(?:^[\s-]*|[{,]\s*)([\w-]+): +")
_SPECIAL_START = ("{{", "*", "?", "&", "!", "%", "@", "`", "- ", ">", "|")
_LONGEST_EXAMPLE = 60


def needs_quotes(place: Place, lines: list[str]) -> Diagnostic:
    """For a value that YAML reads as an alias, an anchor, a tag or a mapping."""
    line = lines[place.line - 1]
    value = _value_at(line, place.column - 1)
    start = next((start for start in _SPECIAL_START if value.startswith(start)), value[:1])
    return error(place, f'a value that starts with "{start}" needs quotes', _quoting_hint(value))


def explain(fault: Exception, file: str, lines: list[str]) -> Diagnostic:
    problem = getattr(fault, "problem", None) or str(fault)
    context = getattr(fault, "context", None) or ""
    place = _place(getattr(fault, "problem_mark", None), file, lines)
    opened = _place(getattr(fault, "context_mark", None), file, lines)
    line = lines[place.line - 1]
    if "quoted scalar" in context and "escape" not in problem and "hexdecimal" not in problem:
        return error(opened, "this quote is never closed", "add the closing quote")
    if "\\t" in problem or re.match(r" *\t", line):
        return error(place, "a tab stands where YAML needs spaces", "indent with spaces")
    if line.startswith("```"):
        return error(place, "this line marks a block of code in a message", "delete it")
    if "double-quoted" in context or isinstance(fault, OverflowError):
        return error(place, "a \\ in double quotes must be doubled", "or use single quotes")
    return _misread_value(place, lines) or _broken_structure(place, opened, problem, context)


def _misread_value(place: Place, lines: list[str]) -> Diagnostic | None:
    line = lines[place.line - 1]
    for key in _KEY.finditer(line, 0, place.column):
        value = _value_at(line, key.end())
        here = Place(place.file, place.line, key.end() + 1)
        if value.startswith(_SPECIAL_START) and not re.fullmatch(r"[|>][-+]?", value):
            return needs_quotes(here, lines)
        if re.match(r"""\[[^\]]*\] *\w|"[^"]*" *[^\s,}#]|'[^']*' *[^\s,}#']""", value):
            return needs_quotes(here, lines)
        if not value.startswith(("{", "[", '"', "'")) and re.search(r":( |$)|\{\{", value):
            return error(place, 'a value that holds ": " needs quotes', _quoting_hint(value))
    return None


def _broken_structure(place: Place, opened: Place, problem: str, context: str) -> Diagnostic:
    if "flow" in context and "node" not in context:
        hint = f"close the bracket opened on line {opened.line}; quote values that hold , : [ ] {{ or }}"
        return error(place, "bad YAML: a bracket is not closed where it should be", hint)
    if "simple key" in context:
        hint = 'write "key: value", with a space after the colon; or indent it to go on with a text'
        return error(opened, "bad YAML: this line has no key", hint)
    hint = (
        "line this up with the keys above it; "
        'text of several lines that holds ": " must start with | after its key'
    )
    return error(place, f"bad YAML: {problem}", hint)


def _place(mark: object, file: str, lines: list[str]) -> Place:
    line = min(getattr(mark, "line", 0) + 1, len(lines))
    return Place(file, line, getattr(mark, "column", 0) + 1)


def _value_at(line: str, start: int) -> str:
    """What was probably meant as one value: to the line's end, or to the next key in braces."""
    value = line[start:].rstrip()
    if "{" in line[:start]:
        value = re.split(r",\s*[\w-]+: ", value)[0]
        if value.count("}") > value.count("{"):
            value = value[: value.rindex("}")]
    return value


def _quoting_hint(value: str) -> str:
    if len(value) > _LONGEST_EXAMPLE:
        return "put it in double quotes, or write | after the key and the text on indented lines"
    quoted = "'" + value.replace("'", "''") + "'" if re.search(r'["\\]', value) else f'"{value}"'
    return f"write it as {quoted}"
