import re

from tests.support.table import DUST, exported, restore


async def test_only_a_move_in_the_story_shortens_the_recap(table):
    await table.landed(DUST)
    await table.bo("/wait hours:1")
    await table.ana("/wait hours:2")
    await table.bo("/roll dice:d6", "/crew set biology:5", "/orders stealth:false")
    told = (await table.bo("/recap")).privately("waits 2 h").private
    assert "waits 1 h" not in told
    (await table.bo("/wait", "/recap")).privately("Nothing has happened")


async def test_the_recap_pages_forward_and_back_through_everything_once(table):
    await table.landed(DUST)
    await table.ana(*(f"/wait hours:{hours / 60}" for hours in range(1, 151)))
    await table.bo("/recap")
    forward = [(await table.bo.press("More detail")).private]
    while "[More]" in forward[-1]:
        forward.append((await table.bo.press("More")).private)
    back = [(await table.ana("/recap")).private]
    while "[Earlier]" in back[0]:
        back.insert(0, (await table.ana.press("Earlier")).private)
    for pages in (forward, back):
        times = re.findall(r"It is now (Day \d+, \d\d:\d\d)", "".join(pages))
        assert len(pages) > 2 and len(times) == 150 and times == sorted(set(times))


async def test_a_trip_is_retold_whole_only_while_it_is_the_last_thing_played(table):
    await table.underway("to:57.1Nx64W", DUST)
    await table.ana("/transit hour")
    (await table.ana("/recap")).privately("Setting out", "Arrived")
    for line in ("/wait hours:240", "/world go name:Dust"):
        await table.gm(line, "/gm say text:Letter.")
        told = (await table.ana("/recap")).privately("Letter.").private
        assert "Setting out" not in told and "Arrived" not in told
        await table.gm("/gm undo", "/gm undo")


async def test_a_note_waits_in_the_recap_until_its_player_has_read_it(table):
    await table.landed(DUST)
    await table.gm(
        "/gm say text:First. to:ana", "/gm say text:Second. to:ana", "/gm say text:Undone. to:ana", "/gm undo"
    )
    (await table.ana.press("Read")).refused("taken back")
    await table.ana("/wait")
    await restore(table.gm, await exported(table.gm))
    assert "Nothing is waiting" not in (await table.ana("/recap")).privately("2 unread notes").private
    (await table.bo("/recap")).privately("Nothing is waiting")
    (await table.ana.press("Read your note (1 of 2)")).privately("First.")
    await table.gm("/gm say text:Third. to:ana")
    (await table.gm.press("Read")).privately("Third.")
    (await table.ana("/recap")).privately("2 unread notes")
    for words in ("Second.", "Third."):
        await table.ana("/recap")
        (await table.ana.press("Read your note")).privately(words)
    (await table.ana("/recap")).privately("Nothing is waiting", "[Read your note]")


async def test_a_gm_who_is_awaited_is_not_told_that_nothing_is_waiting(table):
    await table.landed(DUST)
    (await table.gm("/recap")).privately("Nothing is waiting")
    await table.gm("/gm set damage:wrecked hits:1")
    assert "Nothing is waiting" not in (await table.gm("/recap")).private
