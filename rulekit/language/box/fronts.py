"""The different pieces of one type, and the changes that `rows` and `--set` make to them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulekit.language.box.inventory import Attributes, Box
from rulekit.language.box.options import option_text
from rulekit.language.box.piece_rules import rule_in
from rulekit.model.diagnostics import Diagnostic, UsageError
from rulekit.model.layout import Label
from rulekit.model.source import Source, Span
from rulekit.model.types import Value
from rulekit.model.wording import choices_help, did_you_mean, printable
from rulekit.reader import Entry, Mapping, Node, Scalar, Sequence, Table
from rulekit.reader.sheets.cells import is_placeholder
from rulekit.reader.sheets.columns import COPIES, columns_line, proposed_name, usual_name
from rulekit.reader.yaml.locators import Lines

_KINDS = {int: "whole numbers", bool: "yes or no"}


@dataclass(eq=False)
class Front:
    """`spans` says where its values are written. `called` is its name in a sheet."""

    values: Attributes
    copies: int = 1
    spans: dict[str, Span] = field(default_factory=dict)
    called: str = ""
    latent: list[Diagnostic] = field(default_factory=list)
    changes: dict[str, tuple[Value, Span]] = field(default_factory=dict)
    new_copies: int | None = None
    # The steps and rules that it carries. A blank is None.
    rules: dict[str, Scalar | None] = field(default_factory=dict)

    @property
    def final_values(self) -> Attributes:
        return self.values | {name: value for name, (value, _) in self.changes.items()}

    @property
    def final_copies(self) -> int:
        return self.copies if self.new_copies is None else self.new_copies


class Changer:
    """Pieces are found by the labels that they have before any change."""

    def __init__(
        self, name: str, fronts: list[Front], label: Label, table: Node | None, box: Box
    ) -> None:
        self._name, self._box = name, box
        self._columns = table.columns if isinstance(table, Table) else []
        self._labels = [label.of(front.values, name) for front in fronts]
        self._found: dict[tuple[int, str], list[Front]] = {}
        self._kinds: dict[str, set[type]] = {}
        # The key under `rows` that has the last word on each piece.
        self._keys = dict(zip(fronts, self._labels, strict=True))
        for front, text in zip(fronts, self._labels, strict=True):
            called = front.called or option_text(front.values.get("name", text))
            for key in enumerate([text, called, _loosely(text), _loosely(called)]):
                self._found.setdefault(key, []).append(front)
            for attribute, value in front.values.items():
                self._kinds.setdefault(attribute, set()).add(type(value))

    def _fronts(self, label: str) -> list[Front]:
        keys = enumerate([label, label, _loosely(label), _loosely(label)])
        return next((self._found[key] for key in keys if key in self._found), [])

    def _attribute(self, written: str) -> str:
        """A column may be called by its heading too."""
        if written in self._kinds:
            return written
        headed = (c for c in self._columns if usual_name(c.heading) == usual_name(written))
        return next((column.name for column in headed if column.name), written)

    def _is_known(self, attribute: str) -> bool:
        return attribute in (COPIES, *self._kinds, *self._box.held, *self._box.carried)

    def _value(self, attribute: str, node: Node) -> Value:
        """As in a sheet, `+2` is a number among numbers."""
        text = node.text if isinstance(node, Scalar) else ""
        if re.fullmatch(r"\+[0-9]{1,15}", text) and self._misfit(attribute, text):
            return int(text)
        return self._box.value_of(attribute, node)

    def _carry(self, fronts: list[Front], attribute: str, node: Node) -> None:
        rule = rule_in(node, self._box.carried[attribute].kind, self._box.report)
        for front in fronts:
            front.rules[attribute] = rule

    def _misfit(self, attribute: str, value: Value) -> str:
        """A word among numbers would make names of them all."""
        held = self._box.held.get(attribute)
        kinds = self._kinds.get(attribute, set()) - {type(None)}
        if held:
            kinds = {{"number": int, "flag": bool}.get(held[0].kind, str)}
        for kind, words in _KINDS.items():
            if kinds == {kind} and value is not None and type(value) is not kind:
                return f'{attribute} holds {words}, and "{option_text(value)}" is not one of them'
        return ""

    def apply_rows(self, rows: Mapping, may_be_absent: bool) -> None:
        """With some options, a piece that `rows` names `may_be_absent`."""
        box = self._box
        for entry in rows:
            fronts, key = self._fronts(entry.key.text), ("rows", f"{self._name} {entry.key.text}")
            if fronts:
                box.changed_rows.add(key)
                self._keys |= dict.fromkeys(fronts if len(fronts) == 1 else (), entry.key.text)
                for cell in entry.value if isinstance(entry.value, Mapping) else ():
                    self._apply_cell(fronts, cell)
                continue
            message = f'no piece of the type {self._name} has the label "{entry.key.text}"'
            advice = choices_help("label", entry.key.text, dict.fromkeys(self._labels))
            if may_be_absent:
                box.idle_rows[key] = Diagnostic(
                    "unused", message, entry.key.span, advice, "warning"
                )
            else:
                box.report.error("unknown-row", entry.key.span, message, advice)

    def _apply_cell(self, fronts: list[Front], cell: Entry) -> None:
        box, attribute, node = self._box, self._attribute(cell.key.text), cell.value
        if not isinstance(node, Scalar | Sequence):
            return
        if attribute == COPIES:
            _recount(fronts, copies_at(node, box))
        elif box.sheets.report_doubts(attribute, cell.key.span, box.report):
            return
        elif attribute in box.carried:
            self._carry(fronts, attribute, node)
        elif misfit := self._misfit(attribute, value := self._value(attribute, node)):
            advice = "Write none to empty it. "
            advice += f"If rules need it only as names, add: holds: {{{attribute}: word}}"
            box.report.error("bad-value", node.span, misfit, advice)
        elif box.allows(Scalar(attribute, cell.key.span)):
            if not self._is_known(attribute):
                near = did_you_mean(attribute, [*self._kinds, *box.carried, COPIES])
                box.new_attributes.setdefault(attribute, (cell.key.span, near))
            _change(fronts, attribute, value, node.span)

    def apply_settings(self, settings: "CellSettings") -> None:
        for key, text in settings.given.items():
            label, _, written = (part.strip() for part in key.rpartition("."))
            fronts, attribute = self._fronts(label), self._attribute(written)
            settings.labels |= dict.fromkeys(self._labels)
            span = Span(Source(f"--set {key}"))
            if not fronts or self._box.sheets.report_doubts(attribute, span, self._box.report):
                continue
            if not self._is_known(attribute) and attribute not in self._box.new_attributes:
                settings.lacking[key] = (
                    f'{label} has no attribute "{written}". {self._help(written)}'
                )
                continue
            if attribute in self._box.carried:
                self._carry(fronts, attribute, _as_a_file(span.source.name, text))
            else:
                self._set(fronts, attribute, key, Scalar(text, span))
            settings.applied.add(key)
            for front in fronts:
                settings.as_rows[self._name, self._keys[front], attribute] = text

    def _set(self, fronts: list[Front], attribute: str, key: str, given: Scalar) -> None:
        value = self._value(attribute, given)
        misfit = self._misfit(attribute, value)
        if attribute == COPIES and not re.fullmatch("[0-9]{1,9}", given.text):
            misfit = "a number of copies is a whole number from 0 up"
        if misfit:
            raise UsageError(printable(f"{key} cannot be {given.text}: {misfit}."))
        if attribute == COPIES:
            _recount(fronts, int(given.text))
        else:
            _change(fronts, attribute, value, given.span)

    def _help(self, written: str) -> str:
        for column in self._columns:
            if usual_name(column.heading) == usual_name(written):
                line = columns_line(column, proposed_name(column.heading))
                return f"Give that column a name first: {line}"
        return choices_help("attribute", written, [*self._kinds, *self._box.carried, COPIES])


@dataclass
class CellSettings:
    """Settings such as `Hex.cost=6`, which apply to every type that has such a piece."""

    given: dict[str, str]
    applied: set[str] = field(default_factory=set)
    lacking: dict[str, str] = field(default_factory=dict)
    labels: dict[str, None] = field(default_factory=dict)
    # The same changes as `rows` would make them, by type, label and attribute.
    as_rows: dict[tuple[str, str, str], str] = field(default_factory=dict)

    def overlay(self, span: Span) -> Mapping:
        rules = Mapping(span)
        for (kind, label, attribute), text in self.as_rows.items():
            inner = rules
            for key in ("pieces", kind, "rows", label):
                inner.entries.setdefault(key, Entry(Scalar(key, span), Mapping(span)))
                inner = inner.mapping(key)
            inner.entries[attribute] = Entry(Scalar(attribute, span), Scalar(text, span))
        return rules

    def check_applied(self) -> None:
        for key in (key for key in self.given if key not in self.applied):
            label = key.rpartition(".")[0].strip()
            advice = choices_help("label", label, self.labels)
            absent = f'No piece has the label "{label}". {advice}'
            raise UsageError(printable(self.lacking.get(key, absent)))


def copies_at(node: Node | None, box: Box) -> int:
    if isinstance(node, Sequence):
        box.report.error("wrong-shape", node.span, '"count" needs one value, not a list')
        return 1
    return box.constants.count(node)


def _as_a_file(name: str, rule: str) -> Scalar:
    """So that a message can quote the rule, and point into it."""
    text = rule.replace("\r\n", "\n")
    lines = Lines(Source(name, text))
    return Scalar(text, lines.span(0, len(text)), locate=lambda at, n: lines.span(at, at + n))


def _loosely(label: str) -> str:
    return " ".join(label.replace("_", " ").casefold().split())


def _recount(fronts: Iterable[Front], copies: int) -> None:
    for front in fronts:
        front.new_copies = copies


def _change(fronts: Iterable[Front], attribute: str, value: Value, span: Span) -> None:
    for front in fronts:
        front.changes[attribute] = value, span


def note_values(fronts: list[Front], box: Box) -> None:
    """Names keep the order in which they were first listed, whatever is changed.

    A value that was replaced, or a placeholder on a piece that was taken out, is forgotten if
    nothing of its kind is left. So without their one X, some costs are numbers again.
    """
    left = {
        (name, type(value))
        for front in fronts
        for name, value in front.final_values.items()
        if front.new_copies != 0 or not (isinstance(value, str) and is_placeholder(value))
    }
    in_use = {name for name, _ in left}
    for front in fronts:
        for name, span in front.spans.items():
            value = front.values[name]
            box.note(
                name, value if (name, type(value)) in left or name not in in_use else None, span
            )
    for front in fronts:
        for name, (value, span) in front.changes.items():
            box.note(name, value, span)
