"""Going somewhere, through the real bot."""

import re

import pytest

from tests.support.table import exported, parts, restore
from tests.support.travel_buttons import figures_in

WORLDS = {"Anvil": "A", "Brill": "C", "Cairn": "C", "Dour": "C"}
BARE = "gravity:1 weather:none bio:0 minerals:0 gas_giants:0"


@pytest.fixture
async def reach(table):
    await table.gm("/campaign start game:traveller", "/campaign set maps:false")
    for row, (name, port) in enumerate(WORLDS.items(), 1):
        await table.gm(f"/world add name:{name} uwp:{port}500000-9 hex:010{row} {BARE}")
    await table.ana("/crew join name:Ana", "/crew set station:both pilot:2 swn_navigation:1")
    return table


def buttons_of(step):
    return [part for message in step.messages for part in parts(message.components) if part["type"] == 2]


def highlighted(step):
    """Return the world and the figures on each highlighted button."""
    labels = [button["label"] for button in buttons_of(step) if button["style"] == 1]
    return [f"{re.search('|'.join([*WORLDS, 'Ford']), label)[0]} {figures_in(label)}" for label in labels]


async def test_a_destination_is_picked_from_the_menu_and_flown_a_leg_a_press(reach):
    picked = (await reach.ana.pick("Dour")).shows("Ana", "destination: Dour", "21 d", "72% safe")
    assert list(picked.files) == ["map.png"] and highlighted(picked) == ["Brill 7 d 100%"]
    leg = (await reach.ana.press("On to Brill")).shows("Arrival", "Brill", "3/4 loads", "Dour: 14 d")
    assert not leg.files and "(Cairn)" not in leg.public
    (await reach.ana("/status")).privately("Dour: 14 d", "(Anvil)", "[Cancel")
    (await reach.bo("/recap")).privately("Dour: 14 d")
    await reach.restart()
    await reach.ana.press("On to Cairn")
    assert highlighted(await reach.gm("/gm undo")) == ["Cairn 7 d 100%"]
    (await reach.ana("/status")).privately("orbit", "Brill", "Day 8")


async def test_a_menu_is_taken_off_its_card_once_it_is_used(reach):
    message, _ = reach.ana.find("Dour")
    await reach.ana.press("Dour")
    assert [part for part in parts(message.components) if "options" in part] == []


async def test_travel_alone_is_private_and_shows_somewhere_to_go_or_the_way(reach):
    (await reach.zed("/travel")).privately("no destination", "(Brill)")
    await reach.ana("/travel to:Dour way:quickest")
    step = (await reach.ana("/travel")).privately("Quickest route (chosen): 14 d", "safest", "(21 d")
    assert highlighted(step) == ["Cairn 7 d 72%"]
    assert (await reach.ana.press("Go the safest way")).files
    (await reach.ana("/travel to:off")).shows("no longer", "Dour")


async def test_the_map_shows_a_way_without_setting_it(reach):
    step = (await reach.zed("/map to:Dour")).shows("Anvil", "Dour", "3 jumps", "Quickest route: 14 d")
    assert step.files and "chosen" not in step.public
    assert "Heading for" not in (await reach.ana("/status")).private
    await reach.ana("/travel to:Dour way:quickest")
    (await reach.ana("/map")).shows("in 2 jumps")
    (await reach.ana("/map to:Dour")).shows("in 2 jumps", "Quickest route (chosen)")
    await reach.gm("/world add name:Nowhere surface:rock", "/world add name:Vault hex:0202 hidden:true")
    for name, why in (("Nowhere", "same star map"), ("Anvil", "further jump"), ("Vault", "No world")):
        (await reach.gm(f"/map to:{name}")).refused(why)


async def test_suggestions_come_nearest_first_after_the_destination(reach):
    await reach.gm(
        "/world site world:Dour name:Wreck at:1Nx1E", "/world site world:Dour name:Cave at:2Nx1E hidden:true"
    )
    await reach.gm("/world add name:Aardvark hex:0109", "/world add name:Vault hex:0202 hidden:true")
    names = ["Brill (0102)", "Cairn (0103)", "Dour (0104)", "Aardvark (0109)"]
    assert (await reach.ana.suggestions("travel", "to"))[:5] == ["Starport", *names]
    assert (await reach.ana.suggestions("jump drill", "to"))[:4] == names
    assert await reach.ana.suggestions("travel", "to", "dour") == [
        names[2],
        "Starport on Dour (0104)",
        "Wreck on Dour (0104)",
    ]
    assert await reach.ana.suggestions("travel", "to", "wr on dour") == ["Wreck on Dour (0104)"]
    assert "Vault (0202)" in await reach.gm.suggestions("jump drill", "to")
    await reach.ana("/travel to:'Wreck on Dour (0104)'")
    assert (await reach.ana.suggestions("map", "to"))[:2] == [names[2], names[0]]


