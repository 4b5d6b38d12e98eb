"""Reaching a world's orbit: its map, and the world in words."""

from rules.campaign import Play, Public
from rules.campaign.ice import regions
from rules.campaign.planets import making
from rules.campaign.worlds import world_text


def has_arrived(before: Public, after: Public) -> bool:
    """Whether the ship has come into orbit from somewhere other than this world's ground."""
    return after.in_orbit and not (before.is_at(after.require_world()) and (before.in_orbit or before.ship_at))


def look_down(play: Play) -> None:
    """Describe the world below, once in a move."""
    if not play.has_looked_down:
        play.has_looked_down = True
        for line in world_text.chart_lines(play.world):
            play.narrate(line)
        play.small_print(world_text.code(play.world))
        regions.suggest(play)


def after_move(play: Play) -> None:
    """A move that players do not see rolls no map, so a GM can add sites to a first world before it has one."""
    if play.notes:
        making.roll_if_due(play)
        if has_arrived(play.before.public, play.public):
            look_down(play)
