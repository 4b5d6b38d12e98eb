"""Treks, leads and discoveries through the real bot: their cards, and what undo, exports and forgetting do to them."""

import io

import numpy as np
from PIL import Image, ImageColor

from bot.pictures.canvas import WARNING
from tests.support.table import DUST, exported, restore, stored

LEAD = """# Glint
offer: survey
hook: Something shines.
## Site: Mirror
km: 120
direction: north
hidden: yes
no_landing: 100 km
top_speed: 30 km/h
## offer
It is far off.
- Go and look -> going
- Not now
## going
job: start
to: Mirror
## end
at: Mirror
after: going
job: done
"""


async def exploring(table):
    await table.landed(DUST)
    await table.gm('/world set bio:90 lifeforms:"Hill Rat"')
    await table.ana(
        "/crew set rename:Quillon biology:90", "/orders stealth:false", "/transit start to:60Nx64W speed:40"
    )
    return table


async def find_a_species(table):
    await table.dice(hourly=10, lifeform=1)
    await table.ana("/transit hour")
    await table.ana.press("Study")
    await table.ana.press("Leave")


async def find_a_ruin(table):
    await table.dice(hourly=10, lifeform=0, ruin=1, archaeology=0)
    await table.ana("/transit hour")


async def listed(table):
    return (await table.bo("/world show")).only_private


async def test_discoveries_are_listed_with_their_finders_after_a_restart_and_an_import(table):
    await find_a_species(await exploring(table))
    await find_a_ruin(table)
    await table.gm("/world add name:Other")
    await table.restart()
    await restore((copy := table.another()).gm, await exported(table.gm))
    for each in (table, copy):
        text = await listed(each)
        assert "Hill Rat, found by Quillon (Day 1)" in text and "Day 1 Ruin, found by Bo" in text
        assert "Day 1 Ruin at 57." in text
    assert "Discoveries" not in (await table.bo("/world show name:Other")).only_private
    await copy.gm("/transit stop")
    (await copy.gm("/gm set party_at:Starport")).shows("pays 2,000 MU for 2 discoveries")


async def test_undo_and_undo_to_here_take_back_discoveries_and_redo_restores_them(table):
    await exploring(table)
    await table.gm.press("GM screen")
    back_to_the_start = table.gm.find("Undo to here")
    await find_a_species(table)
    await find_a_ruin(table)
    await table.gm("/gm undo")
    assert "Ruin" not in await listed(table) and "Hill Rat" in await listed(table)
    await table.gm("/gm redo", "/world site name:Camp at:1Nx1E")
    assert "Day 1 Ruin at" in await listed(table)
    await table.gm.press("", on=back_to_the_start)
    await table.gm.press("Take back")
    as_gm = (await table.gm("/world show")).only_private
    assert "Camp" in as_gm and "Ruin" not in as_gm and "Discoveries" not in as_gm
    await find_a_species(table)
    assert "Hill Rat, found by" in await listed(table)


async def test_a_forgotten_finder_leaves_the_discovery(table):
    await find_a_species(await exploring(table))
    await table.ana("/me forget")
    await table.ana.press("Forget me")
    assert "Hill Rat, found by Someone" in await listed(table) and "Quillon" not in stored(table)


def ring_pixels(step):
    picture = np.asarray(Image.open(io.BytesIO(step.files["map.png"])).convert("RGB"), int)
    return int((np.abs(picture - ImageColor.getrgb(WARNING)).sum(axis=2) < 12).sum())


async def test_a_ring_is_set_by_command_listed_and_drawn_only_once_it_is_known(table):
    await table.landed(DUST)
    await table.gm("/world site name:Starport at:57Nx64W")
    site = '/world site name:Bore at:58Nx64W hidden:true no_landing:"50 mi" top_speed:30'
    (await table.gm(site)).privately("within 80.5 km", "30 km/h", "only once players know")
    assert ring_pixels(await table.ana("/map")) == 0
    await table.gm("/world site name:Bore hidden:false")
    assert ring_pixels(await table.ana("/map")) > 3000
    assert "Bore at 58Nx64W (no landing within 80.5 km, top speed 30 km/h)" in await listed(table)
    await table.ana("/transit start to:Bore", "/transit hour")
    (await table.ana("/status")).privately("at 30 km/h")


