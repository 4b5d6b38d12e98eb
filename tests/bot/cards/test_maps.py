import io
import re
from itertools import count

import pytest
from PIL import Image

from bot.cards import maps
from bot.cards.card import Colour
from bot.cards.maps import MapView
from bot.game import moves, undo
from bot.game.service import Game
from bot.game.session import Request, View
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import PublicState
from rules.campaign.crew import roster
from rules.campaign.ice import regions
from rules.campaign.planets import map_generation
from rules.campaign.scenes import editing
from rules.campaign.scenes.definition import When
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import corrections, world_editing
from rules.campaign.setup.corrections import Corrections
from rules.campaign.transit import hour, trips
from rules.core import Refusal
from rules.core.hexes import Hex
from rules.systems.iceworld.book import Zone
from rules.systems.iceworld.mapping import USUAL_RADIUS
from tests.support.expedition import ANA, BARREN, GM, Middling

IDS = count(100)


def request(actor=GM):
    return Request(next(IDS), 1, 1, None, actor.id, actor.name)


async def do(game, move, *args, **kwargs):
    await game.play(request(), lambda play: move(play, *args, **kwargs))


async def caption(game, kind=None):
    reply = await maps.map_reply(game, request(ANA), kind)
    assert reply.private is None
    return reply.public.blocks[0]


async def world(game, name=None):
    return await game.read(request(), lambda session: session.find_world(name))


async def entries(game):
    return await game.read(request(), lambda session: session.campaign.seq)


@pytest.fixture
async def game(database):
    """In orbit of Dust, which has no map and no hex."""
    game = Game(database, random=Middling())
    await game.start(request(), "Test", False)
    await do(game, world_editing.add_world, "Dust", BARREN)
    yield game
    game.stop_workers()


def test_a_moves_map_that_cannot_be_drawn_is_logged_and_left_off(caplog):
    assert maps.draw_for_move(None, View(7, 2, PublicState("Test"), [], [], None, []), MapView.PLANET) == []
    assert "Could not draw" in caplog.text


async def test_a_world_with_no_hex_has_no_star_map_and_shows_its_surface(game):
    with pytest.raises(Refusal, match="Dust is not on a star map"):
        await caption(game, MapView.SPACE)
    before = await entries(game)
    assert await caption(game) == "The ship is in orbit of Dust."
    assert await entries(game) == before


async def test_the_usual_map_is_the_ground_underfoot_then_a_mapped_world_below_then_the_stars(game):
    async def described():
        return (await maps.map_reply(game, request(ANA), None)).public.files[0].alt

    def place(play):
        play.world.hex = Hex.read("0101")
        play.save(play.find_world(None))

    await do(game, place)
    assert (await described()).startswith("Star map around Dust")
    await do(game, map_generation.change_map, None, picture="0" * 32)
    assert await caption(game) == "Dust from orbit."
    await do(game, corrections.correct, Corrections(au=3))
    assert (await described()).startswith("Star map around Dust")
    await do(game, corrections.correct, Corrections(ship_at="1Nx1E"))
    assert await caption(game) == "Dust. The party is at 1Nx1E."


async def test_a_map_that_is_due_is_made_when_it_is_asked_for_and_is_not_a_move(game):
    def turn_maps_on(session):
        state = session.state.copy()
        state.public.settings.maps = True
        return moves.append(session, Kind.SETUP, PublicRecord(), SecretRecord(), state)

    last_move = (await game.change(request(), turn_maps_on)).seq
    assert await caption(game) == "Dust from orbit."
    assert (await game.read(request(), undo.next_to_undo))[0] == last_move


