import numpy as np
import pytest

from rules.campaign.planets.shoreline import Keeps, Shoreline
from rules.systems.starflight.grid import Point, km_per_degree
from tests.support.situations import any_world


@pytest.mark.parametrize("seed", [10, 21, 32])
def test_the_nearest_land_is_found_far_out_in_an_ocean(seed):
    chart, geography, random = any_world(seed)
    ground = Shoreline(geography, km_per_degree(chart.survey.gravity), Keeps.TO_LAND)
    north, east = np.meshgrid(np.arange(-89.5, 90), np.arange(-179.5, 180))
    is_land = ~ground.bars(north, east)
    for _ in range(5):
        at = Point(random.randint(-60, 60), random.randint(-179, 179))
        least = np.hypot(north - at.north, (east - at.east + 180) % 360 - 180)[is_land].min()
        found = ground.nearest(at)
        assert ground.allows(found) and np.hypot(*at.offset_to(found)) < 1.5 * least + 3
