"""Travel across an ice region: the ground and snow under the party, how hard they are to cross, and their hazards.

The ground is read from the GM's secret hex map, or rolled where there is no map. It is kept in `party.footing`.
Unless a skill check avoids it, a minor hazard applies at once, and a grave hazard waits for the GM to decide.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, Emphasis, GmButton, Play, PublicState, State
from rules.campaign.crew import health
from rules.campaign.crew.duty import skill_score
from rules.campaign.ice.state import MAX_DRIFT_CM, GraveHazard, IceMap
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.state import Party
from rules.campaign.planets.terrain import TerrainSource, general_terrain, shows_ice
from rules.campaign.setup.state import Jobs
from rules.campaign.worlds.state import Chart
from rules.core import Referee, Tables, bold, duration, join_words
from rules.systems.iceworld import book, ground, hazards, mapping
from rules.systems.iceworld.book import Gait, General, Hazard, Local, Wit, Zone
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight import book as starflight
from rules.systems.starflight.checks import check
from rules.systems.starflight.grid import Point, km_per_degree
from rules.systems.starflight.skills import METEOROLOGY, ORIENTATION, VEHICLE_PILOTING
from rules.systems.starflight.terms import Mode, Severity, Sky, Terrain, Warmth
from rules.systems.starflight.trip import Trip

_SNOWFALL_CM = {Severity.LIGHT: 0.5, Severity.HEAVY: 2.0}  # in an hour, as are the next two
_MELT_CM = 0.5
_MELT_IN_RAIN_CM = 1.5
_MAPPED_ICE = Region(Zone.ARCTIC)
_CHECKS = {  # the Starflight roll and skill for each check that avoids a hazard
    Wit.PILOTING: (starflight.PILOTING, VEHICLE_PILOTING),
    Wit.METEOROLOGY: (starflight.METEOROLOGY, METEOROLOGY),
    Wit.ORIENTATION: (starflight.ORIENTATION, ORIENTATION),
}


def hex_label(chart: Chart, middle: Point, at: Point) -> str:
    """Return the label of the hex that contains a point, on an ice map that is centred on `middle`."""
    north, east = middle.offset_to(at)
    scale = km_per_degree(chart.survey.gravity)
    return str(mapping.hex_at(north * scale, east * scale))


def ice_at(public: PublicState, at: Point | None) -> Region | None:
    """Return the region of the ship's world if it has one, or else an arctic one if its map shows the point as ice."""
    chart = public.require_world()
    if chart.ice or chart.has_no_ice or not (public.settings.maps and chart.geography and at):
        return chart.ice
    return _MAPPED_ICE if shows_ice(chart.geography, at) else None


def warmth_at(public: PublicState, at: Point) -> Warmth:
    """Return how warm a point on the ship's world is, which decides between rain and snow."""
    chart = public.require_world()
    if region := ice_at(public, at):
        return Warmth.WARM if region.thaws and not chart.is_airless else Warmth.COLD
    return chart.survey.warmth_at(at.north)


def gait_of(public: PublicState) -> Gait:
    """Return how the party crosses snow: on foot, on wheels, by hovercraft or by boat."""
    if public.party.mode is Mode.LAND:
        return Gait.HOVERCRAFT if public.party.vehicle.hover else Gait.WHEELS
    return Gait.BOATS if public.party.mode is Mode.SEA else Gait.WALKERS


def terrain_of(referee: Referee, underfoot: Ground, gait: Gait, region: Region) -> Terrain:
    """Return how hard the ground is to cross, on Starflight's scale of terrain."""
    return Terrain.EXTREMELY_EASY.step(ground.grade(referee, underfoot, gait, region))


def current_ground(party: Party) -> Ground | None:
    """Return the ground that the party is on, including the snow that has fallen or melted since it was rolled."""
    return party.footing.ground.after(party.footing.drift_cm) if party.footing.ground else None


def mining_time_factor(public: PublicState) -> int:
    """Return how many times longer than usual mining takes where the party is."""
    underfoot = current_ground(public.party)
    is_on_ice = ice_at(public, public.party.at) and public.party.mode is not Mode.AIR
    if is_on_ice and underfoot and underfoot.local is Local.PERMAFROST:
        return ground.PERMAFROST_DIGGING
    return 1


