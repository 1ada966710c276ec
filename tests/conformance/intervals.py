#!/usr/bin/env python3
"""Measures how often a tournament's 95% intervals hold the true win rate, for ten decks that differ by one card.

The mean over all the seeds stands for the truth.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

SEVEN = "Hog Rider, Musketeer, Cannon, Ice Golem, Skeletons, Fireball, The Log"
EIGHTH = "Ice Spirit, Fire Spirit, Electro Spirit, Heal Spirit, Bats, Goblins, Spear Goblins, Bomber, Knight, Archers"


def coverage(records_by_seed: list[list[Any]]) -> float:
    holds = []
    for records in zip(*records_by_seed, strict=True):
        truth = mean(record["win_rate"] for record in records)
        holds += [low <= truth <= high for low, high in (record["win_rate_interval"] for record in records)]
    return mean(holds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True)
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--matches", default="20", help="for each pair")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "decks.txt")
        file.write_text("".join(f"{SEVEN}, {card}\n" for card in EIGHTH.split(", ")))
        line = [args.bin, "tournament", str(file), "--matches", args.matches, "--json", "--seed"]
        results = [json.loads(subprocess.check_output([*line, str(seed)])) for seed in range(args.seeds)]
    decks = [sorted(result["decks"], key=lambda deck: deck["cards"]) for result in results]
    pairs = [[cell for place, row in enumerate(result["matrix"]) for cell in row[:place]] for result in results]
    print(f"decks {coverage(decks):.1%}, pairs {coverage(pairs):.1%}")


if __name__ == "__main__":
    main()
