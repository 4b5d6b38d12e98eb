"""A GM's map of a world that the ship is not at."""

import pytest

from tests.support.table import DUST, parts

OTHER = "/world add name:Other uwp:A865000-0 surface:frozen"
MAPS = ["/ice map world:Other", "/ice map world:Other radius:0", "/world map name:Other"]


def alt(step):
    (message,) = step.messages
    return next(part for part in parts(message.components) if "items" in part)["items"][0]["description"]


@pytest.mark.parametrize("command", MAPS)
async def test_it_shows_nothing_of_the_crew_wherever_they_are(table, command):
    await table.crewed(DUST)
    await table.gm(OTHER, "/ice region region:arctic world:Other")
    from_orbit = await table.gm(command)
    await table.dice(landing="5 5", terrain=4, weather=3)
    await table.ana("/land at:0.1Nx0.1E")
    (await table.ana("/transit start to:0.4Nx0.4E")).shows("0.4Nx0.4E")
    from_a_trip = await table.gm(command)
    assert from_a_trip.files == from_orbit.files
    for text in (alt(from_orbit), alt(from_a_trip)):
        assert "Map of Other" in text and "Starport at 0Nx0E" in text
        assert not [word for word in ("ship", "party", "orbit", "to go") if word in text.lower()]


async def test_the_ice_map_of_the_ships_own_world_still_has_the_crew(table):
    await table.landed(DUST)
    await table.gm("/ice region region:arctic")
    text = alt(await table.gm("/ice map"))
    assert "the party at 57Nx64W" in text and "the ship at 57Nx64W" in text
