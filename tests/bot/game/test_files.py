"""Imports, tables, exports and erasure, through the bot."""

import gzip
import json
from functools import partial

import pytest

from bot.game import world_import
from bot.game.session import Request
from bot.store import atlas
from bot.store.records import FORMAT, OwnRows
from rules.core.refusal import Refusal
from tests.support.table import DUST, exported, restore, sql, stored

SECTOR = b"""Hex,Name,UWP,PBG
0101,Tarn,A788899-C,1
0103,Marrow's Rest,B6A4653-A,1
0505,Tarn,C111111-1,1
0606,Bad,Q,1
""".replace(b",", b"\t")


async def test_an_imported_sector_gives_worlds_distances_and_a_report(table):
    await table.gm("/campaign start", "/ship set spike_drive:3")
    report = await table.gm("/world import file:f", f=("reach.tab", SECTOR))
    report.privately("Traveller Map", "Added 3 worlds", "Line 5", "a UWP", "starts", "of Tarn")
    (await table.ana("/world show name:tarn")).refused("Tarn (reach 0101)", "Tarn (reach 0505)")
    (await table.ana("/world show name:'Tarn 0505'")).whispers("C111111-1")
    assert await table.ana.suggestions("jump drill", "to", "ar") == [
        "Marrow's Rest (reach 0103)",
        "Tarn (reach 0505)",
        "Tarn (reach 0101)",  # where the ship is
    ]
    assert (await table.ana("/map")).files
    (await table.gm('/jump drill to:"MARROW’S REST"')).shows("2 hexes")


async def test_importing_again_keeps_what_was_set_by_hand_and_can_be_undone(table):
    await table.gm("/campaign start", "/world import file:f", "/world set gravity:2", f=("a.tab", SECTOR))
    newer = SECTOR.replace(b"A788899", b"B188899")
    (await table.gm("/world import file:f", f=("b.tab", newer))).privately("Updated 1")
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
        "gap", "row 2"
    )
    (
        await table.gm("/gm table name:Fuel file:f", f=("f.csv", b"Mine\nFrom;To;Units per percent\n0;4;7,5\n"))
    ).privately("now uses")
    (await table.ana("/rules topic:fuel")).whispers("GM's own", "7.5")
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
    (await table.ana("/rules topic:Docks")).refused("no table")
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
    (await restore(copy.zed, await exported(table.gm))).shows("carries on", "zed as")
    (await copy.gm("/gm screen")).refused("the GM")
    (await copy.zed.press("Import it here")).refused("already done")
    for line in ("/transit take find:minerals", "/transit leave", "/transit hour", "/map", "/cargo"):
        here = await table.bo(line)
        there = await copy.bo(line)
        assert (here.public, here.files) == (there.public, there.files) and here.public
    await copy.zed(*["/gm undo"] * 6)
    assert "Vault" not in (await copy.zed("/world show")).private
    (await restore(table.another().gm, await exported(copy.zed))).shows("carries on")


async def test_the_journals(table):
    await table.underway()
    await table.dice(hourly=27)
    await table.ana("/transit hour", "/roll dice:d6 comment:'<b>x</b> [y](z)'")
    await table.gm("/world add name:Vault hidden:true")
    files = (await table.gm("/campaign export")).files
    players = files["koann-players.md"].decode()
    gms = files["koann-gm.md"].decode()
    assert "## Hour 1 · Clear" in players and "<b>" not in players
    assert all(secret in gms and secret not in players for secret in ("Hour 1 roll", "DC 117", "Vault"))


def last_state(export):
    return export["states"][str(export["log"][-1]["seq"])]


EDITS = {
    "newer": lambda export: export.update(dirtside=FORMAT + 1),
    "fuel": lambda export: last_state(export)["public"]["party"]["vehicle"].update(fuel=900),
    "skills are": lambda export: last_state(export)["public"]["crew"]["members"][0]["skills"].update(pilot=21),
    "in bounds": lambda export: last_state(export)["public"]["crew"]["members"][0]["skills"].update(juggling=1),
    "drill_days": lambda export: last_state(export)["public"]["settings"].update(drill_days=101),
    "a trip": lambda export: last_state(export)["public"]["party"].update(terrain=None),
    "the file": lambda export: export.update(worlds=[]),
    "the same": lambda export: export["worlds"][0]["chart"].update(name="Edited"),
    "worlds are": lambda export: export["worlds_before"].update({"2": {"7": export["worlds"][0]}}),
    "not recognise, “purse”": lambda export: export.update(purse=5),
    "not recognise, “wallet”": lambda export: last_state(export)["public"].update(wallet=5),
    "not recognise, “moons”": lambda export: export["worlds"][0]["chart"].update(moons=[]),
    "over 1 MiB": lambda export: last_state(export)["public"].update(paced=[1] * 600_000),
    "a roll that exists": lambda export: export["queued"].append(["nonesuch", 1, True, False]),
    "numbered": lambda export: export["log"].pop(1),
    "name": lambda export: last_state(export)["public"].update(name="a\n# b"),
}


