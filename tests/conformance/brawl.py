#!/usr/bin/env python3
"""Times the product and the reference engine on fights of three Skeleton Armies a side at one bridge, no two alike."""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

import product
from corpus import Json
from engine import SIDES, Replay
from race import Lane, time_product

FIGHTS = 1000
REFERENCE_FIGHTS = 60
#: The engines take many turns, so that a change in the machine's load meets both alike.
ROUNDS = 6
#: The armies are down by the first tick, and most of them are dead by the last.
FIRST_TICK, LAST_TICK = 103, 220


def fight(seed: int) -> Json:
    dice = random.Random(seed)
    plays = [
        {
            "tick": tick,
            "side": side,
            "card": "Skeleton Army",
            "x": dice.randint(2, 5) + 0.5,
            "y": dice.choice(rows) + 0.5,
        }
        for tick in range(FIRST_TICK - 3, FIRST_TICK)
        for side, rows in zip(SIDES, ((12, 13, 14), (17, 18, 19)), strict=True)
    ]
    return {"seed": seed, "ticks": LAST_TICK, "plays": plays}


def reference_seconds(scenario: Json) -> float:
    """Only the stepping of the fight is timed."""
    replay = Replay(scenario)
    replay.advance(FIRST_TICK)
    if replay.refusals:
        raise SystemExit(replay.refusals[0])
    start = time.process_time()
    replay.battle.step([], LAST_TICK - FIRST_TICK)
    return time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, metavar="PATH", help="a release build of the product")
    parser.add_argument("--min-ratio", type=float, default=0.0, metavar="R", help="exit with status 1 below this")
    args = parser.parse_args()

    fights, lane, seconds = [fight(seed) for seed in range(FIGHTS)], Lane(), 0.0
    with tempfile.TemporaryDirectory() as directory:
        files = [product.write_scenario(Path(directory), str(fight["seed"]), fight) for fight in fights]
        for turn in range(ROUNDS):
            seconds += sum(map(reference_seconds, fights[turn:REFERENCE_FIGHTS:ROUNDS]))
            if any(result["refused"] for result in time_product(args.bin, files, lane).values()):
                raise SystemExit("the product refused a play")
    # All of the product's process counts against the ticks of the fights.
    ours, theirs = (
        1e6 * total / count / (LAST_TICK - FIRST_TICK)
        for total, count in ((lane.seconds, lane.matches), (seconds, REFERENCE_FIGHTS))
    )
    print(f"µs a tick: product {ours:.1f}, reference {theirs:.1f}, ratio {theirs / ours:.1f}")
    return int(theirs / ours < args.min_ratio)


if __name__ == "__main__":
    sys.exit(main())
