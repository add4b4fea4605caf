"""What the declarations of pieces and places share: attributes, and the limits on their number."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from rulekit.language.box.options import option_text
from rulekit.language.box.sizes import Constants
from rulekit.language.box.unread import Unread
from rulekit.language.mistakes import give_up, refuse_name
from rulekit.model import limits, types
from rulekit.model.diagnostics import Diagnostic, Report, Severity
from rulekit.model.layout import RESERVED_FOR_PIECES, Layout
from rulekit.model.source import CellSpan, Span
from rulekit.model.types import Type, Value
from rulekit.model.wording import did_you_mean
from rulekit.reader import Mapping, Node, Scalar, plain_value

Attributes = dict[str, Value]
_NEARLY_A_NUMBER = re.compile(r"\W*+\d[\W\d]*+[^\W\d]{0,8}")


def is_yes(node: Node | None) -> bool:
    return isinstance(node, Scalar) and plain_value(node) is True


def word_at(spec: Mapping, key: str, default: str = "") -> str:
    scalar = spec.scalar(key)
    return scalar.text if scalar else default


def spec_of(node: Node) -> Mapping:
    return node if isinstance(node, Mapping) else Mapping(node.span)


@dataclass
class Carried:
    """A step or a rule that pieces carry. `cells` has it for each piece on which it is no blank."""

    kind: Literal["step", "rule"]
    parameters: tuple[str, ...]
    span: Span
    cells: dict[int, Scalar] = field(default_factory=dict)


@dataclass
class Box:
    """An attribute has one type wherever it occurs, so types are settled once all are known."""

    layout: Layout
    constants: Constants
    report: Report
    # Where an attribute that also has numbers first has a word, which makes names of them all.
    mixed: dict[str, Span] = field(default_factory=dict)
    # The spellings that rules may use for an attribute whose name was refused.
    excused: set[str] = field(default_factory=set)
    # Each attribute's values with their types, and where each is first written.
    values: dict[str, dict[tuple[type, Value], Span]] = field(default_factory=dict)
    held: dict[str, tuple[Type, Span]] = field(default_factory=dict)
    carried: dict[str, Carried] = field(default_factory=dict)
    # The attributes that `every` or `sides` lists, and so puts in order on purpose.
    enumerated: set[str] = field(default_factory=set)
    # Those that only `rows` gives, each with a guess at what else was meant.
    new_attributes: dict[str, tuple[Span, str]] = field(default_factory=dict)
    changed_rows: set[tuple[str, str]] = field(default_factory=set)
    idle_rows: dict[tuple[str, str], Diagnostic] = field(default_factory=dict)
    sheets: Unread = field(default_factory=Unread)
    _spent: int = 0

    def value_of(self, attribute: str, scalar: Scalar) -> Value:
        """Where an attribute holds words, `Yes` is one like any other."""
        value, held = plain_value(scalar), self.held.get(attribute)
        is_word = held and held[0].kind in ("name", "text") and value is not None
        return scalar.text if is_word else value

    def note(self, attribute: str, value: Value, span: Span) -> Value:
        seen = self.values.setdefault(attribute, {})
        if type(value) is int and abs(value) > limits.INTEGER:
            self.report.error(
                "number-too-large", span, f"this number is beyond ±{limits.INTEGER:,}"
            )
        elif value is not None:
            seen.setdefault((type(value), value), span)
        return value

    def attributes(self, row: Mapping, reserved: tuple[str, ...]) -> Attributes:
        return {
            entry.key.text: self.note(entry.key.text, plain_value(entry.value), entry.value.span)
            for entry in row
            if isinstance(entry.value, Scalar) and self.allows(entry.key, reserved)
        }

    def allows(self, key: Scalar, reserved: tuple[str, ...] = RESERVED_FOR_PIECES) -> bool:
        if key.text in reserved:
            message = f'"{key.text}" already has a meaning, so it cannot be an attribute'
            advice = "Call it `kind`." if key.text == "type" else "Choose another name."
            self.report.error("reserved-name", key.span, message, advice)
            return False
        if not key.text.isidentifier():
            self.excused |= refuse_name(self.report, key.span, key.text)
        return True

    def check_room(self, wanted: int, most: int, noun: str, span: Span) -> None:
        if wanted > most:
            give_up(
                self.report, "too-large", span, f"with these, the game has over {most:,} {noun}"
            )

    def spend(self, values: int, span: Span) -> None:
        """Counts attributes, which a short file can give to a great many pieces or cells."""
        self._spent += values
        self.check_room(self._spent, limits.ATTRIBUTE_VALUES, "values of attributes", span)

    def settle_types(self) -> None:
        for name, seen in self.values.items():
            kinds = {kind for kind, _ in seen}
            if name in self.held:
                self.layout.attributes[name] = self._as_held(name)
            elif kinds <= {int}:
                self.layout.attributes[name] = types.NUMBER
            elif kinds == {bool}:
                self.layout.attributes[name] = types.FLAG
            else:
                words = tuple(dict.fromkeys(option_text(value) for _, value in seen))
                self.layout.attributes[name] = types.names(name, words)
                self._warn_of_look_alikes(name)
                if kinds != {str} or all(_NEARLY_A_NUMBER.fullmatch(word) for word in words):
                    self.mixed[name] = next(s for (kind, _), s in seen.items() if kind is not int)

    def _as_held(self, attribute: str) -> Type:
        (kind, said), seen = self.held[attribute], self.values[attribute]
        wanted = {"number": int, "flag": bool}.get(kind.kind)
        for (found, value), span in seen.items():
            text = option_text(value)
            if (wanted and found is not wanted) or (kind.members and text not in kind.members):
                where = f"the cell {span.cell}" if isinstance(span, CellSpan) else "this"
                message = f'{where} holds "{text}", which {attribute} cannot hold'
                notes = [(said, "this says what it holds")]
                self.report.error(
                    "bad-value", span, message, did_you_mean(text, kind.members), notes
                )
        if kind.kind == "name" and not kind.members:
            return types.names(attribute, tuple(dict.fromkeys(option_text(v) for _, v in seen)))
        return kind

    def _warn_of_look_alikes(self, attribute: str) -> None:
        first: dict[str, tuple[str, Span]] = {}
        for (kind, word), span in self.values[attribute].items():
            if kind is not str or len(word) < 3:
                continue
            plain = unicodedata.normalize("NFKC", word).casefold().rstrip(".")
            other, place = first.setdefault(plain, (word, span))
            if other != word:
                message = f'"{word}" and "{other}" count as two different values of {attribute}'
                notes = ((place, "the other one is here"),)
                advice = "If they are the same, spell them alike."
                # A sheet's column may be one that no rule reads.
                severity: Severity = "advice" if isinstance(span, CellSpan) else "warning"
                self.report.add(
                    Diagnostic("duplicate-name", message, span, advice, severity, notes)
                )

    def typed(self, attribute: str, value: Value) -> Value:
        kind = self.layout.attributes[attribute].kind
        if kind == "flag":
            return bool(value)
        return option_text(value) if kind in ("name", "text") and value is not None else value
