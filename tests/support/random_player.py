"""A seeded player who presses whatever is offered, while a GM meddles."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

from rules.campaign import buttons
from rules.campaign.cargo import manifest, purse
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.encounters import biology, finds
from rules.campaign.going import destinations
from rules.campaign.going.state import Preference
from rules.campaign.ice import regions
from rules.campaign.navigation import courses, wayfinding
from rules.campaign.party import vehicles
from rules.campaign.planets.detours import RouteBlocked
from rules.campaign.scenes.definition import Then, When
from rules.campaign.setup import configuring, world_editing
from rules.campaign.setup.state import Fights, Jobs, Preset
from rules.campaign.ship import flying, fuel
from rules.campaign.ship.state import FAULTS
from rules.campaign.teleports import teleporting
from rules.campaign.trade import markets
from rules.campaign.transit import runs, trips, waiting
from rules.campaign.transit.state import Order
from rules.campaign.worlds.state import RingOptions
from rules.core import Refusal, TryInstead
from rules.core.skills import Station
from rules.systems.iceworld.book import General, Season, Zone
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import Climate, Mode, Surface
from rules.systems.traveller.book import Craft
from tests.support.expedition import ANA, BO, GM
from tests.support.frontier import errand
from tests.support.promises import Watched
from tests.support.random_plots import GOODS, random_adventure

FROM_SCENES = ("Box", "Hot Fungus", *GOODS)  # which can be found between trips
FAIR_REFUSALS = re.compile(
    "already your vote|already suggested|already has 3 jobs|the limit is 1,000|Only a GM can overdraw"
)
EVENTS = (When.NEXT_HOUR, When.ORBIT, When.LANDING)


def new_game(seed):
    random = Random(seed)
    game = Watched(example=False, random=random, game=[None, *Preset][seed % 5])
    game.public.offers_games = False
    for name, hex_ in (("Home", "0505"), ("Far", "0506"), ("Near", "0605")):
        game.world(
            name, hex=hex_, uwp=f"{random.choice('BCDX')}8{random.choice('06B')}0000-0",
            surface=random.choice(list(Surface)),
            gravity=random.choice([0.5, 1.1, 2.4]), weather=random.choice(list(Climate)),
            bio=random.choice([0, 50, 100]), minerals=random.choice([0, 60]),
        )  # fmt: skip
    game.seat(ANA, Station.BOTH, pilot=random.randrange(3), vehicle_piloting=40, navigate=5, quantum_mechanics=5)
    game.seat(BO, pilot=1).settings(fights=random.choice(list(Fights)), drill=random.choice(list(Style)), upkeep=700)
    game.do(configuring.set_ship, {"craft": random.choice(list(Craft))})
    game.fit(kind=random.choice([Mode.LAND, *Mode]), teleporter=random.random() < 0.5, hold=random.choice([3, 50]))
    if random.random() < 0.4:
        game.do(regions.set_region, *(random.choice(list(terms)) for terms in (Zone, General, Season)))
    hide_things(game)
    return game, random


def hide_things(game):
    """Secrets on every world, each with a name that `promises` knows for one."""
    game.do(world_editing.add_world, "Secretworld", {"hex": "0504", "uwp": "C866000-0", "notes": "Secretnotes"}, True)
    for world in ("Home", "Far", "Near"):
        game.do(world_editing.edit_site, world, f"Secret{world.lower()}", "0.02Nx0E", True, None, False)
        for number, trigger in enumerate(({"at": "0.1Nx0E", "within_km": 30}, *({"when": when} for when in EVENTS))):
            game.scene(f"Secretscene {world} {number}", f"Scene on {world}", world=world, **trigger)


def answers_for(offer, game, random):
    """Answers that a careful person would give, which the offer must then accept."""
    if offer.options:
        return random.sample([option.value for option in offer.options], offer.picks)
    if offer.label == "Set out…":
        return [f"{random.choice([3, 30, 200])} km {random.choice(['N', 'SE', 'W'])}", ""]
    if offer.name == "Rule it…":
        return [
            random.choice(["So be it.", "Well?\n- Yes -> end\n- No"]) if "secret" not in offer.label else "Psst.",
            "",
        ]
    if offer.name == "Something else…":
        return random.choice([["I whistle.", ""], ["", "I hide."], ["I whistle.", "I hide."]])
    examples = {"Where": random.choice(["89.9Nx179.9E", "0Nx0E"]), "Cubic metres": "0.1"}
    return [examples.get(blank.label) or blank.value or ("1" if blank.required else "") for blank in offer.form]


def miss_a_deadline(game):
    for choice in game.public.choices[:1]:
        if choice.default:
            game.do(buttons.apply_defaults, [choice], "Late.")


def meddle(game, random):
    find = random.choice(["lifeforms", "minerals"])
    random.choice([
        lambda: game.set(party_at="1Nx0E", cargo="Gold", amount=1).do(vehicles.walk).set(party_at="ship"),
        lambda: game.settings(hardship=True),
        lambda: game.settings(turns=random.choice([0, 8])),
        lambda: game.set(fuel=random.choice([0, 3]), batteries=1),
        lambda: game.set(hit_points=random.choice([0, 100])),
        lambda: game.do(runs.set_orders, {find: random.choice(list(Order))}),
        lambda: game.do(flying.takeoff, True),
        lambda: game.do(teleporting.teleport, None, "1Nx1E"),
        lambda: game.do(courses.cross_surface, "10 km east", None),
        lambda: game.do(wayfinding.navigate_fork, "ship", "left, right", None, False),
        lambda: game.do(regions.roll_map, 2),
        lambda: game.do(world_editing.go_to_world, "Near"),
        lambda: game.do(roster.update, "Bo", None, None, {}, random.choice(list(Health)), random.random() < 0.6),
        lambda: game.do(roster.update, "Bo", None, None, {}, pasted=f"Gun Combat (slug)-{random.randrange(4)} Admin 0"),
        lambda: game.set(cargo="Titanium", amount=6),
        lambda: game.set(damage=random.choice(list(FAULTS)), hits=1),
        lambda: game.do(configuring.set_ship, {"fuel": 0}),
        lambda: game.do(purse.adjust, -10_000, "Fines"),
        lambda: game.do(purse.adjust, 50_000, "A legacy"),
        lambda: game.settings(jobs=random.choice(list(Jobs))),
        lambda: game.do(destinations.travel, random.choice(["Far", "Home", "off"]), random.choice(list(Preference))),
        lambda: game.scene("s", at="ship", then=random.choice(list(Then)), loot="Box", creatures="Hot Fungus"),
        lambda: game.adventure(random_adventure(random, "Meddling")),
        lambda: game.do(world_editing.edit_site, None, "Bog", "1Nx0E", None, None, False, RingOptions(60, 20)),
        lambda: game.adventure(errand("Sequel", "after: Meddling") + "remember: It came back\nforget: It began"),
        lambda: miss_a_deadline(game),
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


def presser(game, offer):
    """A player, wherever one may press it."""
    is_the_tables = any(offer.key == each.key for each in game.offers(ANA))
    choice = next((choice for choice in game.public.choices if offer.key.startswith(f"{choice.id}.")), None)
    if not is_the_tables or (choice and choice.owner == "gm"):
        return GM
    if offer.key == "withdraw":
        return BO if game.public.proposals[0].player == BO.id else ANA
    if choice and choice.subject.kind == "suggestion":
        return ANA if choice.subject.player == BO.id else BO
    holder = choice and buttons.member_who_must_answer(game.public, choice)
    return BO if holder and holder.player == BO.id else ANA


def press_something(game, random):
    """Press any button at all. Little may refuse it, and cargo may only come from a find."""
    offer = random.choice(game.offers())
    actor = presser(game, offer)
    trip = game.trip
    held = carried(game)
    hauled = gathered(game)
    try:
        try:
            game.do(buttons.press, offer.key, answers_for(offer, game, random), by=actor)
        except TryInstead as refusal:
            game.do(buttons.press, buttons.alternative_key(game.public, refusal))
            return
    except Refusal as refusal:
        if isinstance(refusal, RouteBlocked) or FAIR_REFUSALS.search(str(refusal)):
            return
        raise

    assert game.said or game.last.receipt or (game.whispered and actor is GM), f"{offer.label} is met with silence"
    if not (
        offer.label.startswith(("Agree", "Let it go ahead", "Disaster", "Sell", "Patch it", "They are brought"))
        or "Hold hit" in game.said
    ):
        same_trip = trip and game.trip and trip.first_turn == game.trip.first_turn
        assert carried(game) + hauled == held + (gathered(game) if same_trip else hauled), offer.label


def type_something(game, random):
    """Try a command, whether or not its button is offered."""
    move, *options = random.choice([
        (markets.sell,), (markets.sell, "Gold"), (manifest.drop, "Gold", None), (vehicles.service,), (vehicles.board,),
        (fuel.refuel,), (waiting.wait, 30 * 60), (biology.study,), (trips.stop,), (finds.leave,),
    ])  # fmt: skip
    game.do(move, *options, by=ANA)


def states(seed, moves, prepare=None):
    game, random = new_game(seed)
    if prepare:
        prepare(game, random)
    for _ in range(moves):
        clock = game.public.clock
        luck = random.random()
        if luck < 0.2:
            with suppress(Refusal):
                (meddle if luck < 0.09 else type_something)(game, random)
        else:
            press_something(game, random)
        assert game.public.clock >= clock
        yield game, random
