"""Treks: where a ring lets a ship land, and how it slows a vehicle. At 1 G, a degree is 100 km."""

import math
from dataclasses import replace
from random import Random

import pytest

from rules.campaign import buttons
from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.forecasts import planning
from rules.campaign.going import advice
from rules.campaign.going.state import DeadEnd
from rules.campaign.going.travel_options import NoNextStep, list_options
from rules.campaign.navigation import courses
from rules.campaign.party import time_passing, vehicles
from rules.campaign.planets import detours, rings
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.scenes import narration
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.ship import flying
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour, runs, waiting
from rules.campaign.transit.state import Order
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.state import Ring, RingOptions
from rules.core import Refusal, TryInstead
from rules.systems.starflight.grid import Point, Route, distance_km, leg_to
from rules.systems.starflight.terms import Counting, FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, Expedition, condition, labels, landed, spacefarers
from tests.support.situations import button, has_line, mapped, where


def ring(game, at="1.2Nx0E", no_landing=100, top_speed=30, name="Bore", hidden=None):
    return game.do(world_editing.edit_site, None, name, at, hidden, None, False, RingOptions(no_landing, top_speed))


def trek(**figures):
    """At the port, 120 km from a site whose last 100 km allow 30 km/h, on ground that adds no time."""
    return ring(landed(**figures)).queue(terrain=1, piloting=50)


def in_orbit(**figures):
    return Expedition(example=False).world(**figures).seat(pilot=9, vehicle_piloting=300)


def test_the_slow_part_takes_its_time_and_each_hour_covers_what_its_speeds_allow():
    game = trek().start("Bore")
    assert game.trip.minutes_left == 8 + 200 and has_line(game.said, "120 km", "100 km of it at 30 km/h", "3 h 28 min")
    assert (game.trip.speed_now, game.do(hour.advance).trip.speed_now) == (150, 30)
    assert game.trip.km_left == pytest.approx(100 - 26)  # 8 minutes at 150 km/h, and then 52 at 30
    assert game.do(hour.advance).trip.km_left == pytest.approx(44)
    assert game.do(runs.run).public.clock == 208 and game.party.at == Point(1.2, 0)


def test_fuel_is_burned_for_the_distance_covered():
    """On extremely easy ground, 1% lasts 15 km. The hours cover 46, 30, 30 and 14 km."""
    game = trek().start("Bore")
    assert [game.do(hour.advance).vehicle.fuel for _ in range(4)] == [96, 94, 92, 91]


def test_fuel_that_will_last_at_the_rings_speed_is_not_in_doubt():
    game = trek().set(fuel=10).start("Bore")
    assert not time_passing.is_trip_in_doubt(game.public, game.tables)
    assert time_passing.can_spare_time(game.public, game.tables, 1) is False
    assert time_passing.can_spare_time(trek().set(fuel=20).start("Bore").public, game.tables, 1)


def test_the_way_out_and_a_route_that_only_crosses_the_ring_are_slowed_too():
    leaving = trek().set(party_at="Bore").queue(terrain=1).start("ship")
    assert leaving.do(hour.advance).trip.km_left == pytest.approx(90)
    assert trek().start("3Nx0E").trip.minutes_left == 40 + 400  # 100 km outside, and 200 inside
    assert trek().start("1Sx0E").trip.minutes_left == 40


def test_where_rings_overlap_the_lower_speed_holds():
    game = ring(trek(), "1.2Nx0E", 20, 10, "Mire").start("Bore")
    assert [part.speed_kph for part in game.trip.slow] == [30, 10]
    assert game.trip.minutes_left == 8 + 160 + 120 and "at 10 or 30 km/h" in game.said


def test_a_slower_vehicle_and_walkers_are_not_affected():
    assert not trek().start("Bore", 30).trip.slow
    assert not ring(landed(), top_speed=1).start("Bore", on_foot=True).trip.slow
    assert not ring(landed(), top_speed=None).start("Bore").trip.slow


def test_navigating_overland_takes_the_rings_time_too():
    route = Route((leg_to(Point(0, 0), Point(1.2, 0), 1, Counting.REAL),))
    assert courses.minutes_at_top_speed(trek().public, route) == 208


