"""Money, fuel, fights, wounds and the away team. Expected figures are worked out from the rulings."""

from copy import copy

import pytest

from rules.campaign import buttons
from rules.campaign.book import Preset
from rules.campaign.cargo import manifest, purse
from rules.campaign.crew import health, roster
from rules.campaign.crew.duty import away_team
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds
from rules.campaign.forecasts import planning
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.party import vehicles
from rules.campaign.scenes import writing
from rules.campaign.setup import charting, lifeforms, refitting, sites
from rules.campaign.setup.state import Fights
from rules.campaign.ship import flying, fuel, repairs
from rules.campaign.trade import markets
from rules.campaign.transit import hour, runs, waiting
from rules.campaign.transit.trips import Heading
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import ANA, BO, GM, Expedition, condition, labels, landed, member, stricken

DAY = 24 * 60


@pytest.mark.parametrize(
    ("name", "money", "jumps", "days", "drive", "tank"),
    [
        ("starflight", "10,000 MU", "starfall", 5, 1, 0),
        ("traveller", "Cr10,000", "drill", 7, 2, 4),
        ("swn", "10,000 credits", "drill", 6, 2, 4),
        ("d20", "10,000 credits", "starfall", 5, 1, 0),
    ],
)
def test_a_game_sets_the_table_by_option_or_by_button(name, money, jumps, days, drive, tank):
    game = Expedition(example=False, game=Preset(name))
    later = Expedition(example=False)
    later.do(buttons.press, f"0.game_{name}")
    assert later.public == game.public and not game.offers()
    settings = game.public.settings
    assert (settings.money(game.public.purse), settings.jumps, settings.drill_days) == (money, jumps, days)
    assert (game.ship.spike_drive, game.ship.fuel, settings.fights, settings.hardship) == (drive, tank, "quick", True)
    game.settings(maps=False).world("Home", hex="0101").world("Far", hex="0102")
    assert ("Starfall" in labels(game), "drill" in labels(game)) == (jumps == "starfall", jumps == "drill")
    with pytest.raises(Refusal, match=f"/jump {jumps}"):
        game.do(starfalls.starfall if jumps == "drill" else drills.drill, "Far")


def test_a_game_chosen_later_leaves_the_purse_and_a_described_ship():
    game = landed().do(refitting.set_ship, {"spike_drive": 3}).settings(game=Preset.TRAVELLER, drill_days=9)
    assert (game.public.purse, game.ship.spike_drive, game.ship.fuel_tank, game.public.settings.drill_days) == (
        0,
        3,
        0,
        9,
    )
    assert landed().settings(game=Preset.TRAVELLER).ship.fuel == 4


def test_only_a_gm_adds_or_overdraws_and_upkeep_falls_due_each_thirty_days():
    game = landed().do(purse.adjust, 100, "").do(purse.adjust, -100, "all", by=ANA)
    for amount in (-1, 1):
        with pytest.raises(Refusal, match="Only a GM"):
            game.do(purse.adjust, amount, "", by=ANA)
    game.do(waiting.wait, 31 * DAY).settings(upkeep=500).do(waiting.wait, 29 * DAY - 1)
    assert game.public.purse == 0 and game.do(waiting.wait, 1 + 30 * DAY).public.purse == -1000
    assert game.set(clock_hours=0).do(waiting.wait, 90 * DAY).public.purse == -1000


def test_a_market_pays_each_lot_rounded_down_and_keeps_named_goods_for_their_name():
    game = landed().fit(refrigeration=True).set(mineral="Tin", value=185).set(cargo="Tin", amount=1.3)
    game.set(cargo="Blue Bauble", amount=1).do(manifest.add_goods, "Tea", 5, 1, 400)
    game.scene("crabs", creatures="Spinning Crab", count=3).do(writing.play_now, "crabs").press(
        "Rule on", "1", "2", "0"
    )
    assert "Sell the haul (540 MU and more)" in labels(game)
    game.press("Sell the haul", by=ANA)
    assert game.public.purse == 240 + 300 + 1200 + 2 * 300 and game.public.lore["Spinning Crab"].dangerous
    assert "Sell" not in labels(game) and game.do(markets.sell, "tea", 2, by=ANA).public.purse == 3140
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Tea", 3)]


