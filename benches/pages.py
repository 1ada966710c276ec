"""Measures the viewer's pages of five-minute matches: their size, and the time to write and to open them."""

import argparse
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

FIVE_MINUTES = 6000
MATCHES = 5
SWARM = "evo Skeleton Army, Minion Horde, Goblin Gang, evo Bats, Barbarians, Guards, Witch, Tombstone"
BOARDS = {
    "ordinary": ["--blue", "Hog 2.6", "--red", "Log Bait"],
    "swarm": ["--blue", SWARM, "--red", SWARM, "--mode", "triple-elixir"],
}
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
# The milliseconds from the start of navigation until the arena's units have been painted.
PAINTED = """async () => {
    while (!document.querySelector(".arena .unit")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now();
}"""


def run(*line: str | Path) -> str:
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def long_matches(binary: Path, board: list[str], folder: Path) -> Iterator[Path]:
    for number in count():
        replay = folder / f"{number}.json"
        replay.write_text(run(binary, "simulate", *board, "--replay", str(number)))
        if json.loads(run(binary, "run", replay, "--json"))["result"]["ticks"] >= FIVE_MINUTES:
            yield replay


def measure(binary: Path, replay: Path, browser: Browser) -> tuple[float, float, float]:
    start = time.perf_counter()
    run(binary, "view", replay)
    writing, file = time.perf_counter() - start, replay.with_suffix(".html")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(file.as_uri(), wait_until="commit")
        return file.stat().st_size / 1e6, writing, page.evaluate(PAINTED) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/threecrown"))
    binary = parser.parse_args().bin.resolve()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        for name, board in BOARDS.items():
            replays = islice(long_matches(binary, board, Path(folder)), MATCHES)
            figures = [measure(binary, replay, browser) for replay in replays]
            size, writing, opening = map(max, zip(*figures, strict=True))
            print(f"{name}, at worst: {size:.2f} MB, written in {writing:.3f} s, opened in {opening:.2f} s")


if __name__ == "__main__":
    main()
