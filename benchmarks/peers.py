"""Random play in OpenSpiel and PettingZoo, driven as a Python program would drive them."""

import importlib
import itertools
import random

import pyspiel
from timing import Work

OPEN_SPIEL = {
    "tic-tac-toe": "tic_tac_toe",
    "connect-four": "connect_four",
    "othello": "othello",
    "breakthrough": "breakthrough",
    "kalah": "mancala",
    "pig": "pig",
    "kuhn-poker": "kuhn_poker",
    "liars-dice": "liars_dice",
    "goofspiel": "goofspiel",
    "hearts": "hearts",
}
PETTING_ZOO = {"tic-tac-toe": "tictactoe.tictactoe", "connect-four": "connect_four.connect_four"}
BATCH = 20


def open_spiel(name: str, count_decisions: bool = False) -> Work:
    game, choice = pyspiel.load_game(OPEN_SPIEL[name]), random.Random(1).choice
    seats = range(game.num_players())
    sealed = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS

    def work() -> int:
        decisions = 0
        for _ in range(BATCH):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    # Every chance node of these games is uniform, so no weights are needed.
                    state.apply_action(choice(state.chance_outcomes())[0])
                elif sealed:
                    state.apply_actions([choice(state.legal_actions(seat)) for seat in seats])
                else:
                    state.apply_action(choice(state.legal_actions()))
                    decisions += 1
            state.returns()
        return decisions if count_decisions else BATCH

    return work


def open_spiel_native(name: str) -> Work:
    """The same games with each game's loop in C++ too."""
    game = pyspiel.load_game(OPEN_SPIEL[name])
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = itertools.count()

    def work() -> int:
        for _ in range(BATCH):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return BATCH

    return work


def petting_zoo(name: str) -> Work:
    table = importlib.import_module(f"pettingzoo.classic.{PETTING_ZOO[name]}").raw_env()
    choice = random.Random(1).choice

    def work() -> int:
        table.reset()
        while not any(table.terminations.values()):
            legal = table.observe(table.agent_selection)["action_mask"].nonzero()[0]
            table.step(int(choice(legal)))
        return 1

    return work
