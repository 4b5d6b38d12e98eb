"""A world's profile, gas giants and bases by Cepheus Engine's throws (related)."""

from dataclasses import dataclass
from random import Random

from rules.systems.traveller.uwp import DIGITS, Uwp

_STARPORTS = "XXXEEDDCCBBA"  # by the throw, from 0
_WATER_FOR_AIR = {0: -4, 1: -4, 10: -4, 11: -4, 12: -4, 14: -2}
_PEOPLE_FOR_AIR = {5: 1, 6: 3, 8: 1, **dict.fromkeys(range(10, 16), -2)}
_HOSTILE_AIR = (0, 1, 2, 3, 10, 11, 12)
_TAINTED_AIR = (4, 7, 9)
_TECH_FOR_PORT = {"A": 6, "B": 4, "C": 2, "X": -4}
_TECH_FOR_SIZE = {0: 2, 1: 2, 2: 1, 3: 1, 4: 1}
_TECH_FOR_WATER = {0: 1, 9: 1, 10: 2}
_TECH_FOR_PEOPLE = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 9: 1, 10: 2}
_TECH_FOR_GOVERNMENT = {0: 1, 5: 1, 7: 2, 13: -2, 14: -2}
_SCOUT_BASE_THROWS = {"A": 10, "B": 9, "C": 8, "D": 7}


@dataclass(frozen=True, slots=True)
class StarSystem:
    uwp: Uwp
    gas_giants: int
    bases: tuple[str, ...]


def _dice(random: Random, count: int = 2) -> int:
    return sum(1 + int(random.random() * 6) for _ in range(count))


def _digit(random: Random, modifier: int, most: int = 15) -> int:
    return min(max(_dice(random) + modifier, 0), most)


def _least_tech(air: int, water: int, people: int) -> int:
    if air in _HOSTILE_AIR or (air in (13, 14) and water == 10):
        return 7
    if air in _TAINTED_AIR:
        return 5
    return 4 if water in (0, 10) and people >= 6 else 0


def _profile(random: Random) -> Uwp:
    size = _digit(random, -2)
    air = _digit(random, size - 7) if size else 0
    water = _digit(random, size - 7 + _WATER_FOR_AIR.get(air, 0), 10) if size > 1 else 0
    hardship = (size <= 2) + 2 * (water == 0 and air < 3)
    people = _digit(random, _PEOPLE_FOR_AIR.get(air, 0) - 2 - hardship, 10)
    port = _STARPORTS[_digit(random, people - 7, len(_STARPORTS) - 1)]
    government = _digit(random, people - 7) if people else 0
    law = _digit(random, government - 7, len(DIGITS) - 1) if government else 0
    tech = 0
    if people:
        modifiers = (
            _TECH_FOR_PORT.get(port, 0),
            _TECH_FOR_SIZE.get(size, 0),
            air <= 3 or air >= 10,
            _TECH_FOR_WATER.get(water, 0),
            _TECH_FOR_PEOPLE.get(people, 0),
            _TECH_FOR_GOVERNMENT.get(government, 0),
        )
        tech = max(_dice(random, 1) + sum(modifiers), _least_tech(air, water, people))
    digits = "".join(DIGITS[digit] for digit in (size, air, water, people, government, law))
    return Uwp(f"{port}{digits}-{DIGITS[tech]}")


def _bases(random: Random, port: str) -> tuple[str, ...]:
    bases = []
    if port in "AB" and _dice(random) >= 8:
        bases.append("naval")
    if port in _SCOUT_BASE_THROWS and _dice(random) >= _SCOUT_BASE_THROWS[port]:
        bases.append("scout")
    if port != "A" and "naval" not in bases and _dice(random) >= 12:
        bases.append("pirate")
    return tuple(bases)


def has_a_system(random: Random) -> bool:
    """Whether a hex has a world."""
    return _dice(random, 1) >= 4


def roll_system(random: Random) -> StarSystem:
    """A main world, and what else its system has."""
    uwp = _profile(random)
    gas_giants = max(1, _dice(random, 1) - 2) if _dice(random) >= 5 else 0
    return StarSystem(uwp, gas_giants, _bases(random, uwp.starport))
