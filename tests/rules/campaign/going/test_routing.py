import re
from copy import copy

import pytest

from rules.campaign.cargo import purse
from rules.campaign.crew.state import Health
from rules.campaign.going import routing
from rules.campaign.going.ship_profile import PrepStep
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import stuck
from rules.core import DAY, HOUR, Refusal
from rules.systems.spike.drill import Style
from tests.support.expedition import ANA, condition, spacefarers
from tests.support.situations import skilled
from tests.support.star_maps import charts, cluster
from tests.support.travel_buttons import advised, advised_in_full


def found(game, name="Dour"):
    return routing.find_routes(game.public, game.tables, game.stars(), charts(game)[name].id)


def stops(way):
    return [leg.to.name for leg in way.legs]


def changed(game, name, **figures):
    return game.do(world_editing.change_world, name, figures, None, None)


def test_a_drill_under_the_rating_needs_no_throw_so_the_two_ways_differ():
    both = found(spacefarers())
    assert (stops(both.safest), both.safest.minutes, both.safest.chance) == (["Brill", "Cairn", "Dour"], 15 * DAY, 1)
    assert (both.quickest.minutes, both.quickest.chance) == (10 * DAY, pytest.approx(26 / 36))


def test_the_safest_way_takes_at_most_twice_as_long():
    both = found(
        spacefarers("A CC").world("Aside", hex="0201", uwp="A500000-9").world("On", hex="0202", uwp="A500000-9"),
        "Cairn",
    )
    assert both.safest == both.quickest and stops(both.safest) == ["Cairn"]
    assert stops(found(spacefarers(), "Cairn").safest) == ["Brill", "Cairn"]


def test_fuel_is_bought_as_late_as_it_can_be_where_that_costs_nothing():
    way = found(spacefarers(fuel=1)).safest
    assert [leg.preparation.loads for leg in way.legs] == [0, 4, 0]
    assert (way.cost, way.minutes) == (4000, 15 * DAY + HOUR)
    assert way.legs[1].preparation.steps == (PrepStep.LAND_AT_PORT, PrepStep.REFUEL, PrepStep.TAKE_OFF)


def test_fuel_is_bought_early_for_a_stop_that_has_none():
    assert [leg.preparation.loads for leg in found(spacefarers("AXXC", fuel=2)).safest.legs] == [2, 0, 0]


def test_a_ship_at_the_pump_fills_up_there_if_that_spares_it_a_bad_landing():
    game = changed(changed(spacefarers(fuel=1), "Brill", uwp="D5B0000-9"), "Cairn", uwp="D5B0000-9").set(
        ship_at="0Nx0E"
    )
    assert found(game).safest.legs[0].preparation.steps == (PrepStep.REFUEL, PrepStep.TAKE_OFF)


def test_a_ship_on_the_ground_lifts_first_for_fuel_that_is_elsewhere():
    game = spacefarers(fuel=0).set(ship_at="1Nx0E")
    assert found(game).safest.legs[0].preparation.steps[:2] == (PrepStep.TAKE_OFF, PrepStep.LAND_AT_PORT)


def test_a_poor_crew_buys_one_jumps_fuel_at_a_time_on_credit():
    game = spacefarers(fuel=0).do(purse.adjust, -10_000, "").travel("Dour")
    assert [leg.preparation.loads for leg in found(game).safest.legs] == [2, 0, 2]
    assert advised_in_full(game) == "leg Brill: 5 d 1 h 2,000 MU credit 100%"


def test_money_spent_on_fuel_at_one_stop_is_not_there_to_spend_at_the_next():
    """Only Anvil and Dour sell fuel. Each must sell three loads at 1,000 MU, and credit covers only one."""

    def with_purse(money):
        game = spacefarers("AXXC", spike_drive=1, fuel_tank=3, fuel=0).do(purse.adjust, money - 10_000, "")
        for name, port, row in (("Eyre", "X", 5), ("Fell", "X", 6), ("Gale", "C", 7)):
            game.world(name, uwp=f"{port}500000-9", hex=f"01{row:02}")
        return game

    assert found(with_purse(6000), "Gale").quickest.cost == 6000
    with pytest.raises(Refusal, match="afford"):
        found(with_purse(5999), "Gale")


def test_a_ship_keeps_the_fuel_to_get_away_from_a_world_that_has_none():
    both = found(spacefarers("ACCX", fuel=3))
    assert both.safest.cost and not both.strands
    game = spacefarers("AXXX")
    assert found(game).strands and re.search("without.*fuel.*Dour", game.travel("Dour").said)


def test_a_red_zone_is_a_stop_only_where_there_is_no_other_way():
    game = changed(spacefarers(), "Brill", zone="red")
    assert stops(found(game).safest) == ["Cairn", "Dour"]
    assert "Brill (Red" in changed(spacefarers("AC C"), "Brill", zone="red").travel("Dour").said
    assert re.search("Brill.*Red", copy(game).travel("Brill").said)
    assert re.search("Dour.*Amber", changed(game, "Dour", zone="amber").travel("Dour").said)


