import re

import pytest

from bot.game import undo
from bot.game.session import Request
from tests.support.table import DUST, exported, restore, sql


async def test_undo_gives_everything_back_and_is_no_free_reroll(table):
    await table.underway()
    await table.gm("/orders lifeforms:leave minerals:take")
    await table.dice(hourly=10, deposit=41, mineral=50)
    (await table.ana("/transit hour")).shows("5.1 m³ of Antimony", "1 h 7 min", "44.9 m³ free")
    stale = table.ana.find("Next hour")
    (await table.gm("/gm undo")).shows("takes back", "“Hour 1 ")
    (await table.ana("/status")).whispers("1 h 57 min", "Fuel 100%", "50.0 m³ free")
    (await table.ana("/transit hour")).shows("5.1 m³ of Antimony")
    (await table.ana.press("", on=stale)).refused("of date")


async def test_a_reroll_discards_the_dice_of_earlier_undos_too(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.dice(hourly="11 22")
    await table.gm("/transit hour", "/transit hour", "/gm undo", "/gm undo reroll:true")
    (await table.gm("/transit hour")).whispers("Hour 1 roll: 50")


async def test_undo_to_here(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.dice(hourly="11 22 33")
    await table.ana("/transit hour")
    await table.gm.press("GM screen")
    await table.ana("/transit hour", "/transit hour")
    (await table.gm.press("Undo this move")).refused("last one")
    (await table.gm.press("Undo to here")).privately("“Hour 2 ", "1 later move?")
    await table.ana("/transit hour")
    (await table.gm.press("Take back")).refused("moved on")
    await table.gm.press("Undo to here")
    (await table.gm.press("Take back")).shows("“Hour 2 ", "2 later moves")
    (await table.gm.press("Take back")).refused("no later")
    (await table.gm("/transit hour")).shows("Hour 2").whispers("22")


async def test_undo_to_here_reaches_a_hundred_moves(table):
    await table.underway("to:59Nx64W speed:1", DUST)
    await table.gm.press("GM screen")
    await table.gm(*["/transit hour"] * 101)
    (await table.gm.press("Undo to here")).refused("100 moves")
    await table.gm("/gm undo")
    await table.gm.press("Undo to here")
    (await table.gm.press("Take back")).shows("99 later moves")
    await table.gm("/transit hour")
    sizes = sql(table.database.path, "SELECT length(snapshot) FROM entry ORDER BY seq")
    assert sizes[-1][0] < sizes[-5][0] * 1.1, "the dice that undo kept are not stored with every move"


async def test_world_changes_are_undone_in_silence_and_the_start_never_is(table):
    await table.gm(
        "/campaign start example:true", "/world set gravity:3", "/world add name:Extra", "/world remove name:Extra"
    )
    (await table.gm("/gm undo")).privately("never seen")
    (await table.ana("/world show name:extra")).whispers("Extra")
    await table.gm("/gm undo", "/gm undo")
    (await table.ana("/world show name:extra")).refused("No world")
    (await table.ana("/world show name:'koann iii'")).whispers("1.4 G")
    (await table.gm("/gm undo")).refused("no move")


async def test_undo_and_the_screen_work_for_a_jump_with_nothing_particular_to_it(table):
    await table.crewed()
    await table.gm("/world add name:Far")
    await table.dice(astrogation=9, starrise="4 5 5", direction="10 1")
    first = await table.ana("/jump starfall to:Far light_years:20", "/jump arrive")
    await table.gm("/gm undo", "/gm undo")
    (await table.gm("/gm screen")).whispers("an undo", "starrise 4 5 5")
    assert (await table.ana("/jump starfall to:Far light_years:20", "/jump arrive")).public == first.shows(
        "14 LY"
    ).public


async def test_undoing_a_trips_start_does_not_announce_the_last_trips_end_again(table):
    await table.underway("to:'5 km north'", DUST)
    await table.ana("/transit hour", "/transit start to:ship")
    undone = await table.gm("/gm undo")
    assert "Arrived" not in undone.public and not undone.files


async def take_back(gm, undo_to_here):
    await gm.press("", on=undo_to_here)
    return await gm.press("Take back")


async def after_one_hour(table):
    await table.underway("to:59Nx64W speed:60", DUST)
    await table.ana("/transit hour")
    await table.gm.press("GM screen")
    return table.gm.find("Undo to here")


async def looks(table):
    lines = ("/status", "/gm screen", "/crew list", "/world show", "/world show name:Nemesis", "/orders")
    return [re.sub(r"<t:\d+", "", (await table.gm(line)).private) for line in lines]


async def test_undo_to_here_takes_back_play_alone(table):
    await table.gm("/campaign start", "/campaign set secrets:open", DUST, "/gm set ship_at:0Nx0E")
    await table.gm("/transit start to:9Nx0E speed:60", "/transit hour")
    await table.gm.press("GM screen")
    here = table.gm.find("Undo to here")
    await table.gm("/transit hour", "/campaign set secrets:hidden name:Later", "/world add name:Nemesis hidden:true")
    await table.ana("/crew join", "/crew set stealth:60", "/transit hour", "/orders stealth:false")
    await table.gm(
        "/world site name:Vault at:1Nx1E", "/vehicle set name:Mule fuel:3 max_hit_points:2000", "/ship set m_drive:4"
    )
    await table.gm("/gm table name:docks file:f", f=("d.csv", b"low,high,encounter\n11,66,Hawkers\n"))
    before = await looks(table)
    await take_back(table.gm, here)
    (await table.gm("/status")).privately("Later", "Hour 1", "Fuel 94%", "Mule", "2,000/2,000", "M-drive 4")
    await table.gm("/gm screen")
    (await table.gm.press("Settings")).privately("are hidden", "docks")
    assert (await looks(table))[2:] == before[2:]
    (await table.gm("/gm redo")).shows("restores “Hour 2")
    assert await looks(table) == before


@pytest.mark.parametrize("imported", [False, True])
async def test_after_undo_to_here_undo_goes_on_back_through_the_play_and_then_the_set_up(table, imported):
    await table.underway("to:59Nx64W speed:60", DUST)
    await table.gm("/world site name:Camp at:1Nx1E", "/transit hour")
    await table.gm.press("GM screen")
    here = table.gm.find("Undo to here")
    await table.gm("/transit hour", "/world add name:Nemesis", "/crew add name:Cook", "/transit hour")
    await take_back(table.gm, here)
    if imported:
        await restore(table.gm, await exported(table.gm))
        (await table.gm("/gm redo")).refused("no undo")
    for move in ("Hour 1", "Setting out", "Down on Dust"):
        (await table.gm("/gm undo")).shows(move)
        assert "Cook" in (await table.gm("/crew list")).private
    (await table.gm("/gm undo")).shows("Cook joins")
    (await table.gm("/gm undo")).privately("Added Nemesis")
    (await table.gm("/gm undo")).privately("Camp", "1Nx1E")
    (await table.gm("/status")).privately("orbit", "of Dust")
    (await table.gm("/world show name:Nemesis")).refused("No world")


async def test_undo_to_here_will_not_put_the_ship_at_a_world_that_is_gone_or_hidden(table):
    here = await after_one_hour(table)
    await table.gm("/world add name:Far", "/world go name:Far", "/world set name:Dust hidden:true")
    (await table.gm.press("", on=here)).refused("now hidden")
    await table.gm("/world remove name:Dust")
    (await table.gm.press("", on=here)).refused("removed")


async def test_redo_reverses_each_undo_until_the_next_move(table):
    await after_one_hour(table)
    await table.dice(hourly="11 22")
    await table.gm("/transit hour", "/world add name:Nemesis")
    before = await looks(table)
    await table.gm("/gm undo", "/gm undo", "/roll dice:d6")
    await table.restart()
    (await table.gm("/gm redo")).shows("restores “Hour 2")
    (await table.gm("/gm redo")).privately("never seen")
    (await table.gm("/gm redo")).refused("no undo")
    assert await looks(table) == before
    assert "takes back" not in (await table.bo("/recap")).privately("Hour 2").private
    (await table.gm("/transit hour")).whispers("Hour 3 roll: 22")
    (await table.gm("/gm undo", "/orders stealth:false", "/gm redo")).refused("no undo")


async def test_a_hold_is_not_a_move_and_no_undo_lifts_it(table):
    here = await after_one_hour(table)
    await table.ana("/transit hour", "/transit hour")
    (await table.gm("/gm hold reason:Away", "/gm undo")).shows("takes back “Hour 3", "On hold")
    (await take_back(table.gm, here)).shows("On hold")
    await table.gm("/gm hold", "/gm redo")
    (await table.ana("/transit hour")).shows("Hour 3")


async def test_queueing_dice_says_when_it_displaces_those_that_an_undo_kept(table):
    await after_one_hour(table)
    assert "dropped" not in (await table.gm("/gm dice roll:hourly faces:37")).private
    (await table.gm("/transit hour", "/gm undo", "/gm dice roll:hourly faces:5")).privately(
        "(37) will no longer be repeated"
    )


async def test_a_large_import_is_undone_and_redone_whole_even_if_the_bot_dies_halfway(table):
    def count():
        return sql(table.database.path, "SELECT count(*) FROM atlaspage")[0][0]

    rows = b"Name,Bio\n" + b"".join(b"W%d,1\n" % n for n in range(450))
    await table.gm("/campaign start example:true", "/world import file:f", f=("w.csv", rows))
    assert count() == 451
    await table.gm("/gm undo")
    assert count() == 1
    call = Request(1, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm")
    game = table.bot.game
    ((campaign_id,),) = sql(table.database.path, "SELECT id FROM campaign")
    changes, _ = await game.prepare(await game.load(campaign_id), call, undo.redo)
    await table.database.write(changes.save)
    assert 1 < count() < 451
    await table.restart()
    (await table.ana("/world show name:W449")).privately("W449")
    await restore(table.gm, await exported(table.gm))
    await table.gm("/gm undo")
    assert count() == 1


async def test_undo_speaks_of_dice_only_if_the_move_rolled_some_or_the_gm_asks_for_new_ones(table):
    await table.underway(world=DUST)
    note = await table.gm("/gm say text:Psst to:ana", "/gm undo")
    assert "dice" not in note.public + note.private
    hour = await table.gm("/transit hour", "/gm undo")
    assert "dice" not in hour.whispers("will come up the same").public
    rerolled = await table.gm("/transit hour", "/gm undo reroll:true")
    assert "the same" not in rerolled.shows("rolled afresh").private
