"""Hits on the ship, and their repair."""

from functools import partial

from rules.campaign.action import Button, ChoiceType, Emphasis, MenuOption
from rules.campaign.choice import Blocks, Owner
from rules.campaign.crew.state import Skill
from rules.campaign.party import vehicles
from rules.campaign.play import Play
from rules.campaign.ship.state import Bump, Critical, Landed
from rules.campaign.state import Public, State
from rules.core.text import strong
from rules.systems.starflight.grid import Point
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Component


def take_hit(play: Play, lifting_from: Point | None = None) -> None:
    pilot = play.crew.pilot
    components = landing_throws.roll_hit(play, play.ship.craft, max(0, pilot[Skill.PILOT]) if play.settings.bump else 0)
    if len(components) == 1:
        _hit(play, components[0], lifting_from)
        return
    play.report(f"The roll is a {strong(components[0].label)} hit, but {pilot} can spare that and take another.")
    bump = Bump(tuple(components), lifting_from)
    play.ask(bump, Owner.PILOT, "pick where the hit lands", f"the roll stands: {components[0].label}", Blocks.SHIP)


def _hit(play: Play, component: Component, lifting_from: Point | None) -> None:
    if component is Component.CRITICAL:
        play.secret.critical = landing_throws.roll_critical(play, play.ship.craft)
        play.report(f"It is a {strong('Critical')} hit. Alarms sound all through the ship.")
        play.ask(Critical(lifting_from), Owner.GM, "rule on the critical hit", blocks=Blocks.SHIP)
        return
    play.ship.add_fault(component)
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
        case Component.DRIVE:
            return "The craft cannot fly until it is repaired."
        case Component.EXPLODE:
            return "What is left of it, and of the crew, is for the GM to say."
    return "What that costs the crew is the GM's to play out."


def _bumps(public: Public, bump: Bump) -> list[Button]:
    return [
        Button(
            component,
            f"{component.label} hit{' (as rolled)' * rolled}",
            partial(_hit, component=component, lifting_from=bump.lifting_from),
            Emphasis.MAIN if rolled else Emphasis.PLAIN,
        )
        for component, rolled in ((component, component is bump.components[0]) for component in bump.components)
    ]


def _rule_critical(play: Play, picked: str, critical: Critical) -> None:
    play.secret.critical = None
    if picked == "none":
        play.report("The alarms die away. The critical hit has done no lasting harm.")
    else:
        _hit(play, Component(picked), critical.lifting_from)


def _critical_rulings(state: State, critical: Critical) -> list[Button]:
    rolled, rule = state.secret.critical or Component.HULL, partial(_rule_critical, critical=critical)
    rows = (*book.CRITICALS.rows, *book.HITS.rows)
    components = dict.fromkeys(getattr(row, state.public.ship.craft) for row in rows)
    options = [MenuOption(each, each.label) for each in components if each not in (rolled, Component.CRITICAL)]
    return [
        Button("apply", f"Apply: {rolled.label}", partial(rule, picked=rolled), Emphasis.GRAVE),
        Button("change", "Or change it to…", rule, options=(*options, MenuOption("none", "No lasting harm"))),
    ]


BUMP = ChoiceType[Bump](_bumps, lapse=lambda play, bump: _hit(play, bump.components[0], bump.lifting_from))
CRITICAL = ChoiceType(rulings=_critical_rulings)
