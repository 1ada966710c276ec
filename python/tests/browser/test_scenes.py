"""Small scenes, whose figures come from the game's rules."""

import pytest
from playwright.sync_api import expect

from .reading import MARKUP, click_arena, facts_shown, tick_shown

DECK = ["Knight", "evo Zap", "hero Ice Golem", "Giant", "Archers", "Arrows", "Cannon", "Bats"]


def play(tick, side, card, x, y, **more):
    return {"tick": tick, "side": side, "card": card, "x": x, "y": y, **more}


def dealt(ticks, **more):
    return {"ticks": ticks, "shuffle": False, "decks": {"blue": DECK, "red": "Log Bait"}, **more}


def test_hands_and_elixir_follow_a_play(watch):
    page = watch(dealt(200, plays=[play(112, "blue", "Knight", 3.5, 8.5)]), 112)
    blue = page.locator(".player.blue")
    expect(blue.locator(".card .name")).to_have_text(["Knight", "Zap", "Ice Golem", "Giant"])
    expect(blue.locator("output")).to_have_text("8.0")  # 6, and one more for every 56 ticks
    expect(blue.locator(".next")).to_have_text("next Archers")

    page.get_by_role("slider").fill("140")
    expect(blue.locator(".card .name")).to_have_text(["Archers", "Zap", "Ice Golem", "Giant"])
    expect(blue.locator("output")).to_have_text("5.5")
    expect(page.locator(".player.red output")).to_have_text("8.5")


def test_forms_are_named_in_the_hand_and_on_the_arena(watch):
    page = watch(dealt(200, plays=[play(100, "blue", "Ice Golem", 9.5, 10.5)]), 100)
    expect(page.locator(".player.blue .card .marks")).to_have_text(["3", "2Evo in 2", "2Hero", "5"])
    page.keyboard.press("End")
    expect(page.locator(".arena .badge.hero")).to_have_count(1)
    expect(page.locator(".captions text")).to_have_text("Hero Ice Golem")
    expect(page.locator(".event p")).to_contain_text("blue hero Ice Golem #6 is played")


def test_what_an_evolution_spawns_has_no_badge_but_names_its_card(watch):
    page = watch({"ticks": 150, "plays": [play(100, "blue", "evo Witch", 9.5, 10.5)]}, 150)
    expect(page.locator(".unit.troop")).to_have_count(5)
    expect(page.locator(".arena .badge.evolution")).to_have_count(1)
    page.locator(".roster").get_by_role("button", name="Skeleton").first.click()
    assert facts_shown(page)["Card"] == "evo Witch, level 11"


def test_a_heros_button_shows_until_it_is_used(watch):
    plays = [play(100, "blue", "hero Knight", 9.5, 10.5), {"tick": 150, "side": "blue", "ability": "Knight"}]
    page = watch({"ticks": 200, "plays": plays}, 100)
    for tick, buttons in [(100, []), (150, ["2Knight"]), (151, [])]:
        page.get_by_role("slider").fill(str(tick))
        expect(page.locator(".player.blue .ability.ready")).to_have_text(buttons)


def test_tower_troops_are_named_on_the_arena(watch):
    page = watch({"ticks": 10, "tower_troops": {"red": "Cannoneer"}}, 10)
    expect(page.locator(".captions text.red")).to_have_text(["Cannoneer", "Cannoneer"])
    expect(page.locator(".captions text.blue")).to_have_count(0)


@pytest.mark.parametrize(
    ("mode", "tick", "clock"),
    [
        ("standard", 2400, "Regular time×2 elixir1:00"),
        ("standard", 3620, "Overtime×2 elixir1:59"),
        ("ramp-up", 4800, "Overtime×5 elixir1:00"),
        ("sudden-death", 200, "Sudden death×2 elixir4:50"),
    ],
)
def test_the_clock_is_that_of_the_mode(watch, mode, tick, clock):
    expect(watch(dealt(tick, mode=mode), tick).locator(".clock")).to_have_text(clock)


def test_shields_statuses_shots_and_areas_are_drawn(watch):
    guards, poison = play(100, "red", "Guards", 9.5, 20.5), play(100, "blue", "Poison", 9.5, 20.5)
    spells = [play(100, "blue", "Rocket", 14.5, 25.5), play(112, "red", "Zap", 9.5, 10.5)]
    page = watch({"ticks": 200, "plays": [guards, poison, *spells]}, 115)
    for part in (".shield", ".status"):
        expect(page.locator(f".unit.troop {part}")).to_have_count(3)
    for part, radius in [(".area.blue", "3500"), (".landing.blue", "2000"), (".burst.red", "2500")]:
        expect(page.locator(f".arena {part}")).to_have_attribute("r", radius)
    expect(page.locator(".shot.blue")).to_have_count(1)
    assert "Guard ×3 · Poison" in page.locator(".captions text").all_text_contents()


def test_a_selected_unit_has_its_range_and_route(watch):
    page = watch({"ticks": 200, "plays": [play(100, "blue", "Musketeer", 1.5, 10.5)]}, 160)
    page.get_by_role("button", name="Musketeer").first.click()
    assert facts_shown(page)["Range"] == "6 tiles, sight 6"
    expect(page.locator(".guides .reach")).to_have_attribute("r", "6500")  # from the edge of her body
    points = page.locator(".guides .route").get_attribute("points").split()
    route = [[int(figure) for figure in point.split(",")] for point in points]
    assert any(2500 < x < 4500 and abs(y - 16000) < 500 for x, y in route), "it crosses by the left bridge"


