"""Phones, fingers and legibility."""

import pytest
from playwright.sync_api import expect

from .reading import overflows_sideways, tick_shown

KINDS = ["match", "advice", "matchup", "league"]

FITS = "table => table.getBoundingClientRect().right < table.parentElement.getBoundingClientRect().right"
# Each text whose contrast with the background behind it is under 4.5 to 1, by the formulas of WCAG 2.
FAINT = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    const luminance = (layers) => {
        for (const [colour, opacity] of layers) {
            [pen.fillStyle, pen.globalAlpha] = [colour, opacity];
            pen.fillRect(0, 0, 1, 1);
        }
        const linear = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    const isWritten = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    return [...document.querySelectorAll("body *:not(.arena *, option)")].flatMap((element) => {
        if (!element.checkVisibility() || ![...element.childNodes].some(isWritten)) return [];
        const styles = [];
        for (let each = element; each; each = each.parentElement) styles.unshift(getComputedStyle(each));
        const ground = styles.map((style) => [style.backgroundColor, 1]);
        const colour = styles.at(-1)[element instanceof SVGElement ? "fill" : "color"];
        const ink = [colour, styles.reduce((product, style) => product * style.opacity, 1)];
        const [dark, light] = [luminance(ground), luminance([...ground, ink])].sort((a, b) => a - b);
        const contrast = (light + 0.05) / (dark + 0.05);
        return contrast < 4.5 ? [`${element.textContent}: ${contrast.toFixed(2)}`] : [];
    });
}"""


def swipe(page, *points, ending="pointerup"):
    """Moves a finger over the timeline, through points given in pixels from its corner."""
    chart = page.locator(".timeline > svg")
    box = chart.bounding_box()
    kinds = ["pointerdown", *["pointermove"] * (len(points) - 1), ending]
    for kind, (x, y) in zip(kinds, [*points, points[-1]], strict=True):
        chart.dispatch_event(kind, {"pointerType": "touch", "clientX": box["x"] + x, "clientY": box["y"] + y})


def test_a_finger_scrolls_over_the_timeline_and_scrubs_along_it(visit, match):
    page = visit(match, "tick=500", width=390)
    chart, last = page.locator(".timeline > svg"), int(page.get_by_role("slider").get_attribute("max"))
    expect(chart).to_have_css("touch-action", "pan-y")
    swipe(page, (200, 140), (203, 134), ending="pointercancel")
    swipe(page, (200, 140), (205, 100), (260, 90))
    assert tick_shown(page) == 500

    width = chart.bounding_box()["width"]
    swipe(page, (width / 2, 140))
    assert tick_shown(page) == pytest.approx(last / 2, abs=20)
    swipe(page, (100, 140), (130, 143), (width, 100))
    assert tick_shown(page) == last


def test_a_scroll_that_starts_on_the_slider_leaves_the_moment_as_it_was(visit, match):
    page = visit(match, "tick=500", width=390)
    slider = page.get_by_role("slider")
    slider.dispatch_event("pointerdown", {"pointerType": "touch"})
    slider.fill("2000")
    slider.dispatch_event("pointercancel", {"pointerType": "touch"})
    assert tick_shown(page) == 500


def test_a_narrow_screen_has_room_for_the_slider_and_a_long_name(watch):
    plays = [{"tick": 100, "side": "blue", "card": "hero Mini P.E.K.K.A", "x": 9.5, "y": 9.5}]
    page = watch({"ticks": 2000, "plays": plays}, 110)
    page.locator(".roster").get_by_role("button", name="Mini").click()
    for width in (320, 360, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.get_by_role("slider").bounding_box()["width"] > 250
        panel, back = page.locator(".inspector").bounding_box(), page.get_by_text("All units").bounding_box()
        assert back["x"] + back["width"] < panel["x"] + panel["width"]


@pytest.mark.parametrize("kind", KINDS)
def test_no_page_is_wider_than_a_phone(visit, browser, request, kind):
    page = visit(request.getfixturevalue(kind), "tick=99999")
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 800})
        assert not overflows_sideways(page), width
        assert page.locator(".panel > table").evaluate_all(f"tables => tables.every({FITS})"), width


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("kind", KINDS)
def test_all_text_has_enough_contrast(visit, browser, request, kind, scheme):
    # Playwright cannot set the scheme of Mozilla's Firefox, so the page's own switch is thrown.
    file = request.getfixturevalue(kind)
    switch, copy = "(prefers-color-scheme: dark)", file.with_stem(f"{scheme}-{file.stem}")
    text = file.read_text(encoding="utf-8")
    assert switch in text
    copy.write_text(text.replace(switch, "all" if scheme == "dark" else "not all"), encoding="utf-8")
    page = visit(copy, "tick=1500")
    if kind == "match":
        page.locator(".event.future .when").first.click()
        assert page.locator(".event.now").count() and page.locator(".event.future").count()
    assert page.evaluate(FAINT) == []
