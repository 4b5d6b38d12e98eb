import pytest

from rules.campaign import PublicState
from rules.campaign.jumps import drills
from rules.campaign.navigation.state import Course
from rules.campaign.ship import checks, flying
from rules.core import Refusal, Tables
from rules.systems.traveller.book import Component
from tests.support.expedition import spacefarers


@pytest.mark.parametrize(
    ("figures", "move", "why"),
    [
        ({"ship_at": "0Nx0E"}, flying.land, "Anvil.*take off"),
        ({"au": 0}, flying.takeoff, "orbit.*Anvil"),
        ({"au": 3}, flying.land, "cruise.*Anvil"),
        ({"light_years": 1}, flying.land, "deep space"),
        ({"damage": "drive down", "hits": 1}, flying.land, "drive.*down"),
    ],
)
def test_a_flight_that_is_refused_says_what_is_in_the_way(figures, move, why):
    with pytest.raises(Refusal, match=why):
        spacefarers().set(**figures).do(move)


def test_a_ship_in_a_jump_has_to_arrive_first():
    with pytest.raises(Refusal, match="arrive"):
        spacefarers().do(drills.drill, "Brill").do(flying.land)


def test_a_ship_that_is_lost_has_to_regain_its_course():
    game = spacefarers().set(au=3)
    game.party.lost = Course(60, au=3)
    with pytest.raises(Refusal, match="lost"):
        game.do(drills.drill, "Brill")


def test_a_ship_does_not_fly_until_its_last_hit_is_settled():
    game = spacefarers().queue(takeoff=[1, 1], hit=[3, 3]).set(ship_at="0Nx0E", damage="hull", hits=3)
    with pytest.raises(Refusal, match=r"pilot.*hit"):
        game.do(flying.takeoff).do(flying.land)


@pytest.mark.parametrize(
    ("check", "figures", "why"),
    [
        (checks.require_aboard, {"party_at": "1Nx1E"}, "surface"),
        (checks.require_navigation, {"damage": "navigation", "hits": 1}, "Navigation"),
        (checks.require_star_drive, {"damage": "jump", "hits": 2}, "cannot jump"),
    ],
)
def test_each_check_for_leaving_passes_a_sound_ship_and_names_what_is_wrong(check, figures, why):
    game = spacefarers()
    check(game.public)
    with pytest.raises(Refusal, match=why):
        check(game.set(**figures).public)


@pytest.mark.parametrize("hardship", [True, False])
def test_computer_and_power_plant_hits_matter_only_under_hardship(hardship):
    public = PublicState("Test")
    public.settings.hardship = hardship
    assert not checks.computers_are_down(public)
    public.ship.faults = {Component.COMPUTER: 1, Component.POWER_PLANT: 2}
    assert checks.computers_are_down(public) == hardship
    assert checks.power_penalty(public, Tables()) == -2 * hardship
