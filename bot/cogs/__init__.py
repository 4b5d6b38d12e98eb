"""Slash commands. Each reads its options and makes one call."""

from bot.cogs.base import Cog
from bot.cogs.campaign import Campaign
from bot.cogs.crew import Crew
from bot.cogs.general import General
from bot.cogs.gm import Gm
from bot.cogs.ice import Ice
from bot.cogs.jump import Jump
from bot.cogs.me import Me
from bot.cogs.navigate import Navigate
from bot.cogs.ship import Ship
from bot.cogs.transit import Transit
from bot.cogs.travel import Travel
from bot.cogs.vehicle import Vehicle
from bot.cogs.world import World

COGS: tuple[type[Cog], ...] = (
    General,
    Campaign,
    Crew,
    Ship,
    Vehicle,
    World,
    Travel,
    Transit,
    Navigate,
    Jump,
    Me,
    Gm,
    Ice,
)
