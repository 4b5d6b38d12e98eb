"""Games that the tests of several features start from, and helpers for checking them."""

import itertools
import re
from random import Random
from textwrap import dedent

import numpy as np
import pytest

from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.ice import regions
from rules.campaign.party import vehicles
from rules.campaign.planets import map_generation, relief
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.scenes import narration
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Jumps, Preset
from rules.campaign.transit import hour, runs
from rules.core import Voice
from rules.core.skills import Station
from rules.systems.iceworld.book import General, Season, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Front, Severity, Sky
from tests.support.expedition import ANA, BO, Expedition, condition, landed, spacefarers


def has_line(text, *parts):
    """Return whether one line of a text has all of these parts in order, whatever words come between them."""
    return bool(re.search(".*".join(map(re.escape, parts)), text))


def button(game, key, by=ANA):
    """Return the button with this key that a user can see, or None. The key's prefix of a beat or choice is ignored."""
    return next((offer for offer in game.offers(by) if offer.key.rpartition(".")[2] == key), None)


def named(lots):
    return list(map(str, lots))


def four_crabs_met():
    """Return a game in which the party has just come across four dangerous creatures."""
    game = landed(bio=90, lifeforms="Spinning Crab").fit(refrigeration=True)
    return game.queue(lifeform_count=4, biology=99).start("9Nx0E").do(hour.advance)


def ready_to_jump():
    """Return a game that allows both kinds of jump, with a world called Nowhere that is on no map."""
    return spacefarers().settings(jumps=Jumps.BOTH).world("Nowhere")


def in_orbit(**skills):
    """Return a game in orbit of Home, two hexes from Far, in which Ana has these skills and both stations."""
    game = Expedition(example=False).world("Home", hex="0505").world("Far", hex="0507").world("Off the map")
    return game.do(configuring.set_ship, {"spike_drive": 2}).seat(ANA, Station.BOTH, **skills).seat(BO)


WARM_SEAS = {"uwp": "A866000-0", "surface": "liquid", "temperature": "Temperate to Tropical"}


def any_world(seed, places=()):
    """Return a random world with seas, its generated map, and the random generator that made them."""
    random = Random(seed)
    uwp = f"A{random.randint(1, 9)}6{'0123456789A'[seed % 11]}000-0"
    gravity = random.choice([0.1, 0.5, 1, 2.5])
    chart = Expedition(example=False).world(**WARM_SEAS | {"uwp": uwp, "gravity": gravity}).public.world
    return chart, map_generation.generate(chart, random.randrange(100_000), [chart.port, *places]), random


def heights(geography, points):
    return relief.elevation(geography, *np.array([(at.north, at.east) for at in points], float).T)


def mapped(**figures):
    """Return a game in orbit of a world with seas, whose map has been rolled."""
    game = Expedition(example=False).world(**WARM_SEAS | figures).seat(pilot=9, vehicle_piloting=300)
    return game.queue(geography=7).do(map_generation.change_map, None)


def where(game, low, high):
    """Return a point on the game's world whose elevation is between two bounds."""
    grid = [Point(north, east) for north in range(-50, 50, 2) for east in range(-178, 180, 2)]
    return next(at for at, h in zip(grid, heights(game.public.world.geography, grid), strict=True) if low < h < high)


def archipelago():
    """Return the shoreline of a watery world, fifty sites close together on it, and a random generator."""
    random = Random(5)
    sites = [Point(round(random.uniform(-4, 4), 2), round(random.uniform(-4, 4), 2)) for _ in range(50)]
    chart = Expedition(example=False).world(**WARM_SEAS | {"uwp": "A789899-C"}).public.world
    return ObstacleMap(map_generation.generate(chart, 7, [chart.port, *sites]), 100, Medium.LAND), sites, random


def waiting_for(game):
    """Return the kinds of the open choices."""
    return [choice.subject.kind for choice in game.public.choices]


def told(game):
    """Return the GM's own prose that the last move posted."""
    return [note.text for note in game.last.notes if note.voice is Voice.STORY]


