"""The rolls and table schemas of the house rules. The tables' rows are in `book.toml`."""

from collections.abc import Callable
from enum import auto
from functools import partial
from typing import Annotated

from pydantic import Field

from rules.campaign.crew.state import MAX_CREW, Health, Member
from rules.campaign.offers.state import MAX_POSTINGS
from rules.campaign.setup.state import Fights, Jobs, Jumps, Preset
from rules.campaign.state import PublicState
from rules.core import (
    PERCENTILE,
    Book,
    Die,
    Name,
    Price,
    Roll,
    Row,
    Scale,
    Score,
    Skill,
    Small,
    Station,
    Tables,
    Term,
    d,
    squash,
)
from rules.core.quantities import DAYS, HOURS, MONEY, NUMBER, PERCENT, VOLUME, Quantity
from rules.core.tables import Cells
from rules.systems.spike.drill import Style

FIGHT = Roll("fight", PERCENTILE)
FIGHT_DAMAGE = Roll("fight_damage", d(10))
WOUNDED = Roll("wounded", d(MAX_CREW))
PATCH = Roll("patch", d(6), 2)  # 2d6
GEOGRAPHY = Roll("geography", Die(0, 99_999), secret=True)
CHECK = Roll("check", Die(0, 100))
PLACING = Roll("placing", d(1000), secret=True)
SUBSECTOR = Roll("subsector", Die(0, 99_999), secret=True)
BOARD = Roll("board", Die(0, 99_999), secret=True)
SIGNAL = Roll("signal", d(6), secret=True)
TEMPER = Roll("temper", d(6), secret=True)

Words = Callable[[str], str]  # turns a name from the rule texts into the game's own. `str` keeps it as it is.
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
_UNITS_BY_WORD = {"percent": PERCENT, "price": MONEY, "hours": HOURS, "days": DAYS, "cubic": VOLUME}
TwoDice = Annotated[int, Field(ge=-5, le=20)]
Percentile = Annotated[int, Field(ge=-100, le=300)]
Penalty = Annotated[int, Field(ge=-100, le=0)]


class Word(Term):
    """What each game has its own word for, under the name that the rule texts give it."""

    DRILL = auto()
    STARFALL = auto()
    STAR_DRIVE = auto()
    M_DRIVE = auto()
    VEHICLE = auto()
    PILOT = auto()
    SWN_NAVIGATION = auto()
    SWN_INTELLIGENCE = auto()
    NAVIGATE = auto()
    VEHICLE_PILOTING = auto()
    STEALTH = auto()
    ORIENTATION = auto()
    METEOROLOGY = auto()
    GEOLOGY = auto()
    BIOLOGY = auto()
    ARCHAEOLOGY = auto()
    QUANTUM_MECHANICS = auto()
    VEHICLE_TECHNOLOGY = auto()
    ANTHROPOLOGY = auto()


_WORDS_BY_NAME = {squash(word): word for word in Word}


class Figure(Term):
    """The names of the house rules' numbers, which a GM can replace."""

    CARCASS_PERCENT = auto()
    UPKEEP_DAYS = auto()
    OTHER_PART_PRICE = auto()
    REPAIR_HOURS = auto()
    PATCH_CUBIC_METRES = auto()
    LIFE_SUPPORT_TARGET = auto()
    LIFE_SUPPORT_HOURS = auto()
    FIGHT_DC = auto()  # a DC is the target number of a check
    FIGHT_DC_EACH = auto()
    FIGHT_DAMAGE_EACH = auto()
    ATTACKS_ON = auto()  # the threshold for the `TEMPER` roll
    HEALING_DAYS = auto()
    SUPPLIES_IN_VEHICLE = auto()
    SUPPLIES_ON_FOOT = auto()
    SUPPLIES_WITHOUT_AIR = auto()
    FUEL_CARRIED_PERCENT = auto()
    HOP_HOURS = auto()
    TOW_PRICE = auto()
    TOW_PRICE_A_HEX = auto()
    TOW_HOURS = auto()
    TOW_HOURS_A_HEX = auto()
    POWER_PLANT_PENALTY = auto()
    HOLD_LOSS_PERCENT = auto()
    BOARD_DAYS = auto()
    SIGNAL_ON = auto()  # the threshold for the `SIGNAL` roll
    MARKET_PRICE_LIMIT = auto()
    MARKET_DAYS = auto()
    BOUNTY_PRICE = auto()  # for each discovery
    LEAD_PERCENT = auto()  # the bio or mineral rating from which a survey finds one more lead


class Improvable(Term):
    """What the crew can pay to improve: the vehicle, the ship, and (after `TANK`) a character's skills."""

    ENGINE_CLASS = auto()
    HIT_POINTS = auto()
    HOLD = auto()
    HOVER = auto()
    REFRIGERATION = auto()
    M_DRIVE = auto()  # the manoeuvre drive, for flight within a system
    STAR_DRIVE = auto()
    TANK = auto()
    PILOT = auto()
    SWN_NAVIGATION = auto()
    NAVIGATE = auto()
    VEHICLE_PILOTING = auto()
    STEALTH = auto()
    ORIENTATION = auto()
    METEOROLOGY = auto()
    GEOLOGY = auto()
    BIOLOGY = auto()
    ARCHAEOLOGY = auto()
    QUANTUM_MECHANICS = auto()
    VEHICLE_TECHNOLOGY = auto()
    ANTHROPOLOGY = auto()