async def test_a_lead_is_followed_through_an_undo_a_deadline_and_an_import(table):
    await table.landed(DUST)
    await table.gm("/campaign set jobs:own", "/adventure add file:f", f=("glint.md", LEAD.encode()))
    (await table.gm("/adventure list")).privately("waiting to be offered by a survey")
    await table.gm("/gm set ship_at:Starport")
    await table.ana.press("Survey")
    (await table.gm("/gm undo")).shows("[Survey")
    (await table.ana.press("Survey")).shows("Glint (3 h drive): Something shines.")
    await table.ana.press("Glint")
    (await table.later(25)).shows("Not now", "(Glint")
    await restore((copy := table.another()).gm, await exported(table.gm))
    await copy.ana("/status")
    await copy.ana.press("Glint")
    (await copy.ana.press("Go and look")).shows("1.2Nx0E", "within 100 km")
    await copy.ana.press("Head for Mirror")
    (await copy.ana("/transit run")).shows("Arrived", "Job done")


async def test_the_card_of_a_short_trip_shows_its_hour_its_arrival_and_its_map(table):
    await table.landed(DUST)
    await table.gm("/world site name:Hut at:57.3Nx64W")
    await table.ana("/status")
    step = (await table.ana.press("Head for Hut")).shows("Hour 1", "sets out for Hut", "Arrived", "Fuel 9")
    assert "map.png" in step.files
    (await table.gm("/gm undo")).shows("[Head for Hut")


async def test_strangers_who_can_be_hailed_are_not_said_to_wait_for_the_gm(table):
    await exploring(table)
    await table.gm("/campaign set jobs:all")
    await table.dice(hourly=10, lifeform=0, ruin=2)
    step = (await table.ana("/transit hour")).shows("Anyone can answer, unless the GM steps in", "[Hail them]")
    assert "Waiting for" not in step.public and not step.pings
    assert sorted((await table.later(13)).pings) == ["ana", "bo"], "the reminder is for those who can go on"


async def test_a_treks_card_settles_the_old_finds_above_its_title_and_tells_the_new_ones_once(table):
    await table.landed(DUST)
    await table.gm(
        "/world set minerals:90 lithosphere:Gold", "/world site name:Bore at:59Nx64W top_speed:30 no_landing:190"
    )
    await table.ana("/transit start to:Bore")
    await table.dice(hourly=50)
    await table.ana("/transit hour")
    await table.dice(hourly=50)
    text = (await table.ana.press("Next hour")).public
    assert text.index("The party mines") < text.index("Hour 2") < text.index("Sensors find")
    assert "has found" not in text


async def test_the_gm_has_a_meeting_that_no_adventure_fits_or_that_no_player_is_there_for(table):
    await exploring(table)
    await table.gm("/campaign set jobs:own")
    await table.dice(hourly=10, lifeform=0, ruin=2)
    await table.ana("/transit hour")
    (await table.ana.press("Hail them")).shows("Waiting for the GM")
    assert (await table.later(13)).pings == ["gm"]
    await table.ana.press("Steer clear")
    await table.ana("/me away")
    await table.bo("/me away")
    await table.dice(hourly=10, lifeform=0, ruin=2)
    (await table.gm("/transit hour")).shows("[Hail them]")


async def test_a_timer_asks_the_crew_how_to_go_on_from_a_meeting(table):
    await exploring(table)
    await table.gm("/campaign set jobs:all")
    await table.dice(hourly=10, lifeform=0, ruin=2)
    await table.ana("/transit auto every:1h")
    (await table.later(1.1)).shows("waiting for you to decide how to go on")


async def test_a_species_is_a_discovery_once_and_each_ruin_counts_the_ruins_before_it(table):
    await find_a_species(await exploring(table))
    await find_a_ruin(table)
    await table.dice(hourly=10, lifeform=1)
    assert "Study" not in (await table.ana("/transit hour")).public
    await table.ana.press("Leave")
    await table.dice(hourly=10, lifeform=0, ruin=1, archaeology=0)
    (await table.ana("/transit hour")).shows("The bounty is 500 MU")
