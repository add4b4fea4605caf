"""Watches a few random games, to learn where each type of piece lies.

Rules do not say which pieces go on a board, and yet its cells have to fit them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulekit.engine import driver
from rulekit.engine.random_play import seed_word
from rulekit.model.boards import SiteKind
from rulekit.model.functions import Fault
from rulekit.model.layout import Variable
from rulekit.runtime.playouts import play_on
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table

_GAMES, _MOVES_IN_A_GAME = 4, 250
# Counted in steps, so that a game prints alike on every machine.
_MOST_WORK = 1_500_000


@dataclass
class Use:
    """What lay on one board."""

    types: dict[SiteKind, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The most pieces, and the most types of piece, that lay on one cell.
    pile: int = 0
    mixture: int = 0


@dataclass
class Survey:
    boards: dict[str, Use] = field(default_factory=lambda: defaultdict(Use))
    # The types that lay where not everyone sees them.
    hidden: set[str] = field(default_factory=set)
    # For a type of piece, the first variable seen to hold a `yes` or a player.
    states: dict[str, Variable] = field(default_factory=dict)


def survey(program: Program) -> Survey:
    layout, found = program.layout, Survey()
    found.hidden = {
        name for name, kind in layout.piece_types.items() if kind.seen_by not in (None, "everyone")
    }
    types = [piece.type.name for piece in layout.pieces]
    sites = [layout.site(place) for place in range(len(layout.places))]
    telling = [each for each in layout.piece_variables if each.type.kind in ("flag", "player")]
    for table in _positions(program):
        for variable in telling:
            values = table.words[variable.offset : variable.offset + variable.size]
            for name, value in zip(types, values, strict=True):
                if value if variable.type.kind == "flag" else value is not None:
                    found.states.setdefault(name, variable)
        for place, site, pieces in zip(layout.places, sites, table.at, strict=False):
            if not pieces:
                continue
            lying = Counter(types[piece] for piece in pieces)
            if place.seen_by != "everyone":
                found.hidden.update(lying)
            if site:
                use = found.boards[place.group]
                use.types[site[0].kind].update(lying)
                if site[0].kind == "cell":
                    use.pile = max(use.pile, len(pieces))
                    use.mixture = max(use.mixture, len(lying))
    return found


def _positions(program: Program) -> Iterator[Table]:
    """A fault in the rules only ends a game early: a draft deserves a prototype too."""
    looking = len(program.layout.places) + len(program.layout.pieces)
    work = 0
    for game in range(_GAMES):
        try:
            table = driver.opening(program)
            yield table
            table = driver.prepared(program).unobserved_copy()
            table.seed = seed_word("print", game)
            for moves in range(_MOVES_IN_A_GAME):
                work += play_on(table, moves) + looking
                yield table
                if work > _MOST_WORK:
                    return
                if table.over:
                    break
        except Fault as fault:
            if fault.code == "endless-loop":
                return
