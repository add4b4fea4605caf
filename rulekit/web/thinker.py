"""A process in which bots think: a question on each line of input, and a line for each answer.

It reads the table's record, so no state crosses the pipe. It ends when the server does.
"""

import json
import os
import signal
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from rulekit.api import read_record
from rulekit.bots import BotError, SeatedBot, seat_bot
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.web.replay import Replay

_POLITENESS = 10


@lru_cache(maxsize=64)
def _table(path: str, code_folders: tuple[str, ...]) -> tuple[Replay, dict[int, SeatedBot]]:
    record = read_record(path, bool(code_folders), [Path(folder) for folder in code_folders])
    return Replay(record, Path(path)), {}


def _answer(question: dict[str, Any]) -> dict[str, Any]:
    try:
        replay, bots = _table(question["record"], tuple(question["code_folders"]))
        state, seat = replay.after(question["at"]), question["seat"]
        if seat not in bots:
            bots[seat] = seat_bot(question["bot"], state.game, with_people=True)
        return {"move": str(bots[seat].move(state, seat)), "slow": bots[seat].slow}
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
