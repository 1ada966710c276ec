"""Prints the hashes of the batches in a file, as the Python package plays them on so many threads."""

import sys
from pathlib import Path

import threecrown

for seed, line in enumerate(Path(sys.argv[1]).read_text().splitlines(), start=1):
    _, blue, red = line.split(" | ")
    agents = {"blue_agent": "random", "red_agent": "random"}
    print(
        threecrown.simulate(blue, red, matches=7, seed=seed, threads=int(sys.argv[2]), command_delay=0, **agents)[
            "hash"
        ]
    )
