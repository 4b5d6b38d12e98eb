import itertools
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.encounters import meetings
from rules.campaign.setup import charting, refitting
from rules.campaign.ship import flying, repairs
from rules.campaign.teleports import teleporting
from rules.campaign.worlds import derive, world_text
from rules.campaign.worlds.state import Figures
from rules.campaign.worlds.whereabouts import is_in_orbit, parked_here
from rules.core.refusal import Refusal
from rules.core.skills import Station
from rules.core.tables import Tables
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Craft
from rules.systems.traveller.landing_throws import Flight
from rules.systems.traveller.uwp import DIGITS, Uwp
from tests.support.expedition import ANA, BO, Expedition, referee

PLAIN = Flight(Craft.STARSHIP, True, 1, 0, False, 0, False, 0)
THROWS = list(itertools.product(range(1, 7), repeat=2))


def landing(uwp="D8B0000-0", at_port=True, bad_weather=False, combat=False, **ship):
    return landing_throws.landing(
        Tables(), Uwp(uwp), replace(PLAIN, **ship), at_port=at_port, bad_weather=bad_weather, combat=combat
    )


def over_kettle(pilot=0):
    return Expedition(example=False).world("Kettle", uwp="C9B4422-8").seat(ANA, Station.PILOT, pilot=pilot).seat(BO)


@pytest.mark.parametrize(
    ("change", "dm"),
    [
        ({}, 0),
        ({"pilot_skill": 3}, 3),
        ({"uwp": "A8B0000-0"}, 6),
        ({"uwp": "A8B0000-0", "at_port": False}, -4),
        ({"hull_hits": 2}, -2),
        ({"craft": Craft.SMALL_CRAFT}, 2),
        ({"scout": True}, 1),
        ({"combat": True}, -2),
        ({"bad_weather": True}, -1),
        ({"streamlined": False}, -4),
        ({"computers_down": True}, -1),
        ({"pilot_skill": 2, "earlier_landings": 2}, 2),
        ({"pilot_skill": 2, "earlier_landings": 3}, 4),
        ({"pilot_skill": 5}, 7),
    ],
)
def test_each_landing_dm(change, dm):
    assert (landing(**change).target, landing(**change).dm) == (11, dm)


def test_take_off_has_only_its_own_dms():
    ship = Flight(Craft.SMALL_CRAFT, False, 3, 1, True, 2, True, 9)
    attempt = landing_throws.takeoff(Uwp("A9B4422-8"), ship)
    assert (attempt.target, attempt.dm) == (9, 2 + 3 - 1 - 4 - 1)


@pytest.mark.parametrize("port", "ACX")
def test_the_stated_chance_is_the_share_of_throws_that_land(port):
    for atmosphere in range(16):
        attempt = landing(f"{port}8{DIGITS[atmosphere]}0000-0")
        landed = [attempt.throw(referee(landing=dice), book.LANDING, "") for dice in THROWS]
        assert landed == [sum(dice) + {"A": 6, "C": 2, "X": -4}[port] >= atmosphere for dice in THROWS]
        assert attempt.chance == sum(landed) / 36


@pytest.mark.parametrize(
    ("uwp", "digit"), [("A8?0000-0", "atmosphere"), ("XXXXXXX-X", "atmosphere"), ("?860000-0", "starport")]
)
def test_a_throw_that_needs_an_unknown_digit_names_it(uwp, digit):
    with pytest.raises(Refusal, match=digit):
        landing(uwp)


def test_failed_landings_count_toward_familiarity_for_that_pilot_only():
    game = over_kettle(pilot=4).settings(bump=False).queue(landing=[1, 1], hit=[4, 4]).do(flying.land)
    assert "familiar" not in game.said
    assert "+ 2 familiar" in game.do(flying.takeoff).do(flying.land).said
    assert "familiar" not in game.world("Other").do(charting.go, "Other").do(flying.land).said


def test_declared_bad_weather_is_heavy_and_stays_in_force():
    game = over_kettle().queue(landing=[6, 6]).do(flying.land, None, True)
    assert "Declared by GM" in game.said
    assert game.start("10 km north").rolled == ["terrain", "piloting"] and game.party.weather.severity == "heavy"


