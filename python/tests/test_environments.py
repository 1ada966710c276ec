import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import threecrown
from helpers import DEARER_KNIGHT, GIANT, HOG, ROOT, action, column, decks_of, eager, eager_one, python, waits
from threecrown import BattleEnv

ID = "threecrown/Battle-v0"


def play_on(env, steps=10_000):
    """All that an environment returns under one policy, until its match ends."""
    results = [env.step(0)]
    while not results[-1][2] and len(results) < steps:
        results.append(env.step(eager_one(results[-1][0])))
    return results


@pytest.mark.parametrize("keys", [{}, {"planes": True, "deck": "random", "opponent": ["random", eager]}])
def test_gymnasiums_checks_pass(keys):
    check_env(gymnasium.make(ID, **keys).unwrapped)


def test_pettingzoos_checks_pass():
    with pytest.warns(UserWarning, match="the only option of reset"):
        parallel_api_test(threecrown.parallel_env())
    parallel_seed_test(threecrown.parallel_env)


def test_waiting_loses_to_the_heuristic_and_only_the_last_step_is_rewarded():
    env = gymnasium.make(ID, opponent_deck=GIANT)
    _, info = env.reset(seed=0)
    assert (info["opponent"], info["tick"]) == ("heuristic", 0)
    for steps in range(1, 700):
        _, reward, terminated, truncated, info = env.step(0)
        if terminated:
            break
        assert (reward, truncated, info["tick"], info["result"]) == (0, False, 10 * steps, None)
    assert (reward, info["result"], info["crowns"], info["enemy_crowns"]) == (-1, "loss", 0, 3)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)


def test_shaped_rewards_add_up_to_the_damage_and_the_crowns():
    env = BattleEnv(deck=HOG, opponent=waits, side="red", tower_damage_reward=2, crown_reward=0.25)
    env.reset(seed=0)
    results = play_on(env)
    towers, full = env.battle().units(), 4824 + 2 * 3052
    left = towers["hp"][towers["tower"] & (towers["side"] == "blue")].sum()
    rewards = [reward for _, reward, *_ in results]
    assert sum(rewards) == pytest.approx(1 + 2 * (full - left) / full + 0.25 * results[-1][4]["crowns"], abs=1e-4)
    assert np.count_nonzero(rewards) > 10


def test_the_two_sides_of_a_parallel_environment_get_opposite_rewards():
    env = threecrown.parallel_env(deck=HOG, opponent_deck=GIANT, tower_damage_reward=1)
    seen, _ = env.reset(seed=0)
    assert decks_of(env.battle()) == {"blue": HOG, "red": GIANT}
    while env.agents:
        seen, rewards, terminated, _, infos = env.step({"blue": 0, "red": eager_one(seen["red"])})
        assert rewards["blue"] == -rewards["red"] <= 0
    assert terminated == {"blue": True, "red": True}
    assert [infos[side]["result"] for side in ("blue", "red")] == ["loss", "win"]
    with pytest.raises(RuntimeError, match="reset"):
        env.step({"blue": 0, "red": 0})


@pytest.mark.parametrize(
    ("steps", "number", "reason"),
    [(0, action(0, 3, 8), "opening seconds"), (10, action(0, 9, 16), "water"), (10, 2305, "button")],
)
def test_a_masked_action_is_a_wait_that_is_reported_with_its_reason(steps, number, reason):
    env = BattleEnv(deck="Giant, Knight, Archers, Goblins, Minions, Wizard, Bomber, Valkyrie")
    seen, _ = env.reset(seed=0)
    for _ in range(steps):
        seen, *_ = env.step(0)
    waiter = copy.deepcopy(env)

    assert not seen["action_mask"][number]
    assert reason in env.step(number)[4]["refusal"]
    assert waiter.step(0)[4]["refusal"] is None
    assert env.battle() == waiter.battle()
    assert env.step(0)[4]["refusal"] is None


@pytest.mark.parametrize(
    ("number", "error"),
    [(1.0, TypeError), (True, TypeError), ("1", TypeError), (None, TypeError), ([1], ValueError), (-1, ValueError)],
)
def test_an_action_of_the_wrong_type_shape_or_range_raises_and_changes_nothing(number, error):
    env = BattleEnv()
    env.reset(seed=0)
    with pytest.raises(error, match="action"):
        env.step(number)
    assert env.battle().tick == 0


def test_a_parallel_step_needs_an_action_for_each_side():
    env = threecrown.parallel_env()
    env.reset()
    with pytest.raises(ValueError, match="green"):
        env.step({"blue": 0, "green": 0})


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"oponent": "random"}, TypeError, "oponent"),
        ({"opponent": "randon"}, ValueError, "opponent.*randon"),
        ({"opponent": 3}, TypeError, "opponent"),
        ({"opponent": None}, ValueError, "self-play"),
        ({"opponent": {"random": -1}}, ValueError, "weight of random"),
        ({"opponent": {"random": float("nan")}}, ValueError, "weight of random"),
        ({"opponent": {"random": 0}}, ValueError, "above zero"),
        ({"opponent": "hog-cycle", "opponent_deck": GIANT}, ValueError, "opponent_deck: hog-cycle cannot play"),
        ({"opponent": "hog-cycle", "opponent_deck": "random"}, ValueError, "opponent_deck: hog-cycle cannot play"),
        ({"deck": ["Hog 2.6", "Log Biat"]}, ValueError, r"deck\[1\].*Log Biat"),
        ({"deck": HOG[:7]}, ValueError, "deck.*not 7"),
        ({"deck": []}, ValueError, "empty"),
        ({"side": "left"}, ValueError, "left"),
        ({"level": 0}, ValueError, "level"),
        ({"level": "11"}, TypeError, "level"),
        ({"mode": "draft"}, ValueError, "draft"),
        ({"command_delay": -1}, ValueError, "command_delay"),
        ({"command_delay": 201}, ValueError, "delay"),
        ({"ticks_per_step": 0}, ValueError, "ticks_per_step"),
        ({"entities": 5}, ValueError, "entities"),
        ({"crown_reward": float("inf")}, ValueError, "crown_reward"),
        ({"render_mode": "video"}, ValueError, "video"),
    ],
)
def test_a_bad_setting_raises_and_is_named(keys, error, words):
    with pytest.raises(error, match=words):
        BattleEnv(**keys)


