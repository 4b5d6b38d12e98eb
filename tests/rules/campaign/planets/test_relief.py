import json
from pathlib import Path

import numpy as np
import pytest
from pydantic import TypeAdapter

from rules.campaign.planets import relief
from rules.campaign.planets.state import Geography
from tests.support.situations import archipelago


def test_a_stored_map_never_changes():
    for stored in json.loads((Path(__file__).parents[3] / "fixtures" / "maps.json").read_text()):
        geography = TypeAdapter(Geography).validate_python(stored["map"])
        (north, east, height, warmth) = np.array(stored["north, east, height, warmth"]).T
        assert relief.elevation(geography, north, east) == pytest.approx(height, abs=1e-3)
        assert relief.warmth(geography, north, east) == pytest.approx(warmth, abs=1e-3)


def test_the_sea_is_exactly_where_the_ground_is_below_it():
    ground, _, _ = archipelago()
    north, east = np.random.default_rng(1).uniform(-6, 6, (2, 20_000))
    assert ((relief.elevation(ground.geography, north, east) < 0) == ground.bars(north, east)).all()