async def test_the_way_follows_the_map_through_a_change_its_undo_and_an_import(reach):
    await reach.ana("/travel to:Dour")
    await reach.gm("/world set name:Brill hidden:true")
    assert highlighted(await reach.ana("/status")) == ["Cairn 7 d 72%"]
    (await reach.gm("/world remove name:Cairn")).shows("cannot reach", "Dour", "Waiting", "GM")
    assert highlighted(await reach.gm("/gm undo")) == ["Cairn 7 d 72%"]
    await reach.gm("/world import file:f", f=("w.csv", b"name,hex,uwp\nFord,0102,A500000-9\nAnvil,0101,A500000-9\n"))
    assert highlighted(await reach.ana("/status")) == ["Ford 7 d 100%"]
    other = reach.another()
    await restore(other.gm, await exported(reach.gm))
    assert highlighted(await other.gm("/status")) == ["Ford 7 d 100%"]


async def test_a_mishap_that_nobody_picks_goes_to_the_gms_screen_and_off_the_card(reach):
    await reach.dice(drill="2 2")
    await reach.ana("/travel to:Cairn way:quickest")
    (await reach.ana.press("On to Cairn")).shows("mildest")
    assert "(Off course)" not in (await reach.later(25)).shows("the GM is asked to pick").public
    await reach.gm("/status")
    assert highlighted(await reach.gm.pick("Computers down", "Twice as long")) == ["Cairn 14 d"]


async def test_a_crowded_card_keeps_six_buttons_and_status_keeps_them_all(reach):
    await reach.gm("/world site name:Mine at:1Nx0E", "/world site name:Camp at:0Nx1E", "/ship set fuel:1")
    await reach.ana("/land", "/crew set condition:hurt")
    await reach.gm("/gm set fuel:50", "/gm set damage:hull hits:1", "/gm set damage:turret hits:1")
    step = await reach.gm("/gm set cargo:Gold amount:1")
    labels = [button["label"] for button in buttons_of(step)]
    assert len(labels) == 7 and labels[0].startswith("Sell") and labels[-1] == "GM screen"
    assert "Hull)" in step.public and "Rest" not in step.public
    (await reach.ana("/status")).privately("[Rest", "[Service")


async def test_cargo_offers_what_can_be_done_with_it(reach):
    await reach.gm("/gm set cargo:'Hill Rat' amount:1")
    assert "Study" not in (await reach.ana("/land")).public
    (await reach.ana("/cargo")).shows("[Sell", "[Study", "Hill Rat (")
    (await reach.ana.press("Study")).shows("Biology")


async def test_the_first_card_a_watchers_status_and_their_refusal_all_offer_a_seat(table):
    (await table.gm("/campaign start example:true")).shows("(Pilot)", "(Captain)")
    first = table.ana.find("Navigator")
    assert "(Pilot)" not in (await table.gm("/land")).public
    (await table.ana.press("Navigator", on=first)).shows("joins", "as Navigator")
    assert "Take off" not in (await table.bo("/status")).privately("(Scientist)").private
    (await table.bo.pick("Scientist")).shows("as Scientist")
    (await table.zed("/takeoff")).refused("(Pilot)")
    assert await table.zed.suggestions("crew join", "role", "cap") == ["Captain"]
    (await table.zed("/crew join role:captain name:Skipper")).shows("Skipper joins", "as Captain")


async def test_where_only_the_gm_moves_the_clock_the_card_says_that_the_leg_is_theirs(reach):
    await reach.gm("/campaign set advance:gm")
    (await reach.ana("/travel to:Dour")).shows("GM plays")
    (await reach.ana.press("On to Brill")).refused("clock")
    (await reach.gm.press("On to Brill")).shows("Arrival", "Brill", "GM plays")


async def test_in_a_jump_the_way_is_said_to_begin_where_that_ends(reach):
    await reach.ana("/jump drill to:Brill", "/travel to:Anvil")
    (await reach.ana("/travel")).privately("14 d", "jump ends at Brill", ": 7 d")


async def test_the_time_to_go_is_told_on_reaching_another_world_and_not_at_each_move(reach):
    await reach.ana("/travel to:Dour")
    for line in ("/wait hours:1", "/land", "/takeoff"):
        step = await reach.ana(line)
        assert "to go" not in step.public and not step.files
    assert "to go" not in (await reach.ana("/travel to:Brill")).public
    assert "to go" not in (await reach.ana.press("On to Brill")).public


async def test_the_map_of_a_way_says_why_there_is_none_to_draw(reach):
    await reach.gm("/world add name:Far surface:rock")
    (await reach.ana("/map to:Far")).refused("same star map")
    (await reach.ana("/map to:Anvil")).refused("further jump")
    await reach.ana("/travel to:Brill")
    assert "chosen" not in (await reach.ana("/map to:Dour")).public
    await reach.gm("/world go name:Far")
    (await reach.ana("/map to:Far")).refused("further jump")
