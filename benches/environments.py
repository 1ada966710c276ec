"""Times the Python package beside royalegym on one thread, and measures its memory.

It needs Linux, Python 3.12 or later, and `pip install . royalegym==0.1.25 royalesim==0.1.42`.
Times are CPU time. The environments take turns, so that a change in the machine's load meets them all alike.
"""

import argparse
import multiprocessing
import resource
import statistics
import time
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import threecrown

ID = "threecrown/Battle-v0"
PEER = "royalegym/ClashRoyaleRust-v0"
LARGE = 10_000
ROUNDS = 10
#: More than most matches last, so that a vector meets every phase of one.
STEPS_OF_A_MATCH = 300
POSITIONS = 50


def legal_actions(masks: NDArray[Any], rng: np.random.Generator) -> NDArray[np.int64]:
    """An even draw from each row's legal actions."""
    rows, actions = masks.shape
    legal = np.flatnonzero(masks.view(bool))
    starts = np.searchsorted(legal, np.arange(rows + 1) * actions)
    return np.asarray(legal[rng.integers(starts[:-1], starts[1:])] % actions)


def single_steps(env: gymnasium.Env[Any, Any]) -> Iterator[float]:
    """Plays on for ever, and yields the time of each step."""
    rng, (seen, _) = np.random.default_rng(0), env.reset(seed=0)
    while True:
        action = rng.choice(np.flatnonzero(seen["action_mask"]))
        started = time.process_time()
        seen, _, terminated, truncated, _ = env.step(action)
        yield time.process_time() - started
        if terminated or truncated:
            seen, _ = env.reset()


def vector_steps(battles: int, opponent: str = "heuristic") -> Iterator[float]:
    """The same for a vector, in time for each battle. Its steps include its resets."""
    envs = gymnasium.make_vec(ID, battles, threads=1, opponent=opponent)
    rng, (seen, _) = np.random.default_rng(0), envs.reset(seed=battles)
    while True:
        actions = legal_actions(seen["action_mask"], rng)
        started = time.process_time()
        seen, *_ = envs.step(actions)
        yield (time.process_time() - started) / battles


def compare_steps(with_large: bool) -> None:
    import royalegym  # Here, so that it does not count in the memory of the other processes.

    peer = partial(gymnasium.make, PEER)
    runs = {
        "royalegym, against random": (
            single_steps(peer(opponent=royalegym.RandomLegalOpponent())),
            20 * STEPS_OF_A_MATCH,
        ),
        "royalegym, against no plays": (single_steps(peer(opponent=royalegym.NoopOpponent())), 20 * STEPS_OF_A_MATCH),
        "one environment": (single_steps(gymnasium.make(ID)), 200 * STEPS_OF_A_MATCH),
        "a vector of 256": (vector_steps(256), 5 * STEPS_OF_A_MATCH),
        "the same, against random": (vector_steps(256, "random"), 5 * STEPS_OF_A_MATCH),
    }
    if with_large:
        runs[f"a vector of {LARGE:,}"] = (vector_steps(LARGE), STEPS_OF_A_MATCH)
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, (steps, count) in runs.items():
            times[name] += islice(steps, count // ROUNDS)
    rates = {name: 1 / statistics.fmean(taken) for name, taken in times.items()}
    yardsticks = ["royalegym, against random", "royalegym, against no plays", "a vector of 256"]
    print(f"{'':28}steps a second, and as a multiple of: {'; '.join(yardsticks)}")
    for name, rate in rates.items():
        print(f"{name:34}{rate:8,.0f}", *(f"{rate / rates[yardstick]:8.2f}" for yardstick in yardsticks))


def time_search() -> None:
    """Each position is a minute into another match, and is searched once."""
    presets = list(threecrown.Cards().presets)
    rng = np.random.default_rng(0)
    copies = []
    rollouts: dict[str | None, list[float]] = {None: [], "heuristic": []}
    for seed in range(POSITIONS):
        battle = threecrown.Battle(*rng.choice(presets, 2).tolist(), seed=seed)
        battle.step(1200, blue="heuristic", red="heuristic")
        copies.append(timeit.timeit(battle.copy, timer=time.process_time, number=10_000) / 10_000)
        for agent, times in rollouts.items():
            candidates = rng.choice(np.flatnonzero(battle.legal_mask("blue")), 64).tolist()
            started = time.process_time()
            battle.rollouts("blue", candidates, ticks=200, samples=1, agent=agent, enemy_agent=agent, threads=1)
            times.append(time.process_time() - started)
    print(f"{'Battle.copy()':34}{statistics.fmean(copies) * 1e6:8.2f} µs")
    for agent, times in rollouts.items():
        print(f"{'64 rollouts of 200 ticks':34}{statistics.fmean(times) * 1e3:8.1f} ms with {agent or 'no'} agents")


def hold_vector() -> None:
    """Two episodes' starts, each observation being kept until the next is there. It waits, as drawing takes memory."""
    envs = gymnasium.make_vec(ID, LARGE, threads=1)
    for seed in (0, LARGE):
        _seen, _ = envs.reset(seed=seed)
        for _step in range(10):
            _seen, *_ = envs.step(np.zeros(LARGE, int))


def hold_singles() -> None:
    envs = [gymnasium.make(ID) for _ in range(LARGE)]
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
        for _ in range(20):
            env.step(0)


def peak_megabytes(work: Callable[[], None]) -> float:
    work()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def measure_memory() -> None:
    for name, work in ((f"a vector of {LARGE:,}", hold_vector), (f"{LARGE:,} single environments", hold_singles)):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            print(f"{name:34}{process.submit(peak_megabytes, work).result():8.0f} MB at the process's peak")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"leave out all that has {LARGE:,} environments")
    is_quick = parser.parse_args().quick
    if not is_quick:
        measure_memory()  # First, since a child's peak starts from its parent's size.
    compare_steps(with_large=not is_quick)
    time_search()
