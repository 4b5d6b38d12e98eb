"""Surveys, and the leads that they find."""

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.adventures import lifecycle
from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.jumps import drills
from rules.campaign.offers import leads
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.transit import waiting
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import Site
from rules.core import DAY, HOUR, NotNow
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, labels
from tests.support.frontier import at_port, errand, frontier, with_offers
from tests.support.situations import button, emphasis_of, has_line


def lead(title="Glint", *options, km="110-900"):
    head = "\n".join([f"# {title}", "offer: survey", f"hook: Something about {title}.", *options])
    site = f"## Site: {title} Site\nkm: {km}\nhidden: yes\nno_landing: 100\ntop_speed: 25\n"
    start = f"## offer\nFar off.\n- Go -> going\n- Not now\n## going\njob: start\nto: {title} Site\n"
    return f"{head}\n{site}{start}## end\nat: {title} Site\nafter: going\njob: done\n"


THREE = [lead(title) for title in ("Glint", "Herd", "Wall")]


def lines(game):
    return [offer for offer in game.offers(ANA) if offer.menu == leads.MENU]


def titles(game):
    return {line.name.partition(" · ")[0] for line in lines(game)}


def rated(game, **figures):
    return game.do(world_editing.change_world, None, {name: str(value) for name, value in figures.items()}, None, None)


def surveyed(*texts, **figures):
    return rated(at_port(*texts), **{"bio": 0} | figures).press("Survey", by=ANA)


@pytest.mark.parametrize(("bio", "minerals", "count"), [(39, 39, 1), (40, 0, 2), (0, 40, 2), (40, 40, 3)])
def test_a_survey_takes_an_hour_and_finds_a_lead_and_one_more_for_each_high_rating(bio, minerals, count):
    game = surveyed(*THREE, lead("Spare"), bio=bio, minerals=minerals)
    assert len(lines(game)) == count and game.public.clock == HOUR and not button(game, "survey")
    with pytest.raises(NotNow, match="already been surveyed"):
        game.do(leads.survey)


def test_a_line_says_what_was_seen_and_how_long_the_drive_is():
    game = surveyed(lead(km="400"))  # 300 km at 150 km/h, and 100 at 25
    assert [(line.name, line.detail) for line in lines(game)] == [("Glint · 6 h drive", "Something about Glint.")]
    assert has_line(game.said, "Glint", "6 h drive", "Something about Glint.")
    assert "8 h walk" in at_port(lead(km="400")).fit(kind=Mode.FOOT, top_speed=50).press("Survey").said
    assert "5 h flight" in at_port(lead(km="400")).fit(kind=Mode.AIR, top_speed=300).press("Survey").said


def test_the_site_is_where_the_line_said():
    game = at_port(lead()).queue(placing=[90, 1, 270, 100]).press("Survey").press("Glint")
    assert str(sites_of(game.atlas.worlds[1])["Glint Site"]) == "0Nx1.1E"


def test_a_survey_needs_jobs_a_surface_and_the_party_at_the_ship():
    assert button(with_offers(), "survey") and button(at_port(), "survey")
    assert not button(at_port().settings(jobs=Jobs.OFF), "survey")
    assert not button(rated(with_offers(), surface="gas"), "survey")
    assert not button(at_port().set(party_at="1Nx0E"), "survey")
    assert not button(with_offers().do(drills.drill, "Brill"), "survey")


def test_a_survey_that_finds_nothing_can_be_made_again_once_the_gm_has_written_a_lead():
    game = surveyed()
    assert "nothing worth" in game.said and not button(game, "survey")
    assert titles(game.adventure(lead()).press("Survey")) == {"Glint"}


@pytest.mark.parametrize(
    ("options", "fitting", "unfit"),
    [("minerals: 30+", {"minerals": 30}, {"minerals": 29}), ("tech: 5+", {"uwp": "A500000-G"}, {"uwp": "A500000-4"})],
)
def test_filters_say_where_a_lead_is_found(options, fitting, unfit):
    assert titles(surveyed(lead("Glint", options), **fitting)) == {"Glint"}
    assert titles(surveyed(lead("Glint", options), **unfit)) == set()


def test_a_lead_does_not_expire_and_is_there_on_coming_back():
    game = surveyed(*THREE, bio=50, minerals=50).press("Glint").press("Go").press("Give it up")
    assert titles(game.do(waiting.wait, 400 * DAY)) == {"Herd", "Wall"}
    game.queue(signal=6).do(world_editing.go_to_world, "Brill")
    assert not lines(game) and not game.secret.castings.posted and game.public.offers.surveyed.keys() == {1}
    assert titles(game.do(world_editing.go_to_world, "Anvil")) == {"Herd", "Wall"} and "2 leads left" in game.said
    assert not button(game, "survey") and game.press("Herd").press("Go").public.jobs[0].due is None


def test_the_same_lead_comes_round_on_another_world_and_is_still_on_the_first():
    game = surveyed(lead()).press("Glint").press("Not now").queue(signal=6).do(world_editing.go_to_world, "Brill")
    game.press("Survey").press("Glint").press("Go").set(ship_at="Glint Site", party_at="Glint Site")
    assert "Job done" in game.said and not lines(game)
    game.do(world_editing.go_to_world, "Anvil").press("Glint").press("Go")
    assert str(game.public.destination) == "Glint Site on Anvil"


