"""Reads what a type of piece says under `holds` about its attributes."""

import re
from typing import Literal

from rulekit.language.box.inventory import Box, Carried
from rulekit.model import limits, types
from rulekit.model.source import Span
from rulekit.model.types import Type
from rulekit.model.wording import did_you_mean
from rulekit.reader import Entry, Mapping, Scalar, Sequence

_PLAIN = {"number": types.NUMBER, "yes/no": types.FLAG, "text": types.TEXT, "word": types.NAME}
_PLAIN |= {"player": types.PLAYER, "place": types.PLACE}
_CARRIED: dict[str, Literal["step", "rule"]] = {"step": "step", "rule": "rule"}
_BORROWED = {"name": "word", "integer": "number", "int": "number", "string": "text"}
_BORROWED |= {"list": "list of words", "script": "step", "effect": "step", "expression": "rule"}
_LISTS = re.compile(r"(list of (?:lists? of )*)(.+)", re.DOTALL)
_HEADER = re.compile(r"[^(]*(?:\(([^()]*)\))?\s*")
_TAKEN = ("this", "it", "players", "seats", "yes", "no", "none")


def declare_held(spec: Mapping, box: Box) -> None:
    for name, entry in spec.mapping("holds").entries.items():
        node = entry.value
        if isinstance(node, Scalar) and node.text in _CARRIED:
            _declare_carried(name, entry, _CARRIED[node.text], box)
            continue
        if name != entry.key.text:
            message = "only a step or a rule takes values in brackets"
            box.report.error("bad-value", entry.key.span, message, f"Write just {name}.")
        kind = _held_type(name, entry, box)
        if kind is None or not box.allows(Scalar(name, entry.key.span)):
            continue
        if name in box.carried:
            _report_clash(name, node.span, box.carried[name].span, box)
        elif box.held.setdefault(name, (kind, node.span))[0] != kind:
            _report_clash(name, node.span, box.held[name][1], box)


def _report_clash(name: str, span: Span, first: Span, box: Box) -> None:
    message = f"{name} is said to hold two different things"
    advice = "An attribute has the same type wherever it occurs."
    box.report.error("wrong-type", span, message, advice, [(first, "the other one is here")])


def _declare_carried(name: str, entry: Entry, kind: Literal["step", "rule"], box: Box) -> None:
    span = entry.key.span
    if name in ("count", "name", "label"):
        message = f'"{name}" already has a meaning, so it cannot hold a {kind}'
        box.report.error("reserved-name", span, message, "Choose another name.")
    elif name in box.held:
        _report_clash(name, span, box.held[name][1], box)
    elif box.allows(Scalar(name, span)):
        parameters = _parameters(entry.key, box)
        first = box.carried.setdefault(name, Carried(kind, parameters, span))
        if (first.kind, first.parameters) != (kind, parameters):
            _report_clash(name, span, first.span, box)


def _parameters(key: Scalar, box: Box) -> tuple[str, ...]:
    header = _HEADER.fullmatch(key.text)
    inside = (header[1] or "").strip() if header else ""
    names = [word.strip() for word in inside.split(",")] if inside else []
    if not header or not all(name.isidentifier() for name in names):
        advice = "Write it like boost(other), with commas between several."
        box.report.error("bad-name", key.span, "these brackets must hold plain names", advice)
    elif taken := next((name for name in names if name in _TAKEN), None):
        message = f'"{taken}" already has a meaning'
        box.report.error("reserved-name", key.span, message, "Choose another name.")
    elif len(set(names)) < len(names):
        box.report.error("duplicate-name", key.span, "a name comes twice in these brackets")
    elif len(names) > limits.ARGUMENTS:
        box.report.error("too-large", key.span, f"this takes over {limits.ARGUMENTS} values")
    return tuple(dict.fromkeys(name for name in names if name.isidentifier()))


def _held_type(name: str, entry: Entry, box: Box) -> Type | None:
    node = entry.value
    if isinstance(node, Sequence) and node.items:
        members = dict.fromkeys(item.text for item in node.items if isinstance(item, Scalar))
        return types.names(name, tuple(members))
    if isinstance(node, Scalar) and node.text in _PLAIN:
        return _PLAIN[node.text]
    if isinstance(node, Scalar) and (found := _LISTS.fullmatch(node.text)):
        return _list_type(found[1].count("of"), found[2].strip(), node.span, box)
    if isinstance(node, Scalar | Sequence):
        written = node.text if isinstance(node, Scalar) else "[]"
        meant = _BORROWED.get(written)
        known = [*_PLAIN, *_CARRIED, "list of words", "list of numbers"]
        hint = f"Did you mean {meant}?" if meant else did_you_mean(written, known)
        advice = (
            "Write number, yes/no, word, text, player, place, list of words, step or rule, "
            f"or list its names in their order. {hint}"
        )
        box.report.error("bad-value", node.span, f'{name} cannot hold "{written}"', advice.strip())
    return None


def _list_type(depth: int, word: str, span: Span, box: Box) -> Type:
    """A word that is no type names an attribute, whose type is settled later."""
    if depth > limits.LIST_DEPTH:
        box.report.error("too-large", span, f"lists go at most {limits.LIST_DEPTH} deep")
    kind = _PLAIN.get(word.removesuffix("s")) or Type("unknown", noun=word)
    for _ in range(min(depth, limits.LIST_DEPTH)):
        kind = types.list_of(kind)
    return kind
