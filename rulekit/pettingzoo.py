"""Any rule file as a PettingZoo environment. docs/programming/frameworks.md describes it."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

from rulekit.api import Game, State
from rulekit.api.integers import chosen_seed
from rulekit.api.loader import GameSource
from rulekit.api.state import seen_position, table_to_read
from rulekit.engine.chance import Chance, RecordedChance, derive_seed
from rulekit.frameworks.extras import needing
from rulekit.frameworks.observations import Array
from rulekit.frameworks.setting import MOST_STEPS, Setting, game_from
from rulekit.frameworks.steps import Progress, Sealed, first_step, next_step, racing, sealed_steps
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import printable

with needing("pettingzoo", "PettingZoo", "gymnasium", "pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["env"]

_RENDER_MODES = ["ansi", "human"]


def env(
    game: GameSource | Game,
    variants: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    allow_code: bool = False,
    *,
    players: SupportsIndex | None = None,
    rewards: str | None = None,
    max_steps: SupportsIndex = MOST_STEPS,
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment for a `Game`, or for what `rulekit.load` takes."""
    if render_mode not in (None, *_RENDER_MODES):
        raise UsageError(printable(f'`render_mode` is "ansi" or "human", not {render_mode!r}.'))
    loaded = game_from(game, variants, options, allow_code)
    return Environment(Setting(loaded, players, rewards, max_steps), render_mode)


class Environment(AECEnv):
    """The agents are `player_0` and so on, by seat. All stay until the game ends."""

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        super().__init__()
        self._setting, self.render_mode = setting, render_mode
        self.metadata = {
            "name": f"rulekit {setting.game.name}",
            "render_modes": _RENDER_MODES[:],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        actions, seen = setting.numbering.size, setting.observations
        self.action_spaces: dict[str, Any] = {a: spaces.Discrete(actions) for a in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-seen.largest, seen.largest, (seen.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        self.agents: list[str] = []
        self._state: State | None = None
        self._progress: Progress | None = None
        self._sealed: Sealed = {}
        self._steps = 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def action_name(self, action: SupportsIndex) -> str:
        return self._setting.action_name(action)

    def parts(self, observation: Array) -> dict[str, Array]:
        """Named and shaped views of an observation's array, or of a batch of them."""
        return self._setting.observations.split(observation)

    @property
    def match(self) -> State:
        """A copy of the match so far, with every secret in it."""
        return self._begun().copy()

    def _begun(self) -> State:
        if self._state is None:
            raise UsageError("No match has begun. Call `reset` first.")
        return self._state

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Without a seed, the match follows from the one before, so one seed repeats a run."""
        if seed is None and self._state is not None:
            seed = derive_seed("next match", self._state.seed)
        self._state = self._setting.game.start(self._setting.players, chosen_seed(seed))
        self._sealed, self._steps, self.agents = {}, 0, self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._pass_on(self._state)

    def _pass_on(self, state: State) -> None:
        table = table_to_read(state)
        if table.over:
            self._progress, self.terminations = None, dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self._setting.paid(state.result), strict=True))
            self._cumulative_rewards = self.rewards.copy()
        else:
            seat = table.waiting[0]
            if racers := racing(table):
                seat = racers[
                    Chance.seeded("race", state.seed, table.move_count).below(len(racers))
                ]
            self._progress = first_step(self._setting.numbering, table, seat)
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Raises IllegalMove, and changes nothing, for an action that the mask rules out."""
        state, setting = self._begun(), self._setting
        if self._progress is None:
            self._retire(action)
            return
        number, table = setting.legal_number(self._progress, action), table_to_read(state)
        progress = next_step(setting.numbering, table, self._progress, number)
        if progress.answer:
            setting.play(state, progress, RecordedChance(state.seed, table.move_count + 1), True)
            self._sealed = sealed_steps(table, self._sealed, progress)
            self._pass_on(state)
        else:
            self._progress = progress
        self._steps += 1
        if self._steps >= setting.max_steps and not table.over:
            self._progress, self.truncations = None, dict.fromkeys(self.agents, True)

    def _retire(self, action: object) -> None:
        """After the end each agent takes one more step, so that it can read its reward."""
        if not self.agents:
            raise UsageError("The match is over. Call `reset` for another.")
        if action is not None:
            raise UsageError("The match is over, so the only action is None.")
        agent = self.agent_selection
        self.agents.remove(agent)
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else agent

    def observe(self, agent: str) -> dict[str, Any]:
        seat, progress, setting = self._seats[agent], self._progress, self._setting
        mask, taken = np.zeros(setting.numbering.size, np.int8), self._sealed.get(seat, ())
        if progress and progress.seat == seat:
            taken, flags = progress.taken, mask.data
            for number in progress.options:
                flags[number] = 1
        seen = setting.observations.of(table_to_read(self._begun()), seat, taken)
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        """What a spectator sees."""
        if self.render_mode is None:
            return None
        text = "\n".join(map(printable, seen_position(self._begun(), None).split("\n")))
        if self.render_mode == "ansi":
            return text
        sys.stdout.write(f"{text}\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
