"""The GM's scenes: the list, and the form for one's text."""

from collections.abc import Iterator
from functools import cache

from bot import markup
from bot.cards.card import Colour, Form, PrivateCard, control_id, paged
from bot.cards.verbs import Verb
from bot.game.session import Session
from rules.campaign import LONGEST_FORM, FormField, token
from rules.campaign.scenes import scene_text
from rules.campaign.scenes.state import UNNAMED
from rules.core import abridged, clean

_TEXT_HINT = "**Bold**, *italics* and ||spoilers|| work. End with any choices:\n- Go in -> inside"


def card(session: Session, page: int = 1) -> PrivateCard:
    """The armed scenes, then those that have fired."""
    every = session.script.all()
    scenes = [scene for scene in every if scene.adventure == UNNAMED]
    settings = session.public.settings
    cues = scene_text.cues(scenes)
    fired = set(session.secret.story.fired)
    world = cache(session.atlas.find)

    def lines() -> Iterator[str]:
        for title, has_fired in (("Armed", False), ("Fired", True)):
            group = [scene for scene in scenes if (scene.id in fired) is has_fired]
            yield f"**{title}: {len(group) or 'none'}**"
            for scene in group:
                its_world = world(scene.trigger.world_id or 0)
                line = markup.line(scene_text.line(scene, its_world, settings, cue=cues.get(scene.key, "")))
                small = [abridged(clean(scene.text), 70), *scene_text.choice_lines(scene, settings)]
                yield "\n".join([line, *map(markup.small, filter(None, small))])

    first = ["There are none yet. Try `/scene add name:cairn when:next hour`, or `/scene import`."]
    listed = paged("Scenes", lines() if scenes else first, page, control_id(session.campaign.id, Verb.SCENES))
    if len(every) > len(scenes):
        listed.blocks.append("-# `/adventure list` has those of your adventures.")
    listed.colour = Colour.SECRET
    return listed


def form(session: Session, name: str) -> Form:
    """The form in which a scene's text, choices and further options are written."""
    scene = session.script.named(name)
    assert scene
    settings = session.public.settings
    choices = "\n".join(f"- {line}" for line in scene_text.choice_lines(scene, settings))
    text = FormField("What the table is told", f"{scene.text}\n\n{choices}".strip(), _TEXT_HINT, length=LONGEST_FORM)
    options = "\n".join(scene_text.option_lines(scene, settings))
    more = FormField("More options, one a line", options, "after: crash\npay: 2,000", False, LONGEST_FORM)
    return Form(control_id(session.campaign.id, Verb.SCENE, scene.id, token(scene.name)), scene.name, (text, more))
