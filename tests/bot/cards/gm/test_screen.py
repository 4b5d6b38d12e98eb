from dataclasses import fields
from functools import partial
from itertools import count

import pytest

from bot.cards.card import Colour, Control, PrivateCard
from bot.cards.gm import screen
from bot.game import moves, undo
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, View
from bot.store.log import UNDO_REACH
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import Choice, Owner, PublicState, SecretState, State
from rules.campaign.jumps.state import JumpOutcome
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Settings
from rules.campaign.ship.state import LifeSupportFailure
from rules.core import Face, Note, Refusal, SecretNote, Voice
from rules.systems.navigate.starfall import Starrise
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BARREN, GM, Expedition

IDS = count(100)


def request(actor=GM):
    return Request(next(IDS), 1, 1, None, actor.id, actor.name)


def roll(words):
    return SecretNote(words, "hourly")


def move(headline, *secrets):
    return PublicRecord(notes=[Note(Voice.EVENT, headline)] if headline else []), SecretRecord(list(secrets))


async def log(game, *entries):
    """Append moves of play. The campaign's start is entry 1, so the first is entry 2."""
    for record, secret in entries:
        await game.change(request(), partial(moves.append, kind=Kind.PLAY, record=record, secret=secret))


async def look(game, card, *args, by=GM):
    return await game.read(request(by), lambda session: card(session, *args))


def lines(card):
    return card.blocks[-1].splitlines()


def ids(card):
    controls = [control for row in card.rows for control in row]
    return {
        control.label: control.id.removeprefix("d:7:")
        for control in controls
        if control.label not in ("Pick a game", "Roll a subsector")
    }


def after(state, *secrets):
    public = state.public if state else PublicState("Test", choices=[Choice("scene", SceneWait(), Owner.GM)])
    return screen.after_move(
        MoveResult(View(7, 3, public, [1], [], None, []), PublicRecord(), public, state, list(secrets), 5)
    )


@pytest.fixture
async def game(database):
    game = Game(database)
    await game.start(Request(7, 1, 1, None, GM.id, GM.name), "Test", False)
    return game


def test_a_card_is_not_headed_by_a_line_that_it_already_holds():
    state = State(PublicState("Test"), SecretState(memos=["Look"]))
    assert screen.add_agenda(PrivateCard(["Text\nLook"]), 7, state).blocks == ["Text\nLook"]


def test_a_card_is_headed_by_the_first_six_things_that_wait_for_the_gm_and_their_buttons():
    own_row = [Control("own", "Own")]
    assert screen.add_agenda(PrivateCard(["Text"], [own_row]), 7, Expedition().state) == PrivateCard(
        ["Text"], [own_row]
    )
    state = State(PublicState("Test"), SecretState(memos=["a" * 251, *"bcdefg"]))
    card = screen.add_agenda(PrivateCard(["Text"], [own_row]), 7, state)
    assert card.blocks == ["⏳ **Waiting for you**\n- " + "a" * 249 + "…\n- b\n- c\n- d\n- e\n- f", "Text"]
    assert list(ids(card)) == ["Noted", "Own"]


def test_a_gms_move_shows_its_working_with_staged_dice_marked_and_footnotes_small():
    card = after(State(PublicState("Test")), SecretNote("Roll: 7", staged=True), SecretNote("A hint", small=True))
    assert card.blocks == ["### Behind the screen\nRoll: 7 (GM's dice)\n-# A hint"]
    assert card.colour is Colour.SECRET
    assert ids(after(State(PublicState("Test")), *[roll("a" * 900)] * 3)) == {"More": "working:5:2"}


def test_a_move_with_no_secrets_has_a_screen_only_if_a_gm_made_it_and_a_ruling_is_open():
    assert after(None) is None
    assert after(State(PublicState("Test", choices=[Choice("air", LifeSupportFailure(), Owner.CREW)]))) is None
    choices = [Choice("air", LifeSupportFailure(), Owner.CREW), Choice("scene", SceneWait(), Owner.GM)]
    assert after(State(PublicState("Test", choices=choices))).blocks == [
        "⏳ **Waiting for you**\n- Play out the scene.",
        "The ship's life support has failed.\nThe party cannot move on until this scene is over.",
    ]


async def test_a_moves_screen_offers_to_undo_it_if_it_is_the_last_and_to_show_a_roll_if_it_made_one(game):
    await log(
        game, move("", SecretNote("Advice.")), move("Seen.", SecretNote("Advice."), roll("Roll: 7")), move("Last.")
    )
    unseen = await look(game, screen.entry_secrets, 2, 1)
    assert lines(unseen) == ["### Behind the screen", "-# Unseen by players · GM", "Advice."]
    assert ids(unseen) == {"Undo to here": "undo_to:2"}
    seen = await look(game, screen.turn_secrets, 2, 1)
    assert lines(seen)[1:] == ["-# Seen. · GM", "Advice.", "Roll: 7"]
    assert ids(seen) == {"Undo to here": "undo_to:3", "Show a roll…": "rolls:3:2"}
    assert seen.colour is Colour.SECRET
    last = await look(game, screen.turn_secrets, 3, 1)
    assert lines(last)[2:] == ["Nothing was hidden in this move."]
    assert ids(last) == {"Undo to here": "undo_to:4", "Undo this move": "undo:4"}
    with pytest.raises(Refusal, match="not in this campaign's log"):
        await look(game, screen.turn_secrets, 9, 1)
    with pytest.raises(Refusal, match="GM's eyes only"):
        await look(game, screen.turn_secrets, 2, 1, by=ANA)


