import pytest

from rules.campaign import buttons
from rules.campaign.cargo import manifest
from rules.campaign.encounters import meetings
from rules.campaign.scenes import narration
from rules.campaign.transit import hour
from rules.core import Refusal
from tests.support.expedition import ANA, BO, GM, labels, landed
from tests.support.situations import LIVING, over_kettle


def meeting(uwp):
    game = landed(bio=100, uwp=uwp).seat(BO, anthropology=30, vehicle_technology=60).start("900 km north", 60)
    return game.queue(hourly=10, stealth=0, lifeform=0, ruin=2, encounter=[3, 3], encounter_number=[1, 2, 4]).do(
        hour.hour
    )


@pytest.mark.parametrize(
    ("uwp", "roll", "passing"), [("A600000-3", "anthropology", 46), ("A600000-4", "vehicle_technology", 16)]
)
def test_sizing_up_is_one_check_by_the_worlds_tech_level(uwp, roll, passing):
    """33 is 3D of Imperial Marines, with guns, armor and a vehicle, two tech levels up."""
    assert "7" not in meeting(uwp).queue(**{roll: passing - 1}).press("Size them up", by=ANA).said.split("\n")[-1]
    game = meeting(uwp).queue(**{roll: passing}).press("Size them up", by=ANA)
    assert f"7 of them, with guns, armor and a vehicle, and gear of tech level {int(uwp[-1]) + 2}" in game.said
    assert "Marines" not in game.said and [offer.label for offer in game.offers(ANA)] == ["Steer clear"]
    assert "750 to 1,250" in buttons.agenda(game.state)[-1]


@pytest.mark.parametrize(
    "begin", [lambda game: game.press("Reveal"), lambda game: game.do(narration.say, "Two gunboats.")]
)
def test_once_the_gm_has_spoken_only_the_gm_ends_a_meeting(begin):
    game = meeting("A600000-9")
    assert game.public.choices[0].default
    begin(game)
    assert "Steer clear" not in [offer.label for offer in game.offers(ANA)] and not game.public.choices[0].default
    left = game.trip.minutes_left
    game.press("End it with debris", "Hull plate", "4,5", "300", by=GM).press("Mine Hull plate", by=ANA)
    assert (
        game.trip.minutes_left == left + 9 and manifest.value(game.public, game.tables, game.vehicle.cargo[0]) == 1350
    )


def test_an_unwanted_encounter_can_be_dismissed():
    game = landed().do(meetings.encounter).press("Dismiss")
    assert not game.said and not buttons.agenda(game.state) and "Reveal" not in labels(game, GM)


def test_sentients_hold_the_trip_until_the_crew_steers_clear():
    game = landed(**LIVING).queue(lifeform=0, ruin=2).start("9Nx0E").do(hour.hour)
    assert "Reveal" in [offer.label for offer in game.offers()]
    with pytest.raises(Refusal):
        game.do(hour.hour, by=ANA)
    assert not game.press("Steer clear", by=ANA).public.choices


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
