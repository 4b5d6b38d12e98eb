"""The menu of single jumps: the nearest worlds that the ship can reach, each with its time and odds.

A jump follows one of two rule sets: a spike drill, measured in hexes, or a starfall, in light years. Only a drill has a
range, burns fuel (one load for each hex), and can be "trimmed" to be faster and riskier.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.campaign import Button, Confirmation, Emphasis, FormField, Play, PublicState, short_hash
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses
from rules.campaign.setup.state import Jumps
from rules.campaign.stars import GetStarMap, Star, StarMap, star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import light_years_to_hexes
from rules.core import Tables, count_of, duration, number_text, percent
from rules.core.quantities import LIGHT_YEARS, NUMBER
from rules.systems.spike.drill import Style

_MAX_MENU_LINES = 25  # Discord's limit
_MAX_STARFALLS = 12


def _drill_button(public: PublicState, tables: Tables, star: Star, hexes: int, trim: int = 0) -> Button:
    text = f"Trimmed drill to {star.name}" if trim else f"Drill to {star.name}"
    minutes, chance = drills.odds(public, tables, hexes, trim)
    terms = duration(minutes), f"{percent(chance)} safe"
    detail = f"{count_of(hexes, 'hex', 'hexes')} · {world_text.port_summary(star)}"
    move = partial(drills.drill, to=star.id, trim=trim)
    key = f"drill{short_hash(star.label)}_{trim}"
    return Button(key, text, move, detail=detail, minutes=minutes, destination_id=star.id, terms=terms)


def _starfall_button(public: PublicState, tables: Tables, star: Star, hexes: int) -> Button:
    light_years = jumping.light_years_to(public, hexes)
    dc = starfalls.usual_dc(public, tables, public.require_world().id, star.id, light_years)
    minutes, chance = starfalls.odds(public, tables, dc)
    terms = duration(minutes), f"{percent(chance)} safe"
    detail = f"{number_text(light_years)} LY · {world_text.port_summary(star)}"
    move = partial(starfalls.starfall, to=star.id)
    key = f"starfall{short_hash(star.label)}"
    name = f"Starfall to {star.name}"
    return Button(key, name, move, detail=detail, minutes=minutes, destination_id=star.id, terms=terms)


def _drill_typed_distance(play: Play, hexes: str, *, world_id: int) -> None:
    drills.drill(play, world_id, NUMBER.read_whole(hexes, "Hexes", 1, drills.MAX_HEXES))


def _starfall_typed_distance(play: Play, light_years: str, *, world_id: int) -> None:
    starfalls.starfall(play, world_id, LIGHT_YEARS.read(light_years, "The distance", 0.01, starfalls.MAX_LIGHT_YEARS))


def unmapped_world_buttons(public: PublicState, world_id: int, name: str) -> Iterator[Button]:
    """Yield the buttons to jump to a world whose distance no map gives. Each asks for that distance in a form."""
    if jumping.JUMP_NEEDS[Jumps.STARFALL].are_met(public):
        move = partial(_starfall_typed_distance, world_id=world_id)
        yield Button(f"starfall{short_hash(name)}", f"Starfall to {name}…", move, form=(FormField("Light years"),))
    if jumping.JUMP_NEEDS[Jumps.DRILL].are_met(public):
        move = partial(_drill_typed_distance, world_id=world_id)
        yield Button(f"drill{short_hash(name)}", f"Drill to {name}…", move, form=(FormField("Hexes"),))


def _menu_lines(public: PublicState, tables: Tables, star_map: StarMap, here: Star) -> Iterator[Button]:
    """Yield drills in range, the nearest starfalls, jumps of unknown length and then trimmed drills, in that order."""
    ship = public.ship
    hexes_adrift = light_years_to_hexes(ship.light_years_adrift)  # how far from `here` a failed jump left it
    nearest = star_map.nearest_first(here.hex) or [(0, here)]  # pairs of hexes and star, including this one
    in_range = []
    if jumping.JUMP_NEEDS[Jumps.DRILL].are_met(public):
        jump_range = min(ship.spike_drive_now, ship.fuel) if ship.fuel_tank else ship.spike_drive_now
        in_range = [(hexes + hexes_adrift, star) for hexes, star in nearest if 0 < hexes + hexes_adrift <= jump_range]
    yield from (_drill_button(public, tables, star, hexes) for hexes, star in in_range)
    if jumping.JUMP_NEEDS[Jumps.STARFALL].are_met(public):
        elsewhere = [(hexes, star) for hexes, star in nearest if hexes or hexes_adrift][:_MAX_STARFALLS]
        yield from (_starfall_button(public, tables, star, hexes) for hexes, star in elsewhere)
    at_unknown_distance = star_map.unmapped if here.hex else (*star_map.unmapped, *star_map.stars)
    for star in at_unknown_distance:
        if star.id != here.id:
            yield from unmapped_world_buttons(public, star.id, star.label)
    if public.settings.drill is Style.SIMPLE or courses.drill_scores(public, tables).navigation > 0:
        yield from (_drill_button(public, tables, star, hexes, trim=1) for hexes, star in in_range)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the menu of single jumps. If the crew has a destination, SECONDARY keeps the menu off the card."""
    if any(needs.are_met(public) for needs in jumping.JUMP_NEEDS.values()):
        emphasis = Emphasis.SECONDARY if public.destination else Emphasis.PLAIN
        for line in islice(_menu_lines(public, tables, stars(), star_of(public.require_world())), _MAX_MENU_LINES):
            yield replace(line, emphasis=emphasis, menu="Make one jump", confirmation=Confirmation("Jump"))
