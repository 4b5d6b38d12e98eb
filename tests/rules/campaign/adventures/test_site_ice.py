import pytest

from rules.campaign.adventures import lifecycle
from rules.campaign.ice import regions
from rules.campaign.scenes import jobs
from rules.campaign.scenes.definition import JobStep
from rules.campaign.setup import world_editing
from rules.systems.iceworld.book import Zone
from tests.support.expedition import spacefarers
from tests.support.frontier import at_port, errand

PLOT = "# Plot\n## Site: Camp\nat: 1Nx0E\nice: subarctic\n## a\nat: Camp"
OTHER = PLOT.replace("subarctic", "arctic").replace("Plot", "Other").replace("Camp", "Hut")
OFFER = errand().replace("## offer", "## Site: Camp\nat: 1Nx0E\nice: subarctic\n## offer")


def zone(game, world_id=1):
    ice = game.atlas.worlds[world_id].chart.ice
    return ice and ice.zone


@pytest.mark.parametrize("end", ["Finish", "Give it up"])
def test_an_offers_ice_lasts_as_long_as_its_job(end):
    game = at_port(OFFER).press("Errand")
    assert zone(game) is None
    assert zone(game.press("Take it")) is Zone.SUBARCTIC and game.public.world.ice
    assert zone(game.press(end)) is None and game.public.world.ice is None


def test_an_offer_with_no_job_has_its_ice_once_it_is_heard():
    assert zone(at_port(PLOT.replace("# Plot", "# Plot\noffer: port")).press("Plot")) is Zone.SUBARCTIC


def test_any_other_adventures_ice_lasts_from_when_it_is_added_until_it_ends():
    game = spacefarers().adventure(PLOT + "\njob: start\n## b\nat: 2Nx0E\nafter: a\njob: done")
    assert zone(game) is Zone.SUBARCTIC
    assert zone(game.do(world_editing.go_to_world, "Brill").do(jobs.end, 1, JobStep.FAILED)) is None


def test_it_follows_a_change_and_goes_with_a_removal():
    game = spacefarers().adventure(PLOT)
    assert zone(game.adventure(PLOT.replace("subarctic", "arctic"))) is Zone.ARCTIC
    assert zone(game.adventure(PLOT.replace("ice: subarctic\n", ""))) is None
    assert zone(game.adventure(PLOT).do(lifecycle.remove, "Plot")) is None


def test_it_stays_while_another_adventure_wants_it():
    game = spacefarers().adventure(PLOT).adventure(OTHER)
    assert zone(game) is Zone.SUBARCTIC and "cross snow and ice" not in game.whispered
    assert zone(game.do(lifecycle.remove, "Plot")) is Zone.ARCTIC


def test_ice_that_the_gm_has_set_stays():
    game = spacefarers().adventure(PLOT).do(regions.set_region, Zone.ARCTIC, None, None)
    assert zone(game.do(lifecycle.remove, "Plot")) is Zone.ARCTIC


def test_a_world_that_has_been_removed_is_passed_over():
    game = spacefarers().adventure(PLOT).do(world_editing.go_to_world, "Brill").do(world_editing.remove_world, "Anvil")
    assert not game.do(lifecycle.remove, "Plot").last.worlds
