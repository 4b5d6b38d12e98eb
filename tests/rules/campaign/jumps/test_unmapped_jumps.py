import pytest

from rules.campaign.setup import world_editing
from rules.core import Refusal
from tests.support.expedition import ANA, labels
from tests.support.situations import has_line, in_orbit


def bound_off_the_map():
    return in_orbit().press("Off the map", by=ANA)


def test_a_world_that_no_map_places_asks_for_its_distance():
    game = bound_off_the_map()
    for typed in ("0", "100001"):
        with pytest.raises(Refusal, match=r"from 0\.01 to 100,000 LY"):
            game.press("Starfall to Off the map", typed, by=ANA)
    assert has_line(game.press("Starfall to Off the map", "40", by=ANA).said, "Declared", "Ana", "40 LY")
    assert "32.6 LY" in bound_off_the_map().press("Starfall to Off the map", "10 parsecs", by=ANA).said
    assert has_line(bound_off_the_map().press("Drill to Off the map", "2", by=ANA).said, "Declared", "Ana", "2 hexes")


def test_so_does_any_world_for_a_ship_that_is_off_the_map():
    assert "Drill to Far…" in labels(in_orbit().do(world_editing.go_to_world, "Off the map").press("Far", by=ANA))
