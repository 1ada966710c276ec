"""The address follows the viewer, so that a copy of it opens the same view."""

import pytest
from playwright.sync_api import expect

from .reading import address_once, tick_shown


def view_of(page):
    return page.locator(".viewer h1").text_content(), tick_shown(page), page.locator(".inspector h2").text_content()


def move_and_select(page, tick):
    page.get_by_role("slider").fill(str(tick))
    page.locator(".roster").get_by_role("button", name="King Tower #3").click()
    return address_once(page, f"tick={tick}&unit=3")


def test_a_moment_and_a_unit_are_found_again_at_the_address(visit, match):
    page = visit(match, "tick=100&unit=1")
    page.keyboard.press("Escape")
    afresh = visit(match, move_and_select(page, 2200))
    assert view_of(afresh) == ("Match 0", 2200, "King Tower #3")

    afresh.keyboard.press("Escape")
    assert address_once(afresh, "2200") == "tick=2200"


def test_the_address_keeps_up_with_play_and_adds_no_history(visit, match):
    page = visit(match)
    steps = page.evaluate("history.length")
    page.get_by_label("Speed").select_option("16")
    page.get_by_label("Play", exact=True).click()
    page.wait_for_function("() => /tick=[0-9]{3}/.test(location.hash)")
    page.get_by_label("Pause").click()
    assert address_once(page, f"={tick_shown(page)}") == f"tick={tick_shown(page)}"
    assert page.evaluate("history.length") == steps


def test_an_address_that_is_typed_over_the_last_is_followed(visit, match):
    page = visit(match)
    move_and_select(page, 300)
    page.evaluate("location.hash = 'tick=700&unit=0'")
    expect(page.locator(".inspector h2")).to_have_text("King Tower #0")
    assert tick_shown(page) == 700


def test_a_batchs_address_has_its_match(visit, matchup):
    page = visit(matchup)
    assert page.evaluate("[location.hash, scrollY]") == ["", 0]
    worst = page.get_by_role("button", name="Worst")
    worst.click()
    expect(page.locator(".viewer h1")).to_have_text(worst.locator(".quiet").text_content())
    afresh = visit(matchup, move_and_select(page, 300))
    assert view_of(afresh) == view_of(page)
    expect(afresh.get_by_role("button", name="Worst")).to_have_attribute("aria-pressed", "true")
    expect(afresh.locator(".arena")).to_be_in_viewport()


def test_a_tournaments_address_has_its_deck_and_match(visit, league):
    page = visit(league)
    page.locator(".ranking .link").last.click()
    assert address_once(page, "3") == "deck=3"
    best = page.get_by_role("button", name="Best")
    best.click()
    expect(page.locator(".viewer h1")).to_have_text(best.locator(".quiet").text_content())
    address = move_and_select(page, 300)
    assert address == "deck=3&match=best&tick=300&unit=3"
    afresh = visit(league, address)
    assert view_of(afresh) == view_of(page)
    assert afresh.get_by_label("Deck").input_value() == page.get_by_label("Deck").input_value()


@pytest.mark.parametrize("address", ["deck=99&match=finest&tick=soon&unit=me", "deck=-1&tick=-5&unit=99999999&%"])
def test_an_address_that_makes_no_sense_opens_the_first_view(visit, league, address):
    assert view_of(visit(league, address)) == view_of(visit(league))
