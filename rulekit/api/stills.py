"""The table as it lay between two moves. Nothing is kept unless a screen asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.api.game import Game, begin_match, program_for
from rulekit.api.integers import chosen_seed
from rulekit.api.state import State, keep_stills, table_to_read
from rulekit.engine import camera
from rulekit.engine.chance import RecordedChance


@contextmanager
def filming(state: State) -> Iterator[None]:
    """The state and its later copies keep the stills of the move that it makes meanwhile."""
    with camera.watching(table_to_read(state)) as stills:
        yield
    keep_stills(state, stills)


def filmed_start(game: Game, players: int | None = None, seed: int | None = None) -> State:
    """As `game.start`, with a still for each pause before the first move."""
    seed = chosen_seed(seed)
    return begin_match(game, program_for(game, players), seed, RecordedChance(seed, 0), films=True)
