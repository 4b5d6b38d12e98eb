import pytest

from rules.campaign.crew import roster
from rules.campaign.encounters import finds
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import BO, labels, landed, member


def crabs(on_foot=False, **rolls):
    """Five Spinning Crabs, which is DC 90."""
    game = landed(bio=100, lifeforms="Spinning Crab").settings(fights=Fights.QUICK).seat(BO)
    game.do(roster.update, "Ana", None, None, {"vehicle_piloting": 45}).queue(piloting=80, **rolls)
    return game.start("90 km north", 4, on_foot=on_foot).queue(lifeform_count=5).do(hour.hour)


@pytest.mark.parametrize(
    ("face", "caught", "hit_points", "wounded"), [(46, 5, 1000, 0), (45, 2, 850, 0), (9, 2, 850, 1)]
)
def test_a_quick_fight(face, caught, hit_points, wounded):
    game = crabs()
    assert "to win" not in labels(game) and "54% to win" in labels(game.queue(biology=99).press("Study"))
    game.queue(fight=face, fight_damage=3, wounded=2).do(finds.take, FindKind.LIFEFORMS)
    assert (game.vehicle.cargo[0].units, game.vehicle.hit_points, member(game, "Bo").health.rank) == (
        caught,
        hit_points,
        wounded,
    )
    assert "no refrigeration" in game.press("Amend", "1", "4", "0").said and game.vehicle.cargo[0].units == 1


@pytest.mark.parametrize(("temper", "stealth", "wounded"), [(3, 0, 0), (2, 91, 0), (2, 90, 1)])
def test_walkers_are_attacked_on_one_or_two(temper, stealth, wounded):
    assert member(crabs(True, temper=temper, stealth=[0, stealth], wounded=1), "Ana").health.rank == wounded
