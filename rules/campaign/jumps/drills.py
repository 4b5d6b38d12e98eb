"""Spike drills, the jumps of Stars Without Number.

A drill's range in hexes is the star drive's rating. Each level of "trim" makes a drill faster and harder. A failed
roll brings two or three mishaps, which the navigator picks. A natural 2 brings all six.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, GmButton, MenuOption, Owner, Play, PublicState, State
from rules.campaign.crew.duty import who_rolls
from rules.campaign.crew.state import Member
from rules.campaign.jumps import jumping
from rules.campaign.jumps.state import JumpOutcome, MishapChoice
from rules.campaign.navigation import courses
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel
from rules.campaign.ship.checks import power_penalty
from rules.campaign.ship.state import LASTING_MISHAPS, InJump
from rules.campaign.worlds.state import LIGHT_YEARS_PER_HEX
from rules.core import Refusal, Tables, bold, count_of, d, duration, join_words, percent
from rules.systems.navigate.starfall import Starrise
from rules.systems.spike import book as spike
from rules.systems.spike.drill import EFFECTS, PICKABLE, Drill, Mishap, Style
from rules.systems.spike.skills import SWN_INTELLIGENCE, SWN_NAVIGATION

MAX_HEXES = MAX_TRIM = 100
_MILDEST = (Mishap.TWICE_AS_LONG, Mishap.COMPUTERS_DOWN, Mishap.OFF_COURSE)  # None of these stops the ship.
_OPTIONS = tuple(MenuOption(mishap, mishap.words.capitalize(), EFFECTS[mishap].capitalize()) for mishap in PICKABLE)
_HEX_DIRECTIONS = (
    "coreward",
    "coreward and trailing",
    "rimward and trailing",
    "rimward",
    "rimward and spinward",
    "coreward and spinward",
)


def drill(
    play: Play, to: str | int, hexes: int | None = None, trim: int = 0, uncharted: bool = False, old_charts: int = 0
) -> None:
    """Begin a spike drill to a world, given by its name or id.

    `hexes` is needed only if no map gives the distance. `uncharted` and `old_charts` add to the difficulty.
    """
    target, distance = jumping.begin_jump(play, Jumps.DRILL, to, hexes)
    hexes = int(distance)
    if play.settings.drill is Style.SIMPLE and (uncharted or old_charts):
        raise Refusal(
            "Charts make no difference under this campaign's rules. Leave out `uncharted` and `old_charts`, or ask the "
            "GM for `/campaign set drill:written`."
        )
    if old_charts:
        play.report_declared(f"+{old_charts} for old charts")
    plan = Drill(play.settings.drill, play.ship.spike_drive_now, hexes, trim, uncharted, old_charts)
    scores = courses.drill_scores(play.public, play.tables)
    plan.check(scores)
    fuel.require_loads(play.public, hexes)
    play.secret.landfall = JumpOutcome(target.chart.id, Starrise())  # On target, unless a mishap changes it.
    minutes = plan.minutes(play.settings.drill_days)
    play.ship.berth = InJump(target.chart.name, minutes, drilling=True, to_id=target.chart.id)
    play.title(f"{play.word('Drill')} to {target.chart.name}")
    kind = f"hurried {play.word('drill')}" if trim else play.word("drill")
    summary = f"The {kind} of {count_of(hexes, 'hex', 'hexes')} should take {bold(duration(minutes))}"
    penalty = power_penalty(play.public, play.tables)
    if plan.difficulty is None:
        play.narrate(f"{summary}, and is too short to go wrong.")
    else:
        play.narrate(f"{summary}, and is {percent(scores.chance(plan.difficulty, penalty))} safe.")
    fuel.burn(play, hexes, target)
    if plan.difficulty is not None:
        _resolve_roll(play, scores.mishaps(play, plan.difficulty, penalty))


def odds(public: PublicState, tables: Tables, hexes: int, trim: int = 0) -> tuple[int, float]:
    """Return the minutes that a drill would take, and the chance that it has no mishap."""
    plan = Drill(public.settings.drill, public.ship.spike_drive_now, hexes, trim)
    chance = courses.drill_scores(public, tables).chance(plan.difficulty, power_penalty(public, tables))
    return plan.minutes(public.settings.drill_days), chance


def _resolve_roll(play: Play, mishap_count: int) -> None:
    if not mishap_count:
        play.narrate(f"{who_rolls(play.public, SWN_NAVIGATION, SWN_INTELLIGENCE)} keeps the ship on course.")
    elif mishap_count == len(Mishap):
        play.report(f"{bold('Snake eyes.')} The dice show two ones, so everything that can go wrong does.")
        _apply_mishaps(play, *Mishap)
    else:
        play.report(f"The {play.word('drill')} goes wrong, and the ship will suffer {mishap_count} mishaps.")
        play.ask(MishapChoice(mishap_count))


def _apply_mishaps(play: Play, *picked: str) -> None:
    jump = play.ship.berth
    assert isinstance(jump, InJump)
    for mishap in (mishap for mishap in Mishap if mishap in picked):
        effect = EFFECTS[mishap]
        if mishap in LASTING_MISHAPS:
            play.ship.faults[mishap] = 1
        elif mishap is Mishap.OFF_COURSE:
            _go_off_course(play)
        else:  # Mishap.TWICE_AS_LONG
            play.ship.berth = replace(jump, minutes=2 * jump.minutes)
            effect += f", to {duration(2 * jump.minutes)}"
        play.report(f"{bold(mishap.words.capitalize())}: {effect}.")


def _go_off_course(play: Play) -> None:
    """Secretly divert the drill to a random world in range. If there is none, end it a hex from its target."""
    outcome = play.secret.landfall  # where the jump will end
    assert outcome
    nearby = [world.chart for world in play.atlas.near(play.world, play.ship.spike_drive_now)]
    target = play.world_by_id(outcome.world_id).chart
    candidates = [chart for chart in nearby if chart.hexes_to(play.world) and chart.hexes_to(target) != 0]
    sides = len(candidates) or len(_HEX_DIRECTIONS)
    throw = play.roll(spike.OFF_COURSE, d(sides))
    if candidates:
        outcome.world_id = candidates[throw.total - 1].id
        result = candidates[throw.total - 1].label
    else:
        outcome.starrise = Starrise(light_years=LIGHT_YEARS_PER_HEX, direction=_HEX_DIRECTIONS[throw.total - 1])
        result = f"one hex {outcome.starrise.direction} of {target.name}"
    play.working(throw, f"Off course, d{sides}", f" → {result}")


def _apply_mildest(play: Play, mishaps: MishapChoice) -> None:
    _apply_mishaps(play, *_MILDEST[: mishaps.count])


def _crew_buttons(public: PublicState, tables: Tables, mishaps: MishapChoice) -> Iterator[Button]:
    mildest = join_words(mishap.words for mishap in _MILDEST[: mishaps.count])
    move = partial(_apply_mildest, mishaps=mishaps)
    yield Button("mildest", "Take the mildest", move, Emphasis.HIGHLIGHT, terms=(mildest,))
    yield Button("pick", f"Pick {mishaps.count} mishaps", _apply_mishaps, options=_OPTIONS, picks=mishaps.count)


def _gm_buttons(state: State, mishaps: MishapChoice) -> Iterator[GmButton]:
    if any(choice.subject == mishaps and choice.owner is Owner.GM for choice in state.public.choices):
        yield GmButton("rule", f"Pick {mishaps.count} mishaps", _apply_mishaps, options=_OPTIONS, picks=mishaps.count)


def _pass_to_gm(play: Play, mishaps: MishapChoice) -> None:
    play.ask(mishaps, Owner.GM)


def _navigator(public: PublicState, mishaps: MishapChoice) -> Member:
    return who_rolls(public, SWN_NAVIGATION, SWN_INTELLIGENCE)


MISHAPS = ChoiceType(
    MishapChoice,
    _crew_buttons,
    _gm_buttons,
    apply_default=_pass_to_gm,
    holder=_navigator,
    apply_gm_default=_apply_mildest,
)
