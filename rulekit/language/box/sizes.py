"""Works out the sizes in a game's declarations, from numbers, options and the player count."""

import operator
import re
from collections.abc import Callable

from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.types import Value
from rulekit.model.wording import did_you_mean
from rulekit.reader import Node, Scalar
from rulekit.runtime import values

_OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": values.divide,
    "mod": values.remainder,
    "^": values.power,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_PLAYER_COUNTS = (["count", "players"], ["count", "seats"])
_ADVICE = "A size may use numbers, options, count(players), arithmetic and `if … then … else`."


class _Refused(Exception):
    """The cause has been reported."""


class Constants:
    def __init__(self, parser: Parser, options: dict[str, Value], players: int) -> None:
        self._parser = parser
        self._report = parser.report
        self.options = options
        self._players = players
        self.used: set[str] = set()

    def value(self, node: Node) -> Value:
        """A number, a yes/no, a name or a range, or None after a mistake."""
        try:
            return self._evaluate(self._parser.value(node)[0])
        except _Refused:
            return None

    def is_known(self, node: Syntax) -> bool:
        """Whether it names only options and the number of players."""
        if node.kind == "call":
            return [part.text for part in node.parts] in _PLAYER_COUNTS
        if node.kind == "compare" and node.parts[2].kind == "word":
            return self.is_known(node.parts[0]) and node.parts[0].kind == "word"
        if node.kind == "word":
            return node.text in self.options
        return all(map(self.is_known, node.parts))

    def holds(self, condition: Syntax) -> bool:
        try:
            return bool(self._evaluate(condition))
        except _Refused:
            return False

    def count(self, node: Node | None, least: int = 0, default: int = 1) -> int:
        # A sheet has thousands of plain numbers, which need no parser.
        digits = isinstance(node, Scalar) and re.fullmatch("[0-9]{1,9}", node.text)
        value = int(digits[0]) if digits else default if node is None else self.value(node)
        if type(value) is int and value >= least:
            return value
        if node is not None and value is not None:
            found = f", and this is {value}" if type(value) is int else ""
            message = f"a whole number of {least} or more belongs here{found}"
            self._report.error("bad-value", node.span, message)
        return default

    def _refuse(self, node: Syntax, code: str, message: str, advice: str = _ADVICE) -> _Refused:
        self._report.error(code, node.span, message, advice)
        return _Refused()

    def _number(self, node: Syntax) -> int:
        value = self._evaluate(node)
        if type(value) is not int:
            raise self._refuse(node, "wrong-type", "a number belongs here")
        return value

    def _evaluate(self, node: Syntax) -> Value:
        try:
            value = self._unchecked(node)
            if type(value) is int and abs(value) > limits.INTEGER:
                values.too_large()
        except Fault as fault:
            raise self._refuse(node, fault.code, fault.message, fault.help) from None
        return value

    def _unchecked(self, node: Syntax) -> Value:
        parts = node.parts
        match node.kind:
            case "error":
                raise _Refused
            case "number":
                return int(node.text[:20])
            case "group":
                return self._evaluate(parts[0])
            case "negate":
                return -self._number(parts[0])
            case "range":
                return range(self._number(parts[0]), self._number(parts[1]) + 1)
            case "compare" if parts[1].text in ("=", "!="):
                left = self._evaluate(parts[0])
                right = parts[2].text if isinstance(left, str) else self._evaluate(parts[2])
                return (left == right) == (parts[1].text == "=")
            case "arithmetic" | "compare":
                return _OPERATORS[parts[1].text](self._number(parts[0]), self._number(parts[2]))
            case "if":
                *chain, fallback = map(self._evaluate, parts)
                held = (value for test, value in zip(chain[::2], chain[1::2], strict=True) if test)
                return next(held, fallback)
            case "not":
                return not self._evaluate(parts[0])
            case "and" | "or":
                return (all if node.kind == "and" else any)([self._evaluate(p) for p in parts])
            case "call" if [p.text for p in parts] in _PLAYER_COUNTS:
                return self._players
            case "word":
                return self._word(node)
        raise self._refuse(node, "not-constant", "this must be known before the game starts")

    def _word(self, node: Syntax) -> Value:
        if node.text in ("yes", "no"):
            return node.text == "yes"
        if node.text not in self.options:
            advice = did_you_mean(node.text, self.options) or _ADVICE
            message = f'"{node.text}" is neither a number nor an option'
            raise self._refuse(node, "unknown-name", message, advice)
        self.used.add(node.text)
        return self.options[node.text]
