"""Keys go where they are meant, and the focus is never dropped."""

from playwright.sync_api import expect

from .reading import tick_shown


def test_the_arrows_and_end_move_the_match_after_a_speed_is_chosen(visit, match):
    page = visit(match, "tick=500")
    speed, last = page.get_by_label("Speed"), int(page.get_by_role("slider").get_attribute("max"))
    speed.focus()
    speed.select_option("4")
    for key, tick in [("ArrowRight", 501), ("ArrowLeft", 500), ("End", last), ("Home", 0)]:
        page.keyboard.press(key)
        assert (tick_shown(page), speed.input_value()) == (tick, "4")
    page.keyboard.press("ArrowDown")
    expect(speed).to_have_value("8")


def test_space_works_a_button_that_was_tabbed_to_and_plays_after_a_click(visit, match):
    page = visit(match, "tick=500")
    page.get_by_label("One tick back").click()
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    assert tick_shown(page) == 500
    expect(page.get_by_label("Pause")).to_have_count(0)
    page.get_by_label("One tick back").click()
    page.keyboard.press("Space")
    expect(page.get_by_label("Pause")).to_be_visible()


def test_space_plays_the_match_that_was_just_chosen(visit, matchup):
    page = visit(matchup)
    for name, choose in [("Best", lambda button: button.click()), ("Worst", lambda button: button.press("Enter"))]:
        button = page.get_by_role("button", name=name)
        choose(button)
        expect(page.locator(".viewer h1")).to_have_text(button.locator(".quiet").text_content())
        page.keyboard.press("Space")
        expect(page.get_by_label("Pause")).to_be_visible()


def test_the_focus_goes_from_a_unit_to_its_figures_and_back(visit, match):
    page = visit(match, "tick=500")
    king = page.locator(".roster").get_by_role("button", name="King Tower #3")
    king.press("Enter")
    expect(page.get_by_role("button", name="All units")).to_be_focused()
    page.keyboard.press("Enter")
    expect(king).to_be_focused()


def test_the_focus_stays_among_the_events_as_they_are_laid_anew(visit, match):
    page = visit(match, "tick=1500")
    party = page.locator(".event .party").nth(3)
    name = party.text_content()
    party.press("Enter")
    expect(page.locator(".events h2")).to_contain_text("Events of #")
    expect(page.locator(".events :focus")).to_have_text(name)

    page.keyboard.press("Escape")
    page.get_by_role("button", name="All", exact=True).press("Enter")
    page.get_by_role("button", name="Later").press("Enter")
    expect(page.locator(".event .when:focus")).to_be_in_viewport()
