import copy
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import DEARER_KNIGHT, GIANT, HOG, LOCKOUT, ROOT, action, command, decks_of, opened, python
from threecrown import Battle, Cards, Refused


def sandbox(**keys):
    return opened(None, None, **keys)


def test_a_played_card_is_paid_for_and_comes_onto_the_board():
    battle = opened(start={"blue": {"elixir": 10}})
    battle.play("blue", "knight", 3.5, 8.5)
    battle.step()

    # The game nudges a troop on the left half by a thousandth of a tile.
    knight = pd.DataFrame(battle.units()).query("~tower").squeeze()
    assert (knight.card, knight.side, knight.x, knight.y, knight.hp) == ("Knight", "blue", 3.499, 8.5, 1766)
    assert battle.elixir("blue") == pytest.approx(7, abs=0.02)
    assert "Knight" not in battle.hand("blue")


def test_a_refused_play_raises_with_its_reason_and_changes_nothing():
    battle = opened()
    before = battle.copy()
    with pytest.raises(Refused, match="territory"):
        battle.play("blue", "Knight", 3.5, 20.5)
    with pytest.raises(Refused, match="not in the hand"):
        battle.play("blue", "Zap", 3.5, 20.5)
    assert battle == before


def test_a_play_that_loses_a_clash_is_reported_by_the_step():
    battle = opened()
    battle.play("blue", "Hog Rider", 3.5, 8.5)
    battle.play("blue", "Musketeer", 9.5, 8.5)
    (refusal,) = battle.step()
    assert "not enough elixir" in refusal


def test_a_champions_button_can_be_pressed_only_once_it_is_on_the_board():
    battle = sandbox()
    with pytest.raises(Refused, match="button"):
        battle.press("red", "Archer Queen")
    battle.play("red", "Archer Queen", 9.5, 24.5)
    battle.step(40)
    battle.press("red", "Archer Queen")
    assert [event["source"]["card"] for event in battle.trace() if event["kind"] == "pressed"] == ["Archer Queen"]


def test_events_lead_from_a_fireball_to_its_reduced_damage_on_a_tower():
    battle = sandbox()
    battle.play("blue", "Fireball", 3.5, 25.5)
    events = {event["seq"]: event for event in battle.trace(100)}

    (event,) = (event for event in events.values() if event["kind"] == "damaged")
    assert event["left"] == 2893
    while event["cause"] is not None:
        event = events[event["cause"]]
    assert (event["kind"], event["tick"]) == ("played", LOCKOUT)


def test_steps_of_units_are_events_only_on_request():
    battle = sandbox()
    battle.play("blue", "Knight", 3.5, 8.5)
    assert "moved" not in {event["kind"] for event in battle.copy().trace(40)}
    assert "moved" in {event["kind"] for event in battle.trace(40, routine=True)}


@pytest.mark.parametrize("side", ["blue", "red"])
def test_the_mask_has_just_the_actions_that_are_accepted(side):
    battle = Battle("Royal Hogs Queen Cycle", "Mortar Skeleton King", seed=3)
    fork, accepted_somewhere = battle.copy(), 0
    while battle.winner is None:
        for number, is_legal in enumerate(battle.legal_mask(side)):
            fork.copy_from(battle)
            try:
                fork.act(side, number)
            except Refused:
                assert not is_legal
            else:
                assert is_legal
                accepted_somewhere += 1
        battle.step(400, blue="heuristic", red="heuristic")
    assert accepted_somewhere > 1000


def test_actions_are_in_the_players_own_frame_and_tiles_in_the_arenas():
    battle = opened(HOG, HOG)
    assert battle.describe("blue", action(3, 2, 9)) == ("Knight", 2.5, 9.5)
    assert battle.describe("red", action(3, 2, 9)) == ("Knight", 15.5, 22.5)
    assert battle.describe("red", 0) is None
    assert battle.legal_tiles("red", "Knight")[[22, 9], [15, 2]].tolist() == [True, False]


