import pytest

from rules.campaign.checks import Needs
from rules.campaign.crew import health, roster
from rules.campaign.crew.state import Health
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs, waiting
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import DAY
from tests.support.expedition import ANA, BO, GM, condition, labels, landed, member, stricken
from tests.support.situations import waiting_for


def test_at_the_ship_the_wounded_never_wait_for_the_gm():
    game = stricken().press("Call the ship", by=BO).do(flying.takeoff, by=BO).do(flying.land, by=BO)
    assert not waiting_for(game) and "Rest and heal" in labels(game)
    assert not waiting_for(game.queue(wounded=1).do(health.wound_someone))


def test_a_players_condition_is_declared_and_withdraws_no_ruling():
    game = condition(stricken(), ANA, Health.FIT)
    assert "Declared by Ana: fit" in game.said and waiting_for(game) == ["casualty"]
    assert waiting_for(game.world("Far").do(roster.remove, by=ANA)) == ["casualty"]
    assert "Declared" not in stricken().said


def test_the_gms_ruling_stands_until_nobody_in_the_party_is_down():
    game = condition(landed().seat(BO).set(party_at="1Nx1E"), ANA, Health.DOWN)
    condition(game, BO, Health.DOWN).do(roster.update, "Bo", None, None, {}, Health.FIT)
    assert waiting_for(game) == ["casualty"] and "hang on" in labels(game, GM)


def test_a_party_that_is_down_does_not_set_out_until_it_is_helped():
    game = stricken()
    assert not Needs().are_met(game.public) and Needs(party=False).are_met(game.public)


@pytest.mark.parametrize(
    ("state", "piloting", "landing"),
    [
        (Health.HURT, "50 + 300 − 10 wounds = 340", "− 1 wounds"),
        (Health.BADLY_HURT, "50 + 300 − 20 wounds = 330", "− 2 wounds"),
    ],
)
def test_wounds_come_off_checks(state, piloting, landing):
    game = condition(landed(), ANA, state)
    assert landing in game.do(flying.takeoff).said and piloting in game.set(ship_at="0Nx0E").start("9 km north").said


def test_someone_down_rolls_nothing_slows_walkers_and_heals_at_the_ship():
    game = condition(landed().seat(BO, vehicle_piloting=7), ANA, Health.DOWN).start("8 km north", on_foot=True)
    assert "+ 7 =" in game.said and game.trip.speed_kph == 2
    game.do(runs.run).do(waiting.wait, 9 * DAY).set(party_at="ship").do(waiting.wait, 6 * DAY - 1)
    assert member(game, "Ana").health == "badly_hurt" and member(game.do(waiting.wait, 1), "Ana").health == "hurt"


def test_walkers_slow_down_when_someone_goes_down_on_the_way():
    game = landed().seat(BO).start("40 km north", on_foot=True).do(hour.hour)
    left = game.trip.minutes_left
    assert condition(game, BO, Health.DOWN).trip.minutes_left == 2 * left


def test_nobody_dies():
    game = (
        condition(landed().seat(BO), ANA, Health.DOWN).set(party_at="1Nx1E").queue(wounded=1).do(health.wound_someone)
    )
    assert member(game, "Ana").health == "down" and game.public.choices[0].owner == "gm"
    assert "hang on" not in labels(condition(game.press("hang on"), BO, Health.DOWN), GM)
    assert is_with_ship(game.press("brought back to the ship").public)


def test_the_gm_is_not_awaited_for_wounded_who_are_up_again():
    assert not stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None).public.choices
