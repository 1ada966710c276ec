import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import create_empty_array
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import threecrown
from helpers import GIANT, HOG, action, column, eager, opened, row, waits

ID = "threecrown/Battle-v0"
WORDS = ("side", "opponent", "result", "refusal")


def vector(count, **keys):
    return gymnasium.make_vec(ID, num_envs=count, **keys)


def run(envs, steps, seed=0):
    results = [envs.reset(seed=seed)]
    for _ in range(steps):
        results.append(envs.step(eager(results[-1][0])))
    return results


def hashes(envs):
    return [envs.battle(place).hash() for place in range(envs.num_envs)]


def without_words(value):
    """A native vector's infos leave these out when they are iterated."""
    if isinstance(value, dict):
        return {key: without_words(item) for key, item in value.items() if key not in WORDS}
    return type(value)(map(without_words, value)) if isinstance(value, list | tuple) else value


def until_an_end(envs):
    envs.reset(seed=0)
    while not (result := envs.step(np.zeros(envs.num_envs, int)))[2].any():
        pass
    return result


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_native_vector_gives_what_gymnasiums_loop_over_single_environments_does(mode):
    native = vector(3, ticks_per_step=100, autoreset_mode=mode)
    looped = vector(3, ticks_per_step=100, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert isinstance(native, threecrown.BattleVectorEnv)
    assert native.metadata["autoreset_mode"] == mode
    assert (native.observation_space, native.action_space) == (looped.observation_space, looped.action_space)

    own, theirs = (run(DictInfoToList(envs), 100) for envs in (native, looped))
    assert sum(result[2].sum() for result in own[1:]) > 3
    np.testing.assert_equal(own, without_words(theirs))


def test_in_next_step_mode_the_step_after_the_end_ignores_its_action_and_begins_anew():
    envs = vector(1, opponent_deck=GIANT)
    seen, rewards, _, _, infos = until_an_end(envs)
    assert (rewards[0], infos["result"][0], column(seen, "scalars", "enemy_crowns")[0]) == (-1, "loss", 3)

    seen, rewards, terminated, _, infos = envs.step([action(0, 3, 8)])
    assert (rewards[0], terminated[0], infos["tick"][0], infos["refusal"][0]) == (0, False, 0, None)
    assert column(seen, "scalars", "time")[0] == 0


def test_in_same_step_mode_the_ending_step_gives_the_new_match_and_the_end_in_its_info():
    seen, rewards, _, _, infos = until_an_end(vector(1, autoreset_mode="SameStep", opponent_deck=GIANT))
    assert (rewards[0], infos["tick"][0], column(seen, "scalars", "time")[0]) == (-1, 0, 0)
    assert column(infos["final_obs"][0], "scalars", "enemy_crowns") == 3
    assert infos["final_info"]["result"][0] == "loss"


def test_without_autoreset_only_the_chosen_battles_begin_anew():
    envs = vector(3, autoreset_mode=AutoresetMode.DISABLED)
    _, _, terminated, _, before = until_an_end(envs)
    with pytest.raises(RuntimeError, match="reset"):
        envs.step([0, 0, 0])
    _, infos = envs.reset(options={"reset_mask": terminated})
    assert 0 < terminated.sum() < 3
    assert infos["tick"].tolist() == np.where(terminated, 0, before["tick"]).tolist()


def test_gymnasiums_statistics_see_whole_episodes():
    *_, infos = until_an_end(RecordEpisodeStatistics(vector(1)))
    assert (infos["episode"]["r"][0], infos["episode"]["l"][0]) == (-1, -(-infos["tick"][0] // 10))


def test_one_seed_varies_the_deals_between_battles_and_episodes_and_repeats_them_all():
    def deals(seed):
        envs = vector(8, deck=HOG, opponent_deck=HOG, ticks_per_step=10_000, autoreset_mode="SameStep")
        first, second = envs.reset(seed=seed)[0], envs.step([0] * 8)[0]
        return [tuple(hand) for seen in (first, second) for hand in column(seen, "hand", "card")]

    assert len(set(deals(5))) == 16
    assert deals(5) == deals(5) != deals(500)


@pytest.mark.parametrize("opponent", ["heuristic", None, ["random", eager]])
def test_results_are_the_same_byte_for_byte_on_any_threads(opponent):
    def record(threads):
        envs = vector(32, threads=threads, opponent=opponent, ticks_per_step=100, tower_damage_reward=1)
        steps = run(envs, 65)[1:]
        arrays = [array for seen, rewards, ends, *_ in steps for array in (*seen.values(), rewards, ends)]
        return [array.tobytes() for array in arrays], envs.battle(15).hash()

    first, *others = map(record, [1, 4, 1, 4])
    assert all(other == first for other in others)


def parallel_work(envs):
    run(envs, 20)
    scores = opened().rollouts("blue", range(64), samples=1, threads=2)["score"]
    return hashes(envs), threecrown.simulate(HOG, GIANT, 64, blue_agent="random", threads=2)["hash"], scores.tobytes()


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_forked_child_finishes_with_the_same_results():
    envs = vector(64, threads=2)
    expected = parallel_work(envs)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(parallel_work(envs)), daemon=True)
    child.start()
    assert results.get(timeout=60) == expected
    child.join()


def test_what_was_returned_does_not_change_and_is_the_callers_to_change():
    envs = vector(4, planes=True)
    kept = run(envs, 15)[-1]
    copies = copy.deepcopy(kept)
    later = run(envs, 15, seed=9)
    np.testing.assert_equal(kept, copies)

    for array in later[-1][0].values():
        array.fill(0)
    np.testing.assert_equal(run(envs, 15)[-1], copies)


def test_observations_go_to_the_callers_buffers_on_request():
    envs, twin = vector(4), vector(4)
    out = create_empty_array(envs.single_observation_space, 4, np.ones)
    assert envs.reset(seed=0, out=out)[0] is out
    for expected in run(twin, 30)[1:]:
        np.testing.assert_equal(envs.step(eager(out), out=out), expected)


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda out: out.pop("hand"), ValueError),
        (lambda out: out.update(extra=np.zeros(1)), ValueError),
        (lambda out: out.update(hand=out["hand"].astype(float)), TypeError),
        (lambda out: out.update(hand=out["hand"][:1]), ValueError),
        (lambda out: out.update(hand=np.asfortranarray(out["hand"])), ValueError),
        (lambda out: out["hand"].setflags(write=False), ValueError),
    ],
)
def test_a_buffer_that_does_not_fit_is_refused_before_any_battle_moves(spoil, error):
    envs = vector(2)
    out, _ = envs.reset(seed=0)
    spoil(out)
    with pytest.raises(error, match="out"):
        envs.step([0, 0], out=out)
    assert envs.battle().tick == 0


