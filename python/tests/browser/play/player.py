"""Works the playable arena as a person would."""

import json

from playwright.sync_api import expect

# Animation frames tell a time that runs `window.haste` times as fast, so that a match takes seconds.
HASTE = """
    const request = requestAnimationFrame.bind(window);
    let [lead, last] = [0, 0];
    window.haste = 1;
    window.requestAnimationFrame = (step) => request((now) => {
        [lead, last] = [lead + (now - last) * (window.haste - 1), now];
        step(now + lead);
    });
"""
# Saved files are kept in the page, since not every browser's driver hands over downloads.
KEEP_FILES = "const make = URL.createObjectURL; URL.createObjectURL = (blob) => make((window.saved = blob));"
# The page's first session can be ended, as when its server is stopped or its worker fails.
KEEP_SESSION = """
    for (const name of ["WebSocket", "Worker"]) {
        window[name] = class extends window[name] {
            constructor(...given) {
                super(...given);
                window.port ??= this;
            }
        };
    }
"""
END_SESSION = "() => { (port.onclose ?? port.onerror)({}); window.port = null; }"
GIVE_FILE = """([name, text]) => {
    HTMLInputElement.prototype.click = function () {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        this.files = transfer.files;
        this.dispatchEvent(new Event("change"));
    };
}"""


class Player:
    def __init__(self, page, address):
        self.page = page
        self.notice = page.locator(".notice")
        self.hand = page.get_by_role("group", name="Your hand").get_by_role("button")
        self.plays = page.get_by_role("list", name="Plays").locator(".title")
        page.add_init_script(HASTE + KEEP_FILES + KEEP_SESSION)
        page.goto(address)
        page.locator("main > *").wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def hurry(self, haste):
        self.page.evaluate("haste => (window.haste = haste)", haste)

    def end_session(self):
        self.page.evaluate(END_SESSION)

    def spot(self, x, y):
        """Where a point is on the screen, if Blue is at the bottom."""
        box = self.page.locator(".stage .arena").bounding_box()
        return box["x"] + box["width"] * x / 18, box["y"] + box["height"] * (32 - y) / 32

    def put(self, card, x, y):
        card.click()
        self.page.mouse.click(*self.spot(x, y))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def offer_file(self, name, text):
        """Has the next dialog for a file choose this one."""
        self.page.evaluate(GIVE_FILE, [name, text])

    def saved(self, label):
        self.page.evaluate("window.saved = null")
        self.button(label).click()
        self.page.wait_for_function("() => window.saved")
        return self.page.evaluate("window.saved.text()")

    def open_in_sandbox(self, scenario):
        self.button("Sandbox").click()
        self.offer_file("scenario.json", json.dumps(scenario))
        self.button("Open").click()
        expect(self.button("Undo")).to_be_enabled()

    def take_over(self, scenario, tick, side):
        self.open_in_sandbox(scenario)
        self.page.get_by_role("slider").fill(str(tick))
        self.button(f"Take over {side}").click()
        self.button("Resume").wait_for()

    def address(self, screen):
        """The address, once it has caught up with the page."""
        # A timer of the page's own comes after the one that writes the address, however busy the machine is.
        self.page.evaluate("new Promise((done) => setTimeout(done, 400))")
        self.page.wait_for_function("screen => location.hash.startsWith(`#${screen}=`)", arg=screen)
        return self.page.evaluate("location.href")

    def toll(self, tower):
        return self.page.get_by_role("row", name=tower).get_by_role("cell")

    def fits_its_window(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
