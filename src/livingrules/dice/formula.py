"""A small arithmetic language for conditions. It has no loops, powers, calls out or side effects.

A value that was left out is None. Arithmetic on it is None too, and a condition that hangs on it is
neither true nor false, so it never gives a modifier.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from livingrules.model.diagnostics import choices_hint

Number = int | Fraction
Value = Number | str | bool | None
Values = Mapping[str, Value]
Type = Literal["number", "word", "condition"]

MAX_LENGTH = 400
MAX_DEPTH = 16
SYNTAX = (
    "a formula may have inputs, numbers, + - * /, = != < <= > >=, in (a, b), and, or, not, "
    "brackets, and min, max, ceil, floor and abs"
)
_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
)
_TOKEN = re.compile(
    r"""[0-9]{1,9}:[0-9]{1,9} | [0-9]{1,9}(?:\.[0-9]{1,9})? | [^\W\d]\w*(?:-[^\W\d]\w*)*
    | "[^"]*" | '[^']*' | [<>!=]= | \S""",
    re.X,
)
_COMPARISONS = {
    "=": operator.eq, "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC: dict[str, Callable[[Number, Number], Number | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a, b) if b else None,
}
_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "min": min, "max": max, "ceil": math.ceil, "floor": math.floor, "abs": abs,
}  # fmt: skip
_YES_NO = {"yes", "no"}


class FormulaError(Exception):
    """A fault in a formula."""

    def __init__(self, message: str, hint: str = SYNTAX) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint


@dataclass(frozen=True)
class Formula:
    """A parsed formula, ready to evaluate.

    `names` are the inputs that it reads. `words` are what it can be, if its type is word.
    """

    type: Type
    evaluate: Callable[[Values], Any]
    names: frozenset[str] = frozenset()
    words: tuple[str, ...] = ()


