"""Imports, tables, exports and erasure, through the bot."""

import gzip
import json
import sqlite3
import zlib
from contextlib import closing, suppress

import pytest

from tests.support.table import DUST

SECTOR = b"""Hex,Name,UWP,PBG
0101,Tarn,A788899-C,1
0103,Marrow's Rest,B6A4653-A,1
0505,Tarn,C111111-1,1
0606,Bad,Q,1
""".replace(b",", b"\t")


def stored(table):
    """All that is in the database file and its log, with the packed documents unpacked too."""
    path, found = table.database.path, []
    with closing(sqlite3.connect(path)) as connection:
        for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for cell in (cell for row in connection.execute(f"SELECT * FROM {name}") for cell in row):
                with suppress(zlib.error, TypeError):
                    cell = zlib.decompress(cell, 47)
                found.append(str(cell))
    return "\n".join(found) + "".join(str(file.read_bytes()) for file in path.parent.glob(f"{path.name}*"))


async def exported(table, gm=None):
    return next(
        content for name, content in (await (gm or table.gm)("/campaign export")).files.items() if name.endswith(".gz")
    )


async def restore(person, content):
    await person("/campaign import file:f", f=("c.dirtside.json.gz", content))
    return await person.press("Import it here")


async def test_an_imported_sector_gives_worlds_distances_and_a_report(table):
    await table.gm("/campaign start", "/ship set spike_drive:3")
    report = await table.gm("/world import file:f", f=("reach.tab", SECTOR))
    report.privately("Traveller Map", "Added 3 worlds", "Line 5", "not a UWP", "starts in orbit of Tarn")
    (await table.ana("/world show name:tarn")).refused("Tarn (reach 0101)", "Tarn (reach 0505)")
    (await table.ana("/world show name:'Tarn 0505'")).whispers("C111111-1")
    assert await table.ana.suggestions("jump drill", "to", "ar") == [
        "Marrow's Rest (reach 0103)",
        "Tarn (reach 0101)",
        "Tarn (reach 0505)",
    ]
    assert (await table.ana("/map")).files
    (await table.gm('/jump drill to:"MARROW’S REST"')).shows("2 hexes")


async def test_importing_again_keeps_what_was_set_by_hand_and_can_be_undone(table):
    await table.gm("/campaign start", "/world import file:f", "/world set gravity:2", f=("a.tab", SECTOR))
    newer = SECTOR.replace(b"A788899", b"B188899")
    (await table.gm("/world import file:f", f=("b.tab", newer))).privately("Added 0", "Updated 1")
    (await table.ana("/world show")).whispers("B188899-C", "2 G")
    await table.gm("/gm undo")
    (await table.ana("/world show")).whispers("A788899-C")


async def test_a_failed_import_leaves_nothing_behind(table):
    await table.gm("/campaign start example:true")
    before = stored(table)
    too_many = b"Name,Bio\n" + b"".join(b"W%d,1\n" % n for n in range(20_000))
    for content, why in (
        (b"Dear diary", "no worlds"),
        (b"", "empty"),
        (bytes((8 << 20) + 1), "8 MiB"),
        (too_many, "20,000"),
    ):
        (await table.gm("/world import file:f", f=("w.csv", content))).refused(why)
    (await table.ana("/world import file:f", f=("w.csv", SECTOR))).refused("GM")
    assert stored(table) == before


async def test_a_table_can_be_downloaded_replaced_and_reset_for_one_campaign(table):
    other = await table.another().underway("to:9Nx64W", DUST)
    await table.underway("to:9Nx64W", DUST)
    assert b"low,high,units_per_percent" in (await table.gm("/gm table name:fuel")).files["fuel.csv"]
    (await table.gm("/gm table name:fuel file:f", f=("f.csv", b"low,high,units_per_percent\n0,1,3\n3,4,1\n"))).refused(
        "gap after row 2"
    )
    (
        await table.gm("/gm table name:Fuel file:f", f=("f.csv", b"Mine\nFrom;To;Units per percent\n0;4;7,5\n"))
    ).privately("now uses")
    (await table.ana("/rules topic:fuel")).whispers("the GM's own", "7.5")
    (await table.ana("/transit hour")).shows("Fuel 96%")
    (await other.ana("/transit hour")).shows("Fuel 85%")
    await table.gm("/gm table name:fuel reset:true")
    (await table.ana("/transit hour")).shows("Fuel 81%")


async def test_a_new_encounter_table_is_the_gms_secret(table):
    await table.crewed()
    await table.gm(
        "/gm table name:Docks file:f", f=("d.csv", b"low,high,encounter,dice\n11,36,Smugglers,1\n41,66,Cultists,2\n")
    )
    (await table.gm("/encounter table:docks")).privately("8 Cultists")
    (await table.ana("/rules topic:Docks")).refused("no table or ruling")
    assert (
        await table.ana.suggestions("encounter", "table")
        == await table.ana.suggestions("rules", "topic", "docks")
        == []
    )


