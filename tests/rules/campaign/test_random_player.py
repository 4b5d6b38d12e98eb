"""What holds however the game is played. `promises` has what is checked after every move of these."""

from contextlib import suppress
from copy import copy
from random import Random

import pytest

from rules.campaign import Actor, Emphasis, buttons
from rules.campaign.choice import Blocks
from rules.campaign.deadlines import Availability, update_waits
from rules.campaign.planets import map_generation
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Advance, Fights, Jobs
from rules.campaign.state import STATE
from rules.campaign.transit import runs
from rules.campaign.turns.state import Suggestion
from rules.campaign.worlds.locations import is_with_ship
from rules.core import Refusal
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, BO, GM, labels
from tests.support.random_player import answers_for, new_game, states
from tests.support.random_plots import random_adventure

MINOR = (Emphasis.SECONDARY, Emphasis.STATUS_ONLY)


def is_waiting_for_gm(game):
    """The card names any such choice, and its GM is pinged."""
    return any(choice.owner == "gm" for choice in game.public.choices)


def fork(game):
    trial = copy(game)
    trial.random = Random(game.turn)
    trial.atlas = copy(game.atlas)
    trial.script = copy(game.script)
    trial.script.scenes = dict(game.script.scenes)
    trial.script.plots = dict(game.script.plots)
    trial.ledger = []
    return trial


def attempt(game, offer):
    """The game after some player has pressed this, or None if it is refused to them all."""
    for player in (ANA, BO):
        trial = fork(game)
        with suppress(Refusal):
            return trial.do(buttons.press, offer.key, answers_for(offer, game, trial.random), by=player)
    return None


def is_a_move(game, offer):
    """Whether a button is on the card, and gets a player somewhere."""
    is_idle = offer.label.startswith(("Study", "Service", "Size", "Something else")) or offer.emphasis in MINOR
    return not is_idle and attempt(game, offer) is not None


# How a crew that wants to be off goes about it, first things first.
WAYS_OUT = (
    *("Patch it", "Arrive", "Find the way", "Pay and repair", "Call a tow", "Refuel"),
    *("Drill to", "Starfall", "On to", "Where to?"),
    *("Cruise", "Repair quote", "Take off", "Land at Starport", "Land at…"),
)


def was_asked_for(choice):
    """Whether the GM has chosen to be waited for."""
    subject = choice.subject
    return subject.kind in ("interlude", "fork") or getattr(subject, "begun", False) or getattr(subject, "waits", False)


def after_the_deadlines(game):
    """The game once time alone has closed every choice that it can."""
    trial = fork(game)
    for _ in range(30):
        due = [choice for choice in trial.public.choices if choice.default]
        if not due:
            return trial
        trial.do(buttons.apply_defaults, due, "Late.")
    raise AssertionError(f"the defaults never end: {trial.public.choices}")


def way_home(game):
    """Follow the highlight, or with none the first button."""
    if game.public.destination:
        return fork(game).travel("off")
    offers = [offer for offer in game.offers(ANA) if offer.emphasis not in MINOR and not offer.menu]
    after = attempt(game, game.main or offers[0])
    assert after, labels(game)
    return after


def leads_to_no_new_star(game, offer):
    if offer.menu != "Where to?":
        return "by ship" in offer.label
    goal = game.public.destination
    is_bound_for_a_star = goal and (goal.world_id != game.public.world.id or game.ship.light_years_adrift)
    return is_bound_for_a_star or not ("hex" in offer.detail or "Distance unknown" in offer.detail)


def way_out(game):
    if any(choice.default for choice in game.public.choices):
        return after_the_deadlines(game)
    if not is_with_ship(game.public) or (game.public.choices and game.public.destination):
        return way_home(game)
    needs_water = game.ship.fuel_tank and not game.ship.fuel and game.public.world.uwp.starport == "X"
    offers = [offer for offer in game.offers(ANA) if not leads_to_no_new_star(game, offer)]
    for words in WAYS_OUT:
        for offer in (offer for offer in offers if offer.label.startswith(words) or offer.menu == words):
            is_pointless = words == "Repair quote" and offer.emphasis is not Emphasis.HIGHLIGHT

            if not (is_pointless or (needs_water and words == "Land at Starport")) and (after := attempt(game, offer)):
                return after
    raise AssertionError(f"no way out among: {labels(game)}")


@pytest.mark.parametrize("seed", range(400, 407))
def test_with_no_gm_a_crew_can_always_get_to_its_ship_and_on_to_another_star(seed):
    for number, (game, _) in enumerate(states(seed, 80)):
        if number % 8:
            continue
        trial = game
        for _ in range(200):
            if any(map(was_asked_for, trial.public.choices)) or trial.ship.berth.kind == "jump":
                break
            trial = way_out(trial)
            if "emerges" in trial.said:
                break
        else:
            raise AssertionError(f"the crew goes round in circles: {labels(trial)}")


