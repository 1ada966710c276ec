"""One set of settings, taken by every batch and every environment."""

import copy
import pickle
import sys
from collections import Counter

import gymnasium
import numpy as np
import pytest

from helpers import GIANT, HOG, action, column, decks_of, eager, opened, python, waits
from threecrown import Battle, BattleEnv, BattleVectorEnv, collect, compare, parallel_env, simulate, tournament

ID = "threecrown/Battle-v0"
#: Blue is two crowns ahead, with five seconds to go.
WON = {"clock": "0:05", "red": {"towers": {"left": 0, "right": 0}}}


def test_every_batch_takes_the_settings_and_waits_21_ticks_by_default():
    settings = {"level": 9, "mode": "double-elixir", "command_delay": 5, "start": WON}
    for play in (
        lambda **keys: simulate(HOG, GIANT, 2, **keys),
        lambda **keys: tournament([HOG, GIANT], 2, **keys),
        lambda **keys: compare("random", "heuristic", 1, deck=HOG, against=[GIANT], **keys),
    ):
        assert play()["command_delay"] == 21
        result = play(**settings)
        assert [result[key] for key in ("level", "mode", "command_delay", "ticks")] == [9, "double-elixir", 5, 7200]
    assert collect(HOG, GIANT, 1, **settings)["tick"].min() >= 3500


def test_an_environment_waits_21_ticks_and_a_battle_none():
    assert (BattleEnv().battle().command_delay, BattleEnv().settings.command_delay, Battle().command_delay) == (
        21,
        21,
        0,
    )


def test_an_environment_starts_from_a_position_as_its_blue():
    env = BattleEnv(start=WON)
    for seed in range(4):
        _, info = env.reset(seed=seed)
        assert (info["tick"], info["side"], info["crowns"]) == (3500, "blue", 2)


@pytest.mark.parametrize(
    ("start", "place"),
    [
        ({"blue": {"hand": HOG[:4]}}, r"blue.hand\[0\]"),
        ({"units": [{"side": "blue", "card": "Hog Rider", "x": 3.5, "y": 10}]}, r"units\[0\]"),
    ],
)
def test_a_start_is_refused_at_once_if_any_deck_that_may_be_drawn_lacks_its_cards(start, place):
    fitting = [HOG, [*HOG[:7], "Arrows"]]
    env = BattleEnv(deck=fitting, start=start)
    assert simulate(fitting, "random", 2, start=start)["complete"]
    # The first match is all but sure to draw a deck that fits.
    seldom = [HOG] * 99 + [GIANT]
    for call in (
        lambda: BattleEnv(deck=seldom, start=start),
        lambda: BattleEnv(deck=HOG, opponent_deck=seldom, side="red", start=start),
        lambda: parallel_env(deck="mirror", opponent_deck=seldom, start=start),
        lambda: env.set_decks("random", None),
        lambda: simulate(seldom, HOG, 1, start=start),
        lambda: collect(seldom, HOG, 1, start=start),
        lambda: tournament({"fixed": HOG, "drawn": seldom}, 1, start=start),
        lambda: compare("random", "heuristic", 1, deck=seldom, start=start),
    ):
        with pytest.raises(ValueError, match=f"start.{place}: Hog Rider is not in every deck"):
            call()
    with pytest.raises(ValueError, match=f"start.{place}: the card is not in that side's deck"):
        env.set_decks(GIANT, None)


@pytest.mark.parametrize("index", [-1, 3])
def test_an_index_of_no_battle_is_refused(index):
    with pytest.raises(ValueError, match=f"index: {index} is not from 0 to 2"):
        BattleVectorEnv(3).battle(index)


