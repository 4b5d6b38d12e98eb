from functools import partial
from itertools import count

from bot.cards.card import Colour
from bot.cards.gm import scene_list
from bot.game.service import Game
from bot.game.session import Request
from rules.campaign import short_hash
from rules.campaign.scenes import editing
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import world_editing
from tests.support.expedition import BARREN, GM

IDS = count(100)


def request():
    return Request(next(IDS), 1, 1, None, GM.id, GM.name)


def write(play):
    world_editing.add_world(play, "Dust", BARREN)
    editing.add(play, "Cairn", "A heap\nof stones. " + "More " * 20, SceneOptions(at="1Nx1E", within_km=2))
    editing.add(play, "Blank", None, SceneOptions())


def fire_the_cairn(play):
    play.secret.story.fired.append(play.script.named("Cairn").id)


async def test_scenes_are_listed_as_armed_or_fired_with_the_start_of_their_text(database):
    game = Game(database)
    await game.start(request(), "Test", False)
    empty = await game.read(request(), scene_list.card)
    assert empty.blocks[0].startswith("### Scenes\nThere are none yet.")
    assert empty.colour is Colour.SECRET

    await game.play(request(), write)
    armed = (await game.read(request(), scene_list.card)).blocks[0]
    assert armed.startswith("### Scenes\n**Still to come: 2**\n")
    assert armed.endswith("\n**Already played: none**")

    await game.play(request(), fire_the_cairn)
    assert (await game.read(request(), scene_list.card)).blocks[0].splitlines()[1:] == [
        "**Still to come: 1**",
        "**Blank**: only by `/scene play` · it has no text yet, so it cannot be played",
        "**Already played: 1**",
        "**Cairn**: within 2 km of 1Nx1E on Dust",
        "-# A heap of stones." + " More" * 10 + "…",
    ]


async def test_a_scenes_form_holds_its_text_as_prose_and_names_the_scene_in_its_id(database):
    game = Game(database)
    campaign_id = (await game.start(request(), "Test", False)).view.campaign_id
    await game.play(request(), write)
    scene = await game.read(request(), lambda session: session.script.named("Cairn"))
    form = await game.read(request(), partial(scene_list.form, name="cairn"))
    assert form.id == f"d:{campaign_id}:scene:{scene.id}:{short_hash('Cairn')}"
    assert form.title == "Cairn"
    assert [(field.value, field.required) for field in form.fields] == [(scene.text, True), ("", False)]
