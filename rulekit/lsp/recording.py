"""Follows the checker, and enters what it took each word for in an index."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.values import Constant, Expr, Local, unknown
from rulekit.language.checker.attributes import attribute_names
from rulekit.language.checker.calls import FORMS
from rulekit.language.checker.expressions import check_expression
from rulekit.language.checker.scope import Names, Routine, Scope
from rulekit.language.checker.words import is_unknown_word
from rulekit.language.syntax.parser import Syntax, unquoted
from rulekit.lsp.symbols import SECTIONS, Index, Kind, Symbol
from rulekit.lsp.unrun_plugins import Unrun
from rulekit.model import types
from rulekit.model.types import Type
from rulekit.reader import Scalar

# By the checker's own words for them.
_KINDS: dict[str, Kind] = {
    "an option": "option",
    "a zone": "zone",
    "a board": "board",
    "a team": "team",
    "a definition": "definition",
    "a step": "step",
    "an effect": "effect",
    "an action": "action",
    "a function": "function",
    "a carried step": "attribute",
    "the element": "built-in",
}
_HOLDERS = {"player": "player", "piece": "piece", "place": "cell"}
_OF_EVERYTHING = ("type", "place", "owner", "label", "empty")
_ASKING = re.compile(r"\bask\b[^:]*\bfor\s+$")


@dataclass
class Sighting:
    """How the checker met the word that is being typed. Without a `meaning` it is a bare word."""

    scope: Scope
    meaning: str = ""
    subject: Type | None = None
    expected: Type | None = None


class Recording:
    """`unrun` is set for a game with a plugin that is not installed. `probe` is a word to watch."""

    def __init__(self, index: Index, unrun: Unrun | None, probe: str = "") -> None:
        self._index, self._unrun, self._probe = index, unrun, probe
        self.trusts_calls = unrun is not None
        self._givers: dict[Local | Expr, Syntax] = {}
        self._meant: dict[Syntax, Symbol] = {}
        self.checked: set[Scalar] = set()
        self.sightings: list[Sighting] = []

    def check(self, scope: Scope, node: Syntax, expected: Type | None) -> Expr:
        self.checked.add(node.scalar)
        if not self._probe or self._probe not in node.text:
            return self._indexed(scope, node, expected)
        if node.kind in ("word", "text"):
            self.sightings.append(Sighting(scope, expected=expected))
            return unknown(node)
        so_far = len(self.sightings)
        value = self._indexed(scope, node, expected)
        if len(self.sightings) == so_far and node.kind in ("call", "call_by"):
            # The checker gives up on a call that is still short of values.
            function = scope.names.functions.get(node.parts[0].text)
            wanted = [kind for _, kind in function.parameters] if function else []
            for argument, kind in zip_longest(node.parts[1:], wanted):
                if argument and self._probe in argument.text:
                    scope.check(argument, kind)
        return value

    def _indexed(self, scope: Scope, node: Syntax, expected: Type | None) -> Expr:
        if self._unrun and self._may_be_the_plugins(scope, node, self._unrun):
            for argument in node.parts[1:]:
                scope.check(argument)
            return unknown(node)
        word = {"call": 0, "call_by": 0, "attribute": 1, "carried": 1}.get(node.kind)
        if word is None and node.kind not in ("word", "text"):
            return check_expression(scope, node, expected)
        named = node if word is None else node.parts[word]
        self._meant.pop(named, None)
        value = check_expression(scope, node, expected)
        if symbol := self._meant.get(named) or self._unnoted(scope, node, value):
            span = named.span
            if node.kind == "text":
                span = node.scalar.span_at(node.start + 1, len(node.text) - 2)
            self._index.add(span, symbol).types[value.type] = None
        return value

    def _may_be_the_plugins(self, scope: Scope, node: Syntax, unrun: Unrun) -> bool:
        names = scope.names
        if node.kind == "call":
            known = (names.routines["define"], names.functions, names.box.carried, FORMS)
            return not any(node.parts[0].text in each for each in known)
        return node.text in unrun.words and is_unknown_word(scope, node)

    def _unnoted(self, scope: Scope, node: Syntax, value: Expr) -> Symbol | None:
        """What a word is if the game declares nothing that fits."""
        if node.kind == "carried" and node.parts[1].text in scope.names.box.carried:
            return Symbol("attribute", node.parts[1].text)
        if value.failed or node.kind not in ("word", "text", "attribute"):
            return None
        if value.type.innermost.kind == "place":
            written = node.parts[1] if node.parts else node
            return Symbol("cell", unquoted(node) if node.kind == "text" else written.text)
        if isinstance(value, Constant) and value.type.kind == "name" and value.type.members:
            return name_symbol(str(value.value), value.type)
        return Symbol("built-in", node.text) if node.kind == "word" else None

    def note(self, scope: Scope, word: Syntax, meaning: str, subject: Type | None) -> None:
        if self._probe and word.text == self._probe:
            self.sightings.append(Sighting(scope, meaning, subject))
        elif symbol := self._symbol(scope, word.text, meaning, subject):
            self._meant[word] = symbol
            self._index.add(word.span, symbol)

    def _symbol(self, scope: Scope, word: str, meaning: str, subject: Type | None) -> Symbol | None:
        names = scope.names
        if meaning.startswith("it.") and scope.it:
            subject = scope.it.type
        if subject:
            return attribute_symbol(scope, subject, word)
        if meaning == "a value named above":
            return self.bound_symbol(scope, word)
        if meaning == "a variable":
            return Symbol("variable", word, "game")
        if meaning == "a type or an attribute":
            return Symbol("type" if word in scope.layout.piece_types else "attribute", word)
        if meaning == "a function" and word in names.box.carried and scope.it:
            return Symbol("attribute", word)
        # A name from a set is told by the type that it turns out to have.
        return Symbol(_KINDS[meaning], word) if meaning in _KINDS else None

    def bound_symbol(self, scope: Scope, word: str) -> Symbol | None:
        if (giver := self._givers.get(scope.bound[word])) and giver.text == word:
            return self._local(giver)
        running = [routine for routine, _ in scope.names.running]
        # A trigger sees the values of whatever it follows.
        is_trigger = bool(running) and running[-1].section == "triggers"
        way = running[: len(running) - is_trigger]
        if way and (symbol := _given_by(scope.names, way, word)):
            return symbol
        if word in scope.layout.piece_types and is_trigger:
            return Symbol("type", word)
        is_built_in = word in ("player", "this", "piece", "origin", "destination")
        return Symbol("built-in", word) if is_built_in else None

    def _local(self, giver: Syntax) -> Symbol:
        is_asked = _ASKING.search(
            giver.scalar.text, giver.scalar.text.rfind("\n", 0, giver.start) + 1, giver.start
        )
        return Symbol("answer" if is_asked else "local", giver.text, str(giver.span))

    def named(self, word: Syntax, value: Local | Expr) -> None:
        self._givers[value] = word
        self._index.add(word.span, self._local(word), declares=True).types[value.type] = None

    def stood_in(self, stand_ins: dict[Local, Local]) -> None:
        self._givers |= {
            new: self._givers[old] for old, new in stand_ins.items() if old in self._givers
        }


def _given_by(names: Names, way: list[Routine], word: str) -> Symbol | None:
    routine = way[-1]
    if routine.section == "carried":
        name = next(outer.name for outer in reversed(way) if outer.name in names.carried)
        is_given = word in routine.parameters[1:]
        return Symbol("parameter", word, f"attribute {name}") if is_given else None
    kind = "action" if routine.section == "legality" else SECTIONS.get(routine.section)
    if kind and word in routine.parameters:
        return Symbol("parameter", word, f"{kind} {routine.name}")
    if kind == "action" and word in spec_of(routine.body).mapping("choose").entries:
        return Symbol("choice", word, f"action {routine.name}")
    return None


def name_symbol(word: str, kind: Type) -> Symbol:
    return Symbol("type" if kind.noun == "type" else "value", word)


def attribute_symbol(scope: Scope, subject: Type, word: str) -> Symbol | None:
    if word not in attribute_names(scope, subject):
        # A place has the attributes of its pieces.
        return attribute_symbol(scope, types.PIECE, word) if subject.kind == "place" else None
    if (holder := _HOLDERS[subject.kind], word) in scope.names.variables:
        return Symbol("variable", word, holder)
    if subject.kind == "player":
        board = scope.layout.boards.get(word)
        return Symbol("board" if board and board.per_player else "zone", word)
    is_built_in = word in _OF_EVERYTHING and word not in scope.layout.attributes
    return Symbol("built-in" if is_built_in else "attribute", word)
