"""Many battles that step in one call, for Stable-Baselines3. It needs the extra `sb3`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from threecrown import spaces
from threecrown.aliases import Info, Observation
from threecrown.core import RENDERING, Core, battle_count, starts_in
from threecrown.settings import Settings

Indices = int | Iterable[int] | None


class BattleVecEnv(Core, VecEnv):
    """A `VecEnv` with the masks that `MaskablePPO` asks for. Its other keywords are the fields of `Settings`."""

    def __init__(
        self, num_envs: int, *, threads: int | None = None, render_mode: str | None = None, **settings: Any
    ) -> None:
        chosen = Settings(**settings)
        self._battles = battle_count(num_envs, chosen)
        self._open(chosen, self._battles, "rows", "SameStep", threads)
        # The base class asks each row for its mode, and sets the metadata anew.
        self.render_mode = render_mode
        super().__init__(num_envs, spaces.observation_space(chosen), spaces.action_space())
        self.metadata = RENDERING
        self._set_render_mode(render_mode)

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """Gives the next reset its options: for all rows, or for each. The only one is "battle", to play on from."""
        rows = options if isinstance(options, list) else [options or {}] * self.num_envs
        if len(rows) != self.num_envs:
            raise ValueError(f"options: there are {len(rows)} for {self.num_envs} rows")
        self._options = [{"battle": starts_in(row, 1)[0]} for row in rows]

    def reset(self) -> Observation:
        starts = [options.get("battle") for options in self._options[:: self.num_envs // self._battles]]
        self._options = [{} for _ in range(self.num_envs)]
        observations, self.reset_infos = self._reset(self._seeds[: self._battles], {"battle": starts})
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        observations, rewards, terminated, truncated, infos = self._native.step(self._actions, None)
        dones = terminated | truncated
        for row in np.flatnonzero(dones):
            first, infos[row] = infos[row], infos[row].pop("final_info")
            infos[row]["terminal_observation"] = first.pop("final_obs")
            infos[row]["is_success"] = infos[row]["result"] == "win"
            infos[row]["TimeLimit.truncated"] = bool(truncated[row])
            self.reset_infos[row] = first
        return observations, rewards, dones, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The present mask of each row."""
        return self._native.masks()

    def get_images(self) -> list[NDArray[np.uint8]]:
        return self._frames(self.num_envs)

    def env_method(self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any) -> list[Any]:
        rows = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[rows])
        if method_name == "battle" and not args and not kwargs:
            return [self.battle(row * self._battles // self.num_envs) for row in rows]
        if method_name == "render":
            return [self._frame(row * self._battles // self.num_envs) for row in rows]
        self._require_all(rows, method_name)
        return [getattr(self, method_name)(*args, **kwargs)] * len(rows)

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        self._require_all(self._get_indices(indices), attr_name)
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release but memory."""

    def _require_all(self, rows: Iterable[int], name: str) -> None:
        if set(rows) != set(range(self.num_envs)):
            raise ValueError(f"indices: {name} is for all the battles at once")
