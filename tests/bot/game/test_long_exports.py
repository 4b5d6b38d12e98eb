"""A campaign always exports and comes back. These make it large with text that does not compress."""

import gzip
import json
from random import Random

from bot.game import moves
from bot.game.session import Request
from bot.importers.parsing import MAX_FILE_BYTES
from tests.support.table import DUST, restore


def noise(random, length):
    return "".join(map(chr, random.choices(range(0x4E00, 0x9FA5), k=length)))


async def test_undo_history_is_shed_before_anything_else(table):
    random = Random(1)
    await table.underway("to:59Nx64W speed:10", DUST)
    for _ in range(4):
        rows = "".join(f"W{n},{noise(random, 500)}\n" for n in range(2300))
        await table.gm("/world import file:f", f=("w.csv", f"Name,Notes\n{rows}".encode()))
    await table.ana("/transit hour")
    files = (await table.gm("/campaign export")).privately("leaves out some undo history").files
    content = files["koann.dirtside.json.gz"]
    copy = table.another()
    assert len(content) <= MAX_FILE_BYTES and json.loads(gzip.decompress(content))["log"][0]["seq"] == 1
    await restore(copy.gm, content)
    (await copy.gm("/gm undo")).shows("Hour 1")
    (await copy.gm("/gm undo", "/gm undo", "/gm undo")).refused("imported without them")
    (await copy.gm("/world show name:W2299")).privately("W2299")


async def test_then_the_oldest_of_the_log_is_and_the_journals_still_come(table):
    def chatter(session):
        for _ in range(240):
            moves.append_aside(session, whisper=noise(random, 19_000))

    random = Random(1)
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.gm.submit(await table.gm.actor.slash(table.channel, "gm say"), "Steps.", "discovery: The Stair")
    await table.bot.game.change(Request(None, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm"), chatter)
    await table.ana("/transit hour")
    files = (await table.gm("/campaign export")).privately("the oldest").files
    assert len(files) == 3 and all(len(content) <= MAX_FILE_BYTES for content in files.values())
    assert b"Down on Dust" in files["koann-players.md"] and b"did not fit" in gzip.decompress(files["koann-gm.md.gz"])
    await restore((copy := table.another()).gm, files["koann.dirtside.json.gz"])
    (await copy.ana("/transit hour")).shows("Hour 2")
    (await copy.bo("/recap")).privately("Hour 1")
    (await copy.bo("/world show")).privately("The Stair, found by the crew")
