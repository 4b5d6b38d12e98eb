"""Discoveries and their bounty, and the riches that a scene can turn up."""

import pytest

from rules.campaign.encounters import finds
from rules.campaign.party import vehicles
from rules.campaign.scenes import narration, scene_text
from rules.campaign.setup import new_campaign, world_editing
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.trade import markets
from rules.campaign.transit import hour, runs, trips, waiting
from rules.campaign.worlds.state import Site
from rules.core import DAY, unmarked
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, Expedition, labels, landed, spacefarers
from tests.support.frontier import with_house_figures
from tests.support.situations import has_line, named, waiting_for


def in_the_wild(ports="ACCC"):
    return spacefarers(ports).set(ship_at="5Nx0E")


def sighted(game):
    return game.scene("rats", creatures="Hill Rat", count=2).do(narration.play_scene, "rats")


def studied(game, roll=99):
    return sighted(game).queue(biology=roll).press("Study", by=ANA)


def on(game, world):
    return game.do(world_editing.go_to_world, world).set(ship_at="5Nx0E")


def found(game):
    return [(each.world_id, each.name, unmarked(each.finder)) for each in game.discoveries]


def played(game, options):
    return game.adventure(f"# Find\n## it\n{options}\n\nLook.").do(narration.play_scene, "it")


def test_the_first_study_of_a_species_on_each_world_is_a_discovery():
    game = studied(in_the_wild())
    assert found(game) == [(1, "Hill Rat", "Ana")] and has_line(game.said, "Discovery", "Anvil", "1,000 MU")
    assert "Study" not in labels(sighted(game.do(finds.leave)))
    assert "Study Hill Rat (Ana's Biology, new to this world)" in labels(sighted(on(game, "Brill")))
    assert "nothing new" in studied(game.do(finds.leave), roll=0).said and len(game.discoveries) == 1
    assert found(studied(game.do(finds.leave)))[1] == (2, "Hill Rat", "Ana")


def test_a_captive_that_is_studied_later_counts_for_the_world_where_it_was_met():
    game = on(studied(in_the_wild(), roll=0).press("Capture"), "Brill").do(waiting.wait, DAY)
    assert found(game.queue(biology=99).press("Study")) == [(1, "Hill Rat", "Ana")] and "Brill" not in game.said
    assert game.public.undiscovered == {}


def test_one_that_was_never_met_or_has_been_left_behind_is_no_discovery():
    assert not in_the_wild().set(cargo="Hill Rat", amount=1).queue(biology=99).press("Study").discoveries
    assert sighted(in_the_wild()).do(finds.leave).do(waiting.wait, 1).public.undiscovered == {}


@pytest.mark.parametrize(("port", "paid"), [("A", 1000), ("C", 1000), ("D", 0)])
def test_the_next_good_port_pays_once(port, paid):
    game = studied(in_the_wild(f"{port}CCC")).do(finds.leave)
    assert game.public.purse == 10_000
    assert game.set(party_at="Starport").public.purse == 10_000 + paid
    assert ("survey office pays 1,000 MU for 1 discovery" in game.said) == bool(paid)
    assert on(game, "Brill").set(ship_at="0Nx0E").do(waiting.wait, 1).public.purse == 11_000
    assert not game.public.dealings.takings, "it is outside the world's demand"


def test_a_discovery_at_the_port_is_paid_at_once_and_a_bounty_of_nothing_is_not_mentioned():
    game = studied(spacefarers().set(ship_at="0Nx0E"))
    assert game.public.purse == 11_000 and "will pay" not in game.said
    unpaid = studied(with_house_figures(in_the_wild(), bounty_price=0))
    assert unpaid.discoveries and "pay" not in unpaid.said + unpaid.do(finds.leave).set(party_at="Starport").said


def ruins(game, count):
    game.do(runs.set_orders, {"stealth": False}).queue(terrain=1).start("9Nx0E", 60)
    for _ in range(count):
        game.queue(lifeform=0, ruin=1, archaeology=0).do(hour.advance)
    return game


def test_each_ruin_becomes_a_site_and_each_on_a_world_pays_less_than_the_last():
    game = ruins(landed(bio=100), 3)
    sites = [(site.name, str(site.at)) for site in game.public.world.sites]
    assert sites == [("Day 1 Ruin", "0.3Nx0E"), ("Day 1 Ruin 2", "0.9Nx0E"), ("Day 1 Ruin 3", "1.5Nx0E")]
    assert (
        game.do(trips.stop).set(party_at="Starport").public.purse == 1000 + 500 + 333 and "3 discoveries" in game.said
    )


def test_ruins_leave_room_for_fifteen_other_sites_and_are_still_discoveries():
    game = landed(bio=100)
    game.public.world.sites += [Site(f"S{number}", Point(-5, number)) for number in range(34)]
    assert len(ruins(game, 2).public.world.sites) == 35
    assert [each.name for each in game.discoveries] == ["Day 1 Ruin", "Day 1 Ruin 2"]


