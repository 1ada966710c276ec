"""Playing a match."""

import json
import re

import pytest
from playwright.sync_api import expect

from ..reading import MARKUP
from .conftest import served

BLUE = "Knight, Fireball, Archer Queen, Skeletons, Giant, Cannon, Zap, Musketeer"
DEALT = {"decks": {"blue": BLUE, "red": "Hog 2.6"}, "shuffle": False, "command_delay": 21, "ticks": 400}


def test_a_whole_match_by_clicks_gives_a_verified_replay(sit, address, folder, command):
    player = sit(address)
    page, ending = player.page, player.page.locator(".ending")
    page.get_by_label("Mode").select_option("sudden-death")
    player.button("Battle").click()
    player.hand.first.wait_for()
    for slot in range(3):
        player.hurry(8)
        expect(player.hand.nth(slot)).to_have_class(re.compile("playable"))
        player.hurry(0)  # Or slow clicks would give the opponent time to win.
        player.put(player.hand.nth(slot), 0.5, 1.5)
    player.hurry(30)
    ending.wait_for()

    (folder / "played.json").write_text(player.saved("Save the replay"))
    result = json.loads(command("run", "played.json", "--json"))["result"]
    assert (result["replay"], result["refused"]) == ("verified", 0)
    expect(ending.get_by_role("heading")).to_have_text({"blue": "You win!", "red": "You lose"}[result["winner"]])
    assert "blue" in {play["side"] for play in json.loads((folder / "played.json").read_text())["plays"]}

    player.hurry(1)
    player.button("Rematch").click()
    expect(ending).to_have_count(0)
    expect(page.locator(".clock time")).to_have_text(re.compile("5:00|4:5."))


def test_a_replay_is_taken_over_and_its_address_opens_at_the_same_moment(sit, address, match):
    player = sit(address)
    player.take_over(json.loads(match.with_suffix(".json").read_text()), 900, "Red")
    expect(player.page.locator(".clock time")).to_have_text("2:15")
    own_king = player.page.locator(".unit.red.tower").first.bounding_box()
    assert own_king["y"] > 400, "the player's side is at the bottom"

    def seen(player):
        return player.hand.all_text_contents(), player.page.locator(".arena .unit").count()

    friend = sit(player.address("match"))
    expect(friend.page.locator(".clock time")).to_have_text("2:15")
    assert seen(friend) == seen(player)
    friend.button("Resume").click()
    expect(friend.page.locator(".clock time")).to_have_text(re.compile("2:(0.|1[0-3])"))
    friend.page.reload()
    expect(friend.page.locator(".clock time")).to_have_text(re.compile("2:(0.|1[0-3])"))


def test_keys_aim_play_press_and_take_back_and_a_reload_loses_nothing(sit, address):
    player = sit(address)
    page, keys, waiting = player.page, player.page.keyboard, player.page.locator(".pin.waiting")
    player.take_over(DEALT, 300, "Blue")
    keys.press("2")
    expect(page.locator(".ghost .blast")).to_have_attribute("r", "2500")
    player.hand.nth(2).click()
    assert page.locator(".closed-tiles").get_attribute("d").count("M") > 18 * 15
    player.end_session()
    keys.press("ArrowLeft")
    keys.press("Enter")
    expect(waiting).to_have_count(1)
    expect(page.get_by_label("Elixir", exact=True)).to_have_text("5")

    page.reload()
    expect(waiting).to_have_count(1)
    player.button("Slow").dblclick()
    keys.press("Space")  # It resumes, and does not press the button that was clicked.
    queen = player.button("The button of Archer Queen")
    expect(queen).to_have_attribute("aria-disabled", "false")
    keys.press("p")
    keys.press("q")
    expect(queen).to_have_attribute("aria-disabled", "true")
    keys.down("z")
    keys.down("z")  # A held key takes back one play.
    keys.up("z")
    expect(queen).to_have_attribute("aria-disabled", "false")
    keys.press("z")
    expect(page.locator(".clock time")).to_have_text("2:45")
    expect(player.button("Take back")).to_be_disabled()


def test_a_hint_finds_the_winning_spell_and_the_match_is_reviewed(sit, address):
    player = sit(address)
    start = {"tick": 5900, "blue": {"towers": {"left": 90}, "elixir": 4}, "red": {"towers": {"left": 100}, "elixir": 0}}
    player.take_over({**DEALT, "start": start, "ticks": 5990}, 5900, "Blue")
    player.button("Hint").click()
    expect(player.page.locator(".hints button").first).to_contain_text("Fireball")
    player.page.keyboard.press("Enter")
    player.button("Resume").click()
    expect(player.page.locator(".ending h2")).to_have_text("You win!")
    player.button("Review").click()
    expect(player.page.locator("iframe")).to_have_attribute("srcdoc", re.compile('"plays":1,'))


def test_a_deck_is_pasted_or_picked_and_a_script_brings_its_own(sit, address):
    player = sit(address)
    page, own = player.page, player.page.get_by_role("region", name="Your deck")
    own.get_by_role("button").click()
    page.get_by_label("Paste a deck").fill(f"{MARKUP}, Zap")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_label("Paste a deck").fill(BLUE.lower())
    page.keyboard.press("Enter")
    page.locator("dialog > .slots").get_by_role("button", name="Giant").click()
    page.get_by_role("searchbox").fill("evo pekka")
    page.keyboard.press("Enter")
    player.button("Use this deck").click()
    expect(own.locator(".face").last).to_have_attribute("title", "evo P.E.K.K.A")

    player.offer_file(f"{MARKUP}.crown", "deck Log Bait\notherwise learned\n")
    page.get_by_label("Opponent").select_option("")
    expect(page.get_by_role("region", name="The other deck")).to_contain_text("Goblin Barrel")
    page.reload()
    expect(own).to_contain_text("P.E.K.K.A")
    player.button("Battle").click()
    expect(page.locator(".seat.red b")).to_have_text(f"{MARKUP}.crown")


def test_a_telephone_plays_by_touch(sit, address, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot touch in Mozilla's build")
    player = sit(address, 360, 640, has_touch=True, color_scheme="dark")
    assert player.fits_its_window()
    player.take_over(DEALT, 300, "Blue")
    player.hand.first.tap()
    player.page.touchscreen.tap(*player.spot(3.5, 10.5))
    expect(player.page.locator(".pin.waiting")).to_have_count(1)
    dock = player.page.locator(".dock").bounding_box()
    assert player.fits_its_window() and dock["y"] + dock["height"] <= 640
    player.page.set_viewport_size({"width": 640, "height": 360})
    dock = player.page.locator(".dock").bounding_box()
    assert player.fits_its_window() and dock["y"] + dock["height"] <= 360


POLICY = """
import threecrown

def lazy(observations):
    if observations["action_mask"][:, 1:].any():
        raise RuntimeError("<b>I would rather not")
    return [0] * len(observations["action_mask"])

threecrown.play(lazy, opponent_deck="Log Bait", port=0, open_browser=False, ticks_per_step=5)
"""


def test_a_policy_plays_from_python_and_its_exception_pauses_the_match(sit):
    with served("-c", POLICY) as address:
        player = sit(address)
        expect(player.page.get_by_role("region", name="The other deck")).to_contain_text("Goblin Barrel")
        player.button("Battle").click()
        expect(player.page.locator(".seat.red b")).to_have_text("lazy")
        player.hurry(8)
        expect(player.notice).to_contain_text("RuntimeError: <b>I would rather not")
        expect(player.button("Resume")).to_be_visible()