@pytest.mark.parametrize(
    ("port", "at", "sells"), [("E", "0Nx0E", True), ("X", "0Nx0E", False), ("A", "1Nx0E", False), ("X", "2Nx0E", True)]
)
def test_where_there_is_a_market(port, at, sells):
    game = landed(at, uwp=f"{port}600000-0").do(sites.site, None, "Town", "2Nx0E", None, True, False)
    assert ("Sell the haul" in labels(game.set(cargo="Iron", amount=1))) is sells
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(markets.sell, None, None, 5, by=ANA)
    assert game.do(markets.sell, None, None, 777).public.purse == 777


def test_the_ships_stores_sell_only_where_the_ship_is():
    game = landed().set(cargo="Iron", amount=1).do(vehicles.service).set(cargo="Lead", amount=1)
    game.set(ship_at="5Nx5E").set(party_at="0Nx0E")
    assert game.do(markets.sell, by=ANA).public.purse == 40 and len(game.ship.stores) == 1


@pytest.mark.parametrize(
    "price",
    [
        lambda game: game.do(lifeforms.lifeform, None, "Hill Rat", {"value": 70}, False),
        lambda game: game.do(manifest.add_goods, "hill rat", None, None, 70),
        lambda game: game.set(mineral="Hill Rat", value=70),
    ],
)
def test_a_gms_value_reaches_an_animal_that_nobody_studied(price):
    game = price(landed().set(cargo="Hill Rat", amount=2))
    assert manifest.value(game.public, game.tables, game.vehicle.cargo[0]) == 140


def test_an_animal_in_the_hold_can_be_studied_once_a_day():
    game = landed().set(cargo="Hill Rat", amount=2).queue(biology=[75, 76]).press("Study Hill Rat", by=ANA)
    assert "Study" not in labels(game) and "1,000 MU" in game.do(waiting.wait, DAY).press("Study", by=ANA).said


@pytest.mark.parametrize(
    ("part", "bill"), [("jump", 35_000), ("power plant", 28_000), ("hull", 14_000), ("turret", 7000)]
)
def test_a_yard_takes_the_quote_and_a_day(part, bill):
    game = (
        landed()
        .do(refitting.set_ship, {"spike_drive": 3})
        .set(damage=part, hits=2)
        .queue(repair=[3, 4])
        .do(repairs.quote, part, 1, by=ANA)
    )
    assert "Pay" not in labels(game.do(purse.adjust, bill - 1, ""))
    game.do(purse.adjust, 1, "").press("Pay and repair", by=ANA)
    assert (game.public.purse, game.public.clock, list(game.ship.faults.values())) == (0, DAY, [1])
    away = landed(uwp="D600000-0").set(damage=part, hits=1).do(purse.adjust, 10**6, "").do(repairs.quote, part)
    assert "Pay" not in labels(away)


def test_a_patch_takes_five_cubic_metres_and_a_day_even_in_a_jump():
    game = landed(hex="0101").world("Far", hex="0102").set(damage="hull", hits=1).set(cargo="Titanium", amount=3)
    assert "Patch" not in labels(
        game.do(vehicles.service).set(cargo="Iron", amount=9).set(cargo="Titanium", amount=1.9)
    )
    game.set(cargo="Titanium", amount=2.5).set(au=0).do(drills.drill, "Far").press("Patch it", by=ANA)
    assert not game.ship.faults and [(lot.name, lot.units) for lot in game.ship.stores] == [("Titanium", 5)]
    assert game.public.clock == DAY and game.do(jumping.arrive).public.clock == 5 * DAY


def test_life_support_stops_the_clock_until_someone_patches_it_or_the_gm_rules():
    game = landed().seat(BO).set(damage="life support", hits=1)
    with pytest.raises(Refusal, match="life support"):
        game.do(waiting.wait, 60)
    assert "(Ana tries, 72%)" in labels(game)
    game.queue(patch=[2, 3, 3, 3]).press("Patch it", by=BO).press("Patch it", by=BO)
    assert not (game.ship.faults or game.public.choices) and game.public.clock == 120
    game.set(damage="life support", hits=1).queue(patch=[1] * 4).do(buttons.lapse, game.public.choices, "Late.")
    assert game.public.choices[0].owner == "gm" and "Patch" not in labels(game)
    assert game.press("I will play it out").do(waiting.wait, 60).ship.faults


