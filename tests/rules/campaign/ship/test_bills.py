"""A hit with no other effect costs its repair."""

import pytest

from rules.campaign import buttons
from rules.campaign.crew.state import Health
from rules.campaign.ship import flying, hits, repairs
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, condition, labels, member, spacefarers
from tests.support.situations import begun, button, has_line, with_sites


def shot_up(game=None, times=1):
    """With Turret hits, each of which is quoted at 30% of 10,000."""
    game = (game or spacefarers()).settings(bump=False).queue(repair=[1, 2])
    for _ in range(times):
        game.queue(hit=[5, 5]).do(lambda play: hits.take_hit(play, play.crew.members[0]), by=ANA)
    return game


def test_the_gm_is_told():
    assert "Turret hit" in str(buttons.agenda(shot_up().state))


def test_a_yard_charges_for_every_such_hit_before_the_ship_lifts_even_into_debt():
    game = shot_up(times=4).set(ship_at="0Nx0E")
    assert has_line(button(game, "takeoff").label, "100%", "repairs cost 12,000 MU", "credit")
    assert game.do(flying.takeoff).public.purse == -2000 and not (game.ship.faults or game.ship.bills)


@pytest.mark.parametrize(("ports", "at"), [("A", "1Nx0E"), ("D", "0Nx0E")])
def test_nowhere_else_does(ports, at):
    game = shot_up(spacefarers(ports)).set(ship_at=at)
    assert "repairs" not in labels(game) and game.do(flying.takeoff).ship.bills == {"turret": 3000}


def test_every_button_that_lifts_from_the_yard_says_so_and_pays():
    flight = with_sites(shot_up().set(ship_at="0Nx0E"), Mine="60Nx0E").travel("Mine")
    leg = shot_up().set(ship_at="0Nx0E").travel("Brill")
    hop = condition(shot_up().seat(BO, pilot=5).set(ship_at="0Nx0E"), BO, aboard=True).set(party_at="60Nx0E")
    for game, words in ((flight, "On to Mine"), (leg, "On to Brill"), (hop, "Call the ship")):
        assert "repairs cost 3,000 MU" in next(offer.label for offer in game.offers(ANA) if words in offer.label)
        assert game.press(words, by=ANA).public.purse == 7000
    assert flight.public.destination is None and leg.public.world.name == "Brill", "and the leg goes on"


def test_the_bill_follows_a_price_that_the_gm_gives():
    assert shot_up(times=2).do(repairs.quote, "turret", 1000).ship.bills == {"turret": 600}
    assert not spacefarers().set(damage="hull", hits=1).do(repairs.quote, "hull").ship.bills


def test_the_other_hits_become_a_menu_when_a_scene_has_choices_on_the_same_card():
    game = spacefarers().queue(hit=[3, 4]).do(lambda play: hits.take_hit(play, play.crew.members[0]))
    assert not any(offer.menu for offer in game.rows[0])
    assert all(offer.menu for offer in begun("## a\nWell?\n- Yes -> b\n- No\n## b\nGood.", game).rows[0])


def test_so_does_a_leg_that_lands_there_for_fuel():
    assert "repairs" not in shot_up().travel("Brill").main.label
    game = shot_up(spacefarers(fuel=0)).travel("Brill")
    assert "4,000 MU, 100% safe, repairs cost 3,000 MU" in game.main.label and game.press_main().public.purse == 3000


def test_a_hit_that_is_mended_another_way_takes_its_share_off_the_bill():
    game = shot_up(times=3)
    assert [dict(game.do(repairs.repair_for_free, Component.TURRET).ship.bills) for _ in range(3)] == [
        {"turret": 6000},
        {"turret": 3000},
        {},
    ]


def test_a_hit_that_the_gm_sets_brings_no_bill():
    assert not spacefarers().set(damage="turret", hits=1).ship.bills
    assert shot_up().set(damage="turret", hits=2).ship.bills == {"turret": 3000}


def crew_hit(game):
    game.settings(bump=False).queue(hit=[6, 6], critical=4, wounded=1)
    return game.do(lambda play: hits.take_hit(play, play.crew.members[0])).press("Apply: Crew")


def test_a_crew_hit_wounds_someone_who_is_aboard():
    game = crew_hit(spacefarers().seat(BO))
    assert [each.health for each in game.public.crew.members] == [Health.HURT, Health.FIT] and not game.ship.faults
    game = condition(spacefarers().seat(BO).set(ship_at="0Nx0E"), BO, aboard=True).set(party_at="1Nx0E")
    assert (member(crew_hit(game), "Ana").health, member(game, "Bo").health) == (Health.FIT, Health.HURT)
