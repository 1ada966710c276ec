"""A whole match, against `run --frames` and `explain`."""

import re

import pytest
from playwright.sync_api import expect

from .reading import click_arena, facts_shown, json_lines, overflows_sideways, tick_shown, units_of, units_shown

STRIDE = 50


@pytest.fixture(scope="module")
def run(match, command):
    return json_lines(command("run", "match.json", "--frames", STRIDE))


@pytest.fixture(scope="module")
def fight(run):
    """The first frame in which a troop is after a troop, and that unit."""
    pairs = ((frame, unit) for frame in run[:-1] for unit in frame["units"])
    return next((frame, unit) for frame, unit in pairs if unit["id"] > 5 and (unit["target"] or 0) > 5)


def test_scrubbing_either_way_shows_the_frames_that_run_prints(visit, match, run):
    page, frames = visit(match), run[:-1]
    for frame in [*frames[::7], max(frames, key=lambda frame: len(frame["units"])), *frames[::-11]]:
        page.get_by_role("slider").fill(str(frame["tick"]))
        assert units_shown(page) == units_of(frame), frame["tick"]


def test_the_last_frame_has_the_result(visit, match, run):
    page, result = visit(match, "tick=99999"), run[-1]["result"]
    assert tick_shown(page) == result["ticks"]
    assert page.locator(".period").text_content().endswith(f" wins as {result['winner'].title()}")
    assert [page.locator(f".player.{side} .won").count() for side in ("blue", "red")] == result["crowns"]
    assert page.locator(".mark.fall").count() >= 1


def test_keys_and_buttons_step_play_and_pause(visit, match):
    page = visit(match, "tick=500")
    expect(page.locator(".transport .tick")).to_have_text("0:25 · tick 500")
    for key, tick in [("ArrowRight", 501), ("Shift+ArrowRight", 521), ("ArrowLeft", 520), ("Home", 0)]:
        page.keyboard.press(key)
        assert tick_shown(page) == tick
    page.get_by_label("One tick on").click()
    assert tick_shown(page) == 1

    page.keyboard.press("+")
    expect(page.get_by_label("Speed")).to_have_value("2")
    page.keyboard.press("Space")
    page.wait_for_function("() => document.querySelector('.transport input').value > 10")
    page.get_by_label("Pause").click()
    paused = tick_shown(page)
    page.evaluate("async () => { for (const _ of Array(6)) await new Promise(requestAnimationFrame) }")
    assert tick_shown(page) == paused


def test_the_timeline_is_dragged_and_its_plays_are_clicked(visit, match, run, command):
    page, end = visit(match), run[-1]["result"]["ticks"]
    plays = [event for event in json_lines(command("explain", "match.json", "--json")) if event["kind"] == "played"]
    expect(page.locator(".mark.play")).to_have_count(len(plays))
    box = page.locator(".timeline > svg").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 140)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 140)
    page.mouse.up()
    assert tick_shown(page) == pytest.approx(end / 2, abs=10)

    page.locator(".mark.play").last.click()
    assert tick_shown(page) == plays[-1]["tick"] + 1
    expect(page.get_by_role("tooltip")).to_contain_text(plays[-1]["source"]["card"])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_click_on_a_unit_shows_its_figures_and_target(visit, match, fight, width):
    frame, unit = fight
    page = visit(match, f"tick={frame['tick']}", width=width)
    click_arena(page, unit["x"], unit["y"])

    facts = facts_shown(page)
    assert page.locator(".summary").text_content() == f"{unit['hp']} / {unit['max_hp']} hp"
    assert (facts["Position"], facts["Card"]) == (f"{unit['x']:g}, {unit['y']:g}", f"{unit['card']}, level 11")
    assert facts["Target"].endswith(f"#{unit['target']}")
    assert not overflows_sideways(page)

    page.locator(".inspector .link").click()
    expect(page.locator(".inspector h2")).to_contain_text(f"#{unit['target']}")
    page.keyboard.press("Escape")
    assert units_shown(page) == units_of(frame)


def test_a_units_events_are_those_of_explain_and_lead_to_their_causes(visit, match, fight, command):
    frame, unit = fight
    page = visit(match, f"tick={frame['tick']}&unit={unit['id']}")
    page.locator(".event").first.wait_for()
    while (more := page.locator(".events .more button")).count():
        more.first.click()

    story = command("explain", "match.json", "--unit", unit["id"])
    told = [line[17:].strip().partition("  [") for line in story.splitlines() if line.startswith(" ")]
    assert sorted(page.locator(".event p").all_text_contents()) == sorted(text for text, _, _ in told)
    assert {cause[:-1] for _, _, cause in told if cause} <= set(page.locator(".event .cause").all_text_contents())

    row = page.locator(".event:has(button.cause)").last
    tick, cause = int(row.locator(".number").text_content()), row.locator(".cause")
    cause_tick = int(re.search(r"\d+", cause.text_content())[0])
    row.locator(".when").click()
    assert tick_shown(page) == tick + 1
    cause.click()
    assert tick_shown(page) == cause_tick + 1
