"""The pages of `advise`, `simulate` and `tournament`, against those commands' JSON."""

import json
import re

import pytest
from playwright.sync_api import expect

from .reading import HOG_AT_THE_BRIDGE, MARKUP, json_lines, overflows_sideways, rows_of, units_of, units_shown

HOG_CYCLE = ["Hog Rider", "Musketeer", "Cannon", "Ice Golem", "Skeletons", "Ice Spirit", "Fireball", "The Log"]
DECKS = {MARKUP: "Hog 2.6", "Bait": "Log Bait", "Air": "LavaLoon"}


def edited(file, edit):
    """A copy of a page, after `edit` has changed its data."""
    before, text, after = re.split(r'(?<=id="data">)(.*)(?=</script>)', file.read_text(encoding="utf-8"))
    data, copy = json.loads(text), file.with_name(f"edited-{file.name}")
    edit(data["page"])
    copy.write_text(before + json.dumps(data).replace("<", "\\u003c") + after, encoding="utf-8")
    return copy


def assert_plays(page, command, blue, red, number, seed=0):
    """The viewer on the page holds this match of `simulate`."""
    command(
        "simulate", "--blue", blue, "--red", red, "--seed", seed, "--replay", number, "--out", "one.json", "--force"
    )
    frame = json_lines(command("run", "one.json", "--frames", 1000))[1]
    expect(page.locator(".viewer h1")).to_contain_text(f"Match {number}")
    page.get_by_role("slider").fill("1000")
    assert units_shown(page) == units_of(frame)


def test_advice_has_a_heat_map_for_each_card_in_hand(folder, command, visit):
    advice = json.loads(command("advise", HOG_AT_THE_BRIDGE, "--side", "blue", "--json", "--html", "advice.html"))
    page = visit(folder / "advice.html", width=360)
    expect(page.locator(".map h3")).to_have_text(["Cannon", "Musketeer", "Skeletons", "Fireball"])
    assert page.locator(".map .overlay rect").count() == advice["legal"]
    expect(page.locator(".report > header")).to_contain_text(
        f"{advice['tried']:,} of {advice['legal']:,} legal commands"
    )
    assert [float(row[3].replace("−", "-")) for row in rows_of(page)] == pytest.approx(
        [verdict["gain"] for verdict in advice["ranking"]], abs=0.051
    )

    cannon = page.locator(".map .arena").first
    size = cannon.bounding_box()["width"] / 18
    for x, gains in [(8.5, True), (16.5, False)]:  # a Cannon in the middle draws the Hog Rider
        cannon.hover(position={"x": x * size, "y": (32 - 10.5) * size})
        place, gain = page.get_by_role("tooltip").text_content().split(": ")
        assert (place, float(gain.replace("−", "-")) > 5) == (f"Cannon at {x}, 10.5", gains)
    assert not overflows_sideways(page)


def test_a_mistake_of_a_review_can_be_watched_both_ways(folder, command, visit):
    decks = {"blue": "Rocket, Cannon, Knight, Archers, Zap, Miner, Bats, Skeletons", "red": "Hog 2.6"}
    plays = [{"tick": 200, "side": "blue", "card": "Rocket", "x": 8.5, "y": 20.5}]
    (folder / "blunder.json").write_text(json.dumps({"ticks": 400, "shuffle": False, "decks": decks, "plays": plays}))
    command("review", "blunder.json", "--html", "review.html")
    page = visit(folder / "review.html", width=360)
    expect(page.locator(".timeline .chance")).to_have_count(2)
    expect(page.locator(".timeline .blunder")).to_have_count(1)
    expect(page.locator(".mistake button").first).to_contain_text("Rocket at 8.5, 20.5")

    page.locator(".mistake button").last.click()
    expect(page.locator(".viewer h1")).to_contain_text("learned playing on")
    expect(page.get_by_role("slider")).to_have_attribute("min", "160")
    page.locator(".mistake button").first.click()
    expect(page.locator(".viewer h1")).to_have_text("As it was played")
    assert not overflows_sideways(page)


