import pytest

from rules.campaign import Emphasis
from rules.campaign.jumps import drills, starfalls
from rules.campaign.setup import charting
from rules.core import Refusal
from tests.support.expedition import ANA, GM, spacefarers
from tests.support.situations import emphasis_of, ready_to_jump


@pytest.mark.parametrize(
    ("move", "given", "true"),
    [
        (drills.drill, 1, 2),
        (starfalls.starfall, 1, 6.5),
        (starfalls.starfall, 20, 6.52),
    ],
)
def test_only_a_gm_gives_a_jump_another_length_than_the_maps(move, given, true):
    with pytest.raises(Refusal, match="only a GM can give another"):
        ready_to_jump().do(move, "Cairn", given, by=ANA)
    for game in (ready_to_jump().do(move, "Cairn", given, by=GM), ready_to_jump().do(move, "Cairn", true, by=ANA)):
        assert game.ship.berth.to == "Cairn"
    assert "Declared by Ana" in ready_to_jump().do(move, "Nowhere", given, by=ANA).said


@pytest.mark.parametrize(("move", "short", "enough"), [(drills.drill, 1, 2), (starfalls.starfall, 4.9, 5)])
def test_the_drift_of_a_ship_in_deep_space_cannot_be_declared_away(move, short, enough):
    with pytest.raises(Refusal, match="at least that far"):
        ready_to_jump().set(light_years=5).do(move, "Nowhere", short, by=ANA)
    assert ready_to_jump().set(light_years=5).do(move, "Nowhere", enough, by=ANA).ship.berth.to == "Nowhere"


def test_a_ship_that_cannot_land_is_offered_the_jump():
    game = spacefarers().do(charting.change, None, {"uwp": "A5?0000-9"}, None, None)
    assert [offer.emphasis for offer in game.offers(ANA) if "drill" in offer.label] == [Emphasis.PLAIN]


def test_a_ship_adrift_is_offered_the_jump_before_the_rest():
    game = spacefarers()
    assert emphasis_of(game, "drill") is Emphasis.SPARE
    assert emphasis_of(game.set(light_years=1), "drill") is Emphasis.PLAIN
