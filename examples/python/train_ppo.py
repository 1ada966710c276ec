"""Trains MaskablePPO against `random` in mirror matches, and then tests it on new seeds. It needs the extra `sb3`.

To learn in minutes on a CPU, the network sees a coarse summary of the board and plays on a coarse grid.
"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnvWrapper, VecMonitor

import threecrown
from threecrown.aliases import Observation
from threecrown.sb3 import BattleVecEnv

DECK = "Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A"
#: What the policy sees and how often, in training and in the test.
SIGHT: dict[str, Any] = {"ticks_per_step": 40, "planes": True, "entities": 6}
#: Every fourth row, and every fifth column.
TILES = np.array([18 * row + column for row in range(2, 32, 4) for column in range(1, 18, 5)])
#: Sums the tiles of a plane into eight bands of two lanes.
BANDS = np.eye(16, dtype=np.float32)[[row // 4 * 2 + column // 9 for row in range(32) for column in range(18)]]
BATTLES, STEPS_AN_UPDATE, STEPS_A_REPORT, TEST_MATCHES = 128, 32, 40_960, 400


def slots_of_cards(seen: Observation) -> NDArray[np.bool_]:
    """By row, card of the deck and slot of the hand, whether the card is there."""
    return np.asarray(seen["deck"][:, :, None, 0] == seen["hand"][:, None, :4, 0])


def features(seen: Observation) -> NDArray[np.float32]:
    rows = len(seen["scalars"])
    board = np.log1p(seen["planes"].reshape(-1, len(BANDS)) @ BANDS).reshape(rows, -1)
    return np.hstack([board, seen["scalars"][:, :-1], slots_of_cards(seen).any(axis=2)], dtype=np.float32)


def choices(seen: Observation) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The action behind each of the network's outputs (waiting, then each card on each tile), and which are legal."""
    slots = slots_of_cards(seen)
    plays = (1 + 576 * slots.argmax(axis=2)[:, :, None] + TILES).reshape(len(slots), -1)
    legal = np.take_along_axis(seen["action_mask"], plays, axis=1).astype(bool)
    legal &= slots.any(axis=2).repeat(len(TILES), axis=1)
    return np.insert(plays, 0, 0, axis=1), np.insert(legal, 0, True, axis=1)


class Coarse(VecEnvWrapper):
    """Gives `features` for observations, and takes `choices` for actions."""

    def __init__(self, envs: BattleVecEnv) -> None:
        inputs = len(self._look(envs.reset())[0])
        super().__init__(envs, spaces.Box(0, np.inf, (inputs,)), spaces.Discrete(self._legal.shape[1]))

    def _look(self, seen: Any) -> NDArray[np.float32]:
        self._actions, self._legal = choices(seen)
        return features(seen)

    def reset(self) -> NDArray[np.float32]:
        return self._look(self.venv.reset())

    def step_async(self, actions: NDArray[Any]) -> None:
        self.venv.step_async(self._actions[np.arange(self.num_envs), actions])

    def step_wait(self) -> Any:
        seen, *rest = self.venv.step_wait()
        return self._look(seen), *rest

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> Any:
        return self._legal if method_name == "action_masks" else self.venv.env_method(method_name, *args, **kwargs)


def untrained() -> MaskablePPO:
    envs = BattleVecEnv(BATTLES, deck=DECK, opponent_deck=DECK, opponent="random", tower_damage_reward=5, **SIGHT)
    return MaskablePPO(
        "MlpPolicy",
        VecMonitor(Coarse(envs)),
        n_steps=STEPS_AN_UPDATE,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.97,
        gae_lambda=0.85,
        stats_window_size=TEST_MATCHES,
        device="cpu",
        seed=0,
    )


def train(model: MaskablePPO, goal: float, minutes: float) -> None:
    started, win_rate, elapsed = time.monotonic(), 0.0, 0.0
    print("    steps  minutes  wins in the latest matches")
    while win_rate < goal and elapsed < minutes:
        model.learn(STEPS_A_REPORT, reset_num_timesteps=False)
        win_rate, elapsed = float(np.mean(model.ep_success_buffer)), (time.monotonic() - started) / 60
        print(f"{model.num_timesteps:9,} {elapsed:8.1f}  {win_rate:.1%}", flush=True)


def test(model: MaskablePPO) -> str:
    def ppo(seen: Observation) -> NDArray[np.int64]:
        actions, legal = choices(seen)
        chosen, _ = model.predict(features(seen), action_masks=legal)
        return np.take_along_axis(actions, chosen[:, None], axis=1).ravel()

    result = threecrown.simulate(DECK, DECK, TEST_MATCHES, blue_agent=ppo, red_agent="random", seed=1, **SIGHT)
    return f"{result['blue_wins']} of {result['matches']} test matches ({result['blue_win_rate']:.1%})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goal", type=float, default=0.9, help="stop at this win rate in training")
    parser.add_argument("--minutes", type=float, default=18, help="or else after this long")
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # The network is too small to gain from more.
    network = untrained()
    print("Untrained, it wins", test(network))
    train(network, arguments.goal, arguments.minutes)
    print("Trained, it wins", test(network))
