"""The next steps that are open from where the ship and party stand."""

import zlib
from functools import partial

from rules.campaign.action import Button, Emphasis, FormField
from rules.campaign.choice import Blocks
from rules.campaign.encounters import biology, finds
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises
from rules.campaign.party import vehicles
from rules.campaign.play import Play
from rules.campaign.ship import flying
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem
from rules.campaign.state import SHIP, VEHICLE, Public
from rules.campaign.teleports import teleporting
from rules.campaign.transit import forecast, hour, runs, trips
from rules.campaign.transit.trips import Heading
from rules.core.figures import HOUR, read_number, read_whole
from rules.core.refusal import Refusal
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.trip import LONGEST_HOURS

_SITE_BUTTONS = 2
_SITE_HOURS = 24


def next_steps(public: Public) -> list[Button]:
    waiting = bool(public.blocking(Blocks.EVERYTHING))
    open_finds = len(finds.open_finds(public))
    steps = [Button("leave", "Leave all" if open_finds > 1 else "Leave it", finds.leave)] if open_finds else []
    if public.trip and not waiting:
        steps.append(Button("hour", "Next hour", hour.hour, Emphasis.MAIN))
        if public.trip.minutes_left > HOUR:
            steps.append(Button("run", "Run on", runs.run))
        if public.trip.hour:
            steps.append(Button("stop", "Stop here", trips.stop, Emphasis.SPARE))
    elif not waiting:
        if public.party.lost:
            steps.append(Button("regain", "Find the way again", courses.regain, Emphasis.MAIN))
        steps += _on_the_ground(public) if public.party.at else []
        steps += _flights(public) if not public.blocking(Blocks.SHIP) and not public.party.lost else []
    return steps + ([Button("study", f"Study {public.party.sighting}", biology.study)] if public.party.sighting else [])


def _head_for(key: str, label: str, to: str, emphasis: Emphasis = Emphasis.PLAIN) -> Button:
    return Button(key, label, partial(forecast.set_out, heading=Heading(to)), emphasis)


def _set_out(play: Play, to: str, speed: str) -> None:
    speed_kph = read_number(speed, "90") if speed.strip() else None
    if speed_kph is not None and speed_kph < 0.1:
        raise Refusal("Speed is at least 0.1 km/h. Leave it empty to go at top speed.")
    forecast.set_out(play, Heading(to, speed_kph))


def _hours_to(public: Public, goal: Point) -> float:
    assert public.party.at and public.world
    return distance_km(public.party.at, goal, public.world.survey.gravity) / trips.top_speed(public)


def _near_sites(public: Public) -> list[Button]:
    """The nearest sites, if they are within a day's travel."""
    hours = {name: _hours_to(public, at) for name, at in public.require_world().places.items() if at != public.ship_at}
    near = sorted((name for name in hours if 0 < hours[name] <= _SITE_HOURS), key=hours.__getitem__)
    return [_head_for(f"to{_token(name)}", f"Head for {name}", name, Emphasis.MAIN) for name in near[:_SITE_BUTTONS]]


def _token(name: str) -> str:
    return f"{zlib.crc32(name.encode()):x}"


def _on_the_ground(public: Public) -> list[Button]:
    steps, stuck = [], bool(public.ride and public.vehicle.trouble)
    if not (stuck or public.party.lost):
        form = (
            FormField("To", hint="A site, 59Nx64W, or 20 km north then ship"),
            FormField("Speed, km/h", hint="Top speed", required=False),
        )
        steps += [*_near_sites(public), Button("start", "Set out…", _set_out, form=form)]
        if public.ship_at and 0 < _hours_to(public, public.ship_at) <= LONGEST_HOURS:
            steps.append(_head_for("home", "Back to the ship", SHIP))
        if (
            public.parked_here
            and not vehicles.can_board(public)
            and _hours_to(public, public.parked_here) <= LONGEST_HOURS
        ):
            steps.append(_head_for("fetch", f"Back to the {public.vehicle.name}", VEHICLE, Emphasis.SPARE))
    if teleporting.way_home(public):
        steps.append(
            Button("teleport", "Teleport to the ship", teleporting.teleport, Emphasis.MAIN if stuck else Emphasis.PLAIN)
        )
    if vehicles.service_due(public):
        steps.append(Button("service", f"Service the {public.vehicle.name}", vehicles.service))
    if vehicles.can_board(public):
        steps.append(Button("board", "Board", vehicles.board))
    elif public.ride:
        steps.append(
            Button("walk", "Walk", vehicles.walk, Emphasis.PLAIN if stuck or public.party.lost else Emphasis.SPARE)
        )
    return steps


def _starfall(play: Play, to: str, light_years: str) -> None:
    distance = read_number(light_years, "20") if light_years.strip() else None
    if distance is not None and not 0 < distance <= 100_000:
        raise Refusal("Light years run from above 0 to 100,000.")
    starfalls.starfall(play, to, distance)


def _drill(play: Play, to: str, hexes: str, trim: str) -> None:
    drills.drill(
        play, to, read_whole(hexes, "Hexes", 100) or None if hexes.strip() else None, read_whole(trim, "Trim", 100)
    )


def _flights(public: Public) -> list[Button]:
    ship, world = public.ship, public.world
    assert world
    if isinstance(ship.berth, InJump):
        return [Button("arrive", "Arrive", jumping.arrive, Emphasis.MAIN)]
    if ship.disabled:
        return []
    steps: list[Button] = []
    can_plot = Mishap.NAVIGATION_DOWN not in ship.faults and public.with_ship
    if public.ship_at:
        return [Button("takeoff", "Take off", flying.takeoff)] if public.with_ship and ship.has_thrust else []
    if isinstance(ship.berth, InOrbit):
        for name in list(world.places)[: _SITE_BUTTONS + 1]:
            steps.append(
                Button(
                    f"land{_token(name)}",
                    f"Land at {name}",
                    partial(flying.land, at=name),
                    Emphasis.PLAIN if steps else Emphasis.MAIN,
                )
            )
        steps = steps or [Button("land", "Land", flying.land, Emphasis.MAIN)]
        steps.append(Button("land_at", "Land at…", flying.land, form=(FormField("Where", hint="A site, or 57Nx64W"),)))
    if isinstance(ship.berth, InSystem) and can_plot and ship.has_thrust:
        steps.append(Button("cruise", f"Cruise to {world.name}", cruises.cruise, Emphasis.MAIN))
    if can_plot and ship.star_drive_now:
        adrift = isinstance(ship.berth, InDeepSpace)
        leaving = adrift or world.id in public.crew.pilot.landings
        to, emphasis = (
            FormField("To", world.name if adrift else "", "A world"),
            Emphasis.PLAIN if leaving else Emphasis.SPARE,
        )
        light_years, hexes = (
            FormField(label, hint="From the map", required=False) for label in ("Light years", "Hexes")
        )
        steps.append(Button("starfall", "Starfall…", _starfall, emphasis, (to, light_years)))
        steps.append(Button("drill", "Spike drill…", _drill, emphasis, (to, hexes, FormField("Trim", "0"))))
    return steps
