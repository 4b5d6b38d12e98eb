"""Hits on the ship, the pilot's bump, and the GM's ruling on a critical one."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, GmButton, MenuOption, Play, Public, State
from rules.campaign.crew.state import Member
from rules.campaign.party import vehicles
from rules.campaign.ship.state import Bump, Critical, Landed, Ship
from rules.core import Tables, strong
from rules.systems.starflight.grid import Point
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Component
from rules.systems.traveller.skills import PILOT

_GROUNDS, _STRANDS = "grounds the ship", "no more jumps"


def take_hit(play: Play, pilot: Member, lifting_from: Point | None = None) -> None:
    """Roll where a hit lands, and let the pilot bump it if they can."""
    components = landing_throws.roll_hit(play, play.ship.craft, max(0, pilot[PILOT]) if play.settings.bump else 0)
    if len(components) == 1:
        _hit(play, components[0], lifting_from)
        return
    play.report(f"The roll is a {strong(components[0].label)} hit, but {pilot} can spare that and take another.")
    play.ask(Bump(tuple(components), lifting_from, pilot.aboard))


def _hit(play: Play, component: Component, lifting_from: Point | None) -> None:
    if component is Component.CRITICAL:
        play.secret.critical = landing_throws.roll_critical(play, play.ship.craft)
        play.report(f"It is a {strong('Critical')} hit. Alarms sound all through the ship.")
        play.ask(Critical(lifting_from))
        return
    play.ship.add_fault(component)
    play.ship.add_fuel(-1 if component is Component.FUEL else 0)
    headline = "The ship explodes." if component is Component.EXPLODE else f"{component.label} hit."
    play.report(f"{strong(headline)} {_effect(play, component)}")
    if lifting_from and not play.ship.has_thrust:
        play.ship.berth = Landed(lifting_from)
        if play.party.at is None:
            play.party.set_down(lifting_from)
        vehicles.reunite(play)
        play.report(f"With no working drive, {play.ship.subject} stays on the ground at {lifting_from}.")


def _effect(play: Play, component: Component) -> str:
    match component:
        case Component.HULL:
            air, meaning = play.world.uwp.air
            air = air if air == "no" else f"{'an' if air[0] in 'aeiou' else 'a'} {air}"
            return (
                f"The ship decompresses. There is {air} atmosphere outside: {meaning}. Landing and take-off are at −1."
            )
        case Component.MANEUVER:
            return f"The M-drive is down to {play.ship.m_drive_now}."
        case Component.JUMP:
            return f"The star drive is down to {play.ship.star_drive_now}."
        case Component.FUEL if play.ship.fuel_tank:
            return "A load of fuel is spilled."
        case Component.DRIVE:
            return "The craft cannot fly until it is repaired."
        case Component.EXPLODE:
            return "What is left of it, and of the crew, is for the GM to say."
    return "What that costs the crew is the GM's to play out."


def _cost(ship: Ship, component: Component) -> str:
    """What taking this hit would do, where that is more than a repair bill."""
    if component is Component.DRIVE or (component is Component.MANEUVER and ship.m_drive_now <= 1):
        return _GROUNDS
    if component is Component.JUMP:
        return _STRANDS if ship.star_drive_now <= 1 else "shorter jumps"
    costs = {Component.HULL: "−1 to fly", Component.MANEUVER: "−1 to take off", Component.CRITICAL: "the GM rules"}
    return "spills a load" if component is Component.FUEL and ship.fuel_tank else costs.get(component, "")


def _bumps(public: Public, tables: Tables, bump: Bump) -> Iterator[Button]:
    for component in bump.components:
        cost = _cost(public.ship, component)
        notes = ", ".join(filter(None, ("as rolled" if component is bump.components[0] else "", cost)))
        emphasis = Emphasis.GRAVE if cost in (_GROUNDS, _STRANDS) else Emphasis.PLAIN
        hit = partial(_hit, component=component, lifting_from=bump.lifting_from)
        yield Button(component, f"Take the {component.label} hit{f' ({notes})' if notes else ''}", hit, emphasis)


def _rule_critical(play: Play, picked: str, critical: Critical) -> None:
    play.secret.critical = None
    if picked == "none":
        play.report("The alarms die away. The critical hit has done no lasting harm.")
    else:
        _hit(play, Component(picked), critical.lifting_from)


def _critical_rulings(state: State, critical: Critical) -> list[GmButton]:
    rolled, rule = state.secret.critical or Component.HULL, partial(_rule_critical, critical=critical)
    rows = (*book.CRITICALS.rows, *book.HITS.rows)
    components = dict.fromkeys(getattr(row, state.public.ship.craft) for row in rows)
    options = [MenuOption(each, each.label) for each in components if each not in (rolled, Component.CRITICAL)]
    return [
        GmButton("apply", f"Apply: {rolled.label}", partial(rule, picked=rolled), Emphasis.GRAVE),
        GmButton("change", "Or change it to…", rule, options=(*options, MenuOption("none", "No lasting harm"))),
    ]


BUMP = ChoiceType(Bump, _bumps, lapse=lambda play, bump: _hit(play, bump.components[0], bump.lifting_from))
CRITICAL = ChoiceType(Critical, rulings=_critical_rulings)