class FuelSource(Term):
    """Where a ship can get fuel."""

    PORT = auto()
    WATER = auto()
    GAS_GIANT = auto()


class GameDefaults(Row):
    """The starting settings of one game."""

    game: Preset
    currency: Name
    jumps: Jumps
    drill_days: Annotated[int, Field(ge=1, le=100), DAYS]  # a drill is a short jump between stars
    spike_drive: Annotated[int, Field(ge=0, le=20)]  # the star drive's range, in hexes
    fuel_tank: Small
    teleporter: bool
    fights: Fights
    hardship: bool
    maps: bool
    purse: Price
    upkeep: Price
    jobs: Jobs


class GameWords(Row):
    """What one thing is called in a campaign with no game, and in each game."""

    word: Word
    no_game: Name
    starflight: Name
    traveller: Name
    swn: Name
    d20: Name


class HouseFigure(Row):
    figure: Figure
    value: Amount

    @classmethod
    def quantity_in(cls, column: str, cells: Cells) -> Quantity | None:
        """Return the unit of a row's value, going by the figure's name."""
        if column != "value":
            return None
        name = str(cells.get("figure")).lower()
        return next((quantity for word, quantity in _UNITS_BY_WORD.items() if word in name), NUMBER)


class PartPrice(Row):
    part: Name
    price: Price


class RepairMineral(Row):
    mineral: Name


class Refuelling(Row):
    source: FuelSource
    cost_a_load: Price  # a load is the unit of a ship's fuel
    hours_a_load: Annotated[Small, HOURS]
    hours_in_all: Annotated[Small, HOURS]


class BoardSize(Row):
    starport: Annotated[str, Field(pattern="^[A-E]$")]
    jobs: Annotated[int, Field(ge=0, le=MAX_POSTINGS)]
    demand_percent: Annotated[int, Field(ge=0, le=10_000), PERCENT]  # of the `market_price_limit`


class Refit(Row):
    refit: Name
    raises: Improvable
    adds: Annotated[int, Field(ge=1, le=1_000_000)]
    up_to: Amount
    price: Price
    days: Annotated[int, Field(ge=1, le=1000), DAYS]


class Wound(Row):
    """The penalty for one level of injury, on each of the three kinds of check."""

    condition: Health
    percentile: Penalty
    d20: Penalty
    two_dice: Penalty


class Role(Row):
    """A ready-made character. Each column after the first three is the score in one skill."""

    role: Name
    station: Station
    about: Annotated[str, Field(max_length=100)]
    pilot: TwoDice
    swn_navigation: TwoDice
    swn_intelligence: TwoDice
    navigate: Annotated[int, Field(ge=-20, le=100)]
    vehicle_piloting: Percentile
    stealth: Percentile
    orientation: Percentile
    meteorology: Percentile
    geology: Annotated[int, Field(ge=0, le=300)]
    biology: Percentile
    archaeology: Percentile
    quantum_mechanics: Percentile
    vehicle_technology: Percentile
    anthropology: Percentile

    @property
    def skills(self) -> dict[str, int]:
        return {name: score for name, score in self if isinstance(score, int) and score}


BOOK = Book(__package__, "expedition")
GAMES = BOOK.table("games", GameDefaults, ("game",))
WORDS = BOOK.table("words", GameWords, ("word",))
FIGURES = BOOK.table("house_figures", HouseFigure, ("figure",))
PART_PRICES = BOOK.table("part_prices", PartPrice, ("part",))
REPAIR_MINERALS = BOOK.table("repair_minerals", RepairMineral, ("mineral",))
REFUELLING = BOOK.table("refuelling", Refuelling, ("source",))
ROLES = BOOK.table("roles", Role, ("role",))
BOARDS = BOOK.table("boards", BoardSize, ("starport",))
OUTFITTING = BOOK.table("outfitting", Refit, ("refit",))
WOUNDS = BOOK.table("wounds", Wound, ("condition",))


def word(public: PublicState, tables: Tables, name: str) -> str:
    """Return what the campaign's game calls something that the rule texts call `name`, keeping any capital."""
    known = _WORDS_BY_NAME.get(squash(name))
    if known is None:
        return name
    own: str = getattr(tables[WORDS].index[known,], public.game or "no_game")
    return own[0].upper() + own[1:] if name[0].isupper() else own


def words(public: PublicState, tables: Tables) -> Words:
    return partial(word, public, tables)


def reads(public: PublicState, skill_name: str) -> bool:
    """Return whether any rule of the campaign uses a skill. A drill's skills are also used by a written cruise."""
    settings = public.settings
    if skill_name in (Word.SWN_NAVIGATION, Word.SWN_INTELLIGENCE):
        return settings.jumps is not Jumps.STARFALL or settings.drill is Style.WRITTEN
    return True


def house_figure(tables: Tables, figure: Figure) -> int:
    return tables[FIGURES].index[figure,].value


def penalty(tables: Tables, health: Health, scale: Scale | None) -> int:
    return int(getattr(tables[WOUNDS].index[health,], scale)) if scale else 0


def score(member: Member, tables: Tables, skill: Skill) -> Score:
    """Return a crew member's score in a skill, with any penalty for their wounds."""
    return Score(member[skill], penalty(tables, member.health, skill.scale))
