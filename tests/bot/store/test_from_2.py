"""What the format 3 upgrade folds away, where the fixtures have no case of it."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.store import maintenance
from bot.store.database import Database
from bot.store.people import Reason
from bot.store.records import WORLD
from bot.store.upgrades.from_2 import From2
from rules.campaign.setup import world_editing
from rules.campaign.worlds import derive
from rules.systems.starflight.terms import Climate, Temperature
from tests.support.expedition import Expedition
from tests.support.table import sql

FORMAT_2 = Path(__file__).parents[2] / "fixtures" / "format-2.sqlite"
PLAIN_CLIMATE = {"weather": "moderate", "temperature": ["arctic", "tropical"], "bio": 73}  # format 1's, for 60% water


def stored_world(name, uwp, **dossier):
    game = Expedition(example=False).do(world_editing.add_world, name, {"uwp": uwp})
    world = json.loads(WORLD.text(game.atlas.world(1)))
    world["dossier"] |= dossier
    return world


def upgraded(world):
    From2({}, {}, {}).world(world)
    return WORLD.parse(json.dumps(world))


@pytest.mark.parametrize("name", ["Anvil", "Brill", "Cairn", "Dour"])
def test_a_world_from_format_1_keeps_its_climate_when_it_is_next_edited(name):
    stored = stored_world(name, "A866000-0", varies=False)
    stored["chart"]["survey"] |= PLAIN_CLIMATE
    world = upgraded(stored)
    derive.set_figures(world, replace(world.dossier.given, gravity=1.2))
    survey = world.chart.survey
    assert (survey.weather, survey.bio) == (Climate.MODERATE, 73)
    assert survey.temperature == (Temperature.ARCTIC, Temperature.TROPICAL)


@pytest.mark.parametrize(("uwp", "varies"), [("A866000-0", True), ("A800000-0", False)])
def test_a_world_that_would_be_derived_the_same_again_is_left_as_it_is(uwp, varies):
    assert upgraded(stored_world("Anvil", uwp, varies=varies)) == WORLD.parse(json.dumps(stored_world("Anvil", uwp)))


async def test_notices_that_were_waiting_keep_their_meaning(tmp_path):
    database = Database(str(shutil.copy(FORMAT_2, tmp_path)))
    sql(database.path, "DELETE FROM notice")
    for user, topic in enumerate(["deleted", "archived", "fault"]):
        sql(database.path, f"INSERT INTO notice SELECT {user}, min(id), '{topic}', 0 FROM campaign")
    await maintenance.migrate(database)
    await database.close()
    topics = [Reason(topic) for (topic,) in sql(database.path, "SELECT topic FROM notice ORDER BY user_id")]
    assert topics == [Reason.ORPHANED, Reason.LOCKED, Reason.FAULT]
