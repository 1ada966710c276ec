"""A name, a script or a callable can play anywhere."""

import copy
import inspect
import pickle
import signal
import sys

import gymnasium
import numpy as np
import pytest

from helpers import GIANT, HOG, LOCKOUT, ROOT, action, column, command, eager, opened, python, without_time
from threecrown import Battle, PolicySettings, advise, compare, counters, simulate

PLAYERS = ["random", "heuristic", "search:600", "learned", "expert:600", "hog-cycle", eager]
HOG_WITH_KNIGHT = "Hog Rider, Musketeer, Cannon, Knight, Skeletons, Ice Spirit, Fireball, The Log"


def mirror():
    return Battle("Hog 2.6", "Hog 2.6", seed=3, command_delay=21)


def played(battle, ticks, **players):
    while battle.winner is None:
        battle.step(ticks, **players)
    return battle.hash()


@pytest.mark.parametrize("player", PLAYERS)
def test_steps_of_any_length_give_one_match(player):
    assert len({played(mirror(), ticks, blue=player, red="heuristic") for ticks in (1, 10, 10_000)}) == 1


def test_search_does_not_play_as_the_heuristic_in_short_steps():
    assert played(mirror(), 10, blue="search:600", red="random") != played(mirror(), 10, blue="heuristic", red="random")


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("is_fork", [False, True])
def test_copies_and_pickles_keep_the_players_memory(player, is_fork):
    battle = mirror()
    battle.step(LOCKOUT + 3)
    battle = battle.redraw("blue", 1) if is_fork else battle
    battle.act("blue", eager({key: value[None] for key, value in battle.observe("blue").items()})[0])
    players = {"blue": player, "red": "random", "seed": 4}
    battle.step(700, **players)
    into = Battle()
    into.copy_from(battle)
    copies = [battle.copy(), copy.deepcopy(battle), pickle.loads(pickle.dumps(battle)), into]
    for each in [battle, *copies]:
        each.step(900, **players)
    assert all(each == battle for each in copies)


def test_a_file_of_weights_plays_and_a_pickle_keeps_them(tmp_path):
    file = tmp_path / "copy.weights"
    file.write_bytes((ROOT / "src/learned/shipped.weights").read_bytes())
    assert simulate(HOG, GIANT, 2, blue_agent=file)["hash"] == simulate(HOG, GIANT, 2)["hash"]
    env = gymnasium.make("threecrown/Battle-v0", opponent=file)
    env.reset(seed=1)
    pickled = pickle.dumps(env)
    file.unlink()
    copies = [env, pickle.loads(pickled)]
    last = [[each.step(0) for _ in range(60)][-1][0]["entities"] for each in copies]
    assert np.array_equal(*last)
    with pytest.raises(ValueError, match=r"copy\.weights"):
        simulate(HOG, GIANT, 2, blue_agent=file)


def test_a_side_that_a_step_leaves_out_waits():
    battle = mirror()
    battle.step(400, blue="heuristic", red="heuristic")
    battle.step(30, red="heuristic")
    events = battle.trace(600, red="heuristic")
    assert {event["source"]["side"] for event in events if event["kind"] == "played"} == {"red"}


def test_a_script_warns_once_of_cards_that_it_has_no_rules_for():
    battle = Battle("Hog 2.6", GIANT)
    with pytest.warns(UserWarning, match="red: hog-cycle cannot play this deck.*Wizard"):
        battle.step(10, blue="hog-cycle", red="hog-cycle")
    battle.step(10, blue="hog-cycle", red="hog-cycle")  # a warning would be an error
    with pytest.warns(UserWarning, match="blue: hog-cycle has no rules for Knight"):
        Battle(HOG_WITH_KNIGHT, GIANT).step(10, blue="hog-cycle")


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ({"agent": "golem"}, "^agent: golem cannot play this deck"),
        ({"enemy_agent": "golem", "enemy_deck": GIANT}, "enemy_agent: golem cannot play this deck"),
        ({"enemy_agent": "hog-cycle"}, "enemy_agent: .*drawn at random.*give enemy_deck"),
    ],
)
def test_a_script_in_a_rollout_warns_of_the_same(players, words):
    mirror().rollouts("blue", [0], ticks=1, agent="hog-cycle", enemy_agent="hog-cycle", enemy_deck="Hog 2.6")
    with pytest.warns(UserWarning, match=words):
        mirror().rollouts("blue", [0], ticks=1, **players)


