"""Checks calls: of the game's definitions, of functions, and of those that need the rules."""

from collections.abc import Sequence
from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Can,
    Expr,
    Failed,
    Keyed,
    ListOf,
    Local,
    Otherwise,
    Total,
    constant,
    read,
    unknown,
)
from rulekit.language.checker import connections, offers, trials
from rulekit.language.checker.carried_rules import use_carried
from rulekit.language.checker.coercion import (
    as_list,
    check_condition,
    check_one,
    convert,
    mismatch,
    needed,
    note_order,
    tie_breaks,
)
from rulekit.language.checker.definitions import check_count, use_definition
from rulekit.language.checker.filters import advise_of_hidden_it, unnamed, with_element
from rulekit.language.checker.scope import Routine, Scope
from rulekit.language.checker.teams import team_of
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.functions import ANY, Signature
from rulekit.model.types import Type, join, list_of
from rulekit.model.wording import choices_help, did_you_mean, listed

# These read the game's own declarations, so they are checked here and not in the library.
FORMS = {
    "every": (("type or attribute",), "All pieces of a type, or all values of an attribute."),
    "score": (("player",), "The sum of the player's scoring rows, as things stand."),
    "team_of": (("player",), "The players of this one's team, or else this one alone."),
    "reach": (
        ("list",),
        "The list and all that can be reached from it, each once and the nearest first. "
        "The key gives an element's next ones, by default its neighbours.",
    ),
    "regions": (
        ("list",),
        "The list, parted into its connected groups. The key is as for `reach`, but only "
        "elements of the list count.",
    ),
    "fingerprint": (
        ("value", "…"),
        "A number that is the same for the same values. A board or a place stands for its "
        "contents, in which pieces that agree in everything count as the same.",
    ),
    "supposing": (
        ("step", "value"),
        "The value as it would be after that step, which leaves no trace.",
    ),
    "afterwards": (
        ("value",),
        "Under `require`, the value as it would be after the action's `do`.",
    ),
    "can": (("player", "action"), "Whether the player would have a legal move of this action."),
}
KEYED_FORMS = ("reach", "regions")
_ORDERING = ("min", "max", "best", "worst", "sorted")
_BORROWED = {
    "len": "count",
    "length": "count",
    "size": "count",
    "sort": "sorted",
    "next": "left_of",
}


