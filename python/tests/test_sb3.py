"""Stable-Baselines3 needs PyTorch, which is too large to install for each run, so its base class has a stand-in.

`examples/train_ppo.py` uses the real one.
"""

import importlib
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from helpers import GIANT, column, eager


class VecEnv:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self.observation_space, self.action_space = num_envs, observation_space, action_space
        self._seeds, self._options = list(range(num_envs)), [{}] * num_envs

    def _reset_seeds(self):
        self._seeds = [None] * self.num_envs

    def _get_indices(self, indices):
        return range(self.num_envs) if indices is None else np.atleast_1d(indices)

    def step(self, actions):
        self.step_async(actions)
        return self.step_wait()


@pytest.fixture
def envs(monkeypatch):
    monkeypatch.setitem(sys.modules, "stable_baselines3.common.vec_env", SimpleNamespace(VecEnv=VecEnv))
    return importlib.import_module("threecrown.sb3").BattleVecEnv(3, opponent_deck=GIANT)


def test_the_ending_step_gives_the_new_match_and_the_terminal_observation(envs):
    envs.reset()
    while not (result := envs.step(np.zeros(3, int)))[2].any():
        assert not any("terminal_observation" in info for info in result[3])
    seen, rewards, dones, infos = result
    place = dones.argmax()

    assert (rewards[place], column(seen, "scalars", "time")[place], envs.reset_infos[place]["tick"]) == (-1, 0, 0)
    assert column(infos[place]["terminal_observation"], "scalars", "enemy_crowns") == 3
    assert (infos[place]["result"], infos[place]["is_success"]) == ("loss", False)


def test_there_is_an_image_for_each_row(envs):
    envs = type(envs)(2, render_mode="rgb_array")
    envs.reset()
    assert np.array_equal(envs.get_images(), [envs.battle(row).render() for row in range(2)])


def test_masks_are_those_of_the_last_observation(envs):
    seen = envs.reset()
    for _ in range(10):
        seen, *_ = envs.step(eager(seen))
        np.testing.assert_equal(np.stack(envs.env_method("action_masks")), seen["action_mask"] == 1)
    assert envs.get_attr("action_masks", [0])


def test_seeds_hold_for_one_reset(envs):
    first = envs.reset()
    assert not np.array_equal(envs.reset()["hand"], first["hand"])
    envs._seeds = [0, 1, 2]
    np.testing.assert_equal(envs.reset(), first)


def test_a_change_is_for_all_the_battles_or_is_refused(envs):
    with pytest.raises(ValueError, match="all the battles"):
        envs.env_method("set_opponent", "random", indices=1)
    with pytest.raises(AttributeError, match="command_delay"):
        envs.set_attr("command_delay", 20)
    envs.env_method("set_opponent", "random")
    envs.reset()
    assert {info["opponent"] for info in envs.reset_infos} == {"random"}


def test_each_row_has_its_own_battle_and_options_hold_for_one_reset(envs):
    envs.reset()
    battles = envs.env_method("battle")
    assert battles == [envs.battle(row) for row in range(3)] and battles[0] != battles[1]

    with pytest.raises(ValueError, match="no option 'level'"):
        envs.set_options({"level": 9})
    battles[1].step(50)
    envs.set_options([{}, {"battle": battles[1]}, {}])
    envs.reset()
    assert [info["tick"] for info in envs.reset_infos] == [0, 50, 0]
    envs.reset()
    assert [info["tick"] for info in envs.reset_infos] == [0, 0, 0]
