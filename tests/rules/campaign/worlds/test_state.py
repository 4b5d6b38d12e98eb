from dataclasses import replace
from random import Random

import pytest

from rules.campaign import PublicState
from rules.campaign.ice import ice_travel
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Figures, Site, light_years_to_hexes
from rules.core import Hex, Tables
from rules.systems.iceworld.book import Season, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Temperature
from rules.systems.traveller.uwp import Uwp

ORIGIN = Point(0, 0)
CAMP = Site("Camp", Point(1, 2))
CITY = Site("Ur", Point(3, 4), city=True)
PORT = Site("Starport", Point(5, 6))


def world_of(uwp="A866000-0"):
    figures = Figures(uwp=Uwp(uwp), temperature=(Temperature.SUBARCTIC, Temperature.INFERNO))
    return derive.create_world(1, "Tarn", figures, Tables(), Random(1))


def chart_of(uwp="A866000-0", **fields):
    return replace(world_of(uwp).chart, **fields)


def test_a_distance_takes_whole_hexes_of_a_parsec():
    assert [light_years_to_hexes(light_years) for light_years in (0, 0.1, 3.26, 3.27, 3.26 * 3)] == [0, 1, 1, 2, 3]
    assert [light_years_to_hexes(3.26 * hexes) for hexes in range(100)] == list(range(100))


def test_a_world_answers_to_its_name_with_or_without_its_hex():
    chart = chart_of(sector="~Reach", hex=Hex(3, 5))
    assert [chart.label, chart_of(hex=Hex(3, 5)).label, chart_of().label] == [
        "Tarn (Reach 0305)",
        "Tarn (0305)",
        "Tarn",
    ]
    assert all(map(chart.matches_name, ("tarn", "Tarn 0305", "Tarn (Reach 0305)")))
    assert not chart.matches_name("Tarn 0306")


@pytest.mark.parametrize(
    ("port", "sites", "places", "landing"),
    [
        ("A", [CAMP], {"Starport": ORIGIN, "Camp": CAMP.at}, ORIGIN),
        ("A", [CAMP, PORT], {"Starport": PORT.at, "Camp": CAMP.at}, PORT.at),
        ("X", [CAMP, CITY], {"Camp": CAMP.at, "Ur": CITY.at}, CAMP.at),
        ("?", [], {}, ORIGIN),
    ],
)
def test_a_ship_usually_lands_at_the_starport_or_else_the_first_site(port, sites, places, landing):
    chart = chart_of(f"{port}866000-0", sites=sites)
    assert chart.places == places
    assert chart.usual_landing == landing


@pytest.mark.parametrize(("port", "settled"), [("E", [PORT.at, CITY.at]), ("F", [CITY.at])])
def test_only_a_city_or_a_starport_of_class_e_or_better_is_settled(port, settled):
    chart = chart_of(f"{port}866000-0", sites=[CAMP, CITY, PORT])
    assert [at for at in (None, ORIGIN, CAMP.at, PORT.at, CITY.at) if chart.is_settled(at)] == settled


def test_only_worlds_on_one_map_have_a_distance():
    home = chart_of(hex=Hex(1, 1))
    assert home.hexes_to(chart_of(hex=Hex(1, 4))) == 3
    assert home.hexes_to(chart_of(hex=Hex(1, 4), sector="Rim")) is None
    assert home.hexes_to(chart_of()) is chart_of().hexes_to(home) is None


def test_warmth_goes_by_latitude_unless_there_is_an_ice_region_which_thaws_only_in_air():
    def warmth(chart, at=ORIGIN):
        return ice_travel.warmth_at(PublicState("Test", world=chart), at)

    thawing = Region(next(zone for zone in Zone if zone is not Zone.ARCTIC), season=Season.SUMMER)
    assert [warmth(chart_of(), Point(north, 0)) for north in (0, 45, 89)] == ["hot", "warm", "cold"]
    assert warmth(chart_of(ice=Region(Zone.ARCTIC))) == "cold"
    assert [warmth(chart_of(f"A8{air}6000-0", ice=thawing)) for air in "012"] == ["cold", "cold", "warm"]


def test_players_know_only_the_name_and_hex_of_a_withheld_world_until_it_is_opened():
    world = world_of()
    world.chart = chart_of(sector="Reach", hex=Hex(3, 5), sites=[CAMP])
    world.dossier.withheld = "token"
    world.dossier.protect_from_import("name")
    known = world.known
    assert (known.label, known.uwp.code, known.sites, known.is_blank) == ("Tarn (Reach 0305)", "???????-?", [], True)
    world.dossier.stop_withholding()
    assert world.known == world.chart
    assert world.dossier.by_hand == ["name", "withheld"]
