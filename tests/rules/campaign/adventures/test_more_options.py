"""`next`, `fuel`, `when: jump`, a landing at a place, `ice`, `hook`, and the room that offers leave."""

from itertools import pairwise

import pytest

from rules.campaign.adventures.parsing import InvalidAdventure
from rules.campaign.ice import regions
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.scenes import editing, narration, scene_text
from rules.campaign.scenes.definition import When
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs
from rules.campaign.transit import hour, waiting
from rules.core import DAY, Refusal
from rules.systems.iceworld.book import Zone
from tests.support.expedition import Like, labels, landed, mentions, spacefarers
from tests.support.frontier import at_port, errand, posted, postings
from tests.support.situations import told


def playing(text, game=None):
    return (game or landed()).adventure(f"# Plot\n{text}").do(narration.play_scene, "a")


def line(game, name):
    scene = next(each for each in game.script.all(0) if each.name == name)
    return scene_text.summary(scene, game.atlas.world(1), game.public.settings)


def test_next_plays_on_in_the_same_move_however_long_the_chain():
    names = ["a", *(f"s{number}" for number in range(400))]
    text = "".join(f"## {name}\nnext: {after}\n\nT.\n" for name, after in pairwise(names))
    game = playing(f"{text}## s399\nEnd.")
    assert told(game) == ["T."] * 400 + ["End."] and "next: s0" in line(game, "a")


def test_a_circle_of_nexts_is_told_round_once_more_and_ends():
    game = playing("## a\nnext: b\npay: 1\n\nA.\n## b\nnext: a\n\nB.")
    assert told(game) == ["A.", "B.", "A.", "B."] and game.public.purse == 1


def test_going_back_to_a_scene_follows_its_next():
    game = playing(
        "## a\nnext: menu\n\nHall.\n## menu\nWhich?\n- Left -> left\n- Go\n## left\nDust.\n- Back -> a\n- Stay"
    )
    assert told(game.press("Left").press("Back")) == ["Hall.", "Which?"] and "Go" in labels(game)


def test_a_scene_is_not_told_again_over_an_open_choice():
    game = playing("## a\nA?\n- Yes -> b\n- No\n## b\nB.\n## c\nafter: a\nnext: a\n\nC.")
    assert told(game) == ["A?", "C."] and len(game.public.choices) == 1


def test_a_job_that_runs_out_in_one_scene_is_not_done_by_the_next():
    game = playing("days: 1\nreward: 5\n## a\njob: start\nhours: 25\nnext: b\n## b\njob: done")
    assert "Job failed" in game.said and game.public.purse == 0


def test_a_scene_that_leads_on_breaks_the_hour_as_one_with_choices_does():
    game = landed().adventure("# Plot\n## a\nat: 0.5Nx0E\nnext: b\n## b\nB?\n- Yes -> c\n- No\n## c\nC.")
    game.start("1Nx0E", 150).do(hour.advance)
    assert told(game) == ["B?"] and game.party.at.north == pytest.approx(0.5)


def test_a_scene_at_the_end_of_a_trip_is_told_after_the_arrival_and_one_on_the_way_before():
    game = landed().adventure("# Plot\n## a\nat: 0.2Nx0E\n\nEarly.\n## b\nat: 0.5Nx0E\nthen: stop\n\nLate.")
    said = game.start("0.5Nx0E", 150).do(hour.advance).said
    assert said.index("Early.") < said.index("Arrived") < said.index("Late.")


def test_the_way_back_to_the_ship_is_not_offered_twice():
    game = landed().set(party_at="0.5Nx0E")
    assert "Back to the ship" in labels(game)
    assert "Back to the ship" not in labels(game.travel("Starport")) and "Head for Starport" in labels(game)


@pytest.mark.parametrize(("tank", "left", "said"), [(100, 70, "30%"), (20, 0, "20%"), (0, 0, None)])
def test_fuel_comes_out_of_the_tank_and_never_the_reserve(tank, left, said):
    game = playing("## a\nfuel: 30%", landed().set(fuel=tank))
    assert (game.vehicle.fuel, game.vehicle.reserve) == (left, 5) and "fuel: 30%" in line(game, "a")
    assert game.said == (Like(f"ITV loses {said} ") if said else "")


def test_walkers_have_no_fuel_to_lose():
    assert playing("## a\nfuel: 30", landed().do(vehicles.walk)).vehicle.fuel == 100


def test_a_scene_for_a_jump_fires_as_the_next_one_begins_and_not_during_one():
    game = spacefarers().do(drills.drill, "Brill").adventure("# Plot\n## a\nwhen: jump\nworld: anywhere\n\nHum.")
    assert line(game, "a").endswith("in the next jump")
    assert not told(game.do(waiting.wait, DAY)) and not told(game.do(jumping.arrive))
    assert told(game.travel("Cairn").press_main()) == ["Hum."] and game.main.label == Like("Cairn…5 d")


