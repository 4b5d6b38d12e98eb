import pytest

from rules.campaign.scenes.state import When
from rules.campaign.setup import charting, sites
from rules.core import Refusal
from tests.support.expedition import landed, spacefarers
from tests.support.situations import finish


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"at": "Nowhere"}, "no place called"),
        ({"at": "1Nx1E", "day": 4}, "one trigger"),
        ({"text": "x" * 2001}, "2,001 characters"),
        ({"day": 1}, "already begun"),
        ({"creatures": "Spining Crab"}, "Did you mean Spinning Crab"),
        ({"when": When.ORBIT, "world": "Oz"}, "No world called"),
        ({"within_km": 9}, "Give the place"),
        ({"value": 9}, "Name it too"),
        ({"count": 2}, "Name the species"),
        ({"loot": "Box", "size": 0.15}, "tenths"),
    ],
)
def test_a_bad_scene_is_refused_when_it_is_written(options, cause):
    with pytest.raises(Refusal, match=cause):
        landed().scene("bad", **options)


def test_a_scene_moves_with_its_site_and_only_a_new_trigger_arms_it_again():
    game = landed().do(sites.site, None, "Cave", "5Nx5E", True, None, False).scene("cave", at="cave")
    game.do(sites.site, None, "Cave", "0.3Nx0E", None, None, False)
    assert finish(game.start("60 km north"), "hour") == ["Scene cave."] and game.public.world.sites[0].name == "Cave"
    assert not finish(game.scene("cave", "A slip mended.").start("ship"), "hour")
    assert finish(game.scene("cave", "Again.", at="Cave").start("60 km north"), "hour") == ["Again."]


def test_a_scene_that_is_armed_again_takes_the_place_of_the_old_one():
    game = spacefarers().scene("hail", world="Brill", when=When.ORBIT).do(charting.go, "Brill")
    game.scene("hail", world="Brill", when=When.ORBIT)
    assert [scene.name for scene in game.script.all(0)] == ["hail"]
