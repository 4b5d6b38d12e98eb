import math
from random import Random

import pytest

from rules.campaign.cargo import purse
from rules.campaign.navigation import courses
from rules.campaign.scenes.definition import Then
from rules.campaign.transit import hour, trips, waiting
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from tests.support.expedition import BO, landed
from tests.support.situations import finish, played, plotted, told


@pytest.mark.parametrize("seed", range(90))
def test_a_scene_within_reach_of_a_route_fires_exactly_once(seed):
    random = Random(seed)
    start = random.choice([Point(0, 0), Point(10, 179.5), Point(-20, -179.9), Point(89.2, 40), Point(-89.5, -170)])
    compass, bearing = random.choice([("N", 0), ("NE", 45), ("E", 90), ("S", 180), ("WSW", 247.5), ("W", 270)])
    km = random.choice([40, 300])
    how = random.choice(["hour", "run", "course"])
    game = landed(f"{start.north}x{start.east}", random).seat(BO, navigate=100).fit(top_speed=5000, engine_class=100)
    up = math.cos(math.radians(bearing))
    across = math.sin(math.radians(bearing))
    expected = []
    for number, along in enumerate(sorted(random.sample(range(6, km, 3), 6))):
        aside = random.choice([0, 4.9, -4.9, 5.2, -30])
        at = start.moved((along * up - aside * across) / 100, (along * across + aside * up) / 100)  # 100 km a degree
        game.scene(str(number), at=f"{at.north:.9f}x{at.east:.9f}")
        if abs(aside) < 5:
            expected.append((along - math.sqrt(25 - aside**2), f"Scene {number}."))
    if how == "course":
        texts = told(game.do(courses.cross_surface, f"{km} km {compass}", None))
    else:
        texts = finish(game.start(f"{km} km {compass}", random.choice([9, 60, 5000])), how)
    assert texts == [text for _, text in sorted(expected)]
    assert not finish(game.start("ship", 500), how)


@pytest.mark.parametrize(("speed", "minutes", "fuel"), [(60, 90, 94), (44, 122, 93), (150, 36, 94)])
def test_a_stop_ends_the_trip_at_the_nearest_point_and_pays_that_share(speed, minutes, fuel):
    """On this ground a percent of the tank goes 15 km, and each hour's is rounded up."""
    game = (
        landed()
        .queue(terrain=1)
        .scene("wreck", at="0.9Nx0.02E", then=Then.STOP)
        .scene("beyond", at="0.93Nx0E", then=Then.STOP)
    )
    assert finish(game.start("240 km north", speed), "run") == ["Scene wreck."]
    assert (game.trip.ending, str(game.party.at), game.vehicle.fuel) == ("stopped", "0.9Nx0E", fuel)
    assert abs(game.public.clock - minutes) <= 1
    game.press("Set out again")  # which at 150 km/h also plays the one hour that is left
    assert (game.said.count("Scene beyond.") or finish(game, "run") == ["Scene beyond."]) and not game.party.trip
    assert not finish(game.press("Set out again"), "run") and str(game.party.at) == "2.4Nx0E"


def test_a_stop_on_a_course_pays_its_share_and_the_rest_of_a_route_is_kept():
    game = landed().seat(BO, navigate=100).scene("gate", at="1Nx0E", then=Then.WAIT)
    game.do(courses.cross_surface, "300 km north then 100 km east", 8)
    assert (str(game.party.at), game.public.clock, game.vehicle.fuel) == ("1Nx0E", 120, 90)
    with pytest.raises(Refusal, match=r"GM.*scene"):
        game.start("ship")
    assert game.press("Let them go on").press("Set out again").trip.route.km == pytest.approx(300)


def test_a_party_that_runs_dry_first_does_not_reach_the_scene():
    game = landed().queue(terrain=1).set(fuel=0, reserve=1).scene("wreck", at="0.5Nx0E", then=Then.STOP)
    assert not finish(game.start("240 km north", 60), "run") and game.trip.ending == "stranded"


def test_scenes_in_reach_of_where_the_party_comes_to_stand_fire_nearest_first():
    game = landed().scene("far", at="1.04Nx1E").scene("near", at="1.01Nx1E").scene("out", at="1Nx1.06E")
    assert told(game.set(party_at="1Nx1E")) == ["Scene near.", "Scene far."]


