"""Times each call of the Python package on small and large inputs, in CPU time on one thread.

Every timing of a call that plays is of another match, drawn from a new seed.
Give words to time only the calls that have one of them.
"""

import argparse
import json
import pickle
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import gymnasium

import threecrown
from threecrown import Battle, Cards

SWARM = "Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins"
PRESETS = list(Cards().presets)
OVERLAY = json.loads((Path(__file__).parent.parent / "examples/overlays/balance-patch.json").read_text())
AGENTS: dict[str, Any] = {"blue": "heuristic", "red": "heuristic"}
QUIET: dict[str, Any] = {"threads": 1, "progress": False}
#: A call is timed on new inputs until this many seconds or inputs are spent.
SECONDS, MOST_INPUTS = 0.25, 30


@dataclass
class Input:
    """Two ladder decks after 20 seconds, or two swarms after 150."""

    decks: list[str]
    seed: int
    ticks: int

    @staticmethod
    def draw(is_large: bool) -> "Input":
        decks = [SWARM, SWARM] if is_large else random.sample(PRESETS, 2)
        return Input(decks, random.getrandbits(32), 3000 if is_large else 400)

    def battle(self, cards: Cards | None = None) -> Battle:
        battle = Battle(self.decks[0], self.decks[1], seed=self.seed, cards=cards)
        battle.step(self.ticks, seed=self.seed, **AGENTS)
        return battle


#: It prepares an input, and returns the call to time.
Case = Callable[[Input], Callable[[], object]]


def on_battle(call: Callable[[Battle], object]) -> Case:
    def prepare(given: Input) -> Callable[[], object]:
        battle = given.battle()
        return lambda: call(battle)

    return prepare


def restoring(store: Callable[[Input], Any], restore: Callable[[Any], object]) -> Case:
    def prepare(given: Input) -> Callable[[], object]:
        stored = store(given)
        return lambda: restore(stored)

    return prepare


def batch(call: Callable[..., object], matches: int) -> Case:
    return lambda given: lambda: call(*given.decks, matches, seed=given.seed, **QUIET)


def environment(given: Input) -> gymnasium.Env[Any, Any]:
    env = threecrown.BattleEnv(deck=given.decks[0], opponent_deck=given.decks[1])
    env.reset(seed=given.seed)
    for _ in range(given.ticks // 20):
        env.step(0)
    return env


def cases() -> Iterator[tuple[str, Case]]:
    patched = Cards(OVERLAY)
    yield "Cards(overlay)", lambda given: lambda: Cards({"units": {"Knight": {"hitpoints": 600 + given.seed % 400}}})
    yield "Cards.figures", lambda _: lambda: patched.figures("Witch")
    yield "Battle()", lambda given: lambda: Battle(given.decks[0], given.decks[1], seed=given.seed)
    yield "Battle(), with an overlay", lambda given: lambda: Battle(given.decks[0], given.decks[1], cards=OVERLAY)
    calls: dict[str, Callable[[Battle], object]] = {
        "step(200)": lambda battle: battle.step(200, **AGENTS),
        "one rollout of 200 ticks": lambda battle: battle.rollouts("blue", [None], samples=1, threads=1),
        "64 rollouts": lambda battle: battle.rollouts("blue", [None], samples=64, threads=1),
        "trace(200)": lambda battle: battle.trace(200),
        "copy": Battle.copy,
        "redraw": lambda battle: battle.redraw("blue", 0),
        "hash": Battle.hash,
        "units": Battle.units,
        "observe": lambda battle: battle.observe("blue"),
        "observe, with planes": lambda battle: battle.observe("blue", planes=True),
        "legal_mask": lambda battle: battle.legal_mask("blue"),
        "evaluate": lambda battle: battle.evaluate("blue"),
        "render": Battle.render,
        "html": Battle.html,
        "replay": Battle.replay,
        "pickle.dumps": pickle.dumps,
        "advise": lambda battle: threecrown.advise(battle, "blue", **QUIET),
    }
    yield from ((name, on_battle(call)) for name, call in calls.items())
    yield "Battle.load", restoring(lambda given: json.loads(given.battle().replay()), Battle.load)
    yield "pickle.loads", restoring(lambda given: pickle.dumps(given.battle()), pickle.loads)
    yield (
        "pickle.loads, a copy of a fork",
        restoring(lambda it: pickle.dumps(it.battle().redraw("blue", 0)), pickle.loads),
    )
    yield "pickle.loads, with an overlay", restoring(lambda given: pickle.dumps(given.battle(patched)), pickle.loads)
    yield "BattleEnv(), reset", lambda given: lambda: threecrown.BattleEnv(deck=given.decks[0]).reset(seed=given.seed)
    yield "BattleEnv.step", restoring(environment, lambda env: env.step(0))
    yield "BattleEnv, pickled and loaded", restoring(environment, lambda env: pickle.loads(pickle.dumps(env)))
    yield "simulate, 1 match", batch(threecrown.simulate, 1)
    yield "simulate, 20 matches", batch(threecrown.simulate, 20)
    yield "collect, 20 matches", batch(threecrown.collect, 20)
    yield (
        "tournament, 20 matches",
        batch(
            lambda blue, _, *rest, **given: threecrown.tournament(
                [blue, PRESETS[0] if blue != PRESETS[0] else PRESETS[1]], *rest, **given
            ),
            20,
        ),
    )
    yield (
        "compare, 20 matches",
        batch(
            lambda deck, _, matches, **given: threecrown.compare("heuristic", "random", matches, deck=deck, **given), 20
        ),
    )
    yield (
        "counters",
        lambda given: lambda: threecrown.counters("Skeleton Army" if SWARM in given.decks else "Hog Rider", **QUIET),
    )


def microseconds(case: Case, is_large: bool) -> float:
    times: list[float] = []
    began = time.process_time()
    while len(times) < MOST_INPUTS and (not times or time.process_time() - began < SECONDS):
        call = case(Input.draw(is_large))
        started = time.process_time()
        call()
        times.append(time.process_time() - started)
    return median(times) * 1e6


def peak_of_collect() -> float:
    """The process's peak memory while it collects 200 matches, less that before, over the size of the result."""

    def kilobytes(field: str) -> int:
        return int(Path("/proc/self/status").read_text().split(field)[1].split()[0])

    before = kilobytes("VmRSS:")
    data = threecrown.collect("presets", "presets", 200, **QUIET)
    arrays = [array for value in data.values() for array in (value.values() if isinstance(value, dict) else [value])]
    return (kilobytes("VmHWM:") - before) * 1024 / int(sum(getattr(array, "nbytes", 0) for array in arrays))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    words = parser.parse_args().words
    threecrown.simulate("presets", "presets", 300, **QUIET)  # A long program's memos are warm.
    print(f"{'µs':34}{'small':>10}{'large':>10}")
    for name, case in cases():
        if not words or any(word in name for word in words):
            print(f"{name:34}", *(f"{microseconds(case, is_large):9,.1f}" for is_large in (False, True)))
    if not words or "collect" in words:
        print(f"collect's peak memory is {peak_of_collect():.2f} times its result")
