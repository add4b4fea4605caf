"""Keeps slow work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rulekit.web import limits

_Result = TypeVar("_Result")

# A table does one thing at a time, so with a thread for each, none queues behind another.
_players = ThreadPoolExecutor(limits.TABLES_KEPT, "table")
# The parser keeps state while it reads, so games load one after another.
_loader = ThreadPoolExecutor(1, "loader")


async def playing(work: Callable[[], _Result]) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_players, work)


async def loading(work: Callable[[], _Result]) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_loader, work)
