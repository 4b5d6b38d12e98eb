"""Cards say each thing once, say it before the press, and say only what is so."""

import re

import discord

from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import Order
from rules.core.notes import Voice
from tests.support.expedition import BO, landed
from tests.support.table import DUST, body, exported, parts, plain, restore


def labels(table, message):
    stored = table.env.backend.messages[table.channel.id][message.id]
    return [part["label"] for part in parts(stored.components) if "label" in part]


async def test_an_hour_with_two_finds_fits_seven_lines(table):
    await table.underway()
    await table.dice(hourly=27, stealth=10)
    card = (await table.ana("/transit hour")).shows("Capture", "Mine", "are left behind").public
    assert len([line for line in card.splitlines() if line and line[0] != "["]) <= 7


def test_quiet_hours_vary_by_hour_and_by_world():
    def told(**figures):
        game = landed(**figures).fit(engine_class=12).start("900 km north", 20)
        return {note.text for _ in range(8) for note in game.do(hour.advance).last.notes if note.voice is Voice.COLOUR}

    rock = told(surface="rock")
    ice = told(surface="frozen", uwp="A660000-0")
    assert min(len(rock), len(ice)) >= 6 and not rock & ice


async def test_a_trek_gives_one_time_with_its_camps_and_is_told_by_the_day(table):
    await table.landed(DUST)
    await table.gm("/crew set name:Ana vehicle_piloting:300", "/gm set terrain:easy")
    start = (await table.ana('/transit start to:"80 km north" on_foot:true')).public
    time = re.search(r"should take (.*), allowing for .*camps", start)[1]
    assert f"{time} left" in start
    digest = (await table.ana("/transit run hours:100")).shows(f"after {time}.", "Day 1 · ", "Day 2 · ", "Day 3 · ")
    assert "Hour 2" not in digest.public and time.startswith("2 d")


def test_a_digest_names_what_was_left_once_and_the_fate_of_what_was_taken():
    game = landed(bio=100, minerals=100, lifeforms="Hill Rat", lithosphere="Tin").fit(stunner=False, engine_class=12)
    game.public.orders.minerals = Order.TAKE
    game.queue(stealth=[0] * 4, lifeform=[2] * 4).start("900 km north").do(runs.run, 4)
    card = " ".join(note.text for note in game.last.notes if note.voice is Voice.EVENT)
    assert (card.count("Hill Rat"), card.count("Sensors find"), card.count("mines")) == (1, 2, 2)
    assert "Hours 1, 2 and 3: Sensors" in card and "cannot be taken" not in card


def test_the_teleport_button_gives_its_odds():
    game = landed().seat(BO, quantum_mechanics=10).fit(teleporter=True).set(party_at="1Nx1E")
    # 21 to 99 beat DC 30 at +10, and 00 to 09 are a disaster.
    assert any(offer.label.endswith("79% chance, 10% risk of disaster)") for offer in game.offers())


async def test_no_reminder_is_promised_to_a_gm_who_is_away(table):
    await table.landed(DUST)
    await table.gm("/scene add name:s when:next_hour then:wait text:Halt")
    (await table.ana("/transit start to:59Nx64W", "/transit hour")).shows("A reminder follows")
    await table.gm("/me away")
    assert "remind" not in (await table.ana("/status")).whispers("Waiting for the GM").private


async def test_a_pressed_card_keeps_only_the_buttons_that_still_work(table):
    await table.underway()
    await table.dice(hourly=27, stealth=10)
    card = (await table.ana("/transit hour")).messages[0]
    text = plain(body(card)).partition("\n[")[0]
    await table.ana.press("Capture")
    left = labels(table, card)
    assert "GM screen" in left and "Mine some…" in left and not any("Capture" in label for label in left)
    assert plain(body(table.env.backend.messages[table.channel.id][card.id])).startswith(text)


async def test_a_card_that_cannot_be_tidied_costs_the_move_nothing(table, monkeypatch):
    async def dropped(*args, **kwargs):
        raise ConnectionResetError

    await table.underway(world=DUST)
    monkeypatch.setattr(discord.Message, "edit", dropped)
    assert not (await table.ana.press("Next hour")).shows("Hour 1").private


async def test_older_cards_keep_their_screen_after_an_import_of_the_same_campaign(table):
    await table.underway(world=DUST)
    await table.ana("/transit hour")
    kept = table.gm.find("GM screen")
    saved = await exported(table.gm)
    await table.ana("/transit hour")
    lost = table.gm.find("GM screen")
    for _ in range(2):
        await restore(table.gm, saved)
        (await table.gm.press("", on=kept)).privately("Hour 1 roll")
        (await table.gm.press("", on=lost)).refused("imported or replaced")
    (await table.ana.press("", on=kept)).refused()
    stranger = await table.another().underway(world=DUST.replace("Dust", "Grit"))
    await stranger.ana("/transit hour", "/transit hour")
    await restore(table.gm, await exported(stranger.gm))
    (await table.gm.press("", on=kept)).refused("imported or replaced")
