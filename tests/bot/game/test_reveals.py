from tests.support.table import DUST


async def test_a_misspelt_roll_is_refused_with_the_nearest(table):
    await table.crewed()
    (await table.gm("/gm reveal roll:hourley")).refused("Did you mean hourly?")


async def test_the_latest_rolls_are_suggested_first_and_no_open_one_is(table):
    await table.crewed()
    await table.ana("/roll dice:d6 visibility:blind")
    assert (await table.gm.suggestions("gm reveal", "roll"))[:2] == ["blind", "private"]
    assert "takeoff" not in await table.gm.suggestions("gm reveal", "roll", "takeoff")


async def test_a_roll_that_has_been_taken_back_is_not_shown_nor_another_in_its_place(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.dice(hourly="11 12")
    await table.ana("/transit hour", "/transit hour")
    await table.gm("/gm reveal", "/gm undo")
    (await table.gm.pick("Hour 2 roll")).refused("taken back")
    (await table.gm("/gm reveal roll:hourly")).shows("Hour 1 roll: 11")