def call(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    word, *arguments = node.parts
    names, name = scope.names, word.text
    routine, function = names.routines["define"].get(name), names.functions.get(name)
    if routine and function and not routine.parameters:
        routine = None
    scope.note(word, "a definition" if routine else "a function")
    is_form = name in FORMS and function is None
    is_keyed = name in KEYED_FORMS if is_form else not function or function.keyed
    if node.kind == "call_by" and (routine or not is_keyed):
        keyed = listed([*(f.name for f in names.functions.values() if f.keyed), *KEYED_FORMS])
        return scope.error("argument-count", word, f"{name} takes no `by`", f"Only {keyed} do.")
    if routine:
        return use_definition(scope, routine, [scope.check(part) for part in arguments], node)
    if is_form:
        wanted = FORMS[name][0]
        if takes_more := wanted[-1] == "…":
            wanted = wanted[:-1]
        fits = node.kind == "call_by" or (arguments and takes_more)
        if not fits and not check_count(scope, name, wanted, len(arguments), node):
            return unknown(node)
        return _FORM_CHECKS[name](scope, node, expected)
    if name in names.box.carried and scope.it and scope.it.type.kind in ("piece", "unknown"):
        values = [scope.check(part) for part in arguments]
        return use_carried(scope, read(scope.it, node), name, values, node)
    if function is None or function.returns is None:
        return _unknown_function(scope, word, function)
    if function.keyed:
        return _keyed(scope, node, function, expected)
    if function.of_list and arguments and scope.check(arguments[0], types.PLACES).type.of:
        function = function.of_list
    assert function.returns is not None
    checked, matched = check_arguments(scope, function, arguments, node)
    if checked is None:
        return Failed(_filled(function.returns, types.UNKNOWN), node)
    result = _filled(function.returns, matched)
    # Like an attribute of none, a function of a missing player, piece or place gives none.
    skipped = any(
        value.type.optional and not wanted.optional
        for value, (_, wanted) in zip(checked, function.parameters, strict=True)
    )
    return Call(result.or_none(skipped), node, function, tuple(checked))


def _unknown_function(scope: Scope, word: Syntax, effect: Signature | None) -> Expr:
    names, name = scope.names, word.text
    advice = did_you_mean(name, [*names.routines["define"], *names.functions, *FORMS])
    if effect or name in names.routines["steps"]:
        advice = f"It changes the game and gives no value. Run it with `do {name}`, "
        advice += "and let it set a variable."
    elif name in names.box.carried:
        advice = f"Pieces carry it. Say whose, as in `card.{name}(…)`."
    elif name in names.layout.zones or name in names.layout.boards:
        advice = f"To pick one element, use square brackets: {name}[1]."
    elif name in ("right_of", "previous"):
        advice = "The player on the right of p is last(others(p))."
    elif name in _BORROWED:
        advice = f"Write {_BORROWED[name]}(…)."
    elif name in ("random", "rand", "randint", "choice"):
        advice = "Chance comes from pieces: `roll` a die or `shuffle` a zone."
    return scope.error("unknown-function", word, f'there is no function called "{name}"', advice)


def _filled(declared: Type, matched: Type) -> Type:
    if declared.kind == "list":
        return list_of(_filled(declared.element, matched))
    return matched.or_none(declared.optional) if declared.kind == "unknown" else declared


def check_arguments(
    scope: Scope, function: Signature, nodes: Sequence[Syntax], at: Syntax
) -> tuple[list[Expr] | None, Type]:
    """The arguments, and the type that `ANY` stands for in them."""
    parameters = tuple(name for name, _ in function.parameters)
    if not check_count(scope, function.name, parameters, len(nodes), at):
        return None, types.UNKNOWN
    checked: dict[int, Expr] = {}
    matched = ANY
    # Lists first, because they tell what a lone word beside them means.
    for index in sorted(range(len(nodes)), key=lambda i: function.parameters[i][1].kind != "list"):
        declared = function.parameters[index][1]
        wanted = _filled(declared, matched)
        value = scope.check(nodes[index], None if wanted.kind == "unknown" else wanted)
        if wanted == list_of(ANY):
            value = as_list(scope, value)
        value = convert(scope, value, wanted)
        if value.failed:
            return None, types.UNKNOWN
        if declared.innermost.kind == "unknown" and matched is ANY:
            matched, shape = value.type, declared
            while shape.of:
                if matched.kind != "list":
                    mismatch(scope, value, declared)
                    return None, types.UNKNOWN
                matched, shape = matched.element, shape.of
        checked[index] = needed(value) if declared == types.NUMBER else value
    return [checked[index] for index in range(len(nodes))], matched


def _keyed(scope: Scope, node: Syntax, function: Signature, expected: Type | None) -> Expr:
    assert function.returns is not None
    arguments = node.parts[1:]
    if node.kind == "call" and len(arguments) > 1 and function.name in ("min", "max"):
        arguments = (replace(node, kind="list", parts=arguments),)
    if node.kind == "call" and not check_count(
        scope, function.name, ("list",), len(arguments), node
    ):
        return unknown(node)
    naming = node.kind == "call" and expected and expected.innermost.kind == "name"
    hint = list_of(expected.innermost if expected and naming else ANY)
    items = as_list(
        scope, scope.check(unnamed(arguments[0]) if node.kind == "call_by" else arguments[0], hint)
    )
    element = Local(items.type.element, items)
    key: Expr = read(element, items.at)
    if node.kind == "call_by" and element.type.kind == "none":
        # The list holds nothing that has a key, so the key is only checked.
        _key(with_element(scope, arguments[0], Local(types.UNKNOWN)), arguments[1], function)
    elif node.kind == "call_by":
        inner = with_element(scope, arguments[0], element)
        key = _key(inner, arguments[1], function)
        advise_of_hidden_it(inner, element, key, arguments[0])
    elif function.key.kind != "unknown" and join(key.type, function.key) is None:
        advice = f"Say what counts for each element: {function.name}(… by …)."
        return mismatch(scope, items, list_of(function.key), advice)
    if function.name in _ORDERING and key.type.innermost.kind == "piece":
        advice = f"Say what to compare: {function.name}(… by value)."
        culprit = key if node.kind == "call_by" else items
        return mismatch(scope, culprit, "something with an order", advice)
    if function.name in _ORDERING:
        note_order(scope, key)
    matched = key.type if function.keyed == "gives keys" else items.type.element
    result = _filled(function.returns, matched)
    if arguments[0].kind == "list" and arguments[0].parts and not matched.optional:
        result = result.certain()
    if items.failed or key.failed:
        return Failed(_filled(function.returns, types.UNKNOWN), node)
    return Keyed(result, node, items, element, key, function)


def _key(scope: Scope, node: Syntax, function: Signature) -> Expr:
    if function.name in ("any", "all"):
        return check_condition(scope, node)
    if function.key.kind != "unknown":
        return convert(scope, scope.check(node, function.key), function.key)
    if node.kind != "list":
        return replace(scope, in_key=True).check(node)
    parts = [scope.check(part) for part in node.parts]
    element: Type | None = types.EMPTY_LIST.element
    for part in parts:
        element = element and join(element, part.type)
    if element is None:
        return tie_breaks(scope, node, parts)
    return ListOf(list_of(element), node, tuple(parts))


def _every(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    word, layout = node.parts[1], scope.layout
    scope.note(word, "a type or an attribute")
    kind, values = layout.piece_types.get(word.text), layout.attributes.get(word.text)
    scope.names.count(node, (len(layout.pieces) + len(layout.places)) // 400)
    if not kind:
        scope.names.used.add(("attributes", word.text))
    # A sheet's column of names is often headed Card.
    if kind and values and not scope.names.sheets.has_column(word.text):
        message = f'"{word.text}" could mean the type of piece or the attribute'
        return scope.error("ambiguous-name", word, message, "Rename one of them.")
    if kind:
        return constant(tuple(kind.pieces), types.PIECES, node)
    if values and values.of:
        members = {v for p in layout.pieces for v in p.attributes.get(word.text) or ()}
        return constant(values.of.members or tuple(sorted(members)), values, node)
    if values and values.kind == "name":
        return constant(values.members, list_of(values), node)
    if values:
        found = {thing.attributes.get(word.text) for thing in layout.pieces}
        found |= {place.attributes.get(word.text) for place in layout.places}
        if word.text == "value":
            found |= {side for kind in layout.piece_types.values() for side in kind.sides}
        return constant(tuple(sorted(v for v in found if v is not None)), list_of(values), node)
    advice = choices_help("choice", word.text, [*layout.piece_types, *layout.attributes])
    return scope.error(
        "unknown-name", word, f'no type or attribute is called "{word.text}"', advice
    )


def _score(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    player = check_one(scope, node.parts[1], types.PLAYER)
    rows = [
        use_scoring_row(scope, row, player, node)
        for row in scope.names.routines["scoring"].values()
    ]
    return Total(types.NUMBER, node, tuple(rows))


def use_scoring_row(scope: Scope, row: Routine, player: Expr, at: Syntax | Routine) -> Expr:
    scope.names.count(at)
    points = use_definition(replace(scope, bound={}), row, [player], at)
    if points.type.kind not in ("number", "unknown"):
        return mismatch(scope, replace(points, at=row.body), types.NUMBER)
    return Otherwise(types.NUMBER, at, points, constant(0, types.NUMBER, at))


def _team(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    player = convert(scope, scope.check(node.parts[1], types.PLAYER), types.PLAYER)
    return unknown(node) if player.failed else team_of(scope, player, node)


def _can(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    player, action = check_one(scope, node.parts[1], types.PLAYER), node.parts[2]
    if action.kind not in ("word", "call"):
        return scope.error("wrong-type", action, "the name of an action belongs here")
    word, *arguments = action.parts or (action,)
    values = [scope.check(argument) for argument in arguments]
    checked = offers.check_legality(scope, word, values)
    if checked is None:
        return unknown(node)
    return Can(types.FLAG, node, checked[0], player, tuple(values))


_FORM_CHECKS = {
    "every": _every,
    "score": _score,
    "team_of": _team,
    "reach": connections.reach,
    "regions": connections.regions,
    "fingerprint": connections.fingerprint,
    "supposing": trials.supposing,
    "afterwards": trials.afterwards,
    "can": _can,
}