def test_self_play_has_two_rows_for_each_battle():
    envs = vector(4, opponent=None, tower_damage_reward=1)
    seen, rewards, _, _, infos = run(envs, 100)[-1]
    assert infos["side"].tolist() == ["blue", "red"] * 2
    assert rewards[::2].tolist() == (-rewards[1::2]).tolist()
    np.testing.assert_equal(row(seen, 3), envs.battle(1).observe("red"))
    with pytest.raises(ValueError, match="together"):
        envs.reset(options={"reset_mask": np.array([True, False, False, False])})
    with pytest.raises(ValueError, match="self-play"):
        envs.set_opponent("random")


def test_a_policy_gets_all_its_battles_in_one_call_from_the_opponents_seat():
    calls = []
    envs = vector(20, opponent=[lambda seen: calls.append(seen) or waits(seen), "random"], side="blue")
    _, infos = envs.reset(seed=0)
    places = np.flatnonzero(infos["opponent"] == "<lambda>")
    expected = [envs.battle(place).observe("red") for place in places]
    envs.step(np.zeros(20, int))

    (seen,) = calls
    assert 1 < len(places) < 20
    np.testing.assert_equal([row(seen, place) for place in range(len(seen["hand"]))], expected)


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        (lambda seen: 1 / 0, ZeroDivisionError, "division"),
        (lambda seen: [0], ValueError, r"<lambda>: the shape is \(1,\), not \(2,\)"),
        (lambda seen: [0.0, 0.0], TypeError, "float64"),
    ],
)
def test_a_failing_policy_raises_and_leaves_the_battles_as_they_were(policy, error, words):
    envs = vector(2, opponent=policy)
    envs.reset(seed=0)
    with pytest.raises(error, match=words):
        envs.step([0, 0])
    assert envs.battle().tick == 0


@pytest.mark.parametrize("opponent", [None, ["heuristic", eager]])
def test_a_pickled_vector_goes_on_as_the_original(opponent):
    envs = vector(6, opponent=opponent, ticks_per_step=100)
    seen = run(envs, 0)[-1][0]
    while not (result := envs.step(eager(seen)))[2].any():
        seen = result[0]
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(30):
        actions = eager(result[0])
        np.testing.assert_equal(twin.step(actions), result := envs.step(actions))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: vector(0), "num_envs"),
        (lambda: vector(10**9), "num_envs"),
        (lambda: vector(3, opponent=None), "odd"),
        (lambda: vector(2, opponent=None, side="red"), "side"),
        (lambda: vector(2, threads=0), "threads"),
        (lambda: vector(2, autoreset_mode="Never"), "Never"),
        (lambda: vector(2).reset(seed=[1]), "seed"),
        (lambda: vector(2).reset(options={"reset_mask": [1, 0]}), "reset_mask"),
        (lambda: vector(2).step([0, 0, 0]), "shape"),
    ],
)
def test_bad_input_raises_and_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
