"""Figures, dates and prose, from the option that takes them to the card that shows them."""

import re

import pytest

from tests.support.table import DUST, body, exported, markdown, restore


def raw(step):
    return "\n".join(markdown(body(message)) for message in step.messages)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/purse amount:MCr1.2", "receives 1,200,000 crowns"),
        ("/purse amount:'-40 crowns'", "spends 40 crowns"),
        ("/campaign set deadline:'90 min' drill_days:'1 week'", "1 h 30 min.*days for .*: 7"),
        ("/campaign set upkeep:2k", "upkeep: 2,000 crowns"),
        ("/cargo add:Cloth size:'500 l' value:1.5k", "0.5 m³, .*1,500 crowns"),
        ("/vehicle set top_speed:'50 mph' hold:'2,000 l'", "top speed: 80.47 km/h, hold: 2 m³"),
        ("/orders min_value:1k fuel_floor:20%", "1,000 crowns.*fuel is down to 20%"),
        ("/gm set mineral:Tin value:2k", "value: 2,000 crowns"),
        ("/wait hours:'1d 90min'", "waits 25 h 30 min"),
        ("/transit start to:'10 miles north, 500 m east' speed:'20 knots'", "16.6 km"),
        ("/transit start to:'10 kms east'", "for 57Nx63.9W"),
        ("/world set gravity:'0,5 G' bio:30%", "0.5 G(.|\n)*life 30%"),
        ("/world lifeform name:Snark volume:'300 litres' value:4k", "Snark: 0.3 m³, harmless.*4,000 crowns"),
        ("/scene add name:a text:b at:ship within_km:'500 m' loot:Coil value:'2 MCr'", "0.5 km.*2,000,000 crowns"),
    ],
)
async def test_an_option_takes_a_unit_and_the_card_shows_what_was_read(table, line, shown):
    await table.landed(DUST)
    await table.gm("/campaign set currency:crowns")
    step = await table.gm(line)
    assert re.search(shown, step.public + step.private), step.public + step.private


async def test_an_option_that_cannot_be_read_is_refused_in_private_and_changes_nothing(table):
    await table.crewed(DUST)
    (await table.ana("/purse amount:'-50 kg'")).refused("amount", "of money", "“-50 kg”")
    (await table.ana("/wait hours:'1e9 days'")).refused("0 to 100,000 hours")
    (await table.ana("/status")).privately("Day 1, 00:00")
    (await table.another().ana("/purse amount:-5")).refused("/campaign start")


async def test_dates_are_on_cards_in_the_ledger_and_in_journals_until_they_are_turned_off(table):
    await table.landed(DUST)
    await table.gm("/purse amount:100 reason:Advance", "/wait hours:'2 days'")
    (await table.gm("/campaign set date:365-1105")).shows("365-1105")
    (await table.gm("/scene add name:convoy day:002-1106 text:'The convoy docks.'")).privately("002-1106")
    (await table.gm("/scene add name:late day:365-1105 text:x")).refused("365-1105", "already")
    await table.restart()
    (await table.ana("/wait hours:48")).shows("The convoy docks.", "002-1106, ")
    (await table.ana("/status")).privately("002-1106, ")
    (await table.ana("/purse")).privately("363-1105 · ")

    files = (await table.gm("/campaign export")).files
    assert files["koann-ledger.csv"].decode("utf-8-sig").startswith("Date,Who,What for,Amount,Balance\r\n363-1105,")
    assert b"*363-1105, 00:00" in files["koann-players.md"] and b"*002-1106, " in files["koann-gm.md"]
    other = table.another()
    (await other.gm("/campaign import file:f", f=("c.gz", await exported(table.gm)))).privately("as of 002-1106")
    await restore(other.gm, await exported(table.gm))
    (await other.ana("/status")).privately("002-1106, ")

    (await table.gm("/campaign set date:off")).shows("Day 5", "no date")
    (await table.ana("/purse")).privately("Day 1 · ")


async def test_a_description_and_notes_are_prose_wherever_they_are_shown(table):
    prose = "Salt, **pole to pole**.\n||Bring water.||"
    typed = prose.replace("\n", r"\n")
    await table.crewed(DUST)
    assert prose in raw(await table.gm(f"/world add name:Pan description:'{typed}' notes:'*A*\\ntrap'"))
    assert prose in raw(await table.ana("/world show name:Pan"))
    assert "*A*\ntrap" in raw(await table.gm("/world show name:Pan"))
    assert prose in raw(await table.gm("/world go name:Pan"))
    (await table.gm(f"/world set notes:{'a' * 1001}")).refused("1,000")


async def test_a_spoiler_stays_one_in_a_recap_and_is_left_out_of_an_undo(table):
    await table.crewed(DUST)
    assert "opens. ||The mate.||" in raw(await table.gm("/gm say text:'It opens. ||The mate.||'"))
    assert "opens. ||The mate.||" in raw(await table.ana("/recap"))
    undone = (await table.gm("/gm undo")).shows("It opens. …")
    assert "mate" not in undone.public


