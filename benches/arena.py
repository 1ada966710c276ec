"""Measures the playable arena in headless Chromium, as the command serves it and as the static site.

These are times by the clock, so the machine should be idle.
"""

import argparse
import contextlib
import functools
import gzip
import http.server
import json
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pages import QUIET, SETTLING_MS
from playwright.sync_api import Browser, Page, sync_playwright

VISITS = 5
SECONDS = 8
# Golems and Royal Recruits outlast the measurement, and their enemies keep hitting them.
CROWD = {
    "decks": {"blue": "Golem, Royal Recruits", "red": "Golem, Royal Recruits"},
    "mode": "triple-elixir",
    "command_delay": 21,
    "start": {
        "tick": 200,
        "units": [
            {
                "side": side,
                "card": "Golem" if row < 2 else "Royal Recruits",
                "x": 1.5 + 1.5 * column,
                "y": y + way * row,
            }
            for side, y, way in [("blue", 14, -1.2), ("red", 18, 1.2)]
            for row in range(5)
            for column in range(11)
        ],
    },
}
# Over some seconds: the animation frames in each, the fewest units, and the time that the match's clock lost.
WATCH = """async seconds => {
    const [clock, start] = [document.querySelector(".clock"), await new Promise(requestAnimationFrame)];
    let [frames, units, shown, turns] = [0, Infinity, clock.textContent, []];
    for (let now = start; now < start + 1000 * seconds; now = await new Promise(requestAnimationFrame)) {
        frames += 1;
        if (clock.textContent === shown) continue;
        shown = clock.textContent;
        turns.push(now);
        units = Math.min(units, document.querySelectorAll(".arena .unit").length);
    }
    return [frames / seconds, units, turns.at(-1) - turns[0] - 1000 * (turns.length - 1)];
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def addresses(binary: Path, site: Path) -> Iterator[dict[str, str]]:
    handler = functools.partial(QuietHandler, directory=str(site))
    with (
        subprocess.Popen([binary, "play", "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True) as process,
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
    ):
        threading.Thread(target=server.serve_forever).start()
        try:
            assert process.stdout
            yield {"server": process.stdout.readline().strip(), "site": f"http://127.0.0.1:{server.server_port}/"}
        finally:
            process.kill()
            server.shutdown()


@contextlib.contextmanager
def new_tab(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.wait_for_timeout(SETTLING_MS)
        yield page


def seconds_to_a_match(browser: Browser, address: str) -> float:
    with new_tab(browser) as page:
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.get_by_role("button", name="Battle").click()
        page.locator(".arena .unit").first.wait_for()
        return time.perf_counter() - start


def watch_a_crowd(browser: Browser, address: str, opponent: str, scenario: Path) -> list[float]:
    with new_tab(browser) as page:
        page.goto(f"{address}#sandbox=")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open").click()
        chooser.value.set_files(scenario)
        page.locator(".unit.troop").first.wait_for()
        page.get_by_label("Opponent").select_option(opponent)
        page.wait_for_timeout(SETTLING_MS)
        page.get_by_role("button", name="Take over Blue").click()
        page.get_by_role("button", name="Resume").click()
        return list(page.evaluate(WATCH, SECONDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/threecrown"))
    parser.add_argument("--site", type=Path, default=Path("target/site"))
    args = parser.parse_args()
    size = sum(len(gzip.compress(file.read_bytes())) for file in args.site.iterdir())
    print(f"site: {size / 1e6:.2f} MB with gzip")
    with TemporaryDirectory() as folder, addresses(args.bin, args.site) as forms, sync_playwright() as playwright:
        scenario = Path(folder, "crowd.json")
        scenario.write_text(json.dumps(CROWD))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        for form, address in forms.items():
            print(f"{form}: {median(seconds_to_a_match(browser, address) for _ in range(VISITS)):.2f} s to a match")
            for opponent in ("learned", "expert"):
                rate, units, lost = watch_a_crowd(browser, address, opponent, scenario)
                print(f"{form}, {opponent}: {rate:.1f} frames a second, {units} units or more, {lost:.0f} ms lost")


if __name__ == "__main__":
    main()
