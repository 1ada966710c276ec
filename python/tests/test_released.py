"""What release 0.1.0 pickled still opens. The files, and the hashes that are expected of them, are that release's."""

import json
import pickle
import warnings

import pytest

from helpers import ROOT
from threecrown import Battle, Diverged


def load(name):
    """The pickle, and whether it says that corrected rules make its past go otherwise."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", ".*does not end as recorded")
        return pickle.loads((ROOT / "tests/fixtures/0.1.0" / f"{name}.pickle").read_bytes()), bool(caught)


def test_a_battle_opens_with_its_figures_its_overlay_its_waiting_play_and_its_past():
    battle, has_diverged = load("battle")
    assert (battle.hash(), battle.game) == ("8ccfa2ddcd2307e6", "release-0.1.0")
    assert battle.cards.figures("Knight")["elixir"] == 4
    assert [play["ticks_left"] for play in battle.waiting("blue")] == [21]
    replay = json.loads(battle.replay())
    if has_diverged:
        with pytest.raises(Diverged):
            Battle.load(replay)
    else:
        assert Battle.load(replay).hash() == battle.hash()


def test_a_redrawn_battle_opens_and_plays_on():
    battle, _ = load("redrawn")
    tick = battle.tick
    battle.step(200)
    assert (battle.game, battle.tick) == ("release-0.1.0", tick + 200)


def test_an_environment_opens_with_its_figures_and_its_delay_and_says_if_it_stands_elsewhere():
    env, has_diverged = load("environment")
    assert (env.settings.game, env.settings.command_delay) == ("release-0.1.0", 0)
    assert has_diverged == (env.battle().hash() != "df3db6cd6eb01ca7")
    tick = env.battle().tick
    env.step(0)
    assert env.battle().tick == tick + 10
