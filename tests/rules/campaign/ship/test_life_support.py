from copy import copy

import pytest

from rules.campaign import buttons
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.setup import world_editing
from rules.campaign.transit import waiting
from rules.core import Refusal
from tests.support.expedition import ANA, BO, GM, Expedition, condition, labels, landed, stricken
from tests.support.frontier import with_house_figures
from tests.support.situations import has_line


def test_life_support_stops_the_clock_until_someone_patches_it_or_the_gm_rules():
    game = landed().seat(BO).set(damage="life support", hits=1)
    with pytest.raises(Refusal, match="life support"):
        game.do(waiting.wait, 60)
    assert "(Ana tries, 72%)" in labels(game)
    game.queue(patch=[2, 3, 3, 3]).press("Patch it", by=BO).press("Patch it", by=BO)
    assert not (game.ship.faults or game.public.choices) and game.public.clock == 120
    game.set(damage="life support", hits=1).queue(patch=[1] * 4).do(
        buttons.apply_defaults, game.public.choices, "Late."
    )
    assert game.public.choices[0].owner == "gm" and "Patch" not in labels(game)
    assert game.press("I will play it out").do(waiting.wait, 60).ship.faults


def test_whoever_flew_picks_the_hit_and_whoever_is_aboard_patches_the_air():
    game = stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None)
    assert "Bo tries" in labels(copy(game).set(damage="life support", hits=1))
    game.do(world_editing.change_world, None, {"uwp": "X8B0000-0"}, None, None).queue(
        takeoff=[6, 6], landing=[1, 1], hit=[3, 4]
    )
    game.press("Call the ship", by=BO)
    assert buttons.member_who_must_answer(game.public, game.public.choices[0]).name == "Bo"


def failing(game):
    return game.set(damage="life support", hits=1)


def test_a_wound_counts_against_a_patch():
    game = failing(condition(landed().seat(BO), ANA, Health.HURT))
    assert "(Ana tries, 58%)" in labels(game)
    game.queue(patch=[3, 3]).press("Patch it", by=ANA)
    assert "3 + 3 − 1 wounds = 5" in game.said and "and fails" in game.said
    assert has_line(game.press("Bo tries", by=BO).said, "Bo", "patch holds", "life support") and not game.ship.faults


def test_once_each_has_failed_it_is_the_gms_to_mend():
    game = failing(landed().seat(BO)).queue(patch=[1] * 4).press("Ana tries", by=ANA).press("Bo tries", by=ANA)
    assert "Nobody" in game.said and game.public.choices[0].owner == "gm" and "Patch" not in labels(game)
    assert "stays down" in copy(game).press("I will play it out").said
    assert not game.press("Life support is repaired").ship.faults and not game.public.choices


def test_at_the_deadline_they_try_in_turn_until_one_succeeds():
    game = failing(landed().seat(BO).seat(GM)).queue(patch=[1, 1, 6, 6])
    game.do(buttons.apply_defaults, game.public.choices, "Late.")
    assert not (game.ship.faults or game.public.choices) and game.public.clock == 120


def test_the_alarm_ends_however_the_fault_is_mended():
    assert not failing(landed()).set(damage="life support", hits=0).public.choices


def test_the_patch_falls_to_whoever_can_try_it():
    game = landed().seat(BO)
    assert "Bo tries" in labels(failing(condition(copy(game), ANA, Health.DOWN)))
    assert "Ana tries" in labels(failing(condition(copy(game), BO, aboard=True)))
    assert "Ana tries" in labels(failing(game.set(party_at="1Nx1E")))


def test_a_ship_with_no_crew_has_one_try():
    game = failing(Expedition(example=False).world())
    assert not game.press("Patch it").ship.faults


def test_a_failed_patch_leaves_the_choice_with_the_crew_while_anyone_has_yet_to_try():
    game = failing(landed().seat(BO)).queue(patch=[1, 1]).press("Patch it", by=ANA)
    assert game.public.choices[0].owner == "crew" and "Nobody" not in game.said


@pytest.mark.parametrize(("target", "is_shown"), [(1, False), (2, True)])
def test_a_patch_that_even_a_wounded_member_could_not_fail_has_no_small_print(target, is_shown):
    game = failing(condition(with_house_figures(landed(), life_support_target=target), ANA, Health.HURT))
    assert ("Patch" in game.press("Patch it", by=ANA).said) == is_shown
