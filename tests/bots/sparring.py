"""Seats bots and lets them play."""

from collections import Counter

import rulekit
from rulekit.bots import next_to_move, seat_bot


def first_moves(game: rulekit.Game, bot: str, seeds: int = 20) -> Counter[str]:
    seated = seat_bot(bot, game)
    return Counter(str(seated.move(game.start(seed=seed), 0)) for seed in range(seeds))


def played(game: rulekit.Game, seats: str, seed: int, most_moves: int = 1000) -> rulekit.State:
    bots = {seat: seat_bot(spec, game) for seat, spec in enumerate(seats.split(","))}
    state = game.start(len(bots), seed)
    while not state.over and state.move_count < most_moves:
        seat = next_to_move(state, bots)
        state.play(seat, bots[seat].move(state, seat))
    return state


def first_seats_wins(game: rulekit.Game, seats: str, games: int) -> int:
    return sum(played(game, seats, seed).result.winners == (0,) for seed in range(games))
