"""Nobody waits for an absent GM: what each ruling comes to at its deadline."""

import re

import pytest

from rules.campaign import Owner, buttons
from rules.campaign.crew.state import Health
from rules.campaign.deadlines import Availability, update_waits
from rules.campaign.encounters import finds
from rules.campaign.going.state import DeadEnd
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import Then
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Fights, Jumps, Preset
from rules.campaign.ship import flying
from rules.campaign.ship.state import InDeepSpace, InOrbit
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour, runs
from rules.campaign.worlds.locations import is_with_ship
from rules.core import DAY, HOUR, Refusal
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Craft
from tests.support.expedition import ANA, Expedition, condition, labels, landed, spacefarers
from tests.support.situations import fired, over_kettle, played, plotted, tow_button, waiting_for, with_sites


def deadline(game):
    assert all(choice.default for choice in game.public.choices)
    return game.do(buttons.apply_defaults, list(game.public.choices), "Late.")


def test_a_teleport_disaster_is_only_a_failure():
    game = landed().set(party_at="1Nx0E").queue(teleport=0).do(teleporting.teleport)
    assert waiting_for(game) == ["disaster"]
    assert deadline(game).public.clock == 10 and game.party.ride and not is_with_ship(game.public)


@pytest.mark.parametrize(("craft", "part"), [(Craft.STARSHIP, "turret"), (Craft.SMALL_CRAFT, "weapons")])
def test_a_critical_hit_leaves_a_bill_whatever_was_rolled_for_it(craft, part):
    game = over_kettle().do(configuring.set_ship, {"craft": craft})
    game.queue(landing=[1, 1], hit=[6, 6], critical=6, repair=[2, 2]).do(flying.land)
    assert deadline(game).ship.bills == {part: 4000} and game.ship.faults == {part: 1}
    assert game.secret.critical is None and not waiting_for(game)


def test_a_starfall_that_is_missed_by_ten_ends_3d10_light_years_off():
    game = spacefarers().settings(jumps=Jumps.STARFALL).queue(astrogation=1).do(starfalls.starfall, "Dour")
    assert waiting_for(game.do(jumping.arrive)) == ["misjump"]
    assert deadline(game.queue(starrise=[1, 2, 4])).ship.berth == InDeepSpace(7) and game.public.world.name == "Dour"


def test_mishaps_pass_to_the_gm_and_then_the_mildest_are_taken():
    game = deadline(spacefarers().queue(drill=[2, 2]).do(drills.drill, "Cairn"))
    assert [choice.owner for choice in game.public.choices] == [Owner.GM]
    assert deadline(game).ship.faults == {Mishap.COMPUTERS_DOWN: 1} and game.ship.berth.minutes == 10 * DAY
    assert not waiting_for(game)


def test_life_support_that_nobody_can_patch_is_mended_at_a_yards_price():
    game = deadline(spacefarers().set(damage="life support down", hits=1).queue(patch=[1, 1]))
    assert [choice.owner for choice in game.public.choices] == [Owner.GM]
    assert deadline(game.queue(repair=[4, 4])).public.purse == 10_000 - 16_000
    assert not (game.ship.faults or game.public.choices)


def attacked(fights):
    game = landed().settings(fights=fights).scene("pack", creatures="Hot Fungus", count=2)
    return played(game, "pack")


def test_creatures_are_driven_off_in_an_hour_unless_the_gm_asked_for_every_fight():
    game = attacked(Fights.LATER)
    assert waiting_for(game) == ["fight"] and deadline(game).public.clock == HOUR and not game.vehicle.cargo
    assert [choice.default for choice in attacked(Fights.GM).public.choices] == [""]
    capture = landed().settings(fights=Fights.GM).do(finds.present, Lot(FindKind.LIFEFORMS, "Hot Fungus", 2, 5))
    assert [choice.default for choice in capture.press("Capture", by=ANA).public.choices] == [""]


