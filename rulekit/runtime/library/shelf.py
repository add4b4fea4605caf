"""Declares built-in functions, in the same type words that plugins use."""

import inspect
from collections.abc import Callable
from typing import TypeVar

from rulekit.model.functions import Signature, parse_type
from rulekit.model.types import Value

Implementation = TypeVar("Implementation", bound=Callable[..., Value])


class Shelf:
    """The functions on one topic. A function's docstring is its help.

    Before its arguments it may take the table `t`, the `box` or the `players`. A keyed one takes
    any of `items`, their `keys`, and the keys' `ranks`, which compare as the keys should. A list
    that it declares as an `Iterable` is never built, and one declared as `Marks` says for each
    place whether the list has it.
    """

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.functions: list[Signature] = []

    def add(
        self, name: str, takes: dict[str, str], returns: str, key: str = "value", **facts: Value
    ) -> Callable[[Implementation], Implementation]:
        def register(call: Implementation) -> Implementation:
            parameters = tuple((word, parse_type(kind)) for word, kind in takes.items())
            help_text = " ".join((inspect.getdoc(call) or "").split())
            first = call.__code__.co_varnames[0]
            reads: Value = {"t": "table", "box": "box", "players": "players"}.get(first, "nothing")
            result, keys = parse_type(returns), parse_type(key)
            self.functions.append(
                Signature(name, parameters, result, help_text, call, reads, key=keys, **facts)
            )
            return call

        return register
