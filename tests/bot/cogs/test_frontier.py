"""A game with nothing prepared, through the real bot."""

from random import Random

import pytest

from tests.bot.cogs.test_adventures import add
from tests.support.frontier import errand
from tests.support.table import exported, restore

AWAY = errand("Away", to="hexes: 1-2")


@pytest.fixture
async def port(table):
    await table.gm("/campaign start game:traveller", "/campaign set turns:0")
    await table.dice(subsector=7, signal=6)
    await table.gm("/world roll")
    await table.ana("/crew join role:Pilot")
    await table.bo("/crew join role:Navigator")
    return table


async def test_one_command_and_a_few_presses_put_a_crew_on_its_first_job(table):
    start = await table.gm("/campaign start")
    assert "(Traveller)" in start.private and "subsector]" not in start.private + start.public
    (await table.gm("/world roll")).refused("game first", "(Traveller)")
    (await table.gm.press("Traveller")).whispers("subsector]")
    orbit = (await table.gm.press("Roll a subsector")).shows("orbit", "Reach show", "(Pilot)")
    assert orbit.files
    assert "(Pilot (taken by ana))" in (await table.ana.press("Pilot")).public
    board = (await table.ana.press("Land at Starport")).shows("board", "3 jobs", "(Cargo rack")
    assert board.public.index(" · Cr") < board.public.index("(Cargo rack")
    await table.ana.press(" · Cr")
    (await table.ana.press("Take ")).shows("New job")
    (await table.ana("/world roll")).refused("the GM")


async def test_a_subsector_is_undone_whole_and_comes_back_the_same(table):
    table.bot.game.random = Random(1)
    first = await table.gm("/campaign start game:swn", "/world roll")
    names = await table.gm.suggestions("world show", "name")
    await table.gm("/gm undo")
    assert await table.gm.suggestions("world show", "name") == []
    assert (await table.gm("/world roll")).public.splitlines()[:2] == first.public.splitlines()[:2]
    assert await table.gm.suggestions("world show", "name") == names


async def test_a_board_and_its_job_survive_undo_a_restart_a_deadline_and_an_import(port):
    board = await port.ana.press("Land at Starport")
    opening = await port.ana.press(" · Cr")
    title = opening.public.splitlines()[0]
    (await port.gm("/adventure list")).privately(title, "under way")
    assert (await port.gm(f'/adventure export name:"{title}"')).privately("built-in library").files
    await port.gm("/gm undo")
    (await port.gm("/adventure list")).privately("none yet")
    await port.restart()
    assert (await port.ana.press(title)).public.splitlines()[:2] == opening.public.splitlines()[:2]
    (await port.later(48)).shows("Walk away", f"({title}")
    other = port.another()
    await restore(other.gm, await exported(port.gm))
    lines = [line for line in board.public.splitlines() if " · Cr" in line and line.startswith("(")]
    (await other.ana("/status")).privately(*lines)
    await other.ana.press(title)
    (await other.ana.press("Take ")).shows("New job")


async def test_undo_to_here_takes_back_a_job_and_a_refit_and_both_can_be_had_again(port):
    await port.gm("/purse amount:100k")
    await port.ana.press("Land at Starport")
    screen = port.gm.find("GM screen")
    await port.ana.press("Cargo rack")
    (await port.ana.press("Buy")).shows("50 → 75 m³")
    title = (await port.ana.press(" · Cr")).public.splitlines()[0]
    await port.ana.press("Take ")
    await undo_to(port, screen)
    (await port.ana("/status")).privately("Cr110,000", "50.0 m³ free")
    await port.ana.press(title)
    (await port.ana.press("Take ")).shows("New job")


async def test_undo_to_here_will_not_go_back_into_a_job_that_has_been_cast_afresh(port):
    await port.gm("/campaign set jobs:own")
    await add(port, errand())
    await port.ana.press("Land at Starport")
    screens = [port.gm.find("GM screen")]
    for label in ("Errand", "Walk away", "Errand", "Take it", "Later"):
        await port.ana.press(label)
        screens.append(port.gm.find("GM screen"))
    await port.gm("/scene play name:done")
    await port.gm.press("", on=screens[-1])
    (await port.gm.press("Undo to here")).privately("Take back")
    await port.gm("/wait hours:400")
    await port.ana.press("Errand")
    for screen in screens:
        await port.gm.press("", on=screen)
        asked = await port.gm.press("Undo to here")
        assert asked.is_refusal == ("started again" in asked.private) == (screen is not screens[0])


async def test_a_new_offer_reaches_a_bare_board_and_players_see_none_of_its_scenes(port):
    await port.gm("/campaign set jobs:own")
    assert "board" not in (await port.ana.press("Land at Starport")).public
    step = (await add(port, AWAY)).shows("(Away · Cr500)")
    assert "Wanted" not in step.public and "hired" not in step.public


async def test_a_sector_that_begins_at_a_poor_world_starts_the_ship_at_a_good_port(table):
    rows = "".join(f"W{row},01{row:02},{'XCB'[min(row, 3) - 1]}500000-9\n" for row in range(1, 24))
    await table.gm("/campaign start game:traveller")
    (await table.gm("/world import file:f", f=("a.csv", f"Name,Hex,UWP\n{rows}".encode()))).privately("of W3")


async def test_a_good_port_of_unknown_size_can_be_the_start(table):
    rows = "".join(
        f"W{row},01{row:02},{'X5' if row == 1 else 'B?' if row == 3 else 'C5'}00000-9\n" for row in range(1, 24)
    )
    await table.gm("/campaign start game:traveller")
    (await table.gm("/world import file:f", f=("a.csv", f"Name,Hex,UWP\n{rows}".encode()))).privately("of W3")


