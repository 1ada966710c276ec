import numpy as np
import pandas as pd
import pytest

import threecrown
from helpers import FIRST_BUTTON, GIANT, HOG, ROOT, action, command, opened, waits

POSITION = ROOT / "examples/scenarios/hog-at-the-bridge.json"


def test_rollouts_measure_each_candidate_and_report_those_that_are_refused():
    battle = opened(None, None)
    candidates = [0, ("Fireball", 3.5, 25.5), ("Knight", 3.5, 25.5), action(0, 3, 8)]
    table = pd.DataFrame(battle.rollouts("blue", candidates, agent=None, enemy_agent=None))

    np.testing.assert_equal(table.tower_damage_dealt.values, [0, 3052 - 2893, np.nan, np.nan])
    assert table.refusal.notna().tolist() == [False, False, True, True]
    assert table.score.idxmax() == 1


def test_a_candidate_may_be_what_describe_gives_as_a_tuple_or_a_list():
    battle = opened(["Golden Knight", *HOG[1:]], start={"blue": {"elixir": 10}})
    battle.play("blue", "Golden Knight", 3.5, 14.5)
    battle.step(60)
    numbers = [0, FIRST_BUTTON, action(1, 3, 8)]
    described = [battle.describe("blue", number) for number in numbers]
    assert described == [None, ("Golden Knight",), ("Musketeer", 3.5, 8.5)]

    scores = battle.rollouts("blue", numbers, samples=1)["score"].tolist()
    assert len(set(scores)) == 3
    for candidates in (described, [one and list(one) for one in described]):
        assert battle.rollouts("blue", candidates, samples=1)["score"].tolist() == scores


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"candidates": [("Knight", 3.5)]}, TypeError, r"candidates: give .*\(card, x, y\)"),
        ({"batch_size": 8}, ValueError, "batch_size: it is for policies"),
        ({"batch_size": -3, "agent": waits}, ValueError, "batch_size: .*at least one"),
        ({"enemy_deck": "random"}, ValueError, "enemy_deck.*draws no decks"),
    ],
)
def test_bad_input_to_rollouts_is_named(keys, error, words):
    with pytest.raises(error, match=words):
        opened().rollouts("blue", **keys)


def test_rollouts_try_every_legal_action_by_default_alike_on_any_threads():
    battle = opened()
    one, three = (battle.rollouts("red", ticks=40, samples=1, threads=threads) for threads in (1, 3))
    assert one["candidate"] == np.flatnonzero(battle.legal_mask("red")).tolist()
    np.testing.assert_equal(one, three)


def test_rollouts_follow_the_seed_and_not_the_enemys_unseen_cards():
    def scores(red, seed):
        return opened(HOG, red).rollouts("blue", [0, action(0, 3, 14)], seed=seed)["score"].tolist()

    assert scores(GIANT, 1) == scores("Log Bait", 1) != scores(GIANT, 2)


def test_advice_is_that_of_the_command():
    advice = threecrown.advise(POSITION, "blue", seed=4)
    assert advice == command("advise", POSITION, "--side", "blue", "--seed", 4)
    assert pd.DataFrame(advice["ranking"]).gain.is_monotonic_decreasing


def test_there_is_no_advice_after_the_end():
    battle = opened()
    battle.step(10_000)
    with pytest.raises(ValueError, match="over"):
        threecrown.advise(battle, "blue")