def spacer(**figures):
    game = Expedition(example=False, game=Preset.TRAVELLER).settings(maps=False).world("Home", hex="0101", **figures)
    return game.world("Dry", hex="0103", uwp="X600000-0").seat(pilot=20, swn_navigation=20)


def test_a_drill_burns_a_load_a_hex_and_warns_of_arriving_dry():
    game = spacer().do(refitting.set_ship, {"fuel": 1})
    with pytest.raises(Refusal, match=r"takes 2 loads.*starport on Home sells it"):
        game.do(drills.drill, "Dry")
    assert "arrive dry" in game.do(refitting.set_ship, {"fuel": 2}).do(drills.drill, "Dry").said
    assert "The ship has no fuel" in buttons.agenda(game.do(jumping.arrive).state)[0]
    assert "arrive dry" not in game.press("Send fuel").do(drills.drill, "Home").said and game.ship.fuel == 2


@pytest.mark.parametrize(
    ("figures", "at", "purse_after", "minutes", "loads"),
    [
        ({"uwp": "D600000-0"}, "0Nx0E", 500, 60, 3),
        ({"uwp": "A610000-0", "surface": "frozen"}, "1Nx1E", 2500, 3 * 6 * 60, 4),
        ({"gas_giants": 1}, None, 2500, 2 * DAY, 4),
    ],
)
def test_refuelling(figures, at, purse_after, minutes, loads):
    game = spacer(**figures).do(refitting.set_ship, {"fuel": 1}).do(purse.adjust, -7500, "")
    (game.set(ship_at=at) if at else game).press("Refuel", by=ANA)
    assert (game.public.purse, game.public.clock, game.ship.fuel) == (purse_after, minutes, loads)


@pytest.mark.parametrize(("uwp", "at"), [("E665000-0", "0Nx0E"), ("A600000-0", "1Nx1E"), ("A665000-0", None)])
def test_where_there_is_no_fuel(uwp, at):
    game = spacer(uwp=uwp, gas_giants=1).do(refitting.set_ship, {"fuel": 1, "streamlined": False})
    with pytest.raises(Refusal, match="cannot refuel where it is"):
        (game.set(ship_at=at) if at else game).do(fuel.refuel)


def crabs(on_foot=False, **rolls):
    """Five Spinning Crabs, which is DC 90."""
    game = landed(bio=100, lifeforms="Spinning Crab").settings(fights=Fights.QUICK).seat(BO)
    game.do(roster.update, "Ana", None, None, {"vehicle_piloting": 45}).queue(piloting=80, **rolls)
    return game.start("90 km north", 4, on_foot=on_foot).queue(lifeform_count=5).do(hour.hour)


@pytest.mark.parametrize(
    ("face", "caught", "hit_points", "wounded"), [(46, 5, 1000, 0), (45, 2, 850, 0), (9, 2, 850, 1)]
)
def test_a_quick_fight(face, caught, hit_points, wounded):
    game = crabs()
    assert "to win" not in labels(game) and "54% to win" in labels(game.queue(biology=99).press("Study"))
    game.queue(fight=face, fight_damage=3, wounded=2).do(finds.take, FindKind.LIFEFORMS)
    assert (game.vehicle.cargo[0].units, game.vehicle.hit_points, member(game, "Bo").health.rank) == (
        caught,
        hit_points,
        wounded,
    )
    assert "no refrigeration" in game.press("Amend", "1", "4", "0").said and game.vehicle.cargo[0].units == 1


@pytest.mark.parametrize(("temper", "stealth", "wounded"), [(3, 0, 0), (2, 91, 0), (2, 90, 1)])
def test_walkers_are_attacked_on_one_or_two(temper, stealth, wounded):
    assert member(crabs(True, temper=temper, stealth=[0, stealth], wounded=1), "Ana").health.rank == wounded


@pytest.mark.parametrize(
    ("state", "piloting", "landing"),
    [
        (Health.HURT, "50 + 300 − 10 wounds = 340", "− 1 wounds"),
        (Health.BADLY_HURT, "50 + 300 − 20 wounds = 330", "− 2 wounds"),
    ],
)
def test_wounds_come_off_checks(state, piloting, landing):
    game = condition(landed(), ANA, state)
    assert landing in game.do(flying.takeoff).said and piloting in game.set(ship_at="0Nx0E").start("9 km north").said


