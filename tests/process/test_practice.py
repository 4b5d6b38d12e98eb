import asyncio
import re
import shutil
import sys

import pytest
from playwright.async_api import async_playwright, expect
from simcord.results import ResponseMessage

from bot.practice.table import practice_table
from tests.support.expedition import Middling
from tests.support.table import EPHEMERAL, parts, plain

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
async def address(tmp_path):
    command = (sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())", "practice", "--no-browser")
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, cwd=tmp_path)
    yield re.search(r"http://\S+", (await asyncio.wait_for(process.stdout.readline(), 60)).decode())[0]
    process.terminate()
    assert await asyncio.wait_for(process.wait(), 20) == 0 or sys.platform == "win32"
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH to open the practice page in")
async def test_typing_transit_hour_into_the_practice_page(address):
    assert address.startswith("http://127.0.0.1:")
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(address)
        await page.get_by_role("button", name="Land at Starport").last.click()
        await page.get_by_role("button", name="Head for Wreck").last.click()
        await expect(page.get_by_role("button", name="Next hour").last).to_be_enabled()
        await page.locator("#channel-composer-input").press_sequentially("/transit hour")
        await expect(page.locator("#command-picker-listbox")).to_contain_text("Play the next hour")
        await page.keyboard.press("Enter")
        await page.locator("#send-message").click()
        await expect(page.locator("#channel-timeline")).to_contain_text("Hour 1 · ")
        await browser.close()


@pytest.mark.parametrize("landing", ["Land at Starport", "Land at Wreck"])
async def test_the_adventure_can_be_finished_by_one_person_with_buttons(landing):
    async with practice_table(Middling()) as table:
        you, told = table.people[0], []

        def cards():
            return [each for each in table.env.backend.messages[table.channel.id].values() if each.components]

        async def press(*labels):
            card = next(each for each in reversed(cards()) if not each.flags & EPHEMERAL)
            buttons = [part for label in labels for part in parts(card.components) if label in part.get("label", "")]
            await you.click(ResponseMessage(table.env, card), custom_id=buttons[0]["custom_id"])
            told.append(buttons[0]["label"])

        assert cards()[-1].attachments and "% safe" in plain(cards()[-1].components)
        await press(landing)
        await press("GM screen")
        assert "Behind the screen" in plain(cards()[-1].components)
        while not told[-1].startswith("Sell") and len(told) < 40:
            has_recorder = any("Flight recorder" in label for label in told)
            onward = ("Sell", "Head for Starport", "Back to the ship") if has_recorder else ("Head for Wreck",)
            await press("Take Flight", "as rolled", "Capture", "Mine", "Leave", "Next hour", *onward)
        story = "\n".join(plain(each.components) for each in cards())
        assert "Plover lies" in story and told[-1].startswith("Sell the haul"), told
