"""The kinds of value that a place in a game file can hold."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Single:
    """One scalar. The kind decides which of YAML's traps can befall it.

    A `cell` is a piece's value, which may be a list or a rule if `holds` says so. A `sentence`
    is a text in which rules stand in braces.
    """

    kind: Literal["value", "cell", "text", "sentence", "drawing", "expression", "script", "yes/no"]
    help: str = ""


@dataclass(frozen=True)
class Choice:
    words: tuple[str, ...]
    help: str = ""


@dataclass(frozen=True)
class ListOf:
    """`lone` says what becomes of one scalar written in place of the list.

    An item may be just the values of the keys in `short`: one value, or a list of several.
    """

    item: "Shape"
    lone: Literal["refuse", "keep", "wrap"]
    help: str = ""
    short: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fields:
    """Fixed keys. A value written alone is short for the key `short`."""

    noun: str
    fields: dict[str, "Shape"]
    help: str = ""
    required: tuple[str, ...] = ()
    short: str = ""
    is_overlay: bool = False


@dataclass(frozen=True)
class Named:
    """Keys that the author chooses, besides any fixed `sections`."""

    value: "Shape"
    help: str = ""
    sections: dict[str, "Shape"] = field(default_factory=dict)
    has_parameters: bool = False
    skips_blanks: bool = False
    inherited: bool = True


Shape = Single | Choice | ListOf | Fields | Named
