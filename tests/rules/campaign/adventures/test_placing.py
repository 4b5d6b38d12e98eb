from random import Random

import pytest

from rules.campaign.adventures import lifecycle
from rules.campaign.planets import map_generation
from rules.campaign.setup import world_editing
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import MAX_SITES
from rules.core import DAY
from rules.systems.starflight.grid import Point, distance_km
from tests.support.expedition import BARREN, Like, landed, mentions, spacefarers
from tests.support.situations import mapped, mistakes, played, plotted, where, with_sites

SCENE = "\n## a\nday: 5"


def cast(game):
    return {placed.name: placed.where.world_name for placed in game.added.adventure.places}


def site(game, name="Wreck"):
    return sites_of(game.atlas.world(game.public.world.id))[name]


def test_a_world_is_cast_by_a_secret_roll_from_those_that_fit():
    text = "## World: Far\nhexes: 2-3" + SCENE
    found = [cast(plotted(text, spacefarers().queue(placing=face)))["Far"] for face in (1, 2)]
    assert sorted(found) == ["Cairn", "Dour"]
    game = plotted("## World: Far\nport: B" + SCENE, spacefarers("ACBC"))
    assert cast(game) == {"Far": "Cairn"} and game.said == "" and mentions(game.whispered, "Far…d1")


def test_no_two_are_the_same_world_and_none_is_hidden():
    game = spacefarers("ACC").do(world_editing.add_world, "Veil", BARREN | {"hex": "0201"}, True)
    assert sorted(cast(plotted("## World: A\n## World: B" + SCENE, game)).values()) == ["Brill", "Cairn"]
    assert mistakes("## World: A\n## World: B\n## World: C" + SCENE, game) == [Like("Line 4:…1 to 4 hexes…Anvil")]


@pytest.mark.parametrize("face", [1, 2])
def test_a_world_that_the_ship_can_reach_is_preferred(face):
    game = spacefarers("AC C", spike_drive=1).queue(placing=face)
    assert cast(plotted("## World: Far" + SCENE, game)) == {"Far": "Brill"} and not game.added.warnings
    assert (
        "Far is Dour, which the ship cannot reach" in plotted("## World: Far\nhexes: 3" + SCENE, game).added.warnings[0]
    )


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("## World: W\nhexes: 9", 2, "9 hexes from Anvil"),
        ("## World: W\nport: A\nhexes: far", 4, "`hexes`"),
        ("## World: W\nport: Q", 3, "not a class of starport"),
        ("## Site: S", 2, "either `at`"),
        ("## Site: S\nat: 1Nx1E\nkm: 5", 2, "either `at`"),
        ("## Site: S\nat: 1Nx1E\nnear: 2Nx2E", 2, "`near` is what `km`"),
        ("## Site: Ship\nat: 1Nx1E", 2, "kept for the party's own ship"),
        ("## Site: S\nhidden: yes\nkm: far", 4, "`km`"),
        ("## Site: S\nkm: 5\nnear: Nowhere", 4, "no place called"),
        ("## Site: S\nkm: 5\nworld: Nowhere", 4, "No world called"),
    ],
)
@pytest.mark.parametrize("offer", ["reward: 1", "offer: port"])
def test_a_place_that_cannot_be_placed_is_refused_even_if_it_is_for_later(text, line, cause, offer):
    if "9 hexes" in cause and "offer" in offer:
        assert plotted(f"{offer}\n{text}{SCENE}", spacefarers()).added.adventure.places == ()
    else:
        (mistake,) = mistakes(f"{offer}\n{text}{SCENE}", spacefarers())
        assert mistake.startswith(f"Line {line + 1}: ") and cause in mistake


def test_a_world_that_fails_is_one_mistake_however_much_hangs_on_it():
    text = "## World: W\nhexes: 9\n## Site: S\nworld: W\nkm: 5\n## a\nat: S\nto: Starport on W\n\n{W}, {S}."
    assert len(mistakes(text, spacefarers())) == 1


