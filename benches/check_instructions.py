#!/usr/bin/env python3
"""Counts the benchmarks' instructions, and fails if any count is over 3% above the stored one."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

STORED = Path(__file__).resolve().with_name("instructions.json")
GREATEST_RISE = 0.03


def measure() -> dict[str, int]:
    command = ["cargo", "bench", "--bench", "instructions", "--", "--output-format=json"]
    run = subprocess.run(command, cwd=STORED.parents[1], stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit("error: the benchmarks did not run; they need valgrind and iai-callgrind-runner 0.16.1")
    counts = {}
    for summary in map(json.loads, run.stdout.splitlines()):
        metrics = summary["profiles"][0]["summaries"]["total"]["summary"]["Callgrind"]["Ir"]["metrics"]
        # "Both" pairs this run's count with that of the run before.
        count = metrics["Both"][0] if "Both" in metrics else metrics["Left"]
        counts[f"{summary['function_name']}/{summary['id']}"] = count["Int"]
    return counts


def compare(counts: dict[str, int], stored: dict[str, int]) -> bool:
    """Prints a line for each benchmark, and returns whether all pass."""
    passed = True
    for name in stored | counts:
        if counts.get(name) and stored.get(name):
            rise = counts[name] / stored[name] - 1
            holds = rise <= GREATEST_RISE
            detail = f"{counts[name]:>15,} {rise:+8.2%}"
        else:
            holds = False
            detail = "has no stored count" if counts.get(name) else "was not measured"
        print(f"{'ok' if holds else 'FAILED':7}{name:28}{detail}")
        passed &= holds
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help=f"rewrite {STORED.name} with the present counts")
    update = parser.parse_args().update

    counts = measure()
    if update:
        STORED.write_text(json.dumps(counts, indent=2) + "\n")
        print(STORED.read_text(), end="")
    elif not compare(counts, json.loads(STORED.read_text())):
        sys.exit("error: the counts do not hold; if the change is meant, store them with --update")


if __name__ == "__main__":
    main()
