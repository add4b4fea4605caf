"""Checks one file against the schema, and expands its short forms."""

import re
from collections.abc import Iterable

from rulekit.model import limits
from rulekit.model.diagnostics import Report
from rulekit.model.wording import did_you_mean, listed, with_article
from rulekit.reader.budget import shown
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Null, Scalar, Sequence
from rulekit.reader.scalars import YES_NO, plain_value
from rulekit.reader.schema.keys import GAME
from rulekit.reader.schema.shapes import Choice, Fields, ListOf, Named, Shape, Single
from rulekit.reader.yaml import traps
from rulekit.reader.yaml.composer import repeated_key
from rulekit.reader.yaml.locators import Blank, BracketList

# Words that people try first, and that no spelling check would lead to the right key.
_SYNONYMS = {
    "about": ("description", "summary"),
    "actions": ("moves",),
    "after": ("on",),
    "count": ("copies", "amount", "quantity", "number"),
    "define": ("definitions", "functions"),
    "do": ("effect", "effects", "then", "run", "script"),
    "end": ("endings", "ending", "win", "game_over"),
    "from": ("range", "values", "choices"),
    "help": ("about", "description"),
    "name": ("title",),
    "pieces": ("cards", "components", "dice", "tokens"),
    "prompts": ("ask", "question", "questions"),
    "says": ("log", "message"),
    "require": ("if", "when", "condition", "conditions"),
    "seen_by": ("visible", "visibility", "hidden", "secret", "face_down"),
    "start": ("default", "initial", "value"),
    "when": ("if", "condition"),
    "zones": ("places", "areas", "piles", "locations"),
}
_MOST_KEYS_LISTED = 12


def conform(root: Mapping, is_overlay: bool, report: Report) -> Mapping:
    """In an overlay, and in any variant, a `null` is kept for the merge to act on."""
    return _Conformer(report).fields(root, GAME, is_overlay)


