import json
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.importers import world_files
from rules.campaign.worlds import derive, world_fields, world_text
from rules.campaign.worlds.state import Dossier, Figures, TravelZone
from rules.core import Tables
from rules.systems.starflight import book
from rules.systems.starflight.terms import Climate, Surface, Temperature
from rules.systems.traveller.uwp import DIGITS, Uwp


def chart_of(name, figures):
    return derive.create_world(1, name, figures, Tables(), Random()).chart


@given(st.text("0123456789ABCDEF", min_size=3, max_size=3), st.sampled_from(["Rime", "Tallow"]))
def test_a_derived_survey_is_plausible_and_always_the_same(digits, name):
    figures = Figures(uwp=Uwp(f"C{digits}000-0"))
    survey = chart_of(name, figures).survey
    assert survey == chart_of(name, figures).survey
    if digits[1] in "01":
        assert (survey.weather, survey.bio) == ("none", 0)
    if digits[1] in "568":
        assert survey.weather != "none" and survey.bio > 0


def test_gravity_follows_size_and_size_follows_gravity():
    printed = [0.05, 0.12, 0.24, 0.38, 0.5, 0.63, 0.84, 0.88, 1, 1.12, 1.25, 1.38, 1.5, 1.63, 1.75, 1.88]
    for size, gravity in enumerate(printed):
        assert chart_of("A", Figures(uwp=Uwp(f"C{DIGITS[size]}66000-0"))).survey.gravity == gravity
        assert chart_of("A", Figures(gravity=gravity)).uwp.code[:2] == f"X{DIGITS[size]}"


def test_unknown_digits_stay_unknown():
    shown = " ".join(world_text.chart_lines(chart_of("A", Figures(uwp=Uwp("???????-?")))))
    assert "atmosphere is unknown" in shown and " G" not in shown


def survey_of(digits, name="Rime", **figures):
    return chart_of(name, Figures(uwp=Uwp(f"C{digits}000-0"), **figures)).survey


def neighbours(digits, **figures):
    return [survey_of(digits, f"World {number}", **figures) for number in range(50)]


@pytest.mark.parametrize(
    ("figures", "air_and_water"),
    [
        ({}, "64"),
        ({"atmosphere": 0}, "00"),
        ({"atmosphere": 2}, "24"),
        ({"weather": Climate.NONE}, "00"),
        ({"weather": Climate.NONE, "bio": 5}, "10"),
        ({"weather": Climate.NONE, "surface": Surface.FROZEN}, "04"),
        ({"surface": Surface.GAS}, "A0"),
        ({"surface": Surface.MOLTEN}, "B0"),
        ({"surface": Surface.LIQUID}, "68"),
        ({"bio": 0}, "34"),
        ({"bio": 0, "weather": Climate.CALM}, "34"),
        ({"bio": 0, "weather": Climate.VIOLENT}, "A4"),
        ({"gravity": 0.59}, "54"),
        ({"gravity": 0.6}, "64"),
        ({"gravity": 1.45}, "64"),
        ({"gravity": 1.46}, "84"),
    ],
)
def test_a_survey_alone_gives_air_and_water_to_suit_it_and_no_starport(figures, air_and_water):
    code = chart_of("Rime", Figures(**figures)).uwp.code
    assert (code[0], code[2:]) == ("X", f"{air_and_water}???-?")


@pytest.mark.parametrize(
    ("digits", "surface", "weather", "temperature", "bio"),
    [
        ("800", "rock", "none", ("subarctic", "searing"), 0),
        ("811", "frozen", "none", ("subarctic", "arctic"), 0),
        ("820", "rock", "calm", ("subarctic", "temperate"), 0),
        ("825", "rock", "calm", ("subarctic", "temperate"), 10),
        ("836", "liquid", "calm", ("subarctic", "temperate"), 10),
        ("8A0", "rock", "violent", ("arctic", "tropical"), 0),
        ("8A3", "rock", "violent", ("arctic", "tropical"), 10),
        ("8B0", "rock", "very_violent", ("searing", "inferno"), 0),
        ("8C0", "molten", "very_violent", ("searing", "inferno"), 0),
        ("8C1", "rock", "very_violent", ("searing", "inferno"), 0),
        ("8D1", "rock", "calm", ("arctic", "tropical"), 10),
        ("8D2", "rock", "moderate", ("arctic", "tropical"), 10),
        ("8D8", "liquid", "violent", ("arctic", "tropical"), 10),
        ("ZZZ", "liquid", "violent", ("arctic", "tropical"), 10),
        ("???", "rock", "calm", ("subarctic", "temperate"), 0),
    ],
)
def test_air_that_cannot_be_breathed_settles_the_survey(digits, surface, weather, temperature, bio):
    survey = survey_of(digits)
    assert (survey.surface, survey.weather, survey.temperature, survey.bio) == (surface, weather, temperature, bio)


def test_surface_and_temperature_follow_whichever_of_them_is_given():
    assert survey_of("868", temperature=(Temperature.SUBARCTIC, Temperature.SUBARCTIC)).surface == "frozen"
    assert survey_of("868", temperature=(Temperature.SUBARCTIC, Temperature.ARCTIC)).surface == "liquid"
    assert survey_of("868", surface=Surface.FROZEN).temperature == ("subarctic", "arctic")
    assert survey_of("868", surface=Surface.MOLTEN).temperature == ("searing", "inferno")