@pytest.mark.parametrize("seed", range(10, 13))
def test_every_button_is_accepted_and_the_books_stay_sound(seed):
    for game, _ in states(seed, 150):
        assert sum(line.amount for line in game.ledger) == game.public.purse
        assert len(game.public.crew.members) == 2 and game.offers(), "nobody dies, and someone has a move"
        assert is_waiting_for_gm(game) or any(is_a_move(game, offer) for offer in game.offers(ANA)), labels(game)
        holding = after_the_deadlines(game).public.blocking(Blocks.EVERYTHING, Blocks.PARTY, Blocks.SHIP)
        assert all(map(was_asked_for, holding)), "time alone frees the crew of the rest"
        assert STATE.validate_json(STATE.dump_json(game.state)) == game.state


@pytest.mark.parametrize("seed", range(20, 24))
def test_with_turns_on_a_player_always_has_a_move_and_no_suggestion_waits_longer_than_turns(seed):
    awake = {person.id: Availability() for person in (GM, ANA, BO)}
    suggestions = 0
    for game, _ in states(seed, 80, lambda game, random: game.adventure(random_adventure(random, "Plot"))):
        if game.public.suggestion:
            suggestions += 1
            wait = update_waits([], game.public, [GM.id], awake, now=0)[0]
            assert wait.choice_id == game.public.find_choice(Suggestion).id and wait.deadline <= 8 * 3600
            assert not after_the_deadlines(game).public.suggestion
        assert is_waiting_for_gm(game) or any(is_a_move(game, offer) for offer in game.offers(ANA)), labels(game)
        game.settings(turns=8).public.turns.last_decider = ANA.id  # who makes most of the presses
    assert suggestions


@pytest.mark.parametrize("seed", range(300, 301))
def test_a_player_can_press_nothing_of_the_gms_and_cannot_move_the_gms_clock(seed):
    for game, random in states(seed, 100):
        rulings = [offer for row in buttons.for_gm(game.state) for offer in row]

        for offer in rulings:
            with pytest.raises(Refusal):
                game.do(buttons.press, offer.key, answers_for(offer, game, random), by=ANA)
        for offer in game.offers(ANA) if not game.public.choices else ():
            strict = fork(game)
            with suppress(Refusal):
                strict.settings(advance=Advance.GM).do(
                    buttons.press, offer.key, answers_for(offer, game, random), by=ANA
                )
            assert (
                strict.public.clock == game.public.clock
                or "That takes" in strict.said
                or strict.secret.story.fired != game.secret.story.fired
            ), offer.label


@pytest.mark.parametrize("seed", range(500, 501))
def test_no_button_works_for_a_watcher_or_for_a_player_during_a_hold(seed):
    watcher = Actor(9, "Zed", False)
    for game, random in states(seed, 100):
        held = copy(game).do(configuring.pause, True, "")
        for offer in game.offers(ANA):
            for trial, by in ((game, watcher), (held, ANA)):
                with pytest.raises(Refusal):
                    trial.do(buttons.press, offer.key, answers_for(offer, game, random), by=by)


def play_out(game, *, gm_helps):
    """Play to the end of the trip, with the crew's first answer to every choice that is theirs to make."""
    game.settings(turns=0)  # One player answers them all.
    for _ in range(5000):
        if held := game.public.blocking(Blocks.EVERYTHING, Blocks.PARTY):
            ours = [offer for offer in game.offers(ANA) if offer.key.startswith(held[0].id) and not offer.form]
            ours += [offer for offer in game.offers(ANA) if offer.label.startswith("Leave")]
            if not ours and held[0].default and held[0].subject.kind != "casualty":  # whose default ends the trip
                game.do(buttons.apply_defaults, [held[0]], "Late.")
                continue
            assert ours or gm_helps, held
            answer = (ours or [offer for offer in game.offers(GM) if offer.key.startswith(held[0].id)])[0]
            game.do(buttons.press, answer.key, answers_for(answer, game, Random(0)), by=ANA if ours else GM)
        elif game.party.trip:
            game.do(runs.run, by=ANA)
        else:
            return game
    raise AssertionError("the trip never ended")


@pytest.mark.parametrize("seed", range(100, 130))
def test_every_transit_ends(seed):
    game, random = new_game(seed)
    game.do(map_generation.change_map, None, remove=True).settings(jobs=Jobs.OFF)  # Loot can be carried by hand.
    game.set(ship_at="89.9Nx179.9E", fuel=random.choice([0, 20, 100])).start(f"{random.choice([40, 250])} km NE")
    trip = play_out(game, gm_helps=True).trip
    assert trip.ending in ("arrived", "stranded") and 0 <= trip.minutes_spent <= game.public.clock
    assert (trip.ending == "arrived") == (game.party.at == trip.route.end)
    assert sum(lot.tenths for lot in trip.haul) == game.vehicle.hold_tenths - game.vehicle.free_tenths


@pytest.mark.parametrize("seed", range(200, 220))
def test_the_stranded_can_get_home_without_the_gm(seed):
    game, _ = new_game(seed)
    game.do(map_generation.change_map, None, remove=True)
    game.settings(fights=Fights.LATER, hardship=False).fit(kind=Mode.LAND, teleporter=False)
    game.set(ship_at="10Nx179.9E", fuel=5).start("900 km east")
    assert play_out(game, gm_helps=False).trip.ending == "stranded"
    game.press("Walk", by=ANA)
    if not is_with_ship(game.public):
        play_out(game.press("Back to the ship", by=ANA), gm_helps=False)
    assert is_with_ship(game.public)