def test_a_step_tells_of_each_masked_action():
    battle, too_early = Battle(HOG, GIANT), action(0, 3, 8)
    for ticks in ([0, 10], [20, 30]):
        sentences = battle.step(20, red=lambda _: [too_early])
        assert [one.split(" refused: ")[0] for one in sentences] == [
            f"tick {at}: red action {too_early}" for at in ticks
        ]


def test_a_step_takes_every_policy_setting():
    assert set(inspect.signature(PolicySettings).parameters) <= set(inspect.signature(Battle.step).parameters)


def test_a_policy_gets_the_observations_and_the_pace_that_are_asked_for():
    ticks = []

    def note(seen):
        assert seen["planes"].shape[0] == 1
        ticks.append(round(column(seen, "scalars", "time")[0] * 6000))
        return [0]

    Battle(HOG, GIANT).step(20, red=note, ticks_per_step=8, planes=True)
    assert ticks == [0, 8, 16]
    with pytest.raises(ValueError, match="planes: it is for policies"):
        Battle(HOG, GIANT).step(20, red="random", planes=True)
    with pytest.raises(TypeError, match="blu"):
        Battle(HOG, GIANT).step(20, blu="random")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no interval timer")
def test_a_long_step_stops_on_a_signal():
    program = f"""
import signal, threecrown
battle = threecrown.Battle("Hog 2.6", "Log Bait")
signal.signal({int(signal.SIGALRM)}, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.05)
try:
    battle.step(6000, blue="search:400000")
except KeyboardInterrupt:
    print(battle.winner)
"""
    assert python("-c", program).stdout.strip() == b"None"


def test_a_waiting_play_shows_with_its_cost_until_it_lands():
    battle = opened(command_delay=21)
    battle.play("blue", "Hog Rider", 3.5, 14.5)
    battle.step(5)
    assert battle.waiting("blue") == [{"card": "Hog Rider", "x": 3.5, "y": 14.5, "ticks_left": 16, "cost": 4}]
    assert battle.waiting("red") == []
    battle.step(17)
    assert battle.waiting("blue") == []


def test_a_policy_plays_rollouts_in_batches_whose_ends_are_battles():
    battle, sizes = opened(), []

    def counted(seen):
        sizes.append(len(seen["hand"]))
        return eager(seen)

    tried = battle.rollouts("blue", [0, ("Knight", 3.5, 8.5), ("Zap", 1, 1)], samples=3, agent=counted, ends=True)
    assert set(sizes) == {6} and [len(ends) for ends in tried["ends"]] == [3, 3, 0]
    assert {end.tick for end in tried["ends"][1]} == {LOCKOUT + 200}
    gains = [end.evaluate("blue") - battle.evaluate("blue") for end in tried["ends"][1]]
    assert tried["score"][1] == pytest.approx(np.mean(gains))


def test_a_known_enemy_deck_is_the_one_that_is_redrawn():
    battle = opened()
    hands = {tuple(battle.redraw("blue", seed, enemy_deck=GIANT).hand("red")) for seed in range(20)}
    assert len(hands) > 10 and {card for hand in hands for card in hand} == set(GIANT)
    (ends,) = battle.rollouts("blue", [0], ticks=1, enemy_deck=GIANT, ends=True)["ends"]
    assert all(set(end.hand("red")) <= set(GIANT) for end in ends)

    battle.play("red", "Giant", 3.5, 25.5)
    battle.step(1)
    with pytest.raises(ValueError, match="enemy_deck.*Giant"):
        battle.redraw("blue", 0, enemy_deck=HOG)


def test_compare_and_counters_return_what_their_commands_print():
    printed = command("compare", "hog-cycle", "heuristic", "--against-deck", "Log Bait", "--matches", 6)
    assert without_time(compare("hog-cycle", "heuristic", 6, against="Log Bait")) == without_time(printed)
    assert counters("Skeletons", tower_troop="Cannoneer") == command(
        "counters", "Skeletons", "--tower-troop", "Cannoneer"
    )


def test_a_policy_is_compared_on_the_matches_that_it_would_play_alone():
    result = compare(eager, "random", 6, deck=HOG, against=[GIANT], agent="random")
    assert result["a"]["wins"] == simulate(HOG, GIANT, 6, blue_agent=eager, red_agent="random")["blue_wins"]
    with pytest.raises(ValueError, match="deck: give one"):
        compare(eager, "random")


def test_advice_on_a_position_is_for_its_moment():
    with pytest.warns(UserWarning, match="drawn at random"):
        assert advise({"decks": {"blue": HOG}, "start": {"clock": "1:00"}}, "blue")["tick"] == 2400
