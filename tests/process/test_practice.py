import asyncio
import re
import shutil
import sys

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect
from yarl import URL

from bot.practice.table import practice_page, practice_table
from bot.scheduler import TICK_SECONDS
from tests.support.expedition import Middling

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


@pytest.fixture
async def phone():
    """A page as large as what a phone's browser leaves of its screen."""
    if not CHROMIUM:
        pytest.skip("there is no Chromium on the PATH to open the practice page in")
    expect.set_options(timeout=20_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield await browser.new_page(viewport={"width": 390, "height": 664})
        await browser.close()


def button(page, label):
    return page.get_by_role("button", name=label).last


async def tap(page, label):
    await expect(button(page, label)).to_have_attribute("aria-disabled", "false")
    await button(page, label).click()


async def take_the_job(page):
    await page.get_by_text("Jobs here", exact=True).last.click()
    await page.get_by_role("option", name="The Plover").click()
    await tap(page, "Take the job")


async def test_typing_transit_hour_into_the_practice_page(address, phone):
    assert address.startswith("http://127.0.0.1:")
    await phone.goto(address)
    await tap(phone, "Land at Starport")
    await take_the_job(phone)
    await tap(phone, "Head for Wreck")
    await expect(button(phone, "Next hour")).to_have_attribute("aria-disabled", "false")
    await phone.locator("#channel-composer-input").press_sequentially("/transit hour")
    await expect(phone.locator("#command-picker-listbox")).to_contain_text("Play the next hour")
    await phone.keyboard.press("Enter")
    await phone.locator("#send-message").click()
    await expect(phone.locator("#channel-timeline")).to_contain_text("Hour 1 · ")


async def test_a_phone_shows_the_welcome_and_then_each_new_card_from_its_top(phone):
    async with practice_table(Middling()) as table, practice_page(table) as page:
        await phone.set_viewport_size({"width": 390, "height": 440})  # too short for a whole card
        await phone.goto(page.address)
        await expect(phone.locator("#channel-timeline").get_by_text("Welcome to Dirtside")).to_be_in_viewport(ratio=1)
        await expect(phone.locator("#channel-timeline").get_by_text("In orbit of Marrow")).to_be_in_viewport(ratio=1)
        await expect(phone.locator("img.gallery-image")).not_to_have_js_property("naturalWidth", 0)
        for label, title in (
            ("Land at Starport", "Down on Marrow"),
            ("Head for Wreck", "Setting out"),
            ("Next hour", "Hour 1 · "),
        ):
            if label == "Head for Wreck":
                await take_the_job(phone)
            await tap(phone, label)
            await expect(phone.locator("#channel-timeline").get_by_text(title).first).to_be_in_viewport(ratio=1)
        orbit_map = phone.locator("img.gallery-image")  # on a card that has since lost its buttons
        await orbit_map.scroll_into_view_if_needed()
        await expect(orbit_map).not_to_have_js_property("naturalWidth", 0)


async def test_the_other_players_answer_each_tap_without_waiting_for_the_clock(phone):
    async with practice_table(Middling()) as table, practice_page(table, pause=600) as page:
        timeline = phone.locator("#channel-timeline")
        await phone.goto(page.address)
        await tap(phone, "Land at Starport")
        await take_the_job(phone)
        await tap(phone, "Head for Wreck")
        for number in range(1, 5):
            await tap(phone, "Next hour")
            await expect(timeline).to_contain_text(f"Hour {number} · ")
        await expect(timeline).to_contain_text("Scientist has an idea")
        await expect(timeline.get_by_text("Arrived", exact=True).first).to_be_in_viewport(ratio=1)
        for label in ("GM screen", "Scientist's idea"):
            await tap(phone, label)
        await phone.get_by_label("What happens").fill("You find a cash box.")
        await button(phone, "Submit").click()
        for label in ("Cut the weld", "Teleport to the ship", "Agree"):
            await tap(phone, label)
        await expect(timeline).to_contain_text("Job done")


async def test_every_tap_counts_while_the_clock_ticks_without_a_break(phone, caplog):
    async with practice_table(Middling()) as table, practice_page(table, pause=0.01) as page:
        began = table.env.now()
        await phone.goto(page.address)
        for taps in range(1, 6):
            await tap(phone, "GM screen")
            await expect(phone.locator(".channel-message", has_text="Only you can see this")).to_have_count(taps)
        assert (table.env.now() - began).total_seconds() > 5 * TICK_SECONDS
    assert "missed a tick" not in caplog.text


async def test_a_timed_card_comes_into_view_by_itself_and_spares_what_is_being_typed(phone):
    async with practice_table(Middling()) as table:
        you = table.people[0]
        await you.slash(table.channel, "land", at="Starport")
        await you.slash(table.channel, "transit start", to="100 km north")
        await you.slash(table.channel, "transit auto", every="5m")
        async with practice_page(table, pause=0.2) as page:
            await phone.goto(page.address)
            await phone.locator("#channel-composer-input").fill("half a thought")
            timeline = phone.locator("#channel-timeline")
            await expect(timeline.get_by_text("Hour 1 · ").first).to_be_in_viewport()
            await expect(phone.locator("#channel-composer-input")).to_have_value("half a thought")


async def test_the_page_still_turns_away_other_sites():
    async with practice_table() as table, practice_page(table) as page:
        address = URL(page.address)
        key = {"X-Simcord-Capability": address.fragment}
        for headers, status in (
            (key | {"Origin": str(address.origin())}, 200),
            (key | {"Origin": "http://elsewhere.example"}, 401),
            (key | {"Host": "elsewhere.example"}, 401),
            ({}, 401),
        ):
            async with aiohttp.request("POST", address.with_path("/api/pages"), headers=headers, json={}) as answer:
                assert answer.status == status
