import pytest

from rules.campaign.crew import health
from rules.campaign.transit import hour
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import Refusal
from rules.core.skills import Station
from tests.support.expedition import ANA, BO, condition, labels, landed
from tests.support.situations import skilled, stranded


def test_those_aboard_lend_no_skill_take_no_wounds_and_fly_to_the_party():
    game = stranded().queue(wounded=1).do(health.wound_someone)
    assert [each.health for each in game.public.crew.members] == ["fit", "hurt"]
    clock = game.public.clock
    # Lifting needs 6+ at +2, and landing 0+ at −3: 33 and 35 in 36.
    assert "Call the ship (89% safe)" in labels(game) and "Call the ship" not in labels(stranded(aboard=False))
    game.press("Call the ship", by=BO)
    assert "+ 1 Pilot" in game.said and is_with_ship(game.public) and game.public.clock == clock + 60


def test_the_party_cannot_be_empty_and_changes_only_at_the_ship():
    with pytest.raises(Refusal, match="Everyone is staying aboard"):
        condition(landed(), ANA, aboard=True).start("9 km north")
    with pytest.raises(Refusal, match="only while the party is at the ship"):
        condition(stranded(), ANA, aboard=False)


def test_the_navigator_drives_and_the_best_scientist_rolls():
    game = landed(weather="calm").seat(BO, Station.NAVIGATOR, vehicle_piloting=7, meteorology=1)
    assert "50 + 7 = 57" in skilled(game, meteorology=22).start("9Nx0E").said
    assert "50 + 22 = 72" in game.do(hour.hour).said
