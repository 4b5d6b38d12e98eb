"""`game`: one choice that sets a table up. No rule asks afterwards which it was."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import GmButton, Play, State, book
from rules.campaign.book import Improvable, Preset
from rules.campaign.cargo import purse
from rules.core import strong

_TITLES = {
    Preset.STARFLIGHT: "Starflight",
    Preset.TRAVELLER: "Traveller",
    Preset.SWN: "Stars Without Number",
    Preset.D20: "d20",
}
_SETTINGS = {"currency", "jumps", "drill_days", "fights", "hardship", "maps"}


def choose(play: Play, game: Preset, *, is_opening: bool) -> None:
    """Apply a game's settings, and at the start of a campaign its purse, upkeep and jobs too."""
    play.require_gm()
    bundle = play.look_up(book.GAMES, game)
    ship = play.ship
    for name in _SETTINGS:
        setattr(play.settings, name, getattr(bundle, name))
    is_refitted = any(each.figure in (Improvable.STAR_DRIVE, Improvable.TANK) for each in play.public.dealings.refits)
    if not (ship.described or is_refitted):
        ship.spike_drive = bundle.spike_drive
        ship.fuel_tank = bundle.fuel_tank
    play.public.offers_games = False
    play.public.has_game = True
    if is_opening:
        play.settings.jobs = bundle.jobs
        play.settings.upkeep = bundle.upkeep
        purse.enter(play, bundle.purse, "Starting funds")
    play.report(f"The table is set for {strong(_TITLES[game])}.")


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Offer the games, until one is chosen or play begins."""
    if state.public.offers_games and not state.public.beat:
        for game in Preset:
            yield GmButton(
                f"game_{game}", _TITLES[game], partial(choose, game=game, is_opening=True), menu="Pick a game"
            )
