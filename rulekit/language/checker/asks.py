"""Checks `ask` and `take turns`, with the actions and triggers that they run."""

from dataclasses import replace

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked import (
    Asked,
    Assign,
    Block,
    Chosen,
    Effect,
    Expr,
    If,
    Label,
    Leave,
    Local,
    Loop,
    Offered,
    Statement,
    constant,
    read,
)
from rulekit.language.checker.coercion import check_condition, check_list_of, check_one, lone
from rulekit.language.checker.definitions import check_value
from rulekit.language.checker.offers import check_offer
from rulekit.language.checker.open_secrets import advise_of_open_hands
from rulekit.language.checker.scope import Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.program import AskMode
from rulekit.reader import Node

_MODES: dict[str, AskMode] = {"ask": "one", "ask_together": "together", "ask_race": "race"}


def ask(scope: Scope, node: Syntax) -> list[Statement]:
    who, tiers, tail = node.parts
    mode = _MODES[node.kind]
    if scope.cannot_ask:
        follows = not (scope.in_test or scope.is_ending)
        advice = "Ask afterwards, in a line below that `ask`." * follows
        scope.error("cannot-ask", node, f"nobody can be asked here: {scope.cannot_ask}", advice)
        scope = replace(scope, cannot_ask="")
    seats = _one_player(scope, who) if mode == "one" else check_list_of(scope, who, "player")
    inner = replace(scope, checks_endings=False)
    if mode != "one":
        manner = "together" if mode == "together" else "in a race"
        inner = replace(inner, cannot_ask=f"this is part of a move that is made {manner}")
    turn_ends = Local(types.FLAG, reassigned=True)
    mover = Local(types.PLAYER)
    given: list[Assign] = []
    offered: list[list[Offered]] = []
    written: set[str] = set()
    for tier in tiers.parts:
        offered.append([])
        for invocation in tier.parts:
            word, *arguments = invocation.parts
            if invocation.text in written:
                message = f"{invocation.text} is offered twice here"
                scope.error("duplicate-name", invocation, message, "Remove one of them.")
            written.add(invocation.text)
            values = [scope.check(argument) for argument in arguments]
            locals_ = [Local(value.type, value) for value in values]
            given += map(Assign, locals_, values)
            if offer := offer_action(inner, word, mover, locals_, turn_ends):
                offered[-1].append(offer)
                _tell_apart(scope, offer, invocation, tier)
                if mode == "together":
                    advise_of_open_hands(scope, offer, node.span)
    before: list[Statement] = []
    after: list[Statement] = []
    if turn_ends.used and scope.end_turn:
        before = [Assign(turn_ends, constant(False, types.FLAG, node))]
        after = [If([(read(turn_ends, node), scope.end_turn())])]
    if_able = tail.kind == "if_able" or mode == "race"
    asked = Asked(node, mode, seats, mover, given, offered, if_able, scope.checks_endings, after)
    if mode != "race":
        return [*before, asked]
    label = Label()
    until = [If([(check_condition(scope, tail), [Leave(label)])])] if tail.present else []
    asked.nobody_moved = [Leave(label)]
    return [*before, Loop(node, label, [*until, asked])]


def _tell_apart(scope: Scope, offer: Offered, invocation: Syntax, tier: Syntax) -> None:
    """In `bet(1) or bet(5)` the values that differ are typed, as if they were chosen."""
    word, *arguments = invocation.parts
    rivals = [other.parts[1:] for other in tier.parts if other.parts[0].text == word.text]
    parameters = scope.names.routines["actions"][word.text].parameters
    for index, local in reversed(list(enumerate(offer.given))):
        at = arguments[index]
        if all(other[index].text == at.text for other in rivals if len(other) == len(arguments)):
            continue
        if local.type.kind in ("list", "none"):
            message = f"{word.text} is offered several times here, and a move could not say which"
            scope.error(
                "duplicate-name", at, message, "Offer it once, and let the player `choose`."
            )
            return
        only = lone(read(local, at))
        offer.choices.insert(0, Chosen(parameters[index], at, Local(only.type.element), only, None))


