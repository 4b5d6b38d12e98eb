import re
from copy import copy, deepcopy
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from rules.campaign import Actor, buttons
from rules.campaign.going import legs, route_choice, routing
from rules.campaign.going.jump_routes import Route
from rules.campaign.going.ship_profile import PrepStep
from rules.campaign.going.state import Preference
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import cruises
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import When
from rules.campaign.setup.state import Advance, Jumps
from rules.campaign.ship import flying, fuel
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem
from rules.campaign.transit import waiting
from rules.core import DAY, HOUR, Refusal, Voice, percent
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, spacefarers
from tests.support.situations import begun, skilled, told
from tests.support.star_maps import charts, cluster
from tests.support.travel_buttons import advised, advised_in_full, figures_in, figures_of, name_of, press


def twin(game, seed):
    other = copy(game)
    other.atlas = deepcopy(game.atlas)
    other.ledger = []
    other.random = Random(seed)
    return other


def careful_starfall(play, to):
    """Take 10 if that misses the DC by no more than 4, which still ends in the system."""
    is_familiar = len(play.ship.routes) > 0
    is_safe = 10 + play.crew.members[0].skills["navigate"] >= (10 if is_familiar else 15) - 4
    starfalls.starfall(play, to, take=10 if is_safe else None)


def leg(game):
    return next(offer for offer in game.offers(ANA) if name_of(game, offer).startswith("leg"))


def single_commands(first_leg):
    chores = {
        PrepStep.TAKE_OFF: (flying.takeoff,),
        PrepStep.LAND_AT_PORT: (flying.land, "Starport"),
        PrepStep.LAND_BY_WATER: (flying.land, "1Nx0E"),
        PrepStep.REFUEL: (fuel.refuel,),
    }
    jump = careful_starfall if first_leg.is_starfall else drills.drill
    return [
        (vehicles.service,),
        *map(chores.get, first_leg.preparation.steps),
        (jump, first_leg.to.name),
        (jumping.arrive,),
    ]


def comparable(game):
    """The state, but for what counts presses."""
    public = game.public
    choices = [(choice.subject, choice.owner) for choice in public.choices]
    destination = replace(public.destination, allowance=None)
    return (
        replace(
            public, beat=0, ship=replace(public.ship, was_just_flown=False), choices=choices, destination=destination
        ),
        game.secret,
        game.ledger,
        game.atlas.worlds,
    )


def under_way(seed, **options):
    game = skilled(cluster(seed, **options), navigate=seed % 4 * 3).settings(upkeep=500).set(fuel=40)
    if seed % 2:
        game.set(ship_at=Random(seed).choice(["0Nx0E", "2Nx0E"]))
    try:
        game.travel("W1", Random(seed).choice(list(Preference)))
    except Refusal:
        return None, None
    found = routing.find_routes(game.public, game.tables, game.stars(), charts(game)["W1"].id)
    return game, getattr(found, game.public.destination.preference).legs[0]


@pytest.mark.parametrize("seed", range(60))
def test_a_leg_makes_the_rolls_of_its_single_commands_and_leaves_their_state(seed):
    game, first_leg = under_way(seed, jumps=list(Jumps)[seed % 3], weather="moderate")
    if game is None:
        return
    at_once = twin(game, seed).do(buttons.press, leg(game).key, by=ANA)
    slowly = twin(game, seed)
    fallen = []
    for move, *options in [*single_commands(first_leg), (cruises.cruise_to_orbit,)]:
        if slowly.public.choices or slowly.ship.faults:
            break
        if move is not cruises.cruise_to_orbit or isinstance(slowly.ship.berth, InSystem):
            fallen += slowly.do(move, *options, by=ANA).rolled_faces
    assert at_once.rolled_faces == fallen
    assert comparable(at_once) == comparable(slowly)


def is_clean(game):
    landfall = game.secret.landfall
    is_astray = landfall and (landfall.starrise is None or landfall.starrise.light_years)
    return not (game.ship.faults or game.public.choices or is_astray)


