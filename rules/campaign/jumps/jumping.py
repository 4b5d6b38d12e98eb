"""What both kinds of jump share: leaving, and arriving. Where a jump ends is secret until then."""

from rules.campaign.choice import Owner
from rules.campaign.jumps.state import Landfall, Misjump
from rules.campaign.navigation import courses
from rules.campaign.play import NotNow, Play
from rules.campaign.ship import flying
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem
from rules.campaign.worlds.state import LIGHT_YEARS_A_HEX, World
from rules.core.figures import duration
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.systems.navigate.starfall import Starrise


def prepare(play: Play, to: str) -> tuple[World, float | None]:
    """The target, and how many light years off it is if the map can say."""
    play.move_on(flying=True)
    flying.require_berth(play, InOrbit, InSystem, InDeepSpace)
    flying.require_aboard(play)
    courses.require_navigation(play)
    if not play.ship.star_drive_now:
        raise NotNow("The ship has no working star drive. `/ship repair` gets a quote for the work.")
    target, berth = play.find_world(to), play.ship.berth
    hexes = 0 if target.chart.id == play.world.id else play.world.hexes_to(target.chart)
    adrift = berth.light_years if isinstance(berth, InDeepSpace) else 0
    if hexes == 0 and not adrift:
        raise Refusal(f"The ship is already in the system of {target.chart.name}. `/navigate cruise` gets about in it.")
    play.reveal(target)
    return target, None if hexes is None else round(hexes * LIGHT_YEARS_A_HEX + adrift, 2)


def unmapped(target: World, example: str) -> Refusal:
    return Refusal(f"No one map has both this world and {target.chart.name}. Give the distance, like `{example}`.")


def arrive(play: Play) -> None:
    play.require_advance()
    play.move_on()
    if play.secret.landfall is None:
        raise NotNow("The ship is not in a jump. `/jump starfall` or `/jump drill` begins one.")
    if play.secret.landfall.starrise is None:
        play.title("Something is wrong")
        play.report("Starrise comes, and these are not the stars that anyone expected.")
        play.ask(Misjump(), Owner.GM, "say where the ship has come out")
    else:
        come_out(play, play.secret.landfall, play.secret.landfall.starrise)


def come_out(play: Play, landfall: Landfall, starrise: Starrise) -> None:
    jump = play.ship.berth
    assert isinstance(jump, InJump)
    play.secret.landfall = None
    play.public.clock += max(0, jump.minutes - jump.waited)
    play.enter(play.world_by_id(landfall.world_id))
    name, opening = play.world.name, f"After {duration(jump.minutes)}, {play.ship.subject} emerges"
    if starrise.light_years:
        play.ship.berth = InDeepSpace(starrise.light_years)
        play.title("Deep space")
        play.report(f"{opening} {strong(starrise)}. It will take another jump to reach {name}.")
    else:
        play.ship.berth = InSystem(starrise.au) if starrise.au else InOrbit()
        play.title(f"Arrival at {name}")
        instead = f", not {jump.to}" if name != jump.to else ""
        play.report(f"{opening} {strong(starrise if starrise.au else f'in orbit of {name}')}{instead}.")
        if landfall.route and landfall.route not in play.ship.routes:
            play.ship.routes.append(landfall.route)
    if landfall.story:
        play.report(landfall.story)