def busy_battle():
    """A Graveyard is spawning, and a tower's shot is in flight."""
    battle = sandbox(seed=5)
    battle.play("blue", "Graveyard", 3.5, 25.5)
    battle.step(60)
    while not any(event["kind"] == "launched" for event in battle.trace()):
        assert battle.tick < 300
    return battle


def hashes(battle):
    battle.play("red", "Hunter", 5.5, 22.5)
    return [battle.step() or battle.hash() for _ in range(200)]


@pytest.mark.parametrize("clone", [Battle.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_plays_on_as_the_original_and_leaves_it_alone(clone):
    battle = busy_battle()
    twin, before = clone(battle), battle.hash()
    expected = hashes(twin)
    assert battle.hash() == before
    assert hashes(battle) == expected
    assert twin.replay() == battle.replay()


def test_a_pickle_plays_on_in_another_process():
    battle = busy_battle()
    program = "import pickle, sys; from test_battle import hashes; print(hashes(pickle.load(sys.stdin.buffer)))"
    done = python("-c", program, input=pickle.dumps(battle), cwd=ROOT / "python/tests")
    assert done.stdout.decode().strip() == str(hashes(battle))


def test_a_redrawn_fork_keeps_what_the_player_sees_and_draws_the_rest_anew():
    battle = opened()
    battle.play("red", "Giant", 9.5, 24.5)
    battle.step(30)
    forks = [battle.redraw("blue", seed) for seed in range(5)]

    for fork in forks:
        np.testing.assert_equal(fork.observe("blue"), battle.observe("blue"))
    assert len({tuple(fork.hand("red")) for fork in forks}) == 5
    assert battle.redraw("blue", 0) == forks[0] == pickle.loads(pickle.dumps(forks[0]))
    with pytest.raises(ValueError, match="redrawn"):
        forks[0].replay()


def test_a_saved_replay_is_verified_by_the_command_and_loads_at_any_tick(tmp_path):
    battle, path = (
        Battle(HOG, [*GIANT, "Cannoneer"], seed=9, mode="double-elixir", command_delay=5),
        tmp_path / "a.json",
    )
    battle.step(500, blue="random", red="heuristic")
    midway = battle.copy()
    battle.step(10_000, blue="random", red="heuristic")
    battle.save(path)

    result = command("run", path)["result"]
    assert (result["replay"], result["hash"], result["winner"]) == ("verified", battle.hash(), battle.winner)
    assert Battle.load(path) == battle
    assert Battle.load(path, tick=500) == midway
    assert Battle.load(path, tick=500).replay() == midway.replay()
    with pytest.raises(ValueError, match="tick 9000"):
        Battle.load(path, tick=9000)


def test_a_replay_keeps_forms_and_a_command_that_has_yet_to_run():
    battle = sandbox()
    battle.play("blue", "Barbarians", 3.5, 8.5, form="evolution")
    battle.step(5)
    battle.play("red", "Knight", 3.5, 22.5)
    loaded = Battle.load(json.loads(battle.replay()))
    assert loaded == battle
    assert set(loaded.units()["form"][6:]) == {"evolution"}


def test_saving_replaces_a_file_only_when_asked(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("precious")
    with pytest.raises(FileExistsError, match="a.json"):
        opened().save(path)
    assert path.read_text() == "precious"
    opened().save(path, overwrite=True)
    assert Battle.load(path).tick == LOCKOUT


def test_an_edited_replay_is_refused_and_a_refused_play_is_warned_of():
    with pytest.raises(ValueError, match="otherwise than recorded"):
        Battle.load({**json.loads(opened().replay()), "seed": 1})
    with pytest.warns(UserWarning, match="tick 0: blue Knight .* opening seconds"):
        Battle.load({"ticks": 9, "plays": [{"tick": 0, "side": "blue", "card": "Knight", "x": 3.5, "y": 8.5}]})


def test_an_overlay_changes_the_cards_and_goes_with_a_pickle(tmp_path):
    path = tmp_path / "patch.json"
    path.write_text(json.dumps(DEARER_KNIGHT))
    battle = opened(cards=path, start={"blue": {"elixir": 10}})
    path.unlink()

    battle = pickle.loads(pickle.dumps(battle))
    battle.play("blue", "Knight", 3.5, 8.5)
    battle.step()
    assert battle.elixir("blue") == pytest.approx(6, abs=0.02)
    assert [cards.figures("Knight")["elixir"] for cards in (Cards(), battle.cards)] == [3, 4]


def test_tower_troops_and_modes_are_those_asked_for():
    battle = Battle(mode="sudden death", tower_troops={"red": "Cannoneer"})
    assert battle.units()["hp"][[1, 4]].tolist() == [3052, 2616]
    assert battle.mode == "sudden-death"


def test_a_command_delay_applies_and_cannot_be_set_on_a_running_battle():
    battle = opened()
    with pytest.raises(AttributeError):
        battle.command_delay = 20
    assert battle.command_delay == 0

    battle = opened(command_delay=20)
    battle.play("blue", "Knight", 3.5, 8.5)
    assert [event["tick"] for event in battle.trace(30) if event["kind"] == "played"] == [LOCKOUT + 20]
    assert battle.command_delay == 20


def test_levels_from_the_games_api_are_put_on_the_common_scale():
    cards = [{"name": name, "level": 11, "maxLevel": 16} for name in ("Knight", "Archers", "Zap", "Skeletons")]
    cards += [{"name": name, "level": 9, "maxLevel": 14} for name in ("Hog Rider", "Musketeer", "Fireball")]
    with pytest.warns(UserWarning, match="none for the towers"):
        battle = Battle({"currentDeck": [*cards, {"name": "The Log", "level": 3, "maxLevel": 8}]}, GIANT)
    assert set(battle.observe("blue")["deck"][:, 2]) == {11}
    assert "The Log@11" in decks_of(battle)["blue"]


def test_a_level_replaces_those_of_a_deck_with_a_warning():
    with pytest.warns(UserWarning, match="blue: its own levels are set aside"):
        battle = Battle(["Knight@14", *GIANT[1:]], GIANT, level=9)
    assert set(battle.observe("blue")["deck"][:, 2]) == {9}


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Battle(HOG, GIANT, sede=1), TypeError, "sede"),
        (lambda: Battle(HOG), ValueError, "red"),
        (lambda: Battle(HOG, ["Gaint", *GIANT[1:]]), ValueError, "red.*Gaint.*Giant"),
        (lambda: Battle(HOG, 7), TypeError, "red"),
        (lambda: Battle("random"), ValueError, "blue.*a Battle draws no decks"),
        (lambda: Battle(HOG, "presets", start={"tick": 5}), ValueError, "red.*a Battle draws no decks"),
        (lambda: Battle(start=Path("start.json")), TypeError, "start: give a dict"),
        (lambda: Battle(seed=-1), ValueError, "seed"),
        (lambda: Battle(level=17), ValueError, "level"),
        (lambda: Battle(mode="draft"), ValueError, "draft"),
        (lambda: Battle(start={"elixer": {}}), ValueError, "elixer"),
        (lambda: Battle(cards={"cards": {"Knight": {"elixer": 1}}}), ValueError, "elixer"),
        (lambda: Battle.load({"plais": []}), ValueError, "plais"),
        (lambda: Battle.load("missing.json"), FileNotFoundError, "missing.json"),
        (lambda: opened().play("green", "Knight", 1, 1), ValueError, "green"),
        (lambda: opened().play("blue", "Knight", float("nan"), 1), Refused, "outside"),
        (lambda: opened().play("blue", "Knight", 1e30, -1e30), Refused, "outside"),
        (lambda: opened().play("blue", "Zap", 1, 1, form="evolution"), ValueError, "sandbox"),
        (lambda: opened().step(-1), ValueError, "ticks"),
        (lambda: opened().step(red="heuristics"), ValueError, "red.*heuristics"),
        (lambda: opened().act("blue", 2307), ValueError, "2307"),
    ],
)
def test_bad_input_raises_and_names_the_fault(call, error, words):
    with pytest.raises(error, match=words):
        call()