def test_an_environment_plays_on_from_a_battle_and_leaves_it_as_it_was():
    battle = opened()
    battle.play("red", "Giant", 3.5, 20.5)
    before, env = battle.copy(), BattleEnv(opponent="random", side="red")
    seen, info = env.reset(seed=1, options={"battle": battle})
    np.testing.assert_equal(seen, battle.observe("red"))
    for _ in range(30):
        env.step(0)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(30):
        np.testing.assert_equal(env.step(0), twin.step(0))
    assert battle == before and decks_of(env.battle()) == {"blue": HOG, "red": GIANT}
    assert env.reset()[1]["tick"] == 0


def test_each_battle_of_a_vector_plays_on_from_its_own():
    envs, fork = BattleVectorEnv(3), opened().redraw("blue", 0)
    assert envs.reset(options={"battle": [opened(), None, fork]})[1]["tick"].tolist() == [90, 0, 90]
    envs.step([0] * 3)
    assert copy.deepcopy(envs).battle(2) == envs.battle(2)
    assert parallel_env().reset(options={"battle": fork})[1]["red"]["tick"] == 90


def test_a_battle_that_no_episode_could_begin_from_is_refused():
    over = Battle(HOG, GIANT, start=WON)
    over.step(200)
    other_cards = Battle(cards={"cards": {"Knight": {"elixir": 4}}})
    for battle, cause in [(over, "over"), (other_cards, "other card data"), ([over] * 2, "2 for 1")]:
        with pytest.raises(ValueError, match=f"battle: .*{cause}"):
            BattleEnv().reset(options={"battle": battle})


@pytest.mark.parametrize("source", ["random", "presets", [HOG, GIANT]])
def test_both_sides_of_self_play_draw_their_decks_and_either_can_mirror(source):
    def drawn(**keys):
        env = parallel_env(**keys)
        return [(env.reset(seed=seed), decks_of(env.battle()))[1] for seed in range(12)]

    for mirrored in (drawn(deck=source, opponent_deck="mirror"), drawn(deck="mirror", opponent_deck=source)):
        assert all(decks["blue"] == decks["red"] for decks in mirrored) and len({str(decks) for decks in mirrored}) > 1
    assert drawn(deck=source) == drawn(deck=source, opponent_deck=source)

    rows = collect(source, "mirror", 4, start={"clock": "0:01"})
    first_rows = np.flatnonzero(np.roll(rows["terminated"], 1))
    decks = rows["observations"]["deck"][first_rows].reshape(4, 2, -1)
    assert (decks[:, 0] == decks[:, 1]).all() and len(np.unique(decks, axis=0)) > 1


def test_a_preset_takes_the_levels_of_a_players_deck():
    owned = [f"{card}@14" for card in HOG] + ["Towers@13"]
    assert decks_of(Battle(owned, GIANT))["red"] == [f"{card}@14" for card in GIANT] + ["Towers@13"]


@pytest.mark.filterwarnings("ignore:.*its own levels are set aside")
def test_a_given_level_holds_for_both_decks_in_a_battle_as_in_a_batch():
    owned = [f"{card}@14" for card in HOG] + ["Towers@13"]
    assert decks_of(Battle(owned, GIANT, level=9)) == decks_of(Battle(HOG, GIANT, level=9))
    assert set(Battle(owned, GIANT, level=9).units()["level"]) == {9}
    assert simulate(owned, GIANT, 2, level=9)["hash"] == simulate(HOG, GIANT, 2, level=9)["hash"]


def test_a_tournament_of_a_battle_log_plays_every_players_deck():
    def player(name, cards):
        return [{"name": name, "cards": [{"name": card} for card in cards]}]

    log = [{"type": "PvP", "team": player("Owner", HOG), "opponent": player("Other", GIANT)}]
    assert [deck["name"] for deck in tournament(log, 1)["decks"]] == ["Owner", "Other"]


def test_a_setting_cannot_be_changed_through_a_wrapper():
    env = gymnasium.make(ID)
    assert env.get_wrapper_attr("command_delay") == 21
    with pytest.raises(AttributeError, match="command_delay cannot be set"):
        env.set_wrapper_attr("command_delay", 20)
    with pytest.raises(AttributeError, match="level cannot be set"):
        gymnasium.make_vec(ID, 2, vectorization_mode="sync").set_attr("level", 9)


