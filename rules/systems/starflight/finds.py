"""What an hour turns up: lifeforms, ruins and minerals, and what it takes to bring them aboard."""

from collections.abc import Sequence

from rules.core import PERCENTILE, Referee, Score, Tables, d, volume
from rules.systems.starflight import book
from rules.systems.starflight.checks import check
from rules.systems.starflight.terms import FindKind, Lode, Mode, Rulings
from rules.systems.starflight.vehicle import Lot, Vehicle

ARCHAEOLOGY_DC = BIOLOGY_DC = 75
MAX_SPECIES = 9
ENDURIUM = "Endurium"
ENDURIUM_VALUE = 500


def species_index(face: int, species: int) -> int:
    """Which of a list a d10 of 1-9 picks. The spare faces go to the end of the list."""
    each, spare = divmod(9, species)
    plain_faces = (species - spare) * each
    if face <= plain_faces:
        return (face - 1) // each
    return species - spare + (face - 1 - plain_faces) // (each + 1)


def roll_species(referee: Referee, listed: Sequence[book.Species]) -> book.Species | None:
    """The species met, or None for ruins or sentients."""
    throw = referee.roll(book.LIFEFORM)
    species = listed[species_index(throw.total, len(listed))] if throw.total else None
    referee.working(throw, "Lifeform", f" → {species.species if species else 'ruins or sentients'}")
    return species


def roll_herd(referee: Referee, species: book.Species) -> Lot:
    """Roll how many of a species are met."""
    throw = referee.roll(book.LIFEFORM_COUNT)
    referee.working(throw, "Number", ", dangerous" if species.dangerous else ", harmless")
    return Lot(FindKind.LIFEFORMS, species.species, throw.total, species.tenths)


def is_ruin(referee: Referee) -> bool:
    """Roll whether a special encounter is a ruin."""
    throw = referee.roll(book.RUIN)
    referee.working(throw, "Ruin", " → a ruin" if throw.total == 1 else " → vehicles or sentients")
    return throw.total == 1


def search_ruin(referee: Referee, archaeology: Score) -> Lot | None:
    """Make the Archaeology check, and roll any curio that it finds."""
    if not check(referee, book.ARCHAEOLOGY, "Archaeology", archaeology, ARCHAEOLOGY_DC).passed:
        return None
    throw = referee.roll(book.CURIO)
    row = referee.look_up(book.CURIOS, throw.total)
    referee.working(throw, "Curio", f" → {row.curio}")
    return Lot(FindKind.CURIO, row.curio, 1, row.tenths)


def roll_deposit(referee: Referee, lithosphere: Sequence[str], mode: Mode, geology: int) -> Lot:
    """A deposit, which may be of no size at all."""
    mineral = _roll_mineral(referee, lithosphere)
    throw = referee.roll(book.DEPOSIT, book.D10 if mode is Mode.SEA else PERCENTILE)
    tenths = max(0, throw.total + geology)
    referee.working(throw, "Deposit", f" + {geology} {referee.word('Geology')} → {volume(tenths)}")
    return Lot(FindKind.MINERALS, mineral, tenths)


def roll_common_mineral(referee: Referee, lithosphere: Sequence[str]) -> str:
    """Pick one of a world's listed minerals, each as likely as the others."""
    throw = referee.roll(book.MINERAL, d(len(lithosphere)))
    referee.working(throw, "Mineral", f" → {lithosphere[throw.total - 1]}")
    return lithosphere[throw.total - 1]


def _roll_mineral(referee: Referee, lithosphere: Sequence[str]) -> str:
    throw = referee.roll(book.MINERAL)
    lode = referee.look_up(book.VEINS, throw.total).lode
    if lode is Lode.RARE:
        referee.working(throw, "Mineral", " → a rare one")
        throw = referee.roll(book.RARE_MINERAL)
        mineral = referee.look_up(book.RARE_MINERALS, throw.total).mineral
    else:
        mineral = ENDURIUM if lode is Lode.ENDURIUM else lithosphere[min(lode.rank, len(lithosphere) - 1)]
    referee.working(throw, "Rare mineral" if lode is Lode.RARE else "Mineral", f" → {mineral}")
    return mineral


def obstacle(vehicle: Vehicle | None, kind: FindKind, unit_tenths: int = 1) -> str | None:
    """Why none of a find can be taken. `vehicle` is None for a party on foot."""
    if vehicle is None:
        return "that takes a vehicle" if kind is FindKind.MINERALS else "the party is on foot, without the gear for it"
    if not (vehicle.manipulator or (vehicle.lifter and kind is not FindKind.MINERALS)):
        return f"the {vehicle.name} has no manipulator arm"
    if kind is FindKind.LIFEFORMS and not vehicle.stunner:
        return f"the {vehicle.name} has no stunner"
    return f"there is no room in the {vehicle.name}'s hold" if vehicle.free_tenths < unit_tenths else None


def loading_minutes(lot: Lot, rulings: Rulings) -> int:
    """How long a lot takes to load."""
    if lot.kind is FindKind.MINERALS:
        return lot.units // (5 if rulings is Rulings.TEXT else 10)
    return lot.units


def mineral_values(tables: Tables) -> dict[str, int]:
    """MU a m³. A campaign's own table adds to the standard values, so that common minerals keep theirs."""
    rows = (*book.RARE_MINERALS.rows, *tables[book.RARE_MINERALS].rows)
    return {ENDURIUM: ENDURIUM_VALUE} | {row.mineral: row.value for row in rows}


def listed_value(tables: Tables, lot: Lot) -> int | None:
    """MU a m³ of a mineral or apiece for a curio. What a lifeform is worth has to be found out."""
    if lot.kind is FindKind.MINERALS:
        return mineral_values(tables).get(lot.name)
    if lot.kind is FindKind.CURIO:
        return next((row.value for row in tables[book.CURIOS].rows if row.curio == lot.name), None)
    return None
