import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.book import FuelSource
from rules.campaign.cargo import purse
from rules.campaign.crew.state import Health
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel
from rules.campaign.stars import star_of
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, BO, Expedition, condition, labels, landed, spacefarers
from tests.support.situations import broke, button, emphasis_of, has_line, spacer


def test_a_drill_burns_a_load_a_hex_and_warns_of_arriving_dry():
    game = spacer().do(configuring.set_ship, {"fuel": 1})
    with pytest.raises(Refusal, match=r"2 loads.*starport.*Home"):
        game.do(drills.drill, "Dry")
    assert "empty tank" in game.do(configuring.set_ship, {"fuel": 2}).do(drills.drill, "Dry").said
    assert "no fuel" in buttons.agenda(game.do(jumping.arrive).state)[0]
    assert "empty tank" not in game.press("Send fuel").do(drills.drill, "Home").said and game.ship.fuel == 2


@pytest.mark.parametrize(
    ("figures", "at", "purse_after", "minutes", "loads"),
    [
        ({"uwp": "D600000-0"}, "0Nx0E", 500, 60, 3),
        ({"uwp": "A610000-0", "surface": "frozen"}, "1Nx1E", 2500, 3 * 6 * 60, 4),
        ({"gas_giants": 1}, None, 2500, 2 * DAY, 4),
    ],
)
def test_refuelling(figures, at, purse_after, minutes, loads):
    game = spacer(**figures).do(configuring.set_ship, {"fuel": 1}).do(purse.adjust, -7500, "")
    (game.set(ship_at=at) if at else game).press("Refuel", by=ANA)
    assert (game.public.purse, game.public.clock, game.ship.fuel) == (purse_after, minutes, loads)


@pytest.mark.parametrize(("uwp", "at"), [("E665000-0", "0Nx0E"), ("A600000-0", "1Nx1E"), ("A665000-0", None)])
def test_where_there_is_no_fuel(uwp, at):
    game = spacer(uwp=uwp, gas_giants=1).do(configuring.set_ship, {"fuel": 1, "streamlined": False})
    with pytest.raises(Refusal, match="cannot refuel"):
        (game.set(ship_at=at) if at else game).do(fuel.refuel)


@pytest.mark.parametrize(("jumps", "loads", "lent"), [("drill", 0, 2), ("drill", 1, 1), ("starfall", 0, 1)])
def test_the_fuel_for_one_jump_is_sold_on_credit(jumps, loads, lent):
    game = broke(fuel=loads).settings(jumps=Jumps(jumps))
    with pytest.raises(Refusal, match="overdraw"):
        game.do(fuel.refuel, lent + 1, by=ANA)
    game.press("on credit", by=ANA)
    assert (game.ship.fuel, game.public.purse) == (loads + lent, -1000 * lent) and "Refuel" not in labels(game)


def test_free_fuel_is_priced_in_time():
    game = spacefarers(fuel=1, streamlined=True).do(world_editing.change_world, None, {"gas_giants": "1"}, None, None)
    label = next(offer.label for offer in game.offers(ANA) if "3 loads" in offer.label)
    assert "MU" not in label and label.endswith((" h)", " d)"))


def test_a_starfall_burns_one_load():
    game = spacefarers().settings(jumps=Jumps.BOTH)
    assert game.do(starfalls.starfall, "Dour", by=ANA).ship.fuel == 3


def thirsty(at, loads=1, **figures):
    """With a tank of four loads, and 10,000 MU."""
    game = landed(**figures).do(configuring.set_ship, {"fuel_tank": 4, "fuel": loads}).do(purse.adjust, 10_000, "")
    return game.set(ship_at=at) if at else game.set(au=0)


@pytest.mark.parametrize(
    ("figures", "found"),
    [
        ({"uwp": "D600000-0"}, [FuelSource.PORT]),
        ({"uwp": "E601000-0"}, [FuelSource.WATER]),
        ({"uwp": "X600000-0", "surface": "liquid"}, [FuelSource.WATER]),
        ({"uwp": "X605000-0", "surface": "molten"}, []),
        ({"uwp": "X605000-0", "surface": "gas"}, [FuelSource.GAS_GIANT]),
    ],
)
def test_fuel_comes_from_good_ports_water_or_gas_giants(figures, found):
    world = Expedition(example=False).world(**figures).public.world
    assert fuel.sources(star_of(world), is_streamlined=True) == found