@pytest.mark.parametrize("seed", range(20))
def test_time_and_place_agree_with_adding_up_the_route_in_small_steps(seed):
    random = Random(seed)
    game = landed().queue(terrain=1)
    circles = []
    for name in "ABC":
        at = Point(round(random.uniform(-2, 2), 2), round(random.uniform(-2, 2), 2))
        circles.append((at, random.randrange(20, 150), random.randrange(20, 200)))
        ring(game, at.exactly, *circles[-1][1:], name)
    route = game.start(f"{random.uniform(-2, 2):.2f}, 1.5 then A").trip.route
    points = [route.point_at((step + 0.5) / 2000) for step in range(2000)]
    speeds = [
        min([150, *(kph for at, km, kph in circles if 100 * math.hypot(*at.offset_to(point)) < km)]) for point in points
    ]
    minutes = [route.km / 2000 / speed * 60 for speed in speeds]
    assert game.trip.minutes_left == pytest.approx(sum(minutes), abs=3)
    if game.do(hour.advance).party.trip:
        assert sum(minutes[: round(game.trip.done * 2000)]) == pytest.approx(60, abs=2)


def test_a_ring_that_becomes_known_or_goes_changes_the_trip_under_way():
    game = ring(landed(), "3Nx0E", hidden=True).queue(terrain=1).start("3Nx0E", 100).do(hour.advance)
    assert game.trip.minutes_left == 120
    ring(game, None, None, None, hidden=False).do(hour.advance)
    assert has_line(game.said, "slower", "2 h 20 min") and game.trip.minutes_left == 200
    ring(game, None, 0, None).do(hour.advance)
    assert has_line(game.said, "quicker", "2 h 20 min") and game.trip.ending == "arrived"


def test_a_scene_on_the_way_pauses_the_party_where_it_fires():
    text = "# Way\n## met\nat: Bore\nwithin_km: 50\n\nA gate.\n- Open it -> met\n- Go by"
    game = trek().adventure(text).start("Bore").do(runs.run)
    assert game.trip.km_left == pytest.approx(50, abs=0.01) and game.public.clock in (107, 108)


def test_a_landing_inside_is_refused_with_a_button_for_the_nearest_that_is_not():
    game = ring(in_orbit())
    for at, nearest in (("Bore", "0.19Nx0E"), ("1.2Nx0.5E", "1.2Nx1.01E")):
        with pytest.raises(TryInstead, match=f"within 100 km of Bore.*{nearest}") as refusal:
            game.do(flying.land, at)
    game.do(buttons.press, buttons.alternative_key(game.public, refusal.value))
    assert str(game.ship.at) == "1.2Nx1.01E"
    assert ring(in_orbit()).do(flying.land, "0.2Nx0E").ship.at == Point(0.2, 0), "the edge itself is outside"


def test_the_landing_button_goes_to_the_edge_and_says_how_far_is_left():
    game = ring(in_orbit())
    assert has_line(labels(game), "Land near Bore (", "then 101 km to go")
    assert str(game.press("Land near Bore").ship.at) == "0.19Nx0E"


def test_a_hidden_ring_does_nothing_and_a_gm_can_put_the_ship_inside_a_known_one():
    assert ring(in_orbit(), hidden=True).do(flying.land, "1.2Nx0E").ship.at == Point(1.2, 0)
    assert ring(in_orbit()).set(ship_at="Bore").ship.at == Point(1.2, 0)


def test_a_starport_stays_open_inside_a_ring_and_the_gm_is_told():
    game = ring(in_orbit(), "0.1Nx0E")
    assert "starport is within" in game.whispered and "starport" not in ring(in_orbit()).whispered
    assert rings.nearest_landing(game.public, Point(0.1, 0)) == Point(0, 0)
    assert game.do(flying.land).ship.at == Point(0, 0)


def test_a_ring_over_the_whole_of_a_world_with_no_port_is_refused_with_no_button():
    game = ring(in_orbit(uwp="X600000-0", gravity=0.1), no_landing=5000)
    with pytest.raises(Refusal, match="No landing outside") as refusal:
        game.do(flying.land, "Bore")
    assert not isinstance(refusal.value, TryInstead) and game.main is None and "Land near" not in labels(game)
    assert game.travel("Bore").main is None and game.public.find_choice(DeadEnd)
    with pytest.raises(NoNextStep, match="nowhere to land"):
        list_options(game.travel("Dust").public, game.tables, game.stars)