@pytest.mark.parametrize(("share", "km"), [(1, 100), (100, 250), (34, 150)])
def test_a_site_is_placed_by_bearing_and_distance(share, km):
    game = plotted("## Site: Wreck\nkm: 100-250\nnear: 10Nx0E" + SCENE, landed().queue(placing=[180, share]))
    assert distance_km(Point(10, 0), site(game), 1) == pytest.approx(km, abs=1)
    assert site(game).north < 10 and site(game).east == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_on_a_wet_world_it_can_be_driven_to(seed):
    game = landed(random=Random(seed), uwp="A667000-0", surface="liquid").do(
        map_generation.change_map, None, reroll=True
    )
    game.set(ship_at="Starport")
    plotted("## Site: Wreck\nkm: 100-250" + SCENE, game)
    assert 100 <= distance_km(game.party.at, site(game), 1) <= 250
    assert game.start("Wreck").party.trip.route.end == site(game)


@pytest.mark.parametrize("seed", range(8))
def test_a_hidden_site_can_still_be_driven_to_once_its_world_has_a_map(seed):
    game = landed(random=Random(seed), uwp="A668000-0", surface="liquid")
    plotted("## Site: Wreck\nkm: 100-250\nhidden: yes\n## a\nat: Wreck\n\nA.", game)
    game.do(map_generation.change_map, None, reroll=True).set(ship_at="Starport")
    assert game.start("Wreck").party.trip.route.end == site(game) == game.script.all(0)[0].trigger.at


def test_a_site_at_sea_is_put_ashore_with_a_warning():
    game = landed(random=Random(1), uwp="A669000-0", surface="liquid").do(map_generation.change_map, None, reroll=True)
    text = "".join(f"## Site: S{east}\nat: 0Nx{east}E\n" for east in (20, 60, 100, 140))
    moved = [east for east in (20, 60, 100, 140) if site(plotted(text + SCENE, game), f"S{east}") != Point(0, east)]
    assert moved and len(moved) == sum(
        "at sea" in line for line in plotted("# B\n" + text + SCENE, game).added.warnings
    )


def test_places_stay_where_they_are_unless_their_options_change():
    text = "## World: Far\n## Site: Wreck\nkm: 100-250\nhidden: yes" + SCENE
    game = plotted(text, spacefarers().queue(placing=[1, 90, 1]))
    before = cast(game), site(game)
    plotted(text.replace("yes", "no\ncity: yes"), game)
    assert (cast(game), site(game)) == before and game.rolled == []
    assert [(each.name, each.city) for each in game.public.world.sites] == [("Wreck", True)]
    plotted(text.replace("100-250", "500"), game)
    assert cast(game) == before[0] and distance_km(game.public.world.port, site(game), 1) == pytest.approx(500, abs=1)
    assert "Wreck" in game.public.world.places, "what players know stays known"


def test_a_site_that_is_written_out_goes_only_if_nobody_knows_or_uses_it():
    hidden = "".join(
        f"## Site: {name}\nat: {n}Nx1E\nhidden: yes\n" for n, name in enumerate(("Gone", "Seen", "Shared"))
    )
    game = played(plotted(hidden + "## a\nreveal: Seen"), "a")
    plotted("# Other\n## Site: Shared\nkm: 5" + SCENE, game)
    assert game.added.warnings == [Like("Line 2:…Dust…Shared…2Nx1E")]
    plotted(SCENE, game)
    assert set(sites_of(game.atlas.world(game.public.world.id))) == {"Starport", "Seen", "Shared"}


def test_a_site_of_the_gms_own_is_never_moved_or_taken_away():
    game = landed().do(world_editing.edit_site, None, "Wreck", "1Nx1E", True, None, False)
    assert mistakes("## Site: Wreck\nat: 2Nx2E" + SCENE, game)[0] == Like("already…“Wreck”…1Nx1E")
    plotted(SCENE, plotted("## Site: Wreck\nat: 1Nx1E" + SCENE, game))
    assert [each.name for each in game.secret.dossier.sites] == ["Wreck"]


