import pytest

from rules.campaign.cargo import manifest
from rules.campaign.setup import lifeforms
from rules.campaign.transit import hour, waiting
from rules.core import DAY
from tests.support.expedition import ANA, labels, landed
from tests.support.situations import LIVING


@pytest.mark.parametrize(
    "price",
    [
        lambda game: game.do(lifeforms.lifeform, None, "Hill Rat", {"value": 70}, False),
        lambda game: game.do(manifest.add_goods, "hill rat", None, None, 70),
        lambda game: game.set(mineral="Hill Rat", value=70),
    ],
)
def test_a_gms_value_reaches_an_animal_that_nobody_studied(price):
    game = price(landed().set(cargo="Hill Rat", amount=2))
    assert manifest.value(game.public, game.tables, game.vehicle.cargo[0]) == 140


def test_an_animal_in_the_hold_can_be_studied_once_a_day():
    game = landed().set(cargo="Hill Rat", amount=2).queue(biology=[75, 76]).press("Study Hill Rat", by=ANA)
    assert "Study" not in labels(game) and "1,000 MU" in game.do(waiting.wait, DAY).press("Study", by=ANA).said


@pytest.mark.parametrize(("die", "known"), [(75, False), (76, True)])
def test_biology_tells_value_and_danger_once(die, known):
    game = landed(**LIVING).queue(biology=die).start("9Nx0E").do(hour.hour).press("Study")
    assert ("dangerous, and worth 1,200 MU" in game.said) == known
    assert not any("Study" in offer.label for offer in game.offers())
