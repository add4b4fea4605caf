"""The bot called `greedy`."""

from contextlib import suppress

from rulekit.api import Move, State
from rulekit.bots.turn import Turn
from rulekit.model.diagnostics import RuleError
from rulekit.model.limits import INTEGER

# Effort is counted in moves tried, not in seconds, so that a seeded game repeats anywhere.
_TRIES = 240
_MOST_SAMPLES = 16
_ENOUGH_TO_AGREE = 3
_MOST_MOVES = 600
_WIN = 1000 * INTEGER


class GreedyBot:
    """Tries each move on a few samples, and plays the one that leaves it furthest ahead."""

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        # The shuffled order is also what breaks ties.
        moves = turn.random.sample(turn.moves, min(len(turn.moves), _MOST_MOVES))
        outcomes: dict[Move, list[int]] = {move: [] for move in moves}
        for drawn in range(max(1, min(_MOST_SAMPLES, _TRIES // len(moves)))):
            if drawn == _ENOUGH_TO_AGREE and all(_settled(found) for found in outcomes.values()):
                break
            # A sample may contradict earlier play, and so break a rule.
            with suppress(RuleError):
                if world := _imagine(turn):
                    _try_each(world, turn.seat, outcomes)
        means = {move: sum(found) / len(found) for move, found in outcomes.items() if found}
        return max(means, key=means.__getitem__, default=moves[0])


def _try_each(world: State, seat: int, outcomes: dict[Move, list[int]]) -> None:
    for move in world.moves(seat):  # Its own moves, which its copies need not read as text.
        if move in outcomes:
            after = world.copy()
            with suppress(RuleError):
                after.play(seat, move)
                outcomes[move].append(_worth(after, seat))


def _settled(outcomes: list[int]) -> bool:
    """Whether neither chance nor a secret seems to bear on a move."""
    return len(set(outcomes)) == 1


def _imagine(turn: Turn) -> State | None:
    """A sample in which this seat's move takes effect at once: others have sealed theirs."""
    world = turn.sample()
    rivals = [seat for seat in world.waiting if seat != turn.seat]
    if rivals and turn.view["asking"] == "together":
        for rival in rivals:
            if not (moves := world.moves(rival)):
                return None
            world.play(rival, turn.random.choice(moves))
    return world


def _worth(world: State, seat: int) -> int:
    """A win, a loss, or the seat's lead over the average rival, scaled to stay whole."""
    result = world.result
    if result is not None:
        if seat in result.winners:
            return _WIN // len(result.winners)
        if result.draw:
            return 0
        # A loss on points is worth its lead: to put it off would keep the game going for ever.
        if result.scores[seat] == max(result.scores):
            return -_WIN
    rivals = [world.estimate(other) for other in range(world.players) if other != seat]
    return world.estimate(seat) * max(1, len(rivals)) - sum(rivals)
