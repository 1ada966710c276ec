"""Times each command on small and large inputs, start-up included. Every run draws its matches from a new seed.

It needs a release build. With `royalesim==0.1.42` installed, it also times the reference on the same scenarios.
"""

import argparse
import importlib.util
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
REFERENCE = [sys.executable, str(ROOT / "tests/conformance/reference.py")]
BOARDS = {
    "quiet": ["P.E.K.K.A, Royal Giant, Giant, Wizard, Knight, Fireball, Arrows, Zap"] * 2,
    "ordinary": ["Royal Giant Fisherman", "Splashyard"],
    "swarm": ["Skeleton Army, Minion Horde, Goblin Gang, Bats, Barbarians, Skeletons, Spear Goblins, Goblins"] * 2,
    "forms": [
        "evo Skeletons, evo Firecracker, hero Knight, Hog Rider, Cannon, Ice Spirit, Earthquake, The Log",
        "evo Valkyrie, evo Bats, hero Giant, Musketeer, Mini P.E.K.K.A, Minions, Arrows, Zap",
    ],
}
SCENARIOS = 200
SCENARIOS_OF_THE_REFERENCE = 10
#: How often a command that takes under a second is run, for its median.
REPEATS = 7


@dataclass
class Bench:
    binary: str
    folder: Path
    dice: random.Random

    def seconds(self, *line: str | Path, threads: int = 1) -> float:
        """By the clock, with the output thrown away."""
        environment, started = os.environ | {"RAYON_NUM_THREADS": str(threads)}, time.perf_counter()
        subprocess.run(line, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
        return time.perf_counter() - started

    def simulation(self, board: str, *options: str) -> list[str]:
        blue, red = BOARDS[board]
        return [self.binary, "simulate", "--blue", blue, "--red", red, "--seed", self.seed(), *options]

    def seed(self) -> str:
        return str(self.dice.getrandbits(32))

    def scenario(self, board: str, ticks: int | None = None) -> Path:
        """A new match between the default agents, perhaps cut short."""
        replay = json.loads(
            subprocess.run(self.simulation(board, "--replay", "0"), check=True, capture_output=True).stdout
        )
        scenario = {
            "seed": replay["seed"],
            "command_delay": replay["command_delay"],
            "plays": [play for play in replay["plays"] if play["tick"] < (ticks or 10_000)],
        }
        scenario |= {"decks": replay["decks"]} | ({"ticks": ticks} if ticks else {})
        file = self.folder / f"{self.seed()}.json"
        file.write_text(json.dumps(scenario))
        return file

    def rates(self) -> Iterator[tuple[str, list[float]]]:
        """Matches a second, on one thread and on two."""
        runs = [(board, agent, 1000) for agent in ("learned", "heuristic") for board in BOARDS] + [
            ("ordinary", "random", 1000),
            ("ordinary", "search", 8),
        ]
        for board, agent, matches in runs:
            options = ["--blue-agent", agent, "--red-agent", agent, "--matches", str(matches)]
            lines = {threads: self.simulation(board, *options) for threads in (1, 2)}
            yield (
                f"simulate {matches}, {board}, {agent}",
                [matches / self.seconds(*line, threads=threads) for threads, line in lines.items()],
            )
        scripts = ["simulate", "--blue-agent", "golem", "--red-agent", "hog-cycle", "--matches", "1000"]
        for name, words, matches in (
            ("simulate 1000, two scripts", scripts, 1000),
            ("tournament of the presets", ["tournament", "--matches", "4"], 4 * 496),
        ):
            yield (
                name,
                [
                    matches / self.seconds(self.binary, *words, "--seed", self.seed(), threads=threads)
                    for threads in (1, 2)
                ],
            )

    def beside_the_reference(self) -> Iterator[tuple[str, list[float]]]:
        """Milliseconds for each scenario, ours and perhaps the reference's."""
        files = [self.scenario("ordinary") for _ in range(SCENARIOS)]
        runners = [([self.binary, "run"], SCENARIOS)]
        if importlib.util.find_spec("royalesim"):
            runners.append((REFERENCE, SCENARIOS_OF_THE_REFERENCE))
        yield (
            "run, one match",
            [1000 * median(self.seconds(*run, file) for file in files[:REPEATS]) for run, _ in runners],
        )
        for options in ([], ["--frames", "20"], ["--frames", "1"]):
            times = [1000 * self.seconds(*run, *files[:count], *options) / count for run, count in runners]
            yield " ".join(["run, many matches", *options]), times

    def latencies(self) -> Iterator[tuple[str, list[float]]]:
        """Milliseconds, on an ordinary board and on a swarm."""
        commands: dict[str, Callable[[str], Sequence[str | Path]]] = {
            "simulate --matches 1": lambda board: self.simulation(board, "--matches", "1"),
            "counters, for a deck": lambda board: [self.binary, "counters", "Giant", "--deck", BOARDS[board][0]],
            "advise, a minute in": lambda board: [self.binary, "advise", self.scenario(board, 1200), "--side", "blue"],
            "explain, 20 seconds": lambda board: [self.binary, "explain", self.scenario(board, 400)],
            "explain, a match": lambda board: [self.binary, "explain", self.scenario(board)],
            "view, 20 seconds": lambda board: [self.binary, "view", self.scenario(board, 400)],
            "view, a match": lambda board: [self.binary, "view", self.scenario(board)],
        }
        for name, line in commands.items():
            yield (
                name,
                [1000 * median(self.seconds(*line(board)) for _ in range(REPEATS)) for board in ("ordinary", "swarm")],
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(ROOT / "target/release/threecrown"))
    with TemporaryDirectory() as folder:
        bench = Bench(parser.parse_args().bin, Path(folder), random.Random())
        tables = {
            "matches a second, on one thread and on two": bench.rates(),
            "ms a match, and the reference's": bench.beside_the_reference(),
            "ms, on an ordinary board and on a swarm": bench.latencies(),
        }
        for title, rows in tables.items():
            print(title)
            for name, figures in rows:
                print(f"  {name:40}", *(f"{figure:9.1f}" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