def test_a_ringed_site_is_not_the_usual_landing_of_a_world_with_no_port():
    game = ring(in_orbit(uwp="X600000-0"))
    assert has_line(labels(game), "Land (", "Land near Bore") and game.do(flying.land).ship.at == Point(0, 0)


def test_on_a_world_with_seas_the_landing_is_on_land_with_a_way_to_the_site():
    game = mapped()
    site = where(game, 0.005, 0.03)
    spot = rings.nearest_landing(ring(game, site.exactly, 150).public, site)
    land = ObstacleMap(game.public.world.geography, 100, Medium.LAND)
    assert land.allows(spot) and 150 <= distance_km(spot, site, 1) <= 152
    assert detours.add_detours(land, Route((leg_to(spot, site, 1, Counting.REAL),))).end == site


def test_nobody_teleports_in_but_the_vehicle_can_teleport_out():
    game = trek().set(batteries=1)
    with pytest.raises(Refusal, match="within 100 km of Bore"):
        game.do(teleporting.teleport, None, "1Nx0E")
    assert game.set(party_at="Bore").queue(teleport=99).press("Teleport").party.at == Point(0, 0)
    assert not button(trek().set(ship_at="Bore", party_at="5Nx0E"), "teleport")


def test_the_ship_cannot_be_called_into_a_ring_but_a_pick_up_comes():
    game = condition(trek().seat(BO, pilot=9), BO, aboard=True).fit(teleporter=False).set(party_at="Bore", fuel=0)
    assert "Call the ship" not in labels(game)
    with pytest.raises(Refusal, match="within 100 km of Bore"):
        game.do(flying.hop)
    assert game.set(hit_points=0).press("pick-up").party.at == Point(0, 0)


def test_a_far_site_is_reached_by_flying_to_the_edge_and_a_near_one_by_driving():
    far = ring(in_orbit(), "30Nx0E").set(ship_at="0Nx0E").travel("Bore")
    assert has_line(far.main.label, "On to Bore", "by ship to within 101 km")
    assert has_line(far.press_main().main.label, "Head for Bore", "101 km", "about 3 h") and "On to" not in labels(far)
    near = trek().travel("Bore")
    assert near.main.name == "Head for Bore" and "On to" not in labels(near)
    assert near.set(party_at="0.5Nx0E").main.name == "Head for Bore"


def test_a_vehicle_left_in_a_ring_is_fetched_on_foot_unless_it_cannot_move():
    game = ring(spacefarers(), "5Nx0E", 20).set(ship_at="0Nx0E", party_at="Bore").do(vehicles.walk).set(party_at="ship")
    assert has_line(game.travel("Brill").main.label, "On to the ITV", "to within 2")
    assert game.press_main().main.name == "Back to the ITV"
    assert "Back to the ITV" not in game.set(hit_points=0).do(waiting.wait, 1).main.label


def test_a_plan_from_orbit_compares_the_port_with_the_edge():
    game = ring(in_orbit())
    plan = planning.plan_trip(game.public, game.tables, TripRequest("Bore"))
    assert [landing.place for landing in plan.landings] == ["Starport (0Nx0E)", "0.19Nx0E"]


def test_a_destination_counts_its_trek_against_a_deadline():
    job = "# Haste\ndays: {} h\n## go\njob: start\nto: Bore\n\nGo.\n## end\nat: Bore\njob: done\n\nDone."
    for hours, is_late in ((3, True), (4, False)):
        game = trek().adventure(job.format(hours)).do(narration.play_scene, "go")
        assert game.public.destination.trek_minutes == 200
        assert any("Haste" in line for line in advice.warnings(game.public, game.tables, game.stars)) == is_late


def test_the_command_keeps_what_it_is_not_given_and_zero_removes():
    def rings_of(game):
        return [site.ring for site in game.public.world.sites]

    game = trek()
    assert has_line(game.whispered, "within 100 km", "30 km/h")
    assert rings_of(ring(game, "2Nx0E", None, None)) == [Ring(100, 30)]
    assert rings_of(ring(game, None, 50, None)) == [Ring(50, 30)]
    assert rings_of(ring(game, None, None, 0)) == [Ring(50)] and "km/h" not in game.whispered
    assert rings_of(ring(game, None, 0, None)) == [None]
    with pytest.raises(Refusal, match="Give that too"):
        ring(game, None, None, 20)


