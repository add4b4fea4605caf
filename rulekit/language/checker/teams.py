"""Checks what rules say of teams."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Each,
    Expr,
    FixedAttribute,
    In,
    Let,
    Local,
    Located,
    constant,
    read,
)
from rulekit.language.checker.coercion import check_list_of, lone, without_none
from rulekit.language.checker.conditionals import chain
from rulekit.language.checker.definitions import check_value, use_definition
from rulekit.language.checker.scope import Routine, Scope
from rulekit.model import types
from rulekit.runtime.library.lists import BUILT_IN


def use_team(scope: Scope, team: Routine, at: Located) -> Expr:
    def check(inner: Scope) -> Expr:
        return check_value(inner, team.body, lambda s, node: check_list_of(s, node, "player"))

    seats = use_definition(replace(scope, bound={}), team, [], at, check)
    fixed = scope.layout.teams.get(team.name)
    return seats if fixed is None else constant(fixed, types.PLAYERS, at)


def team_of(scope: Scope, player: Expr, at: Located) -> Expr:
    """A player who is in no team is alone."""
    layout, teams = scope.layout, scope.names.routines["teams"].values()
    if layout.teams or not teams:
        column = tuple(map(layout.team_of, range(layout.players)))
        return FixedAttribute(types.PLAYERS, at, player, "team", column)
    seat = Local(player.type, player)
    members = [use_team(scope, team, at) for team in teams]
    tests: list[Expr] = [In(types.FLAG, at, read(seat, at), seats) for seats in members]
    found = chain(scope, at, tests, [*members, lone(read(seat, at))], types.PLAYERS)
    return Let(types.PLAYERS, at, (seat,), (player,), found)


def captain_of(scope: Scope, player: Expr) -> Expr:
    """The first member of a player's fixed team, under whom the team's variables are kept."""
    layout = scope.layout
    column = tuple(layout.team_of(seat)[0] for seat in range(layout.players))
    return FixedAttribute(player.type, player.at, player, "captain", column)


def one_of_each_team(scope: Scope, players: Expr) -> Expr:
    players = without_none(players)
    element = Local(types.PLAYER, players)
    captain = captain_of(scope, read(element, players.at))
    captains = Each(types.PLAYERS, players.at, players, element, captain)
    return Call(types.PLAYERS, players.at, BUILT_IN["unique"], (captains,))
