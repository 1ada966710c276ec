"""Reads what a page shows."""

import json
from pathlib import Path

HOG_AT_THE_BRIDGE = Path(__file__).parents[3] / "examples/scenarios/hog-at-the-bridge.json"
MARKUP = "</script><b>x"

DRAWN = """units => units.map(unit => {
    const {e, f} = unit.transform.baseVal.consolidate().matrix;
    const row = unit.ownerDocument.querySelector(`.roster [data-id="${unit.dataset.id}"] .hp`);
    return {id: +unit.dataset.id, side: unit.classList[1], x: e / 1000, y: (32000 - f) / 1000, hp: +row.textContent};
})"""


def units_shown(page):
    """Where the arena draws each unit, and the hit points in its row of the list."""
    page.locator(".arena .unit").first.wait_for()
    return sorted(page.locator(".arena .unit").evaluate_all(DRAWN), key=lambda unit: unit["id"])


def units_of(frame):
    units = [{key: unit[key] for key in ("id", "side", "x", "y", "hp")} for unit in frame["units"]]
    return sorted(units, key=lambda unit: unit["id"])


def tick_shown(page):
    return int(page.locator(".transport .tick").text_content().split()[-1])


def address_once(page, ending):
    """The part after `#`, once the address has caught up with the viewer and ends so."""
    page.wait_for_function("ending => location.hash.endsWith(ending)", arg=ending)
    return page.evaluate("location.hash.slice(1)")


def click_arena(page, x, y):
    box = page.locator(".arena").bounding_box()
    page.mouse.click(box["x"] + box["width"] * x / 18, box["y"] + box["height"] * (1 - y / 32))


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def facts_shown(page):
    terms, values = (page.locator(f".inspector {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(terms, values, strict=True))


def rows_of(table):
    return table.locator("tbody tr").evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