@pytest.mark.parametrize(
    ("digits", "weathers", "least_life", "most_life"),
    [
        ("740", {"calm", "moderate"}, 5, 25),
        ("768", {"calm", "moderate", "violent"}, 74, 95),
        ("78A", {"moderate", "violent"}, 75, 95),
        ("79A", {"moderate", "violent"}, 60, 90),
    ],
)
def test_neighbours_with_air_to_breathe_differ_within_bounds(digits, weathers, least_life, most_life):
    surveys = neighbours(digits)
    life = [survey.bio for survey in surveys]
    assert {survey.weather for survey in surveys} == weathers
    assert (min(life), max(life)) == (least_life, most_life)
    assert len({survey.temperature for survey in surveys}) > 3


def test_minerals_differ_by_name_and_are_richer_in_a_belt():
    surveys = neighbours("700")
    assert {survey.minerals for survey in surveys} == set(range(15, 51, 5))
    assert {len(set(survey.lithosphere)) for survey in surveys} == {3}
    assert len({survey.lithosphere for survey in surveys}) > 40
    assert survey_of("000").minerals == survey_of("700").minerals + 25
    assert survey_of("766", "RIME") == survey_of("766", "rime")


@pytest.mark.parametrize("digits", ["866", "8A6"])
def test_a_figure_that_is_given_is_kept_and_not_marked_as_derived(digits):
    figures = {
        "surface": Surface.ROCK,
        "gravity": 3,
        "weather": Climate.NONE,
        "temperature": (Temperature.INFERNO, Temperature.INFERNO),
        "bio": 0,
        "minerals": 0,
        "lithosphere": ("Cheese",),
    }
    for name, figure in figures.items():
        chart = chart_of("Rime", Figures(uwp=Uwp(f"C{digits}000-0"), **{name: figure}))
        assert getattr(chart.survey, name) == figure
        assert set(chart.derived) == set(figures) - {name}


def test_a_system_is_green_and_empty_unless_its_figures_say_otherwise():
    world = derive.create_world(
        1, "Rime", Figures(zone=TravelZone.RED, bases="naval", gas_giants=2), Tables(), Random()
    )
    assert (world.chart.zone, world.chart.bases, world.chart.gas_giants) == ("red", "naval", 2)
    derive.set_figures(world, Figures(gravity=2))
    assert (world.chart.zone, world.chart.bases, world.chart.gas_giants) == ("green", "", 0)
    assert world.chart.survey.gravity == world.dossier.given.gravity == 2


def test_a_world_draws_five_species_by_chance_unless_it_is_given_a_list():
    drawn = derive.draw_lifeforms(Tables(), Random(1))
    assert len(set(drawn)) == 5 and drawn != derive.draw_lifeforms(Tables(), Random(2))
    dossier = Dossier(drawn_lifeforms=drawn)
    assert tuple(each.species for each in derive.list_species(dossier, Tables())) == drawn
    dossier.given = Figures(lifeforms=("Hill Rat",))
    assert [each.species for each in derive.list_species(dossier, Tables())] == ["Hill Rat"]


def test_a_species_is_the_worlds_own_or_else_the_tables_or_else_of_one_cubic_metre():
    own = book.Species(species="Hill Rat", cubic_metres=Decimal(9))
    assert derive.find_species("Hill Rat", Dossier(species=[own]), book.SPECIES) == own
    assert derive.find_species("hill rat", Dossier(), book.SPECIES, own).value == 1000
    assert derive.find_species("Snark", Dossier(), book.SPECIES, own) == own
    assert derive.find_species("Snark", Dossier(), book.SPECIES) == book.Species(
        species="Snark", cubic_metres=Decimal(1)
    )


LEVELS = ("TL0", "TL1", "TL2", "TL3", "TL4", "TL4+", "TL5")


def uwp(**figures):
    return derive.create_world(1, "W", Figures(**figures), Tables(), Random(0)).chart.uwp


@pytest.mark.parametrize(
    ("words", "ports"),
    [
        (("failed", "Failed colony"), "XXXXXXX"),
        (("outpost", "Outpost"), "XEDDDDD"),
        (("lessThanMillion", "Fewer than a million inhabitants"), "XEDCCCC"),
        (("severalMillion", "Several million inhabitants", "alien", "Alien civilization"), "XEDCBBB"),
        (("hundredsOfMillions", "Hundreds of millions of inhabitants"), "XEDCBAA"),
        (("billions", "Billions of inhabitants"), "XEDCBAA"),
    ],
)
def test_the_port_is_the_best_that_population_and_tech_level_allow(words, ports):
    (people,) = {world_fields.read_swn_term("population", term) for term in words}
    levels = [world_fields.read_swn_term("techLevel", level) for level in LEVELS]
    assert levels == [0, 2, 5, 8, 11, 12, 15]
    assert "".join(uwp(population=people, tech_level=level).starport for level in levels) == ports


def test_a_missing_population_or_tech_level_has_a_default_and_with_neither_there_is_no_port():
    assert [uwp(**each).code for each in ({"population": 9}, {"tech_level": 15}, {})] == [
        "B8649??-?",
        "C864???-F",
        "X864???-?",
    ]


def test_an_export_and_a_sheet_are_read_alike():
    attributes = {"atmosphere": "Breatheable mix", "population": "billions", "techLevel": "TL4+"}
    export = {"sector": {"s": {"name": "S"}}, "planet": {"p": {"name": "P", "parent": "s", "attributes": attributes}}}
    sheet = "Name,Atmosphere,Population,Tech Level,Biosphere\nP,Breathable,Billions,TL 4+ (pretech),\nQ,Thick,Lots,4,\n"
    from_export, from_sheet = (world_files.read(text.encode(), Tables()) for text in (json.dumps(export), sheet))
    assert (
        from_export.drafts[0].figures
        == from_sheet.drafts[0].figures
        == {"atmosphere": 6, "population": 9, "tech_level": 12}
    )
    assert from_sheet.drafts[1].figures == {"atmosphere": 8, "tech_level": 11}
    assert "population" in from_sheet.all_warnings()[0]
