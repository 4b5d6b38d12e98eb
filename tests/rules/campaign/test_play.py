from dataclasses import replace
from functools import cache
from random import Random

import pytest

from rules.campaign import Actor, Choice, Context, Needs, Owner, Play
from rules.campaign.book import Figure
from rules.campaign.crew.state import Member
from rules.campaign.encounters.state import Meeting
from rules.campaign.jumps.state import MishapChoice
from rules.campaign.scenes.definition import Scene
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup.state import Advance
from rules.core import Dice, Note, NotNow, Refusal, Voice, mark_personal
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, BO, GM, Expedition

TIMER = Actor(None, "Timer", False)


@cache
def two_worlds():
    game = Expedition(example=False).world("Dust").world("Lair")
    game.atlas.worlds[2].dossier.hidden = True
    game.public.crew.members = [Member("Captain Vane", ANA.id)]
    return game


def begun(actor=GM):
    """Turn 7 and entry 12, in orbit of Dust. Ana has a seat, and Bo has none."""
    context = Context(actor, two_worlds().tables, two_worlds().atlas, turn=7, now=1000, entry=12)
    return Play(two_worlds().state.copy(), context, Dice(Random(0)), two_worlds().state)


def objection(check, *args):
    try:
        check(*args)
    except Refusal as refusal:
        return str(refusal)
    return ""


def test_only_a_gm_passes_for_one():
    assert objection(begun(GM).require_gm) == ""
    assert "GM" in objection(begun(ANA).require_gm)


def test_a_watcher_cannot_move_but_the_crew_a_gm_and_a_timer_can():
    assert [objection(begun(actor).require_crew) for actor in (ANA, GM, TIMER)] == ["", "", ""]
    for needs in (Needs(), Needs(clock=True)):
        assert "/crew join" in objection(begun(BO).advance_story, needs)


@pytest.mark.parametrize(
    ("actor", "reason", "words"),
    [
        (ANA, "Lunch", "The GM has put play on hold: Lunch"),
        (ANA, "", "The GM has put play on hold."),
        (GM, "Lunch", ""),
    ],
)
def test_a_hold_stops_players_with_its_reason_but_not_the_gm(actor, reason, words):
    play = begun(actor)
    play.public.pause_reason = reason
    assert objection(play.require_crew) == words


@pytest.mark.parametrize(
    ("actor", "advance", "clock", "is_refused"),
    [
        (ANA, Advance.GM, True, True),
        (ANA, Advance.GM, False, False),
        (ANA, Advance.CREW, True, False),
        (GM, Advance.GM, True, False),
    ],
)
def test_where_only_the_gm_advances_players_may_still_do_what_takes_no_time(actor, advance, clock, is_refused):
    play = begun(actor)
    play.settings.advance = advance
    assert ("clock" in objection(play.advance_story, Needs(clock=clock))) is is_refused


def test_moving_on_begins_a_beat_unless_a_choice_is_in_the_way():
    play = begun()
    play.advance_story(Needs())
    assert play.public.beat == 7
    play.ask(SceneWait())
    with pytest.raises(NotNow, match=SceneWait().topic):
        play.advance_story(Needs())


@pytest.mark.parametrize(("actor", "name"), [(ANA, "Captain Vane"), (BO, "Bo")])
def test_a_declared_figure_is_signed_with_the_characters_name_and_marked_as_the_users(actor, name):
    play = begun(actor)
    play.report_declared("3 hexes")
    assert play.notes == [Note(Voice.DICE, f"Declared by {mark_personal(name, actor.id)}: 3 hexes")]


def test_a_play_knows_where_and_when_it_is():
    play = begun()
    play.party.at = Point(1, 2)
    assert (play.world.name, play.here, play.now) == ("Dust", Point(1, 2), 1000)
    assert play.house_figure(Figure.FIGHT_DC) == 40
    assert play.before is two_worlds().state


def test_a_play_knows_what_it_has_told_the_players():
    play = begun()
    play.report("Dust.")
    play.whisper("A trap.")
    assert (play.has_said("Dust."), play.has_said("A trap.")) == (True, False)


def test_each_choice_gets_an_id_of_its_own_and_its_usual_owner_unless_another_is_given():
    play = begun()
    play.ask(MishapChoice(2))
    play.ask(MishapChoice(3), Owner.GM)
    assert play.public.choices == [
        Choice("7_0", MishapChoice(2), Owner.NAVIGATOR),
        Choice("7_1", MishapChoice(3), Owner.GM),
    ]


def test_a_revised_choice_keeps_its_id_and_its_place():
    play = begun()
    play.ask(Meeting())
    play.ask(SceneWait())
    meeting, scene = play.public.choices
    play.revise(meeting, Meeting(begun=True))
    assert play.public.choices == [replace(meeting, subject=Meeting(begun=True)), scene]


def test_no_name_means_the_ships_world_and_only_a_gm_can_name_a_hidden_one():
    assert begun(ANA).find_world(None) == two_worlds().atlas.world(1)
    assert begun(GM).find_world("Lair").chart.id == 2
    assert "Lair" in objection(begun(ANA).find_world, "Lair")


@pytest.mark.parametrize(("world_id", "name", "notes"), [(1, "Renamed", "Mined."), (2, "Dust", "")])
def test_a_saved_world_is_seen_for_the_rest_of_the_move_and_in_the_state_if_the_ship_is_there(world_id, name, notes):
    play = begun()
    world = play.world_by_id(world_id)
    world.chart.name = "Renamed"
    world.dossier.notes = "Mined."
    play.save(world)
    assert play.world_by_id(world_id) == world != two_worlds().atlas.world(world_id)
    assert (play.world.name, play.secret.dossier.notes) == (name, notes)


def test_a_saved_scene_begins_an_edition_numbered_for_the_log_entry():
    play = begun()
    play.save_scene(1, Scene(1, "Ambush"))
    assert play.secret.story.edition == 12
    assert play.script.all() == [Scene(1, "Ambush")]