async def test_only_a_gm_gets_a_map_with_hidden_sites_and_this_worlds_armed_scenes(game):
    def hide(play):
        world_editing.edit_site(play, None, "Vault", "9Nx9E", True, None, False)
        editing.add(play, "Cairn", "Text.", SceneOptions(at="20Nx20E"))
        editing.add(play, "Spent", "Text.", SceneOptions(at="30Nx30E"))
        editing.add(play, "Landfall", "Text.", SceneOptions(when=When.LANDING))
        editing.add(play, "Yonder", "Text.", SceneOptions(at="40Nx40E", world="Grit"))

    def fire(play):
        play.secret.story.fired.append(play.script.named("Spent").id)

    await do(game, world_editing.add_world, "Grit", BARREN)
    await do(game, hide)
    await do(game, fire)
    reply = await maps.map_reply(game, request(), MapView.PLANET)
    assert reply.private.colour is Colour.SECRET
    assert re.findall(r"\w+ \((?:hidden|scene)\)", reply.private.files[0].alt) == ["Vault (hidden)", "Cairn (scene)"]
    assert reply.public is None
    assert "Vault" not in (await maps.map_reply(game, request(ANA), MapView.PLANET)).public.files[0].alt


async def test_the_surface_map_has_each_hour_of_the_latest_trip_that_stands(game):
    def set_out(play):
        roster.join(play)
        roster.update(play, None, None, None, {"vehicle_piloting": 300})
        corrections.correct(play, Corrections(ship_at="0Nx0E"))
        trips.start(play, trips.TripRequest("600 km north", 20))

    await do(game, set_out)
    for _ in range(3):
        await do(game, hour.advance)
    await game.change(request(), undo.undo)
    alt = (await maps.map_reply(game, request(ANA), None)).public.files[0].alt
    assert re.findall(r"hour (\d)", alt) == ["1", "2"]


async def test_a_worlds_map_is_made_once_and_then_only_shown_until_it_is_rerolled_or_removed(game):
    async def world_map(reroll=False, remove=False):
        return await maps.world_map_card(game, request(), "Grit", reroll, remove, None)

    await do(game, world_editing.add_world, "Grit", BARREN)
    made = await world_map()
    assert made.blocks == ["### The GM's map"]
    assert made.files[0].alt.startswith("Map of Grit.")
    assert (await world(game, "Grit")).chart.geography
    before = await entries(game)
    assert await world_map() == made
    assert await entries(game) == before
    await world_map(reroll=True)
    assert await entries(game) == before + 1
    removed = await world_map(remove=True)
    assert removed.blocks == ["Grit now has no map."]
    assert removed.files == []


async def test_a_gms_own_picture_replaces_a_worlds_map_and_stays_when_it_is_shown(game):
    def middle(card):
        image = Image.open(io.BytesIO(card.files[0].content)).convert("RGB")
        return image.getpixel((image.width // 3 + 40, image.height // 2 + 20))

    upload = io.BytesIO()
    Image.new("RGB", (20, 10), "red").save(upload, "PNG")
    await do(game, map_generation.change_map, None)
    painted = await maps.world_map_card(game, request(), None, False, False, upload.getvalue())
    assert "your picture" in painted.blocks[1]
    red, green, blue = middle(painted)
    assert red > 2 * max(green, blue)
    assert (await maps.world_map_card(game, request(), None, False, False, None)).files == painted.files


async def test_an_ice_map_is_rolled_read_and_edited_in_private_and_reading_is_not_a_move(game):
    async def ice_map(radius=None, typed_hex=None, **changes):
        reply = await maps.ice_map_reply(game, request(), radius, typed_hex, changes, None)
        assert reply.public is None
        return "\n".join(reply.private.blocks[1:-1])

    async def last_move():
        return (await game.read(request(), undo.next_to_undo))[0]

    await do(game, regions.set_region, Zone.ARCTIC, None, None)
    assert (await ice_map()).startswith(f"Mapped {1 + 3 * USUAL_RADIUS * (USUAL_RADIUS + 1)} hexes")
    assert (await ice_map(1)).startswith("Mapped 7 hexes")
    rolled = await last_move()
    assert await ice_map() == ""
    label = next(iter((await world(game)).dossier.ice_map.hexes))
    assert (await ice_map(typed_hex=label)).startswith(f"Hex {label} is ")
    assert await last_move() == rolled
    await ice_map(typed_hex=label, snow_cm=77)
    assert (await world(game)).dossier.ice_map.hexes[label].snow_cm == 77
    assert await last_move() > rolled
    assert (await maps.map_reply(game, request(), None)).private
    for wrong in ({"radius": 1, "typed_hex": label}, {"snow_cm": 5}):
        with pytest.raises(Refusal, match="To edit the map"):
            await ice_map(**wrong)
