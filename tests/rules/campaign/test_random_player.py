"""A seeded player who presses whatever is offered, while a GM meddles."""

from collections import Counter
from contextlib import suppress
from copy import copy, deepcopy
from random import Random

import pytest

from rules.campaign import Emphasis, buttons, invariants
from rules.campaign.book import Preset
from rules.campaign.cargo import purse
from rules.campaign.choice import Blocks
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.ice import regions
from rules.campaign.navigation import courses, forks
from rules.campaign.planets import making
from rules.campaign.planets.routes import Barred
from rules.campaign.scenes.state import Then
from rules.campaign.setup import charting, refitting
from rules.campaign.setup.state import Advance, Fights
from rules.campaign.ship import flying
from rules.campaign.ship.state import FAULTS
from rules.campaign.state import STATE
from rules.campaign.teleports import teleporting
from rules.campaign.transit import runs, standing_orders
from rules.campaign.transit.state import Order
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import Refusal, Suggestion
from rules.core.skills import Station
from rules.systems.iceworld.book import General, Season, Zone
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import Climate, Mode, Surface
from rules.systems.traveller.book import Craft
from tests.support.expedition import ANA, BO, GM, Expedition, labels

FROM_SCENES = ("Box", "Hot Fungus")  # which can be found between trips


def new_game(seed):
    random = Random(seed)
    game = Expedition(example=False, random=random, game=[None, *Preset][seed % 5])
    for name, hex_ in (("Home", "0505"), ("Far", "0506"), ("Near", "0605")):
        game.world(
            name, hex=hex_, uwp=f"{random.choice('CCDX')}8{random.choice('06B')}0000-0",
            surface=random.choice(list(Surface)),
            gravity=random.choice([0.5, 1.1, 2.4]), weather=random.choice(list(Climate)),
            bio=random.choice([0, 50, 100]), minerals=random.choice([0, 60]),
        )  # fmt: skip
    game.seat(ANA, Station.BOTH, pilot=random.randrange(3), vehicle_piloting=40, navigate=5, quantum_mechanics=5)
    game.seat(BO, pilot=1).settings(fights=random.choice(list(Fights)), drill=random.choice(list(Style)), upkeep=700)
    game.do(refitting.set_ship, {"craft": random.choice(list(Craft))})
    game.fit(kind=random.choice([Mode.LAND, *Mode]), teleporter=random.random() < 0.5, hold=random.choice([3, 50]))
    if random.random() < 0.4:
        game.do(regions.set_region, *(random.choice(list(terms)) for terms in (Zone, General, Season)))
    return game, random


def answers_for(offer, game, random):
    """Answers that a careful person would give, which the offer must then accept."""
    if offer.options:
        return random.sample([option.value for option in offer.options], offer.picks)
    if offer.label == "Set out…":
        return [f"{random.choice([3, 30, 200])} km {random.choice(['N', 'SE', 'W'])}", ""]
    examples = {
        "Where": random.choice(["89.9Nx179.9E", "0Nx0E"]),
        "To": "Far" if game.public.world.name == "Home" else "Home",
        "Cubic metres": "0.1",
    }
    if game.ship.light_years_adrift:
        examples["To"] = game.public.world.name
    return [examples.get(blank.label) or blank.value or ("1" if blank.required else "") for blank in offer.form]


def meddle(game, random):
    find = random.choice(["lifeforms", "minerals"])
    random.choice([
        lambda: game.set(fuel=random.choice([0, 3]), batteries=1),
        lambda: game.set(hit_points=random.choice([0, 100])),
        lambda: game.do(standing_orders.set_orders, {find: random.choice(list(Order))}),
        lambda: game.do(flying.takeoff, True),
        lambda: game.do(teleporting.teleport, None, "1Nx1E"),
        lambda: game.do(courses.surface, "10 km east", None),
        lambda: game.do(forks.fork, "ship", "left, right", None, False),
        lambda: game.do(regions.roll_map, 2),
        lambda: game.do(charting.go, "Near"),
        lambda: game.do(roster.update, "Bo", None, None, {}, random.choice(list(Health)), random.random() < 0.6),
        lambda: game.set(cargo="Titanium", amount=6),
        lambda: game.set(damage=random.choice(list(FAULTS)), hits=1),
        lambda: game.do(refitting.set_ship, {"fuel": 0}),
        lambda: game.do(purse.adjust, -10_000, "Fines"),
        lambda: game.scene("s", at="ship", then=random.choice(list(Then)), loot="Box", creatures="Hot Fungus"),
        lambda: [game.do(buttons.lapse, [choice], "Late.") for choice in game.public.choices[:1] if choice.default],
    ])()  # fmt: skip


