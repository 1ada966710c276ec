"""Serves the playable arena in both of its forms."""

import contextlib
import functools
import http.server
import os
import subprocess
import sys
import threading

import pytest

from ..browsers import PATIENCE_MS
from .player import Player


@contextlib.contextmanager
def served(*arguments):
    """The address that a Python process prints first."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package", params=["server", "site"])
def address(request):
    if request.param == "server":
        with served("-m", "threecrown", "play", "--no-open", "--port", "0") as address:
            yield address
        return
    if "SITE" not in os.environ:
        pytest.skip("SITE does not name a folder that tools/site has built")
    folder, name = os.path.split(os.path.abspath(os.environ["SITE"]))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{name}/"  # A host's site is seldom at its root.
        server.shutdown()


@pytest.fixture
def sit(browser):
    """Opens an address as a new visitor. The test fails if the page throws, or asks another host for anything."""
    contexts, faults = [], []

    def sit(address, width=1280, height=800, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page, origin = contexts[-1].new_page(), "/".join(address.split("/")[:3])
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on(
            "request", lambda request: request.url.startswith((origin, "data:", "blob:")) or faults.append(request.url)
        )
        return Player(page, address)

    yield sit
    for context in contexts:
        context.close()
    assert faults == []