def test_the_page_of_improve_has_its_swaps_with_links_and_names_stay_text(folder, command, visit):
    (folder / "foe.json").write_text(json.dumps({"name": MARKUP, "cards": HOG_CYCLE}))
    options = ["--against", "foe.json", "--agent", "heuristic", "--matches", 100, "--json", "--html", "improve.html"]
    swaps = json.loads(command("improve", "Hog 2.6", *options))["swaps"]
    page = visit(folder / "improve.html", width=360)
    assert [row[1:3] for row in rows_of(page)[:5]] == [[swap["out"], swap["in"]] for swap in swaps]
    expect(page.get_by_role("link").first).to_have_attribute("href", swaps[0]["link"])
    expect(page.locator("table").last).to_contain_text(MARKUP)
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
        assert shown == [f"{mean:,.{digits}f}" for mean, digits in zip(means, [1, 1, 0, 0], strict=True)]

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
    expected = [[str(r["line"]), r["rule"], f"{r['times']}.00", "100.0%"] for r in rules]
    assert rows_of(page.locator(".rules")) == expected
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
    seed = standings["seeds"][names.index(first)][names.index(second)]
    assert_plays(page, command, DECKS[first], DECKS[second], number, seed)
    assert not overflows_sideways(page)


def test_a_tournament_tells_of_forms_tower_troops_agents_and_rules(visit, command, league):
    page = visit(league)
    fancy = page.locator(".ranking tr", has_text="Fancy")
    expect(fancy).to_contain_text("with evo Knight, hero Ice Golem, Cannoneer · agent learned")
    fancy.get_by_role("button").click()
    expect(page.locator(".part", has=page.get_by_label("Deck"))).to_contain_text("tower troop Cannoneer")

    expect(page.locator(".rules h3")).to_have_text("hasty.crown")
    rush, never = rows_of(page.locator(".rules"))
    printed = " ".join(command("tournament", "hasty.crown", "rivals.txt", "--matches", 4).split())
    assert f"{rush[2]} {rush[3]} 2 play Hog Rider at bridge" in printed
    assert never == ["3", "play Cannon at back if elixir > 10", "never", ""]


def test_a_batch_tells_of_its_delay_its_overflows_and_a_deck_of_one_word(visit, matchup):
    def edit(page):
        page["report"] |= {"command_delay": 20, "overflows": 1, "red_deck": ["random"]}

    page = visit(edited(matchup, edit))
    expect(page.locator(".report > header")).to_contain_text("command delay 20 ticks")
    expect(page.locator(".warning")).to_have_text("The board was full, so 1 thing was not created.")
    expect(page.locator(".result.red .deck-list li")).to_have_text(["random"])


@pytest.mark.parametrize("kind", ["match", "advice", "matchup", "league"])
def test_every_page_shows_its_notes_as_text(visit, browser, request, kind):
    file = edited(request.getfixturevalue(kind), lambda page: page.get("heading", page).update(notes=["One.", MARKUP]))
    expect(visit(file).locator(".warning")).to_have_text(["One.", MARKUP])


def test_halves_round_as_in_the_terminal(visit, matchup):
    """Rust rounds the exact binary value, in which 0.15 and 0.35 fall short and 0.05 is over. A true half goes even."""

    def edit(page):
        page["report"]["matches"] = 20
        for card, total in zip(page["report"]["cards"], [1, 3, 5, 7, 15], strict=False):
            card |= {"plays": total, "damage": 10 * total}

    rows = rows_of(visit(edited(matchup, edit)))[:5]
    assert [row[1] for row in rows] == ["0.1", "0.1", "0.2", "0.3", "0.8"]
    assert [row[3] for row in rows] == ["0", "2", "2", "4", "8"]


def test_one_of_a_thing_is_singular(folder, command, visit):
    command("simulate", "--blue", "Hog 2.6", "--red", "Log Bait", "--matches", 1, "--html", "single.html")
    page = visit(folder / "single.html")
    expect(page.locator(".report > header")).to_contain_text("1 match ·")
    wins = [facts.split(" · ")[0] for facts in page.locator(".result > p.quiet").all_text_contents()]
    assert sorted(wins) == ["0 wins", "1 win"]


@pytest.mark.parametrize(("number", "seats"), [(0, ["Hog 2.6", "Log Bait"]), (1, ["Log Bait", "Hog 2.6"])])
def test_one_match_of_a_batch_says_whose_deck_is_whose_and_who_won(folder, command, visit, number, seats):
    options = ["--blue", "Hog 2.6", "--red", "Log Bait", "--red-agent", "random", "--replay", number]
    command("simulate", *options, "--out", "seats.json", "--force", "--html", "seats.html")
    winner = json.loads(command("run", "seats.json", "--json"))["result"]["winner"]
    page = visit(folder / "seats.html", "tick=99999")
    expect(page.locator(".player .deck")).to_have_text(seats)
    expect(page.locator(".period")).to_have_text(f"{seats[winner == 'red']} wins as {winner.title()}")
    bait = page.locator(".lineup li").nth(seats.index("Log Bait"))
    expect(bait).to_contain_text("Log Bait, played by random.")
    expect(bait).to_contain_text("Goblin Barrel")
