"""Settles what a bare word means, by the type that is expected where it stands."""

import re
from collections.abc import Callable, Iterator
from functools import partial, reduce

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.values import (
    Expr,
    Outcome,
    Players,
    constant,
    read,
    unknown,
)
from rulekit.language.checker import attributes
from rulekit.language.checker.definitions import use_definition
from rulekit.language.checker.keys import variable_of
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.sites import site_called, site_type
from rulekit.language.checker.teams import use_team
from rulekit.language.syntax.parser import Syntax, unquoted
from rulekit.model import types
from rulekit.model.layout import Variable, seat_name
from rulekit.model.types import Type, join, list_of
from rulekit.model.wording import did_you_mean, listed
from rulekit.reader.sheets.cells import truth_in

Meaning = tuple[str, Callable[[], Expr]]

_LITERALS = {"yes": (True, types.FLAG), "no": (False, types.FLAG), "none": (None, types.NONE)}
_IN_TESTS = {
    "winners": types.PLAYERS,
    "waiting": types.PLAYERS,
    "over": types.FLAG,
    "draw": types.FLAG,
}
_BORROWED = {"true": "yes", "false": "no", "null": "none", "nil": "none", "nobody": "none"}


def _meanings(scope: Scope, node: Syntax) -> Iterator[Meaning]:
    """Everything but a name from a closed set. Nothing is looked at until it is called."""
    word, names, layout = node.text, scope.names, scope.layout

    def known(section: str, value: object, kind: Type) -> Callable[[], Expr]:
        def use() -> Expr:
            names.used.add((section, word))
            return constant(value, kind, node)

        return use

    if word in ("players", "seats"):
        return
    if word in scope.bound:
        yield "a value named above", lambda: scope.lookup(word, node) or unknown(node)
    if (it := scope.it) and word == "it":
        yield "the element", lambda: read(it, node)
    # A step is no value, so it gives way to a name such as a tag.
    gives_way = (
        word in names.box.carried
        and names.box.carried[word].kind == "step"
        and names.sets_with(word)
    )
    if it and word in attributes.attribute_names(scope, it.type) and not gives_way:
        yield f"it.{word}", lambda: attributes.own_attribute(scope, read(it, node), word, node)
    if word in names.options:
        option, value = names.options[word]
        yield "an option", known("options", value, option.type)
    if (zone := layout.zones.get(word)) and not zone.per_player:
        places = zone.places[0] if zone.counted else zone.places[0][0]
        yield "a zone", known("zones", places, attributes.zone_type(zone))
    if (board := layout.boards.get(word)) and not board.per_player:
        yield "a board", known("boards", board.cells, list_of(site_type(board)))
    if variable := names.variables.get(("game", word)):
        yield "a variable", partial(_variable, scope, variable, node)
    if team := names.routines["teams"].get(word):
        yield "a team", lambda: use_team(scope, team, node)
    if (routine := names.routines["define"].get(word)) and not routine.parameters:
        yield "a definition", lambda: use_definition(scope, routine, [], node)


def _variable(scope: Scope, variable: Variable, node: Syntax) -> Expr:
    scope.names.used.add(("variables", node.text))
    return variable_of(scope, variable, None, node)


def _built_in(scope: Scope, node: Syntax) -> Expr | None:
    """Words that the game has not declared, and that give way to any that it has."""
    word, layout = node.text, scope.layout
    if word == "players":
        return Players(types.PLAYERS, node)
    if word == "seats":
        return constant(tuple(range(layout.players)), types.PLAYERS, node)
    if re.fullmatch(r"P[1-9][0-9]?", word) and int(word[1:]) <= scope.names.most_players:
        seat = int(word[1:]) - 1
        seated = seat < layout.players
        return constant(seat if seated else None, types.PLAYER.or_none(not seated), node)
    if scope.in_test and word in _IN_TESTS:
        return Outcome(_IN_TESTS[word], node, word)
    if scope.in_test and word == "ending":
        endings = types.names("ending", tuple(scope.names.game.mapping("end").entries))
        return Outcome(endings.or_none(), node, word)
    return site_called(scope, word, node)


