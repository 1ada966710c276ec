"""The manual's Python and the quick examples run as they are written."""

import inspect
import re

import gymnasium
import pytest

import threecrown
from helpers import ROOT, opened, python


@pytest.mark.parametrize(
    "page", ["README.md", "docs/start-python.md", "docs/python.md", "docs/environments.md", "docs/observations.md"]
)
def test_the_python_of_a_page_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    # Code that needs a cluster is fenced as `py`.
    programs = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    assert programs
    for program in programs:
        exec(program, {})


@pytest.mark.parametrize(("example", "words"), [("rollout_search", "winner: "), ("tournament", "Evolved Giant")])
def test_an_example_runs(example, words):
    done = python(ROOT / f"examples/python/{example}.py", text=True)
    assert done.returncode == 0, done.stderr
    assert words in done.stdout


def undocumented(names, page):
    text = (ROOT / "docs" / page).read_text()
    return {name for name in names if not re.search(rf"`(Battle\.)?{name}[`(]", text)}


def test_the_manual_names_every_key_and_column_of_an_observation():
    columns = [name for names in threecrown.COLUMNS.values() for name in names]
    assert not undocumented([*opened().observe("blue", planes=True), *columns], "observations.md")


def test_the_manual_names_every_setting_and_key_of_the_info():
    _, info = gymnasium.make("threecrown/Battle-v0").reset()
    shared = inspect.signature(threecrown.BatchSettings).parameters.keys()
    own = inspect.signature(threecrown.Settings).parameters.keys() - shared
    assert not undocumented(shared, "python.md")
    assert not undocumented([*own, *info], "environments.md")


def test_the_manual_names_every_member_of_a_battle():
    members = [name for name in vars(threecrown.Battle) if not name.startswith("_")]
    assert not undocumented([*members, *opened().units()], "python.md")


def test_the_stub_matches_the_native_module():
    done = python("-m", "mypy.stubtest", "threecrown._native", "--mypy-config-file", "pyproject.toml", cwd=ROOT)
    assert done.returncode == 0, done.stdout.decode()
