"""Checks what makes an action legal: its `choose` and its `require`."""

from dataclasses import replace

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked import Chosen, Expr, Local, Offered
from rulekit.language.checker.coercion import as_list, check_condition, check_one, mismatch
from rulekit.language.checker.definitions import check_count, check_value
from rulekit.language.checker.scope import Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import limits, types
from rulekit.model.functions import ANY
from rulekit.model.types import list_of
from rulekit.model.wording import choices_help
from rulekit.reader import Entry, Invalid

_NONE_IS_NO_CHOICE = "For a choice that may be left out, use a second action, or `ask … if able`."


def find_action(scope: Scope, word: Syntax) -> Routine | None:
    actions = scope.names.routines["actions"]
    if word.text not in actions:
        advice = choices_help("action", word.text, actions)
        if word.text in scope.names.routines["steps"]:
            advice = f"That is a step. Run it with `do {word.text}`."
        scope.error("unknown-action", word, f'there is no action called "{word.text}"', advice)
    return actions.get(word.text)


def check_offer(
    scope: Scope, word: Syntax, mover: Local, given: list[Local]
) -> tuple[Offered, Scope] | None:
    """The offer without its body, and the scope in which the action's arguments have names."""
    names, action = scope.names, find_action(scope, word)
    if action is None:
        return None
    names.used.add(("actions", action.name))
    if not check_count(scope, action.name, action.parameters, len(given), word):
        return None
    if isinstance(spec_of(action.body).get("choose"), Invalid):
        # Its arguments are not known, so every use of one would be a further error.
        return None
    names.count(word, 3)
    # An action may ask in its `do` whether it is legal again, so its legality counts apart.
    with names.entering(names.routines["legality"][action.name], word) as entered:
        if not entered:
            return None
        bound: dict[str, Local | Expr] = {"player": mover}
        for parameter, local in zip(action.parameters, given, strict=True):
            fixed = local.origin and local.origin.op == "constant"
            bound[parameter] = local.origin if local.origin and fixed else local
        inner = replace(scope, bound=bound, it=None, stop=None, in_test=False)
        spec, choices = spec_of(action.body), []
        if len(spec.mapping("choose").entries) > limits.ARGUMENTS:
            scope.error("too-complex", action, f"{action.name} has over {limits.ARGUMENTS} choices")
            return None
        for entry in spec.mapping("choose"):
            choices.append(_choice(inner, entry))
            inner = inner.binding(entry.key.text, choices[-1].local)
        requirements = [
            (entry.key.text, check_value(inner, entry.value, check_condition))
            for entry in spec.mapping("require")
        ]
    return Offered(action.name, action, mover, given, choices, requirements), inner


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
    node = scope.names.parser.value(entry.value, "choice")[-1]
    sizes = None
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
    if element.kind in ("list", "none"):
        advice = (
            "A move names numbers, names, players, pieces or places. For a set, write `2 of …`."
        )
        if element.kind == "none":
            advice = _NONE_IS_NO_CHOICE
        element = mismatch(scope, candidates, "a list of single values", advice).type
    local = Local(list_of(element) if sizes else element)
    return Chosen(name, entry.key, local, candidates, sizes)
