"""The GM's list of the scenes that belong to no adventure, and the form for writing a scene."""

from collections.abc import Iterator
from functools import cache

from bot import markup
from bot.cards.card import Colour, Form, PrivateCard, Verb, control_id, paginate
from bot.game.session import Session
from rules.campaign import MAX_FIELD_LENGTH, FormField, book, short_hash
from rules.campaign.scenes import scene_text
from rules.campaign.scenes.definition import NO_ADVENTURE
from rules.campaign.scenes.graph import SceneGraph
from rules.core import abridged, clean, without_tags

_TEXT_HINT = "**Bold**, *italics* and ||spoilers|| work. End with any choices:\n- Go in -> inside"


def card(session: Session, page: int = 1) -> PrivateCard:
    """List the scenes that are still waiting to fire, and then those that have fired."""
    all_scenes = session.script.all()
    scenes = [scene for scene in all_scenes if scene.adventure == NO_ADVENTURE]
    settings = session.public.settings
    word = book.words(session.public, session.tables)
    led_to = SceneGraph(scenes).led_to
    fired = set(session.secret.story.fired)
    find_world = cache(session.atlas.find)

    def lines() -> Iterator[str]:
        for title, has_fired in (("Still to come", False), ("Already played", True)):
            group = [scene for scene in scenes if (scene.id in fired) is has_fired]
            yield f"**{title}: {len(group) or 'none'}**"
            for scene in group:
                world = find_world(scene.trigger.world_id or 0)  # no world has the id 0
                line = markup.line(scene_text.summary(scene, world, settings, is_led_to=scene.key in led_to))
                small_print = [
                    abridged(clean(without_tags(scene.text)), 70),
                    *scene_text.choice_lines(scene, settings, word),
                ]
                yield "\n".join([line, *map(markup.small, filter(None, small_print))])

    if_empty = ["There are none yet. Try `/scene add name:cairn when:next hour`, or `/scene import`."]
    list_card = paginate("Scenes", lines() if scenes else if_empty, page, control_id(session.campaign.id, Verb.SCENES))
    if len(all_scenes) > len(scenes):
        list_card.blocks.append("-# Scenes that belong to an adventure are in `/adventure list`.")
    list_card.colour = Colour.SECRET
    return list_card


def form(session: Session, name: str) -> Form:
    """Return the form for a scene's text, choices and further options, filled in with their current values."""
    scene = session.script.named(name)
    assert scene
    settings = session.public.settings
    word = book.words(session.public, session.tables)
    choices = "\n".join(f"- {line}" for line in scene_text.choice_lines(scene, settings, word))
    text = FormField(
        "What the players are told", f"{scene.text}\n\n{choices}".strip(), _TEXT_HINT, length=MAX_FIELD_LENGTH
    )
    options = "\n".join(scene_text.option_lines(scene, settings))
    more = FormField("More options, one on each line", options, "after: crash\npay: 2,000", False, MAX_FIELD_LENGTH)
    return Form(control_id(session.campaign.id, Verb.SCENE, scene.id, short_hash(scene.name)), scene.name, (text, more))