def test_a_setting_applies_or_is_refused():
    env = BattleEnv(deck=HOG, command_delay=20, ticks_per_step=5, level=9, mode="ramp-up", cards=DEARER_KNIGHT)
    with pytest.raises(AttributeError, match="command_delay"):
        env.command_delay = 0
    with pytest.raises(ValueError, match="command_delay"):
        env.reset(options={"command_delay": 0})

    env.reset(seed=0)
    seen, _, _, _, info = env.step(0)
    battle = env.battle()
    assert env.settings.command_delay == battle.command_delay == 20
    assert (info["tick"], battle.mode, battle.cards.figures("Knight")["elixir"]) == (5, "ramp-up", 4)
    assert set(column(seen, "deck", "level")) == {9}


def episodes(env, count):
    env.reset(seed=0)
    for _ in range(count):
        _, info = env.reset()
        decks = decks_of(env.battle())
        yield info, decks.pop(info["side"]), *decks.values()


def test_decks_are_fixed_drawn_from_a_list_or_random_and_seats_vary():
    drawn = list(episodes(BattleEnv(deck=[HOG, GIANT], opponent_deck=HOG), 30))
    assert {tuple(deck) for _, deck, _ in drawn} == {tuple(HOG), tuple(GIANT)}
    assert all(deck == HOG for _, _, deck in drawn)
    assert {info["side"] for info, _, _ in drawn} == {"blue", "red"}

    drawn = list(episodes(BattleEnv(deck="random", opponent_deck="random-base", side="red"), 30))
    assert len({tuple(deck) for _, deck, _ in drawn}) == 30
    assert any(card.startswith("evo ") for _, deck, _ in drawn for card in deck)
    assert all(set(deck) <= set(threecrown.Cards().names) for _, _, deck in drawn)
    assert {info["side"] for info, _, _ in drawn} == {"red"}


def test_opponents_are_drawn_by_weight():
    env = BattleEnv(opponent={"random": 3, eager: 1, "search": 0})
    counts = Counter(info["opponent"] for info, _, _ in episodes(env, 400))
    assert counts == {"random": pytest.approx(300, abs=30), "eager": pytest.approx(100, abs=30)}


def test_a_new_pool_and_new_decks_wait_for_the_next_episode():
    env = BattleEnv(opponent="random", deck=HOG, side="blue")
    env.reset(seed=0)
    env.set_opponent("heuristic")
    env.set_decks(GIANT, GIANT)
    with pytest.raises(ValueError, match="heuristics"):
        env.set_opponent("heuristics")
    assert (env.step(0)[4]["opponent"], decks_of(env.battle())["blue"]) == ("random", HOG)
    assert (env.reset()[1]["opponent"], decks_of(env.battle())["blue"]) == ("heuristic", GIANT)
    assert env.settings.opponent == "heuristic"


def test_a_script_plays_its_own_deck_and_goes_with_a_pickle(tmp_path):
    script = tmp_path / "mine.crown"
    script.write_text((ROOT / "scripts/golem.crown").read_text())
    env = BattleEnv(opponent=script, side="blue")
    env.reset(seed=0)
    play_on(env, 60)
    script.unlink()
    assert "Golem" in decks_of(env.battle())["red"]
    np.testing.assert_equal(play_on(pickle.loads(pickle.dumps(env))), play_on(env))


@pytest.mark.parametrize("opponent", ["random", "heuristic", eager])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_as_the_original_into_later_episodes(opponent, clone):
    env = gymnasium.make(ID, opponent=opponent, deck="Splashyard", command_delay=12)
    env.reset(seed=2)
    play_on(env, 80)
    env.unwrapped.set_opponent("random")
    twin = clone(env)
    np.testing.assert_equal(play_on(twin), play_on(env))
    np.testing.assert_equal((twin.reset(), play_on(twin, 40)), (env.reset(), play_on(env, 40)))


def test_a_pickled_environment_goes_on_in_another_process():
    env = BattleEnv()
    env.reset(seed=2)
    play_on(env, 80)
    program = (
        "import pickle, sys; from test_environments import play_on; env = pickle.load(sys.stdin.buffer);"
        "play_on(env); print(env.battle().hash())"
    )
    done = python("-c", program, input=pickle.dumps(env), cwd=ROOT / "python/tests")
    play_on(env)
    assert done.stdout.decode().strip() == env.battle().hash()


def test_environments_without_a_seed_differ():
    assert len({BattleEnv().battle().hash() for _ in range(5)}) == 5