async def test_an_export_plays_on_identically_under_its_new_gm(table):
    await table.underway("to:59Nx64W speed:50")
    await table.gm(
        "/world site name:Vault at:1Nx1E hidden:true",
        "/gm table name:fuel file:f",
        f=("f.csv", b"low,high,units_per_percent\n0,4,9\n"),
    )
    await table.dice(hourly="27 70 96", lifeform="6 8")
    await table.ana("/transit hour")
    copy = table.another()
    (await restore(copy.zed, await exported(table))).shows("carries on here, with zed as GM")
    (await copy.gm("/gm screen")).refused("GM's eyes")
    (await copy.zed.press("Import it here")).refused("already done")
    for line in ("/transit take find:minerals", "/transit leave", "/transit hour", "/map", "/cargo"):
        here, there = await table.bo(line), await copy.bo(line)
        assert (here.public, here.files) == (there.public, there.files) and here.public
    await copy.zed(*["/gm undo"] * 6)
    assert "Vault" not in (await copy.zed("/world show")).private
    (await restore(table.another().gm, await exported(copy, copy.zed))).shows("carries on")


async def test_the_journals(table):
    await table.underway()
    await table.dice(hourly=27)
    await table.ana("/transit hour", "/roll dice:d6 comment:'<b>x</b> [y](z)'")
    await table.gm("/world add name:Vault hidden:true")
    files = (await table.gm("/campaign export")).files
    players, gms = files["koann-players.md"].decode(), files["koann-gm.md"].decode()
    assert "## Hour 1 · Clear" in players and "<b>" not in players
    assert all(secret in gms and secret not in players for secret in ("Hour 1 roll", "DC 117", "Vault"))


def last_state(export):
    return export["states"][str(export["log"][-1]["seq"])]


EDITS = {
    "newer": lambda export: export.update(dirtside=2),
    "fuel": lambda export: last_state(export)["public"]["vehicle"].update(fuel=900),
    "a trip has": lambda export: last_state(export)["public"]["party"].update(terrain=None),
    "in the file": lambda export: export.update(worlds=[]),
    "the same in the state": lambda export: export["worlds"][0]["chart"].update(name="Edited"),
    "is in the file": lambda export: export["worlds_before"].update({str(export["log"][-1]["seq"]): {"1": None}}),
    "numbered": lambda export: export["log"].pop(1),
    "name": lambda export: last_state(export)["public"].update(name="a\n# b"),
}


async def test_an_edited_export_is_distrusted(table):
    await table.underway()
    content, copy = await exported(table), table.another()
    for why, edit in EDITS.items():
        edit(export := json.loads(gzip.decompress(content)))
        (await copy.gm("/campaign import file:f", f=("c.json", json.dumps(export).encode()))).refused(why)
    for damaged, why in (
        (content[:-40], "not a whole"),
        (b"[]", "not a whole"),
        (gzip.compress(bytes(65 << 20), 1), "64 MiB"),
    ):
        (await copy.gm("/campaign import file:f", f=("c.gz", damaged))).refused(why)
    (await table.ana("/campaign import file:f", f=("c.gz", content))).refused("only its GM")
    (await copy.gm("/status")).refused("no campaign")


async def test_an_import_replaces_a_campaign_only_once_confirmed(table):
    await table.underway()
    content = await exported(table)
    await table.gm("/campaign set name:Later")
    (await table.gm("/campaign import file:f", f=("c.gz", content))).privately("replace Later")
    (await table.ana("/status")).whispers("Later")
    (await table.gm.press("Import it here")).shows("Koann carries on")


async def test_delete_really_removes_the_data(table):
    await table.underway()
    assert "Koann III" in stored(table)
    await table.gm("/campaign delete")
    (await table.ana("/status")).whispers("Koann")
    (await table.gm.press("Delete it")).shows("deleted")
    assert "Koann" not in stored(table) and str(table.ana.actor.id) not in stored(table)


@pytest.mark.parametrize("name", ["Anabelle", "Koann"])
async def test_forget_removes_a_person_and_nothing_else(table, name):
    await table.underway()
    await table.ana(
        f"/crew set rename:{name}",
        "/me timezone zone:Tokyo",
        "/transit hour",
        "/roll dice:d6 comment:whispered visibility:private",
    )
    await table.gm("/gm reveal roll:roll", "/gm set fuel:50", "/gm undo")
    await table.ana("/me forget")
    (await table.ana.press("Forget me")).privately("forgotten")
    left = stored(table)
    assert not [each for each in (str(table.ana.actor.id), "Ana", "Tokyo", "whispered") if each in left]
    (await table.zed("/recap")).whispers("Down on Koann III", "Someone sets the ship down")
    (await table.bo("/transit leave")).shows("Left")


async def test_an_import_that_is_never_confirmed_is_not_kept(table):
    await table.underway()
    content = await exported(table)
    await table.gm("/campaign delete")
    await table.gm.press("Delete it")
    await table.gm("/campaign import file:f", f=("c.gz", content))
    table.clock.now += 7200
    await table.restart()
    assert (
        await table.database.read(lambda connection: connection.exec_driver_sql("SELECT count(*) FROM upload").scalar())
        == 0
    )
    (await table.gm.press("Import it here")).refused("out of date")
