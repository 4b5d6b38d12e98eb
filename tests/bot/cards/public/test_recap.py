from dataclasses import replace
from functools import partial
from itertools import count

import pytest
from discord import ButtonStyle

from bot.cards.card import Colour, Control
from bot.cards.public import recap
from bot.game import moves
from bot.game.service import Game
from bot.game.session import Request, View
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import Button, Choice, Emphasis, Owner, PublicState
from rules.campaign.deadlines import Wait
from rules.campaign.scenes.definition import Answer
from rules.campaign.scenes.state import SceneChoice, Vote
from rules.campaign.ship.state import LifeSupportFailure
from rules.core import Note, Voice
from tests.support.expedition import ANA, BO, GM, landed

IDS = count(100)
VIEW = View(7, 12, PublicState("Test"), [GM.id], [], None, [[Button("stop", "Stop", print, Emphasis.SECONDARY)]])


def request(actor):
    return Request(next(IDS), 1, 1, None, actor.id, actor.name)


def event(*texts, **record):
    return PublicRecord(notes=[Note(Voice.EVENT, text) for text in texts], **record)


def prose(*texts):
    return PublicRecord(notes=[Note(Voice.STORY, text) for text in texts])


def note(reader, is_unread):
    return event("A note.", note_for=reader.id, note_is_unread=is_unread)


async def log(game, *records, by=GM):
    """Append moves of play. The campaign's start is turn 1, so the first is turn 2."""
    for record in records:
        await game.change(request(by), partial(moves.append, kind=Kind.PLAY, record=record, secret=SecretRecord()))


async def read(game, *args, card=None, view=VIEW, **kwargs):
    card = card or (recap.page if args else recap.card)
    return await game.read(request(ANA), lambda session: card(view, session.story, ANA.id, *args, **kwargs))


def story(card):
    return card.blocks[0].splitlines()[1:]


def turning(card):
    return {control.label: control.id.removeprefix("d:7:") for control in card.rows[0]}


@pytest.fixture
async def game(database):
    game = Game(database)
    await game.start(request(GM), "Test", False)
    return game


async def test_a_move_is_retold_in_one_line_unless_it_is_long_or_has_detail_or_prose(game):
    titles = [Note(Voice.TITLE, "Hour 1"), Note(Voice.TITLE, "Hour 2")]
    events = event("One.", "Two.").notes
    await log(
        game,
        PublicRecord(notes=[*titles, Note(Voice.COLOUR, "Dust."), *events, Note(Voice.DICE, "Pilot 7")]),
        PublicRecord(notes=[Note(Voice.COLOUR, "Dust.")]),
        PublicRecord(notes=[*titles, *events, Note(Voice.DETAIL, "Slowly.")]),
        PublicRecord(notes=[*events, Note(Voice.STORY, "A *door*.")]),
        event("a" * 300, "b" * 299),
        event("c" * 300, "d" * 300),
    )
    assert story(await read(game, (2, 0))) == [
        "**Hour 1** · One. Two.",
        *["**Hour 1**", "One.", "Two."],
        *["One.", "Two.", "A *door*."],
        "a" * 300 + " " + "b" * 299,
        *["c" * 300, "d" * 300],
    ]


async def test_a_recap_starts_after_the_readers_last_move_or_where_the_latest_trip_began(game):
    await log(game, event("Two."), event("Three."), by=ANA)
    caught_up = await read(game)
    assert caught_up.blocks[0] == "### While you were away\nNothing has happened since your last move."
    assert turning(caught_up) == {"Earlier": "earlier:4"}
    await log(game, event("Four."), event("Five."))
    for set_out_on, lines in ((0, ["Four.", "Five."]), (5, ["Four.", "Five."]), (3, ["Three.", "Four.", "Five."])):
        assert story(await read(game, view=replace(VIEW, public=PublicState("Test", set_out_on=set_out_on)))) == lines
    whole = await read(game, (1, 0))
    assert whole.blocks[0].startswith("### The story so far\n")
    assert turning(whole) == {}


async def test_a_page_can_end_and_the_next_begin_in_the_middle_of_a_move(game):
    await log(game, prose("a" * 2000, "b" * 2000), event("Three."))
    first = await read(game, (2, 0))
    assert story(first) == ["a" * 2000]
    assert turning(first) == {"Earlier": "earlier:2", "More": "recap:2:1"}
    second = await read(game, (2, 1))
    assert story(second) == ["b" * 2000, "Three."]
    assert turning(second) == {"Earlier": "earlier:3"}
    assert turning(await read(game, (1, 1)))["Earlier"] == "earlier:2"


async def test_an_earlier_page_holds_as_many_whole_moves_as_fit_and_at_least_one(game):
    await log(game, event("x"), prose("a" * 1199), prose("b" * 1199), prose("c" * 2000, "d" * 2000), event("Six."))
    full = await read(game, 5, card=recap.earlier_page)
    assert story(full) == ["a" * 1199, "b" * 1199]
    assert turning(full) == {"Earlier": "earlier:3", "More": "recap:5:0"}
    overlong = await read(game, 6, card=recap.earlier_page)
    assert story(overlong) == ["c" * 2000]
    assert turning(overlong) == {"Earlier": "earlier:5", "More": "recap:5:1"}


