"""What the two kinds of jump between stars, starfalls and spike drills, have in common: leaving and arriving.

Where a jump will end is rolled when it begins, and kept in `secret.landfall` until the ship arrives. A `Starrise` says
how far from the world the ship comes out.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, Needs, Play, PublicState
from rules.campaign.jumps.state import JumpOutcome, Misjump
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import flying, fuel
from rules.campaign.ship.checks import require_aboard, require_navigation, require_ready_at, require_star_drive
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import LIGHT_YEARS_PER_HEX, World, light_years_to_hexes
from rules.core import NotNow, Refusal, Tables, bold, count_of, duration, number_text
from rules.systems.navigate.starfall import Starrise


def _require_ready(public: PublicState, kind: Jumps) -> None:
    if public.settings.jumps not in (kind, Jumps.BOTH):
        raise Refusal(f"Ships in this campaign jump with `/jump {public.settings.jumps}`.")
    require_ready_at(public, InOrbit, InSystem, InDeepSpace)
    require_aboard(public)
    require_navigation(public)
    require_star_drive(public)
    fuel.require_loads(public)


JUMP_NEEDS = {kind: Needs(partial(_require_ready, kind=kind)) for kind in (Jumps.STARFALL, Jumps.DRILL)}


def light_years_to(public: PublicState, hexes: int) -> float:
    """Return the length of a jump of this many hexes, plus any distance that the ship is out in deep space."""
    return round(hexes * LIGHT_YEARS_PER_HEX + public.ship.light_years_adrift, 2)


def begin_jump(play: Play, kind: Jumps, to: str | int, declared_distance: float | None) -> tuple[World, float]:
    """Check that the ship can jump to a world, and return that world and its distance.

    A drill's distance is in hexes, and a starfall's in light years. It comes from the map unless it is declared.
    """
    play.advance_story(JUMP_NEEDS[kind])
    target = play.find_world(to) if isinstance(to, str) else play.known_world(to)
    name = target.chart.name
    hexes = 0 if target.chart.id == play.world.id else play.world.hexes_to(target.chart)
    if hexes == 0 and not play.ship.light_years_adrift:
        raise Refusal(f"The ship is already in the system of {name}. To fly within a system, use `/navigate cruise`.")
    flying.decide_if_leaving(play, f"Jump to {name}")
    discovery.reveal_world(play, target)
    light_years = None if hexes is None else light_years_to(play.public, hexes)
    if declared_distance is not None:
        if not play.actor.is_gm:
            _require_possible_distance(play, kind, name, declared_distance, light_years)
        play.report_declared(_describe_distance(kind, declared_distance))
        return target, declared_distance
    if light_years is None:
        example = "hexes:1" if kind is Jumps.DRILL else "light_years:20"
        raise Refusal(f"{name} is not on the same map as the ship, so give its distance, like `{example}`.")
    return target, light_years_to_hexes(light_years) if kind is Jumps.DRILL else light_years


def _describe_distance(kind: Jumps, distance: float) -> str:
    return count_of(int(distance), "hex", "hexes") if kind is Jumps.DRILL else f"{number_text(distance)} LY"


def _require_possible_distance(play: Play, kind: Jumps, name: str, declared: float, mapped_ly: float | None) -> None:
    """Refuse a declared distance that differs from the map's. With no map, it must at least get out of deep space."""
    light_years = mapped_ly or play.ship.light_years_adrift
    expected = light_years_to_hexes(light_years) if kind is Jumps.DRILL else light_years
    expected_text = _describe_distance(kind, expected)
    if mapped_ly and round(declared, 1) != round(expected, 1):
        raise Refusal(f"The map puts {name} {expected_text} away, and only a GM can give another distance.")
    if not mapped_ly and declared < expected:
        raise Refusal(f"The ship is {expected_text} from any system, so {name} is at least that far.")


def _require_in_jump(public: PublicState) -> None:
    if not isinstance(public.ship.berth, InJump):
        raise NotNow("The ship is not in a jump.")


ARRIVE_NEEDS = Needs(_require_in_jump, clock=True)


def arrive(play: Play) -> None:
    """End the jump, or ask the GM where it ends if the dice have left that open."""
    play.advance_story(ARRIVE_NEEDS)
    outcome = play.secret.landfall
    assert outcome
    if outcome.starrise is None:
        play.title("Something is wrong")
        play.announce("The ship comes out of its jump, and these are not the stars that anyone expected.")
        play.ask(Misjump())
    else:
        emerge(play, outcome, outcome.starrise)


def emerge(play: Play, outcome: JumpOutcome, starrise: Starrise) -> None:
    """Pass the rest of the jump's time, and put the ship where the jump ends."""
    jump = play.ship.berth
    assert isinstance(jump, InJump)
    play.secret.landfall = None
    time_passing.advance(play, max(0, jump.minutes_left))
    discovery.enter_world(play, play.world_by_id(outcome.world_id))
    name = play.world.name
    opening = f"After {duration(jump.minutes)}, {play.ship.subject} emerges"
    if starrise.light_years:
        play.ship.berth = InDeepSpace(starrise.light_years)
        play.title("Deep space")
        play.announce(f"{opening} {bold(starrise)}. It will take another jump to reach {name}.")
    else:
        play.ship.berth = InSystem(starrise.au) if starrise.au else InOrbit()
        play.title(f"Arrival at {name}")
        instead = f", not {jump.to}" if jump.to_id not in (None, play.world.id) else ""
        play.announce(f"{opening} {bold(starrise if starrise.au else f'in orbit of {name}')}{instead}.")
        play.emergence = play.notes[-1]
        if outcome.route and outcome.route not in play.ship.routes:
            play.ship.routes.append(outcome.route)
    if outcome.story:
        play.tell(outcome.story)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to end the jump. With a destination it stays off the card, since the next leg ends the jump."""
    if ARRIVE_NEEDS.are_met(public):
        yield Button("arrive", "Arrive", arrive, Emphasis.SECONDARY if public.destination else Emphasis.HIGHLIGHT)
