"""A command that a refusal advises, whole, is accepted from the player or from the GM."""

import re

import pytest

from tests.support import manual
from tests.support.table import DUST, sql

LAND = "/land at:0Nx0E"
DRIVE = '/transit start to:"900 km north"'
NEXT_DOOR = ["/world set hex:0101", "/world add name:Near uwp:A600000-0 hex:0102"]
SITUATIONS = {
    "in orbit": [],
    "landed": [LAND],
    "setting out": [LAND, DRIVE],
    "under way": [LAND, DRIVE, "/transit hour"],
    "at a find": ["/world set minerals:100", LAND, DRIVE, "/transit hour"],
    "dry": [LAND, "/gm set party_at:1Nx1E fuel:0 reserve:0"],
    "wrecked": [LAND, "/gm set party_at:1Nx1E hit_points:0"],
    "left behind": [LAND, "/gm set party_at:1Nx1E", "/takeoff without_party:true"],
    "hit": ['/gm dice roll:landing faces:"1 1"', "/land at:9Nx9E"],
    "in a drill": [*NEXT_DOOR, '/gm dice roll:drill faces:"6 6"', "/jump drill to:Near"],
    "without fuel": [*NEXT_DOOR, "/ship set fuel_tank:2 fuel:0"],
    "on hold": [LAND, "/gm hold"],
}
WITH_OPTIONS = [
    DRIVE, "/transit start to:ship", "/transit start to:vehicle", "/transit plan to:1Nx2E", "/wait hours:1",
    "/jump drill to:Near", "/jump starfall to:Near", "/navigate cruise to:Near", "/transit auto every:1h",
    "/transit take find:minerals", "/navigate course to:2Nx2E", "/land at:party",
]  # fmt: skip
PLAY = ("land", "takeoff", "teleport", "transit", "jump", "navigate", "cargo", "vehicle", "ship", "ice", "study")


async def attempt(table, person, line):
    """Type a command, and take back any move that it makes."""
    moves = "SELECT count(*) FROM entry WHERE kind IN ('play', 'setup')"
    before = sql(table.database.path, moves)
    step = await person(line)
    if sql(table.database.path, moves) != before:
        await table.gm("/gm undo")
    return step


@pytest.mark.parametrize("situation", SITUATIONS)
async def test_advice_is_accepted(table, situation):
    required = {
        f"/{each.qualified_name}": {option.display_name for option in each.parameters if option.required}
        for each in await manual.commands()
    }
    await table.crewed(DUST)
    for line in SITUATIONS[situation]:
        assert not (await table.gm(line)).is_refusal, line
    bare = [name for name, options in required.items() if not options and name[1:].startswith(PLAY)]
    refusals = [step for line in bare + WITH_OPTIONS if (step := await attempt(table, table.ana, line)).is_refusal]
    advised = {
        (name + options): text
        for text in (step.messages[0].components[0]["components"][0]["content"] for step in refusals)
        for name, options in re.findall(r"`(/[a-z]+(?: [a-z]+\b(?!:))?)((?: [a-z_]+:[^ `]+)*)`", text)
        if required.get(name, {"a group"}) <= set(re.findall(r"([a-z_]+):", options))
    }
    assert refusals
    for line, text in advised.items():
        steps = [await attempt(table, person, line) for person in (table.ana, table.gm)]
        assert not all(step.is_refusal for step in steps), (text, steps[0].private)