class _Conformer:
    def __init__(self, report: Report) -> None:
        self._report = report

    def _value(self, key: Scalar, node: Node, shape: Shape, overlay: bool) -> Node:
        if isinstance(shape, Named) and not shape.inherited:
            overlay = False
        if isinstance(node, Invalid):
            return node
        if isinstance(node, Null):
            return self._nothing(key, node, shape, overlay)
        match shape:
            case Single():
                return self._single(key, node, shape)
            case Choice():
                return self._choice(key, node, shape.words)
            case ListOf():
                return self._list(key, node, shape)
            case Fields() if isinstance(node, Mapping):
                return self.fields(node, shape, overlay or shape.is_overlay)
            case Fields() if shape.short:
                value = self._value(key, node, shape.fields[shape.short], overlay)
                return Mapping(
                    node.span, {shape.short: Entry(Scalar(shape.short, key.span), value)}
                )
            case Fields():
                return self._wrong(key, node, "keys under it", _keys_help(shape))
            case Named() if isinstance(node, Mapping):
                return self._named(node, shape, overlay)
        help = "Write each as name: value on a line of its own, indented, with no dash before it."
        return self._wrong(key, node, "names under it", help)

    def _wrong(self, key: Scalar, node: Node, wanted: str, help: str = "") -> Invalid:
        found = "a list" if isinstance(node, Sequence) else "keys"
        if isinstance(node, Scalar):
            found = shown(node.text)
            if re.match(r"\w+:\S", node.text):
                help = "Put a space after the colon."
        message = f"{shown(key.text)} needs {wanted}, not {found}"
        self._report.error("wrong-shape", node.span, message, help)
        return Invalid(node.span)

    def _nothing(self, key: Scalar, node: Null, shape: Shape, overlay: bool) -> Node:
        has_keys = isinstance(shape, Named) or (isinstance(shape, Fields) and not shape.short)
        help = traps.blank_help(node.comment) if isinstance(node, Blank) else ""
        if overlay and not isinstance(node, Blank):
            return node
        if overlay:
            # A section whose lines are all commented out must not wipe the base's.
            other = "{} to add it empty or leave it as it is" if has_keys else "its new value"
            help = help or f"Write null to remove it, or {other}."
        elif has_keys:
            return Mapping(key.span)
        elif isinstance(shape, ListOf) and shape.lone != "keep":
            return Sequence((), key.span)
        elif not isinstance(node, Blank):
            help = (
                "null only removes a key of another game or in a variant. For nothing, write none."
            )
        help = help or "Write its value after the colon, or remove the key."
        self._report.error("missing-value", key.span, f"{shown(key.text)} has no value", help)
        return Invalid(key.span)

    def _single(self, key: Scalar, node: Node, shape: Single) -> Node:
        if shape.kind == "cell":
            return node if isinstance(node, Sequence) else self._single(key, node, Single("value"))
        if isinstance(node, BracketList) and shape.kind == "expression":
            return Scalar(node.as_rule.raw, node.span, locate=node.as_rule)
        if not isinstance(node, Scalar):
            if trap := traps.misread(node, shape):
                self._report.add(trap)
                return Invalid(node.span)
            return self._wrong(key, node, "yes or no" if shape.kind == "yes/no" else "one value")
        if shape.kind == "yes/no":
            if node.text not in YES_NO:
                return self._choice(key, node, ("yes", "no"))
            return Scalar("yes" if YES_NO[node.text] else "no", node.span)
        if trap := traps.scalar_trap(node, shape):
            self._report.add(trap)
            if trap.severity == "error":
                return Invalid(node.span)
        if shape.kind == "value" and key.text != "seed":
            return within_bounds(node, self._report)
        return node

    def _choice(self, key: Scalar, node: Node, words: tuple[str, ...]) -> Node:
        if not isinstance(node, Scalar):
            return self._wrong(key, node, listed(words, "or"))
        if node.text in words:
            return node
        message = f"{key.text} cannot be {shown(node.text)}"
        help = f"It can be {listed(words, 'or')}. {did_you_mean(node.text, words)}".strip()
        self._report.error("bad-value", node.span, message, help)
        return Invalid(node.span)

    def _list(self, key: Scalar, node: Node, shape: ListOf) -> Node:
        if isinstance(node, Scalar) and shape.lone != "refuse":
            alone = shape.item if isinstance(shape.item, Choice) else Single("value")
            value = self._value(key, node, alone, overlay=False)
            wrap = shape.lone == "wrap" and isinstance(value, Scalar)
            return Sequence((value,), node.span) if wrap else value
        if not isinstance(node, Sequence):
            help = "Write it as [a, b], or start a line with a dash for each item."
            return self._wrong(key, node, "a list", help)
        items = (self._item(key, _in_full(item, shape.short), shape.item) for item in node.items)
        return Sequence(tuple(items), node.span)

    def _item(self, key: Scalar, item: Node, shape: Shape) -> Node:
        if isinstance(item, Null):
            help = traps.blank_help(item.comment) if isinstance(item, Blank) else ""
            message = f"this item of {shown(key.text)} has no value"
            self._report.error(
                "missing-value", item.span, message, help or "Write it or remove it."
            )
            return Invalid(item.span)
        if isinstance(shape, ListOf) and not isinstance(item, Sequence | Invalid):
            return self._wrong(
                key, item, "a list in each item", "Write it like [[a1, a2], [a1, b1]]."
            )
        if isinstance(shape, ListOf) or isinstance(
            item, (Invalid, Mapping if isinstance(shape, Named) else Scalar)
        ):
            return self._value(key, item, shape, overlay=False)
        if isinstance(shape, Named):
            example = "from: Paris, to: Rome" if key.text == "links" else "name: elf, value: 3"
            help = f"Write each item like {{{example}}}."
            return self._wrong(key, item, "attributes in each item", help)
        help = "If an item has a colon or brackets in it, put it in straight quotes."
        return self._wrong(key, item, "one value in each item", help)

    def fields(self, node: Mapping, shape: Fields, overlay: bool) -> Mapping:
        entries = {}
        for entry in node:
            key = entry.key
            if inner := shape.fields.get(key.text):
                entries[key.text] = Entry(key, self._value(key, entry.value, inner, overlay))
                continue
            meant = self._unknown(key, shape)
            if meant and meant not in node.entries and meant != "extends":
                key = Scalar(meant, key.span)
                entries[meant] = Entry(
                    key, _as_meant(key, entry.value, shape.fields[meant], overlay)
                )
        return Mapping(node.span, entries)

    def _unknown(self, key: Scalar, shape: Fields) -> str:
        """Reports the key, and returns the one that was probably meant."""
        word = key.text.partition(":")[0]
        synonyms = (name for name in shape.fields if word.lower() in _SYNONYMS.get(name, ()))
        near = _nearest(word, shape.fields)
        meant = word if word in shape.fields else next(synonyms, near)
        if word != key.text:
            hint = "Put a space after the colon."
        elif shape.is_overlay and word in GAME.fields:
            hint = f"{word} belongs at the top level of the file."
        elif meant:
            hint = f"Did you mean {meant}?"
        elif word in GAME.fields:
            hint = f"If this is the game's {word}, it must not be indented."
        elif shape.short == "do":
            hint, meant = "If this line is a part of a rule, write | after the test's name.", "do"
        else:
            hint = ""
        message = f"{with_article(shape.noun)} has no key called {shown(key.text)}"
        # A long list of keys would bury a good guess.
        keys = "" if hint and len(shape.fields) > _MOST_KEYS_LISTED else _keys_help(shape)
        self._report.error("unknown-key", key.span, message, f"{keys} {hint}".strip())
        return meant

    def _named(self, node: Mapping, shape: Named, overlay: bool) -> Mapping:
        entries: dict[str, Entry] = {}
        for entry in node:
            key, value = entry.key, entry.value
            name = key.text.partition("(")[0].strip() if shape.has_parameters else key.text
            if section := _misspelt_section(name, value, shape, node):
                message = f"there is no section called {shown(name)}"
                self._report.error("unknown-key", key.span, message, f"Did you mean {section}?")
                name = section
                key = Scalar(section, key.span)
            if name in entries:
                self._report.add(repeated_key(name, key, entries[name].key))
            elif isinstance(value, Blank) and re.match(r"\w+:\S", name):
                message = "a space is missing after the colon"
                self._report.error("yaml-syntax", key.span, message, "Write key: value.")
            elif not (shape.skips_blanks and _left_blank(value, overlay)):
                inner = shape.sections.get(name, shape.value)
                if name == "per_team" and is_one_variable(value):
                    inner = shape.value
                entries[name] = Entry(key, self._value(key, value, inner, overlay))
        return Mapping(node.span, entries)


