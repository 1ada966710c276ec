"""A battle as the output of a notebook's cell."""

import pytest

import threecrown

from .reading import facts_shown, tick_shown, units_shown


@pytest.fixture
def battle():
    battle = threecrown.Battle("Hog 2.6", "Log Bait")
    battle.step(400, blue="heuristic", red="heuristic")
    return battle


@pytest.fixture
def cell(folder, visit):
    def cell(battle):
        file = folder / "notebook.html"
        file.write_text(f'<!doctype html><meta charset="utf-8">{battle._repr_html_()}', encoding="utf-8")
        return visit(file, width=900).frame_locator("iframe")

    return cell


def units_in(battle):
    columns = {key: battle.units()[key].tolist() for key in ("id", "side", "x", "y", "hp")}
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def test_a_battle_opens_at_its_present_tick_and_has_its_past(cell, battle):
    viewer = cell(battle)
    assert (units_shown(viewer), tick_shown(viewer)) == (units_in(battle), 400)
    viewer.get_by_role("slider").fill("0")
    assert units_shown(viewer) == units_in(threecrown.Battle("Hog 2.6", "Log Bait"))
    assert not viewer.locator(".warning").count()


def test_a_redrawn_battle_shows_its_one_frame(cell, battle):
    viewer = cell(battle.redraw("blue", 1))
    assert (units_shown(viewer), tick_shown(viewer)) == (units_in(battle), 400)
    viewer.locator(".roster").get_by_role("button", name="King Tower #0").click()
    assert facts_shown(viewer)["Position"] == "9, 3"


def test_a_frame_leaves_the_address_of_its_notebook_alone(cell, battle):
    viewer = cell(battle)
    viewer.get_by_role("slider").fill("200")
    viewer.locator(".roster").get_by_role("button", name="King Tower #3").click()
    assert (tick_shown(viewer), facts_shown(viewer)["Position"]) == (200, "9, 29")
    assert viewer.owner.page.evaluate("location.hash") == ""
