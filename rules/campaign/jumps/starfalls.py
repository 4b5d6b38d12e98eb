"""Starfalls, and the GM's ruling on one that is missed by 10."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, FormField, GmButton, Play, Public, State
from rules.campaign.crew.duty import who_rolls
from rules.campaign.jumps import jumping
from rules.campaign.jumps.state import Landfall, Misjump
from rules.campaign.navigation import courses
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import damage, fuel
from rules.campaign.ship.state import InDeepSpace, InJump
from rules.core import HOUR, Tables, duration, figure, prose, strong
from rules.core.quantities import LIGHT_YEARS
from rules.systems.navigate import book as navigate
from rules.systems.navigate.course import Take
from rules.systems.navigate.skills import GUIDE, NAVIGATE
from rules.systems.navigate.starfall import Plotting, Starrise, roll_starrise

FURTHEST = 100_000


def starfall(
    play: Play,
    to: str,
    light_years: float | None = None,
    familiar: bool | None = None,
    interference: bool = False,
    rush: int = 0,
    take: Take = None,
) -> None:
    """Plot a starfall, and begin it."""
    play.require_advance()
    target, mapped = jumping.prepare(play, Jumps.STARFALL, to)
    if light_years is not None:
        least = mapped or play.ship.light_years_adrift
        jumping.require_honest(play, target, light_years, least, f"{figure(least)} LY", is_mapped=bool(mapped))
        play.declared(f"{figure(light_years)} LY")
    elif (light_years := mapped) is None:
        raise jumping.unmapped(target, "light_years:20")
    low, high = sorted((play.world.id, target.chart.id))
    route = None if isinstance(play.ship.berth, InDeepSpace) else (low, high)
    if familiar is None:
        familiar = route in play.ship.routes
    else:
        play.declared("a familiar route" if familiar else "an unfamiliar route")
    computer = play.ship.computer and not damage.computers_are_down(play.public)
    plotting = Plotting(light_years, familiar, computer, interference, rush)
    parts = plotting.dc_parts(play)
    dc = sum(number for _, number in parts)
    play.small_print(f"Astrogation DC {dc}: {' + '.join(f'{number} {name}' for name, number in parts)}")
    plot_time, plot_minutes = plotting.roll_time(play)
    margin = courses.navigator(play).margin(play, navigate.ASTROGATION, "Astrogation", dc, take)
    starrise = roll_starrise(play, margin)
    play.whisper(
        f"Margin {margin:+}. "
        + (f"The ship will starrise {starrise}." if starrise else "Where it starrises is yours to say.")
    )
    time_passing.advance(play, plot_minutes)
    play.secret.landfall = Landfall(target.chart.id, starrise, route)
    play.ship.berth = InJump(
        target.chart.name, play.settings.starfall_hours * HOUR, drilling=False, to_id=target.chart.id
    )
    play.title(f"Starfall for {target.chart.name}")
    plotter = who_rolls(play.public, NAVIGATE, GUIDE)
    play.report(
        f"{plotter} plots the {figure(light_years)} LY in {plot_time}, and the stars go out. Nobody "
        f"will know how good the course was until starrise, in {strong(duration(play.ship.berth.minutes))}."
    )
    fuel.burn(play, 1, target)


def _rule(play: Play, world: str, light_years: str, story: str, *, arriving: bool) -> None:
    landfall = play.secret.landfall
    assert landfall
    distance = LIGHT_YEARS.read(light_years, "The distance", 0, FURTHEST)
    if world.strip():
        landfall.world_id = play.find_world(world).chart.id
    landfall.starrise = Starrise(light_years=distance)
    landfall.route = None
    landfall.story = prose(story)
    if arriving:
        jumping.come_out(play, landfall, landfall.starrise)
    else:
        near = play.world_by_id(landfall.world_id).chart.name
        play.whisper(f"Settled: {landfall.starrise}, at {near}. Players learn it when the ship arrives.")


def _ruling(key: str, *, arriving: bool) -> list[GmButton]:
    form = (
        FormField("Nearest world", hint="Leave empty for the one they aimed at", required=False),
        FormField("Light years from it", "50", "0 puts the ship in orbit"),
        FormField("What the crew sees", required=False, is_prose=True),
    )
    return [GmButton(key, "Say where the ship comes out", partial(_rule, arriving=arriving), Emphasis.MAIN, form)]


def unsettled_starfall(state: State) -> list[GmButton]:
    """The GM's ruling on a starfall missed by 10, before players have found out."""
    landfall = state.secret.landfall
    public = state.public
    known = any(isinstance(choice.subject, Misjump) for choice in public.choices)
    return _ruling(f"misjump{public.beat}", arriving=False) if landfall and not landfall.starrise and not known else []


MISJUMP = ChoiceType(Misjump, rulings=lambda state, misjump: _ruling("rule", arriving=True))


def _typed(play: Play, to: str, light_years: str) -> None:
    distance = LIGHT_YEARS.read(light_years, "The distance", 0.01, FURTHEST) if light_years.strip() else None
    starfall(play, to, distance)


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Offer to plot a starfall."""
    distance = FormField("Light years", hint="From the map", required=False)
    return jumping.departure(public, Jumps.STARFALL, "Starfall…", _typed, distance)


def agenda(state: State) -> Iterator[str]:
    """A starfall that the GM has yet to place."""
    if unsettled_starfall(state):
        yield f"{strong('The starfall missed by 10 or more.')} Say where the ship comes out. Players do not know yet."
