from dataclasses import dataclass

import pytest

from rules.campaign import Choice, Owner, Public, State, invariants
from rules.campaign.crew.state import Member
from rules.campaign.invariants import MOST_COUNTED
from rules.campaign.jumps.state import Landfall, Mishaps, Misjump
from rules.campaign.navigation.state import Lost
from rules.campaign.scenes.state import Interlude
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InJump, InOrbit, InSystem, Landed
from rules.campaign.transit.state import Auto
from rules.core import DAY
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, Expedition, landed

BLANK = State(Public("Test"))
ORBITING = Expedition(example=False).world().state
DRIVING = landed().start("9Nx0E").state
HERE = Point(0, 0)
JUMP = InJump("Far", 60, drilling=True)
TOO_MANY = MOST_COUNTED + 1


def choice(subject):
    return Choice("1", subject, subject.owner)


def broken_by(state, **changes):
    """The claims that are broken once each field is changed, wherever in the state it is."""
    state = state.copy()
    public = state.public
    party = public.party
    records = [public, state.secret, state.secret.story, state.secret.dossier, public.settings, public.crew]
    records += [public.ship, party, party.vehicle, party.last_trip]
    for name, value in changes.items():
        setattr(next(record for record in records if hasattr(record, name)), name, value)
    return list(invariants.faults(state))


ADRIFT = DRIVING.copy()
ADRIFT.public.party.at = None
ON_NO_WORLD = BLANK.copy()
ON_NO_WORLD.public.party.at = HERE

BREAKS = {
    "a trip has a place, terrain and weather": [
        (ADRIFT, {"berth": InOrbit()}),
        (DRIVING, {"terrain": None}),
        (DRIVING, {"weather": None}),
    ],
    "a trip is made as the party travels": [(DRIVING, {"kind": Mode.AIR})],
    "a trip has time left": [(DRIVING, {"minutes_left": 0})],
    "a course takes time": [(ORBITING, {"lost": Lost(0)})],
    "only a trip advances by itself": [(ORBITING, {"auto": Auto(60, 1, by_gm=True)})],
    "a player's timer obeys `advance`": [(DRIVING, {"auto": Auto(60, 1, by_gm=False), "advance": Advance.GM})],
    "play needs a world": [
        (BLANK, {"berth": InSystem(1)}),
        (ON_NO_WORLD, {}),
        (BLANK, {"lost": Lost(60)}),
        (BLANK, {"choices": [choice(Interlude())]}),
    ],
    "a landed ship has its party on the ground": [(ORBITING, {"berth": Landed(HERE)})],
    "a party on the ground has its ship at that world": [(DRIVING, {"berth": InSystem(1)})],
    "a jump has an end": [(ORBITING, {"berth": JUMP}), (ORBITING, {"landfall": Landfall(1, None)})],
    "a jump's choices belong to a jump": [
        (ORBITING, {"choices": [choice(Mishaps(2))]}),
        (ORBITING, {"choices": [choice(Misjump())]}),
    ],
    "a world has a list of lifeforms": [(ORBITING, {"drawn_lifeforms": ()})],
    "only a standard table is replaced": [(BLANK, {"tables": {"horoscopes": "0" * 32}})],
    "every count has room to grow": [
        (BLANK, {"clock": MOST_COUNTED * DAY}),
        (BLANK, {"upkeeps_paid": TOO_MANY}),
        (BLANK, {"faults": {"hull": TOO_MANY}}),
        (BLANK, {"worlds_made": TOO_MANY}),
        (BLANK, {"scenes_made": TOO_MANY}),
        (DRIVING, {"hour": TOO_MANY}),
        (DRIVING, {"minutes_spent": TOO_MANY}),
        (DRIVING, {"camps": TOO_MANY}),
        (ORBITING, {"lost": Lost(60, failed_tries=TOO_MANY)}),
        (BLANK, {"members": [Member("Ana", landings={1: TOO_MANY})]}),
        (BLANK, {"former": [Member("Ana", landings={1: TOO_MANY})]}),
        (BLANK, {"nobody": Member("The crew", landings={1: TOO_MANY})}),
    ],
    "cargo fits the hold": [(BLANK, {"hold_tenths": -1})],
    "choices are distinct": [(ORBITING, {"choices": [choice(Interlude()), choice(Interlude())]})],
    "skills are known, and in bounds": [
        (BLANK, {"members": [Member("Ana", skills={"pilot": 1, name: score})]})
        for name, score in [("juggling", 0), ("stealth", -101), ("stealth", 301), ("geology", -1)]
    ],
    "nobody has two seats": [(BLANK, {"members": [Member("Ana", ANA.id), Member("Vane", ANA.id)]})],
}


@pytest.mark.parametrize("claim", BREAKS)
def test_each_claim_is_named_by_a_state_that_breaks_it_and_no_other(claim):
    for state, changes in BREAKS[claim]:
        assert broken_by(state, **changes) == [claim], changes


def test_a_state_on_the_edge_of_a_claim_breaks_none():
    sound = [
        (BLANK, {"upkeeps_paid": MOST_COUNTED, "hold_tenths": 0, "tables": {"fuel": "0" * 32}}),
        (BLANK, {"members": [Member("Rex", skills={"stealth": -100}), Member("Max", skills={"stealth": 300})]}),
        (ORBITING, {"lost": Lost(1), "choices": [choice(Interlude())]}),
        (ORBITING, {"berth": JUMP, "landfall": Landfall(1, None), "choices": [choice(Mishaps(2))]}),
        (DRIVING, {"berth": InOrbit(), "auto": Auto(60, 1, by_gm=False)}),
        (DRIVING, {"auto": Auto(60, 1, by_gm=True), "advance": Advance.GM}),
    ]
    for state, changes in sound:
        assert broken_by(state, **changes) == [], changes


def test_a_default_with_no_move_to_apply_it_breaks_a_claim():
    @dataclass(frozen=True)
    class Impatient(Choice):
        default = "it ends"

    assert broken_by(ORBITING, choices=[Impatient("1", Interlude(), Owner.GM)]) == ["a default can be applied"]
