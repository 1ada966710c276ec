"""Measures the viewer's pages of five-minute matches: their size, and the time to write and to open them.

Times are processor time, which other work on the machine disturbs least.
"""

import argparse
import json
import resource
import shutil
import subprocess
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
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
# Chromium goes on working for a while after it has opened a tab.
SETTLING_MS = 2000
# Returns once the arena's units have been painted.
PAINTED = """async () => {
    while (!document.querySelector(".arena .unit")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""


def run(*line: str | Path) -> str:
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def long_matches(binary: Path, board: list[str], folder: Path) -> Iterator[Path]:
    for number in count():
        replay = folder / f"{number}.json"
        replay.write_text(run(binary, "simulate", *board, "--replay", str(number)))
        if json.loads(run(binary, "run", replay, "--json"))["result"]["ticks"] >= FIVE_MINUTES:
            yield replay


def commands_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def browsers_seconds(browser: Browser) -> dict[int, float]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"]: process["cpuTime"] for process in processes}


def measure(binary: Path, replay: Path, browser: Browser) -> tuple[float, float, float]:
    start = commands_seconds()
    run(binary, "view", replay)
    writing, file = commands_seconds() - start, replay.with_suffix(".html")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.wait_for_timeout(SETTLING_MS)
        before = browsers_seconds(browser)
        page.goto(file.as_uri(), wait_until="commit")
        page.evaluate(PAINTED)
        opening = sum(seconds - before.get(process, 0) for process, seconds in browsers_seconds(browser).items())
    return file.stat().st_size / 1e6, writing, opening


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/threecrown"))
    binary = parser.parse_args().bin.resolve()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        for name, board in BOARDS.items():
            replays = islice(long_matches(binary, board, Path(folder)), MATCHES)
            figures = [measure(binary, replay, browser) for replay in replays]
            for what, values in zip(("MB", "s to write", "s to open"), zip(*figures, strict=True), strict=True):
                print(f"{name}: {median(values):.2f} {what}, at worst {max(values):.2f}")


if __name__ == "__main__":
    main()
