"""Scenes fire once, on the path, and not before."""

import math
from random import Random

import pytest

from rules.campaign import buttons, invariants
from rules.campaign.cargo import manifest
from rules.campaign.cargo.manifest import all_holds
from rules.campaign.navigation import courses
from rules.campaign.scenes import narration, writing
from rules.campaign.scenes.state import Then, When
from rules.campaign.setup import charting, sites
from rules.campaign.setup.state import Fights
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs, standing_orders, waiting
from rules.campaign.transit.state import Order
from rules.core import Refusal, Voice
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, BO, GM, Expedition, landed


def told(game):
    return [note.text for note in game.last.notes if note.voice is Voice.STORY]


def finish(game, how):
    """Every scene told on the way to the trip's end."""
    texts = []
    while game.party.trip:
        texts += told(game.do(hour.hour if how == "hour" else runs.run))
    return texts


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
        texts = told(game.do(courses.surface, f"{km} km {compass}", None))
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
    assert finish(game.press("Set out again"), "run") == ["Scene beyond."]
    assert not finish(game.press("Set out again"), "run") and str(game.party.at) == "2.4Nx0E"


def test_a_stop_on_a_course_pays_its_share_and_the_rest_of_a_route_is_kept():
    game = landed().seat(BO, navigate=100).scene("gate", at="1Nx0E", then=Then.WAIT)
    game.do(courses.surface, "300 km north then 100 km east", 8)
    assert (str(game.party.at), game.public.clock, game.vehicle.fuel) == ("1Nx0E", 120, 90)
    with pytest.raises(Refusal, match="GM has to play out the scene"):
        game.start("ship")
    assert game.press("Let them go on").press("Set out again").trip.route.km == pytest.approx(300)


def test_a_party_that_runs_dry_first_does_not_reach_the_scene():
    game = landed().queue(terrain=1).set(fuel=0, reserve=1).scene("wreck", at="0.5Nx0E", then=Then.STOP)
    assert not finish(game.start("240 km north", 60), "run") and game.trip.ending == "stranded"


def test_each_cue_fires_once_on_its_own_world():
    game = landed().world("Far").scene("up", when=When.ORBIT).scene("far", when=When.ORBIT, world="Far")
    game.scene("down", when=When.LANDING).scene("spot", at="9Nx9E").scene("dawn", day=3).scene("hand")
    game.queue(takeoff=[6] * 4, landing=[6] * 4)
    assert told(game.do(flying.takeoff)) == ["Scene up."]
    assert told(game.do(flying.land, "9Nx9E", False)) == ["Scene down.", "Scene spot."]
    assert not told(game.do(waiting.wait, 2 * 24 * 60 - 1)) and told(game.do(waiting.wait, 1)) == ["Scene dawn."]
    assert not told(game.do(flying.takeoff)) and told(game.do(charting.go, "Far")) == ["Scene far."]
    assert told(game.do(writing.play_now, "HAND")) == ["Scene hand."]


def test_a_scene_ends_a_run():
    game = landed().set(clock_hours=21.5).scene("dawn", day=2).start("900 km north", 60).do(runs.run)
    assert game.trip.hour == 3 and not game.trip.ending and told(game) == ["Scene dawn."]
    game.scene("halt", when=When.NEXT_HOUR, then=Then.STOP).do(runs.run)
    assert (game.trip.hour, game.trip.ending) == (4, "stopped")


@pytest.mark.parametrize(
    ("size", "on_foot", "kept"), [(0.1, True, True), (0.2, True, False), (50, False, True), (50.1, False, False)]
)
def test_loot_is_always_asked_and_is_taken_at_the_deadline_if_it_fits(size, on_foot, kept):
    game = landed().do(standing_orders.set_orders, {"curios": Order.LEAVE, "min_value": 999})
    game.scene("box", when=When.NEXT_HOUR, loot="Box", size=size, value=5).start("90 km north", 4, on_foot=on_foot).do(
        hour.hour
    )
    with pytest.raises(Refusal, match="take or leave the Box"):
        game.do(hour.hour)
    game.do(buttons.lapse, game.public.choices, "Late.")
    assert [lot.name for lots in all_holds(game.public) for lot in lots] == (["Box"] if kept else [])


