import pytest

from rules.campaign.setup import configuring, world_editing
from tests.support.expedition import mentions, spacefarers
from tests.support.situations import begun, mistakes, played, plotted

TEXT = """spare_days: 3
## World: Ice
hexes: 3
## Site: Wreck
world: Ice
km: 50
## hired
job: start
give: Parcel
to: Wreck
## advance
after: hired
pay: 500
## done
at: Wreck
carrying: Parcel
job: done
"""


def under_way():
    return begun(TEXT, spacefarers())


def test_the_time_allowed_does_not_follow_the_ship_but_does_follow_the_text():
    game = under_way()
    due = game.public.jobs[0].due
    assert (
        plotted(TEXT, game.do(configuring.set_ship, {"spike_drive": 1})).said == "" and game.public.jobs[0].due == due
    )
    assert "due in 19 d" in plotted(TEXT.replace("days: 3", "days: 4"), game).said


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("## advance", "## deposit", 12, "“advance” has been played"),
        ("Parcel", "Packet", 1, "The crew has “Parcel”"),
        ("Wreck", "Hulk", 1, "The job leads to Wreck on Dour"),
        ("hexes: 3", "hexes: 2", 1, "The job leads to Wreck on Dour"),
    ],
)
def test_what_play_stands_on_cannot_be_renamed_or_moved(old, new, line, cause):
    (mistake,) = mistakes(TEXT.replace(old, new), under_way())
    assert mistake.startswith(f"Line {line}: ") and cause in mistake
    assert not plotted(TEXT.replace(old, new), plotted(TEXT, spacefarers())).added.is_new, "before it is played, it can"


def test_a_fired_scene_can_be_taken_out_and_one_that_has_not_fired_renamed():
    assert len(plotted(TEXT.replace("## advance\nafter: hired\npay: 500\n", ""), under_way()).added.scenes) == 2
    assert mentions(played(plotted(TEXT.replace("## done", "## end"), under_way()), "end").said, "done…Plot")


def test_a_jobs_destination_follows_the_charts():
    game = under_way().do(world_editing.change_world, "Dour", {}, None, "Rime")
    assert str(game.public.jobs[0].to) == "Wreck on Rime"
    assert game.do(world_editing.remove_world, "Rime").public.jobs[0].to is None


def test_other_places_can_go_and_goods_need_only_be_given():
    text = "## Site: A\nat: 1Nx0E\n## Site: B\nat: 2Nx0E\n## a\njob: start\ngive: Key\n{}\n## b\nday: 9\njob: done"
    for to in ("to: A", "pay: 1"):
        game = begun(text.format(to))
        assert not plotted(text.format(to).replace("## Site: B\nat: 2Nx0E\n", ""), game).added.is_new


def test_a_place_that_fails_is_not_also_said_to_be_dropped():
    assert len(mistakes(TEXT.replace("km: 50", "km: far"), under_way())) == 1