def carried(game):
    """Everything in the hold and the stores, in units."""
    lots = Counter()
    for lot in (*game.vehicle.cargo, *game.ship.stores):
        lots[lot.name] += lot.units * (lot.name not in FROM_SCENES)
    return lots


def gathered(game):
    return (
        sum((Counter({lot.name: lot.units}) for lot in game.trip.haul if lot.name not in FROM_SCENES), Counter())
        if game.trip
        else Counter()
    )


def press_something(game, random):
    """Press any button at all. Only the sea may refuse it, and cargo may only come from a find."""
    offer = random.choice(game.offers())
    trip = game.trip
    held = carried(game)
    hauled = gathered(game)
    try:
        game.do(buttons.press, offer.key, answers_for(offer, game, random))
    except (Barred, Suggestion) as refusal:
        if isinstance(refusal, Suggestion):
            game.do(buttons.press, buttons.key_for(game.public, refusal))
        return
    except Refusal:
        if offer.label == "Spike drill…" and game.ship.light_years_adrift:  # its form can name a world out of range
            return
        raise
    if not (offer.label.startswith(("Disaster", "Sell", "Patch it", "They are brought")) or "Hold hit" in game.said):
        same_trip = trip and game.trip and trip.first_turn == game.trip.first_turn
        assert carried(game) + hauled == held + (gathered(game) if same_trip else hauled), offer.label


def states(seed, moves):
    game, random = new_game(seed)
    for _ in range(moves):
        clock = game.public.clock
        if random.random() < 0.08:
            with suppress(Refusal):
                meddle(game, random)
        else:
            press_something(game, random)
        assert game.public.clock >= clock
        yield game, random


def is_waiting_for_gm(game):
    """The card names any such choice, and its GM is pinged."""
    return any(choice.owner == "gm" for choice in game.public.choices)


def attempt(game, offer):
    """The game after some player has pressed this, or None if it is refused to them all."""
    for player in (ANA, BO):
        trial = copy(game)
        trial.random = Random(game.turn)
        trial.atlas = deepcopy(game.atlas)
        trial.script = deepcopy(game.script)
        trial.ledger = []
        with suppress(Refusal):
            return trial.do(buttons.press, offer.key, answers_for(offer, game, trial.random), by=player)
    return None


def is_a_move(game, offer):
    """Whether a button is on the card, and gets a player somewhere."""
    is_idle = offer.label.startswith(("Study", "Service", "Size")) or offer.emphasis is Emphasis.SPARE
    return not is_idle and attempt(game, offer) is not None


# How a crew that wants to be off goes about it, first things first.
WAYS_OUT = (
    *("Take the", "Pick", "Leave", "Patch it", "Arrive", "Find the way", "Pay and repair", "Call a tow", "Refuel"),
    *("Spike drill", "Starfall", "Cruise", "Repair quote", "Take off", "Land at Starport", "Land at…"),
)


def way_out(game):
    needs_water = game.ship.fuel_tank and not game.ship.fuel and game.public.world.uwp.starport == "X"
    for words in WAYS_OUT:
        for offer in (offer for offer in game.offers(ANA) if offer.label.startswith(words)):
            is_pointless = words == "Repair quote" and offer.emphasis is not Emphasis.MAIN
            if not (is_pointless or (needs_water and words == "Land at Starport")) and (after := attempt(game, offer)):
                return after
    raise AssertionError(f"no way out among: {labels(game)}")


