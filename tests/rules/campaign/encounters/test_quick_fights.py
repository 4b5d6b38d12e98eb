import pytest

from rules.campaign.crew import roster
from rules.campaign.encounters import finds, quick_fights
from rules.campaign.scenes import narration
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import BO, labels, landed, member
from tests.support.situations import LIVING, has_line, skilled


def crabs(on_foot=False, **rolls):
    """Five Spinning Crabs, which is DC 90."""
    game = landed(bio=100, lifeforms="Spinning Crab").settings(fights=Fights.QUICK).seat(BO)
    game.do(roster.update, "Ana", None, None, {"vehicle_piloting": 45}).queue(piloting=80, **rolls)
    return game.start("90 km north", 4, on_foot=on_foot).queue(lifeform_count=5).do(hour.advance)


@pytest.mark.parametrize(
    ("face", "caught", "hit_points", "wounded"), [(46, 5, 1000, 0), (45, 2, 850, 0), (9, 2, 850, 1)]
)
def test_a_quick_fight(face, caught, hit_points, wounded):
    game = crabs()
    assert "to win" not in labels(game) and "Ana's Vehicle Piloting, 54% to win" in labels(
        game.queue(biology=99).press("Study")
    )
    game.queue(fight=face, fight_damage=3, wounded=2).do(finds.take, FindKind.LIFEFORMS)
    assert (game.vehicle.cargo[0].units, game.vehicle.hit_points, member(game, "Bo").health.rank) == (
        caught,
        hit_points,
        wounded,
    )
    assert "no refrigeration" in game.press("Amend", "1", "4", "0").said and game.vehicle.cargo[0].units == 1


@pytest.mark.parametrize(("temper", "stealth", "wounded"), [(3, 0, 0), (2, 91, 0), (2, 90, 1)])
def test_walkers_are_attacked_on_one_or_two(temper, stealth, wounded):
    game = crabs(True, temper=temper, stealth=[0, stealth], wounded=1)
    assert member(game, "Ana").health.rank == wounded == game.said.count("too slow")


def attacked(count, **rolls):
    game = skilled(landed().settings(fights=Fights.QUICK), vehicle_piloting=0).queue(**rolls)
    return game.scene("nest", creatures="Spinning Crab", count=count).do(narration.play_scene, "nest")


def test_a_fight_that_is_won_is_told():
    assert has_line(attacked(1, fight=51).said, "ITV", "wins a fight")


@pytest.mark.parametrize(
    ("count", "working", "outcome"),
    [
        (1, "× 10 × 1 = 30", ["30 damage", "one", "Crab flees"]),
        (3, "× 10 × 3 = 90", ["90 damage", "two", "Crabs flee."]),
    ],
)
def test_a_fight_that_is_lost_tells_the_damage_and_how_many_flee(count, working, outcome):
    game = attacked(count, fight=50, fight_damage=3)
    assert working in game.said and has_line(game.said, *outcome) and "cannot" not in game.said


@pytest.mark.parametrize(("temper", "mood", "is_attacked"), [(2, "they attack", True), (3, "distance", False)])
def test_only_the_gm_sees_the_creatures_temper(temper, mood, is_attacked):
    game = crabs(True, temper=temper)
    assert mood in game.whispered and "Temper" not in game.said
    assert ("Crabs attack" in game.said) == is_attacked


def test_no_temper_is_rolled_for_riders_or_without_quick_fights():
    assert "temper" not in crabs().rolled
    game = landed(**LIVING).start("9 km north", on_foot=True).do(hour.advance)
    assert "Crab" in game.said and "temper" not in game.rolled


def test_odds_are_given_only_for_a_quick_fight_with_a_species_known_to_be_dangerous():
    game = crabs().queue(biology=99).press("Study")
    assert quick_fights.win_chance(game.public, game.tables, Lot(FindKind.CURIO, "Spinning Crab", 1)) is None
    assert "to win" not in labels(game.settings(fights=Fights.GM))
    game.settings(fights=Fights.QUICK).do(
        world_editing.edit_species, None, "Spinning Crab", {"dangerous": False}, False
    )
    assert "to win" not in labels(game)
