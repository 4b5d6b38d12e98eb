from copy import copy
from functools import cache

import pytest

from rules.campaign import Actor, Emphasis, Owner, Play, buttons, memos
from rules.campaign.crew import roster
from rules.campaign.encounters.state import Find, Meeting
from rules.campaign.jumps.state import MishapChoice
from rules.campaign.scenes.state import SceneWait
from rules.campaign.ship import flying
from rules.campaign.ship.state import Bump, CriticalHit
from rules.core import NotNow, Refusal, Station, TryInstead
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, GM, Expedition, landed

BUMP = Bump((Component.TURRET, Component.HOLD), None)
TIN = Find(Lot(FindKind.MINERALS, "Tin", 20))
WATCHER = Actor(9, "Cy", False)


@cache
def down():
    return landed().do(roster.update, "Ana", None, Station.BOTH, {}).seat(BO, Station.NONE)


@cache
def driving():
    return copy(down()).start("9Nx0E")


def asked(subject, owner=None, game=None):
    """A copy of a game, with a choice open. Ana is pilot and navigator, and Bo has no station."""
    return copy(game or down()).do(Play.ask, subject, owner)


def answers(game):
    return game.rows[0]


def test_a_stations_choice_is_answered_by_its_holder_or_a_gm_and_only_once():
    for actor in (ANA, GM):
        game = asked(BUMP)
        key = answers(game)[0].key
        game.do(buttons.press, key, by=actor)
        assert (game.public.choices, game.ship.faults) == ([], {Component.TURRET: 1})
        with pytest.raises(NotNow, match=buttons.OUT_OF_DATE):
            game.do(buttons.press, key, by=actor)


@pytest.mark.parametrize(
    ("owner", "actor", "why"),
    [(None, BO, "Only Ana or the GM"), (None, WATCHER, "Take a seat")],
)
def test_anyone_else_is_told_whose_choice_it_is(owner, actor, why):
    game = asked(BUMP, owner)
    with pytest.raises(Refusal, match=why):
        game.do(buttons.press, answers(game)[0].key, by=actor)


def test_an_npcs_choice_is_anyones_in_the_crew():
    game = asked(BUMP)
    game.public.crew.members[0].player = None
    assert buttons.member_who_must_answer(game.public, game.public.choices[0]) is None
    assert game.do(buttons.press, answers(game)[0].key, by=BO).public.choices == []


def test_the_crew_can_answer_a_meeting_that_is_the_gms_and_sizing_it_up_leaves_it_open():
    game = asked(Meeting(), game=driving()).press("Size", by=BO)
    assert [choice.subject for choice in game.public.choices] == [Meeting(sized_up=True)]


def test_a_ruling_is_honoured_only_from_a_gm():
    game = asked(SceneWait())
    [[ruling], _] = buttons.for_gm(game.state)
    with pytest.raises(NotNow, match=buttons.OUT_OF_DATE):
        game.do(buttons.press, ruling.key, by=ANA)
    assert game.do(buttons.press, ruling.key).public.choices == []


@pytest.mark.parametrize(
    ("game", "subject", "is_spare"), [(driving, BUMP, True), (down, BUMP, False), (driving, TIN, False)]
)
def test_a_choice_that_holds_only_the_ship_is_left_off_the_cards_of_a_trip(game, subject, is_spare):
    assert {answer.emphasis is Emphasis.SECONDARY for answer in answers(asked(subject, game=game()))} == {is_spare}


def test_with_no_world_the_only_buttons_are_for_choosing_a_game():
    game = Expedition(example=False)
    game.public.offers_games = True
    assert any("Traveller" in offer.label for offer in game.offers())
    game.public.offers_games = False
    game.ship.add_fault(Component.HULL)
    assert game.offers(ANA) == []


def test_a_next_step_outlasts_chatter_but_not_a_new_beat():
    game = copy(down())
    key = game.offers()[0].key
    game.do(Play.report, "Hello.")
    assert buttons.find_button(game.state, game.tables, game.stars, ANA, key).key == key
    game.do(Play.begin_beat)
    with pytest.raises(NotNow, match=buttons.OUT_OF_DATE):
        buttons.find_button(game.state, game.tables, game.stars, ANA, key)


def test_an_alternatives_key_holds_its_whole_move_until_the_next_beat():
    game = Expedition(example=False).world().seat(pilot=20)
    [move] = flying.ALTERNATIVES
    key = buttons.alternative_key(game.public, TryInstead("That is at sea.", "Land ashore", move, "3x4"))
    assert game.do(buttons.press, key, by=ANA).ship.at == Point(3, 4)
    with pytest.raises(NotNow, match=buttons.OUT_OF_DATE):
        game.do(buttons.press, key, by=ANA)


def test_a_menu_takes_exactly_its_number_of_different_options():
    game = asked(MishapChoice(2))
    _, menu = answers(game)
    first, second, *_ = (option.value for option in menu.options)
    for picks in ([first], [first, first], [first, "other"], [first, second, second]):
        with pytest.raises(NotNow, match="exactly 2"):
            game.do(buttons.press, menu.key, picks)


def test_a_menus_pick_and_a_forms_answers_reach_the_move():
    game = asked(CriticalHit(None))
    game.secret.critical = Component.JUMP
    assert game.press("change it", Component.COMPUTER).ship.faults == {Component.COMPUTER: 1}
    game = asked(TIN)
    with pytest.raises(NotNow, match="exactly 1"):
        game.press("some")
    assert game.press("some", "0.5").vehicle.cargo == [TIN.lot.part(5)]


def test_defaults_are_applied_in_turn_and_the_reason_is_given_once_in_a_move():
    def lapse_each(play):
        for choice in list(play.public.choices):
            buttons.apply_defaults(play, [choice], buttons.DEADLINE_PASSED)

    game = asked(TIN).do(Play.ask, BUMP).do(lapse_each)
    assert game.said.startswith(buttons.DEADLINE_PASSED) and "Tin" in game.said.splitlines()[0]
    assert game.said.count(buttons.DEADLINE_PASSED) == 1
    assert (game.public.choices, game.ship.faults) == ([], {Component.TURRET: 1})
    assert game.do(buttons.apply_defaults, [], buttons.DEADLINE_PASSED).said == ""


def test_the_agenda_lists_each_of_the_gms_choices_once_and_then_what_players_do_not_know_of():
    game = asked(SceneWait()).do(Play.ask, SceneWait()).do(Play.ask, TIN).do(memos.add, "A trap.", by=ANA)
    task, memo = buttons.agenda(game.state)
    assert (task, memo) == (f"{SceneWait().verb.capitalize()} {SceneWait().topic}.", "A trap.")


def test_a_choice_that_has_passed_to_the_gm_leaves_the_tables_card():
    assert answers(asked(BUMP, Owner.GM)) == []
