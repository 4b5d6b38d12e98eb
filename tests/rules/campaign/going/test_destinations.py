import re
from copy import copy

import pytest

from rules.campaign import Actor, Emphasis
from rules.campaign.going import destinations, where_to
from rules.campaign.going.state import Preference
from rules.campaign.jumps import drills
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying
from rules.campaign.transit import hour
from rules.campaign.undo import changes_play
from rules.core import Refusal
from tests.support.expedition import ANA, GM, labels, spacefarers
from tests.support.situations import waiting_for, with_sites
from tests.support.travel_buttons import advised, figures_of, names, press


def menu(game):
    return [(offer.label, offer.detail) for offer in game.offers(ANA) if offer.menu == where_to.MENU]


def test_a_destination_is_announced_with_both_ways_and_takes_no_time():
    game = spacefarers().travel("dour")
    announcement, safest, quickest = game.said.splitlines()
    assert re.search("Ana.*Dour", announcement)
    assert re.search("Safest.*chosen.*15 d.*Brill.*Cairn.*100%", safest)
    assert re.search("Quickest.*10 d.*Cairn.*72%", quickest) and "chosen" not in quickest and "Brill" not in quickest
    assert game.public.clock == 0 and not game.rolled_faces


def test_a_button_switches_between_the_ways():
    game = spacefarers().travel("Dour")
    assert figures_of(game, "way_quickest") == "10 d 72%"
    assert re.match("Ana.*quickest.*Dour.*\nQuickest.*chosen", press(game, "way_quickest").said)
    assert figures_of(game, "way_safest") == "15 d 100%" and advised(game) == "leg Cairn"
    assert advised(game.travel(None, Preference.SAFEST)) == "leg Brill"
    assert not {"way_safest", "way_quickest"} & set(names(game.travel("Brill")))


def test_a_way_is_picked_only_where_there_is_one_and_not_twice():
    with pytest.raises(Refusal, match=r"already.*safest"):
        spacefarers().travel("Dour", Preference.SAFEST).travel(None, Preference.SAFEST)
    with pytest.raises(Refusal, match="no choice of routes"):
        spacefarers().travel("Anvil").travel(None, Preference.QUICKEST)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mine", "Mine on Anvil"),
        ("the mine", "Mine on Anvil"),
        ("Dour 0104", "Dour"),
        ("WRECK ON dour", "Wreck on Dour"),
        ("the Wreck on Dour (0104)", "Wreck on Dour"),
        ("Wreck, Dour", "Wreck on Dour"),
        ("Starport on Dour", "Starport on Dour"),
        ("House on the Hill on Dour", "House on the Hill on Dour"),
    ],
)
def test_a_destination_is_a_site_here_a_world_or_a_site_on_one(typed, meant):
    game = with_sites(with_sites(spacefarers(), Mine="1Nx0E"), "Dour", Wreck="2Nx0E", **{"House on the Hill": "3Nx0E"})
    assert str(game.travel(typed).public.destination) == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Dourr", "“Dourr”.*Dour"),
        ("Cave on Dour", "Dour.*site.*“Cave”"),
        ("Vault", "world.*“Vault”"),
        ("Starport on Vault", "world.*Vault”"),
        ("Anvil", "already.*Anvil"),
        ("Starport", "already.*Starport"),
        ("off", "cancel"),
        (None, "destination yet"),
    ],
)
def test_what_is_not_a_destination_is_refused(typed, why):
    game = (
        spacefarers()
        .set(ship_at="0Nx0E")
        .do(world_editing.add_world, "Vault", {"hex": "0201", "uwp": "A500000-9"}, True)
    )
    game.do(world_editing.edit_site, "Dour", "Cave", "1Nx1E", True, None, False)
    with pytest.raises(Refusal, match=why):
        game.travel(typed, Preference.SAFEST)


def test_only_the_crew_sets_it_and_not_twice():
    game = spacefarers().travel("Dour")
    with pytest.raises(Refusal, match="seat"):
        game.travel("Brill", by=Actor(9, "Zed", False))
    with pytest.raises(Refusal, match=r"already.*Dour"):
        game.travel("Dour")
    assert re.search("no longer.*Dour", game.travel("Dour", Preference.QUICKEST).travel("OFF").said)
    assert game.public.destination is None


def test_a_gm_who_names_a_hidden_place_reveals_it():
    game = spacefarers().do(world_editing.add_world, "Vault", {"hex": "0201", "uwp": "A500000-9"}, True)
    game.do(world_editing.edit_site, "Vault", "Cave", "1Nx1E", True, None, False).travel("Cave on Vault", by=GM)
    assert sorted(game.last.revealed) == ["Cave", "Vault"] and advised(game) == "leg Vault"


def test_a_world_is_reached_by_landing_on_it_and_a_site_by_standing_at_it():
    game = with_sites(spacefarers(), Mine="1Nx0E")
    assert copy(game).travel("Anvil").do(flying.land, "5Nx5E").public.destination is None
    assert game.travel("Mine").do(flying.land).start("Mine then ship", 100).do(hour.advance).public.destination
    assert game.do(hour.advance).do(hour.advance).public.destination
    assert game.start("Mine").do(hour.advance).public.destination is None


