import re

import pytest

from rules.campaign.encounters import finds
from rules.campaign.ice import regions
from rules.campaign.navigation import wayfinding
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.transit import hour, runs, trips, waiting
from rules.core import HOUR, Refusal
from rules.systems.iceworld.book import Season, Zone
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode, Terrain
from tests.support.expedition import ANA, BO, Expedition, landed
from tests.support.situations import LIVING, on_ice, skilled


@pytest.mark.parametrize(
    ("die", "modifier", "minutes"),
    [
        (26, 45, 125),
        (25, 45, 125),
        (24, 45, 126),
        (10, 0, 185),
        (9, 300, 250),
        (89, 0, 125),
        (90, 0, 105),
        (90, -50, 115),
        (99, 300, 10),
    ],
)
def test_piloting_against_dc_70_on_a_trip_of_125_minutes(die, modifier, minutes):
    game = skilled(landed(), vehicle_piloting=modifier).queue(piloting=die).start("3Nx0E")
    assert "DC 70" in game.said
    assert game.trip.minutes_left == minutes


def test_a_tie_fails_and_a_short_trip_is_not_lengthened_by_a_critical_success():
    assert skilled(landed(), vehicle_piloting=45).queue(piloting=25).start("3Nx0E").trip.botched
    assert landed().queue(piloting=95).start("5 km north").trip.minutes_left == 7


@pytest.mark.parametrize(("kind", "dc"), [(Mode.LAND, 60), (Mode.SEA, 12), (Mode.AIR, 3)])
def test_dc_adds_terrain_weather_and_engine_damage(kind, dc):
    game = landed(weather="moderate").fit(kind=kind, engine_damage=7).queue(weather=75).start("3Nx0E")
    assert f"DC {dc + 10 + 30 + 7}:" in game.said


@pytest.mark.parametrize(
    ("to", "speed", "why"), [("1Nx0E", 151, "top speed"), ("0Nx0E", None, "already at"), ("0Nx11E", 1, "1,000")]
)
def test_trips_that_are_refused(to, speed, why):
    with pytest.raises(Refusal, match=why):
        landed().start(to, speed)


def test_only_a_gm_can_stop_before_the_first_hour_and_the_debt_carries_over():
    game = landed(**LIVING).queue(piloting=[0, 50]).start("9Nx0E")
    with pytest.raises(Refusal, match="for an hour before"):
        game.do(trips.stop, by=ANA)
    game.do(trips.stop).start("10 km north").queue(hourly=95).do(hour.advance)
    assert "Spinning Crab" in game.said


def test_weather_lasts_until_the_party_has_stood_still_for_an_hour():
    game = landed().start("10 km north").do(hour.advance)
    assert game.do(waiting.wait, 59).start("10 km north").rolled == ["piloting"]
    assert game.do(hour.advance).do(waiting.wait, 60).start("10 km north").rolled == ["weather", "piloting"]


def test_a_gms_stop_in_the_last_hour_still_pays_for_it():
    game = landed(minerals=100).start("100 km north").do(hour.advance).do(trips.stop)
    assert (game.trip.ending, game.vehicle.fuel, game.public.clock) == ("arrived", 88, 45)


def test_where_only_the_gm_moves_the_clock_a_player_cannot_set_out_by_camping():
    game = landed().start("31 km north", on_foot=True).set(minutes_left=480).do(runs.run).settings(advance=Advance.GM)
    with pytest.raises(Refusal, match=r"GM.*clock"):
        game.do(trips.start, trips.TripRequest("ship"), by=ANA)


def test_a_trip_needs_a_party_that_is_standing_and_able_to_move():
    with pytest.raises(Refusal, match="middle of a trip"):
        landed().start("9Nx0E").start("1Nx0E")
    with pytest.raises(Refusal, match="is wrecked"):
        landed().set(hit_points=0).start("1Nx0E")
    with pytest.raises(Refusal, match=r"foot.* 4 km/h"):
        landed().start("1Nx0E", 5, on_foot=True)


