"""A long campaign keeps only the library's adventures that it still needs."""

from collections import Counter
from dataclasses import replace

import pytest

from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import library, preparing, screening
from rules.campaign.offers.sources import Candidate
from rules.campaign.scenes import narration
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.transit import waiting
from tests.support.frontier import at_port, errand, frontier, skim
from tests.support.library import timing_of


def candidate(title):
    return Candidate(title, library.texts(OfferKind.PORT)[title], is_stock=True)


def open_from_library(game, title):
    def move(play):
        play.settings.jobs = Jobs.ALL
        fit = screening.try_offer(play, candidate(title))
        preparing.start(play, fit.prepared)

    return game.do(move)


def titles_after(game, entries):
    """The campaign's adventures, once another has been opened this many log entries later."""
    game.entry += entries - 1
    return {adventure.title for adventure in open_from_library(game, "Clean Bill").script.adventures(0)} - {
        "Clean Bill"
    }


def taken(title):
    return open_from_library(at_port(errand()), title).press("Take the job")


@pytest.mark.parametrize(("entries", "is_kept"), [(100, True), (101, False)])
def test_a_finished_copy_goes_when_undo_can_no_longer_reach_it(entries, is_kept):
    game = taken("The Plover").press("Give it up")
    assert titles_after(game, entries) == ({"Errand", "The Plover"} if is_kept else {"Errand"})
    assert len(game.secret.story.fired) == (3 if is_kept else 1) and bool(game.secret.story.ended) is is_kept
    assert len(game.public.closed_sites) == is_kept and "the plover__hired" in game.memory.played
    assert (
        "Wreck of the Plover" in game.public.world.places.keys() - game.public.listed_places(game.public.world).keys()
    )


def test_a_scene_for_lateness_does_not_keep_a_job_that_has_ended():
    game = at_port(errand("Late", "days: 2") + "## late\nwhen: late").press("Late").press("Take it").press("Finish")
    game.script.plots[1] = replace(game.script.plots[1], is_stock=True)
    assert titles_after(game.do(waiting.wait, 1), 200) == set()


def test_an_open_job_a_letter_to_come_and_a_copy_that_the_gm_has_changed_are_kept():
    assert "The Plover" in titles_after(taken("The Plover"), 200)
    assert "Hot Pad" in titles_after(taken("Hot Pad").do(narration.play_scene, "heater"), 200)
    changed = taken("The Plover").press("Give it up").adventure(library.all_texts()["The Plover"] + "\nMore.")
    assert "The Plover" in titles_after(changed, 200)


def test_a_scene_at_a_site_whose_adventure_has_gone_brings_the_site_back():
    game = taken("The Plover").press("Give it up")
    titles_after(game, 200)
    game.press("Walk away").scene("ghost", at="Wreck of the Plover")
    assert "Wreck of the Plover" in game.public.listed_places(game.public.world)


def test_a_job_that_comes_round_on_the_same_world_gets_a_new_site_in_place_of_the_old():
    game = open_from_library(taken("Pay Day").press("Give it up"), "Pay Day")
    assert "Road Camp" not in game.public.world.places
    assert "Road Camp" in game.press("Take the job").public.listed_places(game.public.world)
    assert "Road Camp" not in game.press("Give it up").public.listed_places(game.public.world)


@pytest.mark.parametrize(
    "use",
    [
        lambda game: game.do(world_editing.edit_site, None, "road camp", None, None, True, False),
        lambda game: game.travel("Road Camp"),
        lambda game: game.set(ship_at="Road Camp"),
    ],
)
def test_it_does_not_come_round_while_the_gm_or_the_crew_has_a_use_for_the_old_site(use):
    game = use(taken("Pay Day").press("Give it up"))
    fits = []
    game.do(lambda play: fits.append(screening.try_offer(play, candidate("Pay Day"))))
    assert fits == [None]


def test_a_thousand_unread_presses_finish_a_season_repeat_no_story_and_leave_few_adventures():
    game = frontier(3, Preset.STARFLIGHT)
    assert len(list(skim(game, 1000))) == 1000
    assert "the ninth boat__over" in game.memory.played
    times = Counter(job.title for job in game.memory.logbook.jobs)
    stories = [count for title, count in times.items() if timing_of(title).is_once]
    assert len(stories) >= 25 and max(stories) == 1
    assert len(game.script.adventures(0)) <= 20
