"""The adventures that come with Dirtside: the standard that they are held to, and every branch of each."""

import re
from collections import Counter
from copy import deepcopy
from functools import cache

import pytest

from bot.importers import adventure_text
from rules.campaign import Owner, buttons
from rules.campaign.adventures import filters
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import preparing, screening, sources
from rules.campaign.offers.sources import Candidate
from rules.campaign.scenes import scene_choices
from rules.campaign.scenes.definition import Then, When
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.transit import runs, waiting
from rules.campaign.transit.state import Order
from rules.campaign.worlds.locations import destination_point, is_with_ship
from rules.core import DAY
from tests.support.expedition import ANA, BO, Expedition
from tests.support.frontier import crewed, push

PLAIN = {"Machine Parts", "The Mail", "Forty Hens", "Steerage", "Shore Leave"}
TITLES = [(offer, title) for offer in OfferKind for title in sources.library_texts(offer)]
TREKS = [(offer, title) for offer, title in TITLES if "\nno_landing: " in sources.library_texts(offer)[title]]
ON_THE_SPOT = (OfferKind.RUIN, OfferKind.MEETING)
GARDEN = {"uwp": "A565666-9", "surface": "rock", "bio": 30, "minerals": 30}
WORLDS = {
    "garden": GARDEN,
    "outpost": GARDEN | {"uwp": "A555200-9"},
    "ice": GARDEN | {"uwp": "A513666-9", "surface": "frozen"},
}
FACES = {True: {"d%": 99, "d20": 20, "2D": [6, 6]}, False: {"d%": 0, "d20": 1, "2D": [1, 1]}}
EACH = pytest.mark.parametrize(("offer", "title"), TITLES, ids=[title for _, title in TITLES])


def opened(offer, title):
    return deepcopy(_opened(offer, title))


@cache
def _opened(offer, title):
    """On the first of three kinds of world that it fits, with one of each kind a hex and two hexes off."""
    candidate = Candidate(title, sources.library_texts(offer)[title], is_stock=True)
    for home in WORLDS.values():
        game = Expedition(example=False, game=Preset.TRAVELLER).settings(maps=False, jobs=Jobs.OWN, upkeep=0, turns=0)
        game.world("Home", hex="0505", **home)
        for figures, near, far in zip(WORLDS.values(), ("0504", "0506", "0604"), ("0503", "0507", "0704"), strict=True):
            game.world(f"World {near}", hex=near, **figures).world(f"World {far}", hex=far, **figures)
        crewed(game)
        if offer is not OfferKind.ORBIT:
            game.set(ship_at="0Nx0E")
        game.public.settings.jobs = Jobs.ALL
        game.public.purse = 50_000

        def open_it(play):
            if fit := screening.try_offer(play, candidate):
                preparing.start(play, fit.prepared)
            play.settings.jobs = Jobs.OFF

        if game.do(open_it).script.plots:
            return game.do(runs.set_orders, {"lifeforms": Order.LEAVE, "minerals": Order.TAKE})
    raise AssertionError(f"{title} fits none of them")


def after_answer(game, choice, number, passes):
    answer = choice.subject.answers[number]
    if answer.trial:
        dice = {None: "2D", "pilot": "2D", "navigate": "d20"}.get(answer.trial.skill, "d%")
        game.queue(check=FACES[passes][dice])
    (button,) = [
        each for each in game.offers(ANA) if each.key.startswith(choice.id) and each.label.startswith(answer.text)
    ]
    for player in (ANA, BO) if choice.subject.is_vote else (ANA,):
        game.do(buttons.press, button.key, by=player)
    return game


def ways_on(game):
    """Each thing that could happen next, as a game of its own. Treks are skipped, since another test plays each."""
    if choice := game.public.find_choice(SceneChoice):
        answers = scene_choices.available_answers(game.public, choice.subject)
        assert len(answers) <= 4, "a fifth would crowd the card when one of them is suggested"
        for number, answer in answers.items():
            for passes in (True, False) if answer.trial else (True,):
                yield after_answer(deepcopy(game), choice, number, passes)
    elif game.public.jobs:
        site = destination_point(game.public)
        can_skip_ahead = site and game.party.at and not (game.party.trip or game.public.choices)
        if can_skip_ahead and any(scene.trigger.when is When.LANDING for scene in scenes(game)):
            yield deepcopy(game).set(ship_at=site.exactly, party_at=site.exactly)
        if not hasattr(game, "has_dawdled") and is_with_ship(game.public) and game.public.jobs[0].due:
            game.has_dawdled = True
            late = deepcopy(game)
            while late.public.jobs and not late.public.choices:
                late.do(waiting.wait, 60 * DAY)
            yield late
        yield game.set(party_at=site.exactly) if can_skip_ahead else push(game, game.main, ANA, BO)
    elif game.public.choices:
        yield push(game, game.main, ANA, BO)
    elif game.secret.story.timers:
        yield game.do(waiting.wait, 20 * DAY)


