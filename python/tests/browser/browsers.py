"""Finds or fetches a browser, and starts it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAMS = {"chromium": ["chromium", "chromium-browser", "google-chrome"], "firefox": ["firefox", "firefox-esr"]}
# How long any wait may last. It only ends a test that hangs: a debug build on a busy machine can be very slow.
PATIENCE_MS = 60_000
# These keep a browser from calling home.
QUIET = {
    "chromium": {
        "args": [
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]
    },
    "firefox": {"firefox_user_prefs": {"network.dns.disabled": True}},
}


def on_path(name):
    """A snap does not count, since it cannot read the tests' temporary files."""
    is_snap = Path("/snap/bin", name).exists()
    programs = [program for program in PROGRAMS[name] if not (is_snap and program.startswith(name))]
    return next(filter(None, map(shutil.which, programs)), None)


def chosen():
    """Those that `BROWSERS` names, or else the first on the path, or else Chromium."""
    names = os.environ.get("BROWSERS", "").split() or [next(filter(on_path, PROGRAMS), "chromium")]
    assert set(names) <= set(PROGRAMS), f"BROWSERS may name only {' and '.join(PROGRAMS)}"
    return names


def fetch(name):
    """Has Playwright download a browser. In a container, where this is root, Debian's package may stand in."""
    can_install = shutil.which("apt-get") and os.geteuid() == 0
    line = [sys.executable, "-m", "playwright", "install", "--only-shell", name]
    if subprocess.run(line + ["--with-deps"] * bool(can_install)).returncode != 0:
        assert can_install, f"Playwright cannot fetch {name}; install it, and put it on the path"
        package = {"chromium": "chromium", "firefox": "firefox-esr"}[name]
        subprocess.run(["apt-get", "install", "--yes", "--no-install-recommends", package], check=True)


def launch(playwright, name):
    if not on_path(name):
        fetch(name)
    program = on_path(name)
    # Playwright's usual protocol needs its own build of Firefox. This channel speaks WebDriver BiDi to Mozilla's.
    channel = "moz-firefox" if program and name == "firefox" else None
    return playwright[name].launch(executable_path=program, channel=channel, **QUIET[name])