def test_a_party_that_is_down_is_picked_up_from_its_trip():
    game = condition(landed().start("900 km north", 60).do(hour.advance), ANA, Health.DOWN)
    assert "pick_up" in game.main.key and re.search("2,000 MU.*credit.*24 h", game.main.label)
    assert is_with_ship(deadline(game).public) and game.party.ride
    assert (game.public.purse, game.public.clock, game.public.choices) == (-2000, HOUR + DAY, [])


def stranded_on(game):
    return game.settings(hardship=True).fit(teleporter=False).set(ship_at="0Nx0E").set(party_at="9Nx0E", fuel=0)


@pytest.mark.parametrize(("ports", "price", "days"), [("A", 2000, 1), ("XXC", 12_000, 15), ("X", 2000, 1)])
def test_a_pick_up_is_priced_like_a_tow_from_the_nearest_yard(ports, price, days):
    game = stranded_on(spacefarers(ports)).press("Call for a pick-up", by=ANA)
    assert (game.public.purse, game.public.clock) == (10_000 - price, days * DAY)
    assert is_with_ship(game.public) and game.public.crew.members[0].health is Health.FIT


def test_a_pick_up_brings_the_vehicle_only_if_the_party_is_with_it():
    beside_it = stranded_on(spacefarers()).do(vehicles.walk).press("Call for a pick-up", by=ANA)
    assert beside_it.party.ride and "ITV" in beside_it.said
    far_from_it = stranded_on(spacefarers()).do(vehicles.walk).set(party_at="8Nx0E").press("pick-up", by=ANA)
    assert far_from_it.party.parked and "ITV" not in far_from_it.said


def test_walkers_who_beamed_down_get_their_vehicle_back_with_a_pick_up():
    game = spacefarers().settings(hardship=True).set(batteries=1).do(teleporting.teleport, None, "1Nx1E")
    assert deadline(condition(game, ANA, Health.DOWN)).party.ride and game.party.at is None


def test_a_pick_up_makes_older_buttons_stale():
    game = stranded_on(spacefarers())
    key = game.main.key
    with pytest.raises(Refusal):
        game.press_main().set(party_at="9Nx0E").do(buttons.press, key, by=ANA)


def test_a_destination_with_no_way_to_it_is_dropped():
    game = spacefarers().do(world_editing.change_world, "Anvil", {"uwp": "A??0000-9"}, None, None).travel("Anvil")
    assert waiting_for(game) == ["no_way"]
    assert deadline(game).public.destination is None and not waiting_for(game)


@pytest.mark.parametrize(
    ("part", "hits", "bill"), [("drive down", 1, 10_000), ("explode", 1, 2000), ("jump", 2, 20_000)]
)
def test_salvagers_mend_and_fuel_a_ship_that_no_tug_can_help(part, hits, bill):
    game = spacefarers("XX", fuel=1).set(ship_at="0Nx0E").set(damage=part, hits=hits)
    assert waiting_for(game) == ["marooned"]
    assert deadline(game.queue(repair=[1, 1])).public.purse == 10_000 - 2000 - bill
    assert (game.ship.faults, game.ship.fuel, game.ship.berth, game.party.at) == ({}, 4, InOrbit(), None)
    assert game.public.clock == DAY and not waiting_for(game)
    assert "On to Brill" in labels(game.travel("Brill"))


def test_they_come_only_for_a_crew_that_has_nothing_left_to_do_here():
    def crippled():
        return with_sites(spacefarers("XX"), Mine="1Nx0E").set(ship_at="0Nx0E").set(damage="maneuver", hits=1)

    held = played(crippled().scene("moot", then=Then.WAIT), "moot")
    for game in (crippled().set(party_at="1Nx0E"), held):
        assert game.public.find_choice(DeadEnd).default == ""
    assert held.press("Let them go on").public.find_choice(DeadEnd).default and "no starport" not in held.said
    assert crippled().travel("Mine").public.find_choice(DeadEnd).default