def _in_full(item: Node, keys: tuple[str, ...]) -> Node:
    """`[Paris, Rome]` as `{from: Paris, to: Rome}`."""
    values = item.items if isinstance(item, Sequence) else (item,)
    if len(values) != len(keys) or not keys or not all(isinstance(v, Scalar) for v in values):
        return item
    pairs = zip(keys, values, strict=True)
    return Mapping(item.span, {key: Entry(Scalar(key, value.span), value) for key, value in pairs})


def is_one_variable(node: Node) -> bool:
    """Whether what stands under `per_team` declares a variable of that name, and no section."""
    if not isinstance(node, Mapping):
        return True
    own = [node.get(key) for key in ("holds", "start") if key in node.entries]
    has_only_keys = node.entries.keys() <= {"holds", "start", "each", "seen_by", "from"}
    return bool(own) and has_only_keys and not any(isinstance(value, Mapping) for value in own)


def _misspelt_section(name: str, value: Node, shape: Named, siblings: Mapping) -> str:
    """The section that was meant, if an entry holds names of its own and is spelt like one."""
    if not shape.sections or name in shape.sections or not isinstance(value, Mapping):
        return ""
    if isinstance(shape.value, Fields) and value.entries.keys() <= shape.value.fields.keys():
        return ""
    near = _nearest(name, shape.sections)
    return "" if near in siblings.entries else near


def _nearest(word: str, known: Iterable[str]) -> str:
    return did_you_mean(word, known).removeprefix("Did you mean ").removesuffix("?")


def _as_meant(key: Scalar, node: Node, shape: Shape, overlay: bool) -> Node:
    """Reads what stands under a misspelt key, so that whatever it declares is not missed."""
    doubts = Report()
    value = _Conformer(doubts)._value(key, node, shape, overlay)
    is_plain = isinstance(node, Mapping) or (isinstance(shape, Single) and shape.kind == "yes/no")
    return value if is_plain and not doubts.failed else Invalid(key.span)


def _left_blank(value: Node, overlay: bool) -> bool:
    """Like an empty cell of a table. In `{vault}` even the colon is missing, which is a slip."""
    if overlay or not isinstance(value, Null):
        return False
    if not isinstance(value, Blank):
        return True
    end = value.span.column - 1
    before = value.span.source.line(value.span.line)[max(0, end - 80) : end]
    return before.rstrip().endswith(":") and not traps.blank_help(value.comment)


def _keys_help(shape: Fields) -> str:
    *others, last = shape.fields
    return f"Its keys are {', '.join(others)} and {last}." if others else f"Its only key is {last}."


def within_bounds(scalar: Scalar, report: Report) -> Node:
    """Refuses a number past the limit. Short text is never one, and is passed quickly."""
    if len(scalar.text) < len(str(limits.INTEGER)) or scalar.quoted:
        return scalar
    value = plain_value(scalar)
    if isinstance(value, int) and abs(value) <= limits.INTEGER:
        return scalar
    if not re.fullmatch("-?[1-9][0-9]*", scalar.text):
        return scalar
    report.error("number-too-large", scalar.span, f"this number is beyond ±{limits.INTEGER:,}")
    return Invalid(scalar.span)
