"""Hazards, each only where the ground can hold it."""

from typing import NamedTuple

from rules.core import Referee
from rules.systems.iceworld import book
from rules.systems.iceworld.book import Depth, Gait, Hazard, Local
from rules.systems.iceworld.ground import Ground, Region


class Telling(NamedTuple):
    avoided: str
    met: str


TELLINGS = {
    Hazard.HIDDEN_OBSTACLE: Telling(
        "A swell in the snow gives away a hidden obstacle, just in time.",
        "The party runs straight into an obstacle hidden under the snow.",
    ),
    Hazard.BOG: Telling(
        "The thawed tundra turns to bog ahead, and the party picks a dry line through.",
        "The thawed tundra gives way, and the party sinks into a bog.",
    ),
    Hazard.AVALANCHE: Telling(
        "The snow above looks ready to slide, so the party holds back and watches an avalanche go by.",
        "A crack runs across the slope above, and an avalanche comes down on the party.",
    ),
    Hazard.THIN_ICE: Telling(
        "A dark patch marks thin ice, and the party skirts it.",
        "Thin ice sags and breaks under the party, with black water below.",
    ),
    Hazard.POLYNYA: Telling(
        "Rising mist warns of open water, and the party gets clear before the ice splits.",
        "The ice splits, and a stretch of open water (a polynya) cuts the party off.",
    ),
    Hazard.BREAKING_SHELF: Telling(
        "Fresh cracks show where the shelf ice is breaking, and the party keeps well back from them.",
        "The edge of the shelf ice breaks away, with the party on it.",
    ),
}


def can_occur(hazard: Hazard, ground: Ground, region: Region) -> bool:
    """Whether the text allows this hazard here."""
    snowbound = ground.depth in (Depth.SHALLOW, Depth.DEEP)
    match hazard:
        case Hazard.HIDDEN_OBSTACLE:
            return ground.depth is Depth.DEEP or (snowbound and ground.local in (Local.RUGGED, Local.MOUNTAINOUS))
        case Hazard.AVALANCHE:
            return snowbound
        case Hazard.BOG:
            return region.thaws
        case Hazard.POLYNYA | Hazard.THIN_ICE:
            return not region.is_airless
    return hazard is not Hazard.NONE


def roll_hazard(referee: Referee, ground: Ground, gait: Gait, region: Region) -> book.HazardEffect | None:
    """Roll for a hazard, and return its effect if there is one."""
    throw = referee.roll(book.ICE_HAZARD)
    effect = referee.look_up(book.HAZARD_EFFECTS, referee.look_up(book.HAZARD_ODDS, ground.local, throw.total).hazard)
    exposed = {Gait.HOVERCRAFT: effect.hovercraft, Gait.BOATS: effect.boats}.get(gait, True)
    strikes = exposed and can_occur(effect.hazard, ground, region)
    referee.working(throw, "Ice hazard", f" → {effect.hazard.words if strikes else 'none'}")
    return effect if strikes else None
