"""The GM's scenes: the list, and the form for one's text."""

from collections.abc import Iterator
from functools import cache

from bot import markup
from bot.cards.card import Colour, Form, PrivateCard, control_id, paged
from bot.cards.verbs import Verb
from bot.game.session import Session
from rules.campaign import FormField, token
from rules.campaign.scenes import scene_text
from rules.core import abridged, clean


def card(session: Session, page: int = 1) -> PrivateCard:
    """The armed scenes, then those that have fired."""
    scenes = session.scenes
    fired = set(session.secret.story.fired)
    world = cache(session.atlas.find)

    def lines() -> Iterator[str]:
        for title, has_fired in (("Armed", False), ("Fired", True)):
            group = [scene for scene in scenes if (scene.id in fired) is has_fired]
            yield f"**{title}: {len(group) or 'none'}**"
            for scene in group:
                line = markup.line(scene_text.line(scene, world(scene.trigger.world_id or 0), session.public.settings))
                yield f"{line}\n{markup.small(abridged(clean(scene.text), 70))}" if scene.text else line

    first = ["There are none yet. Try `/scene add name:cairn when:next hour`, or `/scene import`."]
    listed = paged("Scenes", lines() if scenes else first, page, control_id(session.campaign.id, Verb.SCENES))
    listed.colour = Colour.SECRET
    return listed


def form(session: Session, name: str) -> Form:
    """The form in which a scene's text is written."""
    scene = session.scene_named(name)
    assert scene
    text = FormField("What the table is told", scene.text, markup.PROSE_HINT, is_prose=True)
    return Form(control_id(session.campaign.id, Verb.SCENE, scene.id, token(scene.name)), scene.name, (text,))