def has_own_type(scope: Scope, node: Syntax) -> bool:
    """Whether an operand can be checked without knowing what it is compared with."""
    if node.kind == "word":
        found = list(_meanings(scope, node))
        if scope.names.sets_with(node.text) or len(found) > 1:
            return False
        return bool(found) or node.text in _LITERALS or _built_in(scope, node) is not None
    if node.kind in ("list", "group"):
        return any(has_own_type(scope, part) for part in node.parts)
    return node.kind not in ("text", "number")


def is_unknown_word(scope: Scope, node: Syntax) -> bool:
    if node.kind != "word" or node.text in _LITERALS or scope.names.sets_with(node.text):
        return False
    return not any(_meanings(scope, node)) and _built_in(scope, node) is None


def _fits(found: Type, expected: Type) -> bool:
    if expected.kind == "flag":
        return found.kind in ("flag", "unknown")
    if expected.kind == "list" and found.kind == "place":
        return expected.element.kind in ("piece", "place", "unknown")
    return join(found, expected) is not None or (
        expected.kind == "list" and found.kind == expected.element.kind
    )


def _wanted_names(expected: Type | None) -> Type | None:
    wanted = expected and expected.innermost
    return wanted if wanted and wanted.kind == "name" else None


def wider_names(scope: Scope, node: Syntax, expected: Type | None) -> Type | None:
    """What is expected, widened by each set that overlaps it and has one of the node's names."""
    if (wanted := _wanted_names(expected)) is None or not wanted.members:
        return expected
    if node.kind in ("list", "group", "if", "otherwise"):
        return reduce(lambda kind, part: wider_names(scope, part, kind), node.parts, expected)
    written = unquoted(node) if node.kind == "text" else node.text
    sets = () if written in wanted.members else scope.names.sets_with(written)
    wider = next(filter(None, (join(kind, wanted) for kind in sets)), None)
    if wider is None or expected is None:
        return expected
    return list_of(wider) if expected.kind == "list" else wider


def as_name(scope: Scope, word: str, node: Syntax, expected: Type | None) -> Expr | None:
    wanted = _wanted_names(expected)
    if wanted and wanted.members:
        if word in ("yes", "no") and word not in wanted.members:
            # A sheet's Yes or TRUE stays as typed where it stands beside other names.
            word = next((name for name in wanted.members if truth_in(name) == word), word)
        return constant(word, wanted.certain(), node) if word in wanted.members else None
    sets = scope.names.sets_with(word)
    if not sets:
        return None
    return constant(word, reduce(lambda a, b: join(a, b) or a, sets), node)