async def test_a_move_that_was_undone_says_so_and_offers_only_its_pages(game):
    await log(game, move("Seen.", *[roll(letter * 900) for letter in "abc"]))
    await game.change(request(), undo.undo)
    first = await look(game, screen.entry_secrets, 2, 1)
    assert lines(first)[1] == "-# Seen. · GM · undone"
    assert ids(first) == {"More": "working:2:2"}
    assert lines(await look(game, screen.entry_secrets, 2, 2))[1:] == ["c" * 900]


async def test_a_timers_move_is_captioned_with_no_name(game):
    await game.run_timer(7, lambda session: moves.append(session, Kind.PLAY, *move("Hour 1")))
    assert lines(await look(game, screen.entry_secrets, 2, 1))[1] == "-# Hour 1"


async def test_undo_to_here_is_offered_only_as_far_back_as_undo_reaches(game):
    def play_on(session):
        for _ in range(UNDO_REACH + 2):
            moves.append(session, Kind.PLAY, *move("Played."))

    await game.run_timer(7, play_on)
    assert "Undo to here" not in ids(await look(game, screen.entry_secrets, 2, 1))
    assert "Undo to here" in ids(await look(game, screen.entry_secrets, 3, 1))


async def test_undo_to_here_asks_first_and_its_button_holds_the_newest_move(game):
    await log(game, move("Two."), move("Three."), move("Four."))
    card = await look(game, screen.confirm_rewind, 2)
    assert card.blocks[0].startswith("Take back “Three” and 1 later move?")
    assert ids(card) == {"Take back": "take_back:2:4"}


async def test_the_settings_have_a_line_each_and_name_any_of_the_gms_own_tables(game):
    def with_own_tables(session):
        session.secret.tables["fuel"] = "digest"
        session.secret.encounter_tables["alley"] = "digest"
        return screen.settings_card(session)

    standard = lines(await look(game, screen.settings_card))
    assert [line[:2] for line in standard] == ["##", *["- "] * len(fields(Settings)), "-#"]
    assert lines(await look(game, with_own_tables))[-2] == "Your own tables: fuel and alley."


async def test_the_screen_leads_with_all_that_is_secretly_in_store(game):
    def with_secrets(session, starrise, start=None):
        session.secret.encounter_owed = True
        session.secret.critical = Component.POWER_PLANT
        session.secret.landfall = JumpOutcome(session.public.world.id, starrise)
        session.secret.wrong_turn = True
        session.draft.queue_dice(
            [Face("hourly", 5, True), Face("hourly", 6, True), Face("hit", 2, True), Face("curio", 9, False, True)]
        )
        return screen.overview(session, 1, start)

    empty = await look(game, screen.overview)
    assert lines(empty) == ["### GM screen", "No secret roll has been made yet."]
    assert {"Scenes": "scenes:1", "Settings": "settings"}.items() <= ids(empty).items()
    assert empty.colour is Colour.SECRET
    await game.play(request(), lambda play: world_editing.add_world(play, "Dust", BARREN))
    in_store = [
        "The next encounter on this trip cannot be avoided.",
        "A critical hit is waiting for you to apply it: **Power Plant**.",
        "The jump will end at Dust, 3 AU out.",
        "The party took a wrong turn at the last fork.",
        "Dice that will repeat after an undo: curio 9",
        "Dice that you have set: hourly 5 6; hit 2",
    ]
    assert lines(await look(game, with_secrets, Starrise(au=3)))[1:7] == in_store
    assert lines(await look(game, with_secrets, Starrise(au=3), (0, 4)))[1:3] == in_store[4:]
    assert "jump" not in (await look(game, with_secrets, None)).blocks[-1]


async def test_the_screen_goes_back_through_the_rolls_and_a_page_may_begin_within_a_move(game):
    a, b, c, d = (letter * 900 for letter in "abcd")
    await log(game, move("Old.", roll(d), roll(d)), move("No roll."), move("New.", roll(a), roll(b), roll(c)))
    await game.change(request(), lambda session: session.draft.queue_dice([Face("hit", 2, True)]))
    first = await look(game, screen.overview)
    assert lines(first) == ["### GM screen · page 1", "Dice that you have set: hit 2", "", "**New. · GM**", a, b]
    assert ids(first)["Earlier"] == "overview:2:4:3"
    second = await look(game, screen.overview, 2, (4, 3))
    assert lines(second) == ["### GM screen · page 2", c, "", "**Old. · GM**", d]
    assert ids(second)["Earlier"] == "overview:3:2:2"
    assert await look(game, screen.overview, 2) == second
    third = await look(game, screen.overview, 3, (2, 2))
    assert lines(third) == ["### GM screen · page 3", d]
    assert "Earlier" not in ids(third)
    assert await look(game, screen.overview, 9) == third


async def test_the_menu_of_rolls_holds_the_newest_25_and_keeps_whom_they_are_for(game):
    with pytest.raises(Refusal, match="none to reveal"):
        await look(game, screen.reveal_menu)
    await log(game, move("Run.", *[roll(f"Roll {number}") for number in range(27)]))
    newest = await look(game, screen.reveal_menu)
    assert newest.blocks == ["Which roll should the players see?"]
    assert [(option.value, option.label) for option in newest.rows[0][0].options] == [
        (f"2.{number}", f"Roll {number}") for number in range(26, 1, -1)
    ]
    assert [[control.id for control in row] for row in newest.rows] == [["d:7:reveal:0"], ["d:7:rolls:2:1:0"]]
    oldest = await look(game, screen.reveal_menu, (2, 24), ANA.id)
    assert oldest.blocks == ["Which roll should <@2> see?"]
    assert list(ids(oldest).values()) == ["reveal:2"]
