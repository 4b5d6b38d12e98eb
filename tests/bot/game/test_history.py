async def test_a_note_that_has_been_taken_back_is_not_read(table):
    await table.crewed()
    await table.gm("/gm say text:Psst to:ana", "/gm undo")
    (await table.ana.press("Read")).refused("taken back")


async def test_a_note_waits_in_the_recap_until_its_own_player_reads_it(table):
    await table.crewed()
    await table.gm("/gm say text:Psst to:ana")
    button = table.ana.find("Read")
    (await table.gm.press("Read", on=button)).privately("Psst")
    await table.ana("/land")
    assert "[Read" in (await table.ana("/recap")).private
    (await table.ana.press("Read", on=button)).privately("Psst")
    assert "[Read" not in (await table.ana("/recap")).private
