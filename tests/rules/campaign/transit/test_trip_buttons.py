import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.transit import hour, simulation, trip_buttons, trips
from rules.core import Refusal
from rules.core.refusal import TryInstead
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import Expedition, landed
from tests.support.situations import emphasis_of, heights, mapped


def offered(game):
    return [button.label for button in trip_buttons.buttons(game.public, game.tables, game.stars)]


def test_a_trip_offers_a_run_until_its_last_hour_and_a_stop_after_its_first():
    game = landed().start("3Nx0E")
    assert offered(game) == ["Next hour", "Run on until something happens"]
    assert offered(game.press("Next hour")) == ["Next hour", "Run on until something happens", "Stop here"]
    assert offered(game.press("Next hour")) == ["Next hour", "Stop here"]
    assert offered(game.press("Next hour")) == []


def test_no_trip_is_offered_from_orbit_or_while_a_choice_is_open():
    assert not offered(Expedition(example=False).world())
    assert not offered(landed(minerals=100).start("9Nx0E").do(hour.advance))


@pytest.mark.parametrize(("minutes", "label"), [(480, "Next hour"), (481, "Run on until something happens")])
def test_running_on_is_highlighted_with_over_eight_hours_left(minutes, label):
    game = landed().start("90 km north", 10)
    game.trip.minutes_left = minutes
    assert game.main.label == label


def test_stopping_is_on_the_card_of_a_trip_that_will_probably_not_last():
    def after_an_hour(to, fuel):
        return landed().set(fuel=fuel).start(to, 60).do(hour.advance)

    assert emphasis_of(after_an_hour("600 km north", 100), "Stop here") is Emphasis.SECONDARY
    doubtful = after_an_hour("600 km north", 10)
    assert doubtful.main.label == "Stop here"
    hungry = landed().settings(hardship=True).start("600 km north", on_foot=True).do(hour.advance)
    assert hungry.main.label == "Stop here"


def test_a_warning_on_setting_out_keeps_stopping_on_the_card_whatever_the_going_is_now():
    game = landed().set(fuel=10).do(simulation.set_out, trips.TripRequest("600 km north", 60)).do(hour.advance)
    assert emphasis_of(game.set(fuel=100), "Stop here") is Emphasis.PLAIN


def test_the_form_takes_a_speed_or_none():
    assert landed().press("Set out…", "9 km north", " ").trip.speed_kph == 150
    assert landed().press("Set out…", "9 km north", "60").trip.speed_kph == 60
    with pytest.raises(Refusal, match=r"speed.*from"):
        landed().press("Set out…", "9 km north", "0")


@pytest.mark.parametrize(("on_foot", "speed", "made"), [(False, 90, 90), (False, None, 150), (True, 3, 3)])
def test_going_as_far_as_the_shore_keeps_the_speed_and_the_way_of_travel(on_foot, speed, made):
    game = mapped().set(ship_at="0Nx0E").fit(fuel=1)
    with pytest.raises(TryInstead) as refused:
        game.start(str(nearest_sea(game)), speed, on_foot=on_foot)
    game.do(buttons.press, buttons.alternative_key(game.public, refused.value))
    assert (game.trip.speed_kph, game.trip.mode is Mode.FOOT) == (made, on_foot)


def nearest_sea(game):
    grid = sorted(
        (Point(north, east) for north in range(-12, 13) for east in range(-12, 13)),
        key=lambda at: at.north**2 + at.east**2,
    )
    return next(
        at for at, height in zip(grid, heights(game.public.world.geography, grid), strict=True) if height < -0.02
    )