def region_at(chart: Chart, region: Region, at: Point | None) -> Region:
    """Return the region as it is at a point. Its general terrain comes from the world's map, unless a GM chose it."""
    if chart.is_airless:
        region = replace(region, is_airless=True)
    if region.is_named or region.general is not General.OPEN or not (chart.geography and at):
        return region
    return replace(region, general=general_terrain(chart.geography, at.rounded, chart.survey.gravity))


class IceTerrain(TerrainSource):
    def __init__(self, region: Region) -> None:
        self.region = region

    def first_terrain(self, play: Play) -> Terrain:
        """Update the ground under the party, from the map or by a roll if one is due, and return its terrain."""
        footing = play.party.footing
        ice_map = play.secret.dossier.ice_map
        previous_ground = footing.ground
        is_roll_due = footing.hours >= (ground.WALKING_HOURS_PER_ROLL if play.party.mode is Mode.FOOT else 1)
        if ice_map and (mapped := ice_map.hexes.get(hex_label(play.world, ice_map.middle, play.here))):
            footing.ground = mapped
            footing.hours = ground.WALKING_HOURS_PER_ROLL  # so that a roll is due as soon as the party leaves the map
            _reveal_hexes(play, ice_map, [play.here])
        elif footing.ground is None or is_roll_due:
            footing.ground = ground.roll_ground(play, self.region)
            footing.hours = 0
        if previous_ground and is_roll_due and (footing.ground != previous_ground or not footing.hours):
            footing.drift_cm /= 2  # the new ground has not had quite the same weather
        return terrain_of(play, footing.ground.after(footing.drift_cm), gait_of(play.public), self.region)

    def next_terrain(self, play: Play, hourly_roll: int) -> Terrain:
        return self.first_terrain(play)

    def drag(self, play: Play, terrain: Terrain) -> int:
        return play.look_up(starflight.TERRAIN_EFFECTS, terrain).minutes if play.party.mode is Mode.FOOT else 0

    def ground(self, public: PublicState) -> str:
        underfoot = current_ground(public.party)
        if underfoot is None:
            return ""
        words = underfoot.describe(is_airless=self.region.is_airless)
        must_go_round = underfoot.local is Local.OPEN_WATER and gait_of(public) in (Gait.WALKERS, Gait.WHEELS)
        return f"{words}, which the party has to go round" if must_go_round else words

    def face_hazards(self, play: Play, trip: Trip) -> None:
        """Roll for this hour's hazard, and check whether the party avoids it. Walkers roll only every other hour."""
        underfoot = current_ground(play.party)
        if underfoot is None or (trip.mode is Mode.FOOT and trip.hour % 2 == 0):
            return
        effect = hazards.roll_hazard(play, underfoot, gait_of(play.public), self.region)
        if effect is None:
            return
        roll, skill = _CHECKS[effect.check]
        wording = hazards.TELLINGS[effect.hazard]
        if check(play, roll, skill.label, skill_score(play, skill), effect.dc).passed:
            play.report(wording.avoided)
            return
        play.report(bold(wording.met))
        if effect.grave:
            play.ask(GraveHazard(effect.hazard))
        else:
            _apply_cost(play, effect.hazard, effect.minutes, effect.damage)

    def pass_hour(self, play: Play) -> None:
        footing = play.party.footing
        _, weather = play.party.conditions
        if self.region.thaws:
            change = -_MELT_IN_RAIN_CM if weather.sky in (Sky.RAINING, Sky.THUNDERSTORM) else -_MELT_CM
        else:
            change = _SNOWFALL_CM.get(weather.severity, 0) if weather.sky is Sky.SNOWING else 0
        footing.drift_cm = max(-MAX_DRIFT_CM, min(footing.drift_cm + change, MAX_DRIFT_CM))
        footing.hours += 1

    def record_path(self, play: Play, trip: Trip) -> None:
        """Reveal to players the mapped hexes that the party crossed in the last hour."""
        if ice_map := play.secret.dossier.ice_map:
            covered = trip.done - trip.done_before_hour
            steps = min(math.ceil(covered * trip.route.km / (mapping.HEX_KM / 3)), 500) or 1  # three to a hex
            fractions = (trip.done_before_hour + covered * step / steps for step in range(steps + 1))
            _reveal_hexes(play, ice_map, [trip.route.point_at(fraction) for fraction in fractions])


