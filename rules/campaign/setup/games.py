"""`game`: one choice that sets a table up. No rule asks afterwards which it was."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, Play, Public, book
from rules.campaign.book import Preset
from rules.campaign.cargo import purse
from rules.core import Tables, strong

_TITLES = {
    Preset.STARFLIGHT: "Starflight",
    Preset.TRAVELLER: "Traveller",
    Preset.SWN: "Stars Without Number",
    Preset.D20: "d20",
}
_SETTINGS = {"currency", "jumps", "drill_days", "fights", "hardship", "maps"}


def choose(play: Play, game: Preset, *, is_opening: bool) -> None:
    """Apply a game's settings, and at the start of a campaign its purse too."""
    play.require_gm()
    bundle = play.look_up(book.GAMES, game)
    ship = play.ship
    for name in _SETTINGS:
        setattr(play.settings, name, getattr(bundle, name))
    if not ship.described:
        ship.spike_drive = bundle.spike_drive
        ship.fuel_tank = bundle.fuel_tank
    play.public.offers_games = False
    if is_opening:
        purse.enter(play, bundle.purse, "Starting funds")
    play.report(f"The table is set for {strong(_TITLES[game])}.")


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Offer the games, until one is chosen or play begins."""
    if not public.offers_games or public.beat:
        return
    emphasis = Emphasis.SPARE if public.world else Emphasis.PLAIN
    for game in Preset:
        yield Button(f"game_{game}", f"GM: {_TITLES[game]}", partial(choose, game=game, is_opening=True), emphasis)
