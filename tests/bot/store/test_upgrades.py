"""What earlier releases stored opens whole. Those releases wrote the fixtures, and showed the expected lists."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from bot.store import maintenance
from bot.store.database import Database
from bot.store.records import FORMAT
from bot.store.upgrades import STEPS
from rules.campaign import catalog
from tests.support.table import exported, restore, sql, stored

FIXTURES = Path(__file__).parents[2] / "fixtures"
pytestmark = pytest.mark.parametrize("stored_as", ["sqlite", "dirtside.json.gz"])


@pytest.fixture
async def opened(table, tmp_path, stored_as):
    """Opens a fixture in the table's channel."""

    async def open_fixture(name):
        path = FIXTURES / f"{name}.{stored_as}"
        table.clock.now = 1_800_000_000
        if stored_as != "sqlite":
            return await restore(table.gm, path.read_bytes())
        table.database = Database(str(shutil.copy(path, tmp_path)))
        await maintenance.migrate(table.database)
        sql(table.database.path, f"UPDATE campaign SET guild_id = {table.guild.id}, channel_id = {table.channel.id}")
        sql(table.database.path, "UPDATE entry SET interaction_id = NULL")  # simcord deals the same ids in every run
        await table.restart()
        return None

    yield open_fixture
    await table.database.close()


async def test_the_books_example_plays_on(table, opened):
    """It is after its first hour, with much else besides."""
    await opened("format-1")
    gm = table.gm
    (await gm("/status")).whispers("Hour 1", "2 h 59 min", "Fuel 85%", "45.0 m³ free", "Hull", "by itself")
    (await gm("/gm screen")).whispers("27", "DC 117", "hourly 33 70", "docks")
    (await gm("/world show name:Rime")).whispers("Hidden", "arctic")
    (await gm("/transit hour meteorology:false")).shows("Hour 2", "Four Sticky Fruits", "Fuel 70%")
    (await gm("/gm undo", "/gm undo", "/gm undo", "/status")).whispers("2 h 56 min")
    assert (await gm("/map")).files
    while not (await gm("/gm undo")).is_refusal:
        pass
    (await gm("/status")).whispers("no world")
    assert await gm.suggestions("world show", "name") == []
    assert list(STEPS) == list(range(1, FORMAT))


async def test_lists_tables_choices_and_dice_are_as_they_were(table, opened):
    await opened("format-1-choices")
    gm = table.gm
    (await gm("/world show")).privately("1. Bittern", "2. Dunlin", "3. Aardwolf", "4. Genet", "5. Eland")
    (await gm("/world show name:Rime")).privately("1. Coypu", "2. Eland", "3. Bittern", "4. Genet", "5. Fossa")
    (await gm("/encounter table:trade")).privately("Hawkers")
    assert "GM's dice" not in (await gm("/gm reveal roll:hourly")).shows("Hour 3 roll: 30").public
    (await gm("/gm reveal roll:blind")).shows("= 437")
    ((campaign_id,),) = sql(table.database.path, "SELECT id FROM campaign")
    (await gm.press_id(f"d:{campaign_id}:offer:12_1.take")).shows("mines 6.0 m³ of Titanium")
    (await gm("/transit leave", "/transit hour")).whispers("Hour 4 roll: 83")
    await gm.press_id(f"d:{campaign_id}:undo_to:23")
    (await gm.press("Take back")).shows("“Hour 2 · Clear” and 6 later moves")
    (await gm("/world show name:Rime")).privately("3 G")
    (await restore(table.another().gm, await exported(gm))).shows("carries on")


async def test_an_open_choice_still_lapses_and_a_hold_is_not_a_move(table, opened):
    await opened("format-1-choices")
    await table.gm("/transit take find:minerals")
    (await table.later(25)).shows("Nobody answered")
    (await table.gm(*["/gm undo"] * 4)).shows("takes back “Hour 2")


async def test_a_namesake_is_still_told_apart(table, opened):
    await opened("format-1-choices")
    await table.ana("/me forget")
    assert ": first" in stored(table)
    await table.ana.press("Forget me")
    assert ": first" not in stored(table)
    (await table.gm("/gm screen")).privately("Sam rolls 219d1: second", "Someone rolled")


