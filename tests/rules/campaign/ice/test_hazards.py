import pytest

from rules.campaign import buttons
from rules.campaign.ice import hazards, regions
from rules.campaign.ice.state import Peril
from rules.campaign.transit import hour
from rules.systems.iceworld.book import General, Hazard, Zone
from tests.support.expedition import landed, member
from tests.support.situations import on_ice, skilled


@pytest.mark.parametrize(("die", "goes_to_gm"), [(71, False), (70, True)])
def test_a_grave_hazard_is_foreseen_or_goes_to_the_gm(die, goes_to_gm):
    game = (
        on_ice(general=General.MOUNTAINOUS)
        .queue(ice_terrain=60, ice_hazard=1, meteorology=die)
        .start("9Nx0E", 30)
        .do(hour.hour)
    )
    assert "avalanche" in game.said and bool(game.public.choices) == goes_to_gm and game.vehicle.hit_points == 1000
    assert not goes_to_gm or game.press("Delay and damage").vehicle.hit_points == 750


def under_an_avalanche(on_foot=False, hardship=False):
    game = on_ice(general=General.MOUNTAINOUS).settings(hardship=hardship)
    game.queue(ice_terrain=60, ice_hazard=1, meteorology=20)
    return game.start("30 km north", 4, on_foot=on_foot).do(hour.hour)


@pytest.mark.parametrize(
    ("on_foot", "hardship", "rulings"),
    [
        (False, True, ["Delay and damage", "Only a delay", "A near miss", "Wreck the vehicle"]),
        (True, True, ["Delay and a wound", "Only a delay", "A near miss"]),
        (True, False, ["Only a delay", "A near miss"]),
    ],
)
def test_the_gms_rulings_suit_how_the_party_travels(on_foot, hardship, rulings):
    assert [button.label for button in buttons.for_gm(under_an_avalanche(on_foot, hardship).state)[0]] == rulings


@pytest.mark.parametrize(
    ("on_foot", "ruling", "minutes", "damage", "health", "words"),
    [
        (False, "Delay and damage", 120, 250, "fit", "It costs 2 h, and the ITV takes 250 damage."),
        (False, "Only a delay", 120, 0, "fit", "It costs 2 h."),
        (False, "A near miss", 0, 0, "fit", "comes through unharmed"),
        (False, "Wreck the vehicle", 0, 1000, "fit", "the ITV takes 1000 damage"),
        (True, "Delay and a wound", 120, 0, "hurt", "It costs 2 h."),
    ],
)
def test_what_each_ruling_on_an_avalanche_costs(on_foot, ruling, minutes, damage, health, words):
    game = under_an_avalanche(on_foot, hardship=True)
    left = game.trip.minutes_left
    assert words in game.press(ruling).said
    assert game.trip.minutes_left == left + minutes
    assert game.vehicle.hit_points == 1000 - damage
    assert member(game, "Ana").health == health


def test_without_hardship_a_hazards_damage_to_walkers_is_only_for_the_gm():
    game = on_ice().start("30 km north", on_foot=True).do(hazards.strike, Peril(Hazard.AVALANCHE))
    assert "250 damage" in game.whispered and game.said == "It costs 2 h."
    assert member(game, "Ana").health == "fit"


@pytest.mark.parametrize(("die", "words", "damage"), [(81, "just in time", 0), (80, "It costs 20 min", 50)])
def test_a_lesser_hazard_is_avoided_or_suffered_at_once(die, words, damage):
    game = skilled(on_ice(), vehicle_piloting=0).queue(snow_depth=100, ice_hazard=1).start("9Nx0E")
    game.queue(piloting=die).do(hour.hour)
    assert words in game.said and ("runs straight into" in game.said) == bool(damage)
    assert game.vehicle.hit_points == 1000 - damage
    assert not game.public.choices


@pytest.mark.parametrize(("on_foot", "hours"), [(False, [1, 2, 3]), (True, [1, 3])])
def test_vehicles_roll_for_hazards_each_hour_and_walkers_every_other(on_foot, hours):
    game = on_ice().start("30 km north", 4, on_foot=on_foot)
    assert [n for n in (1, 2, 3) if "ice_hazard" in game.do(hour.hour).rolled] == hours


def test_no_hazard_is_rolled_before_there_is_ground_for_it():
    game = landed().start("9Nx0E").do(regions.set_region, Zone.ARCTIC, None, None).do(hour.hour)
    assert "ice_hazard" not in game.rolled