@pytest.mark.parametrize("seed", range(400, 425))
def test_a_crew_at_its_ship_can_always_get_to_another_star_unless_the_gm_is_awaited(seed):
    for number, (game, _) in enumerate(states(seed, 80)):
        if number % 8 or not is_with_ship(game.public):
            continue
        trial = game
        for _ in range(200):
            if is_waiting_for_gm(trial) or trial.ship.berth.kind == "jump":
                break
            trial = way_out(trial)
        else:
            raise AssertionError(f"the crew goes round in circles: {labels(trial)}")


@pytest.mark.parametrize("seed", range(10, 40))
def test_every_button_is_accepted_and_the_books_stay_sound(seed):
    for game, _ in states(seed, 150):
        assert not list(invariants.faults(game.state))
        assert sum(line.amount for line in game.ledger) == game.public.purse
        assert len(game.public.crew.members) == 2 and game.offers(), "nobody dies, and someone has a move"
        assert is_waiting_for_gm(game) or any(is_a_move(game, offer) for offer in game.offers(ANA)), labels(game)
        assert STATE.validate_json(STATE.dump_json(game.state)) == game.state


@pytest.mark.parametrize("seed", range(300, 310))
def test_a_player_can_press_nothing_of_the_gms_and_cannot_move_the_gms_clock(seed):
    for game, random in states(seed, 100):
        rulings = [offer for row in buttons.for_gm(game.state) for offer in row]
        rulings += [offer for offer in game.offers(ANA) if offer.label.startswith("GM:")]
        for offer in rulings:
            with pytest.raises(Refusal):
                game.do(buttons.press, offer.key, answers_for(offer, game, random), by=ANA)
        for offer in game.offers(ANA) if not game.public.choices else ():
            strict = copy(game)
            with suppress(Refusal):
                strict.settings(advance=Advance.GM).do(
                    buttons.press, offer.key, answers_for(offer, game, random), by=ANA
                )
            assert strict.public.clock == game.public.clock or "Scene s" in strict.said, offer.label


def play_out(game, *, gm_helps):
    """Play to the end of the trip, with the crew's first answer to every choice that is theirs to make."""
    for _ in range(5000):
        if held := game.public.blocking(Blocks.EVERYTHING, Blocks.PARTY):
            ours = [offer for offer in game.offers(ANA) if offer.key.startswith(held[0].id) and not offer.form]
            ours += [offer for offer in game.offers(ANA) if offer.label.startswith("Leave")]
            if not ours and held[0].default:
                game.do(buttons.lapse, [held[0]], "Late.")
                continue
            assert ours or gm_helps, held
            answer = (ours or [offer for offer in game.offers(GM) if offer.key.startswith(held[0].id)])[0]
            game.do(buttons.press, answer.key, answers_for(answer, game, Random(0)), by=ANA if ours else GM)
        elif game.party.trip:
            game.do(runs.run, by=ANA)
        else:
            return game
        assert not list(invariants.faults(game.state))
    raise AssertionError("the trip never ended")


@pytest.mark.parametrize("seed", range(100, 130))
def test_every_transit_ends(seed):
    game, random = new_game(seed)
    game.do(making.change, None, remove=True)
    game.set(ship_at="89.9Nx179.9E", fuel=random.choice([0, 20, 100])).start(f"{random.choice([40, 250])} km NE")
    trip = play_out(game, gm_helps=True).trip
    assert trip.ending in ("arrived", "stranded") and 0 <= trip.minutes_spent <= game.public.clock
    assert (trip.ending == "arrived") == (game.party.at == trip.route.end)
    assert sum(lot.tenths for lot in trip.haul) == game.vehicle.hold_tenths - game.vehicle.free_tenths


@pytest.mark.parametrize("seed", range(200, 220))
def test_the_stranded_can_get_home_without_the_gm(seed):
    game, _ = new_game(seed)
    game.do(making.change, None, remove=True)
    game.settings(fights=Fights.LATER, hardship=False).fit(kind=Mode.LAND, teleporter=False)
    game.set(ship_at="10Nx179.9E", fuel=5).start("900 km east")
    assert play_out(game, gm_helps=False).trip.ending == "stranded"
    game.press("Walk", by=ANA)
    if not is_with_ship(game.public):
        play_out(game.press("Back to the ship", by=ANA), gm_helps=False)
    assert is_with_ship(game.public)
