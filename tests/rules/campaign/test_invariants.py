from dataclasses import dataclass, replace

import pytest

from rules.campaign import Choice, Owner, PublicState, State, invariants
from rules.campaign.crew.state import Member
from rules.campaign.encounters.state import Find
from rules.campaign.invariants import MAX_COUNTED
from rules.campaign.jumps.state import JumpOutcome, MishapChoice, Misjump
from rules.campaign.navigation.state import Course
from rules.campaign.scenes.definition import Answer, Branch, Conditions, Effects, JobStep, JobTerms, Scene, SkillCheck
from rules.campaign.scenes.state import SceneChoice, SceneWait, Vote
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InJump, InOrbit, InSystem, Landed
from rules.campaign.transit.state import AutoAdvance
from rules.core import DAY
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, Expedition, landed

HERE = Point(0, 0)
JUMP = InJump("Far", 60, drilling=True)
TOO_MANY = MAX_COUNTED + 1


def blank():
    return State(PublicState("Test"))


def orbiting():
    return Expedition(example=False).world().state


def driving():
    return landed().start("9Nx0E").state


def adrift():
    state = driving()
    state.public.party.at = None
    return state


def on_no_world():
    state = blank()
    state.public.party.at = HERE
    return state


def choice(subject):
    return Choice("1", subject, subject.owner)


def broken_by(made, **changes):
    """The claims that are broken once each field is changed, wherever in the state it is."""
    state = made()
    public = state.public
    party = public.party
    records = [public, state.secret, state.secret.story, state.secret.dossier, public.settings, public.crew]
    records += [public.ship, party, party.vehicle, party.last_trip]
    for name, value in changes.items():
        setattr(next(record for record in records if hasattr(record, name)), name, value)
    return list(invariants.broken_rules(state))


BREAKS = {
    "a trip has a place, terrain and weather": [
        (adrift, {"berth": InOrbit()}),
        (driving, {"terrain": None}),
        (driving, {"weather": None}),
    ],
    "a trip uses the party's present means of travel": [(driving, {"kind": Mode.AIR})],
    "a trip has time left": [(driving, {"minutes_left": 0})],
    "a course takes time": [(orbiting, {"lost": Course(0)})],
    "only a trip advances by itself": [(orbiting, {"auto": AutoAdvance(60, 1, by_gm=True)})],
    "a player's timer runs only if players may advance the clock": [
        (driving, {"auto": AutoAdvance(60, 1, by_gm=False), "advance": Advance.GM})
    ],
    "nothing is under way until the campaign has a world": [
        (blank, {"berth": InSystem(1)}),
        (on_no_world, {}),
        (blank, {"lost": Course(60)}),
        (blank, {"choices": [choice(SceneWait())]}),
    ],
    "a landed ship has its party on the ground": [(orbiting, {"berth": Landed(HERE)})],
    "a party on the ground has its ship at that world": [(driving, {"berth": InSystem(1)})],
    "a jump has an end": [(orbiting, {"berth": JUMP}), (orbiting, {"landfall": JumpOutcome(1, None)})],
    "a choice about a jump is open only during a jump": [
        (orbiting, {"choices": [choice(MishapChoice(2))]}),
        (orbiting, {"choices": [choice(Misjump())]}),
    ],
    "a world has a list of lifeforms": [(orbiting, {"drawn_lifeforms": ()})],
    "only a standard table is replaced": [(blank, {"tables": {"horoscopes": "0" * 32}})],
    "no running count, such as the day, is too large": [
        (blank, {"clock": MAX_COUNTED * DAY}),
        (blank, {"upkeeps_paid": TOO_MANY}),
        (blank, {"faults": {"hull": TOO_MANY}}),
        (blank, {"worlds_made": TOO_MANY}),
        (blank, {"scenes_made": TOO_MANY}),
        (driving, {"hour": TOO_MANY}),
        (driving, {"minutes_spent": TOO_MANY}),
        (driving, {"camps": TOO_MANY}),
        (orbiting, {"lost": Course(60, failed_tries=TOO_MANY)}),
        (blank, {"members": [Member("Ana", landings={1: TOO_MANY})]}),
        (blank, {"former": [Member("Ana", landings={1: TOO_MANY})]}),
        (blank, {"nobody": Member("The crew", landings={1: TOO_MANY})}),
    ],
    "cargo fits the hold": [(blank, {"hold_tenths": -1})],
    "choices are distinct": [(orbiting, {"choices": [choice(SceneWait()), choice(SceneWait())]})],
    "skills are known, and in bounds": [
        (blank, {"members": [Member("Ana", skills={"pilot": 1, name: score})]})
        for name, score in [("juggling", 0), ("stealth", -101), ("stealth", 301), ("geology", -1)]
    ],
    "no player has two characters in the crew": [(blank, {"members": [Member("Ana", ANA.id), Member("Vane", ANA.id)]})],
}


