"""Buying upgrades at a starport of class A or B, the two best.

A stat (`Improvable`) is a number of the ship or the vehicle, or a skill, which trains the member who would roll it.
A `Refit` is a row of the outfitting table: `row.refit` is its name, and `row.raises` is its stat.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial

from rules.campaign import (
    Button,
    Confirmation,
    Emphasis,
    Needs,
    Play,
    PublicState,
    State,
    book,
    catalog,
    short_hash,
)
from rules.campaign.book import Improvable, Refit
from rules.campaign.cargo import purse
from rules.campaign.crew.duty import who_rolls
from rules.campaign.crew.state import Member
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_no_trip
from rules.campaign.setup.state import Jobs, Jumps
from rules.campaign.ship.checks import require_aboard, require_no_ship_choice
from rules.campaign.ship.state import Ship
from rules.campaign.stars import GetStarMap
from rules.campaign.trade.state import Upgrade
from rules.campaign.worlds.state import OUTFITTING_PORTS
from rules.core import DAY, NotNow, Tables, bold, count_of, duration, km, options_of
from rules.systems.starflight.terms import Mode, Terrain
from rules.systems.starflight.trip import range_km
from rules.systems.starflight.vehicle import Vehicle

MENU = "Outfit"
_VEHICLE_FIELDS = {
    Improvable.ENGINE_CLASS: "engine_class",
    Improvable.HIT_POINTS: "max_hit_points",
    Improvable.HOLD: "hold_tenths",  # The outfitting table gives this in whole m³.
    Improvable.HOVER: "hover",
    Improvable.REFRIGERATION: "refrigeration",
}
# The M-drive flies the ship within a system. The star drive, stored as `spike_drive`, jumps between systems.
_SHIP_FIELDS = {Improvable.M_DRIVE: "m_drive", Improvable.STAR_DRIVE: "spike_drive", Improvable.TANK: "fuel_tank"}
_FIELDS = _VEHICLE_FIELDS | _SHIP_FIELDS
_OPTIONS = options_of(Vehicle) | options_of(Ship)  # the type and limits of each field
_MAX_HOLD_CUBIC_METRES = 100_000


def _equipment(public: PublicState, stat: Improvable) -> Vehicle | Ship:
    return public.party.vehicle if stat in _VEHICLE_FIELDS else public.ship


def _trainee(public: PublicState, stat: Improvable) -> Member | None:
    """Return the member who would be trained in a skill, or None for a stat of the ship or the vehicle."""
    return None if stat in _FIELDS else who_rolls(public, catalog.SKILLS[stat])


def _get_level(public: PublicState, trainee: Member | None, stat: Improvable) -> int:
    if trainee:
        return trainee.skills.get(stat, 0)
    stored = int(getattr(_equipment(public, stat), _FIELDS[stat]))
    return stored // 10 if stat is Improvable.HOLD else stored


def _set_level(public: PublicState, trainee: Member | None, stat: Improvable, level: int) -> None:
    if trainee and level:
        trainee.skills[stat] = level
    elif trainee:
        del trainee.skills[stat]
    elif stat is Improvable.HOLD:
        public.party.vehicle.hold_tenths += (level - _get_level(public, None, stat)) * 10
    else:
        option = _OPTIONS[_FIELDS[stat]]
        setattr(_equipment(public, stat), option.name, option.kind(level))  # Its kind is `int` or `bool`.


def _max_level(stat: Improvable) -> int:
    if stat is Improvable.HOLD:
        return _MAX_HOLD_CUBIC_METRES
    option = _OPTIONS[_FIELDS[stat]] if stat in _FIELDS else catalog.SKILLS[stat]
    return 1 if option.kind is bool else int(option.high or 0)


def _is_useful(public: PublicState, stat: Improvable) -> bool:
    """Return whether the crew could use a better stat. A vehicle's stat needs a vehicle, and a skill needs a member."""
    if stat is Improvable.HOVER:
        return public.party.mode is Mode.LAND
    if stat in _VEHICLE_FIELDS:
        return public.party.ride is not None
    if stat is Improvable.TANK:
        return public.ship.fuel_tank > 0
    if not book.reads(public, stat):
        return False
    if stat is Improvable.NAVIGATE and public.settings.jumps is Jumps.DRILL:
        return False  # The course is in plotting starfalls, the other kind of jump.
    return _trainee(public, stat) is not public.crew.nobody  # `nobody` stands in when no member can roll.


def available_upgrades(public: PublicState, tables: Tables) -> list[tuple[Refit, int]]:
    """Return the upgrades that can be bought next, cheapest first: one row for each stat, with the level it gives."""
    upgrades = {}
    for row in sorted(tables[book.OUTFITTING].rows, key=lambda row: row.up_to):
        stat = row.raises
        if stat not in upgrades and _is_useful(public, stat):
            level = _get_level(public, _trainee(public, stat), stat)
            new_level = min(level + row.adds, row.up_to, _max_level(stat))
            if new_level > level:
                upgrades[stat] = row, new_level
    return sorted(upgrades.values(), key=lambda upgrade: upgrade[0].price)