def test_a_scene_written_where_the_party_stands_waits_for_it_to_move():
    game = landed().scene("spot", at="here")
    assert not told(game) and not told(game.do(waiting.wait, 1)) and not told(game.start("90 km north"))
    assert told(game.do(trips.stop)) == ["Scene spot."]


def test_a_reach_is_in_kilometres_whatever_the_gravity():
    game = landed(gravity=0.5).scene("in", at="1.39Nx1E", within_km=20).scene("out", at="1.41Nx1E", within_km=20)
    assert told(game.set(party_at="1Nx1E")) == ["Scene in."]


def test_only_a_scene_that_stops_the_party_puts_it_on_the_very_spot():
    game = landed().scene("sign", at="0.2Nx0.0001E").scene("gate", at="0.5Nx0.0001E", then=Then.STOP)
    finish(game.start("20 km north"), "hour")
    assert game.party.at == Point(0.2, 0)
    finish(game.start("90 km north"), "hour")
    assert game.party.at == Point(0.5, 0.0001)


def test_a_stop_at_the_end_of_a_route_leaves_the_party_at_its_goal():
    game = landed().scene("gate", at="0.2Nx0.0001E", then=Then.STOP)
    assert finish(game.start("0.2Nx0E"), "hour") == ["Scene gate."]
    assert (game.party.at, game.trip.ending) == (Point(0.2, 0), "arrived")


def test_a_stop_beside_the_route_leaves_the_party_on_it_and_fires_nothing_beyond():
    game = landed().scene("wreck", at="0.3Nx0.02E", then=Then.STOP).scene("beyond", at="0.33Nx0E", then=Then.STOP)
    assert finish(game.start("90 km north"), "hour") == ["Scene wreck."]
    assert str(game.party.at) == "0.3Nx0E"


def test_a_scene_beside_a_party_under_way_waits_for_the_next_hour():
    game = landed().start("900 km north").do(hour.advance).scene("spot", at="here", then=Then.STOP)
    assert not told(game.do(purse.adjust, 5, "")) and not game.secret.story.fired


@pytest.mark.parametrize(
    ("options", "choices", "to", "met_at"),
    [
        ("within_km: 30", "- Cross -> over", "0.5Nx0E", 0.2),
        ("within_km: 30", "- Cross -> over", "2Nx0E", 0.2),
        ("within_km: 30\nthen: stop", "", "0.5Nx0E", 0.2),
        ("within_km: 30\nthen: stop", "", "2Nx0E", 0.5),
        ("within_km: 5", "- Cross -> over", "0.5Nx0E", 0.5),
    ],
)
def test_what_bars_the_way_from_afar_is_met_where_its_reach_begins(options, choices, to, met_at):
    game = plotted(f"## crevasse\nat: 0.5Nx0E\n{options}\n\nIce.\n{choices}\n## over\nOver.")
    game.queue(terrain=1).start(to, 60).do(hour.advance)
    assert told(game) == ["Ice."] and game.party.at.north == pytest.approx(met_at, abs=1e-4)
    if met_at < 0.5 and choices:
        assert "Arrived" not in game.said and not finish(game.press("Cross"), "run") and game.trip.ending == "arrived"


@pytest.mark.parametrize(
    ("options", "speed", "is_after"),
    [("job: done", 60, True), ("job: done", 55, True), ("pay: 1", 60, True), ("job: done\nwithin_km: 6", 60, False)],
)
def test_what_happens_at_the_end_of_a_trip_is_told_after_the_arrival(options, speed, is_after):
    """The mast is about 56 km away, so at 55 km/h the first hour ends within reach of it."""
    text = f"# T\ndays: 2\n## Site: Mast\nat: 0.5Nx0E\n## a\njob: start\n## b\nat: Mast\n{options}\n\nThe end."
    text += "\n## c\njob: failed"
    game = played(plotted(text), "a").start("Mast", speed)
    said = ""
    while game.party.trip:
        said += game.do(hour.advance).said
    assert (said.index("Arrived") < said.index("The end.")) is is_after
