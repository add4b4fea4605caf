"""Checks what an action `says`, and its `prompts`."""

from collections.abc import Sequence
from dataclasses import replace

from rulekit.language.checked.values import Constant, Expr, Legality, Located, Wording, constant
from rulekit.language.checker.scope import Names, Scope
from rulekit.language.checker.secrecy import needs_of
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.diagnostics import Report
from rulekit.model.wording import choices_help
from rulekit.reader import Mapping, Node, Scalar

_SAY_IT = (
    "A `says` tells nobody more than they see. Name the piece itself, as in {card},\n"
    "or give the secret away on purpose with `say` or `tell` in the action's `do`."
)
_ASK_WITHOUT = "Unless it is meant to be given away, leave it out of the prompt."


def _is_inherited(names: Names, at: Located) -> bool:
    return at.span.source.name in names.inherited


def is_outdated(scope: Scope, at: Located, parts: Sequence[str | Syntax]) -> bool:
    """Whether these are a base game's words about something that an overlay has changed.

    They are then left out, so that a game may gain words without breaking others' house rules.
    """
    names = scope.names
    if not _is_inherited(names, at) or all(isinstance(part, str) for part in parts):
        return False
    # On a copy, since a definition that has been checked once is not reported again.
    trial = replace(
        names,
        report=Report(),
        widened=dict(names.widened),
        definitions=dict(names.definitions),
        procedures=dict(names.procedures),
        legalities=dict(names.legalities),
        trials=names.trials[:],
        used=set(),
    )
    values = [replace(scope, names=trial).check(p) for p in parts if isinstance(p, Syntax)]
    # Once the choice `card` has gone, that word is only the name of a type.
    is_type = any(isinstance(value, Constant) and value.type.noun == "type" for value in values)
    return trial.report.failed or is_type


def check_wording(scope: Scope, node: Node | None) -> Wording | None:
    if not isinstance(node, Scalar) or not node.text.strip():
        return None
    if is_outdated(scope, node, parts := scope.names.parser.sentence(node)):
        return None
    checked = (
        constant(p, types.TEXT, node) if isinstance(p, str) else scope.check(p) for p in parts
    )
    return Wording(node, tuple(checked))


def check_prompt(scope: Scope, spec: Mapping, choice: str) -> Wording | None:
    """The scope has the choices before this one."""
    node, names = spec.mapping("prompts").get(choice), list(spec.mapping("choose").entries)
    if not isinstance(node, Scalar):
        return None
    later = names[names.index(choice) :]
    for part in scope.names.parser.sentence(node):
        for word in _openers(part) if isinstance(part, Syntax) else ():
            if word.text in later and word.text not in scope.bound:
                if _is_inherited(scope.names, node):
                    return None
                message = f"{word.text} has not been chosen yet when this is asked"
                advice = "A prompt can use only the choices that come before its own."
                scope.error("unknown-name", word, message, advice)
                return None
    return check_wording(scope, node)


def _openers(node: Syntax) -> list[Syntax]:
    """The word with which a value such as `card.suit` begins."""
    while node.kind in ("attribute", "index", "group"):
        node = node.parts[0]
    return [node] if node.kind == "word" else []


def check_prompt_names(scope: Scope, action: str, spec: Mapping) -> None:
    choices = spec.mapping("choose").entries
    for entry in spec.mapping("prompts"):
        if (name := entry.key.text) not in choices and not _is_inherited(scope.names, entry.key):
            advice = choices_help("choice", name, choices)
            if not choices:
                advice = (
                    "A prompt asks for something under `choose`. To explain a move, use `about`."
                )
            message = f'{action} has no choice called "{name}"'
            scope.error("unknown-name", entry.key, message, advice)


def guard_wordings(names: Names) -> None:
    """For when it is known all that the actions are given."""
    for (legality, _), _ in names.legalities.values():
        for secret in _guard(names, legality, legality.says, legality.seen_by == "owner"):
            message = f"this would tell a secret to all who see a player {legality.name}"
            names.report.error("telling-words", secret.at.span, message, _SAY_IT)
        for choice in legality.choices:
            for secret in _guard(names, legality, choice.prompt, True):
                message = "this may read something that the player who is asked does not see"
                names.report.warn("telling-words", secret.at.span, message, _ASK_WITHOUT)


def _guard(
    names: Names, legality: Legality, wording: Wording | None, is_private: bool
) -> list[Expr]:
    """Notes the pieces that a reader has to see, and gives the parts that read other secrets."""
    if wording is None:
        return []
    own = [*legality.given, *(choice.local for choice in legality.choices)]
    held = [local for local in own if local.type.innermost.kind == "piece"]
    viewer = legality.mover if is_private else None
    needs = {part: needs_of(names.layout, [part], held, viewer) for part in wording.parts}
    wording.in_sight = tuple(local for local in held if any(local in n for n in needs.values()))
    telling = [part for part, found in needs.items() if not found.issubset(held)]
    if telling and _is_inherited(names, wording.at):
        # An overlay has hidden what the base game's words read.
        wording.parts, telling = (), []
    return telling
