import pytest

from rules.campaign.book import Preset
from rules.systems.starflight.grid import Point
from tests.support.expedition import Expedition


@pytest.mark.parametrize(
    ("example", "preset", "offers_games"), [(False, None, True), (False, Preset.D20, False), (True, None, False)]
)
def test_a_new_campaign_says_what_is_still_to_be_done(example, preset, offers_games):
    game = Expedition(example=example, game=preset)
    assert game.said.startswith("Test\nA new campaign, with GM as GM.")
    assert ("Roll a subsector" in game.whispered) == (game.public.world is None) == (not example)
    assert ("somewhere to go" in game.said) == (not example)
    assert ("pick a game" in game.whispered) == game.public.offers_games == offers_games


def test_the_example_is_the_books_world_and_crew():
    game = Expedition()
    assert game.public.world.places == {"Landing Field": Point(57, -64), "Ruins": Point(59, -64)}
    assert [member.name for member in game.public.crew.members] == ["Navigator", "Scientist"]
    assert "in orbit of Koann III" in game.said and "1.4 G" in game.said
    assert [world.chart.name for world in game.world("Moon").atlas.worlds.values()] == ["Koann III", "Moon"]