async def test_a_key_that_no_format_has_is_refused(table, stored_as, tmp_path, caplog):
    if stored_as != "sqlite":
        export = json.loads(gzip.decompress((FIXTURES / f"format-1.{stored_as}").read_bytes()))
        export["states"]["44"]["public"]["wallet"] = 12
        (await table.gm("/campaign import file:f", f=("c.json", json.dumps(export).encode()))).refused("“wallet”")
        return
    database = Database(str(shutil.copy(FIXTURES / "format-1.sqlite", tmp_path)))
    sql(database.path, 'UPDATE atlaspage SET body = replace(body, \'"hidden"\', \'"purse":12,"hidden"\')')
    await maintenance.migrate(database)
    await database.close()
    assert "old format" in caplog.get_records("call").pop().message
    assert sql(database.path, "SELECT DISTINCT format FROM entry") == [(1,)]


async def test_scenes_money_wounds_and_maps_play_on(table, opened):
    """A Traveller crew is an hour out on a mapped world, at a find, with Bo aboard and a scene ahead."""
    await opened("format-2")
    gm = table.gm
    (await gm("/status")).whispers("Find the Heron", "Hour 1", "Ana is hurt", "aboard: Bo", "Purse Cr9,960")
    (await gm("/scene list")).whispers("signal", "crash")
    assert (await gm("/map")).files and (await gm("/world map name:Rime")).files
    await gm("/orders lifeforms:leave minerals:leave")
    (await gm("/transit run")).shows("The Heron lies", "Flight recorder")
    (await gm("/gm undo", "/gm redo")).shows("Flight recorder")
    assert b"Drinks" in next(v for name, v in (await gm("/campaign export")).files.items() if name.endswith(".csv"))
    while not (await gm("/gm undo")).is_refusal:
        pass
    (await gm("/status")).whispers("no world")


@pytest.mark.parametrize("name", ["format-1", "format-2"])
async def test_an_old_campaign_can_take_turns_and_rulings(table, opened, name):
    await opened(name)
    await table.ana("/crew join")
    await table.bo("/crew join", "/status")
    await table.bo.press("Something else", "I look about.", "")
    await table.gm("/campaign set turns:8", "/status")
    await table.gm.press("Rule it", "It hums.\n- Tap it -> end\n- Wait", "")
    (await table.ana.press("Tap it")).shows("chooses: Tap it")
    await table.bo("/status")
    await table.bo.press("Something else", "I listen.", "")
    await table.gm("/status")
    await table.gm.press("'s idea", "A voice.\n- Answer it -> end\n- Keep quiet -> end", "")
    (await table.ana.press("Answer it")).shows("suggests: Answer it")
    await table.restart()
    (await table.later(8.1)).shows("chooses: Answer it")
    (await table.gm("/gm undo")).shows("A voice.", "[Agree")


async def test_a_format_1_campaign_can_take_up_a_game_and_undo_it(table, opened):
    await opened("format-1")
    gm = table.gm
    before = (await gm("/status")).private
    assert (await gm("/campaign set game:traveller", '/world go name:"Koann III"')).files
    await gm("/scene add name:s when:landing text:Dust.", "/purse amount:500")
    await table.restart()
    (await gm("/land")).shows("Dust.")
    (await gm("/status")).whispers("Purse Cr500")
    await gm(*["/gm undo"] * 5)
    after = (await gm("/status")).private
    assert after.splitlines()[:8] == before.splitlines()[:8] and "Cr" not in after.replace("Crab", "")


async def test_a_campaign_with_every_table_replaced_and_a_very_long_move_plays_on(table, opened):
    """Its `games` gives Traveller Marks, its repairs take 36 hours, and one wait told 499 scenes."""
    await opened("format-2-tables")
    gm = table.gm
    (await gm("/status")).whispers("Purse 5,000 Marks", "Day 505")
    (await gm("/rules topic:house_figures")).privately("the GM's own", "repair hours → value 36")
    for name in catalog.TABLES:
        assert (await gm(f"/gm table name:{name}")).files
    copy = table.another()
    await restore(copy.gm, await exported(gm))
    (await copy.gm("/gm table name:games reset:true", "/campaign set game:traveller", "/status")).whispers("Cr5,000")


async def test_undo_to_here_hides_what_format_2_play_revealed(table, opened):
    """The Vault was found in the second hour of a trip, which is entry 49. Since then the party has waited."""
    await opened("format-2-tables")
    assert "Setting out" not in (await table.ana("/recap")).private
    (await table.ana("/world show")).privately("Vault")
    ((campaign_id,),) = sql(table.database.path, "SELECT id FROM campaign")
    await table.gm.press_id(f"d:{campaign_id}:undo_to:48")
    await table.gm.press("Take back")
    assert "Vault" not in (await table.ana("/world show")).private
    (await table.ana("/recap")).privately("Setting out")


