"""Declares built-in functions, in the same type words that plugins use."""

import inspect
from collections.abc import Callable
from typing import Literal, TypeVar

from rulekit.model.functions import Signature, parse_type
from rulekit.model.types import Value

Implementation = TypeVar("Implementation", bound=Callable[..., Value])


class Shelf:
    """The functions on one topic. A function's docstring is its help."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.functions: list[Signature] = []

    def add(
        self,
        name: str,
        takes: dict[str, str],
        returns: str,
        reads: Literal["nothing", "layout", "table"] = "nothing",
        keyed: Literal["", "gives keys", "gives elements"] = "",
        key: str = "value",
        **promises: Value,
    ) -> Callable[[Implementation], Implementation]:
        def register(call: Implementation) -> Implementation:
            parameters = tuple((word, parse_type(kind)) for word, kind in takes.items())
            help_text = " ".join((inspect.getdoc(call) or "").split())
            self.functions.append(
                Signature(
                    name,
                    parameters,
                    parse_type(returns),
                    help_text,
                    call,
                    reads,
                    keyed,
                    parse_type(key),
                    **promises,
                )
            )
            return call

        return register
