"""Prints the hashes of the batches in a file, as the Python package plays them on so many threads."""

import sys
from pathlib import Path

import threecrown

lines, threads = Path(sys.argv[1]).read_text().splitlines(), int(sys.argv[2])
for agent, matches, delay in [("random", 7, 0), ("learned", 2, 21)]:
    for seed, line in enumerate(lines, start=1):
        _, blue, red = line.split(" | ")
        settings = {"blue_agent": agent, "red_agent": agent, "seed": seed, "threads": threads, "command_delay": delay}
        print(threecrown.simulate(blue, red, matches, **settings)["hash"])
