"""The options of an adventure, and of the sites and worlds that it declares."""

from dataclasses import dataclass

from rules.campaign.adventures.state import Offer
from rules.core import option, options_of
from rules.core.quantities import DAYS, MONEY
from rules.systems.iceworld.book import Zone

MOST_DAYS = 10_000


@dataclass(frozen=True, slots=True)
class Filters:
    surface: str | None = option(None, "Its kind of surface, or several with commas.")
    port: str | None = option(None, "Its class of starport, such as `A-C`.")
    population: str | None = option(None, "That digit of its UWP, such as `0` or `6-A`.")
    atmosphere: str | None = option(None, "That digit of its UWP, such as `4-9`.")
    bio: str | None = option(None, "Its bio rating, such as `50-100`.")


@dataclass(frozen=True, slots=True)
class OfAdventure(Filters):
    reward: int | None = option(None, "What its job pays.", 0, 10**9, MONEY)
    days: float | None = option(None, "How long its job allows, from its start.", 0.01, MOST_DAYS, DAYS)
    reward_a_hex: int | None = option(None, "More pay, for each hex to its furthest world.", 0, 10**6, MONEY)
    spare_days: float | None = option(
        None, "In place of `days`: those allowed beyond the quickest way to each `to` in turn.", 0, MOST_DAYS, DAYS
    )
    offer: Offer | None = option(None, "Offer it on job boards or as a signal, in place of arming it at once.")
    hook: str | None = option(None, "For a signal: the line that tells the crew of it.")


@dataclass(frozen=True, slots=True)
class OfSite:
    at: str | None = option(None, "Its coordinates.")
    km: str | None = option(None, "In place of `at`: how far off, such as `100-250`, on land that can be driven to.")
    near: str | None = option(None, "What `km` is measured from. Default: the world's usual landing.")
    world: str | None = option(None, "A declared world, or a real one. Default: the adventure's own.")
    hidden: bool | None = option(None, "Whether players have yet to learn of it. Default: no.")
    city: bool | None = option(None, "Whether it has a market. Default: no.")
    ice: Zone | None = option(None, "An ice region for its world, unless you have given that one or said it has none.")


@dataclass(frozen=True, slots=True)
class OfWorld(Filters):
    hexes: str | None = option(None, "How far it is from the adventure's own world. Default: `1-4`.")


FILTERS = options_of(Filters)
OF_ADVENTURE = options_of(OfAdventure)
OF_SITE = options_of(OfSite)
OF_WORLD = options_of(OfWorld)
