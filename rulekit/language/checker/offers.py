"""Checks what makes an action legal: its `choose` and its `require`."""

from dataclasses import replace
from functools import partial

from rulekit.language.box.inventory import spec_of, word_at
from rulekit.language.checked.values import (
    Call,
    Chosen,
    Constant,
    Each,
    Expr,
    Legality,
    Local,
    Located,
    read,
)
from rulekit.language.checker.coercion import as_list, check_condition, check_one, mismatch
from rulekit.language.checker.definitions import check_count, check_value
from rulekit.language.checker.plans import wants_for
from rulekit.language.checker.scope import Bound, Names, Routine, Scope
from rulekit.language.checker.trials import trial_of
from rulekit.language.checker.wordings import check_prompt, check_prompt_names, check_wording
from rulekit.language.syntax.parser import Syntax
from rulekit.model import limits, types
from rulekit.model.functions import ANY
from rulekit.model.types import list_of
from rulekit.model.wording import choices_help
from rulekit.reader import Entry, Invalid
from rulekit.runtime.library.lists import BUILT_IN

_NONE_IS_NO_CHOICE = "For a choice that may be left out, use a second action, or `ask … if able`."


def find_action(scope: Scope, word: Syntax) -> Routine | None:
    actions = scope.names.routines["actions"]
    scope.note(word, "an action")
    if word.text not in actions:
        advice = choices_help("action", word.text, actions)
        if word.text in scope.names.routines["steps"]:
            advice = f"That is a step. Run it with `do {word.text}`."
        scope.error("unknown-action", word, f'there is no action called "{word.text}"', advice)
    return actions.get(word.text)


def check_legality(scope: Scope, word: Syntax, values: list[Expr]) -> tuple[Legality, Bound] | None:
    """What makes the action legal, and the values that have names in its `do`."""
    names, action = scope.names, find_action(scope, word)
    if action is None:
        return None
    names.used.add(("actions", action.name))
    if not check_count(scope, action.name, action.parameters, len(values), word):
        return None
    spec = spec_of(action.body)
    if isinstance(spec.get("choose"), Invalid):
        # Its arguments are not known, so every use of one would be a further error.
        return None
    names.count(word, 3)
    if len(spec.mapping("choose").entries) > limits.ARGUMENTS:
        scope.error("too-complex", action, f"{action.name} has over {limits.ARGUMENTS} choices")
        return None
    key = (action, *map(scope.key_of, values))
    # An action may ask in its `do` whether it is legal again, so its legality counts apart.
    routine = names.routines["legality"][action.name]
    advice = "Whether a move is legal cannot depend on whether it is legal."
    if key not in names.legalities and names.refuses_circle(routine, word, advice):
        return None
    return names.once(
        names.legalities, key, routine, word, partial(_legality, names, action, values)
    )


def _legality(names: Names, action: Routine, values: list[Expr]) -> tuple[Legality, Bound]:
    mover, given = Local(types.PLAYER), [Local(value.type) for value in values]
    bound: Bound = {"player": mover}
    for parameter, value, local in zip(action.parameters, values, given, strict=True):
        bound[parameter] = value if isinstance(value, Constant) else local
    scope, spec, choices = Scope(names, bound), spec_of(action.body), []
    for entry in spec.mapping("choose"):
        choices.append(_choice(scope, entry))
        choices[-1].prompt = check_prompt(scope, spec, entry.key.text)
        scope = scope.binding(entry.key.text, choices[-1].local)
    check_prompt_names(scope, action.name, spec)
    says = check_wording(scope, spec.get("says"))
    scope = replace(scope, afterwards=trial_of(scope, action, spec.get("do")))
    requirements = [
        (entry.key.text, check_value(scope, entry.value, check_condition))
        for entry in spec.mapping("require")
    ]
    seen_by = word_at(spec, "seen_by", "everyone")
    legality = Legality(action.name, action, mover, given, choices, requirements, seen_by)
    legality.wants, legality.says = wants_for(scope, action.name), says
    return legality, scope.bound


def _listed_nones(node: Syntax) -> list[Syntax]:
    if node.kind == "list":
        return [part for part in node.parts if part.text == "none"]
    adds = node.kind in ("otherwise", "group") or (
        node.kind == "arithmetic" and node.parts[1].text == "+"
    )
    return [word for part in node.parts for word in _listed_nones(part)] if adds else []


def _choice(scope: Scope, entry: Entry) -> Chosen:
    name = entry.key.text
    if scope.names.check_name(entry.key, name) and name in scope.bound:
        message = f"this action already has a value called {name}"
        scope.error("duplicate-name", entry.key, message, "Choose another name.")
    return check_choice(scope, name, entry.key, scope.names.parser.value(entry.value, "choice")[-1])


def check_choice(scope: Scope, name: str, at: Located, node: Syntax) -> Chosen:
    scope, sizes = replace(scope, in_choice=True), None
    if node.kind == "some_of":
        count, node = node.parts
        count = count.parts[0] if count.kind == "group" else count
        least, most = count.parts if count.kind == "range" else (count, count)
        sizes = check_one(scope, least, types.NUMBER), check_one(scope, most, types.NUMBER)
    candidates = as_list(scope, scope.check(node, list_of(ANY)))
    for word in _listed_nones(node):
        message = "none is never offered as a choice"
        scope.names.report.warn("no-effect", word.span, message, _NONE_IS_NO_CHOICE)
    element = candidates.type.element.certain()
    if element.depth == 1 and element.element.kind != "none" and not sizes:
        sets = _each_once(candidates) if element.element.kind == "piece" else candidates
        return Chosen(name, at, Local(list_of(element.element.certain())), sets, None, True)
    if element.kind in ("list", "none"):
        advice = (
            "A move names numbers, names, players, pieces or places. For a set, write `2 of …`."
        )
        if element.kind == "none":
            advice = _NONE_IS_NO_CHOICE
        element = mismatch(scope, candidates, "a list of single values", advice).type
    local = Local(list_of(element) if sizes else element)
    return Chosen(name, at, local, candidates, sizes)


def _each_once(sets: Expr) -> Expr:
    """A move can name a value twice, but not a piece."""
    one = Local(sets.type.element, sets)
    pieces = Call(one.type, sets.at, BUILT_IN["unique"], (read(one, sets.at),))
    return Each(sets.type, sets.at, sets, one, pieces)
