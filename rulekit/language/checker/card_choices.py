"""Checks `ask player for card from list`, a choice that needs no action of its own."""

from dataclasses import replace

from rulekit.language.checked.statements import Asked, Assign, Block, If, Label, Offered, Statement
from rulekit.language.checked.values import (
    Call,
    Chosen,
    Conditional,
    Expr,
    Legality,
    Local,
    Located,
    Order,
    constant,
    read,
)
from rulekit.language.checker import triggers
from rulekit.language.checker.asks import one_player, refuse_ask
from rulekit.language.checker.coercion import without_none
from rulekit.language.checker.declarations import declare_if_new
from rulekit.language.checker.effects import check_text
from rulekit.language.checker.offers import check_choice
from rulekit.language.checker.plans import wants_for
from rulekit.language.checker.scope import Bound, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.runtime.library.lists import BUILT_IN

_SKIP = "skip"


def check_ask_for(scope: Scope, node: Syntax) -> tuple[Local, list[Statement]]:
    """The value that has the name from here on, and the statements that fill it."""
    who, word, written, willing, _ = node.parts
    refuse_ask(scope, node)
    if willing.present and word.text.casefold() == _SKIP:
        message = "`if willing` adds a move called skip, so the choice needs another name"
        scope.error("duplicate-name", word, message)
    declare_if_new(scope, word.text, written)
    seat = one_player(scope, who, "Ask each in turn: `for p in players: ask p for …`.")
    outright = check_choice(scope, word.text, word, written)
    local = Local(outright.local.type.or_none(), declared=node, reassigned=True, used=True)
    offers = [_offer(scope, node, local)]
    if willing.present:
        offers.append(
            Offered(
                _planned(scope, Legality(_SKIP, willing, Local(types.PLAYER), [], [], [])), (), None
            )
        )
    asking: list[Statement] = [Asked(node, "one", seat, [offers], True, False)]
    if outright.sizes and not willing.present:
        candidates, (least, most) = without_none(outright.candidates), outright.sizes
        has_choice = _less(_number(0, node), _lower(most, _count(candidates)))
        too_few = _less(_count(candidates), least)
        asking = [If([(too_few, [Assign(local, candidates)]), (has_choice, asking)])]
    nothing = Assign(
        local, constant({"list": (), "flag": False}.get(local.type.kind), local.type, node)
    )
    return local, [nothing, Block(Label(), [*triggers.before_ask(scope, node), *asking])]


def _offer(scope: Scope, node: Syntax, into: Local) -> Offered:
    """Its candidates are worked out whenever they are wanted, from the values that it is given."""
    _, word, written, willing, prompt = node.parts
    inner, own = scope.detached()
    choice = check_choice(inner, word.text, word, written)
    words = check_text(inner, prompt) if prompt.present else ()
    wanted = [local for local in own if own[local].used]
    given = [own[local] for local in wanted]
    for local in wanted:
        own[local].passed.append(read(local, node))
    choices = [_some_or_all(choice) if willing.present else choice]
    legality = Legality(word.text, node, Local(types.PLAYER), given, choices, [], prompt=words)
    return Offered(
        _planned(scope, legality), tuple(read(local, node) for local in wanted), None, into
    )


def _planned(scope: Scope, legality: Legality) -> Legality:
    """A plan sees the mover and the choice, since it stands in no card's step."""
    bound: Bound = {"player": legality.mover, **{c.name: c.local for c in legality.choices}}
    # Where an action has the same name, the plan's rule is for that.
    is_free = legality.name not in scope.names.routines["actions"]
    legality.wants = wants_for(Scope(scope.names, bound), legality.name if is_free else "")
    return legality


def _some_or_all(choice: Chosen) -> Chosen:
    """Beside `skip`, a set is never empty, and is all that there is if that is too little."""
    if not choice.sizes:
        return choice
    (least, most), one = choice.sizes, _number(1, choice.at)
    least = _lower(least, _count(without_none(choice.candidates)))
    return replace(
        choice, sizes=(Conditional(one.type, one.at, _less(least, one), one, least), most)
    )


def _number(number: int, at: Located) -> Expr:
    return constant(number, types.NUMBER, at)


def _count(items: Expr) -> Expr:
    return Call(types.NUMBER, items.at, BUILT_IN["count"], (items,))


def _less(left: Expr, right: Expr) -> Expr:
    return Order(types.FLAG, left.at, left, right, "<", types.NUMBER)


def _lower(left: Expr, right: Expr) -> Expr:
    return Conditional(types.NUMBER, left.at, _less(left, right), left, right)
