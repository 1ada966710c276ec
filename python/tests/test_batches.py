import json
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import threecrown
from helpers import DEARER_KNIGHT, GIANT, HOG, ROOT, action, command, eager, python, waits, without_time
from threecrown import collect, simulate, tournament

DECKS = ["Hog 2.6", "Log Bait", GIANT]


def as_the_command_prints(result):
    return {key: value for key, value in without_time(result).items() if key != "pairs"}


def test_a_simulation_is_that_of_the_command(tmp_path):
    overlay = tmp_path / "patch.json"
    overlay.write_text(json.dumps(DEARER_KNIGHT))
    result = simulate(HOG, None, 6, red_agent="golem", seed=3, level=9, mode="ramp-up", cards=overlay)
    options = ["--matches", 6, "--seed", 3, "--level", 9, "--mode", "ramp-up", "--cards", overlay]
    printed = command("simulate", "--blue", ",".join(HOG), "--red-agent", "golem", *options)

    assert as_the_command_prints(result) == without_time(printed)
    assert pd.DataFrame(result["cards"]).groupby("deck").size().to_dict() == {"blue": 8, "red": 8}


def test_a_tournament_is_that_of_the_command_from_a_list_or_a_file(tmp_path):
    file = tmp_path / "decks.json"
    file.write_text(json.dumps(DECKS))
    result = tournament(DECKS, 2, agent="random")
    assert without_time(result) == without_time(tournament(file, 2, agent="random"))
    assert as_the_command_prints(result) == without_time(
        command("tournament", file, "--matches", 2, "--agent", "random")
    )

    wins = pd.DataFrame(result["pairs"]).pivot(index="deck", columns="opponent", values="wins")
    assert wins.sum(axis=1).to_dict() == pd.DataFrame(result["decks"]).set_index("name").wins.to_dict()


def test_a_policy_plays_in_batches_with_the_same_result_however_they_are_cut():
    sizes = []

    def counting(seen):
        sizes.append(len(seen["hand"]))
        return eager(seen)

    result = simulate(HOG, GIANT, 20, blue_agent=counting, red_agent=waits, batch_size=16, threads=2)
    assert (result["blue_wins"], result["blue_agent"], result["refused_actions"], max(sizes)) == (20, "counting", 0, 16)
    assert result["hash"] == simulate(HOG, GIANT, 20, blue_agent=eager, red_agent=waits, batch_size=3)["hash"]


def test_a_scripts_rules_are_counted_against_a_policy_too():
    result = simulate(None, GIANT, 2, blue_agent="hog-cycle", red_agent=waits)
    assert result["blue_wins"] == 2
    assert sum(rule["times"] for rule in result["blue_rules"]) >= sum(card["plays"] for card in result["cards"]) > 0


