"""Both sides of one battle, for PettingZoo."""

import warnings
from typing import Any

from gymnasium import Space
from pettingzoo import ParallelEnv

from threecrown import spaces
from threecrown.aliases import Info, Observation
from threecrown.core import RENDERING, Core
from threecrown.settings import Settings

SIDES = ("blue", "red")


class BattleParallelEnv(Core, ParallelEnv[str, Observation, Any]):
    """The agents are "blue", who plays `deck`, and "red". Its keywords are the fields of `Settings`."""

    metadata = {"name": "threecrown_battle_v0", "is_parallelizable": True, **RENDERING}

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        if settings.setdefault("opponent", None) is not None:
            raise ValueError("opponent: the caller plays both sides of a parallel environment")
        chosen = Settings(**settings)
        self._open(chosen, 1, "rows", "Disabled", 1)
        self._set_render_mode(render_mode)
        self.possible_agents = list(SIDES)
        self.agents: list[str] = []
        self.action_spaces = {side: spaces.action_space() for side in SIDES}
        self.observation_spaces = {side: spaces.observation_space(chosen) for side in SIDES}

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        others = dict(options or {})
        start = others.pop("battle", None)
        if others:
            # PettingZoo asks that any options be accepted.
            warnings.warn(f'the only option of reset is "battle", so {list(others)} have no effect', stacklevel=2)
        observations, infos = self._reset([seed], {"battle": start})
        self.agents = list(SIDES)
        return _each_side(observations), _by_side(infos)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        if not self.agents:
            raise RuntimeError("no battle is under way; reset before the next step")
        if set(actions) != set(SIDES):
            raise ValueError(f"give an action for each of {list(SIDES)}, not for {list(actions)}")
        observations, *figures, infos = self._native.step([actions[side] for side in SIDES], None)
        rewards, terminated, truncated = (_by_side(rows.tolist()) for rows in figures)
        self.agents = [] if terminated["blue"] or truncated["blue"] else self.agents
        return _each_side(observations), rewards, terminated, truncated, _by_side(infos)

    def render(self) -> Any:
        return self._frame()


parallel_env = BattleParallelEnv


def _by_side(rows: Any) -> dict[str, Any]:
    return dict(zip(SIDES, rows, strict=True))


def _each_side(observations: Observation) -> dict[str, Observation]:
    return {side: {key: rows[row] for key, rows in observations.items()} for row, side in enumerate(SIDES)}
