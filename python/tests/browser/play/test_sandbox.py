"""The sandbox, addresses and questions."""

import json
import re

from playwright.sync_api import expect

from ..reading import MARKUP


def test_a_sandbox_is_edited_and_sent(sit, address, folder, command):
    player = sit(address)
    page, left, right = player.page, player.toll("Red left"), player.toll("Red right")
    player.button("Sandbox").click()
    page.get_by_label("Level").select_option("14")
    player.button("All cards").click()
    page.get_by_role("searchbox").fill("rocket")
    page.keyboard.press("Enter")
    page.mouse.click(*player.spot(3.5, 25.5))
    expect(player.plays).to_have_text(["Rocket@14"])
    expect(left.last).to_have_text("1 +1")

    page.keyboard.press("Escape")
    player.drag(player.spot(3.5, 25.5), player.spot(14.5, 25.5))
    expect(left.last).to_have_text("0 −1")
    expect(right.last).to_have_text("1 +1")

    player.button("Red").click()
    face = player.button("evo Musketeer").bounding_box()
    player.drag((face["x"] + 20, face["y"] + 20), player.spot(3.5, 18.5))
    expect(player.plays).to_have_text(["Rocket@14", "evo Musketeer@14"])
    page.get_by_label("When Rocket@14 is played").select_text()
    page.keyboard.type("20")
    page.keyboard.press("Enter")
    expect(player.plays).to_have_text(["evo Musketeer@14", "Rocket@14"])
    player.button("Remove evo Musketeer@14").evaluate("button => (button.click(), button.click())")
    expect(player.toll("Blue left").last).to_have_text(re.compile(r"0 −\d+"))
    player.button("Undo").click()
    expect(player.plays).to_have_count(2)

    friend = sit(player.address("sandbox"), 360, 640)
    expect(friend.plays).to_have_text(["evo Musketeer@14", "Rocket@14"])
    assert friend.fits_its_window()
    (folder / "sandbox.json").write_text(friend.saved("Save"))
    result = json.loads(command("run", "sandbox.json", "--json"))["result"]
    assert result["replay"] == "verified"
    expect(friend.toll("Red right").first).to_have_text(str(3052 - result["towers"]["red"]["right"]))


def test_a_damaged_address_or_file_gets_a_message_and_costs_nothing(sit, address):
    player = sit(f"{address}#match=eJzLSM3JyVcozy8qzw&tick=5")
    expect(player.notice).to_have_text("The address is damaged or cut short.Dismiss")
    player.open_in_sandbox({"ticks": 200, "plays": [{"tick": 100, "side": "red", "card": "Zap", "x": 9, "y": 9}]})
    player.offer_file("bad.json", json.dumps({"plays": [{"tick": 1, "side": "red", "card": MARKUP, "x": 9, "y": 9}]}))
    player.button("Open").click()
    expect(player.notice).to_contain_text(re.compile(r"bad\.json: plays\[0\].*</script><b>x"))
    expect(player.plays).to_have_text(["Zap"])

    player.page.evaluate("location.hash = 'sandbox='")
    expect(player.plays).to_have_count(0)
    player.button("Undo").click()
    expect(player.plays).to_have_text(["Zap"])


def test_a_question_shows_its_progress_can_be_cancelled_and_outlasts_a_reload(sit, address):
    player = sit(f"{address}#ask=")
    page, answer = player.page, player.page.locator("iframe")
    for label, planned in [("Play them", "1,000"), ("Find swaps", "8,000")]:
        player.button(label).click()
        expect(page.locator(".working output")).to_have_text(re.compile(f"[1-9].* of {planned} matches"))
        player.button("Cancel").click()
        expect(page.locator(".working")).to_have_count(0)

    page.get_by_label("The push").fill("Skeletons")
    player.button("Find answers").click()
    expect(answer).to_have_attribute("srcdoc", re.compile("Red's Skeletons at"))
    page.reload()
    expect(answer).to_have_attribute("srcdoc", re.compile("Red's Skeletons at"))
    expect(page.get_by_label("The push")).to_have_value("Skeletons")