def test_a_ship_in_orbit_cannot_be_driven_to():
    game = Expedition(example=False).world()
    with pytest.raises(Refusal, match="in space"):
        game.start("ship")
    with pytest.raises(Refusal, match=r"ship.*orbit"):
        game.set(party_at="1Nx0E").start("Ship")
    assert game.start("2Nx0E").party.trip


@pytest.mark.parametrize("on_foot", [None, True, False])
@pytest.mark.parametrize("is_parked", [False, True])
def test_the_party_travels_as_it_is_unless_told_otherwise(is_parked, on_foot):
    game = landed()
    if is_parked:
        game.do(vehicles.walk)
    walks = is_parked if on_foot is None else on_foot
    assert game.start("1Nx0E", on_foot=on_foot).trip.mode is (Mode.FOOT if walks else Mode.LAND)


@pytest.mark.parametrize(
    ("on_foot", "words", "dc"),
    [
        (False, r"40 km.*ITV.* 4 km/h.*10 h 5 min, allowing for the terrain\.", 8 + 10 + 7),
        (True, "40 km.*foot.* 4 km/h.*26 h 5 min, allowing for the terrain and camps", 8 + 10),
    ],
)
def test_setting_out_tells_the_way_and_only_a_vehicle_feels_its_engine(on_foot, words, dc):
    said = landed().fit(engine_damage=7).start("40 km north", 4, on_foot=on_foot).said
    assert "0.4Nx0E" in said and re.search(words, said) and f"DC {dc}:" in said


def test_setting_out_reveals_a_site_that_the_gm_names_and_warns_of_short_supplies():
    game = landed().settings(hardship=True).do(world_editing.edit_site, None, "Vault", "2Nx0E", True, None, False)
    assert re.search("Supplies.*not last", game.start("Vault", on_foot=True).said)
    assert "Vault" in game.public.world.places


def test_setting_out_leaves_the_last_trip_behind():
    game = landed(**LIVING).queue(piloting=0, hourly=10, stealth=99).fit(stunner=False).seat(BO, stealth=300)
    game.start("9Nx0E").do(hour.advance).do(trips.stop)
    assert game.party.sighting and game.party.unfinished and game.secret.encounter_forced
    game.set(terrain=Terrain.EASY).start("ship")
    assert not (
        game.party.sighting or game.party.unfinished or game.secret.encounter_forced or game.party.terrain_is_set
    )


@pytest.mark.parametrize(
    ("world", "die", "is_owed", "hint"),
    [
        (LIVING, 0, True, "got lost"),
        (LIVING, 20, False, "`/gm force`"),
        (LIVING, 89, False, None),
        ({}, 0, False, None),
    ],
)
def test_only_the_gm_hears_what_a_failed_piloting_check_allows(world, die, is_owed, hint):
    game = skilled(landed(**world), vehicle_piloting=0).queue(piloting=die).start("1Nx0E")
    assert game.secret.encounter_owed == is_owed
    assert "encounter" not in game.said
    assert hint in game.whispered if hint else "encounter" not in game.whispered


def test_a_trip_that_met_something_owes_nothing_on_arrival():
    game = landed(**LIVING).fit(stunner=False).queue(piloting=0).start("10 km north").do(hour.advance)
    assert game.trip.ending == "arrived" and not game.secret.encounter_owed


@pytest.mark.parametrize(("hours_still", "camps"), [(15, True), (16, False)])
def test_weary_walkers_camp_before_setting_out_unless_they_have_rested(hours_still, camps):
    game = landed().start("31 km north", on_foot=True).set(minutes_left=480).do(runs.run)
    game.do(waiting.wait, hours_still * HOUR).start("ship")
    assert ("party camps" in game.said) == camps
    assert game.party.marched_minutes == 0


def test_weary_walkers_who_drive_on_need_no_camp():
    game = landed().start("15 km north then ship", on_foot=True).set(minutes_left=480).do(runs.run)
    assert "camps" not in game.start("1Nx0E", on_foot=False).said


