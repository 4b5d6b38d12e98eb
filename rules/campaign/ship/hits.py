"""Hits on the ship from a failed landing or take-off, by Traveller's hit tables.

A skilled pilot may "bump" a hit, swapping the row rolled for a nearby one. A critical hit waits for the GM.
`lifting_from` is the point of take-off, or None in a landing. The star, spike and jump drives are all one drive.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import (
    Button,
    ChoiceType,
    Emphasis,
    GmButton,
    MenuOption,
    Play,
    PublicState,
    State,
    memos,
)
from rules.campaign.book import Figure, house_figure
from rules.campaign.cargo import manifest
from rules.campaign.crew import health
from rules.campaign.crew.duty import crew_aboard, who_rolls
from rules.campaign.crew.state import Member
from rules.campaign.party import vehicles
from rules.campaign.ship import repairs
from rules.campaign.ship.checks import power_penalty
from rules.campaign.ship.state import Bump, CriticalHit, Landed
from rules.campaign.worlds.locations import is_with_ship
from rules.core import Tables, bold, join_first_words
from rules.systems.spike.drill import EFFECTS, Mishap
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Component, Craft
from rules.systems.traveller.skills import PILOT

# Descriptions of a hit's effect, for its button. `_SEVERITY` ranks them, and any other description ranks 1.
_BILL = "a repair bill"
_SHORTER_JUMPS = "shorter jumps"
_NO_JUMPS = "no more jumps"
_GROUNDED = "grounds the ship"
_GM_RULES = "the GM decides the damage"
_WRECKED = "wrecks the ship"
_SEVERITY = {_BILL: 0, _SHORTER_JUMPS: 2, _NO_JUMPS: 3, _GROUNDED: 4, _GM_RULES: 5, _WRECKED: 6}
_MAX_LOTS_LISTED = 4
_MAX_BUTTONS = 5


def take_hit(play: Play, pilot: Member, lifting_from: Point | None = None) -> None:
    """Roll which part is hit. Apply the hit, unless the pilot can bump it, in which case ask them."""
    components = landing_throws.roll_hit(play, play.ship.craft, max(0, pilot[PILOT]) if play.settings.bump else 0)
    if len(components) == 1:
        _apply_hit(play, components[0], lifting_from)
        return
    play.report(
        f"The ship is about to take a {bold(components[0].label)} hit, but {pilot} is skilled enough to steer "
        "the damage to another part."
    )
    play.ask(Bump(tuple(components), lifting_from, pilot.aboard))


def _apply_hit(play: Play, component: Component, lifting_from: Point | None) -> None:
    if component is Component.CRITICAL:
        play.secret.critical = landing_throws.roll_critical(play, play.ship.craft)
        play.report(f"{bold('Critical hit.')} Alarms sound all through the ship.")
        play.ask(CriticalHit(lifting_from))
        return
    if component is Component.CREW:
        play.report(bold("Crew hit."))
        health.wound_someone(play, None if is_with_ship(play.public) else crew_aboard(play.public))
        return
    play.ship.add_fault(component)
    play.ship.add_fuel(-1 if component is Component.FUEL else 0)
    headline = "The ship explodes." if component is Component.EXPLODE else f"{component.label} hit."
    description = _apply_effect(play, component) or _add_bill(play, component)
    play.announce(f"{bold(headline)} {description}")
    if lifting_from and not play.ship.has_thrust:
        play.ship.berth = Landed(lifting_from)
        if play.party.at is None:
            play.party.set_down(lifting_from)
        vehicles.unload_from_ship(play)
        play.report(f"With no working drive, {play.ship.subject} stays on the ground at {lifting_from}.")


def _hold_losses(public: PublicState, tables: Tables) -> list[Lot]:
    """Return the part of the ship's stores that a hit on the hold would destroy."""
    if not public.settings.hardship:
        return []
    percent = min(100, house_figure(tables, Figure.HOLD_LOSS_PERCENT))
    losses = [lot.part(lot.units * percent // 100) for lot in public.ship.stores if lot.kind is not FindKind.CURIO]
    return [lot for lot in losses if lot.units]


def _apply_effect(play: Play, component: Component) -> str:
    """Apply and describe a hit's effect on the game. Return an empty string if it has none."""
    match component:
        case Component.HULL:
            holes = play.ship.faults[component]
            penalty = f"Rolls to land and take off are at −{holes} until the hull is repaired."
            return f"{play.world.uwp.breach} {penalty}" if holes == 1 else penalty
        case Component.COMPUTER if play.settings.hardship and play.ship.faults[component] == 1:
            return f"The computers are down: {EFFECTS[Mishap.COMPUTERS_DOWN]}."
        case Component.POWER_PLANT if play.settings.hardship:
            return f"Rolls to take off and to jump are at −{-power_penalty(play.public, play.tables)}."
        case Component.HOLD if losses := _hold_losses(play.public, play.tables):
            manifest.take_out([(play.ship.stores, lot) for lot in losses])
            return f"The ship's stores lose {join_first_words(losses, _MAX_LOTS_LISTED)}."
        case Component.MANEUVER:
            return f"The {play.word('m-drive')}'s rating falls to {play.ship.m_drive_now}."
        case Component.JUMP:
            return f"The {play.word('star drive')}'s rating falls to {play.ship.spike_drive_now}."
        case Component.FUEL if play.ship.fuel_tank:
            return "A load of fuel is spilled."
        case Component.DRIVE:
            return "The craft cannot fly until it is repaired."
        case Component.EXPLODE:
            return "The GM will decide what is left of it, and of the crew."
    return ""


def _add_bill(play: Play, component: Component) -> str:
    """Add a repair bill for a hit that has no other effect, and return a sentence that reports the bill."""
    bill = play.ship.bills[component] = repairs.bill_for_all_hits(play, component)
    memo = f"The ship has taken a {component.label} hit. That means only a repair bill, unless you rule otherwise."
    memos.add(play, memo)
    money = bold(play.settings.money(bill))
    return f"The ship still flies, but its next class A, B or C starport will charge {money} for the repair."


def _predict_effect(public: PublicState, tables: Tables, component: Component) -> str:
    """Return a few words on what a hit would do, for its button."""
    ship = public.ship
    match component:
        case Component.DRIVE:
            return _GROUNDED
        case Component.MANEUVER:
            return _GROUNDED if ship.m_drive_now <= 1 else "−1 to take off"
        case Component.JUMP:
            return _NO_JUMPS if ship.spike_drive_now <= 1 else _SHORTER_JUMPS
        case Component.HULL:
            return "−1 to land and take off"
        case Component.CRITICAL:
            return _GM_RULES
        case Component.EXPLODE:
            return _WRECKED
        case Component.FUEL if ship.fuel_tank:
            return "spills a load of fuel"
        case Component.COMPUTER if public.settings.hardship and component not in ship.faults:
            return "−1 to land and take off, no computer"
        case Component.POWER_PLANT if public.settings.hardship:
            return f"−{house_figure(tables, Figure.POWER_PLANT_PENALTY)} to take off and to jump"
        case Component.HOLD if _hold_losses(public, tables):
            return "loses cargo"
    return _BILL


def _bump_buttons(public: PublicState, tables: Tables, bump: Bump) -> Iterator[Button]:
    """Yield a button for each hit that the pilot could take. Highlight the mildest, with ties going to the cheapest."""
    effects = {component: _predict_effect(public, tables, component) for component in bump.components}

    def harm(component: Component) -> tuple[int, int]:
        return _SEVERITY.get(effects[component], 1), repairs.price_when_new(public.ship, tables, component)

    mildest = min(bump.components, key=harm)
    is_crowded = len(effects) > _MAX_BUTTONS or len(public.choices) > 1
    menu = "Or take a different hit" if is_crowded else ""
    for component, effect in effects.items():
        terms = "as rolled" if component is bump.components[0] else "", effect
        move = partial(_apply_hit, component=component, lifting_from=bump.lifting_from)
        emphasis = Emphasis.DANGER if effect in (_GROUNDED, _NO_JUMPS, _WRECKED) else Emphasis.PLAIN
        if component is mildest:
            emphasis = Emphasis.HIGHLIGHT
        yield Button(component, f"Take the {component.label} hit", move, emphasis, menu=menu, terms=terms)


def _apply_rolled_hit(play: Play, bump: Bump) -> None:
    _apply_hit(play, bump.components[0], bump.lifting_from)


def _pilot(public: PublicState, bump: Bump) -> Member:
    return who_rolls(public, PILOT, aboard_only=bump.by_watch)  # true if a member who stayed aboard was flying


BUMP = ChoiceType(Bump, _bump_buttons, apply_default=_apply_rolled_hit, holder=_pilot)


def _resolve_critical(play: Play, picked: str, critical: CriticalHit) -> None:
    play.secret.critical = None
    if picked == "none":
        play.report("The alarms die away. The critical hit has done no lasting harm.")
    else:
        _apply_hit(play, Component(picked), critical.lifting_from)


def _critical_buttons(state: State, critical: CriticalHit) -> Iterator[GmButton]:
    rolled = state.secret.critical or Component.HULL
    resolve = partial(_resolve_critical, critical=critical)
    rows = (*book.CRITICALS.rows, *book.HITS.rows)
    components = dict.fromkeys(getattr(row, state.public.ship.craft) for row in rows)  # Each craft has a column.
    options = [MenuOption(other, other.label) for other in components if other not in (rolled, Component.CRITICAL)]
    yield GmButton("apply", f"Apply: {rolled.label}", partial(resolve, picked=rolled), Emphasis.DANGER)
    yield GmButton("change", "Or change it to…", resolve, options=(*options, MenuOption("none", "No lasting harm")))


def _downgrade_critical(play: Play, critical: CriticalHit) -> None:
    """Replace a critical hit that the GM has not answered with a hit on the weapons, which only leaves a bill."""
    mildest = Component.TURRET if play.ship.craft is Craft.STARSHIP else Component.WEAPONS
    _resolve_critical(play, mildest, critical)


CRITICAL = ChoiceType(CriticalHit, gm_buttons=_critical_buttons, apply_default=_downgrade_critical)
