"""A process in which bots think: a question on each line of input, and a line for each answer.

It reads the table's record, so no state crosses the pipe. It also tries an uploaded record, since
only a process can be stopped. It ends when the server does.
"""

import json
import os
import signal
import sys
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from rulekit.api import read_record
from rulekit.api.history import Step
from rulekit.bots import BotError, SeatedBot, seat_bot
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.web.replay import Replay

_POLITENESS = 10
_LINES_BEFORE_THE_MOVES = 2


class _Table:
    """Follows a record that is still being written."""

    def __init__(self, path: str, code_folders: tuple[str, ...]) -> None:
        record = read_record(path, bool(code_folders), [Path(folder) for folder in code_folders])
        self._path, self._replay = Path(path), Replay(next(record.states()))
        self._steps: dict[bytes, Step] = {}
        self._bots: dict[tuple[int, str], SeatedBot] = {}

    def _step(self, line: bytes) -> Step:
        if line not in self._steps:
            self._steps[line] = Step(*itemgetter("seat", "move", "chance")(json.loads(line)))
        return self._steps[line]

    def move(self, name: str, seat: int, at: int) -> dict[str, Any]:
        lines = self._path.read_bytes().split(b"\n")[_LINES_BEFORE_THE_MOVES:-1]
        self._replay.follow([self._step(line) for line in lines if b'"mark":' not in line])
        state = self._replay.after(at)
        if seat not in state.waiting:
            raise BotError("the move that a bot was asked about has been taken back")
        if (seat, name) not in self._bots:
            self._bots[seat, name] = seat_bot(name, state.game, with_people=True)
        bot = self._bots[seat, name]
        return {"move": str(bot.move(state, seat)), "slow": bot.slow}


_table = lru_cache(maxsize=64)(_Table)


def _trial(path: str) -> dict[str, Any]:
    """Plays a stranger's record through, with no code but what is installed."""
    record = read_record(path, allow_code=False, code_folders=[])
    players = record.final().players
    return {"seats": record.seats or [""] * players, "names": record.names or [""] * players}


def _answer(question: dict[str, Any]) -> dict[str, Any]:
    try:
        if "bot" not in question:
            return _trial(question["record"])
        table = _table(question["record"], tuple(question["code_folders"]))
        return table.move(question["bot"], question["seat"], question["at"])
    except (BotError, RuleError, UsageError, OSError) as error:
        return {"fault": str(error)}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_POLITENESS)
    # Whatever a plugin prints must not be taken for an answer.
    answers = os.dup(1)
    os.dup2(2, 1)
    for line in sys.stdin:
        try:
            os.write(answers, json.dumps(_answer(json.loads(line))).encode() + b"\n")
        except BrokenPipeError:
            return


if __name__ == "__main__":
    main()