@pytest.mark.parametrize("line", ["/world add name:Dust", "/world import file:f"])
async def test_a_first_world_that_comes_before_the_game_still_asks_for_one(table, line):
    await table.gm("/campaign start")
    (await table.gm(line, f=("a.csv", b"Name,Hex,UWP\nDust,0101,A500000-9\n"))).whispers("(Traveller)")
    await table.gm("/campaign set game:traveller")
    (await table.gm("/status")).privately("Cr10,000")


async def after_an_errand(port, text=None):
    """The GM's screen for the card on which the job was open, and for the one on which it was done."""
    await port.gm("/campaign set jobs:own")
    await add(port, text or errand().replace("job: start", "job: start\ngive: Parcel"))
    for label in ("Land at Starport", "Errand", "Take it"):
        await port.ana.press(label)
    open_ = port.gm.find("GM screen")
    await port.ana.press("Finish")
    return open_, port.gm.find("GM screen")


async def undo_to(port, screen):
    await port.gm.press("", on=screen)
    await port.gm.press("Undo to here")
    return await port.gm.press("Take back")


async def has_nothing_of_the_errand(port):
    status = (await port.ana("/status")).private
    return "Give it up" not in status and "[Finish]" not in status and "Parcel" not in (await port.ana("/cargo")).public


@pytest.mark.parametrize("is_imported", [False, True])
async def test_undo_does_not_reopen_the_job_of_an_earlier_run_and_says_so(port, is_imported):
    _, done = await after_an_errand(port)
    await port.gm("/wait hours:400")
    await port.ana.press("Errand")
    assert "cannot be resumed" not in (await undo_to(port, done)).public
    if is_imported:
        await restore(port.gm, await exported(port.gm))
    (await port.gm("/gm undo")).shows("Errand", "cannot be resumed").whispers("started again")
    assert await has_nothing_of_the_errand(port)
    await port.gm("/gm undo")
    await port.ana.press("Errand")
    (await port.ana.press("Take it")).shows("New job")
    (await port.ana.press("Finish")).shows("Job done")


async def test_undo_goes_back_into_an_earlier_run_whole_a_move_at_a_time(port):
    await after_an_errand(port)
    await port.gm("/wait hours:400")
    await port.ana.press("Errand")
    assert "cannot be resumed" not in (await port.gm(*["/gm undo"] * 3)).public
    (await port.ana.press("Finish")).shows("Job done")


async def test_undo_to_here_does_not_reopen_the_job_of_a_removed_adventure(port):
    open_, _ = await after_an_errand(port)
    await port.gm("/adventure remove name:Errand")
    (await undo_to(port, open_)).shows("Errand", "cannot be resumed").whispers("been removed")
    assert await has_nothing_of_the_errand(port)
    await port.gm("/gm redo")
    (await port.ana("/status")).privately("Cr10,500")


@pytest.mark.parametrize(("name", "is_closed"), [("Mast", False), ("Tower", True)])
async def test_undo_to_here_reopens_a_changed_job_only_if_its_destination_is_still_there(port, name, is_closed):
    text = errand().replace("## offer", "## Site: Mast\nkm: 5\n## offer").replace("job: start", "job: start\nto: Mast")
    open_, _ = await after_an_errand(port, text)
    await add(port, text.replace("Mast", name).replace("Well?", "So?"))
    assert ("been changed" in (await undo_to(port, open_)).private) == is_closed
    assert await has_nothing_of_the_errand(port) == is_closed


async def test_an_adventures_ice_comes_and_goes_with_its_job_through_undo(port):
    async def has_ice():
        return "arctic region" in (await port.gm("/world show")).private

    open_, _ = await after_an_errand(port, errand().replace("## offer", "## Site: Camp\nkm: 5\nice: arctic\n## offer"))
    assert not await has_ice()
    for line, is_icy in (("/gm undo", True), ("/gm redo", False)):
        await port.gm(line)
        assert await has_ice() == is_icy
    await undo_to(port, open_)
    assert await has_ice()
    await port.gm("/gm redo")
    assert not await has_ice()


async def test_undo_still_takes_back_an_earlier_change_to_the_scenes_after_undo_to_here(port):
    await port.gm("/campaign set jobs:own")
    await add(port, errand())
    for label in ("Land at Starport", "Errand"):
        await port.ana.press(label)
    picked = port.gm.find("GM screen")
    await port.ana.press("Take it")
    await port.gm("/adventure remove name:Errand")
    await undo_to(port, picked)
    await port.gm("/gm undo")
    (await port.ana.press("Errand")).shows("Wanted")


@pytest.mark.parametrize("is_removed", [False, True])
async def test_undo_to_here_keeps_goods_that_were_bought_unless_their_adventure_is_removed(port, is_removed):
    await port.gm("/campaign set jobs:own")
    await add(port, errand().replace("- Walk away", "- Buy (costs 5) -> map\n- Walk away") + "## map\ngive: Map")
    for label in ("Land at Starport", "Errand", "Buy"):
        await port.ana.press(label)
    await port.gm("/wait hours:400")
    screen = port.gm.find("GM screen")
    await port.ana.press("Errand")
    if is_removed:
        await port.gm("/adventure remove name:Errand")
    assert "cannot be resumed" not in (await undo_to(port, screen)).public
    assert ("Map" in (await port.ana("/cargo")).public) != is_removed