def _describe_upgrade(public: PublicState, tables: Tables, stat: Improvable, new: int) -> str:
    trainee = _trainee(public, stat)
    old = _get_level(public, trainee, stat)
    vehicle = public.party.vehicle
    change = f"{book.word(public, tables, stat.words.capitalize())} {old} → {new}"
    if trainee:
        return f"{trainee}: {change}"
    match stat:
        case Improvable.ENGINE_CLASS:
            old_range = range_km(tables, vehicle, Terrain.MODERATE)
            new_range = range_km(tables, replace(vehicle, engine_class=new), Terrain.MODERATE)
            return f"{change}: a full tank goes {km(round(new_range))}, up from {km(round(old_range))}"
        case Improvable.HIT_POINTS:
            return f"The {vehicle.name}'s hit points {old:,} → {new:,}"
        case Improvable.HOLD:
            return f"The {vehicle.name}'s hold {old:,} → {new:,} m³"
        case Improvable.HOVER:
            return f"The {vehicle.name} can cross water and ride over snow"
        case Improvable.REFRIGERATION:
            return f"The {vehicle.name} can keep carcasses"
        case Improvable.M_DRIVE:
            return f"{change}: +{new - old} to take off, and it still works after a hit"
        case Improvable.STAR_DRIVE if public.settings.jumps is Jumps.STARFALL:
            return f"{change}: it still works after a hit"
        case Improvable.STAR_DRIVE:
            return f"{change}: it reaches {count_of(new, 'hex', 'hexes')}, and shorter trips are safer"
    return f"The ship's tank {old} → {new} loads of fuel"


def _require_outfitters(public: PublicState) -> None:
    is_enabled = public.game is not None or public.settings.jobs is not Jobs.OFF
    if not (is_enabled and public.require_world().has_port(public.ship.at, OUTFITTING_PORTS)):
        raise NotNow("Upgrades and training are sold only at class A and B starports.")


# `clock` marks a move that takes game time, which a campaign can reserve to the GM.
_OUTFIT_NEEDS = Needs(_require_outfitters, require_no_trip, require_no_ship_choice, require_aboard, clock=True)


def buy(play: Play, row: Refit, new_level: int) -> None:
    """Pay for an upgrade, apply it, and record it so that undo can take it off again."""
    play.advance_story(_OUTFIT_NEEDS)
    public = play.public
    stat = row.raises
    description = _describe_upgrade(public, play.tables, stat, new_level)
    play.decide(f"Buy: {row.refit}")
    purse.spend(play, row.price, f"Bought: {row.refit}")
    trainee = _trainee(public, stat)
    old_level = _get_level(public, trainee, stat)
    _set_level(public, trainee, stat, new_level)
    purchases = trainee.training if trainee else public.dealings.refits
    purchases.append(Upgrade(stat, old_level, new_level))
    if stat is Improvable.HIT_POINTS:
        play.vehicle.hit_points += new_level - old_level
    play.title(row.refit)
    play.announce(
        f"The crew pays {play.settings.money(row.price)}, and it takes {duration(row.days * DAY)}. {bold(description)}."
    )
    time_passing.advance(play, row.days * DAY)


class _Budget(Enum):
    """Whether the crew can pay for an upgrade, with the warning that its menu line gives."""

    ENOUGH = ""
    SHORT_OF_UPKEEP = "leaves too little for upkeep"
    SHORT = "too dear for the crew"


def _budget(public: PublicState, tables: Tables, row: Refit) -> _Budget:
    if not purse.can_afford(public, row.price):
        return _Budget.SHORT
    if not purse.can_afford(public, row.price + purse.upkeep_within(public, tables, row.days * DAY)):
        return _Budget.SHORT_OF_UPKEEP
    return _Budget.ENOUGH


def _key(public: PublicState, row: Refit, new_level: int, budget: _Budget) -> str:
    """Return a key that changes with the terms of the sale, so that a stale button cannot buy on other terms."""
    trainee = _trainee(public, row.raises)
    old_level = _get_level(public, trainee, row.raises)
    sale = row.raises.value, trainee and trainee.name, old_level, new_level, row.price, row.days, budget.name
    return f"fit{short_hash(repr(sale))}"


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a menu line for each upgrade on sale, including those that the crew cannot yet afford."""
    if not _OUTFIT_NEEDS.are_met(public):
        return
    emphasis = Emphasis.SECONDARY if public.destination else Emphasis.PLAIN
    for row, new_level in available_upgrades(public, tables):
        minutes = row.days * DAY
        detail = _describe_upgrade(public, tables, row.raises, new_level)
        budget = _budget(public, tables, row)
        yield Button(
            _key(public, row, new_level, budget),
            row.refit,
            partial(buy, row=row, new_level=new_level),
            emphasis,
            menu=MENU,
            detail=detail,
            minutes=minutes,
            confirmation=Confirmation("Buy", row.price),
            terms=(public.settings.money(row.price), duration(minutes), budget.value),
        )


def _restore_purchases(
    public: PublicState, trainee: Member | None, applied: Sequence[Upgrade], wanted: Sequence[Upgrade]
) -> None:
    """Reverse each upgrade that is in `applied` but not in `wanted`, and apply each that is only in `wanted`."""
    removals = [Upgrade(old.figure, was=old.now, now=old.was) for old in reversed(applied) if old not in wanted]
    additions = [upgrade for upgrade in wanted if upgrade not in applied]
    for change in removals + additions:
        stat = Improvable(change.figure)
        is_right_owner = (trainee is None) == (stat in _FIELDS)  # An import could list a skill under the ship.
        if is_right_owner and _get_level(public, trainee, stat) == change.was:
            _set_level(public, trainee, stat, change.now)


def after_undo(state: State, played: State, setup: State) -> None:
    """Take back the upgrades that an undo has refunded, unless someone has edited that stat since.

    `state` joins the play of `played`, the state being undone to, with the set-up of `setup`, which includes stats.
    """
    public = state.public
    for member, member_in_setup in zip(public.crew.members, setup.public.crew.members, strict=True):
        _restore_purchases(public, member, member_in_setup.training, member.training)
    _restore_purchases(public, None, setup.public.dealings.refits, played.public.dealings.refits)
