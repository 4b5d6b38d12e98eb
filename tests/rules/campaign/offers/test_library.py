"""The adventures that come with Dirtside: the standard that they are held to, and every branch of each."""

import re
from collections import Counter

import pytest

from bot.importers import adventure_text
from rules.campaign.adventures import filters
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import library
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.transit import runs
from rules.campaign.transit.state import Order
from rules.core import DAY
from tests.support.expedition import ANA, BO, Expedition
from tests.support.frontier import push
from tests.support.library import after_answer, assert_meets_the_standard, endings, opened, scenes, takings, timing_of

PLAIN = {
    "Machine Parts",
    "The Mail",
    "Forty Hens",
    "Steerage",
    "Shore Leave",
    "The Water Run",
    "Relief Shift",
    "Pay Day",
}
TITLES = [(offer, title) for offer in OfferKind for title in library.texts(offer)]
TREKS = [(offer, title) for offer, title in TITLES if "\ntop_speed: " in library.texts(offer)[title]]
IN_SEASONS = {title for parts in library.seasons().values() for title in parts}
ALONE = [(offer, title) for offer, title in TITLES if title not in IN_SEASONS]  # `test_seasons.py` plays the others.
ON_THE_SPOT = (OfferKind.RUIN, OfferKind.MEETING)
EACH = pytest.mark.parametrize(("offer", "title"), TITLES, ids=[title for _, title in TITLES])


@pytest.mark.parametrize(("offer", "title"), ALONE, ids=[title for _, title in ALONE])
def test_every_branch_ends_with_no_gm_and_every_scene_is_played_in_one(offer, title):
    ended = endings(opened(offer, title))
    fired = {scene_id for game in ended for scene_id in game.secret.story.fired}
    assert [scene.name for scene in scenes(ended[0]) if scene.id not in fired] == []
    assert not [lot for game in ended for lot in (*game.party.packs, *game.vehicle.cargo) if lot.given_by]
    if offer not in ON_THE_SPOT:
        assert "done" in {how for game in ended for how in game.secret.story.ended.values()}
        for game in ended:
            assert game.secret.story.ended or game.public.purse == 50_000, "walking away costs and pays nothing"
    if title not in PLAIN:
        assert len({takings(game) for game in ended if game.secret.story.ended or offer in ON_THE_SPOT}) >= 3


@EACH
def test_each_is_sound_short_and_never_waits_for_the_gm(offer, title):
    assert_meets_the_standard(opened(offer, title))
    text = library.texts(offer)[title]
    assert Expedition().adventure(text).added.warnings == []
    assert f"\noffer: {offer}\n" in text and ("\nhook: " in text) == (offer in (OfferKind.ORBIT, OfferKind.SURVEY))
    assert ("{Them}" in text) == ("\nreaction: " in text) == (offer is OfferKind.MEETING)


@pytest.mark.parametrize(("offer", "title"), TREKS, ids=[title for _, title in TREKS])
def test_a_trek_takes_its_hours_and_has_something_on_the_way(offer, title):
    game = opened(offer, title)
    game = after_answer(game, game.public.find_choice(SceneChoice), 0, True)
    while not game.party.trip:
        push(game, game.main, ANA, BO)
    assert game.trip.slow
    bare_hours = game.trip.route.km / game.trip.mean_speed(0, 1)
    assert 6 <= bare_hours <= 8 if "\nice: " in library.texts(offer)[title] else 3 <= bare_hours <= 6
    fired_on_setting_out = len(game.secret.story.fired)
    game.do(runs.set_orders, {"minerals": Order.LEAVE})
    while len(game.secret.story.fired) == fired_on_setting_out:
        game.do(runs.run)
    assert 0.2 < game.trip.done < 0.9


def test_every_reaction_has_two_meetings_that_suit_any_world():
    texts = library.texts(OfferKind.MEETING).values()
    headers = [re.fullmatch(r"# .+\noffer: meeting\nreaction: (.+)", text.partition("\n\n")[0]) for text in texts]
    throws = Counter(throw for header in headers if header for throw in filters.parse_reactions(header[1]))
    assert min(throws[total] for total in range(2, 13)) >= 2


def test_there_are_enough_of_each_kind_and_no_two_share_a_site():
    assert len(TITLES) >= 24 and len(library.texts(OfferKind.ORBIT)) >= 6
    sizes = [len(library.texts(kind)) for kind in (OfferKind.SURVEY, OfferKind.RUIN, OfferKind.MEETING)]
    assert all(size >= least for size, least in zip(sizes, (9, 6, 6), strict=True))
    assert len({title for _, title in TITLES}) == len(TITLES)
    assert sum(offer is not OfferKind.SURVEY for offer, _ in TREKS) >= 10
    assert library.texts(OfferKind.SURVEY).keys() <= {title for _, title in TREKS}
    assert len(PLAIN) >= 4 and library.texts(OfferKind.PORT).keys() >= PLAIN
    headings = (
        section.heading.plain
        for offer, title in TITLES
        for section in adventure_text.outline(library.texts(offer)[title]).sections
    )
    sites = [heading for heading in headings if heading.startswith("Site: ")]
    assert len(sites) == len(set(sites)) > 10


def test_stories_are_played_once_and_the_rest_come_round_again():
    stories = {*library.texts(OfferKind.PORT), *library.texts(OfferKind.ORBIT)} - PLAIN
    assert {title for _, title in TITLES if timing_of(title).is_once} == stories


def test_sequels_follow_kind_hard_and_crooked_endings_some_weeks_later():
    sequels = [title for _, title in ALONE if timing_of(title).is_sequel]
    kinds = Counter(re.search(r"Follows an? (\w+) ending", library.all_texts()[title])[1] for title in sequels)
    assert len(sequels) >= 15 and min(kinds["kind"], kinds["hard"], kinds["crooked"]) >= 5
    assert all(14 * DAY <= timing_of(title).delay <= 42 * DAY for title in sequels)


def test_every_line_that_is_forgotten_is_remembered_somewhere_in_the_same_words():
    everything = "\n".join(library.all_texts().values())
    remembered, forgotten = (
        set(re.findall(f"^{word}: (.+)", everything, re.MULTILINE)) for word in ("remember", "forget")
    )
    assert forgotten and forgotten <= remembered


@EACH
def test_a_texts_first_paragraph_gives_the_same_timing_as_the_whole(offer, title):
    assert opened(offer, title).script.plots[1].timing == timing_of(title)