async def test_an_edited_export_is_distrusted(table):
    await table.underway()
    content = await exported(table.gm)
    copy = table.another()
    for why, edit in EDITS.items():
        edit(export := json.loads(gzip.decompress(content)))
        (await copy.gm("/campaign import file:f", f=("c.json", json.dumps(export).encode()))).refused(why)
    for damaged, why in (
        (content[:-40], "a whole"),
        (b"[]", "a whole"),
        (gzip.compress(bytes(129 << 20), 1), "128 MiB"),
        (gzip.compress(b'{"dirtside":1,"log":[' + b"{}," * 3_000_000 + b"{}]}"), "missing required"),
    ):
        (await copy.gm("/campaign import file:f", f=("c.gz", damaged))).refused(why)
    (await table.ana("/campaign import file:f", f=("c.gz", content))).refused("replace")
    (await copy.gm("/status")).refused("no campaign")


def geographies(export):
    charts = [world["chart"] for world in export["worlds"]] + [last_state(export)["public"]["world"]]
    return [chart["geography"] for chart in charts]


def payments(export):
    return [payment for entry in export["log"] for payment in entry["public"]["ledger"]]


def state_before_last(export):
    return export["states"][str(export["log"][-2]["seq"])]


BRIDGE = {"start": {"north": 0, "east": 0}, "end": {"north": 1, "east": 1}, "width": 1}
UNPLAYABLE = [
    ("bridges", lambda export: [each.update(bridges=[BRIDGE] * 300) for each in geographies(export)]),
    ("width", lambda export: [each.update(bridges=[BRIDGE | {"width": 1e-300}]) for each in geographies(export)]),
    ("peak", lambda export: [each.update(peak=1e-300) for each in geographies(export)]),
    ("km", lambda export: last_state(export)["public"]["party"]["last_trip"]["route"]["legs"][0].update(km=1e-300)),
    ("is too large", lambda export: last_state(export)["public"]["party"]["last_trip"].update(hour=10**9)),
    ("is too large", lambda export: last_state(export)["public"].update(clock=10**15)),
    ("is too large", lambda export: last_state(export)["public"]["crew"]["members"][0].update(landings={1: 10**9})),
    ("time left", lambda export: last_state(export)["public"]["party"]["last_trip"].update(minutes_left=0)),
    ("its ledger", lambda export: last_state(export)["public"].update(purse=10**6)),
    ("its ledger", lambda export: state_before_last(export)["public"].update(purse=10**6)),
    ("its ledger", lambda export: payments(export)[0].update(amount=1)),
    ("its ledger", lambda export: payments(export)[-1].update(amount=1)),
]


async def test_an_export_that_no_play_could_have_made_is_refused(table):
    await table.underway()
    await table.gm("/transit stop", "/world map", "/purse amount:500", "/purse amount:70", "/gm undo")
    await table.gm("/purse amount:-40", "/vehicle set kind:air", "/transit start to:'90 km north'")
    content = await exported(table.gm)
    copy = table.another()
    for why, edit in UNPLAYABLE:
        edit(export := json.loads(gzip.decompress(content)))
        (await copy.gm("/campaign import file:f", f=("c.json", json.dumps(export).encode()))).refused(why)
    export = json.loads(gzip.decompress(content))
    export["log"] = export["log"][-3:]  # as when an export has shed its start
    await restore(copy.gm, json.dumps(export).encode())
    (await copy.gm("/purse")).privately("Purse 460 MU", "Balance from before")


@pytest.mark.parametrize(("part", "field"), [("scene", "name"), ("adventure", "title")])
async def test_an_export_that_has_one_name_twice_is_refused(table, part, field):
    await table.crewed()
    await table.gm("/scene add name:One text:Words.", "/scene add name:Two text:Words.")
    for title in ("One", "Two"):
        await table.gm("/adventure add file:f", f=("a.md", f"# {title}\n## start\nday: 9\n\nWords.".encode()))
    export = json.loads(gzip.decompress(await exported(table.gm)))
    export[f"{part}s"][1][part][field] = "ONE"
    step = await table.another().gm("/campaign import file:f", f=("c.json", json.dumps(export).encode()))
    step.refused(f"two {part}s")


async def test_money_that_an_undo_of_1_1_0_brought_back_does_not_shut_an_export(table):
    await table.gm("/campaign start")
    await table.gm.press("GM screen")
    await table.gm("/purse amount:100", DUST)
    await table.gm.press("Undo to here")
    await table.gm.press("Take back")
    await table.gm("/gm undo")
    export = json.loads(gzip.decompress(await exported(table.gm)))
    last_state(export)["public"]["purse"] = 100
    (await restore(table.another().gm, json.dumps(export).encode())).shows("carries on")


async def test_the_longest_move_that_can_be_played_is_exported_and_restored(table):
    rows = "".join(f"d{n},{'🪐' * 2000},{n + 2}\n" for n in range(500))
    await table.landed()
    await table.gm("/scene import file:f", f=("days.csv", f"name,text,day\n{rows}".encode()))
    (await table.ana("/wait hours:12100")).shows("504 d")
    (await restore(table.another().gm, await exported(table.gm))).shows("carries on")