def test_a_wait_that_fell_overdue_starts_again_once_it_has_a_default_and_is_not_announced_again():
    game = spacefarers("XX").set(ship_at="0Nx0E").set(party_at="1Nx0E").set(damage="maneuver", hits=1)
    people = {1: Availability()}
    (wait,) = update_waits([], game.public, [1], people, 0)
    wait.overdue = True
    assert update_waits([wait], game.public, [1], people, 100_000)[0].overdue
    (again,) = update_waits([wait], game.set(party_at="ship").public, [1], people, 100_000)
    assert (again.choice_id, again.deadline, again.overdue) == (wait.choice_id, 100_000 + 24 * 3600, False)


def test_the_gm_can_send_them_for_a_party_on_a_trip_too():
    game = spacefarers("XX").set(ship_at="0Nx0E").set(damage="maneuver", hits=1).start("9Nx0E")
    assert is_with_ship(game.do(runs.set_auto, "1h", 1).press("Send salvagers").public) and not game.public.auto


def test_salvage_to_another_world_plays_the_scenes_of_a_jump_and_then_those_of_its_orbit():
    game = spacefarers("XX", fuel=0).world("Yard", uwp="A500000-9", hex="0109")
    game.press(tow_button(game).label, by=ANA)
    plotted(
        "## a\nwhen: jump\n\nA.\n- Go on -> b\n- Stop\n## b\nB.\n## c\nwhen: orbit\nworld: Brill\nafter: b\n\nC.", game
    )
    assert fired(deadline(game).press("Go on", by=ANA)) == ["a", "b", "c"]


def test_salvagers_mend_a_star_drive_that_is_too_weak_to_reach_anything():
    game = spacefarers("X X").set(damage="jump", hits=1)
    assert waiting_for(game) == ["marooned"] and not deadline(game).ship.faults and not waiting_for(game)


def test_a_ship_that_was_towed_out_of_range_is_taken_to_where_it_can_go_on():
    game = spacefarers("XX", fuel=0).world("Yard", uwp="A500000-9", hex="0109")
    game.press(tow_button(game).label, by=ANA)
    assert (game.public.world.name, waiting_for(game)) == ("Yard", ["marooned"])
    purse = game.public.purse
    assert deadline(game).public.world.name == "Brill" and game.public.purse == purse - 2000 - 7 * 5000
    assert not waiting_for(game)


def test_salvage_ends_the_wait_even_where_no_world_is_in_range_of_another():
    game = spacefarers("X", fuel=0).world("Yard", uwp="A500000-9", hex="0109")
    game.press(tow_button(game).label, by=ANA)
    assert not waiting_for(deadline(game)) and game.public.world.name == "Yard"


def test_a_ship_that_cannot_be_told_to_lift_is_lifted_and_not_told_to_land_again():
    game = Expedition(example=False, game=Preset.STARFLIGHT).world(uwp="A?00000-9").seat().set(ship_at="0Nx0E")
    assert not with_sites(game, Mine="1Nx0E").travel("Mine").public.find_choice(DeadEnd).default
    assert waiting_for(deadline(game.travel("off"))) == [] and game.ship.at is None
    assert not (game.main and game.main.label.startswith("Land"))


def test_a_wreck_in_a_jump_is_salvaged_only_once_it_has_come_out():
    game = spacefarers().do(drills.drill, "Brill").set(damage="explode", hits=1)
    assert not waiting_for(game) and waiting_for(game.do(jumping.arrive)) == ["marooned"]


def test_a_default_that_closes_another_choice_leaves_that_ones_default_unplayed():
    game = landed().start("900 km north", 60).do(hour.advance)
    condition(game, ANA, Health.DOWN).do(finds.present, Lot(FindKind.MINERALS, "Gold", 10))
    assert waiting_for(game) == ["casualty", "find"] and "Gold" not in deadline(game).said


def test_a_deadline_holds_when_the_campaign_has_no_gm_left():
    public = landed().set(party_at="1Nx0E").queue(teleport=0).do(teleporting.teleport).public
    first = update_waits([], public, [], {}, 1000)
    assert [wait.deadline for wait in update_waits(first, public, [], {}, 5000)] == [1000 + 24 * 3600]
