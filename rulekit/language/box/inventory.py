"""What the declarations of pieces and places share: attributes, and the limits on their number."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from rulekit.language.box.lists import flattened, items_in
from rulekit.language.box.options import option_text
from rulekit.language.box.sheet_leftovers import Unread
from rulekit.language.box.sizes import Constants
from rulekit.language.mistakes import give_up, refuse_name
from rulekit.model import limits, types
from rulekit.model.diagnostics import Diagnostic, Report, Severity
from rulekit.model.layout import RESERVED_FOR_PIECES, Layout, seat_name
from rulekit.model.source import CellSpan, Span
from rulekit.model.types import Type, Value
from rulekit.model.wording import did_you_mean
from rulekit.reader import Mapping, Node, Scalar, Sequence, plain_value
from rulekit.reader.scalars import plain_text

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
    # The sites and zones that an attribute which holds a place may name.
    places: dict[str, int] = field(default_factory=dict)
    # Where the points and links of graphs are written, by their places.
    named_sites: dict[int, Span] = field(default_factory=dict)
    _item_spans: dict[tuple[str, Value], Span] = field(default_factory=dict)
    _spent: int = 0

    def holds_list(self, attribute: str) -> bool:
        return attribute in self.held and self.held[attribute][0].kind == "list"

    def value_of(self, attribute: str, node: Node) -> Value:
        """Where an attribute holds words, `Yes` is one like any other."""
        held = self.held.get(attribute)
        if held and held[0].of:
            return items_in(node, held[0].depth, partial(self._item, attribute), self.report)
        if not isinstance(node, Scalar):
            message = f'"{attribute}" needs one value, not a list'
            advice = f"If it is meant, add: holds: {{{attribute}: list of words}}"
            self.report.error("wrong-shape", node.span, message, advice)
            return None
        value = plain_value(node)
        is_word = held and held[0].kind not in ("number", "flag") and value is not None
        return node.text if is_word else value

    def _item(self, attribute: str, item: Scalar) -> Value:
        value: Value = " ".join(item.text.split())
        kind = self.held[attribute][0].innermost.kind
        if kind == "number" and re.fullmatch("[-+−–]?(?:0|[1-9][0-9]{0,30})", value):
            value = int(re.sub("[−–]", "-", value))
        elif kind == "flag":
            value = plain_text(value)
        self._item_spans.setdefault((attribute, value), item.span)
        self.spend(1, item.span)
        return value

    def note(self, attribute: str, value: Value, span: Span) -> Value:
        seen = self.values.setdefault(attribute, {})
        if isinstance(value, tuple):
            for item in flattened(value):
                self.note(attribute, item, self._item_spans.get((attribute, item), span))
        elif type(value) is int and abs(value) > limits.INTEGER:
            self.report.error(
                "number-too-large", span, f"this number is beyond ±{limits.INTEGER:,}"
            )
        elif value is not None:
            seen.setdefault((type(value), value), span)
        return value

    def attributes(self, row: Mapping, reserved: tuple[str, ...]) -> Attributes:
        """Those of a site, which carries no rules."""
        found = {}
        for name, entry in row.entries.items():
            node = entry.value
            if name in self.carried:
                message = f"{name} holds a {self.carried[name].kind}, which only a piece can carry"
                self.report.error("wrong-type", entry.key.span, message, "Choose another name.")
            elif isinstance(node, Scalar | Sequence) and self.allows(entry.key, reserved):
                if isinstance(node, Scalar) and not self.holds_list(name):
                    value = plain_value(node)
                else:
                    value = self.value_of(name, node)
                found[name] = self.note(name, value, node.span)
        return found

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
        """A list may be of another attribute's values, so lists come last."""
        for number, place in enumerate(self.layout.places):
            self.places.setdefault(place.id, number)
        names = [(self.layout.site(number), number) for number in self.named_sites]
        times = Counter(site[0].name for site, _ in names if site)
        self.places |= {s[0].name: number for s, number in names if s and times[s[0].name] == 1}
        for name, seen in sorted(self.values.items(), key=lambda pair: self.holds_list(pair[0])):
            kinds = {kind for kind, _ in seen}
            if name in self.held:
                self.layout.attributes[name] = self._as_held(name, self.held[name][0])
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

    def _element_type(self, attribute: str, word: str) -> Type:
        """What `list of colour` or `list of colours` is a list of."""
        known = {name: kind for name, kind in self.layout.attributes.items() if not kind.of}
        if found := known.get(word) or known.get(word.removesuffix("s")):
            return found
        message = f'{attribute} cannot hold a list of "{word}"'
        hint = did_you_mean(word, ["words", "numbers", "text", *known])
        advice = f"Write list of words, of numbers or of text, or name another attribute. {hint}"
        self.report.error("bad-value", self.held[attribute][1], message, advice.strip())
        return types.NAME

    def _numbering(self, kind: Type) -> dict[str, int]:
        """The players or the places, by their names."""
        if kind.kind == "player":
            return {seat_name(seat): seat for seat in range(self.layout.players)}
        return self.places if kind.kind == "place" else {}

    def _as_held(self, attribute: str, kind: Type) -> Type:
        if kind.of:
            is_named = kind.of.kind == "unknown"
            element = self._element_type(attribute, kind.of.noun) if is_named else kind.of
            return types.list_of(self._as_held(attribute, element))
        said, seen = self.held[attribute][1], self.values[attribute]
        wanted = {"number": int, "flag": bool}.get(kind.kind)
        is_numbered = kind.kind in ("player", "place")
        members = self._numbering(kind) if is_numbered else dict.fromkeys(kind.members, 0)
        for (found, value), span in seen.items():
            text = option_text(value)
            if found is str and wanted and self.holds_list(attribute):
                found = type(plain_text(text))
            is_stranger = (members or is_numbered) and text not in members
            if (wanted and found is not wanted) or is_stranger:
                where = f"the cell {span.cell}" if isinstance(span, CellSpan) else "this"
                message = f'{where} holds "{text}", which {attribute} cannot hold'
                notes = [(said, "this says what it holds")]
                advice = did_you_mean(text, members)
                if is_numbered:
                    message = f'{where} holds "{text}", but there is no such {kind.kind}'
                self.report.error("bad-value", span, message, advice, notes)
        if kind.kind == "name" and not kind.members:
            if self.holds_list(attribute):
                self._warn_of_look_alikes(attribute)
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
        return self._typed(self.layout.attributes[attribute], value)

    def _typed(self, kind: Type, value: Value) -> Value:
        if kind.of:
            items = value if isinstance(value, tuple) else () if value is None else (value,)
            if kind.of.kind in ("number", "flag"):
                items = tuple(plain_text(option_text(item)) for item in items)
            return tuple(self._typed(kind.of, item) for item in items)
        if kind.kind == "flag":
            return bool(value)
        if value is None or kind.kind == "number":
            return value
        text = option_text(value)
        return self._numbering(kind).get(text) if kind.kind in ("player", "place") else text

    def spelt(self, attributes: Attributes) -> Attributes:
        """Those of these typed values that people read in another form."""
        kinds = ((name, self.layout.attributes[name]) for name in attributes)
        return {
            name: self.layout.spelt(attributes[name], kind)
            for name, kind in kinds
            if kind.kind in ("list", "player", "place")
        }
