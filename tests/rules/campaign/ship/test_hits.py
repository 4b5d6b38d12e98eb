import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import manifest
from rules.campaign.crew import roster
from rules.campaign.jumps import drills, starfalls
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import flying, hits
from rules.core import Refusal
from rules.systems.traveller.book import Craft
from tests.support.expedition import ANA, BO, spacefarers
from tests.support.situations import button, emphasis_of, has_line, over_kettle

FACES = {"power plant": [1, 1], "hull": [3, 3], "hold": [4, 4], "computer": [4, 5], "turret": [5, 5]}


def take_hit(game, part):
    return game.queue(hit=FACES[part]).do(lambda play: hits.take_hit(play, play.crew.members[0]))


def under_hardship(hardship):
    return spacefarers().settings(hardship=hardship, bump=False, jumps=Jumps.BOTH)


def laden(hardship):
    game = (
        under_hardship(hardship).set(ship_at="0Nx0E").set(cargo="Titanium", amount=10.3).set(cargo="Hill Rat", amount=9)
    )
    game.set(cargo="Hot Fungus", amount=3).do(manifest.add_goods, "Crate", 8, None, None)
    return game.do(vehicles.service).set(cargo="Gold", amount=4)


def test_each_hull_hit_says_the_whole_penalty():
    game = under_hardship(hardship=False)
    assert "are at −1 " in take_hit(game, "hull").said and "are at −2 " in take_hit(game, "hull").said


@pytest.mark.parametrize("hardship", [True, False])
def test_a_computer_hit_is_as_computers_down(hardship):
    game = take_hit(under_hardship(hardship), "computer")
    assert has_line(game.said, "computers", "down") == hardship != bool(game.ship.bills)
    assert ("− 1 computers down" in game.do(flying.land, "1Nx1E").said) == hardship
    assert ("− 1 computers down" in game.do(flying.takeoff).said) == hardship
    mishap = under_hardship(hardship=False).set(damage="computers down", hits=int(hardship))
    first_lines = [each.do(starfalls.starfall, "Brill").said.splitlines()[0] for each in (game, mishap)]
    assert first_lines[0] == first_lines[1]


@pytest.mark.parametrize("hardship", [True, False])
def test_each_power_plant_hit_comes_off_take_offs_and_drills(hardship):
    game = take_hit(take_hit(under_hardship(hardship), "power plant"), "power plant")
    assert has_line(game.said, "to jump", "−2") == hardship
    assert "power plant" not in game.do(flying.land).said
    assert ("+ 1 M-drive − 2 power plant = 9" in game.do(flying.takeoff).said) == hardship
    game.queue(drill=[3, 4]).do(drills.drill, "Cairn")  # 7+, at +1
    assert ("− 2 power plant = 6" in game.said) == ("goes wrong" in game.said) == hardship


@pytest.mark.parametrize(("hardship", "left"), [(True, [78, 7, 3, 8]), (False, [103, 9, 3, 8])])
def test_a_hold_hit_loses_a_quarter_of_the_minerals_and_animals_in_the_stores(hardship, left):
    game = take_hit(laden(hardship), "hold")
    assert [lot.units for lot in game.ship.stores] == left and game.vehicle.cargo[0].units == 40
    assert has_line(game.said, "lose", "2.5 m³ of Titanium", "two Hill Rats.") == hardship


@pytest.mark.parametrize("part", ["hold", "turret"])
def test_a_hit_with_no_other_effect_leaves_a_bill_of_2d_tenths_of_its_price(part):
    game = take_hit(under_hardship(hardship=True).queue(repair=[1, 2]), part)
    assert game.ship.bills == {part: 3000} and game.ship.faults == {part: 1}


@pytest.mark.parametrize(
    ("hardship", "costs"),
    [
        (True, {"hold": "loses cargo", "computer": "no computer", "power_plant": "−1 to take off"}),
        (False, {"hold": "bill", "computer": "bill", "power_plant": "bill"}),
    ],
)
def test_a_bump_says_what_each_hit_would_cost(hardship, costs):
    game = laden(hardship).settings(bump=True).do(roster.update, "Ana", None, None, {"pilot": 9})
    take_hit(game, "hold")
    always = {"hull": "−1 to land", "maneuver": "grounds", "jump": "shorter", "fuel": "spills", "turret": "bill"}
    for part, cost in (costs | always | {"critical": "GM"}).items():
        assert cost in button(game, part).label
        assert ("as rolled" in button(game, part).label) == (part == "hold")


@pytest.mark.parametrize(
    ("ship_", "part", "cost"),
    [
        ({"m_drive": 2}, "maneuver", "−1"),
        ({"spike_drive": 1}, "jump", "no more"),
        ({"fuel_tank": 0}, "fuel", "bill"),
        ({"craft": Craft.SMALL_CRAFT}, "drive", "grounds"),
    ],
)
def test_what_a_hit_would_cost_depends_on_the_ship(ship_, part, cost):
    game = spacefarers(**ship_).do(roster.update, "Ana", None, None, {"pilot": 9})
    assert cost in button(take_hit(game, "hold"), part).label


