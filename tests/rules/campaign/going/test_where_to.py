import re

import pytest

from rules.campaign import Emphasis
from rules.campaign.going import where_to
from rules.campaign.going.state import Destination
from rules.campaign.scenes.definition import JobTerms, Then
from rules.campaign.scenes.state import Job
from rules.campaign.setup import world_editing
from rules.campaign.ship.state import InDeepSpace, InSystem
from tests.support.expedition import ANA, landed, spacefarers
from tests.support.situations import begun, played, with_sites
from tests.support.travel_buttons import figures_in

JOB = "## a\njob: start\nto: {}\n## b\nday: 99\njob: done"


def menu(game):
    return {line.label: line for line in where_to.buttons(game.public, game.tables, game.stars)}


def sited():
    return with_sites(spacefarers(), "Anvil", North="5Nx0E", South="1Sx0E")


def test_the_menu_lists_this_worlds_sites_and_then_the_nearest_worlds_that_can_be_reached():
    game = with_sites(spacefarers(), Far="9Nx0E", Near="1Nx0E").world("Gale", hex="0120").world("Moon", hex="0101")
    details = {
        "Near": "Anvil.*1Nx0E.*100%",
        "Far": "Anvil.*9Nx0E.*100%",
        "Moon": "this system.*class A",
        "Brill": "1 hex.*class C.* 5 d.*100%",
        "Cairn": "2 hexes.*class C.*10 d.*100%",
        "Dour": "3 hexes.*class C.*15 d.*100%",
        "Nowhere": "unknown.*class A",
    }
    lines = menu(game.world("Nowhere"))
    assert list(lines) == list(details) and all(re.search(details[name], lines[name].detail) for name in lines)
    near, port, *_ = menu(game.set(ship_at="9Nx0E")).values()
    assert (near.label, port.label) == ("Near", "Starport")
    assert re.search("800 km.*1Nx0E", near.detail) and re.search("900 km.*0Nx0E", port.detail)
    expected = Destination(1, "Anvil", "Near", by_crew=True, km_from_port=100)
    assert game.press("Near", by=ANA).public.destination == expected


def test_no_other_button_or_menu_lists_the_worlds_again():
    assert [offer.menu for offer in spacefarers().offers(ANA) if "Brill" in offer.label] == [where_to.MENU]


def test_sites_are_in_order_from_the_party_or_else_from_the_port():
    assert where_to.sorted_sites(sited().public) == ["Starport", "South", "North"]
    assert where_to.sorted_sites(sited().set(ship_at="4Nx0E").public) == ["North", "Starport", "South"]


def test_only_a_goal_on_this_world_comes_first():
    game = sited()
    for world_id, first in ((2, "Starport"), (1, "North")):
        game.public.jobs = [Job(1, JobTerms("Job"), 0, to=Destination(world_id, "World", "North"))]
        assert where_to.sorted_sites(game.public)[0] == first


def test_a_site_is_offered_from_orbit_or_the_ground_unless_the_party_is_there_or_would_land_there_anyway():
    assert list(menu(sited())) == ["South", "North", "Brill", "Cairn", "Dour"]
    assert re.search("Anvil.*1Sx0E.*100%", menu(sited())["South"].detail)
    assert list(menu(sited().set(ship_at="5Nx0E")))[:3] == ["Starport", "South", "Brill"]
    game = sited()
    game.ship.berth = InSystem(3)
    assert list(menu(game)) == ["Brill", "Cairn", "Dour"]


def test_a_landing_with_no_odds_gives_none():
    game = with_sites(
        spacefarers().do(world_editing.change_world, "Anvil", {"uwp": "A??0000-9"}, None, None), "Anvil", Mast="1Nx0E"
    )
    assert menu(game)["Mast"].detail.endswith("1Nx0E")


def test_from_deep_space_the_world_that_was_missed_is_somewhere_to_go():
    game = spacefarers()
    game.ship.berth = InDeepSpace(2)
    assert [star.name for star in where_to.sorted_worlds(game.public, game.stars())] == [
        "Anvil",
        "Brill",
        "Cairn",
        "Dour",
    ]


def test_from_a_world_on_no_map_every_distance_is_unknown():
    game = spacefarers().world("Far").do(world_editing.go_to_world, "Far")
    assert {line.detail.partition(" · ")[0] for line in menu(game).values()} == {"Distance unknown"}
    assert len(menu(game)) == 4


def test_a_jobs_destination_comes_first_with_its_figures_until_it_is_reached():
    game = begun(JOB.format("Dour"), spacefarers()).travel("off")
    first = next(where_to.buttons(game.public, game.tables, game.stars))
    assert (first.label, first.emphasis) == ("Dour", Emphasis.PLAIN)
    assert "Plot" in first.detail and figures_in(first.detail) == "15 d 100%"
    game = begun(JOB.format("South"), sited()).travel("off")
    label = str(game.public.jobs[0].to)
    assert menu(game)[label].detail.endswith("Plot")
    assert label not in menu(game.set(ship_at="South"))
    assert "For" not in str(menu(begun(JOB.format("Dour"), spacefarers("A  C"))))


def test_nowhere_is_offered_while_the_party_is_held():
    assert not menu(played(with_sites(landed(), Mast="1Nx0E").scene("a", then=Then.WAIT), "a"))


def test_with_no_way_on_the_menu_is_back_on_the_card():
    game = spacefarers("ACCC", spike_drive=1).travel("Dour")
    assert menu(game)["Brill"].emphasis is Emphasis.SECONDARY
    assert menu(game.do(world_editing.remove_world, "Cairn"))["Brill"].emphasis is Emphasis.PLAIN


@pytest.mark.parametrize(
    ("figures", "label"),
    [
        ({"bio": 49, "minerals": 49}, "Gale"),
        ({"bio": 50, "minerals": 49}, "Gale (rich in life)"),
        ({"bio": 49, "minerals": 50}, "Gale (rich in minerals)"),
        ({"bio": 90, "minerals": 90}, "Gale (rich in life and minerals)"),
    ],
)
def test_a_worlds_line_says_what_it_is_rich_in(figures, label):
    assert label in menu(spacefarers().world("Gale", hex="0201", **figures))


def test_a_line_says_nothing_of_riches_that_are_withheld_or_only_assumed():
    game = spacefarers().world("Gale", hex="0201", uwp="A???000-9", bio=90, minerals=90)
    gale = game.atlas.worlds[5]
    assert "Gale (rich in life and minerals)" in menu(game)
    gale.dossier.withheld = True
    assert "Gale" in menu(game)
    gale.dossier.withheld = False
    gale.chart.derived = ("bio", "minerals")
    assert "Gale" in menu(game)
