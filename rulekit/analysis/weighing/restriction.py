"""Rewrites a game's rules so that the table's `barred` list can keep a seat from a choice.

Each tier of an ask is offered first without what is barred, and then as it stands. So a bar gives
way when no other move is left, `can` means what it did, and a search meets the bar in every
sample. One program, and so one translation, serves for everything that is weighed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from rulekit.analysis.study.piece_kinds import chosen_kinds
from rulekit.analysis.study.plan import MOST_SIDES, Side
from rulekit.api import Game, program_for, rulebook_of
from rulekit.compiler.linking import reached
from rulekit.compiler.queue import queue_for
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import Asked
from rulekit.language.checked.values import (
    Call,
    Chosen,
    Expr,
    Legality,
    Local,
    Where,
    constant,
    read,
)
from rulekit.model.functions import Signature
from rulekit.model.types import FLAG, NUMBER, PLAYER
from rulekit.runtime.bars import NO_ACTION, may_name, may_name_all, may_take


class Thing(NamedTuple):
    kind: Literal["piece", "action"]
    name: str


class Restricted:
    """A side's game for one player count. `avoidable` are the actions that ever have a rival."""

    def __init__(self, side: Side, players: int) -> None:
        self.game: Game = side.fresh_game()
        asks = _asks_in(rulebook_of(self.game).checked(players).rules)
        tiers = [[each.legality.name for each in tier] for ask in asks for tier in ask.tiers]
        self.actions = sorted({name for tier in tiers for name in tier})
        self.avoidable = {name for tier in tiers if len(set(tier)) > 1 for name in tier}
        self._narrowed: dict[Legality, Legality] = {}
        for ask in asks:
            self._restrict(ask)
        self.layout = program_for(self.game, players).layout

    def barred(self, seat: int, thing: Thing) -> list[int]:
        if thing.kind == "action":
            return [seat, self.actions.index(thing.name)]
        pieces = zip(self.layout.fronts, chosen_kinds(self.layout), strict=True)
        return [seat, NO_ACTION, *sorted({front for front, kind in pieces if kind == thing.name})]

    def _restrict(self, ask: Asked) -> None:
        tiers = []
        for tier in ask.tiers:
            legalities = [offered.legality for offered in tier]
            has_pieces = any(_names_pieces(c) for each in legalities for c in each.choices)
            if has_pieces or len({each.name for each in legalities}) > 1:
                tiers.append([replace(o, legality=self._narrow(o.legality)) for o in tier])
            tiers.append(tier)
        ask.tiers = tiers

    def _narrow(self, legality: Legality) -> Legality:
        if legality not in self._narrowed:
            number = constant(self.actions.index(legality.name), NUMBER, legality.at)
            self._narrowed[legality] = replace(
                legality,
                requirements=[("", _allows(may_take, legality, number)), *legality.requirements],
                choices=[_filtered(legality, choice) for choice in legality.choices],
            )
        return self._narrowed[legality]


restricted = lru_cache(maxsize=MOST_SIDES)(Restricted)


def _asks_in(rules: Rules) -> list[Asked]:
    statements = dict.fromkeys(reached(rules.script, queue_for(rules)))
    return [found for found in statements if isinstance(found, Asked)]


def _names_pieces(choice: Chosen) -> bool:
    return choice.local.type.innermost.kind == "piece"


def _allows(test: Callable[..., bool], legality: Legality, value: Expr) -> Expr:
    parameters = ("player", PLAYER), ("value", value.type.certain())
    function = Signature(test.__name__, parameters, FLAG, "", test, "table", instant=True)
    return Call(FLAG, legality.at, function, (read(legality.mover, legality.at), value))


def _filtered(legality: Legality, choice: Chosen) -> Chosen:
    """Not a requirement, since one on a set would have every set of barred pieces tried."""
    if not _names_pieces(choice):
        return choice
    source = choice.candidates
    element, test = Local(source.type.element), may_name_all if choice.is_listed else may_name
    allowed = _allows(test, legality, read(element, choice.at))
    return replace(choice, candidates=Where(source.type, choice.at, source, element, allowed))
