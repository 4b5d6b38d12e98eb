"""The party's food, water and air, counted in days. They are tracked only while the `hardship` setting is on."""

from rules.campaign import Play
from rules.campaign.book import Figure
from rules.campaign.crew import health
from rules.campaign.party.state import Supplies
from rules.campaign.worlds.locations import is_at_vehicle, is_with_ship
from rules.core import DAY, bold, count_of

_UNBREATHABLE = (0, 1, 10, 11, 12)  # atmosphere digits in a UWP, the code that describes a world in Traveller


def _pack_capacity(play: Play) -> int:
    """Return the days of supplies that walkers can carry, which is fewer where they must also carry air."""
    is_airless = play.public.world and play.world.uwp.digit("atmosphere") in _UNBREATHABLE
    return play.house_figure(Figure.SUPPLIES_WITHOUT_AIR if is_airless else Figure.SUPPLIES_ON_FOOT)


def redistribute(play: Play) -> None:
    """Fill up at the ship, and move supplies between the vehicle and packs as the party gets in or out."""
    supplies = play.party.supplies
    riding = bool(play.party.ride)
    vehicle_capacity = play.house_figure(Figure.SUPPLIES_IN_VEHICLE)
    if not play.settings.hardship:
        play.party.supplies = None
    elif supplies is None or is_with_ship(play.public):
        is_vehicle_away = play.party.parked and not is_at_vehicle(play.public)
        in_vehicle = supplies.in_vehicle if supplies and is_vehicle_away else vehicle_capacity
        play.party.supplies = Supplies(in_vehicle, 0 if riding else _pack_capacity(play), riding)
    elif riding and not supplies.riding:
        supplies.in_vehicle = min(vehicle_capacity, supplies.in_vehicle + supplies.in_packs)
        supplies.in_packs = 0
        supplies.riding = True
    elif supplies.riding and not riding:
        supplies.in_packs = min(_pack_capacity(play), supplies.in_vehicle)
        supplies.in_vehicle -= supplies.in_packs
        supplies.riding = False


def _supplies_in_use(play: Play) -> Supplies | None:
    """Update the supplies and return them, or return None if the party is fed by the ship or by a settlement."""
    redistribute(play)
    is_fed = is_with_ship(play.public) or (not play.party.trip and play.world.is_settled(play.party.at))
    return None if is_fed else play.party.supplies


def minutes_to_hunger(play: Play) -> int | None:
    """Return the minutes until hunger would wound the party here, or None if it never would."""
    supplies = _supplies_in_use(play)
    return (supplies.days + 1) * DAY - supplies.minutes_used if supplies else None


def consume(play: Play, minutes: int) -> None:
    """Use up supplies for each full day in the wild. Each day without supplies wounds everyone."""
    if (supplies := _supplies_in_use(play)) is None:
        return
    days, supplies.minutes_used = divmod(supplies.minutes_used + minutes, DAY)
    eaten = min(days, supplies.days)
    if supplies.riding:
        supplies.in_vehicle -= eaten
    else:
        supplies.in_packs -= eaten
    if days > eaten:
        health.wound_everyone(play, days - eaten, "With no supplies left")
    elif eaten and supplies.days < 2:
        warning = "The party is on its last day of supplies." if supplies.days else "The supplies have run out."
        play.report(bold(warning))


def warn_if_short(play: Play, minutes: int) -> None:
    """Warn the players if their supplies will not last this many minutes."""
    redistribute(play)
    if (supplies := play.party.supplies) and minutes + supplies.minutes_used > supplies.days * DAY:
        play.report(
            f"{bold('Supplies will not last')}: the party has enough for only {count_of(supplies.days, 'day')}."
        )
