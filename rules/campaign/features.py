"""What each feature folder adds to the game: its choices, its buttons and its lines on the GM's agenda."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.campaign import Button, ChoiceType, GmButton, Play, PublicState, State, memos
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.encounters import biology, fights, find_buttons, meetings
from rules.campaign.going import advice, dead_ends, destinations, trip_estimates, where_to
from rules.campaign.ice import ice_travel, regions
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises, wayfinding
from rules.campaign.offers import boards, leads, seeking, signals
from rules.campaign.party import vehicles
from rules.campaign.scenes import firing, jobs, open_jobs, passed_sites, proposals, rulings, scene_choices
from rules.campaign.setup import new_campaign, subsectors
from rules.campaign.ship import flight_buttons, flying, fuel, gm_help, hits, life_support, repairs, tows
from rules.campaign.stars import GetStarMap
from rules.campaign.teleports import teleporting
from rules.campaign.trade import markets, outfitting
from rules.campaign.transit import runs, trip_buttons, waiting
from rules.campaign.turns import suggestions
from rules.campaign.worlds import discovery
from rules.core import Tables


@dataclass(frozen=True, kw_only=True)
class Feature:
    choices: Sequence[ChoiceType[Any]] = ()
    # The moves that a `TryInstead` can name, for the button under a refusal.
    alternatives: Mapping[str, Callable[[Play, str], None]] = field(default_factory=dict)
    # The commands that can be a decision or a large payment, by the name under which a suggestion stores them.
    commands: Mapping[str, Callable[..., None]] = field(default_factory=dict)
    # Each of these gives one row of buttons on the GM's screen.
    gm_buttons: Sequence[Callable[[State], Iterable[GmButton]]] = ()
    # Each of these gives lines that tell the GM what is waiting for them.
    agenda: Sequence[Callable[[State], Iterable[str]]] = ()
    # Takes `(state, played, setup)`. It repairs `state`, which undo made from the play and set-up of the other two.
    after_undo: Callable[[State, State, State], None] | None = None
    # Removes from a state whatever belongs to players who are no longer in its crew.
    drop_departed: Callable[[State], None] | None = None


# The GM's screen shows the features' buttons and agenda lines in this order.
FEATURES = {
    "setup": Feature(gm_buttons=[new_campaign.gm_buttons, subsectors.gm_buttons]),
    "worlds": Feature(after_undo=discovery.after_undo),
    "crew": Feature(after_undo=roster.after_undo),
    "cargo": Feature(commands={"purse": purse.adjust}),
    "trade": Feature(commands={"sell": markets.sell}, after_undo=outfitting.after_undo),
    "transit": Feature(
        alternatives=trip_buttons.ALTERNATIVES, commands={"wait": waiting.wait}, after_undo=runs.after_undo
    ),
    "party": Feature(after_undo=vehicles.after_undo),
    "navigation": Feature(choices=[wayfinding.FORK], alternatives=courses.ALTERNATIVES),
    "teleports": Feature(choices=[teleporting.DISASTER]),
    "going": Feature(choices=[dead_ends.DEAD_END]),
    "jumps": Feature(
        choices=[starfalls.MISJUMP, drills.MISHAPS],
        commands={"drill": drills.drill, "starfall": starfalls.starfall},
        gm_buttons=[starfalls.gm_buttons],
        agenda=[starfalls.agenda],
    ),
    "ship": Feature(
        choices=[hits.BUMP, hits.CRITICAL, life_support.LIFE_SUPPORT, tows.CASUALTY],
        alternatives=flying.ALTERNATIVES,
        commands={"takeoff": flying.takeoff, "refuel": fuel.refuel},
        gm_buttons=[gm_help.gm_buttons],
        agenda=[gm_help.agenda],
    ),
    "ice": Feature(choices=[ice_travel.GRAVE_HAZARD], gm_buttons=[regions.gm_buttons], agenda=[regions.agenda]),
    "encounters": Feature(
        choices=[find_buttons.FIND, meetings.MEETING, fights.FIGHT],
        gm_buttons=[meetings.gm_buttons, fights.amend_buttons],
        agenda=[meetings.agenda],
    ),
    "scenes": Feature(
        choices=[firing.SCENE_WAIT, scene_choices.SCENE_CHOICE],
        gm_buttons=[rulings.gm_buttons, jobs.gm_buttons, passed_sites.gm_buttons],
        agenda=[proposals.agenda, passed_sites.agenda, open_jobs.agenda],
        drop_departed=proposals.drop_departed,
    ),
    "turns": Feature(choices=[suggestions.SUGGESTION], drop_departed=suggestions.drop_departed),
    "memos": Feature(gm_buttons=[memos.gm_buttons], agenda=[memos.agenda]),
}
CHOICE_TYPES = {kind.subject: kind for feature in FEATURES.values() for kind in feature.choices}
ALTERNATIVES = {name: move for feature in FEATURES.values() for name, move in feature.alternatives.items()}
COMMANDS = {name: move for feature in FEATURES.values() for name, move in feature.commands.items()}

ButtonSource = Callable[[PublicState, Tables, GetStarMap], Iterable[Button]]
# The players' buttons, in the order in which a card shows them. A full card leaves off the last.
BUTTON_SOURCES: Sequence[ButtonSource] = (
    signals.buttons,
    advice.buttons,
    trip_buttons.go_on_buttons,
    find_buttons.buttons,
    courses.buttons,
    trip_buttons.buttons,
    teleporting.buttons,
    markets.buttons,
    destinations.buttons,
    boards.buttons,
    leads.buttons,
    where_to.buttons,
    markets.loot_buttons,
    trip_estimates.buttons,
    fuel.buttons,
    flight_buttons.buttons,
    trip_buttons.free_travel_buttons,
    vehicles.buttons,
    cruises.buttons,
    jumping.buttons,
    biology.buttons,
    repairs.buttons,
    tows.buttons,
    seeking.buttons,
    waiting.buttons,
    outfitting.buttons,
    jobs.buttons,
)


def drop_departed(state: State) -> None:
    """Remove whatever belongs to players who have left the crew, as after a move, an undo or `/me forget`."""
    for feature in FEATURES.values():
        if feature.drop_departed:
            feature.drop_departed(state)
