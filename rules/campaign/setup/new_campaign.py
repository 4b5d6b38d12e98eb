"""Starts a campaign, either empty or with the Starflight rulebook's example, and applies the preset for a game.

A game is a published one, such as Traveller. It fills in settings and picks the cards' words, and changes no rule.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import SHIP, GmButton, Play, PublicState, State, book
from rules.campaign.book import Improvable
from rules.campaign.cargo import purse
from rules.campaign.crew.state import Member
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.ship import flying
from rules.campaign.worlds import derive, discovery, world_fields
from rules.campaign.worlds.state import Figures, Site
from rules.core import Station, Tables, bold, fold_name
from rules.systems.starflight.grid import Point

ROLLED_SECTOR_SUFFIX = " Reach"  # ends the name of every randomly generated sector
_ADD_WORLDS_HINT = (
    f"Next, the campaign needs worlds. Press {bold('Roll a subsector')} for random ones, or bring your own with "
    "`/world import` or `/world add`."
)
_GAME_TITLES = {
    Preset.STARFLIGHT: "Starflight",
    Preset.TRAVELLER: "Traveller",
    Preset.SWN: "Stars Without Number",
    Preset.D20: "d20",
}
_TURN_HOURS = 8.0
_PRESET_SETTINGS = ("currency", "jumps", "drill_days", "fights", "hardship", "maps")
_EXAMPLE_WORLD = {
    "uwp": "X866000-0",
    "surface": "liquid",
    "gravity": "1.4",
    "weather": "moderate",
    "temperature": "Arctic to Tropical",
    "bio": "90",
    "minerals": "45",
    "lithosphere": "Titanium, Antimony, Nickel",
    "lifeforms": "Hot Fungus, Thorny Roller, Psychic Blaster, Single Leaf, Spinning Crab, Sticky Fruit",
}
_NAVIGATOR_SKILLS = {"pilot": 2, "vehicle_piloting": 45, "stealth": 35, "orientation": 35, "navigate": 8}
_SCIENTIST_SKILLS = {"meteorology": 30, "geology": 10, "biology": 30, "archaeology": 40, "quantum_mechanics": 20}


def start_campaign(play: Play, example: bool, game: Preset | None = None) -> None:
    """Set up a new campaign, with the rulebook's example world and crew if `example` is true."""
    play.title(play.public.name)
    play.report(f"A new campaign begins, with {play.name} as GM.")
    play.narrate("To join the crew, pick a role from the menu below.")
    play.public.offers_games = bool(game) or not example  # the GM has yet to pick a game
    if game:
        choose_game(play, game)
    if not example:
        play.narrate("The crew has a ship and a ground vehicle. Play starts once the GM has added some worlds.")
        if not game:
            play.whisper("First pick a game below. That sets how ships jump, what things are called, and the money.")
            play.whisper(
                "After that, you can roll random worlds, or bring your own with `/world import` or `/world add`."
            )
        return
    play.secret.worlds_made = 1
    figures = Figures(**world_fields.read_figures(_EXAMPLE_WORLD, play.tables))
    world = derive.create_world(1, "Koann III", figures, play.tables, play.dice.random)
    world.chart.sites = [Site("Landing Field", Point(57, -64)), Site("Ruins", Point(59, -64))]
    discovery.enter_world(play, world)
    play.save(world)
    play.crew.members += [
        Member("Navigator", None, Station.BOTH, dict(_NAVIGATOR_SKILLS)),
        Member("Scientist", skills=dict(_SCIENTIST_SKILLS)),
    ]
    play.narrate(
        f"The ship and its two NPCs are in orbit of {bold('Koann III')}. The ruins are at 59Nx64W, and the book's "
        "crew drove to them from a landing field 280 km south."
    )
    flying.describe_world(play)


def needs_game(public: PublicState) -> bool:
    """Return whether the GM should still be asked to pick the campaign's first game.

    Ask until play begins. Keep asking in a rolled subsector with no jobs or money, since the crew has nothing to do.
    """
    is_rolled = public.world is not None and public.world.sector.endswith(ROLLED_SECTOR_SUFFIX)
    is_idle = is_rolled and public.settings.jobs is Jobs.OFF and not public.purse
    return public.offers_games and (is_idle or not public.beat)  # the beat is 0 until play begins


def choose_game(play: Play, game: Preset) -> None:
    """Apply a game's preset. The first game that is picked also sets the starting money, upkeep, jobs and turns."""
    play.require_gm()
    is_first_game = needs_game(play.public)
    preset = play.look_up(book.GAMES, game)
    ship = play.ship
    for name in _PRESET_SETTINGS:
        setattr(play.settings, name, getattr(preset, name))
    is_refitted = any(refit.figure in (Improvable.STAR_DRIVE, Improvable.TANK) for refit in play.public.dealings.refits)
    if not (ship.described or is_refitted):  # keep figures that the GM has set or the crew has paid for
        ship.spike_drive = preset.spike_drive  # the rating of the jump drive, which refits call the star drive
        ship.fuel_tank = preset.fuel_tank
    play.public.offers_games = False
    old_game = play.public.game
    old_vehicle_name = play.word("Vehicle")
    play.public.game = game
    rename_vehicle(play, old_vehicle_name, play.tables)
    had_teleporter = old_game is None or play.look_up(book.GAMES, old_game).teleporter
    is_new_crew = is_first_game or not play.public.beat
    if is_new_crew and preset.teleporter != had_teleporter:  # if the games agree, keep what the GM may have set
        play.vehicle.teleporter = preset.teleporter
    if is_first_game:
        play.settings.jobs = preset.jobs
        play.settings.upkeep = preset.upkeep
        play.settings.turns = _TURN_HOURS
        play.public.orders.stealth = False  # It would hide the life that an explorer has come for.
        purse.transact(play, preset.purse, "Starting funds")
    elif play.settings.jobs is Jobs.OFF:
        play.whisper(
            "The campaign is already under way, so its jobs, upkeep and money are unchanged. To start those too, use "
            f"`/campaign set jobs:{preset.jobs} upkeep:{preset.upkeep}` and `/purse amount:{preset.purse}`."
        )
    play.report(f"The campaign is set up for {bold(_GAME_TITLES[game])}.")
    if upkeep := purse.describe_upkeep(play.public, play.tables):
        play.report(upkeep)
    if play.public.world is None:
        play.whisper(_ADD_WORLDS_HINT)


def rename_vehicle(play: Play, old_name: str, tables: Tables) -> None:
    """Give the vehicle the name that these tables have for it, unless the GM has named it."""
    name = book.word(play.public, tables, "Vehicle")
    if play.vehicle.name == old_name and fold_name(name) != SHIP:
        play.vehicle.name = name


def gm_buttons(state: State) -> Iterator[GmButton]:
    if needs_game(state.public):
        for game in Preset:
            yield GmButton(f"game_{game}", _GAME_TITLES[game], partial(choose_game, game=game), menu="Pick a game")
