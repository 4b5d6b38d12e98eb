"""Recording the crew's discoveries, and paying the bounty on them. These are house rules."""

from itertools import count

from rules.campaign import Play
from rules.campaign.book import Figure
from rules.campaign.cargo import purse
from rules.campaign.encounters.state import Discovery
from rules.campaign.worlds.state import BOUNTY_PORTS, MAX_SITES, Site
from rules.core import NAME_LENGTH, bold, count_of, day_of, match_name, shorten
from rules.systems.starflight.grid import Point

_ROOM_FOR_NUMBER = 4  # characters, at the end of a site's name


def is_recorded(play: Play, name: str) -> bool:
    """Return whether the crew has already discovered something of this name on the ship's world."""
    return bool(match_name(name, [discovery.name for discovery in play.discoveries_on(play.world.id)]))


def record(play: Play, name: str, finder: str, world_id: int, news: str) -> None:
    """Record a discovery, and announce it with the sentence `news`."""
    play.discoveries.append(Discovery(world_id, name, finder or "the crew", day_of(play.public.clock)))
    play.public.unpaid_discoveries += 1
    bounty = play.house_figure(Figure.BOUNTY_PRICE)
    is_owed = bounty and not _can_collect(play)
    promise = f" The next class A to C port will pay {play.settings.money(bounty)} for it." if is_owed else ""
    play.announce(f"{bold('Discovery')}: {news}{promise}")


def record_ruin(play: Play, title: str, finder: str, at: Point) -> None:
    """Record a ruin that a trip has turned up, and put it on the map unless the world has no room for a site."""
    world = play.find_world(None)
    stem = shorten(
        title or f"{play.settings.calendar.day(day_of(play.public.clock))} Ruin", NAME_LENGTH - _ROOM_FOR_NUMBER
    )
    sites = (*world.chart.sites, *world.dossier.sites)
    taken = [site.name for site in sites] + [discovery.name for discovery in play.discoveries_on(world.chart.id)]
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if not match_name(name, taken))
    if len(sites) < MAX_SITES:
        world.chart.sites.append(Site(name, at, is_ruin=True))
        play.save(world)
        play.revealed.append(name)
    record(play, name, finder, world.chart.id, f"{bold(name)}, at {at}.")


def _can_collect(play: Play) -> bool:
    return not play.party.trip and play.world.has_port(play.party.at, BOUNTY_PORTS)


def pay_bounties(play: Play) -> None:
    """Pay for every discovery that has not been paid for, if the party is at a port that takes such reports."""
    number = play.public.unpaid_discoveries
    if not (number and play.notes and _can_collect(play)):
        return
    play.public.unpaid_discoveries = 0
    what = count_of(number, "discovery", "discoveries")
    if paid := purse.transact_clamped(play, number * play.house_figure(Figure.BOUNTY_PRICE), f"Bounty for {what}"):
        play.announce(f"The port's survey office pays {bold(play.settings.money(paid))} for the crew's {what}.")
