import gymnasium
import numpy as np
import pytest

from helpers import FIRST_BUTTON, GIANT, HOG, NAMES, column, eager, opened
from threecrown import COLUMNS, Battle, Cards

TOWER, BUILDING, TROOP, AREA, SHOT = range(1, 6)
BASE, EVOLUTION, HERO = range(3)


def named(observation, key, place=...):
    return dict(zip(COLUMNS[key], observation[key][place].tolist(), strict=True))


def cards(observation, key):
    return [NAMES[card] for card in column(observation, key, "card")]


def play_when_able(battle, card):
    while not battle.legal_tiles("blue", card).any():
        battle.step()
        assert battle.winner is None
    battle.play("blue", card, 9.5, 9.5)
    battle.step()


def test_the_default_is_under_ten_kilobytes():
    assert sum(array.nbytes for array in opened().observe("blue").values()) < 10_000


def test_a_mirrored_position_looks_the_same_from_both_seats():
    battle = opened(HOG, HOG)
    for side in ("blue", "red"):
        battle.play(side, "Knight", *{"blue": (2.5, 9.5), "red": (15.5, 22.5)}[side])
    battle.step(10)
    blue, red = (battle.observe(side, planes=True) for side in ("blue", "red"))

    # The game nudges troops by a thousandth of a tile. It also closes only two of the four edges of a King, and one of
    # the two ends of the strip behind him, where they run through the centres of tiles.
    np.testing.assert_allclose(blue.pop("entities"), red.pop("entities"), atol=1e-4)
    for seen in (blue, red):
        tiles = seen["action_mask"][1:FIRST_BUTTON].reshape(4, 32, 18)
        tiles[:, 1:5, 7:11] = tiles[:, 0, [5, 12]] = 0
    np.testing.assert_equal(blue, red)


def test_nothing_tells_of_the_enemys_unplayed_cards_its_waiting_play_or_the_seed():
    one, other = opened(HOG, GIANT, command_delay=20), opened(HOG, "Log Bait", command_delay=20, seed=8)
    one.play("red", "Giant", 9.5, 24.5)
    assert one.step(5) == other.step(5) == []
    np.testing.assert_equal(one.observe("blue", planes=True), other.observe("blue", planes=True))
    assert named(one.observe("red"), "scalars")["waiting"] == 1


def test_an_enemy_troop_has_its_figures_in_the_players_frame():
    battle = opened()
    battle.play("blue", "Knight", 2.5, 9.5)
    battle.step()
    seen = battle.observe("red", planes=True)

    place = {"x": 15.5 / 18, "y": 22.5 / 32, "aim_x": 15.5 / 18, "aim_y": 22.5 / 32}
    figures = {"side": -1, "level": 11 / 16, "health": 1, "hp": 1.766, "inactive": 1, **place}
    assert named(seen, "entities", 6) == pytest.approx(dict.fromkeys(COLUMNS["entities"], 0) | figures, abs=1e-4)
    unit = battle.cards.unit_names.index("Knight")
    assert named(seen, "entity_ids", 6) == {"sort": TROOP, "card": NAMES.index("Knight"), "form": BASE, "unit": unit}
    assert not seen["entities"][7:].any()
    assert named(seen, "enemy_cards", 0) == {"card": NAMES.index("Knight"), "form": BASE, "queue": 4}

    planes = dict(zip(COLUMNS["planes"], seen["planes"], strict=True))
    assert planes["enemy_ground"][22, 15] == planes["enemy_ground"].sum() == pytest.approx(1.766)
    assert (planes["count"].sum(), planes["enemy_count"].sum()) == (3, 4)
    assert planes["buildings"][6, 3] == pytest.approx(3.052)


def test_towers_keep_their_rows_when_one_has_fallen():
    battle = Battle(HOG, GIANT, start={"red": {"towers": {"left": 0}}})
    assert column(battle.observe("blue"), "entity_ids", "sort")[:7].tolist() == [1, 1, 1, 1, 0, 1, 0]
    assert column(battle.observe("red"), "entity_ids", "sort")[:7].tolist() == [1, 1, 0, 1, 1, 1, 0]
    assert [named(battle.observe("red"), "scalars")[key] for key in ("crowns", "enemy_crowns")] == [0, 1]


def test_spells_show_as_areas_and_as_shots_with_their_aim():
    battle = opened(None, None)
    battle.play("blue", "Poison", 9.5, 20.5)
    battle.play("red", "Rocket", 3.5, 6.5)
    battle.step(20)
    seen = battle.observe("blue", planes=True)
    assert column(seen, "entity_ids", "sort")[6:9].tolist() == [AREA, SHOT, 0]
    assert named(seen, "entities", 6)["age"] == pytest.approx(0.1, abs=0.006)
    assert named(seen, "entities", 7)["aim_y"] == pytest.approx(6.5 / 32)
    assert seen["planes"][COLUMNS["planes"].index("enemy_effects"), 6, 3] == 1


def test_entities_without_a_row_are_counted_and_still_drawn_on_the_planes():
    battle = opened(None, None)
    battle.play("blue", "Skeleton Army", 9.5, 9.5)
    battle.step(30)
    seen = battle.observe("blue", entities=16, planes=True)
    assert named(seen, "scalars")["left_out"] == 15 - 10
    assert column(seen, "entity_states", "count").sum() == 6 + 15
    assert seen["planes"][COLUMNS["planes"].index("count")].sum() == 3 + 15