def test_a_destination_follows_its_worlds_name_and_goes_with_it():
    game = with_sites(spacefarers(), "Dour", Wreck="2Nx0E").travel("Wreck on Dour")
    assert game.do(world_editing.change_world, "Dour", {}, None, "Sour").public.destination.world_name == "Sour"
    for removal in (
        lambda game: game.do(world_editing.edit_site, "Dour", "Wreck", None, True, None, False),
        lambda game: game.do(world_editing.change_world, "Dour", {}, True, None),
        lambda game: game.do(world_editing.remove_world, "Dour"),
    ):
        game = removal(with_sites(spacefarers(), "Dour", Wreck="2Nx0E").travel("Wreck on Dour"))
        assert game.public.destination is None and re.search("Wreck.*Dour.*charts", game.said)


def test_a_change_of_skills_or_of_the_map_is_still_only_set_up():
    game = spacefarers().travel("Dour")
    before = game.state
    assert not changes_play(before, game.world("Gale", hex="0202").settings(drill_days=9).state)


def test_where_to_is_on_the_card_only_while_the_crew_has_nowhere_to_go():
    def emphases(game):
        return {offer.emphasis for offer in game.offers(ANA) if offer.menu == where_to.MENU}

    assert emphases(spacefarers()) == {Emphasis.PLAIN}
    assert emphases(spacefarers().travel("Dour")) == {Emphasis.SECONDARY}
    assert "Dour" not in dict(menu(spacefarers().travel("Dour")))
    assert not emphases(spacefarers().do(drills.drill, "Brill")) | emphases(
        spacefarers().set(ship_at="0Nx0E").start("1Nx0E")
    )


def test_with_no_way_left_the_gm_is_awaited_until_there_is_one_or_the_crew_thinks_again():
    def cut_off():
        return spacefarers("AC C").travel("Dour").do(world_editing.remove_world, "Brill")

    game = cut_off()
    assert waiting_for(game) == ["no_way"] and "3 hexes" in game.said and game.main is None
    assert re.search("can now reach Dour", game.world("Ford", hex="0103").said) and not waiting_for(game)
    assert not waiting_for(cut_off().travel("off"))
    assert cut_off().press("Cancel their").public.destination is None


def test_a_hit_that_cuts_the_ship_off_is_mended_first_on_credit_and_by_tow_if_need_be():
    game = spacefarers("AC C").travel("Dour").set(damage="jump", hits=1)
    pressed = []
    while game.public.destination:
        pressed.append(advised(game))
        game.press_main()
    assert pressed == [
        "land Starport",
        "quote_jump",
        "pay_jump",
        "leg Brill",
        "leg Dour",
        "land Starport",
    ]
    astray = spacefarers("AD C").travel("Dour").press_main().set(damage="jump", hits=1)
    assert advised(astray) == "tow Anvil" and not waiting_for(astray)
    assert "tow" not in labels(astray.travel("Anvil"))


def test_a_world_that_no_map_places_is_reached_by_a_jump_that_asks_how_far():
    game = spacefarers(fuel=0).world("Nowhere").set(ship_at="0Nx0E").travel("Nowhere")
    assert "asked for the distance" in game.said
    pressed = []
    while game.public.destination:
        pressed.append(advised(game))
        game.press_main()
    assert pressed == ["refuel", "takeoff", "drill Nowhere", "leg Nowhere", "land Starport"]


def test_another_world_of_this_system_is_reached_by_a_cruise():
    game = spacefarers().world("Moon", hex="0101").travel("Moon")
    assert advised(game) == "cruise Moon"
    assert game.queue(navigate=20).press_main().public.world.name == "Moon"


@pytest.mark.parametrize(
    "move",
    [
        (destinations.set_destination, 2),
        (destinations.switch_route, Preference.QUICKEST),
        (destinations.drop_destination,),
    ],
)
def test_a_watcher_can_press_none_of_it(move):
    with pytest.raises(Refusal, match="crew"):
        spacefarers().travel("Dour").do(*move, by=Actor(9, "Zed", False))


def test_a_name_that_begins_with_the_is_found_as_it_is():
    game = with_sites(spacefarers(), "Anvil", **{"The Pit": "1Nx0E", "Mast": "2Nx0E"})
    assert [game.travel(typed).public.destination.site for typed in ("the pit", "the mast")] == ["The Pit", "Mast"]


def test_only_a_world_with_no_map_in_common_is_said_to_have_none():
    game = spacefarers().world("Moon", hex="0101").world("Far")
    assert ["asked for the distance" in game.travel(to).said for to in ("Anvil", "Moon", "Far")] == [False, False, True]
    game.do(world_editing.go_to_world, "Far")
    assert ["asked for the distance" in game.travel(to).said for to in ("Brill", "Far")] == [True, False]
