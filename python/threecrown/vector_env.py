"""Many battles that step in one call, for Gymnasium."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from threecrown import spaces
from threecrown.aliases import Info, Observation
from threecrown.core import RENDERING, Core, battle_count, battle_seeds
from threecrown.settings import Settings


class BattleVectorEnv(Core, VectorEnv[Observation, Any, NDArray[Any]]):
    """`threecrown/Battle-v0` as a vector. Its other keywords are the fields of `Settings`.

    With `opponent=None` the caller plays both sides: rows 0 and 1 are Blue and Red of the first battle, and so on.
    """

    metadata = {**RENDERING, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        chosen, mode = Settings(**settings), AutoresetMode(autoreset_mode)
        self._battles = battle_count(num_envs, chosen)
        self._open(chosen, self._battles, "columns", mode.value, threads)
        self.num_envs = num_envs
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self._set_render_mode(render_mode)
        self.single_action_space = spaces.action_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.single_observation_space = spaces.observation_space(chosen)
        self.observation_space = spaces.observation_space(chosen, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
        out: Observation | None = None,
    ) -> tuple[Observation, Info]:
        """Restarts every battle, or those whose rows are true in `options["reset_mask"]`.

        `options["battle"]` is a `Battle` for all of them to play on from, or a list with one for each.
        """
        options = dict(options or {})
        chosen = self._chosen(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        super().reset(seed=seed if isinstance(seed, int) else None)
        return self._reset(battle_seeds(seed, self._battles), options, chosen, out)

    def step(
        self, actions: Any, *, out: Observation | None = None
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]:
        return self._native.step(actions, out)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._frames(self.num_envs))

    def _chosen(self, reset_mask: Any) -> list[bool]:
        rows = np.asarray(reset_mask)
        if rows.dtype != bool or rows.shape != (self.num_envs,):
            raise ValueError(f"reset_mask: give {self.num_envs} booleans, not {rows.dtype} of shape {rows.shape}")
        by_battle = rows.reshape(self._battles, -1)
        if (by_battle != by_battle[:, :1]).any():
            raise ValueError("reset_mask: the two rows of a battle are reset together")
        return list(by_battle[:, 0])