def test_a_policys_masked_actions_are_counted():
    def into_the_river(seen):
        return waits(seen) + action(0, 9, 16)

    troops = "Giant, Knight, Archers, Goblins, Minions, Wizard, Bomber, Valkyrie"
    result = simulate(troops, GIANT, 1, blue_agent=into_the_river, ticks_per_step=100)
    assert result["refused_actions"] == -(-result["ticks"] // 100)


def test_a_tournament_takes_a_player_for_each_deck():
    agents = {"idle": waits, "eager": eager, "script": "hog-cycle"}
    result = tournament({"idle": HOG, "eager": HOG, "script": None}, 2, agent=agents)
    table = pd.DataFrame(result["decks"]).set_index("name")
    assert table.agent.to_dict() == {"idle": "waits", "eager": "eager", "script": "hog-cycle"}
    assert table.losses["idle"] == 4


def test_collected_rows_are_the_matches_of_the_simulation():
    # With a delay, a last play may not land before its match ends.
    keys = {"blue_agent": "heuristic", "red_agent": "random", "seed": 2, "command_delay": 0}
    rows, result = collect(HOG, GIANT, 4, **keys), simulate(HOG, GIANT, 4, **keys)
    table = pd.DataFrame({key: value for key, value in rows.items() if key != "observations"})

    assert rows["observations"]["action_mask"][np.arange(len(table)), table.actions].all()
    assert (table.actions > 0).sum() == sum(card["plays"] for card in result["cards"])
    ends = table[table.terminated]
    assert list(zip(ends.match, ends.player, strict=True)) == [(match, side) for match in range(4) for side in (0, 1)]
    assert (ends.query("player == 0").rewards == 1).sum() == result["blue_wins"]
    assert not table[~table.terminated].rewards.any()
    assert table.groupby(["match", "player"]).tick.diff().dropna().between(1, 19).all()


def test_a_policys_rows_hold_what_it_chose_and_can_be_collected_in_parts():
    keys = {"red_agent": eager, "record": "red", "tower_damage_reward": 1, "entities": 10}
    rows, last = collect(HOG, GIANT, 3, **keys), collect(HOG, GIANT, 1, first_match=2, **keys)
    np.testing.assert_equal(rows["actions"], eager(rows["observations"]))
    assert set(rows["player"]) == {1}
    assert last["observations"]["entities"].shape[1:] == (10, 16)
    np.testing.assert_equal(last["rewards"], rows["rewards"][rows["match"] == 2])
    assert np.count_nonzero(last["rewards"]) > 1


def test_progress_is_shown_on_request_and_not_in_a_log(capsys):
    simulate(HOG, GIANT, 2)
    assert capsys.readouterr().err == ""
    simulate(HOG, GIANT, 2, progress=True)
    assert "/2 " in capsys.readouterr().err
    threecrown.advise(ROOT / "examples/scenarios/hog-at-the-bridge.json", "blue", progress=True)
    assert "rollouts" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "kept"),
    [
        ("simulate(HOG, GIANT, 10**8)", "False"),
        ("tournament(matches=10**5, agent=waits)", "False"),
        ("collect(HOG, GIANT, 100, red_agent='search')", "None"),
        ("opened().rollouts('blue', samples=10**5)", "None"),
        ("[advise(opened(None, None), 'blue') for _ in range(10**6)]", "None"),
    ],
)
def test_ctrl_c_stops_long_work_and_keeps_the_result_so_far(call, kept):
    program = f"""
import signal, threading
from helpers import *
from threecrown import *
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, print, ["ready"], dict(flush=True)).start()
try:
    {call}
except KeyboardInterrupt as stop:
    print(vars(stop).get("result", {{}}).get("complete"))
"""
    # Its timer can only speak if the work has released the GIL.
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, cwd=ROOT / "python/tests") as child:
        try:
            assert child.stdout.readline() == b"ready\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0].decode().strip() == kept
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: simulate(HOG, GIANT, thread=1), TypeError, "thread"),
        (lambda: simulate(HOG, GIANT, red_agent="serch"), ValueError, "red.*serch"),
        (lambda: simulate(HOG, GIANT, red_agent="hog-cycle"), ValueError, "red.*cannot play this deck"),
        (lambda: simulate(HOG, None), ValueError, "red: give a deck"),
        (lambda: simulate(HOG, GIANT, 0), ValueError, "matches"),
        (lambda: simulate(HOG, GIANT, 1, seed=-1), ValueError, "seed"),
        (lambda: simulate(HOG, GIANT, 1, level=20), ValueError, "level"),
        (lambda: simulate(HOG, GIANT, 1, planes=True), ValueError, "planes"),
        (lambda: simulate(HOG, GIANT, 1, red_agent=waits, batch_size=0), ValueError, "batch_size"),
        (lambda: simulate(HOG, GIANT, 1, red_agent=waits, batch_size=-3), ValueError, "batch_size"),
        (lambda: collect(HOG, GIANT, 1, batch_size=8), ValueError, "batch_size: it is for policies"),
        (lambda: simulate(HOG, GIANT, 1, start=ROOT / "start.json"), TypeError, "start: give a dict"),
        (lambda: threecrown.compare("golem", "random", against="Log Biat"), ValueError, "against.*Log Bait"),
        (lambda: tournament([HOG]), ValueError, "decks"),
        (lambda: tournament([HOG, "Log Biat"]), ValueError, r"decks\[1\]"),
        (lambda: tournament("missing.csv"), FileNotFoundError, "missing.csv"),
        (lambda: tournament(DECKS, agent={"Hog 2.6": "random"}), ValueError, "Log Bait"),
        (lambda: collect(HOG, GIANT, 10**6), ValueError, "first_match"),
        (lambda: collect(HOG, GIANT, 1, record="all"), ValueError, "record"),
    ],
)
def test_bad_input_raises_and_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_package_installs_the_command_with_its_exit_statuses():
    script = ROOT.joinpath(sys.executable).with_name("threecrown")
    assert python(script, "--version").stdout.decode().split() == ["threecrown", threecrown.__version__]
    assert python(script, "cards", "Knigt").returncode == 2


def test_a_match_that_ended_in_a_panic_is_warned_of_and_listed(monkeypatch):
    """No agent that Python can name panics, so the fault comes in as a worker's would, with its totals."""
    fault = {"number": 2, "message": "it snapped", "replay": {"seed": 5}}

    class FaultyJob:
        def __init__(self, request):
            self.job = threecrown._native.Job(request)

        def __getattr__(self, name):
            return getattr(self.job, name)

        def play(self, first, end, progress):
            nothing, _ = json.loads(self.job.totals())
            self.job.play(first, end - 1, progress)
            self.job.add(json.dumps([nothing, {"count": 1, "first": [fault]}]))

    monkeypatch.setattr(threecrown.batches, "Job", FaultyJob)
    with pytest.warns(UserWarning, match="1 matches ended in a panic"):
        result = simulate(HOG, GIANT, 3)

    assert (result["matches"], result["complete"], result["faults"]) == (2, True, {"count": 1, "first": [fault]})