def test_someone_down_rolls_nothing_slows_walkers_and_heals_at_the_ship():
    game = condition(landed().seat(BO, vehicle_piloting=7), ANA, Health.DOWN).start("8 km north", on_foot=True)
    assert "+ 7 =" in game.said and game.trip.speed_kph == 2
    game.do(runs.run).do(waiting.wait, 9 * DAY).set(party_at="ship").do(waiting.wait, 6 * DAY - 1)
    assert member(game, "Ana").health == "badly_hurt" and member(game.do(waiting.wait, 1), "Ana").health == "hurt"


def test_walkers_slow_down_when_someone_goes_down_on_the_way():
    game = landed().seat(BO).start("40 km north", on_foot=True).do(hour.hour)
    left = game.trip.minutes_left
    assert condition(game, BO, Health.DOWN).trip.minutes_left == 2 * left


def test_nobody_dies():
    game = (
        condition(landed().seat(BO), ANA, Health.DOWN).set(party_at="1Nx1E").queue(wounded=1).do(health.wound_someone)
    )
    assert member(game, "Ana").health == "down" and game.public.choices[0].owner == "gm"
    assert "hang on" not in labels(condition(game.press("hang on"), BO, Health.DOWN), GM)
    assert is_with_ship(game.press("brought back to the ship").public)


@pytest.mark.parametrize(("hardship", "meteorology", "wounded"), [(True, 89, 1), (True, 90, 0), (False, 20, 0)])
def test_a_storm_wounds_a_walker_under_hardship(hardship, meteorology, wounded):
    game = landed(weather="violent").settings(hardship=hardship).queue(weather=99, meteorology=meteorology)
    assert member(game.start("40 km north", on_foot=True).do(hour.hour), "Ana").health.rank == wounded


@pytest.mark.parametrize(
    ("air", "on_foot", "days"), [("6", False, 30), ("6", True, 10), ("1", True, 3), ("B", True, 3)]
)
def test_supplies_last_their_days_and_then_each_day_wounds_everyone(air, on_foot, days):
    game = landed(uwp=f"A6{air}0000-0").seat(BO).settings(hardship=True).do(waiting.wait, 40 * DAY)
    game = (game.do(vehicles.walk) if on_foot else game).set(party_at="1Nx1E").do(waiting.wait, (days + 1) * DAY - 1)
    assert game.party.supplies.days == 0 and member(game, "Bo").health == "fit"
    assert [each.health for each in game.do(waiting.wait, 1).public.crew.members] == ["hurt", "hurt"]
    assert game.set(party_at="ship").party.supplies.days == days


def test_walkers_take_their_supplies_from_the_vehicle_and_a_port_uses_none():
    game = landed("5Nx5E", uwp="A660000-0").settings(hardship=True).set(party_at="0Nx0E").do(waiting.wait, 9 * DAY)
    game.set(party_at="1Nx1E").do(vehicles.walk).do(waiting.wait, 4 * DAY)
    assert game.party.supplies.days == 6 and game.do(vehicles.board).party.supplies.days == 26


def test_a_long_walk_is_warned_of_and_a_run_stops_for_the_last_day():
    game = landed().settings(hardship=True)
    heading = Heading("200 km north", on_foot=True)
    assert all(run.is_hungry for run in planning.plan(game.public, game.tables, heading).outlooks[0].runs)
    assert "Supplies will not last" in game.start("200 km north", on_foot=True).said
    assert "supplies are running out" in game.do(runs.run, 100).said and game.party.supplies.days == 1


def stranded(aboard=True):
    game = condition(landed().seat(BO, pilot=5), ANA, aboard=aboard).do(roster.update, "Ana", None, None, {"pilot": 1})
    return game.set(fuel=0, reserve=2).queue(piloting=80).start("240 km north", 60).do(hour.hour)


def test_those_aboard_lend_no_skill_take_no_wounds_and_fly_to_the_party():
    game = stranded().queue(wounded=1).do(health.wound_someone)
    assert [each.health for each in game.public.crew.members] == ["fit", "hurt"]
    clock = game.public.clock
    # Lifting needs 6+ at +2, and landing 0+ at −3: 33 and 35 in 36.
    assert "Call the ship (89% safe)" in labels(game) and "Call the ship" not in labels(stranded(aboard=False))
    game.press("Call the ship", by=BO)
    assert "+ 1 Pilot" in game.said and is_with_ship(game.public) and game.public.clock == clock + 60