@cache
def endings(offer, title):
    """The game at the end of every branch. Branches that meet again are followed only once."""
    found = []
    seen = set()
    unfinished = [opened(offer, title)]
    while unfinished:
        game = unfinished.pop()
        assert all(choice.owner is not Owner.GM for choice in game.public.choices) and game.turn < 80
        assert not game.secret.story.stranded
        stage = repr(
            (sorted(game.secret.story.fired), game.public.clock, game.party.at, game.ship.berth, game.party.trip)
        )
        if (stage := (stage, len(game.public.choices))) not in seen or game.last.ledger:
            seen.add(stage)
            following = list(ways_on(game))
            unfinished += following
            found += [] if following else [game]
    return found


def takings(game):
    return game.public.purse + sum(lot.value or 0 for lot in game.vehicle.cargo)


def scenes(game):
    return game.script.all(0)


@EACH
def test_every_branch_ends_with_no_gm_and_every_scene_is_played_in_one(offer, title):
    ended = endings(offer, title)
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
    game = opened(offer, title)
    for scene in scenes(game):
        assert len(scene.text.split()) <= 90 and scene.then is not Then.WAIT, scene.name
        assert all(len(branch.answer.text) <= 38 for branch in scene.branches), scene.name
        assert len(scene.branches) != 1, f"{scene.name} asks for a press that decides nothing"
        assert all(branch.otherwise for branch in scene.branches if branch.answer.trial), scene.name
        narration = re.sub(r'"[^"]*"|\*[^*]*\*', "", scene.text)
        assert not re.search(r"\b(you|your)\b", narration, re.IGNORECASE), scene.name
    text = sources.library_texts(offer)[title]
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
    assert 6 <= bare_hours <= 8 if "\nice: " in sources.library_texts(offer)[title] else 3 <= bare_hours <= 6
    fired_on_setting_out = len(game.secret.story.fired)
    game.do(runs.set_orders, {"minerals": Order.LEAVE})
    while len(game.secret.story.fired) == fired_on_setting_out:
        game.do(runs.run)
    assert 0.2 < game.trip.done < 0.9


def test_every_reaction_has_two_meetings_that_suit_any_world():
    texts = sources.library_texts(OfferKind.MEETING).values()
    headers = [re.fullmatch(r"# .+\noffer: meeting\nreaction: (.+)", text.partition("\n\n")[0]) for text in texts]
    throws = Counter(throw for header in headers if header for throw in filters.parse_reactions(header[1]))
    assert min(throws[total] for total in range(2, 13)) >= 2


def test_there_are_enough_of_each_kind_and_no_two_share_a_site():
    assert len(TITLES) >= 24 and len(sources.library_texts(OfferKind.ORBIT)) >= 6
    sizes = [len(sources.library_texts(kind)) for kind in (OfferKind.SURVEY, OfferKind.RUIN, OfferKind.MEETING)]
    assert all(size >= least for size, least in zip(sizes, (9, 6, 6), strict=True))
    assert len({title for _, title in TITLES}) == len(TITLES)
    assert sum(offer is not OfferKind.SURVEY for offer, _ in TREKS) >= 10
    assert sources.library_texts(OfferKind.SURVEY).keys() <= {title for _, title in TREKS}
    assert len(PLAIN) >= 4 and sources.library_texts(OfferKind.PORT).keys() >= PLAIN
    headings = (
        section.heading.plain
        for offer, title in TITLES
        for section in adventure_text.outline(sources.library_texts(offer)[title]).sections
    )
    sites = [heading for heading in headings if heading.startswith("Site: ")]
    assert len(sites) == len(set(sites)) > 10