def test_a_hit_that_would_change_nothing_else_costs_a_repair():
    game = spacefarers().settings(hardship=True).set(damage="computer", hits=1)
    take_hit(game.do(roster.update, "Ana", None, None, {"pilot": 9}), "turret")
    assert "bill" in button(game, "computer").label and "bill" in button(game, "hold").label


def test_the_bump_offers_each_component_within_reach_once_and_only_to_the_pilot():
    game = over_kettle(pilot=2).queue(landing=[1, 1], hit=[3, 3]).do(flying.land)
    costs = {"hull": "as rolled, −1", "jump": "no more", "fuel": "bill", "hold": "bill"}
    assert [answer.key.partition(".")[2] for answer in game.rows[0]] == list(costs)
    assert all(cost in button(game, part).label for part, cost in costs.items())
    with pytest.raises(Refusal, match="Only Ana"):
        game.press("Jump", by=BO)
    assert game.press("Jump", by=ANA).ship.spike_drive_now == 0


def test_a_critical_is_secret_until_the_gm_applies_it():
    game = over_kettle().queue(landing=[1, 1], hit=[6, 6], critical=6).do(flying.land)
    assert "Explode" in game.whispered and "Explode" not in game.said and not game.ship.faults
    assert game.press("change", "hull").ship.faults == {"hull": 1}


def struck(dice, **ship):
    game = spacefarers(**ship).settings(bump=False)
    return game.queue(hit=dice).do(lambda play: hits.take_hit(play, play.crew.members[0]))


def critical(face):
    return over_kettle().queue(landing=[1, 1], hit=[6, 6], critical=face).do(flying.land)


@pytest.mark.parametrize(
    ("dice", "ship", "words", "loads"),
    [
        ([1, 2], {"m_drive": 3}, ["Maneuver hit", "M-drive", " 2."], 4),
        ([2, 2], {}, ["Jump hit", "star drive", " 1."], 4),
        ([2, 3], {}, ["Fuel hit", "spilled"], 3),
        ([2, 3], {"fuel_tank": 0}, ["Fuel hit", "charge"], 0),
        ([2, 3], {"craft": Craft.SMALL_CRAFT}, ["Drive hit", "cannot fly"], 4),
    ],
)
def test_each_hit_says_what_it_does_and_only_a_fuel_hit_spills(dice, ship, words, loads):
    game = struck(dice, **ship)
    assert has_line(game.said, *words) and game.ship.fuel == loads and game.ship.at is None


@pytest.mark.parametrize(("digit", "air"), [("0", "rushes out"), ("7", "Tainted air"), ("A", "Unbreathable gas")])
def test_the_first_hull_hit_says_what_the_air_outside_does(digit, air):
    game = under_hardship(hardship=False).do(world_editing.change_world, None, {"uwp": f"A5{digit}0000-9"}, None, None)
    assert air in take_hit(game, "hull").said
    assert air not in take_hit(game, "hull").said and "−2" in game.said


def test_a_pilot_with_less_than_no_skill_has_no_bump():
    assert take_hit(over_kettle(pilot=-2), "hull").ship.faults == {"hull": 1}


def test_a_bump_marks_the_hits_that_would_strand_the_ship_and_lapses_to_the_roll():
    game = take_hit(over_kettle(pilot=3), "hull")
    assert has_line(game.said, "Hull", "Ana") and not game.ship.faults
    emphases = [emphasis_of(game, part) for part in ("Hull", "Maneuver", "Jump")]
    assert emphases == [Emphasis.PLAIN, Emphasis.DANGER, Emphasis.DANGER]
    assert game.do(buttons.apply_defaults, game.public.choices, "Late.").ship.faults == {"hull": 1}


def test_a_take_off_that_is_grounded_by_its_hit_says_so():
    game = over_kettle().set(ship_at="5Nx5E").queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    assert has_line(game.said, "drive", "ground", "5Nx5E")


def test_the_gm_applies_a_critical_as_rolled():
    game = critical(6)
    assert has_line(game.said, "Critical", "hit") and game.public.choices[0].subject.kind == "critical"
    game.press("Apply: Explode")
    assert has_line(game.said, "explodes", "GM")
    assert game.ship.faults == {"explode": 1} and game.secret.critical is None


def test_the_gm_can_change_a_critical_to_any_other_part_or_to_no_harm():
    game = critical(4)
    menu = next(offer for offer in game.offers() if offer.options)
    parts = {"power_plant", "maneuver", "jump", "fuel", "hull", "hold", "computer", "turret", "explode", "none"}
    assert sorted(option.value for option in menu.options) == sorted(parts)
    assert "harm" in game.press("change", "none").said and not game.ship.faults


def test_a_ship_that_loses_its_drive_in_landing_is_down_where_it_landed():
    game = over_kettle().queue(landing=[1, 1], hit=[1, 2]).do(flying.land, "5Nx5E")
    assert not game.ship.has_thrust and str(game.ship.at) == "5Nx5E" and "stays" not in game.said