async def test_a_job_a_vote_a_market_and_a_refit_play_on(table, opened):
    """A Traveller crew in port has bought from the GM's own outfitter, sold its haul and taken two jobs."""
    await opened("format-3")
    gm = table.gm
    (await gm("/status")).whispers("005-1105", "Purse Cr77,016", "68.2 m³ free", "Core Sample", "The Buoy")
    (await gm('/adventure list name:"The Buoy"')).privately("when it is offered")
    assert "Borehole" not in (await table.ana("/world show name:Heddle")).private
    assert b"Roof rack" in next(iter((await gm("/gm table name:outfitting")).files.values()))
    (await table.later(25)).shows("The ridge is steep.")
    (await gm("/wait hours:72")).shows("A bill for the lamp.")
    (await gm("/takeoff", "/land at:Buoy")).shows("The buoy winks.")
    (await gm("/status")).whispers("Purse Cr80,916")
    (await restore(table.another().gm, await exported(gm))).shows("carries on")
    while not (await gm("/gm undo")).is_refusal:
        pass
    (await gm("/status")).whispers("no world")


FERRY_JOBS = """Jobs
- The Ferry · failed · Day 2 · Brill
  Bo has given it up. It paid nothing.
- The Toll · failed · Day 2 · Brill
  Its time has run out. It paid nothing.
- The Ferry · done · Day 1 · Anvil
  Anastasia chose “Buy it back”. The ferryman has his rope. It paid Cr950 in all.
Worlds visited
- Anvil, Brill"""


async def test_the_jobs_and_scenes_of_earlier_runs_are_recovered_from_the_log(table, opened):
    """The Ferry was done by `bought`, then done by `taken` and undone, then given up. It has been taken once more."""
    await opened("format-3-jobs")
    await table.bo("/recap")
    assert (await table.bo.press("Logbook")).only_private == f"Logbook\n{FERRY_JOBS}"
    names = ("The Ferry: bought", "The Ferry: taken", "The Toll: bought", "The Toll: hired", "The Toll")
    scenes = (f"## s{number}\nafter: {name}\n\nYes, {name}.\n" for number, name in enumerate(names))
    text = "# Sequel\n## World: Old\nfrom: The Ferry\n## where\nafter: s0\n\nOn {Old}.\n" + "".join(scenes)
    await table.gm("/adventure add file:f", f=("a.md", text.encode()))
    said = (await table.bo.press("Think it over")).shows("On Brill.").public
    assert [name for name in names if f"Yes, {name}." in said] == ["The Ferry: bought", "The Toll: hired", "The Toll"]
    await table.ana("/me forget")
    await table.ana.press("Forget me")
    assert "Anastasia" not in stored(table)


async def test_a_ruling_that_was_overdue_gets_a_new_deadline_and_then_its_default(table, opened):
    """A teleport disaster has waited a day and a half for the GM."""
    await opened("format-3-overdue")
    assert not (await table.later(1)).public
    (await table.later(25)).shows("The field does not hold")


async def test_a_name_on_a_course_from_format_3_can_be_forgotten(table, opened):
    await opened("format-3-overdue")
    assert "Anastasia" in stored(table)
    await table.ana("/me forget")
    await table.ana.press("Forget me")
    assert "Anastasia" not in stored(table)


async def test_a_season_a_suggestion_a_sequel_and_the_logbook_play_on(table, opened):
    """The Gate was played on Anvil and removed. On Brill, a season's first trek has ended, and Bo has a suggestion."""
    await opened("format-4")
    gm = table.gm
    (await gm("/status")).whispers("Forty Years' Postage", "I pocket the key.", "Fuel 90%")
    (await table.later(9)).shows("Bo chooses: Borrow her battery", "a hundred and sixty signatures")
    await table.bo("/recap")
    (await table.bo.press("Logbook")).privately(
        "The guard thinks well of the crew.",
        "The Gate · done · Day 1 · Anvil",
        "Anastasia chose “Pay a fine”",
        "The Stair, found on Brill",
        "Anvil, Brill",
    )
    await gm("/status")
    await gm.press("Job failed")
    await gm("/gm set party_at:ship", "/wait hours:400")
    assert "To Anvil, 1 hex" in str(gm.find("The Receipt")[1]["options"])
    (await restore(table.another().gm, await exported(gm))).shows("carries on")
    while not (await gm("/gm undo")).is_refusal:
        pass
    (await gm("/status")).whispers("no world")
