"""Lends bots a process each while they think, and stops one that thinks for too long."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from rulekit.bots import BotError
from rulekit.model.layout import seat_name
from rulekit.web import limits

_LONGEST_ANSWER = 2**22


class Thinkers:
    def __init__(self) -> None:
        # Each idle process, with the record that it read last.
        self._idle: dict[Process, str] = {}
        self._room = asyncio.Semaphore(limits.THINKING_BOTS)

    async def _borrow(self, record: str) -> Process:
        self._idle = {one: last for one, last in self._idle.items() if one.returncode is None}
        if self._idle:
            process = max(self._idle, key=lambda one: self._idle[one] == record)
            del self._idle[process]
            return process
        # -P keeps the working folder, which may hold a stranger's game, off the import path.
        command = [sys.executable, "-P", "-m", "rulekit.web.thinker"]
        # In a session of its own, the Ctrl-C that stops the server does not reach it.
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_ANSWER, start_new_session=True
        )

    async def move(self, question: dict[str, Any]) -> tuple[str, float]:
        """The bot's move, and how many times longer than usual it takes in a race."""
        who = f'the bot "{question["bot"]}" in seat {seat_name(question["seat"])}'
        answer = await self._ask(question, who)
        return answer["move"], answer["slow"]

    async def trial(self, record: str) -> tuple[list[str], list[str]]:
        """The seats and names of a record that plays through. Raises BotError for any other."""
        answer = await self._ask({"record": record}, "reading the record")
        return answer["seats"], answer["names"]

    async def _ask(self, question: dict[str, Any], who: str) -> Any:
        async with self._room:
            process = await self._borrow(question["record"])
            assert process.stdin and process.stdout
            answer = None
            try:
                process.stdin.write(json.dumps(question).encode() + b"\n")
                line = await asyncio.wait_for(process.stdout.readline(), limits.THINKING_SECONDS)
                answer = json.loads(line)
            except TimeoutError:
                raise BotError(f"{who} took more than {limits.THINKING_SECONDS} seconds") from None
            except ValueError:
                raise BotError(f"{who} stopped without an answer") from None
            finally:
                if answer is None:
                    await _end(process)
            self._idle[process] = question["record"]
        if "fault" in answer:
            raise BotError(answer["fault"])
        return answer

    async def close(self) -> None:
        while self._idle:
            await _end(self._idle.popitem()[0])


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
