"""Opens the pages in each browser under test."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from . import browsers
from .reading import HOG_AT_THE_BRIDGE

expect.set_options(timeout=browsers.PATIENCE_MS)


@pytest.fixture(scope="package", params=browsers.chosen())
def browser(request):
    with sync_playwright() as playwright:
        browser = browsers.launch(playwright, request.param)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if that logs anything, throws, or asks for anything but itself."""
    context, faults = browser.new_context(offline=True, reduced_motion="reduce"), []
    context.set_default_timeout(browsers.PATIENCE_MS)

    def visit(file, fragment="", width=1280, height=800):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.goto(f"{file.as_uri()}#{fragment}")
        assert faults == []
        page.locator(".arena, iframe, footer").first.wait_for()
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture(scope="package")
def folder(tmp_path_factory, browser):
    return tmp_path_factory.mktemp(browser.browser_type.name)


@pytest.fixture(scope="package")
def command(folder):
    """Runs `threecrown` in the folder, and returns its output."""

    def command(*arguments, status=0):
        line = [sys.executable, "-m", "threecrown", *map(str, arguments)]
        done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done.stdout

    return command


@pytest.fixture
def watch(folder, command, visit, request):
    """Opens the page of a scenario at a tick."""

    def watch(scenario, tick, **window):
        file = folder / f"{request.node.originalname}.json"
        file.write_text(json.dumps(scenario))
        command("view", file)
        return visit(file.with_suffix(".html"), f"tick={tick}", **window)

    return watch


@pytest.fixture(scope="package")
def match(folder, command):
    """The page of a whole match, whose replay is `match.json`."""
    decks = ["--blue", "Giant Skeleton Clone", "--red", "Log Bait"]
    command("simulate", *decks, "--replay", 0, "--out", "match.json", "--html", "match.html")
    return folder / "match.html"


@pytest.fixture(scope="package")
def matchup(folder, command):
    command("simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--matches", 6, "--html", "matchup.html")
    return folder / "matchup.html"


@pytest.fixture(scope="package")
def league(folder, command):
    """The page of a tournament between a script, a plain deck and one with forms and a tower troop."""
    (folder / "hasty.crown").write_text("deck Hog 2.6\nplay Hog Rider at bridge\nplay Cannon at back if elixir > 10\n")
    fancy = "evo Knight, hero Ice Golem, Giant, Archers, Arrows, Cannon, Bats, Zap, Cannoneer"
    (folder / "rivals.txt").write_text(f"Fancy: {fancy}\nPlain: Log Bait\n")
    command("tournament", "hasty.crown", "rivals.txt", "--matches", 4, "--html", "rivals.html")
    return folder / "rivals.html"


@pytest.fixture(scope="package")
def advice(folder, command):
    command("advise", HOG_AT_THE_BRIDGE, "--side", "blue", "--html", "defence.html")
    return folder / "defence.html"