def test_the_bump_offers_each_component_within_reach_once_and_only_to_the_pilot():
    game = over_kettle(pilot=2).queue(landing=[1, 1], hit=[3, 3]).do(flying.land)
    assert [offer.label.removeprefix("Take the ") for offer in game.offers()][:4] == [
        "Hull hit (as rolled, −1 to fly)",
        "Jump hit (no more jumps)",
        "Fuel hit",
        "Hold hit",
    ]
    with pytest.raises(Refusal, match="Ana's"):
        game.press("Jump", by=BO)
    assert game.press("Jump", by=ANA).ship.star_drive_now == 0


def test_a_critical_is_secret_until_the_gm_applies_it():
    game = over_kettle().queue(landing=[1, 1], hit=[6, 6], critical=6).do(flying.land)
    assert "Explode" in game.whispered and "Explode" not in game.said and not game.ship.faults
    assert game.press("change", "crew").ship.faults == {"crew": 1}


def test_a_take_off_that_loses_its_drive_stays_on_the_ground():
    game = over_kettle().set(ship_at="5Nx5E").queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    assert str(game.ship.at) == str(game.party.at) == "5Nx5E"
    with pytest.raises(Refusal, match="no working maneuver drive"):
        game.do(flying.takeoff)


def test_the_ship_lifts_without_the_party_only_on_the_gms_word():
    game = over_kettle().set(ship_at="5Nx5E", party_at="6Nx5E")
    with pytest.raises(Refusal, match="away from the ship"):
        game.do(flying.takeoff, by=ANA)
    assert is_in_orbit(game.do(flying.takeoff, True).public) and game.party.at


def test_a_quote_stands_until_the_work_is_done_and_the_price_is_remembered():
    game = over_kettle().do(refitting.set_ship, {"hull_hits": 2}).queue(repair=[3, 4, 1, 1])
    assert "70% of 20,000 MU" in game.do(repairs.quote, "hull", by=ANA).said
    assert "5,600,000" in game.do(repairs.quote, "Hull", 8_000_000).said
    with pytest.raises(Refusal, match="GM"):
        game.press("repaired", by=ANA)
    assert "1,600,000" in game.press("repaired").do(repairs.quote, "hull hit", 5, by=ANA).said


def test_an_encounter_spells_everything_out_and_reveals_only_appearances():
    game = over_kettle().queue(encounter=[3, 3], encounter_number=[1, 2, 3], reaction=[1, 2]).do(meetings.encounter)
    for expected in (
        "6 Imperial Marines",
        "a skilled leader, guns, armor and a vehicle",
        "tech level 10",
        "attacks on 5+",
    ):
        assert expected in game.whispered
    assert not game.said
    game.queue(encounter=[5, 2], encounter_number=3).do(meetings.encounter).press("Reveal")
    assert "3" in game.said and "Fugitives" not in game.said


def chart_of(name, figures):
    return derive.new_world(1, name, figures, Tables(), Random()).chart


@given(st.text("0123456789ABCDEF", min_size=3, max_size=3), st.sampled_from(["Rime", "Tallow"]))
def test_a_derived_survey_is_plausible_and_always_the_same(digits, name):
    figures = Figures(uwp=Uwp(f"C{digits}000-0"))
    survey = chart_of(name, figures).survey
    assert survey == chart_of(name, figures).survey
    if digits[1] in "01":
        assert (survey.weather, survey.bio) == ("none", 0)
    if digits[1] in "568":
        assert survey.weather != "none" and survey.bio > 0


def test_gravity_follows_size_and_size_follows_gravity():
    printed = [0.05, 0.12, 0.24, 0.38, 0.5, 0.63, 0.84, 0.88, 1, 1.12, 1.25, 1.38, 1.5, 1.63, 1.75, 1.88]
    for size, gravity in enumerate(printed):
        assert chart_of("A", Figures(uwp=Uwp(f"C{DIGITS[size]}66000-0"))).survey.gravity == gravity
        assert chart_of("A", Figures(gravity=gravity)).uwp.code[:2] == f"X{DIGITS[size]}"


def test_unknown_digits_stay_unknown():
    shown = " ".join(world_text.chart_lines(chart_of("A", Figures(uwp=Uwp("???????-?")))))
    assert "Air unknown" in shown and " G" not in shown


def test_a_vehicle_left_aboard_comes_back_down_with_a_grounded_ship():
    game = over_kettle(pilot=1).set(ship_at="5Nx5E", batteries=1).queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    game.do(teleporting.teleport, None, "6Nx5E").press("Maneuver")
    assert str(parked_here(game.public)) == "5Nx5E"