def test_dangerous_creatures_attack_and_cannot_be_left():
    game = landed().scene("nest", creatures="spinning crabs", count=7).scene("rats", creatures="Hill Rat", count=2)
    game.do(writing.play_now, "nest")
    assert not [offer.label for offer in game.offers(ANA) if "Leave" in offer.label or "Capture" in offer.label]
    game.press("Rule on the fight", "3", "1", "40").do(writing.play_now, "rats").press("Capture Hill Rat", by=ANA)
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Spinning Crab", 3), ("Hill Rat", 2)]
    assert game.vehicle.hit_points == 960 and not list(invariants.faults(game.state))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"at": "Nowhere"}, "no place called"),
        ({"at": "1Nx1E", "day": 4}, "one trigger"),
        ({"text": "x" * 2001}, "2,001 characters"),
        ({"day": 1}, "already begun"),
        ({"creatures": "Spining Crab"}, "Did you mean Spinning Crab"),
        ({"when": When.ORBIT, "world": "Oz"}, "No world called"),
        ({"within_km": 9}, "Give the place"),
        ({"value": 9}, "Name it too"),
        ({"count": 2}, "Name the species"),
        ({"loot": "Box", "size": 0.15}, "tenths"),
    ],
)
def test_a_bad_scene_is_refused_when_it_is_written(options, cause):
    with pytest.raises(Refusal, match=cause):
        landed().scene("bad", **options)


def test_a_scene_moves_with_its_site_and_only_a_new_trigger_arms_it_again():
    game = landed().do(sites.site, None, "Cave", "5Nx5E", True, None, False).scene("cave", at="cave")
    game.do(sites.site, None, "Cave", "0.3Nx0E", None, None, False)
    assert finish(game.start("60 km north"), "hour") == ["Scene cave."] and game.public.world.sites[0].name == "Cave"
    assert not finish(game.scene("cave", "A slip mended.").start("ship"), "hour")
    assert finish(game.scene("cave", "Again.", at="Cave").start("60 km north"), "hour") == ["Again."]


def test_a_hidden_site_with_no_scene_waits_for_the_gm_until_it_is_revealed_or_dismissed():
    game = landed()
    for name, at in (("Near", "0.3Nx0.04E"), ("Other", "0.5Nx0E"), ("Far", "0.3Nx0.06E")):
        game.do(sites.site, None, name, at, True, None, False)
    finish(game.start("90 km north"), "hour")
    assert ["Near" in line for line in buttons.agenda(game.state)] == [True, False]
    assert not game.press("Dismiss Other").last.notes and "Near" in game.press("Reveal Near").said
    finish(game.start("ship"), "hour")
    assert not buttons.agenda(game.state)


def meeting(uwp):
    game = landed(bio=100, uwp=uwp).seat(BO, anthropology=30, vehicle_technology=60).start("900 km north", 60)
    return game.queue(hourly=10, stealth=0, lifeform=0, ruin=2, encounter=[3, 3], encounter_number=[1, 2, 4]).do(
        hour.hour
    )


@pytest.mark.parametrize(
    ("uwp", "roll", "passing"), [("A600000-3", "anthropology", 46), ("A600000-4", "vehicle_technology", 16)]
)
def test_sizing_up_is_one_check_by_the_worlds_tech_level(uwp, roll, passing):
    """33 is 3D of Imperial Marines, with guns, armor and a vehicle, two tech levels up."""
    assert "7" not in meeting(uwp).queue(**{roll: passing - 1}).press("Size them up", by=ANA).said.split("\n")[-1]
    game = meeting(uwp).queue(**{roll: passing}).press("Size them up", by=ANA)
    assert f"7 of them, with guns, armor and a vehicle, and gear of tech level {int(uwp[-1]) + 2}" in game.said
    assert "Marines" not in game.said and [offer.label for offer in game.offers(ANA)] == ["Steer clear"]
    assert "750 to 1,250" in buttons.agenda(game.state)[-1]


@pytest.mark.parametrize(
    "begin", [lambda game: game.press("Reveal"), lambda game: game.do(narration.say, "Two gunboats.")]
)
def test_once_the_gm_has_spoken_only_the_gm_ends_a_meeting(begin):
    game = meeting("A600000-9")
    assert game.public.choices[0].default
    begin(game)
    assert "Steer clear" not in [offer.label for offer in game.offers(ANA)] and not game.public.choices[0].default
    left = game.trip.minutes_left
    game.press("End it with debris", "Hull plate", "4,5", "300", by=GM).press("Mine Hull plate", by=ANA)
    assert (
        game.trip.minutes_left == left + 9 and manifest.value(game.public, game.tables, game.vehicle.cargo[0]) == 1350
    )


def test_a_long_wait_plays_day_scenes_in_order_and_stops_for_one_that_waits():
    game = landed().scene("later", day=6, then=Then.WAIT).scene("sooner", day=3).scene("never", day=9)
    assert told(game.do(waiting.wait, 20 * 24 * 60)) == ["Scene sooner.", "Scene later."]
    assert game.public.clock == 5 * 24 * 60


def test_creatures_that_attack_in_space_are_the_gms_to_rule_on():
    game = Expedition().settings(fights=Fights.QUICK).scene("s", day=2, creatures="Hot Fungus")
    assert "fight" not in game.do(waiting.wait, 24 * 60).rolled and game.public.choices[0].owner == "gm"
