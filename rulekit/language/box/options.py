"""A game's player range and options, which are settled before anything else is read."""

import re
from collections.abc import Mapping as Lookup
from collections.abc import Sequence as Listing
from dataclasses import dataclass

from rulekit.model import limits, types
from rulekit.model.diagnostics import Report, UsageError
from rulekit.model.source import Source, Span
from rulekit.model.types import Type, Value
from rulekit.model.wording import choices_help, listed, printable
from rulekit.reader import Entry, Mapping, Scalar, Sequence, plain_value

_RANGE = re.compile(r"\s*(-?\d{1,15})\s*(?:\.\.|[-–]|to)\s*(-?\d{1,15})\s*")


@dataclass(frozen=True)
class Option:
    """`allowed` is None where any whole number will do."""

    name: str
    span: Span
    type: Type
    default: Value
    allowed: Listing[Value] | None
    help: str

    @property
    def allowed_text(self) -> str:
        if self.allowed is None:
            return "any whole number"
        if isinstance(self.allowed, range):
            return f"{self.allowed[0]}..{self.allowed[-1]}"
        return listed(map(option_text, self.allowed), "or")

    def accept(self, given: object) -> Value:
        """The value that `given` stands for, or None if it is not allowed."""
        value = given
        if self.type.kind == "name":
            value = option_text(given)
        elif isinstance(given, str):
            value = plain_value(Scalar(given.strip(), Span(Source(""))))
        fits = type(value) is type(self.default)
        if self.allowed is None:
            return (
                value if fits and isinstance(value, int) and abs(value) <= limits.INTEGER else None
            )
        return value if fits and value in self.allowed else None


def option_text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def player_range(game: Mapping, report: Report) -> range:
    scalar = game.scalar("players")
    if scalar is None:
        return range(2, 3)
    found = _RANGE.fullmatch(scalar.text) or re.fullmatch(r"\s*((\d{1,15}))\s*", scalar.text)
    if found and 1 <= int(found[1]) <= int(found[2]) <= limits.PLAYERS:
        return range(int(found[1]), int(found[2]) + 1)
    report.error(
        "bad-value",
        scalar.span,
        f"the number of players must be a count or a rising range, from 1 to {limits.PLAYERS}",
        "Write `players: 2` or `players: 2-4`.",
    )
    return range(2, 3)


def declared_options(game: Mapping, report: Report) -> dict[str, Option]:
    return {entry.key.text: _option(entry, report) for entry in game.mapping("options")}


def _option(entry: Entry, report: Report) -> Option:
    name, span = entry.key.text, entry.key.span
    spec = entry.value if isinstance(entry.value, Mapping) else Mapping(span)
    written, source, about = spec.scalar("default"), spec.get("from"), spec.scalar("help")
    allowed: Listing[Value] | None = None
    if isinstance(source, Sequence):
        allowed = [_literal(item) for item in source.items if isinstance(item, Scalar)]
    elif isinstance(source, Scalar):
        found = _RANGE.fullmatch(source.text)
        allowed = range(int(found[1]), int(found[2]) + 1) if found else []
    if source is not None and allowed is not None and not allowed:
        advice = "Write a rising range such as `5..10`, or a list such as `[short, long]`."
        report.error("bad-value", source.span, f"this allows no value for {name}", advice)
        allowed = None
    if written is None:
        if isinstance(entry.value, Mapping) and spec.get("default") is None:
            report.error("missing-key", span, f"the option {name} needs a `default`")
        return Option(name, span, types.UNKNOWN, 0, None, "")
    default = _literal(written)
    listed_values = [] if isinstance(allowed, range) else list(allowed or ())
    kinds = {type(value) for value in [default, *listed_values]}
    if kinds == {int}:
        kind = types.NUMBER
    elif kinds == {bool}:
        kind, allowed = types.FLAG, allowed or [True, False]
    elif isinstance(allowed, range):
        kind = types.UNKNOWN
    else:
        default = option_text(default)
        allowed = tuple(dict.fromkeys(map(option_text, allowed or [default])))
        kind = types.names(name, allowed)
    option = Option(name, span, kind, default, allowed, about.text if about else "")
    if kind is types.UNKNOWN or option.accept(default) is None:
        message = f"the default of {name} is not among its allowed values"
        report.error("bad-value", written.span, message, f"It may be {option.allowed_text}.")
    return option


def _literal(scalar: Scalar) -> Value:
    value = plain_value(scalar)
    return scalar.text if value is None else value


def option_values(options: dict[str, Option], given: Lookup[str, object]) -> dict[str, Value]:
    values = {name: option.default for name, option in options.items()}
    for name, wanted in given.items():
        if name not in options:
            advice = choices_help("option", str(name), options)
            raise UsageError(printable(f'There is no option called "{name}". {advice}'))
        values[name] = options[name].accept(wanted)
        if values[name] is None:
            allowed = options[name].allowed_text
            raise UsageError(printable(f"The option {name} may be {allowed}, not {wanted}."))
    return values
