from itertools import product

import pytest

from rules.campaign import Emphasis
from rules.campaign.jumps import drills, starfalls
from rules.campaign.setup import charting, refitting
from rules.campaign.setup.state import Jumps
from rules.core import Refusal, percent
from rules.systems.spike.drill import Style
from tests.support.expedition import ANA, spacefarers
from tests.support.situations import in_orbit, skilled


def menu(game):
    return [(offer.label, offer.detail) for offer in game.offers(ANA) if offer.menu == "Make one jump"]


def test_the_menu_has_each_world_in_range_with_its_odds_nearest_first_and_then_trimmed():
    assert menu(spacefarers().do(charting.change, "Cairn", {"zone": "red"}, None, None)) == [
        ("Drill to Brill (5 d, 100% safe)", "1 hex · class C port"),
        ("Drill to Cairn (5 d, 72% safe)", "2 hexes · class C port · Red zone"),
        ("Trimmed drill to Brill (4 d, 58% safe)", "1 hex · class C port"),
        ("Trimmed drill to Cairn (4 d, 58% safe)", "2 hexes · class C port · Red zone"),
    ]
    assert "trimmed by 1, should take 4 d" in spacefarers().press("Trimmed drill to Cairn", by=ANA).said


def test_the_menu_leaves_out_what_the_fuel_or_the_navigator_cannot_manage():
    assert [label.split(" (")[0] for label, _ in menu(spacefarers(fuel=1))] == [
        "Drill to Brill",
        "Trimmed drill to Brill",
    ]
    assert len(menu(spacefarers().settings(drill=Style.WRITTEN))) == 4
    assert len(menu(skilled(spacefarers().settings(drill=Style.WRITTEN), swn_navigation=0))) == 2


def test_a_ship_adrift_can_jump_to_the_nearest_world_too():
    assert [detail for _, detail in menu(spacefarers().set(light_years=1))[:2]] == [
        "1 hex · class A port",
        "2 hexes · class C port",
    ]


def test_the_menu_is_on_a_first_arrivals_card_and_off_that_of_a_crew_with_a_destination():
    def emphases(game):
        return {offer.emphasis for offer in game.offers(ANA) if offer.menu == "Make one jump"}

    assert emphases(spacefarers()) == {Emphasis.PLAIN}
    assert emphases(spacefarers().travel("Dour")) == {Emphasis.SPARE}


def test_a_world_that_no_map_places_asks_for_its_distance():
    game = in_orbit()
    for typed in ("0", "100001"):
        with pytest.raises(Refusal, match=r"from 0\.01 to 100,000 LY"):
            game.press("Starfall to Off the map", typed, by=ANA)
    assert "Declared by Ana: 40 LY" in game.press("Starfall to Off the map", "40", by=ANA).said
    assert "32.6 LY" in in_orbit().press("Starfall to Off the map", "10 parsecs", by=ANA).said
    assert "Declared by Ana: 2 hexes" in in_orbit().press("Drill to Off the map", "2", by=ANA).said
    assert "Drill to Far (0507)…" in dict(menu(in_orbit().do(charting.go, "Off the map")))


@pytest.mark.parametrize("skill", [-1, 1, 5, 9])
def test_a_drills_odds_are_those_of_every_throw(skill):
    def ready():
        return skilled(spacefarers(), swn_navigation=skill)

    throws = list(product(range(1, 7), repeat=2))
    clean = sum("clean course" in ready().queue(drill=throw).do(drills.drill, "Cairn").said for throw in throws)
    assert menu(ready())[1][0] == f"Drill to Cairn (5 d, {percent(clean / 36)} safe)"
    assert f"It is {percent(clean / 36)} safe." in ready().do(drills.drill, "Cairn").said


@pytest.mark.parametrize(("skill", "computer"), [(0, True), (8, True), (3, False), (30, True)])
def test_a_starfalls_odds_are_those_of_coming_out_in_the_system(skill, computer):
    def ready():
        game = spacefarers().settings(jumps=Jumps.STARFALL).do(refitting.set_ship, {"computer": computer})
        return skilled(game, navigate=skill)

    ends = [
        ready().queue(astrogation=face).do(starfalls.starfall, "Dour").secret.landfall.starrise for face in range(1, 21)
    ]
    odds = percent(sum(bool(end and not end.light_years) for end in ends) / 20)
    assert menu(ready())[2] == (f"Starfall to Dour (5 d 1 h, {odds} safe)", "9.78 LY · class C port")
    assert f"It is {odds} safe." in ready().do(starfalls.starfall, "Dour").said
