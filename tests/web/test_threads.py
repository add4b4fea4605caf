"""The order in which the server takes its tables' work."""

import asyncio
from functools import partial

from rulekit.web.threads import playing


def test_an_ordinary_move_does_not_wait_for_a_spate_of_playbacks():
    done = []

    async def work():
        spate = [playing(partial(done.append, n), is_bulky=True) for n in range(100)]
        await asyncio.gather(*spate, playing(partial(done.append, "move")))

    asyncio.run(work())
    assert len(done) == 101
    assert done.index("move") < 50