def test_a_ruin_is_not_where_a_ship_lands_by_default():
    assert ruins(landed(bio=100, uwp="X600000-0"), 1).public.world.usual_landing == Point(0, 0)


def test_a_scene_can_record_a_discovery_once_on_each_world():
    game = played(in_the_wild(), "discovery: The Stair")
    assert found(game) == [(1, "The Stair", "the crew")]
    game.adventure("# Again\n## ask\nWell?\n- Go -> it 2\n- No\n## it 2\ndiscovery: the stair")
    assert len(game.do(narration.play_scene, "it 2").discoveries) == 1
    on(game, "Brill").adventure("# More\n## q\nWell?\n- Go -> a\n- No\n## a\ndiscovery: The Stair")
    assert found(game.do(narration.play_scene, "q").press("Go", by=ANA))[1] == (2, "The Stair", "Ana")


def test_a_deposit_is_one_of_the_worlds_minerals_and_is_taken_or_left():
    game = played(landed(lithosphere="Gold, Tin, Lead").queue(mineral=2), "deposit: 30")
    assert has_line(game.said, "30.0 m³ of Tin", "5,400 MU") and waiting_for(game) == ["find"]
    assert named(game.press("Mine Tin").vehicle.cargo) == ["30.0 m³ of Tin"] and game.public.clock == 60
    assert "deposit: 30.0 m³" in scene_text.option_lines(game.script.all(0)[0], game.public.settings)
    assert "takes a vehicle" in played(landed().do(vehicles.walk), "deposit: 30").said


def test_local_creatures_are_a_find_even_if_they_are_dangerous():
    game = played(landed(lifeforms="Hill Rat, Spinning Crab").queue(lifeform=2), "creatures: Local\ncount: 7")
    assert "Seven Spinning Crabs" in game.said and waiting_for(game) == ["find"] and "Study" in labels(game)
    assert "local creatures (7)" in scene_text.summary(game.script.all(0)[0], None, game.public.settings)
    assert "Three Hill Rats" in played(landed(lifeforms="Hill Rat").queue(lifeform_count=3), "creatures: local").said


def test_in_space_a_scene_turns_up_nothing_of_the_ground():
    for option in ("deposit: 30", "creatures: local"):
        game = played(spacefarers(), option)
        assert not game.public.choices and "left out" in game.whispered
    assert "left out" not in played(landed(), "deposit: 30").whispered


def test_two_finds_of_one_species_are_left_as_one():
    assert "four Hill Rats behind" in sighted(sighted(landed())).do(finds.leave).said


def test_loot_that_an_answer_led_to_is_taken_at_once_if_it_fits():
    def answered(size):
        text = f"# Box\n## ask\nWell?\n- Open -> lid\n- No\n## lid\nnext: box\n## box\nloot: Idol\nsize: {size}"
        return landed().set(party_at="1Nx0E").adventure(text).do(narration.play_scene, "ask").press("Open", by=ANA)

    assert named(answered(50).vehicle.cargo) == ["Idol"] and not answered(50).public.choices
    assert not answered(51).vehicle.cargo and waiting_for(answered(51)) == ["find"]
    assert waiting_for(played(landed(), "loot: Idol")) == ["find"], "nobody chose this"


@pytest.mark.parametrize(("port", "demand"), [("A", 7000), ("B", 6000), ("C", 5000), ("D", 3500), ("E", 2500)])
def test_a_worlds_demand_goes_by_its_port(port, demand):
    game = spacefarers(f"{port}CCC").settings(jobs=Jobs.ALL).set(ship_at="0Nx0E").set(cargo="Nickel", amount=50)
    assert game.press("Service").set(cargo="Nickel", amount=50).do(markets.sell, by=ANA).public.purse == 10_000 + demand


def test_a_city_with_no_port_buys_as_little_as_the_poorest_port():
    game = spacefarers("XCCC").queue(signal=6).do(world_editing.edit_site, None, "Town", "1Nx0E", None, True, False)
    game.set(ship_at="Town").settings(jobs=Jobs.ALL).set(cargo="Nickel", amount=50)
    assert game.do(markets.sell, by=ANA).public.purse == 12_500


def test_only_a_new_campaign_with_a_game_leaves_stealth_unordered():
    assert not Expedition(example=False, game=Preset.SWN).public.orders.stealth
    assert Expedition(example=False).public.orders.stealth
    under_way = landed().do(waiting.wait, 1).do(new_campaign.choose_game, Preset.SWN)
    assert under_way.public.orders.stealth


def test_with_jobs_a_free_study_is_advised_before_a_find_is_left():
    assert sighted(in_the_wild().settings(jobs=Jobs.OWN)).main.name == "Study Hill Rat"
    assert sighted(in_the_wild()).main.name.startswith("Leave")


def test_an_explored_ruin_has_no_trip_button_and_later_discoveries_name_only_their_bounty():
    game = ruins(landed(bio=100), 2)
    assert "The bounty is 500 MU." in game.said and "will pay" not in game.said
    assert "Back to the ship" in labels(game.do(trips.stop)) and "Ruin" not in labels(game)
