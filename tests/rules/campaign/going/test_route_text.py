from copy import copy

from rules.campaign.going import route_text
from rules.campaign.going.state import Preference
from rules.campaign.jumps import drills
from rules.campaign.setup.state import Jumps
from rules.campaign.transit import waiting
from rules.core import DAY
from rules.core.text import unmarked
from tests.support.expedition import landed, spacefarers
from tests.support.situations import begun, with_sites


def asked(question, game):
    return question(game.public, game.tables, game.stars)


def in_full(game):
    return list(map(unmarked, asked(route_text.current_route_lines, game)))


def brief(game):
    return unmarked(asked(route_text.summary_with_deadline, game))


def stops(game):
    return "".join(star.name[0] for star in asked(route_text.current_stops, game))


def on_a_job(days, game=None, to="Dour"):
    terms = f"days: {days}\n" if days else ""
    return begun(f"{terms}## a\njob: start\nto: {to}\n## b\nday: 99\njob: done", game or spacefarers())


def test_with_no_destination_or_no_jump_to_make_there_is_no_way_to_tell():
    for game in (spacefarers(), spacefarers().travel("Anvil")):
        assert (in_full(game), stops(game)) == ([], "")


def test_one_way_is_one_line():
    assert in_full(spacefarers().travel("Brill")) == ["Route: 5 d in one jump, 100% safe all the way."]
    assert "at least 5 d 1 h in one jump" in in_full(spacefarers().settings(jumps=Jumps.STARFALL).travel("Brill"))[0]


def test_two_routes_are_a_line_each_with_the_chosen_one_first():
    assert in_full(spacefarers().travel("Dour")) == [
        "Safest route (chosen): 15 d by way of Brill and Cairn, 100% safe all the way.",
        "Quickest route: 10 d by way of Cairn, 72% safe all the way.",
    ]


def test_from_a_jump_the_ways_begin_where_it_ends():
    game = spacefarers().travel("Dour").do(drills.drill, 2)
    assert (
        in_full(game)[0] == "This jump ends at Brill. The figures below are from there onward." and stops(game) == "BCD"
    )


def test_a_jump_counts_as_the_way_only_if_it_is_to_the_destination():
    assert brief(spacefarers().travel("Brill").do(drills.drill, 2)) == "Heading for Brill: 5 d to go."
    assert brief(spacefarers().world("Far").travel("Far").do(drills.drill, 2)) == "Heading for Far."


def test_a_site_is_a_distance_only_from_the_ground():
    assert brief(with_sites(landed(), Mast="1Nx0E").travel("Mast")) == "Heading for Mast on Dust: 100 km away."
    assert brief(with_sites(spacefarers(), "Anvil", Mast="1Nx0E").travel("Mast")) == "Heading for Mast on Anvil."
    assert brief(spacefarers().set(ship_at="0Nx0E").travel("Brill")) == "Heading for Brill: 5 d to go."


def test_the_time_left_is_given_for_the_job_that_leads_there():
    assert brief(on_a_job(20).do(waiting.wait, DAY)) == "Heading for Dour: 15 d to go. The job has 19 d left."
    assert "job" not in brief(on_a_job(None)) + brief(on_a_job(20).travel("Brill"))


def test_the_quickest_way_is_the_default_where_only_that_meets_a_deadline():
    assert [len(stops(on_a_job(days))) for days in (None, 15, 14.9, 10, 9, 6)] == [4, 4, 3, 3, 3, 4]
    assert len(stops(on_a_job(19, spacefarers().do(waiting.wait, 9 * DAY)).do(waiting.wait, 5 * DAY))) == 3
    assert stops(on_a_job(12).travel(None, Preference.SAFEST)) == "ABCD"
    assert stops(on_a_job(12, to="Brill").travel("Dour")) == "ABCD", "another place's deadline does not count"


def test_the_rest_of_a_jump_counts_against_a_deadline():
    assert [stops(on_a_job(days).do(drills.drill, 2).do(waiting.wait, DAY)) for days in (15, 14)] == ["BCD", "BD"]


def test_the_time_to_go_counts_down_through_a_jump():
    game = spacefarers()
    assert brief(game) == ""
    assert brief(game.travel("Dour")) == "Heading for Dour: 15 d to go."
    assert brief(game.do(drills.drill, "Brill").do(waiting.wait, DAY)) == "Heading for Dour: 14 d to go."
    assert brief(game.travel("Brill")) == "Heading for Brill: 4 d to go."
    assert brief(game.press_main()) == "Heading for Brill."
    assert brief(game.travel("Dour", Preference.QUICKEST).set(damage="jump", hits=2)).endswith(
        "cannot reach at present."
    )


def test_a_long_way_names_its_first_stops_and_counts_the_rest():
    game = spacefarers(spike_drive=1, fuel_tank=0)
    for row in range(5, 13):
        game.world(f"Row{row}", hex=f"01{row:02}")
    assert "by way of Brill, Cairn, Dour, Row5, Row6, Row7, Row8 and Row9," in copy(game).travel("Row10").said
    assert "by way of Brill, Cairn, Dour, Row5, Row6, Row7, Row8 and 3 more," in game.travel("Row12").said
