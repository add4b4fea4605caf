"""Plays rulekit's search against OpenSpiel's C++ bots, with the same CPU time on both sides.

Each move is made in both engines. OpenSpiel's bots have a fixed number of simulations, and ours
gets the `seconds` that keep its total level with theirs.
"""

import time
from collections.abc import Iterator

import pyspiel

import rulekit
from rulekit.bots import seat_bot

CONNECT_FOUR_SIMULATIONS, HEARTS_SIMULATIONS = 5000, 400
# UCT's constant goes with the range of a game's returns: 2 in Connect Four, and 26 in Hearts.
CONNECT_FOUR_CURIOSITY, HEARTS_CURIOSITY = 2, 13
CARDS = [rank + suit for rank in (*map(str, range(2, 11)), *"JQKA") for suit in "CDHS"]
NO_PASS = 0


class Clock:
    """Makes both sides' moves, and times them."""

    def __init__(self, spec: str, peer: pyspiel.Bot) -> None:
        self._spec, self._peer = spec, peer
        self.ours = self.theirs = self._granted = 0.0
        self._moves = 0

    def warm_up(self, state: rulekit.State) -> None:
        """Practice and translation are done once for a game, and are not counted."""
        while len(moves := state.moves(state.waiting[0])) == 1:
            state.play(state.waiting[0], moves[0])
        for _ in range(10):
            seat_bot(f"{self._spec}:iterations=2000", state.game).move(state, state.waiting[0])

    def their_move(self, mirror: pyspiel.State) -> int:
        began = time.thread_time()
        action: int = self._peer.step(mirror)
        self.theirs += time.thread_time() - began
        return action

    def our_move(self, state: rulekit.State, seat: int) -> rulekit.Move:
        self._moves += 1
        budget = max(self.theirs / self._moves, 0.001)
        if self.ours:
            # Forced and settled moves end early, so a budget is more than what is spent.
            budget *= self._granted / self.ours * min((self.theirs / self.ours) ** 4, 1)
        budget = max(budget, 0.001)
        bot = seat_bot(f"{self._spec}:seconds={budget:.6f}", state.game)
        began = time.thread_time()
        move = bot.move(state, seat)
        self.ours += time.thread_time() - began
        self._granted += budget
        return move

    def __str__(self) -> str:
        return f"thinking for {self.ours:.1f} s against {self.theirs:.1f} s"


def _evaluator() -> pyspiel.Evaluator:
    return pyspiel.RandomRolloutEvaluator(1, 1)


def connect_four(spec: str, games: int) -> tuple[list[tuple[rulekit.State, int]], Clock]:
    """Gives each game with our seat in it."""
    game, peer_game = rulekit.load("connect-four"), pyspiel.load_game("connect_four")
    settings = CONNECT_FOUR_CURIOSITY, CONNECT_FOUR_SIMULATIONS, 1000, True, 1, False
    clock = Clock(spec, pyspiel.MCTSBot(peer_game, _evaluator(), *settings))
    clock.warm_up(game.start(2, 0))
    played = []
    for number in range(games):
        state, mirror, seat = game.start(2, number), peer_game.new_initial_state(), number % 2
        while not state.over:
            if state.waiting == (seat,):
                column = int(clock.our_move(state, seat).args[0])
            else:
                column = clock.their_move(mirror) + 1
            state.play(state.waiting[0], f"drop {column}")
            mirror.apply_action_with_legality_check(column - 1)
        assert mirror.is_terminal()
        played.append((state, seat))
    return played, clock


def hearts(spec: str, games: int) -> tuple[list[float], Clock]:
    """Two seats each. Every deal is played twice, with the sides swapped.

    Gives for each deal how many points fewer one of our seats took than one of theirs.
    """
    # OpenSpiel 2.0.2's ISMCTSBot crashes while cards are being passed.
    game = rulekit.load("hearts", options={"passing": False})
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    settings = HEARTS_CURIOSITY, HEARTS_SIMULATIONS, -1, most_visited
    clock = Clock(spec, pyspiel.ISMCTSBot(1, _evaluator(), *settings))
    clock.warm_up(game.start(4, 0))
    leads = [
        sum(_hearts_lead(game.start(4, seed), side, clock) for side in (0, 1)) / 2
        for seed in range((games + 1) // 2)
    ]
    return leads, clock


def _hearts_lead(state: rulekit.State, side: int, clock: Clock) -> float:
    mirror = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    for outcome in (NO_PASS, *_deal_of(state)):
        mirror.apply_action_with_legality_check(outcome)
    while not state.over:
        seat = state.waiting[0]
        if seat % 2 == side:
            action = CARDS.index(clock.our_move(state, seat).args[0])
        else:
            action = clock.their_move(mirror)
        state.play(seat, f"play {CARDS[action]}")
        mirror.apply_action_with_legality_check(action)
    assert state.result and [26 + score for score in state.result.scores] == mirror.returns()
    scores = state.result.scores
    return (sum(scores[side::2]) - sum(scores[1 - side :: 2])) / 2


def _deal_of(state: rulekit.State) -> Iterator[int]:
    def hand(seat: int) -> list[dict[str, str]]:
        zones = state.view(seat)["zones"]
        return next(zone["pieces"] for zone in zones if zone["id"] == f"P{seat + 1}.hand")

    for lap in zip(*map(hand, range(4)), strict=True):
        yield from (CARDS.index(card["label"]) for card in lap)