def offer_action(
    scope: Scope, word: Syntax, mover: Local, given: list[Local], turn_ends: Local
) -> Offered | None:
    checked = check_offer(scope, word, mover, given)
    if checked is None:
        return None
    offer, inner = checked
    offer.body = _action_body(inner, word, turn_ends)
    return offer


def _one_player(scope: Scope, who: Syntax) -> Expr:
    if scope.check(who, types.PLAYER).type.is_list_of("player"):
        advice = "Add `together` or `in a race` before `to`, or ask each in a `for` loop."
        return scope.error("wrong-type", who, "this asks several players at once", advice)
    return check_one(scope, who, types.PLAYER)


def _action_body(scope: Scope, word: Syntax, turn_ends: Local) -> list[Statement]:
    names = scope.names
    action = names.routines["actions"][word.text]
    with names.entering(action, word) as entered:
        if not entered:
            return []
        body = _part(scope, spec_of(action.body).get("do"), word, turn_ends)
        for trigger in names.triggers_after.get(action.name, ()):
            names.count(word)
            with names.entering(trigger, word) as fresh:
                body += _trigger_body(scope, trigger, turn_ends) if fresh else []
    return body


def _trigger_body(scope: Scope, trigger: Routine, turn_ends: Local) -> list[Statement]:
    spec = spec_of(trigger.body)
    when = spec.get("when")
    condition = when and check_value(scope, when, check_condition)
    body = _part(scope, spec.get("do"), trigger, turn_ends)
    return [If([(condition, body)])] if condition else body


def _part(
    scope: Scope, rule: Node | None, at: Syntax | Routine, turn_ends: Local
) -> list[Statement]:
    """`end turn` leaves an action at once, but its triggers still run before the turn ends."""
    label = Label()

    def end_turn() -> list[Statement]:
        turn_ends.used = True
        return [Assign(turn_ends, constant(True, types.FLAG, at)), Leave(label)]

    inner = replace(scope, stop=label, end_turn=end_turn if scope.end_turn else None)
    return [Block(label, inner.block(scope.names.parser.statements(rule)))]


def take_turns(scope: Scope, node: Syntax) -> list[Statement]:
    first, until = node.parts
    opener = (
        check_one(scope, first, types.PLAYER) if first.present else constant(0, types.PLAYER, node)
    )
    outer_turn, outer_next = Local(types.PLAYER.or_none()), Local(types.PLAYER.or_none())
    player = Local(types.PLAYER, reassigned=True)
    loop, turn = Label(), Label()
    inner = replace(scope.binding("player", player), stop=loop, end_turn=lambda: [Leave(turn)])
    nobody_left = Expr("nobody", types.FLAG, node, (read(player, node),))
    ends = [nobody_left, *([check_condition(inner, until)] if until.present else [])]
    body = inner.block(node.body)
    each_turn: list[Statement] = [
        If([(Expr("or", types.FLAG, node, tuple(ends)), [Leave(loop)])]),
        Effect("begin_turn", node, (read(player, node),)),
        Block(turn, body),
    ]
    if scope.checks_endings and not _just_checked(body, player):
        each_turn.append(Effect("check_endings", node, (read(player, node),)))
    each_turn.append(Assign(player, Expr("next_turn", types.PLAYER, node, (read(player, node),))))
    return [
        Block(
            Label(),
            [
                Assign(outer_turn, Expr("table_field", outer_turn.type, node, data="turn")),
                Assign(outer_next, Expr("table_field", outer_next.type, node, data="next_turn")),
                Assign(player, Expr("first_turn", types.PLAYER, node, (opener,))),
                Loop(node, loop, each_turn),
                Effect("restore_turn", node, (read(outer_turn, node), read(outer_next, node))),
            ],
        )
    ]


def _just_checked(body: list[Statement], player: Local) -> bool:
    """Whether a turn is one move of its player, after which the endings were checked anyway."""
    if len(body) != 1 or not isinstance(only := body[0], Asked):
        return False
    return only.mode == "one" and not only.if_able and only.seats.data is player
