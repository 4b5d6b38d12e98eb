"""The buttons for a jump whose length no map gives. Each asks for that length in a form.

A jump follows one of two rule sets: a spike drill, measured in hexes, or a starfall, in light years.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, FormField, Play, PublicState, book, short_hash
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.setup.state import Jumps
from rules.core import Tables
from rules.core.quantities import LIGHT_YEARS, NUMBER


def _drill_typed_distance(play: Play, hexes: str, *, world_id: int) -> None:
    drills.drill(play, world_id, NUMBER.read_whole(hexes, "Hexes", 1, drills.MAX_HEXES))


def _starfall_typed_distance(play: Play, light_years: str, *, world_id: int) -> None:
    starfalls.starfall(play, world_id, LIGHT_YEARS.read(light_years, "The distance", 0.01, starfalls.MAX_LIGHT_YEARS))


def buttons_to(public: PublicState, tables: Tables, world_id: int, name: str) -> Iterator[Button]:
    """Yield a button for each kind of jump that the ship could make to a world."""
    word = book.words(public, tables)
    if jumping.JUMP_NEEDS[Jumps.STARFALL].are_met(public):
        move = partial(_starfall_typed_distance, world_id=world_id)
        form = (FormField("Distance in light years"),)
        yield Button(f"starfall{short_hash(name)}", f"{word('Starfall')} to {name}…", move, form=form)
    if jumping.JUMP_NEEDS[Jumps.DRILL].are_met(public):
        move = partial(_drill_typed_distance, world_id=world_id)
        form = (FormField("Distance in hexes"),)
        yield Button(f"drill{short_hash(name)}", f"{word('Drill')} to {name}…", move, form=form)
