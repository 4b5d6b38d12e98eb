"""After any move, the scenes for where and when it has left the ship and the party."""

from rules.campaign import Play
from rules.campaign.scenes import on_the_way, triggers
from rules.campaign.scenes.state import When
from rules.campaign.transit import hour


def after_move(play: Play) -> None:
    """Compare the state with how the move found it. A move that players do not see fires nothing."""
    was = play.before.public
    now = play.public
    if not play.notes:
        return
    is_new_world = now.world and not was.is_at(now.world)
    if now.pause_reason is None:
        triggers.new_day(play)
    if now.in_orbit and (is_new_world or not was.in_orbit):
        triggers.fire(play, When.ORBIT)
    if now.ship_at and (is_new_world or now.ship_at != was.ship_at):
        triggers.fire(play, When.LANDING)
    if now.party.trip and now.party.trip.halting:
        hour.carry_on(play)
    has_moved = was.party.trip or was.party.at != now.party.at
    if now.party.at and has_moved and not (now.party.trip or play.is_halted):
        on_the_way.here(play)
