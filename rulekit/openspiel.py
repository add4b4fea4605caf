"""Any rule file as an OpenSpiel game. docs/programming/frameworks.md describes it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, SupportsIndex

from rulekit.api import Game, State, installed_games, rulebook_of
from rulekit.api.integers import checked_count
from rulekit.api.loader import GameSource, find_game
from rulekit.api.positions import digest
from rulekit.frameworks.extras import needing
from rulekit.frameworks.setting import MOST_STEPS, Setting, game_from
from rulekit.frameworks.tree import Node
from rulekit.model import limits
from rulekit.model.diagnostics import UsageError

with needing("openspiel", "OpenSpiel", "pyspiel"):
    import numpy as np
    import pyspiel

__all__ = ["register"]

_TYPE = pyspiel.GameType
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
# OpenSpiel adds two lengths in a C int.
_LONGEST = 1 << 29


def register(
    game: GameSource | Game,
    variants: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    allow_code: bool = False,
    *,
    players: SupportsIndex | None = None,
    rewards: str | None = None,
    max_steps: SupportsIndex = MOST_STEPS,
    max_score: SupportsIndex = limits.INTEGER,
) -> str:
    """Gives a name for `pyspiel.load_game`. It takes a `Game`, or what `rulekit.load` takes."""
    loaded = game_from(game, variants, options, allow_code)
    usual, bound = (
        Setting(loaded, players, rewards, max_steps),
        checked_count("max_score", max_score, 1),
    )
    if usual.max_steps > _LONGEST:
        raise UsageError(f"For OpenSpiel, `max_steps` is at most {_LONGEST:,}.")
    choices = usual.players, rewards, usual.max_steps, bound
    is_plain = not (variants or options) and choices == (
        loaded.players[0],
        None,
        MOST_STEPS,
        limits.INTEGER,
    )
    if is_plain and any(
        game == each.name and find_game(each.name) == each.path for each in installed_games()
    ):
        name = f"rulekit_{_word(str(game))}"
    else:
        mark = digest(repr([rulebook_of(loaded).recipe, choices])).hex()[:10]
        name = f"rulekit_{_word(loaded.name)}_{mark}"

    @cache
    def root(count: int) -> Node:
        return Node(usual if count == usual.players else Setting(loaded, count, rewards, max_steps))

    # OpenSpiel lets go of this after Python has shut down, which only a class survives.
    class Registered(_Game):
        def __init__(self, params: Mapping[str, Any] | None = None) -> None:
            params = {"players": usual.players, **(params or {})}
            super().__init__(name, root(params["players"]), bound, usual.players, params)

    pyspiel.register_game(_game_type(name, usual, usual.players), Registered)
    return name


def _word(title: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", title.lower())) or "game"


def _game_type(name: str, setting: Setting, usual_players: int) -> Any:
    survey, chance, information = setting.survey, _TYPE.ChanceMode, _TYPE.Information
    return _TYPE(
        short_name=name,
        long_name=setting.game.name,
        dynamics=_TYPE.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if survey.has_chance else chance.DETERMINISTIC,
        information=(
            information.PERFECT_INFORMATION if survey.is_open else information.IMPERFECT_INFORMATION
        ),
        utility=_TYPE.Utility.ZERO_SUM if setting.is_zero_sum else _TYPE.Utility.GENERAL_SUM,
        reward_model=_TYPE.RewardModel.TERMINAL,
        max_num_players=setting.game.players[-1],
        min_num_players=setting.game.players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": usual_players},
    )


class _Game(pyspiel.Game):
    def __init__(
        self, name: str, root: Node, max_score: int, usual_players: int, params: dict[str, Any]
    ) -> None:
        setting, box = root.setting, root.setting.program.box
        most = 1.0 if setting.reward == "wins" else float(max_score)
        outcomes = max([box.players, box.pieces, *box.side_counts])
        info = pyspiel.GameInfo(
            num_distinct_actions=setting.numbering.size,
            max_chance_outcomes=outcomes if setting.survey.has_chance else 0,
            num_players=setting.players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0 if setting.is_zero_sum else None,
            max_game_length=setting.max_steps,
        )
        super().__init__(_game_type(name, setting, usual_players), info, params)
        self._root = root

    def new_initial_state(self) -> "_State":
        return _State(self, self._root)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        # OpenSpiel leaves the kind out when it wants the usual one.
        kind, params = (None, kind) if isinstance(kind, dict) else (kind, params)
        is_one_seats = kind is None or (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if params or not is_one_seats:
            raise UsageError(
                "An observer of a rulekit game has all that one seat knows, and no settings."
            )
        return _Observer(self._root.setting, kind is not None and kind.perfect_recall)


class _State(pyspiel.State):
    """OpenSpiel clones and serialises a state by its attributes, so its node is the only one."""

    def __init__(self, game: _Game, node: Node) -> None:
        super().__init__(game)
        self.node = node

    @property
    def match(self) -> State | None:
        """A copy of the match as it was after the last whole move, with every secret in it."""
        return self.node.moment.state.copy() if self.node.moment else None

    def current_player(self) -> int:
        node = self.node
        if node.is_over:
            return _TERMINAL
        return _CHANCE if node.draw or not node.progress else node.progress.seat

    def is_terminal(self) -> bool:
        return self.node.is_over

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.node.actions)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.node.actions if self.node.draw else ()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _apply_action(self, action: int) -> None:
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return self.node.outcome_name(action)
        return self.node.setting.action_name(action)

    def returns(self) -> list[float]:
        paid = self.node.paid()
        largest = max(paid, key=abs)
        if abs(largest) > 1 and abs(largest) > self.get_game().max_utility():
            raise UsageError(f"This game pays {largest:g}, which is beyond `max_score`.")
        return paid

    def __str__(self) -> str:
        return str(self.node)


class _Observer:
    """With perfect recall there is only a string, because a history has no fixed size."""

    def __init__(self, setting: Setting, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = None if recalls else np.zeros(setting.observations.size, np.float32)
        self.dict = {} if self.tensor is None else setting.observations.split(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            seen = state.node.observation(player)
            self.tensor[:] = 0 if seen is None else seen

    def string_from(self, state: _State, player: int) -> str:
        node = state.node
        return node.information_state(player) if self._recalls else node.observation_text(player)