def _reveal_hexes(play: Play, ice_map: IceMap, points: list[Point]) -> None:
    for label in (hex_label(play.world, ice_map.middle, point) for point in points):
        if label in ice_map.hexes:
            crossed = play.public.ice_crossed.setdefault(play.world.id, IceMap(ice_map.middle, {}))
            crossed.hexes[label] = Ground(ice_map.hexes[label].local)  # the kind of ground, without its snow


def _apply_cost(play: Play, hazard: Hazard, minutes: int, damage: int) -> None:
    """Delay the party and damage its vehicle, and report both."""
    vehicle = play.party.ride  # None if the party is on foot
    time_passing.delay(play, minutes)
    vehicles.apply_damage(play, damage)
    costs = [f"delays the party by {duration(minutes)}"] if minutes else []
    if vehicle and damage:
        costs.append(f"does {bold(f'{damage:,} damage')} to the {vehicle.name}")
    play.report(f"The {hazard.words} {join_words(costs)}." if costs else f"The {hazard.words} does the party no harm.")


def apply_full_hazard(play: Play, subject: GraveHazard) -> None:
    """Apply a grave hazard's delay and damage. With the `hardship` setting on, the damage wounds a walker."""
    effect = play.look_up(book.HAZARD_EFFECTS, subject.hazard)
    if play.party.ride or not play.settings.hardship:
        _apply_cost(play, subject.hazard, effect.minutes, effect.damage)
    else:
        _apply_cost(play, subject.hazard, effect.minutes, 0)
        health.wound_someone(play)


def _apply_delay_only(play: Play, subject: GraveHazard) -> None:
    _apply_cost(play, subject.hazard, play.look_up(book.HAZARD_EFFECTS, subject.hazard).minutes, 0)


def _apply_default(play: Play, subject: GraveHazard) -> None:
    minutes = play.look_up(book.HAZARD_EFFECTS, subject.hazard).minutes
    time_passing.delay(play, minutes)
    play.report(f"The delay is {duration(minutes)}.")


def _wreck_vehicle(play: Play, subject: GraveHazard) -> None:
    _apply_cost(play, subject.hazard, 0, play.vehicle.hit_points)


def _gm_buttons(state: State, subject: GraveHazard) -> list[GmButton]:
    buttons = [
        GmButton("delay", "Only a delay", partial(_apply_delay_only, subject=subject)),
        GmButton("spare", "A near miss", partial(_apply_cost, hazard=subject.hazard, minutes=0, damage=0)),
    ]
    if state.public.party.ride:
        buttons.insert(
            0, GmButton("strike", "Delay and damage", partial(apply_full_hazard, subject=subject), Emphasis.HIGHLIGHT)
        )
        buttons.append(
            GmButton("wreck", "Wreck the vehicle", partial(_wreck_vehicle, subject=subject), Emphasis.DANGER)
        )
    elif state.public.settings.hardship:
        buttons.insert(
            0, GmButton("strike", "Delay and a wound", partial(apply_full_hazard, subject=subject), Emphasis.HIGHLIGHT)
        )
    return buttons


def _crew_buttons(public: PublicState, tables: Tables, subject: GraveHazard) -> Iterator[Button]:
    """Yield a button to take the hazard at full force, so that a crew with `jobs` need not wait for the GM."""
    if public.settings.jobs is not Jobs.OFF:
        effect = tables[book.HAZARD_EFFECTS].index[subject.hazard,]
        wound = "a wound" if public.settings.hardship else ""
        terms = f"+{duration(effect.minutes)}", f"{effect.damage:,} damage" if public.party.ride else wound
        yield Button(
            "through", "Fight through it", partial(apply_full_hazard, subject=subject), Emphasis.HIGHLIGHT, terms=terms
        )


GRAVE_HAZARD = ChoiceType(GraveHazard, _crew_buttons, _gm_buttons, _apply_default, anyone_answers=True)
