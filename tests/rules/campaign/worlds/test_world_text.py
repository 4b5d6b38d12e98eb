from decimal import Decimal
from random import Random

import pytest

from rules.campaign.setup.state import Settings
from rules.campaign.worlds import derive, world_fields, world_text
from rules.campaign.worlds.state import Figures, Site
from rules.core import Hex, Tables
from rules.core.text import unmarked
from rules.systems.iceworld.book import Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.book import Species
from rules.systems.starflight.grid import Point

TABLES = Tables()
SURVEY = {
    "surface": "rock",
    "gravity": "1.2",
    "weather": "calm",
    "temperature": "Arctic to Tropical",
    "bio": "40",
    "minerals": "25",
    "lithosphere": "Iron, Tin",
}


def world_of(uwp, **typed):
    figures = Figures(**world_fields.read_figures({"uwp": uwp} | typed, TABLES))
    return derive.create_world(1, "Rime", figures, TABLES, Random(1))


def lines(uwp, **typed):
    return [unmarked(line) for line in world_text.chart_lines(world_of(uwp, **typed).chart)]


def test_a_world_is_told_as_its_port_nature_people_and_riches():
    chart = world_of("A873649-C", zone="amber", bases="N", gas_giants="1", **SURVEY).chart
    assert list(map(unmarked, world_text.chart_lines(chart))) == [
        "There is a class A starport, with fuel, repairs and a market. Bases: naval. "
        "Ships can skim fuel from a nearby gas giant.",
        "The air is tainted, so going outside takes a filter mask. Gravity is 1.2 G. "
        "The surface is rock, and water covers 30% of the world. "
        "The climate runs from arctic at the poles to tropical at the equator, and the weather is calm.",
        "Millions of people live here, under strict laws, at tech level 12. "
        "Amber zone: travellers are warned to take care.",
        "Chance of a find in an hour's travel: life 40%, minerals 25% (mostly Iron and Tin).",
    ]


def test_nothing_that_rests_on_an_unknown_digit_is_told():
    port, nature, riches = lines("???????-?")
    assert (port, nature) == ("It is not known to have a starport.", "Its atmosphere is unknown.")
    assert riches.endswith("life unknown, minerals unknown.")
    assert lines("?8?????-?", bio="5")[1] == "Its atmosphere is unknown. Gravity is 1 G."
    assert lines("??6????-?", bio="5")[2].endswith("life 5%, minerals unknown.")


def test_a_world_with_no_minerals_names_none():
    assert lines("A866000-0", minerals="0")[-1].endswith("minerals 0%.")


@pytest.mark.parametrize(
    ("letter", "words"),
    [
        ("C", "There is a class C starport, with fuel, repairs and a market."),
        ("D", "There is a class D starport, with fuel and a market."),
        ("E", "There is a class E starport, with a market."),
        ("F", "There is a class F landing field, with no services."),
        ("X", "There is no starport."),
        ("Y", "There is no starport."),
    ],
)
def test_a_port_is_told_by_what_it_sells(letter, words):
    assert lines(f"{letter}866000-0")[0] == words


@pytest.mark.parametrize(
    ("digits", "gear"),
    [
        ("01B", "a vacc suit"),
        ("2", "a respirator and filter"),
        ("3", "a respirator"),
        ("479", "a filter mask"),
        ("A", "an air supply"),
        ("568CDEFG", ""),
    ],
)
def test_each_atmosphere_has_its_gear(digits, gear):
    for digit in digits:
        air = lines(f"A8{digit}0000-0")[1].split(".")[0]
        assert air.partition(" takes ")[2] == gear


@pytest.mark.parametrize(
    ("uwp", "typed", "words"),
    [
        ("A800000-0", {}, "The surface is rock, and there are no seas."),
        ("A800000-0", {}, "at the equator, and there is no weather."),
        ("A803000-0", {}, "ice covers 30%"),
        ("A893000-0", {}, "water covers 30%"),
        ("A8A3000-0", {}, "seas cover 30%"),
        ("A8?3000-0", {}, "Water covers 30%"),
        ("A86A000-0", {"surface": "rock"}, "The seabed is rock, and water covers 100%"),
        ("A869000-0", {"surface": "rock"}, "The surface is rock, and water covers 90%"),
        ("A86F000-0", {}, "all liquid, and water covers 100%"),
        ("A866000-0", {"surface": "liquid"}, "mostly liquid, and water covers 60%"),
        ("A865000-0", {"surface": "liquid"}, "partly liquid, and water covers 50%"),
        ("A863000-0", {"temperature": "Searing to Inferno"}, "from searing at the poles to an inferno at the equator"),
        ("A863000-0", {"surface": "gas", "temperature": "Searing"}, "is gas. The climate is searing everywhere"),
        ("A863000-0", {"temperature": "Inferno"}, "is an inferno everywhere"),
    ],
)
def test_the_sea_is_water_only_where_it_could_be(uwp, typed, words):
    assert words in lines(uwp, **typed)[1]


