from tests.support.table import DUST


async def test_undo_gives_everything_back_and_is_no_free_reroll(table):
    await table.underway()
    await table.gm("/orders lifeforms:leave minerals:take")
    await table.dice(hourly=10, deposit=41, mineral=50)
    (await table.ana("/transit hour")).shows("5.1 m³ of Antimony", "1 h 7 min", "44.9 m³ free")
    stale = table.ana.find("Next hour")
    (await table.gm("/gm undo")).shows("takes back “Hour 1 · Clear”")
    (await table.ana("/status")).whispers("1 h 57 min", "Fuel 100%", "50.0 m³ free")
    (await table.ana("/transit hour")).shows("5.1 m³ of Antimony")
    (await table.ana.press("", on=stale)).refused("out of date")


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
    (await table.gm.press("Undo this move")).refused("out of date")
    (await table.gm.press("Undo to here")).shows("“Hour 2 · Clear” and 1 later move")
    (await table.gm.press("Undo to here")).refused("no later move")
    (await table.gm("/transit hour")).shows("Hour 2").whispers("22")


async def test_undo_to_here_reaches_a_hundred_moves(table):
    await table.underway("to:59Nx64W speed:1", DUST)
    await table.gm.press("GM screen")
    await table.gm(*["/orders fuel_floor:1"] * 101)
    (await table.gm.press("Undo to here")).refused("100 moves")
    await table.gm("/gm undo")
    (await table.gm.press("Undo to here")).shows("99 later moves")


async def test_world_changes_are_undone_in_silence_and_the_start_never_is(table):
    await table.gm(
        "/campaign start example:true", "/world set gravity:3", "/world add name:Extra", "/world remove name:Extra"
    )
    (await table.gm("/gm undo")).privately("never seen by players")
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
    (await table.gm("/gm screen")).whispers("Coming up again after an undo", "starrise 4 5 5")
    assert (await table.ana("/jump starfall to:Far light_years:20", "/jump arrive")).public == first.shows(
        "14 LY"
    ).public


async def test_undoing_a_trips_start_does_not_announce_the_last_trips_end_again(table):
    await table.underway("to:'5 km north'", DUST)
    await table.ana("/transit hour", "/transit start to:ship")
    undone = await table.gm("/gm undo")
    assert "Arrived" not in undone.public and not undone.files
