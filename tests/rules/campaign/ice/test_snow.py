import pytest

from rules.campaign.ice import snow
from rules.campaign.transit import trips
from rules.systems.iceworld.book import Gait, General, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.terms import Mode
from tests.support.expedition import landed
from tests.support.situations import mapped, on_ice, where


@pytest.mark.parametrize(
    ("fittings", "gait"),
    [
        ({"hover": False}, Gait.WHEELS),
        ({"hover": True}, Gait.HOVERCRAFT),
        ({"kind": Mode.SEA}, Gait.BOATS),
        ({"kind": Mode.FOOT}, Gait.WALKERS),
    ],
)
def test_the_gait_follows_the_vehicle(fittings, gait):
    assert snow.gait_of(landed().fit(**fittings).public) is gait


def test_digging_is_slow_only_for_a_party_that_stands_on_permafrost():
    def stopped_on(face):
        return on_ice().queue(ice_terrain=face).start("9Nx0E").do(trips.stop)

    assert snow.digging_factor(stopped_on(1).public) == 3
    assert snow.digging_factor(stopped_on(80).public) == 1
    assert snow.digging_factor(stopped_on(1).fit(kind=Mode.AIR).public) == 1
    assert snow.digging_factor(on_ice().public) == 1


def test_the_map_gives_the_general_terrain_unless_the_gm_named_one():
    game = mapped()
    at_sea = where(game, -1, -0.3)
    world = game.public.world
    assert snow.region_at(world, Region(Zone.ARCTIC), at_sea).general is General.OPEN_WATER
    assert snow.region_at(world, Region(Zone.ARCTIC), None) == Region(Zone.ARCTIC)
    for region in (Region(Zone.ARCTIC, is_named=True), Region(Zone.ARCTIC, General.COASTAL)):
        assert snow.region_at(world, region, at_sea) == region