def test_a_lead_with_no_job_is_used_up_by_going_past_its_first_scene():
    game = surveyed("# Glint\noffer: survey\n## a\nA.\n- Look -> b\n- No\n## b\nB.")
    assert lines(game)[0].name == "Glint · On Anvil"
    assert titles(game.press("Glint").press("No")) == {"Glint"}
    assert titles(game.press("Glint").press("Look")) == set() and game.public.offers.surveyed == {1: []}


def test_a_lead_of_one_scene_is_used_up_and_one_that_the_crew_is_heading_for_is_not_drawn_again():
    game = surveyed("# Glint\noffer: survey\n## Site: Pit\nkm: 9\n## a\nto: Pit\n## b\nat: Pit\npay: 5").press("Glint")
    assert not lines(game) and game.public.destination.site == "Pit"
    assert "nothing worth" in game.queue(signal=6).do(world_editing.go_to_world, "Brill").press("Survey").said


def test_a_lead_cannot_have_a_deadline():
    with pytest.raises(InvalidAdventure, match="Line 4: A lead has no deadline"):
        at_port(lead("Glint", "days: 2"))


def test_a_lead_within_a_drive_of_the_landed_ship_is_not_risky_however_hard_landing_is():
    game = rated(with_offers(lead(km="110"), ports="XCCC"), uwp="X5C0000-0").set(ship_at="0Nx0E").press("Survey")
    assert "risky" not in game.said and game.main.name == "Look into a lead"


def test_a_gms_edit_or_removal_reaches_the_menu():
    game = surveyed(lead(km="400")).adventure(lead(km="250"))
    assert lines(game)[0].name == "Glint · 5 h drive"
    assert not lines(game.do(lifecycle.remove, "Glint"))


def test_leads_are_hidden_while_jobs_are_off_and_come_back():
    game = surveyed(lead()).settings(jobs=Jobs.OFF)
    assert not lines(game) and titles(game.settings(jobs=Jobs.OWN).do(waiting.wait, 1)) == {"Glint"}


def test_a_lead_that_the_ship_cannot_safely_reach_is_listed_as_risky_and_never_advised():
    game = rated(with_offers(lead(), ports="XCCC"), uwp="X5C0000-0").press("Survey")
    assert lines(game)[0].name.endswith("risky to reach") and "Look into" not in labels(game)


def test_an_idle_crew_is_led_to_survey_and_then_to_each_lead_once():
    game = at_port(ports="XCCC").settings(jobs=Jobs.ALL)
    assert game.main.name == "Survey" and at_port(ports="XCCC").main is None
    assert game.press_main().main.name == "Look into a lead"
    while game.main.name == "Look into a lead":
        game.press_main().press("Leave it for now")
    assert game.main.name.startswith("Look for work") and lines(game)


def test_beside_a_board_only_a_rich_world_is_advised_and_a_crew_on_its_way_is_not_asked():
    def beside_jobs(**figures):
        return rated(at_port(errand()), **figures).settings(jobs=Jobs.ALL)

    assert beside_jobs(bio=49, minerals=49).main is None
    assert beside_jobs(bio=50).main.name == "Survey" and beside_jobs(bio=50).press_main().main is None
    assert emphasis_of(beside_jobs(bio=50).travel("Brill"), "Survey") is Emphasis.SECONDARY
    assert lines(surveyed(lead()).travel("Brill"))[0].emphasis is Emphasis.SECONDARY


def test_a_crew_with_three_jobs_cannot_pick_a_lead():
    game = surveyed(*THREE, errand(), bio=50, minerals=50)
    stale = lines(game)[0].key
    for title in ("Glint", "Herd"):
        game.press(f"{title} ·").press("Go")
    assert not lines(game.press("Errand").press("Take it").press("Later"))
    with pytest.raises(NotNow):
        game.do(buttons.press, stale)


def test_every_world_of_a_rolled_subsector_that_is_tried_has_a_lead():
    game = frontier(3, Preset.STARFLIGHT)
    wettest_first = sorted(game.stars().stars, key=lambda star: -star.uwp.digit("hydrographics"))
    for star in (*wettest_first[:4], *wettest_first[-2:]):
        assert 1 <= len(lines(game.do(world_editing.go_to_world, star.name).do(leads.survey))) <= 3, star.name


def test_picking_a_lead_expires_the_buttons_of_older_cards():
    game = surveyed(lead())
    beat = game.public.beat
    assert game.press("Glint").public.beat > beat


def test_a_lead_that_no_longer_fits_when_it_is_picked_is_lost():
    game = surveyed(lead())
    game.public.world.sites += [Site(f"S{number}", Point(-5, number)) for number in range(50)]
    game.atlas.worlds[1].chart.sites = game.public.world.sites
    assert "The sensors have lost Glint" in game.press("Glint").said and not lines(game)


def test_removing_a_gms_lead_does_not_post_the_librarys_of_the_same_title():
    game = at_port(lead("Early Echo")).settings(jobs=Jobs.ALL)
    assert titles(rated(game, bio=0).press("Survey")) == {"Early Echo"}
    assert not lines(game.do(lifecycle.remove, "Early Echo"))