def chance_by_enumeration(game, first_leg):
    """Play each single command on every way that its dice can fall, and go on from one that is clean."""
    two_dice = list(product(range(1, 7), repeat=2))
    weathers = {}
    chance = 1
    for move, *options in single_commands(first_leg)[1:-1]:
        falls = [({}, 1)]
        if move is flying.land:
            for face in range(100):
                landed = twin(game, 0).queue(weather=face, landing=(6, 6)).do(move, *options, by=ANA)
                weathers.setdefault("bad weather" in landed.said, []).append(face)
            falls = [
                ({"weather": faces[0], "landing": dice}, len(faces)) for faces in weathers.values() for dice in two_dice
            ]
        elif move is careful_starfall:
            falls = [({"astrogation": face}, 1) for face in range(1, 21)]
        elif move is not fuel.refuel:
            falls = [({"takeoff": dice, "drill": dice}, 1) for dice in two_dice]
        ends = [(twin(game, 0).queue(**rolls).do(move, *options, by=ANA), weight) for rolls, weight in falls]
        chance *= sum(weight for end, weight in ends if is_clean(end)) / sum(weight for _, weight in ends)
        game = next((end for end, _ in ends if is_clean(end)), None)
        if game is None:
            return 0
    return chance


@pytest.mark.parametrize("seed", range(24))
def test_a_legs_odds_are_those_of_every_way_that_its_dice_can_fall(seed):
    game, first_leg = under_way(seed, jumps=list(Jumps)[seed % 3], weather="violent")
    if game:
        chance = chance_by_enumeration(game, first_leg)
        assert Route((first_leg,)).chance == pytest.approx(chance)
        assert f"{percent(chance)} safe" in leg(game).label


def test_a_leg_is_one_card_with_the_last_title_and_each_event_once():
    game = spacefarers(fuel=0).set(fuel=50).travel("Dour")
    assert advised_in_full(game) == "leg Brill: 5 d 1 h 4,000 MU 100%"
    notes = game.press_main().last.notes
    (title,) = [note.text for note in notes if note.voice is Voice.TITLE]
    assert "Brill" in title and "should take" not in game.said and game.said.count("class C starport") == 1
    assert re.search("At Anvil: .*refuelled.*down.*4 loads.*orbit.*\n(?s:.*)orbit.*Brill", game.said)


def test_a_leg_stops_at_a_failed_throw_and_the_next_press_carries_on():
    game = spacefarers().travel("Cairn", Preference.QUICKEST).queue(drill=[2, 2]).press_main()
    assert isinstance(game.ship.berth, InJump) and game.public.clock == 0
    assert advised_in_full(game.press_main()) == "leg Cairn: 10 d"
    assert (game.press_main().public.world.name, game.public.clock) == ("Cairn", 10 * DAY)


def test_a_leg_stops_at_a_scene_on_the_ground_where_it_lands_for_fuel():
    game = spacefarers(fuel=0).scene("dock", when=When.LANDING).travel("Dour").press_main()
    assert told(game) == ["Scene dock."] and game.ship.at and game.ship.fuel == 0
    assert game.press_main().public.world.name == "Brill" and not told(game)


def test_a_leg_stops_when_a_job_ends_during_it():
    """Refuelling at the port takes an hour, and the job has half of that left."""
    game = begun("days: 0.02\n## a\njob: start\n## b\nday: 99\njob: done", spacefarers(fuel=0)).travel("Dour")
    press(game, "leg Brill")
    assert not game.public.jobs
    assert (game.public.world.name, game.public.clock, game.ship.fuel) == ("Anvil", HOUR, 4) and game.ship.at


def test_a_starfall_that_misses_the_system_stops_and_the_way_is_worked_out_from_there():
    game = spacefarers().settings(jumps=Jumps.STARFALL).travel("Dour")
    assert advised_in_full(game) == "leg Dour: at least 5 d 1 h 50%"
    assert isinstance(game.queue(astrogation=8).press_main().ship.berth, InDeepSpace)
    assert game.queue(astrogation=20, starrise=3, navigate=20).press_main().ship.berth == InOrbit()
    assert game.rolled[-1] == "navigate"


def test_a_leg_is_refused_whole_where_only_the_gm_moves_the_clock():
    game = spacefarers().set(ship_at="0Nx0E").settings(advance=Advance.GM).travel("Dour")
    with pytest.raises(Refusal, match=r"GM.*clock"):
        game.queue(takeoff=[1, 1]).press_main()


def test_a_press_is_never_held_to_other_figures_than_it_showed():
    game = spacefarers().travel("Dour")
    shown = game.main.key
    with pytest.raises(Refusal, match=r"button.*date"):
        game.settings(drill_days=9).do(buttons.press, shown, by=ANA)