@pytest.mark.parametrize(
    ("digits", "zone", "words"),
    [
        ("000-0", "green", "Nobody lives here."),
        ("000-0", "red", "Nobody lives here. Red zone: travellers are warned to keep away."),
        ("???-?", "red", "Red zone: travellers are warned to keep away."),
        ("100-0", "green", "A few people live here, under no laws, at tech level 0."),
        ("201-?", "green", "Hundreds of people live here, under few laws."),
        ("303-?", "green", "Thousands of people live here, under few laws."),
        ("904-?", "green", "Billions of people live here, under moderate laws."),
        ("A0A-?", "green", "Tens of billions of people live here, under extreme laws."),
        ("F0F-?", "green", "Tens of billions of people live here, under extreme laws."),
        ("10?-?", "green", "A few people live here."),
    ],
)
def test_people_law_and_tech_level_are_told_as_far_as_they_are_known(digits, zone, words):
    assert lines(f"A866{digits}", zone=zone)[2] == words


def test_the_small_print_has_the_uwp_and_hex_and_says_what_was_derived_only_if_asked():
    chart = world_of("A8?????-?").chart
    assert world_text.uwp_line(chart) == "UWP A8?????-?"
    chart.hex = Hex(3, 4)
    assert (
        world_text.uwp_line(chart, with_origins=True)
        == "UWP A8?????-? · hex 0304 · derived by the bot: gravity, minerals, lithosphere"
    )
    assert world_text.uwp_line(world_of("A866000-0", **SURVEY).chart, with_origins=True) == "UWP A866000-0"


def test_a_withheld_world_shows_only_its_hex():
    world = world_of("A866000-0")
    world.chart.hex = Hex(3, 4)
    world.dossier.withheld = "token"
    assert world_text.uwp_line(world.known) == "hex 0304"
    assert world_text.chart_lines(world.known) == ["Nothing more is known of it until the ship gets there."]


def test_known_sites_are_listed_after_the_starport_with_cities_marked():
    chart = world_of("A866000-0").chart
    chart.sites = [Site("Camp", Point(1, 2)), Site("Ur", Point(3, 4), city=True)]
    listed = list(map(unmarked, world_text.site_lines(chart, [])))
    assert listed == ["Starport at 0Nx0E", "Camp at 1Nx2E", "Ur at 3Nx4E, a large city"]


def test_a_dossier_has_a_line_for_each_secret_that_the_world_has():
    def secrets(world):
        return [unmarked(line) for line in world_text.dossier_lines(world, TABLES, Settings())]

    barren = world_of("A800000-0")
    assert secrets(barren) == []
    barren.dossier.withheld = "token"
    assert secrets(barren) == [world_text.WITHHELD_NOTICE]
    world = world_of("A866000-0", lifeforms="Hill Rat, Snark")
    world.chart.ice = Region(Zone.ARCTIC)
    world.dossier.hidden = True
    world.dossier.withheld = "token"
    world.dossier.sites = [Site("Vault", Point(1, 2))]
    assert secrets(world) == [
        "Hidden from players.",
        f"Trips here cross snow and ice: {world.chart.ice}.",
        "Hidden site: Vault at 1Nx2E",
        "Lifeforms of Rime",
        "1. Hill Rat: 1.0 m³, harmless and worth 1,000 MU each",
        "2. Snark: 1.0 m³, harmless and of no known value",
    ]


def test_the_lore_of_one_creature_does_not_say_each():
    crab = Species(species="Crab", cubic_metres=Decimal(1), value=0, dangerous=True)
    assert world_text.describe_species(crab, Settings(), each=False) == "dangerous and worth 0 MU"
