"""What a GM does that is not a move: queueing dice, holding play and naming GMs."""

from functools import partial

from bot.game.session import Played, Sitting
from rules.campaign import catalog
from rules.campaign.setup import configuring
from rules.core import dice
from rules.core.text import abridged, strong


def queue_dice(sitting: Sitting, typed_roll: str, typed_faces: str) -> Played:
    sitting.actor.require_gm()
    roll = catalog.roll_named(typed_roll)
    faces = dice.stage(roll, typed_faces)
    displaced = [face for face in sitting.queued if face.roll == roll.name and face.again]
    sitting.queue([face for face in sitting.queued if face.roll != roll.name] + faces)
    if not faces:
        text = f"Nothing is queued for `{roll.name}` now."
    else:
        seen = "Players will not know." if roll.secret else "It is an open roll, so the card will say that you set it."
        text = f"Next for `{roll.name}`: {strong(dice.listed(faces))}. {seen}"
    if displaced:
        text += f" This displaces what an undo had kept to come up again: {abridged(dice.listed(displaced), 60)}."
    return sitting.remark(whisper=text)


def hold(sitting: Sitting, on: bool | None, reason: str) -> Played:
    return sitting.play(partial(configuring.hold, on=on, reason=reason), aside=True)
