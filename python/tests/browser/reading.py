"""Reads what a page shows."""

import json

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


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def facts_shown(page):
    terms, values = (page.locator(f".inspector {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(terms, values, strict=True))


def rows_of(table):
    return table.locator("tbody tr").evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
