"""Random play and search in OpenSpiel, and random play in PettingZoo."""

import importlib
import itertools
import random
from collections.abc import Mapping
from typing import NamedTuple

import pyspiel
from timing import Work

from rulekit.model.limits import MOVES_IN_A_GAME


class Pair(NamedTuple):
    """OpenSpiel's game, and the setting in which ours is the same."""

    theirs: str
    ours: str
    variants: tuple[str, ...] = ()
    options: Mapping[str, object] = {}
    players: int | None = None
    # Where OpenSpiel cuts a game off.
    max_moves: int = MOVES_IN_A_GAME


_HOLDEM = (
    "universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers=2,stack=100 100,"
    "blind=2 1,firstPlayer=2 1 1 1,numRounds=4,numRanks=13,numSuits=4,numHoleCards=2,"
    "numBoardCards=0 3 1 1)"
)
CLASSICS = {
    name: Pair({"kalah": "mancala"}.get(name, name.replace("-", "_")), name)
    for name in (
        *("tic-tac-toe", "connect-four", "othello", "breakthrough", "kalah", "pig"),
        *("kuhn-poker", "liars-dice", "goofspiel", "hearts"),
    )
}
CARD_GAMES = {
    "spades": Pair("spades", "spades", ("one-deal",), {"nil_helps": True, "spades_break": False}),
    "euchre": Pair("euchre", "euchre", ("one-deal",)),
    "gin-rummy": Pair("gin_rummy", "gin-rummy", ("openspiel",)),
    "crazy-eights": Pair("crazy_eights", "crazy-eights", ("one-deal",), {"draws": 5}, 5),
    "go-fish": Pair("go_fish", "go-fish"),
    "hanabi": Pair("hanabi(players=2)", "hanabi"),
    "leduc-poker": Pair("leduc_poker", "leduc-poker"),
    "holdem": Pair(_HOLDEM, "holdem", ("acpc",), {"hands": 1}),
}
BOARD_GAMES = {
    "chess": Pair("chess", "chess"),
    "hex": Pair("hex", "hex"),
    "go, 9x9": Pair("go(board_size=9)", "go", max_moves=162),
    "go, 19x19": Pair("go(board_size=19)", "go", (), {"size": 19}, max_moves=722),
    "quoridor": Pair("quoridor", "quoridor", max_moves=324),
    "nine-mens-morris": Pair("nine_mens_morris", "nine-mens-morris"),
    "dots-and-boxes": Pair("dots_and_boxes(num_rows=4,num_cols=4)", "dots-and-boxes"),
    "backgammon": Pair("backgammon", "backgammon"),
}
PETTING_ZOO = {"tic-tac-toe": "tictactoe.tictactoe", "connect-four": "connect_four.connect_four"}
BATCH = 20
ITERATIONS = 1000
# The direction of passing, the deal, and twelve cards passed.
_BEFORE_FIRST_TRICK = 1 + 52 + 12


def open_spiel(pair: Pair) -> Work:
    """Each game's whole loop is in C++."""
    game = pyspiel.load_game(pair.theirs)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = itertools.count()

    def work() -> int:
        for _ in range(BATCH):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return BATCH

    return work


def open_spiel_search(name: str) -> Work:
    """Its C++ MCTS, or ISMCTS where there are secrets, with one random rollout an iteration."""
    game, choice = pyspiel.load_game(CLASSICS[name].theirs), random.Random(1).choice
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