@pytest.mark.parametrize(
    ("at", "fires"), [("1Nx0E", True), ("1.04Nx0E", True), ("1.06Nx0E", False), ("0.1Nx0E", False)]
)
def test_a_landing_can_have_a_place_which_driving_there_does_not_set_off(at, fires):
    game = (
        landed()
        .do(world_editing.edit_site, None, "Crust", "1Nx0E", None, None, False)
        .scene("a", at="Crust", when=When.LANDING)
    )
    assert mentions(game.whispered, "landing…5 km…Crust…Dust")
    assert not told(game.set(party_at="1Nx0E"))
    assert bool(told(game.set(ship_at=at))) == fires


def test_ice_gives_a_region_only_to_a_world_that_the_gm_has_not_thought_about():
    text = "# Plot\n## Site: Camp\nat: 1Nx0E\nice: subarctic\n## a\nat: Camp"
    assert landed().adventure(text).public.world.ice.zone is Zone.SUBARCTIC
    assert landed().do(regions.set_region, None, None, None).adventure(text).public.world.ice is None
    twice = (
        landed()
        .adventure(text)
        .adventure(text.replace("subarctic", "arctic").replace("Plot", "Other").replace("Camp", "Hut"))
    )
    assert twice.public.world.ice.zone is Zone.SUBARCTIC
    assert landed().adventure(text.replace("ice: subarctic\n", "")).public.world.ice is None


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (
            "## a\nnext: b\n\nA.\n- Go -> b\n## b\nB.",
            "Line 3: A scene cannot have both `next` and choices. Leave one out.",
        ),
        ("## a\nnext: nowhere", "Line 3: No scene is called"),
        ("## a\nwhen: jump\nworld: Dust", "Line 3: `when: jump` fires in the next jump"),
        ("## a\nwhen: orbit\nat: 1Nx1E", "only one trigger"),
        ("## a\nwhen: landing\nat: 1Nx1E\nday: 9", "only one trigger"),
        ("## a\nfuel: 101", "Line 3: `fuel`"),
        ("hook: Beep.\noffer: port\n## a\nA.", "Line 2: `hook` is the line for a signal or a lead."),
        (f"offer: orbit\nhook: {'x' * 201}\n## a\nA.", "Line 3: A `hook` is one line, of at most 200"),
    ],
)
def test_mistakes_in_them_are_refused_by_line(text, mistake):
    with pytest.raises(InvalidAdventure) as faulty:
        landed().adventure(f"# Plot\n{text}")
    assert mistake in str(faulty.value)


def test_the_longest_hook_is_taken():
    assert landed().adventure(f"# Plot\noffer: orbit\nhook: {'x' * 200}\n## a\nA.").added.adventure.offer == "orbit"


def filler(count, title="Filler"):
    return f"# {title}\n" + "".join(f"## s{number}\nday: 900\n" for number in range(count))


def room_in(game, **whose):
    found = []
    game.do(lambda play: found.append(editing.room_for_scenes(play, **whose)))
    return found[0]


def test_the_scenes_of_the_gms_offer_count_only_until_it_has_ended():
    game = at_port(errand(), filler(497)).press("Errand").press("Take it")
    assert (room_in(game), room_in(game, replacing=1), room_in(game, is_stock=True)) == (0, 3, 1000)
    with pytest.raises(Refusal, match="at most 500 scenes"):
        game.scene("more")
    assert (room_in(game.press("Finish")), room_in(game, replacing=1)) == (3, 3)
    assert len(game.scene("one").scene("two").scene("three").script.all(0)) == 503
    with pytest.raises(Refusal, match="no room for more"):
        game.adventure(filler(1, "Over"))


def test_a_full_campaign_is_still_offered_the_library_but_not_the_gms_own():
    game = at_port(filler(500), errand())
    assert not postings(game)
    title = posted(game.settings(jobs=Jobs.ALL))[0]
    assert len(game.press(title).script.all(0)) > 500 and room_in(game) == 0


def test_an_ordinary_adventure_that_has_ended_still_counts():
    game = playing("## a\njob: start\nnext: b\n## b\njob: done")
    assert game.secret.story.ended and room_in(game) == 498


def test_neither_an_ended_offer_nor_the_library_counts_among_the_hundred_adventures():
    game = at_port(errand(), *(f"# Plot {number}\noffer: orbit\n## a\nA." for number in range(99)))
    with pytest.raises(Refusal, match="at most 100 adventures"):
        game.adventure(filler(1))
    game.press("Errand").press("Take it").press("Finish").adventure(filler(1))
    game.press(posted(game.settings(jobs=Jobs.ALL))[0])
    assert len(game.script.adventures(0)) == 102
    with pytest.raises(Refusal, match="at most 100 adventures"):
        game.adventure(filler(1, "Over"))
