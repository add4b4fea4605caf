"""Steps a second in Connect Four, through rulekit's PettingZoo environment and PettingZoo's own.

Run: python benchmarks/stepping.py
"""

import random
import statistics

import pettingzoo
from pettingzoo import AECEnv
from timing import Work, alternate, median_ratio

from rulekit.pettingzoo import env

ROUNDS, SECONDS = 9, 0.1


def random_games(table: AECEnv) -> Work:
    """The usual loop of an agent: each step reads an observation and its mask."""
    choice = random.Random(1).choice
    table.reset(seed=1)

    def work() -> int:
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                table.step(int(choice(seen["action_mask"].nonzero()[0])))
                steps += 1
        return steps

    return work


def main() -> None:
    own = "aec", "classic/connect_four-v3"
    tables = {
        "rulekit": env("connect-four"),
        "PettingZoo, as it is made": pettingzoo.make(*own),
        "PettingZoo, without its wrappers": pettingzoo.make(*own).unwrapped,
    }
    rates = alternate(list(map(random_games, tables.values())), ROUNDS, SECONDS)
    for name, own_rates in zip(tables, rates, strict=True):
        ratio = median_ratio(rates[0], own_rates)
        print(f"{name:34}{statistics.median(own_rates):8,.0f} steps/s   rulekit is {ratio:.2f}x")


if __name__ == "__main__":
    main()
