"""Better decks, advice, reviews and counters."""

import json

import pytest

import threecrown

HOG = "Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap"
BLUNDER = {
    "ticks": 400,
    "shuffle": False,
    "decks": {"blue": "Rocket, Cannon, Knight, Archers, Zap, Miner, Bats, Skeletons", "red": "Hog 2.6"},
    "plays": [{"tick": 200, "side": "blue", "card": "Rocket", "x": 8.5, "y": 20.5}],
}


def test_improve_keeps_to_a_profile_and_to_its_options(tmp_path):
    cards = [{"name": name, "level": 11} for name in [*HOG.split(", "), "Valkyrie", "Golem"]]
    (tmp_path / "me.json").write_text(json.dumps({"currentDeck": cards[:8], "cards": cards, "kingTowerLevel": 11}))
    settings = {"against": "Log Bait", "agent": "heuristic", "avoid": ["Knight", "Golem"]}
    result = threecrown.improve(None, 100, profile=str(tmp_path / "me.json"), **settings)
    assert [(swap["out"], swap["in"]) for swap in result["swaps"]] == [("Knight", "Valkyrie")]
    assert result == threecrown.improve(tmp_path / "me.json", 100, **settings)
    assert result["worst_matchups"][0]["name"] == "Log Bait"
    with pytest.raises(ValueError, match="Golem is to be kept"):
        threecrown.improve(HOG, keep="Golem")
    with pytest.raises(ValueError, match="deck: give one deck"):
        threecrown.improve("presets")


def test_compare_takes_decks_beside_players():
    result = threecrown.compare(HOG.split(", "), "hog-cycle", 2, against="Log Bait", agent="heuristic")
    assert (result["a"]["agent"], result["a"]["deck"], result["b"]["agent"]) == (
        "heuristic",
        HOG.split(", "),
        "hog-cycle",
    )
    with pytest.raises(ValueError, match="a is a deck already"):
        threecrown.compare("Log Bait", "random", deck=HOG)


def test_a_scenario_and_its_battle_have_one_review():
    review = threecrown.review(BLUNDER, "blue")
    assert review["mistakes"][0]["played"]["card"] == "Rocket"
    assert review == threecrown.review(threecrown.Battle.load(BLUNDER), "blue", threads=1)


def test_advice_takes_a_tick_and_what_is_known_of_the_enemy():
    assert threecrown.advise(BLUNDER, "red", tick=205, enemy_hand=["Cannon"])["tick"] == 205
    with pytest.raises(ValueError, match="would have 9 cards"):
        threecrown.advise(BLUNDER, "red", enemy_deck=["Golem"])
    with pytest.raises(ValueError, match="tick: a Battle has its own"):
        threecrown.advise(threecrown.Battle.load(BLUNDER), "red", tick=205)


def test_the_enemys_deck_may_be_a_file_and_a_faulty_hint_is_named(tmp_path):
    (tmp_path / "deck.txt").write_text("Log Bait")
    battle = threecrown.Battle.load({"ticks": 10, "decks": {"blue": HOG, "red": "Log Bait"}})
    from_file = threecrown.advise(battle, "blue", enemy_deck=tmp_path / "deck.txt")
    assert from_file == threecrown.advise(battle, "blue", enemy_deck="Log Bait")
    for name in ("enemy_deck", "enemy_hand"):
        with pytest.raises(ValueError, match=f"^{name}: .*did you mean Tesla"):
            threecrown.advise(battle, "blue", **{name: ["Tesal"]})


def test_counters_and_kills_take_lists_of_cards():
    answers = threecrown.counters(["Giant", "Musketeer"], deck=HOG)
    assert {answer["card"] for answer in answers["counters"]} == set(HOG.split(", "))
    assert [
        threecrown.kills("Fireball", ["Musketeer"], level=level, enemy_level=11)["hitters"][0]["hits"]
        for level in (11, 12)
    ] == [[2], [1]]
