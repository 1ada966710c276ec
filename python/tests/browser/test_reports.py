"""The pages of `advise`, `simulate` and `tournament`, against those commands' JSON."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .reading import MARKUP, json_lines, overflows_sideways, rows_of, units_of, units_shown

HOG_AT_THE_BRIDGE = Path(__file__).parents[3] / "examples/scenarios/hog-at-the-bridge.json"
HOG_CYCLE = ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Skeletons", "Ice Spirit", "Fireball", "The Log"]
DECKS = {MARKUP: "Hog 2.6", "Bait": "Log Bait", "Air": "LavaLoon"}


def assert_plays(page, command, blue, red, number):
    """The viewer on the page holds this match of `simulate`."""
    command("simulate", "--blue", blue, "--red", red, "--replay", number, "--out", "one.json", "--force")
    frame = json_lines(command("run", "one.json", "--frames", 1000))[1]
    expect(page.locator(".viewer h1")).to_contain_text(f"Match {number}")
    page.get_by_role("slider").fill("1000")
    assert units_shown(page) == units_of(frame)


def test_advice_has_a_heat_map_for_each_card_in_hand(folder, command, visit):
    advice = json.loads(command("advise", HOG_AT_THE_BRIDGE, "--side", "blue", "--json", "--html", "advice.html"))
    page = visit(folder / "advice.html", width=360)
    expect(page.locator(".map h3")).to_have_text(["Cannon", "Musketeer", "Skeletons", "Fireball"])
    assert page.locator(".map .overlay rect").count() == advice["legal"]
    assert [float(row[2].replace("−", "-")) for row in rows_of(page)] == pytest.approx(
        [verdict["gain"] for verdict in advice["ranking"]], abs=0.051
    )

    cannon = page.locator(".map .arena").first
    size = cannon.bounding_box()["width"] / 18
    for x, gains in [(8.5, True), (16.5, False)]:  # a Cannon in the middle draws the Hog Rider
        cannon.hover(position={"x": x * size, "y": (32 - 10.5) * size})
        place, gain = page.get_by_role("tooltip").text_content().split(": ")
        assert (place, float(gain.replace("−", "-")) > 5) == (f"Cannon at {x}, 10.5", gains)
    assert not overflows_sideways(page)


def test_a_batch_has_its_rates_cards_and_matches(folder, command, visit):
    (folder / "mine.json").write_text(json.dumps({"name": MARKUP, "cards": HOG_CYCLE}))
    decks = ["--blue", "mine.json", "--red", "Log Bait"]
    report = json.loads(command("simulate", *decks, "--matches", 20, "--json", "--html", "batch.html"))
    page = visit(folder / "batch.html", width=360)
    expect(page.locator(".report > header h1")).to_have_text(f"{MARKUP} against Log Bait")
    for deck in ("blue", "red"):
        rate, (low, high) = report[f"{deck}_win_rate"], report[f"{deck}_win_rate_interval"]
        expect(page.locator(f".result.{deck} .rate")).to_have_text(
            f"{rate:.1%}95% interval {100 * low:.1f} to {high:.1%}"
        )
    for (name, *shown), card in zip(rows_of(page), report["cards"], strict=True):
        means = [card[key] / 20 for key in ("plays", "elixir", "damage", "tower_damage")]
        assert name == card["card"]
        assert [float(figure.replace(",", "")) for figure in shown] == pytest.approx(means, abs=0.501)

    for landmark in ("best", "median", "worst"):
        page.get_by_role("button", name=landmark).click()
        assert_plays(page, command, "Hog 2.6", "Log Bait", report[landmark]["number"])
        seat = ["blue", "red"][report[landmark]["number"] % 2]
        expect(page.locator(f".player.{seat} .deck")).to_have_text(MARKUP)
    assert not overflows_sideways(page)


def test_a_scripts_rules_are_counted_and_its_plays_name_them(folder, command, visit):
    cycle = f"play {' or '.join(HOG_CYCLE[1:])} at back if elixir >= 9"
    (folder / "rush.crown").write_text(f"deck Hog 2.6\nplay Hog Rider at bridge\n{cycle}\n")
    options = ["--blue-agent", "rush.crown", "--red", "Log Bait", "--matches", 1, "--json", "--html", "rush.html"]
    rules = json.loads(command("simulate", *options))["blue_rules"]
    page = visit(folder / "rush.html", width=360)
    assert rows_of(page.locator(".rules")) == [[str(r["line"]), r["rule"], f"{r['times']}.0", "100%"] for r in rules]
    by_first_rule = page.locator(".mark.play.blue[data-tip$='by rush.crown:2: play Hog Rider at bridge']")
    expect(by_first_rule).to_have_count(rules[0]["times"])
    assert not overflows_sideways(page)


def test_a_tournament_has_its_matrix_and_each_decks_cards_and_matches(folder, command, visit):
    (folder / "decks.txt").write_text("\n".join(f"{name}: {deck}" for name, deck in DECKS.items()))
    standings = json.loads(command("tournament", "decks.txt", "--matches", 10, "--json", "--html", "league.html"))
    page, names = visit(folder / "league.html", width=360), list(DECKS)
    order = sorted(range(3), key=lambda deck: -standings["decks"][deck]["rating"])
    expect(page.locator(".ranking .link")).to_have_text([names[deck] for deck in order])
    cells = [standings["matrix"][row][column] for row in order for column in order if row != column]
    expect(page.locator(".matrix td b")).to_have_text([str(10 * cell["wins"]) for cell in cells])

    page.locator(".matrix").get_by_text("Bait").click()
    assert [row[0] for row in rows_of(page.locator("table").last)] == standings["decks"][1]["cards"]
    best = page.get_by_role("button", name="Best")
    best.click()
    number, opponent = best.locator(".quiet").text_content().removeprefix("Match ").split(" against ")
    expect(page.locator(".viewer h1")).to_contain_text(opponent)
    first, second = sorted(["Bait", opponent], key=names.index)
    assert_plays(page, command, DECKS[first], DECKS[second], number)
    assert not overflows_sideways(page)