ERRAND = """
    # Bog
    ## Site: Hut
    {}
    ## go
    job: start
    to: Hut

    Go.
    ## end
    at: Hut
    job: done

    Done.
"""


def errand(*options, game=None):
    return (game or landed()).adventure(ERRAND.format("\n    ".join(options)))


@pytest.mark.parametrize(
    ("direction", "north", "east"), [("north", 1, 0), ("South-East", -0.71, 0.71), ("w", 0, -1), ("due south", -1, 0)]
)
def test_an_adventures_site_lies_in_its_direction(direction, north, east):
    (site,) = errand("km: 100", f"direction: {direction}").public.world.sites
    assert (site.at.north, site.at.east) == pytest.approx((north, east), abs=0.01)


@pytest.mark.parametrize(
    ("options", "mistake"),
    [
        (["km: 100", "direction: up"], "Line 4: “up” is not a direction"),
        (["at: 1Nx0E", "direction: north"], "Give `km` too"),
        (["at: 1Nx0E", "top_speed: 5"], "Give that too"),
        (["at: 1Nx0E", "no_landing: far", "top_speed: 5"], "1 mistake"),
    ],
)
def test_mistakes_in_a_sites_trek_are_refused(options, mistake):
    with pytest.raises(InvalidAdventure, match=mistake):
        errand(*options)


def test_editing_an_adventures_ring_does_not_move_its_site():
    game = errand("km: 100-900", "no_landing: 60 miles", "top_speed: 20")
    (before,) = game.public.world.sites
    (after,) = errand("km: 100-900", "no_landing: 10", game=game.queue(placing=[1, 1])).public.world.sites
    assert round(before.ring.km) == 97 and (after.at, after.ring) == (before.at, Ring(10))


def test_a_text_sets_the_ring_of_a_site_that_exists_and_leaves_alone_one_that_it_never_set():
    shared = errand("at: 1Nx0E", "no_landing: 30", game=ring(landed(), "1Nx0E", None, None, "Hut"))
    assert shared.public.world.sites[0].ring == Ring(30)
    assert errand("at: 1Nx0E", game=shared).public.world.sites[0].ring is None
    by_command = ring(errand("at: 1Nx0E"), None, 40, 5, "Hut")
    assert errand("at: 1Nx0E", "city: yes", game=by_command).public.world.sites[0].ring == Ring(40, 5)


def test_a_finished_jobs_ring_lasts_until_the_party_has_left_it():
    game = errand("at: 1.2Nx0E", "hidden: yes", "no_landing: 100", "top_speed: 30").do(narration.play_scene, "go")
    assert has_line(game.said, "Hut", "within 100 km", "30 km/h")
    game.queue(terrain=1).press("Head for Hut").do(runs.run)
    assert not game.public.jobs and game.press("Back to the ship").trip.minutes_left == 208
    assert "Hut" in game.do(hour.advance).public.listed_places(game.public.world)
    game.do(runs.run)
    assert game.public.clock == 416 and game.public.ringed_sites(game.public.world) == []
    assert not game.start("Hut").trip.slow


def test_run_on_leads_where_a_treks_hours_would_be_empty():
    def leader(game):
        return game.start("Bore").main.name

    assert leader(trek()).startswith("Run on")
    assert leader(trek(bio=10, minerals=14)).startswith("Run on")
    assert leader(trek(bio=10, minerals=15)) == "Next hour"
    assert leader(trek(weather="calm").queue(weather=85)) == "Next hour"
    assert landed().start("1.2Nx0E", 30).main.name == "Next hour", "an ordinary trip is played by the hour"


def test_one_press_studies_loads_and_plays_the_next_hour():
    game = trek(bio=90, minerals=90, lifeforms="Spinning Crab", lithosphere="Gold").start("Bore")
    game.do(runs.set_orders, {"stealth": False}).do(hour.advance)
    assert game.main.label == "Next hour (after studying the Spinning Crab and loading the Gold)"
    assert game.main.minutes == 10  # for 5 m³
    game.queue(biology=99, hourly=[95, 10]).press_main()
    assert game.trip.hour == 2 and [lot.name for lot in game.vehicle.cargo] == ["Gold"] and game.discoveries
    assert game.do(hour.advance).main.label == "Next hour (after loading the Gold and passing the Spinning Crabs)"
    game.press_main()
    assert game.main.name == "Finish the trip" and game.press_main().trip.ending == "arrived"


