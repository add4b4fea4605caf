"""Plays one game of a validation again, so that the designer can see what led to a fault."""

import sys
from collections.abc import Iterator

from rulekit.analysis.endless_games import never_ends, outlasted
from rulekit.analysis.findings import Key, key_of
from rulekit.analysis.leaks import find_leak
from rulekit.analysis.trial import Trial
from rulekit.api.game import Game, program_for, rulebook_of
from rulekit.engine import events
from rulekit.engine.knowledge import sight
from rulekit.engine.notation.phrases import Words
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import seat_name
from rulekit.runtime.table import Table

_MOVES_QUOTED = 6
# Validation watches no game for longer, so this much of an endless one shows all that it found.
WATCHED_MOVES = 1_000


def last_moves(watched: Trial, count: int) -> str:
    """A sentence with the last of a game's first `count` moves."""
    watched.play(sys.maxsize, moves=count)
    quoted = [f'{seat_name(seat)} "{text}"' for seat, text in watched.moves[-_MOVES_QUOTED:]]
    if not quoted:
        return "It happens before the first move."
    if count > _MOVES_QUOTED:
        return f"It happens after {count:,} moves, ending with {', '.join(quoted)}."
    return f"It happens after {', '.join(quoted)}."


def retell(game: Game, players: int | None, seed: int) -> tuple[list[str], list[Diagnostic]]:
    """The story of one game, and every fault that it shows."""
    rulebook, program = rulebook_of(game), program_for(game, players)
    found: dict[Key, Diagnostic] = {}
    quick = Trial(program, seed)
    quick.play(sys.maxsize)
    endless = [never_ends(rulebook, quick)] if outlasted(quick) else []
    story = _Story()

    def inspect(trial: Trial) -> None:
        story.catch_up(trial)
        leak, _ = find_leak(rulebook.rules, trial.table, seed)
        if leak and found.setdefault(key_of(leak), leak) is leak:
            story.lines.append(f"    (!) {leak.message}")

    watched = Trial(program, seed, watched=True)
    if endless:
        watched.play(WATCHED_MOVES, inspect)
    else:
        watched.play(sys.maxsize, inspect)
    story.catch_up(watched)
    for fault in (*watched.faults, *quick.faults, *endless):
        found.setdefault(key_of(fault), fault)
    return [*story.lines, *_position(watched.table)], list(found.values())


class _Story:
    """Each move in its mover's words, with what a spectator saw come of it."""

    def __init__(self) -> None:
        self.lines = ["Setup"]
        self._moves, self._log = 0, events.Log()

    def catch_up(self, trial: Trial) -> None:
        for seat, text in trial.moves[self._moves :]:
            self._moves += 1
            self.lines.append(f"{self._moves}. {seat_name(seat)}: {text}")
        if observer := trial.table.observer:
            news = events.Log(recent=tuple(observer.log.since(self._log)))
            told = events.tell(news, Words(trial.table.layout, None), 0)
            self.lines += [f"    {e['text']}" for e in told if e["kind"] not in ("play", "turn")]
            self._log = observer.log


def _position(table: Table) -> Iterator[str]:
    """Where every piece lies, secrets and all, and the variables of game, players and teams."""
    table, layout = table.unobserved_copy(), table.layout
    table.face_up = [True] * len(table.where)
    words = Words(layout, None)
    yield "The table at this point"
    for place, pieces in zip(layout.places, table.at, strict=True):
        if pieces:
            yield f"    {place.id}: {' '.join(map(table.label, pieces))}"
    for variable in layout.variables:
        if variable.holder in ("game", "player", "team"):
            for index in table.box.holders(variable):
                owners = {"player": f"{seat_name(index)}.", "team": f"{layout.team_name(index)}."}
                owner = owners.get(variable.holder, "")
                value = sight.freeze(table, table.variable(variable, index), variable.type)
                yield f"    {owner}{variable.name} = {words.text(value, variable.type)}"
