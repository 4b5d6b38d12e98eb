from copy import copy

import pytest

from rules.campaign import buttons
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.setup import charting
from rules.campaign.transit import waiting
from rules.core import Refusal
from tests.support.expedition import BO, labels, landed, stricken


def test_life_support_stops_the_clock_until_someone_patches_it_or_the_gm_rules():
    game = landed().seat(BO).set(damage="life support", hits=1)
    with pytest.raises(Refusal, match="life support"):
        game.do(waiting.wait, 60)
    assert "(Ana tries, 72%)" in labels(game)
    game.queue(patch=[2, 3, 3, 3]).press("Patch it", by=BO).press("Patch it", by=BO)
    assert not (game.ship.faults or game.public.choices) and game.public.clock == 120
    game.set(damage="life support", hits=1).queue(patch=[1] * 4).do(buttons.lapse, game.public.choices, "Late.")
    assert game.public.choices[0].owner == "gm" and "Patch" not in labels(game)
    assert game.press("I will play it out").do(waiting.wait, 60).ship.faults


def test_whoever_flew_picks_the_hit_and_whoever_is_aboard_patches_the_air():
    game = stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None)
    assert "Bo tries" in labels(copy(game).set(damage="life support", hits=1))
    game.do(charting.change, None, {"uwp": "X8B0000-0"}, None, None).queue(takeoff=[6, 6], landing=[1, 1], hit=[3, 4])
    game.press("Call the ship", by=BO)
    assert buttons.station_holder(game.public, game.public.choices[0]).name == "Bo"