@pytest.mark.parametrize(
    ("at", "label", "words"),
    [
        ("0Nx0E", "Refuel (3 loads, 3,000 MU)", ["buys", "3 loads", "3,000 MU", " 1 h"]),
        ("1Nx1E", "water (3 loads, 18 h)", ["refines", "3 loads", " 18 h"]),
        (None, "giant (3 loads, 2 d)", ["skims", "3 loads", " 2 d"]),
    ],
)
def test_refuelling_says_its_terms_before_and_after(at, label, words):
    game = thirsty(at, uwp="A601000-0", gas_giants=1)
    assert emphasis_of(game, label) is Emphasis.PLAIN
    assert has_line(game.press(label, by=ANA).said, *words) and ("MU" in game.said) == (at == "0Nx0E")
    assert game.public.beat == game.turn


def test_refuelling_leads_when_the_tank_is_empty_and_takes_no_more_than_is_wanted_or_fits():
    game = thirsty("0Nx0E", loads=0)
    assert emphasis_of(game, "Refuel") is Emphasis.HIGHLIGHT
    assert game.do(fuel.refuel, 1, by=ANA).ship.fuel == 1
    assert game.do(fuel.refuel, 9, by=ANA).public.purse == 6000
    with pytest.raises(Refusal, match="already full"):
        game.do(fuel.refuel)


def test_a_campaign_with_no_tank_does_not_refuel():
    with pytest.raises(Refusal, match="fuel_tank"):
        landed().do(fuel.refuel)


def test_a_ship_out_in_the_system_is_told_every_way_to_fuel_and_one_in_deep_space_none():
    game = thirsty(None, uwp="A601000-0", gas_giants=1)
    with pytest.raises(Refusal, match=r"starport.*Dust.*water.*skim"):
        game.set(au=3).do(fuel.refuel)
    with pytest.raises(Refusal, match="No source"):
        game.set(light_years=1).do(fuel.refuel)


def test_skimming_needs_a_maneuver_drive_and_buying_does_not():
    game = thirsty(None, gas_giants=1).set(damage="maneuver", hits=1)
    with pytest.raises(Refusal, match="thrusters"):
        game.do(fuel.refuel)
    assert game.set(ship_at="0Nx0E").do(fuel.refuel).ship.fuel == 4


def test_refuelling_needs_someone_at_the_ship():
    game = condition(thirsty("0Nx0E").seat(BO), BO, aboard=True).set(party_at="1Nx1E")
    assert "Refuel" in labels(game)
    with pytest.raises(Refusal, match="stayed aboard"):
        condition(game, BO, Health.DOWN).do(fuel.refuel)


def test_a_ship_with_no_star_drive_is_still_lent_one_load():
    game = broke(fuel=0, spike_drive=0)
    assert has_line(button(game, "refuel").label, "1 load,", "1,000 MU", "credit")


@pytest.mark.parametrize(("ports", "loads", "warns"), [("AX", 1, True), ("AX", 2, False), ("AD", 1, False)])
def test_a_jump_warns_only_of_arriving_dry_where_there_is_no_fuel(ports, loads, warns):
    game = spacefarers(ports, fuel=loads).do(drills.drill, "Brill")
    assert has_line(game.said, "empty tank", "cannot refuel", "Brill") == warns


def test_a_ship_that_counts_no_fuel_is_never_warned():
    assert "dry" not in spacefarers("AX", fuel_tank=0).do(drills.drill, "Brill").said


@pytest.mark.parametrize("ports", ["AA", "AX"])
def test_the_warning_gives_nothing_away_about_an_unexplored_world(ports):
    game = spacefarers(ports, fuel=1)
    next(world for world in game.atlas.worlds.values() if world.chart.name == "Brill").dossier.withheld = "file"
    assert has_line(game.do(drills.drill, "Brill", by=ANA).said, "empty tank", "nobody knows", "Brill")


def test_a_gm_overdraws_for_fuel_only_by_asking_for_so_many_loads():
    game = broke(fuel=2)
    with pytest.raises(Refusal, match=r"1,000 MU.*`loads`"):
        game.do(fuel.refuel)
    assert game.do(fuel.refuel, 1).public.purse == -1000
