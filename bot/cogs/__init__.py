"""Slash commands. Each reads its options and makes one call."""

from bot.cogs import (
    campaign,
    crew,
    gm,
    ice,
    info_commands,
    jump,
    me,
    navigate,
    play_commands,
    scene,
    ship,
    trade,
    transit,
    vehicle,
    world,
)

_SETTING_UP = (campaign.Campaign, crew.Crew, ship.Ship, vehicle.Vehicle, world.World, scene.Scene)
_PLAYING = (play_commands.PlayCommands, transit.Transit, navigate.Navigate, jump.Jump, trade.Trade)
COGS = (info_commands.InfoCommands, *_SETTING_UP, *_PLAYING, me.Me, gm.Gm, ice.Ice)
