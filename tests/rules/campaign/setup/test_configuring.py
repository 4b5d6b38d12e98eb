from rules.campaign.setup import refitting
from rules.campaign.setup.state import Settings
from tests.support.expedition import spacefarers


def test_so_is_one_of_a_currency():
    assert [Settings(currency="credits").money(n) for n in (1, -1, 0, 2)] == [
        "1 credit",
        "−1 credit",
        "0 credits",
        "2 credits",
    ]
    assert Settings().money(1) == "1 MU"


def test_a_change_of_settings_is_told_to_the_table():
    assert "fuel tank: 6" in spacefarers().do(refitting.set_ship, {"fuel_tank": 6}).said
