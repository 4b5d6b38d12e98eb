"""Drills take 5 days, and each trim saves one. With Navigation 1, a trim of 1 is 2D 7+, and of 2 is 8+."""

import pytest

from rules.campaign import Emphasis
from rules.campaign.crew import roster
from rules.campaign.jumps import drills
from rules.campaign.setup.state import Jumps
from rules.core import DAY
from rules.systems.spike.drill import Style
from tests.support.expedition import ANA, spacefarers
from tests.support.travel_buttons import advised_in_full, figures_in, figures_of


def hired(days, to="Brill", navigation=1, game=None):
    game = (game or spacefarers()).do(roster.update, "Ana", None, None, {"swn_navigation": navigation})
    terms = f"days: {days}\n" if days else ""
    text = f"# Run\n{terms}## a\ndelay: 0\njob: start\nto: {to}\n## b\nwhen: landing\nworld: {to}\njob: done"
    return game.adventure(text).settings(name="Now")


def trimmed(game):
    return next((offer for offer in game.offers(ANA) if "hurried" in offer.label), None)


@pytest.mark.parametrize(
    ("days", "terms"),
    [
        (None, None),
        (5, None),
        (4.9, "hurried 4 d 58%"),
        (4, "hurried 4 d 58%"),
        (3, "hurried 3 d 42%"),
        (2, "hurried 2 d 28%"),
        (1.9, None),
    ],
)
def test_the_least_trim_that_is_in_time_is_offered_when_nothing_else_is(days, terms):
    offer = trimmed(hired(days))
    assert (offer and figures_in(offer.label)) == terms


def test_a_trimmed_route_is_highlighted_at_even_odds_or_better():
    game = hired(3)
    assert trimmed(game).emphasis is Emphasis.PLAIN and advised_in_full(game) == "leg Brill: late 5 d 100%"
    game = hired(4)
    assert advised_in_full(game) == "leg Brill: hurried 4 d 58%"
    assert figures_of(game, "way_safest") == "late 5 d 100%"
    assert game.queue(drill=[6, 6]).press_main().public.clock == 4 * DAY and game.public.world.name == "Brill"


def test_trim_goes_where_it_costs_least_of_the_odds():
    """Dour is a drill of two hexes, which is thrown for anyway, and then one of one hex, which is not."""
    assert figures_in(trimmed(hired(9, "Dour")).label) == "hurried 4 d 58%"
    assert figures_in(trimmed(hired(8, "Dour")).label) == "hurried 3 d 42%"
    assert figures_in(trimmed(hired(6, "Dour")).label) == "hurried 2 d 28% this leg"


def test_under_written_drills_trim_cannot_pass_the_navigators_level():
    written = [spacefarers().settings(drill=Style.WRITTEN) for _ in range(2)]
    assert trimmed(hired(2, game=written[0])) and not trimmed(hired(1.6, game=written[1]))


def test_a_starfall_a_crippled_ship_and_a_job_on_this_world_get_no_trim():
    assert not trimmed(hired(4, game=spacefarers().settings(jumps=Jumps.STARFALL)))
    assert not trimmed(hired(4).set(damage="maneuver", hits=1))
    assert not trimmed(hired(4, "Anvil"))
    assert not trimmed(hired(4.5, game=spacefarers(fuel=0)).set(au=3))


def test_another_jobs_destination_is_on_the_card():
    game = (
        hired(30)
        .adventure("# Other\n## a\ndelay: 0\njob: start\nto: Dour\n## b\nday: 99\njob: done")
        .settings(name="Then")
    )
    shown = [
        offer.label
        for offer in game.offers(ANA)
        if offer.menu == "Where to?" and offer.emphasis is not Emphasis.SECONDARY
    ]
    assert shown == ["Dour"]


@pytest.mark.parametrize(
    ("terms", "first", "second", "leads"),
    [
        ("days: 5\n", "Brill", "Starport", "Starport on Anvil"),
        ("", "Brill", "Starport", "Starport on Anvil"),
        ("days: 30\n", "Brill", "Cairn", "Brill"),
        ("days: 5\n", "Brill", "Cairn", "Cairn"),
        ("days: 5\n", "Anvil", "Starport", "Anvil"),
    ],
)
def test_a_new_job_comes_first_if_it_is_on_this_world_or_would_otherwise_be_late(terms, first, second, leads):
    text = f"# Other\n{terms}## a\ndelay: 0\njob: start\nto: {second}\n## b\nat: Starport\njob: done"
    game = hired(30, first).adventure(text).settings(name="Then")
    assert str(game.public.destination) == leads
    if leads == "Starport on Anvil":
        assert str(game.press_main().public.destination) == first


def test_a_new_job_on_this_world_does_not_come_first_once_the_ship_has_jumped():
    game = hired(30).do(drills.drill, "Brill")
    game.adventure("# Other\ndays: 50\n## a\ndelay: 0\njob: start\nto: Starport\n## b\nat: Starport\njob: done")
    assert len(game.settings(name="Then").public.jobs) == 2 and str(game.public.destination) == "Brill"


def test_no_trim_is_offered_to_a_party_that_is_away_from_the_ship():
    game = hired(4).set(ship_at="0Nx0E")
    assert trimmed(game)
    assert not trimmed(game.set(party_at="1Nx0E"))
