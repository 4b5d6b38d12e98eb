import pytest

from rules.campaign import Emphasis
from rules.campaign.offers.state import Board
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs
from rules.campaign.ship import flying
from rules.campaign.transit import waiting
from rules.core import DAY
from tests.support.expedition import ANA, Like, labels, spacefarers
from tests.support.frontier import at_port, errand


def idle(ports, *emptied):
    """Landed where the port is or would be, with no signals or leads left, and nothing on these worlds' boards."""
    game = spacefarers(ports).set(ship_at="0Nx0E")
    game.public.settings.jobs = Jobs.ALL
    game.public.offers.scanned = [1]
    game.public.offers.surveyed = {world_id: [] for world_id in game.atlas.worlds}
    game.public.offers.boards = {world_id: Board(0, [], was_bare=False) for world_id in emptied}
    return game


@pytest.mark.parametrize(
    ("ports", "emptied", "name"),
    [
        ("ACCC", [1], "Brill (class C port, 5 d, 100% safe)"),
        ("XEXX", [], "Brill (class E port, 5 d, "),
        ("XDCX", [], "Cairn (class C port, first stop Brill, 5 d, "),
        ("XDXA", [], "Brill"),
        ("XCAX", [], "Brill"),
        ("ACCC", [1, 2], "Cairn"),
        ("XXXC", [], "Dour"),
        ("X?XX", [], "Brill (port unknown"),
    ],
)
def test_a_crew_with_nothing_to_do_is_led_to_the_nearest_good_board(ports, emptied, name):
    game = idle(ports, *emptied)
    if ports == "XEXX":
        game.atlas.worlds[2].chart.gas_giants = 1
    assert game.main.label == Like(f"work…{name}")
    assert game.press_main().public.destination.world_name == name.split()[0]
    assert "work" not in labels(game)


@pytest.mark.parametrize("figures", [{"zone": "red"}, {"uwp": "C5F0000-9"}, {"hex": "0909"}])
def test_not_to_a_red_zone_a_hopeless_landing_or_out_of_reach(figures):
    game = idle("XCCC").do(world_editing.change_world, "Brill", figures, None, None)
    assert game.main.label == Like("work…Cairn")


@pytest.mark.parametrize(("airs", "name"), [("80", "Brill"), ("A0", "Cairn"), ("BA", "Cairn"), ("AB", "Brill")])
def test_a_safer_port_is_worth_going_further_for_unless_the_nearest_is_at_good_odds(airs, name):
    """With Pilot 2 at a class C port, air 8 is 92% safe, A is 72% and B is 58%."""
    game = idle("XCC")
    for world, air in zip(("Brill", "Cairn"), airs, strict=True):
        game.do(world_editing.change_world, world, {"uwp": f"C5{air}0000-9"}, None, None)
    assert game.main.label == Like(f"work…{name}")


def test_looking_for_work_flies_the_first_leg_in_the_same_press():
    game = idle("XDCX").press_main()
    assert (game.public.world.name, game.public.clock) == ("Brill", 5 * DAY)
    assert game.main.name == "On to Cairn"


def test_it_is_not_advised_if_it_would_leave_the_vehicle_behind():
    game = idle("ACCC", 1).set(party_at="1Nx0E").press("Walk").set(party_at="0Nx0E")
    (seek,) = (offer for offer in game.offers(ANA) if "work" in offer.name)
    assert "behind" in seek.label and seek.emphasis is Emphasis.PLAIN


def test_a_ship_that_must_reach_orbit_to_refuel_is_not_offered_it_yet():
    game = idle("ACCC", 1).do(flying.takeoff, by=ANA).set(au=3)
    assert "work" in labels(game)
    game.ship.add_fuel(-game.ship.fuel)
    assert "work" not in labels(game)


def test_with_nowhere_better_it_waits_for_the_next_board_or_is_offered_a_poor_landing():
    game = idle("AC", 1).do(world_editing.change_world, "Brill", {"uwp": "C5F0000-9"}, None, None).do(waiting.wait, DAY)
    assert game.main.label == Like("Wait…13 d")
    assert "board has" in game.press_main().said
    assert idle("AX", 1).set(ship_at="5Nx5E").main.label == Like("Starport")
    game = idle("XC").do(world_editing.change_world, "Brill", {"uwp": "C5F0000-9"}, None, None)
    assert game.main is None and "work on Brill" in labels(game)


def test_a_damaged_drive_that_cannot_reach_a_yard_can_be_towed_to_one():
    assert "tow" not in labels(spacefarers("DD C"))
    assert "tow" not in labels(spacefarers("DDDC").set(damage="jump", hits=1))
    assert "Call a tow to Dour" in labels(spacefarers("DD C").set(damage="jump", hits=1))


def test_nor_to_a_trap_or_an_unknown_port_that_it_has_already_seen():
    assert idle("XEXX").main is None
    game = idle("X?XX")
    game.public.offers.scanned.append(2)
    assert game.main is None
    assert idle("?XXX").main is None


def test_a_ship_in_the_wild_is_flown_to_this_worlds_board_first():
    game = idle("ACCC").set(ship_at="5Nx5E")
    assert game.main.label == Like("Starport…by ship")
    assert idle("ACCC", 1).set(ship_at="5Nx5E").main.label == Like("work…Brill")


def test_nothing_leads_away_from_a_board_that_is_unread_or_has_jobs():
    game = at_port().settings(jobs=Jobs.ALL)
    game.public.offers.surveyed = {1: []}
    assert game.main is None
    assert game.do(flying.takeoff, by=ANA).main is None
    assert "Look for work on Brill" in labels(idle("ACCC", 1).do(flying.takeoff, by=ANA))


def test_nor_in_a_game_of_the_gms_own_jobs_or_with_one_open():
    assert at_port().main is None
    game = at_port(errand()).press("Errand").press("Take it").press("Later")
    game.public.settings.jobs = Jobs.ALL
    assert game.main is None
