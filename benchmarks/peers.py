"""Random play and search in OpenSpiel, and random play in PettingZoo."""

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
ITERATIONS = 1000
# The direction of passing, the deal, and twelve cards passed.
_BEFORE_FIRST_TRICK = 1 + 52 + 12


def open_spiel(name: str) -> Work:
    """Each game's whole loop is in C++."""
    game = pyspiel.load_game(OPEN_SPIEL[name])
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = itertools.count()

    def work() -> int:
        for _ in range(BATCH):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return BATCH

    return work


def open_spiel_search(name: str) -> Work:
    """Its C++ MCTS, or ISMCTS where there are secrets, with one random rollout an iteration."""
    game, choice = pyspiel.load_game(OPEN_SPIEL[name]), random.Random(1).choice
    state, rollouts = game.new_initial_state(), pyspiel.RandomRolloutEvaluator(1, 1)
    if game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION:
        bot = pyspiel.MCTSBot(game, rollouts, 2.0, ITERATIONS, 1000, False, 1, False)
    else:
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = pyspiel.ISMCTSBot(1, rollouts, 2.0, ITERATIONS, -1, policy, False, False)
        # On to the first trick's second card, since the first is forced.
        while state.is_chance_node() or len(state.history()) < _BEFORE_FIRST_TRICK:
            state.apply_action(choice(state.legal_actions()))
        while len(state.legal_actions()) < 2:
            state.apply_action(state.legal_actions()[0])

    def work() -> int:
        bot.step(state)
        return ITERATIONS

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