def test_terms_grow_with_the_distance():
    text = """
        reward: 1,000
        reward_a_hex: 500
        spare_days: 3
        ## World: Far
        hexes: 3
        ## a
        job: start
        to: Far

        {Reward} in {Days} days, to {Far}.
        ## b
        after: a
        day: 9
        to: Anvil
        job: done
        """
    game = plotted(text, spacefarers(fuel_tank=0))
    terms = game.added.adventure.terms
    assert (terms.reward, terms.minutes) == (2500, (2 * 2 * 5 + 3) * DAY), "two drills of five days each way"
    assert played(game, "a").said.startswith("2,500 MU in 23 days, to Dour.")


@pytest.mark.parametrize("use", ["to: Starport on Far", "at: starport\nworld: Far"])
@pytest.mark.parametrize("face", [1, 2])
def test_a_world_whose_port_is_used_is_cast_from_those_that_have_one(use, face):
    assert cast(plotted(f"## World: Far\n## a\n{use}", spacefarers("AXBX").queue(placing=1))) == {"Far": "Cairn"}
    assert cast(plotted("## World: Far" + SCENE, spacefarers("AXBX").queue(placing=face))) == {
        "Far": ("Brill", "Cairn")[face - 1]
    }


def test_a_world_with_a_real_name_is_that_world_unless_it_has_options():
    assert cast(plotted("## World: dour" + SCENE, spacefarers())) == {"dour": "Dour"}
    game = plotted("## World: Dour\nhexes: 1" + SCENE, spacefarers())
    assert cast(game) == {"Dour": "Brill"} and "To use Dour (0104)" in game.added.warnings[0]


def test_spare_days_to_a_world_out_of_reach_says_what_to_change():
    (mistake,) = mistakes("spare_days: 1\n## a\nto: Dour", spacefarers("A  C"))
    assert mistake.startswith("Line 2: `spare_days` needs a route") and mistake.endswith("or give `days`.")


def test_each_face_casts_the_next_world():
    found = [cast(plotted("## World: Far" + SCENE, spacefarers().queue(placing=face)))["Far"] for face in (1, 2, 3)]
    assert found == ["Brill", "Cairn", "Dour"]


def test_a_world_can_be_cast_as_itself_again_and_as_one_that_has_a_site():
    game = plotted("## World: Far\nhexes: 1\n## Site: Mast\nworld: Cairn\nat: 1Nx0E" + SCENE, spacefarers())
    text = "## World: Far\nhexes: 1\nport: C\n## World: Next\nhexes: 2" + SCENE
    assert cast(plotted(text, game)) == {"Far": "Brill", "Next": "Cairn"}
    assert cast(plotted("## World: Here\nhexes: 0" + SCENE, spacefarers())) == {"Here": "Anvil"}


def test_another_worlds_port_asks_nothing_of_the_cast():
    text = "## World: Far\nhexes: 1\n## a\nat: Starport\npay: 1\n## b\nworld: Far\nwhen: orbit"
    assert cast(plotted(text, spacefarers("AX"))) == {"Far": "Brill"}


def test_a_place_that_has_gone_from_the_map_is_placed_again():
    text = "## World: Far\n## Site: Wreck\nat: 1Nx0E" + SCENE
    game = plotted(text, spacefarers().queue(placing=1)).do(world_editing.remove_world, "Brill")
    plotted(text, game.do(world_editing.edit_site, None, "Wreck", None, None, None, True).queue(placing=1))
    assert cast(game)["Far"] == "Cairn" and site(game) == Point(1, 0)


def test_a_site_follows_its_world_and_does_not_take_over_a_namesake_there():
    text = "## World: Far\nhexes: {}\n## Site: Wreck\nworld: Far\nkm: 50\nhidden: yes" + SCENE
    game = plotted(text.format(1), with_sites(spacefarers(), "Cairn", Wreck="9Nx9E"))
    assert mentions(game.whispered, "Wreck…bearing\nWreck…distance")
    assert plotted(text.format(2), game).added.warnings[0] == Like("Cairn…already…Wreck…9Nx9E")
    assert not game.atlas.world(2).dossier.sites
    assert "already" in plotted(text.format(2).replace("50", "60"), game).added.warnings[0]


