"""One battle against an opponent, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from threecrown import spaces
from threecrown.aliases import Info, Observation
from threecrown.core import RENDERING, Core
from threecrown.settings import Settings


class BattleEnv(Core, gymnasium.Env[Observation, Any]):
    """`threecrown/Battle-v0`. Its keywords are the fields of `Settings`."""

    metadata = RENDERING

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        chosen = Settings(**settings)
        if chosen.opponent is None:
            raise ValueError("opponent: a single environment needs one; for self-play use parallel_env or a vector")
        self._open(chosen, 1, "single", "Disabled", 1)
        self._set_render_mode(render_mode)
        self.action_space = spaces.action_space()
        self.observation_space = spaces.observation_space(chosen)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None, out: Observation | None = None
    ) -> tuple[Observation, Info]:
        """Begins an episode: in a new match, or from where `options["battle"]` stands."""
        super().reset(seed=seed)
        return self._reset([seed], options, out=out)

    def step(self, action: Any, *, out: Observation | None = None) -> tuple[Observation, float, bool, bool, Info]:
        return self._native.step(action, out)

    def render(self) -> Any:
        return self._frame()

    def action_masks(self) -> NDArray[np.bool_]:
        """The present mask, under the name that sb3-contrib looks for."""
        return self._native.masks().reshape(-1)
