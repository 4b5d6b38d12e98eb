import pytest

from rules.campaign.ship.state import InDeepSpace, InOrbit, Ship, fault_name
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component


@pytest.mark.parametrize(("burned", "loads", "left"), [(3, 2, 3), (3, 9, 4), (3, -9, 0), (9, 0, 0), (9, 1, 1)])
def test_the_tank_is_never_overfull_or_less_than_empty(burned, loads, left):
    ship = Ship(fuel_tank=4, loads_burned=burned)
    ship.add_fuel(loads)
    assert (ship.fuel, ship.loads_burned) == (left, 4 - left)


def test_a_quote_lasts_as_long_as_the_part_has_a_hit():
    ship = Ship(faults={Component.HULL: 2}, quotes={Component.HULL: 70})
    ship.set_fault(Component.HULL, 1)
    assert ship.quotes
    ship.set_fault(Component.HULL, 0)
    assert not ship.faults and not ship.quotes


@pytest.mark.parametrize(("hits", "left"), [(1, 1), (3, 0)])
def test_each_hit_takes_one_off_a_drive_down_to_nothing(hits, left):
    ship = Ship(m_drive=2, spike_drive=2, faults={Component.MANEUVER: hits, Component.JUMP: hits})
    assert (ship.m_drive_now, ship.spike_drive_now, ship.has_thrust) == (left, left, bool(left))


@pytest.mark.parametrize(
    ("fault", "name", "why"),
    [
        (Component.EXPLODE, "Wrecked", "wreck"),
        (Component.DRIVE, "Drive", "been hit"),
        (Mishap.DRIVE_DOWN, "Drive down", "down"),
        (Component.POWER_PLANT, "Power plant", None),
    ],
)
def test_which_faults_keep_a_ship_from_flying_at_all(fault, name, why):
    ship = Ship(faults={fault: 1})
    assert (fault_name(fault), ship.has_thrust) == (name, why is None)
    assert why in ship.disabled if why else ship.disabled is None


def test_only_a_ship_with_no_name_of_its_own_is_lower_case_in_a_sentence():
    assert [Ship().subject, Ship(name="The Beagle").subject] == ["the ship", "The Beagle"]


def test_only_a_ship_in_deep_space_is_adrift():
    assert [Ship(berth=berth).light_years_adrift for berth in (InOrbit(), InDeepSpace(4))] == [0, 4]