def test_an_assigned_generator_seeds_the_later_episodes():
    def first_hash(seed):
        env = gymnasium.make(ID)
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return env.unwrapped.battle().hash()

    assert first_hash(1) == first_hash(1) != first_hash(2)


def test_copies_of_an_environment_play_the_same_episodes_only_if_it_was_seeded():
    def next_hashes(env):
        copies = [pickle.loads(pickle.dumps(env)) for _ in range(3)]
        return {(each.reset(), each.battle().hash())[1] for each in copies}

    env = parallel_env()
    assert len(next_hashes(env)) == 3
    env.reset(seed=0)
    assert len(next_hashes(env)) == 1


def test_a_vectors_infos_iterate_over_numbers_and_still_give_words():
    _, infos = BattleVectorEnv(2, side="red").reset(seed=0)
    assert all(np.from_dlpack(value).shape == (2,) for value in infos.values())
    assert (infos["is_red"].tolist(), copy.deepcopy(infos)["side"].tolist()) == ([1, 1], ["red", "red"])
    assert "result" in infos and infos.get("opponent").tolist() == ["heuristic"] * 2


def test_a_vector_truncates_its_episodes():
    envs = gymnasium.make_vec(ID, 2, max_episode_steps=3)
    envs.reset(seed=0)
    steps = [envs.step([0, 0]) for _ in range(5)]
    assert [(step[3][0], step[4]["tick"][0]) for step in steps] == [(0, 10), (0, 20), (1, 30), (0, 0), (0, 10)]
    assert not any(step[2].any() for step in steps)


def test_masked_actions_are_counted_for_an_opponent_and_in_collect():
    def too_early(seen):
        return np.where(column(seen, "scalars", "time") * 6000 < 25, action(0, 3, 8), waits(seen))

    env = BattleEnv(opponent=too_early)
    env.reset(seed=0)
    assert [env.step(0)[4]["opponent_refused_actions"] for _ in range(5)] == [1, 2, 3, 3, 3]
    assert collect(HOG, GIANT, 2, blue_agent=too_early)["refused_actions"].sum() == 2 * 3


@pytest.mark.parametrize("agent", ["heuristic", "hog-cycle", "random", eager])
def test_the_tick_of_a_collected_row_does_not_tell_a_wait_from_a_play(agent):
    rows = collect("Hog 2.6", "Log Bait", 30, blue_agent=agent, record="blue")
    phases = [Counter(rows["tick"][chosen] % 10) for chosen in (rows["actions"] == 0, rows["actions"] != 0)]
    waited, played = ({phase: count / counts.total() for phase, count in counts.items()} for counts in phases)
    # The most that a guess from the phase alone could gain over chance.
    assert sum(abs(waited.get(phase, 0) - played.get(phase, 0)) for phase in range(10)) / 2 < 0.1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize(
    "call", ["BattleVectorEnv(100_000, threads=1)", "collect('Hog 2.6', 'Log Bait', 40, planes=True, threads=1)"]
)
def test_a_lack_of_memory_raises(call):
    program = f"""
import resource, threecrown
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (300 << 20),) * 2)
try:
    threecrown.{call}
except MemoryError:
    print("raised")
"""
    done = python("-c", program)
    assert done.stdout.strip() == b"raised", done.stderr


def test_collect_tells_of_a_board_that_overflows():
    units = [
        {"side": "blue", "card": "Skeletons", "x": 1 + place % 16, "y": 9 + place // 16 * 0.3} for place in range(249)
    ]
    swarms = "Skeleton Army, Skeletons, Goblin Gang, Minion Horde, Bats, Guards, Barbarians, Goblins"
    with pytest.warns(UserWarning, match="the board was full"):
        start = {"clock": "0:02", "units": units, "red": {"towers": {"left": 0}}}
        collect(swarms, swarms, 1, blue_agent=eager, start=start)
