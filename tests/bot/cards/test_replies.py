from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from bot.cards import replies
from bot.game import availability, moves, undo
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, View
from bot.store.outbox import Post
from bot.store.records import PublicRecord
from rules.campaign.planets import map_generation
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup import world_editing
from rules.campaign.ship.state import InSystem
from rules.core import Note, SecretNote, Voice
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.trip import Ending
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BARREN, GM, Expedition, Middling, landed

IDS = count(100)


def request(actor=GM):
    return Request(next(IDS), 1, 1, None, actor.id, actor.name)


def played(before, after, **changes):
    record = PublicRecord(notes=[Note(Voice.EVENT, "Done.")])
    return replace(MoveResult(View(7, 2, after, [GM.id], [], None, [[]]), record, before, None, [], 2), **changes)


@pytest.fixture
async def game(database):
    game = Game(database, random=Middling())
    await game.start(Request(7, 1, 1, None, GM.id, GM.name), "Test", False)
    return game


async def test_a_move_has_a_card_for_each_side_that_it_said_something_to(database):
    game = Game(database)
    state = landed().state
    open_move = played(state.public, state.public)
    reply = await replies.move_reply(game, open_move)
    assert reply.public.blocks[0] == "Done."
    assert reply.public.post == Post(7, 2)
    assert reply.public.files == []
    assert reply.private is None

    secret_move = replace(open_move, record=PublicRecord(), state=state, secrets=[SecretNote("Psst.")])
    reply = await replies.move_reply(game, replace(secret_move, came_back=True))
    assert reply.public is None
    assert reply.private.blocks[0].endswith("Psst.")
    assert "Welcome back" in reply.private.blocks[1]
    assert "Welcome back" in (await replies.move_reply(game, replace(open_move, came_back=True))).private.blocks[0]


async def picture(database, before, after, **changes):
    """The description of the picture on a move's card, if it has one."""
    reply = await replies.move_reply(Game(database), played(before, after, **changes))
    return "".join(file.alt for file in reply.public.files)


async def test_a_trips_map_comes_with_arriving_or_being_stranded_but_not_with_stopping(database):
    before = landed().start("1Nx0E").public

    def ended(ending):
        after = deepcopy(before)
        after.party.trip.ending = ending
        return after

    assert "Arrived after" in await picture(database, before, ended(Ending.ARRIVED))
    assert "Stranded after" in await picture(database, before, ended(Ending.STRANDED))
    assert not await picture(database, before, ended(Ending.STOPPED))


async def test_a_mapped_world_is_pictured_from_orbit_when_it_is_new_or_has_been_described(database):
    game = Expedition(example=False)
    nowhere = game.public
    blank = game.world().public
    mapped = game.do(map_generation.change_map, None).public
    far_out = replace(mapped, ship=replace(mapped.ship, berth=InSystem(3)))
    painted = replace(blank, world=replace(blank.world, picture="0" * 32))
    assert "A degree is 100 km" in await picture(database, blank, mapped)
    assert await picture(database, nowhere, painted)
    assert await picture(database, painted, painted, shows_world=True)
    assert not await picture(database, mapped, mapped)
    assert not await picture(database, blank, blank, shows_world=True)
    assert not await picture(database, blank, far_out)
    assert not await picture(database, nowhere, nowhere)


def hold_for_the_gm(play):
    play.report("A door opens.")
    play.ask(SceneWait())


async def test_an_owed_post_pings_only_those_who_are_still_awaited_and_awake(game):
    async def messages(post):
        return await game.run_timer(7, partial(replies.pending_messages, post=post))

    game.clock = lambda: 12 * 3600
    reply = await replies.apply_change(game, request(ANA), lambda session: moves.make_move(session, hold_for_the_gm))
    assert reply.public.alert.pings == [GM.id]
    card_post = reply.public.post
    reminder_post = Post(7, 2, [ANA.id, GM.id], is_reminder=True, is_overdue=True)
    card, alert = await messages(card_post)
    assert card.blocks[0] == "A door opens."
    assert alert.pings == [GM.id]
    [reminder] = await messages(reminder_post)
    assert reminder.text.startswith("**Still waiting · Test** <@1>\n")
    assert reminder.pings == [GM.id]

    await availability.set_zone(game, request(), "UTC", {"quiet_from": 11, "quiet_until": 13})
    assert len(await messages(card_post)) == 1
    assert await messages(reminder_post) == [replace(reminder, pings=[])]

    await game.change(request(), undo.undo)
    assert await messages(card_post) == []
    assert await messages(reminder_post) == []


async def test_an_owed_card_still_has_its_picture(game):
    def chart(play):
        world_editing.add_world(play, "Dust", BARREN)
        map_generation.change_map(play, None, picture="0" * 32)

    post = (await game.play(request(), chart)).post
    [card] = await game.run_timer(7, partial(replies.pending_messages, post=post))
    assert card.files[0].alt.startswith("Map of Dust.")


async def test_status_and_recap_lead_with_rulings_only_for_a_gm_who_has_any(game):
    assert "Nothing is waiting" in (await game.read(request(), replies.recap_card)).blocks[1]
    await game.play(request(), lambda play: play.secret.memos.append("A site has moved."))
    for card in (replies.status_card, replies.recap_card):
        for_gm = await game.read(request(), card)
        assert for_gm.blocks[0] == "⏳ **Waiting for you**\n- A site has moved."
        assert "Nothing is waiting" not in "".join(for_gm.blocks)
        assert "A site has moved" not in "".join((await game.read(request(ANA), card)).blocks)


async def test_a_recap_is_for_whoever_asks(game):
    await game.play(request(ANA), hold_for_the_gm)
    assert "Nothing has happened" in (await game.read(request(ANA), replies.recap_card)).blocks[0]
    assert "A door opens." in (await game.read(request(ANA), partial(replies.recap_card, start=(1, 0)))).blocks[0]


async def test_cargo_is_valued_by_the_tables_in_force(game):
    await game.play(request(), lambda play: play.ship.stores.append(Lot(FindKind.MINERALS, "Aluminum", 20)))
    assert (
        (await game.read(request(ANA), replies.cargo_reply)).public.blocks[-1].endswith("2.0 m³ of Aluminum · 440 MU")
    )


async def test_a_world_is_shown_with_its_secrets_only_to_a_gm(game):
    def chart(play):
        world_editing.add_world(play, "Dust", BARREN)
        world_editing.add_world(play, "Grit", BARREN | {"notes": "Haunted."})

    async def shown(actor, typed):
        return (await game.read(request(actor), partial(replies.world_card, name=typed))).blocks

    await game.play(request(), chart)
    assert (await shown(ANA, None))[0].startswith("### Dust")
    assert await shown(GM, None) == await shown(ANA, None)
    assert await shown(GM, "Grit") == [*await shown(ANA, "Grit"), "-# For GMs only\nHaunted."]


async def test_travel_lists_a_leg_once_when_two_routes_begin_with_it(table):
    await table.gm("/campaign start game:traveller", "/campaign set jobs:off", "/ship set spike_drive:1 fuel_tank:1")
    for row, name in enumerate(("Anvil", "Brill", "Cairn"), 1):
        await table.gm(f"/world add name:{name} hex:010{row} uwp:C866000-9 gas_giants:1")
    await table.ana("/crew join", "/crew set station:both pilot:0 swn_navigation:2", "/travel to:Cairn")
    card = (await table.ana("/travel")).privately("quickest").private
    assert card.count("[On to Brill") == 1


async def test_travel_asks_for_a_world_first(table):
    (await table.gm("/campaign start", "/travel")).refused("/world roll")
