"""Holds many tables on one `rulekit serve`, each moving once a second, and times the answers.

    python benchmarks/tables.py [--tables 100] [--seconds 30] [--game NAME]...

Every seat is a WebSocket on loopback that reads all its frames. A move's time runs from sending
it to its acknowledgement, which follows the sync to disk and the mover's new view. A table whose
game ends is replaced. At the end, every record must replay to the last acknowledged move.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.asyncio.client import connect

import rulekit

GAMES = ["tschak", "aladdins-erbe", "zahlen-zauber"]
SLOWEST_MS = 100


@cache
def seats_for(game):
    return rulekit.load(game).players[0]


def open_table(address, game):
    players = seats_for(game)
    body = json.dumps({"game": game, "seats": ["human"] * players}).encode()
    request = Request(f"{address}api/tables", body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)["links"]


async def read_until(socket, kind):
    """The frame of this kind, and the last state before it."""
    state = None
    while True:
        frame = json.loads(await socket.recv())
        if frame["type"] in ("refused", "closed"):
            raise SystemExit(f"The server refused: {frame['reason']}")
        if frame["type"] == "state":
            state = frame
        if frame["type"] == kind:
            return state


class Table:
    def __init__(self, address, game, chance):
        self.address, self.game, self.chance = address, game, chance
        self.stack = AsyncExitStack()
        self.times = []

    async def sit_down(self):
        await self.stack.aclose()
        links = await asyncio.to_thread(open_table, self.address, self.game)
        base = self.address.replace("http", "ws", 1)
        self.sockets = [
            await self.stack.enter_async_context(connect(f"{base}ws/{link}", proxy=None))
            for link in links
        ]
        self.states = [await read_until(socket, "state") for socket in self.sockets]

    async def move(self):
        seat = self.chance.choice(self.states[0]["view"]["waiting"])
        state = self.states[seat]
        text = self.chance.choice(state["moves"])["text"]
        sent = time.perf_counter()
        await self.sockets[seat].send(json.dumps({"type": "move", "move": text, "at": state["at"]}))
        self.states[seat] = await read_until(self.sockets[seat], "accepted")
        self.times.append((time.perf_counter() - sent) * 1000)
        for other, socket in enumerate(self.sockets):
            if other != seat:
                self.states[other] = await read_until(socket, "state")

    async def play(self, seconds):
        start = time.perf_counter() + self.chance.random()
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            await self.move()
            if self.states[0]["view"]["result"]:
                await self.sit_down()
        await self.stack.aclose()


async def measure(server, address, games, count, seconds):
    tables = [Table(address, games[n % len(games)], random.Random(n)) for n in range(count)]
    for table in tables:
        await table.sit_down()
    began, worked = time.perf_counter(), sum(server.cpu_times()[:2])
    await asyncio.gather(*(table.play(seconds) for table in tables))
    times = [taken for table in tables for taken in table.times]
    return times, time.perf_counter() - began, sum(server.cpu_times()[:2]) - worked


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--game", action="append", help=f"the default is {', '.join(GAMES)}")
    given = parser.parse_args()
    gc.disable()  # A pause in this process would be counted against the server.
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "rulekit", "serve", "--port", "0", "--data", folder]
        command += ["--max-tables", str(given.tables)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().split()[1]
                process, games = psutil.Process(server.pid), given.game or GAMES
                times, elapsed, worked = asyncio.run(
                    measure(process, address, games, given.tables, given.seconds)
                )
                load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
            finally:
                server.kill()
        saved = sum(rulekit.resume(path).move_count for path in Path(folder).glob("*.jsonl"))
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{given.tables} tables, {len(times)} moves in {elapsed:.1f} s, {saved} in the records")
    print(f"{os.cpu_count()} cores{load}")
    print(f"median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f} ms, slowest {max(times):.1f} ms")
    print(f"{worked / len(times) * 1000:.1f} ms of the server's processor time for a move")
    sys.exit(cuts[94] > SLOWEST_MS or saved != len(times))


if __name__ == "__main__":
    main()