def test_the_party_cannot_be_empty_and_changes_only_at_the_ship():
    with pytest.raises(Refusal, match="Everyone is staying aboard"):
        condition(landed(), ANA, aboard=True).start("9 km north")
    with pytest.raises(Refusal, match="only while the party is at the ship"):
        condition(stranded(), ANA, aboard=False)


def test_the_ship_leaves_the_world_without_the_party_only_if_the_gm_says_so():
    game = stranded().world("Far").do(flying.takeoff, by=ANA)
    with pytest.raises(Refusal, match="still on the surface"):
        game.do(drills.drill, "Far", 1)
    game.press("Let the ship leave").do(drills.drill, "Far", 1).do(jumping.arrive).do(flying.land, None, False)
    assert [each.name for each in away_team(game.public)] == ["Ana"]
    assert "Bo rejoins" in game.do(charting.go, "Dust").do(flying.land, None, False).said


def test_walkers_can_carry_fuel_out_to_a_dry_vehicle():
    game = stranded(aboard=False).press("Walk").set(party_at="ship").press("Carry fuel", by=ANA)
    assert game.set(party_at="vehicle").press("Board").vehicle.fuel == 50


def test_selling_says_when_it_would_take_the_metal_for_a_patch():
    game = landed().set(cargo="Titanium", amount=5)
    assert "for a patch" not in labels(game)
    assert "with the Titanium for a patch" in labels(game.set(damage="hull", hits=1))


def test_the_gm_can_send_fuel_whatever_the_port_asks():
    game = spacer().do(refitting.set_ship, {"fuel": 0})
    assert game.public.purse > 1000 and game.press("Send fuel").ship.fuel == game.ship.fuel_tank


def test_the_wounded_are_offered_rest_at_the_ship():
    game = landed()
    assert "Rest" not in labels(game)
    game.do(roster.update, "Ana", None, None, {}, Health.DOWN, None)
    game.press("Rest and heal (3 d)", by=ANA)
    assert (game.public.clock, member(game, "Ana").health) == (3 * 24 * 60, Health.BADLY_HURT)


def test_someone_aboard_can_rescue_the_downed_without_the_gm():
    game = stricken()
    assert game.public.is_waiting
    game.queue(takeoff=[6, 6], landing=[6, 6]).press("Call the ship", by=BO)
    assert is_with_ship(game.public) and not game.public.choices


def test_the_gm_is_not_awaited_for_wounded_who_are_up_again():
    assert not stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None).public.choices


def test_whoever_flew_picks_the_hit_and_whoever_is_aboard_patches_the_air():
    game = stricken().do(roster.update, "Ana", None, None, {}, Health.FIT, None)
    assert "Bo tries" in labels(copy(game).set(damage="life support", hits=1))
    game.do(charting.change, None, {"uwp": "X8B0000-0"}, None, None).queue(takeoff=[6, 6], landing=[1, 1], hit=[3, 4])
    game.press("Call the ship", by=BO)
    assert buttons.station_holder(game.public, game.public.choices[0]).name == "Bo"


def test_a_wait_stops_at_the_first_day_of_hunger():
    game = landed().settings(hardship=True).do(vehicles.walk).set(party_at="1Nx1E").do(waiting.wait, 30 * DAY)
    assert (game.public.clock, member(game, "Ana").health) == (4 * DAY, Health.HURT)  # three days' air, and one without


def test_a_mineral_that_the_gm_adds_is_that_mineral():
    game = landed().set(damage="hull", hits=1).do(manifest.add_goods, "titanium", 6, None, None)
    assert "Patch it" in labels(game) and "1,440 MU" in game.said  # at the book's 240 a m³


def test_upkeep_is_dated_on_the_day_that_it_fell_due():
    assert landed().settings(upkeep=5).do(waiting.wait, 41 * DAY).ledger[-1].day == 31


def test_a_player_cannot_sell_in_the_wild_or_call_an_empty_ship():
    game = landed().set(cargo="Titanium", amount=5).set(party_at="1Nx1E")
    with pytest.raises(Refusal, match="no market"):
        game.do(markets.sell, by=ANA)
    with pytest.raises(Refusal, match="Nobody has stayed aboard"):
        game.do(flying.land, "party", by=ANA)