@pytest.mark.parametrize("claim", BREAKS)
def test_each_claim_is_named_by_a_state_that_breaks_it_and_no_other(claim):
    for state, changes in BREAKS[claim]:
        assert broken_by(state, **changes) == [claim], changes


def test_a_state_on_the_edge_of_a_claim_breaks_none():
    sound = [
        (blank, {"upkeeps_paid": MAX_COUNTED, "hold_tenths": 0, "tables": {"fuel": "0" * 32}}),
        (blank, {"members": [Member("Rex", skills={"stealth": -100}), Member("Max", skills={"stealth": 300})]}),
        (orbiting, {"lost": Course(1), "choices": [choice(SceneWait())]}),
        (orbiting, {"berth": JUMP, "landfall": JumpOutcome(1, None), "choices": [choice(MishapChoice(2))]}),
        (driving, {"berth": InOrbit(), "auto": AutoAdvance(60, 1, by_gm=False)}),
        (driving, {"auto": AutoAdvance(60, 1, by_gm=True), "advance": Advance.GM}),
    ]
    for state, changes in sound:
        assert broken_by(state, **changes) == [], changes


def test_a_default_with_no_move_to_apply_it_breaks_a_claim():
    @dataclass(frozen=True)
    class Impatient(Choice):
        default = "it ends"

    assert broken_by(orbiting, choices=[Impatient("1", SceneWait(), Owner.GM)]) == [
        "a choice's default answer can be carried out"
    ]


KEY = Lot(FindKind.CURIO, "Key", 1, 1, named=True)
FREE = Answer("Go", trial=SkillCheck(8, "pilot"))


@pytest.mark.parametrize(
    ("parts", "is_sound"),
    [
        ({"loot": KEY, "effects": Effects(give=(KEY,), job=JobStep.START, terms=JobTerms("Job"))}, True),
        ({"effects": Effects(job=JobStep.DONE), "branches": (Branch(Answer("Pay", 5)), Branch(FREE))}, True),
        ({"branches": (Branch(Answer("Try", trial=SkillCheck(8))),)}, True),
        *(({"loot": replace(KEY, **each)}, False) for each in ({"named": False}, {"units": 2}, {"unit_tenths": 0})),
        *(({"effects": Effects(give=(KEY, replace(KEY, **each)))}, False) for each in ({"named": False}, {"units": 2})),
        ({"effects": Effects(job=JobStep.START)}, False),
        ({"branches": (Branch(FREE), Branch(Answer("Pay", 5)))}, False),
        ({"branches": (Branch(Answer("Cut", conditions=Conditions(carrying=("Axe",)))),)}, False),
        ({"branches": (Branch(Answer("Try", trial=SkillCheck(8, "magic"))),)}, False),
    ],
)
def test_a_scene_from_outside_is_sound_only_if_it_could_be_fired(parts, is_sound):
    assert invariants.is_valid_scene(Scene(1, "a", **parts)) is is_sound


@pytest.mark.parametrize(
    ("subject", "fault"),
    [
        (SceneChoice(1, 0, (Answer("Pay", 5),)), "a scene's choice can be answered"),
        (SceneChoice(1, 0, (FREE,), True, (Vote(2, 0), Vote(3, 1))), "a scene's choice can be answered"),
        (Find(replace(KEY, unit_tenths=0)), "a find takes room"),
    ],
)
def test_a_choice_that_could_not_be_answered_is_a_fault(subject, fault):
    state = landed().state
    state.public.choices = [Choice("a", SceneChoice(1, 0, (FREE,)), Owner.CREW), Choice("b", subject, Owner.CREW)]
    assert list(invariants.broken_rules(state)) == [fault]
