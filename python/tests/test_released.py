"""What release 0.1.0 pickled still opens. The files, and the hashes that are expected of them, are that release's."""

import json
import pickle

from helpers import ROOT
from threecrown import Battle


def load(name):
    return pickle.loads((ROOT / "tests/fixtures/0.1.0" / f"{name}.pickle").read_bytes())


def test_a_battle_opens_with_its_overlay_its_waiting_play_and_its_past():
    battle = load("battle")
    assert (battle.hash(), battle.cards.figures("Knight")["elixir"]) == ("8ccfa2ddcd2307e6", 4)
    assert [play["ticks_left"] for play in battle.waiting("blue")] == [21]
    battle.step(200)
    assert battle.hash() == "74d85c20f73347e9"
    assert Battle.load(json.loads(battle.replay()), cards=battle.cards) == battle


def test_a_redrawn_battle_opens():
    battle = load("redrawn")
    battle.step(200)
    assert battle.hash() == "4673a96ca2719ad9"


def test_an_environment_opens_with_its_delay_and_its_opponent_plays_on():
    env = load("environment")
    assert (env.battle().hash(), env.settings.command_delay) == ("df3db6cd6eb01ca7", 0)
    for _ in range(20):
        env.step(0)
    assert env.battle().hash() == "a14d36dcf0a32c31"
