"""Every printed table, written out again from its rule text, and what each house table must obey."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from rules.campaign import catalog
from rules.core.refusal import Refusal
from rules.core.tables import Origin
from rules.systems.navigate import book as navigate
from rules.systems.starflight import book
from rules.systems.starflight.finds import species_index
from rules.systems.traveller import book as traveller


def column(table, name, *group):
    return [getattr(table.index[*group, face], name) for face in table.faces]


def runs(*pairs):
    return [value for value, faces in pairs for _ in range(faces)]


def test_every_table_and_ruling_states_its_origin():
    rulings = [ruling for each in catalog.BOOKS for ruling in each.rulings]
    assert all(table.source and table.origin is not Origin.GM for table in catalog.TABLES.values())
    assert len({ruling.topic for ruling in rulings}) == len(rulings)
    assert {table.origin for table in catalog.TABLES.values() if table.name.startswith("ice_")} == {Origin.HOUSE}


def test_rolls_have_the_names_and_secrecy_of_the_rulings():
    secret = (
        "terrain weather weather_kind hourly lifeform lifeform_count ruin curio mineral rare_mineral deposit critical "
    )
    secret += "encounter encounter_number reaction fork astrogation starrise direction off_course ice_terrain cloud "
    secret += "snow_cover snow_type snow_depth hard_pack ice_hazard temper geography placing subsector board signal"
    shown = "piloting meteorology stealth orientation archaeology biology teleport storm quake teleport_damage landing "
    shown += "check "
    shown += (
        "takeoff hit repair navigate plot_time drill vehicle_technology anthropology fight fight_damage wounded patch"
    )
    expected = dict.fromkeys(secret.split(), True) | dict.fromkeys(shown.split(), False)
    assert {name: roll.secret for name, roll in catalog.ROLLS.items()} == expected


@pytest.mark.parametrize(
    ("surface", "terrains"),
    [
        ("liquid", "very_easy extremely_easy very_easy easy moderate"),
        ("rock", "extremely_easy very_easy easy moderate difficult"),
        ("frozen", "very_easy easy moderate difficult very_difficult"),
        ("molten", "easy moderate difficult very_difficult impossible"),
        ("gas", "difficult very_difficult extremely_difficult impossible extremely_difficult"),
    ],
)
def test_first_terrain(surface, terrains):
    assert column(book.FIRST_TERRAIN, surface) == terrains.split()


@pytest.mark.parametrize(
    ("climate", "widths"),
    [
        ("none", [100, 0, 0, 0, 0, 0, 0]),
        ("calm", [50, 15, 15, 10, 5, 3, 2]),
        ("moderate", [20, 20, 20, 10, 10, 10, 10]),
        ("violent", [10, 15, 15, 15, 15, 15, 15]),
        ("very_violent", [5, 5, 10, 10, 10, 30, 30]),
    ],
)
def test_weather(climate, widths):
    fronts = [
        "clear",
        "overcast_or_misty",
        "hazy_or_foggy",
        "light_snow_or_rain",
        "heavy_snow_or_rain",
        "thunderstorm_or_hail",
        "electrical_storm_or_windstorm",
    ]
    assert column(book.WEATHER_ODDS, "front", climate) == runs(*zip(fronts, widths, strict=True))


def test_what_each_front_brings():
    assert [tuple(row.model_dump().values())[1:] for row in book.FRONTS.rows] == [
        ("calm", "clear", "clear", False, 0, 0),
        ("calm", "overcast", "misty", True, 0, 0),
        ("calm", "hazy", "foggy", True, 0, 0),
        ("light", "snowing", "raining", False, 0, 0),
        ("heavy", "snowing", "raining", False, 0, 0),
        ("severe", "hailing", "thunderstorm", False, 75, 8),
        ("severe", "windstorm", "electrical_storm", False, 100, 10),
    ]


def test_effects_of_terrain_and_weather():
    def figures(table):
        return [(row.dc, row.minutes) for row in table.rows]

    easy_half = [(0, 0), (5, 0), (10, 5), (15, 10)]
    hard_half = [(20, 15), (30, 20), (40, 25), (50, 30)]
    assert figures(book.TERRAIN_EFFECTS) == easy_half + hard_half
    assert figures(book.WEATHER_EFFECTS) == [(0, 0), (15, 10), (30, 20), (50, 30)]


def test_worse_going_never_saves_fuel_and_every_mix_of_it_has_a_rate():
    ground, sky = ([row.strain for row in table.rows] for table in (book.TERRAIN_EFFECTS, book.WEATHER_EFFECTS))
    assert ground == sorted(ground) and sky == sorted(sky)
    assert {one + other for one in ground for other in sky} == set(book.FUEL.faces)
    economy = column(book.FUEL, "units_per_percent")
    assert all(better > worse > 0 for better, worse in pairwise(economy))


def test_a_unit_of_distance_is_the_books_on_land_and_longer_by_sea_and_air():
    km = {row.kind: row.km for row in book.UNITS.rows}
    assert 5 == km["land"] == km["foot"] < km["sea"] < km["air"]


@pytest.mark.parametrize(("rulings", "heavy"), [("text", [(1, 80), (0, 20)]), ("example", [(0, 80), (1, 20)])])
def test_terrain_drift(rulings, heavy):
    drift = [column(book.DRIFT, "steps", rulings, after) for after in ("calm", "light", "heavy", "severe")]
    assert drift == [runs((-1, 20), (0, 80)), [0] * 100, runs(*heavy), [1] * 100]


@pytest.mark.parametrize(
    "picks",
    [
        "111111111",
        "111122222",
        "111222333",
        "112233444",
        "122334455",
        "123445566",
        "123456677",
        "123456788",
        "123456789",
    ],
)
def test_lifeform_die(picks):
    assert "".join(str(species_index(face, int(picks[-1])) + 1) for face in range(1, 10)) == picks


def test_minerals():
    assert column(book.VEINS, "lode") == runs(
        ("first", 40), ("second", 30), ("third", 20), ("rare", 9), ("endurium", 1)
    )
    values = dict(  # noqa: C408
        Aluminum=220, Antimony=280, Chromium=260, Cobalt=80, Copper=120, Gold=380, Iron=60, Lead=40, Magnesium=200,
        Mercury=320, Molybdenum=160, Nickel=100, Platinum=400, Plutonium=420, Promethium=300, Rodnium=440, Silver=360,
        Tin=180, Titanium=240, Tungsten=340, Zinc=140,
    )  # fmt: skip
    shares = Counter(column(book.RARE_MINERALS, "mineral")).values()
    assert max(shares) - min(shares) <= 1, "the house shares the faces out as evenly as it can"
    assert {row.mineral: row.value for row in book.RARE_MINERALS.rows} == values


def test_curios():
    printed = """A Mulligan 1 1, Portazilla 1 50, Cute Doodad 1 100, Metal Ball 1 100, Rubber Widget 1 100,
    Quivering Lump 1 125, Throbbing Mass 1 125, Nice Thing 2 150, Wee Green Blobbie 1 150, Surprising Utensil 1 175,
    Oval Object 1 200, Pretty Picture 1 200, Strange Cloth 1 200, Bladed Toy 1 250, Blue Bauble 1 300,
    Octagonal Lens 1 300, Plastic Thing-A-Ma-Jig 2 300, Mobius Device 3 350, Spiral Tube 2 375, Buttoned Box 1 500,
    Glowing Disk 2 500, Humming Gizzy 2 500, Translucent Cube 2 500, Small Obelisk 1 550, Silver Gadget 1 650,
    Golden Globe 2 900, Pyramid Device 3 1150, Armalcolite Relic 7 1250, Frightening Apparatus 12 1300,
    Complex Machine 18 1600, Ticking Sphere 3 2250, Adrynna's Gold 1 2500, Amazing Artifact 10 2500,
    Hot P.Y.T. 1 2500, Pink Tube-A-Tron 10 2500, Interesting Item 5 5000, Red Herring 501 32750,
    Precious Doodad 1 35000"""
    rows = [book.CURIOS.index[face,] for face in range(100)]
    expected = runs(*zip(map(str.strip, printed.split(",")), [3] * 24 + [2] * 14, strict=True))
    assert [f"{row.curio} {int(row.cubic_metres * 10)} {row.value}" for row in rows] == expected


def test_species():
    printed = """Pop Berry Plant 1 400, Plant Bird 1 600, Rocket Melons 3 600, Red Puff Wart! 1 700, Sticky Fruit 2 800,
    Hive Plant 3 900, Scaly Blue Hopper 1 900, Hill Rat 1 1000, Pulsating Gummy 2 1200, Spinning Crab! 1 1200,
    Black Acid Squirter! 2 1600, Humanoid Hopper 3 1950, Vacuum Slug 2 2000, Hot Fungus! 1 2000,
    Psychic Blaster! 2 2200, Oily Spore Bush! 3 2250, Parachute Spider! 3 2400, Wandering Chandelier 10 2500,
    Wheel Snake! 2 2600, Single Leaf 1 500, Thorny Roller! 2.5 1500"""
    ours = [f"{row.species}{'!' * row.dangerous} {float(row.cubic_metres):g} {row.value}" for row in book.SPECIES.rows]
    assert ours == list(map(str.strip, printed.split(",")))


def test_hits_ports_and_reactions():
    def words(table, name):
        return " ".join(column(table, name))

    assert (
        words(traveller.HITS, "starship")
        == "power_plant maneuver jump fuel hull hull hold computer turret turret critical"
    )
    assert (
        words(traveller.HITS, "small_craft")
        == "drive drive drive drive hull cabin computer cabin weapons weapons critical"
    )
    assert words(traveller.CRITICALS, "starship") == "power_plant maneuver jump crew computer explode"
    assert words(traveller.CRITICALS, "small_craft") == "drive drive drive crew computer explode"
    assert [row.dm for row in traveller.PORTS.rows] == [6, 4, 2, 0, 0, 0, 0, 0, -4, -4]
    assert "/".join(column(traveller.REACTIONS, "reaction")) == (
        "attacks at once/hostile, attacks on 5+/hostile, attacks on 8+/hostile, may attack/unreceptive/non-committal/"
        "interested/intrigued/responsive/enthusiastic/friendly"
    )


def test_the_corridor():
    printed = """Peasants 4 -2, Laborers 4 -1, Shantymen 3 -2, Thugs 2 L, Local 1 L, Churchmen 1+2 L, Rioting 5,
    Imperial 2 LGAV +2, Police 1 LAG, Pilgrims 4 -1, Company 1 L, Corporate 2 L, Beggars 3 -3, Imperial 1 V +1,
    Imperial 3 LGVA +2, Tourists 2 V, Local 3 LGA, Missionaries 2 LV, Researchers 2 +1, Students 3, Unemployed 1 +1,
    ICO 2 LG, Rebels 2 LG, Revelers 4, Prospectors 2 V, Fugitives 1 L, Fugitives 2, Imperial 1 LGV +1, Local 1 LGV,
    Celebrity 1 LV +1, Free 2, Salvagers 3 LV, Press 3 LGA, Petty 1, LTP 2 L +1, Anti-Imperial 5"""

    def spelled(row):
        number = f"{row.dice}+{row.plus}".removesuffix("+0")
        return " ".join(filter(None, (row.encounter.split()[0], number, row.flags, row.tech and f"{row.tech:+}")))

    assert [spelled(traveller.CORRIDOR.index[face,]) for face in traveller.D66.faces] == list(
        map(str.strip, printed.split(","))
    )


def test_navigate_tables():
    assert [row.dc for row in navigate.COURSES.rows] == [20, 22, 25, 28]
    assert [row.dc for row in navigate.STARFALL_DCS.rows] == [10, 15, 5, 5, 5, 5]
    assert ",".join(column(navigate.DIRECTIONS, "direction")) == (
        "forward,forward right,right,back right,back,back left,left,forward left,up,up,down,down"
    )


@pytest.mark.parametrize(
    ("spans", "fault"),
    [
        ([(0, 39, "first"), (41, 99, "second")], "gap after row 2: no row covers a roll of 40"),
        ([(1, 99, "first")], "gap at the start"),
        ([(0, 50, "first"), (50, 99, "second")], "Row 3 overlaps row 2 at 50"),
        ([(0, 100, "first")], "Row 2: 0 to 100 is not a range on these dice"),
        ([(0, 99, "secnod")], "Row 2: “secnod” is not a known lode. Did you mean second?"),
        ([(0, "many", "first")], "Row 2: high cannot be “many”"),
    ],
)
def test_an_unsound_table_is_refused_by_row(spans, fault):
    lines = [(line, {"low": low, "high": high, "lode": lode}) for line, (low, high, lode) in enumerate(spans, 2)]
    with pytest.raises(Refusal) as refusal:
        book.VEINS.filled(lines)
    assert fault in str(refusal.value)


@pytest.mark.parametrize("thing", [catalog.ROLLS["lifeform_count"], catalog.TABLES["ice_going"]], ids=["roll", "table"])
def test_two_systems_cannot_register_one_name(thing):
    for name in (thing.name, thing.name.replace("_", "")):
        with pytest.raises(ValueError, match="registered twice"):
            catalog.index_by_name([thing, replace(thing, name=name)])
