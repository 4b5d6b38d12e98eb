"""Recording the crew's discoveries, and paying the bounty on them. These are house rules."""

from rules.campaign import Play
from rules.campaign.book import Figure
from rules.campaign.cargo import purse
from rules.campaign.memory.state import Discovery
from rules.campaign.worlds.state import BOUNTY_PORTS, MAX_SITES, Site, unused_site_name
from rules.core import bold, count_of, day_of, match_name
from rules.systems.starflight.grid import Point

_MAX_SITES_FOR_RUINS = MAX_SITES - 15  # which leaves room for the GM's sites, and for leads and jobs


def is_recorded(play: Play, name: str) -> bool:
    """Return whether the crew has already discovered something of this name on the ship's world."""
    found = play.memory.logbook.discoveries_on(play.world.id)
    return bool(match_name(name, [discovery.name for discovery in found]))


def record(play: Play, name: str, finder: str, world_id: int, news: str, *, is_ruin: bool = False) -> None:
    """Record a discovery, and announce it with the sentence `news`.

    A world's second ruin earns half of the bounty, its third a third, and so on, or driving in circles would pay.
    """
    found = Discovery(world_id, name, finder or "the crew", day_of(play.public.clock), is_ruin)
    play.new_memory.logbook.discoveries.append(found)
    bounty = play.house_figure(Figure.BOUNTY_PRICE)
    if is_ruin:
        bounty //= sum(discovery.is_ruin for discovery in play.memory.logbook.discoveries_on(world_id))
    play.public.unpaid_discoveries += 1
    play.public.bounty_owed += bounty
    if bounty and not _can_collect(play):
        money = play.settings.money(bounty)
        is_first = play.public.unpaid_discoveries == 1
        news += f" The next class A to C port will pay {money} for it." if is_first else f" The bounty is {money}."
    play.announce(f"{bold('Discovery')}: {news}")


def record_ruin(play: Play, title: str, finder: str, at: Point) -> None:
    """Record a ruin that a trip has turned up, and put it on the map unless the world is short of room for sites."""
    world = play.find_world(None)
    sites = world.all_sites
    taken = [site.name for site in sites] + [each.name for each in play.memory.logbook.discoveries_on(world.chart.id)]
    name = unused_site_name(title or f"{play.settings.calendar.day(day_of(play.public.clock))} Ruin", taken)
    if len(sites) < _MAX_SITES_FOR_RUINS:
        world.chart.sites.append(Site(name, at, is_ruin=True))
        play.save(world)
        play.revealed.append(name)
    record(play, name, finder, world.chart.id, f"{bold(name)}, at {at}.", is_ruin=True)


def _can_collect(play: Play) -> bool:
    return not play.party.trip and play.world.has_port(play.party.at, BOUNTY_PORTS)


def pay_bounties(play: Play) -> None:
    """Pay for every discovery that has not been paid for, if the party is at a port that takes such reports."""
    number = play.public.unpaid_discoveries
    if not (number and play.notes and _can_collect(play)):
        return
    what = count_of(number, "discovery", "discoveries")
    paid = purse.transact_clamped(play, play.public.bounty_owed, f"Bounty for {what}")
    play.public.unpaid_discoveries = 0
    play.public.bounty_owed = 0
    if paid:
        play.announce(f"The port's survey office pays {bold(play.settings.money(paid))} for {what}.")