async def test_an_import_replaces_a_campaign_only_once_confirmed(table):
    await table.underway()
    content = await exported(table.gm)
    await table.gm("/campaign set name:Later")
    (await table.gm("/campaign import file:f", f=("c.gz", content))).privately("replace", "campaign, Later")
    (await table.ana("/status")).whispers("Later")
    (await table.gm.press("Import it here")).shows("Koann", "carries on")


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
    await table.gm("/gm reveal roll:private", "/gm set fuel:50", "/gm undo")
    await table.ana("/me forget")
    (await table.ana.press("Forget me")).privately("forgotten")
    left = stored(table)
    assert not [each for each in (str(table.ana.actor.id), "Ana", "Tokyo", "whispered") if each in left]
    (await table.zed("/recap")).whispers("Koann III", "Someone sets")
    (await table.bo("/transit leave")).shows("leaves three Single Leaf")


async def test_an_import_that_is_never_confirmed_is_not_kept(table):
    await table.underway()
    content = await exported(table.gm)
    await table.gm("/campaign delete")
    await table.gm.press("Delete it")
    await table.gm("/campaign import file:f", f=("c.gz", content))
    table.clock.now += 7200
    await table.restart()
    assert "Koann" not in stored(table)
    (await table.gm.press("Import it here")).refused("already done")


async def test_only_a_persons_latest_unconfirmed_import_is_kept(table):
    await table.gm("/campaign start")
    content = await exported(table.gm)
    copy = table.another()
    await copy.zed("/campaign import file:f", f=("c.gz", content))
    first = copy.zed.find("Import it here")
    await copy.zed("/campaign import file:f", f=("c.gz", content))
    assert sql(table.database.path, "SELECT count(*) FROM campaign") == [(2,)]
    (await copy.zed.press("", on=first)).refused("already done")


async def test_forget_leaves_a_namesake_alone(table):
    await table.gm("/campaign start")
    await table.ana("/crew join name:Sam", "/roll dice:d6 comment:first", "/crew leave")
    await table.bo(
        "/crew join name:Sam", "/roll dice:d6 comment:second", "/roll dice:d6 comment:third visibility:blind"
    )
    await table.gm("/gm reveal roll:blind")
    await table.ana("/me forget")
    await table.ana.press("Forget me")
    told = (await table.zed("/recap")).privately("Someone rolled", "Sam rolls", "second", "third")
    assert "first" not in told.private


async def test_a_new_name_in_an_occupied_hex_is_a_second_world_unless_its_uwp_is_the_same(table):
    await table.gm("/campaign start", "/world import file:f", f=("reach.tab", SECTOR))
    rows = b"Name,Sector,Hex,UWP,Gravity\nMoon,~reach,0101,,0.2\nHaven,~reach,0103,B6A4653-A,\n,~reach,0505,,3\n"
    report = await table.gm("/world import file:f", f=("more.csv", rows))
    report.privately("Added 1 world: Moon", "Marrow's Rest", "now Haven", "Renamed 1 world")
    (await table.ana("/world show name:'Tarn 0101'")).privately("A788899-C")
    (await table.ana("/world show name:'Tarn 0505'")).privately("3 G")


async def test_a_gms_own_table_keeps_its_name_when_a_standard_one_has_it_too(table):
    """An encounter table called `fuel` is what a campaign holds once a release ships a table under its name."""
    await table.underway("to:9Nx64W", DUST)
    hawkers = ("t.csv", b"low,high,encounter\n11,66,Hawkers\n")
    await table.gm("/gm table name:trade file:f", f=hawkers)
    export = json.loads(gzip.decompress(await exported(table.gm)))
    export["tables"][0]["name"] = "fuel"
    last_state(export)["secret"]["encounter_tables"] = {"fuel": atlas.table_digest(OwnRows(**export["tables"][0]))}
    await restore(table.gm, json.dumps(export).encode())
    (await table.ana("/transit hour")).shows("Fuel 85%")
    assert "Hawkers" not in (await table.ana("/rules topic:fuel")).privately("0.75").private
    (await table.gm("/gm table name:fuel file:f", "/encounter table:fuel", f=hawkers)).privately("Hawkers")
    (await table.gm("/gm table name:fuel reset:true")).privately("removed")
    assert b"units_per_percent" in (await table.gm("/gm table name:fuel")).files["fuel.csv"]


async def test_an_import_does_not_overwrite_a_change_made_while_its_file_was_being_read(table):
    await table.gm("/campaign start example:true")
    game = table.bot.game
    call = Request(None, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm")
    call.before_saving = partial(table.gm, "/world set gravity:3")
    with pytest.raises(Refusal, match="changed while"):
        await world_import.import_worlds(game, call, world_import.Upload("w.csv", b"Name,Bio\nKoann III,5\n", ""))
    (await table.gm("/world show")).privately("3 G")
