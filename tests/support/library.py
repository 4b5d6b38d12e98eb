"""Plays every branch of an adventure from the library."""

import re
from copy import copy
from functools import cache

from bot.importers import adventure_text
from rules.campaign import Owner, buttons
from rules.campaign.adventures import timing
from rules.campaign.adventures.state import OfferKind
from rules.campaign.memory.state import Memory
from rules.campaign.offers import library, preparing, screening
from rules.campaign.offers.sources import Candidate
from rules.campaign.scenes import scene_choices
from rules.campaign.scenes.definition import Then, When, lasting_key, title_from_key
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup.state import Jobs, Preset
from rules.campaign.transit import runs, waiting
from rules.campaign.transit.state import Order
from rules.campaign.worlds.locations import destination_point, is_with_ship
from rules.core import DAY
from tests.support.expedition import ANA, BO, Expedition
from tests.support.frontier import crewed, push

GARDEN = {"uwp": "A565666-9", "surface": "rock", "bio": 30, "minerals": 30}
WORLDS = {
    "garden": GARDEN,
    "outpost": GARDEN | {"uwp": "A555200-9"},
    "ice": GARDEN | {"uwp": "A513666-9", "surface": "frozen"},
}
FACES = {True: {"d%": 99, "d20": 20, "2D": [6, 6]}, False: {"d%": 0, "d20": 1, "2D": [1, 1]}}


def branch(game):
    """A copy that can be played on by itself. It shares what no move changes, which makes it quick."""
    other = copy(game)
    other.state = game.state.copy()
    other.atlas = copy(game.atlas)
    other.script = copy(game.script)
    other.script.scenes = dict(game.script.scenes)
    other.script.plots = dict(game.script.plots)
    other.marks = list(game.marks)
    other.ledger = list(game.ledger)
    other.queued = list(game.queued)
    return other


def timing_of(title):
    return timing.of_library_text(adventure_text.outline, library.all_texts()[title])


def opened(offer, title):
    return branch(_opened(offer, title))


@cache
def _opened(offer, title):
    """A sequel is opened as if the scene that it follows had been played a hex away."""
    after = timing_of(title).conditions.after
    past = Memory(played=dict.fromkeys(after, 0), begun_on={lasting_key(title_from_key(key)): 2 for key in after})
    return opened_after(past, offer, title)


def opened_after(past, offer, title):
    """On the first of three kinds of world that it fits, with one of each kind a hex and two hexes off."""
    candidate = Candidate(title, library.texts(offer)[title], is_stock=True)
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
        game.public.clock = max(past.played.values(), default=0) + (timing_of(title).delay or 0)
        game.memory = past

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
    (button,) = [each for each in game.offers(ANA) if each.key.startswith(choice.id) and each.name == answer.text]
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
                yield after_answer(branch(game), choice, number, passes)
    elif game.public.jobs:
        site = destination_point(game.public)
        can_skip_ahead = site and game.party.at and not (game.party.trip or game.public.choices)
        if can_skip_ahead and any(scene.trigger.when is When.LANDING for scene in scenes(game)):
            yield branch(game).set(ship_at=site.exactly, party_at=site.exactly)
        if not hasattr(game, "has_dawdled") and is_with_ship(game.public) and game.public.jobs[0].due:
            game.has_dawdled = True
            late = branch(game)
            while late.public.jobs and not late.public.choices:
                late.do(waiting.wait, 60 * DAY)
            yield late
        yield game.set(party_at=site.exactly) if can_skip_ahead else push(game, game.main, ANA, BO)
    elif game.public.choices:
        yield push(game, game.main, ANA, BO)
    elif game.secret.story.timers:
        yield game.do(waiting.wait, 20 * DAY)


def endings(start):
    """The game at the end of every branch. Branches that meet again are followed only once."""
    found = []
    seen = set()
    unfinished = [start]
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


def assert_meets_the_standard(game):
    for scene in scenes(game):
        assert len(scene.text.split()) <= 90 and scene.then is not Then.WAIT, scene.name
        assert all(len(each.answer.text) <= 38 for each in scene.branches), scene.name
        assert len(scene.branches) != 1, f"{scene.name} asks for a press that decides nothing"
        assert all(each.otherwise for each in scene.branches if each.answer.trial), scene.name
        narration = re.sub(r'"[^"]*"|\*[^*]*\*', "", scene.text.replace("**", ""))
        assert not re.search(r"\b(you|your)\b", narration, re.IGNORECASE), scene.name


def scenes(game):
    return game.script.all(0)