def test_a_vehicle_that_was_left_out_is_fetched_first():
    game = (
        spacefarers().set(ship_at="0Nx0E").set(party_at="1Nx0E").do(vehicles.walk).set(party_at="ship").travel("Dour")
    )
    assert advised_in_full(game) == "leg ITV: 100%"
    assert game.press_main().press_main().party.parked is None and game.public.world.name == "Brill"


def test_a_ship_out_in_a_system_jumps_from_there_unless_it_needs_fuel():
    assert advised(spacefarers().set(au=5).travel("Dour")) == "leg Brill"
    assert advised_in_full(spacefarers(fuel=0).set(au=5).travel("Dour")) == "cruise Anvil: 5 h 95%"


def test_a_leg_says_if_it_will_strand_the_ship_or_take_hours_to_plot():
    game = spacefarers("XXXX", fuel=2).travel("Cairn")
    assert advised_in_full(game) == "leg Brill: 5 d 100%"
    assert advised_in_full(game.press_main()) == "leg Cairn: 5 d 100% no fuel"
    assert "will arrive" not in game.press_main().said
    unaided = spacefarers(computer=False).settings(jumps=Jumps.STARFALL).travel("Dour")
    assert "2-8 h plot" in figures_of(unaided, "leg Dour")


def test_no_leg_begins_in_a_jump_without_the_party_or_with_a_ship_that_cannot_lift_or_steer():
    grounded = spacefarers().set(ship_at="0Nx0E")
    assert legs.LEAVING.are_met(grounded.public)
    grounded.ship.faults[Component.MANEUVER] = 3
    blind = spacefarers()
    blind.ship.faults[Mishap.NAVIGATION_DOWN] = 1
    afield = spacefarers().set(ship_at="0Nx0E").set(party_at="5Nx0E")
    afield.ship.berth = spacefarers().ship.berth
    for game in (grounded, blind, afield, spacefarers().do(drills.drill, 2)):
        assert not legs.LEAVING.are_met(game.public)


def test_the_rest_of_a_jump_gives_the_time_left_and_is_for_the_crew():
    game = spacefarers().travel("Brill").do(drills.drill, 2).do(waiting.wait, 2 * DAY)
    assert advised_in_full(game) == "leg Brill: 3 d"
    with pytest.raises(Refusal):
        game.press_main(Actor(9, "Zed", False))
    assert figures_in(legs.resume_button(replace(game.ship.berth, drilling=False)).label) == "at least 3 d"


@pytest.mark.parametrize(("days", "clock", "place"), [(4, 4, "4 d.*jump"), (6, 5, "orbit.*Brill")])
def test_a_leg_stops_in_a_jump_only_for_a_delay_that_runs_out_in_it(days, clock, place):
    game = begun(f"## a\nA.\n## b\nafter: a\ndelay: {days} d\n\nB.", spacefarers()).travel("Brill")
    game.do(drills.drill, 2).do(waiting.wait, 2 * DAY).press_main()
    assert game.public.clock == clock * DAY and re.search(place, game.said)


def test_a_leg_says_if_it_leaves_the_vehicle_behind():
    game = spacefarers().set(ship_at="0Nx0E").do(vehicles.walk).travel("Brill")

    def label():
        known = route_choice.choose_route(game.public, game.tables, game.stars, game.public.destination)
        return legs.leg_button(game.public, known.routes, known.taken).label

    assert "leaves" not in label() and "plot" not in label()
    game.party.parked = replace(game.party.parked, at=game.party.at.moved(5, 0))
    assert re.search("leaves.*ITV", label())


def falling_to_brill(navigate):
    return skilled(spacefarers().settings(jumps=Jumps.STARFALL), navigate=navigate).travel("Brill")


def test_a_starfall_and_its_cruise_are_told_in_one_sentence_with_each_time():
    """Taking 10 makes DC 15 by 7, so the ship emerges d4 − 1 AU out, and then makes the cruise's DC 20 by 2."""
    said = falling_to_brill(12).queue(starrise=4, direction=5).press_main().said
    assert re.search(r"After 5 d 1 h.* 3 AU short.*, and takes 3 h to cruise in to orbit of Brill\.\n", said)
    assert "Arrival at Brill" in said and "DC" not in said


def test_a_cruise_that_gets_lost_is_told_apart_from_its_starfall():
    said = falling_to_brill(0).queue(astrogation=20, starrise=4, navigate=[1, 20]).press_main().said
    assert "DC 15" in said and "cruise in" not in said and "after cruising for 6 h" in said
