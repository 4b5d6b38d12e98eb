import itertools
from dataclasses import replace

import pytest

from rules.core.refusal import Refusal
from rules.core.tables import Tables
from rules.core.text import unmarked
from rules.systems.traveller import book, encounters, landing_throws
from rules.systems.traveller.book import Component, Craft
from rules.systems.traveller.encounters import Strangers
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


def said(table):
    return unmarked("\n".join(note.text for note in table.notes))


def whispered(table):
    return unmarked("\n".join(note.words for note in table.secrets))


@pytest.mark.parametrize(
    ("change", "term"),
    [
        ({"uwp": "B8B0000-0"}, ("class B port", 4)),
        ({"uwp": "X8B0000-0"}, ("no port", -4)),
        ({"uwp": "Y8B0000-0"}, ("no port", -4)),
        ({"uwp": "?8B0000-0", "at_port": False}, ("away from port", -4)),
        ({"hull_hits": 1}, ("hull hit", -1)),
        ({"hull_hits": 2}, ("hull hits", -2)),
        ({"pilot_skill": 5}, ("experience", 2)),
        ({"earlier_landings": 5}, ("familiar world", 2)),
        ({"wounds": -2}, ("wounds", -2)),
    ],
)
def test_each_landing_dm_is_named_for_its_cause(change, term):
    assert term in landing(**change).dms


def test_a_throw_shows_its_target_chance_and_sum():
    table = referee(landing=[4, 5])
    assert landing(pilot_skill=3).throw(table, book.LANDING, "Landing")
    assert "Landing 11+ (42% chance)" in said(table) and said(table).endswith("4 + 5 + 3 Pilot = 12")


@pytest.mark.parametrize(
    ("craft", "bump", "components"),
    [
        (Craft.STARSHIP, 0, ["hold"]),
        (Craft.STARSHIP, 2, ["hold", "hull", "computer", "turret"]),
        (Craft.SMALL_CRAFT, 1, ["computer", "cabin"]),
    ],
)
def test_a_hit_can_be_bumped_either_way_by_so_many_pips(craft, bump, components):
    table = referee(hit=[4, 4])
    assert landing_throws.roll_hit(table, craft, bump) == components
    assert "Hit location" in said(table) and "= 8" in said(table)


def test_a_critical_is_rolled_in_secret_and_a_repair_in_the_open():
    table = referee(critical=1, repair=[2, 3])
    assert landing_throws.roll_critical(table, Craft.SMALL_CRAFT) is Component.DRIVE
    assert landing_throws.roll_repair(table) == 50
    assert "1 → Drive" in whispered(table) and "Drive" not in said(table)
    assert "2 + 3 = 5" in said(table)


@pytest.mark.parametrize("typed", ["a788899-c", "A788899C", " A 788 899 – C", "A/788899.C"])
def test_a_uwp_is_read_however_it_is_punctuated(typed):
    assert str(Uwp.read(typed)) == "A788899-C"


@pytest.mark.parametrize("typed", ["", "Z788899-C", "A78I899-C", "A788899", "A788899-CC"])
def test_what_is_not_a_uwp_is_refused(typed):
    with pytest.raises(Refusal, match="UWP"):
        Uwp.read(typed)


@pytest.mark.parametrize(
    ("digit", "breach"), [("0", "vacc suit"), ("B", "protective"), ("E", "lowlands"), ("Z", "GM"), ("?", "GM")]
)
def test_each_atmosphere_has_a_meaning_for_a_breach(digit, breach):
    assert breach in Uwp(f"A8{digit}0000-0").breach


@pytest.mark.parametrize(
    ("flags", "tech_level", "outfit"),
    [
        ("L", None, "no visible weapons"),
        ("vg", 0, "guns and a vehicle, and gear of tech level 0"),
        ("LA", 9, "armor, and gear of tech level 9"),
    ],
)
def test_strangers_show_their_gear_but_not_their_leader(flags, tech_level, outfit):
    assert Strangers("locals", 3, flags, tech_level).outfit == outfit


def test_an_encounter_tells_the_gm_what_the_party_cannot_see():
    table = referee(encounter=[4, 4], encounter_number=[2, 3], reaction=[4, 4])
    assert encounters.roll_encounter(table, book.CORRIDOR, 9) == Strangers("travellers", 5, "LG", 9, reaction=8)
    assert "44 → 5 ICO criminals, with a skilled leader and guns\n" in whispered(table)
    assert "tech level 9 (the world's own). An interplanetary crime ring." in whispered(table)
    assert "2 + 3 = 5" in whispered(table) and "= 8 → interested" in whispered(table)
    assert not table.notes


@pytest.mark.parametrize(
    ("world", "level", "words"),
    [
        (8, 6, "Equipped to tech level 6 (the world's -2)"),
        (1, 0, "Equipped to tech level 0 (the world's -2)"),
        (None, None, "the world's -2, which is unknown"),
    ],
)
def test_a_groups_tech_level_follows_the_worlds(world, level, words):
    table = referee(encounter=[1, 1], encounter_number=[1, 2, 3, 4])
    assert encounters.roll_encounter(table, book.CORRIDOR, world) == Strangers("peasants", 10, "", level, reaction=8)
    assert words in whispered(table) and "10 Peasants\n" in whispered(table)


@pytest.mark.parametrize(("dice", "plus", "number"), [(0, 7, 7), (0, 0, 1), (1, 2, 5), (1, -9, 1)])
def test_a_group_numbers_its_dice_and_plus_and_at_least_one(dice, plus, number):
    own = book.CORRIDOR.filled([(1, {"low": 11, "high": 66, "encounter": "Monks", "dice": dice, "plus": plus})])
    table = referee(encounter_number=3)
    assert encounters.roll_encounter(table, own, 5).number == number
    assert ("Number" in whispered(table)) == bool(dice)
