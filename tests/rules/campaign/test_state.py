from dataclasses import replace
from functools import cache

import pytest

from rules.campaign import Choice, Owner, PublicState, State, describe_tasks
from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.encounters.state import Meeting
from rules.campaign.jumps.state import JumpOutcome, MishapChoice
from rules.campaign.navigation.state import Course
from rules.campaign.scenes.state import SceneWait
from rules.campaign.ship.state import CriticalHit
from rules.core import NotNow
from rules.systems.starflight.grid import Point
from tests.support.expedition import Expedition


@cache
def dust_chart():
    return Expedition(example=False).world("Dust").public.world


def choices(*subjects):
    return [Choice(str(number), each, each.owner) for number, each in enumerate(subjects)]


def test_a_choice_has_the_default_of_its_kind_and_another_once_it_is_passed_to_the_gm():
    assert Choice("1", MishapChoice(2), Owner.NAVIGATOR).default == MishapChoice(2).default != ""
    assert Choice("1", MishapChoice(2), Owner.GM).default == MishapChoice(2).gm_default != MishapChoice(2).default
    assert Choice("1", SceneWait(), Owner.GM).default == ""


def test_tasks_in_a_row_share_their_verb():
    asked = describe_tasks(choices(SceneWait(), Meeting(begun=True), CriticalHit(None)))
    assert asked == "play out the scene and the meeting with the strangers and rule on the critical hit"


@pytest.mark.parametrize(
    ("subject", "holds"), [(SceneWait(), True), (CasualtyChoice(), True), (CriticalHit(None), False)]
)
def test_the_next_hour_waits_for_a_choice_that_holds_the_party(subject, holds):
    public = PublicState("Test", choices=choices(subject))
    assert public.is_waiting is public.is_blocked is holds


def test_a_hold_blocks_the_next_hour_even_with_no_reason_given():
    public = PublicState("Test", pause_reason="")
    assert public.is_blocked
    assert not public.is_waiting


def test_the_open_choice_of_a_kind_is_the_first():
    public = PublicState("Test", choices=choices(SceneWait(), MishapChoice(2), MishapChoice(3)))
    assert public.find_choice(MishapChoice).subject.count == 2
    assert public.find_choice(CasualtyChoice) is None


def test_a_party_in_space_is_told_where_it_has_to_land():
    public = PublicState("Test", world=dust_chart())
    with pytest.raises(NotNow, match=r"land.*Dust"):
        public.require_ground()
    public.party.at = Point(1, 2)
    assert public.require_ground() == Point(1, 2)


def test_the_ship_is_at_a_world_by_its_id_and_not_its_name():
    public = PublicState("Test", world=dust_chart())
    assert public.is_at(replace(dust_chart(), name="Renamed"))
    assert not public.is_at(replace(dust_chart(), id=99))
    assert not PublicState("Test").is_at(dust_chart())


def test_the_worlds_in_play_are_where_the_ship_is_and_where_a_jump_or_a_lost_course_leads():
    state = State(PublicState("Test"))
    assert state.worlds_in_play == set()
    state.public.world = dust_chart()
    state.secret.landfall = JumpOutcome(7, None)
    state.public.party.lost = Course(60, world_id=9)
    assert state.worlds_in_play == {dust_chart().id, 7, 9}
