import pytest

from rules.campaign.forecasts import planning
from rules.campaign.party import vehicles
from rules.campaign.transit import runs, waiting
from rules.campaign.transit.trips import Heading
from rules.core import DAY
from tests.support.expedition import BO, landed, member


@pytest.mark.parametrize(
    ("air", "on_foot", "days"), [("6", False, 30), ("6", True, 10), ("1", True, 3), ("B", True, 3)]
)
def test_supplies_last_their_days_and_then_each_day_wounds_everyone(air, on_foot, days):
    game = landed(uwp=f"A6{air}0000-0").seat(BO).settings(hardship=True).do(waiting.wait, 40 * DAY)
    game = (game.do(vehicles.walk) if on_foot else game).set(party_at="1Nx1E").do(waiting.wait, (days + 1) * DAY - 1)
    assert game.party.supplies.days == 0 and member(game, "Bo").health == "fit"
    assert [each.health for each in game.do(waiting.wait, 1).public.crew.members] == ["hurt", "hurt"]
    assert game.set(party_at="ship").party.supplies.days == days


def test_walkers_take_their_supplies_from_the_vehicle_and_a_port_uses_none():
    game = landed("5Nx5E", uwp="A660000-0").settings(hardship=True).set(party_at="0Nx0E").do(waiting.wait, 9 * DAY)
    game.set(party_at="1Nx1E").do(vehicles.walk).do(waiting.wait, 4 * DAY)
    assert game.party.supplies.days == 6 and game.do(vehicles.board).party.supplies.days == 26


def test_a_long_walk_is_warned_of_and_a_run_stops_for_the_last_day():
    game = landed().settings(hardship=True)
    heading = Heading("200 km north", on_foot=True)
    assert all(run.is_hungry for run in planning.plan(game.public, game.tables, heading).outlooks[0].runs)
    assert "Supplies will not last" in game.start("200 km north", on_foot=True).said
    assert "supplies are running out" in game.do(runs.run, 100).said and game.party.supplies.days == 1
