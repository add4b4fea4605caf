"""Keeps slow work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar

from rulekit.web import limits

_Result = TypeVar("_Result")

# A table does one thing at a time, so with a thread for each, none queues behind another.
_players = ThreadPoolExecutor(limits.TABLES_KEPT, "table")
# Many threads that vie for the interpreter slow each other down, so short work goes in order.
# One may write to the disk while another computes, and long work gives up its place.
_admission = asyncio.Semaphore(2)
_SECONDS_OF_SHORT_WORK = 0.03
# Bulky work joins that order one piece at a time, so a spate of it holds up no ordinary move.
_bulk = asyncio.Lock()
# The parser keeps state while it reads, so games load one after another.
_loader = ThreadPoolExecutor(1, "loader")


async def playing(work: Callable[[], _Result], is_bulky: bool = False) -> _Result:
    async with _bulk if is_bulky else nullcontext(), _admission:
        done = asyncio.get_running_loop().run_in_executor(_players, work)
        try:
            await asyncio.wait([done], timeout=_SECONDS_OF_SHORT_WORK)
        except asyncio.CancelledError:
            done.cancel()
            raise
    return await done


async def loading(work: Callable[[], _Result]) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_loader, work)