async def test_a_recap_says_whether_a_choice_is_the_readers_and_then_offers_every_button(game):
    public = landed().public
    public.objective = "Find the vault"
    public.choices = [Choice("air", LifeSupportFailure(), Owner.CREW)]

    def waiting_for(actor):
        return replace(VIEW, public=public, waits=[Wait("air", [actor.id], 0, [], {}, None, 24)])

    theirs = await read(game, view=waiting_for(ANA))
    assert story(theirs)[0] == "🎯 Find the vault"
    assert theirs.blocks[1].splitlines() == [
        "The party is at Starport (0Nx0E), in the ITV.",
        "**A choice is waiting for you.**",
        "The ship's life support has failed.",
        "⏳ Waiting for <@2> to deal with the life support failure.",
    ]
    assert theirs.colour is Colour.WAITING
    assert theirs.rows[1][0].label == "Stop"
    anothers = await read(game, view=waiting_for(BO))
    assert anothers.blocks[1].splitlines()[1] == "**Nothing is waiting for you.**"
    assert anothers.colour is Colour.PLAIN
    assert [control.label for control in anothers.rows[1]] == ["Logbook", "GM screen"]
    assert "waiting for you" not in (await read(game, view=waiting_for(BO), is_awaited=True)).blocks[1]


async def test_a_recap_offers_the_readers_unread_notes_then_the_latest_on_its_page_and_three_at_most(game):
    await log(game, note(ANA, False), note(BO, True))
    one = await read(game)
    assert one.rows[0] == [Control("d:7:read:2", "Read your note")]
    assert one.colour is Colour.PLAIN
    await log(game, note(ANA, False), note(ANA, False), note(ANA, True))
    several = await read(game)
    assert several.rows[0] == [
        Control("d:7:read:6", "Read your note (1 of 3)", ButtonStyle.primary),
        Control("d:7:read:5", "Read your note (2 of 3)"),
        Control("d:7:read:4", "Read your note (3 of 3)"),
    ]
    assert several.blocks[1].endswith("\n**You have 1 unread note from the GM.**")
    assert several.colour is Colour.WAITING
    assert list(turning(await read(game, (5, 0)))) == ["Earlier", "Read your note (1 of 2)", "Read your note (2 of 2)"]


def major(text):
    return Note(Voice.EVENT, text, is_major=True)


FILLER = event("f" * 500)
CUT = "-# These are the main events. **More detail** has the rest."


async def test_a_long_story_is_cut_to_its_major_events_and_scenes_in_their_order(game):
    digest = [Note(Voice.DETAIL, "Arrived.", is_major=True), Note(Voice.EVENT, "Left some iron."), major("Arrived.")]
    await log(
        game,
        PublicRecord(notes=[Note(Voice.TITLE, "Port"), major("New job."), Note(Voice.EVENT, "Refuelled.")]),
        *[FILLER] * 6,
        PublicRecord(notes=[*digest, Note(Voice.STORY, "g" * 600), Note(Voice.COLOUR, "Dust.")]),
        event("Bo walks away."),
        event("The party waits."),
    )
    card = await read(game)
    assert story(card) == ["New job.", "Arrived.", "g" * 499 + "…", "Bo walks away.", CUT]
    assert turning(card) == {"More detail": "recap:1:0"}


async def test_scenes_give_way_to_major_events_and_older_scenes_to_newer(game):
    scenes = [letter * 499 for letter in "abcdefg"]
    first, second, *rest = map(prose, scenes)
    await log(game, PublicRecord(notes=[major("New job.")]), prose("Short."), first, second, event("So be it."), *rest)
    assert story(await read(game)) == ["New job.", *scenes[-5:], CUT]


async def test_a_long_story_with_nothing_but_routine_keeps_its_end(game):
    await log(game, event("First."), *[FILLER] * 6, event("Last."))
    assert story(await read(game)) == [*["f" * 500] * 5, "Last.", CUT]


async def test_a_recap_ends_with_the_open_question_tells_it_once_and_knows_who_has_voted(game):
    await log(game, prose("A gate.", "Who goes there?"))
    public = landed().public

    async def ending(*votes):
        vote = SceneChoice(1, 1, (Answer("Us"), Answer("Run")), True, votes=votes, question="Who goes there?")
        public.choices = [Choice("gate", vote, Owner.CREW)]
        waits = [Wait("gate", [ANA.id, BO.id], 0, [], {}, None, 24)]
        card = await read(game, view=replace(VIEW, public=public, waits=waits))
        assert story(card)[-1] == "A gate."
        return card.blocks[-1].splitlines()[1:3]

    assert await ending(Vote(BO.id, 0)) == ["**A choice is waiting for you.**", "Who goes there?"]
    assert await ending(Vote(ANA.id, 0)) == ["**You have voted, and the vote is still open.**", "Who goes there?"]