@pytest.mark.parametrize(
    ("mode", "tick", "expected"),
    [
        ("standard", 0, {"regular_time_left": 0.6, "elixir": 0.6, "enemy_elixir": 0.6, "elixir_rate": 1}),
        ("standard", 3600, {"time": 0.6, "overtime": 1, "elixir": 1, "enemy_elixir": 1, "elixir_rate": 2}),
        ("triple-elixir", 0, {"regular_time_left": 0.6, "elixir_rate": 28000 / 9300}),
    ],
)
def test_scalars_give_the_clock_and_the_modes_elixir(mode, tick, expected):
    battle = Battle(HOG, GIANT, mode=mode)
    battle.step(tick)
    zeros = dict.fromkeys(COLUMNS["scalars"], 0)
    assert named(battle.observe("blue"), "scalars") == pytest.approx(zeros | expected, rel=0.01)


def test_the_hand_counts_down_to_an_evolution_which_then_shows_on_the_board():
    deck = ["evo Barbarians", "Skeletons", "Ice Spirit", "Goblins", "Bats", "Spear Goblins", "Fire Spirit", "Bomber"]
    battle = opened([*deck, "Cannoneer"], GIANT, mode="triple-elixir")
    seen, barbarians = battle.observe("blue"), NAMES.index("Barbarians")
    assert cards(seen, "hand") == ["Barbarians", *deck[1:5]]
    assert seen["hand"][0].tolist() == [barbarians, BASE, 5, 11, 1, barbarians]
    assert [battle.cards.unit_names[troop] for troop in seen["tower_troops"]] == ["Cannoneer", "Tower Princess"]

    for card in deck[:5]:
        play_when_able(battle, card)
    battle.step(20)
    slot = battle.hand("blue").index("Barbarians")
    assert battle.observe("blue")["hand"][slot].tolist() == [barbarians, EVOLUTION, 5, 11, 0, barbarians]
    assert named(battle.observe("red"), "enemy_cards", 0)["form"] == BASE

    play_when_able(battle, "Barbarians")
    assert [barbarians, EVOLUTION] in battle.observe("red")["entity_ids"][:, 1:3].tolist()
    assert named(battle.observe("red"), "enemy_cards", 0)["form"] == EVOLUTION


def test_a_champion_and_a_hero_each_have_a_button():
    battle = opened(["Archer Queen", "hero Ice Golem", *HOG[2:]], GIANT)
    assert cards(battle.observe("blue"), "buttons") == ["Ice Golem", "Archer Queen"]
    assert column(battle.observe("blue"), "hand", "form")[:2].tolist() == [BASE, HERO]
    assert battle.legal_mask("blue")[FIRST_BUTTON:].tolist() == [0, 0]

    battle.play("blue", "Ice Golem", 9.5, 0.5)
    battle.step(40)
    assert battle.legal_mask("blue")[FIRST_BUTTON:].tolist() == [1, 0]
    assert column(battle.observe("blue"), "buttons", "on_board").tolist() == [1, 0]
    battle.act("blue", FIRST_BUTTON)
    assert [event["source"]["card"] for event in battle.trace() if event["kind"] == "pressed"] == ["Ice Golem"]


def test_random_decks_stay_within_the_space_and_their_masks_hold():
    keys = {"deck": "random", "opponent_deck": "random", "opponent": None, "mode": "triple-elixir", "planes": True}
    envs = gymnasium.make_vec("threecrown/Battle-v0", 32, ticks_per_step=40, command_delay=0, **keys)
    seen, _ = envs.reset(seed=1)
    forms = set()
    for _ in range(150):
        seen, _, _, _, infos = envs.step(eager(seen))
        assert seen in envs.observation_space
        assert not any(infos["refusal"])
        forms |= set(column(seen, "entity_ids", "form").flat)
    assert forms == {BASE, EVOLUTION, HERO}


def test_a_waiting_play_shows_with_its_cost_taken_off_the_elixir():
    battle = opened(HOG, HOG, command_delay=21)
    battle.play("red", "Knight", 15.5, 22.5)
    battle.step(5)
    seen = battle.observe("red")
    play = {"card": NAMES.index("Knight"), "press": 0, "x": 2500, "y": 9500, "ticks_left": 16, "cost": 3}
    assert named(seen, "waiting", 0) == play
    assert not seen["waiting"][1:].any()
    scalars = named(seen, "scalars")
    assert scalars["elixir"] == pytest.approx(scalars["enemy_elixir"] - 0.3)


def test_a_raged_enemy_troop_faces_the_player():
    battle = opened(None, None)
    battle.play("blue", "Knight", 3.5, 9.5)
    battle.play("blue", "Rage", 3.5, 9.5)
    battle.step(18)
    states = {"rage": 30, "slow": 0, "charge": 0, "facing_x": 0, "facing_y": -100, "count": 1}
    assert named(battle.observe("red"), "entity_states", 6) == states


def test_an_overlays_card_and_unit_take_the_next_numbers():
    card = {"id": 1, "kind": "troop", "elixir": 3, "rarity": "common", "units": [{"unit": "Abbot"}]}
    more = Cards({"cards": {"Zealot": card, "Abbot": card | {"id": 2}}, "units": {"Abbot": {"like": "Knight"}}})
    assert more.names == [*NAMES, "Zealot", "Abbot"]
    assert more.unit_names == [*Cards().unit_names, "Abbot"]
