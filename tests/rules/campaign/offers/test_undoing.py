from copy import deepcopy
from dataclasses import replace

import pytest

from rules.campaign.offers import preparing
from rules.campaign.scenes.script import MoveScript
from tests.support.expedition import mentions
from tests.support.frontier import at_port, errand


def after_undo(game, **changes):
    """Play as it stands, under an adventure that has since been changed."""
    then = MoveScript(deepcopy(game.script), 1)
    game.script.plots[1] = replace(game.script.plots[1], **changes)
    return game.do(preparing.drop_lost_runs, then)


def test_an_earlier_run_that_was_only_heard_is_closed_and_forgotten():
    game = at_port(errand(), errand("Other")).press("Other").press("Walk away").press("Errand")
    other_fired = game.secret.story.fired[:1]
    game.secret.story.put_off.append(game.secret.story.fired[-1] + 1)
    after_undo(game, runs=2)
    assert mentions(game.said, "Errand…cannot be resumed") and not game.public.choices and not game.public.jobs
    assert game.secret.story.fired == other_fired
    assert {each.title: bool(each.first_scene) for each in game.secret.castings.posted} == {
        "Errand": False,
        "Other": True,
    }


def test_an_earlier_run_that_had_ended_stays_ended():
    game = after_undo(at_port(errand()).press("Errand").press("Take it").press("Finish"), runs=2)
    assert game.secret.story.ended and len(game.secret.story.fired) == 3


@pytest.mark.parametrize(("to", "is_closed"), [("to: Mast", True), ("to: Starport on Brill", False), ("", False)])
def test_a_job_is_closed_only_if_it_led_to_the_place_that_is_gone_and_what_has_fired_stays_fired(to, is_closed):
    text = errand().replace("## offer", "## Site: Mast\nkm: 5\n## offer").replace("job: start", f"job: start\n{to}")
    game = after_undo(at_port(text).press("Errand").press("Take it"), places=())
    assert bool(game.public.jobs) != is_closed and len(game.secret.story.fired) == 2
