"""Drives the pages in the Chromium that is on the path."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "the tests of the pages need `chromium` on the path"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if that logs anything, throws, or asks for anything but itself."""
    context, faults = browser.new_context(offline=True, reduced_motion="reduce"), []
    context.set_default_timeout(15_000)

    def visit(file, fragment="", width=1280, height=800):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.goto(f"{file.as_uri()}#{fragment}")
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture(scope="package")
def command(folder):
    """Runs `threecrown` in the folder, and returns its output."""

    def command(*arguments):
        line = [sys.executable, "-m", "threecrown", *map(str, arguments)]
        done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return command


@pytest.fixture
def watch(folder, command, visit, request):
    """Opens the page of a scenario at a tick."""

    def watch(scenario, tick):
        file = folder / f"{request.node.originalname}.json"
        file.write_text(json.dumps(scenario))
        command("view", file)
        return visit(file.with_suffix(".html"), f"tick={tick}")

    return watch
