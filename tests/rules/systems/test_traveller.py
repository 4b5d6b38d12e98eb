import itertools
from dataclasses import replace

import pytest

from rules.core.refusal import Refusal
from rules.core.tables import Tables
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Craft
from rules.systems.traveller.landing_throws import Flight
from rules.systems.traveller.uwp import DIGITS, Uwp
from tests.support.expedition import referee

PLAIN = Flight(Craft.STARSHIP, True, 1, 0, False, 0, False, 0)


THROWS = list(itertools.product(range(1, 7), repeat=2))


def landing(uwp="D8B0000-0", at_port=True, bad_weather=False, combat=False, **ship):
    return landing_throws.landing(
        Tables(), Uwp(uwp), replace(PLAIN, **ship), at_port=at_port, bad_weather=bad_weather, combat=combat
    )


@pytest.mark.parametrize(
    ("change", "dm"),
    [
        ({}, 0),
        ({"pilot_skill": 3}, 3),
        ({"uwp": "A8B0000-0"}, 6),
        ({"uwp": "A8B0000-0", "at_port": False}, -4),
        ({"hull_hits": 2}, -2),
        ({"craft": Craft.SMALL_CRAFT}, 2),
        ({"scout": True}, 1),
        ({"combat": True}, -2),
        ({"bad_weather": True}, -1),
        ({"streamlined": False}, -4),
        ({"computers_down": True}, -1),
        ({"pilot_skill": 2, "earlier_landings": 2}, 2),
        ({"pilot_skill": 2, "earlier_landings": 3}, 4),
        ({"pilot_skill": 5}, 7),
    ],
)
def test_each_landing_dm(change, dm):
    assert (landing(**change).target, landing(**change).dm) == (11, dm)


def test_take_off_has_only_its_own_dms():
    ship = Flight(Craft.SMALL_CRAFT, False, 3, 1, True, 2, True, 9)
    attempt = landing_throws.takeoff(Uwp("A9B4422-8"), ship)
    assert (attempt.target, attempt.dm) == (9, 2 + 3 - 1 - 4 - 1)


@pytest.mark.parametrize("port", "ACX")
def test_the_stated_chance_is_the_share_of_throws_that_land(port):
    for atmosphere in range(16):
        attempt = landing(f"{port}8{DIGITS[atmosphere]}0000-0")
        landed = [attempt.throw(referee(landing=dice), book.LANDING, "") for dice in THROWS]
        assert landed == [sum(dice) + {"A": 6, "C": 2, "X": -4}[port] >= atmosphere for dice in THROWS]
        assert attempt.chance == sum(landed) / 36


@pytest.mark.parametrize(
    ("uwp", "digit"), [("A8?0000-0", "atmosphere"), ("XXXXXXX-X", "atmosphere"), ("?860000-0", "starport")]
)
def test_a_throw_that_needs_an_unknown_digit_names_it(uwp, digit):
    with pytest.raises(Refusal, match=digit):
        landing(uwp)