def finish(game, how):
    """Play the trip to its end, by the hour or in runs, and return the text of every scene on the way."""
    texts = []
    while game.party.trip:
        texts += told(game.do(hour.advance if how == "hour" else runs.run))
    return texts


def spacer(**figures):
    """Return a Traveller game in orbit of Home, two hexes from Dry, which has no fuel."""
    game = Expedition(example=False, game=Preset.TRAVELLER).settings(maps=False).world("Home", hex="0101", **figures)
    return game.world("Dry", hex="0103", uwp="X600000-0").seat(pilot=20, swn_navigation=20)


def stranded(aboard=True):
    """Return a game in which the party has run out of fuel away from the ship, by default with Ana left aboard."""
    game = condition(landed().seat(BO, pilot=5), ANA, aboard=aboard).do(roster.update, "Ana", None, None, {"pilot": 1})
    return game.set(fuel=0, reserve=2).queue(piloting=80).start("240 km north", 60).do(hour.advance)


SKIES = {
    "c": Weather(next(iter(Front)), Sky.CLEAR, Severity.CALM),
    "o": Weather(next(iter(Front)), Sky.OVERCAST, Severity.CALM),
    "r": Weather(next(iter(Front)), Sky.RAINING, Severity.LIGHT),
    "w": Weather(next(iter(Front)), Sky.WINDSTORM, Severity.SEVERE),
}


def tow_button(game):
    return button(game, "tow")


def is_waiting_for_gm(game):
    return [(choice.owner, choice.subject.kind) for choice in game.public.choices] == [("gm", "marooned")]


def broke(ports="ACCC", **ship):
    """Return a game in which the ship has landed at the first starport with an empty purse."""
    return spacefarers(ports, **ship).set(ship_at="0Nx0E").do(purse.adjust, -10_000, "")


def emphasis_of(game, label):
    return next(offer.emphasis for offer in game.offers(ANA) if label in offer.label)


LIVING = {"bio": 90, "lifeforms": "Spinning Crab"}


def skilled(game, **skills):
    """Give Ana these skills."""
    return game.do(roster.update, None, None, None, skills, by=ANA)


def parked_at(point):
    """Return a game in which the party has got out of its vehicle at this point."""
    game = landed()
    game.party.at = point
    return game.do(vehicles.walk)


REGIONS = [Region(*terms) for terms in itertools.product(Zone, General, Season)]


def on_ice(zone=Zone.ARCTIC, season=Season.WINTER, general=General.OPEN, **world):
    return landed(**{"uwp": "A660000-0"} | world).do(regions.set_region, zone, general, season)


def over_kettle(pilot=0):
    """Return a game in orbit of Kettle, a large world with a corrosive atmosphere, with Ana as the pilot."""
    return Expedition(example=False).world("Kettle", uwp="C9B4422-8").seat(ANA, Station.PILOT, pilot=pilot).seat(BO)


def with_sites(game, world=None, **places):
    for name, at in places.items():
        game.do(world_editing.edit_site, world, name, at, False, None, False)
    return game


def plotted(text, game=None, *, money=1000):
    """Add an adventure, whose title may be left out, by default to a game with Ana and Bo on the ground."""
    game = game or landed().seat(BO).do(purse.adjust, money, "")
    text = dedent(text).lstrip("\n")
    return game.adventure(text if text.startswith("# ") else f"# Plot\n{text}")


def begun(text, game=None, **given):
    """Add an adventure as `plotted` does, and play its first scene."""
    game = plotted(text, game, **given)
    return played(game, f"{game.added.adventure.title}: {game.added.scenes[0].name}")


def played(game, *names):
    for name in names:
        game.do(narration.play_scene, name)
    return game


def fired(game):
    """Return the names of the scenes that have fired."""
    return [game.script.scenes[scene_id].name for scene_id in game.secret.story.fired]


def mistakes(text, game=None):
    """Return the lines of the refusal that an adventure's text gets."""
    with pytest.raises(InvalidAdventure) as refused:
        plotted(text, game)
    return str(refused.value).split("\n")[1:]
