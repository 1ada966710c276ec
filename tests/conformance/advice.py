#!/usr/bin/env python3
"""Scores `advise` on positions whose answers the rules prove.

In each of `positions.jsonl`, seconds are left and Red has no elixir. Blue loses if it waits, and wins with the written
answer. The advice is right if Blue wins with it too, and with no other play.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

TICKS_A_SECOND = 20
Play = tuple[str, float, float]


def ask(binary: str, command: str, scenario: dict[str, Any], *options: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "position.json")
        file.write_text(json.dumps(scenario))
        done = subprocess.run([binary, command, str(file), "--json", *options], capture_output=True, check=True)
    return json.loads(done.stdout)


def blue_wins(binary: str, scenario: dict[str, Any], plays: list[Play]) -> bool:
    start = scenario["start"]
    first = TICKS_A_SECOND * ((300 if start["overtime"] else 180) - int(start["clock"].removeprefix("0:")))
    timed = [
        {"tick": tick, "side": "blue", "card": card, "x": x, "y": y} for tick, (card, x, y) in enumerate(plays, first)
    ]
    return bool(ask(binary, "run", {**scenario, "plays": timed})["result"]["winner"] == "blue")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True)
    parser.add_argument("--min", type=int, default=0, help="fail with fewer right answers")
    args = parser.parse_args()

    right, slowest = 0, 0.0
    positions = [json.loads(line) for line in Path(__file__).with_name("positions.jsonl").read_text().splitlines()]
    for position in positions:
        scenario = {"decks": {"blue": position["start"]["blue"]["hand"]}, "start": position["start"]}
        if blue_wins(args.bin, scenario, []) or not blue_wins(args.bin, scenario, position["answer"]):
            sys.exit(f"{position['name']}: the rules do not prove its answer")
        started = time.perf_counter()
        best = ask(args.bin, "advise", scenario, "--side", "blue")["ranking"][0]
        slowest = max(slowest, time.perf_counter() - started)
        plays = [(step["card"], step["x"], step["y"]) for step in [best, *best["then"]] if step["action"] == "play"]
        is_right = blue_wins(args.bin, scenario, plays)
        right += is_right
        print(f"{'right' if is_right else 'WRONG'}  {position['name']}: {plays or 'wait'}")
    print(f"{right} of {len(positions)} are right, and the slowest took {slowest:.1f} s")
    sys.exit(right < args.min)


if __name__ == "__main__":
    main()
