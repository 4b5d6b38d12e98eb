from random import Random

import pytest

from rules.campaign.planets import making
from rules.campaign.scenes.places import sites_of
from rules.campaign.setup import charting, sites
from rules.core import DAY
from rules.systems.starflight.grid import Point, distance_km
from tests.support.expedition import BARREN, landed, spacefarers
from tests.support.situations import mistakes, played, plotted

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
    assert cast(game) == {"Far": "Cairn"} and game.said == "" and "Placing Far, d1" in game.whispered


def test_no_two_are_the_same_world_and_none_is_hidden():
    game = spacefarers("ACC").do(charting.add, "Veil", BARREN | {"hex": "0201"}, True)
    assert sorted(cast(plotted("## World: A\n## World: B" + SCENE, game)).values()) == ["Brill", "Cairn"]
    assert mistakes("## World: A\n## World: B\n## World: C" + SCENE, game) == [
        "Line 4: No known world fits this, 1 to 4 hexes from Anvil. Widen it, or chart one."
    ]


@pytest.mark.parametrize("face", [1, 2])
def test_a_world_that_the_ship_can_reach_is_preferred(face):
    game = spacefarers("AC C", spike_drive=1).queue(placing=face)
    assert cast(plotted("## World: Far" + SCENE, game)) == {"Far": "Brill"} and not game.added.warnings
    assert (
        "Far is Dour, which the ship has no way to"
        in plotted("## World: Far\nhexes: 3" + SCENE, game).added.warnings[0]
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
        ("## Site: Ship\nat: 1Nx1E", 2, "already names the party's own"),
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
    game = landed(random=Random(seed), uwp="A667000-0", surface="liquid").do(making.change, None, reroll=True)
    game.set(ship_at="Starport")
    plotted("## Site: Wreck\nkm: 100-250" + SCENE, game)
    assert 100 <= distance_km(game.party.at, site(game), 1) <= 250
    assert game.start("Wreck").party.trip.route.end == site(game)


@pytest.mark.parametrize("seed", range(8))
def test_a_hidden_site_can_still_be_driven_to_once_its_world_has_a_map(seed):
    game = landed(random=Random(seed), uwp="A668000-0", surface="liquid")
    plotted("## Site: Wreck\nkm: 100-250\nhidden: yes\n## a\nat: Wreck\n\nA.", game)
    game.do(making.change, None, reroll=True).set(ship_at="Starport")
    assert game.start("Wreck").party.trip.route.end == site(game) == game.script.all(0)[0].trigger.at


def test_a_site_at_sea_is_put_ashore_with_a_warning():
    game = landed(random=Random(1), uwp="A669000-0", surface="liquid").do(making.change, None, reroll=True)
    text = "".join(f"## Site: S{east}\nat: 0Nx{east}E\n" for east in (20, 60, 100, 140))
    moved = [east for east in (20, 60, 100, 140) if site(plotted(text + SCENE, game), f"S{east}") != Point(0, east)]
    assert moved and len(moved) == sum(
        "is at sea" in line for line in plotted("# B\n" + text + SCENE, game).added.warnings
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
    assert game.added.warnings == ["Line 2: Dust already has Shared, at 2Nx1E, so that one is used."]
    plotted(SCENE, game)
    assert set(sites_of(game.atlas.world(game.public.world.id))) == {"Starport", "Seen", "Shared"}


def test_a_site_of_the_gms_own_is_never_moved_or_taken_away():
    game = landed().do(sites.site, None, "Wreck", "1Nx1E", True, None, False)
    assert "already has a site called “Wreck”, at 1Nx1E" in mistakes("## Site: Wreck\nat: 2Nx2E" + SCENE, game)[0]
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
    assert cast(game) == {"Dour": "Brill"} and "This is not Dour (0104)" in game.added.warnings[0]


def test_spare_days_to_a_world_out_of_reach_says_what_to_change():
    (mistake,) = mistakes("spare_days: 1\n## a\nto: Dour", spacefarers("A  C"))
    assert mistake.startswith("Line 2: `spare_days` counts from") and mistake.endswith("or give `days`.")