def test_the_sides_differ_in_shape(watch):
    page = watch(
        {"ticks": 110, "plays": [play(100, "blue", "Knight", 9.5, 9.5), play(100, "red", "Knight", 9.5, 22.5)]}, 110
    )
    for kind in ("troop", "tower"):
        blue, red = (page.locator(f".{kind}.{side} .body").first.get_attribute("points") for side in ("blue", "red"))
        assert len(blue.split()) > 3 * len(red.split())


def test_the_rule_that_made_a_play_is_on_the_timeline_and_in_its_event(watch):
    page = watch(dealt(200, plays=[play(100, "blue", "Knight", 3.5, 8.5, rule=MARKUP)]), 0)
    page.locator(".mark.play").hover()
    for place in (page.get_by_role("tooltip"), page.locator(".event p")):
        expect(place).to_contain_text(f"is played at (3.5, 8.5) for 3 elixir, by {MARKUP}")


def test_a_unit_has_the_rule_that_played_it_and_not_that_of_its_killer(watch):
    barrel = play(100, "blue", "Goblin Barrel", 9.5, 9.5, rule="throw")
    cage, rocket = play(100, "red", "Goblin Cage", 9.5, 20.5), play(100, "blue", "Rocket", 9.5, 20.5, rule="blast")
    page = watch({"ticks": 180, "plays": [barrel, cage, rocket]}, 180)
    for name, rule in [("Goblin #", "throw"), ("Goblin Brawler #", None)]:
        page.locator(".roster").get_by_role("button", name=name).first.click()
        assert facts_shown(page).get("Played by") == rule
        page.keyboard.press("Escape")


def test_a_replay_that_was_edited_says_so(folder, command, visit):
    replay = command("simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--replay", 0)
    (folder / "edited.json").write_text(replay.replace('"level": 11', '"level": 12'))
    command("view", "edited.json", status=2)
    expect(visit(folder / "edited.html").locator(".warning")).to_contain_text("does not end as recorded")


def test_a_file_named_as_markup_shows_as_text(folder, command, visit):
    (folder / MARKUP).parent.mkdir(exist_ok=True)
    (folder / MARKUP).write_text('{"ticks": 0}')
    command("view", MARKUP, "--out", "markup.html")
    page = visit(folder / "markup.html")
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert page.title().startswith(MARKUP)


def test_a_match_without_names_is_won_by_a_side(watch):
    rockets = [play(100 + tick, "red", "Rocket", 9.5, 2.5) for tick in range(20)]
    expect(watch({"plays": rockets}, 9999).locator(".period")).to_have_text("Red wins")


SPELLS = {
    "ticks": 300,
    "plays": [
        play(100, "blue", "Rocket", 3.5, 25.5),
        play(100, "red", "Poison", 9.5, 11.5),
        play(112, "red", "Zap", 14.5, 19.5),
    ],
}


@pytest.mark.parametrize(
    ("place", "card", "radius"), [((11, 12), "Poison", "3.5 tiles"), ((14.5, 19.5), "Zap", "2.5 tiles")]
)
def test_a_spell_on_the_ground_is_selected_by_a_click(watch, place, card, radius):
    page = watch(SPELLS, 115)
    click_arena(page, *place)
    facts = facts_shown(page)
    assert (facts["Card"], facts["Kind"], facts["Radius"]) == (f"{card}, level 11", "an area", radius)
    expect(page.locator(".guides .chosen")).to_have_count(1)


def test_a_shot_is_selected_by_a_click_and_leads_to_its_play_and_its_victim(watch):
    page = watch(SPELLS, 145)
    head = page.locator(".shot.blue polygon").bounding_box()
    page.mouse.click(head["x"] + head["width"] / 2, head["y"] + head["height"] / 2)
    facts = facts_shown(page)
    assert (facts["Kind"], facts["Aimed at"], facts["Radius"]) == ("a shot", "3.5, 25.5", "2 tiles")
    expect(page.locator(".event p")).to_contain_text(["is launched", "arrives", "red Princess Tower #4 loses"])

    page.locator(".inspector .link").click()
    assert facts_shown(page)["Kind"] == "the play of a card"
    page.locator(".event", has_text="is launched").locator(".party").click()
    assert facts_shown(page)["Kind"] == "a shot"


def test_a_cause_that_the_filter_hides_joins_the_list(watch):
    page = watch({"ticks": 400, "plays": [play(100 + tick, "blue", "Rocket", 3.5, 25.5) for tick in range(9)]}, 400)
    for cause, told in [
        ("Princess Tower #4 died", "red Princess Tower #4 dies"),
        ("Princess Tower #4 was hurt", "red Princess Tower #4 loses"),
        (" arrived", "arrives at (3.5, 25.5)"),
        (" was launched", "is launched"),
    ]:
        expect(page.locator(".event p", has_text=told)).to_have_count(0)
        page.locator(".cause", has_text=cause).first.click()
        row = page.locator(".event.traced")
        expect(row.locator("p")).to_contain_text(told)
        expect(row).to_be_in_viewport()
        assert tick_shown(page) == int(row.locator(".number").text_content()) + 1