def test_that_press_does_not_promise_to_finish_a_trip_that_the_loading_will_lengthen():
    game = ring(landed(minerals=90), "0.28Nx0E").queue(terrain=1).start("Bore").do(hour.advance)  # 56 minutes
    assert game.main.name == "Next hour" and game.main.minutes == 10


@pytest.mark.parametrize("setting", [{"pace": 5}, {"advance": Advance.GM}])
def test_that_press_is_not_offered_where_a_player_may_not_play_the_hour(setting):
    game = trek(minerals=90).settings(**setting).start("Bore").do(hour.advance)
    assert game.main.name.startswith("Mine")


def test_the_button_of_a_trip_of_an_hour_or_less_plays_that_hour_and_a_command_does_not():
    def near(at):
        return ring(landed(), at, None, None).queue(terrain=1)

    game = near("1.5Nx0E").press("Head for Bore", by=ANA)
    assert (
        game.trip.ending == "arrived" and "The party sets out for Bore" in game.said and "Setting out" not in game.said
    )
    assert near("1.51Nx0E").press("Head for Bore", by=ANA).trip.hour == 0
    assert near("1Nx0E").start("Bore").trip.hour == 0
    paced = near("0.1Nx0E").settings(pace=1).press("Head for Bore", by=ANA)
    assert paced.trip.ending and paced.press("Back to the ship", by=ANA).trip.hour == 0


@pytest.mark.parametrize("go_on", [Expedition.press_main, lambda game: game.do(runs.run)])
def test_going_on_from_a_find_stops_at_a_scene_that_the_same_hour_reaches(go_on):
    text = "# Way\n## met\nat: Bore\nwithin_km: 10\n\nA gate.\n- Open it -> met\n- Go by"
    game = ring(landed(minerals=90), "0.2Nx0E").adventure(text).queue(terrain=1).start("Bore").do(hour.advance)
    game.public.orders = replace(game.public.orders, minerals=Order.TAKE)
    assert "Go by" in labels(go_on(game)) and game.trip.hour == 1 and game.vehicle.cargo


def test_that_press_promises_only_what_fits_together():
    game = trek(bio=90, minerals=90, lifeforms="Hill Rat", lithosphere="Gold").start("Bore")
    game.do(runs.set_orders, {"stealth": False}).do(hour.advance).queue(biology=99).press("Study").press("Leave")
    game.vehicle.cargo.append(Lot(FindKind.MINERALS, "Lead", 480))  # which leaves room for one rat
    assert game.do(hour.advance).main.label == "Next hour (after loading the Hill Rats and passing the Gold)"


def parked_in_a_ring(fuel):
    game = ring(spacefarers(), "0.7Nx0E", 60).set(ship_at="0Nx0E", party_at="Bore").do(vehicles.walk)
    return game.set(party_at="ship").set(fuel=fuel)


@pytest.mark.parametrize(("fuel", "first_step"), [(100, "Back to the ITV"), (0, "Carry fuel to the ITV")])
def test_a_vehicle_in_a_ring_is_fetched_with_fuel_if_it_needs_any(fuel, first_step):
    game = parked_in_a_ring(fuel).travel("Brill")
    assert game.main.name == first_step
    for _ in range(12):
        if game.public.world.name == "Anvil" and game.ship.at:
            game.do(runs.run) if game.party.trip else game.press_main()
    assert not game.ship.at and not game.party.parked


def test_a_ring_that_covers_an_island_leaves_no_landing():
    game = ring(mapped(uwp="X789000-0"), "50Sx108W", 100)
    assert "Bore" not in labels(game)
    with pytest.raises(Refusal, match="No landing outside"):
        game.do(flying.land, "Bore")


def test_a_gms_ring_moves_with_its_site_and_a_texts_ring_goes_when_dropped():
    moved = errand("at: 1.1Nx0E", game=ring(errand("at: 1Nx0E"), None, 40, 5, "Hut"))
    assert moved.public.world.sites[0].ring == Ring(40, 5)
    shared = errand("at: 1Nx0E", "no_landing: 30", game=ring(landed(), "1Nx0E", None, None, "Hut"))
    assert errand("km: 50", game=shared).public.world.sites[0].ring is None
    assert errand("at: 2Nx0E", game=errand("at: 1Nx0E", "no_landing: 30")).public.world.sites[0].ring is None
