"""Starfalls, the jumps of the d20 navigation rules.

A starfall has no limit of range. A secret Astrogation check against a difficulty class (DC) decides the "starrise",
which is where the ship comes out. If the check misses by 10 or more, that is a misjump, and the GM decides.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import ChoiceType, Emphasis, FormField, GmButton, Play, PublicState, State
from rules.campaign.crew.duty import who_rolls
from rules.campaign.jumps import jumping
from rules.campaign.jumps.state import JumpOutcome, Misjump
from rules.campaign.navigation import courses
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel
from rules.campaign.ship.checks import computers_are_down
from rules.campaign.ship.state import InDeepSpace, InJump
from rules.core import HOUR, PROSE_LENGTH, Tables, bold, duration, number_text, percent, prose
from rules.core.quantities import LIGHT_YEARS
from rules.systems.navigate import book as navigate
from rules.systems.navigate.course import Take
from rules.systems.navigate.skills import GUIDE, NAVIGATE
from rules.systems.navigate.starfall import WORST_MISS_IN_SYSTEM, Plotting, Starrise, roll_starrise

MAX_LIGHT_YEARS = 100_000


def _route_key(public: PublicState, *ends: int) -> tuple[int, int] | None:
    """Return the pair of world ids under which `Ship.routes` stores a route, or None for a jump from deep space."""
    return None if isinstance(public.ship.berth, InDeepSpace) else (min(ends), max(ends))


def has_computer(public: PublicState) -> bool:
    return public.ship.computer and not computers_are_down(public)


def _dc(tables: Tables, plotting: Plotting) -> int:
    return sum(number for _, number in plotting.dc_parts(tables))


def usual_dc(public: PublicState, tables: Tables, from_id: int, to_id: int, light_years: float) -> int:
    """Return the DC of a starfall with no interference and no rush."""
    is_familiar = _route_key(public, from_id, to_id) in public.ship.routes
    return _dc(tables, Plotting(light_years, is_familiar, has_computer(public), interference=False, rush=0))


def odds(public: PublicState, tables: Tables, dc: int) -> tuple[int, float]:
    """Return the minutes that a starfall takes once it is plotted, and the chance that it ends in the right system."""
    minutes = public.settings.starfall_hours * HOUR
    return minutes, courses.navigator_scores(public, tables).chance(dc - WORST_MISS_IN_SYSTEM)


def starfall(
    play: Play,
    to: str | int,
    light_years: float | None = None,
    familiar: bool | None = None,
    interference: bool = False,
    rush: int = 0,
    take: Take = None,
) -> None:
    """Plot and begin a starfall to a world, given by its name or id. Each level of `rush` is faster and harder.

    `light_years` and `familiar` are worked out unless they are given. `take` is a number to use in place of the d20.
    """
    play.require_advance()
    target, light_years = jumping.begin_jump(play, Jumps.STARFALL, to, light_years)
    route = _route_key(play.public, play.world.id, target.chart.id)
    if familiar is None:
        familiar = route in play.ship.routes
    else:
        play.report_declared("a familiar route" if familiar else "an unfamiliar route")
    plotting = Plotting(light_years, familiar, has_computer(play.public), interference, rush)
    parts = plotting.dc_parts(play.tables)
    dc = _dc(play.tables, plotting)
    scores = courses.navigator_scores(play.public, play.tables)
    taken_face = scores.taking(take, dc - WORST_MISS_IN_SYSTEM)
    if not scores.is_sure(taken_face, dc):
        play.small_print(f"Course DC {dc}: {' + '.join(f'{number} ({name})' for name, number in parts)}")
    plot_time, plot_minutes = plotting.roll_time(play)
    margin = scores.margin(play, navigate.ASTROGATION, "Astrogation", dc, taken_face)
    starrise = roll_starrise(play, margin)
    result = f"The ship will emerge {starrise}." if starrise else "You decide where the ship comes out."
    verdict = f"misses by {-margin}" if margin < 0 else f"succeeds by {margin}"
    play.whisper(f"The check {verdict if margin else 'only just succeeds'}. {result}")
    time_passing.advance(play, plot_minutes)
    play.secret.landfall = JumpOutcome(target.chart.id, starrise, route)  # where the jump will end
    minutes = play.settings.starfall_hours * HOUR
    play.ship.berth = InJump(target.chart.name, minutes, drilling=False, to_id=target.chart.id)
    play.title(f"{play.word('Starfall')} to {target.chart.name}")
    plotter = who_rolls(play.public, NAVIGATE, GUIDE)
    play.report(f"{plotter} spends {plot_time} plotting a course of {number_text(light_years)} LY, and the ship jumps.")
    summary = f"The {play.word('starfall')} takes {bold(duration(minutes))}"
    if taken_face:
        play.narrate(f"{summary}.")
    else:
        safety = percent(scores.chance(dc - WORST_MISS_IN_SYSTEM))
        play.narrate(f"{summary}, and is {safety} safe. Nobody will know how good the course was until it ends.")
    fuel.burn(play, 1, target)


def _place_ship(play: Play, world: str, light_years: str, story: str, *, arriving: bool) -> None:
    """Record where the GM says that a misjump ends. If the ship is `arriving` now, put it there at once."""
    outcome = play.secret.landfall
    assert outcome
    distance = LIGHT_YEARS.read(light_years, "The distance", 0, MAX_LIGHT_YEARS)
    if world.strip():
        outcome.world_id = play.find_world(world).chart.id
    outcome.starrise = Starrise(light_years=distance)
    outcome.route = None
    outcome.story = prose(story)
    if arriving:
        jumping.emerge(play, outcome, outcome.starrise)
    else:
        world_name = play.world_by_id(outcome.world_id).chart.name
        play.whisper(f"The jump will end at {world_name}, {outcome.starrise}. Players learn this when it does.")


def _misjump_buttons(key: str, *, arriving: bool) -> list[GmButton]:
    form = (
        FormField("Nearest world", hint="Leave empty for the one they aimed at", required=False),
        FormField("Light years from it", "50", "0 puts the ship in orbit"),
        FormField("What the crew sees", required=False, length=PROSE_LENGTH),
    )
    return [
        GmButton(key, "Say where the ship comes out", partial(_place_ship, arriving=arriving), Emphasis.HIGHLIGHT, form)
    ]


def gm_buttons(state: State) -> list[GmButton]:
    """Return the button with which the GM can decide a misjump early, before the players know of it."""
    outcome = state.secret.landfall
    is_undecided = outcome and not outcome.starrise and not state.public.find_choice(Misjump)
    return _misjump_buttons(f"misjump{state.public.beat}", arriving=False) if is_undecided else []


def _emerge_off_course(play: Play, misjump: Misjump) -> None:
    """End a misjump that the GM has not decided, by treating it as the smallest miss that ends in deep space."""
    outcome = play.secret.landfall
    starrise = roll_starrise(play, -WORST_MISS_IN_SYSTEM - 1)
    assert outcome and starrise
    jumping.emerge(play, outcome, starrise)


MISJUMP = ChoiceType(
    Misjump, gm_buttons=lambda state, misjump: _misjump_buttons("rule", arriving=True), apply_default=_emerge_off_course
)


def agenda(state: State) -> Iterator[str]:
    """Yield a reminder of a misjump that the GM has yet to decide."""
    if gm_buttons(state):
        yield f"{bold('The jump has gone badly off course.')} Say where the ship comes out. Players do not know yet."
