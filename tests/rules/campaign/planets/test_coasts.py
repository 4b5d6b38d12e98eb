import pytest

from rules.campaign import buttons
from rules.campaign.ice import regions
from rules.campaign.setup import sites
from rules.campaign.ship import flying
from rules.core import Refusal, Suggestion
from rules.systems.iceworld.book import Zone
from rules.systems.starflight.terms import Mode
from tests.support.situations import heights, mapped, where


def test_a_ship_is_refused_the_sea_and_offered_the_shore():
    game = mapped()
    with pytest.raises(Suggestion, match="at sea") as refusal:
        game.do(flying.land, str(where(game, -9, -0.2)))
    game.do(buttons.press, buttons.key_for(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.ship.at])[0] < 0.1


def test_the_sea_stops_wheels_at_the_shore_but_not_wings_or_hovercraft():
    game = mapped().set(ship_at="0Nx0E")
    sea = str(where(game, -9, -0.2))
    with pytest.raises(Suggestion, match="barred by the sea") as refusal:
        game.start(sea)
    game.do(buttons.press, buttons.key_for(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.trip.route.end])[0] < 0.02
    for vehicle in ({"kind": Mode.AIR}, {"hover": True}):
        assert str(mapped().fit(**vehicle).set(ship_at="0Nx0E").start(sea).trip.route.end) == sea


def test_a_boat_needs_water_near_by():
    game = mapped().fit(kind=Mode.SEA)
    with pytest.raises(Refusal, match="no open water"):
        game.set(ship_at=str(where(game, 0.7, 9))).start("5 km north")


def test_an_ice_region_opens_no_liquid_sea():
    game = mapped().do(regions.set_region, Zone.ARCTIC, None, None).set(ship_at="0Nx0E")
    sea = where(game, -9, -0.2).exactly
    with pytest.raises(Refusal, match="at sea"):
        game.start(sea)
    with pytest.raises(Refusal, match="at sea"):
        game.do(flying.takeoff).do(flying.land, sea)


def test_a_landing_button_finds_the_shore_when_it_is_pressed():
    game = mapped()
    game.do(sites.site, None, "Rig", where(game, -9, -0.2).exactly, None, None, False).press("Land at Rig")
    assert heights(game.public.world.geography, [game.ship.at])[0] >= 0
