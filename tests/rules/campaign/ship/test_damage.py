import pytest

from rules.campaign import Public
from rules.campaign.ship import damage
from rules.campaign.ship.state import Ship
from rules.core import Tables
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component


@pytest.mark.parametrize(
    ("fault", "figures", "cripples"),
    [
        (Component.EXPLODE, {}, True),
        (Component.DRIVE, {}, True),
        (Mishap.NAVIGATION_DOWN, {}, True),
        (Mishap.COMPUTERS_DOWN, {}, False),
        (Component.MANEUVER, {"m_drive": 1}, True),
        (Component.MANEUVER, {"m_drive": 2}, False),
        (Component.JUMP, {"spike_drive": 0}, False),
        (Component.JUMP, {"spike_drive": 1}, True),
        (Component.JUMP, {"spike_drive": 2}, False),
        (Component.JUMP, {"spike_drive": 2, "is_out_of_range": True}, True),
    ],
)
def test_a_fault_cripples_a_ship_only_if_it_keeps_it_from_leaving(fault, figures, cripples):
    assert damage.crippling(Ship(faults={fault: 1}, **figures)) == [fault] * cripples


@pytest.mark.parametrize("hardship", [True, False])
def test_computer_and_power_plant_hits_matter_only_under_hardship(hardship):
    public = Public("Test")
    public.settings.hardship = hardship
    assert not damage.computers_are_down(public)
    public.ship.faults = {Component.COMPUTER: 1, Component.POWER_PLANT: 2}
    assert damage.computers_are_down(public) == hardship
    assert damage.power_penalty(public, Tables()) == -2 * hardship