def test_a_starfall_needs_no_stops_and_competes_with_drills_where_both_are_used():
    game = skilled(spacefarers(), navigate=0)
    only = found(game.settings(jumps=Jumps.STARFALL))
    assert (stops(only.safest), only.safest.minutes, only.safest.chance) == (["Dour"], 121 * HOUR, 0.5)
    both = found(game.settings(jumps=Jumps.BOTH))
    assert both.quickest == only.safest
    assert (both.safest.minutes, both.safest.chance) == (10 * DAY, pytest.approx(26 / 36))


@pytest.mark.parametrize(("ports", "fuel", "loads"), [("AXXC", 1, 0), ("AXXC", 0, 4), ("AXXX", 1, 3), ("AXXX", 2, 0)])
def test_a_starfall_takes_on_fuel_for_itself_and_for_getting_away(ports, fuel, loads):
    game = spacefarers(ports, fuel=fuel).settings(jumps=Jumps.STARFALL)
    assert found(game).safest.legs[0].preparation.loads == loads


def test_written_drills_all_need_a_throw_so_the_fewest_is_safest():
    both = found(spacefarers().settings(drill=Style.WRITTEN))
    assert (len(both.safest.legs), both.safest.minutes) == (2, 9 * DAY)


def test_from_deep_space_the_drift_is_part_of_the_first_drill():
    way = found(spacefarers().set(light_years=1), "Brill").quickest
    assert [(leg.to.name, leg.hexes) for leg in way.legs] == [("Brill", 2)]


def test_each_throw_has_the_odds_of_the_day_that_it_is_made():
    game = condition(spacefarers(spike_drive=1), ANA, Health.HURT)
    assert [leg.jump.chance for leg in found(game).safest.legs] == pytest.approx([21 / 36, 26 / 36, 26 / 36])


@pytest.mark.parametrize(
    ("ports", "ship", "why"),
    [
        ("A  C", {}, "jump 2 hexes.*3 hexes"),
        ("A CC", {"fuel_tank": 1}, "tank.*1 load.*2"),
        ("AXXC", {"fuel_tank": 2}, "fuel at (Brill|Cairn)"),
        ("XCCC", {"fuel": 0}, "fuel.*Anvil"),
        ("ACCC", {"spike_drive": 0}, "working.*drive"),
    ],
)
def test_with_no_way_the_refusal_says_what_is_lacking(ports, ship, why):
    with pytest.raises(Refusal, match=f"Dour.*{why}"):
        spacefarers(ports, **ship).travel("Dour")


def test_the_refusal_names_money_a_great_gap_deep_space_or_a_ship_that_cannot_lift():
    with pytest.raises(Refusal, match="afford"):
        spacefarers("AXXC", fuel=0).do(purse.adjust, -10_000, "").travel("Dour")
    with pytest.raises(Refusal, match="over 6"):
        spacefarers().world("Gale", hex="0120").travel("Gale")
    with pytest.raises(Refusal, match="deep space"):
        spacefarers(fuel=0).set(light_years=1).travel("Dour")
    with pytest.raises(Refusal, match=r"take off.*Anvil"):
        spacefarers(m_drive=0).set(ship_at="0Nx0E").travel("Dour")


@pytest.mark.parametrize("seed", range(25))
def test_hidden_worlds_change_nothing(seed):
    def seen(game):
        offers = [(each.key, each.label, each.detail) for each in game.offers(ANA)]
        try:
            return offers, game.travel("W1").said, game.main and game.main.label
        except Refusal as refusal:
            return offers, str(refusal)

    riddled = cluster(seed)
    for number, at in enumerate(("0101", "0202", "0203", "0303", "0505")):
        riddled.do(world_editing.add_world, f"Vault{number}", {"hex": at, "uwp": "A200000-0"}, True)
    assert seen(riddled) == seen(cluster(seed))


@pytest.mark.parametrize("seed", range(60))
def test_a_ship_that_follows_a_way_keeps_to_its_figures_and_is_not_stranded(seed):
    game = cluster(seed, worlds=14, side=6)
    try:
        both = found(game.travel("W1"), "W1")
    except Refusal:
        return
    purse_before = game.public.purse
    for _ in both.safest.legs:
        game.queue(landing=[6, 6], takeoff=[6, 6], drill=[6, 6]).press("On to", by=ANA)
        if game.ship.faults or "hit" in game.said:  # a landing that not even twelve would make
            assert both.safest.chance == 0
            return
    assert (game.public.world.name, game.public.clock) == ("W1", both.safest.minutes)
    assert purse_before - game.public.purse == both.safest.cost
    assert both.strands or not stuck.is_stuck(game.public)


def test_a_new_drive_has_the_way_worked_out_afresh():
    game = spacefarers().travel("Dour").press_main()
    assert advised(game) == "leg Cairn"
    assert advised_in_full(game.do(configuring.set_ship, {"spike_drive": 3})) == "leg Dour: 5 d 100%"


def test_a_way_is_not_worked_out_again_until_something_changes():
    game = spacefarers().travel("Dour")
    assert found(game) is found(game.do(world_editing.change_world, "Dour", {"notes": "Secret"}, None, None))
    assert found(game) is not found(skilled(game, swn_navigation=2))
