"""Game versions, and stored matches that go otherwise than recorded. The figures are those of the game's data."""

import json
import pickle

import pytest

import threecrown
from helpers import DEARER_KNIGHT, GIANT, HOG, LOCKOUT
from threecrown import Battle, BattleEnv, BattleVectorEnv, Cards, Diverged

OLD = "15.535"


def ghost_hitpoints(cards):
    return cards.figures("Royal Ghost")["units"][0]["hitpoints"]


def played(**keywords):
    battle = Battle(HOG, GIANT, **keywords)
    battle.step(600, blue="heuristic", red="heuristic")
    return battle


def with_a_wrong_checkpoint(replay):
    """As if a corrected rule first showed in the hash of second 12."""
    first = json.loads(replay)["checkpoints"].split()
    return replay.replace(first[5], "00000000")


def test_every_entry_point_takes_a_game_version():
    assert [ghost_hitpoints(Cards()), ghost_hitpoints(Cards(game="15.535.29"))] == [1152, 1210]
    assert [Battle().game, Battle(game=OLD).game, Battle.load({"ticks": 1}, game=OLD).game] == ["16.635", OLD, OLD]
    assert threecrown.simulate(HOG, GIANT, 1, game=OLD)["game"] == OLD
    assert threecrown.tournament([HOG, GIANT], 1, game=OLD)["game"] == OLD
    assert threecrown.advise({"ticks": 1}, "blue", game=OLD)["game"] == OLD
    for env in BattleEnv(game=OLD), BattleVectorEnv(2, game=OLD), threecrown.parallel_env(game=OLD):
        copy = pickle.loads(pickle.dumps(env))
        assert (copy.settings.game, ghost_hitpoints(copy.battle().cards)) == (OLD, 1210)


@pytest.mark.parametrize("cards", [DEARER_KNIGHT, Cards(DEARER_KNIGHT), Cards(DEARER_KNIGHT, game=OLD)])
def test_overlays_are_laid_over_the_version(cards):
    own = Battle(cards=cards, game=OLD).cards
    assert (ghost_hitpoints(own), own.figures("Knight")["elixir"]) == (1210, 4)


def test_a_clash_of_versions_is_refused():
    for clash in (
        lambda: Battle(cards=Cards(game=OLD), game="16.635"),
        lambda: Battle.load({"game": OLD}, game="16.635"),
        lambda: Battle.load({"game": OLD}, cards=Cards(game="16.635")),
        lambda: Battle(game="14"),
    ):
        with pytest.raises(ValueError, match=r"(?=.*15\.535)(?=.*16\.635)"):
            clash()


def test_a_replay_and_a_pickle_bring_their_own_cards():
    battle = played(cards=DEARER_KNIGHT, game=OLD)
    for again in Battle.load(json.loads(battle.replay())), pickle.loads(pickle.dumps(battle)):
        assert (again == battle, again.game, again.cards.figures("Knight")["elixir"]) == (True, OLD, 4)


def test_a_replay_that_diverges_opens_only_on_request_and_stays_marked():
    replay = json.loads(with_a_wrong_checkpoint(played().replay()))
    with pytest.raises(Diverged, match="from second 10"):
        Battle.load(replay)
    with pytest.warns(UserWarning, match="from second 10"):
        early = Battle.load(replay, tick=200)
    assert Battle.load(json.loads(early.replay())).tick == 200

    with pytest.warns(UserWarning, match="from second 10"):
        battle = pickle.loads(pickle.dumps(Battle.load(replay, verify=False)))
    with pytest.raises(Diverged, match="from second 10"):
        Battle.load(json.loads(battle.replay()))


def test_a_pickle_whose_past_diverges_stands_as_it_was_saved():
    battle = played()
    restore, (cards, snapshot, replay, *rest, _build) = battle.__reduce__()
    with pytest.warns(UserWarning, match="from second 10"):
        assert restore(cards, snapshot, with_a_wrong_checkpoint(replay), *rest, "of another release") == battle


def test_a_pickle_goes_on_to_the_same_replay_as_its_original():
    battle = played()
    copy = pickle.loads(pickle.dumps(battle))
    for each in battle, copy:
        each.step(333, blue="heuristic", red="heuristic")
    assert copy.replay() == battle.replay()
    assert Battle.load(json.loads(copy.replay())) == battle


def test_a_press_need_not_name_its_card():
    battle = Battle()
    battle.step(LOCKOUT)
    with pytest.raises(threecrown.Refused):
        battle.press("blue")
    battle.play("blue", "Monk", 9, 9)
    battle.step(40)
    battle.press("blue")
    assert "pressed" in [event["kind"] for event in battle.trace(1)]