def word(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    if node.text in _LITERALS:
        value, kind = _LITERALS[node.text]
        name = as_name(scope, node.text, node, expected) if _wanted_names(expected) else None
        return name or constant(value, kind, node)
    found = [(what, use()) for what, use in _meanings(scope, node)]
    fitting = [pair for pair in found if expected is None or _fits(pair[1].type, expected)]
    name = as_name(scope, node.text, node, expected)
    if name and _wanted_names(expected):
        fitting.append((f'the value "{node.text}" of {name.type.noun or "a plugin"}', name))
    meant = fitting or found
    if len(meant) > 1 and not any(value.failed for _, value in meant):
        choices = listed((what for what, _ in meant), "or")
        advice = "Rename one of them."
        if any(what.startswith(("it.", "the ")) for what, _ in meant):
            advice = 'Rename one. An attribute can be written `it.name`, and a name "in quotes".'
        return scope.error("ambiguous-name", node, f'"{node.text}" could mean {choices}', advice)
    if meant:
        scope.note(node, meant[0][0])
        return meant[0][1]
    return _built_in(scope, node) or name or _unknown_word(scope, node, expected)


def text(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    written = unquoted(node)
    if expected and expected.innermost.kind == "text":
        return constant(written, types.TEXT, node)
    wants_place = expected and expected.innermost.kind == "place"
    if wants_place and (site := site_called(scope, written, node)):
        return site
    name = as_name(scope, written, node, expected)
    if name is None and (wanted := _wanted_names(expected)) and wanted.members:
        return no_such_name(scope, written, node, wanted)
    return name or constant(written, _wanted_names(expected) or types.TEXT, node)


def no_such_name(scope: Scope, written: str, node: Syntax, wanted: Type) -> Expr:
    message = f'"{written}" is not a value of {wanted.noun or "this kind"}'
    advice = f"It can be {listed(wanted.members, 'or')}. {did_you_mean(written, wanted.members)}"
    advice = advice.strip()
    notes = scope.names.why_names(wanted.noun) if node.kind == "number" else ()
    scope.names.error("unknown-name", node, message, advice, notes)
    return unknown(node)


def _unknown_word(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    word, names, layout = node.text, scope.names, scope.layout
    if (scope.it and scope.it.type.kind == "unknown") or expected == types.UNKNOWN:
        return unknown(node)
    if word in names.excused:
        return unknown(node)
    if word == "player":
        advice = "Use it inside `take turns` or an action, or name someone: `for p in players:`."
        return scope.error("no-player", node, "`player` means nobody here", advice)
    if (wanted := _wanted_names(expected)) and wanted.members:
        nearby = did_you_mean(word, [*scope.bound, *(v.name for v in layout.variables_of("game"))])
        if did_you_mean(word, wanted.members) or not nearby:
            return no_such_name(scope, word, node, wanted)
    known = [*scope.bound, *names.options, *layout.zones, *layout.boards, *names.routines["define"]]
    known += [*(name for _, name in names.variables), *names.routines["teams"], "players", "seats"]
    known += ["none"] if len(word) > 2 else []
    known += attributes.attribute_names(scope, scope.it.type) if scope.it else []
    known += [
        site.name for b in layout.boards.values() if b.shape.has_names for site in b.shape.sites
    ]
    advice = did_you_mean(word, known) or did_you_mean(
        word, [m for s in names.name_sets for m in s.members]
    )
    if word == "it":
        advice = "`it` is the element after `where` or `by`, and means nothing elsewhere."
    elif word.lower() in _BORROWED:
        advice = f"Write {_BORROWED[word.lower()]}."
        if word == "nobody":
            advice += " For a choice that may be left out, use a second action, or `ask … if able`."
    elif word in attributes.attribute_names(scope, types.PLAYER):
        advice = f"Each player has their own. Say whose, as in `player.{word}`."
    elif word in attributes.attribute_names(scope, types.PIECE):
        advice = f"It is an attribute of pieces. Say of which, as in `card.{word}`."
        if scope.it and scope.it.type.kind == "place":
            advice = "This goes through places. For the pieces in them, write `pieces(…) where …`."
        elif scope.it and scope.it.type.noun == word:
            advice = f"This goes through the values of {word}, so write `it`."
    elif word in attributes.attribute_names(scope, types.PLACE):
        advice = f"It is an attribute of places. Say of which, as in `cell.{word}`."
    elif word in names.routines["define"] or word in names.functions:
        advice = f"It needs values in brackets: {word}(…)."
    elif word in ("opponent", "rival", "enemy"):
        advice = "Write left_of(player) for the next player, or others(player) for all of them."
    elif len(word) == 1 and word.isalpha() and expected == types.NUMBER and layout.boards:
        advice = "A `column` is a number: a is 1, b is 2, and so on."
    elif any(
        word in spec_of(a.body).mapping("choose").entries
        for a in names.routines["actions"].values()
    ):
        advice = "Only an action and its triggers see its choice. Pass it on, or set a variable."
    elif word in _IN_TESTS or word == "ending":
        advice = "Only tests can use it."
    elif re.fullmatch("[pP][0-9]+", word):
        advice = f"The seats are {listed(map(seat_name, range(names.most_players)))}."
    elif re.fullmatch("[a-zA-Z][0-9]+", word) and layout.site_numbers:
        cells = [layout.places[c].id for board in layout.boards.values() for c in board.cells]
        advice = f"The cells go from {cells[0]} to {cells[-1]}."
    advice = advice or "A `let` names a value for its own block. Anything else must be declared."
    return scope.error("unknown-name", node, f'there is nothing called "{word}" here', advice)
