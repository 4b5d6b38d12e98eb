"""The ice rules where a world's map shows ice."""

import numpy as np

from rules.campaign import buttons
from rules.campaign.ice import ice_travel, regions
from rules.campaign.ice.state import GraveHazard
from rules.campaign.planets import map_generation, relief
from rules.campaign.setup.state import Jobs
from rules.campaign.transit import hour
from rules.systems.iceworld.book import Hazard, Zone
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, Expedition, labels, landed
from tests.support.situations import mapped

POLE = Point(85, 0)


def capped(**figures):
    return mapped(temperature="Subarctic to Tropical", **figures).settings(maps=True).fit(hover=True)


def zone_at(game, at):
    region = ice_travel.ice_at(game.public, at)
    return region and region.zone


def test_a_polar_cap_is_arctic_and_the_tropics_are_not_ice():
    game = capped()
    assert (zone_at(game, POLE), zone_at(game, Point(0, 0))) == (Zone.ARCTIC, None)
    assert "ice_terrain" in game.set(ship_at=POLE.exactly).start("50 km east", 10).rolled
    assert "ice_hazard" in game.do(hour.advance).rolled and "/ice region" not in game.whispered


def test_a_frozen_world_is_all_ice_and_a_dry_or_molten_one_has_none():
    assert zone_at(capped(surface="frozen"), Point(0, 0)) is Zone.ARCTIC
    assert zone_at(capped(uwp="A860000-0", surface="rock"), POLE) is None
    assert zone_at(capped(surface="molten"), POLE) is None


def test_the_gms_region_or_refusal_comes_first_and_so_does_the_setting():
    assert zone_at(capped().do(regions.set_region, Zone.SUBARCTIC, None, None), POLE) is Zone.SUBARCTIC
    assert zone_at(capped().do(regions.set_region, None, None, None), POLE) is None
    assert zone_at(capped().settings(maps=False), POLE) is None
    assert zone_at(capped().do(map_generation.change_map, None, remove=True), POLE) is None


def test_the_gm_is_not_asked_about_a_frozen_world_whose_map_decides():
    game = Expedition(example=False).world(surface="frozen")
    assert "frozen" in " ".join(buttons.agenda(game.state))
    assert "frozen" not in " ".join(buttons.agenda(game.settings(maps=True).seat().state))


def test_a_trip_takes_up_and_leaves_the_ice_rules_at_the_edge_of_the_cap():
    game = capped()
    north = np.arange(0, 90, 0.1)
    edge = north[(relief.warmth(game.public.world.geography, north, 0 * north) < relief.FREEZING).argmax()]
    game.set(ship_at=Point(round(edge - 1.5, 1), 0).exactly).fit(engine_class=100).start("220 km north then ship", 100)
    on_ice = []
    said = ""
    while game.party.trip:
        said += game.queue(ice_hazard=100).do(hour.advance).said
        on_ice.append(game.party.footing.ground is not None)
    assert not on_ice[0] and any(on_ice) and not on_ice[-1] and "leaves the ice" in said


def test_with_jobs_the_crew_can_take_a_grave_hazard_at_full_force_and_need_not_wait():
    def struck(jobs):
        game = landed().settings(jobs=jobs).start("9Nx0E").do(hour.advance)
        return game.do(lambda play: play.ask(GraveHazard(Hazard.AVALANCHE)))

    game = struck(Jobs.OWN)
    minutes = game.trip.minutes_left
    assert game.main.label == "Fight through it (+2 h, 250 damage)"
    assert game.press_main(ANA).vehicle.hit_points == 750 and game.trip.minutes_left == minutes + 120
    assert "Fight through" not in labels(struck(Jobs.OFF))


def test_setting_out_in_the_cold_suggests_a_region_only_where_no_map_decides():
    def advice(game):
        return game.set(ship_at=POLE.exactly).do(regions.suggest_region).whispered

    assert "It is cold here" in advice(capped().settings(maps=False))
    assert "It is cold here" not in advice(capped())
