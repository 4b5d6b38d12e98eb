"""The figures that outfitting can raise: reading them, raising them, and saying what that changes."""

from dataclasses import replace

from rules.campaign import Public, State, catalog
from rules.campaign.book import Improvable
from rules.campaign.crew.duty import who_rolls
from rules.campaign.crew.state import Member
from rules.campaign.setup.state import Jumps
from rules.core import Tables, km
from rules.systems.starflight import trip
from rules.systems.starflight.terms import Mode, Terrain
from rules.systems.starflight.vehicle import MOST_HIT_POINTS

# Each with its attribute, and the most that it can be.
_OF_THE_VEHICLE = {
    Improvable.ENGINE_CLASS: ("engine_class", 100),
    Improvable.HIT_POINTS: ("max_hit_points", MOST_HIT_POINTS),
    Improvable.HOLD: ("hold_tenths", 100_000),
    Improvable.HOVER: ("hover", 1),
    Improvable.REFRIGERATION: ("refrigeration", 1),
}
_OF_THE_SHIP = {
    Improvable.M_DRIVE: ("m_drive", 20),
    Improvable.STAR_DRIVE: ("spike_drive", 20),
    Improvable.TANK: ("fuel_tank", 1000),
}
_FITTINGS = _OF_THE_VEHICLE | _OF_THE_SHIP
_NEVER_UNDER_ONE = (Improvable.ENGINE_CLASS, Improvable.HIT_POINTS)
_TENTHS = 10


def _holder(public: Public, figure: Improvable) -> object:
    return public.party.vehicle if figure in _OF_THE_VEHICLE else public.ship


def _student(public: Public, figure: Improvable) -> Member:
    return who_rolls(public, catalog.SKILLS[figure])


def applies(public: Public, figure: Improvable) -> bool:
    """Whether this crew has the thing to be improved, and a use for it."""
    if figure is Improvable.HOVER:
        return public.party.mode is Mode.LAND
    if figure in _OF_THE_VEHICLE:
        return public.party.ride is not None
    if figure is Improvable.TANK:
        return public.ship.fuel_tank > 0
    if figure is Improvable.SWN_NAVIGATION and public.settings.jumps is Jumps.STARFALL:
        return False
    return figure in _OF_THE_SHIP or _student(public, figure) is not public.crew.nobody


def level(public: Public, figure: Improvable) -> int:
    """A figure as it stands. A skill is that of whoever would roll it."""
    if figure not in _FITTINGS:
        return _student(public, figure).skills.get(figure, 0)
    held = int(getattr(_holder(public, figure), _FITTINGS[figure][0]))
    return held // _TENTHS if figure is Improvable.HOLD else held


def ceiling(figure: Improvable) -> int:
    """The most that a figure can be."""
    return _FITTINGS[figure][1] if figure in _FITTINGS else int(catalog.SKILLS[figure].high or 0)


def _shift_fitting(public: Public, figure: Improvable, amount: int) -> None:
    holder = _holder(public, figure)
    name, most = _FITTINGS[figure]
    unit = _TENTHS if figure is Improvable.HOLD else 1
    held = getattr(holder, name)
    shifted = min(held + amount * unit, max(held, most * unit))
    setattr(holder, name, type(held)(max(shifted, int(figure in _NEVER_UNDER_ONE))))


def _shift_skill(member: Member, name: str, amount: int) -> None:
    skill = catalog.SKILLS[name]
    member.skills[name] = int(min(max(member.skills.get(name, 0) + amount, skill.low or 0), skill.high or 0))
    if not member.skills[name]:
        del member.skills[name]


def add(public: Public, figure: Improvable, amount: int) -> None:
    """Raise a figure, and note by how much."""
    if figure in _FITTINGS:
        _shift_fitting(public, figure, amount)
        bought = public.dealings.refits
    else:
        student = _student(public, figure)
        _shift_skill(student, figure, amount)
        bought = student.training
    bought[figure] = bought.get(figure, 0) + amount
    if figure is Improvable.HIT_POINTS:
        public.party.vehicle.hit_points += amount


def _reach(public: Public, now: int, then: int) -> str:
    if public.settings.jumps is Jumps.STARFALL:
        return f"Star drive {now} → {then}: it can take a hit and still jump"
    return f"Star drive {now} → {then}: drills of {then} hexes, and easy ones of {then - 1}"


def effect(public: Public, tables: Tables, figure: Improvable, then: int) -> str:
    """What raising a figure to this would change, in a line."""
    now = level(public, figure)
    vehicle = public.party.vehicle
    match figure:
        case Improvable.ENGINE_CLASS:
            old, new = (
                trip.range_km(tables, replace(vehicle, engine_class=each), Terrain.MODERATE) for each in (now, then)
            )
            return f"Engine class {now} → {then}: a tank goes {km(round(new))}, not {km(round(old))}"
        case Improvable.HIT_POINTS:
            return f"The {vehicle.name}'s hit points {now:,} → {then:,}"
        case Improvable.HOLD:
            return f"The {vehicle.name}'s hold {now:,} → {then:,} m³"
        case Improvable.HOVER:
            return f"The {vehicle.name} crosses water, and rides over snow"
        case Improvable.REFRIGERATION:
            return f"The {vehicle.name} can keep carcasses"
        case Improvable.M_DRIVE:
            return f"M-drive {now} → {then}: +{then - now} to take off, and it can take a hit"
        case Improvable.STAR_DRIVE:
            return _reach(public, now, then)
        case Improvable.TANK:
            return f"The ship's tank {now} → {then} loads"
    return f"{_student(public, figure).name}: {catalog.SKILLS[figure].label} {now} → {then}"


def after_undo(state: State, played: State, setup: State) -> None:
    """Fittings and skills are set-up, but those that were bought go back with the money that bought them."""
    public = state.public
    for figure in _FITTINGS:
        if difference := played.public.dealings.refits.get(figure, 0) - setup.public.dealings.refits.get(figure, 0):
            _shift_fitting(public, figure, difference)
    for member, as_set_up in zip(public.crew.members, setup.public.crew.members, strict=True):
        for name in {*member.training, *as_set_up.training}:
            if difference := member.training.get(name, 0) - as_set_up.training.get(name, 0):
                _shift_skill(member, name, difference)