def test_placing_a_site_leaves_the_others_and_a_shared_one_is_not_changed():
    game = with_sites(landed(), Mast="3Nx0E")
    text = "## Site: Mast\nkm: 5\ncity: yes\n## Site: Cave\nat: 1Nx0E\nhidden: yes\n## Site: Wreck\nat: 2Nx0E" + SCENE
    plotted(text, plotted(text, game))
    assert [(each.name, each.city) for each in game.public.world.sites] == [("Mast", False), ("Wreck", False)]
    assert [each.name for each in game.secret.dossier.sites] == ["Cave"]
    assert "Cave" in plotted(text.replace("hidden: yes", "hidden: no"), game).public.world.places


def test_only_a_hidden_site_on_an_unmapped_world_remembers_its_drive():
    def drive(game, hidden):
        plotted(f"## Site: Wreck\nkm: 50\nhidden: {hidden}" + SCENE, game)
        (placed,) = (*game.public.world.sites, *game.secret.dossier.sites)
        return placed.drive and (placed.drive.least_km, placed.drive.most_km)

    assert [drive(landed(), "yes"), drive(landed(), "no"), drive(mapped(), "yes")] == [(50, 50), None, None]


def test_a_site_on_land_stays_and_one_just_off_it_goes_to_the_nearest_shore():
    game = mapped()
    dry = where(game, 0.2, 0.9)
    wet = where(game, -0.02, -0.005)
    plotted(f"## Site: Dry\nat: {dry}\n## Site: Wet\nat: {wet}" + SCENE, game)
    assert site(game, "Dry") == dry and len(game.added.warnings) == 1
    assert 0 < distance_km(wet, site(game, "Wet"), 1) < 600


def test_with_no_land_in_reach_or_no_room_a_site_is_refused():
    game = mapped()
    text = f"## Site: Wreck\nkm: 1-2\nnear: {where(game, -0.9, -0.3)}" + SCENE
    assert "no land" in mistakes(text, game)[0]
    full = with_sites(landed(), **{f"S{number}": f"{number + 1}Nx0E" for number in range(MAX_SITES)})
    assert "already has 50 sites" in mistakes("## Site: Wreck\nat: 1Nx1E" + SCENE, full)[0]


def test_one_for_later_can_name_a_port_and_its_own_places_and_no_others():
    game = spacefarers("XC")
    text = "offer: port\n## Site: S\nat: 1Nx0E\n## a\nat: Starport\nto: S\n## b\nat: S\nto: Starport"
    assert plotted(text, game).added.warnings == []
    wrong = "offer: port\n## Site: S\nat: Nowhere\n## a\nat: Nowhere\nto: Nowhere"
    assert [line[:6] for line in mistakes(wrong, game)] == ["Line 4", "Line 6", "Line 7"]
    assert [line[:6] for line in mistakes("## World: W\nhexes: 9\n## a\nat: Starport", game)] == ["Line 2", "Line 5"]


def test_a_world_with_a_bad_filter_is_not_also_said_to_fit_nothing():
    assert len(mistakes("## World: W\nhexes: 9\nport: Q" + SCENE, spacefarers())) == 1


def test_removing_one_whose_world_has_gone():
    game = plotted("## Site: Wreck\nworld: Brill\nat: 1Nx0E\nhidden: yes" + SCENE, spacefarers())
    assert "Removed" in game.do(world_editing.remove_world, "Brill").do(lifecycle.remove, "Plot").whispered


def test_terms_have_their_bounds():
    job = "\n## a\njob: start\nto: Dour\n## b\nday: 9\njob: done"
    assert plotted("reward: 1b\nreward_a_hex: 5" + job, spacefarers()).added.adventure.terms.reward == 10**9
    assert plotted("spare_days: 0" + job.replace("Dour", "Anvil"), spacefarers()).added.adventure.terms.minutes == DAY