@pytest.mark.parametrize(("hours_still", "drift_cm"), [(15, 2), (16, 0)])
def test_fallen_snow_is_forgotten_after_a_halt_of_sixteen_hours(hours_still, drift_cm):
    game = on_ice(weather="moderate").queue(weather=75).start("9Nx0E", on_foot=True).do(hour.advance).do(trips.stop)
    assert game.do(waiting.wait, hours_still * HOUR).start("ship").party.footing.drift_cm == drift_cm


def test_rain_in_force_turns_to_snow_under_a_new_ice_region():
    game = (
        landed(uwp="A660000-0", weather="moderate", temperature="Tropical")
        .queue(weather=65)
        .start("9Nx0E")
        .do(trips.stop)
    )
    assert game.party.weather.sky == "raining"
    assert game.do(regions.set_region, Zone.ARCTIC, None, None).start("9Nx0E").party.weather.sky == "snowing"


def test_mist_in_force_is_not_rolled_again_in_a_thaw():
    game = on_ice(Zone.SUBARCTIC, Season.SUMMER, weather="moderate").queue(weather=25).start("9Nx0E").do(trips.stop)
    assert "weather_kind" not in game.start("9Nx0E").rolled


def test_stopping_needs_a_trip_a_seat_and_for_players_no_open_choice():
    with pytest.raises(Refusal, match=r"nothing.*stop"):
        landed().do(trips.stop)
    game = landed(minerals=100).start("9Nx0E").do(hour.advance)
    with pytest.raises(Refusal, match="First the"):
        game.do(trips.stop, by=ANA)
    with pytest.raises(Refusal, match="seat"):
        landed().start("9Nx0E").do(trips.stop, by=BO)


def test_a_gms_stop_drops_the_trips_own_choices_but_no_other():
    game = landed(minerals=100).start("100 km north").do(hour.advance).do(trips.stop)
    assert "almost over" in game.said and not game.public.choices
    game = landed().start("9Nx0E").do(wayfinding.navigate_fork, "5Nx5E", "up, down", None, False)
    with pytest.raises(Refusal, match="true branch"):
        game.do(trips.stop)


def test_a_stopped_trip_tells_how_far_short_it_is_and_what_it_gathered():
    game = landed().start("3Nx0E").do(hour.advance).do(trips.stop, by=ANA)
    assert re.search("called off\nStopped.*1.44Nx0E.*156 km.*3Nx0E", game.said)
    assert game.party.unfinished.stops == [Point(3, 0)]
    game = landed(minerals=100).start("9Nx0E").do(hour.advance).do(finds.take, FindKind.MINERALS, 2).do(trips.stop)
    assert "Gathered on this trip: 2.0 m³ of" in game.said


def test_an_arrival_tells_the_time_taken():
    assert re.search("Arrived.*1Nx0E.*45 min", landed().start("1Nx0E").do(hour.advance).said)


def test_the_turn_of_setting_out_is_kept_until_the_story_moves_on_from_the_trip():
    game = landed().start("3Nx0E").do(trips.stop).start("1Nx0E")
    turn = game.turn
    assert game.public.set_out_on == turn
    assert game.do(hour.advance).public.set_out_on == turn
    assert game.set(fuel=50).public.set_out_on == turn
    assert game.do(waiting.wait, 1).public.set_out_on == 0


@pytest.mark.parametrize(
    ("terrain", "weather", "words"),
    [(1, 5, "should take 1 h."), (1, 85, "should take 1 h 10 min, allowing for the weather.")],
)
def test_the_plan_names_only_what_slows_the_trip_and_comes_before_how_it_goes(terrain, weather, words):
    game = landed(weather="calm").queue(terrain=terrain, weather=weather, piloting=9).start("60 km north", 60)
    assert re.search(f"{words}\n(.*\n)*Ana gets badly lost", game.said)