async def test_an_encounter_table_is_rolled_on_its_own_dice_after_a_restart_and_an_import(table):
    sentence = "Two surveyors have thrown a track and ask for a lift"
    file = ("t.csv", f"d100,Who\n01-56,Porters\n57,{sentence}\n58-00,Nobody.\n".encode())
    await table.crewed(DUST)
    (await table.gm("/gm table name:road file:f", f=file)).privately("3 rows", "d100")
    await table.restart()
    other = table.another()
    await restore(other.gm, await exported(table.gm))
    await other.dice(encounter="57 56 100", encounter_number="3 4")
    (await other.gm("/encounter table:road")).privately(
        f"road: 57 → {sentence}", f"would tell the players: “{sentence}.”"
    )
    (await other.gm("/encounter table:road")).privately("road: 56 → 4 Porters", "Porters: 4")
    (await other.gm("/encounter table:road")).privately("road: 100 → Nobody.", "would tell the players: “Nobody.”")


async def test_the_report_of_an_import_says_what_might_surprise(table):
    await table.gm("/campaign start")
    worlds = "Anvil,0101,A867777-9,\nBrill,0102,B555555-5,\nCairn,0103,C444444-4,\nLair,0104,X200000-0,yes\n"
    first = await table.gm("/world import file:f", f=("w.csv", f"Name,Hex,UWP,Hidden\n{worlds}".encode()))
    assert not re.search("until now|already had|no hex", first.private)
    worlds = "Anvil,0101,,yes\nBrill,0102,,yes\nLair,0104,,no\nRock,0103,X100000-0,\nDrifter,,X100000-0,\n"
    second = await table.gm("/world import file:f", f=("w.csv", f"Name,Hex,UWP,Hidden\n{worlds}".encode()))
    for cause, name in (("hidden by", "Brill"), ("made known", "Lair"), ("already had", "Rock"), ("no hex", "Drifter")):
        assert re.search(rf"{cause}.*: {name}\.", second.privately().private), cause
    again = await table.gm("/world import file:f", f=("w.csv", b"Name,Hidden\nBrill,yes\n"))
    assert "until now" not in again.private


async def test_the_report_of_scenes_and_their_list_show_each_figure_as_it_was_read(table):
    await table.crewed(DUST)
    file = ("s.csv", b"name,text,at,within (m),loot,value\nhatch,A hatch.,2Nx0E,500,Coil,25k\n")
    line = "hatch: within 0.5 km of 2Nx0E on Dust · Coil (0.1 m³, 25,000 MU)"
    (await table.gm("/scene import file:f", f=file)).privately(line)
    (await table.gm("/scene list")).privately(line)


async def test_a_card_that_is_too_long_is_never_cut_inside_a_spoiler(table):
    await table.crewed(DUST)
    step = await table.gm(f"/gm say text:'{'#' * 1900} ||the mate {'#' * 85}||'")
    assert "###" in step.public and "mate" not in step.public


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("No encounter,", "No encounter."),
        ("A storm blows in,", "A storm blows in."),
        ("1D pirates,", "1D pirates."),
        ("Six-legged scouts,", "The party meets Six-legged scouts: 4 in all."),
        ("Marines on leave from the naval base,", "Marines on leave from the naval base."),
        (f"{'x' * 61},", f"{'x' * 61}."),
        ("Marines on leave from the naval base,12", "The party meets Marines on leave from the naval base: 12 in all."),
        ("Marines want a fight!,12", "Marines want a fight! There are 12 in all."),
        ("Marines want a fight!,1", "Marines want a fight! There is 1 in all."),
    ],
)
async def test_a_result_is_counted_if_it_is_a_name_or_its_row_has_a_number(table, row, told):
    await table.crewed(DUST)
    await table.gm("/gm table name:road file:f", f=("t.csv", f"1D,Who,Number\n1-6,{row}\n".encode()))
    await table.dice(encounter_number=4)
    (await table.gm("/encounter table:road")).privately(f"would tell the players: “{told}”")


async def test_a_run_of_days_is_told_by_its_dates_and_can_be_undone(table):
    await table.underway("to:59Nx64W speed:5", DUST)
    await table.ana("/transit hour")
    await table.gm("/campaign set date:365-1105")
    (await table.ana("/transit run hours:'30 h'")).shows("365-1105 · ", "001-1106 · ")
    await table.gm("/gm undo")
    (await table.ana("/status")).privately("365-1105, 01:00")


async def test_a_group_that_is_seen_as_a_name_is_counted_whatever_it_really_is(table):
    await table.crewed(DUST)
    await table.gm("/gm table name:road file:f", f=("t.csv", b"1D,Who,seen_as\n1-6,The Duke's spies,a work gang\n"))
    await table.dice(encounter_number=4)
    (await table.gm("/encounter table:road")).privately("→ The Duke's spies", "a work gang: 4")


async def test_dates_and_imported_scenes_outlast_a_deadline_and_undo_to_here(table):
    file = ("s.csv", b"name,text,when,loot,value\ncache,A cache.,next hour,Coil,25k\n")
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.ana("/transit hour")
    await table.gm.press("GM screen")
    await table.gm("/campaign set date:001-1105", "/scene import file:f", f=file)
    (await table.ana("/transit hour")).shows("A cache.", "25,000 MU")
    (await table.later(48)).shows("Nobody answered", "Coil", "001-1105, ")
    await table.gm.press("Undo to here")
    (await table.gm.press("Take back")).shows("001-1105, 01:00")
    (await table.gm("/scene import file:f", f=file)).privately("No scenes were added", "1 scene")
    (await table.ana("/transit hour")).shows("A cache.")
