"""Checks `ask` and `take turns`, with the actions and triggers that they run."""

from dataclasses import replace

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.statements import (
    Asked,
    Block,
    If,
    Label,
    Leave,
    Loop,
    Offered,
    Procedure,
    Statement,
    TakeTurns,
)
from rulekit.language.checked.values import (
    Chosen,
    Expr,
    Legality,
    Local,
    Read,
    constant,
    read,
)
from rulekit.language.checker import triggers
from rulekit.language.checker.coercion import check_condition, check_list_of, check_one, lone
from rulekit.language.checker.offers import check_legality
from rulekit.language.checker.open_secrets import advise_of_open_hands
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.layout import AskMode

_MODES: dict[str, AskMode] = {"ask": "one", "ask_together": "together", "ask_race": "race"}


def refuse_ask(scope: Scope, node: Syntax) -> bool:
    """Reports it if nobody can be asked here."""
    if scope.is_tried:
        advice = (
            "Ask in a trigger `after` the action, which runs only when the move is really made."
        )
        scope.error("cannot-try", node, "this is only tried, so nobody can be asked", advice)
    elif scope.cannot_ask:
        follows = not (scope.in_test or scope.is_ending)
        advice = "Ask afterwards, in a line below that `ask`." * follows
        scope.error("cannot-ask", node, f"nobody can be asked here: {scope.cannot_ask}", advice)
    return bool(scope.cannot_ask) or scope.is_tried


def ask(scope: Scope, node: Syntax) -> list[Statement]:
    who, tiers, tail = node.parts
    mode = _MODES[node.kind]
    if refuse_ask(scope, node):
        scope = replace(scope, cannot_ask="", is_tried=False)
    seats = one_player(scope, who) if mode == "one" else check_list_of(scope, who, "player")
    inner = replace(scope, checks_endings=False)
    if mode != "one":
        manner = "together" if mode == "together" else "in a race"
        inner = replace(inner, cannot_ask=f"this is part of a move that is made {manner}")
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
            if offer := offer_action(
                inner, word, values, scope.checks_endings and mode != "together"
            ):
                offer.legality = _tell_apart(scope, offer.legality, invocation, tier)
                offered[-1].append(offer)
                if mode == "together":
                    advise_of_open_hands(scope, offer.legality, node.span)
    _check_secrecy(scope, tiers, [offer.legality for tier in offered for offer in tier])
    if_able = tail.kind == "if_able" or mode == "race"
    asked = Asked(node, mode, seats, offered, if_able, scope.checks_endings)
    if mode == "together":
        asked.drain = triggers.drain(scope, node)
    if mode != "race":
        return [*triggers.before_ask(scope, node), asked]
    asked.else_leave = label = Label()
    until = [If([(check_condition(scope, tail), [Leave(label)])])] if tail.present else []
    return [Loop(node, label, [*triggers.before_ask(scope, node), *until, asked])]


def _check_secrecy(scope: Scope, at: Syntax, actions: list[Legality]) -> None:
    for action in actions:
        if action.seen_by != actions[0].seen_by:
            secret, other = sorted((action, actions[0]), key=lambda a: a.seen_by == "everyone")
            message = f"{secret.name} is secret, but choosing {other.name} instead would show"
            advice = f"Give {other.name} `seen_by: {secret.seen_by}` too."
            scope.names.error("telling-move", at, message, advice, ((other.at.span, "it is here"),))
            return


def _tell_apart(scope: Scope, legality: Legality, invocation: Syntax, tier: Syntax) -> Legality:
    """In `bet(1) or bet(5)` the values that differ are typed, as if they were chosen."""
    word, *arguments = invocation.parts
    rivals = [other.parts[1:] for other in tier.parts if other.parts[0].text == word.text]
    parameters = scope.names.routines["actions"][word.text].parameters
    typed: dict[int, Chosen] = {}
    for index, local in reversed(list(enumerate(legality.given))):
        at = arguments[index]
        if all(other[index].text == at.text for other in rivals if len(other) == len(arguments)):
            continue
        if local.type.kind in ("list", "none"):
            message = f"{word.text} is offered several times here, and a move could not say which"
            scope.error(
                "duplicate-name", at, message, "Offer it once, and let the player `choose`."
            )
            return legality
        only = lone(read(local, at))
        typed[index] = Chosen(parameters[index], at, Local(only.type.element), only, None)
    if not typed:
        return legality
    longer = replace(legality, choices=[*reversed(typed.values()), *legality.choices])
    return scope.names.typed_apart.setdefault((legality, tuple(typed)), longer)


def offer_action(
    scope: Scope, word: Syntax, values: list[Expr], is_outermost: bool = False
) -> Offered | None:
    """The queue runs after the `do` of an outermost action, and again after its triggers."""
    checked = check_legality(scope, word, values)
    if checked is None:
        return None
    names, (legality, bound) = scope.names, checked
    action, inner = names.routines["actions"][word.text], scope.inside(bound)
    if legality.seen_by != "everyone":
        why = "this is part of a secret move"
        inner = replace(inner, is_secret=True, cannot_ask=why, fires=False)
    draining = triggers.before_ask(inner, action) if is_outermost else []
    key = (legality, inner.circumstances, bool(draining))

    def check() -> Procedure:
        chosen = [choice.local for choice in legality.choices]
        procedure = Procedure(action, [legality.mover, *legality.given, *chosen], [], action.name)
        names.begin(names.procedures, key, procedure)
        own = triggers.check_part(inner, spec_of(action.body).get("do"))
        following = names.triggers_after.get(action.name, [])
        for trigger in following if inner.is_secret else ():
            message = f"no trigger can follow {action.name}, because that move is secret"
            scope.error("telling-move", trigger, message, "Put these lines in the action's `do`.")
        rest = [triggers.check_trigger(inner, t, word) for t in following if not inner.is_secret]
        for parts in filter(None, ([own], rest)):
            procedure.parts += parts + [Block(Label(), [statement]) for statement in draining]
        return procedure

    procedure = names.once(names.procedures, key, action, word, check)
    for local, value in zip(legality.given, values, strict=True):
        local.passed.append(value)
    return Offered(legality, tuple(values), procedure)


def one_player(scope: Scope, who: Syntax, advice: str = "") -> Expr:
    if scope.check(who, types.PLAYER).type.is_list_of("player"):
        advice = advice or "Add `together` or `in a race` before `to`, or ask each in a `for` loop."
        return scope.error("wrong-type", who, "this asks several players at once", advice)
    return check_one(scope, who, types.PLAYER)


def take_turns(scope: Scope, node: Syntax) -> list[Statement]:
    first, until = node.parts
    opener = (
        check_one(scope, first, types.PLAYER) if first.present else constant(0, types.PLAYER, node)
    )
    player, label = Local(types.PLAYER, reassigned=True), Label()
    inner = replace(scope.binding("player", player), stop=label, end_turn=True)
    ends = check_condition(inner, until) if until.present else None
    body = triggers.at_turn(inner, "turn begins", node) + inner.block(node.body)
    closing = triggers.at_turn(inner, "turn ends", node)
    checks_endings = scope.checks_endings and (bool(closing) or not _just_checked(body, player))
    return [TakeTurns(node, label, player, opener, ends, body, checks_endings, closing)]


def _just_checked(body: list[Statement], player: Local) -> bool:
    """Whether a turn is one move of its player, after which the endings were checked anyway."""
    if len(body) != 1 or not isinstance(only := body[0], Asked):
        return False
    own = isinstance(only.seats, Read) and only.seats.local is player
    return own and only.mode == "one" and not only.if_able