def parse(text: str, scope: Mapping[str, Sequence[str] | None], wanted: Type | None) -> Formula:
    """`scope` gives each name's words, or None for a number."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(
            f"it is longer than {MAX_LENGTH} characters", "split it over several rows"
        )
    parser = _Parser(_TOKEN.findall(text.translate(_SPELLINGS)), scope)
    formula = parser.either(0)
    if parser.tokens:
        raise FormulaError(f'"{parser.tokens[-1]}" does not belong there')
    return _as(wanted, formula) if wanted else formula


def _as(wanted: Type, formula: Formula) -> Formula:
    if wanted == "condition" and set(formula.words) == _YES_NO:
        return _derived("condition", "yes".__eq__, formula)
    if wanted == "number" and set(formula.words) == _YES_NO:
        return _derived("number", lambda word: int(word == "yes"), formula)
    if formula.type != wanted:
        hint = "compare it with something, as in range <= 5" if wanted == "condition" else SYNTAX
        raise FormulaError(f"a {formula.type} stands where a {wanted} is needed", hint)
    return formula


def _derived(kind: Type, function: Callable[..., Any], *operands: Formula) -> Formula:
    def evaluate(values: Values) -> Any:
        arguments = [operand.evaluate(values) for operand in operands]
        return None if None in arguments else function(*arguments)

    return Formula(kind, evaluate, frozenset().union(*(operand.names for operand in operands)))


def _joined(decisive: bool, operands: Sequence[Formula]) -> Formula:
    """ "or" is decided by one true operand and "and" by one false, whatever was left out."""
    if len(operands) == 1:
        return operands[0]
    conditions = [_as("condition", operand) for operand in operands]

    def evaluate(values: Values) -> bool | None:
        answers = [condition.evaluate(values) for condition in conditions]
        return decisive if decisive in answers else None if None in answers else not decisive

    return Formula("condition", evaluate, frozenset().union(*(one.names for one in conditions)))


def _compared(sign: str, left: Formula, right: Formula) -> Formula:
    if left.type == "word" and right.type == "word" and sign in ("=", "==", "!="):
        return _derived("condition", _COMPARISONS[sign], left, right)
    return _derived("condition", _COMPARISONS[sign], _as("number", left), _as("number", right))


class _Parser:
    def __init__(self, tokens: list[str], scope: Mapping[str, Sequence[str] | None]) -> None:
        self.tokens = tokens[::-1]
        self._scope = scope

    def either(self, depth: int) -> Formula:
        return _joined(
            True,
            self._listed(
                "or", lambda: _joined(False, self._listed("and", lambda: self._negation(depth)))
            ),
        )

    def _listed(self, separator: str, read: Callable[[], Formula]) -> list[Formula]:
        found = [read()]
        while self._take(separator):
            found.append(read())
        return found

    def _negation(self, depth: int) -> Formula:
        if self._take("not"):
            return _derived(
                "condition", operator.not_, _as("condition", self._negation(_deeper(depth)))
            )
        left = self._sum(depth)
        if self._take("in"):
            self._expect("(")
            options = self._listed(",", lambda: self._counterpart(left, depth))
            self._expect(")")
            return _joined(True, [_compared("=", left, option) for option in options])
        links = []
        while sign := self._take(*_COMPARISONS):
            right = self._counterpart(left, depth)
            links.append(_compared(sign, left, right))
            left = right
        return _joined(False, links or [left])

    def _counterpart(self, left: Formula, depth: int) -> Formula:
        """What `left` is compared with: for an input of words, one of its words."""
        word = self.tokens[-1].strip("\"'") if self.tokens else ""
        if left.type != "word" or (word not in left.words and word in self._scope):
            return self._sum(depth)
        if word not in left.words:
            raise FormulaError(
                f'"{word}" is no value of {", ".join(left.names)}',
                choices_hint(word, left.words, "values"),
            )
        self.tokens.pop()
        return Formula("word", lambda values: word)

    def _sum(self, depth: int) -> Formula:
        return self._chain(("+", "-"), lambda: self._chain(("*", "/"), lambda: self._atom(depth)))

    def _chain(self, signs: tuple[str, ...], read: Callable[[], Formula]) -> Formula:
        operands, functions = [read()], []
        while sign := self._take(*signs):
            functions.append(_ARITHMETIC[sign])
            operands.append(read())

        def worked_out(first: Number | None, *others: Number) -> Number | None:
            for function, other in zip(functions, others, strict=True):
                first = None if first is None else function(first, other)
            return first

        return (
            _derived("number", worked_out, *(_as("number", one) for one in operands))
            if functions
            else operands[0]
        )

    def _atom(self, depth: int) -> Formula:
        if not self.tokens:
            raise FormulaError("it ends too soon")
        token = self.tokens.pop()
        if token in ("+", "-"):
            operand = _as("number", self._atom(_deeper(depth)))
            return _derived("number", operator.neg, operand) if token == "-" else operand
        if token == "(":
            inner = self.either(_deeper(depth))
            self._expect(")")
            return inner
        if token in self._scope:
            words = self._scope[token]
            kind: Type = "number" if words is None else "word"
            return Formula(
                kind, lambda values: values.get(token), frozenset([token]), tuple(words or ())
            )
        if token in _FUNCTIONS:
            return self._call(token, _deeper(depth))
        if (number := read_number(token)) is not None:
            return Formula("number", lambda values: number)
        if not token[0].isalpha() or self._take("("):
            raise FormulaError(f'"{token}" does not belong there')
        spacing = "to subtract, put spaces around the minus; " if "-" in token else ""
        raise FormulaError(
            f'unknown input "{token}"', spacing + choices_hint(token, self._scope, "names here")
        )

    def _call(self, name: str, depth: int) -> Formula:
        self._expect("(")
        arguments = [_as("number", one) for one in self._listed(",", lambda: self._sum(depth))]
        self._expect(")")
        if (len(arguments) > 1) != (name in ("min", "max")):
            raise FormulaError(
                f"{name} takes {'two numbers or more' if len(arguments) == 1 else 'one number'}"
            )
        return _derived("number", _FUNCTIONS[name], *arguments)

    def _take(self, *options: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in options else ""

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise FormulaError(f'a "{token}" is missing')


def _deeper(depth: int) -> int:
    if depth >= MAX_DEPTH:
        raise FormulaError(f"it is nested more than {MAX_DEPTH} deep", "simplify it")
    return depth + 1


def read_number(text: str) -> Number | None:
    """A whole number, a decimal, or odds such as 3:2."""
    match = re.fullmatch(
        r"([-+]?[0-9]{1,9}(?:\.[0-9]{1,9})?)(?::([1-9][0-9]{0,8}))?", text.translate(_SPELLINGS)
    )
    if not match:
        return None
    number = Fraction(match[1]) / int(match[2] or 1)
    return int(number) if number.denominator == 1 else number
